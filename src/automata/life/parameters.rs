//! What can be set on a Life board. A change of rule keeps the cells.

use super::plane::Choice;
use super::rule::{Counts, Rule, RuleFamily};
use super::{Contents, Life, LifeConfig, recentred};
use crate::automaton::{
    Amount, Parameter, Role, Value, parse_choice, parse_digits, unknown_parameter,
};
use crate::base::bounds::split_bounds;
use crate::base::{Error, Extent};

impl LifeConfig {
    pub(super) fn parameters(&self) -> Vec<Parameter> {
        let about = "A rule's name or string, or the name of a .rule file.";
        let mut parameters =
            vec![Parameter::new("rule", about, Role::Rule, Value::Rule(self.rule.name.clone()))];
        if let Some(Counts { birth, survival, neighbours }) = self.rule.counts() {
            let counts = |name, about, chosen| {
                Parameter::new(name, about, Role::Rule, Value::Digits(chosen, neighbours.count()))
            };
            parameters.push(counts(
                "birth",
                "The counts of live neighbours at which a dead cell is born.",
                birth,
            ));
            parameters.push(counts(
                "survival",
                "The counts of live neighbours at which a live cell survives.",
                survival,
            ));
        }
        let about = "The chance that a cell of a random start is alive.";
        parameters.push(Parameter::new(
            "density",
            about,
            Role::Start(1),
            Value::Amount(self.density),
        ));
        if self.has_two_engines() {
            let about = "Tiles suit chaos, and HashLife regular patterns. Auto finds the faster.";
            let engine = Value::Choice(Choice::NAMES[self.engine as usize], Choice::NAMES);
            parameters.push(Parameter::new("engine", about, Role::Engine, engine));
        }
        parameters
    }

    fn has_two_engines(&self) -> bool {
        self.extent == Extent::Plane && !matches!(self.rule.family, RuleFamily::Larger(_))
    }
}

impl Life {
    pub(super) fn set(&mut self, name: &str, value: &str) -> Result<(), Error> {
        let config = &mut self.config;
        match (name, config.rule.counts()) {
            ("rule", _) => self.set_rule(value)?,
            ("birth" | "survival", Some(mut counts)) => {
                let list = if name == "birth" { &mut counts.birth } else { &mut counts.survival };
                *list = parse_digits(name, value, counts.neighbours.count())?;
                let rule = config.rule.respelled(counts);
                self.set_rule(&rule)?;
            }
            ("density", _) => config.density = Amount::parse(name, value)?,
            ("engine", _) if config.has_two_engines() => {
                let config = LifeConfig {
                    engine: Choice::ALL[parse_choice(name, value, Choice::NAMES)?],
                    ..config.clone()
                };
                *self = Self::assemble(config, self.container.contents()?, self.generation)?;
            }
            _ => return Err(unknown_parameter(name, &config.parameters())),
        }
        Ok(())
    }

    /// The text may end in new bounds.
    fn set_rule(&mut self, text: &str) -> Result<(), Error> {
        let (old, (text, extent)) = (&self.config, split_bounds(text)?);
        let mut new = LifeConfig {
            rule: Rule::find(text, &old.rule_sources)?,
            extent: extent.unwrap_or(old.extent),
            ..old.clone()
        };
        // A density that the user has not touched goes with the rule.
        if old.density == Amount::Percent(old.rule.lively_density()) {
            new.density = Amount::Percent(new.rule.lively_density());
        }
        let mut contents = self.container.contents()?;
        if (old.rule.last_state(), new.rule.last_state()) != (1, 1) || new.extent != old.extent {
            let cells = contents
                .into_cells()?
                .with_states(|state| old.rule.state_under(&new.rule, state))?;
            let cells = recentred(&cells, old.extent, new.extent)?;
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
