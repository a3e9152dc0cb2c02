//! A run as an animated GIF.

use std::io::{self, Write};
use std::sync::LazyLock;

use gif::{Encoder, EncodingError, Frame, Repeat};

use super::palette::Palette;
use super::{Layout, Look, stride};
use crate::base::{Generation, Point, Progress, Stop, Track, limits, slices};
use crate::experiments::{Schedule, Script};
use crate::interface::{CellularAutomaton, Snapshot};

/// The most frames at the usual speed. A longer run skips generations, and so goes faster.
const MOST_FRAMES: Generation = 300;
const MOST_FRAMES_AT_A_CHOSEN_SPEED: Generation = 10_000;
const LONGEST_SIDE: u64 = 1024;
/// GIF viewers slow down an animation that is faster than this.
const MOST_FRAMES_A_SECOND: u32 = 30;

/// A run that is to be written as a GIF.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Animation<'a> {
    /// The board that the run starts from.
    pub start: &'a dyn Snapshot,
    /// How many generations the run lasts.
    pub steps: Generation,
    /// The changes during the run. Those of the first generation must already be in `start`.
    pub script: &'a dyn Script,
    /// The generations in a second, or `None` for the automaton's usual speed.
    pub speed: Option<u32>,
    /// What the frames show.
    pub look: Look<'a>,
    /// What the frames move with. The look's area is then the one at the track's own generation.
    pub track: Option<Track>,
}

impl<'a> Animation<'a> {
    /// The highest speed, in generations a second.
    pub const FASTEST: u32 = 1000;

    /// An animation of the whole board for `steps` generations, at its usual speed.
    pub fn new(start: &'a dyn Snapshot, steps: Generation) -> Self {
        static NO_CHANGES: LazyLock<Schedule> = LazyLock::new(Schedule::default);
        Self { start, steps, script: &*NO_CHANGES, speed: None, look: Look::default(), track: None }
    }

    /// Runs a copy of the board, and writes the GIF. It fails if it is cancelled.
    pub fn write(&self, out: impl Write, progress: &Progress) -> io::Result<()> {
        slices::finish(self.write_in_slices(out, progress))
    }

    /// Like [`write`](Self::write), for work that goes [in slices](slices).
    pub async fn write_in_slices(&self, out: impl Write, progress: &Progress) -> io::Result<()> {
        let stop = progress.stop();
        let first = self.start.resume().map_err(io::Error::other)?;
        let (extent, speed) =
            (first.info().extent, self.speed.unwrap_or(first.info().ui.speed).max(1));
        // If one stride covered the whole run, a run of one period would look still.
        let longest = u32::try_from(self.steps / 2).unwrap_or(u32::MAX).max(1);
        let speed = speed.min(longest.saturating_mul(MOST_FRAMES_A_SECOND));
        let natural = speed.div_ceil(MOST_FRAMES_A_SECOND);
        let most_frames = self.speed.map_or(MOST_FRAMES, |_| MOST_FRAMES_AT_A_CHOSEN_SPEED);
        let wanted = self.steps.div_ceil(most_frames).max(natural.into());
        let stride = self.stride_near(wanted, natural.into(), stop).await;
        // How many generations' time each frame is shown for. A run that skips more goes faster.
        let pace =
            if wanted == natural.into() { stride.max(wanted) as u64 } else { natural.into() };
        let drift = |automaton: &dyn CellularAutomaton| {
            self.track.map(|it| it.drift(automaton.generation(), extent))
        };
        // A track shows the pattern where it would be if it had not moved.
        let area_of = |automaton: &dyn CellularAutomaton| match drift(automaton) {
            Some(drift) if extent.size().is_none() => {
                automaton.area().moved_by(Point::default().minus(drift.cells))
            }
            _ => automaton.area(),
        };
        let mut used = area_of(&*first);
        if self.look.area.is_none() && extent.size().is_none() {
            self.for_each_frame(stride, stop, |automaton, _| {
                used = used.union(area_of(automaton));
                Ok(())
            })
            .await?;
        }
        let layout = Layout {
            slides: self.track.is_some(),
            ..Layout::new(&*first, self.look, used, LONGEST_SIDE)
        };
        let first_dots = layout.dots(&*first, None, drift(&*first));
        drop(first);
        let [width, height] = layout.size.map(|pixels| pixels as u16);
        let mut encoder = Encoder::new(out, width, height, &[]).map_err(as_io)?;
        encoder.set_repeat(Repeat::Infinite).map_err(as_io)?;
        let (mut shown, mut frames) = (Vec::new(), 0);
        // A delay is in hundredths of a second. Rounding each frame's start keeps the speed true.
        let start_of = |frame: u64| 100 * frame * pace / u64::from(speed);
        self.for_each_frame(stride, stop, |automaton, left| {
            progress.set(1.0 - left as f64 / self.steps.max(1) as f64);
            if left == 0
                && frames > 0
                && layout.dots(automaton, None, drift(automaton)) == first_dots
            {
                // The last frame equals the first, which the loop shows next in any case.
                return Ok(());
            }
            frames += 1;
            // What has not changed is left transparent, which packs far smaller.
            let dots = layout.dots(automaton, self.look.tint, drift(automaton));
            let news = dots
                .iter()
                .enumerate()
                .map(|(nth, &dot)| (shown.get(nth) != Some(&dot)).then_some(dot));
            let palette = Palette::of(news.clone().flatten());
            let index =
                |dot: Option<_>| dot.map_or(Palette::TRANSPARENT, |it| palette.index_of(it));
            let buffer = layout.pixels(news.map(index).collect()).into();
            shown = dots;
            let frame = Frame {
                width,
                height,
                buffer,
                delay: (start_of(frames) - start_of(frames - 1)) as u16,
                palette: Some(palette.colours.into_flattened()),
                transparent: Some(Palette::TRANSPARENT),
                ..Frame::default()
            };
            encoder.write_frame(&frame).map_err(as_io)
        })
        .await?;
        encoder.into_inner().map_err(as_io)?.flush()
    }

    async fn stride_near(
        &self,
        wanted: Generation,
        shortest: Generation,
        stop: Stop<'_>,
    ) -> Generation {
        let period =
            async || stride::period_of(self.start.resume()?, (self.script, self.steps), stop).await;
        match wanted {
            1 => 1,
            // Looking past the run's end may reach a limit that the run itself does not.
            _ => stride::nearest(wanted, [shortest, self.steps / 2], period().await.unwrap_or(2)),
        }
    }

    /// Visits every `stride`th generation and the last, each with the number of steps left.
    async fn for_each_frame(
        &self,
        stride: Generation,
        stop: Stop<'_>,
        mut visit: impl FnMut(&dyn CellularAutomaton, Generation) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut automaton = self.start.resume().map_err(io::Error::other)?;
        let last = limits::generation_after(automaton.generation(), self.steps);
        let last = last.map_err(io::Error::other)?;
        loop {
            let left = last - automaton.generation();
            visit(&*automaton, left)?;
            if left == 0 {
                return Ok(());
            }
            self.script
                .play_in_slices(&mut automaton, stride.min(left), stop)
                .await
                .map_err(io::Error::other)?;
            if stop.is_raised() {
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
