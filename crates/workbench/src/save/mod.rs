//! SAVE and the exports. The click takes a copy of the board, and a job writes that copy, whatever
//! has become of the board while the user chose a file.

mod exports;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fmt, io};

use casimulator_core::base::{Error, Generation, Progress, Rect, Track};
use casimulator_core::catalog::Setup;
use casimulator_core::experiments::export::ImageFormat;
use casimulator_core::formats::data::DataFormat;
use casimulator_core::interface::{
    Counting, Data, DataPart, Format, Info, Notes, Pattern, Studies,
};

use crate::document::Document;
use crate::document::display::Ages;
use crate::document::history::Timeline;
use crate::document::records::{Companion, Contents, CountsTable, RunRecord, StudiesToSave};
use crate::files::{self, file_name, shortened};
use crate::job::{Outcome, Task};
use crate::meter::SharedSnapshot;
use crate::session::Revision;
use crate::{Context, DocumentId, EditedText, JobKind, Report, SweepRun, SweepTable, Workbench};

/// What goes into a file.
#[derive(Clone, Debug, PartialEq)]
pub enum Saving {
    /// The board, in the format that the file's name says.
    Board,
    /// The board as a web page that runs it.
    Page,
    /// A PNG of the board.
    Picture(Framed),
    /// A GIF of a stretch of the run, at so many steps a second if the user has chosen a speed.
    Animation(Framed, Stretch, Option<u32>),
    /// The counts of the run so far and of the pins, as CSV.
    Counts(Counting),
    /// A number, the states or the creatures, in this format unless the file's name says another.
    Data(DataPart, DataFormat),
    /// A table of a sweep, as CSV.
    Sweep(SweepRun, SweepTable),
    /// A plot or a map, as an image.
    Figure(Figure, FigureFormat),
    /// A search or its census: the ending of its file, and the text.
    Search(&'static str, Arc<str>),
    /// The text of the model or the rule file.
    Text,
}

impl Saving {
    /// The steps in a GIF, unless the user chooses another number.
    pub const USUAL_ANIMATION_STEPS: Generation = 120;
}

/// The part of a run that an animation shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stretch {
    /// The last so many steps, with what the user did during them.
    Past(Generation),
    /// The next so many steps.
    Future(Generation),
}

/// What a picture shows, and how large.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Framed {
    /// The cells to show, or `None` for everything.
    pub area: Option<Rect>,
    /// The pixels from one cell to the next, or `None` for a size that suits the area.
    pub cell_size: Option<u32>,
    /// What an animation's frames move with. `area` is then the one at the track's own generation.
    pub track: Option<Track>,
}

/// Writes a figure in a format.
pub type Drawing = dyn Fn(FigureFormat, &mut dyn Write) -> io::Result<()> + Send + Sync;

/// A plot or a map, which the window knows how to draw.
#[derive(Clone)]
pub struct Figure {
    /// The word for the figure in its file's suggested name.
    pub name: &'static str,
    /// The function that writes the figure.
    pub write: Arc<Drawing>,
}

/// The file format of a figure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FigureFormat {
    /// An image made of pixels.
    Png,
    /// A drawing that scales to any size.
    Svg,
}

/// What the user has agreed to for a save.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Consent {
    /// The user has agreed to nothing, so any concern leads to a question.
    None,
    /// The user has agreed to replace the chosen file.
    ToReplace,
    /// The user has accepted every concern, such as what the format loses.
    ToEverything,
}

/// A save that waits for its file's name.
#[derive(Clone)]
pub struct SaveTask {
    /// What is being saved.
    pub saving: Saving,
    pub(crate) document: DocumentId,
    board: Arc<BoardCopy>,
}

