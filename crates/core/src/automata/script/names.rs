//! Reading a name, and guessing which one was meant.

use super::Read;
use super::line::Line;

pub(crate) const LONGEST_NAME: usize = 32;

/// Reads a name, and returns it in lower case.
pub(crate) fn read_name(line: &mut Line, what: &str) -> Read<String> {
    let token = line.peek().filter(|it| it.word().is_some()).ok_or_else(|| line.expected(what))?;
    if token.columns.len() > LONGEST_NAME {
        return Err(
            line.mistake(format!("this name is longer than the limit of {LONGEST_NAME} letters"))
        );
    }
    let name = token.text.to_lowercase();
    line.at += 1;
    Ok(name)
}

/// A sentence that names the likeliest word meant, if any is near.
pub(crate) fn suggestion<'a>(typed: &str, known: impl Iterator<Item = &'a str>) -> String {
    let length = typed.chars().count();
    let known = known.filter(|word| word.chars().count().abs_diff(length) <= 3 && *word != typed);
    let nearest = known.map(|word| (strsim::osa_distance(typed, word), word)).min_by_key(|it| it.0);
    let nearest =
        nearest.filter(|&(distance, _)| distance < length && distance <= (length + 1) / 3);
    nearest.map(|(_, word)| format!(". Did you mean \"{word}\"?")).unwrap_or_default()
}
