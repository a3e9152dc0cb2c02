//! The materials of a board, with all that a step would otherwise work out again for each grain.

use std::ops::Index;

use super::cell::{AIR, Cell, Class, Grain, LIQUIDS, LOOSE, MOVABLE, POWDERS};
use super::look::Paints;
use super::material::{EMPTY, Effect, FRAME, Look, Material, Motion, Pouring, ROOM, Recipe};
use crate::base::{Name, State};
use crate::interface::{StateInfo, StateSet};

/// What one material is to another, as bits.
pub(super) mod relation {
    /// It is pushed aside.
    pub(in super::super) const LIGHTER: u8 = 1;
    /// It is flown through at speed.
    pub(in super::super) const THIN: u8 = 2;
    /// It is reacted with.
    pub(in super::super) const PARTNER: u8 = 4;
    /// Heat is traded with it.
    pub(in super::super) const TRADES_HEAT: u8 = 8;
    /// It wakes a grain at rest in a step in which heat passes.
    pub(in super::super) const WAKES_BY_HEAT: u8 = 16;
    /// It is clung to.
    pub(in super::super) const FUEL: u8 = 32;
    /// It is eaten.
    pub(in super::super) const FOOD: u8 = 64;
    /// It is grown through.
    pub(in super::super) const OPEN: u8 = 128;
}

/// A brush of a material at least this hot sets fuel alight.
const FLAME_HEAT: i16 = 500;

pub(super) struct Nature {
    /// The cell of a grain at rest.
    pub(super) cell: Cell,
    /// The flags that the cell can have. An empty one has none.
    flags: u16,
    /// The bits of a grain's mood that hold a charge, if it conducts.
    charge: u8,
    /// Whether a turn has more in it than heat and motion.
    pub(super) acts: bool,
    pub(super) has_habits: bool,
    /// Whether a grain at its own temperature has heat to pass, or is past a limit.
    pub(super) is_never_cool: bool,
    pub(super) recipe: Recipe,
    /// What each other material is to this one.
    relations: [u8; 256],
    /// The partners of each of the recipe's reactions.
    pub(super) partners: Vec<StateSet>,
}

impl Nature {
    /// The flags follow from the grain, so a saved board needs none.
    #[inline(always)]
    pub(super) fn cell_of(&self, grain: Grain) -> Cell {
        let is_busy = (grain.fall | grain.drift != 0) | (grain.mood() & self.charge != 0);
        let flags = (u16::from(is_busy) * Cell::BUSY) | (u16::from(grain.heat != 0) * Cell::WARM);
        Cell(self.cell.0 | flags & self.flags)
    }

    #[inline(always)]
    pub(super) fn relation_to(&self, other: Cell) -> u8 {
        self.relations[usize::from(other.material())]
    }

    #[inline(always)]
    pub(super) fn outweighs(&self, other: Cell) -> bool {
        self.relation_to(other) & relation::LIGHTER != 0
    }

    #[inline(always)]
    pub(super) fn material(&self) -> Material {
        self.cell.material()
    }

    /// The grain with this speed, if its material can move.
    pub(super) fn thrown(&self, grain: Grain, right: i32, down: i32) -> Grain {
        if self.cell.is_in(MOVABLE) { grain.moving(right, down) } else { grain }
    }

    /// Whether a grain can have a colour of its own, as a petal or grit has.
    pub(super) fn can_be_tinted(&self) -> bool {
        !self.recipe.needs_its_memory()
    }

