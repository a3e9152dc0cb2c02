//! The system's clipboard, and the strip that shows while pasted cells wait to be put down.

use std::sync::Arc;

use super::action::Action;
use super::canvas::Held;
use super::notice::strip;
use super::{platform, theme};
use casimulator_core::base::Orientation;
use casimulator_core::base::error::quoted;
use casimulator_core::formats::old_rules;
use casimulator_core::interface::Pattern;
use casimulator_workbench::{
    Clip, FileCommand, Frame, ListCommand, OnSelection, Opening, Report, Taken,
};

#[derive(Default)]
pub(super) struct Clipboard {
    /// Our own last copy. Its cells have colours and margins that its text does not.
    copied: Option<(String, Arc<Clip>)>,
    /// How many more passes to wait for the system's answer. It gives none if it has no text.
    patience: Option<u8>,
    /// Whether the text that was asked for is to open in a new tab.
    is_for_a_tab: bool,
}

impl Clipboard {
    pub(super) fn copy(&mut self, ctx: &egui::Context, text: String, clip: Arc<Clip>) {
        ctx.copy_text(text.clone());
        self.copied = Some((text, clip));
    }

    pub(super) fn ask(&mut self, ctx: &egui::Context, in_a_tab: bool) {
        self.is_for_a_tab = in_a_tab;
        self.patience = platform::ask_to_paste(ctx);
    }

    pub(super) fn paste(&mut self, text: String) -> Action {
        self.patience = None;
        if std::mem::take(&mut self.is_for_a_tab) || Pattern::is_a_whole_text(&text) {
            return FileCommand::OpenBeside(Opening::Pasted(text)).into();
        }
        if let Some(rule) = old_rules::standing_alone(&text) {
            return ListCommand::UseRule(rule.name.clone(), Some(rule)).into();
        }
        let clip = match &self.copied {
            Some((ours, clip)) if ours.lines().eq(text.lines()) => Ok(clip.clone()),
            _ => Clip::read(&text).map(Arc::new),
        };
        clip.map_or_else(|error| Action::Tell(error.into()), Action::Hold)
    }

    pub(super) fn wait(&mut self, ctx: &egui::Context) -> Option<Action> {
        self.patience = self.patience?.checked_sub(1);
        ctx.request_repaint();
        let advice =
            "The clipboard has no text. Copy a pattern first: RLE, plaintext or an apgcode.";
        self.patience.is_none().then(|| match self.copied.clone() {
            Some((ours, _)) => self.paste(ours),
            None => {
                self.is_for_a_tab = false;
                Action::Tell(Report::Warning(advice.into()))
            }
        })
    }
}

/// The clip with its rule spelled as a board would, so that the two can be compared.
pub(super) fn with_usual_spelling(clip: Arc<Clip>, frame: &Frame) -> Arc<Clip> {
    let sources = &frame.rule_sources;
    let sample = clip
        .rule
        .as_deref()
        .and_then(|rule| frame.registry.kind_for(rule, sources).sample(rule, sources).ok());
    match sample.map(|sample| sample.info().rule.clone()) {
        Some(rule) if clip.rule.as_ref() != Some(&rule) => {
            Clip { rule: Some(rule), ..Arc::unwrap_or_clone(clip) }.into()
        }
        _ => clip,
    }
}

pub(super) fn show_held(
    ctx: &egui::Context,
    canvas: egui::Rect,
    frame: &Frame,
    held: &Held,
) -> Option<Action> {
    let turn = |way| Action::OnSelection(OnSelection::Turn(way));
    let mut buttons = vec![
        ("Turn", turn(Orientation::CLOCKWISE)),
        ("Flip", turn(Orientation::LEFT_TO_RIGHT)),
        ("Cancel", Action::LetGo),
    ];
    let mut text = match held.follows_the_pointer {
        _ if let Some(snapped) = held.snapped(frame) => {
            format!("{} A click puts it down.", snapped.words)
        }
        _ if held.placing.snaps
            && frame.floating.as_ref().is_some_and(|it| !it.lanes.is_empty()) =>
        {
            "Near a glider's green lane it snaps into place. A click puts it down.".to_owned()
        }
        true => "Click the board to put it down, or move it with the arrow keys.".to_owned(),
        false => {
            "Drag it, or use the arrow keys. Enter or a click beside it puts it down.".to_owned()
        }
    };
    if let Taken::Clip(clip) = &held.placing.shaping.source
        && let Some(rule) = clip.rule.as_ref().filter(|&rule| *rule != frame.info.rule)
    {
        text = format!("This is for the rule {}. {text}", quoted(rule));
        buttons.insert(
            0,
            ("Switch", ListCommand::UseRule(rule.clone(), clip.rule_file.clone()).into()),
        );
    }
    strip(ctx, "held", canvas, theme::colours().warning, buttons, |ui| drop(ui.label(text)))
}
