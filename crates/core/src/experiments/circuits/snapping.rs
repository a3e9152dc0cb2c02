//! Fits a part to the signals that will pass near it. Each sighting of a signal decides the place,
//! the turn and the phase in which the part takes it.

use super::part::{PARTS, Part};
use super::signal::{Carrier, Signal};
use super::traffic::{Sighting, Traffic};
use crate::base::{Error, Orientation, Point, Rect, State, Stop};
use crate::experiments::identify::ash::touching;
use crate::experiments::transitions::{moved, shift_onto, sorted};
use crate::formats::USUAL_RULE;
use crate::interface::{CellularAutomaton, Edit, Info};

/// How far a part jumps to a place in which it works, in cells.
const REACH: f64 = 8.0;
/// How much nearer a place counts if the glider then leaves on a lane that is in use.
const PULL_OF_A_LANE: f64 = 6.0;
/// How many of the nearest places are tried on the board.
const MOST_TRIALS: usize = 12;

/// A place in which a part would take a signal, if nothing else were in the way.
#[derive(Clone, Copy)]
struct Fit {
    cost: f64,
    way: Orientation,
    /// How far the part moves, once it is turned about the origin.
    by: Point,
    /// The generations until the signal is at the part's input.
    wait: i64,
    joins_a_lane: bool,
}

/// Cells in hand that are one of the library's parts.
#[derive(Clone, Copy, Debug)]
pub struct HeldPart {
    part: &'static Part,
    way: Orientation,
    phase: usize,
}

/// How a part in hand has to change to take a signal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Snap {
    /// The turn that it makes, which never mirrors it for a glider.
    pub turn: Orientation,
    /// The generations that it steps.
    pub steps: u32,
    /// The box around its cells then.
    pub place: Rect,
    /// The cells of any glider of its stream that it lies on, which have to go.
    pub clears: Vec<Point>,
    /// The start of each glider's way out of it, and a cell far along that.
    pub exits: Vec<[Point; 2]>,
    /// What it will do there, as a sentence.
    pub words: String,
}

impl HeldPart {
    /// The part that these cells are, in any turn and phase, if the board runs Life.
    pub fn of(cells: &[Point], info: &Info) -> Option<Self> {
        let rule = info.unmarked_rule.as_ref().or(info.runs_as.as_ref()).unwrap_or(&info.rule);
        let cells = Some(sorted(cells.iter().copied())).filter(|_| rule == USUAL_RULE)?;
        let phases =
            PARTS.iter().flat_map(|part| (0..part.phases.len()).map(move |phase| (part, phase)));
        (phases.filter(|&(part, phase)| part.phases[phase].len() == cells.len()))
            .flat_map(|(part, phase)| Orientation::ALL.map(|way| Self { part, way, phase }))
            .find(|held| shift_onto(&held.cells(), &cells).is_some())
    }

    fn cells(self) -> Vec<Point> {
        sorted(self.part.phases[self.phase].iter().map(|&at| self.way.about_the_origin(at)))
    }

    /// The nearest way for the part to take a signal, if there is one near `middle`. Each is tried on
    /// the board, unless `stop` is raised first.
    pub fn snap(self, middle: Point, traffic: &Traffic, stop: Stop<'_>) -> Option<Snap> {
        let fits = traffic.sightings.iter().flat_map(|&seen| {
            self.part.inputs.iter().filter_map(move |&input| self.fit(input, seen, middle, traffic))
        });
        // Of equal places, the first signal to come decides the phase.
        let mut fits = Vec::from_iter(fits);
        fits.sort_by(|a, b| {
            a.cost.total_cmp(&b.cost).then((a.by.x, a.by.y, a.wait).cmp(&(b.by.x, b.by.y, b.wait)))
        });
        fits.dedup_by_key(|it| (it.way, it.by));
        let fit = fits
            .into_iter()
            .take(MOST_TRIALS)
            .find(|&it| self.works(it, traffic, stop).unwrap_or(false))?;
        let (snapped, Part { name, repeat_time, phases, outputs, .. }) =
            (self.at(fit, 0), self.part);
        let lane =
            if fit.joins_a_lane { " Its glider leaves on a lane that is in use." } else { "" };
        let clears = self.in_its_way(fit, &*traffic.start.resume().ok()?);
        let cleared =
            if clears.is_empty() { "" } else { " It takes out a glider that is in its way." };
        Some(Snap {
            clears,
            turn: self.way.undone().then(fit.way),
            steps: ((snapped.phase + phases.len() - self.phase) % phases.len()) as u32,
            place: Rect::around(snapped.cells()).moved_by(fit.by),
            exits: outputs
                .iter()
                .filter_map(|it| it.0.placed(fit.way, fit.by).way_ahead())
                .collect(),
            words: format!(
                "{name}: a signal comes in {} generations. The repeat time is {repeat_time}.{lane}{cleared}",
                fit.wait
            ),
        })
    }

