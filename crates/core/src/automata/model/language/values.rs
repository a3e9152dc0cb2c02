//! Writes the values that the user has chosen in the panel back into a text.

use super::tokens::{self, Token, TokenKind};
use crate::automata::model::Outline;
use crate::formats::{model, text};
use crate::interface::{Amount, CellularAutomaton, Parameter, Role, Value, percent_of_share};

/// Each slider and start share that has been moved gets its present value, and so do the edges. The
/// rest stays as typed.
pub(super) fn with_chosen_values(model: &str, automaton: &dyn CellularAutomaton) -> String {
    let mut parameters = automaton.parameters();
    if let Ok(outline) = Outline::of(&model::rule_text(model, "")) {
        fit_the_shares(&mut parameters, automaton, outline.size(std::iter::empty()).cells());
    }
    let parameters = &parameters[..];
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
    let edges = parameters.iter().find(|it| it.name == "edges" && !it.is_at_default());
    let is_stated = |line: text::Line<'_>| {
        let tokens = tokens::split(line.text).0;
        tokens.first().and_then(Token::word) == Some("edges")
            && word_for_the_edges(&tokens).is_some()
    };
    match edges.filter(|_| !text::filled_lines(model).any(is_stated)) {
        Some(edges) => format!("{}\n\nedges {}\n", changed.trim_end(), edges.value),
        None => changed,
    }
}

fn word_for_the_edges(tokens: &[Token]) -> Option<&Token> {
    tokens.iter().find(|it| matches!(it.word(), Some("wrap" | "walls")))
}

/// Scales down shares that come to more than so many cells, since the text would not run with them.
fn fit_the_shares(parameters: &mut [Parameter], automaton: &dyn CellularAutomaton, cells: u64) {
    for are_creatures in [false, true] {
        let is_of_the_layer = |state: u8| {
            let info = &automaton.info().states[usize::from(state)];
            info.is_species == are_creatures && !info.shares_cells
        };
        let shares = parameters.iter_mut().filter_map(|it| match (it.role, &mut it.value) {
            (Role::Start(state), Value::Amount(amount)) if is_of_the_layer(state) => Some(amount),
            _ => None,
        });
        let shares: Vec<_> = shares.collect();
        let total: f64 = shares.iter().map(|share| share.percent_of(cells)).sum();
        for share in shares.into_iter().filter(|_| total > 100.0 + 1e-9) {
            *share = Amount::Percent((share.percent_of(cells) * 1000.0 / total).floor() / 10.0);
        }
    }
}

/// The columns of the line's value, and what belongs there now.
fn chosen_value(tokens: &[Token], parameters: &[Parameter]) -> Option<([usize; 2], String)> {
    let [keyword, name, rest @ ..] = tokens else { return None };
    let marker = match keyword.word()? {
        "edges" => {
            let edges = parameters.iter().find(|it| it.name == "edges" && !it.is_at_default())?;
            let word = word_for_the_edges(tokens)?;
            return Some(([word.columns.start, word.columns.end], edges.value.to_string()));
        }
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
