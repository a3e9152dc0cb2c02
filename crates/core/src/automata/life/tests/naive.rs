//! The rules applied one cell at a time.

use super::*;
use crate::automata::life::rule::{with_investigator, with_super};

/// One generation on a bounded board, or on as much of a tube or the plane as can be reached.
pub(super) fn naive_step(live: &Live, rule: &Rule, extent: Extent, generation: Generation) -> Live {
    let range = if let RuleFamily::Larger(larger) = &rule.family {
        larger.neighbourhood.reach.into()
    } else {
        1
    };
    let used = live.keys().fold(Rect::default(), |used, &(y, x)| {
        used.union(Rect::between(x - range, y - range, x + range + 1, y + range + 1))
    });
    let area = match extent.sides() {
        [None, None] => used,
        [None, Some(height)] => Rect { top: 0, height: height.into(), ..used },
        [Some(width), None] => Rect { left: 0, width: width.into(), ..used },
        _ => extent.rect(),
    };
    let size = Size::new(area.width as u32, area.height as u32);
    let mut cells = vec![0; size.cells() as usize];
    live.iter().for_each(|(&(y, x), &state)| {
        cells[((y - area.top) * area.width as i64 + x - area.left) as usize] = state
    });
    let (phases, lookup) = match &rule.family {
        RuleFamily::Near { transitions, neighbours, memory: Memory::Super, .. } => {
            (None, Some(with_super(transitions, *neighbours).into()))
        }
        RuleFamily::Near { transitions, neighbours, memory: Memory::Investigator, .. } => {
            (None, Some(with_investigator(transitions, *neighbours).into()))
        }
        RuleFamily::Near { transitions, .. } => {
            (Some(transitions.phases()[generation as usize % 2]), None)
        }
        RuleFamily::Lookup(lookup) => (None, Some(lookup.clone())),
        _ => (None, None),
    };
    let mut next = Live::new();
    for (x, y) in (0..size.height.into()).flat_map(|y| (0..size.width.into()).map(move |x| (x, y)))
    {
        let at = |dx: i64, dy: i64| {
            let place = Point::new(x + dx, y + dy);
            let is_past_an_open_end = extent
                .sides()
                .into_iter()
                .zip([(place.x, size.width), (place.y, size.height)])
                .any(|(side, (at, length))| side.is_none() && !(0..length.into()).contains(&at));
            let seen = if size.rect().contains(place) {
                Some(place)
            } else {
                extent
                    .edges()
                    .filter(|_| !is_past_an_open_end)
                    .and_then(|edges| edges.cell_seen_at(place, size))
            };
            seen.map_or(0, |seen| cells[(seen.y * area.width as i64 + seen.x) as usize])
        };
        let state = match &lookup {
            Some(lookup) => {
                let inputs = lookup.inputs.iter().map(|&(dx, dy)| at(dx as i64, dy as i64));
                lookup.next(&inputs.collect::<Vec<_>>())
            }
            None => {
                naive_cell(rule, phases, (Point::new(area.left + x, area.top + y), generation), at)
            }
        };
        match state {
            0 => None,
            state => next.insert((area.top + y, area.left + x), state),
        };
    }
    next
}

fn naive_cell(
    rule: &Rule,
    transitions: Option<Transitions>,
    (place, generation): (Point, Generation),
    at: impl Fn(i64, i64) -> State,
) -> State {
    let state = at(0, 0);
    let square = |is_set: fn(State) -> bool| {
        (0..9)
            .fold(0, |square, nth| square << 1 | usize::from(is_set(at(nth % 3 - 1, nth / 3 - 1))))
    };
    let lives =
        |is_alive| transitions.is_some_and(|transitions| transitions.next(square(is_alive)));
    let fading = |lives: bool| match state {
        0 | 1 if lives => 1,
        0 => 0,
        _ if state == rule.last_state() => 0,
        _ => state + 1,
    };
    match &rule.family {
        RuleFamily::Near { memory: Memory::History, neighbours, .. } => {
            let is_beside_boundary = square(|state| state == 6) & neighbours.mask() != 0;
            match (state, lives(|state| state % 2 == 1) && !(state % 2 == 1 && is_beside_boundary))
            {
                (0 | 2, true) => 1,
                (4, true) => 3,
                (1, false) => 2,
                (3 | 5, false) => 4,
                _ => state,
            }
        }
        RuleFamily::Near { .. } => fading(lives(|state| state == 1)),
        RuleFamily::Larger(larger) => {
            let shape = &larger.neighbourhood;
            let upwards = shape.lattice == Lattice::Triangular && (place.x + place.y) % 2 != 0;
            // A background that stays alive counts as alive from generation 0.
            let stays_alive = larger.has_b0() && larger.lives(true, shape.count_among(1));
            let is_inverted = |generation| stays_alive || larger.has_b0() && generation % 2 == 1;
            let real =
                |dx: i32, dy: i32| at(dx.into(), dy.into()) ^ State::from(is_inverted(generation));
            let offsets = || -shape.reach..=shape.reach;
            let count =
                offsets().flat_map(|dy| offsets().map(move |dx| (dx, dy))).map(|(dx, dy)| {
                    shape.weight(dx, if upwards { -dy } else { dy })
                        * shape.state_weight(real(dx, dy).into())
                });
            fading(larger.lives(real(0, 0) == 1, count.sum()) != is_inverted(generation + 1))
        }
        RuleFamily::Margolus { phases, .. } => {
            let odd = (generation % 2) as i64;
            let [x, y] = [place.x, place.y].map(|it| (it + odd).rem_euclid(2));
            let block: State = (0..4).map(|nth| at(nth % 2 - x, nth / 2 - y) << nth).sum();
            phases[odd as usize][usize::from(block)] >> (2 * y + x) & 1
        }
        RuleFamily::Row(_) | RuleFamily::Lookup(_) => unreachable!(),
    }
}
