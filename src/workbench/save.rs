//! SAVE and the exports. The click takes a copy of the board, and a job writes that copy, whatever
//! has become of the board while the user chose a file.

use std::cell::Cell;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fmt, io};

use super::document::Ages;
use super::job::{Outcome, Task};
use super::load::{file_name, shortened};
use super::past::{SeriesHistory, SharedSnapshot};
use super::study::{Companion, Contents, RunRecord};
use super::{DocumentId, EditedText, Experiment, JobKind, Report, SweepTable};
use crate::automaton::{
    CellularAutomaton, Counting, Format, Info, KindId, Notes, Pattern, Picture, Series,
};
use crate::base::{Error, Generation, Progress, Rect, Stop};
use crate::catalog::Setup;
use crate::formats::model::is_a_models_name;
use crate::formats::save_with;
use crate::study::Schedule;
use crate::study::export::{self, Animation, ImageFormat, Look};

/// What goes into a file.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Saving {
    /// In the format that the file's name says.
    Board,
    Picture(Framed),
    /// Of so many steps from now, and so many of them a second if the user has chosen.
    Animation(Framed, Generation, Option<u32>),
    Counts(Counting),
    Sweep(Experiment, SweepTable),
    Figure(Figure, FigureFormat),
    /// A search or its census: the ending of its file, and the text.
    Search(&'static str, Arc<str>),
    /// Of the model or the rule file.
    Text,
}

impl Saving {
    pub(crate) const USUAL_ANIMATION_STEPS: Generation = 120;
}

/// What a picture shows, and how large.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Framed {
    /// A selection, or else everything.
    pub(crate) area: Option<Rect>,
    pub(crate) cell_size: Option<u32>,
}

type Drawing = dyn Fn(FigureFormat, &mut dyn Write) -> io::Result<()> + Send + Sync;

/// A plot or a map, which the window knows how to draw.
#[derive(Clone)]
pub(crate) struct Figure {
    /// A part of its file's name.
    pub(crate) name: &'static str,
    pub(crate) write: Arc<Drawing>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FigureFormat {
    Png,
    Svg,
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
    pub(super) info: Info,
    pub(super) generation: Generation,
    /// What the board goes by: its file's name without the ending, or its rule.
    pub(super) stem: String,
    pub(super) text: Option<(KindId, EditedText)>,
    pub(super) notes: Arc<Notes>,
    pub(super) history: SeriesHistory,
    pub(super) series: Vec<Series>,
    pub(super) states: Vec<Series>,
    /// For a table of the counts.
    pub(super) record: Option<RunRecord>,
    /// If the cells are coloured by age.
    pub(super) ages: Option<Ages>,
    pub(super) setup: Setup,
}

impl SaveTask {
    /// Not the loaded file's own name, so that one Enter too many does not replace it.
    pub(crate) fn suggested_name(&self) -> String {
        let part = match self.saving {
            Saving::Text if let Some((_, text)) = &self.board.text => {
                return text.name.trim_start_matches('-').into();
            }
            Saving::Sweep(_, SweepTable::Rows) => "sweep".into(),
            Saving::Sweep(_, SweepTable::Summary) => "summary".into(),
            Saving::Search(ending, _) => return format!("soups.{ending}"),
            Saving::Figure(ref figure, _) => figure.name.into(),
            _ => self.board.generation.to_string(),
        };
        format!("{}-{part}.{}", self.board.stem.trim_start_matches('-'), self.extension())
    }

    fn extension(&self) -> &'static str {
        match self.saving {
            Saving::Board if self.board.info.capabilities.is_decided_by_states() => {
                Format::Rle.extension()
            }
            Saving::Board => Format::World.extension(),
            Saving::Text if self.board.text.as_ref().is_some_and(|it| it.1.is_a_model) => "model",
            Saving::Text => "rule",
            Saving::Picture(_) | Saving::Figure(_, FigureFormat::Png) => "png",
            Saving::Figure(_, FigureFormat::Svg) => "svg",
            Saving::Animation(..) => "gif",
            Saving::Search(ending, _) => ending,
            Saving::Counts(_) | Saving::Sweep(..) => "csv",
        }
    }