struct BoardCopy {
    snapshot: SharedSnapshot,
    info: Info,
    generation: Generation,
    opening: Revision,
    work: Option<Revision>,
    /// The start of the suggested name: the board's file without its ending, its rule or its kind.
    stem: String,
    /// The name of the board's file, if it has one.
    title: String,
    /// The text as it was typed, and as its file gets it.
    text: Option<(EditedText, String)>,
    notes: Arc<Notes>,
    studies: StudiesToSave,
    /// The revision of the pins and the sweep, if there are any.
    results: Option<Revision>,
    /// The counts and how their run came about, if they are being saved.
    counts: Option<(CountsTable, RunRecord)>,
    /// The run so far, if its past is being saved.
    timeline: Option<Timeline>,
    ages: Option<Ages>,
    setup: Setup,
}

/// A file that has been written.
pub(crate) struct Saved {
    task: SaveTask,
    path: PathBuf,
    /// Whether the file holds all of the board.
    is_whole: bool,
    note: String,
}

impl Workbench {
    pub(crate) fn take_saved(
        &mut self,
        id: DocumentId,
        Saved { task, path, is_whole, note }: Saved,
    ) {
        if let Some(document) =
            self.list.get_mut(id).filter(|_| is_whole && task.saving == Saving::Board)
        {
            document.records.saved_results = task.board.results;
        }
        let source = self.list.get_mut(id).map(|document| &mut document.source);
        // Another file may have been opened while the user chose a name.
        let source = source.filter(|it| it.opening() == task.board.opening);
        match (&task.saving, source, &task.board.text) {
            (Saving::Board, Some(source), text) if is_whole => {
                source.note_saved_board(task.board.work);
                // Materials belong to their board, unless they have a file of their own.
                if let Some((typed, _)) =
                    text.as_ref().filter(|it| it.0.runs && it.0.language.only_adds())
                    && source.text_file().is_none()
                {
                    source.note_saved_text(&typed.text, &typed.text, None);
                }
            }
            (Saving::Text, Some(source), Some((typed, contents))) => {
                source.note_saved_text(&typed.text, contents, files::lasting_path(&path))
            }
            _ => {}
        }
        if matches!(task.saving, Saving::Board | Saving::Text) {
            self.context.settings.remember_file(&path);
        }
        self.context.reports.push(Report::Note(note));
    }
}

impl SaveTask {
    /// Copies what is on the screen at the click, to be saved once the user has chosen a file.
    pub(crate) fn new(saving: Saving, document: &mut Document, context: &Context) -> Self {
        if !matches!(saving, Saving::Text | Saving::Sweep(..) | Saving::Search(..)) {
            document.pause();
        }
        let Document { board, source, history, records, display, .. } = &*document;
        let (automaton, now) = (&*board.automaton, board.automaton.generation());
        let counting = if let Saving::Counts(counting) = saving { Some(counting) } else { None };
        let text = source.edited_text(board).map(|typed| {
            let notes = Some(&*source.notes).filter(|it| it.is_kept);
            let contents = (typed.language.to_save)(&typed.text, automaton, notes);
            (typed, contents)
        });
        let own_name =
            text.as_ref().filter(|it| it.0.language.makes_a_start).map(|_| &automaton.info().rule);
        let stem = source
            .file
            .as_ref()
            .or(own_name)
            .and_then(|name| Path::new(name).file_stem()?.to_str());
        let copy = BoardCopy {
            snapshot: context.meter.snapshot_of(automaton),
            info: automaton.info().clone(),
            generation: now,
            opening: source.opening(),
            work: source.work,
            stem: stem.unwrap_or(board.about.kind.id()).into(),
            title: source.file.clone().unwrap_or_default(),
            text,
            notes: source.notes.clone(),
            studies: StudiesToSave::plot_of(records, now).with_results_of(records),
            results: records.results_revision(),
            counts: counting.map(|counting| {
                (CountsTable::of(records, counting, now), RunRecord::of(board, history, context))
            }),
            timeline: matches!(saving, Saving::Animation(_, Stretch::Past(_), _))
                .then(|| history.timeline.clone()),
            ages: display.ages(),
            setup: context.setup.clone(),
        };
        Self { saving, document: document.id, board: copy.into() }
    }

