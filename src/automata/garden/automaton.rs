//! The garden behind the [`CellularAutomaton`] trait, and its two entries in the catalog.

use super::creature::Timers;
use super::draw::Colouring;
use super::events::Events;
use super::{EMPTY, Garden, PREDATOR, PREY, Preset};
use crate::automaton::{
    Amount, BuildArgs, CellularAutomaton, Census, Cloned, Edit, Info, Kind, NamedRule, Parameter,
    Pattern, Picture, Role, Snapshot, Value, advance_by_steps, parse_choice, parse_whole,
    unknown_parameter,
};
use crate::base::cells::CellsBuilder;
use crate::base::{Edges, Error, Extent, Generation, Point, State, Stop};

pub(crate) const AUNTS_AND_SPIDERS: Kind = Kind {
    title: "Aunts and spiders",
    rules: &[NamedRule {
        name: "garden",
        rule: Preset::AuntsAndSpiders.model().rule,
        about: "Spiders hunt aunts, and their numbers rise and fall in turn.",
    }],
    edges: Preset::AuntsAndSpiders.model().edges,
    runs_on_the_plane: false,
    steps_at_random: true,
    build: |args| build(Preset::AuntsAndSpiders, args),
};

pub(crate) const ANTS_AND_DOODLEBUGS: Kind = Kind {
    title: "Ants and doodlebugs",
    rules: &[NamedRule {
        name: "doodlebugs",
        rule: Preset::AntsAndDoodlebugs.model().rule,
        about: "The classroom classic: doodlebugs hunt ants inside four walls.",
    }],
    edges: Preset::AntsAndDoodlebugs.model().edges,
    build: |args| build(Preset::AntsAndDoodlebugs, args),
    ..AUNTS_AND_SPIDERS
};

const EDGE_NAMES: &[&str] = &["wrap", "walls"];
const EDGES: [Edges; 2] = [Edges::Wrap, Edges::Walls];
const COLOURING_NAMES: &[&str] = &["species", "hunger"];
const COLOURINGS: [Colouring; 2] = [Colouring::Species, Colouring::Hunger];
const TIMES: std::ops::RangeInclusive<u32> = 1..=u8::MAX as u32;

fn build(preset: Preset, args: &BuildArgs<'_>) -> Result<Box<dyn CellularAutomaton>, Error> {
    let Extent::Board(size, edges) = args.extent else {
        return Err(Error::Invalid("a garden needs a board that is bounded both ways".into()));
    };
    let mut garden = Garden::with_preset(preset, size.width, size.height, args.seed)?;
    garden.info.check_state(args.cells.highest_state())?;
    garden.set_edges(edges)?;
    garden.generation = args.generation;
    args.cells.for_each_run(size.rect(), |run| {
        let start = run.start.y as usize * size.width as usize + run.start.x as usize;
        garden.ground.states[start..][..run.length as usize].fill(run.state);
    });
    if let Some(private_state) = args.private_state {
        let random = garden.ground.restore_timers(private_state)?;
        if !args.is_seed_chosen {
            garden.ground.random = random;
        }
    }
    Ok(Box::new(garden))
}

impl Garden {
    fn index_of(&self, at: Point) -> Option<usize> {
        Some(self.ground.place(at.x.try_into().ok()?, at.y.try_into().ok()?)?.index())
    }

    /// In the order of the model's `time_names`.
    fn times(&self) -> [u8; 3] {
        [self.prey.breed_time, self.predator.breed_time, self.predator.starve_time]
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
        self.index_of(at).map_or(EMPTY, |index| self.ground.states[index])
    }

    fn edit(&mut self, edit: Edit<'_>) -> Result<(), Error> {
        match edit {
            Edit::Paint(cells, state) | Edit::Tint(cells, state, _) => {
                self.info.check_state(state)?;
                for &at in cells {
                    if let Some(index) = self.index_of(at) {
                        self.ground.put(index, state, Timers::default());
                    }
                }
            }
            Edit::Clear => self.clear(),
            Edit::Randomize(seed) => self.randomize(seed)?,
            Edit::SetCount(state @ (PREY | PREDATOR), count) => self.set_count(state, count)?,
            Edit::SetCount(state, _) => return Err(self.info.not_a_species(state)),
        }
        Ok(())
    }

    fn census(&self) -> Census {
        Census::new([self.aunt_count().into(), self.spider_count().into()])
    }

