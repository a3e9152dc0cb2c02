//! What a format would lose of a pattern. That depends on the rule of a file that names none.

use std::path::Path;

use super::registry::MATRIX_RULE;
use crate::base::{Edges, Extent};
use crate::formats::{USUAL_RULE, is_gzip_name};
use crate::interface::{Format, Info, Notes, Pattern, TextFormat};

impl Format {
    /// What the pattern would lack if it were saved in this format and opened again. A position
    /// on the plane does not count.
    pub fn losses(self, pattern: &Pattern) -> Vec<&'static str> {
        let highest_state = pattern.cells.highest_state();
        let rule = pattern.rule.as_deref().unwrap_or(USUAL_RULE);
        let (keeps_states, keeps_rule, keeps_extent, keeps_details) = match self {
            Self::World | Self::Page if pattern.tints.is_empty() => return Vec::new(),
            Self::World | Self::Page => return pattern.left_out.into_iter().collect(),
            Self::Rle | Self::Macrocell => (true, true, true, true),
            Self::Matrix => {
                let assumed = if highest_state > 1 { MATRIX_RULE } else { USUAL_RULE };
                (true, rule == assumed, pattern.extent.edges() == Some(Edges::Wrap), false)
            }
            _ => (highest_state <= 1, rule == USUAL_RULE, pattern.extent == Extent::Plane, false),
        };
        let keeps_notes = matches!(self, Self::Rle | Self::Macrocell | Self::Plaintext);
        let extent =
            if pattern.extent == Extent::Plane { "the infinite plane" } else { "the bounds" };
        [
            (!keeps_states).then_some("the states above 1"),
            (!keeps_rule).then_some("the rule"),
            (!keeps_extent).then_some(extent),
            (!keeps_details && !pattern.settings.is_empty()).then_some("the parameters"),
            (!keeps_details && pattern.generation > 0).then_some("the generation"),
            (!keeps_notes && pattern.notes.words() != Notes::default())
                .then_some("the name and comments"),
            (!keeps_notes && !pattern.notes.viewer.is_empty())
                .then_some("the labels and LifeViewer's commands"),
            pattern.left_out,
            pattern.loaded_data.first().map(|_| "the loaded data"),
            pattern.studies.as_ref().map(|_| "the pinned runs and sweeps"),
        ]
        .into_iter()
        .flatten()
        .collect()
    }

    /// Why Golly could not open the pattern if it were saved in this format at `path`.
    pub fn caution(self, pattern: &Pattern, info: &Info, path: &Path) -> Option<&'static str> {
        let rule = pattern.rule.as_deref().unwrap_or(USUAL_RULE);
        let has_a_rule_file = pattern
            .rule_sources
            .embedded
            .as_ref()
            .is_some_and(|it| it.format == TextFormat::RuleFile);
        let is_larger = rule.starts_with('R') && rule.contains(",C");
        match self {
            Self::Rle | Self::Macrocell if info.is_unknown_to_golly => {
                Some("Golly has no rules of this family, and cannot open the file")
            }
            Self::Rle if has_a_rule_file && is_gzip_name(path) => Some(
                "Golly does not find a rule file inside a packed one: for Golly, leave .gz off the name",
            ),
            Self::Macrocell if is_larger || info.alternates => Some(
                "Golly reads no Macrocell file under a rule of this family: for Golly, save it as .rle",
            ),
            _ => None,
        }
    }

    /// The losses as a phrase: "matrix does not keep the rule or the generation".
    pub fn describe_losses(self, pattern: &Pattern) -> Option<String> {
        let losses = self.losses(pattern);
        let list = match losses.split_last()? {
            (only, []) => (*only).to_owned(),
            (last, others) => format!("{} or {last}", others.join(", ")),
        };
        Some(format!("the {self} format does not keep {list}"))
    }
}
