//! What a text of materials can say, and what is said of its mistakes.

use super::*;
use crate::common::{project, run};

const OWN: State = 64;

#[test]
fn a_material_that_eats_wood_and_dies_in_water_can_be_said_in_several_ways() {
    for lines in [
        "is a powder\n  eats wood\n  dies in water",
        "It is a powder and eats wood and dies in water",
        "is a thick liquid, weight 2\n  touching wood: eats it\n  touching water: dies",
        "is a powder\n  when touching wood: it becomes air with chance 50%\n  if touching any liquid: becomes empty",
    ] {
        let mut sand = under(&format!("material muncher red\n  {lines}\n"), 20, 40).unwrap();
        fill(&mut sand, 0..20, 5..10, OWN);
        fill(&mut sand, 0..20, 10..20, WOOD);
        fill(&mut sand, 0..20, 30..40, WATER);
        run(&mut sand, 900);
        assert!(
            count(&sand, WOOD) < 100 && count(&sand, OWN) < 20 && count(&sand, WATER) == 200,
            "{lines}"
        );
    }
}

#[test]
fn a_line_looks_only_where_it_says_and_a_grain_can_react_with_its_own_kind() {
    let text = "material probe\n is fixed\n touching wood above or left: it becomes ice\n\
        material crowd\n is fixed\n touching crowd: becomes glass\n\
        material frail\n is fixed, melts at 10 into rock or soil 25%";
    let mut sand = under(text, 80, 40).unwrap();
    fill(&mut sand, 0..3, 0..3, WOOD);
    fill(&mut sand, 1..2, 1..2, OWN);
    fill(&mut sand, 10..40, 0..40, OWN + 1);
    fill(&mut sand, 40..80, 0..40, OWN + 2);
    run(&mut sand, 4);
    assert_eq!(places(&sand, ICE), [(1, 0), (0, 1)]);
    assert!(count_in(&sand, 15..35, 5..35, GLASS) > 300 && count(&sand, OWN + 2) == 0);
    assert!((340..460).contains(&count(&sand, SOIL)));
}

#[test]
fn the_palette_follows_the_text() {
    let text = "material Slime light green\n about Creeps.\n under yours and is a liquid\nmaterial lava blue\n is a gas, is hidden";
    let sand = under(text, 1, 1).unwrap();
    let (info, slime) = (sand.info(), &sand.info().states[64]);
    assert_eq!(
        (&*slime.name, &*slime.about, slime.falls, info.states.len()),
        ("slime", "Creeps.", true, 65)
    );
    assert_eq!(info.groups.last(), Some(&("yours".into(), vec![OWN])));
    assert!(info.states[10].is_by_product && info.states[10].about == "is a gas, is hidden");
}

#[test]
fn a_mistake_names_its_line_and_its_cause() {
    for (lines, cause) in [
        ("is a liqiud", "Did you mean \"liquid\"?"),
        ("is a powder, is a gas", "line 2 has said how this material moves already"),
        ("melts at 60 into water, burns at 200", "what heat does"),
        ("touching wod: dies", "there is no material \"wod\". Did you mean \"wood\"?"),
        ("eats diamond", "make it with a line: material diamond"),
        ("touching liquid: dies", "write: any liquid"),
        ("touching water and oil: dies", "one neighbour at a time"),
        ("touching water dies", "expected \":\""),
        ("touching water: becomes smoke 5%", "write: with chance"),
        ("touching water: dies with chance 5", "with the % sign"),
        ("touching water: dies, becomes smoke", "each sort of thing once"),
        ("touching water: vanishes", "expected what happens"),
        ("eats stone", "nothing changes a wall"),
        ("eats any wall", "nothing changes a wall"),
        ("digs stone", "nothing changes a wall"),
        ("touching wood: it dies and becomes ash", "which of the two"),
        ("crawls, hunts", "only what eats"),
        ("explodes at 9 with force 3, touching ice: explodes with force 4", "with what force"),
        ("is a wall, lasts 3 steps", "a wall never changes"),
        ("becomes smoke", "say when this happens"),
        ("weight 1,2", "write this number as 1.2"),
        ("weight 0", "from 0.01 to 100"),
        ("lasts 3", "expected steps or seconds"),
        ("is a liquid, pours what touches it", "only what never moves"),
        ("takes any colour, conducts", "no room for a colour"),
        ("when charged: it dies", "\"it\" is a neighbour"),
        ("breeds after 3 meals", "only what eats"),
        ("material goo", "already a material, in line 1"),
        ("material air", "a meaning of its own"),
        ("material tar blak", "Did you mean \"black\"?"),
        ("material tar #12345", "six digits"),
        ("model Forest", "expected something about the material"),
    ] {
        let error =
            under(&format!("material goo\n  {lines}\n"), 1, 1).err().expect(lines).to_string();
        assert!(error.starts_with("my.materials, line 2") && error.contains(cause), "{error}");
    }
}

#[test]
fn there_is_room_for_250_materials_and_no_more() {
    let text =
        |count| String::from_iter((0..count).map(|nth| format!("material m{nth}\n is a powder\n")));
    let mut sand = under(&text(187), 4, 4).unwrap();
    fill(&mut sand, 0..4, 0..1, 250);
    run(&mut sand, 20);
    assert_eq!(count_in(&sand, 0..4, 2..4, 250), 4);
    for (text, limit) in [
        (text(188), "the limit is 250"),
        (format!("material a\n{}", "eats wood\n".repeat(33)), "the limit for a material is 32"),
        (format!("material a\n{}", "# a\n".repeat(70_000)), "limit of 250 KiB"),
    ] {
        assert!(under(&text, 1, 1).err().unwrap().to_string().contains(limit));
    }
}

#[test]
fn each_line_of_the_reference_and_each_text_of_the_manual_is_right() {
    let reference = std::fs::read_to_string(project("assets/materials-reference.txt")).unwrap();
    let lines = Vec::from_iter(reference.lines().filter(|it| it.starts_with("  ")));
    let needs = |line: &str| {
        if line.contains("breeds") {
            "eats wood"
        } else if line.contains("clings") {
            "is a gas"
        } else {
            ""
        }
    };
    let texts = lines.iter().map(|line| format!("material a\n{line}\n{}", needs(line)));
    let manual = std::fs::read_to_string(project("docs/sand.md")).unwrap();
    let blocks =
        manual.split("```").filter_map(|it| it.strip_prefix("materials\n")).map(String::from);
    let all = Vec::from_iter(texts.chain(blocks));
    assert!(all.len() > lines.len() + 1 && lines.len() > 20);
    all.iter().for_each(|text| assert_eq!(under(text, 1, 1).err(), None, "{text}"));
}
