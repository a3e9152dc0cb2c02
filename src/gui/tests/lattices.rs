//! Rules of other families in the window: their cells' shapes, their colours, and the ways in which they arrive.

use std::fs;
use std::io::Write;

use super::*;
use casimulator_core::base::{Colour, Lattice, Orientation};

impl Window {
    fn drop_text(&mut self, name: &str, text: impl AsRef<[u8]>) {
        let path = self.1.path().join(name);
        fs::write(&path, text).unwrap();
        self.drop_file(path);
    }

    fn centre_of(&self, at: Point) -> Pos2 {
        let camera = self.0.state().canvas.camera(self.frame()).unwrap();
        self.middle_of(at.x, at.y)
            - Vec2::splat(camera.pitch() as f32 / 2.0)
            - camera.canvas_from_board(at)
            + camera.canvas_from(at, camera.lattice().centre(at))
    }

    fn live_cells(&self) -> Vec<Point> {
        let (picture, area) = (&self.frame().picture, self.frame().area);
        let all = (area.top..area.bottom())
            .flat_map(|y| (area.left..area.right()).map(move |x| Point::new(x, y)));
        all.filter(|&at| picture.index_of(at).is_some_and(|it| picture.texels()[it].state != 0))
            .collect()
    }
}

#[test]
fn hexagons_and_triangles_are_clicked_and_turned_by_sixths() {
    let mut window = Window::open();
    for (rule, lattice) in [("B2o/S2m34H", Lattice::Hexagonal), ("B456/S34L", Lattice::Triangular)]
    {
        window.drop_text("empty.rle", format!("x = 0, y = 0, rule = {rule}:P20,20\n!"));
        window.press(Modifiers::NONE, Key::P);
        let drawn = [(9, 9), (10, 9), (12, 9), (9, 10)].map(|(x, y)| Point::new(x, y));
        drawn.iter().for_each(|&at| window.click_at(window.centre_of(at)));
        assert_eq!(window.live_cells(), drawn);

        window.press(Modifiers::COMMAND, Key::A);
        window.click("Turn");
        let mut turned = drawn.map(|at| lattice.turned(Orientation::CLOCKWISE, at));
        turned.sort_unstable_by_key(|at| at.in_reading_order());
        let shifts = window
            .live_cells()
            .into_iter()
            .zip(turned)
            .map(|(a, b)| Point::new(a.x - b.x, a.y - b.y));
        let shifts: Vec<_> = shifts.collect();
        assert!(shifts == [shifts[0]; 4] && lattice.allows(shifts[0]), "{rule}: {shifts:?}");
        assert!(
            window.live_cells().iter().all(|&at| window.frame().selection.unwrap().contains(at))
        );
    }
}

#[test]
fn a_rule_is_found_by_its_name_recoloured_and_pasted() {
    let mut window = Window::open();
    window.switch_to("Other rules…");
    window.enter("What to find", "leaplife");
    assert_eq!(window.frame().info.rule, "B2n3/S23-q");

    let own = window.frame().info.colour(1);
    ["Draw", "Recolour…", "Bright colour 1"].into_iter().for_each(|label| window.click(label));
    window.press(Modifiers::NONE, Key::Escape);
    window.click("40");
    assert_eq!(window.frame().info.colour(1), Colour::of_hue(0.0));
    window.click("Own colours");
    assert_eq!(window.frame().info.colour(1), own);

    let table = "@RULE Still\n@TABLE\nn_states:3\nneighborhood:hexagonal\nsymmetries:none\n";
    window.0.event(Event::Paste(table.into()));
    window.settle();
    assert_eq!(
        (&*window.frame().info.rule, window.frame().info.lattice),
        ("Still", Lattice::Hexagonal)
    );
}

#[test]
fn a_zip_file_asks_which_and_a_matrix_of_ones_offers_the_garden() {
    let (mut window, mut zip) =
        (Window::open(), zip::ZipWriter::new(std::io::Cursor::new(Vec::new())));
    for (name, text) in [("a/block.rle", "2o$2o!"), ("blinker.rle", "3o!")] {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    window.drop_text("two.zip", zip.finish().unwrap().into_inner());
    window.click("a/block.rle");
    assert_eq!((window.live_cells().len(), window.frame().file.as_deref()), (4, Some("block.rle")));

    window.switch_to("Aunts and spiders");
    window.drop_file(sample("glider.txt"));
    assert!(window.shows("it opened as the Game of Life") && window.frame().info.rule == "B3/S23");
    window.click("Switch");
    assert_eq!((&*window.frame().info.rule, window.live_cells().len()), ("garden", 5));
}
