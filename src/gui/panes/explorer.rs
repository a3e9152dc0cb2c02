//! Small live boards under other rules. A click on one gives its rule to the user's board.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, TryRecvError};

use egui::{ScrollArea, TextureHandle, TextureOptions, Ui};

use crate::gui::action::Action;
use crate::gui::canvas::image_of;
use crate::gui::platform;
use crate::gui::sketch;
use crate::gui::theme;
use crate::gui::widgets::{buttons, quiet};
use casimulator_core::base::{Size, Stop};
use casimulator_core::catalog::Setup;
use casimulator_core::experiments::explore::{Reach, explore};
use casimulator_core::interface::{CellularAutomaton, Edit, Picture};
use casimulator_workbench::{Frame, ListCommand};

const BOARDS: usize = 9;
const SIDE: u32 = 60;
/// The seconds between two steps, and the steps until the next soup.
const STEP_TIME: f64 = 0.06;
const LIFE: u128 = 250;

#[derive(Default)]
pub(super) struct ExplorerPane {
    boards: Vec<(Box<dyn CellularAutomaton>, Option<TextureHandle>)>,
    coming: Option<Receiver<Box<dyn CellularAutomaton>>>,
    /// The search for boards ends once this is dropped.
    is_wanted: Arc<()>,
    has_looked: bool,
    last_step: f64,
}

impl ExplorerPane {
    pub(super) fn show(&mut self, ui: &mut Ui, frame: &Frame, actions: &mut Vec<Action>) {
        let reach = buttons(
            ui,
            [
                (
                    "Neighbouring rules",
                    "Those that differ from the board's in one count, or else in two. If it has no counts, Life's.",
                    Reach::Neighbouring,
                ),
                ("Random rules", "With the same neighbourhood and states.", Reach::Random),
            ],
        );
        if let Some(reach) = reach.or((!self.has_looked).then_some(Reach::Neighbouring)) {
            self.look(frame, reach);
        }
        match self.coming.as_ref().map(Receiver::try_recv) {
            Some(Ok(board)) => self.boards.push((board, None)),
            Some(Err(TryRecvError::Disconnected)) => self.coming = None,
            _ => {}
        }
        ui.label(quiet(match (&self.coming, self.boards.len()) {
            (Some(_), _) => "Looking for rules that neither die nor explode…",
            (None, 0) => "All that were tried die or explode. Try random rules.",
            _ => "A click gives the board that rule.",
        }));
        let now = ui.input(|input| input.time);
        let is_due = now >= self.last_step + STEP_TIME;
        self.last_step = if is_due { now } else { self.last_step };
        ui.ctx().request_repaint_after_secs(STEP_TIME as f32);
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing = egui::Vec2::splat(10.0);
            let side = sketch::side_near(ui, 2.0 * SIDE as f32);
            ui.horizontal_wrapped(|ui| {
                for (board, texture) in &mut self.boards {
                    if is_due || texture.is_none() {
                        *texture = step(&mut **board)
                            .map(|it| ui.ctx().load_texture("rule", it, TextureOptions::NEAREST));
                    }
                    let rule = &board.info().rule;
                    let (response, place) = sketch::tile(
                        ui,
                        side,
                        [rule, name_of(frame, rule)],
                        2,
                        *rule == frame.info.rule,
                    );
                    texture.iter().for_each(|it| egui::Image::new(it).paint_at(ui, place));
                    ui.painter().rect_stroke(
                        place,
                        0.0,
                        (1.0, theme::colours().quiet_text),
                        egui::StrokeKind::Inside,
                    );
                    actions.extend(
                        response
                            .on_hover_text(rule)
                            .clicked()
                            .then(|| ListCommand::UseRule(rule.clone(), None).into()),
                    );
                }
            });
        });
    }

    fn look(&mut self, frame: &Frame, reach: Reach) {
        let (sender, receiver) = mpsc::channel();
        *self = Self { coming: Some(receiver), has_looked: true, ..Self::default() };
        let (rule, setup, mut count) =
            (frame.info.rule.clone(), Setup::new().registry(frame.registry.clone()), 0);
        let wanted = Arc::downgrade(&self.is_wanted);
        platform::in_background("explorer", async move || {
            let is_over = || wanted.strong_count() == 0;
            // An error only means fewer boards.
            let _ = explore(&rule, reach, &setup, rand::random(), Stop::when(&is_over), |rule| {
                let board =
                    setup.clone().rule(rule).size(Size::square(SIDE)).density(0.45).random();
                count += 1;
                board.is_ok_and(|it| sender.send(it.automaton).is_ok()) && count < BOARDS
            })
            .await;
        });
    }
}

fn name_of<'a>(frame: &'a Frame, rule: &str) -> &'a str {
    frame.kind.rules.iter().find(|it| it.rule == rule).map_or("", |it| &it.name)
}

fn step(board: &mut dyn CellularAutomaton) -> Option<egui::ColorImage> {
    match board.generation() {
        ..LIFE => board.advance(1, Stop::NEVER).ok()?,
        _ => board.edit(Edit::Randomize(rand::random())).ok()?,
    }
    let mut picture = Picture::new(board.info(), board.area(), 0);
    board.draw(&mut picture);
    image_of(&picture.tiled(board.info().lattice, 240.0))
}
