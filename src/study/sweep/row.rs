//! One run of a sweep, and the line of CSV that it comes to.

use super::Plan;
use crate::automaton::CellularAutomaton;
use crate::base::{Error, Generation, Stop};

/// What became of one run.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Row {
    pub(crate) index: u64,
    /// In the order of [`Plan::varied`].
    pub(crate) values: Vec<String>,
    pub(crate) seed: u64,
    /// In the order of [`Info::series`](crate::automaton::Info::series).
    pub(crate) species: Vec<Outcome>,
}

/// What became of one species.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Outcome {
    pub(crate) last: u128,
    /// Over every generation, the first and the last included.
    pub(crate) mean: f64,
    /// The first generation that had none.
    pub(crate) extinct: Option<Generation>,
}

impl Plan {
    /// The names of the columns, with the line's end. It opens a board to learn the species.
    pub(crate) fn csv_header(&self) -> Result<String, Error> {
        let automaton = self.open(0)?.automaton;
        let varied = self.varied.iter().map(|(name, _)| name.to_ascii_lowercase());
        let outcomes =
            automaton.info().series(&automaton.census()).into_iter().flat_map(|series| {
                ["final", "mean", "extinct"].map(|what| format!("{what}_{}", series.name))
            });
        Ok(csv_line(varied.chain(["seed".into()]).chain(outcomes)))
    }

    /// Makes one run. There is no row if it was stopped.
    pub(super) fn run(&self, index: u64, stop: Stop<'_>) -> Result<Option<Row>, Error> {
        let species = follow(&mut *self.open(index)?.automaton, self.steps, stop)?;
        let (values, seed) = (self.values_of(index), self.seed_of(index));
        Ok(species.map(|species| Row { index, values, seed, species }))
    }
}

fn follow(
    automaton: &mut dyn CellularAutomaton,
    steps: Generation,
    stop: Stop<'_>,
) -> Result<Option<Vec<Outcome>>, Error> {
    let mut outcomes = Vec::new();
    for step in 0..=steps {
        let wanted = automaton.generation() + Generation::from(step > 0);
        automaton.advance(wanted - automaton.generation(), stop)?;
        if stop.is_raised() || automaton.generation() < wanted {
            return Ok(None);
        }
        let series = automaton.info().series(&automaton.census());
        outcomes.resize(series.len(), Outcome::default());
        for (outcome, series) in outcomes.iter_mut().zip(series) {
            outcome.last = series.count;
            outcome.mean += series.count as f64;
            outcome.extinct = outcome.extinct.or((series.count == 0).then_some(wanted));
        }
    }
    outcomes.iter_mut().for_each(|outcome| outcome.mean /= (steps + 1) as f64);
    Ok(Some(outcomes))
}

impl Row {
    /// The row under [`Plan::csv_header`], with the line's end.
    pub(crate) fn csv_line(&self) -> String {
        let outcomes = self.species.iter().flat_map(|outcome| {
            let extinct = outcome.extinct.map(|generation| generation.to_string());
            [outcome.last.to_string(), format!("{:.3}", outcome.mean), extinct.unwrap_or_default()]
        });
        csv_line(self.values.iter().cloned().chain([self.seed.to_string()]).chain(outcomes))
    }
}

fn csv_line(fields: impl Iterator<Item = String>) -> String {
    let field = |mut text: String| {
        // A spreadsheet would take these for the start of a formula.
        if text.starts_with(['=', '+', '-', '@', '\t', '\r']) {
            text.insert(0, '\'');
        }
        match text.contains([',', ';', '"', '\n', '\r']) {
            true => format!("\"{}\"", text.replace('"', "\"\"")),
            false => text,
        }
    };
    fields.map(field).collect::<Vec<_>>().join(",") + "\n"
}
