//! The colours that have names. They are chosen to sit well together, and on the dark canvas.

use colorous::Gradient;

use super::Read;
use super::line::Line;
use super::tokens::TokenKind;
use crate::base::Colour;
use crate::base::error::quoted;

pub(crate) const NAMED: [(&str, Colour); 17] = [
    ("mint", Colour([0x6e, 0xe7, 0xc0])),
    ("orange", Colour([0xff, 0xa0, 0x33])),
    ("blue", Colour([0x3d, 0x9b, 0xd9])),
    ("pink", Colour([0xf2, 0x86, 0xb4])),
    ("yellow", Colour([0xf7, 0xd9, 0x4c])),
    ("purple", Colour([0x8f, 0x62, 0xd0])),
    ("green", Colour([0x4f, 0xa8, 0x52])),
    ("red", Colour([0xe8, 0x4a, 0x45])),
    ("cyan", Colour([0x55, 0xd2, 0xe6])),
    ("lime", Colour([0xa9, 0xde, 0x4f])),
    ("violet", Colour([0x85, 0x86, 0xe8])),
    ("teal", Colour([0x24, 0x8f, 0x8a])),
    ("beige", Colour([0xdc, 0xc7, 0x98])),
    ("white", Colour([0xf2, 0xf4, 0xf6])),
    ("grey", Colour([0x82, 0x8a, 0x96])),
    ("brown", Colour([0x5e, 0x43, 0x2e])),
    ("black", Colour::EMPTY),
];

/// The shades, from dark to light, of a number that has the canvas to itself.
pub(crate) const HEAT: [Colour; 5] = [
    Colour::EMPTY,
    Colour([0x4b, 0x2a, 0x82]),
    Colour([0xc2, 0x45, 0x6e]),
    Colour([0xf9, 0x9a, 0x3e]),
    Colour([0xfc, 0xf6, 0xc0]),
];

/// The shades of creatures that are coloured by a value. All of them show on a dark ground.
pub(crate) const SPECTRUM: [Colour; 5] = [
    Colour([0x4a, 0x6f, 0xe0]),
    Colour([0x3f, 0xb8, 0xd0]),
    Colour([0x8f, 0xdc, 0x8a]),
    Colour([0xf7, 0xd9, 0x4c]),
    Colour([0xff, 0x7a, 0x3d]),
];

/// In these scales, equal steps of a number look like equal steps of colour.
pub(crate) const SCALES: [(&str, Gradient); 5] = [
    ("viridis", colorous::VIRIDIS),
    ("inferno", colorous::INFERNO),
    ("magma", colorous::MAGMA),
    ("plasma", colorous::PLASMA),
    ("cividis", colorous::CIVIDIS),
];

pub(crate) fn take_a_scale(line: &mut Line) -> Option<Vec<Colour>> {
    let scale = line.take_one(&SCALES)?;
    Some((0..256).map(|nth| Colour(scale.eval_rational(nth, 256).as_array())).collect())
}

pub(crate) fn named(word: &str) -> Option<Colour> {
    NAMED.iter().find(|it| it.0 == word).map(|it| it.1)
}

/// The colour for the nth thing that was given none.
pub(crate) fn unnamed(nth: usize) -> Colour {
    const BRIGHT: usize = 14;
    NAMED[nth % BRIGHT].1.towards(Colour::EMPTY, (nth / BRIGHT % 4) as f32 * 0.18)
}

/// Reads a name or `#rrggbb`, perhaps after `dark` or `light`, if that is what comes next.
pub(crate) fn take(line: &mut Line) -> Read<Option<Colour>> {
    let is_announced = line.take("colour");
    let shade = line.take_one(&[("dark", Colour::EMPTY), ("light", Colour([0xff; 3]))]);
    let colour = match line.peek().map(|token| &token.kind) {
        Some(TokenKind::Colour(colour)) => Some(*colour),
        _ => named(line.key()),
    };
    match colour {
        Some(colour) => {
            line.at += 1;
            Ok(Some(shade.map_or(colour, |shade| colour.towards(shade, 0.5))))
        }
        None if is_announced || shade.is_some() => Err(unknown(line, &[])),
        None => Ok(None),
    }
}

/// The mistake at a word that is neither a colour nor one of `words`.
pub(crate) fn unknown(line: &Line, words: &[&str]) -> super::Mistake {
    let Some(token) = line.peek().filter(|it| it.word().is_some()) else {
        return lost_in_the_comment(line).unwrap_or_else(|| line.expected("a colour"));
    };
    let names = NAMED.map(|it| it.0);
    let mut advice = super::names::suggestion(line.key(), names.iter().chain(words).copied());
    if advice.is_empty() {
        advice = format!(
            ". Choose from {}, or write one such as #ff8800. A name is one word",
            names.join(", ")
        );
    }
    line.mistake(format!("there is no colour {}{advice}", token.quoted()))
}

/// The mistake of a `#` with a word straight after it, if that is what comes next.
pub(crate) fn lost_in_the_comment(line: &Line) -> Option<super::Mistake> {
    let (column, word) = line.hash_word.as_ref().filter(|_| line.is_at_its_end())?;
    let colour = match named(&super::tokens::key_of(word)) {
        Some(_) => format!("{word} with no #"),
        None => "a name such as red, or six digits as in #ff8800".into(),
    };
    let typed = format!("#{word}");
    Some(super::Mistake {
        line: line.number,
        columns: *column..column + typed.chars().count(),
        cause: format!(
            "{} is no colour: write {colour}. After the # of a comment, put a blank",
            quoted(&typed)
        ),
    })
}
