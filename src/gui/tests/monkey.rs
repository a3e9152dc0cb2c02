//! Random clicks, drags, keys, loads and switches, at every automaton, running and paused.

use egui_kittest::kittest::NodeT;

use super::*;
use casimulator_core::base::Name;
use casimulator_core::base::random::Random;
use casimulator_core::catalog::{Registry, Setup};
use casimulator_workbench::ListCommand;

#[rustfmt::skip]
const KEYS: [Key; 30] = [
    Key::Space, Key::Space, Key::N, Key::R, Key::F, Key::P, Key::L, Key::B, Key::G, Key::S, Key::T,
    Key::X, Key::Y, Key::I, Key::A, Key::Z, Key::Delete, Key::Escape, Key::Escape, Key::Tab, Key::Enter,
    Key::H, Key::D, Key::W, Key::Home, Key::Plus, Key::Minus, Key::ArrowLeft, Key::OpenBracket, Key::CloseBracket,
];

/// Returns what was seen after each act.
fn monkey(seed: u64, acts: usize) -> Vec<(Name, u128, u128, Option<u64>)> {
    // A file dialog that never answers, so that nothing is written anywhere.
    let mut window = Window::served(
        Setup::new(),
        1.0,
        |_, _| Box::pin(std::future::pending()),
        |bench, _| Box::new(Lockstep(bench)),
    );
    let mut random = Random::new(seed);
    let mut samples: Vec<_> =
        sample("").read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    samples.sort();
    let (registry, mut trace) = (Registry::new(), Vec::new());
    for act in 0..acts {
        let size = window.size();
        let mut anywhere = || {
            Pos2::new(random.below(size.x as usize) as f32, random.below(size.y as usize) as f32)
        };
        let path = [anywhere(), anywhere(), anywhere()];
        match random.below(16) {
            _ if act % 50 == 0 => {
                let kind =
                    registry.kinds().nth(act / 50 % registry.kinds().count()).unwrap().id().clone();
                let document = window.frame().document;
                window.0.state_mut().worker.send(document, ListCommand::Choose(kind).into());
                window.settle();
            }
            0..=5 => {
                let controls = window.0.query_all_by(|node| node.role() != egui::Role::Label);
                let places: Vec<_> = controls
                    .filter(|it| it.accesskit_node().bounding_box().is_some())
                    .map(|it| it.rect())
                    .collect();
                window.click_at(places[random.below(places.len())].center());
            }
            6 | 7 => window.click_at(path[0]),
            8 | 9 => window.drag(PointerButton::Primary, &path),
            10 => window.drag(PointerButton::Secondary, &path),
            11 => window.drop_file(samples[random.below(samples.len())].clone()),
            12 => {
                let texts = ["xq4_153", "x = 2, y = 1, rule = garden\nAB!", "7", ""];
                window.0.event(
                    [Event::Copy, Event::Cut, Event::Paste(texts[random.below(4)].into())]
                        [random.below(3)]
                    .clone(),
                );
                window.settle();
            }
            _ => {
                let modifiers =
                    [Modifiers::NONE, Modifiers::NONE, Modifiers::SHIFT, Modifiers::COMMAND];
                window.press(modifiers[random.below(4)], KEYS[random.below(KEYS.len())]);
            }
        }
        assert!(!window.shows("fault in casimulator"), "seed {seed}, act {act}");
        let frame = window.frame();
        trace.push((frame.kind.id().clone(), frame.generation, window.population(), frame.seed));
    }
    trace
}

#[test]
fn a_monkey_finds_no_panic_and_no_hang_and_replays_from_its_seed() {
    let number = |name, usual| std::env::var(name).map_or(usual, |text| text.parse().unwrap());
    let (seed, acts) = (number("MONKEY_SEED", 1), number("MONKEY_ACTS", 250) as usize);
    let trace = monkey(seed, acts);
    // A monkey that is stuck in a dialog changes nothing.
    let changes = trace.windows(2).filter(|pair| pair[0] != pair[1]).count();
    assert!(changes > acts / 8, "{changes}");
    assert_eq!(monkey(seed, acts / 3), trace[..acts / 3]);
}
