//! Builds a quadtree from runs in reading order. Time and memory follow the number of runs, not
//! their length, so a file that asks for 10^18 cells in a row costs nothing.

use super::tree::{self, LEAF_LEVEL, LEAF_SIDE, NodeId, Planes, Tree};
use super::{Cells, Square};
use crate::base::{Error, State, limits};

/// A stretch of equal things side by side: cells of one state, or equal squares.
#[derive(Clone, Copy)]
struct Span<T> {
    start: u64,
    end: u64,
    value: T,
}

/// A row of squares of one level.
struct Band {
    y: u64,
    squares: Vec<Span<NodeId>>,
}

pub(crate) struct CellsBuilder {
    tree: Tree,
    /// The cells of the row of leaves that is being filled.
    rows: [Vec<Span<State>>; LEAF_SIDE],
    leaf_y: u64,
    spans: usize,
    /// For each level from the leaves up, the band that waits to be joined with the band below it.
    waiting: Vec<Option<Band>>,
}

impl CellsBuilder {
    pub(crate) fn new() -> Self {
        Self::within(limits::MEMORY_BYTES)
    }

    pub(crate) fn within(budget: usize) -> Self {
        Self {
            tree: Tree::new(budget),
            rows: Default::default(),
            leaf_y: 0,
            spans: 0,
            waiting: Vec::new(),
        }
    }

    /// Adds `length` cells from (`x`, `y`) on, which must come after all earlier ones.
    pub(crate) fn push(&mut self, x: u64, y: u64, length: u64, state: State) -> Result<(), Error> {
        if state == 0 || length == 0 {
            return Ok(());
        }
        let end = x.saturating_add(length);
        if end > 1 << 63 || y >= 1 << 63 {
            return Err(limits::off_the_plane());
        }
        if y >> LEAF_LEVEL != self.leaf_y {
            self.close_leaves()?;
            self.leaf_y = y >> LEAF_LEVEL;
        }
        extend(&mut self.rows[y as usize % LEAF_SIDE], x, end, state);
        self.spans += 1;
        self.tree.check_room(self.spans * 2 * size_of::<Span<State>>())
    }

    /// Adds up to 64 cells from (`x`, `y`) on, given as one word for each bit plane.
    pub(crate) fn push_bits(&mut self, x: u64, y: u64, planes: &[u64]) -> Result<(), Error> {
        tree::runs_in(planes, u64::MAX).try_for_each(|(first, length, state)| {
            self.push(x + u64::from(first), y, length.into(), state)
        })
    }

    /// Finishes the cells, at the coordinates that they were pushed with.
    pub(crate) fn finish(self) -> Result<Cells, Error> {
        self.finish_at(0, 0)
    }

    /// Finishes the cells, moved so that (0, 0) lies at (`left`, `top`).
    pub(crate) fn finish_at(mut self, left: i128, top: i128) -> Result<Cells, Error> {
        self.close_leaves()?;
        let mut height = 0;
        while height < self.waiting.len() {
            if let Some(band) = self.waiting[height].take() {
                if let (0, [Span { end: 1, value, .. }]) = (band.y, &band.squares[..])
                    && height + 1 == self.waiting.len()
                {
                    let (node, level) = (*value, LEAF_LEVEL + height as u32);
                    return Cells::new(self.tree, Square { node, level, left, top });
                }
                self.raise_alone(height, &band)?;
            }
            height += 1;
        }
        Ok(Cells::empty())
    }

    fn close_leaves(&mut self) -> Result<(), Error> {
        const SIDE: u64 = LEAF_SIDE as u64;
        let mut rows = self.rows.each_ref().map(|row| &row[..]);
        let mut squares = Vec::new();
        let mut x = 0;
        while let Some((first, count)) = next_stretch(&mut rows, x, SIDE) {
            let (left, mut planes) = (first * SIDE, Planes::default());
            for (y, row) in rows.iter().enumerate() {
                for span in row.iter().take_while(|span| span.start < left + SIDE) {
                    let (from, to) = (span.start.saturating_sub(left), (span.end - left).min(SIDE));
                    tree::fill(&mut planes, y, ((1_u32 << to) - (1 << from)) as u16, span.value);
                }
            }
            x = first + count;
            extend(&mut squares, first, x, self.tree.leaf(&planes)?);
        }
        self.rows.iter_mut().for_each(Vec::clear);
        self.spans = 0;
        if squares.is_empty() {
            return Ok(());
        }
        self.add_band(0, Band { y: self.leaf_y, squares })
    }

