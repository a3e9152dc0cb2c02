//! Sand behind the [`CellularAutomaton`] trait, and its entry in the registry.

use std::sync::Arc;

use super::grid::Grid;
use super::heat::{DEGREE, temperature};
use super::landscape::landscape;
use super::material::{EMPTY, MOST_MATERIALS, ROOM};
use super::packing::Packed;
use super::text::{FOR_THE_EDITOR, Materials};
use super::{SandParameters, Sandbox};
use crate::base::cells::CellsBuilder;
use crate::base::{Colour, Edges, Error, Extent, Generation, Point, Size, State, Stop, limits};
use crate::formats::materials::{RULE, USUAL_SIDE};
use crate::interface::{
    BuildArgs, Capabilities, CellularAutomaton, Census, Edit, Info, Kind, Parameter,
    ParameterTable, Pattern, Pencil, Picture, Role, RuleText, Snapshot, TextFormat, UiDefaults,
    Value, advance_by_steps,
};

pub(crate) fn kind() -> Kind {
    Kind::new(
        RULE,
        "Sand",
        "Sand piles, water flows, fire spreads, powder explodes and ants dig.",
        build,
    )
    .edges(Edges::Walls)
    .written_in(FOR_THE_EDITOR)
}

const UI_DEFAULTS: UiDefaults = UiDefaults {
    speed: 60,
    side: USUAL_SIDE,
    starts_running: true,
    // A stroke on a paused board would hang in the air.
    keeps_running: true,
    fills_the_canvas: true,
    opens_on_tools: true,
    features_seed: false,
    features_counts: false,
    features_scenes: true,
    has_gaps: false,
    is_smooth: false,
    names_states: true,
    shares_act_at_once: false,
    pencil: Pencil::Pours,
    pencil_width: 20,
};
const CAPABILITIES: Capabilities = Capabilities {
    uses_chance: true,
    has_private_state: true,
    can_die_out: false,
    can_end: false,
    takes_data: false,
};
/// The frame around a longer and thinner board would take more memory than its cells.
const LONGEST_SIDE: u32 = 1 << 16;

fn build(args: &BuildArgs<'_>) -> Result<Sandbox, Error> {
    let Extent::Board(size, Edges::Walls) = args.extent else {
        return Err(Error::Invalid("sand needs a board with walls, such as sand:P300,200".into()));
    };
    limits::check_board(size, MOST_MATERIALS)?;
    if size.width.max(size.height) > LONGEST_SIDE {
        return Err(Error::Limit(format!(
            "a board of {size} is too long: the limit for a side of sand is {LONGEST_SIDE} cells"
        )));
    }
    let text = args.text().filter(|it| it.format == TextFormat::Materials);
    let materials =
        text.map_or_else(|| Ok(Materials::built_in().clone()), |it| Materials::of(&it))?;
    let mut sandbox = Sandbox::new(materials, size, SandParameters::USUAL);
    (sandbox.seed, sandbox.generation) = (args.seed, args.generation);
    sandbox.info.check_state(args.cells.highest_state())?;
    let (dice, mut tints) = (sandbox.dice(), args.tints.iter().copied());
    args.cells.for_each_run(size.rect(), |run| {
        for x in (run.start.x..).take(run.length as usize) {
            sandbox.grid.paint(Point::new(x, run.start.y), run.state, tints.next(), dice);
        }
    });
    if let Some(private_state) = args.private_state {
        sandbox.unpack(private_state)?;
    }
    if args.is_seed_chosen {
        sandbox.seed = args.seed;
    }
    Ok(sandbox)
}

fn info_of(materials: &Materials, size: Size, settings: SandParameters) -> Info {
    Info {
        ui: UI_DEFAULTS,
        capabilities: CAPABILITIES,
        has_forces: true,
        has_open_floor: settings.is_floor_open,
        groups: materials.table.groups(),
        ..Info::new(RULE, Extent::Board(size, Edges::Walls), materials.states.clone())
    }
}

