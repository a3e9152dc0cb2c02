//! One table for an automaton's parameters: each row ties a name to a field of a plain record.

use std::ops::RangeInclusive;

use super::{Amount, Parameter, Role, Value};
use crate::base::Error;

type Reader<Record> = Box<dyn Fn(&mut Record) -> Value + Send + Sync>;
type Writer<Record> = Box<dyn Fn(&mut Record, &Value) + Send + Sync>;

struct Row<Record> {
    /// The parameter, at its default value.
    parameter: Parameter,
    read: Reader<Record>,
    write: Writer<Record>,
}

/// Describes the fields of a `Record` as parameters, and sets them from typed values.
///
/// ```
/// use casimulator_core::interface::{ParameterTable, Value};
///
/// #[derive(Clone)]
/// struct Rates { growth: f64 }
///
/// let table = ParameterTable::new(Rates { growth: 0.1 })
///     .real("growth", "The chance that a tree grows.", 0.0..=1.0, |rates| &mut rates.growth);
/// let mut rates = table.defaults();
/// table.set(&mut rates, "growth", &Value::Real(0.5, 0.0..=1.0))?;
/// assert_eq!(rates.growth, 0.5);
/// assert_eq!(table.list(&rates)[0].default.to_string(), "0.1");
/// # Ok::<(), casimulator_core::base::Error>(())
/// ```
#[must_use]
pub struct ParameterTable<Record> {
    defaults: Record,
    rows: Vec<Row<Record>>,
    role: Role,
}

impl<Record: Clone + 'static> ParameterTable<Record> {
    /// A table with no rows yet. Its parameters take their defaults from `defaults`.
    pub fn new(defaults: Record) -> Self {
        Self { defaults, rows: Vec::new(), role: Role::Rule }
    }

    /// Sets the role of the rows that follow. It is [`Role::Rule`] at first.
    pub fn role(self, role: Role) -> Self {
        Self { role, ..self }
    }

    /// Adds a whole number.
    pub fn whole(
        self,
        name: &str,
        about: &str,
        range: RangeInclusive<u32>,
        field: impl Fn(&mut Record) -> &mut u32 + Clone + Send + Sync + 'static,
    ) -> Self {
        let wrap = move |number: &u32| Value::Whole(*number, range.clone());
        self.row(name, about, field, wrap, |value| match value {
            Value::Whole(number, _) => Some(*number),
            _ => None,
        })
    }

    /// Adds a real number.
    pub fn real(
        self,
        name: &str,
        about: &str,
        range: RangeInclusive<f64>,
        field: impl Fn(&mut Record) -> &mut f64 + Clone + Send + Sync + 'static,
    ) -> Self {
        let wrap = move |number: &f64| Value::Real(*number, range.clone());
        self.row(name, about, field, wrap, |value| match value {
            Value::Real(number, _) => Some(*number),
            _ => None,
        })
    }

    /// Adds a number of cells.
    pub fn amount(
        self,
        name: &str,
        about: &str,
        field: impl Fn(&mut Record) -> &mut Amount + Clone + Send + Sync + 'static,
    ) -> Self {
        self.row(
            name,
            about,
            field,
            |amount| Value::Amount(*amount),
            |value| match value {
                Value::Amount(amount) => Some(*amount),
                _ => None,
            },
        )
    }

    /// Adds a choice among `words`, each of which stands for the same place in `meanings`.
    pub fn choice<T: Copy + PartialEq + Send + Sync + 'static, const N: usize>(
        self,
        name: &str,
        about: &str,
        (words, meanings): (&'static [&'static str; N], [T; N]),
        field: impl Fn(&mut Record) -> &mut T + Clone + Send + Sync + 'static,
    ) -> Self {
        let pairs = move || words.iter().copied().zip(meanings);
        let wrap = move |meaning: &T| {
            let word = pairs().find(|pair| pair.1 == *meaning).map_or("", |pair| pair.0);
            Value::choice(word, words)
        };
        self.row(name, about, field, wrap, move |value| match value {
            Value::Choice(word, _) => pairs().find(|pair| word == pair.0).map(|pair| pair.1),
            _ => None,
        })
    }

    /// Adds a field that is kept as a [`Value`].
    pub(crate) fn value(
        self,
        name: &str,
        about: &str,
        field: impl Fn(&mut Record) -> &mut Value + Clone + Send + Sync + 'static,
    ) -> Self {
        self.row(name, about, field, Value::clone, |value| Some(value.clone()))
    }

    fn row<T>(
        mut self,
        name: &str,
        about: &str,
        field: impl Fn(&mut Record) -> &mut T + Clone + Send + Sync + 'static,
        wrap: impl Fn(&T) -> Value + Send + Sync + 'static,
        unwrap: impl Fn(&Value) -> Option<T> + Send + Sync + 'static,
    ) -> Self {
        let default = wrap(field(&mut self.defaults));
        let same_field = field.clone();
        self.rows.push(Row {
            parameter: Parameter::new(name, about, self.role, default),
            read: Box::new(move |record| wrap(same_field(record))),
            write: Box::new(move |record, value| {
                if let Some(value) = unwrap(value) {
                    *field(record) = value;
                }
            }),
        });
        self
    }

    /// The record with every parameter at its default.
    pub fn defaults(&self) -> Record {
        self.defaults.clone()
    }

    /// Implements [`parameters`](super::CellularAutomaton::parameters) for `record`.
    pub fn list(&self, record: &Record) -> Vec<Parameter> {
        let mut record = record.clone();
        let now = |row: &Row<Record>| Parameter {
            value: (row.read)(&mut record),
            ..row.parameter.clone()
        };
        self.rows.iter().map(now).collect()
    }

    /// Implements [`set_value`](super::CellularAutomaton::set_value). It refuses an unknown name,
    /// and a value of another type or outside the range.
    pub fn set(&self, record: &mut Record, name: &str, value: &Value) -> Result<(), Error> {
        let parameter = Parameter::find(name, self.list(record))?;
        parameter.check(value)?;
        for row in self.rows.iter().filter(|row| row.parameter.name == parameter.name) {
            (row.write)(record, value);
        }
        Ok(())
    }
}
