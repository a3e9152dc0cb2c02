use super::classifier::Classifier;
use super::*;
use crate::base::{Progress, Rect};
use crate::experiments::identify::{Depth, ash};

fn search(rule: &str, root: &str, symmetry: &str) -> Search {
    Search::new(rule, root, symmetry.parse().unwrap(), &Setup::new()).unwrap()
}

fn haul_of(search: &Search, soups: u64) -> Result<Haul, Error> {
    let haul = Mutex::default();
    search.run(&haul, soups, &Progress::new()).map(|()| haul.into_inner().unwrap())
}

#[test]
fn a_soup_of_catagolue_has_its_cells_and_its_oscillator() {
    let search = Search { first: 10_086_454, ..search("life", "n_GcpqZ62YqD33", "C1") };
    assert_eq!(search.soup(search.first).unwrap().population(), 138);
    assert!(haul_of(&search, 1).unwrap().finds.keys().any(|code| code.starts_with("xp46_")));
}

#[test]
fn each_symmetry_is_kept_by_as_many_turns_as_its_name_says() {
    for symmetry in Symmetry::ALL {
        let cells: Vec<_> = symmetry.soup("a", 1).into_iter().map(|at| (at, 1)).collect();
        let lattice = crate::base::Lattice::Square;
        let shape = |cells: &[_]| identify::scratch_board::from_corner(cells, lattice);
        let keeps = lattice.symmetries().filter(|image| {
            shape(&Vec::from_iter(cells.iter().map(|it| (image(it.0), 1)))) == shape(&cells)
        });
        assert_eq!(keeps.count().to_string(), symmetry.name()[1..2], "{symmetry}");
    }
}

#[test]
fn c2_2_is_not_transposed_for_a_root_that_starts_with_l_() {
    let first_row = |search: &Search| -> String {
        let cells = search.symmetry.soup(&search.root, 0);
        (-16..0).map(|x| if cells.contains(&Point::new(x, -15)) { 'O' } else { '.' }).collect()
    };
    let read = |text: &str| Search::read(text, &Setup::new()).unwrap().0;
    let new = search("life", "l_a", "C2_2");
    // As lifelib 2.5.6 makes it.
    assert_eq!(first_row(&new), "...OOO......O..O");
    assert_eq!(first_row(&read(&new.text_with(&Haul::default()))), first_row(&new));

    // The finds of a file without the mark are numbered by the transposed soups.
    let text = "casim search 1\nrule B3/S23\nroot l_a\nsymmetry C2_2\nsoups 0 0\ncasim end\n";
    let old = read(text);
    assert_ne!(first_row(&old), first_row(&new));
    assert_eq!(old.text_with(&Haul::default()), text);
}

#[test]
fn what_only_stands_close_counts_apart() {
    let search = search("life", "", "C1");
    let mut classifier = Classifier::new(&*search.soup_rule);
    for (text, codes) in [
        ("2ob2o$2ob2o!", "xs4_33 xs4_33"),
        ("2o$2o2$4o$o2bo!", "xs10_32qr"),
        ("2b3o2$o5bo$o5bo$o5bo2$2b3o!", "xp2_7 xp2_7 xp2_7 xp2_7"),
        ("2o$o$3bo$2b2o!", "xp2_318c"),
        ("xq4_27deee6", "xq4_27deee6"),
    ] {
        let cells =
            Pattern::read("", text.as_bytes()).unwrap().cells.listed(Rect::PLANE, 99).unwrap();
        let ash = crate::base::slices::finish(ash::separate(
            cells,
            (search.soup_rule.lattice(), 2),
            async |it| Ok(classifier.examine(it, 64)),
        ))
        .unwrap();
        let found: Vec<_> =
            ash.clumps.iter().flat_map(|it| it.object.as_ref().unwrap().codes.clone()).collect();
        assert_eq!((found.join(" "), ash.has_settled), (codes.into(), true));
    }
}

