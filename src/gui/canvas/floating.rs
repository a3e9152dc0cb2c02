//! Paints the cells in hand in their own colours, and faintly what would come of them.

use std::sync::Arc;

use egui::{Color32, ColorImage, Shape, TextureOptions};

use super::paint::{BoardPainter, Textures};
use super::toolbox::Held;
use crate::gui::theme;
use crate::gui::widgets::add_polygon;
use casimulator_core::base::{Point, Rect};
use casimulator_core::interface::Picture;
use casimulator_workbench::{Clip, Mode};

/// From this pitch on, each cell is drawn in its own shape, unless there are very many.
const LEAST_PITCH: f64 = 3.0;
const MOST_SHAPES: usize = 60_000;
const FUTURE: Color32 = Color32::from_rgba_premultiplied(150, 75, 130, 160);

impl BoardPainter<'_> {
    pub(super) fn floating(self, held: &Held, textures: &mut Textures) {
        let Some((floating, place)) = self.frame.floating.as_ref().zip(held.place(self.frame))
        else {
            return;
        };
        let replaced = (held.placing.mode == Mode::Copy).then_some(place);
        for emptied in held.placing.lifted_from().into_iter().chain(replaced) {
            let (seen, ground) = (
                emptied.intersection(self.camera.visible()),
                theme::colour(self.frame.info.colour(0)),
            );
            self.painter.add(Shape::convex_polygon(
                self.corners(seen).into(),
                ground.gamma_multiply(0.85),
                egui::Stroke::NONE,
            ));
        }
        let exits = held.snapped(self.frame).map_or(&[][..], |it| &it.exits);
        for (ways, colour) in
            [(&floating.lanes[..], theme::DARK.accent), (exits, theme::DARK.warning)]
        {
            let line = |way: &[Point; 2]| {
                Shape::line_segment(
                    way.map(|at| self.centre(at)),
                    (1.0, colour.gamma_multiply(0.55)),
                )
            };
            self.painter.extend(ways.iter().map(line));
        }
        // In `And` mode the clip only masks the board, so the board shows through it.
        let mut painter = self.painter.clone();
        painter.set_opacity(if held.placing.mode == Mode::And { 0.35 } else { 1.0 });
        BoardPainter { painter: &painter, ..self }.clip(&floating.clip, place, textures);
        if let Some((_, picture)) = &floating.future {
            self.future(picture, textures);
        }
        self.outline(floating.clip.covering(place));
    }

    /// Fills the cells, each shrunk to `share` of its size.
    pub(super) fn fill(self, cells: impl Iterator<Item = (Point, Color32)>, share: f32) {
        let mut mesh = egui::Mesh::default();
        for (cell, colour) in cells {
            let (corners, centre) = (self.shape_of(cell), self.centre(cell));
            add_polygon(&mut mesh, corners.into_iter().map(|it| centre.lerp(it, share)), colour);
        }
        self.painter.add(mesh);
    }

    /// The clip's numbers that the board shows, each in its colour and as strong as its value.
    fn numbers_of(self, clip: &Clip) -> impl Iterator<Item = (Point, Color32)> {
        let shown = clip.numbers.iter().filter_map(move |(name, cells)| {
            let number = self.frame.info.numbers.iter().find(|it| it.name == *name)?;
            Some((theme::colour(number.colour), number.shown_between?, cells))
        });
        shown.flat_map(|(colour, [from, to], cells)| {
            let share = move |value: f64| ((value - from) / (to - from)).clamp(0.0, 1.0) as f32;
            let visible = cells.iter().filter(move |it| share(it.1) > 0.0);
            visible.map(move |&(at, value)| (at, colour.gamma_multiply(share(value))))
        })
    }

    fn clip(self, clip: &Arc<Clip>, place: Rect, textures: &mut Textures) {
        const LONGEST_SIDE: u64 = 1024;
        let colour = |at, state| {
            let brought = clip.newcomers.as_ref().and_then(|it| it.colours.get(usize::from(state)));
            theme::colour(
                clip.tints.get(&at).or(brought).copied().unwrap_or(self.frame.info.colour(state)),
            )
        };
        let on_board =
            |at: Point| Point::new(place.left.saturating_add(at.x), place.top.saturating_add(at.y));
        let visible = self.camera.visible();
        let seen = visible.moved_to(Point::new(
            visible.left.saturating_sub(place.left),
            visible.top.saturating_sub(place.top),
        ));
        let numbers = self.numbers_of(clip).filter(|it| seen.contains(it.0)).take(4 * MOST_SHAPES);
        self.fill(numbers.map(|(at, colour)| (on_board(at), colour)), 1.0);
        if let Some(cells) = (self.camera.pitch() >= LEAST_PITCH)
            .then(|| clip.cells.listed(seen, MOST_SHAPES))
            .flatten()
        {
            return self
                .fill(cells.into_iter().map(|(at, state)| (on_board(at), colour(at, state))), 0.9);
        }
        let live = clip.cells.bounding_box();
        let shrink = Picture::shrink_for(live.width.max(live.height), LONGEST_SIDE);
        textures.ghost.take_if(|(shown, _)| !Arc::ptr_eq(shown, clip));
        let (_, texture) = textures.ghost.get_or_insert_with(|| {
            let size =
                [live.width, live.height].map(|side| side.div_ceil(1 << shrink).max(1) as usize);
            let mut image = ColorImage::filled(size, Color32::TRANSPARENT);
            let mut plot = |x: i128, y: i128, colour| {
                let texel = |at: i128, edge: i64, side: usize| {
                    (((at - i128::from(edge)).max(0) >> shrink) as usize).min(side - 1)
                };
                image[(texel(x, live.left, size[0]), texel(y, live.top, size[1]))] = colour;
            };
            match shrink {
                ..4 => clip.cells.for_each_run(live, |run| {
                    run.cells().for_each(|at| plot(at.x.into(), at.y.into(), colour(at, run.state)))
                }),
                _ => {
                    clip.cells.for_each_square(shrink, |x, y| plot(x, y, colour(live.corner(), 1)))
                }
            }
            (clip.clone(), self.painter.ctx().load_texture("ghost", image, TextureOptions::NEAREST))
        });
        self.stretch(
            texture.id(),
            self.corners(live.moved_to(on_board(live.corner()))),
            Color32::WHITE,
        );
    }

    fn future(self, picture: &Arc<Picture>, textures: &mut Textures) {
        let (area, columns, texels) = (picture.area(), picture.columns(), picture.texels());
        if self.camera.pitch() >= LEAST_PITCH && picture.shrink() == 0 {
            let cell = |nth: usize| {
                (
                    Point::new(
                        area.left + (nth % columns) as i64,
                        area.top + (nth / columns) as i64,
                    ),
                    FUTURE,
                )
            };
            return self
                .fill((0..texels.len()).filter(|&nth| texels[nth].state != 0).map(cell), 0.65);
        } else if texels.is_empty() {
            return;
        }
        textures.future.take_if(|(shown, _)| !Arc::ptr_eq(shown, picture));
        let (_, texture) = textures.future.get_or_insert_with(|| {
            let pixels =
                texels.iter().map(|it| if it.state == 0 { Color32::TRANSPARENT } else { FUTURE });
            let image = ColorImage::new([columns, picture.rows()], pixels.collect());
            (
                picture.clone(),
                self.painter.ctx().load_texture("future", image, TextureOptions::NEAREST),
            )
        });
        self.stretch(texture.id(), self.corners(area), Color32::WHITE);
    }
}
