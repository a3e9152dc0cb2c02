//! Which cell each pixel of an image shows, and which pixels each sprite covers.

use super::{Picture, Sprite, Texel};
use crate::base::{Colour, Lattice, Point, Rect};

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
        // Hexagons and triangles stick out of their columns and rows.
        let margin = if lattice.has_squares() { [0.0; 2] } else { [0.4, 0.2] };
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

    /// Draws the picture's sprites, if it has any at this pitch, where cells are `gap` pixels apart.
    /// `blend` is given a pixel's index, a colour, and the share of the pixel that it covers.
    pub(crate) fn draw_sprites(
        self,
        picture: &Picture,
        gap: f64,
        mut blend: impl FnMut(usize, Colour, f32),
    ) {
        let all = Rect::new(0, 0, picture.columns() as u64, picture.rows() as u64);
        let is_on_the_board = |pixel: [usize; 2]| {
            let place = [0, 1].map(|it| self.corner[it] + (pixel[it] as f64 + 0.5) / self.pitch);
            self.lattice.has_squares()
                || all.contains(self.lattice.locate(self.origin, self.lattice.to_cells(place)).0)
        };
        for sprite in picture.sprites_at(self.pitch).unwrap_or_default() {
            let (middle, side) =
                (self.middle_of(sprite, gap), sprite.side((self.pitch - gap) as f32));
            let (sine, cosine) = sprite.rotation().sin_cos();
            let reach = side / 2.0 * (sine.abs() + cosine.abs()) + 1.0;
            let [columns, rows] = [0, 1].map(|axis| {
                (middle[axis] - reach) as usize
                    ..self.size[axis].min((middle[axis] + reach) as usize)
            });
            for [x, y] in rows.flat_map(|y| columns.clone().map(move |x| [x, y])) {
                let [right, down] = [x as f32 + 0.5 - middle[0], y as f32 + 0.5 - middle[1]];
                let upright = [right * cosine + down * sine, down * cosine - right * sine];
                let coverage = sprite.figure.coverage(upright, side);
                if coverage > 0.0 && is_on_the_board([x, y]) {
                    blend(y * self.size[0] + x, sprite.colour, coverage);
                }
            }
        }
    }

    /// A sprite's middle, in pixels from the image's corner.
    fn middle_of(self, &Sprite { cell, offset, .. }: &Sprite, gap: f64) -> [f32; 2] {
        let [across, down] = self.lattice.centre(cell);
        let from_the_origin =
            [(cell.x - self.origin.x) as f64 + across, (cell.y - self.origin.y) as f64 + down];
        let centre = self.lattice.to_pitches(from_the_origin);
        // A square has its gap to its right and below it.
        let aside = if self.lattice.has_squares() { gap / 2.0 } else { 0.0 };
        [0, 1].map(|axis| {
            let pitches = centre[axis] + f64::from(offset[axis]) - self.corner[axis];
            (pitches * self.pitch - aside) as f32
        })
    }
}

impl Picture {
    /// Redraws the picture with true cell shapes and its sprites, as a thumbnail about `side` texels
    /// across.
    pub fn tiled(self, lattice: Lattice, side: f64) -> Self {
        let [_, width, height] = lattice.span(self.columns() as u64, self.rows() as u64);
        let pitch = (side / width.max(height)).min(18.0);
        let (pitch, gap) = match lattice.has_squares() {
            // Whole texels keep the squares all the same size.
            true => (pitch.ceil(), 0.0),
            false => (pitch, if pitch >= 6.0 { 1.5 } else { 0.0 }),
        };
        if (lattice.has_squares() && self.sprites_at(pitch).is_none()) || self.texels().is_empty() {
            return self;
        }
        let tiling = Tiling::around(&self, lattice, pitch);
        let empty = Texel { colour: self.background(), state: 0 };
        let cells = self.colours_at(pitch).zip(self.texels());
        let cells: Vec<_> = cells.map(|(colour, &texel)| Texel { colour, ..texel }).collect();
        let texels = tiling.texels(&self, gap).map(|index| index.map_or(empty, |it| cells[it]));
        let mut texels: Vec<_> = texels.collect();
        tiling.draw_sprites(&self, gap, |index, colour, share| {
            texels[index].colour = texels[index].colour.towards(colour, share)
        });
        self.with_texels(tiling.size, texels)
    }
}
