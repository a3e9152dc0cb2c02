//! Opening: a job makes the new board, and nothing changes until that stands whole.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use casimulator_core::base::{Error, Name, Progress, Size};
use casimulator_core::catalog::{Opened, Setup};
use casimulator_core::experiments::search::Search;
use casimulator_core::formats::data::DataFormat;
use casimulator_core::interface::{Format, Kind, Parameter, Pattern, Role, RuleSources};

use crate::document::Document;
use crate::document::history::adopt_options;
use crate::document::records::LoadedStudies;
use crate::files::{self, Found, file_name};
use crate::job::{Outcome, Task};
use crate::{Context, Framing, JobKind, Report};

const WELCOME: &[u8] = include_bytes!("../../../patterns/welcome.rle");

/// What a new board is made from.
pub enum Opening {
    /// A file of any format.
    File(PathBuf),
    /// A file, under this rule in place of its own.
    FileUnder(PathBuf, String),
    /// A file or else a random start, with what the command line says of it.
    AsChosen(Option<PathBuf>, Box<Setup>),
    /// A file whose text has a mistake. The language's template runs until the mistake is mended.
    ToMend(PathBuf),
    /// A pattern that has been read already, such as one of the library's.
    Pattern(Box<Pattern>),
    /// What the clipboard holds.
    Pasted(String),
    /// The fragment of a [link](crate::FileCommand::MakeLink).
    Link(String),
    /// The small text that the automaton with this id starts from.
    Template(Name),
    /// The document's own board, with its rules written out as a text.
    WrittenOut,
    /// The start of the run with this number in the document's sweep.
    RunOfTheSweep(u64),
    /// The soup of this number, with a label where it leaves the object that has this code.
    SoupWith(Arc<Search>, u64, String),
}

/// A new board, and what a document needs to know of where it came from.
pub(crate) struct Loaded {
    /// The name of the undo step that opens the board.
    pub(crate) name: &'static str,
    pub(crate) opened: Opened,
    pub(crate) framing: Framing,
    /// The name of the file whose cells RESET leads to.
    pub(crate) file: Option<String>,
    pub(crate) path: Option<PathBuf>,
    /// The file that holds the board's text and nothing else. It is watched for changes.
    pub(crate) text_file: Option<PathBuf>,
    /// The document's text, where that is not the one which runs.
    pub(crate) draft: Option<Arc<str>>,
    /// The parameters whose values came with the file.
    pub(crate) from_file: Vec<String>,
    /// The studies that were saved with the board, or the sweep that it is a run of.
    pub(crate) studies: LoadedStudies,
    pub(crate) runs: bool,
    pub(crate) is_beside: bool,
    /// Whether this is the welcome pattern, which the session keeps only once it has changed.
    pub(crate) is_the_welcome: bool,
    /// Whether the board only stands in for a text that has a mistake.
    pub(crate) is_a_stand_in: bool,
    /// Whether the board is work that is in no file, as a pasted one is.
    pub(crate) is_unsaved: bool,
    /// Whether the board was made to be handed to someone, who should see any notes at once.
    pub(crate) shows_its_notes: bool,
    /// What the user is offered once the board has opened.
    pub(crate) offer: Option<Report>,
}

impl Loaded {
    pub(crate) fn new(name: &'static str, opened: Opened) -> Self {
        Self {
            name,
            opened,
            framing: Framing::Fill,
            file: None,
            path: None,
            text_file: None,
            draft: None,
            from_file: Vec::new(),
            studies: LoadedStudies::default(),
            runs: false,
            is_beside: false,
            is_the_welcome: false,
            is_a_stand_in: false,
            is_unsaved: false,
            shows_its_notes: false,
            offer: None,
        }
    }

    pub(crate) fn welcome(setup: &Setup) -> Result<Self, Error> {
        let opened = setup.open(&Pattern::read("welcome.rle", WELCOME)?)?;
        Ok(Self { is_the_welcome: true, ..Self::new("the new board", opened) })
    }

    /// An automaton's first board: the welcome pattern if it runs that, or else a random start.
    pub(crate) fn first_of(kind: &Kind, setup: &Setup) -> Result<Self, Error> {
        match Self::welcome(setup)? {
            welcome if welcome.opened.kind.id() == kind.id() => Ok(welcome),
            _ => Self::under(kind, kind.usual_rule(), setup.clone()),
        }
    }

    /// A random start of the automaton's usual size.
    pub(crate) fn under(kind: &Kind, rule: &str, setup: Setup) -> Result<Self, Error> {
        let ui = kind.sample(rule, &setup.rule_sources)?.info().ui;
        let opened = setup.automaton(kind, rule).size(Size::square(ui.side)).random()?;
        Ok(Self { runs: ui.starts_running, ..Self::new("the new board", opened) })
    }

