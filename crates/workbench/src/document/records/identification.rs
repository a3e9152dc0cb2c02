//! The jobs that ask what a board's cells are: their identity, their fate, or their velocity.

use casimulator_core::base::{Error, Generation, Rect, Track, Velocity};
use casimulator_core::experiments::identify::{self, Depth, Identity};

use crate::document::Document;
use crate::job::Task;
use crate::{Context, DocumentId, Edition, JobKind, RecordsCommand, Report};

/// What Identify has found.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    /// The document for which Identify was run.
    pub document: DocumentId,
    /// The finding holds only while the board has this edition.
    pub edition: Edition,
    /// The generation that the board was at.
    pub generation: Generation,
    /// Whether a selection was examined, and not the whole board.
    pub is_selection: bool,
    /// What the cells are.
    pub identity: Identity,
}

pub(super) fn task(
    document: &mut Document,
    command: RecordsCommand,
    context: &Context,
) -> Result<Task, Error> {
    if !document.board.automaton.info().capabilities.is_decided_by_states() {
        let cause = "this automaton steps at random, or by more than its cells' states, so it has no periods or objects to identify";
        return Err(Error::Invalid(cause.into()));
    } else if matches!(command, RecordsCommand::FindFate) {
        document.pause();
    }
    let (setup, snapshot, board) =
        (context.setup.clone(), document.checkpoint(), document.board.about.id);
    let (document, edition) = (document.id, document.history.timeline.edition());
    Ok(Task::in_slices(JobKind::Identify, async move |progress| {
        let copy = snapshot.resume()?;
        let generation = copy.generation();
        let identity =
            |within, depth| identify::identify_in_slices(&*copy, within, depth, &setup, progress);
        Ok(match command {
            RecordsCommand::Identify(within) => {
                let (identity, is_selection) =
                    (identity(within, Depth::Full).await?, within.is_some());
                Report::Identified(
                    Finding { document, edition, generation, is_selection, identity }.into(),
                )
            }
            RecordsCommand::FindVelocity(within) => {
                let Identity { cycle, objects, .. } = identity(within, Depth::Brief).await?;
                let cause =
                    "that is no spaceship: select one, with nothing else, and lock on again";
                let cycle =
                    cycle.filter(|it| it.moves()).ok_or_else(|| Error::Invalid(cause.into()))?;
                let area = objects
                    .iter()
                    .flat_map(|it| it.places.iter().copied())
                    .fold(Rect::default(), Rect::union);
                let velocity = Velocity { shift: cycle.displacement, period: cycle.period.into() };
                Report::Ship(board, Track { velocity, from: area.middle_cell(), since: generation })
            }
            _ => Report::Fate(document, identify::fate(&*copy, &setup, progress).await?),
        }
        .into())
    }))
}
