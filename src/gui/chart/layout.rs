//! Draws a chart with plotters, on whatever backend it is given.

use std::ops::Range;

use egui::{Color32, Pos2, Rect, pos2};
use plotters::coord::Shift;
use plotters::coord::ranged1d::{KeyPointHint, NoDefaultFormatting, ValueFormatter};
use plotters::element::DashedPathElement;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::{Axis, Chart, Mark, Panel, Swatch, Ticks, shade};

/// plotters counts in whole pixels. Curves are smooth when this many of them make a point.
pub(super) const PIXELS_PER_POINT: f32 = 4.0;
/// plotters gives a font's size as the height of its line, which is this many ems.
pub(super) const LINE_HEIGHT: f32 = 1.24;
const BAND_OPACITY: f64 = 0.25;

type Area<B> = DrawingArea<B, Shift>;
type Drawn<T, B> = Result<T, DrawingAreaErrorKind<<B as DrawingBackend>::ErrorType>>;

/// Where a panel's marks went, in points.
pub(in crate::gui) struct Placed {
    pub(in crate::gui) rect: Rect,
    across: Axis,
    up: Axis,
}

impl Placed {
    pub(in crate::gui) fn values_at(&self, at: Pos2) -> (f64, f64) {
        let (x, y) = (at.x - self.rect.left(), self.rect.bottom() - at.y);
        let (x, y) = (x / self.rect.width(), y / self.rect.height());
        (self.across.value_at(x.into()), self.up.value_at(y.into()))
    }

    pub(in crate::gui) fn position_of(&self, (x, y): (f64, f64)) -> Pos2 {
        self.rect.lerp_inside([self.across.share_of(x) as f32, 1.0 - self.up.share_of(y) as f32])
    }
}

/// An axis with its marks chosen.
#[derive(Clone)]
struct Ruler(Axis, Vec<(f64, String)>);

impl Ranged for Ruler {
    type FormatOption = NoDefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, (from, to): (i32, i32)) -> i32 {
        from + (self.0.share_of(*value).clamp(0.0, 1.0) * f64::from(to - from)).round() as i32
    }

    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        self.1.iter().map(|mark| mark.0).filter(|_| !hint.weight().allow_light_points()).collect()
    }

    fn range(&self) -> Range<f64> {
        self.0.range.clone()
    }
}

impl ValueFormatter<f64> for Ruler {
    fn format_ext(&self, value: &f64) -> String {
        self.1.iter().find(|mark| mark.0 == *value).map(|mark| mark.1.clone()).unwrap_or_default()
    }
}

fn pixels(points: f32) -> i32 {
    (points * PIXELS_PER_POINT).round() as i32
}

fn ink(colour: Color32) -> RGBAColor {
    let [red, green, blue, alpha] = colour.to_srgba_unmultiplied();
    RGBAColor(red, green, blue, f64::from(alpha) / 255.0)
}

fn pen(colour: Color32, width: f32) -> ShapeStyle {
    ink(colour).stroke_width(pixels(width) as u32)
}

pub(super) struct Layout<'a, B: DrawingBackend> {
    pub(super) chart: &'a Chart,
    pub(super) root: Area<B>,
    /// The size of the text, in points.
    pub(super) text_size: f32,
    pub(super) has_caption: bool,
}

