//! Charts as plain data. plotters lays each one out, in the same way for the screen and for a file.

mod axis;
mod export;
mod layout;
mod raster;
mod screen;

pub(super) use axis::{Axis, Ticks};
pub(super) use layout::Placed;

use std::ops::Range;

use egui::Color32;
use plotters::style::colors::colormaps::{ColorMap, ViridisRGB};

use super::theme::{self, Colours};

pub(super) struct Chart {
    pub(super) across: Axis,
    /// The panels from the top down. They share the axis `across`.
    pub(super) panels: Vec<Panel>,
    pub(super) legend: Vec<(Swatch, Color32, String)>,
    /// What the colours of [`shade`] stand for.
    pub(super) scale: Option<Axis>,
    /// The caption, which only an exported file shows.
    pub(super) caption: String,
    colours: &'static Colours,
}

pub(super) struct Panel {
    pub(super) up: Axis,
    /// A second axis on the right. It is only labelled: all marks are placed by `up`.
    pub(super) right: Option<Axis>,
    pub(super) marks: Vec<Mark>,
}

/// Something drawn in a panel. Later marks are drawn over earlier ones.
pub(super) enum Mark {
    Line {
        points: Vec<(f64, f64)>,
        colour: Color32,
        width: f32,
    },
    /// A dotted horizontal line across the panel.
    Level {
        y: f64,
        colour: Color32,
    },
    /// A dashed vertical line, with a word on what happened there.
    Event {
        x: f64,
        text: String,
    },
    /// A shaded band, given as its range of heights at each x from left to right.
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
    /// Makes a chart in the colours of the present theme.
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
    /// The heights that the axis must reach to show this mark.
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

/// The colour for a share from 0 to 1. Viridis grows steadily lighter, so it also reads in grey.
pub(super) fn shade(share: f64) -> Color32 {
    let share = if share.is_finite() { share.clamp(0.0, 1.0) } else { 0.0 };
    let colour = ColorMap::<_, f64>::get_color(&ViridisRGB, share);
    Color32::from_rgb(colour.0, colour.1, colour.2)
}
