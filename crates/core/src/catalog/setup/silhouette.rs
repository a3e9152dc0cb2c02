//! Decides when a picture is read as plain cells, one for each pixel, and not as grains of sand.

use super::Setup;
use crate::base::{Edges, Error, Extent, Size};
use crate::formats::photo;
use crate::interface::Pattern;

impl Setup {
    /// The picture as plain cells, if the chosen rule takes no colours. With no rule chosen, this
    /// applies only to a picture of two colours while a two-state rule is in view.
    pub(super) fn as_a_silhouette(&self, pattern: &Pattern) -> Result<Option<Pattern>, Error> {
        let Some(photo) = &pattern.photo else { return Ok(None) };
        let (kind, info) = match (&self.rule, &self.selected) {
            (Some(_), _) => {
                let empty = self.for_the_rule_alone().open(&Pattern::blank())?;
                (empty.kind, empty.automaton.info().clone())
            }
            (None, Some((kind, info))) if info.states.len() == 2 => (kind.clone(), info.clone()),
            _ => return Ok(None),
        };
        if info.states.iter().any(|state| state.takes_colour) {
            return Ok(None);
        }
        let refusal = |cause| pattern.source.blame(None, Error::Invalid(cause));
        let silhouette = photo::silhouette(photo).map_err(refusal)?;
        let advice = match info.capabilities.takes_data {
            true => {
                ". To make it a number or the states of a model, use --load, or LOAD under that model"
            }
            false => "",
        };
        if !silhouette.is_exact && self.rule.is_none() {
            return Ok(None);
        } else if info.states.len() < 2 || info.states.len() > 2 && !silhouette.is_exact {
            return Err(refusal(format!(
                "{} has no states for this picture: only its light and dark parts can be told apart, as states 0 and 1{advice}",
                info.rule
            )));
        }
        let mut source = pattern.source.clone();
        source.warnings.extend(
            info.capabilities.takes_data.then(|| {
                format!("the picture's light and dark parts became states 0 and 1{advice}")
            }),
        );
        let has_room = kind.id() == self.registry.life().id() && !info.needs_bounds;
        let edges = info.extent.edges().unwrap_or(Edges::Wrap);
        Ok(Some(Pattern {
            rule: self.rule.is_none().then_some(info.rule),
            extent: if has_room { Extent::Plane } else { Extent::Board(silhouette.size, edges) },
            cells: silhouette.cells,
            rule_sources: pattern.rule_sources.clone(),
            source,
            ..Pattern::blank()
        }))
    }

    fn for_the_rule_alone(&self) -> Self {
        Self {
            kind: self.kind.clone(),
            rule: self.rule.clone(),
            size: Some(Size::square(2)),
            ..self.for_any_board()
        }
    }
}
