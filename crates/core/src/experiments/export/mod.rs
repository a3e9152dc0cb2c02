//! A board as a PNG picture, and a run as an animated GIF.

mod animation;
mod palette;
mod smoothing;
mod stride;

pub use animation::Animation;

use std::io::{self, Write};
use std::path::Path;

use image::codecs::png::PngEncoder;
use image::{ExtendedColorType, ImageEncoder};

use crate::base::{Colour, Drift, Extent, Lattice, Point, Rect};
use crate::interface::{CellularAutomaton, Picture, Tiling};

/// A format that pictures are exported in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ImageFormat {
    /// A picture of one generation.
    Png,
    /// An animation of a run.
    Gif,
}

impl ImageFormat {
    /// The format's file extension, without the dot.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Png => "png",
            Self::Gif => "gif",
        }
    }

    /// The format whose extension is `name`, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        [Self::Png, Self::Gif]
            .into_iter()
            .find(|known| known.extension().eq_ignore_ascii_case(name))
    }

    /// The format that a file's extension asks for.
    pub fn for_path(path: &Path) -> Option<Self> {
        Self::named(path.extension()?.to_str()?)
    }
}

/// Recolours the picture of a generation. It is called for each frame in turn.
pub type Tint<'a> = &'a dyn Fn(&dyn CellularAutomaton, &mut Picture);

/// The user's choices for an exported picture.
#[derive(Clone, Copy, Default)]
pub struct Look<'a> {
    /// The cells to show, or `None` for everything.
    pub area: Option<Rect>,
    /// The size of a cell in pixels, or `None` for a size that suits the area.
    pub cell_size: Option<u32>,
    /// A function that recolours each picture.
    pub tint: Option<Tint<'a>>,
}

impl Look<'_> {
    /// The largest cell size that the user can choose, in pixels.
    pub const LARGEST_CELL: u32 = 64;
}

/// An area of the board, and how its cells become pixels.
struct Layout {
    area: Rect,
    shrink: u32,
    /// The width and the height, in pixels.
    size: [usize; 2],
    /// For each pixel, its texel, or one past the last for the background.
    shown: Vec<u32>,
    /// Where the cells lie and the gap between them, if creatures are drawn over them as sprites.
    for_sprites: Option<(Tiling, f64)>,
    /// The pixels along a cell's side, if the cells run into each other.
    smooth_pitch: Option<usize>,
    /// The pixels from one texel to the next.
    pitch: usize,
    /// Whether the area moves from one picture to the next.
    slides: bool,
}

impl Layout {
    /// Small boards are magnified up to this many pixels a side.
    const USUAL_SIDE: u64 = 600;

    /// With a chosen cell size, the picture can have up to this many pixels a side.
    const LARGEST_SIDE: u64 = 2400;

    /// Lays out the chosen area, or `used` if none is chosen.
    fn new(
        automaton: &dyn CellularAutomaton,
        look: Look<'_>,
        used: Rect,
        longest_side: u64,
    ) -> Self {
        let area = framed(look.area, used, automaton.info().extent);
        let (info, lattice) = (automaton.info(), automaton.info().lattice);
        let [_, width, height] = lattice.span(area.width, area.height);
        // A hexagon or a triangle needs a pitch of two pixels to be sure of covering one.
        let least = if lattice.has_squares() { 1 } else { 2 };
        let side =
            if least == 1 { area.width.max(area.height) } else { width.max(height) as u64 + 1 }
                .max(1);
        let (pitch, longest_side) = match look.cell_size {
            Some(size) => {
                ((Self::LARGEST_SIDE / side).min(size.into()), longest_side.max(Self::LARGEST_SIDE))
            }
            None => ((Self::USUAL_SIDE / side).min(16), longest_side),
        };
        let (pitch, shrink) =
            (pitch.max(least) as usize, Picture::shrink_for(side, longest_side / least));
        let (mut picture, gap) =
            (Picture::new(info, area, shrink), usize::from(pitch >= 5 && info.ui.has_gaps));
        let (columns, rows, background) =
            (picture.columns(), picture.rows(), picture.texels().len());
        let tiling = Tiling::around(&picture, lattice, pitch as f64);
        let (size, shown): (_, Vec<_>) = match lattice {
            Lattice::Square | Lattice::Blocks => {
                let pixel = |x: usize, y: usize| match (x % pitch).max(y % pitch) + gap < pitch {
                    true => (y / pitch * columns + x / pitch) as u32,
                    false => background as u32,
                };
                let pixels =
                    (0..rows * pitch).flat_map(|y| (0..columns * pitch).map(move |x| pixel(x, y)));
                ([columns * pitch, rows * pitch], pixels.collect())
            }
            _ => (
                tiling.size,
                tiling
                    .texels(&picture, gap as f64)
                    .map(|it| it.unwrap_or(background) as u32)
                    .collect(),
            ),
        };
        if shrink == 0 {
            automaton.draw(&mut picture);
        }
        let for_sprites = picture.sprites_at(tiling.pitch).map(|_| (tiling, gap as f64));
        let is_smooth = info.ui.is_smooth && lattice.has_squares() && pitch > 1;
        Self {
            area,
            shrink,
            size,
            shown,
            for_sprites,
            smooth_pitch: is_smooth.then_some(pitch),
            pitch,
            slides: false,
        }
    }

