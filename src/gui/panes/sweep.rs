//! The sweep's pane: which parameters to vary, and the map that fills in.

use std::ops::RangeInclusive;

use egui::{Button, ComboBox, DragValue, Ui, UiBuilder};

use super::map;
use crate::automaton::{Kind, KindId, Parameter, Role, Value, percent_of_share};
use crate::base::Size;
use crate::gui::action::Action;
use crate::gui::slider::Slider;
use crate::gui::theme::{BUTTON_HEIGHT, ROW_HEIGHT};
use crate::gui::widgets::{buttons, inside, lit, quiet, row};
use crate::study::sweep::Plan;
use crate::workbench::{Command, Experiment, Frame, JobKind, Report, Request, Saving};

/// Along one side of the map.
const MOST_VALUES: f64 = 24.0;
const REAL_STEPS: u32 = 10;

#[derive(Default)]
pub(in crate::gui) struct SweepPane {
    /// They are made anew for another automaton.
    choices: Option<(KindId, Choices)>,
}

struct Choices {
    across: Varied,
    up: Option<Varied>,
    side: f64,
    steps: f64,
    repeats: f64,
}

#[derive(Clone)]
struct Varied {
    name: &'static str,
    from: f64,
    to: f64,
    allowed: RangeInclusive<f64>,
    is_whole: bool,
    /// `%` for a share.
    unit: &'static str,
}

impl Varied {
    /// Every whole number, or else evenly spaced real ones.
    fn values(&self) -> Vec<String> {
        if self.is_whole {
            return (self.from as u32..=self.to as u32).map(|value| value.to_string()).collect();
        }
        let value = |nth: u32| {
            // Rounded, so that a third of the way to 0.3 is 0.1.
            let exact = self.from + (self.to - self.from) * f64::from(nth) / f64::from(REAL_STEPS);
            format!("{exact:.9e}").parse().unwrap_or(exact).max(self.from).min(self.to).to_string()
                + self.unit
        };
        let mut values: Vec<_> = (0..=REAL_STEPS).map(value).collect();
        values.dedup();
        values
    }
}

/// Each parameter that can be varied: a few whole numbers on either side of its own, or its whole range.
fn candidates(frame: &Frame) -> Vec<Varied> {
    let has_shares = frame.kind.id() == Kind::MODELS;
    let of_the_rule = frame.parameters.iter().filter(|it| it.role == Role::Rule || has_shares);
    let whole_range = |name, allowed: RangeInclusive<f64>, unit| {
        Some(Varied {
            name,
            from: *allowed.start(),
            to: *allowed.end(),
            allowed,
            is_whole: false,
            unit,
        })
    };
    let varied =
        of_the_rule.filter_map(|&Parameter { name, ref value, is_percent, .. }| match value {
            Value::Whole(now, range) => {
                let allowed = f64::from(*range.start())..=f64::from(*range.end());
                let from = (f64::from(*now) - 8.0).max(*allowed.start());
                Some(Varied {
                    name,
                    from,
                    to: (from + 11.0).min(*allowed.end()),
                    allowed,
                    is_whole: true,
                    unit: "",
                })
            }
            Value::Real(_, range) if is_percent => whole_range(
                name,
                percent_of_share(*range.start())..=percent_of_share(*range.end()),
                "%",
            ),
            Value::Real(_, range) => whole_range(name, range.clone(), ""),
            Value::Amount(_) => whole_range(name, 0.0..=100.0, "%"),
            _ => None,
        });
    varied.collect()
}

pub(in crate::gui) fn can_sweep(frame: &Frame) -> bool {
    !candidates(frame).is_empty()
}

impl SweepPane {
    pub(super) fn show(&mut self, ui: &mut Ui, frame: &Frame, actions: &mut Vec<Action>) {
        if !can_sweep(frame) {
            ui.label(quiet("A sweep tries many values of a slider, so it needs an automaton that has one, such as a garden or a model."));
            return;
        }
        self.controls(ui, frame, actions);
        ui.add_space(4.0);
        match &frame.experiment {
Some(experiment) => actions.extend(map::show(ui, frame, experiment).map(|run| Command::OpenAndRun(experiment.plan.setup_of(run).into()).into())),
None => drop(ui.label(quiet("Start runs a random board for each pair of values, and maps which species are left at the end. The other parameters stay as they are now set."))),
}
    }

