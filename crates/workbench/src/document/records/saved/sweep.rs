//! A sweep's plan and rows, as they are saved.

use casimulator_core::base::{Colour, Generation, Progress, limits};
use casimulator_core::catalog::Setup;
use casimulator_core::experiments::Schedule;
use casimulator_core::experiments::sweep::{Ending, Order, Outcome, Plan, Row};
use casimulator_core::interface::{Counting, Format, Pattern, Quantity, RuleText, Series, Studies};
use serde::{Deserialize, Serialize};

use super::{Cause, MOST_NAMES, are_sound, tame};
use crate::{Conditions, Results, SweepRun};

/// The most combinations of values. A front end draws each of them, whether it has a row or not.
const MOST_COMBINATIONS: u64 = 20_000;
const MOST_VARIED: usize = 16;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct SavedSweep {
    plan: SavedPlan,
    series: Vec<SavedSeries>,
    species: usize,
    can_end: bool,
    conditions: Conditions,
    rows: Vec<SavedRow>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct SavedPlan {
    /// The id of the automaton.
    kind: Option<String>,
    rule: Option<String>,
    /// The model or the rule file that `rule` names.
    text: Option<String>,
    /// The board that each run starts from, as a world file.
    board: Option<String>,
    /// The maps and tables that each random start has, as a world file with no cells.
    #[serde(skip_serializing_if = "Option::is_none")]
    data: Option<String>,
    size: Option<String>,
    is_unbounded: bool,
    density: Option<f64>,
    seed: Option<u64>,
    settings: Vec<(String, String)>,
    varied: Vec<(String, Vec<String>)>,
    repeats: u32,
    steps: Generation,
    burn_in: Option<Generation>,
    changes: Vec<String>,
    is_nested: bool,
    counts_every_state: bool,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct SavedSeries {
    name: String,
    colour: [u8; 3],
    is_a_measure: bool,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct SavedRow {
    run: u64,
    from: Generation,
    ended: Option<Generation>,
    outcomes: Vec<SavedOutcome>,
}

/// The last value, the mean, the extremes and the extinction. Values are text, which holds a count
/// of any size exactly.
type SavedOutcome = (String, Option<f64>, Option<[String; 2]>, Option<Generation>);

impl SavedSweep {
    pub(super) fn of(sweep: &SweepRun) -> Result<Self, Cause> {
        check_shape(&sweep.plan)?;
        // The job and the window wait while the results are locked.
        let Results { series, species, can_end, conditions, rows } = sweep.results().clone();
        let series = series.into_iter().map(|it| SavedSeries {
            is_a_measure: it.count().is_none(),
            colour: it.colour.0,
            name: it.name,
        });
        Ok(Self {
            plan: SavedPlan::of(sweep)?,
            series: series.collect(),
            species,
            can_end,
            conditions,
            rows: rows.values().map(SavedRow::of).collect(),
        })
    }

    pub(super) fn into_run(self, setup: &Setup) -> Result<SweepRun, Cause> {
        let Self { plan, series, species, can_end, conditions, rows } = self;
        let plan = plan.into_plan(setup)?;
        check_shape(&plan)?;
        if species > series.len() || series.len() > MOST_NAMES || !are_sound(&conditions) {
            return Err(Studies::DAMAGED);
        }
        let series = Vec::from_iter(series.into_iter().map(|it| Series {
            name: it.name,
            colour: Colour(it.colour),
            value: if it.is_a_measure { Quantity::Real(0.0) } else { Quantity::Count(0) },
        }));
        // Each row gets a copy of its values, so a small file could stand for a vast table.
        let longest = |values: &[String]| values.iter().map(String::len).max().unwrap_or(0);
        let each: usize = plan.varied.iter().map(|it| size_of::<String>() + longest(&it.1)).sum();
        if rows.len().saturating_mul(each) > Studies::MOST_BYTES {
            return Err(Studies::TOO_LARGE);
        }
        let rows = rows.into_iter().map(|it| Some((it.run, it.into_row(&plan, &series, can_end)?)));
        let rows = rows.collect::<Option<_>>().ok_or(Studies::DAMAGED)?;
        Ok(SweepRun::with_results(plan, Results { series, species, can_end, conditions, rows }))
    }
}

fn check_shape(plan: &Plan) -> Result<(), Cause> {
    match plan.runs().checked_div(plan.repeats.into()) {
        _ if plan.varied.len() > MOST_VARIED => {
            Err("the sweep varies more than 16 parameters, the limit")
        }
        Some(1..=MOST_COMBINATIONS) => Ok(()),
        Some(1..) => Err("the sweep has more than 20,000 combinations, the limit"),
        _ => Err("the sweep has no runs"),
    }
}

impl SavedPlan {
    fn of(sweep: &SweepRun) -> Result<Self, Cause> {
        let (plan, setup) = (&*sweep.plan, &sweep.plan.setup);
        let (model, board) = match &plan.pattern {
            Some(pattern) if pattern.is_a_text() => (pattern.rule_sources.embedded.as_ref(), None),
            board => (None, board.as_ref()),
        };
        let as_a_world = |board: &Pattern| {
            let mut bytes = Vec::new();
            board.write(&mut bytes, Format::World).map_err(|_| Studies::TOO_LARGE)?;
            Ok::<_, Cause>(String::from_utf8_lossy(&bytes).into_owned())
        };
        let loaded_data = sweep.loaded_data();
        Ok(Self {
            kind: setup.kind.as_ref().map(|kind| kind.id().to_string()),
            rule: setup.rule.clone().or(model.map(|it| it.name.clone())),
            text: sweep.own_text().or(model).map(|it| it.text.to_string()),
            board: board.map(as_a_world).transpose()?,
            data: (!loaded_data.is_empty())
                .then(|| as_a_world(&Pattern { loaded_data, ..Pattern::blank() }))
                .transpose()?,
            size: setup.size.map(|size| size.to_string()),
            is_unbounded: setup.is_unbounded,
            density: setup.density,
            seed: setup.seed,
            settings: setup.settings.clone(),
            varied: plan.varied.clone(),
            repeats: plan.repeats,
            steps: plan.steps,
            burn_in: plan.burn_in,
            changes: plan.schedule.changes().iter().map(ToString::to_string).collect(),
            is_nested: plan.order == Order::Nested,
            counts_every_state: plan.counting == Counting::EveryState,
        })
    }

    fn into_plan(self, usual: &Setup) -> Result<Plan, Cause> {
        let Self { is_unbounded, density, seed, settings, .. } = self;
        let size = self.size.map(|it| it.parse()).transpose().map_err(|_| Studies::DAMAGED)?;
        let mut setup =
            Setup { size, is_unbounded, density, seed, settings, ..usual.for_any_board() };
        let text = self.rule.as_ref().zip(self.text).map(|(rule, text)| RuleText::new(rule, &text));
        setup.rule_sources.embedded = text.clone();
        // With its automaton chosen, a rule is never taken for the path of a file.
        let kind = match (&self.kind, &self.rule) {
            (Some(id), _) => {
                Some(usual.registry.get(id).ok_or("the sweep's automaton is unknown")?)
            }
            (None, rule) => {
                rule.as_ref().map(|it| usual.registry.kind_for(it, &setup.rule_sources))
            }
        };
        if let Some((language, text)) = kind.and_then(|it| it.language).zip(text) {
            let mut own = language.rule_text(&text.text, &text);
            own.name = text.name;
            setup.rule_sources.embedded = Some(own);
        }
        (setup.kind, setup.rule) = (kind.cloned(), self.rule);
        let read = |world: String| {
            let (name, unwatched) = ("the sweep's board", &Progress::default());
            Pattern::read_within(name, world.as_bytes(), usual.budget(), unwatched)
        };
        let board = self.board.map(read).transpose().map_err(|_| Studies::DAMAGED)?;
        let data = self.data.map(read).transpose().map_err(|_| Studies::DAMAGED)?;
        setup.inputs = data.into_iter().flat_map(|it| it.loaded_data).map(Into::into).collect();
        let changes: Result<_, _> = self.changes.iter().map(|it| it.parse()).collect();
        let mut plan = Plan::new(setup, board, self.varied, self.repeats, self.steps);
        plan.burn_in = self.burn_in;
        plan.schedule = Schedule::new(changes.map_err(|_| Studies::DAMAGED)?);
        plan.order = if self.is_nested { Order::Nested } else { Order::Even };
        plan.counting =
            if self.counts_every_state { Counting::EveryState } else { Counting::Usual };
        Ok(plan)
    }
}

impl SavedRow {
    fn of(row: &Row) -> Self {
        let outcomes = row.outcomes.iter().map(|it| {
            let extremes = it.extremes.map(|both| both.map(|value| value.to_string()));
            (it.last.to_string(), it.mean.map(tame), extremes, it.extinct)
        });
        let (run, from, ended) = (row.index, row.first_generation, row.ending.generation());
        Self { run, from, ended, outcomes: outcomes.collect() }
    }

    /// The row, unless it does not suit the plan.
    fn into_row(self, plan: &Plan, series: &[Series], can_end: bool) -> Option<Row> {
        limits::generation_after(self.from, plan.steps).ok()?;
        (self.run < plan.runs() && self.outcomes.len() == series.len()).then_some(())?;
        let outcome = |((last, mean, extremes, extinct), series): (SavedOutcome, &Series)| {
            let value = |text: &str| match series.value {
                Quantity::Count(_) => text.parse().ok().map(Quantity::Count),
                Quantity::Real(_) => text.parse().ok().map(tame).map(Quantity::Real),
            };
            let extremes = match extremes {
                Some([least, most]) => Some([value(&least)?, value(&most)?]),
                None => None,
            };
            Some(Outcome { last: value(&last)?, mean: mean.map(tame), extremes, extinct })
        };
        let outcomes = self.outcomes.into_iter().zip(series).map(outcome).collect::<Option<_>>()?;
        let ending = match can_end {
            true => self.ended.map_or(Ending::NotReached, Ending::At),
            false => Ending::Endless,
        };
        Some(plan.row_with(self.run, outcomes, self.from, ending))
    }
}
