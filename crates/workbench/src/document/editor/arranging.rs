//! Turns, shifts and tiles a selection. Each gives the changes, and the box that the cells then lie in.

use casimulator_core::base::cells::Cells;
use casimulator_core::base::{Error, Orientation, Point, Rect, Size};
use casimulator_core::interface::Info;

use super::overlay::Target;
use super::shapes::{MOST_CELLS, too_many};
use super::{Clip, Mode};
use crate::document::history::Change;

type Arranged = Result<(Vec<Change>, Rect), Error>;

impl Target<'_> {
    pub(super) fn turn(self, area: Rect, way: Orientation) -> Arranged {
        let automaton = &*self.board.automaton;
        let Info { extent, lattice, .. } = *automaton.info();
        let turned = Clip::lift(automaton, area)?.turned(way, lattice)?;
        // Snapping back to the lattice can leave the board, so also try one cell right and down.
        let place = |by: i64| {
            let middle = area.middle(turned.width, turned.height).pushed_into(extent.rect())?;
            let corner = Point::new(middle.left + by % 2, middle.top + by / 2);
            Some(turned.near(corner, lattice, automaton.generation()))
                .filter(|&it| extent.rect().encloses(it))
        };
        let misfit = || Error::Invalid("turned, the selection would not fit on the board".into());
        let place = (0..4).find_map(place).ok_or_else(misfit)?;
        Ok((self.overlay(&turned, place, Mode::Or, Some(area))?, place))
    }

    pub(super) fn shift(self, area: Rect, by: Point) -> Arranged {
        self.check_the_lattice(&[by])?;
        let [across, down] = self.board.automaton.info().extent.girths();
        let moved = |edge: i64, by: i64, girth: Option<i64>| {
            girth.map_or(edge.saturating_add(by), |girth| (edge + by % girth).rem_euclid(girth))
        };
        let corner = Point::new(moved(area.left, by.x, across), moved(area.top, by.y, down));
        self.replace(area, &Clip::lift(&*self.board.automaton, area)?, corner, Mode::Or)
    }

    pub(super) fn tile(self, area: Rect, copies: Size) -> Arranged {
        let one = Clip::lift(&*self.board.automaton, area)?;
        let side =
            |cells: u64, copies: u32| cells.checked_mul(copies.into()).filter(|&it| it <= 1 << 62);
        let (width, height) = side(area.width, copies.width)
            .zip(side(area.height, copies.height))
            .ok_or_else(too_many)?;
        if one.filled_cells().max(1).saturating_mul(copies.cells().into()) > MOST_CELLS as u128 {
            return Err(too_many());
        }
        let corners = copies
            .rect()
            .cells()
            .map(|at| Point::new(at.x * area.width as i64, at.y * area.height as i64));
        let next = |copies: u32, cells: u64| if copies > 1 { cells as i64 } else { 0 };
        self.check_the_lattice(&[
            Point::new(next(copies.width, area.width), 0),
            Point::new(0, next(copies.height, area.height)),
        ])?;
        let mut cells = copied(
            &one.cells.listed(Rect::PLANE, MOST_CELLS).ok_or_else(too_many)?,
            corners.clone(),
        );
        cells.sort_unstable_by_key(|it| it.0.in_reading_order());
        let all = Clip {
            width,
            height,
            cells: Cells::of_list(cells.into_iter())?,
            tints: copied(&Vec::from_iter(one.tints), corners.clone()).into_iter().collect(),
            private_states: copied(&Vec::from_iter(one.private_states), corners.clone())
                .into_iter()
                .collect(),
            numbers: one
                .numbers
                .into_iter()
                .map(|it| (it.0, copied(&it.1, corners.clone())))
                .collect(),
            ..one
        };
        self.replace(area, &all, area.corner(), Mode::Copy)
    }

    fn check_the_lattice(self, shifts: &[Point]) -> Result<(), Error> {
        match shifts.iter().all(|&by| self.board.automaton.info().lattice.allows(by)) {
            true => Ok(()),
            false => Err(Error::Invalid("these cells repeat in twos, and would not fit their places there: use even numbers".into())),
        }
    }

    /// Empties `area`, and puts the clip down with its corner at `corner`.
    fn replace(self, area: Rect, clip: &Clip, corner: Point, mode: Mode) -> Arranged {
        let (place, extent) = (
            Rect::new(corner.x, corner.y, clip.width, clip.height),
            self.board.automaton.info().extent,
        );
        if !clip.fits(place, extent) {
            return Err(Error::Invalid("these cells would not all fit on the board".into()));
        }
        Ok((self.overlay(clip, place, mode, Some(area))?, place.intersection(extent.rect())))
    }
}

/// What some cells hold, once for each corner.
fn copied<T: Clone>(cells: &[(Point, T)], corners: impl Iterator<Item = Point>) -> Vec<(Point, T)> {
    corners
        .flat_map(|corner| cells.iter().map(move |(at, it)| (at.plus(corner), it.clone())))
        .collect()
}
