//! The contents of every file but a board's own: pictures, animations, tables and texts.

use std::cell::Cell;
use std::io::{self, Write};

use casimulator_core::base::{Error, Generation, Progress, slices};
use casimulator_core::experiments::export::{self, Animation, Look};
use casimulator_core::interface::{CellularAutomaton, Picture, Snapshot};

use super::{Framed, SaveTask, Saving, Stretch};
use crate::document::display::Ages;

impl SaveTask {
    pub(super) fn export(&self, out: &mut dyn Write, progress: &Progress) -> io::Result<()> {
        let board = &*self.board;
        match self.saving {
            Saving::Board | Saving::Page | Saving::Animation(..) => Ok(()),
            Saving::Data(ref part, format) => {
                format.write(&self.data(part).map_err(io::Error::other)?, &board.info, out)
            }
            Saving::Picture(Framed { area, cell_size, .. }) => {
                let by_age = board.ages.clone().map(tint_by);
                let look = Look { area, cell_size, tint: by_age.as_ref().map(|it| it as _) };
                export::write_png(&*board.snapshot.resume().map_err(io::Error::other)?, look, out)
            }
            Saving::Counts(_) => board.counts.iter().try_for_each(|it| it.0.write(out, progress)),
            Saving::Text => board.text.iter().try_for_each(|it| out.write_all(it.1.as_bytes())),
            Saving::Sweep(ref sweep, table) => out.write_all(sweep.csv(table).as_bytes()),
            Saving::Search(_, ref text) => out.write_all(text.as_bytes()),
            Saving::Figure(ref figure, format) => (figure.write)(format, out),
        }
    }

    pub(super) async fn animation(
        &self,
        Framed { area, cell_size, track }: Framed,
        (Stretch::Past(steps) | Stretch::Future(steps)): Stretch,
        speed: Option<u32>,
        progress: &Progress,
    ) -> io::Result<Vec<u8>> {
        let (board, mut gif) = (&*self.board, Vec::new());
        let earlier;
        // The ages on the screen are those of the present.
        let ages = board
            .ages
            .clone()
            .map(|it| if board.timeline.is_some() { Ages::default() } else { it });
        let by_age = ages.map(tint_by);
        let mut animation = Animation::new(&***board.snapshot, steps);
        if let Some(timeline) = &board.timeline {
            let (start, steps) =
                timeline.replay_start(steps, progress.stop()).map_err(io::Error::other)?;
            earlier = start.snapshot();
            animation.start = &*earlier;
            (animation.steps, animation.script) = (steps, timeline);
        } else if board.info.capabilities.can_end {
            let steps = steps_to_the_end(animation.start, steps, progress).await;
            animation.steps = steps.map_err(io::Error::other)?;
        }
        (animation.speed, animation.track) = (speed, track);
        animation.look = Look { area, cell_size, tint: by_age.as_ref().map(|it| it as _) };
        animation.write_in_slices(&mut gif, progress).await?;
        progress.check().map(|()| gif)
    }
}

/// Colours each picture by the ages of its cells, which go on from these.
fn tint_by(ages: Ages) -> impl Fn(&dyn CellularAutomaton, &mut Picture) {
    let ages = Cell::new(ages);
    move |automaton, picture| ages.set(ages.take().tint(automaton, picture))
}

/// The steps until a run ends, up to `most`. A run that has ended already goes on, as with RUN.
async fn steps_to_the_end(
    start: &dyn Snapshot,
    most: Generation,
    progress: &Progress,
) -> Result<Generation, Error> {
    let mut board = start.resume()?;
    let first = board.generation();
    if board.has_ended() {
        return Ok(most);
    }
    while board.generation() - first < most && !board.has_ended() && !progress.stop().is_raised() {
        board.advance(1, progress.stop())?;
        slices::pause().await;
    }
    Ok(board.generation() - first)
}
