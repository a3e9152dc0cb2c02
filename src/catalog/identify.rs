//! Finds a pattern's apgcode. That takes running it, which the `pattern` layer cannot do.

use crate::pattern::apgcode;
use crate::{Error, Extent, Format, Pattern, Point, Rect, Setup, Stop};

const LONGEST_PERIOD: usize = 4096;
const LARGEST_SIDE: u64 = 512;
/// Over all the phases.
const MOST_CELLS: usize = 1 << 22;

/// Live cells as columns and rows, from the first live column and row.
type Shape = Vec<(usize, usize)>;

impl Pattern {
    pub(crate) fn ready_for(self, format: Format) -> Result<Self, Error> {
        if format == Format::Apgcode { self.identified() } else { Ok(self) }
    }

    /// The pattern with its apgcode, which [`Format::Apgcode`](crate::Format::Apgcode) needs. It
    /// must be a two-state still life, oscillator or spaceship on the infinite plane.
    pub fn identified(mut self) -> Result<Self, Error> {
        let (phases, moves) = cycle(&self)?;
        let prefix = match (phases.len(), moves) {
            (1, false) => format!("xs{}", phases[0].len()),
            (period, false) => format!("xp{period}"),
            (period, true) => format!("xq{period}"),
        };
        let best = |symmetry: usize| {
            phases
                .iter()
                .map(|phase| apgcode::body(&turned(phase, symmetry)))
                .min_by_key(|body| (body.len(), body.clone()))
        };
        let mut bodies: Vec<_> = (0..8).filter_map(best).collect();
        bodies.sort_by_key(|body| (body.len(), body.clone()));
        // Under a rule that is not the same in all directions, a turned pattern may not work.
        let works = |code: &String| {
            let again = Self::read("apgcode", code.as_bytes())
                .and_then(|again| cycle(&Self { cells: again.cells, ..self.clone() }));
            again.is_ok_and(|(again, _)| again.len() == phases.len())
        };
        let codes = bodies
            .into_iter()
            .map(|body| format!("{prefix}_{}", if body.is_empty() { "0" } else { &body }));
        self.apgcode = Some(codes.into_iter().find(works).ok_or_else(not_periodic)?);
        Ok(self)
    }
}

fn not_periodic() -> Error {
    Error::Invalid(format!(
        "only a two-state still life, oscillator or spaceship has an apgcode, up to {LARGEST_SIDE} cells across and period {LONGEST_PERIOD}: save it as .rle"
    ))
}

/// The phases of one period, and whether the pattern has then moved.
fn cycle(pattern: &Pattern) -> Result<(Vec<Shape>, bool), Error> {
    let mut automaton =
        Setup::new().open(&Pattern { extent: Extent::Plane, ..pattern.clone() })?.automaton;
    let (mut phases, mut cells, mut start): (Vec<Shape>, _, _) = (Vec::new(), 0, Point::default());
    while automaton.info().states.len() == 2
        && phases.len() <= LONGEST_PERIOD
        && cells <= MOST_CELLS
    {
        let now = automaton.to_pattern()?.cells;
        let Rect { left, top, width, height } = now.bounding_box();
        if width.max(height) > LARGEST_SIDE {
            break;
        }
        let mut shape = Shape::new();
        now.for_each_run(Rect::PLANE, |run| {
            shape.extend(
                (0..run.length as usize)
                    .map(|nth| ((run.start.x - left) as usize + nth, (run.start.y - top) as usize)),
            )
        });
        match phases.first() {
            Some(first) if *first == shape => return Ok((phases, start != Point::new(left, top))),
            Some(_) => {}
            None => start = Point::new(left, top),
        }
        cells += shape.len();
        phases.push(shape);
        automaton.advance(1, Stop::NEVER)?;
    }
    Err(not_periodic())
}

/// The bits of `symmetry` mirror the columns, mirror the rows, and swap the two.
fn turned(shape: &Shape, symmetry: usize) -> Shape {
    let (right, bottom) =
        shape.iter().fold((0, 0), |(right, bottom), &(x, y)| (x.max(right), y.max(bottom)));
    let turn = |&(x, y): &(usize, usize)| {
        let (x, y) = (
            if symmetry & 1 != 0 { right - x } else { x },
            if symmetry & 2 != 0 { bottom - y } else { y },
        );
        if symmetry & 4 != 0 { (y, x) } else { (x, y) }
    };
    shape.iter().map(turn).collect()
}
