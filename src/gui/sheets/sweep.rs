//! The sweep's sheet: which parameters to vary, and the map that fills in.

use std::ops::RangeInclusive;
use std::time::Duration;

use egui::{Button, ComboBox, DragValue, Ui, UiBuilder};

use super::map;
use crate::automaton::{Role, Value};
use crate::base::Size;
use crate::catalog::KindId;
use crate::gui::app::Action;
use crate::gui::theme::{BUTTON_HEIGHT, ROW_HEIGHT};
use crate::gui::widgets::{Bar, buttons, inside, inviting, quiet, row};
use crate::workbench::{Command, Experiment, Frame, Report, Saving};

/// Along one side of the map.
const MOST_VALUES: u32 = 24;

#[derive(Default)]
pub(in crate::gui) struct SweepSheet {
    /// They are made anew for another automaton.
    choices: Option<(KindId, Choices)>,
    pub(in crate::gui) experiment: Option<(KindId, Experiment)>,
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
    from: u32,
    to: u32,
    allowed: RangeInclusive<u32>,
}

/// Each parameter that can be varied, with a few values on either side of its own.
fn candidates(frame: &Frame) -> Vec<Varied> {
    let of_the_rule = frame.parameters.iter().filter(|parameter| parameter.role == Role::Rule);
    let varied = of_the_rule.filter_map(|parameter| {
        let Value::Whole(now, allowed) = parameter.value.clone() else {
            return None;
        };
        let from = now.saturating_sub(8).max(*allowed.start());
        Some(Varied {
            name: parameter.name,
            from,
            to: from.saturating_add(11).min(*allowed.end()),
            allowed,
        })
    });
    varied.collect()
}

pub(in crate::gui) fn can_sweep(frame: &Frame) -> bool {
    frame.info.species().next().is_some() && !candidates(frame).is_empty()
}

impl SweepSheet {
    pub(super) fn catch_up(&mut self, ctx: &egui::Context, actions: &mut Vec<Action>) {
        if let Some((_, experiment)) = self.experiment.as_mut().filter(|(_, it)| it.is_running()) {
            actions.extend(experiment.catch_up().map(Action::Tell));
            ctx.request_repaint_after(Duration::from_millis(100));
        }
    }

    /// Returns whether the sheet stays open.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        height: f32,
        frame: &Frame,
        actions: &mut Vec<Action>,
    ) -> bool {
        let [left, right] = row(ui, height, [1.0, 2.1]);
        self.controls(&mut ui.new_child(UiBuilder::new().max_rect(left)), frame, actions);
        let mut ui = ui.new_child(UiBuilder::new().max_rect(right.with_min_x(right.left() + 8.0)));
        let Some((_, experiment)) =
            self.experiment.as_ref().filter(|(kind, _)| *kind == frame.kind)
        else {
            ui.label(quiet(
                "Start runs a random board for each pair of values, and maps which species are left at the end. The other parameters stay as they are now set.",
            ));
            return true;
        };
        let Some(run) = map::show(&mut ui, frame, experiment) else {
            return true;
        };
        let setup = experiment.plan.setup_of(run);
        actions.extend([Command::Open(None, Some(setup.into())).into(), Command::Run.into()]);
        false
    }

    fn controls(&mut self, ui: &mut Ui, frame: &Frame, actions: &mut Vec<Action>) {
        let candidates = candidates(frame);
        let mut last = candidates.iter().rev().cloned();
        let Some(across) = last.next() else {
            return;
        };
        self.choices.take_if(|(kind, _)| *kind != frame.kind);
        let usual = Choices { across, up: last.next(), side: 30.0, steps: 500.0, repeats: 3.0 };
        let (_, choices) = self.choices.get_or_insert((frame.kind, usual));

        let mut across = Some(choices.across.clone());
        axis(ui, "Across", &mut across, &candidates, false);
        choices.across = across.unwrap_or(choices.across.clone());
        choices.up.take_if(|up| up.name == choices.across.name);
        let others: Vec<_> =
            candidates.into_iter().filter(|it| it.name != choices.across.name).collect();
        axis(ui, "Up", &mut choices.up, &others, true);
        ui.add_space(4.0);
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
            let bar = Bar { logarithmic: true, ..Bar::new(name, tip, range) };
            *value = bar.show_with_number(ui, *value, "").unwrap_or(*value).round();
        }
        ui.add_space(4.0);

        let [place] = row(ui, BUTTON_HEIGHT, [1.0]);
        match self.experiment.as_ref().filter(|(_, it)| it.is_running()) {
            Some((_, running)) if ui.place(place, Button::new("Stop")).clicked() => running.stop(),
            None if ui.place(place, inviting("Start")).clicked() => {
                match choices.start(ui.ctx(), frame) {
                    Ok(experiment) => self.experiment = Some((frame.kind, experiment)),
                    Err(error) => actions.push(Action::Tell(Report::Error(error.to_string()))),
                }
            }
            _ => {}
        }
        if let Some((_, experiment)) =
            self.experiment.as_ref().filter(|(kind, _)| *kind == frame.kind)
        {
            let export =
                buttons(ui, [("Export CSV…", "Saves a row for each run that is done.", ())]);
            actions.extend(export.map(|()| Action::Save(Saving::Table(experiment.csv().into()))));
            if buttons(
                ui,
                [("Copy as a command", "The casim command that gives the same rows.", ())],
            )
            .is_some()
            {
                ui.ctx().copy_text(experiment.command_line());
                actions.push(Action::Tell(Report::Note("Copied the command.".into())));
            }
            ui.label(quiet(format!(
                "{} of {} runs done",
                experiment.rows.len(),
                experiment.plan.runs()
            )));
        }
    }
}

impl Choices {
    fn start(&self, ctx: &egui::Context, frame: &Frame) -> Result<Experiment, crate::base::Error> {
        let list = |it: &Varied| {
            (it.name.to_owned(), (it.from..=it.to).map(|value| value.to_string()).collect())
        };
        let varied = self.up.iter().chain([&self.across]).map(list).collect();
        let (runs, ctx) = (
            (Size::square(self.side as u32), self.repeats as u32, self.steps as u128),
            ctx.clone(),
        );
        Experiment::start(frame, varied, runs, move || {
            ctx.request_repaint_after(Duration::from_millis(30))
        })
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
    let ends = varied.from..=most.min(varied.from + MOST_VALUES - 1);
    for (label, place, word, value, range) in [
        (from_label, from, "from", &mut varied.from, least..=most),
        (to_label, to, "to", &mut varied.to, ends),
    ] {
        inside(ui, label).label(quiet(word));
        let response = ui.place(
            place,
            DragValue::new(value).range(range).speed(0.1).update_while_editing(false),
        );
        response
            .accessible_name(format!("{title} {word}"))
            .on_hover_text("Drag, or click to type a number.");
    }
    varied.to = varied.to.clamp(varied.from, varied.from + MOST_VALUES - 1);
}
