use super::library::{self, CONDUITS, EATERS, REFLECTORS, STILL_LIFES};
use super::part::{PARTS, Part};
use super::signal::{Carrier, Signal};
use super::*;
use crate::base::cells::Cells;
use crate::base::{Orientation, Point, Rect, Stop};
use crate::catalog::Setup;
use crate::experiments::transitions::{Transitions, holds, moved, shift_onto, sorted};
use crate::interface::{CellularAutomaton, Edit, Pattern};

type Board = Box<dyn CellularAutomaton>;

fn shelf(name: &str) -> Vec<String> {
    let folder = std::fs::read_dir(format!("{}/../../patterns/{name}", env!("CARGO_MANIFEST_DIR")));
    let mut texts = Vec::from_iter(
        folder.unwrap().map(|it| std::fs::read_to_string(it.unwrap().path()).unwrap()),
    );
    texts.sort();
    texts
}

fn board_of(cells: &[Point]) -> Board {
    let cells =
        Cells::of_list(sorted(cells.iter().copied()).into_iter().map(|at| (at, 1))).unwrap();
    Setup::new().open(&Pattern { cells, ..Pattern::blank() }).unwrap().automaton
}

fn cells_of(board: &Board) -> Vec<Point> {
    let cells = board.to_pattern().unwrap().cells.listed(Rect::PLANE, usize::MAX).unwrap();
    cells.into_iter().map(|it| it.0).collect()
}

fn after(cells: &[Point], generations: u32) -> Vec<Point> {
    let mut board = board_of(cells);
    board.advance(generations.into(), Stop::NEVER).unwrap();
    cells_of(&board)
}

/// Whether the cells are the part and gliders, and nothing else.
fn is_whole(part: &[Point], cells: &[Point]) -> bool {
    let rest = Vec::from_iter(cells.iter().copied().filter(|&at| !holds(part, at)));
    let later = after(&rest, 1);
    let gliders = Signal::among(&rest)
        .chain(Signal::among(&later))
        .filter(|it| it.carrier == Carrier::Glider);
    rest.len() + part.len() == cells.len() && 5 * gliders.count() == rest.len()
}

/// Sends three signals, `gap` generations apart. A glider comes from further up its lane. Of a
/// Herschel that comes out, only the glider that it sheds backwards is kept.
fn takes_three(part: &Part, input: Signal, gap: u32) -> bool {
    const RUN_UP: u32 = 32;
    let (period, heading) = (part.phases.len() as u32, input.heading());
    let mut events = Vec::new();
    for at in [RUN_UP, RUN_UP + gap, RUN_UP + 2 * gap] {
        events.push(match input.carrier {
            Carrier::Glider => (
                at - RUN_UP,
                moved(&input.cells(), Point::new(-8 * heading.x, -8 * heading.y)),
                Some(1),
            ),
            Carrier::Herschel => (at, input.cells(), Some(1)),
        });
        events.push((at, input.cells(), None));
        for &(output, delay) in &part.outputs {
            events.push((at + delay, output.cells(), None));
            if output.carrier == Carrier::Herschel {
                let shed =
                    [(0, -2), (-2, -1), (-1, -1), (-1, 0), (0, 0)].map(|(x, y)| Point::new(x, y));
                let shed = shed.map(|it| output.way.about_the_origin(it).plus(output.at));
                events.extend([
                    (at + delay, output.cells(), Some(0)),
                    (at + delay + 24, shed.into(), Some(1)),
                ]);
            }
        }
    }
    events.sort_by_key(|it| it.0);
    let mut board = board_of(&part.phases[(RUN_UP * (period - 1) % period) as usize]);
    for (at, cells, paint) in events {
        board.advance(u128::from(at) - board.generation(), Stop::NEVER).unwrap();
        match paint {
            Some(state) => board.edit(Edit::Paint(&cells, state)).unwrap(),
            None if cells.iter().any(|&at| board.cell(at) == 0) => return false,
            None => {}
        }
    }
    board.advance(300, Stop::NEVER).unwrap();
    is_whole(
        &part.phases[((board.generation() as u32 - RUN_UP) % period) as usize],
        &cells_of(&board),
    )
}

#[test]
fn the_lists_have_every_file_of_their_shelves() {
    for (name, list) in [
        ("still-lifes", STILL_LIFES),
        ("eaters", EATERS),
        ("reflectors", REFLECTORS),
        ("conduits", CONDUITS),
    ] {
        let mut list = list.to_vec();
        list.sort();
        assert_eq!(shelf(name), list);
    }
    assert_eq!(PARTS.len(), EATERS.len() + REFLECTORS.len() + CONDUITS.len());
}

#[test]
fn each_part_has_the_lanes_the_delay_and_the_repeat_time_that_it_states() {
    for part in PARTS.iter() {
        let (period, least) = (part.phases.len(), part.repeat_time);
        assert!(!part.inputs.is_empty());
        for &input in &part.inputs {
            for gap in (least..).step_by(period).take(4) {
                assert!(takes_three(part, input, gap), "{} every {gap}", part.name);
            }
            let aside = input.placed(Orientation::UPRIGHT, Point::new(0, 4));
            assert!(!takes_three(part, aside, least) || part.outputs.is_empty(), "{}", part.name);
        }
        let hurried = |&input: &Signal| takes_three(part, input, least - period as u32);
        assert!(
            least as usize == period || !part.inputs.iter().all(hurried),
            "{} is quicker",
            part.name
        );
    }
}

