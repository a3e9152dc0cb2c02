//! The second pass: the ground's lines, the start, and what the numbers and presets are.

use super::declarations::check_room;
use super::expressions::{Context, Term};
use super::line::Line;
use super::looks::Asked;
use super::names::{Meaning, read_name};
use super::{Budget, Paragraph, Read, Reader, colours, declarations};
use crate::automata::model::expression::Expr;
use crate::automata::model::operator::Binary;
use crate::automata::model::program::{
    Creature, Measure, Preset, Rule, Shading, Start, Summary, Target,
};
use crate::automata::model::statistic::Statistic;
use crate::base::State;

const MOST_PRESETS: usize = 32;

impl Reader {
    pub(super) fn define(&mut self, Paragraph { head: line, body }: &mut Paragraph) -> Read<()> {
        let at = std::mem::replace(&mut line.at, 0);
        self.leave_the_settling(Some(line))?;
        let named = self.names.get(line.key_at(1));
        match (line.keyword(), named) {
            // The first pass left alone only what starts with no keyword.
            _ if at == 0 && line.has("becomes") && line.key() != "if" => self.ground_rule(line)?,
            _ if at == 0 => return Err(self.unknown_line(line)),
            (Some("creature"), Some(Meaning::Creature(kind))) => return self.creature(kind, body),
            (Some("kernel"), Some(Meaning::Kernel(nth))) => self.kernel(nth, line, body)?,
            (Some("number"), Some(Meaning::Number(nth))) => self.number(nth, line)?,
            (Some("measure"), Some(Meaning::Measure(nth))) => self.measure(nth, line)?,
            (Some("total"), Some(Meaning::Total(nth))) => self.total(nth, line)?,
            (Some("then" | "until"), _) => self.next_phase(line)?,
            (Some("stop"), _) => self.stop(line)?,
            (Some("histogram"), _) => self.histogram(line)?,
            (Some("preset"), _) => self.preset(line)?,
            (Some("start"), _) => self.start(None, line)?,
            _ => return Ok(()),
        }
        line.end()
    }

    fn ground_rule(&mut self, line: &mut Line) -> Read<()> {
        let mut states = Vec::new();
        let mut rule = match self.names.get(line.key()) {
            Some(Meaning::Number(nth)) => {
                line.at += 1;
                line.expect("becomes")?;
                let value = self.terms(line, Context::Ground).value()?;
                Rule {
                    line: line.number,
                    target: Target::Number(nth),
                    condition: Expr::TRUE,
                    value,
                }
            }
            Some(Meaning::Total(nth)) => return self.change_of_a_total(nth, line),
            Some(Meaning::Creature(_) | Meaning::Carried(_)) => {
                let cause = "only the ground changes by such a line. What a creature does is indented under the creature's own line";
                return Err(line.mistake(cause));
            }
            _ => self.change_of_state(line, &mut states)?,
        };
        let is_certain = !matches!((rule.target, &rule.value), (Target::Ground, Expr::At(..)));
        self.check_it_can_apply(rule.target, &states, line)?;
        if line.take("if") {
            let condition = self.terms(line, Context::Ground).condition()?;
            rule.condition = rule.condition.with(Binary::And, condition);
        } else if is_certain {
            let states = states.iter().copied().map(Some).chain(states.is_empty().then_some(None));
            self.unconditional.extend(states.map(|state| (rule.target, state, line.number)));
        }
        self.spend(Budget::Step, rule.cost(), line)?;
        self.note_obstacles_in(&rule);
        self.program.rules.push(rule);
        Ok(())
    }

    fn note_obstacles_in(&mut self, rule: &Rule) {
        let program = &self.program;
        let has = |is_wanted: &dyn Fn(&Expr) -> bool| {
            rule.condition.has(&is_wanted) || rule.value.has(&is_wanted)
        };
        let (line, does) = if has(&Expr::is_random) {
            (rule.line, "uses chance")
        } else if has(&|it| program.is_of_place_or_time(it)) {
            (rule.line, "uses a place, the board's size, the step or a measure")
        } else if has(&|it| !it.suits_rows()) {
            (rule.line, "does more than count or add up the adjacent cells")
        } else if has(&|it| matches!(it, Expr::Around(_, cells, _) if cells.reach() > 1)) {
            let is_usual = has(
                &|it| matches!(it, Expr::Around(_, cells, _) if cells.reach() > 1 && *cells == program.neighbours),
            );
            let line = if is_usual { self.neighbours_line } else { rule.line };
            (line, "looks further than the adjacent cells")
        } else {
            return;
        };
        self.note_obstacle(line, does);
    }

