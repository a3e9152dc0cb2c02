//! The soup search, and its gallery of what has turned up.

use std::collections::HashMap;
use std::sync::Arc;

use egui::{ScrollArea, Ui};
use web_time::{Duration, Instant};

use super::find_bar;
use crate::gui::action::Action;
use crate::gui::sketch;
use crate::gui::theme::BUTTON_HEIGHT;
use crate::gui::widgets::{Field, button, choice, grouped, quiet, row};
use casimulator_core::base::error::{counted, printable};
use casimulator_core::base::{Error, Point};
use casimulator_core::catalog::Setup;
use casimulator_core::experiments::search::{Haul, Search, Symmetry};
use casimulator_core::interface::Pattern;
use casimulator_workbench::{
    Frame, JobKind, Opening, ProgramCommand, RecordsCommand, Saving, SearchRun,
};

const MOST_TILES: usize = 400;
/// After so many seconds with no new soup, the pane says what the search is busy with.
const PATIENCE: f64 = 0.3;

#[derive(Default)]
pub(in crate::gui) struct SearchPane {
    run: Option<SearchRun>,
    /// The search that `run` replaced.
    earlier: Option<SearchRun>,
    /// A copy of the run's haul, which is renewed only when the count of soups changes.
    haul: Arc<Haul>,
    /// When the run was last stored in the session, and its count of soups then.
    remembered: Option<(Instant, u64)>,
    root: Field,
    symmetry: usize,
    shows_lives: bool,
    /// The find that is chosen, by its apgcode if it has one, and its soup.
    chosen: Option<(Option<String>, u64)>,
    /// The cells to draw for each find, by apgcode.
    pictures: HashMap<String, Vec<Point>>,
    /// The time and the count of soups when the search was last started.
    started: Option<(f64, u64)>,
    /// The time at which the count of soups last rose, or the search was last at rest.
    counted_at: f64,
}

impl SearchPane {
    /// Makes the pane with the search of the last launch, paused.
    pub(super) fn new(remembered: &str) -> Self {
        Self {
            run: Search::read(remembered, &Setup::new()).ok().map(SearchRun::new),
            ..Self::default()
        }
    }

    pub(in crate::gui) fn replace(&mut self, run: SearchRun) {
        self.haul = run.haul().into();
        self.earlier = self.run.replace(run).filter(|it| it.soups() > 0).or(self.earlier.take());
        (self.started, self.remembered, self.chosen) = (None, None, None);
        self.pictures.clear();
    }

    /// What the search has found, as a table to save.
    pub(in crate::gui) fn census(&self) -> Option<Saving> {
        let run = self.run.as_ref()?;
        Some(Saving::Search("csv", run.search.csv_lines(&run.haul()).concat().into()))
    }

    /// Opens the first soup that has left this pattern, if one has.
    pub(super) fn soup_of(&self, find: &Pattern) -> Option<Opening> {
        let run = self.run.as_ref().filter(|it| find.rule.as_ref() == Some(&it.search.rule))?;
        let code = find.apgcode.clone()?;
        Some(Opening::SoupWith(run.search.clone(), run.first_soup_of(&code)?, code))
    }

