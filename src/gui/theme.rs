//! Two calm themes. The cells bring the colour; the controls have a single accent.

use std::cell::Cell;

use egui::{Color32, CornerRadius, FontId, Stroke, TextStyle, Theme, vec2};

use casimulator_core::base::Colour;

pub(super) struct Colours {
    pub(super) beyond_the_board: Color32,
    pub(super) panel: Color32,
    pub(super) well: Color32,
    pub(super) control: Color32,
    pub(super) control_hovered: Color32,
    pub(super) text: Color32,
    pub(super) quiet_text: Color32,
    pub(super) accent: Color32,
    pub(super) accent_dim: Color32,
    pub(super) on_accent: Color32,
    pub(super) warning: Color32,
    pub(super) error: Color32,
}

const fn rgb(code: u32) -> Color32 {
    Color32::from_rgb((code >> 16) as u8, (code >> 8) as u8, code as u8)
}

/// The dark theme. Marks on a board use it in either theme, since a board keeps its own colours.
pub(super) const DARK: Colours = Colours {
    beyond_the_board: rgb(0x0d1016),
    panel: rgb(0x202631),
    well: rgb(0x161b23),
    control: rgb(0x303948),
    control_hovered: rgb(0x3e4a5d),
    text: rgb(0xeef2f7),
    quiet_text: rgb(0xa6b1c2),
    accent: rgb(0x6ee7c0),
    accent_dim: rgb(0x275955),
    on_accent: rgb(0x041410),
    warning: rgb(0xffcb6b),
    error: rgb(0xff8f85),
};

const LIGHT: Colours = Colours {
    beyond_the_board: rgb(0xd3d9e1),
    panel: rgb(0xf1f3f6),
    well: rgb(0xffffff),
    control: rgb(0xdce1e8),
    control_hovered: rgb(0xc3cbd7),
    text: rgb(0x161b23),
    quiet_text: rgb(0x4d5868),
    accent: rgb(0x00735a),
    accent_dim: rgb(0xa9e3d1),
    on_accent: rgb(0xffffff),
    warning: rgb(0x8a5200),
    error: rgb(0xb3261e),
};

pub(super) const RADIUS: u8 = 5;
pub(super) const SPACE: f32 = 5.0;
pub(super) const BUTTON_HEIGHT: f32 = 24.0;
pub(super) const ROW_HEIGHT: f32 = 20.0;

thread_local! {
    /// The theme in use. It can be thread-local, since a window is drawn by one thread.
    static CHOSEN: Cell<&'static Colours> = const { Cell::new(&DARK) };
}

pub(super) fn colours() -> &'static Colours {
    CHOSEN.get()
}

pub(super) fn choose(ctx: &egui::Context, is_light: bool) {
    CHOSEN.set(if is_light { &LIGHT } else { &DARK });
    ctx.set_theme(if is_light { Theme::Light } else { Theme::Dark });
}

/// Runs `make` with the light theme's colours if that is wanted, or else with the window's.
pub(super) fn with_light<T>(is_wanted: bool, make: impl FnOnce() -> T) -> T {
    let chosen = CHOSEN.replace(if is_wanted { &LIGHT } else { colours() });
    let made = make();
    CHOSEN.set(chosen);
    made
}

pub(super) fn colour(Colour([red, green, blue]): Colour) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

/// A state's colour, made as much lighter or darker as it takes to show as a line or as text.
pub(super) fn legible(own: Colour) -> Color32 {
    let Colours { panel, text, .. } = *colours();
    let mut mixes = (0..10).map(|tenths| colour(own).lerp_to_gamma(text, tenths as f32 / 10.0));
    mixes.find(|&mix| contrast(mix, panel) >= 3.5).unwrap_or(text)
}

/// The contrast of two colours from 1 to 21, as the Web Content Accessibility Guidelines define it.
pub(super) fn contrast(one: Color32, other: Color32) -> f32 {
    let [one, other] = [one, other].map(|colour| {
        let light = egui::Rgba::from(colour);
        0.2126 * light.r() + 0.7152 * light.g() + 0.0722 * light.b() + 0.05
    });
    one.max(other) / one.min(other)
}

