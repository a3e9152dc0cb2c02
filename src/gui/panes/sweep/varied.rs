//! A parameter that the sweep varies: from where to where, and the round values between.

use std::ops::RangeInclusive;

use egui::{DragValue, Ui};

use crate::gui::theme::ROW_HEIGHT;
use crate::gui::widgets::{choice, inside, quiet, row};
use casimulator_core::base::Name;
use casimulator_core::experiments::sweep::SIZE;
use casimulator_core::interface::{Parameter, Role, Value, percent_of_share};
use casimulator_workbench::Frame;

pub(super) const SIDES: RangeInclusive<f64> = 10.0..=600.0;
/// A range is cut into at least this many steps, and so into fewer than 25.
const FEWEST_STEPS: f64 = 10.0;

#[derive(Clone)]
pub(super) struct Varied {
    pub(super) name: Name,
    pub(super) allowed: RangeInclusive<f64>,
    /// Whether this is a parameter of the rule, and not of the start or the board.
    pub(super) is_of_the_rule: bool,
    from: f64,
    to: f64,
    is_whole: bool,
    /// The suffix of the values, which is `%` for a share.
    unit: &'static str,
}

impl Varied {
    /// Each parameter that can be varied, and then the board's size.
    pub(super) fn all(frame: &Frame) -> Vec<Self> {
        let mut all: Vec<_> = frame.parameters.iter().filter_map(Self::of).collect();
        if all.iter().all(|it| it.name != SIZE) {
            all.push(Self { to: 110.0, is_whole: true, ..Self::over(SIZE, SIDES, "") });
        }
        all
    }

    fn over(name: &str, allowed: RangeInclusive<f64>, unit: &'static str) -> Self {
        let (from, to) = allowed.clone().into_inner();
        Self { name: name.into(), allowed, is_of_the_rule: false, from, to, is_whole: false, unit }
    }

    /// A parameter's first range: a few whole numbers around its value, or else all that it allows.
    fn of(&Parameter { ref name, ref value, is_percent, role, .. }: &Parameter) -> Option<Self> {
        let varied = match value {
            _ if !matches!(role, Role::Rule | Role::Start(_)) => return None,
            Value::Whole(now, range) => {
                let (least, most) = (f64::from(*range.start()), f64::from(*range.end()));
                let from = (f64::from(*now) - 8.0).max(least);
                Self {
                    from,
                    to: (from + 11.0).min(most),
                    is_whole: true,
                    ..Self::over(name, least..=most, "")
                }
            }
            Value::Real(_, range) if is_percent => Self::over(
                name,
                percent_of_share(*range.start())..=percent_of_share(*range.end()),
                "%",
            ),
            Value::Real(_, range) => Self::over(name, range.clone(), ""),
            Value::Amount(_) => Self::over(name, 0.0..=100.0, "%"),
            _ => return None,
        };
        Some(Self { is_of_the_rule: role == Role::Rule, ..varied })
    }

    /// The values to try: multiples of a round step, however roughly the ends were dragged.
    pub(super) fn values(&self) -> Vec<String> {
        let widest = (self.to - self.from) / FEWEST_STEPS * (1.0 + 1e-9);
        let power = 10_f64.powf(widest.log10().floor());
        let step =
            [5.0, 2.0, 1.0].map(|times| times * power).into_iter().find(|&step| step <= widest);
        let Some(step) = step
            .filter(|step| step.is_normal())
            .map(|step| if self.is_whole { step.max(1.0) } else { step })
        else {
            return vec![format!("{}{}", self.from, self.unit)];
        };
        let first = (self.from / step - 1e-9).ceil();
        // Rounded, so that three steps of 0.1 are 0.3.
        let values = (0..=25).filter_map(|nth| {
            format!("{:.12e}", (first + f64::from(nth)) * step + 0.0).parse().ok()
        });
        let within = values.filter(|value| (self.from..=self.to).contains(value));
        let mut values: Vec<_> = within.map(|value: f64| format!("{value}{}", self.unit)).collect();
        values.dedup();
        values
    }
}

pub(super) fn chooser(
    ui: &mut Ui,
    title: &str,
    chosen: &mut Option<Varied>,
    candidates: &[Varied],
    is_optional: bool,
) {
    const NOTHING: &str = "nothing";
    ui.label(quiet(title).small());
    let [list] = row(ui, ROW_HEIGHT, [1.0]);
    let names: Vec<_> = candidates
        .iter()
        .map(|it| it.name.as_str())
        .chain(is_optional.then_some(NOTHING))
        .collect();
    let name = chosen.as_ref().map_or(NOTHING, |varied| &varied.name);
    if let Some(nth) = choice(ui, list, &format!("{title} parameter"), &names, name) {
        *chosen = candidates.get(nth).cloned();
    }
    let [from_label, from, to_label, to] = row(ui, ROW_HEIGHT, [0.65, 1.0, 0.3, 1.0]);
    let Some(varied) = chosen else { return };
    let (least, most) = varied.allowed.clone().into_inner();
    let (speed, decimals) = if varied.is_whole {
        (((most - least) / 1000.0).max(0.1), 0)
    } else {
        ((most - least) / 200.0, 6)
    };
    let ends = varied.from..=most;
    for (label, place, word, value, range) in [
        (from_label, from, "from", &mut varied.from, least..=most),
        (to_label, to, "to", &mut varied.to, ends),
    ] {
        inside(ui, label).label(quiet(word));
        let number = DragValue::new(value)
            .range(range)
            .speed(speed)
            .suffix(varied.unit)
            .max_decimals(decimals)
            .custom_formatter(|number, _| {
                egui::emath::round_to_decimals(number, decimals).to_string()
            })
            .update_while_editing(false);
        ui.place(place, number)
            .accessible_name(format!("{title} {word}"))
            .on_hover_text("Drag, or click to type a number.");
    }
    varied.to = varied.to.max(varied.from);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_values_are_round_and_within_the_range() {
        let values = |from, to, is_whole| {
            Varied { is_whole, ..Varied::over("", from..=to, "") }.values().join(" ")
        };
        assert_eq!(values(0.0, 0.1, false), "0 0.01 0.02 0.03 0.04 0.05 0.06 0.07 0.08 0.09 0.1");
        assert_eq!(values(54.5, 65.25, false), "55 56 57 58 59 60 61 62 63 64 65");
        assert_eq!(values(-1.0, 1.0, false), "-1 -0.8 -0.6 -0.4 -0.2 0 0.2 0.4 0.6 0.8 1");
        assert_eq!(values(10.0, 110.0, true), "10 20 30 40 50 60 70 80 90 100 110");
        assert_eq!([values(2.0, 4.0, true), values(0.3, 0.3, false)], ["2 3 4", "0.3"]);
    }
}
