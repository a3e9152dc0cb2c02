//! What the user has chosen for the next sweep, and the controls for it.

use egui::Ui;

use super::varied::{self, Varied};
use crate::gui::slider::Slider;
use crate::gui::widgets::{checkbox, compact, quiet};
use casimulator_core::base::{Name, Size};
use casimulator_core::experiments::sweep::SIZE;
use casimulator_workbench::{Frame, RecordsCommand, SweepRun};

const MOST_STEPS: f64 = 100_000.0;
const MOST_REPEATS: f64 = 50.0;

pub(super) struct Choices {
    /// The parameters that could be varied when the choices were made.
    parameters: Vec<Name>,
    across: Varied,
    up: Option<Varied>,
    side: f64,
    steps: f64,
    burn_in: f64,
    repeats: f64,
    starts_as_drawn: bool,
}

impl Choices {
    /// The first choices: the last two sliders, on a small board. A rule with a text keeps its own
    /// size, and varies its first slider, which is its main one.
    pub(super) fn usual(frame: &Frame, candidates: &[Varied]) -> Self {
        let sliders: Vec<_> = candidates.iter().filter(|it| it.is_of_the_rule).collect();
        let side = frame.info.extent.size().map_or(frame.info.ui.side, |size| size.width);
        let of_one = Self {
            parameters: candidates.iter().map(|it| it.name.clone()).collect(),
            across: sliders.first().copied().unwrap_or(&candidates[0]).clone(),
            up: None,
            side: within_sides(side),
            steps: 500.0,
            burn_in: 0.0,
            repeats: 5.0,
            starts_as_drawn: false,
        };
        match sliders[..] {
            [.., up, across] if frame.text.is_none() => Self {
                across: across.clone(),
                up: Some(up.clone()),
                side: 30.0,
                repeats: 3.0,
                ..of_one
            },
            _ => of_one,
        }
    }

    pub(super) fn suit(&self, candidates: &[Varied]) -> bool {
        let is_still_there = |it: &Varied| {
            candidates.iter().any(|now| (&now.name, &now.allowed) == (&it.name, &it.allowed))
        };
        candidates.iter().map(|it| &it.name).eq(&self.parameters)
            && self.varied().all(is_still_there)
    }

    /// Takes the settings of a sweep, such as one that was saved, if it varies what this board has.
    pub(super) fn follow(&mut self, sweep: &SweepRun, candidates: &[Varied]) {
        let plan = &*sweep.plan;
        let as_planned = |(name, values): &(String, Vec<String>)| {
            self.varied().chain(candidates).find(|it| it.name == *name)?.with_values(values)
        };
        (self.up, self.across) = match plan.varied.iter().map(as_planned).collect::<Vec<_>>()[..] {
            [Some(ref across)] => (None, across.clone()),
            [Some(ref up), Some(ref across)] => (Some(up.clone()), across.clone()),
            _ => return,
        };
        self.side = plan.setup.size.map_or(self.side, |size| within_sides(size.width));
        self.steps = (plan.steps as f64).min(MOST_STEPS);
        self.burn_in = plan.burn_in.unwrap_or(0) as f64;
        self.repeats = f64::from(plan.repeats).min(MOST_REPEATS);
        self.starts_as_drawn = sweep.board().is_some() && self.varied().all(|it| it.is_of_the_rule);
    }

    fn varied(&self) -> impl Iterator<Item = &Varied> {
        self.up.iter().chain([&self.across])
    }

    fn has_one_size(&self) -> bool {
        self.varied().all(|it| it.name != SIZE)
    }

    /// Whether runs with the same values can differ.
    fn has_chance(&self, frame: &Frame) -> bool {
        !self.starts_as_drawn || frame.info.capabilities.uses_chance
    }

    /// What can be varied. A drawn board has its size and its cells, so only the rule is left.
    fn offered(&self, candidates: &[Varied]) -> Vec<Varied> {
        candidates.iter().filter(|it| it.is_of_the_rule || !self.starts_as_drawn).cloned().collect()
    }

