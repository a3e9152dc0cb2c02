//! What a run was made under, in words: for a caption, and to tell it from other runs.

use std::sync::Arc;

use casimulator_core::base::error::printable;
use casimulator_core::interface::{CellularAutomaton, Parameter, Role, Value, percent_of_share};
use serde::{Deserialize, Serialize};

type Named = Vec<(String, String)>;

/// What a run was made under: its rule, size, parameters and start.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Conditions {
    /// The rule, the size, the parameters, and what was done to the run on its way.
    pub(crate) settings: Named,
    /// The text of the model or the rule file.
    pub(crate) text: Option<Arc<str>>,
    /// The seed of the random start.
    pub(crate) seed: Option<u64>,
    pub(crate) first_counts: Named,
}

/// Whether a parameter shapes a run, and is not just a part of the rule's name.
pub(super) fn is_a_condition(parameter: &Parameter) -> bool {
    matches!(parameter.role, Role::Rule | Role::Start(_))
        && !matches!(parameter.value, Value::Rule(_) | Value::RuleFile(_) | Value::Digits(..))
}

/// The rule's parameters as they stand, followed by `shares`.
pub(super) fn parameters_of_a_run(
    automaton: &dyn CellularAutomaton,
    shares: &[Parameter],
) -> impl Iterator<Item = Parameter> {
    let of_the_rule =
        automaton.parameters().into_iter().filter(|it| it.role == Role::Rule && is_a_condition(it));
    of_the_rule.chain(shares.iter().cloned())
}

impl Conditions {
    /// `shares` are the parameters that the random start was made with, if the run had one.
    pub(crate) fn of(automaton: &dyn CellularAutomaton, shares: &[Parameter]) -> Self {
        let info = automaton.info();
        let values = parameters_of_a_run(automaton, shares).map(|parameter| {
            let value = match parameter.value {
                Value::Real(share, _) if parameter.is_percent => {
                    format!("{}%", percent_of_share(share))
                }
                ref other => other.to_string(),
            };
            (parameter.name.to_string(), value)
        });
        let board = [("rule".into(), info.rule.clone()), ("size".into(), info.extent.to_string())];
        Self {
            settings: board.into_iter().chain(values).collect(),
            text: automaton.rule_file().map(|file| file.text),
            ..Self::default()
        }
    }

    /// The settings and the seed as `name: value` lines.
    pub(super) fn lines(&self) -> String {
        let seed = self.seed.map(|seed| ("seed".to_owned(), seed.to_string()));
        let line = |(name, value): &(String, String)| printable(&format!("{name}: {value}")) + "\n";
        self.settings.iter().chain(&seed).map(line).collect()
    }

    /// A label for each run, naming what it does not share with all the others. Runs that differ
    /// only by chance are labelled by their seeds or else their first counts, or not at all.
    pub fn differences(runs: &[&Self]) -> Vec<String> {
        let settings: Vec<_> = runs.iter().map(|run| run.settings_among(runs)).collect();
        let label = |(nth, run): (usize, &&Self)| {
            let own = unshared(&settings[nth], &settings);
            let twins: Vec<_> = (0..runs.len())
                .filter(|&it| settings[it] == settings[nth])
                .map(|it| runs[it])
                .collect();
            let seed = run
                .seed
                .filter(|&own| twins.iter().any(|it| it.seed.is_some_and(|seed| seed != own)));
            let chance = match seed {
                Some(seed) => vec![format!("seed {seed}")],
                None => {
                    let counted = twins.iter().map(|it| it.first_counts.clone());
                    unshared(
                        &run.first_counts,
                        &counted.filter(|it| !it.is_empty()).collect::<Vec<_>>(),
                    )
                }
            };
            [own, chance].concat().join(", ")
        };
        runs.iter().enumerate().map(label).collect()
    }

    /// What all the runs have in common.
    pub fn shared(runs: &[&Self]) -> String {
        let Some(first) = runs.first() else { return String::new() };
        let settings =
            first.settings.iter().filter(|it| runs.iter().all(|run| run.settings.contains(it)));
        let mut seeds = runs.iter().filter_map(|run| run.seed);
        let seed = seeds.next().filter(|&first| seeds.all(|seed| seed == first));
        let words = settings.map(phrase).chain(seed.map(|seed| format!("seed {seed}")));
        words.collect::<Vec<_>>().join(", ")
    }

    /// The settings, with a version number if the rule's text differs among `runs`.
    fn settings_among(&self, runs: &[&Self]) -> Named {
        let mut texts = Vec::new();
        for run in runs.iter().filter(|run| run.settings.first() == self.settings.first()) {
            texts.extend((!texts.contains(&&run.text)).then_some(&run.text));
        }
        let version = texts.iter().position(|&text| *text == self.text).filter(|_| texts.len() > 1);
        let version = version.map(|nth| ("text version".into(), (nth + 1).to_string()));
        self.settings.iter().cloned().chain(version).collect()
    }
}

fn unshared(own: &Named, all: &[Named]) -> Vec<String> {
    own.iter().filter(|it| all.iter().any(|other| !other.contains(it))).map(phrase).collect()
}

fn phrase((name, value): &(String, String)) -> String {
    printable(&if name == "rule" { value.clone() } else { format!("{name} {value}") })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn run(starve: u32, seed: u64, aunts: u32, text: &str) -> Conditions {
        Conditions {
            settings: vec![("rule".into(), "garden".into()), ("starve".into(), starve.to_string())],
            text: Some(text.into()),
            seed: Some(seed),
            first_counts: vec![("aunts".into(), aunts.to_string())],
        }
    }

    #[test]
    fn a_label_names_what_differs_and_chance_only_where_nothing_else_does() {
        let first = run(5, 1, 100, "a");
        for (other, labels, shared) in [
            (run(2, 9, 70, "a"), ["starve 5", "starve 2"], "garden"),
            (run(5, 9, 70, "a"), ["seed 1", "seed 9"], "garden, starve 5"),
            (run(5, 1, 70, "a"), ["aunts 100", "aunts 70"], "garden, starve 5, seed 1"),
            (run(5, 1, 100, "b"), ["text version 1", "text version 2"], "garden, starve 5, seed 1"),
            (first.clone(), ["", ""], "garden, starve 5, seed 1"),
        ] {
            assert_eq!(Conditions::differences(&[&first, &other]), labels);
            assert_eq!(Conditions::shared(&[&first, &other]), shared);
        }
    }
}
