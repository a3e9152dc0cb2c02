//! What can be set on a model: its text, its sliders and presets, its edges and its start shares.

use super::automaton::{Model, Stage};
use super::definition::Config;
use super::engine::{Engine, grid_shape};
use super::program::{Preset, Slider};
use crate::base::{Edges, Error, Extent, Size};
use crate::interface::{CellularAutomaton, Parameter, Role, Value};

fn slider_value(slider: &Slider, value: f64) -> Value {
    let range = slider.range.clone();
    match slider.is_whole {
        true => Value::Whole(value as u32, *range.start() as u32..=*range.end() as u32),
        false => Value::Real(value, range),
    }
}

fn edges_value(edges: Edges) -> Value {
    Value::choice(if edges == Edges::Wrap { "wrap" } else { "walls" }, &["wrap", "walls"])
}

impl Config {
    /// The first preset that the sliders, the shares and this size match, or else "custom".
    fn preset(&self, size: Option<Size>) -> Value {
        let is_chosen = |preset: &Preset| {
            preset.values.iter().all(|&(nth, it)| self.sliders[nth] == it)
                && preset.shares.iter().all(|it| self.shares.contains(it))
                // A size tells presets apart only if nothing else does.
                && (preset.size == size || preset.values.len() + preset.shares.len() > 0)
        };
        let (presets, names) = (&self.program().presets, &self.definition.preset_names);
        Value::Choice(
            names[presets.iter().position(is_chosen).unwrap_or(presets.len())].clone(),
            names.clone(),
        )
    }
}

impl Model {
    pub(super) fn engine_parameters(&self) -> Vec<Parameter> {
        let Engine::Life(life) = &self.engine else { return Vec::new() };
        life.parameters().into_iter().filter(|it| it.role == Role::Engine).collect()
    }

    /// The text comes first, since the others depend on it.
    pub(super) fn list_parameters(&self) -> Vec<Parameter> {
        let (config, program) = (&self.config, self.config.program());
        let text = Value::RuleFile(config.definition.text.clone());
        let mut all = vec![Parameter::new(Parameter::RULE, "The model's text.", Role::Rule, text)];
        if !program.presets.is_empty() {
            let usual = Config::new(config.definition.clone(), 0).preset(Some(program.size));
            let about = match program
                .presets
                .iter()
                .any(|it| it.size.is_some() || !it.shares.is_empty())
            {
                true => {
                    "Sets several sliders at once. Its size and its counts are for a new start, as Restart makes."
                }
                false => "Sets several sliders at once.",
            };
            let preset = Parameter::new("preset", about, Role::Rule, usual);
            all.push(Parameter { value: config.preset(self.info.extent.size()), ..preset });
        }
        for (slider, &value) in program.sliders.iter().zip(&config.sliders) {
            let default = slider_value(slider, slider.default);
            all.push(Parameter {
                value: slider_value(slider, value),
                is_percent: slider.is_percent,
                ..Parameter::new(&slider.name, &slider.about, Role::Rule, default)
            });
        }
        if let Some(edges) = grid_shape(self.info.extent).and(self.info.extent.edges()) {
            let about = "Whether the edges wrap around or are walls.";
            let default = Parameter::new("edges", about, Role::Rule, edges_value(program.edges));
            all.push(Parameter { value: edges_value(edges), ..default });
        }
        let defaults = program.species().filter_map(|(_, it)| Some((&it.name, it.share?)));
        for ((name, default), &(state, share)) in defaults.zip(&config.shares) {
            let about = "How much of it a random start holds: a count, or a share of the board.";
            let default = Parameter::new(name, about, Role::Start(state), Value::Amount(default));
            all.push(Parameter { value: Value::Amount(share), ..default });
        }
        all.extend(self.engine_parameters());
        all
    }

    pub(super) fn set(&mut self, name: &str, value: &Value) -> Result<(), Error> {
        let parameter = Parameter::find(name, self.list_parameters())?;
        parameter.check(value)?;
        let (mut config, mut extent) = (self.config.clone(), self.info.extent);
        let slider = config.program().sliders.iter().position(|it| it.name == parameter.name);
        match (value, parameter.role, slider) {
            (_, Role::Engine, _) if let Engine::Life(life) = &mut self.engine => {
                return life.set_value(name, value);
            }
            (Value::RuleFile(text), ..) => return self.revise(text),
            (Value::Rule(name), ..) if *name == self.info.rule => return Ok(()),
            (&Value::Amount(amount), Role::Start(state), _) => {
                self.config
                    .shares
                    .iter_mut()
                    .filter(|it| it.0 == state)
                    .for_each(|it| it.1 = amount);
                return Ok(());
            }
            (&Value::Whole(value, _), _, Some(nth)) => config.sliders[nth] = value.into(),
            (&Value::Real(value, _), _, Some(nth)) => config.sliders[nth] = value,
            (Value::Choice(word, _), ..) if parameter.name == "preset" => {
                for preset in self.config.program().presets.iter().filter(|it| *word == it.name) {
                    preset.values.iter().for_each(|&(nth, it)| config.sliders[nth] = it);
                    for share in &mut config.shares {
                        *share = *preset.shares.iter().find(|it| it.0 == share.0).unwrap_or(share);
                    }
                    // A start that has not run yet is made anew, as it is for a new text.
                    if self.stage == Stage::RandomStart
                        && (preset.size.is_some() || !preset.shares.is_empty())
                    {
                        if let (Extent::Board(size, _), Some(new)) = (&mut extent, preset.size) {
                            *size = new;
                        }
                        return self.random_start(config, extent).map(|model| *self = model);
                    }
                }
            }
            (Value::Choice(word, _), ..) if let Some(size) = extent.size() => {
                extent =
                    Extent::Board(size, if word == "wrap" { Edges::Wrap } else { Edges::Walls });
            }
            _ => {
                return Err(Error::Invalid(
                    "a model's rule is its text: open another file for another".into(),
                ));
            }
        }
        let has_moved_a_slider = config.sliders != self.config.sliders;
        match &mut self.engine {
            Engine::Own(world, _) if extent == self.info.extent => {
                world.replan(config.program(), &config.globals(world.grid().size, 0));
                self.info = config.info(extent);
                self.config = config;
            }
            // A slider or the edges can decide which engine the model runs on.
            _ => {
                let model =
                    self.rebuilt(config, extent, self.engine.contents()?, self.generation())?;
                *self = Self { stage: self.stage, removed: self.removed.clone(), ..model };
            }
        }
        if has_moved_a_slider {
            self.renew_the_numbers_of_given_cells();
        }
        Ok(())
    }
}
