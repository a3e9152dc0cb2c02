//! Finds what is wrong with a plan before the first run, and not hours into the sweep.

use rustc_hash::FxHashSet;

use super::list::COMMAS_HINT;
use super::{MOST_RUNS, Plan, SIZE};
use crate::base::error::{counted, quoted};
use crate::base::{Error, Size, limits};
use crate::interface::{Amount, CellularAutomaton, Parameter, Value};

/// The most numbers in one run's series, which is held in memory until the run is over.
const LONGEST_SERIES: u128 = 10_000_000;

impl Plan {
    /// Refuses a plan that could not be carried out. Otherwise gives the first board's warnings.
    pub fn check(&self) -> Result<Vec<String>, Error> {
        self.check_shape()?;
        let hinted = |error| {
            self.varied.iter().fold(error, |error, (name, values)| with_hint(error, name, values))
        };
        let mut first = self.open(0).map_err(hinted)?;
        let automaton = &mut *first.automaton;
        let last = limits::generation_after(automaton.generation(), self.steps)?;
        self.schedule.check(automaton, last, self.counting)?;
        let is_varied =
            |name: &str| self.varied_names().any(|it| Parameter::are_namesakes(&it, name));
        let mut at_once =
            self.schedule.changes().iter().filter(|it| it.generation == automaton.generation());
        if let Some(change) = at_once.find(|it| is_varied(&it.name)) {
            return Err(Error::Invalid(format!(
                "{} is varied, and the change {} would replace each of its values before the first step",
                quoted(&change.name),
                quoted(&change.to_string())
            )));
        }
        let numbers =
            (self.steps + 1).saturating_mul(self.counting.series(automaton).len() as u128);
        if self.keeps_series && numbers > LONGEST_SERIES {
            return Err(Error::Limit(format!(
                "the series of one run would have more than {LONGEST_SERIES} numbers, the limit: use fewer steps"
            )));
        }
        let fullest = (self.varied.iter().enumerate())
            .map(|(nth, (name, values))| match self.size_axis == Some(nth) {
                true => Ok(values[0].clone()),
                false => self.try_each(automaton, name, values),
            })
            .collect::<Result<Vec<_>, _>>()?;
        // Amounts that fit one by one may still be too many together, or for a smaller board.
        let mut hardest = vec![fullest.clone()];
        if let Some(nth) = self.size_axis {
            for size in hardest_sizes(&self.varied[nth].1)? {
                let mut values = fullest.clone();
                values[nth] = size.to_string();
                hardest.push(values);
            }
        }
        hardest.dedup();
        for values in hardest.into_iter().filter(|values| *values != self.values_of(0)) {
            let mut opened = self.open_with(&self.setup_with(values)?.seed(self.first_seed))?;
            // A rule that suits the first board may not suit this one.
            for (name, rules) in self.varied.iter().filter(|it| it.0.eq_ignore_ascii_case("rule")) {
                self.try_each(&mut *opened.automaton, name, rules)?;
            }
        }
        Ok(first.warnings)
    }

    /// Refuses a setting that a varied value would override, for users who state both at once.
    pub fn check_nothing_is_set_and_varied(&self) -> Result<(), Error> {
        let is_set =
            |name: &str| self.setup.settings.iter().any(|it| Parameter::are_namesakes(&it.0, name));
        let has_a_size = self.setup.size.is_some() || self.setup.is_unbounded;
        let set = self.varied.iter().map(|it| it.0.as_str()).find(|name| is_set(name));
        set.or((self.varies_the_size() && has_a_size).then_some(SIZE)).map_or(Ok(()), |name| {
            Err(Error::Invalid(format!("{} cannot be both set and varied", quoted(name))))
        })
    }

