//! Paints over the board what the tool in hand is about to do.

use std::sync::Arc;

use egui::{Color32, ColorImage, Pos2, StrokeKind, TextureOptions, Vec2};

use super::paint::{BoardPainter, Textures, WHOLE_TEXTURE};
use super::toolbox::{Drag, Tool, Toolbox};
use crate::automaton::Picture;
use crate::base::{Point, Rect};
use crate::gui::theme;
use crate::workbench::Clip;

impl Textures {
    fn ghost(&mut self, ctx: &egui::Context, clip: &Arc<Clip>) -> egui::TextureId {
        const LONGEST_SIDE: u64 = 1024;
        self.ghost.take_if(|(shown, _)| !Arc::ptr_eq(shown, clip));
        let (_, texture) = self.ghost.get_or_insert_with(|| {
            let shrink = Picture::shrink_for(clip.width.max(clip.height), LONGEST_SIDE);
            let size =
                [clip.width, clip.height].map(|side| side.div_ceil(1 << shrink).max(1) as usize);
            let mut pixels = vec![Color32::TRANSPARENT; size[0] * size[1]];
            for (at, ..) in &clip.cells {
                pixels[(at.y >> shrink) as usize * size[0] + (at.x >> shrink) as usize] =
                    Color32::WHITE;
            }
            (
                clip.clone(),
                ctx.load_texture("ghost", ColorImage::new(size, pixels), TextureOptions::NEAREST),
            )
        });
        texture.id()
    }
}

impl BoardPainter<'_> {
    pub(super) fn tools(
        self,
        tools: &mut Toolbox,
        textures: &mut Textures,
        pointer: Option<Point>,
    ) {
        let (pitch, faint) = (self.camera.pitch() as f32, theme::DARK.text.gamma_multiply(0.45));
        let square = |at: Point| self.on_screen(Rect::new(at.x, at.y, 1, 1));
        if let Some(clip) = &tools.held {
            // Under the strip or the panel there is no pointer, and a turn should still be seen.
            let place = clip.around(
                pointer.unwrap_or(self.camera.board_from_canvas(self.camera.canvas() / 2.0)),
            );
            let (texture, tint) =
                (textures.ghost(self.painter.ctx(), clip), theme::DARK.warning.gamma_multiply(0.7));
            self.painter.image(texture, self.on_screen(place), WHOLE_TEXTURE, tint);
            return self.outline(place);
        }
        match (tools.drag, tools.selection(self.frame)) {
            (Drag::Figure { from, to, brush }, _) => {
                let stroke = ((brush.width as f32 * pitch).max(1.0), faint);
                match tools.tool {
                    Tool::Line => {
                        self.painter.line_segment([from, to].map(|at| square(at).center()), stroke)
                    }
                    _ => self.painter.rect_stroke(
                        square(from).union(square(to)),
                        0.0,
                        stroke,
                        StrokeKind::Inside,
                    ),
                };
            }
            (Drag::Move { from, to, .. }, _) => {
                let (whole, from) = (self.picture_place().0, self.on_screen(from));
                let (seen, by) = (from.intersect(whole), self.on_screen(to).min - from.min);
                let share = |at: Pos2| ((at - whole.min) / whole.size()).to_pos2();
                if let Some(texture) = textures.board.as_ref().filter(|_| seen.is_positive()) {
                    let part = egui::Rect::from_min_max(share(seen.min), share(seen.max));
                    self.painter.image(
                        texture.handle.id(),
                        seen.translate(by),
                        part,
                        Color32::from_white_alpha(190),
                    );
                }
                self.outline(to);
            }
            (_, Some(selection)) => self.outline(selection),
            _ => {}
        }
        let Some(cell) = pointer.filter(|&cell| {
            !tools.pans(self.frame, self.camera.pitch())
                && self.frame.info.extent.rect().contains(cell)
        }) else {
            return;
        };
        let width = if matches!(tools.tool, Tool::Fill | Tool::Select) {
            1
        } else {
            tools.pen(self.frame).width
        };
        let mut square = square(cell);
        if width > 1 {
            let middle = if width % 2 == 0 { square.min } else { square.center() };
            self.painter.circle_stroke(middle, width as f32 * pitch / 2.0, (1.0, faint));
        } else if self.camera.gap() > 0.0 {
            square.max -= Vec2::splat(self.gap());
            self.painter.rect_stroke(
                square,
                0.0,
                (1.0, theme::DARK.quiet_text),
                StrokeKind::Outside,
            );
        }
    }

    fn outline(self, area: Rect) {
        let place = self.on_screen(area).intersect(self.painter.clip_rect().expand(4.0));
        if !place.is_negative() {
            let (fill, line) =
                (theme::DARK.warning.gamma_multiply(0.07), (1.0, theme::DARK.warning));
            self.painter.rect(place, 0.0, fill, line, StrokeKind::Inside);
        }
    }
}
