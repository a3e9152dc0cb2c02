//! A model behind the [`CellularAutomaton`] trait, and its entry in the registry.

use super::definition::{Config, Definition};
use super::dice::Dice;
use super::effort::Overrun;
use super::engine::{Contents, Engine, LifeEngines};
use super::interpreter::Scope;
use super::neighbours::COMPASS;
use super::operator::widened;
use super::program::{Measures, Target};
use super::removed::RemovedStates;
use super::world::{World, WorldSnapshot};
use super::{draw, private_state, start};
use crate::base::{Error, Extent, Generation, Orientation, Point, Rect, State, Stop, limits};
use crate::interface::{
    BuildArgs, CellularAutomaton, Census, Data, DataPart, Edit, Individual, Info, Kind, Measure,
    Parameter, Pattern, Picture, RuleText, Snapshot, TextFormat, Value,
};

/// The registry's entry for models. Those that are plain enough run on the `life` kind.
pub(crate) fn kind(life: Kind) -> Kind {
    let build = move |args: &BuildArgs<'_>| Model::build(args, &life);
    Kind::new(Kind::MODELS, "Model", "An automaton that is written as a text.", build)
        .on_the_plane()
        .written_in(super::language::FOR_THE_EDITOR)
}

pub(super) struct Model {
    pub(super) config: Config,
    pub(super) life: LifeEngines,
    pub(super) info: Info,
    pub(super) engine: Engine,
    pub(super) stage: Stage,
    pub(super) removed: RemovedStates,
}

/// How much of the board is still just what the text says.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stage {
    /// The whole board is as its seed made it. A new text makes it anew.
    RandomStart,
    /// Only the numbers follow the text, on given cells. A new text or a slider makes them anew.
    GivenCells,
    /// The board has run or been edited, or was saved with its numbers.
    Changed,
}

impl Model {
    fn build(args: &BuildArgs<'_>, life: &Kind) -> Result<Self, Error> {
        let text = args.rule_files.own(args.rule)?.filter(|text| text.format == TextFormat::Model);
        let text = text
            .ok_or_else(|| Error::Invalid("a model needs its text: open a .model file".into()))?;
        let mut config = Config::new(Definition::read(&text)?.into(), args.seed);
        let info = config.info(args.extent);
        info.check_state(args.cells.highest_state())?;
        for data in args.loaded_data {
            config.inputs = config.inputs.with(data.checked(&info)?, config.program()).into();
        }
        let (life, cells) =
            (LifeEngines(life.clone(), args.memory), Contents::Cells(args.cells.clone()));
        let mut model = Self::new(config, life, args.extent, cells, args.generation)?;
        if let (Some(bytes), Engine::Own(world, _)) = (args.private_state, &mut model.engine) {
            let seed =
                world.change(|grid| private_state::restore(model.config.program(), grid, bytes))?;
            model.config.seed = if args.is_seed_chosen { args.seed } else { seed };
        } else {
            model.stage = Stage::GivenCells;
            model.renew_the_numbers_of_given_cells();
        }
        Ok(model)
    }

    /// Does nothing once the board has run or been edited.
    pub(super) fn renew_the_numbers_of_given_cells(&mut self) {
        if let (Stage::GivenCells, Engine::Own(world, _)) = (self.stage, &mut self.engine) {
            let config = &self.config;
            let (globals, dice) =
                (config.globals(world.grid().size, 0), Dice::of_start(config.seed));
            let scope = Scope { program: config.program(), globals: &globals, dice, layers: &[] };
            world.change(|grid| start::restart_numbers(scope, grid, &config.inputs));
        }
    }

    pub(super) fn new(
        config: Config,
        life: LifeEngines,
        extent: Extent,
        contents: Contents,
        generation: Generation,
    ) -> Result<Self, Error> {
        let engine = Engine::new(&config, &life, extent, contents, generation)?;
        let mut info = config.info(extent);
        if let Engine::Life(life) = &engine {
            info.runs_as = Some(life.info().rule.clone());
            info.alternates = life.info().alternates;
            info.flashes = life.info().flashes;
        }
        Ok(Self {
            config,
            life,
            info,
            engine,
            stage: Stage::Changed,
            removed: RemovedStates::default(),
        })
    }

