//! Asks where in the board a map, a picture or a table should go.

use std::path::PathBuf;

use egui::{Button, ComboBox, Ui};

use super::action::Action;
use super::dialogs::{Answer, answers};
use super::theme::BUTTON_HEIGHT;
use super::widgets::quiet;
use casimulator_core::base::error::printable;
use casimulator_core::formats::data::{DataFormat, Labels};
use casimulator_core::interface::DataPart;
use casimulator_workbench::{FileCommand, Frame, Opening};

const LABELS: [(Option<Labels>, &str); 5] = [
    (None, "recognise them"),
    (Some(Labels { row: false, column: false }), "none"),
    (Some(Labels { row: true, column: false }), "the first row"),
    (Some(Labels { row: false, column: true }), "the first column"),
    (Some(Labels { row: true, column: true }), "both"),
];

pub(super) struct DataDialog {
    path: PathBuf,
    /// The place of the user's choice among the [`LABELS`].
    labels: usize,
}

impl DataDialog {
    pub(super) fn new(path: PathBuf) -> Self {
        Self { path, labels: 0 }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, frame: &Frame, actions: &mut Vec<Action>) -> Answer {
        let (format, before) = (DataFormat::for_reading(&self.path), actions.len());
        let name = printable(&self.path.file_name().unwrap_or_default().to_string_lossy());
        let mut parts = DataPart::all_of(&frame.info);
        parts.retain(|part| format.is_some_and(|it| it.holds(part)));
        ui.label(match parts.is_empty() {
            true => format!("This model has no number and no states that {name} could become."),
            false => format!("Load {name} into this model, as:"),
        });
        let is_a_picture = format == Some(DataFormat::Png);
        for part in parts {
            let (label, tip) = match &part {
                DataPart::Number(name) if is_a_picture => {
                    (format!("The number {name}"), "Black is 0, and white is 1.")
                }
                DataPart::Number(name) => (format!("The number {name}"), "A value for each cell."),
                DataPart::States if is_a_picture => {
                    ("The states".into(), "Each pixel becomes the state with the nearest colour.")
                }
                DataPart::States => ("The states".into(), "A state for each cell, counted from 0."),
                DataPart::Creatures => {
                    ("The creatures".into(), "A table with the columns kind, x and y.")
                }
            };
            if choice(ui, &label, tip) {
                actions.push(
                    FileCommand::LoadData(part, self.path.clone(), LABELS[self.labels].0).into(),
                );
            }
        }
        if matches!(format, Some(DataFormat::Csv | DataFormat::Tsv)) {
            self.choose_labels(ui);
        }
        let outcome = "A grid brings its own size. A board of another size, or one that has run, starts anew. Undo brings it back.";
        ui.label(quiet(outcome).small());
        let tip = "Opens the file as a pattern, and leaves this board as it is.";
        if !matches!(format, Some(DataFormat::AsciiGrid | DataFormat::Npy))
            && choice(ui, "Open as another board instead", tip)
        {
            actions.push(FileCommand::OpenBeside(Opening::File(self.path.clone())).into());
        }
        let answer = answers(ui, None, "Cancel");
        if actions.len() > before { Answer::Yes } else { answer }
    }

    fn choose_labels(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            ui.label(quiet("Labels of a grid"));
            let menu = ComboBox::from_id_salt("labels").selected_text(LABELS[self.labels].1);
            let menu = menu.show_ui(ui, |ui| {
                for (nth, (_, name)) in LABELS.into_iter().enumerate() {
                    ui.selectable_value(&mut self.labels, nth, name);
                }
            });
            let tip = "Whether the first row and the first column are left out.";
            menu.response.accessible_name("Labels").on_hover_text(tip);
        });
    }
}

fn choice(ui: &mut Ui, label: &str, tip: &str) -> bool {
    let size = [ui.available_width(), BUTTON_HEIGHT];
    ui.add_sized(size, Button::new(label).truncate()).on_hover_text(tip).clicked()
}
