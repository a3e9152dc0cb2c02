use std::fs;

use super::*;
use crate::base::random::Random;
use crate::base::{Colour, Error};
use crate::catalog::Setup;
use crate::interface::{Format, Pattern, RuleSources, RuleText};

fn find(text: &str) -> Result<Rule, Error> {
    Rule::find(text, &RuleSources::default())
}

fn transitions(text: &str) -> Transitions {
    match find(text).unwrap().family {
        RuleFamily::Near { transitions, .. } => transitions,
        _ => panic!("{text} is not a rule of range 1"),
    }
}

#[test]
fn every_spelling_leads_to_the_canonical_one() {
    for (spellings, canonical) in [
        (
            "b3/s32 S23/B3 B3S23 s23b3 B3/23 23/3 B33/S232 B3_S23 23/3/2 3S23 23B3 Life LIFE Conway'sLife",
            "B3/S23",
        ),
        ("/2 B2 b2s S/B2 seeds", "B2/S"),
        ("012345678/ S012345678", "B/S012345678"),
        ("b2/s34h 34/2H", "B2/S34H"),
        ("B2ceikn/S21 B2-a/S1ce2", "B2-a/S12"),
        ("B2-ikn/S", "B2ace/S"),
        ("B2/S345/4 B2/S345/C4 b2/s345/g4 g4b2s345 star-wars", "345/2/4"),
        ("w22", "W22"),
        ("lifehistory B3/S23History 23/3HISTORY", "LifeHistory"),
        ("5,34,45,34,58 r5,c2,m1,s34..58,b34..45,nm", "R5,C0,M1,S34..58,B34..45,NM"),
        ("R5,C2,S33-57,B34-45", "R5,C0,M0,S33..57,B34..45,NM"),
        ("R2,C0,S6-9,12,B7-8,NN", "R2,C2,S6-9,12,B7-8,NN"),
        ("MAPAAD//w==/3", "MAPAAD//w/3"),
        ("wireworld", "WireWorld"),
        ("B2-3/S", "B23/S"),
        ("B2-a2-c/S", "B2-ac/S"),
        ("b2o/s2m34h B2-mp/S2m3omp4H", "B2o/S2m34H"),
        ("b45x/s21l 12/x54L", "B45X/S12L"),
        ("B3/S23super lifesuper", "LifeSuper"),
        ("LeapLifeHistory", "B2n3/S23-qHistory"),
        ("B2/S34HInvestigator", "B2/S34HInvestigator"),
        ("jvn-29 JVN29", "JvN29"),
        (
            "MS,D15;1;2;3;4;5;6;7;8;9;10;11;12;13;14;0 tron",
            "M15,1,2,3,4,5,6,7,8,9,10,11,12,13,14,0",
        ),
        ("r2,c0,s4,6-9,b6-8,n@03DDEFh", "R2,C2,S4,6-9,B6-8,N@03ddefH"),
    ] {
        for spelling in spellings.split(' ').chain([canonical]) {
            assert_eq!(find(spelling).unwrap().name, canonical, "{spelling}");
        }
    }
    for named in named_rules() {
        assert_eq!(find(&named.name).unwrap().name, named.rule);
    }
}

#[test]
fn a_mistake_is_named_and_never_run_as_another_rule() {
    for (text, explanation) in [
        ("", "write it as in B3/S23"),
        ("B9/S23", "\"9\" is not a count of neighbours"),
        ("B5/S2V", "from 0 to 4"),
        ("B1a/S", "1 has no letter \"a\": it takes ce"),
        ("B2a/SV", "letters do not go with V"),
        ("B2a/SH", "2 has no letter \"a\": it takes omp"),
        ("B4/SLE", "from 0 to 3"),
        ("M0,1,2", "16 numbers"),
        ("M1,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15", "an empty block must stay empty"),
        ("B3/S23|B2/S", "alternating rules do not run here"),
        ("Phoenix", "alternating rules"),
        ("PCA_4", "partitioned cellular automata"),
        ("B3x-2ic1ei5x/S0x8x", "isotropic rules of range 2"),
        ("B3/S23/F0/K4/L1", "BSFKL"),
        ("23/3/1-2-1", "extended Generations"),
        ("B3/S²", "is not a count"),
        ("B3/B3", "a part too many"),
        ("23/3/257", "from 2 to 256"),
        ("23/03/4", "B0 only goes with two states"),
        ("W256", "from 0 to 255"),
        ("MAPAAD", "86, 22 or 6 characters"),
        ("R501,C2,S1,B1", "from 1 to 500"),
        ("R2,C2,S1,B25", "more than the 24 cells"),
        ("R2,C2,S1,B2,NQ", "\"NQ\" is no neighbourhood"),
        ("R2,C2,S1,B2,N@89", "takes 6 hexadecimal digits"),
        ("R1,C3,S1,B2,NW111101111,01", "each of its 3 states"),
        ("/2/3History", "History only goes with a two-state rule"),
        ("B0/S2Super", "Super goes with B0 only if"),
        ("Unheard-of", "needs Unheard-of.rule; put it beside the pattern"),
    ] {
        let error = find(text).err().expect(text).to_string();
        assert!(
            error.starts_with(&format!("the rule \"{text}\"")) && error.contains(explanation),
            "{error}"
        );
    }
}

