//! Still lifes, oscillators and spaceships by description. The solver is rlifesrc.

use base64::Engine;
use base64::prelude::BASE64_STANDARD_NO_PAD;
use rlifesrc_lib::{ALIVE, Config, DEAD, KnownCell, PolyWorld, Status, Symmetry as Group};

use super::rule::{TwoStateRule, false_find};
use super::{Hunt, Partial, Symmetry, Watcher};
use crate::base::{Error, Point, Progress, Rect, slices};
use crate::experiments::identify::ash::touching;
use crate::experiments::identify::{Cycle, known_as};
use crate::experiments::transitions::{Transitions, holds, moved, shift_onto, sorted};
use crate::interface::Pattern;

/// The solver's steps between two looks at it, which take a few milliseconds.
const STEPS: u64 = 10_000;
/// How long the solver may try each [core](Description::cores) of a box.
const LOOKS_AT_A_CORE: u64 = 100;

/// What a still life, an oscillator or a spaceship is to be like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Description {
    /// The fewest generations until it is back.
    pub period: u32,
    /// How far it moves in a period, to the right and down.
    pub displacement: Point,
    /// The box that holds every generation of one period.
    pub area: Rect,
    /// The symmetry that it has at least.
    pub symmetry: Symmetry,
}

impl Description {
    /// The longest side of the box.
    pub const LONGEST_SIDE: u64 = 128;
    /// The longest period.
    pub const LONGEST_PERIOD: u32 = 64;
    /// The most cells in the box, over all generations of a period.
    pub const MOST_CELLS: u64 = 1 << 15;

    pub(super) fn check(&self, rule: &TwoStateRule) -> Result<(), Error> {
        let Self { period, displacement, area: area @ Rect { width, height, .. }, symmetry } =
            *self;
        let refusal = |cause: String| Err(Error::Invalid(cause));
        if period == 0 || area.is_empty() {
            return refusal("the period, the width and the height start at 1".into());
        } else if period > Self::LONGEST_PERIOD
            || width.max(height) > Self::LONGEST_SIDE
            || width * height * u64::from(period) > Self::MOST_CELLS
        {
            return Err(Error::Limit(format!(
                "a box of {width}x{height} with period {period} is too large: the limits are {} for a side, {} for the period, and {} for width × height × period",
                Self::LONGEST_SIDE,
                Self::LONGEST_PERIOD,
                Self::MOST_CELLS
            )));
        } else if displacement.x.unsigned_abs().max(displacement.y.unsigned_abs()) > period.into() {
            return refusal("nothing moves faster than one cell in a generation: the move can be at most the period".into());
        } else if !Rect::PLANE.encloses(area) {
            return Err(crate::base::limits::off_the_plane());
        }
        let mut images =
            symmetry.images(displacement, area).zip(symmetry.images(Point::default(), area));
        if symmetry.group.require_square_world() && width != height {
            refusal(format!("the symmetry {} needs a square box", symmetry.name))
        } else if images.any(|(to, from)| to.minus(from) != displacement) {
            refusal(format!(
                "nothing with the symmetry {} can move by {},{}",
                symmetry.name, displacement.x, displacement.y
            ))
        } else if rule.flashes() && period % 2 == 1 {
            refusal("under B0 the background flashes, so every period is even".into())
        } else {
            Ok(())
        }
    }

    /// What is looked for, such as "oscillator of period 3".
    pub(super) fn in_words(&self) -> String {
        let Self { period, displacement: Point { x, y }, symmetry, .. } = *self;
        let kind = match (x, y, period) {
            (0, 0, 1) => "still life".into(),
            (0, 0, _) => format!("oscillator of period {period}"),
            _ => format!("spaceship of period {period} that moves by {x},{y}"),
        };
        if symmetry == Symmetry::NONE {
            kind
        } else {
            format!("{kind} with the symmetry {}", symmetry.name)
        }
    }

    pub(super) async fn find(
        &self,
        hunt: &Hunt,
        watcher: Watcher<'_>,
        progress: &Progress,
    ) -> Result<Option<Pattern>, Error> {
        // The solver saves time by pushing the pattern against an edge, in a phase of its choice.
        // That can miss a ship that fits only from another phase, so a second search has no edge.
        let is_one_enough = !hunt.fixed.is_empty()
            || (self.displacement == Point::default() && !hunt.rule.flashes());
        let whole = [true, false].map(|pushes| (*self, pushes, u64::MAX));
        let whole = whole.into_iter().take(if is_one_enough { 1 } else { 2 });
        let cores = self.cores().filter(|_| hunt.fixed.is_empty());
        for (part, pushes, mut looks) in cores.map(|it| (it, true, LOOKS_AT_A_CORE)).chain(whole) {
            let (mut world, mut status) = (part.world(hunt, pushes)?, Status::Initial);
            while status != Status::None
                && looks > 0
                && !progress.is_cancelled()
                && part.keeps_the_fixed_cells(&world, hunt)
            {
                // The solver passes over a solution at which it pauses, so each pause is checked.
                let partial = part.partial(&world);
                if let Some(find) = self.accept(&partial.alive, hunt)? {
                    return Ok(Some(find));
                }
                watcher(partial);
                slices::pause().await;
                (status, looks) = (world.search(Some(STEPS)), looks - 1);
            }
        }
        Ok(None)
    }

