//! Bytes become clean, numbered lines here, so that no reader has to know about gzip, encodings,
//! line ends or indentation.

use std::borrow::Cow;
use std::io::{self, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use flate2::bufread::GzDecoder;

use super::Fault;
use crate::base::Progress;
use crate::base::limits::FILE_BYTES;

pub(crate) const TOO_LARGE: &str = "the file is larger than the limit of 512 MiB, unpacked";

const GZIP: &[u8] = &[0x1f, 0x8b];

pub(crate) fn read(reader: impl Read) -> io::Result<String> {
    read_bytes(reader).map(from_bytes)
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

pub(super) fn from_bytes(bytes: Vec<u8>) -> String {
    let mut text = decode(bytes);
    // Old editors end a file with Ctrl+Z, and some copies are padded with zeros.
    text.truncate(text.trim_end_matches(['\u{1a}', '\0']).len());
    text
}

/// What stands between a forum's `[code]` tags, on the lines where it stood.
/// A pattern that starts before any tag only quotes them.
pub(super) fn without_forum_tags(text: String) -> String {
    let starts_a_pattern = |line: &str| {
        line.starts_with(['#', '!', '@']) || line.starts_with("[M") || super::rle::is_header(line)
    };
    let opens = |line: &Line<'_>| after(line.text, "[code]").is_some();
    if !filled_lines(&text)
        .take(100)
        .take_while(|it| !starts_a_pattern(it.text))
        .any(|it| opens(&it))
    {
        return text;
    }
    let (mut kept, mut is_inside) = (String::new(), false);
    for line in lines(&text) {
        let rest = after(line.text, "[code]").inspect(|_| is_inside = true).unwrap_or(line.raw);
        let end = rest.find("[/code]").or_else(|| rest.find("[/CODE]"));
        kept.extend([if is_inside { &rest[..end.unwrap_or(rest.len())] } else { "" }, "\n"]);
        is_inside &= end.is_none();
    }
    kept
}

/// No text has control characters so early on.
pub(super) fn is_binary(text: &str) -> bool {
    text.chars().take(200).any(|symbol| symbol.is_control() && !symbol.is_whitespace())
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

/// Several streams can follow each other. Editors and servers add line ends and zeros behind them.
fn unpack_into(mut packed: &[u8], out: &mut impl io::Write) -> io::Result<usize> {
    let mut length = 0;
    while packed.iter().any(|&byte| byte != 0 && !byte.is_ascii_whitespace()) {
        length += copy_within(FILE_BYTES - length, GzDecoder::new(&mut packed), out)?;
    }
    Ok(length)
}

fn decode(bytes: Vec<u8>) -> String {
    // The detector is slow, and a large pattern is nearly all ASCII, which tells it nothing.
    let telling = bytes.split_inclusive(|&byte| byte == b'\n').filter(|line| !line.is_ascii());
    let sample: Vec<u8> = telling.flatten().copied().take(1 << 16).collect();
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&sample, false);
    // The domain only breaks ties, in favour of Latin-1. A byte order mark overrides the guess.
    let (text, ..) = detector.guess(Some(b"fr"), Utf8Detection::Allow).decode(&bytes);
    // Text that needed no change keeps its bytes, which spares a copy of a large file.
    match text {
        Cow::Borrowed(same) if same.len() == bytes.len() => {
            String::from_utf8(bytes).unwrap_or_default()
        }
        text => text.into_owned(),
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Line<'a> {
    /// From 1.
    pub(crate) number: usize,
    /// Without the blanks at either end.
    pub(crate) text: &'a str,
    /// As it stands in the file.
    pub(crate) raw: &'a str,
}

/// The lines of `text`, which may end in LF, CRLF or a lone CR.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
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

/// What follows `prefix`, in any letter case.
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
    /// Where it starts within `text`, the text that it was taken from.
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
