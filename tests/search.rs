//! `casim search` and `casim identify --full`, as a script sees them.

use crate::common::console::casim;

#[test]
fn a_search_that_was_saved_goes_on_to_the_same_census() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::copy(crate::common::project("tests/saved/soups-1.search"), &file).unwrap();
    let resumed = casim(&format!("search --resume {} --soups 60", file.path().display())).out;
    assert!(std::fs::read_to_string(&file).unwrap().contains("\nsoups 0 60\n"));
    assert!(
        resumed.starts_with("apgcode,name,count,first_soup\n") && resumed.contains("xs4_33,block,"),
        "{resumed}"
    );
    assert_eq!(resumed, casim("search --root casimulator --soups 60 --threads 1").out);
}

#[test]
fn a_root_is_chosen_and_reported_and_a_wrong_rule_is_a_wrong_command_line() {
    let chosen = casim("search --soups 5 --json");
    let root = chosen.err.trim().strip_prefix("root: ").unwrap();
    assert_eq!(chosen.out, casim(&format!("search --soups 5 --json --root {root}")).out);
    assert_eq!(
        ["--rule garden", "--symmetry C3", "--shard 1/2", "--rule seeds"]
            .map(|it| casim(&format!("search --soups 40 {it}")).code),
        [2, 2, 2, 1].map(Some)
    );
}

#[test]
fn only_a_full_look_adds_keys_and_names() {
    let gun = "identify ../../patterns/guns/gosper-glider-gun.rle";
    assert!(casim(gun).out.ends_with("speed:\nblock: 2\nunsettled clump: 1\n"));
    assert!(
        casim(&format!("{gun} --full"))
            .out
            .ends_with("fate: gun\nfate_period: 30\nGosper glider gun: 1\n")
    );
    let pulsar = casim("identify ../../patterns/oscillators/pulsar.rle --full").out;
    assert!(pulsar.contains("heat: 42.7\nvolatility: 0.73\nmod: 3\nbox: 15x15\n"), "{pulsar}");
}

#[test]
fn a_saved_search_is_not_replaced_and_a_shard_goes_on_only_to_its_end() {
    let folder = tempfile::tempdir().unwrap();
    let (file, twin) = (folder.path().join("a.search"), folder.path().join(".").join("a.search"));
    let (file, twin) = (file.display(), twin.display());
    let shard = casim(&format!("search --root a --soups 20 --shard 1/2 --save {file}")).out;
    for flags in
        [format!("--save {file}"), format!("--resume {file} --csv {twin}"), "--save -".into()]
    {
        assert_eq!(casim(&format!("search --soups 5 {flags}")).code, Some(2), "{flags}");
    }
    let resumed = casim(&format!("search --resume {file} --save {twin} --soups 20"));
    assert_eq!((resumed.code, resumed.out), (Some(0), shard));
}
