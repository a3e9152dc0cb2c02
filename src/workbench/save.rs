//! SAVE and the exports. The click takes a copy of the board, and a job writes that copy, whatever
//! has become of the board while the user chose a file.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fmt, io};

use super::job::{Outcome, Task};
use super::load::{file_name, shortened};
use super::past::{SeriesHistory, SharedSnapshot};
use super::{DocumentId, EditedText, JobKind, Report};
use crate::automaton::{Capabilities, Format, KindId, Notes, Pattern, Series};
use crate::base::{Error, Generation, Progress, Rect, Stop};
use crate::catalog::Setup;
use crate::formats::model::is_a_models_name;
use crate::formats::save_with;
use crate::study::export::{self, Animation, ImageFormat};

/// What goes into a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Saving {
    /// In the format that the file's name says.
    Board,
    /// Of a selection, or else of everything.
    Picture(Option<Rect>),
    /// Of so many steps from now.
    Animation(Option<Rect>, Generation),
    Counts,
    Table(Arc<str>),
    /// Of the model or the rule file.
    Text,
}

impl Saving {
    pub(crate) const USUAL_ANIMATION_STEPS: Generation = 120;
}

/// What the user has agreed to for a save.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Consent {
    None,
    ToReplace,
    ToEverything,
}

/// A save that waits for its file's name.
#[derive(Clone)]
pub(crate) struct SaveTask {
    pub(crate) saving: Saving,
    pub(super) document: DocumentId,
    pub(super) board: Arc<BoardCopy>,
}

pub(super) struct BoardCopy {
    pub(super) snapshot: SharedSnapshot,
    pub(super) capabilities: Capabilities,
    pub(super) generation: Generation,
    /// What the board goes by: its file's name without the ending, or its rule.
    pub(super) stem: String,
    pub(super) text: Option<(KindId, EditedText)>,
    pub(super) notes: Arc<Notes>,
    pub(super) history: SeriesHistory,
    pub(super) series: Vec<Series>,
    pub(super) setup: Setup,
}

impl SaveTask {
    /// Not the loaded file's own name, so that one Enter too many does not replace it.
    pub(crate) fn suggested_name(&self) -> String {
        let part = match self.saving {
            Saving::Text if let Some((_, text)) = &self.board.text => {
                return text.name.trim_start_matches('-').into();
            }
            Saving::Table(_) => "sweep".into(),
            _ => self.board.generation.to_string(),
        };
        format!("{}-{part}.{}", self.board.stem.trim_start_matches('-'), self.extension())
    }

    fn extension(&self) -> &'static str {
        match self.saving {
            Saving::Board if self.board.capabilities.is_decided_by_states() => {
                Format::Rle.extension()
            }
            Saving::Board => Format::World.extension(),
            Saving::Text if self.board.text.as_ref().is_some_and(|it| it.1.is_a_model) => "model",
            Saving::Text => "rule",
            Saving::Picture(_) => "png",
            Saving::Animation(..) => "gif",
            Saving::Counts | Saving::Table(_) => "csv",
        }
    }

    pub(super) fn job(mut self, chosen: PathBuf, consent: Consent) -> Task {
        self.saving = match (self.saving, ImageFormat::for_path(&chosen)) {
            (Saving::Board, Some(ImageFormat::Png)) => Saving::Picture(None),
            (Saving::Board, Some(ImageFormat::Gif)) => {
                Saving::Animation(None, Saving::USUAL_ANIMATION_STEPS)
            }
            (Saving::Board, _)
                if is_a_models_name(&chosen)
                    && self.board.text.as_ref().is_some_and(|it| it.1.is_a_model) =>
            {
                Saving::Text
            }
            (saving, _) => saving,
        };
        let kind = if matches!(self.saving, Saving::Board | Saving::Text) {
            JobKind::Save
        } else {
            JobKind::Export
        };
        Task::new(kind, move |progress| self.save(&chosen, consent, progress).map_err(shortened))
    }

    fn save(self, chosen: &Path, consent: Consent, progress: &Progress) -> Result<Outcome, Error> {
        let (usual, is_board) = (self.extension(), self.saving == Saving::Board);
        let path = match chosen.extension() {
            Some(ending) if is_board || ending.eq_ignore_ascii_case(usual) => chosen.to_owned(),
            _ => chosen.with_added_extension(usual),
        };
        let name = file_name(&path);
        let board = is_board.then(|| self.pattern_for(&path)).transpose()?;
        let losses = board.as_ref().and_then(|(pattern, format)| {
            let whole =
                if Format::Rle.losses(pattern).is_empty() { Format::Rle } else { Format::World };
            Some((format.describe_losses(pattern)?, whole.extension()))
        });

        let mut concerns = Vec::new();
        if path.exists() && (consent == Consent::None || path != chosen) {
            concerns.push(format!("{name} exists, and would be replaced."));
        }
        if let Some((losses, whole)) = &losses {
            concerns.push(format!("In {name}, {losses}. A name that ends in .{whole} keeps more."));
        }
        if !concerns.is_empty() && consent != Consent::ToEverything {
            return Ok(Outcome::Report(Report::AskBeforeSaving(self, path, concerns.join("\n"))));
        }
        match board {
            Some((pattern, format)) => pattern.save_watched(&path, format, progress)?,
            None => {
                save_with(&path, |out| self.export(out, progress).and_then(|()| progress.check()))?
            }
        }
        if let Some((kind, text)) = self.board.text.as_ref().filter(|_| self.saving == Saving::Text)
        {
            return Ok(Outcome::SavedText(*kind, path, text.text.clone()));
        }
        let remark = losses.map(|(losses, _)| format!("; {losses}")).unwrap_or_default();
        Ok(Outcome::Saved {
            note: format!("Saved {name}{remark}."),
            board_file: is_board.then_some(path),
        })
    }

    fn pattern_for(&self, path: &Path) -> Result<(Pattern, Format), Error> {
        let format = Format::for_path(path)?;
        let mut pattern = self.board.snapshot.resume()?.to_pattern()?;
        pattern.notes = Notes::clone(&self.board.notes);
        Ok((pattern.ready_for(format, &self.board.setup)?, format))
    }

    fn export(&self, out: &mut dyn Write, progress: &Progress) -> io::Result<()> {
        let board = &*self.board;
        match self.saving {
            Saving::Board => Ok(()),
            Saving::Picture(area) => {
                export::write_png(&*board.snapshot.resume().map_err(io::Error::other)?, area, out)
            }
            Saving::Counts => {
                board.history.write_csv(&board.series, board.generation, out, progress)
            }
            Saving::Text => {
                board.text.iter().try_for_each(|it| out.write_all(it.1.text.as_bytes()))
            }
            Saving::Table(ref text) => out.write_all(text.as_bytes()),
            Saving::Animation(area, steps) => {
                let is_cancelled = || progress.is_cancelled();
                let (stop, progress) = (Stop::when(&is_cancelled), &|share| progress.set(share));
                Animation { start: &board.snapshot, steps, area, stop, progress }.write(out)
            }
        }
    }
}

impl fmt::Debug for SaveTask {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("SaveTask").field(&self.suggested_name()).finish()
    }
}

impl PartialEq for SaveTask {
    fn eq(&self, other: &Self) -> bool {
        self.saving == other.saving && Arc::ptr_eq(&self.board, &other.board)
    }
}
