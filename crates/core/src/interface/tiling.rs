//! Which cell each pixel of an image shows, where the cells are hexagons or triangles.

use super::{Picture, Texel};
use crate::base::{Lattice, Point, Rect};

/// How the pixels of an image lie over a lattice.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tiling {
    /// The shape of the cells.
    pub lattice: Lattice,
    /// The cell that others are counted from.
    pub origin: Point,
    /// The image's top-left corner, in pitches from the corner of `origin`.
    pub corner: [f64; 2],
    /// The length of one pitch, in pixels.
    pub pitch: f64,
    /// The width and the height, in pixels.
    pub size: [usize; 2],
}

impl Tiling {
    /// A tiling that shows all the texels of `picture`, each as one cell.
    pub(crate) fn around(picture: &Picture, lattice: Lattice, pitch: f64) -> Self {
        // Cells stick out of their columns and rows.
        let margin = [0.4, 0.2];
        let [left, width, height] = lattice.span(picture.columns() as u64, picture.rows() as u64);
        let size = [width + 2.0 * margin[0], height + 2.0 * margin[1]];
        Self {
            lattice,
            origin: picture.area().corner(),
            corner: [left - margin[0], -margin[1]],
            pitch,
            size: size.map(|pitches| (pitches * pitch).ceil() as usize),
        }
    }

    /// For each pixel in reading order, its cell and its distance in pixels from the cell's edge.
    pub fn cells(self) -> impl Iterator<Item = (Point, f64)> {
        let [step, _] = self.lattice.to_cells([1.0 / self.pitch, 0.0]);
        (0..self.size[1]).flat_map(move |y| {
            let [left, top] = self.corner;
            let first = [left + 0.5 / self.pitch, top + (y as f64 + 0.5) / self.pitch];
            let [column, row] = self.lattice.to_cells(first);
            (0..self.size[0]).map(move |x| {
                let (at, depth) = self.lattice.locate(self.origin, [column + x as f64 * step, row]);
                (at, depth * self.pitch)
            })
        })
    }

    /// For each pixel, the index of its texel, or `None` in the `gap` pixels between two cells.
    pub(crate) fn texels(self, picture: &Picture, gap: f64) -> impl Iterator<Item = Option<usize>> {
        let all = Rect::new(0, 0, picture.columns() as u64, picture.rows() as u64);
        self.cells().map(move |(at, depth)| {
            (all.contains(at) && depth >= gap / 2.0 - 1e-9)
                .then(|| at.y as usize * all.width as usize + at.x as usize)
        })
    }
}

impl Picture {
    /// Redraws the picture with true cell shapes, as a thumbnail about `side` texels across.
    pub fn tiled(self, lattice: Lattice, side: f64) -> Self {
        if lattice.has_squares() || self.texels().is_empty() {
            return self;
        }
        let [_, width, height] = lattice.span(self.columns() as u64, self.rows() as u64);
        let pitch = (side / width.max(height)).min(18.0);
        let tiling = Tiling::around(&self, lattice, pitch);
        let empty = Texel { colour: self.background(), state: 0 };
        let texels = tiling.texels(&self, if pitch >= 6.0 { 1.5 } else { 0.0 });
        let texels = texels.map(|index| index.map_or(empty, |index| self.texels()[index]));
        self.with_texels(tiling.size, texels.collect())
    }
}