impl<B: DrawingBackend> Layout<'_, B> {
    /// Draws the chart. Returns the panels' places within the root, or none if there is no room.
    pub(super) fn draw(&self) -> Drawn<Vec<Placed>, B> {
        let Chart { across, panels, scale, colours, .. } = self.chart;
        let (line, margin) = (self.line(), pixels(self.text_size / 2.0));
        self.root.fill(&ink(colours.well))?;
        let mut area = self.root.margin(margin, margin, margin, margin);
        if self.has_caption {
            area = self.caption(&area)?;
        }
        area = self.legend(&area)?;
        let (width, height) = area.dim_in_pixel();
        let below = 2 * line + pixels(4.0);
        let each = (height as i32 - below) / panels.len().max(1) as i32;
        let ruler_up = |axis: &Axis| {
            let spacing = if matches!(axis.ticks, Ticks::Named(_)) { line } else { 2 * line };
            Ruler(axis.clone(), axis.marks((each / spacing).clamp(3, 30) as usize))
        };
        let room_for = |axis: &Axis| self.widest(&ruler_up(axis)) + line + pixels(8.0);
        let left = panels.iter().map(|panel| room_for(&panel.up)).max().unwrap_or(0);
        let bar = scale.as_ref().map_or(0, |scale| room_for(scale) + 2 * line);
        let rights = panels.iter().filter_map(|panel| panel.right.as_ref()).map(room_for);
        // The last label across sticks out by half its width.
        let label = self.widest(&Ruler(across.clone(), across.marks(8)));
        let right = rights.max().unwrap_or(if bar > 0 { 0 } else { label / 2 });
        let length = width as i32 - left - right - bar;
        if each < 2 * line || length < 2 * line {
            return Ok(Vec::new());
        }
        let spacing =
            label + if matches!(across.ticks, Ticks::Named(_)) { line / 2 } else { 2 * line };
        let mut across = Ruler(across.clone(), across.marks((length / spacing) as usize));
        // A short axis gets more marks than were asked for, so that it has two.
        let least_share = f64::from(self.widest(&across) + line / 2) / f64::from(length);
        across.1 = across.0.thinned(across.1, least_share);

        let (mut rest, beside) = area.split_horizontally(width as i32 - bar);
        if let Some(scale) = scale {
            self.colour_bar(
                &beside.margin(line / 2, below, line, 0),
                ruler_up(scale),
                bar - 2 * line,
            )?;
        }
        let mut placed = Vec::new();
        for (nth, panel) in panels.iter().enumerate() {
            let below = if nth + 1 == panels.len() { below } else { 0 };
            let own;
            (own, rest) = rest.split_vertically(each + below);
            let rulers = (across.clone(), ruler_up(&panel.up), panel.right.as_ref().map(ruler_up));
            placed.push(self.panel(
                &own.margin(line / 2, 0, 0, 0),
                panel,
                rulers,
                [left, right, below],
            )?);
        }
        Ok(placed)
    }

    fn line(&self) -> i32 {
        pixels(self.text_size * LINE_HEIGHT)
    }

    fn font(&self, colour: Option<Color32>) -> TextStyle<'static> {
        let colour = ink(colour.unwrap_or(self.chart.colours.text));
        ("sans-serif", self.line()).into_font().color(&colour)
    }

    fn width_of(&self, text: &str) -> i32 {
        self.root.estimate_text_size(text, &self.font(None)).map_or(0, |size| size.0 as i32)
    }

    fn widest(&self, ruler: &Ruler) -> i32 {
        ruler.1.iter().map(|mark| self.width_of(&mark.1)).max().unwrap_or(0)
    }

    fn shortened(&self, text: &str, room: i32) -> String {
        let (mut kept, width) = (text.to_owned(), self.width_of(text));
        if width > room {
            let share = room.max(0) as usize * text.chars().count() / width as usize;
            kept = text.chars().take(share.saturating_sub(2)).chain(['…']).collect();
        }
        kept
    }

    /// Draws the caption at the foot, and returns the area above it.
    fn caption(&self, area: &Area<B>) -> Drawn<Area<B>, B> {
        let (width, height) = area.dim_in_pixel();
        let mut lines = Vec::<String>::new();
        for word in self.chart.caption.split_inclusive(' ') {
            match lines
                .last_mut()
                .filter(|line| self.width_of(&format!("{line}{word}")) < width as i32)
            {
                Some(line) => *line += word,
                None => lines.push(word.into()),
            }
        }
        lines.truncate(5);
        let (above, foot) =
            area.split_vertically(height as i32 - lines.len() as i32 * self.line() - pixels(8.0));
        for (nth, line) in (0..).zip(&lines) {
            let font = self.font(Some(self.chart.colours.quiet_text));
            foot.draw_text(line.trim_end(), &font, (0, pixels(8.0) + nth * self.line()))?;
        }
        Ok(above)
    }

    /// Draws the legend in at most the top third, and returns the area below it.
    fn legend(&self, area: &Area<B>) -> Drawn<Area<B>, B> {
        let ((width, height), line) = (area.dim_in_pixel(), self.line());
        let (mut x, mut y, key) = (0, 0, line * 4 / 3);
        for (swatch, colour, text) in &self.chart.legend {
            let text = self.shortened(text, width as i32 - key);
            let length = key + self.width_of(&text);
            if x > 0 && x + length > width as i32 {
                if y + 2 * line > height as i32 / 3 {
                    area.draw_text("…", &self.font(None), (x - line * 2 / 3, y))?;
                    break;
                }
                (x, y) = (0, y + line);
            }
            let (middle, square) =
                (y + line / 2, [(x + line / 4, y + line / 8), (x + line, y + line * 7 / 8)]);
            match swatch {
                Swatch::Square => {
                    area.draw(&Rectangle::new(square, ink(*colour).filled()))?;
                    area.draw(&Rectangle::new(square, pen(self.chart.colours.quiet_text, 1.0)))?
                }
                Swatch::Band => {
                    let band = [(x, square[0].1), square[1]];
                    area.draw(&Rectangle::new(band, ink(*colour).mix(BAND_OPACITY).filled()))?
                }
                Swatch::Line => {}
            }
            if !matches!(swatch, Swatch::Square) {
                area.draw(&PathElement::new([(x, middle), (x + line, middle)], pen(*colour, 2.0)))?;
            }
            area.draw_text(
                &text,
                &self.font(None).pos(Pos::new(HPos::Left, VPos::Center)),
                (x + key, middle),
            )?;
            x += length + line;
        }
        Ok(area.margin(if self.chart.legend.is_empty() { 0 } else { y + line }, 0, 0, 0))
    }

    fn colour_bar(&self, area: &Area<B>, ruler: Ruler, labels: i32) -> Drawn<(), B> {
        const STEPS: u8 = 64;
        let (scale, side) =
            (ruler.0.clone(), Ruler(Axis::over("", Ticks::Real, [0.0, 1.0]), Vec::new()));
        let mut bar = ChartBuilder::on(area)
            .right_y_label_area_size(labels)
            .build_cartesian_2d(side, ruler)?;
        bar.draw_series((0..STEPS).map(|nth| {
            let share = f64::from(nth) / f64::from(STEPS);
            // Each shade reaches the top and is overdrawn by the next, so that no seam shows.
            let corners = [(0.0, scale.value_at(share)), (1.0, scale.range.end)];
            Rectangle::new(corners, ink(shade(f64::from(nth) / f64::from(STEPS - 1))).filled())
        }))?;
        bar.configure_mesh()
            .disable_mesh()
            .axis_style(pen(self.chart.colours.quiet_text, 0.75))
            .set_all_tick_mark_size(pixels(2.5))
            .label_style(self.font(None))
            .y_desc(self.shortened(&scale.title, area.dim_in_pixel().1 as i32))
            .draw()
    }

    /// Draws one panel. `left`, `right` and `below` are the room for the axes' labels.
    fn panel(
        &self,
        area: &Area<B>,
        panel: &Panel,
        (across, up, on_the_right): (Ruler, Ruler, Option<Ruler>),
        [left, right, below]: [i32; 3],
    ) -> Drawn<Placed, B> {
        let (colours, (width, height)) = (self.chart.colours, area.dim_in_pixel());
        let title =
            |axis: &Axis| self.shortened(&axis.title, height as i32 - below + self.line() / 2);
        let mut builder = ChartBuilder::on(area);
        builder.y_label_area_size(left).x_label_area_size(below);
        match on_the_right {
            Some(_) => builder.right_y_label_area_size(right),
            None => builder.margin_right(right),
        };
        let second = on_the_right.unwrap_or_else(|| up.clone());
        let mut plot =
            builder.build_cartesian_2d(across.clone(), up)?.set_secondary_coord(across, second);
        let (axis_pen, tick) = (pen(colours.quiet_text, 0.75), pixels(2.5));
        // The x axis's title is drawn separately, or it would take the y axis's colour.
        plot.configure_mesh()
            .bold_line_style(pen(colours.control, 0.75))
            .axis_style(axis_pen)
            .set_all_tick_mark_size(tick)
            .x_label_style(self.font(None))
            .y_label_style(self.font(panel.up.colour))
            .axis_desc_style(self.font(panel.up.colour))
            .y_desc(title(&panel.up))
            .draw()?;
        if below > 0 {
            let (font, middle) = (
                self.font(None).pos(Pos::new(HPos::Center, VPos::Top)),
                (left + width as i32 - right) / 2,
            );
            let room = 2 * middle.min(width as i32 - middle);
            area.draw_text(
                &self.shortened(&self.chart.across.title, room),
                &font,
                (middle, height as i32 - self.line()),
            )?;
        }
        if let Some(axis) = &panel.right {
            plot.configure_secondary_axes()
                .axis_style(axis_pen)
                .set_all_tick_mark_size(tick)
                .label_style(self.font(axis.colour))
                .axis_desc_style(self.font(axis.colour))
                .y_desc(title(axis))
                .draw()?;
        }
        self.marks(plot.plotting_area(), panel)?;
        let (x, y) = plot.plotting_area().get_pixel_range();
        let corner = |x: i32, y: i32| pos2(x as f32, y as f32) / PIXELS_PER_POINT;
        let rect = Rect::from_two_pos(corner(x.start, y.start), corner(x.end, y.end));
        Ok(Placed { rect, across: self.chart.across.clone(), up: panel.up.clone() })
    }

    fn marks(
        &self,
        area: &DrawingArea<B, Cartesian2d<Ruler, Ruler>>,
        panel: &Panel,
    ) -> Drawn<(), B> {
        let (across, up, colours) = (&self.chart.across.range, &panel.up.range, self.chart.colours);
        let mut events = 0;
        for mark in &panel.marks {
            match *mark {
                Mark::Line { ref points, colour, width } => {
                    area.draw(&PathElement::new(points.clone(), pen(colour, width)))?
                }
                Mark::Level { y, colour } => {
                    let ends = [(across.start, y), (across.end, y)];
                    area.draw(&DashedPathElement::new(
                        ends,
                        pixels(1.5),
                        pixels(5.0),
                        pen(colour, 1.0),
                    ))?
                }
                Mark::Event { x, ref text } => {
                    let (ends, dashes) =
                        ([(x, up.start), (x, up.end)], pen(colours.quiet_text, 1.0));
                    area.draw(&DashedPathElement::new(ends, pixels(4.0), pixels(3.0), dashes))?;
                    let (x, top) = area.map_coordinate(&ends[1]);
                    let (room, length) =
                        (area.get_pixel_range().0, self.width_of(text) + pixels(4.0));
                    let left = if x + length < room.end {
                        x + pixels(1.0)
                    } else {
                        (x - length - pixels(1.0)).max(room.start)
                    };
                    let top = top + events % 3 * self.line();
                    if !text.is_empty() {
                        let corners = [(left, top), (left + length, top + self.line())];
                        self.root
                            .draw(&Rectangle::new(corners, ink(colours.well).mix(0.8).filled()))?;
                        self.root.draw_text(text, &self.font(None), (left + pixels(2.0), top))?;
                    }
                    events += 1;
                }
                Mark::Band { ref spans, colour } => {
                    let (upper, lower) = (
                        spans.iter().map(|(x, y)| (*x, y.end)),
                        spans.iter().map(|(x, y)| (*x, y.start)),
                    );
                    area.draw(&Polygon::new(
                        upper.chain(lower.rev()).collect::<Vec<_>>(),
                        ink(colour).mix(BAND_OPACITY),
                    ))?
                }
                Mark::Dot { at, colour, radius } => {
                    area.draw(&Circle::new(at, pixels(radius), ink(colour).filled()))?
                }
                Mark::ErrorBar { at: (x, y), reach, colour } => {
                    let (style, width) = (pen(colour, 1.25).filled(), pixels(7.0) as u32);
                    area.draw(&ErrorBar::new_vertical(x, y - reach, y, y + reach, style, width))?
                }
                Mark::Tile { ref x, ref y, colour } => area.draw(&Rectangle::new(
                    [(x.start, y.end), (x.end, y.start)],
                    ink(colour).filled(),
                ))?,
            }
        }
        Ok(())
    }
}
