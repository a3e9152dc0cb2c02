//! What is wrong with a plan is found before the first run, not hours into the sweep.

use rustc_hash::FxHashSet;

use super::{MOST_RUNS, Plan};
use crate::automaton::{CellularAutomaton, Value};
use crate::base::error::quoted;
use crate::base::{Error, Size, limits};

impl Plan {
    /// Refuses a plan that could not be carried out. Otherwise gives the warnings of its board.
    pub(crate) fn check(&self) -> Result<Vec<String>, Error> {
        self.check_shape()?;
        let mut first = self.open(0)?;
        limits::generation_after(first.automaton.generation(), self.steps)?;
        let fullest = (self.varied.iter())
            .map(|(name, values)| try_each(&mut *first.automaton, name, values))
            .collect::<Result<Vec<_>, _>>()?;
        // Amounts that fit one by one may still be too many together.
        if fullest != self.values_of(0) {
            self.open_with(&self.setup_with(fullest).seed(self.first_seed))?;
        }
        Ok(first.warnings)
    }

    fn check_shape(&self) -> Result<(), Error> {
        let mut names = FxHashSet::default();
        for (name, values) in &self.varied {
            if !names.insert(name.to_ascii_lowercase()) {
                return Err(Error::Invalid(format!("{} is varied twice", quoted(name))));
            } else if values.is_empty() {
                return Err(Error::Invalid(format!("{} has no values to take", quoted(name))));
            }
        }
        match self.runs() {
            0 => Err(Error::Invalid("a sweep needs at least one repeat".into())),
            1..=MOST_RUNS => Ok(()),
            _ => Err(Error::Limit(format!(
                "the sweep has more than {MOST_RUNS} runs, the limit: use fewer values or repeats"
            ))),
        }
    }
}

/// Sets each value in turn. Gives the one that takes most cells, or else the first.
fn try_each(
    automaton: &mut dyn CellularAutomaton,
    name: &str,
    values: &[String],
) -> Result<String, Error> {
    let cells = automaton.info().extent.size().map_or(1, Size::cells);
    let (mut seen, mut fullest, mut most) = (FxHashSet::default(), "", f64::NEG_INFINITY);
    for text in values {
        automaton.set_parameter(name, text)?;
        let mut parameters = automaton.parameters().into_iter();
        let value = parameters.find(|own| own.name.eq_ignore_ascii_case(name)).map(|own| own.value);
        // As the automaton spells it, so that 3 and 03 are one value.
        if !seen.insert(value.as_ref().map_or_else(|| text.clone(), Value::to_string)) {
            return Err(Error::Invalid(format!("{name} takes the value {} twice", quoted(text))));
        }
        let share = match value {
            Some(Value::Amount(amount)) => amount.percent_of(cells),
            _ => 0.0,
        };
        if share > most {
            fullest = text;
            most = share;
        }
    }
    Ok(fullest.to_owned())
}
