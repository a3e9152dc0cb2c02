//! What Identify has found.

use egui::{RichText, ScrollArea, Ui};

use crate::gui::theme;
use crate::gui::widgets::{compact, quiet, sentence};
use crate::study::identify::LONGEST_PERIOD;
use crate::workbench::Finding;

const MOST_LINES: usize = 300;

pub(super) fn show(ui: &mut Ui, finding: Option<&Finding>) {
    let Some(Finding { identity, generation, is_selection, .. }) = finding else {
        ui.label(quiet("What Identify finds is listed here. It is in the Study tab."));
        return;
    };
    let subject = if *is_selection { "The selection" } else { "The board" };
    ui.label(quiet(format!("{subject}, at generation {}", compact(*generation))).small());
    let verdict = match identity.cycle {
        Some(cycle) if let Some(speed) = cycle.speed() => {
            format!("Spaceship of period {}, speed {speed}", cycle.period)
        }
        Some(cycle) if cycle.period > 1 => format!("Oscillator of period {}", cycle.period),
        None if !identity.is_empty => format!(
            "As a whole, it does not come back within {LONGEST_PERIOD} generations: it grows, spreads or is still changing"
        ),
        _ => sentence(identity.kind()),
    };
    ui.label(RichText::new(verdict).size(15.0).color(theme::colours().accent));
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        if let Some(code) = &identity.apgcode {
            ui.add(egui::Label::new(quiet(format!("apgcode {code}"))).wrap().selectable(true));
        }
        ui.spacing_mut().item_spacing.y = 2.0;
        for tally in identity.objects.iter().take(MOST_LINES) {
            ui.add(egui::Label::new(tally.to_string()).truncate());
        }
        if let more @ 1.. = identity.objects.len().saturating_sub(MOST_LINES) {
            ui.label(quiet(format!("and {more} other kinds")));
        }
    });
}
