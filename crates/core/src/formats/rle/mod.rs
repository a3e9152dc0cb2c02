//! Run-length encoded files: `#` lines, a header, run data and `!`.

mod header;
mod runs;
mod write;

pub(super) use header::is_header;
pub(super) use runs::{Alphabet, RunReader};
pub(super) use write::{write, write_notes, write_rule_file};

use self::header::Header;
use super::format::USUAL_RULE;
use super::text::{self, Line};
use super::{Fault, materials, model, old_rules};
use crate::base::error::quoted;
use crate::base::{Point, Progress, bounds, limits, parse_generation};
use crate::interface::{Pattern, RuleText};

/// Whether a text with no header starts with run data. Rows of only `b` and `o` do not count.
pub(super) fn could_be(text: &str) -> bool {
    let mut lines = text::statements(text).map(|line| line.text);
    let has_runs = |line: &str| {
        line.contains(['$', '!'])
            || line.contains('o') && line.contains(|it| ('2'..='9').contains(&it))
    };
    let is_of_many_states = |line: &str| {
        line.contains('$')
            && line.chars().all(|it| it.is_ascii_alphanumeric() || ".$!".contains(it))
    };
    lines.next().is_some_and(|first| {
        is_run_data(first) && (has_runs(first) || lines.take(8).any(has_runs))
            || is_of_many_states(first)
    })
}

/// Whether the text has a header, perhaps under some lines of words as in a forum post. `x = 5`
/// alone does not count, since it may be a line of a model.
pub(super) fn has_a_header(text: &str) -> bool {
    let mut lines = text::statements(text).take(100).take_while(|line| !is_run_data(line.text));
    lines.any(|line| {
        let packed = || line.text.to_ascii_lowercase().replace([' ', '\t'], "");
        is_header(line.text) && packed().split('=').nth(1).is_some_and(|it| it.ends_with('y'))
    })
}

fn is_run_data(line: &str) -> bool {
    let data = line.split_inclusive('!').next().unwrap_or_default();
    data.contains(['o', 'O', '$'])
        && data.chars().all(|symbol| "0123456789boBO$! ".contains(symbol))
}

/// The name in a line `@RULE Name`, `@MODEL name.model` or `@MATERIALS sand`. A line whose tag is not in capitals, and
/// that has more words, is taken for prose.
pub fn rule_named_in(line: &str) -> Option<&str> {
    let tag = ["@RULE", model::TAG, materials::TAG]
        .into_iter()
        .find(|tag| text::after(line, tag).is_some())?;
    let mut words = line[tag.len()..].split_whitespace();
    words.next().filter(|_| line.starts_with(tag) || words.next().is_none())
}

pub(super) fn read(text: &str, budget: usize, progress: &Progress) -> Result<Pattern, Fault> {
    with_rule_file(text, |text| read_pattern(text, budget, progress))
}

/// Reads a pattern with `read`, and any rule file or model after it. A rule with no pattern gives
/// an empty board.
pub(super) fn with_rule_file(
    text: &str,
    read: impl Fn(&str) -> Result<Pattern, Fault>,
) -> Result<Pattern, Fault> {
    // An indented tag may be part of the notes, so the least indented one counts.
    let titles = text::lines(text).filter_map(|line| Some((line, rule_named_in(line.text)?)));
    let Some((line, name)) = titles.min_by_key(|(line, _)| line.indent()) else {
        return read(text);
    };
    let (before, rule) = text.split_at(line.offset_in(text));
    limits::check_rule_file(rule).map_err(Fault::at(line.number))?;
    let mut pattern = match text::statements(before).next() {
        Some(_) => read(before)?,
        None => Pattern { rule: Some(name.into()), ..Pattern::blank() },
    };
    // The tag is no part of a model, or of materials.
    let below = || String::from_iter(text::lines(rule).skip(1).flat_map(|line| [line.raw, "\n"]));
    let embedded = if text::after(line.text, materials::TAG).is_some() {
        let lines = below();
        materials::check_length(&lines).map_err(Fault::at(line.number))?;
        RuleText { lines_before: line.number as isize, ..materials::rule_text(&lines, "") }
    } else if text::after(line.text, model::TAG).is_some() {
        let lines = below();
        model::check_length(&lines).map_err(Fault::at(line.number))?;
        RuleText {
            name: name.into(),
            lines_before: line.number as isize,
            ..model::rule_text(&lines, "")
        }
    } else {
        let plain = old_rules::plain_name(name);
        if pattern.rule.as_ref().is_some_and(|it| it == name || *it == name.replace('"', "")) {
            pattern.rule = Some(plain.clone());
        }
        RuleText { lines_before: line.number as isize - 1, ..RuleText::of_rule_file(&plain, rule) }
    };
    pattern.rule_sources.embedded = Some(embedded);
    Ok(pattern)
}

