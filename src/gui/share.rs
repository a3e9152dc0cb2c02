//! The Share dialog, which has everything that leaves the program.

use std::ops::RangeInclusive;

use egui::{Button, ComboBox, RichText, Ui};

use super::action::Action;
use super::canvas::Canvas;
use super::commands::{self, NamedCommand};
use super::dialogs::{Answer, answers};
use super::panes::Panes;
use super::slider::Slider;
use super::theme;
use super::widgets::checkbox;
use casimulator_core::base::Point;
use casimulator_core::experiments::export::{Animation, Look};
use casimulator_core::formats::data::DataFormat;
use casimulator_core::interface::DataPart;
use casimulator_workbench::{
    BoardId, FigureFormat, Frame, Framed, Report, Saving, Speed, Stretch, SweepTable,
};

const MOST_STEPS: u32 = 10_000;
/// The fastest speed at which an animation shows every generation.
const SMOOTH_SPEED: u32 = 30;
/// How long an animation of the past lasts at its usual speed, in seconds.
const USUAL_LENGTH: u32 = 10;

/// Something that leaves the program.
#[derive(Clone, Copy)]
pub(super) enum Export {
    Picture,
    Animation,
    Plot(FigureFormat),
    PhasePlot(FigureFormat),
    Histogram(FigureFormat),
    Scatter(FigureFormat),
    SweepFigure(FigureFormat),
    Counts,
    SweepTable(SweepTable),
    SweepCommand,
    Soups,
}

/// What the user has chosen in the dialog. The choices of pictures hold for one board.
#[derive(Default)]
pub(super) struct Share {
    board: BoardId,
    cell_size: Option<u32>,
    shows_the_future: bool,
    steps: Option<u32>,
    speed: Option<u32>,
    has_white_figures: bool,
    /// The place of the chosen data among the board's parts.
    part: usize,
}

impl Share {
    fn follow(&mut self, frame: &Frame) {
        if self.board != frame.board {
            let has_white_figures = self.has_white_figures;
            *self = Self { board: frame.board, has_white_figures, ..Self::default() };
        }
    }

    fn cell_size(&self, frame: &Frame, canvas: &Canvas) -> u32 {
        let shown = canvas.camera(frame).map_or(1, |camera| camera.pitch().round() as u32);
        self.cell_size.unwrap_or(shown).clamp(1, Look::LARGEST_CELL)
    }

    /// The steps that an animation of the past can show, or `None` if it is to show the future.
    fn past(&self, frame: &Frame) -> Option<u32> {
        Some(steps_behind(frame)).filter(|&steps| steps > 0 && !self.shows_the_future)
    }

    fn steps(&self, frame: &Frame) -> u32 {
        let period = frame.cycle.filter(|it| !it.moves()).map(|it| it.period);
        let period = period.filter(|it| (2..=MOST_STEPS).contains(it));
        let usual = Saving::USUAL_ANIMATION_STEPS as u32;
        match self.past(frame) {
            Some(most) => {
                self.steps.unwrap_or(usual.max(USUAL_LENGTH * self.speed(frame))).min(most)
            }
            None => self.steps.or(period).unwrap_or(usual),
        }
    }

    fn speed(&self, frame: &Frame) -> u32 {
        let fastest = frame.info.ui.speed.max(SMOOTH_SPEED);
        let shown =
            if let Speed::PerSecond(rate) = frame.speed { rate.min(fastest) } else { fastest };
        self.speed.unwrap_or(shown).clamp(1, Animation::FASTEST)
    }

