//! LOAD: a job makes the new board, and nothing changes until that stands whole.

use std::path::{Path, PathBuf};

use super::document::TextFacts;
use super::job::{Outcome, Task};
use super::{Experiment, Framing, JobKind, Report, SearchRun};
use crate::automaton::{Format, Pattern, Pencil, Role, RuleSources};
use crate::base::error::printable;
use crate::base::{Error, Progress};
use crate::catalog::{Opened, Setup};
use crate::formats::choice;
use crate::study::search::Search;

pub(crate) struct Loaded {
    /// What an undo calls it.
    pub(super) name: &'static str,
    pub(super) opened: Opened,
    pub(super) framing: Framing,
    /// The name of the file. A random board has none.
    pub(super) file: Option<String>,
    pub(super) path: Option<PathBuf>,
    pub(super) then_runs: bool,
    /// A photograph is first to be looked at, even if sand was running.
    pub(super) holds_still: bool,
    pub(super) is_for_a_new_tab: bool,
    /// The parameters whose values came with the file.
    pub(super) from_file: Vec<String>,
    pub(super) text: TextFacts,
    /// The sweep that it is a run of. Its new tab shows that too.
    pub(super) experiment: Option<Experiment>,
    /// The rule that was in view, where the file would have suited that too.
    pub(super) other_rule: Option<String>,
}

impl Loaded {
    pub(super) fn at_random(name: &'static str, setup: &Setup) -> Result<Self, Error> {
        Ok(Self::without_a_file(name, setup.random()?, Framing::Fill))
    }

    pub(super) fn without_a_file(name: &'static str, opened: Opened, framing: Framing) -> Self {
        Self {
            name,
            opened,
            framing,
            file: None,
            path: None,
            then_runs: false,
            holds_still: false,
            is_for_a_new_tab: false,
            from_file: Vec::new(),
            text: TextFacts::default(),
            experiment: None,
            other_rule: None,
        }
    }

    pub(super) fn take_reports(&mut self) -> Vec<Report> {
        let offer = self
            .path
            .clone()
            .zip(self.other_rule.take())
            .map(|(path, rule)| Report::OpenedAsLife(path, rule));
        self.opened.warnings.drain(..).map(Report::Warning).chain(offer).collect()
    }

    fn of_pattern(pattern: &Pattern, setup: &Setup) -> Result<Self, Error> {
        let opened = setup.open(pattern)?;
        let is_a_model = pattern.source.format == Some(Format::Model);
        let framing = if is_a_model { Framing::Fill } else { Framing::of(&opened) };
        // A model's file has no cells for RESET to go back to.
        let file = (!is_a_model).then(|| pattern.source.file.clone());
        let is_chosen =
            |name: &str| setup.settings.iter().any(|(set, _)| set.eq_ignore_ascii_case(name));
        let from_file = (opened.automaton.parameters().into_iter())
            .filter(|it| {
                matches!(it.role, Role::Rule | Role::Start(_))
                    && !it.is_at_default()
                    && !is_chosen(it.name)
            })
            .map(|it| it.name.to_owned())
            .collect();
        let is_undecided = pattern.source.format == Some(Format::Matrix)
            && pattern.rule.is_none()
            && setup.rule.is_none();
        let selected = setup.selected.as_ref().filter(|(kind, info)| {
            is_undecided
                && pattern.cells.highest_state() <= 1
                && kind.id() != opened.kind.id()
                && info.species().next().is_some()
        });
        let other_rule = selected.map(|(_, info)| info.rule.clone());
        // A scene plays at once.
        let then_runs = opened.automaton.info().ui.pencil == Pencil::Pours
            && pattern.source.format == Some(Format::Rle);
        let holds_still = !matches!(pattern.source.format, Some(Format::Rle | Format::World));
        Ok(Self {
            file,
            from_file,
            other_rule,
            then_runs,
            holds_still,
            ..Self::without_a_file("LOAD", opened, framing)
        })
    }
}