    /// Refuses a line that an earlier one always overrides. No `states` means every cell.
    fn check_it_can_apply(&self, target: Target, states: &[State], line: &Line) -> Read<()> {
        let earlier = |state: Option<State>| {
            let mut lines = self.unconditional.iter();
            lines.find(|it| it.0 == target && (it.1.is_none() || it.1 == state)).map(|it| it.2)
        };
        let each: Option<Vec<_>> = states.iter().map(|&state| earlier(Some(state))).collect();
        match earlier(None).or(each.and_then(|lines| lines.into_iter().min())) {
            Some(number) => Err(line.mistake_since(
                0,
                format!("this line never applies: line {number} has no condition, and the first line that applies wins. Move this one above it"),
            )),
            None => Ok(()),
        }
    }

    fn change_of_state(&mut self, line: &mut Line, states: &mut Vec<State>) -> Read<Rule> {
        let mut condition = Expr::TRUE;
        if !line.take("any") {
            states.push(self.state(line)?);
            while line.take("or") {
                states.push(self.state(line)?);
            }
            condition = Expr::any(states.iter().map(|&it| Expr::Read(Target::Ground).is(it)));
        }
        line.expect("becomes")?;
        let mut terms = self.terms(line, Context::Ground);
        let value = match terms.place()? {
            Some(place) => {
                // Beyond a wall there is nothing to become.
                condition = condition.with(Binary::And, place.at(Expr::TRUE));
                place.at(Expr::Read(Target::Ground))
            }
            None => terms.new_state()?,
        };
        Ok(Rule { line: line.number, target: Target::Ground, condition, value })
    }

    pub(super) fn state(&self, line: &mut Line) -> Read<State> {
        let state = |it| if let Meaning::State(state) = it { Some(state) } else { None };
        self.names.expect(line, "state", state)
    }

    fn number(&mut self, nth: usize, line: &mut Line) -> Read<()> {
        line.at = 2;
        if line.take("=") {
            let value = self.terms(line, Context::FirstValue).value()?;
            self.spend(Budget::Start, value.cost(), line)?;
            self.program.numbers[nth].first_value = value;
        }
        if line.take("missing") {
            line.expect("is")?;
            self.program.numbers[nth].missing = Some(self.state(line)?);
        }
        if line.take("shown") {
            self.program.numbers[nth].shown = Some(super::appearance::shading(line)?);
        }
        Ok(())
    }

    fn preset(&mut self, line: &mut Line) -> Read<()> {
        line.at = 1;
        check_room(line, self.program.presets.len(), MOST_PRESETS, "presets")?;
        let mut preset = Preset {
            name: read_name(line, "a name for the preset")?,
            values: Vec::new(),
            shares: Vec::new(),
            size: None,
        };
        if preset.name == Preset::CUSTOM
            || self.program.presets.iter().any(|it| it.name == preset.name)
        {
            return Err(line.mistake_since(1, "this name is taken"));
        }
        line.expect(":")?;
        self.preset_value(&mut preset, line)?;
        while line.take(",") {
            self.preset_value(&mut preset, line)?;
        }
        self.program.presets.push(preset);
        Ok(())
    }

    /// Reads the value that a preset gives to a slider, to a start share or to the size.
    fn preset_value(&self, preset: &mut Preset, line: &mut Line) -> Read<()> {
        let (start, meaning) = (line.at, self.names.get(line.key()));
        let species = match meaning {
            Some(Meaning::State(state)) => Some(state),
            Some(Meaning::Creature(kind)) => Some(self.program.state_of(kind)),
            _ => None,
        };
        if line.take("size") {
            line.expect("=")?;
            preset.size = Some(declarations::size(line)?);
        } else if let Some(state) = species {
            self.program.share_of(state).ok_or_else(|| {
                line.mistake(
                    "a preset can change a start share, and this has none: write start on its line",
                )
            })?;
            line.at += 1;
            line.expect("=")?;
            preset.shares.push((state, declarations::start_share(line)?));
        } else {
            let slider = |it| if let Meaning::Slider(nth) = it { Some(nth) } else { None };
            let nth = self.names.expect(line, "slider", slider)?;
            line.expect("=")?;
            let (slider, value) = (&self.program.sliders[nth], line.literal()?.value);
            if !slider.range.contains(&value) || (slider.is_whole && value.fract() != 0.0) {
                return Err(line.mistake_since(start, "the slider cannot have this value"));
            }
            preset.values.push((nth, value));
        }
        Ok(())
    }

