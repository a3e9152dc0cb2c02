//! An automaton from outside the crate: the voter model, in which each cell copies its neighbours.
//!
//! ```text
//! cargo run --example voters -- window --rule voters
//! cargo run --example voters -- run --rule voters --set whim=0.01 --steps 100 --csv -
//! cargo run --example voters -- sweep --rule voters --vary whim=0,0.1 --repeats 3 --steps 50
//! ```

use std::process::ExitCode;

use casimulator::{
    BuildArgs, CellularAutomaton, Census, Colour, Edit, Error, Generation, Info, Kind, Measure,
    Parameter, ParameterTable, Point, Random, Registry, Size, Snapshot, State, StateInfo, Stop,
    Value,
};

const BLUE: State = 1;
const ORANGE: State = 2;

#[derive(Clone)]
struct Habits {
    whim: f64,
    asked: u32,
}

fn table() -> ParameterTable<Habits> {
    ParameterTable::new(Habits { whim: 0.0, asked: 1 })
        .real("whim", "The chance that a voter changes sides for no reason.", 0.0..=0.5, |it| {
            &mut it.whim
        })
        .whole("asked", "How many neighbours must agree to win a voter over.", 1..=4, |it| {
            &mut it.asked
        })
}

#[derive(Clone)]
struct Voters {
    info: Info,
    size: Size,
    cells: Vec<State>,
    habits: Habits,
    random: Random,
    generation: Generation,
}

impl Voters {
    fn new(args: &BuildArgs<'_>) -> Result<Self, Error> {
        let party = |name, colour, glyph| {
            let mut state = StateInfo::new(name, Colour(colour), glyph);
            state.is_species = true;
            state
        };
        let states = vec![
            StateInfo::new("empty", Colour::EMPTY, ' '),
            party("blues", [61, 155, 217], '.'),
            party("oranges", [255, 176, 59], '0'),
        ];
        let mut info = Info::new("voters", args.extent(), states);
        info.capabilities.uses_chance = true;
        let (size, cells) = args.board(&info)?;
        let random = match args.private_state().filter(|_| !args.is_seed_chosen()) {
            Some(bytes) => Random::from_bytes(
                bytes
                    .try_into()
                    .map_err(|_| Error::Invalid("the random stream is damaged".into()))?,
            ),
            None => Random::new(args.seed()),
        };
        Ok(Self {
            info,
            size,
            cells,
            habits: table().defaults(),
            random,
            generation: args.generation(),
        })
    }

    fn index_of(&self, at: Point) -> Option<usize> {
        self.area().contains(at).then(|| at.y as usize * self.size.width as usize + at.x as usize)
    }

    /// The cell on one of the four sides. The edges wrap.
    fn beside(&self, cell: usize, side: usize) -> usize {
        let (width, height) = (self.size.width as usize, self.size.height as usize);
        let (dx, dy) = [(1, 0), (0, 1), (width - 1, 0), (0, height - 1)][side];
        (cell / width + dy) % height * width + (cell + dx) % width
    }

    fn step(&mut self) {
        for _ in 0..self.cells.len() {
            let cell = self.random.below(self.cells.len());
            let other = match self.cells[cell] {
                BLUE => ORANGE,
                ORANGE => BLUE,
                _ => continue,
            };
            let is_won_over = (0..self.habits.asked).all(|_| {
                let side = self.random.below(4);
                self.cells[self.beside(cell, side)] == other
            });
            if is_won_over || self.random.chance(self.habits.whim) {
                self.cells[cell] = other;
            }
        }
        self.generation += 1;
    }
}

impl CellularAutomaton for Voters {
    fn info(&self) -> &Info {
        &self.info
    }

    fn generation(&self) -> Generation {
        self.generation
    }

    fn advance(&mut self, generations: Generation, stop: Stop<'_>) -> Result<(), Error> {
        casimulator::advance_by_steps(self, generations, stop, Self::step)
    }

    fn cell(&self, at: Point) -> State {
        self.index_of(at).map_or(0, |index| self.cells[index])
    }

    fn edit(&mut self, edit: Edit<'_>) -> Result<(), Error> {
        match edit {
            Edit::Paint(points, state) | Edit::Tint(points, state, _) => {
                self.info.check_state(state)?;
                for &at in points {
                    self.index_of(at).into_iter().for_each(|index| self.cells[index] = state);
                }
            }
            Edit::Clear => {
                self.cells.fill(0);
                self.generation = 0;
            }
            Edit::Randomize(seed) => {
                self.random = Random::new(seed);
                self.cells.fill_with(|| if self.random.chance(0.5) { BLUE } else { ORANGE });
                self.generation = 0;
            }
            Edit::SetCount(party @ (BLUE | ORANGE), count) => {
                // Those who leave a party leave an empty cell, and those who join come from one.
                let now = self.census().count(party) as u64;
                let (from, to) = if count > now { (0, party) } else { (party, 0) };
                let mut places: Vec<_> =
                    self.cells.iter_mut().filter(|cell| **cell == from).collect();
                for _ in 0..count.abs_diff(now).min(places.len() as u64) {
                    *places.swap_remove(self.random.below(places.len())) = to;
                }
            }
            _ => return Err(Error::Invalid("voters cannot be edited like that".into())),
        }
        Ok(())
    }

    fn census(&self) -> Census {
        Census::new(
            [BLUE, ORANGE]
                .map(|party| self.cells.iter().filter(|&&it| it == party).count() as u128),
        )
    }

    fn snapshot(&self) -> Box<dyn Snapshot> {
        casimulator::snapshot_by_clone(self, self.cells.len())
    }

    fn parameters(&self) -> Vec<Parameter> {
        table().list(&self.habits)
    }

    fn set_value(&mut self, name: &str, value: &Value) -> Result<(), Error> {
        table().set(&mut self.habits, name, value)
    }

    fn measures(&self) -> Vec<Measure> {
        let agrees = |&cell: &usize| self.cells[cell] == self.cells[self.beside(cell, 0)];
        let share = (0..self.cells.len()).filter(agrees).count() as f64 / self.cells.len() as f64;
        vec![Measure::new("agreement", Colour([110, 231, 192]), share)]
    }

    fn private_state(&self) -> Option<Vec<u8>> {
        Some(self.random.to_bytes().into())
    }
}

pub(crate) fn registry() -> Result<Registry, Error> {
    Registry::new().with(Kind::new(
        "voters",
        "Voters",
        "Each voter copies the neighbours.",
        Voters::new,
    ))
}

fn main() -> Result<ExitCode, Error> {
    let arguments: Vec<_> = std::env::args_os().collect();
    Ok(match arguments.get(1) {
        #[cfg(feature = "gui")]
        Some(first) if first == "window" => casimulator::run_window(&registry()?, &arguments[1..]),
        _ => casimulator::run_command_line(&registry()?, &arguments),
    })
}