    /// A random start under the automaton's template. Only some texts say what size that has.
    fn of_a_template(kind: &Kind, setup: Setup) -> Result<Self, Error> {
        match (setup.template(kind)?, kind.blank_text()) {
            (setup, Some(_)) => Self::under(kind, kind.usual_rule(), setup),
            (setup, None) => Ok(Self::new("the new board", setup.random()?)),
        }
    }

    fn of_pattern(pattern: &Pattern, setup: &Setup) -> Result<Self, Error> {
        Ok(Self::holding(pattern, setup.open(pattern)?, setup))
    }

    fn holding(pattern: &Pattern, mut opened: Opened, setup: &Setup) -> Self {
        let studies = LoadedStudies::of_a_world(pattern, &mut opened, setup);
        let is_chosen =
            |name: &str| setup.settings.iter().any(|(set, _)| Parameter::are_namesakes(set, name));
        let from_file = (opened.automaton.parameters().into_iter())
            .filter(|it| matches!(it.role, Role::Rule | Role::Start(_)))
            .filter(|it| !it.is_at_default() && !is_chosen(&it.name))
            .map(|it| it.name.to_string());
        Self {
            from_file: from_file.collect(),
            studies,
            // A text alone has no cells for RESET to go back to.
            file: (!pattern.is_a_text()).then(|| pattern.source.file.clone()),
            framing: if pattern.is_a_text() { Framing::Fill } else { Framing::of(&opened) },
            // A scene plays at once. A photograph or a saved world is first to be looked at.
            runs: opened.automaton.info().ui.starts_running
                && (pattern.is_a_text() || pattern.source.format == Some(Format::Rle)),
            shows_its_notes: pattern.source.format == Some(Format::Page),
            ..Self::new("LOAD", opened)
        }
    }
}

impl Opening {
    /// The job that makes the board. `document` is the one that the user has in view.
    pub(crate) fn task(
        self,
        document: &mut Document,
        is_beside: bool,
        context: &mut Context,
    ) -> Task {
        let (board, usual) = (&document.board, context.seeded_setup());
        let (kind, sources) = (board.about.kind.clone(), board.rule_sources());
        let selected = Some((kind.clone(), board.automaton.info().clone()));
        let (options, notes) = (board.automaton.parameters(), document.source.notes.clone());
        let present = matches!(self, Self::WrittenOut).then(|| document.checkpoint());
        let sweep = document.records.sweep.clone();
        let takes_data = !is_beside && document.board.automaton.info().capabilities.takes_data;
        let setup = Setup { selected, ..usual };
        Task::in_slices(JobKind::Load, async move |progress| {
            let lacking = || Error::Invalid("there is nothing of that sort to open".into());
            let file = |path, setup| of_file(path, &setup, sources, is_beside, progress);
            let loaded = match self {
                Self::File(path)
                    if takes_data
                        && DataFormat::for_reading(&path).is_some()
                        && files::exists(&path) =>
                {
                    return Ok(Report::AskWhereDataGoes(path).into());
                }
                Self::File(path)
                    if matches!(
                        DataFormat::for_path(&path),
                        Some(DataFormat::AsciiGrid | DataFormat::Npy)
                    ) =>
                {
                    let cause =
                        "this is data for a model: open the model first, and then LOAD this";
                    return Err(Error::in_file(&file_name(&path), None, cause));
                }
                Self::File(path) => return file(path, setup),
                Self::FileUnder(path, rule) => return file(path, setup.rule(rule)),
                Self::AsChosen(path, chosen) => {
                    let Setup { selected, fallback_seed, .. } = setup;
                    let setup = Setup { selected, fallback_seed, ..*chosen };
                    match path {
                        Some(path) => return file(path, setup),
                        None => Loaded::new("the new board", setup.random()?),
                    }
                }
                Self::ToMend(path) => to_mend(path, setup, progress)?.ok_or_else(lacking)?,
                Self::Pattern(pattern) => {
                    let loaded = Loaded::of_pattern(&pattern, &setup)?;
                    // The library's bounded boards are made to fill the canvas.
                    let is_bounded = pattern.extent.size().is_some();
                    Loaded {
                        framing: if is_bounded { Framing::Fill } else { loaded.framing },
                        ..loaded
                    }
                }
                Self::SoupWith(search, number, code) => {
                    let soup = search.soup_with(&code, number, progress).await?;
                    Loaded::of_pattern(&soup, &setup)?
                }
                Self::Pasted(text) => {
                    let pattern = Pattern::read_within(
                        "clipboard",
                        text.as_bytes(),
                        setup.budget(),
                        progress,
                    );
                    Loaded { is_unsaved: true, ..Loaded::of_pattern(&pattern?, &setup)? }
                }
                Self::Link(fragment) => {
                    let (pattern, opened) = setup.open_link(&fragment)?;
                    Loaded { shows_its_notes: true, ..Loaded::holding(&pattern, opened, &setup) }
                }
                Self::Template(id) => {
                    let wanted = setup.registry.get(&id).ok_or_else(lacking)?.clone();
                    let loaded =
                        Loaded { name: "the new text", ..Loaded::of_a_template(&wanted, setup)? };
                    // Choosing another automaton's template from the list must not replace a board.
                    Loaded { is_beside: id != *kind.id(), ..loaded }
                }
                Self::WrittenOut => {
                    let mut automaton = present.ok_or_else(lacking)?.resume()?;
                    adopt_options(&mut *automaton, &options);
                    let mut opened = setup.written_out(&*automaton)?;
                    if notes.is_kept {
                        opened.notes = Arc::unwrap_or_clone(notes);
                    }
                    Loaded::new("the new text", opened)
                }
                Self::RunOfTheSweep(run) => {
                    let sweep = sweep.ok_or_else(lacking)?;
                    let mut start = sweep.plan.open(run)?;
                    // A board's seed stands for its random start, and a drawn board had none.
                    start.seed.take_if(|_| sweep.board().is_some());
                    let studies = LoadedStudies::of_a_sweep(Some(sweep));
                    Loaded { studies, ..Loaded::new("the new board", start) }
                }
            };
            Ok(Outcome::Loaded(
                Loaded { is_beside: is_beside || loaded.is_beside, ..loaded }.into(),
            ))
        })
    }
}

