//! Writes the values that the user has chosen in the panel back into a text.

use super::tokens::{self, Token, TokenKind};
use crate::automaton::{Parameter, Value, percent_of_share};
use crate::formats::text;

/// Each slider and start share that has been moved gets its present value. The rest stays as typed.
pub(crate) fn with_chosen_values(model: &str, parameters: &[Parameter]) -> String {
    let mut changed = model.to_owned();
    for line in text::filled_lines(model).collect::<Vec<_>>().into_iter().rev() {
        let Some((columns, value)) = chosen_value(&tokens::split(line.text).0, parameters) else {
            continue;
        };
        let [start, end] = columns.map(|column| {
            let before = line.text.chars().take(column).map(char::len_utf8).sum::<usize>();
            line.offset_in(model) + before
        });
        changed.replace_range(start..end, &value);
    }
    changed
}

/// The columns of the line's value, and what belongs there now.
fn chosen_value(tokens: &[Token], parameters: &[Parameter]) -> Option<([usize; 2], String)> {
    let [keyword, name, rest @ ..] = tokens else { return None };
    let marker = match keyword.word()? {
        "slider" => "=",
        "state" | "creature" => "start",
        _ => return None,
    };
    let name = name.text.to_lowercase();
    let chosen = parameters.iter().find(|it| it.name == name && !it.is_at_default())?;
    let rest = &rest[rest.iter().position(|it| it.key() == Some(marker))? + 1..];
    let last = rest.iter().find(|it| matches!(it.kind, TokenKind::Number(_)))?;
    let value = match chosen.value {
        Value::Real(share, _) if chosen.is_percent => format!("{}%", percent_of_share(share)),
        // With plain digits the slider could become one for whole numbers.
        Value::Real(value, _) => format!("{value:?}"),
        ref other => other.to_string(),
    };
    Some(([rest[0].columns.start, last.columns.end], value))
}
