//! The creatures' figures and the states' icons, drawn at the exact size at which they are shown.

use std::collections::HashMap;
use std::sync::Arc;

use egui::{Color32, ColorImage, Pos2, TextureHandle, TextureId, TextureOptions, pos2};

use casimulator_core::interface::{Figure, Icon, StateInfo};

/// The least cell pitch, in points, at which a figure can be made out.
pub(super) const LEAST_PITCH: f64 = 11.5;
/// The least cell pitch at which icons are shown, which is the same as in Golly.
pub(super) const LEAST_ICON_PITCH: f64 = 8.0;
const SIDE: f32 = 13.0;

/// A line with round ends on a square of [`SIDE`]: x and y of each end, and the radius. Each is
/// drawn a second time, mirrored about the middle.
type Stroke = [f32; 5];

#[rustfmt::skip]
fn strokes(figure: Figure) -> &'static [Stroke] {
    match figure {
        Figure::Aunt => &[
            [6.5, 0.9, 6.5, 0.9, 0.9], [6.5, 3.0, 6.5, 3.0, 1.8],
            [6.5, 6.0, 6.5, 9.5, 1.3], [6.0, 6.5, 4.0, 10.0, 0.9], [4.0, 10.0, 6.5, 10.0, 1.0],
            [5.5, 5.8, 2.3, 7.3, 0.55], [5.5, 11.0, 5.5, 12.5, 0.5],
        ],
        Figure::Spider => &[
            [6.5, 8.0, 6.5, 8.4, 2.1], [6.5, 4.8, 6.5, 4.8, 1.4],
            [5.5, 4.5, 3.6, 2.6, 0.42], [3.6, 2.6, 3.8, 0.5, 0.42],
            [5.5, 5.4, 2.2, 4.6, 0.42], [2.2, 4.6, 0.6, 2.6, 0.42],
            [5.0, 7.0, 2.0, 7.4, 0.42], [2.0, 7.4, 0.6, 9.6, 0.42],
            [5.0, 8.6, 3.2, 10.2, 0.42], [3.2, 10.2, 3.2, 12.5, 0.42],
        ],
        Figure::Ant => &[
            [6.5, 3.0, 6.5, 3.0, 1.45], [6.5, 5.0, 6.5, 7.0, 0.9], [6.5, 10.0, 6.5, 11.0, 1.7],
            [5.8, 2.0, 4.2, 0.5, 0.35], [6.0, 5.6, 2.6, 3.8, 0.4], [6.0, 6.5, 2.0, 6.5, 0.4],
            [6.0, 7.2, 2.6, 10.0, 0.4],
        ],
        Figure::Beetle => &[
            [6.5, 7.6, 6.5, 9.2, 3.3], [6.5, 3.6, 6.5, 3.6, 1.5],
            [5.6, 2.8, 4.2, 1.6, 0.45], [4.2, 1.6, 5.2, 0.5, 0.45],
            [4.0, 6.0, 1.2, 4.6, 0.45], [4.0, 8.5, 0.6, 8.5, 0.45], [4.0, 10.4, 1.4, 12.2, 0.45],
        ],
        _ => &[[6.5, 6.5, 6.5, 6.5, 5.2]],
    }
}

/// The textures of figures and icons. Only those of the size last asked for are kept.
#[derive(Default)]
pub(super) struct Figures {
    figures: HashMap<(Figure, usize), TextureHandle>,
    icons: Vec<(Arc<Icon>, usize, TextureHandle)>,
}

impl Figures {
    /// A figure's texture, in white on a square of `side` pixels.
    pub(super) fn texture(
        &mut self,
        ctx: &egui::Context,
        figure: Figure,
        side: usize,
    ) -> TextureId {
        self.figures.retain(|&(_, known), _| known == side);
        let draw = || ctx.load_texture("figure", image(figure, side), TextureOptions::LINEAR);
        self.figures.entry((figure, side)).or_insert_with(draw).id()
    }

    pub(super) fn keep_icons_of(&mut self, states: &[StateInfo]) {
        let is_used = |icon| {
            states.iter().any(|state| state.icon.as_ref().is_some_and(|it| Arc::ptr_eq(it, icon)))
        };
        let kept = self.icons.iter().all(|it| is_used(&it.0));
        self.icons.truncate(if kept { usize::MAX } else { 0 });
    }

    pub(super) fn icon(&mut self, ctx: &egui::Context, icon: &Arc<Icon>, side: usize) -> TextureId {
        self.icons.retain(|it| it.1 == side);
        if let Some((.., texture)) = self.icons.iter().find(|it| Arc::ptr_eq(&it.0, icon)) {
            return texture.id();
        }
        let texture = ctx.load_texture("icon", scaled(icon, side), TextureOptions::LINEAR);
        self.icons.push_mut((icon.clone(), side, texture)).2.id()
    }
}

/// Scales an icon. A pixel is the mean of 4×4 samples, so thin lines neither vanish nor blur.
fn scaled(icon: &Icon, side: usize) -> ColorImage {
    let pixel = |index: usize| {
        let sample = |nth: usize| {
            let place =
                |pixel: usize, part: usize| (8 * pixel + 2 * part + 1) * icon.side / (8 * side);
            let [red, green, blue, opacity] = icon.pixels
                [place(index / side, nth / 4) * icon.side + place(index % side, nth % 4)];
            Color32::from_rgba_unmultiplied(red, green, blue, opacity).to_array()
        };
        let [red, green, blue, opacity] = [0, 1, 2, 3].map(|channel| {
            ((0..16).map(|nth| u32::from(sample(nth)[channel])).sum::<u32>() / 16) as u8
        });
        Color32::from_rgba_premultiplied(red, green, blue, opacity)
    };
    ColorImage::new([side, side], (0..side * side).map(pixel).collect())
}

fn image(figure: Figure, side: usize) -> ColorImage {
    let pixel = SIDE / side as f32;
    let shade = |index: usize| {
        let [x, y] = [index % side, index / side].map(|nth| (nth as f32 + 0.5) * pixel);
        let depths =
            strokes(figure).iter().map(|stroke| depth_in(*stroke, pos2(x.min(SIDE - x), y)));
        Color32::from_white_alpha((255.0 * (depths.fold(f32::MIN, f32::max) / pixel + 0.5)) as u8)
    };
    ColorImage::new([side, side], (0..side * side).map(shade).collect())
}

/// How far inside the stroke a place lies; outside it, that is negative.
fn depth_in([x1, y1, x2, y2, radius]: Stroke, at: Pos2) -> f32 {
    let (from, along) = (pos2(x1, y1), pos2(x2, y2) - pos2(x1, y1));
    let share = ((at - from).dot(along) / along.length_sq().max(1e-6)).clamp(0.0, 1.0);
    radius - at.distance(from + share * along)
}
