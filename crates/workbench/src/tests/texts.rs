//! A model's text in a document: edits, their past, its file, and the next launch.

use std::fs;

use super::launches::launch;
use super::*;

pub(super) fn typed(text: &str) -> Command {
    SourceCommand::SetText(text.into()).into()
}

impl Workbench {
    fn text(&mut self) -> EditedText {
        self.now().text.unwrap()
    }

    /// Looks at the files at once, whenever the last look was.
    fn look_at_the_files(&mut self) {
        self.last_watched = None;
        self.work(Instant::now(), Duration::ZERO);
        self.come_to_rest();
    }

    fn names_of_the_cells(&self) -> Vec<(String, Option<f64>, Option<f64>)> {
        let (automaton, area) =
            (&self.document().board.automaton, self.document().board.automaton.area());
        let describe = |at| {
            let state = usize::from(automaton.cell(at));
            let name = if state == 0 { "" } else { &automaton.info().states[state].name };
            (name.replace(' ', "_"), automaton.number(at, "clock"), automaton.number(at, "hunger"))
        };
        (area.top..area.bottom())
            .flat_map(|y| (area.left..area.right()).map(move |x| Point::new(x, y)))
            .map(describe)
            .collect()
    }
}

#[test]
fn a_change_of_text_applies_during_a_run_and_can_be_undone_and_rewound_across() {
    let mut bench = after([new_model(), PlayerCommand::GoTo(5).into()]);
    let (early, barren) = (bench.world(), TEMPLATE.replace("chance(growth)", "chance(0)"));
    bench.all([PlayerCommand::GoTo(10).into(), PlayerCommand::Run.into()]);
    let before = bench.world();
    bench.all([typed(&TEMPLATE.replace("chance(growth)", "chance(0.5)")), typed(&barren)]);
    assert_eq!((bench.now().activity, bench.now().generation), (Activity::Running, 10));
    bench.all([PlayerCommand::GoTo(20).into()]);
    let late = bench.world();
    bench.all([PlayerCommand::GoTo(5).into()]);
    assert_eq!((bench.world(), &*bench.text().text, bench.text().runs), (early, &*barren, false));
    bench.all([PlayerCommand::GoTo(20).into()]);
    assert_eq!((bench.world(), &*bench.text().text), (late, &*barren));
    bench.all([HistoryCommand::Undo.into(), HistoryCommand::Undo.into()]);
    assert_eq!(bench.world(), before);
    bench.all([HistoryCommand::Redo.into(), BoardCommand::Reset.into()]);
    assert_eq!((bench.now().generation, &*bench.text().text), (0, &*barren));
}

#[test]
fn a_text_with_a_mistake_is_kept_for_the_next_launch_while_the_last_good_one_runs() {
    let (folder, wrong) = (tempfile::tempdir().unwrap(), format!("{TEMPLATE}soil becomes gras"));
    let mut bench = launch(folder.path());
    bench.all([new_model(), typed(&wrong), PlayerCommand::Step.into()]);
    let (mistake, left) = (bench.text().mistake.unwrap().to_string(), bench.quit());
    assert!(mistake.contains("line 35: there is no state \"gras\""), "{mistake}");
    let mut bench = launch(folder.path());
    let text = bench.text();
    assert_eq!((bench.world(), &*text.text, text.is_edited), (left, &*wrong, true));
    assert!(text.mistake.unwrap().to_string().contains("line 35: there is no state"));

    // Another model leaves it alone.
    bench.all([new_model()]);
    assert_eq!((bench.now().list.open.len(), &*bench.text().text), (3, TEMPLATE));
    bench.all([new_model()]);
    assert_eq!(bench.now().list.open.len(), 3);
}

#[test]
fn a_file_is_read_again_when_it_changes_also_between_launches() {
    let folder = tempfile::tempdir().unwrap();
    let (path, session) = (folder.path().join("mine.model"), folder.path().join("session"));
    let [second, third] = ["state rock\n", "state sea\n"].map(|line| format!("{TEMPLATE}{line}"));
    let mut bench = launch(&session);
    bench.all([new_model(), typed(&second), PlayerCommand::Step.into()]);
    let task = bench.prepare_save(Saving::Text);
    bench.carry_out(FileCommand::Save(task, path.with_extension(""), Consent::None));
    assert_eq!(
        (fs::read_to_string(&path).unwrap(), bench.text().is_edited),
        (second.clone(), false)
    );

    fs::write(&path, third.replace('\n', "\r\n")).unwrap();
    bench.look_at_the_files();
    assert_eq!((&*bench.text().text, bench.now().generation), (&*third, 1));
    bench.all([HistoryCommand::Undo.into()]);
    bench.look_at_the_files();
    assert_eq!(*bench.text().text, second);
    bench.all([HistoryCommand::Redo.into()]);

    fs::write(&path, "state a\na becomes b").unwrap();
    bench.look_at_the_files();
    assert!(
        matches!(bench.take_reports().pop(), Some(Report::Warning(it)) if it.starts_with("mine.model, line 2: "))
    );
    fs::remove_file(&path).unwrap();
    bench.look_at_the_files();
    assert_eq!(bench.take_reports(), []);

    bench.quit();
    fs::write(&path, TEMPLATE).unwrap();
    let mut bench = launch(&session);
    bench.look_at_the_files();
    assert_eq!((&*bench.text().text, bench.text().mistake), (TEMPLATE, None));
}

