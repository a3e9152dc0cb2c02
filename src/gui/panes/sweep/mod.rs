//! The sweep's pane: which parameters to vary, and the map or the curve that fills in.

mod choices;
mod curve;
mod map;
mod reading;
mod varied;

use egui::{Button, Rect, Response, Sense, StrokeKind, Ui, UiBuilder, WidgetInfo};

use self::choices::Choices;
use self::reading::Reading;
use self::varied::Varied;
use crate::gui::action::Action;
use crate::gui::chart::Chart;
use crate::gui::theme::{self, BUTTON_HEIGHT, ROW_HEIGHT, SPACE};
use crate::gui::widgets::{choice, inside, lit, quiet, row};
use casimulator_core::base::Name;
use casimulator_core::experiments::sweep::Plan;
use casimulator_workbench::{FileCommand, Frame, JobKind, Opening, ProgramCommand, SweepRun};

#[derive(Default)]
pub(in crate::gui) struct SweepPane {
    /// The choices and the automaton that they are for. Another automaton gets new ones.
    choices: Option<(Name, Choices)>,
    /// The sweep whose settings the choices last took.
    followed: Option<SweepRun>,
    /// The title of what the user has chosen to show.
    reading: Option<String>,
}

/// A run that the pointer is at, and what there is to say of it and of its combination.
struct PointedAt {
    run: u64,
    words: Vec<String>,
}

pub(in crate::gui) fn can_sweep(frame: &Frame) -> bool {
    Varied::all(frame).len() > 1
}

impl SweepPane {
    pub(super) fn show(&mut self, ui: &mut Ui, frame: &Frame, actions: &mut Vec<Action>) {
        if !can_sweep(frame) {
            ui.label(quiet("A sweep tries many values of a slider, so it needs an automaton that has one, such as a garden or a model."));
            return;
        }
        self.controls(ui, frame, actions);
        match &frame.sweep {
            Some(experiment) => self.results(ui, experiment, actions),
            None => {
                ui.label(quiet("Start makes runs for each value, and draws what came of them: a curve for one parameter, and a map for two. The other parameters stay as they are now set."));
            }
        }
    }

    fn chosen<'a>(&self, readings: &'a [Reading]) -> Option<&'a Reading> {
        readings.iter().find(|it| Some(&it.title) == self.reading.as_ref()).or(readings.first())
    }

    /// The curve or the map of the board's latest sweep.
    pub(in crate::gui) fn chart(&self, frame: &Frame) -> Option<Chart> {
        let experiment = frame.sweep.as_ref()?;
        let readings = Reading::all(&experiment.plan, &experiment.results());
        Some(chart_of(experiment, self.chosen(&readings)?))
    }

    fn controls(&mut self, ui: &mut Ui, frame: &Frame, actions: &mut Vec<Action>) {
        let candidates = Varied::all(frame);
        self.choices.take_if(|(kind, it)| kind != frame.kind.id() || !it.suit(&candidates));
        let is_new = self.choices.is_none() || frame.sweep != self.followed;
        let (_, choices) = self
            .choices
            .get_or_insert_with(|| (frame.kind.id().clone(), Choices::usual(frame, &candidates)));
        if is_new {
            self.followed = frame.sweep.clone();
            frame.sweep.iter().for_each(|sweep| choices.follow(sweep, &candidates));
        }

        let [left, right] = row(ui, 162.0, [1.0, 1.0]);
        let mut axes = ui.new_child(UiBuilder::new().max_rect(left.with_max_x(left.right() - 6.0)));
        let mut runs =
            ui.new_child(UiBuilder::new().max_rect(right.with_min_x(right.left() + 6.0)));
        choices.show_axes(&mut axes, &candidates);
        choices.show_runs(&mut runs, frame);
        let [place] = row(&mut runs, BUTTON_HEIGHT, [1.0]);
        match frame.job(JobKind::Sweep) {
            Some(job) => {
                let tip = "End the sweep. The runs that are done stay, and are a fair sample.";
                if ui.place(place, Button::new("Stop")).on_hover_text(tip).clicked() {
                    actions.push(ProgramCommand::CancelJob(job.id).into());
                }
            }
            None => {
                let tip = "Make these runs in the background. The board stays as it is.";
                if ui.place(place, lit("Start")).on_hover_text(tip).clicked() {
                    actions.push(choices.command(frame).into());
                }
            }
        }
        choices.show_start(ui, frame, &candidates);
        if let Some(experiment) = &frame.sweep {
            runs.label(quiet(format!(
                "{} of {} runs done",
                experiment.results().rows.len(),
                experiment.plan.runs()
            )));
        }
    }

    fn results(&mut self, ui: &mut Ui, experiment: &SweepRun, actions: &mut Vec<Action>) {
        let plan = &*experiment.plan;
        let readings = Reading::all(plan, &experiment.results());
        let Some(reading) = self.chosen(&readings) else { return };
        let is_a_curve = is_a_curve(plan, reading);

        let [word, list] = row(ui, ROW_HEIGHT + 2.0, [34.0, ui.available_width() - 34.0 - SPACE]);
        inside(ui, word).label(quiet("Show"));
        let titles: Vec<_> = readings.iter().map(|it| it.title.as_str()).collect();
        if let Some(nth) = choice(ui, list, "What the sweep shows", &titles, &reading.title) {
            self.reading = Some(titles[nth].into());
        }

        let [place] = row(ui, ui.available_height().max(120.0), [1.0]);
        for placed in chart_of(experiment, reading).show(ui, place) {
            let places = if is_a_curve { curve::places } else { map::places };
            let point_at = if is_a_curve { curve::point_at } else { map::point_at };
            for (combination, rect) in (0..).zip(places(plan, &placed)) {
                let name = reading::name_of(plan, combination);
                let response = combination_button(ui, rect, &name);
                if response.hovered() || response.has_focus() || response.clicked() {
                    let pointer = placed.values_at(response.hover_pos().unwrap_or(rect.center()));
                    let runs = reading::runs_of(plan, &experiment.results(), combination);
                    let PointedAt { run, words } =
                        point_at(plan, runs, reading, combination, pointer);
                    let response = response.on_hover_ui(|ui| {
                        [name].into_iter().chain(words).for_each(|line| drop(ui.label(line)));
                        experiment
                            .caution_for(run)
                            .map(|caution| ui.colored_label(theme::colours().warning, caution));
                        ui.label(quiet("Click to open this run in a tab."));
                    });
                    actions.extend(
                        response
                            .clicked()
                            .then_some(FileCommand::OpenBeside(Opening::RunOfTheSweep(run)).into()),
                    );
                }
            }
        }
    }
}

fn combination_button(ui: &Ui, rect: Rect, name: &str) -> Response {
    let response = ui.interact(rect, ui.scope_id().with(name), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Button, true, name));
    if response.hovered() || response.has_focus() {
        ui.painter().rect_stroke(rect, 0.0, (1.5, theme::colours().text), StrokeKind::Inside);
    }
    response
}

fn chart_of(experiment: &SweepRun, reading: &Reading) -> Chart {
    let draw = if is_a_curve(&experiment.plan, reading) { curve::chart } else { map::chart };
    draw(&experiment.plan, &experiment.results(), reading)
}

fn is_a_curve(plan: &Plan, reading: &Reading) -> bool {
    plan.varied.len() == 1 && reading.is_a_number()
}