#[test]
fn other_notations_for_life_give_its_table() {
    let map =
        "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA";
    for text in [map, "R1,C0,M1,S3..4,B3..3,NM", "B3aceijknqry/S2aceikn3", "B0123478/S01234678"] {
        assert_eq!(transitions(text).phases(), [transitions("life"); 2], "{text}");
    }
}

#[test]
fn the_51_classes_cover_each_arrangement_once() {
    let mut covered = [0; 512];
    let classes = (0..=8).flat_map(|count| {
        hensel::letters(count, Neighbours::Moore).map(move |letter| format!("{count}{letter}"))
    });
    let classes: Vec<_> = classes.chain(["0".into(), "8".into()]).collect();
    for class in &classes {
        let table = transitions(&format!("B/S{class}"));
        (0..512).for_each(|square| covered[square] += usize::from(table.next(square)));
    }
    assert_eq!(classes.len(), 51);
    assert!((0..512).all(|square| covered[square] == square >> 4 & 1));
}

fn read_file(text: &str) -> Result<Rule, Error> {
    let found = RuleText {
        name: "Mine".into(),
        file: "Mine.rule".into(),
        lines_before: 0,
        format: crate::interface::TextFormat::RuleFile,
        text: text.into(),
    };
    Rule::read(found, &RuleSources::default())
}

fn table(neighborhood: &str, symmetries: &str, body: &str) -> String {
    format!(
        "@RULE Mine\n@TABLE\nn_states:4\nneighborhood:{neighborhood}\nsymmetries:{symmetries}\n{body}"
    )
}

/// `cells` is the three by three square in reading order.
fn next(file: &Rule, cells: &str) -> State {
    let RuleFamily::Lookup(lookup) = &file.family else { panic!("{} has no table", file.name) };
    let state = |&(dx, dy): &(isize, isize)| cells.as_bytes()[(4 + dx + 3 * dy) as usize] - b'0';
    lookup.next(&lookup.inputs.iter().map(state).collect::<Vec<_>>())
}

#[test]
fn symmetries_add_their_images_and_no_others() {
    for (neighborhood, symmetries, transition, matching, others) in [
        ("vonNeumann", "none", "012003", "010002000", "020001000 000001020"),
        ("vonNeumann", "rotate4", "0,1,2,0,0,3", "000001020 020100000", "010200000"),
        ("vonNeumann", "reflect_horizontal", "0 1 2 0 0 3", "010200000", "000002010"),
        ("Moore", "rotate8", "0120000003", "001002000 120000000", "021000000"),
        ("Moore", "rotate4reflect", "0120000003", "210000000 002001000", "001002000"),
        ("Moore", "permute", "0120000003", "200000001", "200000002"),
        ("hexagonal", "rotate3", "01200003", "010002000 000000021 200100000", "000001002"),
        ("hexagonal", "rotate6reflect", "01200003", "210000000", "010000002"),
        ("oneDimensional", "reflect", "0123", "000102000 000201000", "000101000"),
    ] {
        let file = read_file(&table(neighborhood, symmetries, transition)).unwrap();
        assert!(
            matching.split(' ').all(|cells| next(&file, cells) == 3),
            "{neighborhood} {symmetries}"
        );
        assert!(
            others.split(' ').all(|cells| next(&file, cells) == 0),
            "{neighborhood} {symmetries}"
        );
    }
}

const BINDING: &str = "var a={1,2}\nvar b={a,3} # any but 0\n0,a,a,0,0,a\n0,a,b,0,0,3\n@COLORS\n0 0 0 200 0 0\n2 1 2 3 why\n9 9 9 9\n@NAMES\n1 first one";