    fn controls(&mut self, ui: &mut Ui, frame: &Frame, actions: &mut Vec<Action>) {
        let candidates = candidates(frame);
        // A share is varied only on request, unless there is nothing else.
        let is_a_share = |it: &&Varied| {
            frame.parameters.iter().any(|own| own.name == it.name && own.role != Role::Rule)
        };
        let sliders = candidates.iter().rev().filter(|it| !is_a_share(it));
        let mut last =
            sliders.clone().chain(candidates.first().filter(|_| sliders.count() == 0)).cloned();
        let Some(across) = last.next() else {
            return;
        };
        let is_gone = |it: &Varied| {
            candidates.iter().all(|now| (now.name, &now.allowed) != (it.name, &it.allowed))
        };
        self.choices.take_if(|(kind, it)| {
            *kind != frame.kind.id() || it.up.iter().chain([&it.across]).any(is_gone)
        });
        let usual = Choices { across, up: last.next(), side: 30.0, steps: 500.0, repeats: 3.0 };
        let (_, choices) = self.choices.get_or_insert((frame.kind.id(), usual));

        let [left, right] = row(ui, 146.0, [1.0, 1.0]);
        let mut axes = ui.new_child(UiBuilder::new().max_rect(left.with_max_x(left.right() - 6.0)));
        let mut runs =
            ui.new_child(UiBuilder::new().max_rect(right.with_min_x(right.left() + 6.0)));
        let mut across = Some(choices.across.clone());
        axis(&mut axes, "Across", &mut across, &candidates, false);
        choices.across = across.unwrap_or(choices.across.clone());
        choices.up.take_if(|up| up.name == choices.across.name);
        let others: Vec<_> =
            candidates.into_iter().filter(|it| it.name != choices.across.name).collect();
        axis(&mut axes, "Up", &mut choices.up, &others, true);
        for (name, tip, range, value) in [
            (
                "board side",
                "Species die out sooner on a small board.",
                10.0..=600.0,
                &mut choices.side,
            ),
            ("steps", "The length of each run.", 10.0..=100_000.0, &mut choices.steps),
            (
                "repeats",
                "Runs of each square, each with its own seed.",
                1.0..=20.0,
                &mut choices.repeats,
            ),
        ] {
            let slider = Slider { logarithmic: true, ..Slider::new(name, tip, range) };
            *value = slider.show_with_number(&mut runs, *value, "").unwrap_or(*value).round();
        }
        let [place] = row(&mut runs, BUTTON_HEIGHT, [1.0]);
        match frame.job(JobKind::Sweep) {
            Some(job) if ui.place(place, Button::new("Stop")).clicked() => {
                actions.push(Request::CancelJob(job.id).into())
            }
            None if ui.place(place, lit("Start")).clicked() => {
                actions.push(Command::Sweep(choices.plan(frame).into()).into())
            }
            _ => {}
        }
        if let Some(experiment) = &frame.experiment {
            runs.label(quiet(format!(
                "{} of {} runs done",
                experiment.results().rows.len(),
                experiment.plan.runs()
            )));
            let choices = [
                ("Export CSV…", "Saves a row for each run that is done.", true),
                ("Copy as a command", "The casim command that gives the same rows.", false),
            ];
            match buttons(ui, choices) {
                Some(true) => actions.push(Action::Save(Saving::Table(experiment.csv().into()))),
                Some(false) => {
                    ui.ctx().copy_text(experiment.command_line());
                    actions.push(Action::Tell(Report::Note("Copied the command.".into())));
                }
                None => {}
            }
        }
    }
}

impl Choices {
    fn plan(&self, frame: &Frame) -> Plan {
        let varied =
            self.up.iter().chain([&self.across]).map(|it| (it.name.to_owned(), it.values()));
        Experiment::plan(
            frame,
            varied.collect(),
            (Size::square(self.side as u32), self.repeats as u32, self.steps as u128),
        )
    }
}

fn axis(
    ui: &mut Ui,
    title: &str,
    chosen: &mut Option<Varied>,
    candidates: &[Varied],
    is_optional: bool,
) {
    const NOTHING: &str = "nothing";
    ui.label(quiet(title).small());
    let name = chosen.as_ref().map_or(NOTHING, |varied| varied.name);
    let menu = ComboBox::from_id_salt(title)
        .width(ui.available_width())
        .selected_text(name)
        .show_ui(ui, |ui| {
            for other in candidates.iter().map(Some).chain(is_optional.then_some(None)) {
                let other_name = other.map_or(NOTHING, |varied| varied.name);
                if ui.selectable_label(other_name == name, other_name).clicked() {
                    *chosen = other.cloned();
                }
            }
        });
    menu.response.accessible_name(format!("{title} parameter"));
    let [from_label, from, to_label, to] = row(ui, ROW_HEIGHT, [0.8, 1.0, 0.5, 1.0]);
    let Some(varied) = chosen else {
        return;
    };
    let (least, most) = varied.allowed.clone().into_inner();
    let (span, speed) = if varied.is_whole {
        (MOST_VALUES - 1.0, 0.1)
    } else {
        (most - least, (most - least) / 200.0)
    };
    let (ends, decimals) =
        (varied.from..=most.min(varied.from + span), if varied.is_whole { 0 } else { 6 });
    for (label, place, word, value, range) in [
        (from_label, from, "from", &mut varied.from, least..=most),
        (to_label, to, "to", &mut varied.to, ends),
    ] {
        inside(ui, label).label(quiet(word));
        let response = ui.place(
            place,
            DragValue::new(value)
                .range(range)
                .speed(speed)
                .suffix(varied.unit)
                .max_decimals(decimals)
                .update_while_editing(false),
        );
        response
            .accessible_name(format!("{title} {word}"))
            .on_hover_text("Drag, or click to type a number.");
    }
    varied.to = varied.to.min(varied.from + span).max(varied.from);
}
