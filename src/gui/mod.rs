//! The window. It draws the workbench's frames and turns input into its commands. Only this module
//! knows egui, and only `platform` knows whether it is on a desktop or in a browser.

mod action;
mod app;
mod arrange_dialog;
mod board_list;
mod browser;
mod canvas;
mod chart;
mod clipboard;
mod commands;
mod creature_card;
mod data_dialog;
mod dialogs;
mod file_dialog;
mod finder;
mod help;
mod icons;
mod layout;
mod library;
mod notice;
mod panel;
mod panel_tabs;
mod panes;
pub(crate) mod platform;
mod plot;
mod quit;
mod share;
mod sketch;
mod slider;
mod tab_strip;
#[cfg(test)]
mod tests;
mod theme;
mod widgets;
mod window;

const CANVAS_SIDE: f32 = 600.0;
const PANEL_WIDTH: f32 = 200.0;
const WINDOW: [f32; 2] = [CANVAS_SIDE + PANEL_WIDTH, CANVAS_SIDE];
