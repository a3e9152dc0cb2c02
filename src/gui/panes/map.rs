//! A sweep as a map: a square for each pair of values, with a stripe for each run.

use egui::{Align2, Color32, Rect, Sense, StrokeKind, TextStyle, Ui, WidgetInfo, pos2, vec2};

use crate::automaton::Quantity;
use crate::gui::theme;
use crate::gui::widgets::{legend_entry, quiet};
use crate::study::sweep::Row;
use crate::workbench::{Experiment, Frame};

const NONE_LEFT: Color32 = Color32::from_rgb(0x08, 0x0a, 0x0e);
const LEGEND_HEIGHT: f32 = 66.0;

/// Returns the run that was clicked.
pub(super) fn show(ui: &mut Ui, frame: &Frame, experiment: &Experiment) -> Option<u64> {
    let (plan, font) = (&experiment.plan, TextStyle::Small.resolve(ui.style()));
    let ((across, columns), up) =
        plan.varied.split_last().map(|(last, rest)| (last, rest.first()))?;
    let (rows, repeats) = (up.map_or(1, |(_, values)| values.len()), plan.repeats as usize);
    let (whole, _) = ui.allocate_exact_size(
        (ui.available_size() - vec2(0.0, LEGEND_HEIGHT)).max(vec2(80.0, 80.0)),
        Sense::hover(),
    );
    let grid = Rect::from_min_max(whole.min + vec2(24.0, 18.0), whole.max - vec2(0.0, 32.0));
    let side =
        vec2(grid.width() / columns.len() as f32, (grid.height() / rows as f32).min(80.0)).floor();
    let square = |column: usize, row: usize| {
        let corner = grid.left_bottom() + vec2(column as f32, -1.0 - row as f32) * side;
        Rect::from_min_size(corner, side).shrink(1.0)
    };

    let painter = ui.painter().clone();
    let write = |at, anchor, text: &str| {
        painter.text(at, anchor, text, font.clone(), theme::colours().quiet_text)
    };
    write(pos2(grid.center().x, whole.bottom()), Align2::CENTER_BOTTOM, across);
    for (column, value) in
        columns.iter().enumerate().step_by((22.0 / side.x.max(1.0)).ceil() as usize)
    {
        write(square(column, 0).center_bottom() + vec2(0.0, 3.0), Align2::CENTER_TOP, value);
    }
    if let Some((name, values)) = up {
        write(pos2(whole.left(), square(0, rows - 1).top() - 4.0), Align2::LEFT_BOTTOM, name);
        for (row, value) in
            values.iter().enumerate().step_by((12.0 / side.y.max(1.0)).ceil() as usize)
        {
            write(square(0, row).left_center() - vec2(4.0, 0.0), Align2::RIGHT_CENTER, value);
        }
    }

    let (mut clicked, results) = (None, experiment.results());
    let (species, last) = (frame.info.species().count(), frame.series.last()?);
    let ending = |row: &Row| row.species.last().map_or(0.0, |it| it.last.as_float());
    let [least, most] =
        [f64::min, f64::max].map(|end| results.rows.iter().map(ending).reduce(end).unwrap_or(0.0));
    let shade = |value: f64| {
        let share = if most > least { (value - least) / (most - least) } else { 1.0 };
        (
            format!("{} {value:.3}", last.name),
            NONE_LEFT.lerp_to_gamma(theme::DARK.accent, share as f32),
        )
    };
    let fate = |row: &Row| if species == 0 { shade(ending(row)) } else { fate(frame, row) };
    for nth in 0..rows * columns.len() {
        let (column, row) = (nth % columns.len(), nth / columns.len());
        let (place, runs) = (square(column, row), nth * repeats..(nth + 1) * repeats);
        let edge =
            |stripe: usize| (place.left() + place.width() * stripe as f32 / repeats as f32).round();
        for (stripe, run) in runs.clone().enumerate() {
            let colour = results.rows.get(run).map_or(theme::colours().control, |row| fate(row).1);
            painter.rect_filled(
                place.with_min_x(edge(stripe)).with_max_x(edge(stripe + 1)),
                0.0,
                colour,
            );
        }
        let up = up.map(|(name, values)| format!(", {name} {}", values[row])).unwrap_or_default();
        let name = format!("{across} {}{up}", columns[column]);
        let response = ui.interact(place, ui.scope_id().with(nth), Sense::click());
        response.widget_info(|| WidgetInfo::labeled(egui::Role::Button, true, &name));
        let stripe = response
            .hover_pos()
            .map_or(0, |at| (1..repeats).filter(|&it| edge(it) <= at.x).count());
        if response.hovered() || response.has_focus() {
            painter.rect_stroke(place, 0.0, (1.5, theme::colours().text), StrokeKind::Outside);
        }
        let run = runs.start + stripe;
        let response = response.on_hover_ui(|ui| {
            ui.label(&name);
            results
                .rows
                .get(run)
                .map(|row| ui.label(format!("Seed {}: {}", row.seed, fate(row).0)));
            experiment
                .caution_for(run as u64)
                .map(|caution| ui.colored_label(theme::colours().warning, caution));
            ui.label(quiet("Click to watch this run."));
        });
        clicked = clicked.or(response.clicked().then_some(run as u64));
    }

    ui.horizontal_wrapped(|ui| {
        if species == 0 {
            return [least, most].map(shade).into_iter().for_each(|(name, colour)| {
                legend_entry(ui, colour, quiet(name).small());
            });
        }
        let lone = (0..species).map(|only| fate_of(frame, |nth| nth == only));
        for (name, colour) in
            [fate_of(frame, |_| true)].into_iter().chain(lone).chain([fate_of(frame, |_| false)])
        {
            legend_entry(ui, colour, quiet(name).small());
        }
    });
    ui.label(quiet("Each stripe is one run. Point at it for more, or click to watch it.").small());
    clicked
}

fn fate(frame: &Frame, row: &Row) -> (String, Color32) {
    fate_of(frame, |nth| {
        row.species.get(nth).is_some_and(|outcome| outcome.last != Quantity::Count(0))
    })
}

/// Coexistence is the lightest, so that the map reads without its hues too.
fn fate_of(frame: &Frame, is_left: impl Fn(usize) -> bool) -> (String, Color32) {
    let species = &frame.series[..frame.info.species().count()];
    let left: Vec<_> = species.iter().enumerate().filter(|&(nth, _)| is_left(nth)).collect();
    match left[..] {
        [] => ("none left".into(), NONE_LEFT),
        _ if left.len() == species.len() => ("coexist".into(), theme::DARK.accent),
        [(_, only), ..] => (
            format!("only {}", only.name),
            NONE_LEFT.lerp_to_gamma(theme::colour(only.colour), 0.6),
        ),
    }
}
