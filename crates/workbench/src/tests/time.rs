//! The timeline, undo, and what is noticed during a run.

use super::*;
use casimulator_core::base::random::Random;
use casimulator_core::interface::Value;

#[test]
fn every_generation_comes_back_exactly_across_edits_and_in_any_order() {
    for (kind, start) in (0..4).map(switch_to).chain([new_model()]).enumerate() {
        let mut random = Random::new(5);
        let mut bench = after([
            start,
            BoardCommand::Resize(Some(Size::square(48))).into(),
            BoardCommand::Randomize(Some(1)).into(),
        ]);
        let mut seen = Vec::new();
        for generation in 0..120 {
            if generation % 7 == 3 {
                bench.all([
                    click(generation % 48, 9),
                    edit(Editing::ExtendStroke(Point::new(3, 30))),
                ]);
            }
            if let Some(time) =
                bench.now().parameters.iter().find(|it| matches!(it.value, Value::Whole(..)))
                && generation % 40 == 20
            {
                bench.all([set(&time.name, 2 + generation / 40)]);
            }
            seen.push(bench.world());
            bench.all([PlayerCommand::Step.into()]);
        }
        bench.document_mut().history.timeline.thin_to(3);
        for generation in (0..60).map(|_| random.below(seen.len())) {
            bench.all([PlayerCommand::GoTo(generation as Generation).into()]);
            assert_eq!(bench.world(), seen[generation], "automaton {kind} at {generation}");
        }
        bench.all([PlayerCommand::GoTo(50).into(), PlayerCommand::StepBack.into()]);
        assert_eq!((bench.world(), bench.now().timeline), (seen[49].clone(), 0..=120));
    }
}

#[test]
fn an_edit_in_the_past_starts_another_future() {
    let mut bench = after([
        PlayerCommand::GoTo(10).into(),
        click(1, 1),
        PlayerCommand::GoTo(30).into(),
        PlayerCommand::GoTo(5).into(),
        click(3, 3),
    ]);
    assert_eq!(bench.now().timeline, 0..=5);
    bench.all([PlayerCommand::GoTo(10).into()]);
    assert_eq!(
        bench.world(),
        after([PlayerCommand::GoTo(5).into(), click(3, 3), PlayerCommand::GoTo(10).into()]).world()
    );
}

#[test]
fn the_past_keeps_to_its_budget_and_the_latest_undo_is_kept_whatever_its_size() {
    let mut bench = after([switch_to(1)]);
    bench.budget = 20 * bench.document().board.automaton.snapshot().bytes();
    let mut seen = Vec::new();
    for x in 0..100 {
        bench.all([click(x, 0)]);
        seen.push(bench.world());
        bench.all([PlayerCommand::Step.into()]);
        assert!(bench.context.meter.bytes() <= bench.budget);
    }
    bench.all([PlayerCommand::GoTo(3).into()]);
    assert_eq!(bench.world(), seen[3]);
    bench.budget = 0;
    bench.all([BoardCommand::Clear.into(), HistoryCommand::Undo.into()]);
    assert_eq!((bench.world(), bench.now().undo), (seen[3].clone(), None));
    bench.all([HistoryCommand::Redo.into()]);
    assert_eq!(bench.population(), 0);
}

#[test]
fn a_stroke_a_drag_of_a_slider_and_a_run_are_each_one_undo() {
    let mut bench = after([switch_to(1)]);
    let stroke =
        [click(1, 1), edit(Editing::ExtendStroke(Point::new(9, 9))), edit(Editing::EndStroke)];
    let slide = [4, 5, 6].map(|time| set("aunt-breed", time));
    for commands in [
        stroke,
        slide,
        [PlayerCommand::Step.into(), PlayerCommand::GoTo(9).into(), PlayerCommand::StepBack.into()],
    ] {
        let before = bench.world();
        bench.all(commands);
        assert_ne!(bench.world(), before);
        bench.all([HistoryCommand::Undo.into()]);
        assert_eq!(bench.world(), before);
    }
}

