//! The window. It draws the workbench's frames and turns input into its commands. Only this module
//! knows egui and rfd.

mod app;
mod browser;
mod canvas;
mod clipboard;
mod dialogs;
mod file_dialog;
mod icons;
mod library;
mod notice;
mod panel;
mod plot;
mod sheets;
mod shortcuts;
mod tabs;
#[cfg(test)]
mod tests;
mod theme;
mod widgets;

use std::error::Error;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use clap::Parser;

use self::app::App;
use self::file_dialog::FileDialog;
use crate::automaton::Pattern;
use crate::options::{BoardOptions, WindowArguments, report};
use crate::workbench::{Command, Session, Workbench, Worker};

/// How long the process may outlive its window, to save the session.
const LAST_SAVE: Duration = Duration::from_secs(4);
const CANVAS_SIDE: f32 = 600.0;
const PANEL_WIDTH: f32 = 200.0;
const WINDOW: [f32; 2] = [CANVAS_SIDE + PANEL_WIDTH, CANVAS_SIDE];

/// The whole of `casimulator`.
pub fn main() -> ExitCode {
    let options = WindowArguments::parse().board;
    // A file's faults are shown in the window. With no file, a fault is the command line's.
    if options.file.is_none()
        && options.chooses_a_board()
        && let Err(error) = options.setup().open(&Pattern::blank())
    {
        report("error", &error);
        return ExitCode::from(2);
    }
    // A library that is missing at run time shows as a panic.
    let cause = match std::panic::catch_unwind(|| open_window(&options)) {
        Ok(Ok(())) => return ExitCode::SUCCESS,
        Ok(Err(error)) => explained(&*error),
        Err(_) => "the window has failed".into(),
    };
    let message = format!("{cause}. casim runs with no window.");
    report("error", &message);
    // After a double click, there is no terminal to read that in.
    let is_from_desktop =
        ["GIO_LAUNCHED_DESKTOP_FILE", "DESKTOP_STARTUP_ID"].map(std::env::var_os) != [None, None];
    if is_from_desktop || cfg!(windows) {
        let dialog = rfd::MessageDialog::new().set_level(rfd::MessageLevel::Error);
        dialog.set_title("casimulator").set_description(widgets::sentence(&message)).show();
    }
    ExitCode::FAILURE
}

/// eframe's own words name lines of its source, and not what the user lacks.
fn explained(error: &(dyn Error + 'static)) -> String {
    use eframe::Error::{Glutin, NoGlutinConfigs, OpenGL, WinitEventLoop};
    match error.downcast_ref() {
        Some(WinitEventLoop(_)) => "there is no display to open a window on".into(),
        Some(Glutin(_) | NoGlutinConfigs(..) | OpenGL(_)) => {
            "the window needs OpenGL 2, and the graphics driver does not offer it".into()
        }
        _ => format!("the window could not be opened: {error}"),
    }
}

fn open_window(options: &BoardOptions) -> Result<(), Box<dyn Error>> {
    options.start_threads()?;
    let mut bench = Workbench::new(&options.setup())?;
    let first = options
        .chooses_a_board()
        .then(|| Command::Open(options.file.clone(), Some(Box::new(options.setup()))));
    let viewport = egui::ViewportBuilder::default()
        .with_app_id("casimulator")
        .with_icon(eframe::icon_data::from_png_bytes(include_bytes!("../../assets/icon.png"))?)
        .with_inner_size(WINDOW)
        .with_min_inner_size([760.0, 520.0]);
    // Dithering would speckle the flat colours of the cells.
    let native = eframe::NativeOptions { viewport, dithering: false, ..Default::default() };
    let mut thread = None;
    let create = |context: &eframe::CreationContext<'_>| {
        let (frame, waker) = (bench.frame(), context.egui_ctx.clone());
        let (mut worker, started) = Worker::start(bench, move || waker.request_repaint())?;
        thread = Some(started);
        let restore = Session::of_the_user().map(Command::Restore);
        restore.into_iter().chain(first).for_each(|command| worker.send(command));
        let app = App::new(&context.egui_ctx, worker, frame, FileDialog::system());
        Ok(Box::new(app) as Box<dyn eframe::App>)
    };
    let result = eframe::run_native("casimulator", native, Box::new(create));
    let closed = Instant::now();
    while thread.as_ref().is_some_and(|thread| !thread.is_finished())
        && closed.elapsed() < LAST_SAVE
    {
        std::thread::sleep(Duration::from_millis(5));
    }
    Ok(result?)
}