    /// The colour of each texel, and then that of the background. Sprites and a sliding area lie
    /// across the texels, so with them it is the colour of each pixel.
    fn dots(
        &self,
        automaton: &dyn CellularAutomaton,
        tint: Option<Tint<'_>>,
        drift: Option<Drift>,
    ) -> Vec<[u8; 3]> {
        let Some(Drift { cells, rest }) = drift else {
            return self.dots_of(automaton, tint, Point::default());
        };
        let lattice = automaton.info().lattice;
        let shift = if lattice == Lattice::Triangular {
            lattice.snapped(cells, Point::default())
        } else {
            cells
        };
        let pixels_at = |x: usize, y: usize| {
            self.dots_of(automaton, tint, shift.plus(Point::new(x as i64, y as i64)))
        };
        let [right, down] = rest.map(|it| (it * self.pitch as f64) as usize);
        if !lattice.has_squares() || self.shrink > 0 || (right, down) == (0, 0) {
            return pixels_at(0, 0);
        }
        // What slides in at the right and the bottom is in the pictures one cell further on.
        let ([width, height], pictures) =
            (self.size, [0, 1].map(|y| [0, 1].map(|x| pixels_at(x, y))));
        let source =
            |at: usize, side: usize| if at < side { (0, at) } else { (1, at - self.pitch) };
        let pixel = |nth: usize| {
            let ((column, x), (row, y)) =
                (source(nth % width + right, width), source(nth / width + down, height));
            pictures[row][column][y * width + x]
        };
        (0..width * height).map(pixel).collect()
    }

    /// The [dots](Self::dots) of the area that lies `shift` further on.
    fn dots_of(
        &self,
        automaton: &dyn CellularAutomaton,
        tint: Option<Tint<'_>>,
        shift: Point,
    ) -> Vec<[u8; 3]> {
        let (info, area) = (automaton.info(), self.area.moved_by(shift));
        let is_on_the_board = info.extent.rect().encloses(area);
        let mut picture =
            Picture::new(info, if is_on_the_board { area } else { self.area }, self.shrink);
        match is_on_the_board {
            true => automaton.draw(&mut picture),
            false => {
                picture.draw_cells(info, |at| automaton.cell(info.extent.wrapped(at.plus(shift))))
            }
        }
        tint.into_iter().for_each(|tint| tint(automaton, &mut picture));
        let colours = picture.colours_at(self.for_sprites.map_or(0.0, |it| it.0.pitch));
        let texels: Vec<_> = colours.chain([automaton.info().colour(0)]).map(|it| it.0).collect();
        let mut pixels = match self.smooth_pitch {
            Some(pitch) => {
                smoothing::magnified(&texels, [picture.columns(), picture.rows()], pitch)
            }
            None if self.has_a_dot_for_each_pixel() => self.magnified(&texels),
            None => return texels,
        };
        let Some((tiling, gap)) = self.for_sprites else { return pixels };
        tiling.draw_sprites(&picture, gap, |index, colour, share| {
            pixels[index] = Colour(pixels[index]).towards(colour, share).0
        });
        pixels
    }

    /// Turns a value for each of the [`dots`](Self::dots) into one for each pixel.
    fn pixels<T: Copy>(&self, dots: Vec<T>) -> Vec<T> {
        if self.has_a_dot_for_each_pixel() { dots } else { self.magnified(&dots) }
    }

    fn has_a_dot_for_each_pixel(&self) -> bool {
        self.for_sprites.is_some() || self.smooth_pitch.is_some() || self.slides
    }

    fn magnified<T: Copy>(&self, texels: &[T]) -> Vec<T> {
        self.shown.iter().map(|&index| texels[index as usize]).collect()
    }
}

/// The part of `wanted` that is on the board, or else `used` with a margin where there is room.
fn framed(wanted: Option<Rect>, used: Rect, extent: Extent) -> Rect {
    let margin = used.width.max(used.height) / 40 + 2;
    let area = wanted.map(|area| area.intersection(extent.rect())).filter(|area| !area.is_empty());
    area.unwrap_or(used.grown(margin).intersection(extent.rect()))
}

/// Writes a picture of the board as a PNG file.
pub fn write_png(
    automaton: &dyn CellularAutomaton,
    look: Look<'_>,
    mut out: impl Write,
) -> io::Result<()> {
    let layout = Layout::new(automaton, look, automaton.area(), Picture::LONGEST_SIDE);
    let [width, height] = layout.size.map(|pixels| pixels as u32);
    let pixels = layout.pixels(layout.dots(automaton, look.tint, None));
    // The encoder would hide the kind of an error in writing, so it only fills a buffer.
    let mut bytes = Vec::new();
    PngEncoder::new(&mut bytes)
        .write_image(pixels.as_flattened(), width, height, ExtendedColorType::Rgb8)
        .map_err(io::Error::other)?;
    out.write_all(&bytes)
}