    /// Small boxes in the middle of a roomy one. The solver fills its box, and so would take long
    /// over even an easy find in the whole.
    fn cores(&self) -> impl Iterator<Item = Self> {
        let Rect { left, top, width, height } = self.area;
        let margin = |side: u64, wanted: u64| side.saturating_sub(wanted) / 2;
        let core = move |side: u64| {
            let (across, down) = (margin(width, side), margin(height, side));
            Rect::new(
                left + across as i64,
                top + down as i64,
                width - 2 * across,
                height - 2 * down,
            )
        };
        let is_roomy = width.min(height) > 8;
        let sides = [4, 6, 8, 11, 14].into_iter().filter(move |_| is_roomy);
        sides.map(core).filter(|it| *it != self.area).map(|area| Self { area, ..*self })
    }

    /// Mirrors a cell of the box, so that for the solver every ship flies up and to the left, as it prefers.
    fn mirrored(&self, at: Point) -> Point {
        let flip =
            |at: i64, moves: i64, side: u64| if moves > 0 { side as i64 - 1 - at } else { at };
        Point::new(
            flip(at.x, self.displacement.x, self.area.width),
            flip(at.y, self.displacement.y, self.area.height),
        )
    }

    /// Where the solver has the first generation of a cell of the board.
    fn coordinates(&self, at: Point) -> (i32, i32, i32) {
        let Point { x, y } = self.mirrored(at.minus(self.area.corner()));
        (x as i32, y as i32, 0)
    }

    fn world(&self, hunt: &Hunt, pushes: bool) -> Result<PolyWorld, Error> {
        let Self { period, displacement: Point { x, y }, area, symmetry } = *self;
        let group = match symmetry.group {
            Group::D2Diag if (x > 0) != (y > 0) => Group::D2Antidiag,
            Group::D2Antidiag if (x > 0) != (y > 0) => Group::D2Diag,
            group => group,
        };
        let fixed = hunt.fixed.iter().filter(|it| area.contains(it.0));
        let fixed = fixed.map(|&(at, is_alive)| KnownCell {
            coord: self.coordinates(at),
            state: if is_alive { ALIVE } else { DEAD },
        });
        // Any known cell, even one beyond the box, keeps the solver from pushing.
        let beyond = KnownCell { coord: (-1, -1, 0), state: DEAD };
        let beyond = (!pushes || !hunt.fixed.is_empty()).then_some(beyond);
        Config::new(area.width as i32, area.height as i32, period as i32)
            .set_translate(x.abs() as i32, y.abs() as i32)
            .set_symmetry(group)
            // Its test for a shorter period sees one cell past the box, too little for a fast ship.
            .set_skip_subperiod(x.abs().max(y.abs()) < 4)
            .set_rule_string(self.rule_string(&hunt.rule))
            .set_known_cells(Vec::from_iter(fixed.chain(beyond)))
            .world()
            .map_err(|error| Error::Invalid(format!("the solver refused the search: {error}")))
    }

    /// The rule as the solver sees it: mirrored as the box is, and with its true background.
    fn rule_string(&self, rule: &TwoStateRule) -> String {
        let (corner, middle) = (self.mirrored(Point::default()), Point::default());
        let bit_at = |at: Point| {
            Transitions::square_around(middle).find(|it| it.0 == at).map_or(0, |it| it.1)
        };
        let bits = Vec::from_iter(
            Transitions::square_around(middle)
                .map(|(at, bit)| (bit, bit_at(self.mirrored(at).minus(corner)))),
        );
        let lives = |square: usize| {
            let mirrored =
                bits.iter().filter(|it| square & it.0 != 0).map(|it| it.1).sum::<usize>();
            rule.transitions_at(0).0[mirrored] != rule.flashes()
        };
        let with_count = |own: usize, count: u32| {
            let neighbours = (1_usize << count) - 1;
            own | neighbours & 0xf | (neighbours >> 4) << 5
        };
        let goes_by_counts = (0..512_usize).all(|square| {
            lives(square)
                == lives(with_count(
                    square & Transitions::MIDDLE,
                    (square & !Transitions::MIDDLE).count_ones(),
                ))
        });
        if goes_by_counts {
            let counts = |own| {
                String::from_iter(
                    (0..=8).filter(|&it| lives(with_count(own, it))).map(|it| it.to_string()),
                )
            };
            return format!("B{}/S{}", counts(0), counts(Transitions::MIDDLE));
        }
        let byte =
            |nth: usize| (0..8).fold(0, |byte, bit| byte << 1 | u8::from(lives(8 * nth + bit)));
        format!("MAP{}", BASE64_STANDARD_NO_PAD.encode(Vec::from_iter((0..64).map(byte))))
    }