    /// A new model that keeps this one's choice among Life's engines.
    pub(super) fn rebuilt(
        &self,
        config: Config,
        extent: Extent,
        contents: Contents,
        generation: Generation,
    ) -> Result<Self, Error> {
        let mut model = Self::new(config, self.life.clone(), extent, contents, generation)?;
        if let Engine::Life(life) = &mut model.engine {
            for chosen in self.engine_parameters().iter().filter(|it| !it.is_at_default()) {
                // A bounded board has no choice of engine, and refuses this.
                let _ = life.set_value(&chosen.name, &chosen.value);
            }
        }
        Ok(model)
    }

    fn world(&self) -> Option<&World> {
        if let Engine::Own(world, _) = &self.engine { Some(world) } else { None }
    }

    /// The value of every slot now, with these measures taken.
    fn globals(&self, world: &World, measures: Measures) -> Vec<f32> {
        let globals = self.config.globals(world.grid().size, self.generation());
        world.measured(self.config.program(), measures, globals)
    }
}

impl CellularAutomaton for Model {
    fn info(&self) -> &Info {
        &self.info
    }

    fn generation(&self) -> Generation {
        match &self.engine {
            Engine::Own(_, generation) => *generation,
            Engine::Life(life) => life.generation(),
        }
    }

    fn advance(&mut self, generations: Generation, stop: Stop<'_>) -> Result<(), Error> {
        if generations > 0 {
            self.stage = Stage::Changed;
        }
        let (config, (world, generation)) = match &mut self.engine {
            Engine::Own(world, generation) => (&self.config, (world, generation)),
            Engine::Life(life) => return life.advance(generations, stop),
        };
        let target = limits::generation_after(*generation, generations)?;
        while *generation < target {
            let globals = config.globals(world.grid().size, *generation);
            let dice = Dice::of_step(config.seed, *generation);
            let is_complete = world.step(config.program(), dice, globals, stop);
            *generation += Generation::from(is_complete.map_err(Overrun::error)?);
            if stop.is_raised() {
                break;
            }
        }
        Ok(())
    }

    fn cell(&self, at: Point) -> State {
        match &self.engine {
            Engine::Own(world, _) => {
                let grid = world.grid();
                grid.cell_at(at).map_or(0, |cell| grid.state(self.config.program(), cell))
            }
            Engine::Life(life) => life.cell(at),
        }
    }

    fn read_cells(&self, states: &mut [State]) -> Result<(), Error> {
        match &self.engine {
            Engine::Own(world, _) => world.grid().read_states(self.config.program(), states),
            Engine::Life(life) => life.read_cells(states)?,
        }
        Ok(())
    }

    fn edit(&mut self, edit: Edit<'_>) -> Result<(), Error> {
        self.change(edit)
    }

    fn census(&self) -> Census {
        match &self.engine {
            Engine::Own(world, _) => world.census(self.config.program()),
            Engine::Life(life) => {
                let (census, cells) =
                    (life.census(), self.info.extent.size().map_or(0, |it| it.cells()));
                let empty = u128::from(cells).saturating_sub(census.population());
                census.with_ground(empty, 0)
            }
        }
    }

    fn snapshot(&self) -> Box<dyn Snapshot> {
        Box::new(ModelSnapshot {
            config: self.config.clone(),
            life: self.life.clone(),
            info: self.info.clone(),
            engine: match &self.engine {
                Engine::Own(world, generation) => {
                    EngineSnapshot::Own(world.snapshot().into(), *generation)
                }
                Engine::Life(life) => EngineSnapshot::Life(life.snapshot()),
            },
            stage: self.stage,
            removed: self.removed.clone(),
        })
    }

