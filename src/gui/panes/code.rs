//! How a text looks: its colours, its line numbers, and a mistake pointed out in it.

use std::ops::Range;

use egui::text::{CCursor, LayoutJob};
use egui::text_edit::TextEditOutput;
use egui::{Align2, Color32, FontId, Margin, Rect, Shape, TextFormat, Ui, pos2};

use crate::gui::theme;
use crate::gui::widgets::{quiet, sentence};
use casimulator_core::base::{Colour, Error};
use casimulator_core::interface::{Highlight, Language};

/// The margin around the text, with room for the line numbers.
pub(super) const MARGIN: Margin = Margin { left: 28, right: 2, top: 6, bottom: 20 };

pub(super) fn font() -> FontId {
    FontId::monospace(12.0)
}

fn colour_of(part: Highlight) -> Color32 {
    let colours = theme::colours();
    match part {
        Highlight::Keyword => theme::legible(Colour([0xb4, 0x96, 0xf5])),
        Highlight::BuiltIn => theme::legible(Colour([0x62, 0xb4, 0xf0])),
        Highlight::Name => colours.accent,
        Highlight::Number => colours.warning,
        Highlight::Comment => colours.quiet_text.lerp_to_gamma(colours.well, 0.15),
        Highlight::Prose => colours.text,
        Highlight::Colour(own) => theme::legible(own),
    }
}

pub(super) fn coloured(text: &str, language: &Language, width: f32) -> LayoutJob {
    let (mut job, mut done) = (LayoutJob::default(), 0);
    job.wrap.max_width = width;
    let parts = (language.highlight)(text);
    let end = (text.len()..text.len(), Highlight::Prose);
    for (bytes, part) in parts.into_iter().chain([end]) {
        // Skip bad ranges, since the highlighter may come from another crate's language.
        if bytes.start < done || text.get(bytes.clone()).is_none() {
            continue;
        }
        let start = std::mem::replace(&mut done, bytes.end);
        for (bytes, part) in [(start..bytes.start, Highlight::Prose), (bytes, part)] {
            if !bytes.is_empty() || job.sections.is_empty() {
                job.append(&text[bytes], 0.0, TextFormat::simple(font(), colour_of(part)));
            }
        }
    }
    job
}

pub(super) fn number_the_lines(ui: &Ui, field: &TextEditOutput) {
    let colour = colour_of(Highlight::Comment).gamma_multiply(0.8);
    for (number, rows) in (1..).zip(field.galley.rows.split_inclusive(|row| row.ends_with_newline))
    {
        let place = pos2(field.galley_pos.x - 7.0, field.galley_pos.y + rows[0].rect().center().y);
        if ui.clip_rect().expand(10.0).contains(place) {
            ui.painter().text(place, Align2::RIGHT_CENTER, number, FontId::monospace(10.0), colour);
        }
    }
}

/// Shows a language's reference, in which `==` starts a heading and `--` explains the line above.
pub(super) fn reference(ui: &mut Ui, text: &str, language: &Language) {
    ui.spacing_mut().item_spacing.y = 1.0;
    for line in text.lines() {
        if let Some(heading) = line.strip_prefix("== ") {
            ui.add_space(6.0);
            ui.strong(heading);
        } else if let Some(words) = line.strip_prefix("-- ") {
            ui.label(quiet(words).small());
            ui.add_space(3.0);
        } else if !line.is_empty() {
            ui.add(
                egui::Label::new(coloured(line, language, ui.available_width())).selectable(true),
            );
        }
    }
}

/// Where in a text an error lies.
pub(super) struct Mistake {
    pub(super) characters: Range<usize>,
    pub(super) cause: String,
}

impl Mistake {
    pub(super) fn new(error: &Error, text: &str) -> Self {
        let Error::File { line: Some(line), cause, columns, .. } = error else {
            return Self { characters: 0..0, cause: sentence(&error.to_string()) };
        };
        let mut lengths = text.split('\n').map(|line| line.chars().count());
        let start: usize = lengths.by_ref().take(line.saturating_sub(1)).map(|it| it + 1).sum();
        let columns = columns.clone().unwrap_or(0..lengths.next().unwrap_or(0));
        Self { characters: start + columns.start..start + columns.end, cause: sentence(cause) }
    }

    /// Draws a wavy line under the mistake, and returns the place of its first character.
    pub(super) fn point_out(&self, ui: &Ui, field: &TextEditOutput) -> Rect {
        let place_of =
            |cursor| field.galley.pos_from_cursor(cursor).translate(field.galley_pos.to_vec2());
        let first =
            place_of(CCursor { prefer_next_row: true, ..CCursor::new(self.characters.start) });
        let (last, colours) = (place_of(CCursor::new(self.characters.end)), theme::colours());
        let right = ui.max_rect().right() - 6.0;
        let end =
            if last.top() > first.top() { right } else { last.right().max(first.left() + 6.0) };
        let wave = (0..=((end - first.left()) / 2.0) as u16).map(|nth| {
            pos2(
                first.left() + 2.0 * f32::from(nth),
                first.bottom() - 0.5 + f32::from(nth % 2) * 2.0,
            )
        });
        ui.painter().add(Shape::line(wave.collect(), (1.2, colours.error)));
        first
    }
}