    fn check_shape(&self) -> Result<(), Error> {
        for (nth, (name, values)) in self.varied.iter().enumerate() {
            if self.varied[..nth].iter().any(|it| Parameter::are_namesakes(&it.0, name)) {
                return Err(Error::Invalid(format!("{} is varied twice", quoted(name))));
            } else if values.is_empty() {
                return Err(Error::Invalid(format!("{} has no values to take", quoted(name))));
            }
        }
        if let Some(burn_in) = self.burn_in.filter(|&it| it > self.steps) {
            return Err(Error::Invalid(format!(
                "a burn-in of {burn_in} would leave nothing of a run of {}",
                counted(self.steps as u64, "step")
            )));
        }
        match self.runs() {
            0 => Err(Error::Invalid("a sweep needs at least one repeat".into())),
            1..=MOST_RUNS => Ok(()),
            _ => Err(Error::Limit(format!(
                "the sweep has more than {MOST_RUNS} runs, the limit: use fewer values or repeats"
            ))),
        }
    }

    /// Sets each value in turn. Gives the one that takes most cells, or else the first.
    fn try_each(
        &self,
        automaton: &mut dyn CellularAutomaton,
        name: &str,
        values: &[String],
    ) -> Result<String, Error> {
        let cells = automaton.info().extent.size().map_or(1, Size::cells);
        let (mut seen, mut fullest, mut most) = (FxHashSet::default(), "", f64::NEG_INFINITY);
        let columns = self.counting.names(automaton);
        let can_end = automaton.info().capabilities.can_end;
        let is_a_fraction = |text: &String| text.contains('.') && !text.ends_with('%');
        for text in values {
            automaton.set_from_text(name, text).map_err(|error| with_hint(error, name, values))?;
            let value = Parameter::find(name, automaton.parameters()).ok().map(|own| own.value);
            // Compare values as the automaton spells them, so that 3 and 03 are one value.
            if !seen.insert(value.as_ref().map_or_else(|| text.clone(), Value::to_string)) {
                return Err(twice(name, text));
            }
            let share = match value {
                Some(Value::Amount(Amount::Count(1))) if values.iter().any(is_a_fraction) => {
                    return Err(Error::Invalid(format!(
                        "{name} takes shares, and among them 1 would be a single cell: write them as percentages"
                    )));
                }
                Some(Value::Amount(amount)) => amount.percent_of(cells),
                Some(Value::Rule(_)) if self.counting.names(automaton) != columns => {
                    return Err(Error::Invalid(format!(
                        "{} has other states to count than {}, so they cannot share a table",
                        quoted(text),
                        quoted(&values[0])
                    )));
                }
                Some(Value::Rule(_)) if automaton.info().capabilities.can_end != can_end => {
                    return Err(Error::Invalid(format!(
                        "only one of {} and {} states an end, so they cannot share a table",
                        quoted(text),
                        quoted(&values[0])
                    )));
                }
                _ => 0.0,
            };
            if share > most {
                fullest = text;
                most = share;
            }
        }
        Ok(fullest.to_owned())
    }
}

/// The sizes most likely to fail: the narrowest, the lowest, the one with fewest cells, and one
/// with an odd side, at which some lattices cannot wrap.
fn hardest_sizes(texts: &[String]) -> Result<Vec<Size>, Error> {
    let (mut sizes, mut seen) = (Vec::new(), FxHashSet::default());
    for text in texts {
        let size: Size = text.parse()?;
        if !seen.insert((size.width, size.height)) {
            return Err(twice(SIZE, text));
        }
        sizes.push(size);
    }
    let measures: [fn(Size) -> u64; 3] = [|it| it.width.into(), |it| it.height.into(), Size::cells];
    let odd = sizes.iter().copied().filter(|it| (it.width | it.height) % 2 == 1);
    Ok(measures
        .iter()
        .filter_map(|of| sizes.iter().copied().min_by_key(|&size| of(size)))
        .chain(odd.min_by_key(|it| it.cells()))
        .collect())
}

fn twice(name: &str, text: &str) -> Error {
    Error::Invalid(format!("{name} takes the value {} twice", quoted(text)))
}

/// Adds a hint if the refused value may be a piece of a rule that was split at its commas.
fn with_hint(error: Error, name: &str, values: &[String]) -> Error {
    let may_be_split = values.len() > 1 && !values.iter().any(|value| value.contains(','));
    match error {
        Error::Invalid(cause) if may_be_split && name.eq_ignore_ascii_case("rule") => {
            Error::Invalid(format!("{cause}. {COMMAS_HINT}"))
        }
        other => other,
    }
}
