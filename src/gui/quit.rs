//! QUIT, the window's close button and the system's requests to end. Each waits until nothing would
//! be lost, unless the user says otherwise.

use std::cell::Cell;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use egui::{ProgressBar, ViewportCommand};

use super::dialogs::{Answer, answers, modal};
use super::file_dialog::close_system_dialogs;
use super::theme;
use super::widgets::{quiet, sentence};
use crate::options::report;
use crate::signals::{Signal, exit_now, on_signal};
use casimulator_core::formats::discard_drafts;
use casimulator_workbench::{DocumentId, Frame, Link, ProgramCommand, QuitHandle};

/// The seconds before a wait gets a notice. A shorter wait is over before one could be read.
const PATIENCE: f64 = 0.3;

#[derive(Default)]
enum Stage {
    #[default]
    Staying,
    Saving {
        answer: Receiver<Result<(), String>>,
        since: f64,
    },
    /// Asks whether to quit anyway. The text says what would be lost.
    Asking(String),
    Leaving,
}

#[derive(Default)]
pub(super) struct Quit {
    stage: Stage,
    /// The means to save at the very end. Only the window that ends the process has one, since
    /// ending also closes the whole process's dialogs and discards its drafts.
    pub(super) handle: Option<QuitHandle>,
}

impl Quit {
    pub(super) fn is_under_way(&self) -> bool {
        !matches!(self.stage, Stage::Staying)
    }

    /// Moves quitting along. It draws nothing, and so works while the window is minimised.
    pub(super) fn follow(&mut self, ctx: &egui::Context, worker: &mut dyn Link) {
        if ctx.input(|input| input.viewport().close_requested())
            && !matches!(self.stage, Stage::Leaving)
        {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            self.begin(ctx, worker);
        }
        if let Stage::Saving { answer, .. } = &self.stage {
            match answer.try_recv() {
                Err(mpsc::TryRecvError::Empty) => {
                    ctx.request_repaint_after(Duration::from_millis(10))
                }
                Ok(Err(loss)) => {
                    self.stage = Stage::Asking(loss);
                    ctx.send_viewport_cmd(ViewportCommand::Minimized(false));
                }
                _ => self.leave(ctx),
            }
        }
    }

    pub(super) fn begin(&mut self, ctx: &egui::Context, worker: &mut dyn Link) {
        if !self.is_under_way() {
            let (sender, answer) = mpsc::channel();
            worker.send(DocumentId::default(), ProgramCommand::Quit(sender).into());
            self.stage = Stage::Saving { answer, since: ctx.input(|input| input.time) };
            ctx.request_repaint();
        }
    }

    fn leave(&mut self, ctx: &egui::Context) {
        self.stage = Stage::Leaving;
        ctx.send_viewport_cmd(ViewportCommand::Close);
    }

    pub(super) fn show(&mut self, ctx: &egui::Context, frame: &Frame, worker: &mut dyn Link) {
        let answer = match &self.stage {
            Stage::Saving { since, .. } if ctx.input(|input| input.time) > since + PATIENCE => {
                modal(ctx, "Quitting", 340.0, |ui| {
                    let job = frame.jobs.iter().find(|job| job.kind.writes());
                    ui.label(format!(
                        "{}…",
                        job.map_or("Finishing the step", |job| job.kind.title())
                    ));
                    let bar = ProgressBar::new(job.map_or(0.0, |job| job.share));
                    ui.add(bar.desired_height(5.0).fill(theme::colours().accent))
                        .accessible_name("Progress");
                    ui.label(quiet("Quit now gives up what has not been saved.").small());
                    answers(ui, Some("Quit now"), "Stay")
                })
            }
            Stage::Asking(loss) => modal(ctx, "Before quitting", 380.0, |ui| {
                ui.label(sentence(&format!("{loss}.")));
                answers(ui, Some("Quit anyway"), "Stay")
            }),
            _ => Answer::NotYet,
        };
        match answer {
            Answer::Yes => self.leave(ctx),
            Answer::No => {
                worker.send(frame.document, ProgramCommand::Stay.into());
                self.stage = Stage::Staying;
            }
            Answer::NotYet => {}
        }
    }

    /// Saves at the last chance: on macOS, Cmd-Q ends the process with no request to close.
    pub(super) fn before_the_end(&mut self) {
        let Some(handle) = self.handle.take() else { return };
        LAST_SAVE.with(|last| last.0.take());
        close_system_dialogs();
        match self.stage {
            Stage::Leaving => discard_drafts(),
            _ => _ = save_and_report(&handle),
        }
    }
}

/// Saves the session if the window ends by a panic, too.
impl Drop for Quit {
    fn drop(&mut self) {
        self.before_the_end();
    }
}

/// Returns whether all was saved.
fn save_and_report(handle: &QuitHandle) -> bool {
    handle.save_and_wait().inspect_err(|loss| report("error", loss)).is_ok()
}

/// A signal saves the session and ends the process. A further Ctrl-C does not wait.
pub(super) fn on_signals(handle: QuitHandle) {
    let mut handle = Some(handle);
    on_signal(move |signal| match handle.take() {
        Some(handle) => drop(std::thread::spawn(move || {
            close_system_dialogs();
            exit_now((!save_and_report(&handle)).into())
        })),
        None if signal == Signal::CtrlC => {
            discard_drafts();
            exit_now(1);
        }
        None => {}
    });
}

/// Saves the session when it is dropped, unless the window has taken that over.
struct LastSave(Cell<Option<QuitHandle>>);

impl Drop for LastSave {
    fn drop(&mut self) {
        self.0.take().inspect(|handle| _ = save_and_report(handle));
    }
}

thread_local! {
    static LAST_SAVE: LastSave = const { LastSave(Cell::new(None)) };
}

/// Saves the session when this thread ends. If the display is lost, Xlib ends the process from a
/// call on this thread. Nothing is unwound then, but thread-local values are still dropped.
pub(super) fn on_exit(handle: QuitHandle) {
    LAST_SAVE.with(|last| last.0.set(Some(handle)));
}
