//! A zip file, a list of ships or a catalogue of Lenia holds several patterns. One is chosen by a path that goes on
//! inside the file, as in `bundle.zip/inner.rle`.

use std::io::{Read, Seek};
use std::path::Path;

use super::recognise::Declared;
use super::{bundle, lenia, ships, text};
use crate::base::disk::{Reader, disk};
use crate::base::error::{counted, printable, quoted};

/// The file that a path leads to, and the rest of the path if it goes on inside that file.
pub(crate) fn split_path(path: &Path) -> (&Path, Option<String>) {
    let file = path.ancestors().find(|it| disk().has(it));
    let file = file.filter(|&it| it != path && disk().has_file(it));
    let member = |file| Some(path.strip_prefix(file).ok()?.to_str()?.replace('\\', "/"));
    file.map_or((path, None), |file| (file, member(file)))
}

/// A file and its first bytes. Reading a pipe here would use it up, so that gives `None`.
fn opened(path: &Path) -> Option<(Box<dyn Reader>, Vec<u8>)> {
    let (mut file, mut start) = (disk().has_file(path).then(|| disk().open(path))?.ok()?, vec![]);
    (&mut file).take(1 << 16).read_to_end(&mut start).ok()?;
    file.rewind().ok().map(|()| (file, start))
}

/// Whether a file is a catalogue, which is better browsed than chosen from by name.
pub fn is_a_catalogue(path: &Path) -> bool {
    opened(path).is_some_and(|(_, start)| lenia::is_a_catalogue(&text::from_bytes(&start)))
}

/// The names of the patterns in a file, if it holds more than one.
pub fn members(path: &Path) -> Option<Vec<String>> {
    let (file, start) = opened(path)?;
    let members = if bundle::is_zip(&start) {
        bundle::patterns(file)?
    } else if Declared::by(&text::from_bytes(&start), "") == Some(Declared::Ships) {
        ships::names(&text::read(file).ok()?).ok()?
    } else if is_a_catalogue(path) {
        lenia::names(&text::read(file).ok()?).ok()?
    } else {
        return None;
    };
    (members.len() > 1).then_some(members)
}

/// A message that asks for one of the `members`, when none was chosen or `wanted` is missing.
pub(super) fn request(file: &str, wanted: Option<&str>, members: &[String]) -> String {
    let lack = wanted.map(|it| format!("it has no {}; ", quoted(it))).unwrap_or_default();
    match members {
        [] => format!("{lack}it holds no pattern and no rule"),
        _ => format!("{lack}it holds {}", listing(file, members, "pattern")),
    }
}

/// Lists members for a message: "2 patterns: a.rle, b.rle. Choose one, as in two.zip/a.rle".
pub(super) fn listing(file: &str, members: &[String], noun: &str) -> String {
    const MOST: usize = 20;
    let more = if members.len() > MOST { ", …" } else { "" };
    printable(&format!(
        "{}: {}{more}. Choose one, as in {file}/{}",
        counted(members.len() as u64, noun),
        members[..members.len().min(MOST)].join(", "),
        members.first().map_or("", String::as_str),
    ))
}
