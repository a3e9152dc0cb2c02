//! Random texts, which must keep the engine's promises whatever they say.

use super::material::{FRAME, Motion};
use super::text::{BUILT_IN, FOR_THE_EDITOR, Materials};
use super::{SandParameters, Sandbox};
use crate::base::random::Random;
use crate::base::{Point, Size, Stop};
use crate::formats::materials::rule_text;
use crate::interface::{CellularAutomaton, Edit, Picture, StateSet};

#[rustfmt::skip]
const MOTIONS: [&str; 11] = [
    "is a powder", "is a liquid", "is a gas", "is a vapour", "is a solid", "is fixed", "is a wall", "flies",
    "soars", "crawls", "swims",
];

/// `M` stands for a material, `P` for a share, `T` for a temperature and `N` for a small number.
#[rustfmt::skip]
const INERT: [&str; 11] = [
    "speed P", "weight N", "weight 0.0N", "temperature T", "passes heat P over N cells", "holds heat for N steps",
    "glows N, haze N", "looks like a fish", "conducts", "stands a blast", "clings to fuel",
];

#[rustfmt::skip]
const ACTIVE: [&str; 28] = [
    "burns at T into M or M 20%", "explodes at T with force N", "freezes at T into M", "lasts N steps, then becomes M",
    "lasts N steps, then bursts into M", "breaks into M", "pours M", "pours what touches it", "copies what touches it",
    "grows through anything leaving M, flowers in red", "digs M leaving M", "eats anything, hunts, breeds after N meals",
    "trails M", "takes any colour", "when charged: becomes M, heats up by 500", "when charged: explodes",
    "touching M: becomes M with chance P", "touching anything: it becomes M with chance P",
    "touching air below or left: spreads with chance P", "touching any wall or any solid: pushes it right", "touching itself: dies with chance P",
    "touching anything: pushes it left, heats it by 900", "touching anything above: pushes it up, cools it by 300",
    "touching any conductor: charges it", "touching M or any liquid: explodes", "touching air: heats it by 50, revives",
    "dies in any powder", "touching any gas: it becomes air, heats it by 9",
];

/// A text with no mistake, of new materials and of ones that replace built-in ones.
pub(super) fn random_text(random: &mut Random, reacts: bool) -> String {
    let names = ["one", "two", "three", "four", "five", "fire", "smoke", "sand"];
    let mut paragraphs =
        names.map(|name| format!("material {name}\n{}\n", MOTIONS[random.below(MOTIONS.len())]));
    for _ in 0..50 {
        let lines = if reacts && random.below(3) > 0 { &ACTIVE[..] } else { &INERT };
        let (line, nth) = (lines[random.below(lines.len())], random.below(names.len()));
        let line = String::from_iter(line.chars().map(|symbol| match symbol {
            'M' => {
                [&names[..], &["air", "water", "stone", "spout"]].concat()[random.below(12)].into()
            }
            'P' => format!("{}%", [0, 1, 30, 100][random.below(4)]),
            'T' => [-273, 0, 19, 21, 300, 3000][random.below(6)].to_string(),
            'N' => (1 + random.below(10)).to_string(),
            _ => String::from(symbol),
        }));
        let before = paragraphs[nth].len();
        paragraphs[nth] += &(line + "\n");
        if super::text::mistake_in(&paragraphs.concat()).is_some() {
            paragraphs[nth].truncate(before);
        }
    }
    paragraphs.concat()
}

/// A board that is half full of the text's materials and of a few built-in ones, in small lumps.
pub(super) fn strewn(text: &str, size: Size, random: &mut Random) -> Sandbox {
    let materials = Materials::of(&rule_text(text, "test")).unwrap();
    let mut sand = Sandbox::new(materials, size, SandParameters::USUAL);
    let states = [1, 2, 3, 7, 8, 12, 24, 64, 65, 66, 67, 68];
    for _ in 0..size.cells().div_ceil(12) {
        let [x, y] = [size.width, size.height].map(|it| random.below(it as usize) as i64);
        let lump = Vec::from_iter((0..9).map(|it| Point::new(x + it % 3, y + it / 3)));
        sand.edit(Edit::Paint(&lump, states[random.below(states.len())])).unwrap();
    }
    sand
}

fn all_of(sand: &dyn CellularAutomaton) -> (Vec<u8>, Option<Vec<u8>>) {
    (sand.cells_in(sand.area()).unwrap(), sand.private_state())
}

#[test]
fn the_built_in_text_has_no_mistake_and_keeps_the_numbers_that_files_store() {
    let again = Materials::of(&rule_text(BUILT_IN, "built in")).unwrap();
    assert_eq!(again.states, Materials::built_in().states);
    let names = Vec::from_iter(again.states.iter().map(|it| &*it.name)).join(" ");
    let stored = "empty sand water stone wood plant oil fire smoke steam lava ice spout ember shoot glass \
        gunpowder gas firework acid salt snow seed ash metal spark ant spider soil brine rock rocket \
        battery switch contact lamp light heater fuse torch clone void fan belt soap bubble wax hot_wax \
        virus cement mortar concrete fish algae mud cloud nitrogen mercury coal dynamite thermite rust \
        crystal vine";
    assert_eq!(names, stored);
    let glyphs = std::collections::BTreeSet::from_iter(again.states.iter().map(|it| it.glyph));
    assert_eq!(glyphs.len(), 64);
}

