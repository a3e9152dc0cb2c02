//! The garden behind the [`CellularAutomaton`] trait, and its two entries in the registry.

use super::creature::Timers;
use super::events::Events;
use super::{EMPTY, Garden, PREDATOR, PREY, Preset};
use crate::base::cells::CellsBuilder;
use crate::base::{Error, Extent, Generation, Point, State, Stop};
use crate::interface::{
    BuildArgs, CellularAutomaton, Census, Edit, Info, Kind, Parameter, Pattern, Picture, Snapshot,
    Value, advance_by_steps, snapshot_by_clone,
};

pub(crate) fn kinds() -> [Kind; 2] {
    let kind = |preset: Preset, title, about| {
        let spec = preset.spec();
        Kind::new(spec.rule, title, about, move |args| build(preset, args)).edges(spec.edges)
    };
    [
        kind(
            Preset::AuntsAndSpiders,
            "Aunts and spiders",
            "Spiders hunt aunts, and their numbers rise and fall in turn.",
        ),
        kind(
            Preset::AntsAndDoodlebugs,
            "Ants and doodlebugs",
            "The classroom classic: doodlebugs hunt ants inside four walls.",
        ),
    ]
}

fn build(preset: Preset, args: &BuildArgs<'_>) -> Result<Garden, Error> {
    let Extent::Board(size, edges) = args.extent else {
        return Err(Error::Invalid("a garden needs a board that is bounded both ways".into()));
    };
    let mut garden = Garden::with_preset(preset, size.width, size.height, args.seed)?;
    garden.grid.states = args.board(&garden.info)?.1;
    garden.set_edges(edges)?;
    garden.generation = args.generation;

    if let Some(private_state) = args.private_state {
        let random = garden.grid.restore_timers(private_state)?;
        if !args.is_seed_chosen {
            garden.grid.random = random;
        }
    }
    Ok(garden)
}

impl Garden {
    fn index_of(&self, at: Point) -> Option<usize> {
        Some(self.grid.place(at.x.try_into().ok()?, at.y.try_into().ok()?)?.index())
    }
}

impl CellularAutomaton for Garden {
    fn info(&self) -> &Info {
        &self.info
    }

    fn generation(&self) -> Generation {
        self.generation
    }

    fn advance(&mut self, generations: Generation, stop: Stop<'_>) -> Result<(), Error> {
        advance_by_steps(self, generations, stop, Self::step)
    }

    fn cell(&self, at: Point) -> State {
        self.index_of(at).map_or(EMPTY, |index| self.grid.states[index])
    }

    fn read_cells(&self, states: &mut [State]) -> Result<(), Error> {
        states.copy_from_slice(&self.grid.states);
        Ok(())
    }

    fn edit(&mut self, edit: Edit<'_>) -> Result<(), Error> {
        match edit {
            Edit::Paint(cells, state) | Edit::Tint(cells, state, _) => {
                self.info.check_state(state)?;
                for &at in cells {
                    if let Some(index) = self.index_of(at) {
                        self.grid.put(index, state, Timers::default());
                    }
                }
            }
            Edit::Clear => self.clear(),
            Edit::Randomize(seed) => self.randomize(seed)?,
            Edit::SetCount(state @ (PREY | PREDATOR), count) => self.set_count(state, count)?,
            Edit::SetCount(state, _) => return Err(self.info.not_a_species(state)),
            Edit::Push(..) | Edit::Warm(..) | Edit::Drag(..) => {}
            Edit::Restore(cells) => {
                for (at, bytes) in cells {
                    if let (Some(index), &[breed_clock, hunger]) = (self.index_of(*at), &**bytes) {
                        self.grid.timers[index] = Timers { breed_clock, hunger };
                    }
                }
            }
            Edit::SetNumber(_, name, _) => return Err(self.info.no_such_number(name)),
        }
        Ok(())
    }

    fn census(&self) -> Census {
        Census::new([self.aunt_count().into(), self.spider_count().into()])
    }

    fn snapshot(&self) -> Box<dyn Snapshot> {
        snapshot_by_clone(self, 3 * self.grid.states.len() + 512)
    }

    fn draw(&self, picture: &mut Picture) {
        self.paint(picture);
    }

    fn number(&self, at: Point, name: &str) -> Option<f64> {
        let index = self.index_of(at)?;
        let (habits, timers) = (self.habits(self.grid.states[index])?, self.grid.timers[index]);
        match name {
            "clock" => Some(timers.breed_clock.into()),
            "hunger" => habits.food.map(|_| timers.hunger.into()),
            _ => None,
        }
    }

    fn describe(&self, at: Point) -> Vec<(&'static str, String)> {
        let Some((habits, timers)) = self.index_of(at).and_then(|index| {
            Some((self.habits(self.grid.states[index])?, self.grid.timers[index]))
        }) else {
            return Vec::new();
        };
        // A time that was lowered a moment ago can be less than its timer.
        let out_of = |timer: u8, time: u8| format!("{} of {time}", timer.min(time));
        let mut facts = vec![("breed clock", out_of(timers.breed_clock, habits.breed_time))];
        if habits.food.is_some() {
            facts.push(("hunger", out_of(timers.hunger, habits.starve_time)));
        }
        facts
    }

    fn events(&self) -> Vec<(&'static str, u64)> {
        let Events { births, meals, starvations } = self.grid.events;
        vec![
            ("births", births.into()),
            ("meals", meals.into()),
            ("starvations", starvations.into()),
        ]
    }

    fn parameters(&self) -> Vec<Parameter> {
        self.list_parameters()
    }

    fn set_value(&mut self, name: &str, value: &Value) -> Result<(), Error> {
        self.set(name, value)
    }

    fn private_state(&self) -> Option<Vec<u8>> {
        Some(self.grid.private_state())
    }

    fn private_state_at(&self, at: Point) -> Option<Box<[u8]>> {
        let index = self.index_of(at).filter(|&it| self.grid.states[it] != 0)?;
        let Timers { breed_clock, hunger } = self.grid.timers[index];
        Some([breed_clock, hunger].into())
    }

    fn to_pattern(&self) -> Result<Pattern, Error> {
        let mut cells = CellsBuilder::new();
        for (y, row) in (0..).zip(self.grid.states.chunks_exact(self.width() as usize)) {
            (0..).zip(row).try_for_each(|(x, &state)| cells.push(x, y, 1, state))?;
        }
        let mut pattern = Pattern::of(self, cells.finish()?);
        // The bounds already say what the edges are. Pattern files keep the start shares too.
        pattern.settings = (self.parameters().into_iter())
            .filter(|it| !it.is_at_default() && !matches!(it.value, Value::Choice(..)))
            .map(|it| (it.name.to_string(), it.value.to_string()))
            .collect();
        let mut occupants = self.grid.states.iter().zip(&self.grid.timers);
        let has_timers =
            occupants.any(|(&state, &timers)| state != EMPTY && timers != Timers::default());
        pattern.left_out = has_timers.then_some("the creatures' timers");
        Ok(pattern)
    }
}
