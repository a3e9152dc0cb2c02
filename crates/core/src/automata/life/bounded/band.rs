//! A pass over some rows of the grid: all of them in strips, or only the spans that are awake.

use super::Grid;
use super::changes::Changes;
use super::grid::{COLUMN_BYTES, STRIP_BYTES, word_at};
use crate::automata::life::kernel::{
    COLUMN, HALO, Kernel, LANES, OWN_CELLS, Pass, Row, Strip, UsedArea, within_a_halo,
};
use crate::automata::life::picture_builder::low_bits;
use crate::base::lanes::{Job, Lanes, STRIDE, prefetch_at};

const _: () = assert!(STRIDE == COLUMN_BYTES);

/// Fills `bytes` with what the rows of `grid` from `top` on become.
pub(super) struct Band<'a> {
    pub(super) grid: &'a Grid,
    /// Whether cells beyond the edges have to be emptied after each generation.
    pub(super) has_walls: bool,
    /// If given, `bytes` holds the rows as they were a pass ago, and sleeping cells are left there.
    pub(super) changes: Option<&'a Changes>,
    pub(super) top: usize,
    pub(super) bytes: &'a mut [u8],
    pub(super) strip: &'a mut Strip,
    pub(super) kernel: &'a dyn Kernel,
    pub(super) pass: Pass,
}

/// Rows of a column, and the cells across it that are to be advanced.
#[derive(Clone, Copy)]
struct Span {
    column: usize,
    top: usize,
    rows: usize,
    across: u64,
}

impl Job for Band<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(mut self) {
        let (columns, rows) = (
            (self.grid.size.width as usize).div_ceil(COLUMN),
            self.bytes.len() / self.grid.row_bytes(),
        );
        if let Some(changes) = self.changes {
            for spans in self.awake_spans(changes, columns, rows).chunks(LANES) {
                self.advance_spans::<V>(spans);
            }
            return;
        }
        for first in (0..columns).step_by(LANES) {
            let span = |lane| Span { column: first + lane, top: self.top, rows, across: OWN_CELLS };
            let spans: [_; LANES] = std::array::from_fn(span);
            self.advance_side_by_side::<V>(&spans[..LANES.min(columns - first)]);
        }
    }
}

