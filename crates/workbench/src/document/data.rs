//! Loads a map or a table into a document's board.

use std::path::PathBuf;

use casimulator_core::base::Error;
use casimulator_core::formats::data::{Input, Labels};
use casimulator_core::interface::DataPart;

use super::Document;
use crate::job::{Outcome, Task};
use crate::open::Loaded;
use crate::{Context, JobKind, Report, files};

const UNDO_STEP: &str = "the loading of data";

pub(super) fn reading(part: DataPart, path: PathBuf, labels: Option<Labels>) -> Task {
    Task::new(JobKind::Load, move |_| {
        Ok(Outcome::Read(files::read_data(&part, &path, labels)?.into()))
    })
}

impl Document {
    /// A board at generation 0 that has the right size keeps what is drawn on it. Any other starts
    /// anew, with the data that it had before.
    pub(crate) fn load_data(&mut self, input: Input, context: &mut Context) -> Result<(), Error> {
        let (automaton, part) = (&*self.board.automaton, input.part());
        let (size, done) =
            (automaton.info().extent.size(), format!("Loaded {} as {part}.", input.file));
        let fits = size.is_some() && input.size().is_none_or(|it| Some(it) == size);
        let mut warnings = Vec::new();
        match self.setup_of_a_restart(context).filter(|_| !fits || automaton.generation() > 0) {
            Some(mut setup) => {
                setup.inputs.retain(|it| it.part() != part);
                let others = setup.inputs.len();
                setup.inputs.retain(|it| fits || it.size().is_none());
                let has_dropped_a_grid = setup.inputs.len() < others;
                setup.size = size.filter(|_| input.size().is_none());
                let mut opened = setup.input(input.clone()).random()?;
                warnings = std::mem::take(&mut opened.warnings);
                // What the earlier data lacked has been said.
                warnings.retain(|it| it.starts_with(&format!("{}:", input.file)));
                let dropped =
                    "The maps of the former size were left out, and Undo brings them back";
                warnings.extend(has_dropped_a_grid.then(|| dropped.into()));
                self.go_on_with(Loaded::new(UNDO_STEP, opened), context);
            }
            None => self.undoably((UNDO_STEP, None), context, |it, context| {
                warnings = input.load_into(&mut *it.board.automaton)?;
                it.pause();
                // RESET must not lead to a file's board, which lacks the data.
                it.source.file = None;
                it.begin_anew(context);
                Ok(())
            })?,
        }
        self.source.note_work();
        context.reports.push(match warnings.is_empty() {
            true => Report::Note(done),
            false => Report::Warning(warnings.join(". ") + "."),
        });
        Ok(())
    }
}
