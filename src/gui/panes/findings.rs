//! What Identify has found.

use egui::{RichText, ScrollArea, Ui};

use crate::gui::action::Action;
use crate::gui::sketch;
use crate::gui::widgets::{compact, legend_entry, quiet, row, sentence};
use crate::gui::{commands, theme};
use casimulator_core::base::{Colour, Generation};
use casimulator_core::experiments::identify::{
    Fate, Identity, LONGEST_LIFE, LONGEST_PERIOD, Profile, Tally,
};
use casimulator_workbench::{Finding, Frame};

const MOST_LINES: usize = 300;
const MOST_MAPPED_CELLS: usize = 100_000;

pub(in crate::gui) fn fate_in_words(fate: Option<&Fate>, now: Generation) -> String {
    fate.map_or_else(
        || {
            format!(
                "It does not settle within {} generations, or grows too large to follow",
                compact(LONGEST_LIFE as u128)
            )
        },
        |fate| match *fate {
            Fate::Settles(at, period) => {
                let when = match at == now {
                    true => "It has settled".into(),
                    false => format!("It settles at generation {}", compact(at)),
                };
                if period > 1 { format!("{when}, with period {}", compact(period)) } else { when }
            }
            Fate::Dies(at) => format!("It dies out at generation {}", compact(at)),
            Fate::Grows(ref engine) => sentence(&format!(
                "{} of period {}, which never settles",
                fate.word(),
                engine.period
            )),
        },
    )
}

pub(super) fn show(
    ui: &mut Ui,
    frame: &Frame,
    actions: &mut Vec<Action>,
    finding: Option<&Finding>,
) {
    let current = finding.filter(|it| it.edition == frame.edition);
    let Some(Finding { identity, generation, is_selection, .. }) = current else {
        ui.label(quiet(match finding {
            Some(_) => "The board has been changed since it was identified.",
            None => "What Identify finds is listed here.",
        }));
        let [place] = row(ui, theme::BUTTON_HEIGHT, [1.0]);
        let again = egui::Button::new("Identify it now");
        return actions.extend(commands::IDENTIFY.styled(ui, place, frame, again));
    };
    let subject = if *is_selection { "The selection" } else { "The board" };
    ui.label(quiet(format!("{subject}, at generation {}", compact(*generation))).small());
    if frame.generation != *generation {
        let again = ui.button("The board has moved on: identify it again");
        actions.extend(again.clicked().then_some(Action::Identify));
    }
    for line in identity.name.map(sentence).into_iter().chain([verdict(identity, *generation)]) {
        ui.label(RichText::new(line).size(15.0).color(theme::colours().accent));
    }
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        if let Some(code) = &identity.apgcode {
            ui.add(egui::Label::new(quiet(format!("apgcode {code}"))).wrap().selectable(true));
        }
        identity.profile.iter().for_each(|it| profile(ui, frame, it));
        for tally in identity.objects.iter().take(MOST_LINES) {
            actions.extend(census_row(ui, frame, tally));
        }
        if let more @ 1.. = identity.objects.len().saturating_sub(MOST_LINES) {
            ui.label(quiet(format!("and {more} other kinds")));
        }
    });
}

fn verdict(identity: &Identity, now: Generation) -> String {
    match identity.cycle {
        Some(cycle) if let Some(speed) = cycle.speed() => {
            format!("Spaceship of period {}, speed {speed}", cycle.period)
        }
        Some(cycle) if cycle.period > 1 => format!("Oscillator of period {}", cycle.period),
        None if identity.fate.is_some() => fate_in_words(identity.fate.as_ref(), now),
        None if !identity.is_empty => format!(
            "As a whole, it does not come back within {LONGEST_PERIOD} generations: it grows, spreads or is still changing"
        ),
        _ => sentence(identity.kind()),
    }
}

fn profile(ui: &mut Ui, frame: &Frame, profile: &Profile) {
    let Profile { heat, modulus, size: (width, height), .. } = profile;
    let population = match profile.population.clone().into_inner() {
        (least, most) if least == most => least.to_string(),
        (least, most) => format!("{least} to {most}"),
    };
    let volatility =
        profile.volatility.map(|it| format!(", volatility {it:.2}")).unwrap_or_default();
    ui.label(format!("Heat {heat:.1}{volatility}, mod {modulus}, box {width}×{height}, population {population}")).on_hover_text(
        "Heat is the cells that change in a generation, and volatility the share that ever do. After its mod it is itself again, perhaps turned or mirrored.",
    );
    let mut periods: Vec<_> =
        profile.periods.iter().take(MOST_MAPPED_CELLS + 1).map(|it| it.1).collect();
    let is_mapped = periods.len() <= MOST_MAPPED_CELLS;
    periods.sort_unstable();
    periods.dedup();
    if is_mapped && periods.last().is_some_and(|&it| it > 1) {
        let colour = |period: u32| match periods.iter().rev().position(|&it| it == period) {
            Some(nth) if period > 1 => {
                theme::colour(Colour::of_hue((0.1 + 0.382 * nth as f32).fract()))
            }
            _ => egui::Color32::GRAY,
        };
        let [place] = row(ui, 190.0, [1.0]);
        sketch::paint(
            ui,
            place,
            frame.info.lattice,
            Colour::EMPTY,
            profile.periods.iter().map(|it| (it.0, colour(it.1))),
        );
        ui.horizontal_wrapped(|ui| {
            ui.label(quiet("Each cell's period:"));
            periods
                .iter()
                .for_each(|&period| legend_entry(ui, colour(period), period.to_string().into()));
        });
    }
}

/// Shows one kind of object in the census. Each click goes to the next such object on the board.
fn census_row(ui: &mut Ui, frame: &Frame, tally: &Tally) -> Option<Action> {
    const SIDE: f32 = 40.0;
    let [place] = row(ui, SIDE, [1.0]);
    let (picture, words) = place.split_left_right_at_x(place.left() + SIDE);
    let cells =
        tally.sample.iter().map(|&(at, state)| (at, theme::colour(frame.info.colour(state))));
    sketch::paint(ui, picture, frame.info.lattice, frame.info.colour(0), cells);
    let button = egui::Button::selectable(false, tally.to_string()).right_text("").truncate();
    let response = ui
        .place(words.with_min_x(words.left() + theme::SPACE), button)
        .accessible_name(tally.to_string())
        .on_hover_text(format!("{tally}\nGoes to one of them, and then to the next."));
    let now = tally.places.iter().position(|&it| Some(it) == frame.selection);
    let next = tally.places.get(now.map_or(0, |it| (it + 1) % tally.places.len()));
    next.filter(|_| response.clicked()).map(|&it| Action::Show(it))
}
