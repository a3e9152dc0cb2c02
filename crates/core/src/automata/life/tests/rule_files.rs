//! Random rule tables. Above 16 states, a patch takes a second word.

use super::*;
use crate::interface::RuleSources;

/// A table in which only 0 and the `used` states take part.
fn random_table(
    (neighborhood, neighbours): (&str, usize),
    states: usize,
    used: [State; 2],
    random: &mut Random,
) -> RuleSources {
    let all = [0, used[0], used[1]];
    let mut text =
        format!("@TABLE\nn_states:{states}\nneighborhood:{neighborhood}\nsymmetries:none\n");
    for place in 0..neighbours {
        text += &format!("var v{place}={{0,{},{}}}\n", used[0], used[1]);
    }
    for nth in 0..12 {
        let input = |place| {
            if place == nth % neighbours { used[nth % 2].to_string() } else { format!("v{place}") }
        };
        let ring: Vec<_> = (0..neighbours).map(input).collect();
        let next = all[(nth + 1 + random.below(2)) % 3];
        text += &format!("{},{},{next}\n", all[nth % 3], ring.join(","));
    }
    let mut sources = sources();
    sources.embedded.iter_mut().for_each(|rule| rule.text = text.as_str().into());
    sources
}

fn empty(rule_sources: &RuleSources, extent: Extent, engine: Option<&str>) -> Life {
    let args = BuildArgs::empty("Five", std::sync::Arc::new(rule_sources.clone()), extent);
    let mut life = Life::new(&args, InstructionSet::fastest()).unwrap();
    engine.into_iter().for_each(|engine| {
        <dyn CellularAutomaton>::set_from_text(&mut life, "engine", engine).unwrap()
    });
    life
}

/// Paints some cells before each pass, and compares after it.
fn assert_agrees_through_edits(lives: &mut [Life], extent: Extent, used: [State; 2], name: &str) {
    let (mut random, mut expected) = (Random::new(11), Live::new());
    for generations in [1, 8, 3, 2, 7, 4, 6, 5] {
        for state in used {
            let stroke = soup(Size::new(50, 10), 10, &mut random);
            let points: Vec<_> = stroke.keys().map(|&(y, x)| Point::new(x, y)).collect();
            lives.iter_mut().for_each(|life| life.edit(Edit::Paint(&points, state)).unwrap());
            expected.extend(stroke.into_keys().map(|cell| (cell, state)));
        }
        for _ in 0..generations {
            expected = naive_step(&expected, &lives[0].config.rule, extent, 0);
        }
        assert!(!expected.is_empty(), "{name}");
        for life in &mut *lives {
            life.advance(generations, Stop::NEVER).unwrap();
            assert!(live(life) == expected, "{name} on {extent:?}, at {}", life.generation);
        }
    }
}

#[test]
fn tables_agree_with_the_naive_version_through_edits_and_passes_of_every_length() {
    let mut random = Random::new(10);
    for shape in [("oneDimensional", 2), ("vonNeumann", 4), ("hexagonal", 6), ("Moore", 8)] {
        // The two used states together have a bit in every plane.
        for (states, used) in [(3, [1, 2]), (16, [6, 9]), (17, [15, 16]), (200, [90, 165])] {
            let sources = random_table(shape, states, used, &mut random);
            let name = format!("{} with {states} states", shape.0);
            let board = Extent::Board(Size::new(50, 21), Edges::Wrap);
            assert_agrees_through_edits(&mut [empty(&sources, board, None)], board, used, &name);
            let mut engines =
                ["tiles", "hashlife"].map(|engine| empty(&sources, Extent::Plane, Some(engine)));
            assert_agrees_through_edits(&mut engines, Extent::Plane, used, &name);
        }
    }
}

#[test]
fn a_table_with_too_many_orders_for_a_tree_agrees_with_the_naive_version() {
    let mut text = "@TABLE\nn_states:20\nneighborhood:Moore\nsymmetries:permute\n".to_owned();
    text += "var a={0,1}\nvar b={0,19}\nvar c={1,19}\nvar d={0,1,19}\nvar e={d}\nvar f={d}\n";
    text +=
        "0,1,19,a,b,c,d,0,0,1\n1,0,0,a,b,c,d,e,f,19\n19,19,1,a,b,c,d,e,0,0\n2,1,2,3,4,5,6,7,8,0";
    let mut sources = sources();
    sources.embedded.iter_mut().for_each(|rule| rule.text = text.as_str().into());
    for extent in [Extent::Board(Size::new(50, 21), Edges::Walls), Extent::Plane] {
        let life = empty(&sources, extent, None);
        assert!(matches!(&life.config.rule.family, RuleFamily::Lookup(it) if it.tree().is_none()));
        assert_agrees_through_edits(&mut [life], extent, [1, 19], "permute");
    }
}

#[test]
fn no_mixture_of_idle_states_changes() {
    for (name, count) in
        [("wireworld", 2), ("Five", 2), ("JvN29", 10), ("Nobili32", 10), ("Hutton32", 10)]
    {
        let RuleFamily::Lookup(lookup) = rule(name).family else {
            panic!("{name} is not looked up")
        };
        let (idle, inputs) = (lookup.idle_states(), lookup.inputs.len() as u32);
        assert_eq!(idle.len(), count, "{name}: {idle:?}");
        for mixture in 0..count.pow(inputs) {
            let cells: Vec<_> =
                (0..inputs).map(|nth| idle[mixture / count.pow(nth) % count]).collect();
            assert_eq!(Some(&lookup.next(&cells)), cells.last(), "{name}: {cells:?}");
        }
    }
}
