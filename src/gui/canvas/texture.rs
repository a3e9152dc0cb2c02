//! A picture on the graphics card, with at most one dot for each pixel of the screen.

use std::sync::Arc;

use egui::{Color32, ColorImage, TextureHandle, TextureOptions};

use crate::gui::theme;
use casimulator_core::base::Colour;
use casimulator_core::interface::Picture;
use casimulator_workbench::Frame;

/// The share of its colour that a pixel gets for one live texel among empty ones.
const FAINTEST: f32 = 0.55;
const MOST_SPECKS: usize = 24;

pub(super) struct BoardTexture {
    pub(super) handle: TextureHandle,
    picture: Arc<Picture>,
    /// Whether it shows only the ground, for sprites to be drawn over.
    is_bare: bool,
    /// The pixels that a texel takes along one side, if that is less than 1.
    pub(super) scale: f64,
    /// The few lit texels of a shrunk picture that is otherwise empty, which are easily missed.
    pub(super) specks: Vec<usize>,
}

impl BoardTexture {
    /// Brings `texture` up to date. An empty picture leaves it `None`.
    pub(super) fn update(
        texture: &mut Option<Self>,
        ctx: &egui::Context,
        frame: &Frame,
        pitch: f64,
        pixels_per_texel: f64,
    ) {
        let (picture, scale) = (&frame.picture, pixels_per_texel.clamp(0.25, 1.0));
        let is_bare = picture.sprites_at(pitch).is_some();
        if texture.as_ref().is_some_and(|it| {
            Arc::ptr_eq(&it.picture, picture) && (it.scale, it.is_bare) == (scale, is_bare)
        }) {
            return;
        }
        let (old, background) = (texture.take(), frame.info.colour(0));
        let Some(image) = (if scale < 1.0 {
            reduced(picture, scale, background)
        } else {
            image_at(picture, pitch)
        }) else {
            return;
        };
        let is_smooth = frame.info.ui.is_smooth && frame.info.lattice.has_squares();
        let options = if is_smooth { TextureOptions::LINEAR } else { TextureOptions::NEAREST };
        let handle = match old {
            Some(Self { mut handle, .. }) => {
                handle.set(image, options);
                handle
            }
            None => ctx.load_texture("board", image, options),
        };
        let is_zoomed_out = picture.shrink() > 0 || scale <= 0.75;
        let texels = picture.texels().iter().enumerate().take_while(|_| is_zoomed_out);
        let mut specks: Vec<_> = texels
            .filter(|(_, texel)| texel.state != 0)
            .map(|(index, _)| index)
            .take(MOST_SPECKS + 1)
            .collect();
        specks.truncate(if specks.len() > MOST_SPECKS { 0 } else { MOST_SPECKS });
        *texture = Some(Self { handle, picture: picture.clone(), is_bare, scale, specks });
    }
}

pub(in crate::gui) fn image_of(picture: &Picture) -> Option<ColorImage> {
    image_at(picture, 1.0)
}

fn image_at(picture: &Picture, pitch: f64) -> Option<ColorImage> {
    let pixels: Vec<_> = picture.colours_at(pitch).map(theme::colour).collect();
    (!pixels.is_empty()).then(|| ColorImage::new([picture.columns(), picture.rows()], pixels))
}

/// Scales a picture down. A pixel gets the mean of its texels, but a lone live texel still shows.
fn reduced(picture: &Picture, scale: f64, background: Colour) -> Option<ColorImage> {
    let (columns, rows) = (picture.columns(), picture.rows());
    let firsts = |texels: usize| -> Vec<usize> {
        let starts = (0..).map(|pixel| (f64::from(pixel) / scale).ceil() as usize);
        starts.take_while(|&first| first < texels).chain([texels]).collect()
    };
    let (lefts, tops) = (firsts(columns), firsts(rows));
    let mut pixels: Vec<Color32> = Vec::with_capacity(lefts.len() * tops.len());
    for down in tops.windows(2) {
        for across in lefts.windows(2) {
            let (mut lit, mut sums) = (0, [0_u32; 3]);
            for row in down[0]..down[1] {
                for texel in picture.texels()[row * columns..][across[0]..across[1]]
                    .iter()
                    .filter(|it| it.colour != background)
                {
                    lit += 1;
                    sums = std::array::from_fn(|channel| {
                        sums[channel] + u32::from(texel.colour.0[channel])
                    });
                }
            }
            let all = (down[1] - down[0]) * (across[1] - across[0]);
            pixels.push(theme::colour(match lit {
                0 => background,
                _ => background.towards(
                    Colour(sums.map(|sum| (sum / lit) as u8)),
                    (lit as f32 / all as f32).max(FAINTEST),
                ),
            }));
        }
    }
    (!pixels.is_empty()).then(|| ColorImage::new([lefts.len() - 1, tops.len() - 1], pixels))
}

#[cfg(test)]
mod tests {
    use super::*;
    use casimulator_core::base::{Extent, Rect};
    use casimulator_core::interface::{Info, StateInfo};

    #[test]
    fn a_lone_cell_lights_one_pixel_wherever_it_is() {
        let info = Info::new("", Extent::Plane, vec![StateInfo::new("", Colour::EMPTY, ' ')]);
        for (scale, side) in [(0.5, 10), (0.6, 12), (0.99, 19)] {
            for cell in 0..400 {
                let mut picture = Picture::new(&info, Rect::new(0, 0, 20, 20), 0);
                picture.texels_mut()[cell].colour = Colour([255; 3]);
                let image = reduced(&picture, scale, Colour::EMPTY).unwrap();
                let lit = (0..side * side).filter(|&at| image[(at % side, at / side)].r() > 128);
                assert_eq!((lit.count(), image.width()), (1, side));
            }
        }
    }
}
