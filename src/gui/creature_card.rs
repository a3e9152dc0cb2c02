//! The card in the canvas's corner that tells of the creature that is followed.

use egui::{Align2, Pos2, Rect, RichText, ScrollArea, Ui, Vec2};

use super::action::Action;
use super::canvas::name_of_one;
use super::icons;
use super::theme::{self, ROW_HEIGHT};
use super::widgets::{count_row, grouped, inside, legend_entry, quiet, row};
use casimulator_core::base::error::printable;
use casimulator_core::interface::Quantity;
use casimulator_workbench::{Followed, Frame, Presence};

const WIDTH: f32 = 140.0;

/// Shows the creature's card, or else says how to choose one. The card makes way for the creature.
pub(super) fn show(
    ctx: &egui::Context,
    canvas: Rect,
    frame: &Frame,
    creature: Option<Pos2>,
) -> Option<Action> {
    let (id, room) = (egui::Id::unique("followed"), canvas.shrink(6.0));
    let size = ctx.memory(|memory| memory.area_rect(id)).map_or(Vec2::ZERO, |it| it.size());
    let usual = Align2::RIGHT_BOTTOM.align_size_within_rect(size, room).expand(12.0);
    let is_in_the_way = creature.is_some_and(|it| usual.contains(it));
    let corner = if is_in_the_way { Align2::RIGHT_TOP } else { Align2::RIGHT_BOTTOM };
    let area = egui::Area::new(id).fade_in(false).constrain_to(canvas);
    let area = area.pivot(corner).fixed_pos(corner.pos_in_rect(&room));
    let plate =
        egui::Frame::popup(&ctx.global_style()).fill(theme::colours().panel.gamma_multiply(0.92));
    let card = |ui: &mut Ui| {
        ui.set_width(WIDTH);
        ui.spacing_mut().item_spacing.y = 1.0;
        let [title, cross] = row(ui, ROW_HEIGHT, [WIDTH - 25.0, 20.0]);
        let mut title = inside(ui, title);
        title.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
        match &frame.followed {
            Some(followed) => {
                let kind = frame
                    .info
                    .states
                    .get(usize::from(followed.state))
                    .map_or("creature", name_of_one);
                let name = format!("{} #{}", printable(kind), followed.id);
                legend_entry(
                    &mut title,
                    theme::colour(frame.info.colour(followed.state)),
                    name.into(),
                );
                let height = canvas.height() / 2.0;
                ScrollArea::vertical()
                    .max_height(height)
                    .min_scrolled_height(height)
                    .show(ui, |ui| facts(ui, followed));
            }
            None => {
                title.label("Follow");
                ui.label(quiet("Click a creature."));
            }
        }
        let cross = icons::close_button(ui, cross, "Stop following");
        cross.on_hover_text("Stops following. (Esc)").clicked().then_some(Action::StopFollowing)
    };
    area.show(ctx, |ui| plate.show(ui, card).inner).inner
}

fn facts(ui: &mut Ui, followed: &Followed) {
    let absence = match followed.presence {
        Presence::Alive => None,
        Presence::Dead => Some(format!(
            "It has died. At generation {} it had:",
            grouped(followed.place.generation)
        )),
        Presence::Unborn => Some("It is not born yet.".into()),
    };
    if let Some(words) = absence {
        ui.label(RichText::new(words).color(theme::colours().warning));
    }
    if followed.presence != Presence::Unborn {
        let numbers = followed.numbers.iter().map(|(name, value)| (name.as_str(), *value));
        for (name, value) in numbers.chain([("heading", followed.heading.round())]) {
            count_row(ui, None, name, Quantity::Real(value.into()));
        }
    }
}
