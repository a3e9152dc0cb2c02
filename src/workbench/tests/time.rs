//! The timeline, undo, and what is noticed during a run.

use super::*;
use crate::automaton::Value;
use crate::base::random::Random;

#[test]
fn every_generation_comes_back_exactly_across_edits_and_in_any_order() {
    for kind in 0..registry().kinds().count() {
        let mut random = Random::new(5);
        let mut bench = after([
            switch_to(kind),
            Command::NewBoard(Some(Size::square(48))),
            Command::Randomize(Some(1)),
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
                bench.all([set(time.name, 2 + generation / 40)]);
            }
            seen.push(bench.world());
            bench.all([Command::Step]);
        }
        bench.document_mut().board.timeline.thin_to(3);
        for generation in (0..60).map(|_| random.below(seen.len())) {
            bench.all([Command::GoTo(generation as Generation)]);
            assert_eq!(bench.world(), seen[generation], "automaton {kind} at {generation}");
        }
        bench.all([Command::GoTo(50), Command::StepBack]);
        assert_eq!((bench.world(), bench.now().timeline), (seen[49].clone(), 0..=120));
    }
}

#[test]
fn an_edit_in_the_past_starts_another_future() {
    let mut bench =
        after([Command::GoTo(10), click(1, 1), Command::GoTo(30), Command::GoTo(5), click(3, 3)]);
    assert_eq!(bench.now().timeline, 0..=5);
    bench.all([Command::GoTo(10)]);
    assert_eq!(bench.world(), after([Command::GoTo(5), click(3, 3), Command::GoTo(10)]).world());
}

#[test]
fn the_past_keeps_to_its_budget_and_the_latest_undo_is_kept_whatever_its_size() {
    let mut bench = after([switch_to(1)]);
    bench.budget = 20 * bench.document().board.automaton.snapshot().bytes();
    let mut seen = Vec::new();
    for x in 0..100 {
        bench.all([click(x, 0)]);
        seen.push(bench.world());
        bench.all([Command::Step]);
        assert!(bench.shared.meter.bytes() <= bench.budget);
    }
    bench.all([Command::GoTo(3)]);
    assert_eq!(bench.world(), seen[3]);
    bench.budget = 0;
    bench.all([Command::Clear, Command::Undo]);
    assert_eq!((bench.world(), bench.now().undo), (seen[3].clone(), None));
    bench.all([Command::Redo]);
    assert_eq!(bench.population(), 0);
}

#[test]
fn a_stroke_a_drag_of_a_slider_and_a_run_are_each_one_undo() {
    let mut bench = after([switch_to(1)]);
    let stroke =
        [click(1, 1), edit(Editing::ExtendStroke(Point::new(9, 9))), edit(Editing::EndStroke)];
    let slide = [4, 5, 6].map(|time| set("aunt-breed", time));
    for commands in [stroke, slide, [Command::Step, Command::GoTo(9), Command::StepBack]] {
        let before = bench.world();
        bench.all(commands);
        assert_ne!(bench.world(), before);
        bench.all([Command::Undo]);
        assert_eq!(bench.world(), before);
    }
}

#[test]
fn an_undo_keeps_the_checkpoints_from_before_it_and_none_from_after() {
    let (mut bench, mut seen) = (after([switch_to(1)]), Vec::new());
    for _ in 0..20 {
        seen.push(bench.world());
        bench.all([Command::Step]);
        bench.document_mut().board.checkpoint();
    }
    let kept = bench.document().board.timeline.checkpoint_bytes();
    bench.all([Command::GoTo(10), click(0, 0), Command::GoTo(15), Command::Undo, Command::Undo]);
    assert!((kept / 2..kept).contains(&bench.document().board.timeline.checkpoint_bytes()));
    for generation in (0..20).rev() {
        bench.all([Command::GoTo(generation as Generation)]);
        assert_eq!(bench.world(), seen[generation]);
    }
}

#[test]
fn undoing_a_load_brings_back_the_board_that_it_replaced_out_of_view() {
    let mut bench = after([switch_to(1), Command::Step]);
    let garden = bench.world();
    bench.all([switch_to(0), load(sample("full-garden.txt")), Command::Undo]);
    assert_eq!(bench.population(), 280);
    bench.all([switch_to(1)]);
    assert_eq!(bench.world(), garden);
}

#[test]
fn a_board_that_repeats_is_noticed_until_it_is_changed() {
    let mut bench =
        after([Command::NewBoard(Some(Size::square(9))), click(3, 3), click(4, 3), click(5, 3)]);
    // The detector goes by the clock, so a busy machine may need more than one look.
    let noticed = (0..1000).find_map(|_| {
        bench.all([Command::Step]);
        bench.now().cycle
    });
    assert_eq!(noticed.map(|cycle| cycle.period), Some(2));
    bench.all([click(0, 0)]);
    assert_eq!(bench.now().cycle, None);
}

#[test]
fn an_extinction_is_reported_and_can_pause_the_run() {
    for (pauses, stops_at) in [(false, 20), (true, 5)] {
        let mut bench = after([switch_to(1), Command::Clear]);
        bench.apply(Request::PauseAtExtinction(pauses));
        bench.all([Command::SetCount(2, 1), Command::GoTo(20)]);
        assert_eq!(
            bench.take_reports(),
            [Report::Warning("The spiders died out at generation 5.".into())]
        );
        assert_eq!(bench.now().generation, stops_at);
    }
}

#[test]
fn colour_by_age_tells_the_new_the_old_and_the_dead_apart_and_trails_fade() {
    let mut bench = after([load(sample("glider.txt")), Command::ColourByAge(true)]);
    let mut colours = |state, steps| {
        (0..steps).for_each(|_| drop((bench.now(), bench.finish(Command::Step))));
        let picture = bench.now().picture;
        let texels = picture.texels().iter().filter(|texel| texel.state == state);
        texels.map(|texel| texel.colour.0).collect::<std::collections::HashSet<_>>()
    };
    assert_eq!((colours(1, 0).len(), colours(0, 0).len()), (1, 1));
    assert!(colours(1, 6).len() > 1 && colours(0, 0).len() > 3);
    assert!(colours(0, 60).contains(&crate::base::Colour::EMPTY.0));
}

#[test]
fn a_click_on_the_way_back_to_a_generation_is_refused_and_keeps_the_future() {
    let mut bench = after([Command::GoTo(50), Command::GoTo(10)]);
    // As a board that is too large to get there at once would be.
    bench.document_mut().playback.activity = Activity::Seeking { from: 10, to: 49 };
    let refusal = bench.finish(click(3, 3)).unwrap_err();
    assert!(refusal.contains("on its way to generation 49"), "{refusal}");
    assert_eq!((bench.now().generation, bench.now().timeline), (49, 0..=50));
}