    fn draw(&self, picture: &mut Picture) {
        match &self.engine {
            Engine::Own(world, _) => {
                let (program, globals) = (self.config.program(), self.globals(world, 0));
                let scope =
                    Scope { program, globals: &globals, dice: Dice::of_start(0), layers: &[] };
                draw::draw(scope, &self.info, world.grid(), picture)
            }
            Engine::Life(life) => life.draw(picture),
        }
    }

    fn area(&self) -> Rect {
        match &self.engine {
            Engine::Own(world, _) => world.grid().size.rect(),
            Engine::Life(life) => life.area(),
        }
    }

    fn live_area(&self) -> Rect {
        match &self.engine {
            Engine::Own(..) => self.area().around_those(|at| self.cell(at) != 0),
            Engine::Life(life) => life.live_area(),
        }
    }

    fn parameters(&self) -> Vec<Parameter> {
        self.list_parameters()
    }

    fn set_value(&mut self, name: &str, value: &Value) -> Result<(), Error> {
        self.set(name, value)
    }

    fn measures(&self) -> Vec<Measure> {
        let program = self.config.program();
        let Some(world) = self.world().filter(|_| !program.measures.is_empty()) else {
            return Vec::new();
        };
        let globals = self.globals(world, Measures::MAX);
        let measures = program.measures.iter();
        measures.map(|it| Measure::new(&it.name, it.colour, widened(globals[it.slot.0]))).collect()
    }

    fn private_state(&self) -> Option<Vec<u8>> {
        let world = self.world().filter(|_| !self.info.capabilities.is_decided_by_states())?;
        Some(private_state::save(self.config.program(), world.grid(), self.config.seed))
    }

    fn private_state_at(&self, at: Point) -> Option<Box<[u8]>> {
        let grid = self.world()?.grid();
        private_state::of_cell(self.config.program(), grid, grid.cell_at(at)?)
    }

    fn turn_private_state(&self, bytes: &mut [u8], way: Orientation) {
        private_state::turn_cell(self.config.program(), bytes, self.info.lattice, way);
    }

    fn rule_file(&self) -> Option<RuleText> {
        Some(self.config.definition.text.clone())
    }

    fn number(&self, at: Point, name: &str) -> Option<f64> {
        let (program, grid) = (self.config.program(), self.world()?.grid());
        let cell = grid.cell_at(at)?;
        let of_the_ground = program.numbers.iter().position(|it| it.name == name);
        let carried = || {
            let nth = program.carried.iter().position(|it| it == name)?;
            let owners = program.owners(nth);
            let who = grid.crowd.at(cell).find(|&who| owners.has(grid.crowd.body(who).kind))?;
            Some(grid.crowd.number(who, nth))
        };
        of_the_ground.map(|nth| grid.read(cell, Target::Number(nth))).or_else(carried).map(widened)
    }

