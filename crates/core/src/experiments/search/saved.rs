//! Saves a search as a file, and resumes it from one.

use super::haul::{Find, Haul};
use super::{MOST_SOUPS, Search, Symmetry};
use crate::base::Error;
use crate::base::disk::disk;
use crate::base::error::{counted, quoted};
use crate::catalog::Setup;
use crate::formats::text;

const TAG: &str = "casim search";
const VERSION: &str = "1";
const END: &str = "casim end";
/// Marks a search whose root has soups of its own layout. A file without it goes on with the
/// symmetry's usual layout, since its finds are numbered by those soups.
const UNTRANSPOSED: &str = "untransposed";

impl Search {
    /// The extension of a saved search, without the dot.
    pub const EXTENSION: &str = "search";

    /// Whether `path` has the extension of a saved search.
    pub fn is_saved_in(path: &std::path::Path) -> bool {
        path.extension().is_some_and(|it| it.eq_ignore_ascii_case(Self::EXTENSION))
    }

    /// The text of a file that saves this search and its haul.
    pub fn text_with(&self, haul: &Haul) -> String {
        let Self { rule, root, symmetry, first, .. } = self;
        let head = format!(
            "{TAG} {VERSION}\nrule {rule}\nroot {root}\nsymmetry {symmetry}\nsoups {first} {}\n",
            haul.soups
        );
        let shard = (self.most_soups < MOST_SOUPS).then(|| format!("shard {}\n", self.most_soups));
        let layout = (!Symmetry::ALL.contains(symmetry)).then(|| format!("{UNTRANSPOSED}\n"));
        let lives =
            haul.long_lives.iter().map(|it| format!("life {} {}\n", it.soup, it.settled_by));
        let finds = haul
            .commonest_first()
            .into_iter()
            .map(|(code, it)| format!("find {code} {} {}\n", it.count, it.first_soup));
        [head]
            .into_iter()
            .chain(shard)
            .chain(layout)
            .chain(lives)
            .chain(finds)
            .chain([format!("{END}\n")])
            .collect()
    }

    /// Reads a saved search and its haul from a file.
    pub fn load(path: &std::path::Path, setup: &Setup) -> Result<(Self, Haul), Error> {
        let name = path.display().to_string();
        let text =
            disk().open(path).and_then(text::read).map_err(|error| Error::io(&name, &error))?;
        Self::read(&text, setup).map_err(|(line, cause)| Error::in_file(&name, Some(line), cause))
    }

    /// Reads a saved search and its haul from a text. An error is a line number and a cause.
    pub fn read(text: &str, setup: &Setup) -> Result<(Self, Haul), (usize, String)> {
        let (mut lines, mut last) = (text::filled_lines(text), 1);
        let mut next = |key: &str| {
            let line = lines.next().ok_or((last, "the file has been cut short".to_owned()))?;
            last = line.number;
            let value = text::after(line.text, key)
                .ok_or_else(|| (last, format!("expected \"{key}\", not {}", quoted(line.text))))?;
            Ok((value.trim(), last))
        };
        let (version, line) = next(TAG)?;
        if version != VERSION {
            return Err((line, "this search was saved by a newer casimulator".into()));
        }
        let [rule, root, symmetry, soups] =
            [next("rule")?, next("root")?, next("symmetry")?, next("soups")?];
        let at = |line: usize| move |error: Error| (line, error.to_string());
        check_root(root.0).map_err(at(root.1))?;
        let mut symmetry: Symmetry = symmetry.0.parse().map_err(at(symmetry.1))?;
        let search = Self::new(rule.0, root.0, symmetry, setup).map_err(at(rule.1))?;
        let [first, soups] = numbers(soups)?;
        let (mut haul, mut most_soups) = (Haul { soups, ..Haul::default() }, MOST_SOUPS);
        loop {
            let (text, line) = next("")?;
            match text.split_once(' ') {
                _ if text == END => {
                    return Ok((Self { symmetry, first, most_soups, ..search }, haul));
                }
                _ if text == UNTRANSPOSED => symmetry = search.symmetry,
                Some(("shard", rest)) => [most_soups] = numbers((rest, line))?,
                Some(("life", rest)) => {
                    let [soup, settled_by] = numbers((rest, line))?;
                    haul.note_life(soup, settled_by.try_into().unwrap_or(u32::MAX));
                }
                Some(("find", rest)) if let Some((code, rest)) = rest.split_once(' ') => {
                    let [count, first_soup] = numbers((rest, line))?;
                    haul.finds.insert(code.into(), Find { count, first_soup });
                }
                _ => return Err((line, format!("{} is no line of a search", quoted(text)))),
            }
        }
    }
}

/// Refuses a root that would not come back unchanged from a saved search.
pub(super) fn check_root(root: &str) -> Result<(), Error> {
    match root.trim() == root && !root.contains(char::is_control) {
        true => Ok(()),
        false => Err(Error::Invalid("a root is one line, with no blanks at its ends".into())),
    }
}

fn numbers<const N: usize>((text, line): (&str, usize)) -> Result<[u64; N], (usize, String)> {
    let numbers: Option<Vec<u64>> = text
        .split_whitespace()
        .take(N + 1)
        .map(|it| it.parse().ok().filter(|&it| it <= MOST_SOUPS))
        .collect();
    numbers.and_then(|it| it.try_into().ok()).ok_or_else(|| {
        (
            line,
            format!(
                "expected {} up to 10^18, not {}",
                counted(N as u64, "whole number"),
                quoted(text)
            ),
        )
    })
}