/// Opens a file. One that names no rule may get the rule in view, which is found in `sources`.
fn of_file(
    path: PathBuf,
    setup: &Setup,
    sources: RuleSources,
    is_beside: bool,
    progress: &Progress,
) -> Result<Outcome, Error> {
    let mut pattern = match files::read(&path, setup, progress)? {
        Found::Pattern(pattern) => *pattern,
        Found::Several(members) => return Ok(Report::AskToChoose(path, members).into()),
        Found::Search(search) => return Ok(Report::SearchOpened(search).into()),
    };
    let is_unpacked = Path::new(&pattern.source.file) == path;
    pattern.source.file = file_name(pattern.source.file.as_ref());
    let text = pattern.rule_sources.embedded.as_mut();
    let stands_alone = text.as_ref().is_some_and(|it| it.lines_before == 0 && setup.rule.is_none());
    text.into_iter().for_each(|it| it.file = file_name(it.file.as_ref()));
    if pattern.rule.is_none() {
        pattern.rule_sources = sources;
    }
    let loaded = match Loaded::of_pattern(&pattern, setup) {
        Err(mistake @ Error::File { .. }) if pattern.is_a_text() => {
            return Ok(Report::AskToMend(mistake.to_string(), path).into());
        }
        loaded => loaded?,
    };
    let is_undecided = pattern.source.format == Some(Format::Matrix)
        && pattern.rule.as_ref().or(setup.rule.as_ref()).is_none()
        && pattern.cells.highest_state() <= 1;
    let other = setup.selected.as_ref().filter(|(kind, info)| {
        is_undecided && kind.id() != loaded.opened.kind.id() && info.species().next().is_some()
    });
    let offer = other.map(|(_, info)| Report::OpenedAsLife(path.clone(), info.rule.clone()));
    let text_file = files::lasting_path(&path).filter(|_| stands_alone && is_unpacked);
    Ok(Outcome::Loaded(Loaded { path: Some(path), text_file, offer, is_beside, ..loaded }.into()))
}

/// Opens a template with the file's faulty text as its draft, or `None` if the file has no text.
fn to_mend(path: PathBuf, setup: Setup, progress: &Progress) -> Result<Option<Loaded>, Error> {
    let Found::Pattern(pattern) = files::read(&path, &setup, progress)? else { return Ok(None) };
    let Some(text) = &pattern.rule_sources.embedded else { return Ok(None) };
    let kind = setup.registry.kind_for(&text.name, &pattern.rule_sources).clone();
    let loaded = Loaded { name: "LOAD", ..Loaded::of_a_template(&kind, setup)? };
    Ok(Some(Loaded {
        draft: Some(text.text.clone()),
        is_a_stand_in: true,
        text_file: files::lasting_path(&path),
        ..loaded
    }))
}
