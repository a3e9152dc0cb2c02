//! The small live plot of the counts, with a word on where the board is heading.

use egui::{Align2, Label, RichText, Sense, Shape, TextStyle, Ui, pos2, vec2};

use super::action::Action;
use super::panes::Pane;
use super::theme;
use super::widgets::{inside, rounded};
use casimulator_core::interface::Series;
use casimulator_workbench::Frame;

const HEIGHT: f32 = 44.0;
/// How many samples are plotted, which is about four cycles of the garden.
const SAMPLES: usize = 240;

pub(super) fn show(ui: &mut Ui, frame: &Frame, actions: &mut Vec<Action>) {
    let spare = ((ui.ctx().content_rect().height() - super::CANVAS_SIDE) / 2.0).clamp(0.0, 120.0);
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT + spare), Sense::click());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, "Population plot"));
    actions.extend(response.clicked().then_some(Action::Open(Pane::Plot)));
    let painter = ui.painter_at(rect);
    painter.rect_filled(rect, theme::RADIUS, theme::colours().well);
    if response.hovered() || response.has_focus() {
        painter.rect_stroke(
            rect,
            theme::RADIUS,
            (1.0, theme::colours().control_hovered),
            egui::StrokeKind::Inside,
        );
    }
    let end = frame.series_history.samples_up_to(frame.generation);
    let samples = end.saturating_sub(SAMPLES)..end;
    if samples.len() < 2 {
        let font = TextStyle::Small.resolve(ui.style());
        painter.text(
            rect.center(),
            Align2::CENTER_CENTER,
            "RUN draws the counts here",
            font,
            theme::colours().quiet_text,
        );
        return;
    }
    let mut inner = rect.shrink(5.0);
    let scales = || {
        (frame.series.len() > 1).then(|| {
            RichText::new("each to its own scale").size(10.0).color(theme::colours().quiet_text)
        })
    };
    if let Some(caption) = outlook(frame)
        .map(|words| RichText::new(words).small().color(theme::colours().warning))
        .or_else(scales)
    {
        let line = inner.with_max_y(inner.top() + 12.0).translate(vec2(0.0, -3.0));
        let mut slot = inside(ui, line);
        slot.spacing_mut().interact_size.y = 0.0;
        slot.add(Label::new(caption).truncate());
        inner.min.y = line.bottom() + 3.0;
    }
    let mut tip = "Click for the large plot.".to_owned();
    // A young run grows in from the left.
    let step = inner.width() / (samples.len().max(SAMPLES / 4) - 1) as f32;
    let x_of = |sample: usize| inner.left() + (sample - samples.start) as f32 * step;
    let in_view = frame.series_history.generation(samples.start)..=frame.generation;
    for mark in frame.series_history.marks().iter().filter(|it| in_view.contains(&it.generation)) {
        let sample = frame.series_history.samples_up_to(mark.generation).saturating_sub(1);
        painter.vline(
            x_of(sample.max(samples.start)),
            inner.y_range(),
            (1.0, theme::colours().warning),
        );
    }
    for (nth, series) in frame.series.iter().enumerate() {
        // Each line has its own height, or the few predators would lie flat under the many prey.
        let spread = frame.series_history.spread(nth, samples.clone());
        let (floor, peak) = (spread.least.min(0.0), spread.most.max(0.0));
        let point = |sample: usize| {
            let share = ((frame.series_history.count(nth, sample) - floor)
                / (1.15 * (peak - floor)).max(f64::MIN_POSITIVE)) as f32;
            pos2(x_of(sample), inner.bottom() - share * inner.height())
        };
        painter.add(Shape::line(
            samples.clone().map(point).collect(),
            (1.3, theme::legible(series.colour)),
        ));
        tip += &format!(
            "\nThe line for {} goes from {} to {}.",
            series.name,
            rounded(floor),
            rounded(peak)
        );
    }
    response.on_hover_text(tip);
}

fn outlook(frame: &Frame) -> Option<String> {
    // A model's ground comes and goes, and does not die out.
    let has_ground = frame.info.states.iter().any(|it| it.is_counted);
    let living =
        &frame.series[..if has_ground { frame.info.species().count() } else { frame.series.len() }];
    let has_lived = |nth| {
        frame
            .series_history
            .spread(nth, 0..frame.series_history.samples_up_to(frame.generation))
            .most
            > 0.0
    };
    let gone = living
        .iter()
        .enumerate()
        .filter(|&(nth, _)| !has_ground || has_lived(nth))
        .map(|it| it.1)
        .find(|series| series.count() == Some(0))
        .filter(|_| frame.info.capabilities.can_die_out);
    Some(match (gone, frame.cycle) {
        (Some(_), _) if living.iter().filter_map(Series::count).all(|count| count == 0) => {
            "Everything has died out".into()
        }
        (Some(species), _) => match species.name.ends_with('s') {
            true => format!("No {} are left", species.name),
            false => format!("No {} is left", species.name),
        },
        (None, Some(cycle)) if cycle.moves() => {
            format!("Travels, with period {}", cycle.period)
        }
        (None, Some(cycle)) if cycle.period == 1 => "Nothing changes any more".into(),
        (None, cycle) => format!("Repeats every {} generations", cycle?.period),
    })
}