pub(super) fn task(load: impl FnOnce(&Progress) -> Result<Loaded, Error> + Send + 'static) -> Task {
    Task::new(JobKind::Load, |progress| Ok(Outcome::Loaded(load(progress)?.into())))
}

pub(super) fn random(setup: Setup) -> Task {
    task(move |_| Loaded::at_random("the new board", &setup))
}

pub(super) fn run_of(experiment: Experiment, run: u64) -> Task {
    task(move |_| {
        let start =
            Loaded::without_a_file("the new board", experiment.plan.open(run)?, Framing::Fill);
        Ok(Loaded { is_for_a_new_tab: true, experiment: Some(experiment), ..start })
    })
}

pub(super) fn model(
    name: &'static str,
    open: impl FnOnce() -> Result<Opened, Error> + Send + 'static,
) -> Task {
    task(move |_| Ok(Loaded::without_a_file(name, open()?, Framing::Fill)))
}

/// A file that names no rule may open under the selected one, which `selected_sources` lead to.
pub(super) fn file(
    path: PathBuf,
    setup: Setup,
    selected_sources: RuleSources,
    is_for_a_new_tab: bool,
) -> Task {
    Task::new(JobKind::Load, move |progress| {
        if let Some(members) = choice::members(&path) {
            return Ok(Outcome::Report(Report::AskToChoose(path, members)));
        } else if Search::is_saved_in(&path) {
            let saved = Search::load(&path, &setup).map_err(shortened)?;
            return Ok(Outcome::Report(Report::SearchOpened(SearchRun::new(saved))));
        }
        let mut pattern = setup.load(&path, progress).map_err(shortened)?;
        let is_packed = Path::new(&pattern.source.file) != path || !path.exists();
        pattern.source.file = file_name(pattern.source.file.as_ref());
        pattern
            .rule_sources
            .embedded
            .iter_mut()
            .for_each(|it| it.file = file_name(it.file.as_ref()));
        // A model or a rule file that stands alone is followed from now on.
        let alone = pattern
            .rule_sources
            .embedded
            .as_ref()
            .filter(|it| it.lines_before == 0 && setup.rule.is_none() && !is_packed);
        let text = alone.map(|it| TextFacts::of_file(&path, &it.text)).unwrap_or_default();
        if pattern.rule.is_none() {
            pattern.rule_sources = selected_sources;
        }
        let model = pattern
            .rule_sources
            .embedded
            .as_ref()
            .filter(|_| pattern.source.format == Some(Format::Model));
        Ok(match (Loaded::of_pattern(&pattern, &setup), model) {
            (Err(mistake @ Error::File { .. }), Some(model)) => {
                Outcome::Report(Report::AskToMend(mistake.to_string(), path, model.text.clone()))
            }
            (loaded, _) => Outcome::Loaded(
                Loaded { path: Some(path), is_for_a_new_tab, text, ..loaded? }.into(),
            ),
        })
    })
}

pub(super) fn text_in_a_tab(text: String, setup: Setup) -> Task {
    task(move |progress| {
        let pattern = Pattern::read_within("clipboard", text.as_bytes(), setup.budget(), progress)?;
        Ok(Loaded { is_for_a_new_tab: true, ..Loaded::of_pattern(&pattern, &setup)? })
    })
}

/// The library's boards fill the canvas.
pub(super) fn bundled(pattern: Pattern, setup: Setup) -> Task {
    task(move |_| {
        let loaded = Loaded::of_pattern(&pattern, &setup)?;
        let framing = if pattern.extent.size().is_some() { Framing::Fill } else { loaded.framing };
        Ok(Loaded { framing, ..loaded })
    })
}

/// The folder would crowd the message, and the user has only just chosen it.
pub(super) fn shortened(error: Error) -> Error {
    match error {
        Error::File { ref file, .. } => error.clone().in_place_of(&file_name(file.as_ref())),
        other => other,
    }
}

pub(super) fn file_name(path: &Path) -> String {
    printable(&path.file_name().unwrap_or(path.as_os_str()).to_string_lossy())
}