    pub(super) fn remember(&mut self, text: &mut String, is_running: bool) {
        const INTERVAL: Duration = Duration::from_secs(5);
        let Some(run) = &self.run else { return };
        let is_due = |(then, soups): (Instant, u64)| {
            soups != run.soups() && (!is_running || then.elapsed() > INTERVAL)
        };
        if self.remembered.is_none_or(is_due) {
            let haul = run.haul();
            *text = run.search.text_with(&haul);
            self.remembered = Some((Instant::now(), haul.soups));
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, frame: &Frame, actions: &mut Vec<Action>) {
        let job = frame.jobs.iter().find(|job| job.kind == JobKind::Search).map(|job| job.id);
        let (now, [root, symmetry, start]) =
            (ui.input(|input| input.time), row(ui, BUTTON_HEIGHT, [2.2, 1.1, 1.3]));
        self.root
            .show(ui, root, "Root", "root, or leave it to chance", "")
            .on_hover_text("The same root gives the same soups, here and in apgsearch.");
        let names = Symmetry::ALL.map(Symmetry::name);
        self.symmetry = choice(ui, symmetry, "Symmetry of the soups", &names, names[self.symmetry])
            .unwrap_or(self.symmetry);
        if button(
            ui,
            start,
            "New search",
            "Runs random soups of 16 by 16 cells under the board's rule, on all cores. They run on the infinite plane, whatever edges the board has.",
        ) {
            match self.begin(frame) {
                Ok(run) => {
                    actions.extend(job.map(|job| ProgramCommand::CancelJob(job).into()));
                    actions.push(RecordsCommand::Search(run.clone()).into());
                    self.replace(run);
                    self.started = Some((now, 0));
                }
                Err(error) => actions.push(Action::Tell(error.into())),
            }
        }
        let Some(run) = self.run.clone() else {
            ui.label(quiet("A search runs soups until they settle, and shows here what they leave, rarest first. The soups are made from the root, which is any text. Nothing is uploaded. LOAD opens a search that was saved."));
            return;
        };
        if self.haul.soups != run.soups() || job.is_none() {
            self.counted_at = now;
        }
        if self.haul.soups != run.soups() {
            self.haul = run.haul().into();
        }
        let (search, haul, [pause, save]) =
            (&*run.search, self.haul.clone(), row(ui, BUTTON_HEIGHT, [1.0; 2]));
        match job {
            Some(job) if button(ui, pause, "Pause search", "It keeps what it has found.") => {
                actions.push(ProgramCommand::CancelJob(job).into())
            }
            None if button(ui, pause, "Go on", "From the next soup.") => {
                actions.push(RecordsCommand::Search(run.clone()).into());
                self.started = Some((now, haul.soups));
            }
            _ => {}
        }
        if button(ui, save, "Save search…", "As a file that LOAD opens, to go on later.") {
            actions.push(Action::Save(Saving::Search(
                Search::EXTENSION,
                search.text_with(&haul).into(),
            )));
        }
        let running = self.started.filter(|it| job.is_some() && now > it.0 + 1.0);
        let rate = running.map(|(then, soups)| {
            format!(
                ", {} a second",
                grouped((haul.soups.saturating_sub(soups) as f64 / (now - then)) as u128)
            )
        });
        ui.horizontal(|ui| {
            let (soups, kinds) = (grouped(haul.soups.into()), counted(haul.kinds() as u64, "kind"));
            let waited = now - self.counted_at;
            if job.is_some() && waited > PATIENCE {
                ui.spinner().accessible_name("Searching");
                let words = format!("{soups} soups: {kinds}. Following a soup that keeps growing…");
                ui.add(egui::Label::new(words).truncate());
            } else {
                ui.label(format!("{soups} soups{}: {kinds}", rate.unwrap_or_default()));
            }
        });
        if job.is_some() {
            ui.ctx().request_repaint_after_secs(PATIENCE as f32);
        }
        ui.add(
            egui::Label::new(
                quiet(printable(&format!(
                    "{} on the infinite plane, {}, root {}",
                    search.rule, search.symmetry, search.root
                )))
                .small(),
            )
            .truncate(),
        );
        ui.horizontal(|ui| {
            ui.selectable_value(&mut self.shows_lives, false, "Rarest first");
            ui.selectable_value(&mut self.shows_lives, true, "Longest-lived");
            let Some(earlier) = self.earlier.clone() else { return };
            let tip = format!(
                "Goes back to the {} of {}.",
                counted(earlier.soups(), "soup"),
                earlier.search.rule
            );
            if ui.button("The search before").on_hover_text(tip).clicked() {
                actions.extend(job.map(|job| ProgramCommand::CancelJob(job).into()));
                self.replace(earlier);
            }
        });
        let find = self
            .chosen
            .as_ref()
            .and_then(|(code, soup)| search.pattern_of_a_find(code.as_deref(), *soup).ok());
        let soup = find
            .as_ref()
            .and_then(|it| self.soup_of(it).or_else(|| Some(Opening::Pattern(it.clone().into()))));
        actions.extend(find_bar::show(ui, find.as_ref(), soup));
        ScrollArea::vertical().id_salt(self.shows_lives).auto_shrink(false).show(ui, |ui| {
            ui.add_space(3.0);
            let side = sketch::side_near(ui, 88.0);
            ui.horizontal_wrapped(|ui| match self.shows_lives {
                true => self.lives(ui, side, search, &haul),
                false => self.gallery(ui, side, search, &haul),
            })
        });
    }

    fn begin(&self, frame: &Frame) -> Result<SearchRun, Error> {
        let setup = Setup {
            registry: frame.registry.clone(),
            rule_sources: frame.rule_sources.clone(),
            ..Setup::new()
        };
        let root = Some(self.root.text.trim().to_owned())
            .filter(|it| !it.is_empty())
            .unwrap_or_else(|| Search::fresh_root(rand::random()));
        Ok(SearchRun::new((
            Search::new(&frame.info.rule, &root, Symmetry::ALL[self.symmetry], &setup)?,
            Haul::default(),
        )))
    }

    fn gallery(&mut self, ui: &mut Ui, side: f32, search: &Search, haul: &Haul) {
        let mut finds = haul.commonest_first();
        // Still lifes are so many that they would bury the rest.
        finds.sort_by_key(|(code, find)| (code.starts_with("xs"), find.count, find.first_soup));
        for (code, find) in finds.into_iter().take(MOST_TILES) {
            let (name, times) = (
                search.name_of(code).map_or_else(|| printable(code), String::from),
                format!("× {}", grouped(find.count.into())),
            );
            let is_chosen = self.chosen.as_ref().is_some_and(|it| it.0.as_deref() == Some(code));
            let (response, place) = sketch::tile(ui, side, [&name, &times], 3, is_chosen);
            if ui.is_rect_visible(place) {
                let cells = self
                    .pictures
                    .entry(code.into())
                    .or_insert_with(|| cells_of(search, Some(code), find.first_soup));
                find_bar::paint(ui, place, search.lattice(), cells);
            }
            let tip = format!(
                "{name}\n{}\nSoup {} was the first to leave one.",
                printable(code),
                find.first_soup
            );
            if response.on_hover_text(tip).clicked() {
                self.chosen = Some((Some(code.into()), find.first_soup));
            }
        }
    }

    fn lives(&mut self, ui: &mut Ui, side: f32, search: &Search, haul: &Haul) {
        for life in &haul.long_lives {
            let captions = [
                &*format!("soup {}", life.soup),
                &format!("{} steps", grouped(life.settled_by.into())),
            ];
            let (response, place) =
                sketch::tile(ui, side, captions, 2, self.chosen == Some((None, life.soup)));
            find_bar::paint(ui, place, search.lattice(), &cells_of(search, None, life.soup));
            let tip = "It had settled by this generation. Open it, and \"Run until it settles\" finds the very one.";
            if response.on_hover_text(tip).clicked() {
                self.chosen = Some((None, life.soup));
            }
        }
    }
}

fn cells_of(search: &Search, code: Option<&str>, soup: u64) -> Vec<Point> {
    search.pattern_of_a_find(code, soup).map(|it| find_bar::cells_of(&it)).unwrap_or_default()
}