    /// A name for the file. A board's differs from the loaded file's, so that one Enter too many
    /// does not replace that file.
    pub fn suggested_name(&self) -> String {
        let part = match self.saving {
            Saving::Text if let Some((text, _)) = &self.board.text => {
                return text.name.trim_start_matches('-').into();
            }
            Saving::Sweep(_, SweepTable::Rows) => "sweep".into(),
            Saving::Sweep(_, SweepTable::Summary) => "summary".into(),
            Saving::Search(ending, _) => return format!("soups.{ending}"),
            Saving::Figure(ref figure, _) => figure.name.into(),
            Saving::Data(ref part, _) => format!("{part}-{}", self.board.generation),
            _ => self.board.generation.to_string(),
        };
        format!("{}-{part}.{}", self.board.stem.trim_start_matches('-'), self.extension())
    }

    fn extension(&self) -> &'static str {
        match self.saving {
            Saving::Board if self.board.studies.hold_results() => Format::World.extension(),
            Saving::Board if self.board.info.capabilities.is_decided_by_states() => {
                Format::Rle.extension()
            }
            Saving::Board => Format::World.extension(),
            Saving::Page => Format::Page.extension(),
            Saving::Text => self.board.text.as_ref().map_or("txt", |it| it.0.language.extension),
            Saving::Picture(_) | Saving::Figure(_, FigureFormat::Png) => "png",
            Saving::Figure(_, FigureFormat::Svg) => "svg",
            Saving::Animation(..) => "gif",
            Saving::Data(_, format) => format.extension(),
            Saving::Search(ending, _) => ending,
            Saving::Counts(_) | Saving::Sweep(..) => "csv",
        }
    }

    pub(crate) fn job(mut self, mut chosen: PathBuf, mut consent: Consent) -> Task {
        if self.saving == Saving::Page && Format::for_path(&chosen).ok() != Some(Format::Page) {
            (chosen, consent) = (chosen.with_added_extension(self.extension()), Consent::None);
        }
        let ends_in =
            |ending: &str| chosen.extension().is_some_and(|it| it.eq_ignore_ascii_case(ending));
        let language =
            self.board.text.as_ref().map(|it| it.0.language).filter(|it| it.stands_alone());
        self.saving = match (self.saving, ImageFormat::for_path(&chosen)) {
            (Saving::Page, _) => Saving::Board,
            (Saving::Board, Some(ImageFormat::Png)) => Saving::Picture(Framed::default()),
            (Saving::Board, Some(ImageFormat::Gif)) => {
                let stretch = Stretch::Future(Saving::USUAL_ANIMATION_STEPS);
                Saving::Animation(Framed::default(), stretch, None)
            }
            (Saving::Board, _) if language.is_some_and(|it| ends_in(it.extension)) => Saving::Text,
            (Saving::Figure(figure, _), Some(ImageFormat::Png)) => {
                Saving::Figure(figure, FigureFormat::Png)
            }
            (Saving::Figure(figure, _), _) if ends_in("svg") => {
                Saving::Figure(figure, FigureFormat::Svg)
            }
            (Saving::Data(part, usual), _) => {
                let format = DataFormat::for_saving(&part, &chosen).unwrap_or(usual);
                Saving::Data(part, format)
            }
            (saving, _) => saving,
        };
        let kind = if matches!(self.saving, Saving::Board | Saving::Text) {
            JobKind::Save
        } else {
            JobKind::Export
        };
        Task::in_slices(kind, async move |progress| {
            self.save(&chosen, consent, progress).await.map_err(shortened)
        })
    }

    async fn save(
        self,
        chosen: &Path,
        consent: Consent,
        progress: &Progress,
    ) -> Result<Outcome, Error> {
        let (usual, is_board) = (self.extension(), self.saving == Saving::Board);
        let path = match chosen.extension() {
            Some(ending) if is_board || ending.eq_ignore_ascii_case(usual) => chosen.to_owned(),
            _ => chosen.with_added_extension(usual),
        };
        let name = file_name(&path);
        let mut board = is_board.then(|| self.pattern_for(&path)).transpose()?;
        let left_out =
            board.as_mut().and_then(|(pattern, format)| self.add_studies(pattern, *format).err());
        let losses = board.as_ref().and_then(|(pattern, format)| {
            let whole =
                if Format::Rle.losses(pattern).is_empty() { Format::Rle } else { Format::World };
            Some((format.describe_losses(pattern)?, whole.extension()))
        });

        let companions = self.companions(&path, progress)?;
        let mut concerns = Vec::new();
        if !files::exists(&path) || consent == Consent::None || path != chosen {
            let all = [&path].into_iter().chain(companions.iter().map(|it| &it.path));
            let existing = all.filter(|path| files::exists(path)).map(|path| file_name(path));
            concerns.extend(existing.map(|name| format!("{name} exists, and would be replaced.")));
        }
        if let Some((losses, whole)) = &losses {
            concerns.push(format!("In {name}, {losses}. A name that ends in .{whole} keeps more."));
        }
        concerns.extend(
            left_out.as_ref().map(|it| format!("{name} would hold only the board, since {it}.")),
        );
        let caution = board
            .as_ref()
            .and_then(|(pattern, format)| format.caution(pattern, &self.board.info, &path));
        concerns.extend(caution.map(|it| format!("{it}.")));
        if let Saving::Data(part, format) = &self.saving {
            concerns.extend(format.loss(&self.data(part)?).map(|it| format!("In {name}, {it}.")));
        }
        if !concerns.is_empty() && consent != Consent::ToEverything {
            return Ok(Report::AskBeforeSaving(self, path, concerns.join("\n")).into());
        }
        match (board, &self.saving) {
            (Some((pattern, format)), _) => {
                files::write_pattern(&path, &pattern, format, progress)?
            }
            // A file is written in one slice, so a GIF is made beforehand.
            (None, &Saving::Animation(framed, stretch, speed)) => {
                let gif = self.animation(framed, stretch, speed, progress).await;
                files::write(&path, |out| out.write_all(&gif?))?
            }
            (None, _) => files::write(&path, |out| {
                self.export(out, progress).and_then(|()| progress.check())
            })?,
        }
        for Companion { path, contents } in &companions {
            match contents {
                Contents::Text(text) => files::write(path, |out| out.write_all(text.as_bytes()))?,
                Contents::World(world) => {
                    files::write_pattern(path, world, Format::World, progress)?
                }
            }
        }
        let is_whole = losses.is_none() && left_out.is_none();
        let about = companions
            .first()
            .map(|it| format!("; {} says how to make it again", file_name(&it.path)));
        let lost = losses.map(|(losses, _)| losses).or(left_out.map(|it| it.to_string()));
        let remark = lost.map(|lost| format!("; {lost}")).or(about).unwrap_or_default();
        Ok(Outcome::Saved(
            Saved { task: self, path, is_whole, note: format!("Saved {name}{remark}.") }.into(),
        ))
    }

    fn data(&self, part: &DataPart) -> Result<Data, Error> {
        self.board.snapshot.resume()?.data(part)
    }

    fn pattern_for(&self, path: &Path) -> Result<(Pattern, Format), Error> {
        let format = Format::for_path(path)?;
        let mut pattern = self.board.snapshot.resume()?.to_pattern()?;
        pattern.notes = Notes::clone(&self.board.notes);
        // A page whose board has no name takes its title from here.
        pattern.source.file = self.board.title.clone();
        Ok((pattern.ready_for(format, &self.board.setup)?, format))
    }

    /// Another format gets the studies only to name their loss, which a mere plot is not worth.
    fn add_studies(&self, pattern: &mut Pattern, format: Format) -> Result<(), Error> {
        if format.holds_a_world() || self.board.studies.hold_results() {
            pattern.studies = self.board.studies.encoded()?.map(Studies::Whole);
        }
        Ok(())
    }

    fn companions(&self, path: &Path, progress: &Progress) -> Result<Vec<Companion>, Error> {
        match (&self.saving, &self.board.counts) {
            (Saving::Counts(counting), Some((counts, record))) => {
                record.companions(path, (counts, *counting), progress.stop())
            }
            (Saving::Sweep(sweep, table), _) => Ok(sweep.companions(path, *table)),
            _ => Ok(Vec::new()),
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
