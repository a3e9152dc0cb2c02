//! What a pattern's own commands do to its run, and its labels as they are edited and kept.

use casimulator_core::base::{Rect, Track, Velocity};
use casimulator_core::interface::{LabelEdit, Notes};

use super::*;

fn glider(commands: &str) -> Command {
    opened(&format!("#C A glider.\n#C [[ {commands} ]]\nx = 3, y = 3\nbo$2bo$3o!"))
}

fn label(edit: LabelEdit) -> Command {
    SourceCommand::Label(BoardId::default(), edit).into()
}

impl Workbench {
    /// The generation after each of so many steps of a run.
    fn ticks(&mut self, count: usize) -> Vec<Generation> {
        self.send(PlayerCommand::Run);
        let tick = |_| {
            self.tick();
            self.now().generation
        };
        (0..count).map(tick).collect()
    }

    fn labels(&mut self) -> Vec<(String, Point)> {
        self.now().notes.viewer.labels().iter().map(|it| (it.text.clone(), it.place(0).0)).collect()
    }
}

#[test]
fn a_run_takes_the_patterns_pace_pauses_at_its_stop_and_goes_round_its_loop() {
    let mut bench = after([glider("GPS 5 STEP 4 STOP 6 LOOP 12")]);
    assert_eq!((bench.now().speed, bench.ticks(3)), (Speed::PerSecond(5), vec![4, 6, 6]));
    assert_eq!(bench.ticks(4), [10, 0, 4, 6]);
    bench.send(PlayerCommand::FollowDirections(false));
    assert_eq!(bench.ticks(3), [10, 14, 18]);

    bench.all([glider("THEME 2")]);
    let frame = bench.now();
    assert_eq!(
        (frame.speed, frame.step_size, frame.follows_directions),
        (Speed::PerSecond(10), 1, true)
    );
}

#[test]
fn labels_outlive_notes_and_reset_go_with_clear_and_are_undone_and_saved() {
    let add =
        LabelEdit::Add { at: Point::new(9, 9), zoom: 8.0, velocity: None, text: "new".into() };
    let mut bench = after([glider("LABEL 1 1 8 \"old\""), label(add)]);
    bench.all([5, 6].map(|x| label(LabelEdit::Move(1, Point::new(x, -2)))));
    let both = vec![("old".to_owned(), Point::new(1, 1)), ("new".into(), Point::new(6, -2))];
    bench.all([PlayerCommand::GoTo(40).into(), BoardCommand::Reset.into()]);
    assert_eq!(bench.labels(), both);
    bench.all([BoardCommand::Clear.into()]);
    assert_eq!(bench.labels(), []);
    bench.all([0; 4].map(|_| HistoryCommand::Undo.into()));
    assert_eq!(bench.labels()[1].1, Point::new(9, 9));

    let notes = SourceCommand::SetNotes(BoardId::default(), Notes::written("", "", "Mine."));
    bench.all([HistoryCommand::Redo.into(), notes.into(), PlayerCommand::GoTo(400).into()]);
    let folder = tempfile::tempdir().unwrap();
    for name in ["saved.rle", "saved.casim"] {
        bench.save(folder.path().join(name), Consent::ToEverything);
        let mut again = after([load(folder.path().join(name))]);
        assert_eq!((again.labels(), &*again.now().notes.comments), (both.clone(), "Mine.\n"));
    }
}

#[test]
fn a_locked_view_keeps_a_ship_in_its_picture_however_far_that_jumps() {
    let mut bench = after([opened("bo$2bo$3o!"), RecordsCommand::FindVelocity(None).into()]);
    let Some(Report::Ship(board, track)) = bench.take_reports().pop() else { panic!("no ship") };
    let velocity = Velocity { shift: Point::new(1, 1), period: 4 };
    assert_eq!(track, Track { velocity, from: Point::new(1, 1), since: 0 });
    let view =
        View { board, area: Some(Rect::new(-2, -2, 7, 7)), track: Some(track), ..View::default() };
    bench.all([DisplayCommand::SetView(view).into()]);
    let first = bench.state().2;
    bench.all([PlayerCommand::GoTo(1 << 60).into()]);
    assert_eq!(bench.state().2, first);

    bench.all([opened("3o!")]);
    assert!(
        bench
            .finish(RecordsCommand::FindVelocity(None).into())
            .unwrap_err()
            .contains("no spaceship")
    );
}

#[test]
fn a_patterns_pace_and_labels_go_with_its_cells_and_come_back_with_them() {
    let mut bench = after([glider("STEP 8 LABEL 1 1 8 \"old\""), BoardCommand::Clear.into()]);
    assert_eq!(bench.now().step_size, 1);
    let add =
        LabelEdit::Add { at: Point::new(9, 9), zoom: 8.0, velocity: None, text: "new".into() };
    bench.all([label(add), BoardCommand::Reset.into()]);
    assert_eq!((bench.now().step_size, &*bench.labels()[0].0), (8, "old"));
    bench.all([label(LabelEdit::Remove(0)), BoardCommand::Reset.into()]);
    assert_eq!(bench.labels(), []);
}
