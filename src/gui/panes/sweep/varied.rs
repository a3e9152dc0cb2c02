//! A parameter that the sweep varies: from where to where, and by what step.

use std::ops::RangeInclusive;

use egui::{DragValue, Ui};

use crate::gui::theme::ROW_HEIGHT;
use crate::gui::widgets::{choice, inside, quiet, row};
use casimulator_core::base::Name;
use casimulator_core::base::error::counted;
use casimulator_core::experiments::sweep::SIZE;
use casimulator_core::interface::{Parameter, Role, Value, percent_of_share};
use casimulator_workbench::Frame;

pub(super) const SIDES: RangeInclusive<f64> = 10.0..=600.0;
/// A range is cut into at least this many steps, and so into fewer than 25.
const FEWEST_STEPS: f64 = 10.0;
/// A step of the user's is widened if it would cut the range into more steps than this.
const MOST_STEPS: u32 = 100;

#[derive(Clone)]
pub(super) struct Varied {
    pub(super) name: Name,
    pub(super) allowed: RangeInclusive<f64>,
    /// Whether this is a parameter of the rule, and not of the start or the board.
    pub(super) is_of_the_rule: bool,
    from: f64,
    to: f64,
    /// The step that the user has chosen, in place of a round one.
    step: Option<f64>,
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
        Self {
            name: name.into(),
            allowed,
            is_of_the_rule: false,
            from,
            to,
            step: None,
            is_whole: false,
            unit,
        }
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

    /// The same parameter, set to give these values as nearly as it can.
    pub(super) fn with_values(&self, values: &[String]) -> Option<Self> {
        if self.values() == values {
            return Some(self.clone());
        }
        let number = |text: &String| {
            text.strip_suffix(self.unit)?.parse().ok().filter(|it| self.allowed.contains(it))
        };
        let (from, to): (f64, f64) = (number(values.first()?)?, number(values.last()?)?);
        let round = Self { from, to: to.max(from), step: None, ..self.clone() };
        let step = values.get(1).and_then(number).map(|second| tidied(second - from));
        Some(Self { step: step.filter(|&it| it > 0.0 && round.values() != values), ..round })
    }

    /// The step from one value to the next, unless the range is a single value.
    fn step(&self) -> Option<f64> {
        let span = self.to - self.from;
        let widest = span / FEWEST_STEPS * (1.0 + 1e-9);
        let power = 10_f64.powf(widest.log10().floor());
        let round = [5.0, 2.0, 1.0].map(|times| times * power).into_iter().find(|&it| it <= widest);
        let chosen = self.step.map(|step| step.max(span / f64::from(MOST_STEPS)));
        let step = chosen.or(round).filter(|step| step.is_normal())?;
        Some(if self.is_whole { step.ceil() } else { step })
    }

    /// The values to try. With a round step they are its multiples, however roughly the ends were
    /// dragged.
    pub(super) fn values(&self) -> Vec<String> {
        let Some(step) = self.step() else { return vec![format!("{}{}", self.from, self.unit)] };
        let first =
            if self.step.is_some() { self.from / step } else { (self.from / step - 1e-9).ceil() };
        let values = (0..=MOST_STEPS).map(|nth| match first + f64::from(nth) {
            // Steps up from below 0 may miss it by a rounding error.
            steps if steps.abs() < 1e-9 => 0.0,
            steps => tidied(steps * step),
        });
        let within = values.filter(|value| (tidied(self.from)..=tidied(self.to)).contains(value));
        let mut values: Vec<_> = within.map(|value| format!("{value}{}", self.unit)).collect();
        values.dedup();
        values
    }
}

/// Rounds a number, so that three steps of 0.1 are 0.3.
fn tidied(number: f64) -> f64 {
    format!("{number:.12e}").parse().unwrap_or(number)
}

pub(super) fn chooser(
    ui: &mut Ui,
    title: &str,
    chosen: &mut Option<Varied>,
    candidates: &[Varied],
    is_optional: bool,
) {
    const NOTHING: &str = "nothing";
    let [label, list] = row(ui, ROW_HEIGHT, [42.0, ui.available_width() - 47.0]);
    inside(ui, label).label(quiet(title));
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
    let [step_label, step, count] = row(ui, ROW_HEIGHT, [0.65, 1.0, 1.4]);
    let Some(varied) = chosen else { return };
    let (least, most) = varied.allowed.clone().into_inner();
    let (speed, decimals) = if varied.is_whole {
        (((most - least) / 1000.0).max(0.1), 0)
    } else {
        ((most - least) / 200.0, 6)
    };
    let (ends, shown_step) = (varied.from..=most, varied.step().unwrap_or(0.0));
    let mut chosen_step = shown_step;
    for (label, place, word, value, range) in [
        (from_label, from, "from", &mut varied.from, least..=most),
        (to_label, to, "to", &mut varied.to, ends),
        (step_label, step, "step", &mut chosen_step, 0.0..=(most - least).max(shown_step)),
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
        ui.place(place, number).accessible_name(format!("{title} {word}")).on_hover_text(
            match word {
                "step" => "Drag, or click to type a number. At 0, a round step is chosen for you.",
                _ => "Drag, or click to type a number.",
            },
        );
    }
    if chosen_step != shown_step {
        varied.step = Some(chosen_step).filter(|&it| it > 0.0);
    }
    varied.to = varied.to.max(varied.from);
    inside(ui, count).label(quiet(counted(varied.values().len() as u64, "value")).small());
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

    #[test]
    fn a_chosen_step_counts_from_the_first_value_and_is_found_again_in_its_values() {
        let by = |step| Varied {
            from: 0.05,
            to: 0.9,
            step: Some(step),
            ..Varied::over("", 0.0..=1.0, "")
        };
        assert_eq!(by(0.2).values().join(" "), "0.05 0.25 0.45 0.65 0.85");
        assert_eq!([by(5.0).values().len(), by(1e-9).values().len()], [1, 101]);
        let again = Varied::over("", 0.0..=1.0, "").with_values(&by(0.2).values()).unwrap();
        assert_eq!((again.step, again.values()), (Some(0.2), by(0.2).values()));
    }
}