    fn of(own: Material, recipes: &[Recipe], all: &[Outline; 256]) -> Self {
        let (outline, recipe) = (all[usize::from(own)], recipe_of(own, recipes));
        let members = |is_one: &dyn Fn(Material, Outline) -> bool| -> StateSet {
            (0..=FRAME).zip(all).filter(|&(other, &it)| is_one(other, it)).map(|it| it.0).collect()
        };
        let partners = Vec::from_iter(recipe.reactions.iter().map(|reaction| {
            let changes = reaction.effects.iter().any(Effect::changes_the_neighbour);
            members(&|other, it| {
                reaction.partners.has(own, other, it.sorts) && !(changes && it.class == Class::Wall)
            })
        }));
        let (heat, habits) = (recipe.heat, &recipe.habits);
        let relations = std::array::from_fn(|nth| {
            let (other, it) = (nth as Material, all[nth]);
            let is_lighter = outline.class.is_in(MOVABLE)
                && (other == EMPTY || it.class.is_in(LOOSE) && it.weight < outline.weight);
            let mut reactions =
                recipe.reactions.iter().zip(&partners).filter(|it| it.1.contains(other));
            let trades_heat = heat.contact > 0 && it.takes_heat && (other != own || heat.reach > 0);
            let has_a_liquid = it.class == Class::Liquid || outline.class == Class::Liquid;
            let is_open = |growth: &super::material::Growth| {
                other == EMPTY
                    || growth.through.has(own, other, it.sorts) && it.class != Class::Wall
            };
            let relations = [
                (relation::LIGHTER, is_lighter),
                (relation::THIN, is_lighter && it.class.is_in(AIR)),
                (relation::PARTNER, reactions.clone().next().is_some()),
                (relation::TRADES_HEAT, trades_heat),
                (
                    relation::WAKES_BY_HEAT,
                    trades_heat
                        && other != own
                        && (heat.rest > ROOM || heat.rest < ROOM && has_a_liquid),
                ),
                (relation::FUEL, habits.clings && it.is_fuel && !it.class.is_in(AIR)),
                (
                    relation::FOOD,
                    reactions.any(|it| it.0.effects.iter().any(|it| matches!(it, Effect::EatsIt))),
                ),
                (relation::OPEN, habits.grows.as_ref().is_some_and(is_open)),
            ];
            relations.into_iter().map(|(bit, holds)| bit * u8::from(holds)).sum()
        });
        let is_past_a_limit = recipe.hot.as_ref().is_some_and(|it| heat.rest > it.degrees)
            || recipe.cold.as_ref().is_some_and(|it| heat.rest < it.degrees);
        let has_work = habits.pours.is_some() || habits.grows.is_some() || habits.digs.is_some();
        // Among its own kind a grain is passed over, so one that reacts with them must stay awake.
        let is_restless = has_work
            || is_past_a_limit
            || recipe.life.is_some()
            || matches!(outline.class, Class::Creature | Class::Rocket)
            || partners.iter().any(|it| it.contains(own));
        let has_habits = has_work || habits.conducts || habits.hunts;
        Self {
            cell: Cell::of(own, outline.class, u16::from(is_restless) * Cell::BUSY),
            flags: if own == EMPTY { 0 } else { Cell::BUSY | Cell::WARM },
            charge: if habits.conducts { Grain::CHARGE } else { 0 },
            acts: has_habits || recipe.life.is_some() || !partners.is_empty(),
            has_habits,
            is_never_cool: heat.rest != ROOM || is_past_a_limit,
            relations,
            partners,
            recipe,
        }
    }

    /// The relations to a neighbour that wake a grain at rest.
    #[inline(always)]
    pub(super) fn woken_by(cell: Cell, has_heat: bool) -> u8 {
        relation::PARTNER
            | (u8::from(cell.is_in(LOOSE)) * relation::LIGHTER)
            | (u8::from(has_heat) * relation::WAKES_BY_HEAT)
    }
}

/// What the other materials need to know of one.
#[derive(Clone, Copy)]
struct Outline {
    class: Class,
    sorts: u16,
    weight: f32,
    takes_heat: bool,
    is_fuel: bool,
}

/// A number that is not in use is a wall, as the frame is.
fn recipe_of(material: Material, recipes: &[Recipe]) -> Recipe {
    let wall = || Recipe { motion: Motion::Wall, ..Recipe::plain(Name::default()) };
    recipes.get(usize::from(material)).cloned().unwrap_or_else(wall)
}

pub(super) struct Table {
    /// There is one for any byte, so that no lookup needs a check.
    natures: Box<[Nature; 256]>,
    /// How many materials there are, with empty cells.
    count: usize,
    pub(super) paints: Paints,
}

impl Index<Material> for Table {
    type Output = Nature;

    #[inline(always)]
    fn index(&self, material: Material) -> &Nature {
        &self.natures[usize::from(material)]
    }
}

impl Index<Cell> for Table {
    type Output = Nature;