pub(super) fn install(ctx: &egui::Context) {
    // The window handles the zoom keys itself, so as to grow with its text.
    ctx.options_mut(|options| options.zoom_with_keyboard = false);
    ctx.style_mut_of(Theme::Dark, |style| restyle(style, &DARK));
    ctx.style_mut_of(Theme::Light, |style| restyle(style, &LIGHT));
}

fn restyle(style: &mut egui::Style, colours: &Colours) {
    style.text_styles.extend([
        (TextStyle::Small, FontId::proportional(11.5)),
        (TextStyle::Body, FontId::proportional(13.0)),
        (TextStyle::Button, FontId::proportional(13.0)),
        (TextStyle::Heading, FontId::proportional(18.0)),
    ]);
    style.interaction.selectable_labels = false;
    style.scroll_animation = egui::style::ScrollAnimation::none();
    style.spacing.item_spacing = vec2(SPACE, SPACE);
    style.spacing.button_padding = vec2(4.0, 2.0);
    style.spacing.interact_size = vec2(ROW_HEIGHT, ROW_HEIGHT);
    style.spacing.tooltip_width = 260.0;
    style.spacing.scroll = egui::style::ScrollStyle {
        // Only a floating bar takes an opacity. This one is as steady as a solid one, and plainer to see.
        floating: true,
        bar_width: 5.0,
        floating_width: 5.0,
        floating_allocated_width: 7.0,
        bar_inner_margin: 2.0,
        foreground_color: true,
        dormant_handle_opacity: 0.5,
        active_handle_opacity: 0.5,
        interact_handle_opacity: 0.8,
        dormant_background_opacity: 1.0,
        active_background_opacity: 1.0,
        interact_background_opacity: 1.0,
        ..egui::style::ScrollStyle::solid()
    };

    let visuals = &mut style.visuals;
    visuals.panel_fill = colours.panel;
    visuals.window_fill = colours.panel;
    visuals.extreme_bg_color = colours.well;
    visuals.warn_fg_color = colours.warning;
    visuals.error_fg_color = colours.error;
    visuals.weak_text_color = Some(colours.quiet_text);
    visuals.window_stroke = Stroke::new(1.0, colours.control_hovered);
    visuals.selection.bg_fill = colours.accent_dim;
    visuals.selection.stroke = Stroke::new(1.0, colours.text);
    // A blinking cursor would keep a paused window drawing.
    visuals.text_cursor.blink = false;
    let widgets = &mut visuals.widgets;
    for (widget, fill, outline) in [
        (&mut widgets.noninteractive, colours.panel, Stroke::new(1.0, colours.control)),
        (&mut widgets.inactive, colours.control, Stroke::NONE),
        (&mut widgets.hovered, colours.control_hovered, Stroke::NONE),
        (&mut widgets.open, colours.control_hovered, Stroke::NONE),
        (&mut widgets.active, colours.control_hovered, Stroke::new(1.0, colours.accent)),
    ] {
        widget.bg_fill = fill;
        widget.weak_bg_fill = fill;
        widget.bg_stroke = outline;
        widget.fg_stroke = Stroke::new(1.0, colours.text);
        widget.corner_radius = CornerRadius::same(RADIUS);
        widget.expansion = 0.0;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_can_be_read_and_any_line_seen_in_both_themes() {
        for theme in [&DARK, &LIGHT] {
            for text in [theme.text, theme.quiet_text, theme.accent, theme.warning, theme.error] {
                assert!(contrast(text, theme.panel) >= 4.5, "{text:?}");
            }
            CHOSEN.set(theme);
            for own in [[0; 3], [255; 3], [0, 0, 128], [255, 255, 0]] {
                assert!(contrast(legible(Colour(own)), theme.well) >= 3.0, "{own:?}");
            }
        }
    }
}
