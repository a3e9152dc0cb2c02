//! What an editor needs to know of the language.

use super::highlight::highlight;
use super::values::with_chosen_values;
use crate::formats::model;
use crate::interface::Language;

pub(in crate::automata::model) const FOR_THE_EDITOR: Language = Language {
    reference: Some(include_str!("../../../../../../assets/model-reference.txt")),
    rule_name: |text| Some(model::rule_text(text, "").name),
    highlight,
    opens_a_block: |line| {
        let words = line.trim();
        !words.starts_with('#') && (words.ends_with(':') || words.starts_with("creature "))
    },
    notes: model::notes,
    to_save: |text, automaton, notes| {
        let text = with_chosen_values(text, automaton);
        notes.map(|notes| model::with_notes(&text, notes)).unwrap_or(text)
    },
    ..Language::new("model", "model", include_str!("../../../../../../assets/template.model"))
};