    /// The action that carries out an export, with the user's choices.
    pub(super) fn action_for(
        &mut self,
        export: Export,
        frame: &Frame,
        canvas: &Canvas,
        panes: &Panes,
    ) -> Action {
        self.follow(frame);
        let framed = Framed {
            area: frame.selection,
            cell_size: Some(self.cell_size(frame, canvas)),
            track: None,
        };
        let figure = |name, format, make: &dyn Fn() -> Option<super::chart::Chart>| {
            theme::with_light(self.has_white_figures, make).map(|it| it.saving(name, format))
        };
        let saving = match export {
            Export::Picture => Some(Saving::Picture(framed)),
            Export::Animation => {
                let stretch =
                    if self.past(frame).is_some() { Stretch::Past } else { Stretch::Future };
                let track = canvas.track(frame);
                let drift = track
                    .map(|it| it.drift(frame.generation, frame.info.extent).cells)
                    .unwrap_or_default();
                let area = framed.area.map(|it| it.moved_by(Point::default().minus(drift)));
                Some(Saving::Animation(
                    Framed { area, track, ..framed },
                    stretch(self.steps(frame).into()),
                    Some(self.speed(frame)),
                ))
            }
            Export::Plot(format) => figure("plot", format, &|| Some(panes.plot.over_time(frame))),
            Export::PhasePlot(format) => figure("phase", format, &|| panes.plot.phase(frame)),
            Export::Histogram(format) => {
                figure("histogram", format, &|| panes.plot.histogram(frame))
            }
            Export::Scatter(format) => figure("scatter", format, &|| panes.plot.scatter(frame)),
            Export::SweepFigure(format) => figure("sweep", format, &|| panes.sweep.chart(frame)),
            Export::Counts => Some(Saving::Counts(panes.plot.counting(frame))),
            Export::SweepTable(table) => {
                frame.sweep.as_ref().map(|it| Saving::Sweep(it.as_it_stands(), table))
            }
            Export::SweepCommand => return copy_the_sweep(frame),
            Export::Soups => panes.search.census(),
        };
        let nothing = Report::Warning("There is nothing of that sort to save yet.".into());
        saving.map_or(Action::Tell(nothing), Action::Save)
    }

    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        frame: &Frame,
        canvas: &Canvas,
        actions: &mut Vec<Action>,
    ) -> Answer {
        use commands::*;
        self.follow(frame);
        let before = actions.len();
        ui.spacing_mut().item_spacing.x = 18.0;
        ui.columns_const(|[left, right]| {
            heading(left, "To play with");
            offer(left, frame, &[&PAGE, &LINK], actions);
            heading(left, "A picture");
            let tip =
                "Pixels from one cell to the next, as far as a picture of 2,400 pixels allows.";
            let size = slider(
                left,
                "cell size",
                tip,
                1..=Look::LARGEST_CELL,
                self.cell_size(frame, canvas),
            );
            self.cell_size = size.or(self.cell_size);
            offer(left, frame, &[&PICTURE], actions);
            heading(left, "An animation");
            self.animation_choices(left, frame);
            offer(left, frame, &[&ANIMATION], actions);
            heading(left, "The clipboard");
            offer(left, frame, &[&COPY_ALL, &SWEEP_COMMAND], actions);
            self.data_choices(left, frame, actions);

            heading(right, "A figure");
            let tip = "Dark on white, for paper. Otherwise it has the window's colours.";
            let is_white = checkbox(right, "On white", tip, self.has_white_figures);
            self.has_white_figures = is_white.unwrap_or(self.has_white_figures);
            let figures = [
                [&PLOT_PNG, &PLOT_SVG],
                [&PHASE_PNG, &PHASE_SVG],
                [&HISTOGRAM_PNG, &HISTOGRAM_SVG],
                [&SCATTER_PNG, &SCATTER_SVG],
                [&SWEEP_PNG, &SWEEP_SVG],
            ];
            offer(right, frame, figures.as_flattened(), actions);
            heading(right, "A table");
            offer(right, frame, &[&COUNTS, &SWEEP_ROWS, &SWEEP_SUMMARY, &SOUP_COUNTS], actions);
        });
        let answer = answers(ui, None, "Close");
        if actions.len() > before { Answer::Yes } else { answer }
    }

    fn data_choices(&mut self, ui: &mut Ui, frame: &Frame, actions: &mut Vec<Action>) {
        let (info, parts) = (&frame.info, DataPart::all_of(&frame.info));
        let has_data = info.capabilities.takes_data || !info.numbers.is_empty();
        let part = parts.get(self.part).or(parts.first());
        let Some(part) = part.filter(|_| has_data && info.extent.size().is_some()) else { return };
        heading(ui, "Data");
        let menu = ComboBox::from_id_salt("data").width(ui.available_width());
        let menu = menu.selected_text(part.to_string()).show_ui(ui, |ui| {
            for (nth, part) in parts.iter().enumerate() {
                ui.selectable_value(&mut self.part, nth, part.to_string());
            }
        });
        let tip = "A number of every cell, the cells' states, or a table of the creatures.";
        menu.response.accessible_name("Data to save").on_hover_text(tip);
        let formats = [
            (DataFormat::Csv, "CSV…", "For a spreadsheet, R or pandas."),
            (DataFormat::AsciiGrid, "ASC…", "An ESRI ASCII grid, placed as the loaded one was."),
            (DataFormat::Npy, "NPY…", "An array for NumPy."),
        ];
        let places = super::widgets::row(ui, theme::BUTTON_HEIGHT, [1.0; 3]);
        let offers = formats.into_iter().zip(places).filter(|it| it.0.0.holds(part));
        for ((format, label, tip), place) in offers {
            if ui.place(place, Button::new(label)).on_hover_text(tip).clicked() {
                actions.push(Action::Save(Saving::Data(part.clone(), format)));
            }
        }
    }

    fn animation_choices(&mut self, ui: &mut Ui, frame: &Frame) {
        let past = self.past(frame);
        let choice = egui::RadioButton::new(past.is_some(), "of what has just happened");
        let of_the_past = ui
            .add_enabled(steps_behind(frame) > 0, choice)
            .on_hover_text("Replays the run up to now, with what you drew on the way.")
            .on_disabled_hover_text("The board has not run yet.");
        let of_the_future = ui
            .radio(past.is_none(), "of what comes next")
            .on_hover_text("Runs a copy of the board from here on.");
        if of_the_past.clicked() || of_the_future.clicked() {
            (self.shows_the_future, self.steps) = (of_the_future.clicked(), None);
        }
        let tip = "How many generations the animation shows. One period makes a seamless loop.";
        let range = 1..=past.unwrap_or(MOST_STEPS);
        self.steps = slider(ui, "GIF steps", tip, range, self.steps(frame)).or(self.steps);
        let tip = "Generations a second. Above 30, the animation skips some.";
        self.speed =
            slider(ui, "GIF speed", tip, 1..=Animation::FASTEST, self.speed(frame)).or(self.speed);
    }
}