fn read_pattern(text: &str, budget: usize, progress: &Progress) -> Result<Pattern, Fault> {
    let mut preamble = Preamble::new();
    let mut lines = text::filled_lines(text).peekable();
    let header_line = lines
        .clone()
        .take_while(|line| line.text.starts_with('#') || !is_run_data(line.text))
        .find(|line| is_header(line.text));
    let is_above_header =
        |line: &Line<'_>| header_line.is_some_and(|header| line.number < header.number);
    while let Some(line) = lines.next_if(|line| line.text.starts_with('#') || is_above_header(line))
    {
        preamble.take(line)?;
    }
    let mut header = Header::default();
    if let Some(line) = header_line {
        lines.next();
        header = Header::parse(line.text).map_err(Fault::at(line.number))?;
    }
    let Preamble { mut pattern, position, rule_line } = preamble;
    match (header.rule.as_ref().zip(header_line), rule_line) {
        (Some((rule, line)), _) => pattern.set_rule(rule, line.number)?,
        (None, Some(line)) => take_rule(&mut pattern, line)?,
        (None, None) => {}
    }
    let rule = pattern.rule.get_or_insert_with(|| USUAL_RULE.into());

    // Text that was pasted as one line has its data behind the header.
    let behind_header = header_line.map(|line| Line { text: header.rest, ..line });
    let mut lines = behind_header.into_iter().chain(lines);
    let data = lines.clone().map(|line| line.text).filter(|text| !text.starts_with('#'));
    // The user's budget is for unbounded patterns. A bounded board has limits of its own.
    let budget =
        if pattern.extent.size().is_some() { budget.max(limits::MEMORY_BYTES) } else { budget };
    let has_an_o = data
        .clone()
        .filter_map(|line| line.split('!').next())
        .find(|line| !line.is_empty())
        .is_some_and(|first| first.contains(['o', 'b']));
    let mut runs = RunReader::new(Alphabet::of(rule, data), budget);
    let mut last_line = 1;
    for line in lines.by_ref() {
        last_line = line.number;
        line.report(text, progress)?;
        if line.text.starts_with('#') {
            pattern.notes.add_comment(split_tag(line.text).1);
        } else if let Some(remark) = runs.read(line, &mut pattern.source)? {
            if !remark.is_empty() {
                pattern.notes.add_comment(remark);
            }
            break;
        }
    }
    if let Some(line) = lines.clone().find(|line| is_header(line.text)) {
        let warning = format!(
            "only the first pattern was opened, and another starts on line {}",
            line.number
        );
        pattern.source.warnings.push(warning);
    }
    for line in lines {
        pattern.notes.add_comment(split_tag(line.text).1);
    }
    // Other programs state the size of the live cells, and not that of the board. Our named
    // automata all have more than two states, so we never write their cells with an `o`.
    let board_size = pattern.extent.size().map(|size| (size.width.into(), size.height.into()));
    pattern.source.is_as_we_save = board_size == Some(header.size) && !has_an_o;
    let (left, top) = corner(&pattern, position, header.size);
    // A position on the plane, or a whole board, fixes how the cells lie in the lattice.
    let is_anchored =
        position.is_some() && board_size.is_none_or(|_| board_size == Some(header.size));
    pattern.source.first_cell =
        (!is_anchored).then(|| Point::new((left & 1) as i64, (top & 1) as i64));
    pattern.cells = runs.finish(left, top, &mut pattern.source, last_line)?;
    pattern.take_viewer_script(Point::new(left as i64, top as i64));
    Ok(pattern)
}

/// Takes the rule of `#r 23/3` or `#R 23/3`. A word after `#R` counts only if it names a rule.
fn take_rule(pattern: &mut Pattern, line: Line<'_>) -> Result<(), Fault> {
    let (tag, rule) = split_tag(line.text);
    pattern.source.is_rule_in_doubt = tag == "R" && !rule.contains('/');
    match pattern.set_rule(rule, line.number) {
        Err(_) if pattern.source.is_rule_in_doubt => Ok(()),
        set => set,
    }
}

