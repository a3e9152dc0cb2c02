//! Advice for habits from other languages, and from other countries.

use super::tokens::{Token, TokenKind};

/// Advice on the token at `at`, which was not expected there.
pub(super) fn for_a_token(tokens: &[Token], at: usize) -> Option<&'static str> {
    let (token, after) = (tokens.get(at)?, tokens.get(at + 1));
    let before = at.checked_sub(1).map(|at| &tokens[at]);
    let touches = |left: &Token, right: &Token| left.columns.end == right.columns.start;
    let joins = |is_wanted: fn(&Token) -> bool| {
        before.zip(after).is_some_and(|(left, right)| {
            is_wanted(left) && is_wanted(right) && touches(left, token) && touches(token, right)
        })
    };
    let follows = |keys: &[&str]| before.and_then(Token::key).is_some_and(|it| keys.contains(&it));
    let is_a_number = |it: &Token| matches!(it.kind, TokenKind::Number(_));
    Some(match token.key().unwrap_or(&token.text) {
        "," if joins(is_a_number) => "Write a number as 0.5 or 10000, with no comma",
        "-" if joins(|it| it.word().is_some()) => "Join the parts of a name with _",
        "%" => "For a remainder, write mod",
        "#" => "A colour has six digits, as in #ff8800. After the # of a comment, put a blank",
        "&" => "Write and",
        "|" => "Write or",
        "!" => "Write not",
        ";" => "Put a comma between actions, and nothing at the end of a line",
        "{" if after.is_some_and(|it| it.text == "\\") => {
            "This is rich text: save it as plain text"
        }
        "{" | "}" | "[" | "]" if follows(&[":"]) || after.is_none() => {
            "Indent the lines that belong together"
        }
        "{" | "}" | "[" | "]" => "Use round brackets, or after a condition a colon",
        "/" if after.and_then(Token::key) == Some("/") => "A comment starts with #",
        "<" | ">" | "<=" | ">=" if follows(&["and", "or"]) => {
            "Name the value on both sides, as in: heat > 0 and heat < 3"
        }
        "(" if follows(&["wander", "die", "jump", "forward"]) => "An action has no brackets",
        ")" if follows(&["("]) => "The brackets need something in them, as in random(1)",
        _ if is_a_number(token) && follows(&["left", "right", "forward"]) => {
            "It takes no amount: write the action twice for twice as much"
        }
        "then" => "Write a colon",
        "else" => "Put it on a line of its own, under its if",
        "when" | "unless" => "A condition starts with if",
        _ => return None,
    })
}

/// Advice on a word that means nothing in this model.
pub(super) fn for_a_word(word: &str) -> Option<&'static str> {
    Some(match word {
        "true" | "false" | "yes" | "no" => "Use 1 and 0, and compare: if carrying = 1",
        "empty" => "Name the state, or write free for a cell that a creature can enter",
        "elif" | "elseif" | "ifelse" => "Write else if",
        "let" | "var" | "def" => {
            "A cell keeps a value in a number: write \"number heat\", and then \"heat becomes …\""
        }
        "set" => "Write the number's name first, as in: energy = 5",
        "kill" | "attack" => "To remove a neighbour, write eat and its kind",
        "move" | "walk" | "fd" => "Write wander, or go forward",
        "hatch" | "breed" | "reproduce" | "spawn" => "Write leave a child",
        "neighbours" => "Write count(…) for the neighbours that have something",
        "ahead" | "behind" | "north" | "east" | "south" | "west" | "neighbour" => {
            "A creature changes only itself and the ground under it. It can eat a neighbour, or leave one"
        }
        "repeat" | "while" | "for" | "loop" => "There are no loops: each step does every line once",
        _ => return None,
    })
}