#[test]
fn a_name_used_twice_is_bound_and_the_first_match_decides() {
    let file = read_file(&table("vonNeumann", "none", BINDING)).unwrap();
    assert_eq!(
        ["020002000", "010002000", "030003000", "000020000"].map(|cells| next(&file, cells)),
        [2, 3, 0, 2]
    );
    let colours: Vec<_> = file.states()[1..].iter().map(|state| state.colour).collect();
    assert_eq!(
        (colours, &*file.states()[1].name),
        (vec![Colour([0, 0, 0]), Colour([1, 2, 3]), Colour([200, 0, 0])], "first one")
    );
}

#[test]
fn a_tables_tree_gives_what_the_table_does() {
    let mut random = Random::new(1);
    for symmetries in ["none", "rotate8reflect", "permute"] {
        let field = |random: &mut Random| ["0", "1", "a", "b", "b"][random.below(5)];
        let line = |_| {
            format!("1,{},{}\n", [(); 8].map(|()| field(&mut random)).join(","), random.below(4))
        };
        // With more lines, the rule would stay a table and get no tree.
        let lines = if symmetries == "permute" { 1 } else { 3 };
        let body =
            "var a={0,2,3}\nvar b={0,1}\n".to_owned() + &(0..lines).map(line).collect::<String>();
        let text = table("Moore", symmetries, &body);
        let RuleFamily::Lookup(lookup) = read_file(&text).unwrap().family else { panic!("{text}") };
        let (by_table, mut changes) = (file::table_of(&text).unwrap(), 0);
        assert!(matches!(lookup.method, lookup::Method::Tree(_)));
        for _ in 0..5000 {
            let inputs = [(); 9].map(|()| (random.below(4) >> random.below(2)) as State);
            assert_eq!(lookup.next(&inputs), by_table.next(&inputs));
            changes += usize::from(by_table.next(&inputs) != inputs[8]);
        }
        assert!(changes > 0);
    }
}

/// A cell becomes its northern neighbour.
const TREE: &str = "@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=9\n1 0 0\n1 1 1\n2 0 0\n2 1 1\n3 2 2\n3 3 3\n4 4 4\n4 5 5\n5 6 7";

#[test]
fn a_bad_rule_file_is_refused_with_its_line() {
    assert_eq!(
        ["010000000", "000111010"].map(|cells| next(&read_file(TREE).unwrap(), cells)),
        [1, 0]
    );
    for (text, message) in [
        ("@RULE Mine".into(), "line 1: the rule has neither"),
        (table("Margolus", "none", ""), "line 4: the neighborhood \"Margolus\" is not supported"),
        (table("vonNeumann", "rotate8", "000000"), "line 6: rotate8 does not suit"),
        (
            table("vonNeumann", "none", "0,1,x,0,0,1"),
            "line 6: \"x\" is neither a variable nor a state below 4",
        ),
        (
            table("vonNeumann", "none", "0,1,0,1"),
            "line 6: a transition in this neighborhood has 6 fields",
        ),
        (
            table("vonNeumann", "none", "var a={1,2}\n0,1,0,0,0,a"),
            "line 7: the new state \"a\" must also be",
        ),
        (table("vonNeumann", "none", "000001"), "line 2: this rule changes empty space"),
        (TREE.replace("5 6 7", "5 6 9"), "line 13: node 9 is not an earlier node"),
        (TREE.replace("\n5 6 7", ""), "line 12: the tree is not whole"),
    ] {
        let error = read_file(&text).err().expect(message).to_string();
        assert!(error.starts_with("Mine.rule, ") && error.contains(message), "{error}");
    }
}

#[test]
fn a_rule_is_found_inside_beside_or_in_a_chosen_folder_and_a_name_is_never_a_path() {
    let top = tempfile::tempdir().unwrap();
    let with_states = |states: usize| {
        format!("@RULE Maze\n@TABLE\nn_states:{states}\nneighborhood:Moore\nsymmetries:none\n")
    };
    let (beside, chosen) = (top.path().join("beside"), top.path().join("chosen"));
    [&beside, &chosen].into_iter().for_each(|folder| fs::create_dir(folder).unwrap());
    let open = |text: &str| {
        fs::write(beside.join("pattern.rle"), text).unwrap();
        Setup::new()
            .rule_dir(&chosen)
            .open(&Pattern::load(beside.join("pattern.rle"))?)
            .map(|opened| opened.automaton)
    };
    let (text, states) =
        ("x = 1, y = 1, rule = Maze\nA!\n", |text: &str| open(text).unwrap().info().states.len());
    assert_eq!(states(text), 2);
    fs::write(chosen.join("Maze.rule"), with_states(3)).unwrap();
    assert_eq!(states(text), 3);
    fs::write(beside.join("maze.RULE"), with_states(4)).unwrap();
    assert_eq!((states(text), states(&(text.to_owned() + &with_states(5)))), (4, 5));
    assert!(open("x = 1, y = 1, rule = ../chosen/Maze\nA!").is_err());
    let error = open(&(text.to_owned() + &with_states(999))).err().unwrap().to_string();
    assert!(error.contains("pattern.rle, line 5: the number of states"), "{error}");

    // Saved, it carries its rule, and opens far from any of these folders.
    let mut saved = Vec::new();
    open(text).unwrap().to_pattern().unwrap().write(&mut saved, Format::Rle).unwrap();
    assert_eq!(
        Setup::new()
            .open(&Pattern::read("saved", &saved[..]).unwrap())
            .unwrap()
            .automaton
            .info()
            .states
            .len(),
        4
    );
}

