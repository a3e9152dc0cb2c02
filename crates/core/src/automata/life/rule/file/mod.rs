//! Golly's `.rule` files, with which users bring an automaton of their own.

mod icons;
mod looks;
mod table;
mod table_reader;
mod tree;

pub(super) use self::looks::Looks;
pub(super) use self::table::Table;
pub(super) use self::tree::Tree;
use super::lookup::{Lookup, Method};
use crate::base::Error;
use crate::formats::Fault;
use crate::formats::text::{self, Line};
use crate::interface::RuleText;

/// The lines of a section, as they are written. A title that is indented further than another of
/// its name is a part of the notes.
fn whole_section<'a>(text: &'a str, title: &'a str) -> impl Iterator<Item = Line<'a>> + Clone {
    let titles = text::lines(text).filter(|&line| is_title(line, title));
    let start = titles.min_by_key(|line| line.indent()).map_or(usize::MAX, |line| line.number);
    text::lines(text).skip(start).take_while(|line| !line.text.starts_with('@'))
}

/// The lines of a section that say anything, without their comments.
fn section<'a>(text: &'a str, title: &'a str) -> impl Iterator<Item = Line<'a>> + Clone {
    whole_section(text, title).filter_map(|line| {
        let text = line.text.split('#').next().unwrap_or_default().trim();
        (!text.is_empty()).then_some(Line { text, ..line })
    })
}

/// Whether the line opens the section. A title in lower case with more words behind it is prose.
fn is_title(line: Line<'_>, title: &str) -> bool {
    let uncommented = line.text.split('#').next().unwrap_or_default().trim_end();
    uncommented.eq_ignore_ascii_case(title) || uncommented.split_whitespace().next() == Some(title)
}

/// Finds the `@TABLE` or `@TREE` that counts: the first, unless it is indented into the notes.
fn first_title(text: &str) -> Option<Line<'_>> {
    let titles = text::lines(text).filter(|&it| is_title(it, "@TABLE") || is_title(it, "@TREE"));
    titles.min_by_key(|line| line.indent())
}

pub(super) fn has_table_or_tree(text: &str) -> bool {
    first_title(text).is_some()
}

pub(super) fn lacks_a_table(file: &RuleText) -> Error {
    Error::in_file(
        &file.file,
        Some(file.line_in_file(1)),
        "the rule has neither a @TABLE nor a @TREE",
    )
}

/// Reads the file's table or tree. A file that only says how a rule looks has none.
pub(super) fn lookup_of(file: &RuleText) -> Result<Option<Lookup>, Error> {
    let located =
        |fault: Fault| Error::in_file(&file.file, Some(file.line_in_file(fault.line)), fault.cause);
    first_title(&file.text).map(|title| parse(&file.text, title).map_err(located)).transpose()
}

fn parse(text: &str, title: Line<'_>) -> Result<Lookup, Fault> {
    let lookup = if is_title(title, "@TREE") {
        let (tree, inputs) = Tree::read(section(text, "@TREE"), title.number)?;
        Lookup { states: tree.states(), inputs, method: Method::Tree(tree) }
    } else {
        let (table, inputs) = table_reader::read(section(text, "@TABLE"), title.number)?;
        let tree = table.spelled_out().as_deref().and_then(Tree::of_table);
        Lookup {
            states: table.states(),
            inputs,
            method: tree.map_or(Method::Table(table), Method::Tree),
        }
    };
    if lookup.next(&vec![0; lookup.inputs.len()]) != 0 {
        let cause = "this rule changes empty space, and so would fill the whole background";
        return Err(Fault::new(title.number, cause));
    }
    Ok(lookup)
}

/// The number of states, as either kind of section gives it.
fn parse_states(text: &str) -> Result<usize, String> {
    super::parse_last_state(number_in(text)).map(|last| usize::from(last) + 1)
}

/// The digits that a field starts with, or the field if it has none. Golly reads no further either.
fn number_in(field: &str) -> &str {
    let field = field.trim();
    let digits = field.split(|it: char| !it.is_ascii_digit()).next();
    digits.filter(|digits| !digits.is_empty()).unwrap_or(field)
}

/// The rule of a file, looked up in its table and not in a tree.
#[cfg(test)]
pub(super) fn table_of(text: &str) -> Option<Table> {
    Some(table_reader::read(section(text, "@TABLE"), 1).ok()?.0)
}
