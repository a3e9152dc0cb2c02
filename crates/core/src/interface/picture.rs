//! A picture of part of a board. The automaton does any shrinking, and the graphics card magnifies.

use super::{Info, Sprite};
use crate::base::{Colour, Point, Rect, State};

/// One dot of a [`Picture`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Texel {
    /// What the user sees.
    pub colour: Colour,
    /// The state that the texel shows, so that a click acts on what the user saw.
    pub state: State,
}

/// An area of the board, with one texel for each square of 2^`shrink` cells a side.
#[derive(Clone, Debug)]
pub struct Picture {
    area: Rect,
    shrink: u32,
    background: Colour,
    texels: Vec<Texel>,
    /// For each texel, the colour of the ground under its creature. Empty ground needs no entries.
    pub beneath: Vec<Colour>,
    /// The creatures as they are seen from near, and the least pitch at which they are seen so.
    sprites: Option<(Vec<Sprite>, f64)>,
}

impl Picture {
    /// The most texels along a side. It is a texture size that every graphics card takes.
    pub const LONGEST_SIDE: u64 = 4096;

    /// A picture of empty cells over the part of `area` that is on the board. It is shrunk further
    /// than asked if a side would pass 4096 texels.
    pub fn new(info: &Info, area: Rect, shrink: u32) -> Self {
        let area = area.intersection(info.extent.rect());
        let least = Self::shrink_for(area.width.max(area.height), Self::LONGEST_SIDE);
        let background = info.colour(0);
        let mut picture = Self {
            area,
            shrink: shrink.clamp(least, 62),
            background,
            texels: Vec::new(),
            beneath: Vec::new(),
            sprites: None,
        };
        let empty = Texel { colour: background, state: 0 };
        picture.texels = vec![empty; picture.columns() * picture.rows()];
        picture
    }

    /// A picture of other texels, with the same background.
    pub(super) fn with_texels(&self, [columns, rows]: [usize; 2], texels: Vec<Texel>) -> Self {
        let area = Rect::new(0, 0, columns as u64, rows as u64);
        Self {
            area,
            shrink: 0,
            background: self.background,
            texels,
            beneath: Vec::new(),
            sprites: None,
        }
    }

    pub(super) fn background(&self) -> Colour {
        self.background
    }

    /// The smallest `shrink` at which a length of `cells` fits in `texels`.
    pub fn shrink_for(cells: u64, texels: u64) -> u32 {
        cells.div_ceil(texels.max(1)).next_power_of_two().ilog2()
    }

    /// The cells shown.
    pub fn area(&self) -> Rect {
        self.area
    }

    /// The base-2 logarithm of the cells along one side of a texel.
    pub fn shrink(&self) -> u32 {
        self.shrink
    }

    /// The width in texels.
    pub fn columns(&self) -> usize {
        self.area.width.div_ceil(1 << self.shrink) as usize
    }

    /// The height in texels.
    pub fn rows(&self) -> usize {
        self.area.height.div_ceil(1 << self.shrink) as usize
    }

    /// The texels, row by row.
    pub fn texels(&self) -> &[Texel] {
        &self.texels
    }

    /// The texels, to draw on.
    pub fn texels_mut(&mut self) -> &mut [Texel] {
        &mut self.texels
    }

    /// Says how the creatures look once the cells are at least `pitch` pixels apart. They are then
    /// drawn over the colours [`beneath`](Self::beneath) them, and not as their cells' colours.
    pub fn set_sprites(&mut self, sprites: Vec<Sprite>, pitch: f64) {
        self.sprites = Some((sprites, pitch));
    }

    /// Has the creatures shown as their cells' colours at any pitch.
    pub fn drop_sprites(&mut self) {
        self.sprites = None;
    }

    /// The sprites to draw where the cells are `pitch` pixels apart, if there are any for that.
    pub fn sprites_at(&self, pitch: f64) -> Option<&[Sprite]> {
        self.sprites.as_ref().filter(|it| pitch >= it.1).map(|it| &it.0[..])
    }

    /// The colour of each texel where the cells are `pitch` pixels apart. Under sprites, that is
    /// the ground's.
    pub fn colours_at(&self, pitch: f64) -> impl Iterator<Item = Colour> {
        let beneath = if self.sprites_at(pitch).is_some() { &self.beneath[..] } else { &[] };
        self.texels
            .iter()
            .enumerate()
            .map(|(nth, texel)| *beneath.get(nth).unwrap_or(&texel.colour))
    }

    /// The index of the texel that shows a cell.
    pub fn index_of(&self, at: Point) -> Option<usize> {
        self.area.contains(at).then(|| {
            let column = at.x.abs_diff(self.area.left) >> self.shrink;
            let row = at.y.abs_diff(self.area.top) >> self.shrink;
            row as usize * self.columns() + column as usize
        })
    }

    /// The colour of a texel that covers `count` cells of `colour`. The count must be 1 or more.
    ///
    /// The scale is logarithmic and starts well above the background, so that one cell in a
    /// billion still shows, and sparse and dense regions differ at every zoom.
    pub(crate) fn shade(&self, colour: Colour, count: f32) -> Colour {
        const FAINTEST: f32 = 0.55;
        if self.shrink == 0 {
            return colour;
        }
        let fullness = (count.log2() / (2 * self.shrink) as f32).min(1.0);
        self.background.towards(colour, FAINTEST + (1.0 - FAINTEST) * fullness)
    }

    /// Draws by asking for every cell.
    pub(crate) fn draw_cells(&mut self, info: &Info, cell: impl Fn(Point) -> State) {
        let (area, side, columns) = (self.area, 1_u64 << self.shrink, self.columns());
        for index in 0..self.texels.len() {
            let left = area.left.saturating_add_unsigned((index % columns) as u64 * side);
            let top = area.top.saturating_add_unsigned((index / columns) as u64 * side);
            let square = Rect::new(left, top, side, side).intersection(area);
            let mut blend = Blend::default();
            for y in square.top..square.bottom() {
                for x in square.left..square.right() {
                    let state = cell(Point::new(x, y));
                    if state != 0 {
                        blend.add(Texel { colour: info.colour(state), state });
                    }
                }
            }
            self.put_blend(index, blend);
        }
    }

    /// Gives a texel the mean colour of its occupied cells, if it has any.
    pub(crate) fn put_blend(&mut self, index: usize, Blend { count, sums, state }: Blend) {
        if count > 0 {
            let mean = Colour(sums.map(|sum| (sum / count) as u8));
            self.texels[index] = Texel { colour: self.shade(mean, count as f32), state };
        }
    }
}

/// The occupied cells that share a texel.
#[derive(Clone, Copy, Default)]
pub(crate) struct Blend {
    count: u64,
    sums: [u64; 3],
    state: State,
}

impl Blend {
    #[inline]
    pub(crate) fn add(&mut self, Texel { colour, state }: Texel) {
        self.sums.iter_mut().zip(colour.0).for_each(|(sum, channel)| *sum += u64::from(channel));
        self.count += 1;
        self.state = self.state.max(state);
    }
}
