//! The whole app, driven through its accessibility tree with no display.

mod access;
mod building;
mod canvas;
mod creatures;
mod data;
mod distributions;
mod editor;
mod example;
mod experiments;
mod files;
mod finder;
mod first_screen;
#[path = "../../../tests/fuse/automaton.rs"]
mod fuse;
#[expect(dead_code, reason = "only its `main` is left unused")]
#[path = "../../../examples/honeycomb.rs"]
mod honeycomb;
mod hunting;
mod keyboard;
mod labels;
mod lattices;
mod materials;
mod models;
mod monkey;
mod notes;
mod panel;
mod room;
mod study;
#[expect(dead_code, reason = "only its `main` is left unused")]
#[path = "../../../examples/voters.rs"]
mod voters;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use egui::{Event, Key, Modifiers, PointerButton, Pos2, Vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;

use super::app::App;
use super::file_dialog::{Answer, FileDialog, Purpose};
use casimulator_core::base::{Point, State};
use casimulator_core::catalog::Setup;
use casimulator_core::interface::Series;
use casimulator_workbench::{
    Activity, Command, DocumentId, Frame, JobKind, JobStatus, Link, News, Workbench, Worker,
};

type SystemDialog = fn(&Purpose, &Path) -> Answer;

/// The folder is for its stamps.
struct Window(Harness<'static, App>, tempfile::TempDir);

/// Each command is carried out before the next is sent, so that a test can be replayed.
struct Lockstep(Workbench);

impl Link for Lockstep {
    fn send(&mut self, document: DocumentId, command: Command) {
        self.0.apply(document, command);
        assert!(self.0.settle(Duration::from_secs(120)), "the work never ended");
    }

    fn take_news(&mut self) -> News {
        self.0.tick();
        News { frame: self.0.frame(), reports: self.0.take_reports() }
    }

    fn is_caught_up(&self) -> bool {
        true
    }
}

fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples").join(name)
}

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}

impl Window {
    /// On a system with no file dialog.
    fn open() -> Self {
        Self::open_with(1.0, |_, _| Box::pin(async { None }))
    }

    fn open_with(scale: f32, dialog: SystemDialog) -> Self {
        Self::served(Setup::new(), scale, dialog, |bench, waker| {
            Box::new(Worker::start(bench, move || waker.request_repaint()).unwrap().0)
        })
    }

    fn served(
        setup: Setup,
        scale: f32,
        dialog: SystemDialog,
        start: fn(Workbench, egui::Context) -> Box<dyn Link>,
    ) -> Self {
        let builder = Harness::builder()
            .with_pixels_per_point(scale)
            .with_size(super::WINDOW)
            .with_step_dt(1.0 / 60.0);
        let stamps = tempfile::tempdir().unwrap();
        let harness = builder.build_eframe(|context| {
            let mut bench = Workbench::new(&setup, 1).unwrap();
            let frame = bench.frame().unwrap();
            let worker = start(bench, context.egui_ctx.clone());
            App::new(
                &context.egui_ctx,
                worker,
                frame,
                FileDialog::asking(move |purpose, folder| Some(dialog(purpose, folder))),
                Some(stamps.path().into()),
            )
        });
        let mut window = Self(harness, stamps);
        window.settle();
        window
    }

    fn frame(&self) -> &Frame {
        &self.0.state().frame
    }

    fn population(&self) -> u128 {
        self.frame().series.iter().filter_map(Series::count).sum()
    }

    fn is_paused(&self) -> bool {
        self.frame().activity == Activity::Paused
    }

    fn parameter(&self, name: &str) -> String {
        self.frame()
            .parameters
            .iter()
            .find(|parameter| parameter.name == name)
            .unwrap()
            .value
            .to_string()
    }

    fn shows(&self, text: &str) -> bool {
        self.0.query_all_by_label_contains(text).next().is_some()
    }

    /// The time limit only keeps a failure from hanging.
    #[track_caller]
    fn wait_until(&mut self, condition: impl Fn(&Self) -> bool) {
        let started = Instant::now();
        self.0.step();
        while !condition(self) {
            assert!(started.elapsed() < Duration::from_secs(60), "it never happened");
            std::thread::sleep(Duration::from_millis(1));
            self.0.step();
        }
    }

    /// Until the worker has answered everything, and so has what its answers led to.
    fn settle(&mut self) {
        for _ in 0..3 {
            self.wait_until(|window| {
                let is_brief = |job: &JobStatus| {
                    matches!(job.kind, JobKind::Load | JobKind::Save | JobKind::Export)
                };
                window.0.state().worker.is_caught_up() && !window.frame().jobs.iter().any(is_brief)
            });
        }
    }

    #[track_caller]
    fn click(&mut self, label: &str) {
        // It may lie below the end of the panel.
        self.0.get_by_label(label).scroll_to_me();
        self.0.run_steps(4);
        self.0.get_by_label(label).click();
        self.settle();
    }

