//! The creatures' figures and the states' icons, drawn at the exact size at which they are shown.

use std::collections::HashMap;
use std::sync::Arc;

use egui::{Color32, ColorImage, TextureHandle, TextureId, TextureOptions};

use casimulator_core::interface::{Figure, Icon, StateInfo};

/// The least cell pitch at which icons are shown, which is the same as in Golly.
pub(super) const LEAST_ICON_PITCH: f64 = 8.0;

const MOST_FIGURES: usize = 32;

/// The textures of figures and icons. Those of sizes that are no longer asked for are dropped.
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
        if self.figures.len() > MOST_FIGURES && !self.figures.contains_key(&(figure, side)) {
            self.figures.retain(|&(_, known), _| known == side || known.is_power_of_two());
        }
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
    let shade = |index: usize| {
        let at = [index % side, index / side].map(|nth| nth as f32 + 0.5 - side as f32 / 2.0);
        Color32::from_white_alpha((255.0 * figure.coverage(at, side as f32)) as u8)
    };
    ColorImage::new([side, side], (0..side * side).map(shade).collect())
}