fn steps_behind(frame: &Frame) -> u32 {
    frame.generation.saturating_sub(*frame.timeline.start()).min(MOST_STEPS.into()) as u32
}

fn copy_the_sweep(frame: &Frame) -> Action {
    let advice = "The command needs these rules or this board as a file. Save a table: the command and that file are saved beside it.";
    match frame.sweep.as_ref().and_then(|sweep| sweep.command_line()) {
        Some(command) => Action::CopyText(command, "Copied the command.".into()),
        None => Action::Tell(Report::Note(advice.into())),
    }
}

fn heading(ui: &mut Ui, title: &str) {
    ui.spacing_mut().item_spacing.x = theme::SPACE;
    ui.add_space(3.0);
    ui.label(RichText::new(title).color(theme::colours().accent));
}

/// Shows a button for each of the commands that is available.
fn offer(ui: &mut Ui, frame: &Frame, offers: &[&NamedCommand], actions: &mut Vec<Action>) {
    for command in offers.iter().filter(|it| it.is_available(frame)) {
        actions.extend(commands::buttons(ui, frame, [command]));
    }
}

/// Returns the new value, if the user changed it.
fn slider(
    ui: &mut Ui,
    name: &str,
    tip: &str,
    range: RangeInclusive<u32>,
    value: u32,
) -> Option<u32> {
    let (least, most) = range.into_inner();
    let slider = Slider { logarithmic: true, ..Slider::new(name, tip, least.into()..=most.into()) };
    slider.show_with_number(ui, value.into(), "").map(|it| it as u32)
}
