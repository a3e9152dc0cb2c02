//! Fits the states of a clip to the rule of the board that it floats over.

use super::Clip;
use super::clip::Newcomers;
use super::overlay::Target;
use casimulator_core::base::{Error, Point, Rect, State};
use casimulator_core::interface::{Merger, Parameter, StateSet, Value};

impl Target<'_> {
    /// The clip with its states converted as on a change of rule. Between automata, states that the
    /// board lacks become empty.
    pub(super) fn under_this_rule(&self, clip: &Clip) -> Result<Clip, Error> {
        let (info, text) = (self.board.automaton.info(), self.board.automaton.rule_file());
        if let Some(clip) = self.with_its_own_states(clip)? {
            return Ok(clip);
        }
        let changed = || {
            let mut own = self.reopened(&clip.pattern_at(Point::default()).ok()?).ok()?;
            own.set_value(
                Parameter::RULE,
                &text.map_or_else(|| Value::Rule(info.rule.clone()), Value::RuleFile),
            )
            .ok()?;
            Some(own.to_pattern().ok()?.cells)
        };
        let is_of_another =
            clip.cells.highest_state() > 1 && clip.rule.as_ref().is_some_and(|it| *it != info.rule);
        let cells = is_of_another.then(changed).flatten().unwrap_or_else(|| clip.cells.clone());
        Ok(Clip {
            cells: cells.with_states(|it| if info.check_state(it).is_ok() { it } else { 0 })?,
            ..clip.clone()
        })
    }

    /// The clip with the states that its own text has added, where that differs from the board's.
    fn with_its_own_states(&self, clip: &Clip) -> Result<Option<Clip>, Error> {
        let (automaton, kind) = (&*self.board.automaton, &self.board.about.kind);
        let is_foreign =
            clip.rule.as_ref().is_some_and(|it| it.eq_ignore_ascii_case(&automaton.info().rule))
                && clip.rule_file != automaton.rule_file();
        let (Some(paragraphs), Some(own), Some(theirs)) = (
            kind.language.and_then(|it| it.paragraphs).filter(|_| is_foreign),
            self.board.text(),
            clip.rule_file.clone().or_else(|| kind.blank_text()),
        ) else {
            return Ok(None);
        };
        let (mut clip, mut used) = (clip.clone(), StateSet::default());
        clip.cells.for_each_run(Rect::PLANE, |run| used.insert(run.state));
        for bytes in clip.private_states.values_mut() {
            automaton.states_in_private_state(bytes).iter().for_each(|&it| used.insert(it));
        }
        let Merger { addition, states } = (paragraphs.merge)(&own, &theirs, used)?;
        let renumbered = |state: State| states.get(usize::from(state)).copied().unwrap_or(0);
        for bytes in clip.private_states.values_mut() {
            automaton
                .states_in_private_state(bytes)
                .iter_mut()
                .for_each(|it| *it = renumbered(*it));
        }
        if !addition.is_empty() {
            let mut text = own.clone();
            text.text = [&own.text, &*addition].concat().into();
            let mut sources = self.board.rule_sources();
            sources.embedded = Some(text.clone());
            let sample = kind.sample(&text.name, &sources)?;
            let colours = sample.info().states.iter().map(|it| it.colour).collect();
            clip.newcomers = Some(Newcomers { text, colours }.into());
        }
        Ok(Some(Clip {
            cells: clip.cells.with_states(renumbered)?,
            rule_file: automaton.rule_file(),
            ..clip
        }))
    }
}
