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
        "then" => "Write a colon",
        "where" => "One where goes before the range, as in: count(sheep where wool > 2 within 3)",
        "on" => "Join two conditions with and",
        "any" => {
            "To ask whether there is any, write count(…) > 0. To pick one, start a line with \"with any\""
        }
        "if" if follows(&[":"]) => "Put this if on a line of its own, indented below",
        "s" if follows(&["it"]) => "Write its, with no apostrophe",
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
        "var" | "def" => {
            "To name a value, write \"let rate = …\". A cell keeps one in a number: write \"number heat\", and then \"heat becomes …\""
        }
        "set" => "Write the number's name first, as in: energy = 5",
        "kill" | "attack" => {
            "To remove a neighbour, write eat and its kind, or \"it dies\" under a with"
        }
        "ask" => {
            "To act on another creature, write a line such as: with any sheep here: its energy += 1"
        }
        "move" | "walk" | "fd" => "Write wander, or go forward",
        "hatch" | "breed" | "reproduce" | "spawn" => "Write leave a child",
        "all" | "every" | "each" => {
            "A with picks only one. To change them all, let each of them look for you in its own turn"
        }
        "closest" => "Write nearest",
        "the" | "nearest" => "Pick it first, as in: with the nearest sheep: turn towards it",
        "x" | "y" => "To go to a place, write jump to (x, y) with values of your own",
        "neighbours" => "Write count(…) for the neighbours that have something",
        "ahead" | "behind" | "north" | "east" | "south" | "west" | "neighbour" => {
            "To change a neighbour, pick it first, as in: with any sheep: its energy += 1"
        }
        "repeat" | "while" | "for" | "loop" => {
            "Each step does every line once. Only the ground's lines can be repeated, under \"until it settles:\""
        }
        _ => return None,
    })
}