    /// Reads a `start` line. Under a creature's line, it is for that kind only.
    pub(super) fn start(&mut self, kind: Option<Creature>, line: &mut Line) -> Read<()> {
        line.at = 1;
        let is_counted = (line.literal_at(0).is_some()
            || matches!(self.names.get(line.key()), Some(Meaning::Slider(_))))
            && self.names.get(line.key_at(1)).is_some_and(Meaning::is_a_species);
        if line.literal_at(0).is_some_and(|it| is_counted && !it.is_whole) {
            return Err(line.mistake("here, write how many. A share goes on the state's or the creature's own line, after start"));
        }
        let count =
            is_counted.then(|| self.terms(line, Context::FirstValue).arithmetic()).transpose()?;
        let wanted = |meaning| match meaning {
            Meaning::State(state) => Some((Target::Ground, Some(state))),
            Meaning::Creature(kind) => Some((Target::Creature, Some(kind))),
            Meaning::Number(nth) => Some((Target::Number(nth), None)),
            Meaning::Carried(nth) => Some((Target::Carried(nth), None)),
            _ => None,
        };
        let (target, state) = self.names.expect(line, "state, creature or number", wanted)?;
        let mut condition = Expr::TRUE;
        if let Some(kind) = kind {
            if !matches!(target, Target::Carried(nth) if self.owners[nth].has(kind)) {
                let cause = "under a creature, a start line is for a number that the creature has: take the indentation away";
                return Err(line.mistake_since(0, cause));
            }
            condition = self.holds(Meaning::Creature(kind));
        }
        let value = match state {
            Some(state) => Expr::Constant(state.into()),
            None => line.expect("=").and_then(|()| self.terms(line, Context::Start).value())?,
        };
        if line.take("where") || line.key() == "at" {
            condition = condition.with(Binary::And, self.terms(line, Context::Start).condition()?);
        } else if line.literal_at(0).is_some() {
            return Err(
                line.mistake("a share goes on the state's or the creature's own line, after start")
            );
        } else if is_counted {
            condition = if target == Target::Creature {
                self.is_not_solid()
            } else {
                Expr::Read(Target::Ground).is(0)
            };
        } else if state.is_some() {
            return Err(
                line.expected("where it goes, such as \"at the middle\" or \"where x < 10\"")
            );
        }
        let sees_a_creature = |it: &Expr| matches!(it, Expr::Read(Target::Creature) | Expr::Has(_));
        if target < Target::Creature
            && [&condition, &value].iter().any(|it| it.has(&sees_a_creature))
        {
            let cause = "the ground starts before there are creatures: give it the same place as the creature";
            return Err(line.mistake_since(0, cause));
        } else if let (Target::Creature, Some(kind)) = (target, state) {
            self.spend_on_creating(kind, Budget::Start, line);
        }
        let rule = Rule { line: line.number, target, condition, value };
        // Each line is a pass over the grid, however little it does.
        self.spend(Budget::Start, 10 + rule.cost(), line)?;
        self.program.starts.push(Start { rule, is_under_a_creature: kind.is_some(), count });
        Ok(())
    }

    /// Adds colours and a measure, so that every model shows something on the canvas and the plot.
    pub(super) fn fill_in_defaults(&mut self) {
        let program = &self.program;
        let is_only_numbers = program.species().next().is_none();
        if is_only_numbers && program.measures.is_empty() {
            let name = format!("mean_{}", program.numbers[0].name);
            let asked = Asked { wanted: Expr::TRUE, value: Expr::Read(Target::Number(0)) };
            self.aggregates.clear();
            let sum = self.aggregate(Summary::Of(Statistic::Sum), asked);
            let formula = self.formula_of(sum.with(Binary::Divide, Term::cells().expr));
            let measure =
                Measure { name, colour: colours::unnamed(0), slot: self.new_slot(), formula };
            self.program.measures.push(measure);
        }
        let program = &mut self.program;
        if is_only_numbers && program.numbers.iter().all(|it| it.shown.is_none()) {
            program.numbers[0].shown =
                Some(Shading { from: 0.0, to: 1.0, colours: Vec::new(), is_smooth: false });
        }
        let taken: Vec<_> = program.species().map(|it| it.1.colour).collect();
        let mut spare = (0..50).map(colours::unnamed).filter(|it| !taken.contains(it));
        let mut next_colour = || spare.next().unwrap_or(colours::unnamed(0));
        let shown: Vec<_> = program.numbers.iter_mut().filter_map(|it| it.shown.as_mut()).collect();
        let is_alone = program.states.len() <= 1 && shown.len() == 1;
        for shading in shown.into_iter().filter(|it| it.colours.is_empty()) {
            shading.colours = if is_alone { colours::HEAT.into() } else { vec![next_colour()] };
        }
        program.measures.iter_mut().for_each(|measure| measure.colour = next_colour());
    }
}
