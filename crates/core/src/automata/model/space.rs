//! Positions and headings between the cells. Lengths are in steps from a cell to the one beside it,
//! and headings in degrees clockwise from the top.

use super::crowd::Who;
use super::grid::{Cell, Grid};
use super::neighbours::{Neighbours, Offset};
use crate::base::random::Random;

/// A distance to the right, and one down.
pub(super) type Vector = [f32; 2];

/// The distance between two rows of hexagons. Each lies half a cell further left than the last.
const HEXAGON_ROW: f32 = 0.866_025_4;

/// Where in its cell a creature is, and the way that it faces.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Pose {
    /// The way from the middle of the cell to the creature.
    pub(super) shift: Vector,
    pub(super) heading: f32,
    /// A step of length 1 along the heading.
    pub(super) forward: Vector,
}

impl Pose {
    pub(super) fn new(shift: Vector, heading: f32) -> Self {
        let heading = normal_heading(heading);
        Self { shift, heading, forward: forward(heading) }
    }
}

/// The same heading, from 0 to below 360. One that is no number counts as 0.
fn normal_heading(heading: f32) -> f32 {
    // Most headings are in range or one turn below it, and `floor` is a call on some processors.
    let heading = match heading {
        -360.0..360.0 => heading + if heading < 0.0 { 360.0 } else { 0.0 },
        _ => heading - 360.0 * (heading / 360.0).floor(),
    };
    if (0.0..360.0).contains(&heading) { heading } else { 0.0 }
}

fn forward(heading: f32) -> Vector {
    // Whole quarters are taken off first, so that a step due east has no part to the south.
    let quarters = (heading / 90.0 + 0.5) as u32;
    let (sine, cosine) = libm::sincosf((heading - 90.0 * quarters as f32).to_radians());
    [[sine, -cosine], [cosine, sine], [-sine, cosine], [-cosine, -sine]][quarters as usize % 4]
}

/// The heading that points along a vector, or 0 if that has no length.
pub(super) fn heading_of([across, down]: Vector) -> f32 {
    if across == 0.0 && down == 0.0 {
        return 0.0;
    }
    let degrees = f64::from(libm::atan2f(across, -down)).to_degrees() as f32;
    normal_heading(degrees)
}

#[inline(always)]
pub(super) fn squared_length([across, down]: Vector) -> f32 {
    across * across + down * down
}

impl Neighbours {
    /// The way from the middle of a cell to the middle of the one at this offset.
    #[inline(always)]
    pub(super) fn vector_of(self, (across, down): Offset) -> Vector {
        let (across, down) = (across as f32, down as f32);
        if self.are_hexagons() { [across - 0.5 * down, HEXAGON_ROW * down] } else { [across, down] }
    }

    /// A vector in columns and rows, which on hexagons are slanted.
    #[inline(always)]
    pub(super) fn in_columns_and_rows(self, [across, down]: Vector) -> Vector {
        let rows = down / HEXAGON_ROW;
        if self.are_hexagons() { [across + 0.5 * rows, rows] } else { [across, down] }
    }

    /// The offset of the cell that a vector ends in, and the way from that cell's middle to the end.
    #[inline(always)]
    pub(super) fn split(self, vector: Vector) -> (Offset, Vector) {
        const FURTHEST: f32 = 1e6;
        let vector = vector.map(|it| if it.is_nan() { 0.0 } else { it.clamp(-FURTHEST, FURTHEST) });
        let rest = |offset| {
            let middle = self.vector_of(offset);
            (offset, [vector[0] - middle[0], vector[1] - middle[1]])
        };
        // `floor` would be a call on processors that lack the instruction.
        let floor = |it: f32| it as i32 - i32::from(((it as i32) as f32) > it);
        if !self.are_hexagons() {
            return rest((floor(vector[0] + 0.5), floor(vector[1] + 0.5)));
        }
        let [x, y] = self.in_columns_and_rows(vector).map(floor);
        let nearer = |one: (Offset, Vector), other: (Offset, Vector)| {
            if squared_length(other.1) < squared_length(one.1) { other } else { one }
        };
        [(x + 1, y), (x, y + 1), (x + 1, y + 1)].map(rest).into_iter().fold(rest((x, y)), nearer)
    }

    /// A shift to anywhere in a cell, each place as likely as any other.
    pub(super) fn any_shift(self, random: &mut Random) -> Vector {
        let [x, y] = [(); 2].map(|()| random.below(1 << 23) as f32 / (1 << 23) as f32);
        let [slant, down] = self.vector_of((0, 1));
        self.split([x + y * slant, y * down]).1
    }