#[test]
fn grains_are_conserved_when_nothing_reacts() {
    let mut random = Random::new(2);
    for round in 0..120 {
        // Either the text says nothing that changes a grain, or the reactions are off.
        let (reacts, size) = (round % 2 == 0, Size::new(20 + round / 2, 1 + round % 37));
        let text = random_text(&mut random, reacts);
        let mut sand = strewn(&text, size, &mut random);
        let built_in =
            Vec::from_iter(sand.area().cells().filter(|&at| [2, 12].contains(&sand.cell(at))));
        sand.edit(Edit::Paint(&built_in, 3)).unwrap();
        sand.settings.has_reactions = !reacts;
        let (before, all) = (sand.census(), Vec::from_iter(sand.area().cells()));
        for step in 0..12 {
            let by = Point::new(random.below(17) as i64 - 8, random.below(17) as i64 - 8);
            let some = &all[..all.len() / 2];
            sand.edit(if step % 2 == 0 { Edit::Push(&all, by) } else { Edit::Drag(some, by) })
                .unwrap();
            sand.advance(5, Stop::NEVER).unwrap();
        }
        assert_eq!(sand.census(), before, "{text}");
    }
}

#[test]
fn no_text_passes_or_changes_a_wall() {
    let mut random = Random::new(3);
    for _ in 0..150 {
        let text = random_text(&mut random, true);
        let mut sand = strewn(&text, Size::new(60, 30), &mut random);
        // The wall slants, and is one cell thick. Beyond it all is empty.
        let (beyond, wall) = (|at: &Point| at.x > at.y + 15, |at: &Point| at.x == at.y + 15);
        let all = Vec::from_iter(sand.area().cells());
        let [beyond, wall] =
            [beyond, wall].map(|it| Vec::from_iter(all.iter().copied().filter(it)));
        sand.edit(Edit::Paint(&beyond, 0)).unwrap();
        sand.edit(Edit::Paint(&wall, 3)).unwrap();
        let is_a_wall =
            |&&at: &&Point| sand.grid.table[sand.cell(at)].recipe.motion == Motion::Wall;
        let walls = Vec::from_iter(all.iter().filter(is_a_wall).map(|&at| (at, sand.cell(at))));
        for _ in 0..6 {
            sand.edit(Edit::Drag(&all[..600], Point::new(9, 2))).unwrap();
            sand.advance(10, Stop::NEVER).unwrap();
        }
        assert!(beyond.iter().all(|&at| sand.cell(at) == 0), "{text}");
        assert!(walls.iter().all(|&(at, state)| sand.cell(at) == state), "{text}");
        let frame = sand.grid.cells.iter().filter(|it| it.material() == FRAME).count();
        assert_eq!(frame, sand.grid.cells.len() - all.len(), "{text}");
        sand.draw(&mut Picture::new(sand.info(), sand.area(), 0));
    }
}

#[test]
fn any_text_runs_the_same_on_any_threads_after_a_snapshot_and_through_a_change() {
    let mut random = Random::new(4);
    let pools = [1, 3].map(|it| rayon::ThreadPoolBuilder::new().num_threads(it).build().unwrap());
    for round in 0..40 {
        let size = if round % 4 == 0 { Size::new(150, 60) } else { Size::new(110, 1 + round) };
        let mut sand = strewn(&random_text(&mut random, true), size, &mut random);
        sand.advance(8, Stop::NEVER).unwrap();
        let later = random_text(&mut random, true);
        sand.revise(Materials::of(&rule_text(&later, "test")).unwrap());
        sand.advance(4, Stop::NEVER).unwrap();
        sand.edit(Edit::Drag(&Vec::from_iter(sand.area().cells().take(300)), Point::new(1, 1)))
            .unwrap();
        sand.advance(u128::from(round % 2), Stop::NEVER).unwrap();
        let mut copy = sand.snapshot().resume().unwrap();
        pools[0].install(|| sand.advance(20, Stop::NEVER)).unwrap();
        pools[1].install(|| copy.advance(20, Stop::NEVER)).unwrap();
        assert!(all_of(&sand) == all_of(&*copy), "{later}");
    }
}

#[test]
fn a_garbled_text_is_read_or_refused_and_can_be_coloured_opened_and_merged() {
    let mut random = Random::new(5);
    let words = Vec::from_iter(
        BUILT_IN.split_inclusive([' ', '\n']).chain(["é", "\r", "#", "1e40", "-", "°", "\t"]),
    );
    let (paragraphs, mut read) = (FOR_THE_EDITOR.paragraphs.unwrap(), 0);
    for _ in 0..1500 {
        let heads = Vec::from_iter((0..words.len()).filter(|&it| words[it] == "material "));
        let start = heads[random.below(heads.len() - 3)];
        let mut garbled = words[start..start + 20 + random.below(60)].to_vec();
        for _ in 0..random.below(4) {
            let at = random.below(garbled.len());
            garbled.splice(
                at..at + random.below(2),
                [words[words.len() - 1 - random.below(words.len()).min(random.below(4000))]],
            );
        }
        let text = garbled.concat();
        assert!(
            (FOR_THE_EDITOR.highlight)(&text).iter().all(|it| text.get(it.0.clone()).is_some())
        );
        assert!((paragraphs.open)(&text, None).text.starts_with(&text));
        if super::text::mistake_in(&text).is_none() {
            let (own, other) = (rule_text("material sand red", "own"), rule_text(&text, "other"));
            (paragraphs.merge)(&own, &other, StateSet::from_iter(0..=255)).unwrap();
            read += 1;
        }
    }
    assert!((100..1400).contains(&read), "{read}");
}
