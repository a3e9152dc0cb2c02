//! What can be set on a Life board. A change of rule keeps the cells.

use super::plane::EngineChoice;
use super::rule::{Counts, Rule, RuleFamily};
use super::{Contents, Life, LifeConfig, check_wrapping, recentred};
use crate::base::bounds::split_bounds;
use crate::base::{Error, Extent};
use crate::interface::{Amount, Parameter, ParameterTable, Role, Value};

#[derive(Clone)]
struct LifeParameters {
    rule: Value,
    birth: Value,
    survival: Value,
    density: Amount,
    engine: EngineChoice,
    colours: Value,
}

impl LifeConfig {
    fn chosen(&self) -> LifeParameters {
        let digits = |list: fn(Counts) -> u16| {
            let counts = self.rule.counts();
            Value::Digits(counts.map_or(0, list), counts.map_or(0, |it| it.neighbours.count()))
        };
        LifeParameters {
            rule: Value::Rule(self.rule.name.clone()),
            birth: digits(|counts| counts.birth),
            survival: digits(|counts| counts.survival),
            density: self.density,
            engine: self.engine,
            colours: Value::Colours(self.colours.clone()),
        }
    }

    /// The rule's string says all about the rule, so its parts never differ from their defaults.
    fn table(&self) -> ParameterTable<LifeParameters> {
        let density = Amount::Percent(self.rule.default_density());
        let defaults = LifeParameters {
            density,
            engine: EngineChoice::Automatic,
            colours: Value::Colours([].into()),
            ..self.chosen()
        };
        let mut table = ParameterTable::new(defaults).value(
            "rule",
            "A rule's name or string, or the name of a .rule file.",
            |it| &mut it.rule,
        );
        if self.rule.counts().is_some() {
            table = table
                .value(
                    "birth",
                    "The counts of live neighbours at which a dead cell is born.",
                    |it| &mut it.birth,
                )
                .value(
                    "survival",
                    "The counts of live neighbours at which a live cell survives.",
                    |it| &mut it.survival,
                );
        }
        table = table.role(Role::Start(1)).amount(
            "density",
            "The chance that a cell of a random start is alive.",
            |it| &mut it.density,
        );
        if self.extent == Extent::Plane
            && matches!(self.rule.family, RuleFamily::Near { .. } | RuleFamily::Lookup(_))
        {
            let about = "Tiles suit chaos, and HashLife regular patterns. Auto finds the faster.";
            table = table.role(Role::Engine).choice(
                "engine",
                about,
                (EngineChoice::NAMES, EngineChoice::ALL),
                |it| &mut it.engine,
            );
        }
        let about = "Colours in place of the rule's own, as in 0:ffffff/1:1040a0.";
        table.role(Role::Look).value("colours", about, |it| &mut it.colours)
    }

    pub(super) fn parameters(&self) -> Vec<Parameter> {
        self.table().list(&self.chosen())
    }
}

impl Life {
    pub(super) fn set(&mut self, name: &str, value: &Value) -> Result<(), Error> {
        let (config, mut chosen) = (&self.config, self.config.chosen());
        config.table().set(&mut chosen, name, value)?;
        match (value, chosen.birth, chosen.survival, config.rule.counts()) {
            (Value::Rule(text), ..) => {
                let (text, extent) = split_bounds(text)?;
                self.set_rule(Rule::find(text, &*config.rule_files)?, extent)
            }
            (Value::RuleFile(file), ..) => {
                self.set_rule(Rule::read(file.clone(), &*config.rule_files)?, None)
            }
            (
                Value::Digits(..),
                Value::Digits(birth, _),
                Value::Digits(survival, _),
                Some(counts),
            ) => {
                let text = config.rule.respelled(Counts { birth, survival, ..counts });
                self.set_rule(Rule::find(&text, &*config.rule_files)?, None)
            }
            (Value::Colours(colours), ..) => {
                self.config.colours = colours.clone();
                self.info = self.config.info();
                Ok(())
            }
            _ if chosen.engine != config.engine => {
                let config = LifeConfig { engine: chosen.engine, ..config.clone() };
                *self = Self::assemble(config, self.container.contents()?, self.generation)?;
                Ok(())
            }
            _ => {
                self.config.density = chosen.density;
                Ok(())
            }
        }
    }

    fn set_rule(&mut self, rule: Rule, extent: Option<Extent>) -> Result<(), Error> {
        let old = &self.config;
        let mut new = LifeConfig { rule, extent: extent.unwrap_or(old.extent), ..old.clone() };
        check_wrapping(new.extent, new.rule.lattice())?;
        // A density that the user has not touched goes with the rule.
        if old.density == Amount::Percent(old.rule.default_density()) {
            new.density = Amount::Percent(new.rule.default_density());
        }
        if old.rule.last_state() != new.rule.last_state() {
            // The states mean something else now.
            new.colours.clear();
        }
        let mut contents = self.container.contents()?;
        if (old.rule.last_state(), new.rule.last_state()) != (1, 1) || new.extent != old.extent {
            let cells = contents
                .into_cells()?
                .with_states(|state| old.rule.state_under(&new.rule, state))?;
            let cells = recentred(&cells, old.extent, new.extent, new.rule.lattice())?;
            if cells.population() > 0 && !new.extent.rect().encloses(cells.bounding_box()) {
                return Err(Error::Invalid(format!(
                    "some cells would lie outside a board of {}",
                    new.extent
                )));
            }
            contents = Contents::Tree(cells);
        }
        *self = Self::assemble(new, contents, self.generation)?;
        Ok(())
    }
}
