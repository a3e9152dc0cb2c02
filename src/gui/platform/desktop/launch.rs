//! From the command line to the open window.

use std::error::Error;
use std::ffi::OsString;
use std::process::ExitCode;
use std::time::Duration;

use egui::{Vec2, ViewportBuilder};

use super::ending::SavedAtTheEnd;
use crate::gui::app::App;
use crate::gui::widgets::sentence;
use crate::gui::window::{SMALLEST, text_scale};
use crate::gui::{WINDOW, library};
use crate::options::{BoardOptions, WindowArguments, parse_or_exit, report};
use casimulator_core::catalog::{Registry, Setup};
use casimulator_core::interface::Pattern;
use casimulator_workbench::{FileCommand, Opening, WindowSettings, Workbench, Worker};

/// How long the first frame waits for the last launch's board, so as not to flash another.
const LAUNCH_PATIENCE: Duration = Duration::from_millis(150);

/// Runs `casimulator` with the automata of `registry`. The first argument is the program's name.
///
/// Call it on the main thread. It ends the process on bad arguments, SIGTERM or Ctrl-C.
pub fn run_window(
    registry: &Registry,
    arguments: impl IntoIterator<Item = impl Into<OsString>>,
) -> ExitCode {
    // On Windows a program with a window has no console, unless it attaches to its parent's.
    #[cfg(windows)]
    let _ = winsafe::AttachConsole(winsafe::PidParent::Parent);
    let options = parse_or_exit::<WindowArguments>(arguments).board;
    let setup = match options.setup(registry) {
        Ok(setup) => setup,
        Err(error) => {
            report("error", &error);
            return ExitCode::from(2);
        }
    };
    // A file's faults are shown in the window. With no file, a fault is the command line's.
    if options.file.is_none()
        && options.chooses_a_board()
        && let Err(error) = setup.open(&Pattern::blank())
    {
        report("error", &error);
        return ExitCode::from(2);
    }
    // A library that is missing at run time shows as a panic.
    let cause = match std::panic::catch_unwind(|| open_window(&options, setup)) {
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
        dialog.set_title("casimulator").set_description(sentence(&message)).show();
    }
    ExitCode::FAILURE
}

/// Says why the window did not open. eframe's messages name its source, not what the user lacks.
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

fn open_window(options: &BoardOptions, setup: Setup) -> Result<(), Box<dyn Error>> {
    options.start_threads()?;
    let mut bench = Workbench::new(&setup, rand::random())?;
    if let Some(folder) = casimulator_workbench::users_session_folder() {
        bench.restore(folder);
    }
    if options.chooses_a_board() {
        bench.apply(
            bench.shown(),
            FileCommand::Open(Opening::AsChosen(options.path(), setup.into())),
        );
    }
    let viewport = viewport(&bench.settings().window).with_app_id("casimulator").with_icon(
        eframe::icon_data::from_png_bytes(include_bytes!("../../../../assets/icon.png"))?,
    );
    // Dithering would speckle the flat colours of the cells.
    let native = eframe::NativeOptions { viewport, dithering: false, ..Default::default() };
    let create = |context: &eframe::CreationContext<'_>| {
        bench.settle(LAUNCH_PATIENCE);
        let frame = bench.frame().ok_or("the first board could not be drawn")?;
        let waker = context.egui_ctx.clone();
        let (worker, handle) = Worker::start(bench, move || waker.request_repaint())?;
        let (ctx, dialog) = (&context.egui_ctx, super::file_dialog::system(context));
        let app = App::new(ctx, Box::new(worker), frame, dialog, library::stamps_folder());
        Ok(Box::new(SavedAtTheEnd::new(app, handle)) as Box<dyn eframe::App>)
    };
    Ok(eframe::run_native("casimulator", native, Box::new(create))?)
}

fn viewport(settings: &WindowSettings) -> ViewportBuilder {
    let size = Vec2::from(settings.size.unwrap_or(WINDOW)) * text_scale(settings);
    ViewportBuilder::default()
        .with_inner_size(size.clamp(SMALLEST, Vec2::splat(8000.0)))
        .with_min_inner_size(SMALLEST)
        .with_maximized(settings.is_maximised)
        .with_fullscreen(settings.is_full_screen)
}
