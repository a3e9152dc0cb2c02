//! One calm dark theme. The cells bring the colour; the controls have a single accent.

use egui::{Color32, CornerRadius, FontId, Stroke, TextStyle, vec2};

use crate::base::Colour;

pub(super) const BEYOND_THE_BOARD: Color32 = Color32::from_rgb(0x0d, 0x10, 0x16);
pub(super) const GAP: Color32 = Color32::from_rgb(0x12, 0x16, 0x1d);
pub(super) const PANEL: Color32 = Color32::from_rgb(0x20, 0x26, 0x31);
pub(super) const WELL: Color32 = Color32::from_rgb(0x16, 0x1b, 0x23);
pub(super) const CONTROL: Color32 = Color32::from_rgb(0x30, 0x39, 0x48);
pub(super) const CONTROL_HOVERED: Color32 = Color32::from_rgb(0x3e, 0x4a, 0x5d);
pub(super) const TEXT: Color32 = Color32::from_rgb(0xee, 0xf2, 0xf7);
pub(super) const QUIET_TEXT: Color32 = Color32::from_rgb(0xa6, 0xb1, 0xc2);
pub(super) const ACCENT: Color32 = Color32::from_rgb(0x6e, 0xe7, 0xc0);
pub(super) const ACCENT_DIM: Color32 = Color32::from_rgb(0x27, 0x59, 0x55);
pub(super) const ON_ACCENT: Color32 = Color32::from_rgb(0x04, 0x14, 0x10);
pub(super) const WARNING: Color32 = Color32::from_rgb(0xff, 0xcb, 0x6b);
pub(super) const ERROR: Color32 = Color32::from_rgb(0xff, 0x8f, 0x85);

pub(super) const RADIUS: u8 = 5;
pub(super) const SPACE: f32 = 5.0;
pub(super) const BUTTON_HEIGHT: f32 = 24.0;
pub(super) const ROW_HEIGHT: f32 = 20.0;

pub(super) fn colour(Colour([red, green, blue]): Colour) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

pub(super) fn apply(ctx: &egui::Context) {
    ctx.set_theme(egui::Theme::Dark);
    // The plus and minus keys zoom the board, not the controls.
    ctx.options_mut(|options| options.zoom_with_keyboard = false);
    ctx.style_mut_of(egui::Theme::Dark, |style| {
        style.text_styles.extend([
            (TextStyle::Small, FontId::proportional(11.5)),
            (TextStyle::Body, FontId::proportional(13.0)),
            (TextStyle::Button, FontId::proportional(13.0)),
            (TextStyle::Heading, FontId::proportional(18.0)),
        ]);
        style.interaction.selectable_labels = false;
        style.spacing.item_spacing = vec2(SPACE, SPACE);
        style.spacing.button_padding = vec2(4.0, 2.0);
        style.spacing.interact_size = vec2(ROW_HEIGHT, ROW_HEIGHT);
        style.spacing.tooltip_width = 260.0;
        style.spacing.scroll = egui::style::ScrollStyle {
            bar_width: 5.0,
            bar_inner_margin: 2.0,
            ..egui::style::ScrollStyle::solid()
        };

        let visuals = &mut style.visuals;
        visuals.panel_fill = PANEL;
        visuals.window_fill = PANEL;
        visuals.extreme_bg_color = WELL;
        visuals.warn_fg_color = WARNING;
        visuals.error_fg_color = ERROR;
        visuals.weak_text_color = Some(QUIET_TEXT);
        visuals.window_stroke = Stroke::new(1.0, CONTROL_HOVERED);
        visuals.selection.bg_fill = ACCENT_DIM;
        visuals.selection.stroke = Stroke::new(1.0, TEXT);
        // A blinking cursor would keep a paused window drawing.
        visuals.text_cursor.blink = false;
        let widgets = &mut visuals.widgets;
        for (widget, fill, outline) in [
            (&mut widgets.noninteractive, PANEL, Stroke::new(1.0, CONTROL)),
            (&mut widgets.inactive, CONTROL, Stroke::NONE),
            (&mut widgets.hovered, CONTROL_HOVERED, Stroke::NONE),
            (&mut widgets.open, CONTROL_HOVERED, Stroke::NONE),
            (&mut widgets.active, CONTROL_HOVERED, Stroke::new(1.0, ACCENT)),
        ] {
            widget.bg_fill = fill;
            widget.weak_bg_fill = fill;
            widget.bg_stroke = outline;
            widget.fg_stroke = Stroke::new(1.0, TEXT);
            widget.corner_radius = CornerRadius::same(RADIUS);
            widget.expansion = 0.0;
        }
    });
}