    /// What a click on this button puts on the clipboard.
    fn copied_by(&mut self, label: &str) -> String {
        self.0.get_by_label(label).click();
        self.0.step();
        let copied = self.0.output().platform_output.commands.iter().find_map(|it| match it {
            egui::OutputCommand::CopyText(text) => Some(text.clone()),
            _ => None,
        });
        self.settle();
        copied.unwrap()
    }

    fn open_text(&mut self, text: &str) {
        let path = self.1.path().join("opened.rle");
        std::fs::write(&path, text).unwrap();
        self.drop_file(path);
    }

    fn press(&mut self, modifiers: Modifiers, key: Key) {
        self.0.key_press_modifiers(modifiers, key);
        self.settle();
    }

    #[track_caller]
    fn type_into(&mut self, label: &str, text: &str) {
        self.0.query_all_by_label(label).last().unwrap().scroll_to_me();
        self.0.run_steps(4);
        self.0.query_all_by_label(label).last().unwrap().click();
        self.settle();
        self.press(Modifiers::COMMAND, Key::A);
        self.0.event(Event::Text(text.into()));
        self.settle();
    }

    #[track_caller]
    fn enter(&mut self, label: &str, text: &str) {
        self.type_into(label, text);
        self.press(Modifiers::NONE, Key::Enter);
    }

    fn switch_to(&mut self, title: &str) {
        self.click("Automaton");
        self.click(title);
    }

    /// Takes the finder's best answer to these words.
    fn find(&mut self, words: &str) {
        self.press(Modifiers::COMMAND, Key::K);
        self.0.event(Event::Text(words.into()));
        self.settle();
        self.press(Modifiers::NONE, Key::Enter);
    }

    fn unfold_the_rule(&mut self) {
        self.click("Rule");
        if self.shows("Change the rule…") {
            self.click("Change the rule…");
        }
    }

    fn enter_rule(&mut self, rule: &str) {
        self.unfold_the_rule();
        self.enter("Rule string", rule);
    }

    fn use_the_plane(&mut self) {
        self.click("Other size");
        self.click("Infinite plane");
    }

    fn share(&mut self, button: &str, path: &Path) {
        self.click("Share…");
        self.save_as(button, path);
    }

    /// At a thousand generations a second, and then pauses.
    fn run_past(&mut self, generation: u128) {
        self.slide("speed", 0.52);
        self.click("RUN");
        self.wait_until(|window| window.frame().generation >= generation);
        self.click("PAUSE");
    }

    fn open_from_library(&mut self, shelf: &str, name: &str) {
        ["Library", shelf, &format!("Open {name}")].into_iter().for_each(|label| self.click(label));
    }

    fn stamp(&mut self, name: &str) {
        self.click("Library");
        self.type_into("Search", name);
        self.click(&format!("Stamp {name}"));
    }

    /// Through the built-in browser.
    fn save_as(&mut self, button: &str, path: &Path) {
        self.click(button);
        self.wait_until(|window| window.shows("File name"));
        self.settle();
        self.enter("File name", path.to_str().unwrap());
    }

    fn drop_file(&mut self, path: PathBuf) {
        self.0.input_mut().dropped_files.push(std::sync::Arc::new(Dropped(path)));
        self.settle();
    }

    fn drag(&mut self, button: PointerButton, path: &[Pos2]) {
        let press = |pos, pressed| Event::PointerButton {
            pos,
            button,
            pressed,
            modifiers: Modifiers::NONE,
        };
        self.0.hover_at(path[0]);
        self.0.event(press(path[0], true));
        path[1..].iter().for_each(|&pos| self.0.hover_at(pos));
        self.0.event(press(path[path.len() - 1], false));
        self.settle();
    }

    fn click_at(&mut self, at: Pos2) {
        self.drag(PointerButton::Primary, &[at]);
    }

    /// Clicks a slider at a share of its length.
    fn slide(&mut self, label: &str, share: f32) {
        self.0.get_by_role_and_label(egui::Role::Slider, label).scroll_to_me();
        self.0.run_steps(4);
        let bar = self.0.get_by_role_and_label(egui::Role::Slider, label).rect();
        self.click_at(bar.shrink(0.1).lerp_inside([share, 0.5]));
    }

    fn middle_of(&self, x: i64, y: i64) -> Pos2 {
        let camera = self.0.state().canvas.camera(self.frame()).unwrap();
        self.canvas().min
            + camera.canvas_from_board(Point::new(x, y))
            + Vec2::splat(camera.pitch() as f32 / 2.0)
    }

    fn canvas(&self) -> egui::Rect {
        self.0.get_by_label("Board").rect()
    }

    fn size(&self) -> Vec2 {
        self.0.ctx.content_rect().size()
    }

    fn pitch(&self) -> f64 {
        self.0.state().canvas.camera(self.frame()).unwrap().pitch()
    }

    /// The state that the picture shows for a cell.
    fn shown(&self, x: i64, y: i64) -> State {
        let picture = &self.frame().picture;
        picture.texels()[picture.index_of(Point::new(x, y)).unwrap()].state
    }
}