    fn fit(self, input: Signal, seen: Sighting, middle: Point, traffic: &Traffic) -> Option<Fit> {
        let (way, heading) = (input.way.undone().then(seen.signal.way), seen.signal.heading());
        // A glider shows both of its mirror forms, so the user's flip can decide where it goes.
        let is_flipped = input.carrier == Carrier::Glider && way.mirrors() != self.way.mirrors();
        if input.carrier != seen.signal.carrier || is_flipped {
            return None;
        }
        let by = seen.signal.at.minus(way.about_the_origin(input.at));
        let miss = middle.minus(way.about_the_origin(self.part.middle).plus(by));
        let flies_on = input.carrier == Carrier::Glider && traffic.was_last_seen(seen);
        let further =
            if flies_on { ((miss.x * heading.x + miss.y * heading.y) / 2).max(0) } else { 0 };
        let flown = Point::new(further * heading.x, further * heading.y);
        let (by, miss) = (by.plus(flown), miss.minus(flown));
        // A large part lies to one side of its lane, and the user may point at either.
        let off = way.about_the_origin(input.at.minus(self.part.middle));
        let aside = (off.x * heading.y - off.y * heading.x) as f64
            / (heading.x.abs() + heading.y.abs()) as f64;
        let [x, y] = [miss.x as f64, miss.y as f64];
        let from_the_lane = (x - aside * heading.y as f64).hypot(y + aside * heading.x as f64);
        let distance = Some(x.hypot(y).min(from_the_lane)).filter(|&it| it <= REACH)?;
        let joins_a_lane =
            self.part.outputs.iter().any(|it| traffic.uses_the_lane_of(it.0.placed(way, by)));
        let cost = distance - if joins_a_lane { PULL_OF_A_LANE } else { 0.0 };
        Some(Fit { cost, way, by, wait: seen.wait + 4 * further, joins_a_lane })
    }

    /// The part as it is so many generations after it has been put down.
    fn at(self, fit: Fit, generation: i64) -> Self {
        let phase = (generation - fit.wait).rem_euclid(self.part.phases.len() as i64) as usize;
        Self { way: fit.way, phase, ..self }
    }

    /// The gliders on its own lane that the part would lie on. A dense stream has no gap for it.
    fn in_its_way(self, fit: Fit, board: &dyn CellularAutomaton) -> Vec<Point> {
        let near = Rect::around(self.at(fit, 0).cells()).moved_by(fit.by).grown(2);
        let live = near.grown(4).cells().filter(|&at| board.cell(at) % 2 == 1);
        let is_past_an_input = |at: Point| {
            self.part.inputs.iter().map(|it| it.placed(fit.way, fit.by)).any(|input| {
                let (heading, from) = (input.heading(), at.minus(input.at));
                input.carrier == Carrier::Glider
                    && Signal { at, ..input }.lane().abs_diff(input.lane()) <= 3
                    && from.x * heading.x + from.y * heading.y > 2
            })
        };
        let is_one = |group: &Vec<(Point, State)>| {
            group.len() == 5 && group.iter().any(|it| near.contains(it.0) && is_past_an_input(it.0))
        };
        let groups = touching(live.map(|at| (at, 1)).collect(), 1).into_iter();
        groups.filter(is_one).flatten().map(|it| it.0).collect()
    }

    /// Whether the signals come out on the board, and the part is whole again afterwards.
    fn works(self, fit: Fit, traffic: &Traffic, stop: Stop<'_>) -> Result<bool, Error> {
        /// An eater has met its glider by then.
        const LEAST_DELAY: u32 = 40;
        let mut board = traffic.start.resume()?;
        let start = board.generation();
        board.edit(Edit::Paint(&self.in_its_way(fit, &*board), 0))?;
        board.edit(Edit::Paint(&moved(&self.at(fit, 0).cells(), fit.by), 1))?;
        let mut has_at = |generation: i64, cells: Vec<Point>| {
            board.advance((start + generation as u128).saturating_sub(board.generation()), stop)?;
            Ok::<_, Error>(stop.is_raised() || cells.iter().all(|&at| board.cell(at) % 2 == 1))
        };
        let mut end = fit.wait + i64::from(LEAST_DELAY);
        for &(output, delay) in &self.part.outputs {
            if !has_at(fit.wait + i64::from(delay), output.placed(fit.way, fit.by).cells())? {
                return Ok(false);
            }
            end = end.max(fit.wait + i64::from(delay));
        }
        for generation in end..=end + i64::from(self.part.repeat_time) {
            if has_at(generation, moved(&self.at(fit, generation).cells(), fit.by))? {
                return self.leaves_no_debris(fit, &*board, traffic, stop);
            }
        }
        Ok(false)
    }

    /// Whether all that is new around the part flies on its lanes. A part that is put down in a
    /// stream can come out whole, and still have wrecked a glider that it lay too close to.
    fn leaves_no_debris(
        self,
        fit: Fit,
        board: &dyn CellularAutomaton,
        traffic: &Traffic,
        stop: Stop<'_>,
    ) -> Result<bool, Error> {
        let signals = self.part.inputs.iter().chain(self.part.outputs.iter().map(|it| &it.0));
        let signals = Vec::from_iter(signals.map(|it| it.placed(fit.way, fit.by)));
        let mut without = traffic.start.resume()?;
        let passed = board.generation() - without.generation();
        without.advance(passed, stop)?;
        // A Herschel never flies clear, so what it leaves is no debris.
        if stop.is_raised() || signals.iter().any(|it| it.carrier != Carrier::Glider) {
            return Ok(true);
        }
        let own = Rect::around(self.at(fit, passed as i64).cells()).moved_by(fit.by);
        let is_new = |&at: &Point| board.cell(at) % 2 == 1 && without.cell(at) % 2 == 0;
        let is_past_an_eater = |at: Point| {
            let heading = signals[0].heading();
            let from = at.minus(signals[0].at);
            self.part.outputs.is_empty() && from.x * heading.x + from.y * heading.y > 0
        };
        let is_on_a_lane = |at: Point| {
            signals.iter().any(|&it| Signal { at, ..it }.lane().abs_diff(it.lane()) <= 3)
        };
        let mut new = own.grown(16).cells().filter(is_new).filter(|&at| !own.grown(1).contains(at));
        Ok(new.all(|at| is_on_a_lane(at) && !is_past_an_eater(at)))
    }
}
