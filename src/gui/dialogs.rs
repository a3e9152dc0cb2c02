//! The small windows that open over the board: the finder, Help, Share, a size of one's own, and
//! questions.

use std::path::PathBuf;

use egui::{Button, Grid, RichText, ScrollArea, Ui};

use super::action::Action;
use super::arrange_dialog::Arrangement;
use super::data_dialog::DataDialog;
use super::finder::{Finder, Scope};
use super::panes::Pane;
use super::theme::{self, BUTTON_HEIGHT};
use super::widgets::{button, lit, quiet, row, sentence};
use super::{commands, help};
use casimulator_core::base::disk::{Folder, disk};
use casimulator_core::base::error::printable;
use casimulator_core::base::{Error, Size, limits};
use casimulator_workbench::{BoardCommand, Consent, FileCommand, Frame, Opening, SaveTask, Saving};

pub(super) enum Dialog {
    Find(Finder),
    Help,
    Data(DataDialog),
    /// Asks for two numbers, and holds what has been typed.
    Arrange(Arrangement, String),
    Share,
    Size {
        width: String,
        height: String,
        /// The size of the canvas, in points.
        canvas: Option<Size>,
    },
    BeforeSaving {
        task: SaveTask,
        path: PathBuf,
        concerns: String,
    },
    /// Asks for the name of a file, where there are no folders to choose among.
    Download {
        name: String,
        task: SaveTask,
    },
    Mend {
        mistake: String,
        path: PathBuf,
    },
    /// Asks which of a file's several patterns to open.
    Choose {
        path: PathBuf,
        members: Vec<String>,
    },
    /// Asks for the name of a stamp, whose `cells` are RLE.
    Stamp {
        name: String,
        cells: String,
    },
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Answer {
    NotYet,
    Yes,
    No,
}

impl Dialog {
    pub(super) fn size(frame: &Frame, canvas: Option<egui::Vec2>) -> Self {
        let size = frame.info.extent.size().unwrap_or(Size::square(300));
        let canvas = canvas.map(|it| Size::new((it.x as u32).max(1), (it.y as u32).max(1)));
        Self::Size { width: size.width.to_string(), height: size.height.to_string(), canvas }
    }

