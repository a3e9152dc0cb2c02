//! QUIT and the window's close button. Each waits until nothing would be lost, unless the user says
//! otherwise.

use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use egui::{ProgressBar, ViewportCommand};

use super::dialogs::{Answer, answers, modal};
use super::theme;
use super::widgets::{quiet, sentence};
use casimulator_workbench::{DocumentId, Frame, Link, ProgramCommand};

/// The seconds before a wait gets a notice. A shorter wait is over before one could be read.
const PATIENCE: f64 = 0.3;

#[derive(Default)]
pub(super) enum Stage {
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
    pub(super) stage: Stage,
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
}
