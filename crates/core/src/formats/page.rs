//! A web page: the player, which is casimulator built for a browser, with a world in it.
//!
//! The world is packed and in base64, so nothing of the user's can be taken for markup. Reading
//! takes the world, and nothing else of the page.

use std::io::{self, Write};
use std::ops::Range;
use std::path::Path;

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use flate2::Compression;
use flate2::write::ZlibEncoder;

use super::{Fault, USUAL_RULE, text, world};
use crate::base::disk::disk;
use crate::base::error::printable;
use crate::base::limits::FILE_BYTES;
use crate::base::{Error, Progress};
use crate::interface::Pattern;

/// The attribute of the element that holds the world. It comes before the title, which could
/// hold the same words.
const BOARD: &str = r#"id="casim-board""#;
const TITLE: &str = "<title";

pub(super) fn is_a_page(first_line: &str) -> bool {
    ["<!doctype html", "<html", "<!--"].iter().any(|it| text::after(first_line, it).is_some())
}

/// Where the text of the first element with `mark` in its tag lies, looking from `from` on.
fn inside(page: &str, mark: &str, from: usize) -> Option<Range<usize>> {
    let tag = from + page[from..].find(mark)?;
    let start = tag + page[tag..].find('>')? + 1;
    Some(start..start + page[start..].find('<')?)
}

pub(super) fn read(page: &str, budget: usize, progress: &Progress) -> Result<Pattern, Fault> {
    let Some(place) = inside(page, BOARD, 0).filter(|it| !page[it.clone()].trim().is_empty())
    else {
        let is_cut_short = page.contains(BOARD) && inside(page, BOARD, 0).is_none();
        let cause =
            if is_cut_short { "has been cut short" } else { "holds no board of casimulator" };
        return Err(Fault::new(1, format!("this web page {cause}")));
    };
    let line = text::lines(&page[..place.start]).count();
    let damaged = || Fault::new(line, "the board in this page is damaged");
    let packed = BASE64.decode(String::from_iter(page[place].split_whitespace()));
    let bytes =
        world::unpack(&packed.map_err(|_| damaged())?, FILE_BYTES).map_err(|_| damaged())?;
    let world = String::from_utf8(bytes.ok_or_else(|| Fault::new(line, text::TOO_LARGE))?);
    let read = world::read(&world.map_err(|_| damaged())?, budget, progress);
    read.map_err(|fault| Fault::new(line, fault.cause))
}

/// The text of the player, and where its board and its title go.
fn player() -> Result<(String, [Range<usize>; 2]), Error> {
    let places = disk().places_of_the_player();
    let Some(path) = places.iter().find(|it| disk().has(it)) else {
        let chosen = if let [only] = &places[..] {
            format!(" at {}", only.display())
        } else {
            String::new()
        };
        return Err(Error::Invalid(format!(
            "a web page needs the player, casimulator.html, and there is none{chosen}. \
             Build it with \"make web\" in casimulator's source, and put it beside this program or name it in CASIM_PLAYER"
        )));
    };
    let name = path.display().to_string();
    let player =
        disk().open(path).and_then(io::read_to_string).map_err(|it| Error::io(&name, &it))?;
    let slots = inside(&player, BOARD, 0)
        .and_then(|board| Some([board.clone(), inside(&player, TITLE, board.end)?]))
        .ok_or_else(|| Error::in_file(&name, None, "this is not casimulator's player"))?;
    Ok((player, slots))
}

/// Checks, before long work, that a page could be written.
pub fn check_the_player() -> Result<(), Error> {
    player().map(drop)
}

fn title_of(pattern: &Pattern) -> String {
    let stem = || Path::new(&pattern.source.file).file_stem()?.to_str();
    printable(pattern.name().or_else(stem).or(pattern.rule.as_deref()).unwrap_or(USUAL_RULE))
}

pub(super) fn write(
    pattern: &Pattern,
    out: &mut impl Write,
    progress: &Progress,
) -> io::Result<()> {
    let (player, [board, title]) = player().map_err(io::Error::other)?;
    let mut packer = ZlibEncoder::new(Vec::new(), Compression::default());
    world::write(pattern, &mut packer, progress)?;
    let name = title_of(pattern);
    let parts = [
        &player[..board.start],
        &BASE64.encode(packer.finish()?),
        &player[board.end..title.start],
        &html_escape::encode_safe(&name),
        &player[title.end..],
    ];
    parts.into_iter().try_for_each(|part| out.write_all(part.as_bytes()))
}
