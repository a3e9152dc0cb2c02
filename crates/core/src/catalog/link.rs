//! A board as the fragment of a link: `casim=` and a packed world. A random start is sent as an
//! empty world after `seed=N&`, since its seed gives the cells.

use std::io::{self, Write};

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD as BASE64;
use flate2::Compression;
use flate2::write::ZlibEncoder;

use super::{Opened, Setup};
use crate::base::cells::Cells;
use crate::base::limits::MIB;
use crate::base::{Error, Progress, Size};
use crate::formats::world;
use crate::interface::{Edit, Format, Pattern};

/// The longest fragment, in characters.
const LONGEST: usize = 100_000;
/// These keep a stranger's link from taking more than a moment to open.
const MOST_BYTES: usize = 4 * MIB;
const MOST_CELLS: u64 = 1 << 21;

/// Whether an address's fragment, without its `#`, is meant to hold a board.
pub fn is_a_link(fragment: &str) -> bool {
    ["casim=", "seed="].iter().any(|it| fragment.starts_with(it))
}

fn has_too_many_cells(pattern: &Pattern) -> bool {
    let [width, height] = pattern.extent.sides().map(|it| it.unwrap_or(1));
    Size::new(width, height).cells() > MOST_CELLS
}

/// The text of the world, unless it is too long for a link.
fn short_world(pattern: &Pattern) -> Option<Vec<u8>> {
    let mut room = io::Cursor::new(vec![0; MOST_BYTES].into_boxed_slice());
    pattern.write(&mut room, Format::World).ok()?;
    Some(room.get_ref()[..room.position() as usize].to_vec())
}

impl Setup {
    /// The fragment of a link to a board, or `None` if that would be too long. `seed` is that of
    /// the board's random start, if it had one.
    pub fn link_to(&self, board: &Pattern, seed: Option<u64>) -> Option<String> {
        if has_too_many_cells(board) {
            return None;
        }
        let empty = Pattern { cells: Cells::empty(), private_state: None, ..board.clone() };
        let gives_the_board = |&seed: &u64| {
            let start = self.started(&empty, Some(seed)).and_then(|it| it.automaton.to_pattern());
            start.is_ok_and(|start| {
                start.private_state == board.private_state
                    && start.cells.is_same_as(&board.cells) == Ok(true)
            })
        };
        let seed = seed.filter(|_| board.generation == 0).filter(gives_the_board);
        let mut packer = ZlibEncoder::new(Vec::new(), Compression::default());
        packer.write_all(&short_world(if seed.is_some() { &empty } else { board })?).ok()?;
        let seed = seed.map(|it| format!("seed={it}&")).unwrap_or_default();
        let link = format!("{seed}casim={}", BASE64.encode(packer.finish().ok()?));
        // What is packed within the world is limited too, when the link is opened.
        (link.len() <= LONGEST && read(&link).is_ok()).then_some(link)
    }

    /// The pattern in a link's fragment, and its board.
    pub fn open_link(&self, fragment: &str) -> Result<(Pattern, Opened), Error> {
        let (pattern, seed) = read(fragment)?;
        self.started(&pattern, seed).map(|opened| (pattern, opened))
    }

    fn started(&self, pattern: &Pattern, seed: Option<u64>) -> Result<Opened, Error> {
        let Some(seed) = seed else { return self.open(pattern) };
        let mut opened = self.clone().seed(seed).open(pattern)?;
        opened.automaton.edit(Edit::Randomize(seed))?;
        opened.seed = Some(seed);
        Ok(opened)
    }
}

fn read(fragment: &str) -> Result<(Pattern, Option<u64>), Error> {
    let too_large = |what: &str| {
        Error::Limit(format!(
            "this link is past the limit of {what}: ask for the board as a web page"
        ))
    };
    let damaged = || {
        let cause = "this link has been cut off or changed: ask for it again, or for the board as a web page";
        Error::Invalid(cause.into())
    };
    if fragment.len() > LONGEST {
        return Err(too_large("100,000 characters"));
    }
    let (seed, rest) = match fragment.strip_prefix("seed=").and_then(|it| it.split_once('&')) {
        Some((seed, rest)) => (Some(seed.parse().map_err(|_| damaged())?), rest),
        None => (None, fragment),
    };
    // A mail may leave the end of its sentence on a link.
    let rest = rest.trim_end_matches(['.', ',', ';', ':', '!', '?', ')', ']']);
    let packed = rest.strip_prefix("casim=").and_then(|it| BASE64.decode(it).ok());
    let bytes = world::unpack(&packed.ok_or_else(damaged)?, MOST_BYTES).map_err(|_| damaged())?;
    let text = String::from_utf8(bytes.ok_or_else(|| too_large("4 MiB, unpacked"))?);
    let limits = (16 * MOST_BYTES, MOST_BYTES);
    let read = world::read_within(&text.map_err(|_| damaged())?, limits, &Progress::default());
    let mut pattern = read.map_err(|fault| Error::in_file("the link", None, fault.cause))?;
    pattern.source.file = "Shared board".into();
    match has_too_many_cells(&pattern) {
        true => Err(too_large("2^21 cells on a bounded board")),
        false => Ok((pattern, seed)),
    }
}