    fn add_band(&mut self, height: usize, band: Band) -> Result<(), Error> {
        if height == self.waiting.len() {
            self.waiting.push(None);
        }
        match self.waiting[height].take() {
            Some(upper) if upper.y / 2 == band.y / 2 => {
                return self.raise(height, band.y / 2, [&upper.squares, &band.squares]);
            }
            Some(earlier) => self.raise_alone(height, &earlier)?,
            None => {}
        }
        self.waiting[height] = Some(band);
        Ok(())
    }

    fn raise_alone(&mut self, height: usize, band: &Band) -> Result<(), Error> {
        let mut halves: [&[Span<NodeId>]; 2] = [&[], &[]];
        halves[(band.y % 2) as usize] = &band.squares;
        self.raise(height, band.y / 2, halves)
    }

    /// Joins an upper and a lower band into one of the next level.
    fn raise(
        &mut self,
        height: usize,
        y: u64,
        mut halves: [&[Span<NodeId>]; 2],
    ) -> Result<(), Error> {
        let mut squares = Vec::new();
        let mut x = 0;
        while let Some((first, count)) = next_stretch(&mut halves, x, 2) {
            let children = std::array::from_fn(|quarter| {
                let at = first * 2 + quarter as u64 % 2;
                let mut near = halves[quarter / 2].iter().take_while(|span| span.start <= at);
                near.find(|span| at < span.end).map_or(NodeId::EMPTY, |span| span.value)
            });
            x = first + count;
            extend(&mut squares, first, x, self.tree.branch(children)?);
        }
        self.add_band(height + 1, Band { y, squares })
    }
}

fn extend<T: PartialEq>(spans: &mut Vec<Span<T>>, start: u64, end: u64, value: T) {
    match spans.last_mut() {
        Some(last) if last.end == start && last.value == value => last.end = end,
        _ => spans.push(Span { start, end, value }),
    }
}

/// Cuts `rows` into columns `width` wide. Returns the first column from `column` on that is not
/// empty, and how many from there are sure to be alike. Spans left of `column` are dropped.
fn next_stretch<T>(rows: &mut [&[Span<T>]], column: u64, width: u64) -> Option<(u64, u64)> {
    for row in rows.iter_mut() {
        let passed = row.iter().take_while(|span| span.end <= column * width).count();
        *row = &row[passed..];
    }
    let heads = || rows.iter().filter_map(|row| row.first());
    let first = heads().map(|span| span.start / width).min()?.max(column);
    let left = first * width;
    let change = heads().map(|span| if span.start > left { span.start } else { span.end }).min()?;
    Some((first, ((change - left) / width).max(1)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::cells::Run;
    use crate::base::random::Random;
    use crate::base::{Point, Rect};

    #[test]
    fn the_runs_that_go_in_come_out() {
        let mut random = Random::new(7);
        for _ in 0..300 {
            let (mut builder, mut runs) = (CellsBuilder::new(), Vec::new());
            let reach = 1 << random.below(12);
            let mut y = random.below(reach) as u64;
            for _ in 0..random.below(40) {
                let mut x = random.below(reach) as u64;
                for _ in 0..random.below(5) {
                    let length = 1 + random.below(reach) as u64;
                    let state = 1 + random.below(255) as State;
                    builder.push(x, y, length, state).unwrap();
                    let start = Point::new(x as i64, y as i64);
                    runs.push(Run { start, length, state });
                    x += length + 1 + random.below(reach) as u64;
                }
                y += 1 + random.below(reach) as u64;
            }
            let cells = builder.finish().unwrap();
            let mut found = Vec::new();
            cells.for_each_run(cells.bounding_box(), |run| found.push(run));
            assert_eq!(found, runs);
            assert_eq!(cells.population(), runs.iter().map(|run| u128::from(run.length)).sum());
            assert_eq!(cells.highest_state(), runs.iter().map(|run| run.state).max().unwrap_or(0));
            assert_eq!(
                cells.bounding_box().left,
                runs.iter().map(|run| run.start.x).min().unwrap_or(0)
            );
            assert_eq!(cells.bounding_box().bottom(), runs.last().map_or(0, |run| run.start.y + 1));
        }
    }

    #[test]
    fn a_vast_run_takes_no_room() {
        let mut builder = CellsBuilder::within(limits::MIB);
        builder.push(3, 1 << 50, 1 << 60, 1).unwrap();
        let cells = builder.finish().unwrap();
        assert_eq!(cells.population(), 1 << 60);
        assert_eq!(cells.bounding_box(), Rect::new(3, 1 << 50, 1 << 60, 1));
    }

    #[test]
    fn the_budget_is_kept() {
        let mut builder = CellsBuilder::within(limits::MIB);
        let error = (0..100_000).try_for_each(|x| builder.push(2 * x, 0, 1, 1)).unwrap_err();
        assert_eq!(error, limits::out_of_memory(limits::MIB));
    }
}