#[test]
fn a_garden_becomes_a_model_with_its_cells_timers_and_sliders() {
    for (nth, slider) in [(1, "spider-starve"), (2, "ant-breed")] {
        let mut bench = after([switch_to(nth), set(slider, 40), PlayerCommand::GoTo(7).into()]);
        let (cells, extent) = (bench.names_of_the_cells(), bench.now().info.extent);
        bench.all([FileCommand::OpenBeside(Opening::WrittenOut).into()]);
        assert!(bench.names_of_the_cells() == cells);
        let frame = bench.now();
        let slider =
            frame.parameters.iter().find(|it| it.name == slider.replace('-', "_")).unwrap();
        assert_eq!(
            (frame.kind.id().as_str(), frame.generation, frame.info.extent),
            (MODELS, 7, extent)
        );
        assert_eq!(slider.default.to_string(), "40");
    }
}

#[test]
fn a_relative_of_life_becomes_a_model_that_runs_as_it_does() {
    for rule in ["B3/S23", "B36/S23:T0,0", "B2/S/C3", "B2/S34H", "B13/S012V:P40,30", "B/S:K20*,20"]
    {
        let mut bench = after([
            BoardCommand::Clear.into(),
            set("rule", rule),
            BoardCommand::Randomize(Some(1)).into(),
            FileCommand::OpenBeside(Opening::WrittenOut).into(),
            PlayerCommand::GoTo(9).into(),
        ]);
        let (cells, life) = (bench.names_of_the_cells(), bench.list.entries[0].id);
        bench.all([ListCommand::Show(life).into(), PlayerCommand::GoTo(9).into()]);
        assert!(bench.names_of_the_cells() == cells, "{rule}");
    }
    assert!(
        after([set("rule", "B2a/S12")])
            .finish(FileCommand::OpenBeside(Opening::WrittenOut).into())
            .is_err()
    );
}

#[test]
fn a_rule_file_is_edited_without_emptying_the_board() {
    let folder = tempfile::tempdir().unwrap();
    let rule = |next| {
        format!(
            "@RULE Mine\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,{next}\n"
        )
    };
    fs::write(folder.path().join("Mine.rule"), rule(1)).unwrap();
    let mut bench = after([load(folder.path().join("Mine.rule")), click(3, 3)]);
    bench.all([
        SourceCommand::SetText(rule(2).into()).into(),
        SourceCommand::SetText(rule(7).into()).into(),
        PlayerCommand::Step.into(),
    ]);
    assert_eq!(bench.document().board.automaton.cell(Point::new(3, 3)), 2);
    assert!(bench.text().mistake.unwrap().to_string().starts_with("Mine.rule, line 6: "));
}

#[test]
fn a_share_shows_at_once_and_a_number_can_be_painted() {
    let share = |percent| {
        BoardCommand::SetParameter(
            "grass".into(),
            Value::Amount(casimulator_core::interface::Amount::Percent(percent)),
        )
        .into()
    };
    let grass = |bench: &Workbench| bench.document().board.automaton.census().count(1);
    let mut bench = after([new_model(), share(10.0)]);
    let (seed, world) = (bench.now().seed, bench.world());
    bench.all([BoardCommand::Randomize(seed).into()]);
    assert_eq!((grass(&bench), bench.world()), (250, world));
    bench.all([PlayerCommand::Step.into(), share(80.0)]);
    assert_eq!((grass(&bench), bench.now().generation), (2000, 1));

    bench.all([typed(&format!("{TEMPLATE}number wet")), edit(dab(2, 2, Ink::Number(0, 2.5)))]);
    bench.all([
        PlayerCommand::Step.into(),
        PlayerCommand::GoToStart.into(),
        PlayerCommand::GoTo(2).into(),
    ]);
    assert_eq!(bench.document().board.automaton.number(Point::new(2, 2), "wet"), Some(2.5));
}

#[test]
fn a_saved_session_with_a_model_comes_back() {
    let (saved, folder) = (sample("../saved/session-2-model"), tempfile::tempdir().unwrap());
    for file in fs::read_dir(saved).unwrap().flatten() {
        fs::copy(file.path(), folder.path().join(file.file_name())).unwrap();
    }
    let mut bench = launch(folder.path());
    assert!(bench.text().text.ends_with("soil becomes gras") && bench.text().mistake.is_some());
    assert_eq!(
        (bench.now().info.rule.as_str(), bench.take_reports()),
        ("my-model.model", Vec::new())
    );
}