impl Sandbox {
    /// An empty board at generation 0.
    pub(super) fn new(materials: Arc<Materials>, size: Size, settings: SandParameters) -> Self {
        let (info, grid) =
            (info_of(&materials, size, settings), Grid::new(size, materials.table.clone()));
        Self {
            info,
            materials,
            removed: Vec::new(),
            settings,
            grid,
            seed: 0,
            generation: 0,
            turns: 0,
        }
    }

    pub(super) fn info_under(&self, materials: &Materials) -> Info {
        info_of(materials, self.grid.size, self.settings)
    }

    fn paint(&mut self, cells: &[Point], state: State, tint: Option<Colour>) -> Result<(), Error> {
        self.info.check_state(state)?;
        let (material, dice) = (state, self.dice());
        let gaps: Vec<_> =
            cells.iter().filter_map(|&at| self.grid.gap_from_painting(at, material)).collect();
        let paint =
            |grid: &mut Grid| cells.iter().for_each(|&at| grid.paint(at, material, tint, dice));
        self.grid.edit_with_gaps(&gaps, paint);
        Ok(())
    }
}

fn parameter_table() -> ParameterTable<SandParameters> {
    ParameterTable::new(SandParameters::USUAL)
        .choice(
            "floor",
            "Whether grains land on the bottom edge or fall out.",
            (&["closed", "open"], [false, true]),
            |it| &mut it.is_floor_open,
        )
        .choice(
            "reactions",
            "Whether things burn, grow, melt and pour, or only move.",
            (&["off", "on"], [false, true]),
            |it| &mut it.has_reactions,
        )
        .role(Role::Look)
        .choice(
            "view",
            "Whether grains show their materials or how hot they are: blue below freezing, grey at 20°, purple near boiling, red from 200°, and yellow to white for flames and lava.",
            (&["materials", "heat"], [false, true]),
            |it| &mut it.shows_heat,
        )
        .role(Role::Start(1))
        .amount(
            "ground",
            "The hills of a random landscape: a count, or a share of the board.",
            |it| &mut it.ground,
        )
}