    pub(super) fn show_axes(&mut self, ui: &mut Ui, candidates: &[Varied]) {
        let (mut offered, mut across) = (self.offered(candidates), Some(self.across.clone()));
        varied::chooser(ui, "Across", &mut across, &offered, false);
        self.across = across.unwrap_or(self.across.clone());
        self.up.take_if(|up| up.name == self.across.name);
        offered.retain(|it| it.name != self.across.name);
        ui.add_space(6.0);
        varied::chooser(ui, "Up", &mut self.up, &offered, true);
    }

    pub(super) fn show_runs(&mut self, ui: &mut Ui, frame: &Frame) {
        let mut show = |slider: Slider<'_>, value: &mut f64, is_used| {
            let chosen = ui.add_enabled_ui(is_used, |ui| slider.show_with_number(ui, *value, ""));
            *value = chosen.inner.unwrap_or(*value).round();
        };
        let log = |name, tip, range| Slider { logarithmic: true, ..Slider::new(name, tip, range) };
        let (has_a_side, has_chance) = (
            self.has_one_size() && !self.starts_as_drawn && !frame.has_loaded_data,
            self.has_chance(frame),
        );
        let tip = "Chance matters more on a small board.";
        show(log("board side", tip, varied::SIDES), &mut self.side, has_a_side);
        let tip = "The length of each run, unless its rule ends it sooner.";
        show(log("steps", tip, 10.0..=MOST_STEPS), &mut self.steps, true);
        let tip = "So many first steps are left out of the means. The lowest and highest values after them are kept too.";
        self.burn_in = self.burn_in.min(self.steps);
        show(Slider::new("burn-in", tip, 0.0..=self.steps.max(1.0)), &mut self.burn_in, true);
        let tip = "Runs of each value, each with its own seed.";
        show(log("repeats", tip, 1.0..=MOST_REPEATS), &mut self.repeats, has_chance);
    }

    /// Shows the choice of where the runs start, and says what it comes to.
    pub(super) fn show_start(&mut self, ui: &mut Ui, frame: &Frame, candidates: &[Varied]) {
        let slider = candidates.iter().find(|it| it.is_of_the_rule);
        let tip = "Every run starts from these cells. Only the rule's sliders can then be varied.";
        let ticked = ui.add_enabled_ui(slider.is_some(), |ui| {
            checkbox(ui, "Start from the board as drawn", tip, self.starts_as_drawn)
        });
        self.starts_as_drawn = ticked.inner.unwrap_or(self.starts_as_drawn);
        if let Some(slider) = slider.filter(|_| self.starts_as_drawn) {
            self.up.take_if(|up| !up.is_of_the_rule);
            if !self.across.is_of_the_rule {
                self.across = self.up.take().unwrap_or(slider.clone());
            }
        }
        let start = match self.starts_as_drawn {
            true => format!(
                "this board as it stands at generation {}{}",
                compact(frame.generation),
                match self.has_chance(frame) {
                    true => ", with a seed of its own",
                    false => ". Nothing is left to chance, so each value gets one run",
                }
            ),
            false => format!(
                "a new random board{}. What you have drawn is not used",
                if self.has_one_size() {
                    format!(" of {0}×{0}", self.side)
                } else {
                    String::new()
                }
            ),
        };
        ui.label(quiet(format!("Each run starts from {start}.")).small());
    }

    /// The command that starts the sweep.
    pub(super) fn command(&self, frame: &Frame) -> RecordsCommand {
        let varied = self.varied().map(|it| (it.name.to_string(), it.values())).collect();
        let repeats = if self.has_chance(frame) { self.repeats as u32 } else { 1 };
        let runs = (Size::square(self.side as u32), repeats, self.steps as u128);
        let mut plan = Box::new(SweepRun::plan(frame, varied, runs));
        plan.burn_in = Some(self.burn_in as u128).filter(|&it| it > 0);
        if self.starts_as_drawn {
            RecordsCommand::SweepTheBoard(plan)
        } else {
            RecordsCommand::Sweep(plan)
        }
    }
}

fn within_sides(side: u32) -> f64 {
    f64::from(side).clamp(*varied::SIDES.start(), *varied::SIDES.end())
}
