//! Writes a built-in automaton out as a model that does the same.

use std::fmt::Write;

use super::{Opened, Setup};
use crate::base::cells::Cells;
use crate::base::{Error, Point, State};
use crate::formats::{model, text};
use crate::interface::{CellularAutomaton, Edit, Info, Parameter, Pattern, RuleSources, Value};

/// The model of each garden, by its rule.
const GARDENS: [(&str, &str); 2] = [
    ("garden", include_str!("../../../../patterns/models/aunts-and-spiders.model")),
    ("doodlebugs", include_str!("../../../../patterns/models/ants-and-doodlebugs.model")),
];
const LIFE: &str = include_str!("../../../../patterns/models/life.model");

/// Whether [`Setup::written_out`] can give this automaton's rules as a text.
pub fn can_be_written_out(info: &Info, parameters: &[Parameter]) -> bool {
    text_of(info, parameters).is_some()
}

/// The text of a model that does what this automaton does, if we know of one.
fn text_of(info: &Info, parameters: &[Parameter]) -> Option<String> {
    match GARDENS.iter().find(|it| it.0 == info.rule) {
        Some((_, text)) => Some(with_values(text, parameters)),
        None if info.rule == crate::formats::USUAL_RULE => Some(LIFE.into()),
        None => of_counts(info, parameters),
    }
}

/// The model's text, with each slider set to the value of the parameter of the same name.
fn with_values(model: &str, parameters: &[Parameter]) -> String {
    let line_with_value = |line: &str| {
        let (head, tail) = line.strip_prefix("slider ").and(line.split_once('='))?;
        let name = head.split_whitespace().nth(1)?.replace('_', "-");
        let chosen = parameters.iter().find(|it| it.name == name && !it.is_at_default())?;
        let Value::Whole(value, _) = chosen.value else { return None };
        let comment = tail.find('#').map_or("", |at| &tail[at..]);
        Some(format!("{head}= {value} from 1 to {}  {comment}", value.max(30)))
    };
    let lines = text::lines(model).map(|line| line_with_value(line.raw).unwrap_or(line.raw.into()));
    lines.map(|line| line + "\n").collect()
}

/// The text of a model for a relative of Life that depends only on the count of live neighbours.
fn of_counts(info: &Info, parameters: &[Parameter]) -> Option<String> {
    let digits = |name| match parameters.iter().find(|it| it.name == name)?.value {
        Value::Digits(chosen, highest) => Some((chosen, highest)),
        _ => None,
    };
    let ((birth, neighbours), (survival, _)) = (digits("birth")?, digits("survival")?);
    // Life's engines show a rule with a birth at 0 inverted at every other step.
    if birth & 1 == 1
        || info.states.len() > 100
        || info.states.iter().skip(2).any(|it| !it.name.starts_with("dying"))
    {
        return None;
    }
    let list = |chosen: u16| {
        let counts: Vec<_> =
            (0..=neighbours).filter(|it| chosen >> it & 1 == 1).map(|it| it.to_string()).collect();
        (!counts.is_empty()).then(|| counts.join(" or "))
    };
    let names: Vec<_> = info.states.iter().map(|it| it.name.replace(' ', "_")).collect();
    let density = parameters.iter().find(|it| it.name == "density")?.default.to_string();
    let mut text = format!(
        "model {}\nneighbours {neighbours}\n\nstate dead\nstate alive mint start {density}\n",
        info.rule
    );
    for (name, state) in names.iter().zip(&info.states).skip(2) {
        let [red, green, blue] = state.colour.0;
        writeln!(text, "state {name} #{red:02x}{green:02x}{blue:02x}").ok()?;
    }
    text.push('\n');
    if let Some(counts) = list(birth) {
        writeln!(text, "dead becomes alive if count(alive) = {counts}").ok()?;
    }
    let unless_it_survives = list(survival).map(|it| format!(" if count(alive) is not {it}"));
    for (nth, name) in names.iter().enumerate().skip(1) {
        let condition = unless_it_survives.as_deref().filter(|_| nth == 1).unwrap_or_default();
        writeln!(text, "{name} becomes {}{condition}", names[(nth + 1) % names.len()]).ok()?;
    }
    Some(text)
}

/// Converts cells from one automaton's states to another's. States are matched by name if `to` has
/// all the names, and else by number.
pub(super) fn by_name(cells: &Cells, from: &Info, to: &Info) -> Result<Cells, Error> {
    let namesake = |name: &String| to.states.iter().position(|it| it.name == *name);
    let states = from.states.iter().skip(1).map(|it| namesake(&it.name).map(|nth| nth as State));
    match [Some(0)].into_iter().chain(states).collect::<Option<Vec<_>>>() {
        Some(states) => cells.with_states(|it| states.get(usize::from(it)).copied().unwrap_or(it)),
        None => Ok(cells.clone()),
    }
}

impl Setup {
    /// Rebuilds a board with its rules as a model, and the same cells, timers and
    /// edges.
    pub fn written_out(&self, automaton: &dyn CellularAutomaton) -> Result<Opened, Error> {
        let (info, parameters) = (automaton.info(), automaton.parameters());
        let text = text_of(info, &parameters)
            .ok_or_else(|| Error::Invalid(format!("{} cannot be written as a model", info.rule)))?;
        let (notes, text) = (model::notes(&text), model::rule_text(&text, "the model"));
        let (rule, rule_sources) =
            (text.name.clone(), RuleSources { embedded: Some(text), ..RuleSources::default() });
        let sample = self.registry.models().sample(&rule, &rule_sources)?;
        let cells = by_name(&automaton.to_pattern()?.cells, info, sample.info())?;
        let pattern = Pattern {
            notes,
            rule: Some(rule),
            rule_sources,
            extent: info.extent,
            generation: automaton.generation(),
            cells,
            ..Pattern::blank()
        };
        let mut opened = self.open(&pattern)?;
        let model = &mut *opened.automaton;
        for share in parameters
            .iter()
            .filter(|it| matches!(it.value, Value::Amount(_)) && !it.is_at_default())
        {
            model.set_value(
                if share.name == "density" { "alive" } else { &share.name },
                &share.value,
            )?;
        }
        if info.capabilities.has_private_state {
            copy_timers(automaton, model)?;
        }
        Ok(opened)
    }
}

fn copy_timers(
    garden: &dyn CellularAutomaton,
    model: &mut dyn CellularAutomaton,
) -> Result<(), Error> {
    let area = garden.area();
    for at in (0..area.bottom()).flat_map(|y| (0..area.right()).map(move |x| Point::new(x, y))) {
        for name in ["clock", "hunger"] {
            if let Some(value) = garden.number(at, name).filter(|&it| it > 0.0) {
                model.edit(Edit::SetNumber(&[at], name, value))?;
            }
        }
    }
    Ok(())
}
