//! From the opening of the page to its leaving.

use std::cell::Cell;
use std::path::{Path, PathBuf};

use egui::{FullOutput, RawInput, ViewportCommand};
use wasm_bindgen::prelude::*;
use web_sys::{Element, Event, HtmlCanvasElement, KeyboardEvent, PointerEvent};
use web_time::Duration;

use super::mirror::Mirror;
use super::pump::{self, Pumped, with_the_bench};
use super::{address, dom, files, storage};
use crate::gui::app::App;
use crate::gui::file_dialog::Purpose;
use crate::gui::library;
use casimulator_core::base::error::printable;
use casimulator_core::catalog::{Registry, Setup};
use casimulator_workbench::{Frame, Workbench};

/// The budget of an unbounded pattern, in MiB. A phone may not give a page much more.
const MEMORY: u32 = 512;
/// How long the first frame waits for its board, so as not to flash another.
const LAUNCH_PATIENCE: Duration = Duration::from_secs(5);
/// The milliseconds between two renewals of the tab's locks.
const HEARTBEAT: i32 = 5000;

/// Runs the window in the page that `make web` builds, with the automata of `registry`.
pub fn run_page(registry: &Registry) {
    files::install();
    let setup = Setup::new().registry(registry.clone()).max_memory(MEMORY);
    // Dithering would speckle the flat colours of the cells.
    let options = eframe::WebOptions { dithering: false, ..Default::default() };
    let create = move |context: &eframe::CreationContext<'_>| {
        Ok(Box::new(Page::new(&context.egui_ctx, &setup)?) as Box<dyn eframe::App>)
    };
    wasm_bindgen_futures::spawn_local(async {
        let canvas: HtmlCanvasElement = dom::element("window");
        let started =
            eframe::WebRunner::new().start(canvas.clone(), options, Box::new(create)).await;
        let message: Element = dom::element("message");
        match started {
            Ok(()) => {
                let _ = message.set_attribute("hidden", "").and(canvas.focus());
            }
            Err(cause) => message.set_text_content(Some(&format!(
                "casimulator could not start. It needs WebGL, which this browser may lack or have switched off. ({})",
                cause.as_string().unwrap_or_default()
            ))),
        }
    });
}

struct Page {
    app: App,
    mirror: Mirror,
    title: String,
}

impl Page {
    fn new(
        ctx: &egui::Context,
        setup: &Setup,
    ) -> Result<Self, Box<dyn std::error::Error + Send + Sync>> {
        let mut bench = Workbench::new(setup, rand::random())?.without_threads();
        let welcome = bench.shown();
        casimulator_workbench::users_session_folder().into_iter().for_each(|it| bench.restore(it));
        bench.settle(LAUNCH_PATIENCE);
        let is_a_board = |path: &PathBuf| path.extension().is_some_and(|it| it == "casim");
        let is_new_here = bench.shown() == welcome || !storage::paths().iter().any(is_a_board);
        for opening in address::at_launch(is_new_here) {
            bench.apply(bench.shown(), opening);
            bench.settle(LAUNCH_PATIENCE);
        }
        let frame = bench.frame().ok_or("the first board could not be drawn")?;
        let link = Box::new(Pumped::start(bench, ctx));
        let app = App::new(ctx, link, frame, files::picker(), library::stamps_folder());
        keep_the_session();
        sift_the_input();
        dom::listen(&dom::window(), &["hashchange"], |_| _ = with_the_bench(address::follow));
        Ok(Self { app, mirror: Mirror::new(ctx), title: String::new() })
    }
}

fn keep_the_session() {
    let (window, is_left) = (dom::window(), Cell::new(false));
    let renew = || {
        if !storage::renew_the_locks() {
            with_the_bench(Workbench::keep_the_session_anew);
        }
    };
    let heartbeat = dom::function(move |_| renew());
    let _ = window.set_interval_with_callback_and_timeout_and_arguments_0(&heartbeat, HEARTBEAT);
    // A phone ends a page that is out of view without a word, so every glance away counts.
    let moments = ["visibilitychange", "beforeunload", "pagehide", "pageshow"];
    dom::listen(&window, &moments, move |event| {
        // A page that has been left hears once more that it is hidden.
        if is_left.get() && event.type_() != "pageshow" {
            return;
        }
        renew();
        if let Some(Err(_)) = with_the_bench(Workbench::save_the_session) {
            address::note_that_the_session_is_not_kept();
            // This has the browser ask before it leaves.
            event.prevent_default();
        }
        is_left.set(event.type_() == "pagehide");
        if is_left.get() {
            storage::release_the_locks();
        }
    });
}

/// Mends two things that eframe's own handlers would get wrong.
fn sift_the_input() {
    let window = dom::window();
    // A finger presses once as a pointer and again as a touch, which would toggle a cell twice.
    dom::listen(&window, &["pointerdown"], |event: Event| {
        if event.unchecked_ref::<PointerEvent>().pointer_type() == "touch" {
            event.stop_propagation();
        }
    });
    // These keys are the window's, and a browser would act on them too.
    dom::listen(&window, &["keydown"], |event| {
        let Some(key) = event.dyn_ref::<KeyboardEvent>() else { return };
        let is_command = (key.ctrl_key() || key.meta_key()) && !key.shift_key() && !key.alt_key();
        if key.key() == "F1" || (is_command && ["a", "e", "k", "y", "z"].contains(&&*key.key())) {
            event.prevent_default();
        }
    });
}

fn title_of(frame: &Frame) -> String {
    let stem = || Path::new(frame.file.as_ref()?).file_stem()?.to_str();
    let listed = || frame.list.open.iter().find(|it| it.0 == frame.document).map(|it| &*it.1);
    let name = Some(&*frame.notes.name).filter(|it| !it.is_empty());
    printable(name.or_else(stem).or_else(listed).unwrap_or("casimulator"))
}

impl eframe::App for Page {
    fn raw_input_hook(&mut self, _: &egui::Context, input: &mut RawInput) {
        input.events.extend(self.mirror.take_requests());
        let dropped = std::mem::take(&mut input.dropped_files);
        if let Some(file) = dropped.first().and_then(|it| it.web_file()) {
            files::load(file.clone(), Purpose::Load);
        }
        let is_full_screen = dom::document().fullscreen_element().is_some();
        input.viewports.entry(input.viewport_id).or_default().fullscreen = Some(is_full_screen);
    }

    fn ui(&mut self, ui: &mut egui::Ui, frame: &mut eframe::Frame) {
        pump::take_actions().into_iter().for_each(|action| self.app.act(ui.ctx(), action));
        self.app.ui(ui, frame);
        let title = title_of(&self.app.frame);
        if title != self.title {
            dom::document().set_title(&title);
            self.title = title;
        }
    }

    fn output_hook(&mut self, ctx: &egui::Context, output: &mut FullOutput) {
        if let Some(tree) = output.platform_output.accesskit_update.take() {
            self.mirror.show(ctx, &tree, &self.app.frame);
        }
        let commands = output.viewport_output.values_mut().flat_map(|it| it.commands.drain(..));
        // A page can neither move nor resize the browser's window.
        for command in commands {
            let page = dom::document();
            match command {
                ViewportCommand::Fullscreen(true) => {
                    drop(page.document_element().map(|it| it.request_fullscreen()))
                }
                ViewportCommand::Fullscreen(false) => page.exit_fullscreen(),
                _ => {}
            }
        }
    }
}
