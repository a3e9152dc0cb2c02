//! An automaton from outside the crate that has all the extras: hexagons, a number in each cell, a
//! brush that pours, and rules that are a text for the window's editor.
//!
//! ```text
//! cargo run --example honeycomb -- --rule honeycomb
//! ```

use casimulator::{
    BuildArgs, CellularAutomaton, Census, Colour, Edit, Error, Generation, Info, Kind, Language,
    Lattice, NumberInfo, Parameter, Pencil, Point, Random, Registry, Role, RuleText, Snapshot,
    State, StateInfo, Stop, Value,
};

const NAME: &str = "honeycomb";
const HONEY: State = 1;
const RECIPE: &str = "# Honey spreads to a cell with so many full neighbours.\nspreads 2\n";
/// The six neighbours, on a grid whose rows are each shifted by half a cell.
const AROUND: [(i64, i64); 6] = [(-1, -1), (0, -1), (-1, 0), (1, 0), (0, 1), (1, 1)];

#[derive(Clone)]
struct Honeycomb {
    info: Info,
    recipe: RuleText,
    spreads: usize,
    cells: Vec<State>,
    /// How many steps each cell has held honey for.
    ripeness: Vec<f64>,
    generation: Generation,
}

/// The count that a recipe states. A mistake names its line, so that the editor can point at it.
fn read(recipe: &RuleText) -> Result<usize, Error> {
    let mut spreads = 2;
    let lines = (1..).zip(recipe.text.lines().map(str::trim));
    for (number, line) in lines.filter(|it| !it.1.is_empty() && !it.1.starts_with('#')) {
        let count = line.strip_prefix("spreads").and_then(|it| it.trim().parse().ok());
        spreads = count.ok_or_else(|| {
            Error::in_file(&recipe.file, Some(number), "write a count, as in: spreads 2")
        })?;
    }
    Ok(spreads)
}

impl Honeycomb {
    fn new(args: &BuildArgs<'_>) -> Result<Self, Error> {
        let gold = Colour([240, 180, 40]);
        let states =
            vec![StateInfo::new("empty", Colour::EMPTY, ' '), StateInfo::new("honey", gold, 'o')];
        let mut info = Info::new(NAME, args.extent(), states);
        info.lattice = Lattice::Hexagonal;
        info.numbers = vec![NumberInfo::new("ripeness", gold)];
        info.capabilities.has_private_state = true;
        (info.ui.pencil, info.ui.side, info.ui.names_states) = (Pencil::Pours, 40, true);
        let (_, cells) = args.board(&info)?;
        let saved = args.private_state().unwrap_or_default().as_chunks().0.iter();
        let mut ripeness: Vec<_> = saved.map(|&bytes| f64::from_le_bytes(bytes)).collect();
        ripeness.resize(cells.len(), 0.0);
        let recipe = args.text().unwrap_or_else(|| RuleText::new(NAME, RECIPE));
        Ok(Self {
            info,
            spreads: read(&recipe)?,
            recipe,
            cells,
            ripeness,
            generation: args.generation(),
        })
    }

    fn index_of(&self, at: Point) -> Option<usize> {
        let area = self.area();
        area.contains(at).then(|| (at.y * area.right() + at.x) as usize)
    }

    fn step(&mut self) {
        let (width, height) = (self.area().right(), self.area().bottom());
        let next = |(nth, &state): (i64, &State)| {
            let beside = |(x, y): (i64, i64)| {
                Point::new((nth + x).rem_euclid(width), (nth / width + y).rem_euclid(height))
            };
            let full = AROUND.into_iter().filter(|&by| self.cell(beside(by)) == HONEY).count();
            if full == self.spreads { HONEY } else { state }
        };
        self.cells = (0..).zip(&self.cells).map(next).collect();
        for (ripeness, &state) in self.ripeness.iter_mut().zip(&self.cells) {
            *ripeness += f64::from(state);
        }
        self.generation += 1;
    }
}

impl CellularAutomaton for Honeycomb {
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
        let indices =
            |cells: &[Point]| Vec::from_iter(cells.iter().filter_map(|&at| self.index_of(at)));
        match edit {
            Edit::Paint(cells, state) | Edit::Tint(cells, state, _) => {
                self.info.check_state(state)?;
                indices(cells).into_iter().for_each(|index| self.cells[index] = state);
            }
            Edit::SetNumber(cells, "ripeness", value) => {
                indices(cells).into_iter().for_each(|index| self.ripeness[index] = value)
            }
            Edit::Clear | Edit::Randomize(_) => {
                let mut random =
                    if let Edit::Randomize(seed) = edit { Some(Random::new(seed)) } else { None };
                self.cells.fill_with(|| random.as_mut().is_some_and(|it| it.chance(0.02)).into());
                self.ripeness.fill(0.0);
                self.generation = 0;
            }
            _ => return Err(Error::Invalid("a honeycomb cannot be edited like that".into())),
        }
        Ok(())
    }

    fn census(&self) -> Census {
        Census::new([self.cells.iter().filter(|&&state| state == HONEY).count() as u128])
    }

    fn snapshot(&self) -> Box<dyn Snapshot> {
        casimulator::snapshot_by_clone(self, 9 * self.cells.len())
    }

    fn parameters(&self) -> Vec<Parameter> {
        vec![Parameter::new(
            Parameter::RULE,
            "The recipe.",
            Role::Rule,
            Value::RuleFile(self.recipe.clone()),
        )]
    }

    fn set_value(&mut self, name: &str, value: &Value) -> Result<(), Error> {
        match (Parameter::find(name, self.parameters())?, value) {
            (_, Value::RuleFile(recipe)) => {
                (self.spreads, self.recipe) = (read(recipe)?, recipe.clone())
            }
            (_, Value::Rule(rule)) if rule == NAME => {}
            _ => return Err(Error::Invalid("a honeycomb's rule is its recipe".into())),
        }
        Ok(())
    }

    fn rule_file(&self) -> Option<RuleText> {
        Some(self.recipe.clone())
    }

    fn number(&self, at: Point, name: &str) -> Option<f64> {
        self.index_of(at).filter(|_| name == "ripeness").map(|index| self.ripeness[index])
    }

    fn private_state(&self) -> Option<Vec<u8>> {
        Some(self.ripeness.iter().flat_map(|it| it.to_le_bytes()).collect())
    }
}

pub(crate) fn kind() -> Kind {
    Kind::new(NAME, "Honeycomb", "Honey spreads through a comb, and ripens.", Honeycomb::new)
        .written_in(Language::new("recipe", "recipe", RECIPE))
}

#[cfg(feature = "gui")]
fn main() -> Result<std::process::ExitCode, Error> {
    Ok(casimulator::run_window(&Registry::new().with(kind())?, std::env::args_os()))
}
