//! The rules that go by a name.

use std::sync::LazyLock;

use crate::interface::NamedRule;

pub(super) const WIREWORLD: &str = "WireWorld";

/// The name, the canonical rule string, the percentage of a good random start, and what it does.
#[rustfmt::skip]
const TABLE: [(&str, &str, f64, &str); 29] = [
    ("life", "B3/S23", 35.0, "Conway's rule: gliders, guns and long, lively chaos."),
    ("highlife", "B36/S23", 35.0, "Much like Life, with a small pattern that copies itself."),
    ("day-and-night", "B3678/S34678", 50.0, "Live and dead regions behave alike, and slowly part."),
    ("morley", "B368/S245", 35.0, "Settles quickly, leaving slow ships and long oscillators."),
    ("2x2", "B36/S125", 35.0, "Boils for a while, and leaves many small oscillators."),
    ("maze", "B3/S12345", 3.0, "Grows corridors until the board is a labyrinth."),
    ("coral", "B3/S45678", 20.0, "Creeps outwards slowly, with a rough, porous surface."),
    ("anneal", "B4678/S35678", 50.0, "A twisted majority vote that smooths noise into blobs."),
    ("diamoeba", "B35678/S5678", 48.0, "Large diamonds with edges that never keep still."),
    ("seeds", "B2/S", 1.0, "Every cell dies at once, yet nearly everything explodes."),
    ("replicator", "B1357/S1357", 0.02, "Every pattern turns into copies of itself."),
    ("life-without-death", "B3/S012345678", 2.5, "Ink blots that send out ladders."),
    ("tlife", "B3/S2-i34q", 35.0, "Life with two small changes, which make the T a spaceship."),
    ("hexlife", "B2/S34H", 30.0, "Six neighbours to a cell, and many small oscillators."),
    ("rule-30", "W30", 0.01, "Each row comes from the one above: one cell grows a chaotic cone."),
    ("brians-brain", "/2/3", 15.0, "Cells fire once and must rest, so the board fills with ships."),
    ("star-wars", "345/2/4", 30.0, "Fixed fortresses that trade streams of fire."),
    ("fireworks", "2/13/21", 0.02, "Sparks burst into long, fading trails."),
    ("bosco", "R5,C0,M1,S34..58,B34..45,NM", 45.0, "A range of five: round bugs that swim and collide."),
    ("majority", "R4,C0,M1,S41..81,B41..81,NM", 50.0, "Each cell joins the majority of the 81 around it."),
    ("lifehistory", "LifeHistory", 10.0, "Life that marks every cell that has ever been alive."),
    ("lifesuper", "LifeSuper", 10.0, "Life with trails in three colours, and states for labels."),
    ("lifeinvestigator", "LifeInvestigator", 35.0, "Life with fixed cells that kill, lay eggs or lend a hand."),
    ("triangular-life", "B456/S34L", 25.0, "Twelve neighbours to a triangle, and ships that glide."),
    ("billiard-balls", "M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15", 5.0, "Margolus's blocks: balls fly, and bounce off each other."),
    ("jvn29", "JvN29", 45.0, "Von Neumann's 29 states, made for machines that build machines."),
    ("nobili32", "Nobili32", 45.0, "Von Neumann's rule, with wires that can cross."),
    ("hutton32", "Hutton32", 45.0, "Von Neumann's rule, in which a single wire can build."),
    ("wireworld", WIREWORLD, 45.0, "Electrons run along wires: draw circuits with it."),
];

pub(in crate::automata::life) fn named_rules() -> impl Iterator<Item = NamedRule> {
    TABLE.into_iter().map(|(name, rule, _, about)| NamedRule {
        name: name.into(),
        rule: rule.into(),
        about: about.into(),
    })
}

pub(super) fn spelling(name: &str) -> Option<&'static str> {
    TABLE.iter().find(|entry| entry.0.eq_ignore_ascii_case(name)).map(|entry| entry.1)
}

pub(super) fn density(rule: &str) -> Option<f64> {
    TABLE.iter().find(|entry| entry.1 == rule).map(|entry| entry.2)
}

/// The further names that people use, each with its rule string.
pub(in crate::automata::life) fn aliases() -> &'static [(&'static str, &'static str)] {
    static ALIASES: LazyLock<Vec<(&str, &str)>> = LazyLock::new(|| {
        let lines = include_str!("../../../../../../assets/rule-aliases.tsv").lines();
        lines.filter_map(|line| line.split_once('\t')).collect()
    });
    &ALIASES
}

/// Ignores blanks and apostrophes, and letter case unless two names differ in nothing else.
pub(super) fn alias(name: &str) -> Option<&'static str> {
    fn letters(name: &str) -> impl Iterator<Item = char> {
        name.chars().filter(|it| !" '’".contains(*it)).map(|it| it.to_ascii_lowercase())
    }
    let loosely = || aliases().iter().find(|it| letters(it.0).eq(letters(name)));
    aliases().iter().find(|it| it.0 == name).or_else(loosely).map(|it| it.1)
}

/// The rule string, where other programs mean another rule by a name than `--rule` does.
pub(crate) fn meaning_in_a_header(name: &str) -> Option<&'static str> {
    let differs =
        name == "Sand" || ["hexlife", "majority"].iter().any(|it| it.eq_ignore_ascii_case(name));
    alias(if name.eq_ignore_ascii_case("hexlife") { "HexLife" } else { name }).filter(|_| differs)
}