    fn snapshot(&self) -> Box<dyn Snapshot> {
        Box::new(Cloned { automaton: self.clone(), bytes: 3 * self.ground.states.len() + 512 })
    }

    fn draw(&self, picture: &mut Picture) {
        self.paint(picture);
    }

    fn describe(&self, at: Point) -> Vec<(&'static str, String)> {
        let Some((habits, timers)) = self.index_of(at).and_then(|index| {
            Some((self.habits(self.ground.states[index])?, self.ground.timers[index]))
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
        let Events { births, meals, starvations } = self.ground.events;
        vec![
            ("births", births.into()),
            ("meals", meals.into()),
            ("starvations", starvations.into()),
        ]
    }

    fn parameters(&self) -> Vec<Parameter> {
        let model = self.preset.model();
        let time = |nth: usize, about| {
            Parameter::new(
                model.time_names[nth],
                about,
                Role::Rule,
                Value::Whole(self.times()[nth].into(), TIMES),
            )
        };
        let start = |nth: usize, state, about| {
            Parameter::new(
                model.species[nth],
                about,
                Role::Start(state),
                Value::Amount(self.start[nth]),
            )
        };
        let edges = EDGE_NAMES[usize::from(self.ground.edges == Edges::Walls)];
        let colouring = COLOURING_NAMES[usize::from(self.colouring == Colouring::Hunger)];
        vec![
            time(0, "Steps between one child of a prey and the next."),
            time(1, "Steps between one child of a predator and the next."),
            Parameter {
                caution: (self.predator.breed_time <= self.predator.starve_time)
                    .then_some("Predators breed before they starve, so they last without prey."),
                ..time(2, "Steps without a meal that end a predator.")
            },
            Parameter::new(
                "edges",
                "Whether the edges wrap around or are walls.",
                Role::Rule,
                Value::Choice(edges, EDGE_NAMES),
            ),
            start(0, PREY, "The prey in a random start: a count, or a share of the board."),
            start(
                1,
                PREDATOR,
                "The predators in a random start: a count, or a share of the board.",
            ),
            Parameter::new(
                "colour",
                "By species alone, or with predators turning red as they go hungry.",
                Role::Look,
                Value::Choice(colouring, COLOURING_NAMES),
            ),
        ]
    }

    fn set_parameter(&mut self, name: &str, value: &str) -> Result<(), Error> {
        let model = self.preset.model();
        let is_named = |known: &&str| known.eq_ignore_ascii_case(name);
        if let Some(nth) = model.time_names.iter().position(is_named) {
            let set = [
                Self::set_aunt_breed_time,
                Self::set_spider_breed_time,
                Self::set_spider_starve_time,
            ][nth];
            set(self, parse_whole(name, value, TIMES)? as u8)
        } else if let Some(nth) = model.species.iter().position(is_named) {
            self.start[nth] = Amount::parse(name, value)?;
            Ok(())
        } else if is_named(&"edges") {
            self.set_edges(EDGES[parse_choice(name, value, EDGE_NAMES)?])
        } else if is_named(&"colour") {
            self.colouring = COLOURINGS[parse_choice(name, value, COLOURING_NAMES)?];
            Ok(())
        } else {
            Err(unknown_parameter(name, &self.parameters()))
        }
    }

    fn to_pattern(&self) -> Result<Pattern, Error> {
        let mut cells = CellsBuilder::new();
        for (y, row) in (0..).zip(self.ground.states.chunks_exact(self.width() as usize)) {
            (0..).zip(row).try_for_each(|(x, &state)| cells.push(x, y, 1, state))?;
        }
        let mut pattern = Pattern::of(self, cells.finish()?);
        // The choices are left out: the bounds carry the edges, and the colours change no run.
        let usual = Self::with_preset(self.preset, 1, 1, 0)?.parameters();
        pattern.settings = (self.parameters().into_iter().zip(usual))
            .filter(|(ours, usual)| {
                ours.value != usual.value && !matches!(ours.value, Value::Choice(..))
            })
            .map(|(ours, _)| (ours.name.to_owned(), ours.value.to_string()))
            .collect();
        let mut occupants = self.ground.states.iter().zip(&self.ground.timers);
        if occupants.any(|(&state, &timers)| state != EMPTY && timers != Timers::default()) {
            pattern.left_out = Some("the creatures' timers");
        }
        pattern.private_state = Some(self.ground.private_state().into());
        Ok(pattern)
    }
}