#[test]
fn a_haul_is_what_identify_finds_in_each_soup_after_a_long_run() {
    for (rule, symmetry) in [("B3/S23", "C1"), ("B36/S125", "D2_x"), ("B2/S34H", "C1")] {
        let (search, mut expected) = (search(rule, "a", symmetry), BTreeMap::<_, u64>::new());
        for number in 0..6 {
            let mut board = search.open(&search.soup(number).unwrap()).unwrap();
            board.advance(8000, Stop::NEVER).unwrap();
            for it in
                identify::identify(&*board, None, Depth::Brief, &Setup::new(), &Progress::default())
                    .unwrap()
                    .objects
            {
                let name = search.name_of(&it.name).map_or(it.name, String::from);
                *expected.entry(name).or_default() += it.count;
            }
        }
        let haul = haul_of(&search, 6).unwrap();
        let named = haul
            .finds
            .iter()
            .map(|(code, it)| (search.name_of(code).unwrap_or(code).to_owned(), it.count));
        assert_eq!(BTreeMap::from_iter(named), expected, "{rule}");
    }
}

#[test]
fn shards_add_up_and_a_saved_search_goes_on_as_if_it_had_not_stopped() {
    let search = search("life", "two words", "C2_4");
    let (whole, mut first) = (haul_of(&search, 100).unwrap(), haul_of(&search, 37).unwrap());
    let (again, saved) =
        Search::read(&search.text_with(&first).replace('\n', "\r\n"), &Setup::new()).unwrap();
    let saved = Mutex::new(saved);
    again.run(&saved, 100, &Progress::new()).unwrap();
    first.add(haul_of(&Search { first: 37, ..search.clone() }, 63).unwrap());
    assert!(first == whole && saved.into_inner().unwrap() == whole);

    let text = search.text_with(&whole);
    for (text, line, cause) in [
        (text[..text.find("life").unwrap()].to_owned(), 5, "cut short"),
        (text.replace("search 1", "search 2"), 1, "newer"),
        (text.replace("C2_4", "C3"), 4, "no symmetry"),
        (text.replace("0 100", "0 many"), 5, "whole numbers"),
    ] {
        let fault = Search::read(&text, &Setup::new()).err().unwrap();
        assert!(fault.0 == line && fault.1.contains(cause), "{fault:?}");
    }
}

#[test]
fn an_exploding_rule_is_reported_and_another_family_is_refused() {
    let error = haul_of(&search("seeds", "a", "C1"), MOST_SOUPS).unwrap_err().to_string();
    assert!(error.starts_with("the rule B2/S explodes: 8 of 8 soups"), "{error}");
    let error = haul_of(&search("B37/S23", "a", "C1"), MOST_SOUPS).unwrap_err().to_string();
    assert!(error.starts_with("the rule B37/S23 explodes"), "{error}");
    for rule in ["B03/S23", "/2/3", "garden", "bosco"] {
        let error = Search::new(rule, "", Symmetry::ALL[0], &Setup::new()).err().unwrap();
        assert!(error.to_string().contains("cannot be searched"), "{error}");
    }
}

#[test]
fn a_soup_with_a_replicator_is_counted_as_that_and_nothing_else() {
    let search = Search { first: 310, ..search("B36/S23", "casimulator", "C1") };
    assert_eq!(Vec::from_iter(haul_of(&search, 1).unwrap().finds.into_keys()), [haul::REPLICATOR]);
}

#[test]
fn only_what_copies_itself_again_and_again_is_a_replicator() {
    let (replicator, pre_pulsar) = ("2b3o$bo2bo$o3bo$o2bo$3o!", "3o3b3o$obo3bobo$3o3b3o!");
    for (rule, text, replicates) in [
        ("B36/S23", replicator, true),
        ("B1357/S1357", "2o$o!", true),
        ("life", replicator, false),
        ("life", pre_pulsar, false),
        ("life", "3o$bo!", false),
    ] {
        let cells =
            Pattern::read("", text.as_bytes()).unwrap().cells.listed(Rect::PLANE, 99).unwrap();
        let search = search(rule, "", "C1");
        assert_eq!(replicator::replicates(&cells, &*search.soup_rule), replicates, "{rule} {text}");
    }
}
