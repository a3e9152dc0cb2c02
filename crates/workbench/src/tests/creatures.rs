//! Following a creature, and the presets and the ends of models that have creatures.

use casimulator_core::interface::Pattern;

use super::texts::typed;
use super::*;

/// Flies east by half a cell in a step, and dies in its 301st.
const BIRD: &str = "model Bird
size 10
creature bird moves freely
  has age = 0
  heading = 90
  go forward 0.5
  age += 1
  if age > 300: die
";

fn open(text: &str) -> Command {
    let pattern = Pattern::read("test.model", text.as_bytes()).unwrap();
    FileCommand::Open(Opening::Pattern(pattern.into())).into()
}

fn follow(x: i64, y: i64) -> Command {
    DisplayCommand::Follow(Some(Quarry::Near(Point::new(x, y), 1.5))).into()
}

fn go_to(generation: Generation) -> Command {
    PlayerCommand::GoTo(generation).into()
}

fn following(text: &str) -> Workbench {
    after([open(text), click(2, 3), edit(Editing::EndStroke), follow(2, 4)])
}

impl Workbench {
    fn followed(&mut self) -> Followed {
        self.now().followed.unwrap()
    }

    fn trail(&mut self) -> Vec<Generation> {
        self.followed().trail.iter().map(|it| it.generation).collect()
    }
}

#[test]
fn a_followed_creature_has_its_numbers_and_a_trail_that_breaks_at_the_edge() {
    let mut bench = following(BIRD);
    bench.all([go_to(20)]);
    let bird = bench.followed();
    assert_eq!((bird.numbers, bird.heading), (vec![("age".into(), 20.0)], 90.0));
    assert_eq!((bird.place.cell, bench.trail()), (Point::new(2, 3), Vec::from_iter(0..=20)));
    let breaks = bird.trail.iter().filter(|it| !it.is_joined).map(|it| it.cell.x);
    assert_eq!(Vec::from_iter(breaks), [2, 0]);
}

#[test]
fn the_trail_is_bounded_and_is_cut_back_by_a_rewind_and_by_undo() {
    let mut bench = following(BIRD);
    bench.all([go_to(250)]);
    assert_eq!(bench.trail(), Vec::from_iter(51..=250));
    bench.all([go_to(7)]);
    let trail = bench.trail();
    assert!(trail.is_sorted() && trail.last() == Some(&7), "{trail:?}");
    bench.all([HistoryCommand::Undo.into()]);
    assert_eq!((bench.trail(), bench.followed().numbers[0].1), (vec![0], 0.0));
}

#[test]
fn a_death_is_told_and_a_rewind_takes_it_back() {
    let mut bench = following(BIRD);
    bench.all([ProgramCommand::PauseAtExtinction(false).into(), go_to(310)]);
    let bird = bench.followed();
    assert_eq!((bird.presence, bird.place.generation), (Presence::Dead, 300));
    bench.all([go_to(299)]);
    assert_eq!(bench.followed().presence, Presence::Alive);
}

#[test]
fn before_its_birth_a_creature_is_not_dead() {
    let mut bench = after([open(BIRD), go_to(5)]);
    assert!(!bench.now().can_follow);
    bench.all([click(2, 3), edit(Editing::EndStroke), follow(2, 3)]);
    assert!(bench.now().can_follow);
    bench.all([go_to(2)]);
    assert_eq!((bench.followed().presence, bench.trail()), (Presence::Unborn, vec![]));
}

#[test]
fn a_creature_is_followed_through_a_change_of_text_but_not_into_a_new_start() {
    let mut bench = after([open(BIRD), click(7, 7), click(2, 3), follow(7, 7), go_to(2)]);
    bench.all([typed(&BIRD.replace("age += 1", "age += 10")), go_to(3)]);
    let bird = bench.followed();
    assert_eq!((bird.numbers[0].1, bird.place.cell.y, bird.presence), (12.0, 7, Presence::Alive));
    bench.all([BoardCommand::Randomize(Some(1)).into()]);
    assert_eq!(bench.now().followed, None);
}

#[test]
fn a_miss_is_told_and_keeps_the_creature() {
    let mut bench = following(BIRD);
    bench.all([follow(8, 8)]);
    assert_eq!(bench.followed().place.cell, Point::new(2, 3));
    let miss = Report::Note("There is no creature there to follow.".into());
    assert_eq!(bench.take_reports().last(), Some(&miss));
    bench.all([DisplayCommand::Follow(None).into()]);
    assert_eq!(bench.now().followed, None);
}

#[test]
fn life_and_a_garden_have_none_to_follow() {
    assert!(!after([]).now().can_follow && !after([switch_to(1)]).now().can_follow);
}

#[test]
fn an_animation_of_what_comes_next_stops_at_the_end_of_the_run() {
    let folder = tempfile::tempdir().unwrap();
    let mut bench = following(&format!("{BIRD}stop when sum(age) >= 5\n"));
    let mut film = |steps: Generation| {
        let path = folder.path().join(format!("{steps}.gif"));
        let task =
            bench.prepare_save(Saving::Animation(Framed::default(), Stretch::Future(steps), None));
        bench.carry_out(FileCommand::Save(task, path.clone(), Consent::None));
        std::fs::read(path).unwrap()
    };
    let [long, exact, short] = [100, 5, 4].map(&mut film);
    assert!(long == exact && exact != short);
}
