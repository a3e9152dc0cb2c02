//! The pane that finds a pattern by description, a parent or catalysts, and its gallery of finds.

mod form;

pub(in crate::gui) use form::Wanted;

use egui::{ScrollArea, Ui};

use self::form::Form;
use super::find_bar;
use super::search::SearchPane;
use crate::gui::action::Action;
use crate::gui::canvas::Canvas;
use crate::gui::sketch;
use crate::gui::theme::{self, BUTTON_HEIGHT};
use crate::gui::widgets::{button, inside, lit, row};
use casimulator_core::base::error::counted;
use casimulator_core::base::{Generation, Point, Rect};
use casimulator_core::experiments::hunt::{Description, Partial};
use casimulator_core::interface::Pattern;
use casimulator_workbench::{
    Edition, Frame, HuntRun, JobKind, ProgramCommand, Quest, RecordsCommand,
};

/// How many finds by description are kept, also from one launch to the next.
const MOST_KEPT: usize = 100;

/// All that decides a hunt's finds, so that the same hunt again can look for others.
#[derive(Clone, PartialEq)]
struct Question {
    quest: Quest,
    rule: String,
    fixed: Vec<(Point, bool)>,
    /// The board that a parent or a catalyst is for.
    board: Option<(Edition, Generation)>,
}

impl Question {
    /// The question with its box at the origin, since a description means the same anywhere.
    fn anywhere(&self) -> Self {
        let Quest::Periodic(wanted) = self.quest else { return self.clone() };
        let area = wanted.area.moved_to(Point::default());
        Self {
            quest: Quest::Periodic(Description { area, ..wanted }),
            fixed: self
                .fixed
                .iter()
                .map(|&(at, it)| (at.minus(wanted.area.corner()), it))
                .collect(),
            ..self.clone()
        }
    }
}

#[derive(Default)]
pub(in crate::gui) struct HuntPane {
    form: Form,
    /// The latest hunt, and what all hunts with its question have found.
    last: Option<(HuntRun, Question, Vec<Pattern>)>,
    /// How the latest hunt ended.
    outcome: Option<String>,
    /// The finds by description, the newest first.
    described: Vec<Pattern>,
    are_remembered: bool,
    catalysts: Vec<Pattern>,
    chosen: usize,
}

impl HuntPane {
    pub(super) fn new(remembered: &[(String, Option<String>)]) -> Self {
        let read = |(rle, apgcode): &(String, Option<String>)| {
            Some(Pattern { apgcode: apgcode.clone(), ..Pattern::read("", rle.as_bytes()).ok()? })
        };
        let described = remembered.iter().filter_map(read).collect();
        Self { described, are_remembered: true, ..Self::default() }
    }

    pub(super) fn remember(&mut self, finds: &mut Vec<(String, Option<String>)>) {
        if !std::mem::replace(&mut self.are_remembered, true) {
            let written = |find: &Pattern| (find_bar::rle_of(find), find.apgcode.clone());
            *finds = self.described.iter().map(written).collect();
        }
    }

    /// Turns the pane to catalysts, or to the other sorts of find.
    pub(in crate::gui) fn turn_to(&mut self, wanted: Wanted) {
        if (wanted == Wanted::Catalyst) != (self.form.wanted == Wanted::Catalyst) {
            (self.form.wanted, self.chosen) = (wanted, 0);
        }
    }