    pub(super) fn job(mut self, chosen: PathBuf, consent: Consent) -> Task {
        self.saving = match (self.saving, ImageFormat::for_path(&chosen)) {
            (Saving::Board, Some(ImageFormat::Png)) => Saving::Picture(Framed::default()),
            (Saving::Board, Some(ImageFormat::Gif)) => {
                Saving::Animation(Framed::default(), Saving::USUAL_ANIMATION_STEPS, None)
            }
            (Saving::Board, _)
                if is_a_models_name(&chosen)
                    && self.board.text.as_ref().is_some_and(|it| it.1.is_a_model) =>
            {
                Saving::Text
            }
            (Saving::Figure(figure, _), Some(ImageFormat::Png)) => {
                Saving::Figure(figure, FigureFormat::Png)
            }
            (Saving::Figure(figure, _), _)
                if chosen.extension().is_some_and(|it| it.eq_ignore_ascii_case("svg")) =>
            {
                Saving::Figure(figure, FigureFormat::Svg)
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

        let companions = self.companions(&path, progress)?;
        let mut concerns = Vec::new();
        if !path.exists() || consent == Consent::None || path != chosen {
            let all = [&path].into_iter().chain(companions.iter().map(|it| &it.path));
            let existing = all.filter(|path| path.exists()).map(|path| file_name(path));
            concerns.extend(existing.map(|name| format!("{name} exists, and would be replaced.")));
        }
        if let Some((losses, whole)) = &losses {
            concerns.push(format!("In {name}, {losses}. A name that ends in .{whole} keeps more."));
        }
        let caution = board
            .as_ref()
            .and_then(|(pattern, format)| format.caution(pattern, &self.board.info, &path));
        concerns.extend(caution.map(|it| format!("{it}.")));
        if !concerns.is_empty() && consent != Consent::ToEverything {
            return Ok(Outcome::Report(Report::AskBeforeSaving(self, path, concerns.join("\n"))));
        }
        match board {
            Some((pattern, format)) => pattern.save_watched(&path, format, progress)?,
            None => {
                save_with(&path, |out| self.export(out, progress).and_then(|()| progress.check()))?
            }
        }
        for Companion { path, contents } in &companions {
            match contents {
                Contents::Text(text) => save_with(path, |out| out.write_all(text.as_bytes()))?,
                Contents::World(world) => world.save_watched(path, Format::World, progress)?,
            }
        }
        if let Some((kind, text)) = self.board.text.as_ref().filter(|_| self.saving == Saving::Text)
        {
            return Ok(Outcome::SavedText(*kind, path, text.text.clone()));
        }
        let about = companions
            .first()
            .map(|it| format!("; {} says how to make it again", file_name(&it.path)));
        let remark = losses.map(|(losses, _)| format!("; {losses}")).or(about).unwrap_or_default();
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

    fn companions(&self, path: &Path, progress: &Progress) -> Result<Vec<Companion>, Error> {
        match (&self.saving, &self.board.record) {
            (Saving::Counts(counting), Some(record)) => {
                record.companions(path, *counting, Stop::when(&|| progress.is_cancelled()))
            }
            (Saving::Sweep(experiment, table), _) => Ok(experiment.companions(path, *table)),
            _ => Ok(Vec::new()),
        }
    }

    fn export(&self, out: &mut dyn Write, progress: &Progress) -> io::Result<()> {
        let board = &*self.board;
        let ages = Cell::new(board.ages.clone().unwrap_or_default());
        let by_age = |automaton: &dyn CellularAutomaton, picture: &mut Picture| {
            ages.set(ages.take().tint(automaton, picture))
        };
        let look = |Framed { area, cell_size }| Look {
            area,
            cell_size,
            tint: board.ages.as_ref().map(|_| &by_age as _),
        };
        match self.saving {
            Saving::Board => Ok(()),
            Saving::Picture(framed) => export::write_png(
                &*board.snapshot.resume().map_err(io::Error::other)?,
                look(framed),
                out,
            ),
            Saving::Counts(counting) => {
                let states = if counting == Counting::EveryState { &board.states[..] } else { &[] };
                board.history.write_csv(
                    &[&board.series, states].concat(),
                    board.generation,
                    out,
                    progress,
                )
            }
            Saving::Text => {
                board.text.iter().try_for_each(|it| out.write_all(it.1.text.as_bytes()))
            }
            Saving::Sweep(ref experiment, table) => out.write_all(experiment.csv(table).as_bytes()),
            Saving::Search(_, ref text) => out.write_all(text.as_bytes()),
            Saving::Figure(ref figure, format) => (figure.write)(format, out),
            Saving::Animation(framed, steps, speed) => {
                let is_cancelled = || progress.is_cancelled();
                let (stop, progress) = (Stop::when(&is_cancelled), &|share| progress.set(share));
                let (start, schedule) = (&board.snapshot, &Schedule::default());
                Animation { start, steps, schedule, speed, look: look(framed), stop, progress }
                    .write(out)
            }
        }
    }
}

impl fmt::Debug for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Figure").field(&self.name).finish()
    }
}

impl PartialEq for Figure {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.write, &other.write)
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
