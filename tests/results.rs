//! Results that are easy to get wrong without a sign of it. The inputs are in `faults/results`.

use std::collections::BTreeSet;

use crate::common::console::{assert_fails, casim, casim_with_input};

const INPUTS: &str = "../faults/results";

fn rle(rule: &str, cells: &str) -> String {
    format!("x = 0, y = 0, rule = {rule}\n{cells}")
}

#[track_caller]
fn out(arguments: &str, input: &str) -> String {
    let outcome = casim_with_input(arguments, input);
    assert_eq!(outcome.code, Some(0), "{arguments}: {}", outcome.err);
    outcome.out
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "{text}");
}

#[test]
fn a_search_refuses_bounds_on_its_rule() {
    for bounds in ["T24,24", "P30", "T0,20", "K30*,20", "S30"] {
        let search = format!("search --rule B3/S23:{bounds} --root a --soups 20");
        assert_fails(casim(&search), 2, "only on the infinite plane");
    }
    let search = "search --root a --soups 2";
    assert_eq!(out(&format!("{search} --rule life:T0,0"), ""), out(search, ""));

    let file = tempfile::NamedTempFile::new().unwrap();
    let text = "casim search 1\nrule B3/S23:T24,24\nroot a\nsymmetry C1\nsoups 0 0\ncasim end\n";
    std::fs::write(&file, text).unwrap();
    let resume = format!("search --soups 2 --resume {}", file.path().display());
    assert_fails(casim(&resume), 1, "line 2");
}

#[test]
fn under_b0_only_the_phases_with_a_dead_background_name_an_object() {
    let (cross, two) = (format!("{INPUTS}/b0-cross.rle"), "obo20bobo$bo22bo$obo20bobo!");
    for steps in 0..4 {
        let identity = out(&format!("identify {cross} --steps {steps}"), "");
        assert_has(&identity, "period: 4\ndisplacement: 0,0\napgcode: xp4_525\n");
        let saved = out(&format!("run {cross} --steps {steps} -o - --format apgcode"), "");
        assert_eq!(saved, "xp4_525\n");
        let objects = out(&format!("identify - --steps {steps}"), &rle("B01346/S0345", two));
        assert!(objects.ends_with("speed:\nxp4_525: 2\n"), "{objects}");
    }
}

#[test]
fn an_apgcode_is_the_same_from_either_parity_and_opens_as_the_same_object() {
    let mut found = BTreeSet::new();
    let rules = [
        "B0/S",
        "B013/S012",
        "B017/S01",
        "B026/S1",
        "B01/S0V",
        "B0/S1LE",
        "R2,C2,S,B0",
        "critters",
        "M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15",
        "M0,2,8,3,1,5,6,7,4,9,10,11,12,13,14,15",
    ];
    for (rule, cells) in rules.into_iter().flat_map(|it| ["o!", "2o!", "2o$2o!"].map(|c| (it, c))) {
        let save = |steps: u32| format!("run - --steps {steps} -o - --format apgcode");
        let [even, odd] = [2, 3].map(|steps| casim_with_input(&save(steps), &rle(rule, cells)).out);
        if !even.is_empty() {
            assert_eq!(even, odd, "{rule} {cells}");
            assert_eq!(out(&format!("{} --rule {rule}", save(0)), &even), even, "{rule} {cells}");
            assert!(!rule.contains("B0") || !even.starts_with("xs"), "{rule}: {even}");
            found.insert(rule);
        }
    }
    assert!(found.len() >= 6, "{found:?}");
}

#[test]
fn a_brief_look_sees_through_markings() {
    let glider = out("identify xq4_153", "").replace("-1", "1");
    assert_eq!(out(&format!("identify {INPUTS}/history-glider.rle"), ""), glider);
    for rule in ["LifeHistory", "LifeSuper", "LifeInvestigator"] {
        assert_eq!(out("identify - --steps 9", &rle(rule, ".A$2.A$3A!")), glider, "{rule}");
    }
    assert_has(&out("identify -", &rle("B36/S23Super", ".C$2.G$EIM!")), "apgcode: xq4_153\n");
    let cross = rle("B01346/S0345History", "A.A$.A$A.A!");
    assert_has(&out("identify - --steps 1", &cross), "apgcode: xp4_525\n");
}

#[test]
fn boundary_cells_hide_no_ship_and_still_kill() {
    for rule in ["LifeHistory", "LifeSuper"] {
        assert_has(&out("identify -", &rle(rule, "F9$10.A$11.A$9.3A!")), "glider: 1\n");
        let touched = out("identify -", &rle(rule, "F$.2A$.2A!"));
        assert!(!touched.contains("block"), "{touched}");
    }
}

#[test]
fn heat_under_generations_is_births_and_deaths() {
    assert_has(&out(&format!("identify {INPUTS}/brain-glider.rle --full"), ""), "heat: 4.0\n");
    for (rule, cells) in [("/2/4", "2A$2B$2C!"), ("R1,C3,S,B2", "2A$2B!")] {
        assert_has(&out("identify - --full", &rle(rule, cells)), "heat: 4.0\n");
    }
}

#[test]
fn an_apgcode_of_several_states_is_refused_both_ways() {
    assert_fails(casim("run xq1_3_03 --rule /2/3"), 1, "more than two states");
    let save = format!("run {INPUTS}/brain-glider.rle -o - --format apgcode");
    assert_fails(casim(&save), 1, "only a two-state");
}

