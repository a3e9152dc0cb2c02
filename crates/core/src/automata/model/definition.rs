//! A model's text with what has been read from it, and the values that the user has chosen.

use std::sync::Arc;

use super::dice::Dice;
use super::expression::Expr;
use super::inputs::Inputs;
use super::language::{self, Source};
use super::life_rule::{self, LifeRule};
use super::measures;
use super::program::{Gait, Preset, Program};
use crate::automata::script::Mistake;
use crate::base::{Colour, Edges, Error, Extent, Generation, Name, Size, State};
use crate::formats;
use crate::interface::{Amount, Capabilities, Info, NumberInfo, RuleText, StateInfo, UiDefaults};

pub(super) struct Definition {
    pub(super) text: RuleText,
    pub(super) program: Program,
    /// What the `preset` parameter can be.
    pub(super) preset_names: Arc<[Name]>,
    /// The first mistake in a saved board's text, if the text can run all the same.
    overlooked: Option<Error>,
}

/// All of a model but its cells, its extent and its generation.
#[derive(Clone)]
pub(super) struct Config {
    pub(super) definition: Arc<Definition>,
    pub(super) sliders: Vec<f64>,
    /// The start share of each state and creature that has one.
    pub(super) shares: Vec<(State, Amount)>,
    pub(super) seed: u64,
    pub(super) inputs: Arc<Inputs>,
}

impl Definition {
    pub(super) fn read(text: &RuleText) -> Result<Self, Error> {
        let in_its_file = |mistake: Mistake| mistake.in_the_file_of(text);
        // Only a text at the end of a board's file has lines before it.
        let source = if text.lines_before > 0 { Source::Saved } else { Source::Written };
        let (program, overlooked) = language::read(&text.text, source).map_err(in_its_file)?;
        let overlooked = overlooked.map(in_its_file);
        let names = program.presets.iter().map(|it| it.name.as_str()).chain([Preset::CUSTOM]);
        let preset_names = names.map(Name::from).collect();
        Ok(Self { text: text.clone(), preset_names, program, overlooked })
    }
}

impl Config {
    pub(super) fn new(definition: Arc<Definition>, seed: u64) -> Self {
        let program = &definition.program;
        let sliders = program.sliders.iter().map(|it| it.default).collect();
        let shares = program.species().filter_map(|(state, it)| Some((state, it.share?))).collect();
        Self { definition, sliders, shares, seed, inputs: Arc::default() }
    }

    pub(super) fn program(&self) -> &Program {
        &self.definition.program
    }

    pub(super) fn globals(&self, size: Size, generation: Generation) -> Vec<f32> {
        measures::globals(self.program(), &self.sliders, size, generation)
    }

    /// The dice for the user's edits at this generation, unrelated to those of its step.
    pub(super) fn dice_for_edits(&self, generation: Generation) -> Dice {
        Dice::of_step(self.seed, generation).other(1)
    }

