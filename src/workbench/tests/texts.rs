//! A model's text in a document: edits, their past, its file, and the next launch.

use std::fs;

use super::launches::launch;
use super::*;
use crate::automaton::Kind;
use crate::catalog::models::TEMPLATE;

pub(super) fn typed(text: &str) -> Command {
    Command::SetText(Kind::MODELS, text.into())
}

impl Workbench {
    fn text(&mut self) -> EditedText {
        self.now().text.unwrap()
    }

    /// Looks at the files at once, whenever the last look was.
    fn look_at_the_files(&mut self) {
        self.last_watched = None;
        self.work(Instant::now(), Duration::ZERO);
        self.wait_for_jobs(Duration::MAX);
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
    let mut bench = after([Command::NewModel, Command::GoTo(5)]);
    let (early, barren) = (bench.world(), TEMPLATE.replace("chance(growth)", "chance(0)"));
    bench.all([Command::GoTo(10), Command::Run]);
    let before = bench.world();
    bench.all([typed(&TEMPLATE.replace("chance(growth)", "chance(0.5)")), typed(&barren)]);
    assert_eq!((bench.now().activity, bench.now().generation), (Activity::Running, 10));
    bench.all([Command::GoTo(20)]);
    let late = bench.world();
    bench.all([Command::GoTo(5)]);
    assert_eq!((bench.world(), &*bench.text().text), (early, TEMPLATE));
    assert_eq!(bench.text().newer.as_deref(), Some(&*barren));
    bench.all([Command::GoTo(20)]);
    assert_eq!((bench.world(), &*bench.text().text), (late, &*barren));
    bench.all([Command::Undo, Command::Undo]);
    assert_eq!(bench.world(), before);
    bench.all([Command::Redo, Command::Reset]);
    assert_eq!((bench.now().generation, &*bench.text().text), (0, &*barren));
}

#[test]
fn a_text_with_a_mistake_is_kept_for_the_next_launch_while_the_last_good_one_runs() {
    let (folder, wrong) = (tempfile::tempdir().unwrap(), format!("{TEMPLATE}soil becomes gras"));
    let mut bench = launch(folder.path());
    bench.all([Command::NewModel, typed(&wrong), Command::Step]);
    let (mistake, left) = (bench.text().mistake.unwrap().to_string(), bench.quit());
    assert!(mistake.contains("line 35: there is no state \"gras\""), "{mistake}");
    let mut bench = launch(folder.path());
    let text = bench.text();
    assert_eq!((bench.world(), &*text.text, text.is_edited), (left, &*wrong, true));
    assert!(text.mistake.unwrap().to_string().contains("line 35: there is no state"));

    // Another model leaves it alone.
    bench.all([Command::NewModel]);
    assert_eq!((bench.now().tabs.open.len(), &*bench.text().text), (2, TEMPLATE));
    bench.all([Command::NewModel]);
    assert_eq!(bench.now().tabs.open.len(), 2);
}

#[test]
fn a_file_is_read_again_when_it_changes_also_between_launches() {
    let folder = tempfile::tempdir().unwrap();
    let (path, session) = (folder.path().join("mine.model"), folder.path().join("session"));
    let [second, third] = ["state rock\n", "state sea\n"].map(|line| format!("{TEMPLATE}{line}"));
    let mut bench = launch(&session);
    bench.all([Command::NewModel, typed(&second), Command::Step]);
    let task = bench.prepare_save(Saving::Text);
    bench.carry_out(Request::Save(task, path.with_extension(""), Consent::None));
    assert_eq!(
        (fs::read_to_string(&path).unwrap(), bench.text().is_edited),
        (second.clone(), false)
    );

    fs::write(&path, third.replace('\n', "\r\n")).unwrap();
    bench.look_at_the_files();
    assert_eq!((&*bench.text().text, bench.now().generation), (&*third, 1));
    bench.all([Command::Undo]);
    bench.look_at_the_files();
    assert_eq!(*bench.text().text, second);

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
        let mut bench = after([switch_to(nth), set(slider, 40), Command::GoTo(7)]);
        let (cells, extent) = (bench.names_of_the_cells(), bench.now().info.extent);
        bench.all([Command::OpenAsAModel]);
        assert!(bench.names_of_the_cells() == cells);
        let frame = bench.now();
        let slider =
            frame.parameters.iter().find(|it| it.name == slider.replace('-', "_")).unwrap();
        assert_eq!(
            (frame.kind.id(), frame.generation, frame.info.extent),
            (Kind::MODELS, 7, extent)
        );
        assert_eq!(slider.default.to_string(), "40");
    }
}

#[test]
fn a_relative_of_life_becomes_a_model_that_runs_as_it_does() {
    for rule in ["B3/S23", "B36/S23:T0,0", "B2/S/C3", "B2/S34H", "B13/S012V:P40,30", "B/S:K20*,20"]
    {
        let mut bench = after([
            Command::Clear,
            set("rule", rule),
            Command::Randomize(Some(1)),
            Command::OpenAsAModel,
            Command::GoTo(9),
        ]);
        let cells = bench.names_of_the_cells();
        bench.all([switch_to(0), Command::GoTo(9)]);
        assert!(bench.names_of_the_cells() == cells, "{rule}");
    }
    assert!(after([set("rule", "B2a/S12")]).finish(Command::OpenAsAModel).is_err());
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
    let kind = bench.now().kind.id();
    bench.all([
        Command::SetText(kind, rule(2).into()),
        Command::SetText(kind, rule(7).into()),
        Command::Step,
    ]);
    assert_eq!(bench.document().board.automaton.cell(Point::new(3, 3)), 2);
    assert!(bench.text().mistake.unwrap().to_string().starts_with("Mine.rule, line 6: "));
}

#[test]
fn a_share_shows_at_once_and_a_number_can_be_painted() {
    let share = |percent| {
        Command::SetParameter("grass", Value::Amount(crate::automaton::Amount::Percent(percent)))
    };
    let grass = |bench: &Workbench| bench.document().board.automaton.census().count(1);
    let mut bench = after([Command::NewModel, share(10.0)]);
    let (seed, world) = (bench.now().seed, bench.world());
    bench.all([Command::Randomize(seed)]);
    assert_eq!((grass(&bench), bench.world()), (250, world));
    bench.all([Command::Step, share(80.0)]);
    assert_eq!((grass(&bench), bench.now().generation), (2000, 1));

    bench.all([typed(&format!("{TEMPLATE}number wet")), edit(dab(2, 2, Ink::Number("wet", 2.5)))]);
    bench.all([Command::Step, Command::GoToStart, Command::GoTo(2)]);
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
    let mut bench =
        after([Command::NewModel, Command::SetParameter("growth", Value::Real(0.09, 0.0..=0.2))]);
    let task = bench.prepare_save(Saving::Text);
    bench.carry_out(Request::Save(task, folder.path().join("a.model"), Consent::None));
    let saved = fs::read_to_string(folder.path().join("a.model")).unwrap();
    assert_eq!(saved, TEMPLATE.replace("growth = 5%", "growth = 9%"));
    bench.look_at_the_files();
    assert_eq!((&*bench.text().text, bench.text().is_edited), (TEMPLATE, false));
}
