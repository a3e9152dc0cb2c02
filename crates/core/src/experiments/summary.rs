//! Results as `key: value` lines, or as one JSON object with the same keys.

use std::io::{self, Write};

use indexmap::IndexMap;
use serde_json::Value;

use super::identify::{Cycle, Depth, Fate, Identity};
use crate::base::State;
use crate::base::error::printable;
use crate::interface::{CellularAutomaton, Quantity, Series};

/// Keys with their values, in the order in which they were added.
#[derive(Default)]
pub struct Summary(IndexMap<String, Entry>);

enum Entry {
    /// A count may be too large for a JSON [`Value`].
    Number(Quantity),
    Other(Value),
}

impl Summary {
    /// Adds a text.
    pub fn text(&mut self, key: &str, text: impl ToString) {
        self.0.insert(key.into(), Entry::Other(text.to_string().into()));
    }

    /// Adds a whole number.
    pub fn number(&mut self, key: &str, number: u128) {
        self.0.insert(key.into(), Entry::Number(Quantity::Count(number)));
    }

    /// Adds a value that may be absent. An absent one prints as nothing, or as `null` in JSON.
    pub fn optional(&mut self, key: &str, value: Option<impl Into<Value>>) {
        self.0.insert(key.into(), Entry::Other(value.into()));
    }

    /// Adds a list, which prints as a line for each item, or as an array in JSON.
    pub fn list<'a>(&mut self, key: &str, items: impl Iterator<Item = &'a str>) {
        self.0.insert(key.into(), Entry::Other(items.collect()));
    }

    /// Adds a board's rule, size, generation, population, seed and [counts](Self::counts).
    pub fn board(&mut self, automaton: &dyn CellularAutomaton, seed: Option<u64>) {
        let info = automaton.info();
        self.text("rule", &info.rule);
        self.text("size", info.extent);
        self.number("generation", automaton.generation());
        if info.has_a_population() {
            self.number("population", automaton.census().population());
        }
        if let Some(seed) = seed {
            self.number("seed", seed.into());
        }
        self.counts(automaton);
    }

    /// Adds the count of each state that is counted by name, and the measures.
    pub fn counts(&mut self, automaton: &dyn CellularAutomaton) {
        let (info, census) = (automaton.info(), automaton.census());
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

    /// Adds what a pattern is as a whole, without its objects.
    pub fn identity(&mut self, identity: &Identity, depth: Depth) {
        let cycle = identity.cycle;
        self.text("kind", identity.kind());
        self.optional("period", cycle.map(|cycle| cycle.period));
        let displacement = cycle.map(|cycle| cycle.displacement);
        self.optional("displacement", displacement.map(|by| format!("{},{}", by.x, by.y)));
        self.optional("apgcode", identity.apgcode.clone());
        self.optional("speed", cycle.and_then(Cycle::speed));
        if depth == Depth::Full {
            self.in_full(identity);
        }
    }

    fn in_full(&mut self, identity: &Identity) {
        let (profile, rounded) =
            (identity.profile.as_ref(), |value: f64, parts: f64| (value * parts).round() / parts);
        self.optional("heat", profile.map(|it| rounded(it.heat, 10.0)));
        self.optional(
            "volatility",
            profile.and_then(|it| it.volatility).map(|it| rounded(it, 100.0)),
        );
        self.optional("mod", profile.map(|it| it.modulus));
        self.optional("box", profile.map(|it| format!("{}x{}", it.size.0, it.size.1)));
        self.optional("min_population", profile.map(|it| *it.population.start()));
        self.optional("max_population", profile.map(|it| *it.population.end()));
        self.optional("name", identity.name);
        if identity.kind() == "unknown" {
            self.optional("fate", identity.fate.as_ref().map(Fate::word));
        }
        match &identity.fate {
            Some(Fate::Grows(engine)) => self.number("fate_period", engine.period.into()),
            Some(Fate::Settles(lifespan, period)) => {
                self.number("lifespan", *lifespan);
                self.number("fate_period", *period);
            }
            Some(Fate::Dies(lifespan)) => self.number("lifespan", *lifespan),
            None => {}
        }
    }

    /// Writes the lines, or the JSON object.
    pub fn print(&self, json: bool, out: &mut dyn Write) -> io::Result<()> {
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