    #[inline(always)]
    fn index(&self, cell: Cell) -> &Nature {
        &self[cell.material()]
    }
}

impl Table {
    pub(super) fn new(recipes: &[Recipe]) -> Self {
        let outlines = std::array::from_fn(|nth| {
            let (recipe, is_empty) =
                (recipe_of(nth as Material, recipes), nth == usize::from(EMPTY));
            Outline {
                class: if is_empty { Class::Empty } else { recipe.motion.class() },
                sorts: if is_empty { 0 } else { recipe.sorts() },
                weight: recipe.weight,
                takes_heat: recipe.heat.contact > 0,
                is_fuel: recipe.is_fuel(),
            }
        });
        let natures = super::boxed(|own| Nature::of(own, recipes, &outlines));
        Self { paints: Paints::new(&natures), natures, count: recipes.len() }
    }

    pub(super) fn all(&self) -> impl Iterator<Item = &Nature> + Clone {
        self.natures[..self.count].iter()
    }

    pub(super) fn named(&self, name: &str) -> Option<Material> {
        self.all().find(|it| it.recipe.entry.name == name).map(Nature::material)
    }

    /// What a grain pours, if it is one that does and has been given something.
    pub(super) fn poured_by(&self, material: Material, grain: Grain) -> Option<&Nature> {
        let remembered = &self[grain.drift as Material];
        match self[material].recipe.habits.pours? {
            Pouring::Always(poured) => Some(&self[poured]),
            how => Some(remembered).filter(|it| how.takes(it)),
        }
    }

    /// The palette's headings in the order in which they first come, each with its materials.
    pub(super) fn groups(&self) -> Vec<(Name, Vec<State>)> {
        let mut groups = indexmap::IndexMap::<Name, Vec<State>>::new();
        for nature in self.all() {
            for heading in &nature.recipe.entry.headings {
                groups.entry(heading.clone()).or_default().push(nature.material());
            }
        }
        groups.into_iter().collect()
    }

    pub(super) fn states(&self) -> Vec<StateInfo> {
        let mut taken = Vec::from_iter(self.all().filter_map(|it| it.recipe.entry.glyph));
        let state = |nature: &Nature| {
            let (Recipe { entry, appearance, .. }, cell) = (&nature.recipe, nature.cell);
            let letters = entry.name.chars().filter(char::is_ascii_alphabetic);
            let mut glyphs = letters.flat_map(|it| [it, it.to_ascii_uppercase()]).chain('!'..='~');
            let glyph = entry.glyph.or_else(|| glyphs.find(|it| !taken.contains(it)));
            taken.extend(glyph);
            let usual = if appearance.look == Look::Clear { 0.3 } else { 0.5 };
            StateInfo {
                is_material: cell != Cell::EMPTY,
                takes_colour: appearance.takes_colour,
                pours_over: self.poured_over_by(nature),
                pours_one_in: entry.pours_one_in,
                falls: cell.is_in(POWDERS | LIQUIDS),
                is_by_product: entry.headings.is_empty() && cell != Cell::EMPTY,
                about: entry.about.clone(),
                ..StateInfo::new(&*entry.name, nature.recipe.colour(usual), glyph.unwrap_or('?'))
            }
        };
        self.all().map(state).collect()
    }

    /// A brush spares what has been built, unless it is to rub it out or to set it alight.
    fn poured_over_by(&self, poured: &Nature) -> StateSet {
        let is_a_flame = poured.cell.is_in(AIR) && poured.recipe.heat.rest >= FLAME_HEAT;
        let gives_way = |it: &&Nature| {
            poured.cell == Cell::EMPTY
                || it.cell.is_in(if poured.cell.is_in(LOOSE) { AIR } else { AIR | LOOSE })
                || is_a_flame && it.recipe.is_fuel()
        };
        self.all().filter(gives_way).map(Nature::material).collect()
    }
}

impl Pouring {
    /// Whether a grain that waits for something to pour can take this.
    pub(super) fn takes(self, other: &Nature) -> bool {
        match self {
            Self::Copies => {
                other.cell.is_in(MOVABLE | Class::Fixed.set())
                    && !other.recipe.remembers_what_it_pours()
            }
            _ => other.cell.is_in(LOOSE),
        }
    }
}
