//! How a model's creatures look: as the colours of their cells from afar, and as sprites from near.

use super::crowd::Who;
use super::draw::{SHADES, shades};
use super::effort::Effort;
use super::expression::Expr;
use super::grid::{Cell, Grid};
use super::interpreter::{Scope, Subject};
use super::program::{Gait, Kinds, Scale, Species};
use super::statistic::Statistic;
use crate::base::Colour;
use crate::interface::{Figure, Picture, Sprite, Texel};

/// With more creatures than this in view, each is only the colour of its cell.
const MOST_SPRITES: usize = 60_000;
/// The sizes, in cells, of the smallest and the largest creature of a kind that is sized.
const SIZES: [f32; 2] = [0.35, 1.3];

/// A scale with its ends known.
struct Gauge<'a> {
    value: &'a Expr,
    ends: [f32; 2],
}

struct KindLook<'a> {
    species: &'a Species,
    colouring: Option<(Gauge<'a>, Vec<Colour>)>,
    sizing: Option<Gauge<'a>>,
}

pub(super) struct Looks<'a> {
    scope: Scope<'a>,
    grid: &'a Grid,
    kinds: Vec<KindLook<'a>>,
    effort: Effort,
}

impl<'a> Looks<'a> {
    pub(super) fn new(scope: Scope<'a>, grid: &'a Grid) -> Self {
        let look = |kind| {
            let species = scope.program.creature(kind);
            let gauge = |Scale { value, ends, .. }: &'a Scale| {
                let ends = ends.unwrap_or_else(|| {
                    let all = grid.crowd.roster(Kinds::just(kind)).into_iter();
                    let mut values: Vec<_> =
                        all.map(|who| scope.value(grid, Subject::of(grid, who), value)).collect();
                    [Statistic::Lowest, Statistic::Highest].map(|it| it.of(&mut values))
                });
                Gauge { value, ends }
            };
            let colouring = species.colouring.as_ref().map(|it| (gauge(it), shades(&it.colours)));
            KindLook { species, colouring, sizing: species.sizing.as_ref().map(gauge) }
        };
        Self {
            scope,
            grid,
            kinds: scope.program.kinds().iter().map(look).collect(),
            effort: Effort::default(),
        }
    }

    fn look_of(&self, who: Who) -> &KindLook<'a> {
        &self.kinds[usize::from(self.grid.crowd.body(who).kind) - 1]
    }

    /// Where a creature's value lies between the ends, from 0 to 1. If all are alike, it is a half.
    fn share(&self, who: Who, &Gauge { value, ends: [from, to] }: &Gauge<'_>) -> f32 {
        let value =
            self.scope.about(self.grid, Subject::of(self.grid, who), &self.effort).value(value);
        let share = (value - from) / (to - from);
        if share.is_nan() { 0.5 } else { share.clamp(0.0, 1.0) }
    }

    fn texel_of(&self, who: Who) -> Texel {
        let look = self.look_of(who);
        let shade = |(gauge, shades): &(Gauge<'_>, Vec<Colour>)| {
            shades[(self.share(who, gauge) * (SHADES - 1) as f32 + 0.5) as usize]
        };
        let state = self.scope.program.state_of(self.grid.crowd.body(who).kind);
        Texel { colour: look.colouring.as_ref().map_or(look.species.colour, shade), state }
    }

    fn size_of(&self, who: Who) -> f32 {
        match &self.look_of(who).sizing {
            None => 1.0,
            // A plain number is the size itself.
            Some(Gauge { value: Expr::Constant(size), .. }) => size.clamp(0.1, 8.0),
            Some(gauge) => SIZES[0] + (SIZES[1] - SIZES[0]) * self.share(who, gauge).sqrt(),
        }
    }

    /// Gives each cell with creatures the colour of its first, and a lighter one if it has several.
    pub(super) fn paint_row(&self, y: usize, left: usize, line: &mut [Texel]) {
        let (crowd, first) = (&self.grid.crowd, y * self.grid.width() + left);
        if !crowd.firsts.is_empty() {
            crowd.for_each_shared(first..first + line.len(), |index| {
                let mut all = crowd.at(Cell { x: (left + index - first) as u16, y: y as u16 });
                let Some(texel) = all.next().map(|who| self.texel_of(who)) else { return };
                let lighter = 0.15 * all.take(3).count() as f32;
                line[index - first] =
                    Texel { colour: texel.colour.towards(Colour([255; 3]), lighter), ..texel };
            });
        }
        let occupants = crowd.occupants.get(first..).unwrap_or_default();
        for (nth, (texel, &kind)) in line.iter_mut().zip(occupants).enumerate() {
            let is_alone = || crowd.sharers_at(first + nth).next().is_none();
            match self.kinds.get(usize::from(kind).wrapping_sub(1)) {
                Some(KindLook { species, colouring: None, .. }) if is_alone() => {
                    *texel =
                        Texel { colour: species.colour, state: self.scope.program.state_of(kind) }
                }
                Some(_) if is_alone() => *texel = self.texel_of(crowd.holders[first + nth]),
                _ => {}
            }
        }
    }

    /// The least pitch at which sprites show more than coloured cells do, if they ever do.
    fn least_pitch(&self) -> Option<f64> {
        let of_a_kind = |KindLook { species, sizing, .. }: &KindLook<'_>| match species.gait {
            Gait::MovesFreely => Some(2.0),
            Gait::SharesCells => Some(6.0),
            Gait::OneToACell if sizing.is_some() => Some(6.0),
            Gait::OneToACell => {
                species.figure.filter(|it| it.has_a_front()).map(|_| Figure::LEAST_PITCH)
            }
        };
        self.kinds.iter().filter_map(of_a_kind).reduce(f64::min)
    }

    pub(super) fn add_sprites(&self, picture: &mut Picture) {
        // No screen has room for more cells at the least pitch.
        let (area, crowd) = (picture.area(), &self.grid.crowd);
        let is_near = |&pitch: &f64| {
            picture.shrink() == 0 && area.width.max(area.height) as f64 * pitch <= 4096.0
        };
        let Some(pitch) = self.least_pitch().filter(is_near) else { return };
        let mut sprites = Vec::new();
        for (y, x) in
            (area.top..area.bottom()).flat_map(|y| (area.left..area.right()).map(move |x| (y, x)))
        {
            let cell = Cell { x: x as u16, y: y as u16 };
            // Those that keep to the cells stand side by side in theirs, up to three by three.
            let in_the_middle = crowd.at(cell).filter(|&who| !crowd.moves_freely(who)).take(9);
            let count = in_the_middle.clone().count();
            let placed = in_the_middle.enumerate().map(|(nth, who)| (who, place_among(nth, count)));
            let free = crowd.at(cell).filter(|&who| crowd.moves_freely(who));
            for (who, (offset, scale)) in
                placed.chain(free.map(|who| (who, (self.grid.shift_of(who), 1.0))))
            {
                if sprites.len() == MOST_SPRITES {
                    return;
                }
                let (heading, figure) =
                    (self.grid.pose(who).heading, self.look_of(who).species.figure);
                let (size, colour) = (scale * self.size_of(who), self.texel_of(who).colour);
                sprites.push(Sprite {
                    id: crowd.body(who).id.into(),
                    cell: cell.into(),
                    offset,
                    heading,
                    size,
                    colour,
                    figure: figure.unwrap_or(Figure::Dot),
                });
            }
        }
        picture.set_sprites(sprites, pitch);
    }
}

/// The offset and the size of the nth of so many creatures in one cell.
fn place_among(nth: usize, count: usize) -> ([f32; 2], f32) {
    let (corner, side) = (0.23, 0.31);
    match count {
        ..=1 => ([0.0; 2], 1.0),
        2..=4 => (
            [[-corner, -corner], [corner, corner], [corner, -corner], [-corner, corner]][nth],
            0.58,
        ),
        _ => {
            let place = [4, 0, 8, 2, 6, 1, 7, 3, 5][nth];
            ([place % 3, place / 3].map(|it| (it - 1) as f32 * side), 0.39)
        }
    }
}
