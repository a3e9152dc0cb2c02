//! What a text can say of a material. `text` reads it, and `table` prepares it for the step.

use super::cell::Class;
use super::grid::Way;
use crate::base::{Colour, Name, State};
use crate::interface::StateSet;

/// A material's number, which files store.
pub(super) type Material = State;

pub(super) const EMPTY: Material = 0;
/// What a blast leaves in the air, and of what it has destroyed.
pub(super) const FIRE: Material = 7;
pub(super) const SMOKE: Material = 8;
/// The wall around the board, which no text can change.
pub(super) const FRAME: Material = Material::MAX;

/// The most materials on a board, besides empty cells.
pub(super) const MOST_MATERIALS: usize = 250;

/// The usual temperature, in degrees.
pub(super) const ROOM: i16 = 20;

#[derive(Clone, Debug)]
pub(super) struct Recipe {
    pub(super) motion: Motion,
    pub(super) heat: Heat,
    /// What happens above one temperature, and below another.
    pub(super) hot: Option<Limit>,
    pub(super) cold: Option<Limit>,
    pub(super) life: Option<Life>,
    pub(super) habits: Habits,
    pub(super) appearance: Appearance,
    /// A grain pushes aside only what is loose and lighter. Water weighs 1.
    pub(super) weight: f32,
    /// The force with which a grain explodes, if it ever does.
    pub(super) force: u8,
    pub(super) stands_a_blast: bool,
    pub(super) breaks_into: Option<Material>,
    pub(super) reactions: Vec<Reaction>,
    pub(super) entry: Entry,
}

/// How a material stands in the palette, and on the console.
#[derive(Clone, Debug, Default)]
pub(super) struct Entry {
    pub(super) name: Name,
    pub(super) about: Name,
    pub(super) glyph: Option<char>,
    /// A material under no heading only arises from others.
    pub(super) headings: Vec<Name>,
    /// The brush fills one cell in so many.
    pub(super) pours_one_in: u32,
}

#[derive(Clone, Debug)]
pub(super) struct Appearance {
    pub(super) look: Look,
    /// How much the material clouds, and how much it lights, what is around it.
    pub(super) haze: f32,
    pub(super) light: f32,
    pub(super) figure: Option<Figure>,
    pub(super) takes_colour: bool,
    /// A gradient, from which the `look` picks.
    pub(super) colours: Vec<Colour>,
}

/// What decides a grain's place in its material's gradient.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Look {
    /// The grain's own shade decides.
    Grainy,
    /// Slow waves, the grain's depth and its speed decide.
    Clear,
    /// Slow waves and the grain's heat decide.
    Molten,
    /// Slanting bands of light decide.
    Polished,
    /// The grain's age decides, with a flicker.
    Fading,
    /// Each grain has a hue of its own, and fades with age.
    Sparkling,
}

/// A shape of several cells, for a grain that would be too small to follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Figure {
    Ant,
    Spider,
    Fish,
    Streak,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Motion {
    /// Nothing moves it, changes it or passes it.
    Wall,
    /// Stays where it is, and holds nothing up.
    Fixed,
    /// Stays put until it loses its support.
    Solid,
    /// Falls at up to so many eighths of a cell a step, and piles at an angle.
    Piles(i8),
    /// Falls, and finds its level. The pace goes from 1, which creeps, to 8.
    Flows(u8),
    /// Rises by up to so many cells in a turn.
    Rises(u8),
    /// Rises likewise, but in great clouds that show only as haze, and so at every other step.
    Billows(u8),
    /// Keeps the speed that it was given, and hardly falls.
    Flies,
    /// Climbs at full speed.
    Soars,
    /// Walks on whatever it can hold on to, in this share of its turns.
    Crawls(Chance),
    /// Moves about in any liquid, in this share of its turns.
    Swims(Chance),
}

impl Motion {
    pub(super) fn class(self) -> Class {
        match self {
            Self::Wall => Class::Wall,
            Self::Fixed => Class::Fixed,
            Self::Solid => Class::Solid,
            Self::Piles(_) => Class::Powder,
            Self::Flows(_) => Class::Liquid,
            Self::Rises(_) | Self::Flies => Class::Gas,
            Self::Billows(_) => Class::Vapour,
            Self::Soars => Class::Rocket,
            Self::Crawls(_) | Self::Swims(_) => Class::Creature,
        }
    }
}

