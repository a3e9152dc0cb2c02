//! Creatures that share cells or move freely: how they are drawn, counted and followed.

use super::*;
use casimulator_core::base::Size;

const BIRD: &str = "model Bird
size 20
creature bird red moves freely
  has age = 0
  heading = 90
  go forward 0.25
  age += 1
  if age > 60: die
";

const HERD: &str = "model Herd
size 10
preset large: size = 30, sheep = 2000
creature sheep shares cells start 50
  wander
creature wolf shares cells
  wander
";

fn running(text: &str) -> Window {
    let mut window = Window::served(
        Setup::new(),
        1.0,
        |_, _| Box::pin(async { None }),
        |it, _| Box::new(Lockstep(it)),
    );
    let path = window.1.path().join("test.model");
    std::fs::write(&path, text).unwrap();
    window.drop_file(path);
    window
}

fn with_a_bird() -> Window {
    let mut window = running(BIRD);
    window.click_at(window.middle_of(9, 9));
    window
}

impl Window {
    fn step_by(&mut self, steps: usize) {
        (0..steps).for_each(|_| self.press(Modifiers::NONE, Key::N));
    }

    /// The corners of the sprites in a colour, each clockwise from its figure's top left.
    fn corners_in(&self, colour: egui::Color32) -> Vec<Pos2> {
        let meshes = self.0.output().shapes.iter().filter_map(|it| match &it.shape {
            egui::Shape::Mesh(mesh) if mesh.texture_id != egui::TextureId::default() => Some(mesh),
            _ => None,
        });
        meshes
            .flat_map(|it| &it.vertices)
            .filter(|it| it.color == colour)
            .map(|it| it.pos)
            .collect()
    }
}

#[test]
fn a_creature_is_drawn_between_cells_and_turned_to_its_heading() {
    let mut window = with_a_bird();
    window.step_by(2);
    let corners = window.corners_in(crate::gui::theme::colour(window.frame().info.colour(1)));
    let between = window.middle_of(9, 9).lerp(window.middle_of(10, 9), 0.5);
    assert_eq!(corners.len(), 4);
    assert!(egui::Rect::from_points(&corners).center().distance(between) < 0.1);
    assert!(corners[0].distance(between + egui::vec2(15.0, -15.0)) < 0.1, "{corners:?}");
}

#[test]
fn a_right_click_follows_a_creature_until_escape() {
    let mut window = with_a_bird();
    window.drag(PointerButton::Secondary, &[window.middle_of(9, 9)]);
    window.0.hover_at(Pos2::ZERO);
    window.step_by(37);
    assert!(window.shows("bird #") && window.shows("age") && window.shows("37"));
    assert!(!window.shows("It has died"));
    window.step_by(24);
    assert!(window.shows("It has died. At generation 60"));
    window.press(Modifiers::NONE, Key::Escape);
    assert!(window.frame().followed.is_none() && !window.shows("bird #"));
}

#[test]
fn the_tool_follows_and_does_not_draw() {
    let mut window = with_a_bird();
    window.find("follow a creature");
    assert!(window.shows("Click a creature"));
    window.click_at(window.middle_of(2, 2));
    assert!(window.shows("no creature there") && window.population() == 1);
    window.click_at(window.middle_of(9, 9));
    assert_eq!(window.frame().followed.as_ref().unwrap().place.cell, Point::new(9, 9));
    window.click("Stop following");
    window.click_at(window.middle_of(2, 2));
    assert_eq!((window.population(), &window.frame().followed), (2, &None));
}

#[test]
fn of_several_in_a_cell_the_one_that_is_clicked_is_followed() {
    let mut window = running(HERD);
    let sprites = window.frame().picture.sprites_at(window.pitch()).unwrap().to_vec();
    let sharers: Vec<_> = sprites.iter().filter(|it| it.offset != [0.0; 2]).take(4).collect();
    assert_eq!(sharers.len(), 4);
    for sprite in sharers {
        let at = window.middle_of(sprite.cell.x, sprite.cell.y)
            + Vec2::from(sprite.offset) * window.pitch() as f32;
        window.drag(PointerButton::Secondary, &[at]);
        assert_eq!(window.frame().followed.as_ref().unwrap().id, sprite.id);
    }
}

#[test]
fn a_zoomed_view_keeps_the_creature_in_sight_and_a_whole_one_stays_put() {
    let mut window = with_a_bird();
    window.drag(PointerButton::Secondary, &[window.middle_of(9, 9)]);
    let corner = window.middle_of(0, 0);
    window.step_by(24);
    assert_eq!(window.middle_of(0, 0), corner);
    window.press(Modifiers::NONE, Key::Plus);
    for _ in 0..8 {
        window.step_by(4);
        let cell = window.frame().followed.as_ref().unwrap().place.cell;
        assert!(
            window.pitch() == 60.0 && window.canvas().contains(window.middle_of(cell.x, cell.y))
        );
    }
}

#[test]
fn creatures_that_share_cells_can_outnumber_them() {
    let mut window = running(HERD);
    window.enter("sheep value", "700");
    window.enter("wolf now value", "300");
    assert_eq!((window.parameter("sheep").as_str(), window.population()), ("700", 1000));
    window.slide("sheep", 0.0);
    assert_eq!(window.population(), 300);
}

#[test]
fn a_preset_with_a_size_acts_at_once_on_a_fresh_start_and_later_offers_a_restart() {
    for steps in [0, 1] {
        let mut window = running(HERD);
        window.step_by(steps);
        window.click("large");
        assert_eq!(window.shows("are for a new start"), steps > 0);
        if steps > 0 {
            window.click("Restart");
        }
        assert_eq!(
            (window.frame().info.extent.size(), window.population(), window.pitch()),
            (Some(Size::square(30)), 2000, 20.0)
        );
    }
}