    fn for_each_creature(&self, visit: &mut dyn FnMut(Individual<'_>)) {
        let (program, Some(grid)) = (self.config.program(), self.world().map(World::grid)) else {
            return;
        };
        let mut numbers = vec![None; program.carried.len()];
        for who in grid.cells().flat_map(|cell| grid.crowd.at(cell)) {
            let (body, pose) = (grid.crowd.body(who), grid.pose(who));
            numbers.fill(None);
            for &(nth, _) in &program.creature(body.kind).has {
                numbers[nth] = Some(grid.crowd.number(who, nth));
            }
            let plain = Individual::new(
                body.id.into(),
                program.state_of(body.kind),
                body.cell.into(),
                &numbers,
            );
            visit(Individual { offset: pose.shift, heading: pose.heading, ..plain });
        }
    }

    fn data(&self, part: &DataPart) -> Result<Data, Error> {
        self.read_data(part)
    }

    fn set_data(&mut self, data: &Data) -> Result<(), Error> {
        self.write_data(data)
    }

    fn load_data(&mut self, data: &Data) -> Result<Vec<String>, Error> {
        self.load(data)
    }

    fn loaded_data(&self) -> &[Data] {
        self.config.inputs.fitted()
    }

    fn has_ended(&self) -> bool {
        self.world().is_some_and(|world| {
            world.has_ended(
                self.config.program(),
                self.config.globals(world.grid().size, self.generation()),
            )
        })
    }

    fn describe(&self, at: Point) -> Vec<(&'static str, String)> {
        let (program, Some(grid)) = (self.config.program(), self.world().map(World::grid)) else {
            return Vec::new();
        };
        let Some((cell, first)) =
            grid.cell_at(at).and_then(|it| Some((it, grid.crowd.first_at(it)?)))
        else {
            return Vec::new();
        };
        let ground = program.states.get(usize::from(grid.ground[grid.index(cell)]));
        let way = program.neighbours.directions()[usize::from(grid.crowd.body(first).facing)];
        let facing = match grid.crowd.moves_freely(first) {
            true => Some(("heading", format!("{:.0}°", grid.pose(first).heading))),
            false => COMPASS.iter().find(|it| it.1 == way).map(|it| ("facing", it.0.into())),
        };
        let count =
            |kind| grid.crowd.at(cell).filter(|&who| grid.crowd.body(who).kind == kind).count();
        let counts = program.kinds().iter().map(|kind| (count(kind), &program.creature(kind).name));
        let company: Vec<_> =
            counts.filter(|it| it.0 > 0).map(|(count, name)| format!("{name} × {count}")).collect();
        let company = grid.crowd.at(cell).nth(1).map(|_| ("in this cell", company.join(", ")));
        [ground.map(|it| ("on", it.name.clone())), facing, company].into_iter().flatten().collect()
    }

    fn to_pattern(&self) -> Result<Pattern, Error> {
        let program = self.config.program();
        let cells = match &self.engine {
            Engine::Own(world, _) => world.grid().to_cells(program)?,
            Engine::Life(life) => life.to_pattern()?.cells,
        };
        let left_out =
            match (program.numbers.len() + program.carried.len(), program.creatures.len()) {
                (0, 0) => (!program.totals.is_empty()).then_some("the totals"),
                _ if !program.sharing().is_empty() => Some(
                    "all but one creature of each cell, their places within it, and the numbers",
                ),
                (0, _) => Some("the creatures' directions and the ground under them"),
                _ => Some("the cells' numbers"),
            };
        let mut pattern = Pattern { left_out, ..Pattern::of(self, cells) };
        // The bounds already say what the edges are, and the sliders what the preset is.
        pattern.settings.retain(|(name, _)| name != "edges" && name != "preset");
        Ok(pattern)
    }
}

struct ModelSnapshot {
    config: Config,
    life: LifeEngines,
    info: Info,
    engine: EngineSnapshot,
    stage: Stage,
    removed: RemovedStates,
}

enum EngineSnapshot {
    Own(Box<WorldSnapshot>, Generation),
    Life(Box<dyn Snapshot>),
}

impl Snapshot for ModelSnapshot {
    fn resume(&self) -> Result<Box<dyn CellularAutomaton>, Error> {
        Ok(Box::new(Model {
            config: self.config.clone(),
            life: self.life.clone(),
            info: self.info.clone(),
            engine: match &self.engine {
                EngineSnapshot::Own(world, generation) => {
                    Engine::Own(world.resume().into(), *generation)
                }
                EngineSnapshot::Life(life) => Engine::Life(life.resume()?),
            },
            stage: self.stage,
            removed: self.removed.clone(),
        }))
    }

    fn bytes(&self) -> usize {
        // Each change of the text leaves a snapshot behind, with a program of its own.
        let definition = 4096 + 8 * self.config.definition.text.text.len();
        definition
            + match &self.engine {
                EngineSnapshot::Own(world, _) => world.bytes(),
                EngineSnapshot::Life(life) => life.bytes(),
            }
    }
}