/// So many parts in [`Chance::WHOLE`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Chance(pub(super) u32);

impl Chance {
    pub(super) const WHOLE: u32 = 1 << 30;

    pub(super) fn of(share: f64) -> Self {
        Self((share * f64::from(Self::WHOLE)).round() as u32)
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Heat {
    /// The temperature in degrees that a grain starts at, and returns to.
    pub(super) rest: i16,
    /// A grain is half way back to `rest` after about two to this power of exchanges.
    pub(super) recovery: u8,
    /// The 32nds of a difference that pass in an exchange. The lower of two materials counts.
    pub(super) contact: u8,
    /// How many cells an exchange carries within the material.
    pub(super) reach: u8,
}

#[derive(Clone, Debug)]
pub(super) struct Limit {
    pub(super) degrees: i16,
    pub(super) becomes: Outcome,
    /// Whether the material burns or explodes there. A flame clings to such a one.
    pub(super) is_fuel: bool,
    pub(super) explodes: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Life {
    /// About how many steps a grain lasts.
    pub(super) steps: u32,
    pub(super) becomes: Outcome,
    pub(super) bursts_into: Option<Material>,
}

/// What a grain can become. Each rare material has its chance, and the usual one has the rest.
#[derive(Clone, Debug)]
pub(super) struct Outcome {
    pub(super) usual: Material,
    pub(super) rare: Vec<(Material, Chance)>,
}

impl Outcome {
    pub(super) const fn always(usual: Material) -> Self {
        Self { usual, rare: Vec::new() }
    }
}

/// The behaviours that a table cannot say. Each is a word that any material can use.
#[derive(Clone, Debug, Default)]
pub(super) struct Habits {
    pub(super) conducts: bool,
    pub(super) when_charged: Vec<Effect>,
    pub(super) pours: Option<Pouring>,
    pub(super) grows: Option<Growth>,
    pub(super) digs: Option<Digging>,
    pub(super) hunts: bool,
    /// The meals after which a grain has a child.
    pub(super) breeds_after: Option<u8>,
    pub(super) clings: bool,
    pub(super) trails: Option<Material>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pouring {
    Always(Material),
    /// The first loose material that touches it.
    WhatTouchesIt,
    /// The first material that touches it, loose or not, and with no fountain.
    Copies,
}

#[derive(Clone, Debug)]
pub(super) struct Growth {
    pub(super) through: Choice,
    pub(super) leaves: Material,
    pub(super) flowers: Vec<Colour>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Digging {
    pub(super) ground: Material,
    /// What is brought up into the open.
    pub(super) crumbs: Material,
}

#[derive(Clone, Debug)]
pub(super) struct Reaction {
    pub(super) partners: Choice,
    /// A bit for each [`Way`] in which a partner counts.
    pub(super) ways: u8,
    pub(super) chance: Chance,
    /// They are in the order of the list of effects, so that the grain itself changes last.
    pub(super) effects: Vec<Effect>,
}

/// What a grain does to a neighbour, which the text calls "it", or to itself.
#[derive(Clone, Debug)]
pub(super) enum Effect {
    ChargesIt,
    ItBecomes(Outcome),
    EatsIt,
    WarmsIt(i16),
    PushesIt(Way),
    Revives,
    Becomes(Outcome),
    Explodes,
    Warms(i16),
}

impl Effect {
    pub(super) fn order(&self) -> u8 {
        match self {
            Self::ChargesIt => 0,
            Self::ItBecomes(_) => 1,
            Self::EatsIt => 2,
            Self::WarmsIt(_) => 3,
            Self::PushesIt(_) => 4,
            Self::Revives => 5,
            Self::Becomes(_) | Self::Explodes => 6,
            Self::Warms(_) => 7,
        }
    }

    pub(super) fn is_on_the_neighbour(&self) -> bool {
        self.order() < Self::Revives.order()
    }

    pub(super) fn changes_the_neighbour(&self) -> bool {
        matches!(self, Self::ItBecomes(_) | Self::EatsIt)
    }

    pub(super) fn changes_the_grain(&self) -> bool {
        matches!(self, Self::Becomes(_) | Self::Explodes)
    }
}

/// Some materials, by name and by sort. A sort's members are known only once all has been read.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Choice {
    pub(super) wanted: Terms,
    pub(super) but: Terms,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Terms {
    pub(super) named: StateSet,
    /// A bit for each [`Sort`].
    pub(super) sorts: u16,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Sort {
    Anything,
    Powder,
    Liquid,
    Gas,
    Solid,
    Wall,
    Creature,
    Conductor,
    Fuel,
}

impl Choice {
    /// Whether `own` means `other` by it, whose sorts are these. A sort never means `own` itself.
    pub(super) fn has(&self, own: Material, other: Material, sorts: u16) -> bool {
        let has =
            |terms: &Terms| terms.named.contains(other) || terms.sorts & sorts != 0 && other != own;
        has(&self.wanted) && !has(&self.but)
    }
}

impl Recipe {
    /// A grey solid that does nothing.
    pub(super) fn plain(name: Name) -> Self {
        Self {
            motion: Motion::Solid,
            heat: Heat { rest: ROOM, recovery: 5, contact: 0, reach: 0 },
            hot: None,
            cold: None,
            life: None,
            habits: Habits::default(),
            appearance: Appearance {
                look: Look::Grainy,
                haze: 0.0,
                light: 0.0,
                figure: None,
                takes_colour: false,
                colours: vec![Colour::EMPTY],
            },
            weight: 0.0,
            force: 8,
            stands_a_blast: false,
            breaks_into: None,
            reactions: Vec::new(),
            entry: Entry { name, pours_one_in: 1, ..Entry::default() },
        }
    }

    pub(super) fn of_an_empty_cell() -> Self {
        let plain = Self::plain("empty".into());
        let entry = Entry { about: "Rubs out anything.".into(), glyph: Some('.'), ..plain.entry };
        Self { motion: Motion::Fixed, entry, ..plain }
    }

    pub(super) fn is_fuel(&self) -> bool {
        self.hot.as_ref().is_some_and(|it| it.is_fuel)
    }

    /// Whether a grain needs its memory, which then has no room for a colour of its own.
    pub(super) fn needs_its_memory(&self) -> bool {
        let Habits { conducts, grows, digs, hunts, breeds_after, .. } = &self.habits;
        self.life.is_some()
            || self.motion.class() == Class::Creature
            || *conducts
            || *hunts
            || grows.is_some()
            || digs.is_some()
            || breeds_after.is_some()
    }

    /// Whether a grain keeps in mind what it pours.
    pub(super) fn remembers_what_it_pours(&self) -> bool {
        matches!(self.habits.pours, Some(Pouring::WhatTouchesIt | Pouring::Copies))
    }

    /// A bit for each [`Sort`] that it is of.
    pub(super) fn sorts(&self) -> u16 {
        let class = self.motion.class();
        let sorts = [
            (Sort::Anything, class != Class::Wall),
            (Sort::Powder, class == Class::Powder),
            (Sort::Liquid, class == Class::Liquid),
            (Sort::Gas, matches!(class, Class::Gas | Class::Vapour)),
            (Sort::Solid, matches!(class, Class::Solid | Class::Fixed)),
            (Sort::Wall, class == Class::Wall),
            (Sort::Creature, class == Class::Creature),
            (Sort::Conductor, self.habits.conducts),
            (Sort::Fuel, self.is_fuel()),
        ];
        sorts.into_iter().map(|(sort, is_one)| u16::from(is_one) << sort as u16).sum()
    }

    /// The colour at `place` along its gradient, from 0 to 1.
    pub(super) fn colour(&self, place: f32) -> Colour {
        gradient(&self.appearance.colours, place)
    }
}

pub(super) fn gradient(colours: &[Colour], place: f32) -> Colour {
    let stop = |nth: usize| colours[nth.min(colours.len() - 1)];
    let place = place * (colours.len() - 1) as f32;
    stop(place as usize).towards(stop(place as usize + 1), place.fract())
}