    /// Shows the dialog, and returns whether it stays open. `share` shows the contents of Share,
    /// whose choices outlast the dialog.
    pub(super) fn show(
        &mut self,
        ctx: &egui::Context,
        frame: &Frame,
        share: impl FnOnce(&mut Ui, &mut Vec<Action>) -> Answer,
        actions: &mut Vec<Action>,
    ) -> bool {
        let answer = match self {
            Self::Arrange(how, text) => how.ask(ctx, text, actions),
            Self::Stamp { name, cells } => modal(ctx, "Keep as a stamp", 280.0, |ui| {
                let answer = ask_for_a_name(ui, name, ("Stamp name", 60), "Keep", "");
                actions.extend(
                    (answer == Answer::Yes).then(|| Action::KeepStamp(name.clone(), cells.clone())),
                );
                answer
            }),
            Self::Download { name, task } => modal(ctx, "Save", 320.0, |ui| {
                let endings = match task.saving {
                    Saving::Board => {
                        "The ending chooses the format: .casim keeps everything, .html is a page that runs it, and .rle, .txt, .cells and .mc suit other programs."
                    }
                    _ => "",
                };
                let answer = ask_for_a_name(ui, name, ("File name", 200), "Download", endings);
                if answer == Answer::Yes {
                    let name = Some(name.trim().replace(['/', '\\'], "-"))
                        .filter(|it| it.contains(char::is_alphanumeric));
                    let folder = disk().folder(Folder::Documents).unwrap_or_default();
                    let path = folder.join(name.unwrap_or_else(|| task.suggested_name()));
                    actions.push(FileCommand::Save(task.clone(), path, Consent::None).into());
                }
                answer
            }),
            Self::Mend { mistake, path } => modal(ctx, "The text has a mistake", 380.0, |ui| {
                ui.label(mistake.as_str());
                let answer = answers(ui, Some("Mend it"), "Cancel");
                if answer == Answer::Yes {
                    actions.extend([
                        FileCommand::OpenBeside(Opening::ToMend(path.clone())).into(),
                        Action::Open(Pane::Editor),
                    ]);
                }
                answer
            }),
            Self::Choose { path, members } => modal(ctx, "Which pattern?", 420.0, |ui| {
                let chosen = choose_a_member(ui, members);
                actions.extend(
                    chosen.map(|it| FileCommand::Open(Opening::File(path.join(it))).into()),
                );
                let answer = answers(ui, None, "Cancel");
                if chosen.is_some() { Answer::Yes } else { answer }
            }),
            Self::Data(dialog) => {
                modal(ctx, "Where should it go?", 340.0, |ui| dialog.show(ui, frame, actions))
            }
            Self::Help => modal(ctx, "How it works", 520.0, |ui| help::show(ui, frame)),
            Self::Share => modal(ctx, "Share", 400.0, |ui| share(ui, actions)),
            Self::Find(finder) => {
                let title = if finder.scope == Scope::Rules { "Choose a rule" } else { "Find" };
                modal(ctx, title, 480.0, |ui| finder.show(ui, frame, actions))
            }
            Self::Size { width, height, canvas } => modal(ctx, "A new board", 280.0, |ui| {
                choose_size(ui, frame, [width, height], *canvas, actions)
            }),
            Self::BeforeSaving { task, path, concerns } => {
                modal(ctx, "Before saving", 380.0, |ui| {
                    ui.label(concerns.as_str());
                    let answer = answers(ui, Some("Save anyway"), "Cancel");
                    actions.extend((answer == Answer::Yes).then(|| {
                        FileCommand::Save(task.clone(), path.clone(), Consent::ToEverything).into()
                    }));
                    answer
                })
            }
        };
        answer == Answer::NotYet
    }
}

/// Shows a modal dialog. Escape, or a click outside it, answers no.
pub(super) fn modal(
    ctx: &egui::Context,
    title: &str,
    width: f32,
    contents: impl FnOnce(&mut Ui) -> Answer,
) -> Answer {
    let frame = egui::Frame::popup(&ctx.global_style()).inner_margin(18).corner_radius(8);
    let shown = egui::Modal::new(egui::Id::unique(title)).frame(frame).show(ctx, |ui| {
        let room = ctx.content_rect().size() - egui::Vec2::splat(50.0);
        ui.set_width(width.min(room.x));
        ui.heading(title);
        ui.add_space(4.0);
        let height = (room.y - 35.0).max(50.0);
        ScrollArea::vertical()
            .max_height(height)
            .min_scrolled_height(height)
            .show(ui, contents)
            .inner
    });
    if shown.should_close() { Answer::No } else { shown.inner }
}

/// The buttons at the foot of a dialog.
pub(super) fn answers(ui: &mut Ui, yes: Option<&str>, no: &str) -> Answer {
    ui.add_space(6.0);
    let spare = (ui.available_width() - 200.0).max(0.0);
    let [_, left, right] = row(ui, BUTTON_HEIGHT, [spare, 100.0, 100.0]);
    if ui.place(if yes.is_some() { left } else { right }, Button::new(no)).clicked() {
        Answer::No
    } else if yes.is_some_and(|yes| ui.place(right, lit(yes)).clicked()) {
        Answer::Yes
    } else {
        Answer::NotYet
    }
}

fn ask_for_a_name(
    ui: &mut Ui,
    name: &mut String,
    (label, longest): (&str, usize),
    yes: &str,
    remark: &str,
) -> Answer {
    let edit = egui::TextEdit::singleline(name).hint_text("its name").char_limit(longest);
    let field = ui.add(edit.desired_width(f32::INFINITY)).accessible_name(label);
    let is_entered = super::widgets::is_entered(ui, &field);
    if ui.memory(|memory| memory.focused().is_none()) && !is_entered {
        field.request_focus();
    }
    if !remark.is_empty() {
        ui.label(quiet(remark).small());
    }
    match answers(ui, Some(yes), "Cancel") {
        Answer::NotYet if is_entered => Answer::Yes,
        answer => answer,
    }
}

fn choose_a_member<'a>(ui: &mut Ui, members: &'a [String]) -> Option<&'a str> {
    let mut chosen = None;
    let list = ScrollArea::vertical().max_height(360.0).auto_shrink([false, true]);
    list.show_rows(ui, BUTTON_HEIGHT, members.len(), |ui, shown| {
        for member in &members[shown] {
            let button = Button::selectable(false, printable(member)).truncate();
            if ui.add(button.min_size(egui::vec2(0.0, BUTTON_HEIGHT))).clicked() {
                chosen = Some(member.as_str());
            }
        }
    });
    chosen
}

fn choose_size(
    ui: &mut Ui,
    frame: &Frame,
    [width, height]: [&mut String; 2],
    canvas: Option<Size>,
    actions: &mut Vec<Action>,
) -> Answer {
    let mut entered = false;
    Grid::new("size").show(ui, |ui| {
        for (name, text) in [("Width", &mut *width), ("Height", &mut *height)] {
            let label = ui.label(quiet(name));
            let field = ui
                .add_sized(
                    [100.0, 22.0],
                    egui::TextEdit::singleline(text)
                        .char_limit(12)
                        .align(egui::Align2::LEFT_CENTER),
                )
                .labelled_by(label.id);
            entered |= super::widgets::is_entered(ui, &field);
            ui.end_row();
        }
    });
    let [fill, plane] = row(ui, BUTTON_HEIGHT, [1.0; 2]);
    if let Some(canvas) = canvas
        && button(ui, fill, "Fill the canvas", &format!("One cell to a point: {canvas}."))
    {
        (*width, *height, entered) = (canvas.width.to_string(), canvas.height.to_string(), true);
    }
    if let Some(plane) = commands::PLANE.button(ui, plane, frame) {
        actions.push(plane);
        return Answer::Yes;
    }
    let sides = width.trim().parse().ok().zip(height.trim().parse().ok());
    let size = sides
        .map(|(width, height)| Size { width, height })
        .ok_or_else(|| Error::Invalid("width and height are whole numbers, from 1 to 2^26".into()))
        .and_then(|size| limits::check_board(size, frame.info.states.len()).map(|()| size));
    match &size {
        Ok(_) => ui.label(quiet("It starts empty, and replaces the present board.").small()),
        Err(error) => ui.label(
            RichText::new(sentence(&error.to_string())).small().color(theme::colours().warning),
        ),
    };
    match (answers(ui, Some("Create"), "Cancel"), size) {
        (Answer::No, _) => Answer::No,
        (answer, Ok(size)) if entered || answer == Answer::Yes => {
            actions.push(BoardCommand::Resize(Some(size)).into());
            Answer::Yes
        }
        _ => Answer::NotYet,
    }
}
