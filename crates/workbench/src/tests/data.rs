//! Loading and saving data, and the tools that paint and move numbers.

use casimulator_core::base::{Orientation, Rect};
use casimulator_core::formats::data::DataFormat;
use casimulator_core::interface::DataPart;

use super::*;

const MAP: &str = "5,7,9\n4,6,8\n";

fn under(text: &str) -> Workbench {
    after([FileCommand::Open(Opening::Pasted(format!("model Test\nstate soil\n{text}"))).into()])
}

fn load_as(part: &str, folder: &Path, text: &str) -> Command {
    let path = folder.join(format!("{part}.csv"));
    std::fs::write(&path, text).unwrap();
    FileCommand::LoadData(DataPart::named(part), path, None).into()
}

impl Workbench {
    fn csv(&self, part: &str) -> String {
        let data = self.document().board.automaton.data(&DataPart::named(part)).unwrap();
        let mut bytes = Vec::new();
        DataFormat::Csv.write_values(&data, &mut bytes).unwrap();
        String::from_utf8(bytes).unwrap()
    }
}

#[test]
fn a_map_outlasts_every_new_start_and_can_be_undone() {
    let (folder, mut bench) =
        (tempfile::tempdir().unwrap(), under("size 5\nnumber h\nnumber w\nh becomes h + 1"));
    let before = bench.world();
    bench.all([load_as("h", folder.path(), MAP), HistoryCommand::Undo.into()]);
    assert_eq!(bench.world(), before);
    bench.all([HistoryCommand::Redo.into(), load_as("w", folder.path(), MAP)]);
    for start in [BoardCommand::Reset, BoardCommand::Randomize(None), BoardCommand::Restart] {
        bench.all([PlayerCommand::Step.into(), start.into()]);
        assert_eq!([bench.csv("h"), bench.csv("w")], [MAP; 2]);
    }
    let before = bench.world();
    // A map of another size makes a new board, without the maps of the former size.
    bench.all([load_as("w", folder.path(), "5,5")]);
    assert_eq!([bench.csv("h"), bench.csv("w")], ["0,0\n", "5,5\n"]);
    bench.all([HistoryCommand::Undo.into()]);
    assert_eq!(bench.world(), before);
}

#[test]
fn a_sweep_keeps_the_map_also_when_it_is_saved() {
    let (folder, text) = (
        tempfile::tempdir().unwrap(),
        "slider k = 1 from 1 to 5\nnumber h\nmeasure all = k * sum(h)",
    );
    let mut bench = under(text);
    bench.all([load_as("h", folder.path(), MAP)]);
    let plan = SweepRun::plan(
        &bench.now(),
        vec![("k".into(), vec!["2".into()])],
        (Size::square(20), 1, 1),
    );
    bench.all([RecordsCommand::Sweep(plan.into()).into()]);
    bench.save(folder.path().join("a.casim"), Consent::None);

    let mut bench = after([load(folder.path().join("a.casim"))]);
    let sweep = bench.now().sweep.unwrap();
    assert!(sweep.csv(SweepTable::Rows).contains(",78"));
    assert_eq!(sweep.plan.open(0).unwrap().automaton.measures()[0].value, 78.0);
    let task = bench.prepare_save(Saving::Sweep(sweep, SweepTable::Rows));
    bench.carry_out(FileCommand::Save(task, folder.path().join("t.csv"), Consent::None));
    assert!(std::fs::read_to_string(folder.path().join("t.h.asc")).unwrap().ends_with("4 6 8\n"));
}

#[test]
fn a_soft_stroke_fades_to_its_rim_however_slowly_it_is_drawn() {
    let brush = Brush { ink: Ink::SoftNumber(0, 2.0), width: 7, tint: Tint::Own };
    let column = |stops: &[i64]| {
        let mut bench = under("size 15\nnumber h");
        bench.all([edit(Editing::BeginStroke(Point::new(3, 7), brush))]);
        bench.all(stops.iter().map(|&x| edit(Editing::ExtendStroke(Point::new(x, 7)))));
        let value = |y| bench.document().board.automaton.number(Point::new(7, y), "h").unwrap();
        [7, 8, 9, 10, 11].map(|y| (value(y) * 100.0).round())
    };
    assert_eq!(
        [column(&[11]), column(&[4, 5, 6, 7, 8, 11, 3])],
        [[200.0, 176.0, 113.0, 38.0, 0.0]; 2]
    );
}

#[test]
fn numbers_in_empty_cells_are_turned_cut_and_pasted() {
    let mut bench = under("size 3\nnumber h = 1");
    bench.all([edit(dab(0, 0, Ink::Number(0, 5.0))), edit(dab(1, 0, Ink::Number(0, 0.1)))]);
    let all = Rect::new(0, 0, 3, 3);
    bench.all([edit(Editing::On(all, OnSelection::Turn(Orientation::CLOCKWISE)))]);
    assert_eq!(bench.csv("h"), "1,1,5\n1,1,0.1\n1,1,1\n");
    bench.all([edit(Editing::On(Rect::new(2, 0, 1, 2), OnSelection::Cut))]);
    assert_eq!(bench.csv("h"), "1,1,1\n".repeat(3));
    let Some(Report::Copied(_, clip)) = bench.take_reports().pop() else { panic!("no clip") };
    assert_eq!(clip.filled_cells(), 2);
    let mut placing = Placing { middle: Point::new(0, 0), ..Placing::of(Taken::Clip(clip)) };
    placing.shaping.turns.push(Orientation::TOP_TO_BOTTOM);
    bench.all([edit(Editing::PutDown(placing))]);
    assert_eq!(bench.csv("h"), "5,1,1\n1,1,1\n0.1,1,1\n");
}

#[test]
fn a_creature_that_is_turned_or_flipped_faces_the_new_way() {
    let folder = tempfile::tempdir().unwrap();
    for (neighbours, given, way, turned) in [
        (8, "ant,2,2,45", Orientation::CLOCKWISE, "ant,2,2,135"),
        (4, "ant,1,2,90", Orientation::LEFT_TO_RIGHT, "ant,3,2,270"),
        (8, "bird,2.25,1,10", Orientation::CLOCKWISE, "bird,3,2.25,100"),
        (8, "bird,2,1.25,10", Orientation::TOP_TO_BOTTOM, "bird,2,2.75,170"),
        (6, "ant,2,2,90", Orientation::CLOCKWISE, "ant,2,2,150"),
    ] {
        let kinds = "creature ant\n  has age = 0\ncreature bird moves freely\n  has age = 0";
        let mut bench = under(&format!("size 5\nneighbours {neighbours}\n{kinds}"));
        bench.all([load_as(
            "creatures",
            folder.path(),
            &format!("kind,x,y,heading,age\n{given},7"),
        )]);
        bench.all([edit(Editing::On(Rect::new(0, 0, 5, 5), OnSelection::Turn(way)))]);
        assert!(
            bench.csv("creatures").ends_with(&format!("{turned},7\n")),
            "{}",
            bench.csv("creatures")
        );
    }
}
