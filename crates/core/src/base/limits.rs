//! How large things may get. Each limit is checked before the memory is taken.

use crate::base::{Error, Generation, Size};

/// The bytes in a mebibyte.
pub const MIB: usize = 1 << 20;
/// The largest file, after unpacking.
pub(crate) const FILE_BYTES: usize = 512 * MIB;
/// The memory budget of an unbounded pattern, unless the user sets another.
pub(crate) const MEMORY_BYTES: usize = 2048 * MIB;
/// Coordinates run from `-COORDINATE` up to, but not including, `COORDINATE`.
pub(crate) const COORDINATE: i64 = 1 << 62;
pub(crate) const GENERATION: Generation = 1 << 127;

pub(crate) const SIDE: u32 = 1 << 26;

/// Refuses a board that is too large for an automaton with this many states.
pub fn check_board(size: Size, states: usize) -> Result<(), Error> {
    let (cells_log2, which) = match states {
        ..=2 => (32, "a two-state board"),
        _ => (26, "a board with more than two states"),
    };
    // A browser has 32 bits for all its memory, and cannot go on once that has run out.
    let cells_log2 = if usize::BITS < 64 { cells_log2 - 2 } else { cells_log2 };
    if size.cells() == 0 {
        Err(Error::Invalid(format!("a board of {size} has no cells: width and height start at 1")))
    } else if size.cells() > 1 << cells_log2 {
        Err(Error::Limit(format!(
            "a board of {size} is too large: the limit for {which} is 2^{cells_log2} cells"
        )))
    } else if size.width.max(size.height) > SIDE {
        Err(Error::Limit(format!(
            "a board of {size} is too long: the limit for a side is 2^26 cells"
        )))
    } else {
        Ok(())
    }
}

/// The generation that lies `steps` after `now`.
pub fn generation_after(now: Generation, steps: Generation) -> Result<Generation, Error> {
    now.checked_add(steps)
        .filter(|&target| target <= GENERATION)
        .ok_or_else(|| Error::Limit("the run would pass generation 2^127, the limit".into()))
}

pub(crate) fn check_rule_file(text: &str) -> Result<(), Error> {
    if text.len() > 64 * MIB {
        return Err(Error::Limit("the rule is larger than the limit of 64 MiB".into()));
    }
    Ok(())
}

pub(crate) fn out_of_memory(budget: usize) -> Error {
    Error::Limit(format!("the pattern does not fit in the memory budget of {} MiB", budget / MIB))
}

pub(crate) fn off_the_plane() -> Error {
    Error::Limit("the pattern reaches past ±2^62, the limit for coordinates".into())
}
