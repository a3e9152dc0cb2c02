//! Results as `key: value` lines, or as one JSON object with the same keys.

use std::io::{self, Write};

use indexmap::IndexMap;
use serde_json::Value;

use casimulator_core::base::State;
use casimulator_core::base::error::printable;
use casimulator_core::interface::{CellularAutomaton, Quantity, Series};

#[derive(Default)]
pub(super) struct Summary(IndexMap<String, Entry>);

enum Entry {
    /// A count may be too large for a JSON [`Value`].
    Number(Quantity),
    Other(Value),
}

impl Summary {
    pub(super) fn text(&mut self, key: &str, text: impl ToString) {
        self.0.insert(key.into(), Entry::Other(text.to_string().into()));
    }

    pub(super) fn number(&mut self, key: &str, number: u128) {
        self.0.insert(key.into(), Entry::Number(Quantity::Count(number)));
    }

    /// Adds a value that may be absent. An absent one prints as nothing, or as `null` in JSON.
    pub(super) fn optional(&mut self, key: &str, value: Option<impl Into<Value>>) {
        self.0.insert(key.into(), Entry::Other(value.into()));
    }

    /// Adds a list, which prints as a line for each item, or as an array in JSON.
    pub(super) fn list<'a>(&mut self, key: &str, items: impl Iterator<Item = &'a str>) {
        self.0.insert(key.into(), Entry::Other(items.collect()));
    }

    pub(super) fn board(&mut self, automaton: &dyn CellularAutomaton, seed: Option<u64>) {
        let (info, census) = (automaton.info(), automaton.census());
        self.text("rule", &info.rule);
        self.text("size", info.extent);
        self.number("generation", automaton.generation());
        if info.has_a_population() {
            self.number("population", census.population());
        }
        if let Some(seed) = seed {
            self.number("seed", seed.into());
        }
        for (state, named) in (0..=State::MAX).zip(&info.states) {
            if named.is_species || named.is_material || named.is_counted {
                let count = Entry::Number(Quantity::Count(census.count(state)));
                self.0.entry(named.name.clone()).or_insert(count);
            }
        }
        for Series { name, value, .. } in automaton.measures().into_iter().map(Series::from) {
            self.0.entry(name).or_insert(Entry::Number(value));
        }
    }

    pub(super) fn print(&self, json: bool, out: &mut dyn Write) -> io::Result<()> {
        if json {
            let member = |(key, entry): (&String, &Entry)| match entry {
                Entry::Number(number) => format!("{}:{number}", Value::from(key.as_str())),
                Entry::Other(value) => format!("{}:{value}", Value::from(key.as_str())),
            };
            return writeln!(
                out,
                "{{{}}}",
                self.0.iter().map(member).collect::<Vec<_>>().join(",")
            );
        }
        for (key, entry) in &self.0 {
            let key = printable(key);
            let value = match entry {
                Entry::Number(number) => &Value::from(number.to_string()),
                Entry::Other(value) => value,
            };
            for item in value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice) {
                let text = match item {
                    Value::Null => String::new(),
                    Value::String(text) => printable(text),
                    other => other.to_string(),
                };
                writeln!(out, "{}", format!("{key}: {text}").trim_end())?;
            }
        }
        Ok(())
    }
}