#[test]
fn a_mutated_rule_never_panics() {
    let mut random = Random::new(2);
    let originals = [
        table("vonNeumann", "rotate4", BINDING),
        table("hexagonal", "permute", "01200003"),
        TREE.into(),
    ];
    let mut accepted = 0;
    for round in 0..4000 {
        let is_file = round % 2 == 0;
        let mut text: Vec<char> = if is_file {
            originals[round % 3].as_str().into()
        } else {
            named_rules().nth(random.below(named_rules().count())).unwrap().rule
        }
        .chars()
        .collect();
        for _ in 0..=random.below(2) {
            let at = random.below(text.len());
            let symbol = "0123456789/,-.:={}abchsvRé \n".chars().nth(random.below(28));
            text.splice(at..at + random.below(2), symbol);
        }
        let text = String::from_iter(text);
        accepted +=
            usize::from(if is_file { read_file(&text).is_ok() } else { find(&text).is_ok() });
    }
    assert!((400..3600).contains(&accepted), "{accepted}");
}

#[test]
fn every_alias_runs_or_is_refused_by_its_family() {
    let mut refused = 0;
    for &(name, spelling) in aliases() {
        match (named::alias(name).map(find).unwrap(), unsupported::family_of(spelling)) {
            (Ok(rule), _) => assert_eq!(find(&rule.name).unwrap().name, rule.name),
            (Err(_), Some(_)) => refused += 1,
            (Err(error), None) => panic!("{name}: {error}"),
        }
    }
    assert_eq!((aliases().len(), refused), (645, 25));
    assert_ne!(named::alias("BoatLife"), named::alias("boatLife"));
}

#[test]
fn the_hexagonal_letters_go_by_the_gaps_in_the_ring() {
    let ring = [7, 3, 0, 1, 5, 8];
    let square =
        |places: &[usize]| places.iter().fold(0, |square, &place| square | 1 << ring[place]);
    for (class, places, arrangements) in [
        ("2o", &[0, 1][..], 6),
        ("2m", &[0, 2], 6),
        ("2p", &[0, 3], 3),
        ("3o", &[0, 1, 2], 6),
        ("3m", &[0, 1, 3], 12),
        ("3p", &[0, 2, 4], 2),
        ("4o", &[0, 1, 2, 3], 6),
        ("4m", &[0, 1, 2, 4], 6),
        ("4p", &[0, 1, 3, 4], 3),
    ] {
        let table = transitions(&format!("B{class}/SH"));
        assert!(table.next(square(places)), "{class}");
        assert_eq!((0..512).filter(|&it| table.next(it)).count(), 4 * arrangements, "{class}");
    }
}

#[test]
fn icons_are_read_and_a_file_with_only_looks_dresses_the_rule_of_its_name() {
    let icons = "@ICONS\ncircles\nXPM\n\"2 4 2 1\"\n\". c #000000\"\n/* grey */\n\"A c #808080\"\n\"A.\"\n\"..\"\n\".A\"\n\"AA\"";
    let opacities = |text: &str| -> Vec<Vec<u8>> {
        let states = read_file(&table("Moore", "none", text)).unwrap().states();
        states
            .iter()
            .map(|it| it.icon.iter().flat_map(|it| &it.pixels).map(|it| it[3]).collect())
            .collect()
    };
    let (first, last) = (vec![128, 0, 0, 0], vec![0, 128, 128, 128]);
    assert_eq!(opacities(&icons.replace("circles\n", "")), [vec![], first, last.clone(), last]);
    assert_eq!(opacities(&icons.replace("\"AA\"", ""))[1].len(), 31 * 31);

    let looks = RuleText::of_rule_file("LifeHistory", "@COLORS\n2 1 2 3");
    let rule = Rule::read(looks, &RuleSources::default()).unwrap();
    assert_eq!((rule.last_state(), rule.states()[2].colour), (6, Colour([1, 2, 3])));
}