#[test]
fn a_saved_text_has_the_sliders_as_they_are() {
    let folder = tempfile::tempdir().unwrap();
    let mut bench = after([
        new_model(),
        BoardCommand::SetParameter("growth".into(), Value::Real(0.09, 0.0..=0.2)).into(),
    ]);
    let task = bench.prepare_save(Saving::Text);
    bench.carry_out(FileCommand::Save(task, folder.path().join("a.model"), Consent::None));
    let saved = fs::read_to_string(folder.path().join("a.model")).unwrap();
    assert_eq!(saved, TEMPLATE.replace("growth = 5%", "growth = 9%"));
    bench.look_at_the_files();
    assert_eq!((&*bench.text().text, bench.text().is_edited), (TEMPLATE, false));
}

#[test]
fn a_key_after_a_rewind_goes_on_from_the_newest_text() {
    let newest = format!("{TEMPLATE}state rock\n");
    let mut bench = after([
        new_model(),
        PlayerCommand::GoTo(5).into(),
        typed(&newest),
        PlayerCommand::GoTo(1).into(),
    ]);
    let next = format!("{}#", bench.text().text);
    bench.all([typed(&next)]);
    assert_eq!((next, bench.text().runs, bench.now().generation), (newest + "#", true, 1));
}

#[test]
fn cells_follow_a_renamed_state_through_reset_a_rewind_and_a_launch() {
    let folder = tempfile::tempdir().unwrap();
    let (step, reset) = (|| PlayerCommand::Step.into(), || BoardCommand::Reset.into());
    let last = "state a\nstate new\nstate renamed";
    for (is_relaunched, back) in [
        (false, vec![reset()]),
        (true, vec![reset()]),
        (false, vec![PlayerCommand::GoTo(0).into(), typed(last)]),
    ] {
        let mut bench = launch(folder.path());
        bench.all([
            new_model(),
            typed("state a\nstate b"),
            BoardCommand::Clear.into(),
            click(1, 1),
            step(),
        ]);
        bench.all([typed("state a\nstate new\nstate b"), step(), typed(last)]);
        if is_relaunched {
            bench.quit();
            bench = launch(folder.path());
        }
        bench.all(back);
        assert_eq!(
            (bench.now().generation, bench.document().board.automaton.cell(Point::new(1, 1))),
            (0, 2)
        );
    }
}

#[test]
fn an_unsaved_text_outlives_a_change_of_its_file_a_duplicate_and_another_rule() {
    let folder = tempfile::tempdir().unwrap();
    let (path, table) = (
        folder.path().join("Mine.rule"),
        "@RULE Mine\n@TABLE\nn_states:3\nneighborhood:Moore\nsymmetries:none\n",
    );
    fs::write(&path, table).unwrap();
    let mine = format!("{table}# mine\n");
    let mut bench = after([load(path.clone()), typed(&mine)]);
    fs::write(&path, format!("{table}# theirs\n")).unwrap();
    bench.look_at_the_files();
    assert_eq!(bench.take_reports().pop(), Some(Report::FileChanged(path)));
    for command in
        [ListCommand::Duplicate.into(), set("rule", "life"), BoardCommand::Resize(None).into()]
    {
        bench.all([command]);
        assert_eq!((&*bench.text().text, bench.text().is_edited), (&*mine, true));
    }
    bench.all([typed(&mine)]);
    assert_eq!(bench.now().info.rule, "Mine");
}

#[test]
fn a_draft_does_not_run_and_is_undone_together_with_its_applying() {
    let deadly = format!("{TEMPLATE}any becomes soil");
    let mut bench = after([new_model(), SourceCommand::SetDraft(deadly.as_str().into()).into()]);
    assert_eq!(
        (&*bench.text().text, bench.text().runs, bench.text().mistake),
        (&*deadly, false, None)
    );
    bench.all([HistoryCommand::EndGesture.into(), typed(&deadly)]);
    assert!(bench.text().runs);
    bench.all([HistoryCommand::Undo.into()]);
    assert_eq!((&*bench.text().text, bench.text().runs), (TEMPLATE, true));
}

#[test]
fn painted_creatures_whose_lines_are_cut_come_back_with_an_undo() {
    let text = "state soil\ncreature fox\n  wander\n";
    let mut bench = after([new_model(), typed(text), BoardCommand::Clear.into(), click(1, 1)]);
    for back in [HistoryCommand::Undo.into(), typed(text)] {
        bench.all([typed("state soil\n")]);
        assert_eq!(bench.population(), 0);
        bench.all([back]);
        assert_eq!(bench.population(), 1);
    }
}
