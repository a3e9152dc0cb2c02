//! A board as a PNG picture, and a run as an animated GIF.

mod animation;
mod palette;

pub(crate) use animation::Animation;

use std::io::{self, Write};
use std::path::Path;

use image::codecs::png::PngEncoder;
use image::{ExtendedColorType, ImageEncoder};

use crate::automaton::{CellularAutomaton, Picture};
use crate::base::{Extent, Rect};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ImageFormat {
    Png,
    Gif,
}

impl ImageFormat {
    pub(crate) fn extension(self) -> &'static str {
        match self {
            Self::Png => "png",
            Self::Gif => "gif",
        }
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        [Self::Png, Self::Gif]
            .into_iter()
            .find(|known| known.extension().eq_ignore_ascii_case(name))
    }

    pub(crate) fn for_path(path: &Path) -> Option<Self> {
        Self::named(path.extension()?.to_str()?)
    }
}

/// An area of the board, and how its cells become pixels.
#[derive(Clone, Copy)]
struct Layout {
    area: Rect,
    shrink: u32,
    /// Pixels from one texel to the next.
    pitch: usize,
    gap: usize,
}

impl Layout {
    /// Small boards are magnified up to this, and large ones shrunk to the longest side.
    const USUAL_SIDE: u64 = 600;

    fn new(automaton: &dyn CellularAutomaton, area: Rect, longest_side: u64) -> Self {
        let side = area.width.max(area.height).max(1);
        let pitch = (Self::USUAL_SIDE / side).clamp(1, 16) as usize;
        let shrink = Picture::shrink_for(side, longest_side);
        Self { area, shrink, pitch, gap: usize::from(pitch >= 5 && automaton.info().ui.has_gaps) }
    }

    /// A texel for each square, then one of the background, and the width and height in texels.
    fn texels(self, automaton: &dyn CellularAutomaton) -> (Vec<[u8; 3]>, usize, usize) {
        let mut picture = Picture::new(automaton.info(), self.area, self.shrink);
        automaton.draw(&mut picture);
        let colours = picture.texels().iter().map(|texel| texel.colour);
        let colours = colours.chain([automaton.info().colour(0)]).map(|colour| colour.0);
        (colours.collect(), picture.columns(), picture.rows())
    }

    fn magnified<T: Copy>(self, texels: &[T], columns: usize, rows: usize) -> Vec<T> {
        let Self { pitch, gap, .. } = self;
        let pixel = |x: usize, y: usize| match (x % pitch).max(y % pitch) + gap < pitch {
            true => texels[y / pitch * columns + x / pitch],
            false => texels[columns * rows],
        };
        (0..rows * pitch).flat_map(|y| (0..columns * pitch).map(move |x| pixel(x, y))).collect()
    }
}

/// The part of `wanted` that exists, or else `used`, with a margin where there are no edges.
fn framed(wanted: Option<Rect>, used: Rect, extent: Extent) -> Rect {
    let margin = used.width.max(used.height) / 40 + 2;
    let area = wanted.map(|area| area.intersection(extent.rect())).filter(|area| !area.is_empty());
    area.unwrap_or(used.grown(margin).intersection(extent.rect()))
}

/// Shows `area`, or else everything.
pub(crate) fn write_png(
    automaton: &dyn CellularAutomaton,
    area: Option<Rect>,
    out: impl Write,
) -> io::Result<()> {
    let area = framed(area, automaton.area(), automaton.info().extent);
    let layout = Layout::new(automaton, area, Picture::LONGEST_SIDE);
    let (texels, columns, rows) = layout.texels(automaton);
    let [width, height] = [columns, rows].map(|texels| (texels * layout.pitch) as u32);
    let pixels = layout.magnified(&texels, columns, rows);
    let written = PngEncoder::new(out).write_image(
        pixels.as_flattened(),
        width,
        height,
        ExtendedColorType::Rgb8,
    );
    written.map_err(|error| match error {
        image::ImageError::IoError(error) => error,
        other => io::Error::other(other),
    })
}
