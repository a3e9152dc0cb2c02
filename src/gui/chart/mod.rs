//! Charts as plain data. plotters lays each one out, in the same way for the screen and for a file.

mod axis;
mod export;
mod layout;
mod raster;
mod screen;

pub(super) use axis::{Axis, Ticks};
pub(super) use export::FigureMenu;
pub(super) use layout::Placed;

use std::ops::Range;

use egui::Color32;
use plotters::style::colors::colormaps::{ColorMap, ViridisRGB};

use super::theme::{self, Colours};

pub(super) struct Chart {
    pub(super) across: Axis,
    /// From the top down. They share the axis across.
    pub(super) panels: Vec<Panel>,
    pub(super) legend: Vec<(Swatch, Color32, String)>,
    /// What the colours of [`shade`] stand for.
    pub(super) scale: Option<Axis>,
    /// Only a file has it.
    pub(super) caption: String,
    colours: &'static Colours,
}

pub(super) struct Panel {
    pub(super) up: Axis,
    /// It is only labelled: all marks go by `up`.
    pub(super) right: Option<Axis>,
    pub(super) marks: Vec<Mark>,
}

/// Later ones are drawn over earlier ones.
pub(super) enum Mark {
    Line {
        points: Vec<(f64, f64)>,
        colour: Color32,
        width: f32,
    },
    /// Dotted, from side to side.
    Level {
        y: f64,
        colour: Color32,
    },
    /// Dashed, from top to bottom, with a word on what happened there.
    Event {
        x: f64,
        text: String,
    },
    /// From left to right.
    Band {
        spans: Vec<(f64, Range<f64>)>,
        colour: Color32,
    },
    Dot {
        at: (f64, f64),
        colour: Color32,
        radius: f32,
    },
    ErrorBar {
        at: (f64, f64),
        reach: f64,
        colour: Color32,
    },
    Tile {
        x: Range<f64>,
        y: Range<f64>,
        colour: Color32,
    },
}

#[derive(Clone, Copy)]
pub(super) enum Swatch {
    Line,
    Band,
    Square,
}

impl Chart {
    /// In the theme's colours as they are now.
    pub(super) fn new(across: Axis, panels: Vec<Panel>) -> Self {
        let colours = theme::colours();
        Self { across, panels, legend: Vec::new(), scale: None, caption: String::new(), colours }
    }
}

impl Panel {
    pub(super) fn new(up: Axis, marks: Vec<Mark>) -> Self {
        Self { up, right: None, marks }
    }
}

impl Mark {
    /// Every height that it needs the axis to reach.
    pub(super) fn heights(&self) -> Vec<f64> {
        match self {
            Self::Line { points, .. } => points.iter().map(|point| point.1).collect(),
            Self::Band { spans, .. } => spans.iter().flat_map(|(_, y)| [y.start, y.end]).collect(),
            Self::Level { y, .. } | Self::Dot { at: (_, y), .. } => vec![*y],
            Self::ErrorBar { at: (_, y), reach, .. } => vec![y - reach, y + reach],
            Self::Tile { y, .. } => vec![y.start, y.end],
            Self::Event { .. } => Vec::new(),
        }
    }
}

/// For a share from 0 to 1. Viridis grows lighter all the way, so it also reads without its hues.
pub(super) fn shade(share: f64) -> Color32 {
    let share = if share.is_finite() { share.clamp(0.0, 1.0) } else { 0.0 };
    let colour = ColorMap::<_, f64>::get_color(&ViridisRGB, share);
    Color32::from_rgb(colour.0, colour.1, colour.2)
}
