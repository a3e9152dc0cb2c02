//! Gives a new automaton its parameters: the file's, the density, and the user's.

use super::Setup;
use crate::base::{Error, Name, Size, State};
use crate::interface::{Amount, CellularAutomaton, Edit, Notes, Parameter, Pattern, Role, Value};

impl Setup {
    /// Sets the file's parameters, then the density, and then the user's parameters.
    pub(super) fn apply_settings(
        &self,
        automaton: &mut dyn CellularAutomaton,
        pattern: &Pattern,
        is_own_kind: bool,
        notes: &mut Notes,
    ) -> Result<(), Error> {
        let source = &pattern.source;
        let parameters = automaton.parameters();
        // Life's parameters follow from its rule string, so for Life a `set` line is a comment.
        if is_own_kind && !parameters.iter().any(|own| matches!(own.value, Value::Rule(_))) {
            for (name, value) in &pattern.settings {
                automaton
                    .set_from_text(name, value)
                    .map_err(|error| source.blame(source.settings_line, error))?;
            }
        } else if let Some(line) = pattern.settings_comment() {
            notes.add_comment(&line);
        }
        // Under another rule or extent, some of the saved options no longer exist.
        for (name, value) in pattern.options.iter().filter(|_| self.rule.is_none()) {
            if parameters.iter().any(|own| own.name == *name && own.value.to_string() != *value) {
                automaton.set_from_text(name, value).map_err(|error| source.blame(None, error))?;
            }
        }
        self.apply_density(automaton)?;
        for (name, value) in &self.settings {
            automaton.set_from_text(name, value)?;
        }
        Ok(())
    }

    fn apply_density(&self, automaton: &mut dyn CellularAutomaton) -> Result<(), Error> {
        let Some(density) = self.density else {
            return Ok(());
        };
        if !(0.0..=1.0).contains(&density) {
            return Err(Error::Invalid(format!("the density must be from 0 to 1, not {density}")));
        }
        let cells = automaton.info().extent.size().unwrap_or(Self::RANDOM_SIZE).cells();
        let shares: Vec<_> = start_amounts(automaton)
            .map(|(name, _, amount)| (name, amount.percent_of(cells)))
            .collect();
        let total: f64 = shares.iter().map(|(_, percent)| percent).sum();
        for (name, percent) in shares.clone() {
            let part = if total > 0.0 { percent / total } else { 1.0 / shares.len() as f64 };
            automaton.set_value(&name, &Value::Amount(Amount::Percent(100.0 * density * part)))?;
        }
        Ok(())
    }

    /// Applies the start amounts that the user set as counts, since a file has no random start.
    pub(super) fn apply_counts(&self, automaton: &mut dyn CellularAutomaton) -> Result<(), Error> {
        let cells = automaton.info().extent.size().map_or(0, Size::cells);
        let mut counts: Vec<_> = start_amounts(automaton)
            .filter(|(name, ..)| {
                self.settings.iter().any(|(set, _)| Parameter::are_namesakes(set, name))
            })
            .filter(|&(_, state, _)| {
                cells > 0 && automaton.info().counted().any(|it| it.0 == state)
            })
            .map(|(_, state, amount)| (state, amount.count_of(cells)))
            .collect();
        // Counts that shrink go first, and make room for those that grow.
        counts.sort_by_cached_key(|&(state, count)| {
            u128::from(count) > automaton.census().count(state)
        });
        counts
            .into_iter()
            .try_for_each(|(state, count)| automaton.edit(Edit::SetCount(state, count)))
    }
}

/// The parameters of the random start.
fn start_amounts(automaton: &dyn CellularAutomaton) -> impl Iterator<Item = (Name, State, Amount)> {
    automaton.parameters().into_iter().filter_map(|parameter| {
        match (parameter.role, parameter.value) {
            (Role::Start(state), Value::Amount(amount)) => Some((parameter.name, state, amount)),
            _ => None,
        }
    })
}
