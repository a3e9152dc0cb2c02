//! A chart as a PNG or SVG file.

use std::io::{self, Write};
use std::sync::Arc;

use egui::epaint::Primitive;
use egui::{LayerId, Pos2, RawInput, Rect, Vec2, vec2};
use image::RgbImage;
use image::codecs::png::PngEncoder;
use plotters::prelude::{IntoDrawingArea, SVGBackend};

use super::layout::{Layout, PIXELS_PER_POINT};
use super::{Chart, raster};
use casimulator_workbench::{Figure, FigureFormat, Saving};

/// The size of an exported chart's text, in points.
const TEXT_SIZE: f32 = 14.0;
const PNG_SCALE: f32 = 2.0;

impl Chart {
    /// The chart as something to save. `name` goes into its file's suggested name.
    pub(in crate::gui) fn saving(self, name: &'static str, format: FigureFormat) -> Saving {
        let write = move |format, out: &mut dyn Write| match format {
            FigureFormat::Png => self.write_png(out),
            FigureFormat::Svg => self.write_svg(out),
        };
        Saving::Figure(Figure { name, write: Arc::new(write) }, format)
    }

    /// The exported size in points. It has the shape of a slide, unless there are many panels.
    fn size(&self) -> Vec2 {
        vec2(880.0, (180.0 + 110.0 * self.panels.len() as f32).max(520.0))
    }

    fn write_svg(&self, out: &mut dyn Write) -> io::Result<()> {
        let (mut text, size, pixels) = (String::new(), self.size(), self.size() * PIXELS_PER_POINT);
        let root = SVGBackend::with_string(&mut text, (pixels.x as u32, pixels.y as u32))
            .into_drawing_area();
        Layout { chart: self, root, text_size: TEXT_SIZE, has_caption: true }
            .draw()
            .map_err(io::Error::other)?;
        // Make the SVG open at its size in points, and keep spikes off jagged curves.
        let sized = |size: Vec2| format!(r#"<svg width="{}" height="{}""#, size.x, size.y);
        out.write_all(
            text.replacen(&sized(pixels), &(sized(size) + r#" stroke-linejoin="round""#), 1)
                .as_bytes(),
        )
    }

    fn write_png(&self, out: &mut dyn Write) -> io::Result<()> {
        let (ctx, place) = (egui::Context::default(), Rect::from_min_size(Pos2::ZERO, self.size()));
        crate::gui::platform::add_fonts(&ctx);
        // The theme decides how heavy the letters are.
        ctx.set_theme(if self.colours.well.intensity() > 0.5 {
            egui::Theme::Light
        } else {
            egui::Theme::Dark
        });
        let mut input = RawInput { screen_rect: Some(place), ..RawInput::default() };
        input.viewports.entry(input.viewport_id).or_default().native_pixels_per_point =
            Some(PNG_SCALE);
        let mut output = ctx.run_pass(input, |ctx| {
            self.paint(&ctx.layer_painter(LayerId::background()), place, TEXT_SIZE, true);
        });
        output.textures_delta.clear();
        let (atlas, pixels) = (ctx.fonts(|fonts| fonts.image()), self.size() * PNG_SCALE);
        let mut image = RgbImage::new(pixels.x as u32, pixels.y as u32);
        for clipped in ctx.tessellate(std::mem::take(&mut output.shapes), PNG_SCALE) {
            if let Primitive::Mesh(mesh) = clipped.primitive {
                raster::fill(&mut image, &mesh, &atlas, PNG_SCALE);
            }
        }
        image.write_with_encoder(PngEncoder::new(out)).map_err(io::Error::other)
    }
}