/// Where the data's first cell goes.
fn corner(pattern: &Pattern, position: Option<(i128, i128)>, hint: (u64, u64)) -> (i128, i128) {
    let (middle_x, middle_y) = bounds::middle(pattern.extent);
    let mut sides = pattern.extent.sides().into_iter().zip([hint.0, hint.1]);
    let hint_fits = pattern.extent.edges().is_some()
        && sides.all(|(side, hint)| (1..=side.map_or(1 << 62, u64::from)).contains(&hint));
    match position {
        Some((x, y)) => (middle_x + x, middle_y + y),
        None if hint_fits => (middle_x - i128::from(hint.0 / 2), middle_y - i128::from(hint.1 / 2)),
        None => (0, 0),
    }
}

/// What the `#` lines above the header say. Macrocell files have the same ones.
pub(super) struct Preamble<'a> {
    pub(super) pattern: Pattern,
    position: Option<(i128, i128)>,
    /// The `#r` or `#R` line, which counts only if the header names no rule.
    rule_line: Option<Line<'a>>,
}

impl<'a> Preamble<'a> {
    pub(super) fn new() -> Self {
        Self { pattern: Pattern::blank(), position: None, rule_line: None }
    }

    pub(super) fn take(&mut self, line: Line<'a>) -> Result<(), Fault> {
        let notes = &mut self.pattern.notes;
        match split_tag(line.text) {
            ("N" | "n", name) => notes.add_name(name),
            ("O" | "o", author) => notes.add_author(author),
            ("CXRLE", fields) => {
                self.take_position_and_generation(fields).map_err(Fault::at(line.number))?
            }
            // An old convention for the corner. Golly ignores it, and so do we.
            ("P" | "R", corner)
                if corner.split_whitespace().all(|part| part.parse::<i64>().is_ok()) => {}
            ("r" | "R", rule) if !rule.is_empty() && !rule.contains(' ') => {
                self.rule_line = Some(line)
            }
            ("C" | "c", comment) if let Some(settings) = settings_in(comment) => {
                self.pattern.settings = settings;
                self.pattern.source.settings_line = Some(line.number);
            }
            (_, comment) => notes.add_comment(comment),
        }
        Ok(())
    }

    fn take_position_and_generation(&mut self, fields: &str) -> Result<(), String> {
        let fields =
            fields.split('=').map(str::trim).collect::<Vec<_>>().join("=").replace(", ", ",");
        for field in fields.split_whitespace() {
            if let Some(position) = text::after(field, "Pos=") {
                let coordinate = |text: &str| text.parse::<i64>().ok().map(i128::from);
                let parsed =
                    position.split_once(',').and_then(|(x, y)| coordinate(x).zip(coordinate(y)));
                self.position = Some(parsed.ok_or_else(|| {
                    format!(
                        "the position {} must be two numbers within ±2^62, as in Pos=-5,7",
                        quoted(position)
                    )
                })?);
            } else if let Some(generation) = text::after(field, "Gen=") {
                self.pattern.generation =
                    parse_generation(generation).map_err(|error| error.to_string())?;
            }
        }
        Ok(())
    }
}

/// `#N Glider` is ("N", "Glider"). A line with no tag, or no `#`, has the tag "".
fn split_tag(line: &str) -> (&str, &str) {
    let Some(tagged) = line.strip_prefix('#') else {
        return ("", line);
    };
    match tagged.split_once(char::is_whitespace).unwrap_or((tagged, "")) {
        (tag, rest) if tag.eq_ignore_ascii_case("CXRLE") => ("CXRLE", rest.trim()),
        (tag, rest) if tag.len() == 1 && tag.bytes().all(|byte| byte.is_ascii_alphabetic()) => {
            (tag, rest.trim())
        }
        _ => ("", tagged.trim()),
    }
}

/// The names and values of a comment such as `set aunt-breed=4 spider-starve=6`.
fn settings_in(comment: &str) -> Option<Vec<(String, String)>> {
    const MOST: usize = 100;
    let pairs = text::after(comment, "set ")?.split_whitespace().take(MOST);
    pairs
        .map(|pair| pair.split_once('=').map(|(name, value)| (name.into(), value.into())))
        .collect()
}