    /// The solver ignores a fixed cell that contradicts what it knows already.
    fn keeps_the_fixed_cells(&self, world: &PolyWorld, hunt: &Hunt) -> bool {
        let mut alive = hunt.fixed.iter().filter(|it| it.1);
        alive.all(|it| world.get_cell_state(self.coordinates(it.0)) == Some(ALIVE))
    }

    fn partial(&self, world: &PolyWorld) -> Partial {
        let with_state = |state| {
            self.area.cells().filter(move |&at| world.get_cell_state(self.coordinates(at)) == state)
        };
        Partial {
            alive: self.with_images(with_state(Some(ALIVE))),
            open: with_state(None).collect(),
        }
    }

    /// A new find among the solver's cells. The solver likes to fill its box with several objects, and
    /// one that fits the description by itself is then taken alone.
    fn accept(&self, cells: &[Point], hunt: &Hunt) -> Result<Option<Pattern>, Error> {
        let fits = |cells: &[Point]| {
            self.describes(cells, &hunt.rule)
                && hunt.fixed.iter().all(|&(at, is_alive)| holds(cells, at) == is_alive)
        };
        if !fits(cells) {
            return Ok(None);
        }
        let mut pieces = self.pieces_of(cells, &hunt.rule);
        pieces.retain(|it| fits(it));
        pieces.sort_by_key(|it| std::cmp::Reverse(it.len()));
        pieces.extend(pieces.is_empty().then(|| cells.to_vec()));
        pieces.iter().filter_map(|it| self.checked(it, hunt).transpose()).next().transpose()
    }

    /// The groups of cells that never touch in a period, each with its images under the symmetry.
    fn pieces_of(&self, cells: &[Point], rule: &TwoStateRule) -> Vec<Vec<Point>> {
        let step = |phase: &mut Vec<Point>, generation| {
            Some(std::mem::replace(phase, rule.transitions_at(generation).step(phase)))
        };
        let covered = sorted((0..=self.period.into()).scan(cells.to_vec(), step).flatten());
        let groups = touching(covered.into_iter().map(|at| (at, 1)).collect(), 1).into_iter();
        groups
            .map(|group| {
                self.with_images(group.into_iter().map(|it| it.0).filter(|&at| holds(cells, at)))
            })
            .collect()
    }

    fn with_images(&self, cells: impl Iterator<Item = Point>) -> Vec<Point> {
        let corner = self.area.corner();
        sorted(
            cells
                .flat_map(|at| self.symmetry.images(at.minus(corner), self.area))
                .map(|at| at.plus(corner)),
        )
    }

    /// The pattern of cells that fit the description, unless it is known. A board has to bear it out.
    fn checked(&self, cells: &[Point], hunt: &Hunt) -> Result<Option<Pattern>, Error> {
        let rule = &hunt.rule;
        let mut find = rule.with_apgcode(rule.pattern(cells, 0)?);
        if rule.run(&find, self.period)? != moved(cells, self.displacement) {
            return Err(false_find());
        }
        for known in &hunt.known {
            if (known.apgcode.is_some() && known.apgcode == find.apgcode)
                || known.cells.is_same_as(&find.cells)?
            {
                return Ok(None);
            }
        }
        let cycle =
            Cycle { period: self.period, displacement: self.displacement, lattice: rule.lattice };
        let kind = match cycle.speed() {
            Some(speed) => format!("{speed} spaceship"),
            None if self.period > 1 => format!("period {} oscillator", self.period),
            None => "still life".into(),
        };
        let name = find.apgcode.as_ref().and_then(|code| known_as(&rule.name, code));
        find.notes.add_name(name.unwrap_or(&kind));
        let (population, Rect { width, height, .. }) = (cells.len(), self.area);
        find.notes.add_comment(&format!("{population} cells."));
        find.notes.add_comment(&format!(
            "The search was for any {} in a box of {width}x{height}.",
            self.in_words()
        ));
        Ok(Some(find))
    }

    /// Whether the cells stay in the box, and first come back after the period and the move.
    pub(super) fn describes(&self, cells: &[Point], rule: &TwoStateRule) -> bool {
        let mut phase = cells.to_vec();
        for generation in 1..=self.period {
            if phase.is_empty() || !phase.iter().all(|&at| self.area.contains(at)) {
                return false;
            }
            phase = rule.transitions_at((generation - 1).into()).step(&phase);
            if let Some(shift) =
                shift_onto(cells, &phase).filter(|_| generation % 2 == 0 || !rule.flashes())
            {
                return (generation, shift) == (self.period, self.displacement);
            }
        }
        false
    }
}