#[test]
fn triangles_and_blocks_do_not_wrap_at_an_odd_side() {
    const WHY: &str = "cannot wrap at an odd side";
    let mended = out(&format!("run {INPUTS}/odd-triangles.rle --size 10x8 --steps 1"), "");
    assert_has(&mended, "population: 3\n");
    assert_has(&out(&format!("run {INPUTS}/odd-triangles.rle"), ""), "population: 1\n");
    let odd = casim(&format!("run {INPUTS}/odd-triangles.rle --steps 1"));
    assert_fails(odd, 1, &format!("{WHY}, and the board is 9x7"));
    for rule in ["B1/SLE", "critters", "R2,C2,S2,B3,NL"] {
        for line in [
            "run --rule RULE:T9,8",
            "run --rule RULE:T8,9",
            "run --rule RULE:T0,9",
            "run --rule RULE:T9,0",
            "run --rule RULE --size 9x8",
            "run --size 9 --set rule=RULE",
            "run --size 9 --steps 2 --change 1:rule=RULE",
            "sweep --rule RULE --vary size=8,11,12 --repeats 1 --steps 1",
            "sweep --vary rule=life;RULE --vary size=8,11 --repeats 1 --steps 1",
        ] {
            assert_fails(casim(&line.replace("RULE", rule)), 2, WHY);
        }
        let file = format!("run {INPUTS}/odd-triangles.rle --rule {rule} --size 11x9 --steps 1");
        assert_fails(casim(&file), 1, WHY);
        assert_fails(casim(&format!("search --rule {rule} --soups 1")), 2, "cannot be searched");
        assert_has(&out(&format!("run --rule {rule}:P11,9 --steps 1"), ""), "size: 11x9\n");
    }
}

#[test]
fn a_table_has_numbers_each_heading_once_and_no_digits_of_rounding() {
    let sweep = format!("sweep {INPUTS}/tilt.model --repeats 3 --steps 7 --vary runs=1");
    let table = |flags: &str| out(&format!("{sweep} {flags}"), "");
    let summary = table("--vary tilt=-10%,0% --summary -");
    assert!(summary.starts_with("varied_runs,tilt,runs,"), "{summary}");
    assert!(summary.contains("\n1,-0.1,3,") && summary.ends_with(",0.2,0,0.2,0\n"), "{summary}");
    for place in ["--csv", "--summary", "--series"] {
        let table = table(&format!("--vary tilt=-50%..50%:1%,+0.005 {place} -"));
        for field in table.lines().skip(1).flat_map(|line| line.split(',')) {
            let is_short = field.len() <= 6 && field.parse::<f64>().is_ok();
            assert!(field.is_empty() || is_short, "{place}: {field}");
        }
    }
}

#[test]
fn a_name_that_a_table_has_a_use_for_gets_another_heading() {
    let table = "@TABLE\nn_states:4\nneighborhood:Moore\nsymmetries:none\n";
    let names = "@NAMES\n1 generation\n2 seed\n3 Seed\n";
    let pattern = rle("Odd", &format!("ABC!\n@RULE Odd\n{table}{names}"));
    let sweep = "sweep - --states --repeats 1 --steps 0";
    for (line, columns) in [
        ("run - --states --csv -".to_owned(), 5),
        (format!("{sweep} --series -"), 6),
        (format!("{sweep} --csv -"), 13),
    ] {
        let table = out(&line, &pattern).to_lowercase();
        let headings = BTreeSet::from_iter(table.lines().next().unwrap().split(','));
        assert_eq!(headings.len(), columns, "{table}");
    }
}

#[test]
fn a_range_takes_exponents_and_shares_among_percentages() {
    for (model, list, values) in [
        ("forest-fire", "lightning=1e-5..3e-5:1e-5", ["0.00001", "0.00002", "0.00003"]),
        ("percolation", "tree=10%..0.3:0.1", ["0.1", "0.2", "0.3"]),
    ] {
        let board = format!("../../patterns/models/{model}.model --size 9");
        let rows = out(&format!("sweep {board} --vary {list} --repeats 1 --steps 0"), "");
        assert!(rows.lines().skip(1).map(|it| it.split(',').next().unwrap()).eq(values), "{rows}");
    }
}

#[test]
fn a_save_under_a_rule_that_golly_lacks_says_so() {
    let folder = tempfile::tempdir().unwrap();
    let warns = |rule: &str| {
        let run = format!("run - --steps 0 -o {}", folder.path().join("it.rle").display());
        let outcome = casim_with_input(&run, &rle(rule, "2o$2o!"));
        assert_eq!(outcome.code, Some(0), "{}", outcome.err);
        outcome.err.contains("Golly has no rules of this family")
    };
    let margolus = "M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15";
    for rule in ["B2o/S2m34H", "B456/S34L", "B1/S1HT", "W45:T20,20", margolus] {
        assert!(warns(rule), "{rule}");
    }
    for rule in
        ["B3/S23", "B2/S34H", "B2/S34HHistory", "B2/S34HSuper", "B2-a/S12", "R2,C2,S3,B3,NL", "W30"]
    {
        assert!(!warns(rule), "{rule}");
    }
}
