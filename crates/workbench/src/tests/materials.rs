//! A text of materials as it is changed, undone and rewound, and as a paste adds to it.

use super::*;

const GOO: &str = "material goo pink\n  is fixed\n";

fn scene(cells: &str, materials: &str) -> String {
    format!("x = 4, y = 1, rule = sand:P4,1\n{cells}!\n@MATERIALS sand\n{materials}")
}

fn paste(scene: &str, left: i64) -> Command {
    let clip = Clip { origin: Point::new(left, 0), ..Clip::read(scene).unwrap() };
    edit(Editing::PutDown(Placing::of(Taken::Clip(clip.into()))))
}

fn typed(text: &str) -> Command {
    SourceCommand::SetText(text.into()).into()
}

impl Workbench {
    fn names(&self) -> String {
        let board = &self.document().board.automaton;
        let name = |x| &*board.info().states[usize::from(board.cell(Point::new(x, 0)))].name;
        Vec::from_iter((0..4).map(name)).join(" ")
    }

    fn materials(&mut self) -> String {
        self.now().text.unwrap().text.to_string()
    }
}

#[test]
fn a_change_of_text_is_undone_rewound_across_and_kept_by_reset_and_a_new_size() {
    let mut bench =
        after([opened("x = 4, y = 1, rule = sand:P4,1\nD!"), PlayerCommand::Pause.into()]);
    bench.all([PlayerCommand::GoTo(10).into(), typed(GOO), HistoryCommand::EndGesture.into()]);
    bench.all([edit(dab(1, 0, Ink::Chosen(64))), PlayerCommand::GoTo(20).into()]);
    bench.all([
        typed(&format!("{GOO}  eats wood with chance 100%")),
        PlayerCommand::GoTo(30).into(),
    ]);
    for (generation, names) in
        [(30, "empty goo"), (5, "wood empty"), (15, "wood goo"), (30, "empty goo")]
    {
        bench.all([PlayerCommand::GoTo(generation).into()]);
        assert!(bench.names().starts_with(names), "{generation}");
    }
    bench.all([typed("material goo\n  is a mistake")]);
    assert!(bench.now().text.unwrap().mistake.is_some() && bench.names().starts_with("empty goo"));
    for command in [BoardCommand::Reset, BoardCommand::Resize(Some(Size::square(9)))] {
        bench.all([command.into()]);
        assert!(bench.now().info.states[64].about.contains("eats wood"));
    }
    while bench.now().undo.is_some_and(|it| it != "LOAD") {
        bench.all([HistoryCommand::Undo.into()]);
    }
    assert_eq!((bench.materials(), bench.now().info.states.len()), (String::new(), 64));
}

#[test]
fn a_paste_brings_its_materials_and_leaves_their_namesakes_as_they_are() {
    let theirs = "material unused\nmaterial tar\n is fixed\n touching wood: it becomes goo\n\
        material goo blue\n is fixed\nmaterial stone red\n is fixed";
    let mut bench = after([opened(&scene("qP", GOO)), PlayerCommand::Pause.into()]);
    bench.all([paste(&scene("qQC", theirs), 1)]);
    let merged = bench.materials();
    assert_eq!(bench.names(), "goo tar stone2 empty");
    assert!(merged.starts_with(GOO) && merged.contains("it becomes goo2\n\nmaterial goo2 blue"));
    assert!(!merged.contains("unused") && bench.now().text.unwrap().runs);

    bench.all([
        paste(&scene("qR", theirs), 3),
        paste(&scene("qP", "material goo pink # Alike.\nis fixed"), 2),
    ]);
    assert_eq!((bench.names(), bench.materials()), ("goo tar goo goo2".into(), merged));
    bench.all([0; 3].map(|_| HistoryCommand::Undo.into()));
    assert_eq!((bench.names(), &*bench.materials()), ("goo empty empty empty".into(), GOO));

    let draft = "material goo pink\n  is half typ";
    bench.all([typed(draft), paste(&scene("qQ", theirs), 1)]);
    assert!(bench.materials().starts_with(draft) && bench.materials().contains("material tar"));
}

#[test]
fn a_copied_spout_pours_its_own_material_on_another_board() {
    let mut bench = after([
        opened(&scene("LqP2C", "material tar\n is a liquid")),
        PlayerCommand::GoTo(2).into(),
    ]);
    bench
        .all([edit(Editing::On(casimulator_core::base::Rect::new(0, 0, 1, 1), OnSelection::Copy))]);
    let copied = |report| if let Report::Copied(_, clip) = report { Some(clip) } else { None };
    let clip = bench.take_reports().into_iter().find_map(copied).unwrap();
    bench
        .all([opened(&scene("3.qP", GOO)), edit(Editing::PutDown(Placing::of(Taken::Clip(clip))))]);
    let facts = bench.document().board.automaton.describe(Point::new(0, 0));
    assert_eq!(facts, [("pours", "tar".to_owned())]);
}

#[test]
fn a_scene_with_changed_water_brings_fish_that_live_in_it() {
    let mut bench = after([opened(&scene("C", "")), PlayerCommand::Pause.into()]);
    bench.all([paste(&scene("BqDA", "material water red\n is a liquid"), 1)]);
    assert_eq!(bench.names(), "stone water2 fish2 sand");
    assert!(bench.materials().contains("touching water2 or brine2: revives"));
}

#[test]
fn a_saved_world_has_its_materials_and_leaves_no_work_unsaved() {
    let folder = tempfile::tempdir().unwrap();
    let mut bench = after([opened(&scene("C", "")), typed(GOO)]);
    assert!(bench.document().source.has_unsaved_work());
    bench.save(folder.path().join("mine.casim"), Consent::None);
    assert!(!bench.document().source.has_unsaved_work());
}
