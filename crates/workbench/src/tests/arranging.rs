//! Inverting, shifting and tiling a selection.

use casimulator_core::base::Rect;

use super::*;

const AREA: Rect = Rect::new(0, 0, 3, 2);

/// The rows of a torus of 8×4 cells, after something is done to its corner.
fn arranged(what: OnSelection) -> Result<(String, Option<Rect>), String> {
    let mut bench = after([opened("x = 8, y = 4, rule = B3/S23:T8,4\n2o$o4bo!")]);
    let before = bench.world();
    bench
        .finish(edit(Editing::On(AREA, what)))
        .inspect_err(|_| assert_eq!(bench.world(), before))?;
    let (cells, selection) = (bench.state().2, bench.now().selection);
    bench.all([HistoryCommand::Undo.into()]);
    assert_eq!(bench.world(), before);
    let row =
        |row: &[State]| String::from_iter(row.iter().map(|&it| if it == 0 { '.' } else { 'O' }));
    Ok((Vec::from_iter(cells.chunks(8).map(row)).join(" / "), selection))
}

#[test]
fn an_inversion_swaps_the_live_and_the_empty_cells_of_the_selection_alone() {
    let brush = Brush { ink: Ink::Chosen(1), width: 1, tint: Tint::Own };
    assert_eq!(
        arranged(OnSelection::Invert(brush)).unwrap().0,
        "..O..... / .OO..O.. / ........ / ........"
    );
}

#[test]
fn a_shift_wraps_and_takes_the_selection_along() {
    let (rows, selection) = arranged(OnSelection::Shift(Point::new(i64::MAX, 2))).unwrap();
    assert_eq!(
        (&*rows, selection),
        ("........ / .....O.. / O......O / .......O", Some(Rect::new(7, 2, 1, 2)))
    );
    let mut bench = after([opened("3o!")]);
    let too_far = edit(Editing::On(AREA, OnSelection::Shift(Point::new(i64::MAX, 0))));
    assert!(bench.finish(too_far).unwrap_err().contains("would not all fit"));
}

#[test]
fn tiles_replace_what_they_cover_and_must_fit() {
    let (rows, selection) = arranged(OnSelection::Tile(Size::square(2))).unwrap();
    assert_eq!(
        (&*rows, selection),
        ("OO.OO... / O..O.... / OO.OO... / O..O....", Some(Rect::new(0, 0, 6, 4)))
    );
    assert!(
        arranged(OnSelection::Tile(Size::new(4, 1))).unwrap_err().contains("would not all fit")
    );
    assert!(
        arranged(OnSelection::Tile(Size::square(u32::MAX))).unwrap_err().contains("too many cells")
    );
}
