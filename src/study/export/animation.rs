//! A run as an animated GIF.

use std::io::{self, Write};

use gif::{Encoder, EncodingError, Frame, Repeat};

use super::palette::Palette;
use super::{Layout, framed};
use crate::automaton::{CellularAutomaton, Snapshot};
use crate::base::{Generation, Rect, Stop, limits};

/// A longer run skips generations.
const MOST_FRAMES: Generation = 300;
const LONGEST_SIDE: u64 = 1024;
/// Viewers slow a faster film down.
const MOST_FRAMES_A_SECOND: u32 = 30;

pub(crate) struct Animation<'a> {
    pub(crate) start: &'a dyn Snapshot,
    pub(crate) steps: Generation,
    /// Or else all that the run covers.
    pub(crate) area: Option<Rect>,
    pub(crate) stop: Stop<'a>,
    /// Is told the share that is done.
    pub(crate) progress: &'a dyn Fn(f64),
}

impl Animation<'_> {
    pub(crate) fn write(&self, out: impl Write) -> io::Result<()> {
        let first = self.start.resume().map_err(io::Error::other)?;
        let (extent, speed) = (first.info().extent, first.info().ui.speed.max(1));
        let natural = speed.div_ceil(MOST_FRAMES_A_SECOND);
        let stride = self.steps.div_ceil(MOST_FRAMES).max(natural.into());
        let mut used = first.area();
        if self.area.is_none() && extent.size().is_none() {
            self.for_each_frame(stride, |automaton, _| {
                used = used.union(automaton.area());
                Ok(())
            })?;
        }
        let layout = Layout::new(&*first, framed(self.area, used, extent), LONGEST_SIDE);
        let (_, columns, rows) = layout.texels(&*first);
        drop(first);
        let [width, height] = [columns, rows].map(|texels| (texels * layout.pitch) as u16);
        let mut encoder = Encoder::new(out, width, height, &[]).map_err(as_io)?;
        encoder.set_repeat(Repeat::Infinite).map_err(as_io)?;
        let mut shown = Vec::new();
        self.for_each_frame(stride, |automaton, share| {
            (self.progress)(share);
            // What has not changed is left transparent, which packs far smaller.
            let (texels, ..) = layout.texels(automaton);
            let news = texels
                .iter()
                .enumerate()
                .map(|(nth, &texel)| (shown.get(nth) != Some(&texel)).then_some(texel));
            let palette = Palette::of(news.clone().flatten());
            let index =
                |texel: Option<_>| texel.map_or(Palette::TRANSPARENT, |it| palette.index_of(it));
            let buffer =
                layout.magnified(&news.map(index).collect::<Vec<_>>(), columns, rows).into();
            shown = texels;
            let frame = Frame {
                width,
                height,
                buffer,
                delay: (100 * natural / speed) as u16,
                palette: Some(palette.colours.into_flattened()),
                transparent: Some(Palette::TRANSPARENT),
                ..Frame::default()
            };
            encoder.write_frame(&frame).map_err(as_io)
        })?;
        encoder.into_inner().map_err(as_io)?.flush()
    }

    /// Visits the first generation, the last, and one in each `stride` between them.
    fn for_each_frame(
        &self,
        stride: Generation,
        mut visit: impl FnMut(&dyn CellularAutomaton, f64) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut automaton = self.start.resume().map_err(io::Error::other)?;
        let last = limits::generation_after(automaton.generation(), self.steps);
        let last = last.map_err(io::Error::other)?;
        loop {
            let left = last - automaton.generation();
            visit(&*automaton, 1.0 - left as f64 / self.steps.max(1) as f64)?;
            if left == 0 {
                return Ok(());
            }
            automaton.advance(stride.min(left), self.stop).map_err(io::Error::other)?;
            if self.stop.is_raised() {
                return Err(io::Error::other("it was cancelled"));
            }
        }
    }
}

fn as_io(error: EncodingError) -> io::Error {
    match error {
        EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}