#[test]
fn each_gun_fires_on_the_lanes_that_it_states_and_on_no_other() {
    for text in shelf("guns") {
        let Part { name, phases, outputs, repeat_time, .. } = Part::read(&text).unwrap();
        for (&(output, delay), shot) in outputs.iter().flat_map(|it| [(it, 0), (it, 1)]) {
            let cells = after(&phases[0], delay + shot * repeat_time);
            assert!(Signal::among(&cells).any(|it| it == output), "{name}");
        }
        let [early, late] = [4, 5].map(|periods| after(&phases[0], periods * repeat_time).len());
        assert_eq!(late - early, 5 * outputs.len(), "{name}");
    }
}

/// The cells of a part in hand, once they have snapped near `middle`.
fn snapped(cells: &[Point], middle: Point, board: &[Point]) -> Option<(Vec<Point>, Snap)> {
    let board = board_of(board);
    let held = HeldPart::of(cells, board.info())?;
    let stop_at = std::sync::atomic::AtomicU32::new(0);
    let is_late = || stop_at.fetch_add(1, std::sync::atomic::Ordering::Relaxed) > 500;
    let mut traffic = Traffic::new(board, Rect::PLANE);
    traffic.look_further(Stop::when(&is_late)).unwrap();
    let snap = held.snap(middle, &traffic, Stop::NEVER)?;
    let turned = sorted(cells.iter().map(|&at| snap.turn.about_the_origin(at)));
    let stepped = after(&turned, snap.steps);
    let by = snap.place.corner().minus(Rect::around(stepped.iter().copied()).corner());
    Some((moved(&stepped, by), snap))
}

#[test]
fn a_part_in_any_turn_and_phase_snaps_to_where_it_takes_a_glider() {
    let life = Transitions::of_life();
    let takes_gliders = PARTS.iter().filter(|it| it.inputs[0].carrier == Carrier::Glider);
    for (part, (nth, way)) in takes_gliders
        .flat_map(|it| Orientation::ALL.into_iter().enumerate().map(move |way| (it, way)))
    {
        let signal = Signal {
            carrier: Carrier::Glider,
            way: Orientation::ALL[nth * 3 % 8],
            at: Point::default(),
        };
        let glider = (0..nth).fold(signal.cells(), |cells, _| life.step(&cells));
        let held = Vec::from_iter(
            part.phases[nth % part.phases.len()].iter().map(|&at| way.about_the_origin(at)),
        );
        // Every other place lies beyond what the survey sees.
        let (far, heading) = (60 + 150 * (nth as i64 % 2), signal.heading());
        let near =
            (-30..30).step_by(8).map(|aside| Point::new(far * heading.x + aside, far * heading.y));
        let (cells, _) = near.filter_map(|it| snapped(&held, it, &glider)).next().unwrap();
        assert!(snapped(&held, Point::new(-far * heading.x, -far * heading.y), &glider).is_none());
        let both = [&cells[..], &glider].concat();
        if part.outputs.iter().any(|it| it.0.carrier == Carrier::Herschel) {
            let mut phases = std::iter::successors(Some(both), |it| Some(life.step(it))).take(1100);
            assert!(phases.any(|it| Signal::among(&it).any(|it| it.carrier == Carrier::Herschel)));
            continue;
        }
        let end = after(&both, 1200);
        assert!(
            is_whole(&cells, &end) && end.len() == cells.len() + 5 * part.outputs.len(),
            "{}",
            part.name
        );
        assert_ne!(end, sorted([cells, after(&glider, 1200)].concat()), "{}", part.name);
    }
}

#[test]
fn a_conduit_snaps_to_a_herschel_and_other_cells_or_rules_snap_to_nothing() {
    let (conduit, herschel) = (
        library::read(CONDUITS[1]).unwrap().1,
        Signal::named("mirrored N Herschel, at (0, 0)").unwrap(),
    );
    let near = [-10, 0, 10]
        .into_iter()
        .filter_map(|x| snapped(&conduit, Point::new(x, -8), &herschel.cells()))
        .next();
    let end = after(&[near.unwrap().0, herschel.cells()].concat(), 77);
    assert!(Signal::among(&end).any(|it| it.carrier == Carrier::Herschel && it.at.y == -25));
    assert!(shift_onto(&conduit, &conduit[1..]).is_none());
    assert!(HeldPart::of(&conduit[1..], board_of(&[]).info()).is_none());
    let highlife = Setup::new().rule("highlife").random().unwrap().automaton;
    assert!(HeldPart::of(&conduit, highlife.info()).is_none());
}

#[test]
fn an_eater_snaps_only_to_where_it_outlives_a_stream() {
    let gun = shelf("guns").into_iter().find(|it| it.contains("Gosper glider gun")).unwrap();
    let (stream, eater) =
        (after(&library::read(&gun).unwrap().1, 300), library::read(EATERS[0]).unwrap().1);
    for along in 50..66 {
        let (eater, snap) = snapped(&eater, Point::new(along + 15, along), &stream).unwrap();
        let stream = Vec::from_iter(stream.iter().copied().filter(|it| !snap.clears.contains(it)));
        let [early, late] = [600, 900].map(|it| after(&[&stream[..], &eater].concat(), it).len());
        assert_eq!(early, late, "{along}");
    }
}

#[test]
fn a_lane_runs_from_its_glider_to_the_eater_that_ends_it() {
    let glider = Signal::named("SE glider, lane 0, at (-30, -30)").unwrap().cells();
    let mut traffic = Traffic::new(
        board_of(&[glider, library::read(EATERS[0]).unwrap().1].concat()),
        Rect::PLANE,
    );
    traffic.look_further(Stop::NEVER).unwrap();
    assert_eq!(traffic.lanes(), [[Point::new(-30, -30), Point::new(-3, -3)]]);
}