#[test]
fn an_undo_keeps_the_checkpoints_from_before_it_and_none_from_after() {
    let (mut bench, mut seen) = (after([switch_to(1)]), Vec::new());
    for _ in 0..20 {
        seen.push(bench.world());
        bench.all([PlayerCommand::Step.into()]);
        bench.document_mut().checkpoint();
    }
    let kept = bench.document().history.timeline.checkpoint_bytes();
    bench.all([
        PlayerCommand::GoTo(10).into(),
        click(0, 0),
        PlayerCommand::GoTo(15).into(),
        HistoryCommand::Undo.into(),
        HistoryCommand::Undo.into(),
    ]);
    assert!((kept / 2..kept).contains(&bench.document().history.timeline.checkpoint_bytes()));
    for generation in (0..20).rev() {
        bench.all([PlayerCommand::GoTo(generation as Generation).into()]);
        assert_eq!(bench.world(), seen[generation]);
    }
}

#[test]
fn undoing_a_load_brings_back_the_board_that_it_replaced_whatever_its_automaton() {
    let mut bench = after([PlayerCommand::Step.into()]);
    let life = bench.world();
    bench.all([load(sample("full-garden.txt"))]);
    assert_eq!(bench.titles(), ["full-garden.txt"]);
    bench.all([HistoryCommand::Undo.into()]);
    assert_eq!((bench.world(), bench.titles()), (life, vec!["Game of Life".into()]));
}

#[test]
fn a_board_that_repeats_is_noticed_until_it_is_changed() {
    let mut bench = after([
        BoardCommand::Resize(Some(Size::square(9))).into(),
        click(3, 3),
        click(4, 3),
        click(5, 3),
    ]);
    // The detector goes by the clock, so a busy machine may need more than one look.
    let noticed = (0..1000).find_map(|_| {
        bench.all([PlayerCommand::Step.into()]);
        bench.now().cycle
    });
    assert_eq!(noticed.map(|cycle| cycle.period), Some(2));
    bench.all([click(0, 0)]);
    assert_eq!(bench.now().cycle, None);
}

#[test]
fn an_extinction_is_reported_and_can_pause_the_run() {
    for (pauses, stops_at) in [(false, 20), (true, 5)] {
        let mut bench = after([switch_to(1), BoardCommand::Clear.into()]);
        bench.send(ProgramCommand::PauseAtExtinction(pauses));
        bench.all([BoardCommand::SetCount(2, 1).into(), PlayerCommand::GoTo(20).into()]);
        assert_eq!(
            bench.take_reports(),
            [Report::Warning("The spiders died out at generation 5.".into())]
        );
        assert_eq!(bench.now().generation, stops_at);
    }
}

#[test]
fn colour_by_age_tells_the_new_the_old_and_the_dead_apart_and_trails_fade() {
    let mut bench = after([load(sample("glider.txt")), DisplayCommand::ColourByAge(true).into()]);
    let mut colours = |state, steps| {
        (0..steps).for_each(|_| drop((bench.now(), bench.finish(PlayerCommand::Step.into()))));
        let picture = bench.now().picture;
        let texels = picture.texels().iter().filter(|texel| texel.state == state);
        texels.map(|texel| texel.colour.0).collect::<std::collections::HashSet<_>>()
    };
    assert_eq!((colours(1, 0).len(), colours(0, 0).len()), (1, 1));
    assert!(colours(1, 6).len() > 1 && colours(0, 0).len() > 3);
    assert!(colours(0, 60).contains(&casimulator_core::base::Colour::EMPTY.0));
}

#[test]
fn a_click_on_the_way_back_to_a_generation_is_refused_and_keeps_the_future() {
    let mut bench = after([PlayerCommand::GoTo(50).into(), PlayerCommand::GoTo(10).into()]);
    // As a board that is too large to get there at once would be.
    bench.document_mut().player.activity = Activity::Seeking { from: 10, to: 49 };
    let refusal = bench.finish(click(3, 3)).unwrap_err();
    assert!(refusal.contains("on its way to generation 49"), "{refusal}");
    assert_eq!((bench.now().generation, bench.now().timeline), (49, 0..=50));
}