    /// The degrees between one direction and the next.
    pub(super) fn turn_size(self) -> f32 {
        360.0 / self.directions().len() as f32
    }

    pub(super) fn heading_of(self, facing: u8) -> f32 {
        f32::from(facing) * self.turn_size() + if self.are_hexagons() { 30.0 } else { 0.0 }
    }

    /// The direction nearest to a heading. Half way between two, `goes_clockwise` decides.
    pub(super) fn facing_of(self, heading: f32, goes_clockwise: bool) -> u8 {
        let turns = normal_heading(heading - self.heading_of(0)) / self.turn_size();
        let nearest = if goes_clockwise { (turns + 0.5).floor() } else { (turns - 0.5).ceil() };
        nearest as u8 % self.directions().len() as u8
    }
}

impl Grid {
    /// A creature's pose. One that does not move freely is in the middle of its cell.
    #[inline(always)]
    pub(super) fn pose(&self, who: Who) -> Pose {
        match self.crowd.moves_freely(who) {
            true => self.crowd.poses[who as usize],
            false => Pose::new([0.0; 2], self.neighbours.heading_of(self.crowd.body(who).facing)),
        }
    }

    /// A creature's shift from the middle of its cell. [`NOBODY`](super::crowd::NOBODY) has none.
    #[inline(always)]
    pub(super) fn shift_of(&self, who: Who) -> Vector {
        self.crowd.poses.get(who as usize).map_or([0.0; 2], |it| it.shift)
    }

    /// Gives a creature a pose, or as near to one as a creature can have that keeps to the cells.
    pub(super) fn set_pose(&mut self, who: Who, pose: Pose) {
        if self.crowd.moves_freely(who) {
            self.crowd.poses[who as usize] = pose;
        } else {
            self.crowd.bodies[who as usize].facing = self.neighbours.facing_of(pose.heading, true);
        }
    }

    /// The shortest way round the grid for this offset, with `shift` added to it.
    pub(super) fn shortest(&self, (across, down): Offset, shift: Vector) -> Vector {
        let shifted = |offset| {
            let middle = self.neighbours.vector_of(offset);
            [middle[0] + shift[0], middle[1] + shift[1]]
        };
        if self.wraps && !self.neighbours.are_hexagons() {
            let shortest = |by: i32, shift: f32, side: u32| {
                let (direct, half) = (by as f32 + shift, side as f32 / 2.0);
                (by + side as i32 * (i32::from(direct < -half) - i32::from(direct > half))) as f32
                    + shift
            };
            return [
                shortest(across, shift[0], self.size.width),
                shortest(down, shift[1], self.size.height),
            ];
        }
        let ways = |by: i32, side: u32| [0, -1, 1].map(|laps| by + laps * side as i32);
        let (columns, rows) = (ways(across, self.size.width), ways(down, self.size.height));
        let ways = columns.into_iter().flat_map(|x| rows.map(|y| (x, y)));
        let ways = ways.take(if self.wraps { 9 } else { 1 }).map(shifted);
        ways.min_by(|a, b| squared_length(*a).total_cmp(&squared_length(*b))).unwrap_or_default()
    }

    /// The shortest way from one place to another. Each is a cell, and a shift from its middle.
    pub(super) fn way(&self, from: (Cell, Vector), to: (Cell, Vector)) -> Vector {
        let offset =
            (i32::from(to.0.x) - i32::from(from.0.x), i32::from(to.0.y) - i32::from(from.0.y));
        self.shortest(offset, [to.1[0] - from.1[0], to.1[1] - from.1[1]])
    }

    /// The cell that lies so far from a creature, at so many degrees to the right of its heading.
    pub(super) fn ahead_of(&self, who: Who, distance: f32, angle: f32) -> Option<Cell> {
        let Pose { shift, heading, .. } = self.pose(who);
        let forward = forward(normal_heading(heading + angle));
        // On squares, a creature that keeps to the cells counts a diagonal step as one.
        let step = match self.crowd.moves_freely(who) || self.neighbours.are_hexagons() {
            true => 1.0,
            false => forward[0].abs().max(forward[1].abs()),
        };
        let end = [0, 1].map(|axis| shift[axis] + distance / step * forward[axis]);
        self.beside(self.crowd.body(who).cell, self.neighbours.split(end).0)
    }
}
