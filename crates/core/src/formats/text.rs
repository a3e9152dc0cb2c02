//! Bytes become clean, numbered lines here, so that no reader has to know about gzip, encodings,
//! line ends or indentation.

use std::io::{self, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use flate2::bufread::GzDecoder;

use super::Fault;
use crate::base::Progress;
use crate::base::limits::FILE_BYTES;

pub(crate) const TOO_LARGE: &str = "the file is larger than the limit of 512 MiB, unpacked";

const GZIP: &[u8] = &[0x1f, 0x8b];

/// Reads all of `reader` as text, unpacking gzip and detecting the encoding.
pub fn read(reader: impl Read) -> io::Result<String> {
    read_bytes(reader).map(|bytes| from_bytes(&bytes))
}

/// All that `reader` holds, unpacked.
pub(super) fn read_bytes(reader: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    copy_within(FILE_BYTES, reader, &mut bytes)?;
    if bytes.starts_with(GZIP) {
        bytes = unpack(&bytes)?;
    }
    Ok(bytes)
}

pub(super) fn from_bytes(bytes: &[u8]) -> String {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let (text, ..) = detector.guess(None, Utf8Detection::Allow).decode(bytes);
    // Old editors end a file with Ctrl+Z, and some copies are padded with zeros.
    text.trim_end_matches(['\u{1a}', '\0']).to_owned()
}

/// Whether the first line has control characters and is not a comment.
pub(super) fn is_binary(bytes: &[u8]) -> bool {
    let start = from_bytes(&bytes[..bytes.len().min(200)]);
    filled_lines(&start).next().is_some_and(|first| {
        !is_comment(first.text)
            && first.text.contains(|it: char| it.is_control() && !it.is_whitespace())
    })
}

pub(super) fn copy_within(
    limit: usize,
    reader: impl Read,
    into: &mut impl io::Write,
) -> io::Result<usize> {
    match io::copy(&mut reader.take(limit as u64 + 1), into)? as usize {
        length if length <= limit => Ok(length),
        _ => Err(io::Error::new(io::ErrorKind::FileTooLarge, TOO_LARGE)),
    }
}

fn unpack(packed: &[u8]) -> io::Result<Vec<u8>> {
    // A dry run first, so that a stream that is too long is refused without being held.
    let length = unpack_into(packed, &mut io::sink()).map_err(|error| match error.kind() {
        io::ErrorKind::FileTooLarge => error,
        _ => io::Error::other(format!("the gzip data is damaged or cut short ({error})")),
    })?;
    let mut bytes = Vec::with_capacity(length);
    unpack_into(packed, &mut bytes)?;
    Ok(bytes)
}

/// Unpacks one or more gzip streams, ignoring the line ends and zeros that editors and servers add.
fn unpack_into(mut packed: &[u8], out: &mut impl io::Write) -> io::Result<usize> {
    let mut length = 0;
    while packed.iter().any(|&byte| byte != 0 && !byte.is_ascii_whitespace()) {
        length += copy_within(FILE_BYTES - length, GzDecoder::new(&mut packed), out)?;
    }
    Ok(length)
}

/// One line of a text.
#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    /// The line's number, counted from 1.
    pub(crate) number: usize,
    /// The line without the blanks at either end.
    pub(crate) text: &'a str,
    /// The line as it stands in the file, without its line end.
    pub raw: &'a str,
}

/// The lines of `text`, which may end in LF, CRLF or a lone CR.
pub fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    let mut rest = text;
    (1..).map_while(move |number| {
        if rest.is_empty() {
            return None;
        }
        let end = rest.bytes().position(|byte| matches!(byte, b'\r' | b'\n'));
        let (raw, after) = rest.split_at(end.unwrap_or(rest.len()));
        // CR CR LF is what a second conversion to Windows line ends leaves.
        let ending =
            ["\n", "\r\n", "\r\r\n", "\r"].into_iter().find(|ending| after.starts_with(ending));
        rest = &after[ending.map_or(0, str::len)..];
        let raw = raw.trim_start_matches(['\u{feff}', '\u{200b}']);
        Some(Line { number, text: raw.trim(), raw })
    })
}

pub(crate) fn filled_lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    lines(text).filter(|line| !line.text.is_empty())
}

pub(super) fn is_comment(line: &str) -> bool {
    line.starts_with(['#', '!'])
}

/// The lines that are neither empty nor comments.
pub(super) fn statements(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    filled_lines(text).filter(|line| !is_comment(line.text))
}

/// The text with an empty line in place of each comment.
pub(super) fn uncommented(text: &str) -> String {
    lines(text).flat_map(|line| [if is_comment(line.text) { "" } else { line.raw }, "\n"]).collect()
}

/// What follows `prefix`, if `text` starts with it in any letter case.
pub(crate) fn after<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (head, rest) = text.split_at_checked(prefix.len())?;
    head.eq_ignore_ascii_case(prefix).then_some(rest)
}

/// Whether a line holds words, and so is no row of cells, not even one with a typing mistake.
pub(super) fn is_prose(text: &str) -> bool {
    let mut letters = Vec::new();
    text.chars().filter(|symbol| symbol.is_alphabetic()).take(200).any(|letter| {
        letters.extend((!letters.contains(&letter)).then_some(letter));
        letters.len() > 3
    })
}

impl Line<'_> {
    /// How many bytes of blanks the line starts with.
    pub(crate) fn indent(self) -> usize {
        self.raw.len() - self.raw.trim_start().len()
    }

    /// Where the line starts within `text`, the text that it was taken from.
    pub(crate) fn offset_in(self, text: &str) -> usize {
        self.text.as_ptr().addr().saturating_sub(text.as_ptr().addr())
    }

    /// Tells `progress` that `text` has been read up to here.
    pub(super) fn report(self, text: &str, progress: &Progress) -> Result<(), Fault> {
        progress
            .reach(self.offset_in(text) as u64, text.len() as u64)
            .map_err(Fault::at(self.number))
    }
}