    pub(super) fn info(&self, extent: Extent) -> Info {
        let (Definition { text, program, .. }, is_bounded) =
            (&*self.definition, extent.size().is_some());
        let mut states = Vec::from_iter(
            program.states.is_empty().then(|| StateInfo::new("empty", Colour::EMPTY, ' ')),
        );
        for (state, species) in program.species() {
            let is_species = program.kind_of(state).is_some();
            states.push(StateInfo {
                is_species,
                is_counted: !is_species && (state > 0 || is_bounded),
                figure: species.figure,
                is_solid: species.is_solid,
                shares_cells: species.gait >= Gait::SharesCells,
                ..StateInfo::new(
                    &species.name,
                    species.colour,
                    glyph(&species.name, is_species, &states),
                )
            });
        }
        let numbers = program.numbers.iter().map(|number| {
            let shown = number.shown.as_ref();
            NumberInfo {
                name: number.name.as_str().into(),
                blank: match number.first_value {
                    Expr::Constant(value) => super::operator::widened(value),
                    _ => 0.0,
                },
                colour: shown
                    .and_then(|it| it.colours.last().copied())
                    .unwrap_or(Colour([0xc0; 3])),
                shown_between: shown.map(|it| [it.from, it.to].map(super::operator::widened)),
            }
        });
        let has_private_state = !program.numbers.is_empty()
            || !program.creatures.is_empty()
            || !program.totals.is_empty();
        Info {
            ui: UiDefaults {
                speed: program.speed,
                side: program.size.width.max(program.size.height),
                names_states: true,
                shares_act_at_once: true,
                fills_the_canvas: true,
                is_smooth: program
                    .numbers
                    .iter()
                    .any(|it| it.shown.as_ref().is_some_and(|it| it.is_smooth)),
                has_gaps: program.numbers.iter().all(|it| it.shown.is_none())
                    && program.moving_freely().is_empty(),
                ..UiDefaults::USUAL
            },
            capabilities: Capabilities {
                uses_chance: program.uses_chance() || program.numbers_start_by_chance(),
                has_private_state: has_private_state || program.depends_on_place_or_time(),
                can_die_out: true,
                can_end: program.end.is_some(),
                takes_data: true,
            },
            numbers: numbers.collect(),
            carried_numbers: program.carried.iter().map(Name::from).collect(),
            histograms: program.histograms.iter().map(Name::from).collect(),
            about: formats::model::notes(&text.text).comments.trim_end().into(),
            needs_bounds: !life_rule::is_plain_enough(self),
            lattice: match program.neighbours {
                super::neighbours::Neighbours::Six => crate::base::Lattice::Hexagonal,
                _ => crate::base::Lattice::Square,
            },
            ..Info::new(&text.name, extent, states)
        }
    }
}

/// Picks a creature's initial, or a sign for the ground, that no earlier state has.
fn glyph(name: &str, is_a_creature: bool, before: &[StateInfo]) -> char {
    let letters = name.chars().filter(|it| is_a_creature && it.is_ascii_alphabetic());
    let signs = " .#*+o:%=~@&".chars().chain('!'..='~');
    let mut glyphs = letters.flat_map(|it| [it, it.to_ascii_uppercase()]).chain(signs);
    glyphs.find(|&glyph| before.iter().all(|it| it.glyph != glyph)).unwrap_or('?')
}

/// What a model's text says of its board, before there is one.
pub(crate) struct Outline(Config);

impl Outline {
    /// Fails with the first mistake in the text.
    pub(crate) fn of(text: &RuleText) -> Result<Self, Error> {
        Ok(Self(Config::new(Definition::read(text)?.into(), 0)))
    }

    /// The size of the board that the model opens on, under the last of these presets that has one.
    pub(crate) fn size<'a>(&self, presets: impl Iterator<Item = &'a str>) -> Size {
        let program = self.0.program();
        let named = |name: &str| {
            program.presets.iter().find(|it| it.name.eq_ignore_ascii_case(name.trim()))
        };
        presets.filter_map(|name| named(name)?.size).last().unwrap_or(program.size)
    }

    pub(crate) fn edges(&self) -> Edges {
        self.0.program().edges
    }

    pub(crate) fn runs_on_the_plane(&self) -> bool {
        LifeRule::of(&self.0).is_ok()
    }

    /// The warning for a board that is too small for one of the text's drawings.
    pub(crate) fn crops_a_drawing(&self, board: Size) -> Option<String> {
        let drawings = self.0.program().drawings.iter();
        let mut sizes = drawings.map(|it| Size::new(it.width as u32, it.height() as u32));
        let size = sizes.find(|it| it.width > board.width || it.height > board.height)?;
        Some(format!("a drawing of {size} does not fit the board of {board}, and is cut off"))
    }

    /// The warning for a saved board that opens although its text would be refused on its own.
    pub(crate) fn warning(&self) -> Option<String> {
        let mistake = self.0.definition.overlooked.as_ref()?;
        Some(format!("{mistake}. The model runs as it was saved"))
    }
}