impl Band<'_> {
    /// Lists the awake spans, tallest first, since a strip takes as long as its tallest column.
    fn awake_spans(&self, changes: &Changes, columns: usize, rows: usize) -> Vec<Span> {
        let mut spans: Vec<Span> = Vec::new();
        for column in 0..columns {
            let in_grid = self.in_grid(column);
            for (top, across) in changes.awake(column, self.top..self.top + rows) {
                let (across, end) = (across & in_grid, (top + HALO).min(self.top + rows));
                match spans.last_mut() {
                    _ if across == 0 => {}
                    // A short gap costs less than two halos.
                    Some(last) if last.column == column && last.top + last.rows + HALO >= top => {
                        (last.rows, last.across) = (end - last.top, last.across | across);
                    }
                    _ => spans.push(Span { column, top, rows: end - top, across }),
                }
            }
        }
        spans.sort_by_key(|span| std::cmp::Reverse(span.rows));
        spans
    }

    /// The cells across a column, with its halo, that lie within the grid's edges.
    fn in_grid(&self, column: usize) -> u64 {
        let from_the_halo =
            low_bits((self.grid.size.width as usize + HALO - column * COLUMN) as u64);
        if column == 0 { from_the_halo & !low_bits(HALO as u64) } else { from_the_halo }
    }

    /// Makes room in the strip for `spans`, of which the first must be the tallest.
    #[inline(always)]
    fn prepare(&mut self, spans: &[Span]) {
        let halos = 2 * self.pass.generations;
        self.strip.reshape(self.grid.planes, spans[0].rows + halos);
        let used = |span: &Span| UsedArea {
            across: within_a_halo(span.across & self.in_grid(span.column)),
            rows: span.rows + halos,
        };
        self.strip.used = std::array::from_fn(|lane| spans.get(lane).map(used).unwrap_or_default());
    }

    #[inline(always)]
    fn advance_side_by_side<V: Lanes>(&mut self, spans: &[Span]) {
        self.prepare(spans);
        let (grid, left, row_bytes) =
            (self.grid, spans[0].column * COLUMN_BYTES, self.grid.row_bytes());
        for plane in 0..grid.planes {
            let start = grid.line(self.top as i64 - self.pass.generations as i64, plane) + left;
            for (y, row) in self.strip.plane(plane).iter_mut().enumerate() {
                let bytes = &grid.bytes[start + y * row_bytes..][..STRIP_BYTES];
                for lane in (0..LANES).step_by(V::WORDS) {
                    V::load_overlapping(&bytes[lane * COLUMN_BYTES..]).store(&mut row.0[lane..]);
                }
                prefetch_at(bytes, 2 * STRIP_BYTES);
            }
        }
        self.advance_strip::<V>(spans);
        for plane in 0..grid.planes {
            for (row, lines) in
                self.strip.plane(plane).iter().zip(self.bytes.chunks_exact_mut(row_bytes))
            {
                let line = &mut lines[plane * grid.line_bytes..][1 + left..grid.line_bytes];
                prefetch_at(line, 2 * STRIP_BYTES);
                match line.first_chunk_mut() {
                    // The next strip overwrites the excess.
                    Some(bytes) => put_columns::<V>(row, bytes),
                    None => {
                        let mut bytes = [0; STRIP_BYTES];
                        put_columns::<V>(row, &mut bytes);
                        line.copy_from_slice(&bytes[..line.len()]);
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn advance_spans<V: Lanes>(&mut self, spans: &[Span]) {
        self.prepare(spans);
        let (grid, generations, row_bytes) =
            (self.grid, self.pass.generations, self.grid.row_bytes());
        for plane in 0..grid.planes {
            for (lane, span) in spans.iter().enumerate().take(LANES) {
                let start = grid.line(span.top as i64 - generations as i64, plane)
                    + span.column * COLUMN_BYTES;
                for (y, row) in
                    self.strip.plane(plane)[..span.rows + 2 * generations].iter_mut().enumerate()
                {
                    row.0[lane] = word_at(&grid.bytes[start + y * row_bytes..]);
                }
            }
        }
        self.advance_strip::<V>(spans);
        for plane in 0..grid.planes {
            for (lane, span) in spans.iter().enumerate().take(LANES) {
                let left = span.column * COLUMN_BYTES;
                let start = grid.line(span.top as i64, plane) + left;
                let lines =
                    self.bytes[start - grid.line(self.top as i64, 0) + 1..].chunks_mut(row_bytes);
                for (y, (row, line)) in
                    self.strip.plane(plane)[..span.rows].iter().zip(lines).enumerate()
                {
                    let old = word_at(&grid.bytes[start + y * row_bytes..]);
                    let cells = ((old ^ (old ^ row.0[lane]) & span.across) >> HALO).to_le_bytes();
                    match grid.line_bytes - 1 - left {
                        COLUMN_BYTES.. => {
                            line[..COLUMN_BYTES].copy_from_slice(&cells[..COLUMN_BYTES])
                        }
                        fewer => line[..fewer].copy_from_slice(&cells[..fewer]),
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn advance_strip<V: Lanes>(&mut self, spans: &[Span]) {
        let (generations, height) = (self.pass.generations, self.grid.size.height as usize);
        let mut inside = Row([u64::MAX; LANES]);
        let mut is_at_a_wall = false;
        for ((span, inside), used) in spans.iter().zip(&mut inside.0).zip(self.strip.used) {
            *inside = self.in_grid(span.column);
            is_at_a_wall |= used.across & !*inside != 0
                || span.top < generations
                || span.top + span.rows + generations > height;
        }
        if !self.has_walls || !is_at_a_wall || generations == 1 {
            return self.kernel.advance_strip(self.strip, self.pass);
        }
        for (done, step) in (1..).zip(self.pass.steps()) {
            self.kernel.advance_strip(self.strip, step);
            for plane in 0..self.grid.planes {
                let rows = self.strip.plane(plane);
                for row in &mut *rows {
                    for lane in (0..LANES).step_by(V::WORDS) {
                        (V::load(&row.0[lane..]) & V::load(&inside.0[lane..]))
                            .store(&mut row.0[lane..]);
                    }
                }
                // Only the rows just beyond the walls can have been filled.
                for (lane, span) in spans.iter().enumerate().take(LANES) {
                    for beyond in [generations, generations + height + 1] {
                        let y = beyond.checked_sub(span.top + done + 1);
                        y.and_then(|y| rows.get_mut(y)).into_iter().for_each(|row| row.0[lane] = 0);
                    }
                }
            }
        }
    }
}

/// Writes each column without its halo.
#[inline(always)]
fn put_columns<V: Lanes>(row: &Row, bytes: &mut [u8; STRIP_BYTES]) {
    for lane in (0..LANES).step_by(V::WORDS) {
        V::load(&row.0[lane..])
            .shift_right(HALO as u32)
            .store_packed(&mut bytes[lane * COLUMN_BYTES..]);
    }
}