    /// Takes what a hunt has found. Returns a sentence about it.
    pub(in crate::gui) fn take(&mut self, run: &HuntRun) -> String {
        let (state, is_of_catalysts) = (run.state(), matches!(run.quest, Quest::Catalysts(..)));
        let outcome = state.verdict.unwrap_or_else(|| match &state.finds[..] {
            [find] if !is_of_catalysts => {
                format!("Found: {}. It has been run and checked.", find.notes.name)
            }
            finds => format!(
                "Found {}. Those that last and leave least come first.",
                counted(finds.len() as u64, "placement")
            ),
        });
        if is_of_catalysts {
            self.catalysts = state.finds;
        } else {
            self.last
                .iter_mut()
                .filter(|it| it.0 == *run)
                .for_each(|it| it.2.extend_from_slice(&state.finds));
            self.described.splice(..0, state.finds);
            self.described.truncate(MOST_KEPT);
            self.are_remembered = false;
        }
        self.chosen = 0;
        self.outcome.insert(outcome).clone()
    }

    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        frame: &Frame,
        (canvas, soups): (&mut Canvas, &SearchPane),
        actions: &mut Vec<Action>,
    ) {
        self.form.show(ui, frame, canvas, actions);
        let (quest, mut fixed) =
            (self.form.quest(frame), Vec::from_iter(canvas.search_box.fixed.clone()));
        let is_of_catalysts = matches!(quest, Quest::Catalysts(..));
        fixed.sort_unstable_by_key(|it| it.0.in_reading_order());
        let board = Some((frame.edition, frame.generation))
            .filter(|_| !matches!(quest, Quest::Periodic(_)));
        let partial = self.controls(
            ui,
            frame,
            Question { quest, rule: frame.info.rule.clone(), fixed, board },
            actions,
        );
        let area = match (quest, &partial) {
            (_, Some((Quest::Periodic(it), _))) => Some(it.area),
            (_, Some((_, it))) => Some(Rect::around(it.alive.iter().chain(&it.open).copied())),
            (Quest::Periodic(it), _) => Some(it.area),
            _ => None,
        };
        canvas.search_box.shown =
            (!is_of_catalysts).then(|| (area, partial.map(|it| it.1).unwrap_or_default()));

        let finds = if is_of_catalysts { &self.catalysts } else { &self.described };
        let find = finds.get(self.chosen);
        actions.extend(find_bar::show(ui, find, find.and_then(|it| soups.soup_of(it))));
        ScrollArea::vertical().id_salt(is_of_catalysts).auto_shrink(false).show(ui, |ui| {
            ui.add_space(3.0);
            let side = sketch::side_near(ui, 88.0);
            ui.horizontal_wrapped(|ui| {
                for (nth, find) in finds.iter().enumerate() {
                    let caption = find
                        .notes
                        .comments
                        .lines()
                        .next()
                        .unwrap_or_default()
                        .trim_end_matches('.');
                    let (tile, place) =
                        sketch::tile(ui, side, [&find.notes.name, caption], 3, nth == self.chosen);
                    if ui.is_rect_visible(place) {
                        find_bar::paint(ui, place, find.lattice, &find_bar::cells_of(find));
                    }
                    if tile.on_hover_text(find.notes.comments.trim()).clicked() {
                        self.chosen = nth;
                    }
                }
            })
        });
    }

    /// Shows the button that starts or stops a hunt. Returns what a running one is trying.
    fn controls(
        &mut self,
        ui: &mut Ui,
        frame: &Frame,
        question: Question,
        actions: &mut Vec<Action>,
    ) -> Option<(Quest, Partial)> {
        let [start, status] = row(ui, BUTTON_HEIGHT, [1.0, 2.05]);
        if let Some(job) = frame.jobs.iter().rfind(|job| job.kind == JobKind::Hunt) {
            if button(ui, start, "Stop", "Gives this search up.") {
                actions.push(ProgramCommand::CancelJob(job.id).into());
                self.outcome =
                    Some("Stopped. The search was not complete, so there may still be one.".into());
            }
            let mut status = inside(ui, status);
            status.spinner().accessible_name("Searching");
            status.label(if job.share > 0.0 {
                format!("Trying, {:.0}% done", 100.0 * job.share)
            } else {
                "Searching…".into()
            });
            return self.last.as_ref().map(|it| (it.0.quest, it.0.state().partial));
        }
        let known = self
            .last
            .as_ref()
            .filter(|it| it.1.anywhere() == question.anywhere())
            .map(|it| it.2.clone())
            .unwrap_or_default();
        if ui.place(start, lit(if known.is_empty() { "Find it" } else { "Find another" })).clicked()
        {
            let run = HuntRun::new(question.quest, question.fixed.clone(), known.clone());
            actions.push(RecordsCommand::Hunt(run.clone()).into());
            (self.last, self.outcome) = (Some((run, question, known)), None);
        }
        if let Some(outcome) = &self.outcome {
            ui.colored_label(theme::colours().accent, outcome);
        }
        None
    }
}