impl CellularAutomaton for Sandbox {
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
        self.grid.index_of(at).map_or(0, |index| self.grid.material(index))
    }

    fn read_cells(&self, states: &mut [State]) -> Result<(), Error> {
        self.grid.read(states);
        Ok(())
    }

    fn edit(&mut self, edit: Edit<'_>) -> Result<(), Error> {
        let (size, table) = (self.grid.size, self.grid.table.clone());
        match edit {
            Edit::Paint(cells, state) => self.paint(cells, state, None)?,
            Edit::Tint(cells, state, tint) => self.paint(cells, state, Some(tint))?,
            Edit::Push(cells, speed) => {
                let dice = self.dice();
                cells.iter().for_each(|&at| self.grid.push(at, speed, dice));
            }
            Edit::Warm(cells, degrees) => cells.iter().for_each(|&at| self.grid.warm(at, degrees)),
            Edit::Drag(cells, by) => self.grid.drag(cells, by),
            Edit::Restore(cells) => {
                cells.iter().for_each(|(at, bytes)| _ = self.unpack_one(*at, bytes))
            }
            Edit::Clear => {
                self.grid = Grid::new(size, table);
                self.removed.clear();
                self.generation = 0;
            }
            Edit::Randomize(seed) => {
                self.seed = seed;
                self.removed.clear();
                self.generation = 0;
                let ground = self.settings.ground.percent_of(size.cells()).min(100.0) / 100.0;
                self.grid = landscape(Grid::new(size, table), ground, self.dice());
            }
            Edit::SetCount(state, _) => return Err(self.info.not_a_species(state)),
            Edit::SetNumber(_, name, _) => return Err(self.info.no_such_number(name)),
        }
        Ok(())
    }

    fn census(&self) -> Census {
        let mut counts = [0_u64; 256];
        // The cells are counted as they lie in memory, and the frame under a number of its own.
        for eight in self.grid.cells.chunks(8) {
            if eight.iter().all(|&cell| cell == eight[0]) {
                counts[eight[0].material() as usize] += eight.len() as u64;
            } else {
                eight.iter().for_each(|cell| counts[cell.material() as usize] += 1);
            }
        }
        Census::new(counts[1..self.info.states.len()].iter().map(|&it| it.into()))
    }

    fn snapshot(&self) -> Box<dyn Snapshot> {
        Box::new(Packed::of(self))
    }

    fn draw(&self, picture: &mut Picture) {
        self.draw_grains(picture);
    }

    fn parameters(&self) -> Vec<Parameter> {
        parameter_table().list(&self.settings)
    }

    fn set_value(&mut self, name: &str, value: &Value) -> Result<(), Error> {
        if let (Parameter::RULE, Value::RuleFile(text)) = (name, value) {
            self.revise(Materials::of(text)?);
            return Ok(());
        }
        parameter_table().set(&mut self.settings, name, value)?;
        self.info.has_open_floor = self.settings.is_floor_open;
        Ok(())
    }

    fn private_state(&self) -> Option<Vec<u8>> {
        Some(self.pack())
    }

    fn private_state_at(&self, at: Point) -> Option<Box<[u8]>> {
        self.pack_one(at)
    }

    fn states_in_private_state<'a>(&self, bytes: &'a mut [u8]) -> &'a mut [State] {
        bytes.get_mut(..1).unwrap_or_default()
    }

    fn rule_file(&self) -> Option<RuleText> {
        self.materials.text.clone()
    }

    fn tint(&self, at: Point) -> Option<Colour> {
        let index = self.grid.index_of(at)?;
        let takes_colour = self.grid.nature(index).recipe.appearance.takes_colour;
        self.grid.grains[index].tint().filter(|_| takes_colour)
    }

    fn describe(&self, at: Point) -> Vec<(&'static str, String)> {
        let Some(index) = self.grid.index_of(at) else {
            return Vec::new();
        };
        let (nature, grain, mut facts) =
            (self.grid.nature(index), self.grid.grains[index], Vec::new());
        if nature.recipe.remembers_what_it_pours() {
            let poured = self.grid.table.poured_by(nature.material(), grain);
            let name = poured.map_or("whatever you first drop on it", |it| &it.recipe.entry.name);
            facts.push(("pours", name.into()));
        }
        if nature.recipe.life.is_some() {
            facts.push(("life left", format!("{}%", 100 - u32::from(grain.age()) * 100 / 256)));
        }
        let degrees = temperature(nature, grain) / DEGREE;
        if nature.material() != EMPTY && degrees != i32::from(ROOM) {
            facts.push(("heat", format!("{degrees} °C")));
        }
        facts
    }

    fn to_pattern(&self) -> Result<Pattern, Error> {
        let mut cells = CellsBuilder::new();
        for (y, row) in (0..).zip(self.grid.rows()) {
            (0..).zip(row).try_for_each(|(x, at)| cells.push(x, y, 1, self.grid.material(at)))?;
        }
        let mut pattern = Pattern::of(self, cells.finish()?);
        let (mut has_tints, mut has_heat, mut has_set_spouts) = (false, false, false);
        self.grid.for_each_grain(|material, grain| {
            has_tints |= grain.tint().is_some();
            has_heat |= grain.heat != 0;
            has_set_spouts |=
                self.grid.table[material].recipe.remembers_what_it_pours() && grain.drift != 0;
        });
        pattern.left_out = match (has_tints, has_heat, has_set_spouts) {
            (true, true, true) => Some("the grains' colours or heat, or what the spouts pour"),
            (true, true, false) => Some("the grains' colours or heat"),
            (true, false, true) => Some("the grains' colours or what the spouts pour"),
            (true, false, false) => Some("the grains' colours"),
            (false, true, true) => Some("the grains' heat or what the spouts pour"),
            (false, true, false) => Some("the grains' heat"),
            (false, false, true) => Some("what the spouts pour"),
            (false, false, false) => None,
        };
        Ok(pattern)
    }
}
