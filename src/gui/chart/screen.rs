//! Lets plotters draw with egui's painter.

use std::convert::Infallible;

use egui::epaint::TextShape;
use egui::{
    Align, Align2, Color32, FontId, Mesh, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Ui, vec2,
};
use plotters::drawing::IntoDrawingArea;
use plotters_backend::text_anchor::{HPos, VPos};
use plotters_backend::{
    BackendColor, BackendCoord, BackendStyle, BackendTextStyle, DrawingBackend, DrawingErrorKind,
    FontTransform,
};

use super::layout::{LINE_HEIGHT, Layout, PIXELS_PER_POINT};
use super::{Chart, Placed};

const TEXT_SIZE: f32 = 11.5;

impl Chart {
    /// Draws the chart. Returns its panels' places on the screen, or none if there is no room.
    pub(in crate::gui) fn show(&self, ui: &Ui, place: Rect) -> Vec<Placed> {
        self.paint(&ui.painter_at(place), place, TEXT_SIZE, false)
    }

    pub(super) fn paint(
        &self,
        painter: &Painter,
        place: Rect,
        text_size: f32,
        has_caption: bool,
    ) -> Vec<Placed> {
        if place.size().min_elem() < 4.0 * text_size {
            return Vec::new();
        }
        let root = Backend { painter, place }.into_drawing_area();
        let mut placed =
            Layout { chart: self, root, text_size, has_caption }.draw().unwrap_or_default();
        placed.iter_mut().for_each(|it| it.rect = it.rect.translate(place.min.to_vec2()));
        placed
    }
}

struct Backend<'a> {
    painter: &'a Painter,
    place: Rect,
}

type Done<T = ()> = Result<T, DrawingErrorKind<Infallible>>;

fn colour(BackendColor { alpha, rgb: (red, green, blue) }: BackendColor) -> Color32 {
    Color32::from_rgba_unmultiplied(red, green, blue, (alpha * 255.0).round() as u8)
}

fn stroke(style: &impl BackendStyle) -> Stroke {
    Stroke::new(style.stroke_width() as f32 / PIXELS_PER_POINT, colour(style.color()))
}

fn font(style: &impl BackendTextStyle) -> FontId {
    FontId::proportional(style.size() as f32 / PIXELS_PER_POINT / LINE_HEIGHT)
}

impl Backend<'_> {
    fn position(&self, (x, y): BackendCoord) -> Pos2 {
        self.place.min + vec2(x as f32, y as f32) / PIXELS_PER_POINT
    }

    fn add(&self, shape: impl Into<Shape>) -> Done {
        self.painter.add(shape);
        Ok(())
    }
}

impl DrawingBackend for Backend<'_> {
    type ErrorType = Infallible;

    fn get_size(&self) -> (u32, u32) {
        let size = self.place.size() * PIXELS_PER_POINT;
        (size.x as u32, size.y as u32)
    }

    fn ensure_prepared(&mut self) -> Done {
        Ok(())
    }

    fn present(&mut self) -> Done {
        Ok(())
    }

    fn draw_pixel(&mut self, at: BackendCoord, fill: BackendColor) -> Done {
        self.draw_rect(at, (at.0 + 1, at.1 + 1), &fill, true)
    }

    fn draw_line<S: BackendStyle>(
        &mut self,
        from: BackendCoord,
        to: BackendCoord,
        style: &S,
    ) -> Done {
        self.add(Shape::line_segment([from, to].map(|it| self.position(it)), stroke(style)))
    }

    fn draw_rect<S: BackendStyle>(
        &mut self,
        one: BackendCoord,
        other: BackendCoord,
        style: &S,
        is_filled: bool,
    ) -> Done {
        let rect = Rect::from_two_pos(self.position(one), self.position(other));
        self.add(match is_filled {
            true => Shape::rect_filled(rect, 0.0, colour(style.color())),
            false => Shape::rect_stroke(rect, 0.0, stroke(style), StrokeKind::Inside),
        })
    }

    fn draw_path<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(
        &mut self,
        path: I,
        style: &S,
    ) -> Done {
        let mut points: Vec<_> = path.into_iter().map(|it| self.position(it)).collect();
        points.dedup();
        // egui draws a spike where a line turns straight back, so the line is broken there.
        let turns_back =
            |it: &[Pos2]| (it[1] - it[0]).normalized().dot((it[2] - it[1]).normalized()) < -0.9;
        let mut start = 0;
        for end in
            (1..points.len()).filter(|&nth| points.get(nth - 1..nth + 2).is_none_or(turns_back))
        {
            self.add(Shape::line(points[start..=end].into(), stroke(style)))?;
            start = end;
        }
        Ok(())
    }

    fn draw_circle<S: BackendStyle>(
        &mut self,
        centre: BackendCoord,
        radius: u32,
        style: &S,
        is_filled: bool,
    ) -> Done {
        let (centre, radius) = (self.position(centre), radius as f32 / PIXELS_PER_POINT);
        self.add(match is_filled {
            true => Shape::circle_filled(centre, radius, colour(style.color())),
            false => Shape::circle_stroke(centre, radius, stroke(style)),
        })
    }

    /// A chart's only polygons are bands: out along the top, and back along the bottom.
    fn fill_polygon<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(
        &mut self,
        corners: I,
        style: &S,
    ) -> Done {
        let mut mesh = Mesh::default();
        corners
            .into_iter()
            .for_each(|it| mesh.colored_vertex(self.position(it), colour(style.color())));
        let count = mesh.vertices.len() as u32;
        for top in 1..count / 2 {
            let bottom = count - 1 - top;
            mesh.add_triangle(top - 1, top, bottom);
            mesh.add_triangle(top - 1, bottom, bottom + 1);
        }
        self.add(mesh)
    }

    fn draw_text<S: BackendTextStyle>(&mut self, text: &str, style: &S, at: BackendCoord) -> Done {
        let galley = self.painter.layout_no_wrap(text.into(), font(style), colour(style.color()));
        let across = match style.anchor().h_pos {
            HPos::Left => Align::Min,
            HPos::Center => Align::Center,
            HPos::Right => Align::Max,
        };
        let down = match style.anchor().v_pos {
            VPos::Top => Align::Min,
            VPos::Center => Align::Center,
            VPos::Bottom => Align::Max,
        };
        let degrees: f32 = match style.transform() {
            FontTransform::None => 0.0,
            FontTransform::Rotate90 => 90.0,
            FontTransform::Rotate180 => 180.0,
            FontTransform::Rotate270 => 270.0,
        };
        let anchor = Align2([across, down]);
        let corner = anchor.anchor_size(self.position(at), galley.size()).min;
        self.add(
            TextShape::new(corner, galley, colour(style.color()))
                .with_angle_and_anchor(degrees.to_radians(), anchor),
        )
    }

    fn estimate_text_size<S: BackendTextStyle>(&self, text: &str, style: &S) -> Done<(u32, u32)> {
        let size =
            self.painter.layout_no_wrap(text.into(), font(style), colour(style.color())).size()
                * PIXELS_PER_POINT;
        Ok((size.x.ceil() as u32, size.y.ceil() as u32))
    }
}
