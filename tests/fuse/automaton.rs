//! A fuse burns for a set number of steps, and then its run has ended. A made-up crowd watches it.

use casimulator::{
    BuildArgs, CellularAutomaton, Census, Colour, Edit, Error, Generation, Individual, Info, Kind,
    Measure, NumberInfo, Parameter, ParameterTable, Point, Registry, Snapshot, State, StateInfo,
    Stop, Value,
};

#[derive(Clone)]
struct Settings {
    length: u32,
    crowd: u32,
}

fn table() -> ParameterTable<Settings> {
    ParameterTable::new(Settings { length: 5, crowd: 100 })
        .whole("length", "The steps that it burns for an odd seed.", 0..=50, |it| &mut it.length)
        .whole("crowd", "How many watch.", 0..=1_000_000, |it| &mut it.crowd)
}

#[derive(Clone)]
struct Fuse {
    info: Info,
    settings: Settings,
    /// With an even seed, the fuse burns twice as long.
    is_damp: bool,
    generation: Generation,
}

impl Fuse {
    fn new(args: &BuildArgs<'_>) -> Result<Self, Error> {
        let states = [("empty", 0), ("cats", 255), ("dogs", 120)];
        let states = states.map(|(name, red)| StateInfo::new(name, Colour([red, 140, 60]), ' '));
        let mut info = Info::new("fuse", args.extent(), states.into());
        (info.capabilities.can_end, info.capabilities.uses_chance) = (true, true);
        info.carried_numbers = vec!["wealth".into(), "age".into()];
        info.numbers = vec![NumberInfo::new("heat", Colour([255, 0, 0]))];
        info.histograms = vec!["wealth".into()];
        let (is_damp, generation) = (args.seed().is_multiple_of(2), args.generation());
        Ok(Self { info, settings: table().defaults(), is_damp, generation })
    }
}

impl CellularAutomaton for Fuse {
    fn info(&self) -> &Info {
        &self.info
    }

    fn generation(&self) -> Generation {
        self.generation
    }

    fn advance(&mut self, generations: Generation, stop: Stop<'_>) -> Result<(), Error> {
        casimulator::advance_by_steps(self, generations, stop, |it| it.generation += 1)
    }

    fn has_ended(&self) -> bool {
        self.generation >= Generation::from(self.settings.length) << u8::from(self.is_damp)
    }

    fn cell(&self, _: Point) -> State {
        0
    }

    fn edit(&mut self, edit: Edit<'_>) -> Result<(), Error> {
        if let Edit::Randomize(seed) = edit {
            (self.is_damp, self.generation) = (seed.is_multiple_of(2), 0);
        }
        Ok(())
    }

    fn census(&self) -> Census {
        Census::new([1])
    }

    fn snapshot(&self) -> Box<dyn Snapshot> {
        casimulator::snapshot_by_clone(self, 0)
    }

    fn parameters(&self) -> Vec<Parameter> {
        table().list(&self.settings)
    }

    fn set_value(&mut self, name: &str, value: &Value) -> Result<(), Error> {
        table().set(&mut self.settings, name, value)
    }

    fn measures(&self) -> Vec<Measure> {
        vec![Measure::new("burnt", Colour([255, 0, 0]), self.generation as f64)]
    }

    /// The heat is a tenth of the column, as a model would hold it.
    fn number(&self, at: Point, name: &str) -> Option<f64> {
        (name == "heat").then(|| f64::from(at.x as f32 / 10.0))
    }

    /// Cats and dogs take turns. Wealth is the id's last digit plus the generation, and only a cat
    /// has an age, which is its id.
    fn for_each_creature(&self, visit: &mut dyn FnMut(Individual<'_>)) {
        for id in 0..self.settings.crowd {
            let wealth = (id % 10) as f32 + self.generation as f32;
            let numbers = [Some(wealth), (id % 2 == 0).then_some(id as f32)];
            visit(Individual::new(id.into(), 1 + (id % 2) as State, Point::new(3, 0), &numbers));
        }
    }
}

pub(crate) fn registry() -> Registry {
    Registry::new().with(Kind::new("fuse", "Fuse", "It burns, and ends.", Fuse::new)).unwrap()
}
