//! World files: a version, all that a pattern file leaves out, the cells, and a checksum. Version 1
//! has the cells as RLE, version 2 may have them as Macrocell, and version 3 may add a model.
//! Version 4 adds studies after the checksum, so that damage to them costs no board. Version 5 adds
//! loaded data, and has studies only if a line says so. Version 6 adds materials.

use std::io::{self, BufWriter, Read, Write};

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;

use super::data::saved;
use super::text::Line;
use super::{Fault, macrocell, rle, text};
use crate::base::Progress;
use crate::base::error::{printable, quoted};
use crate::base::limits::{FILE_BYTES, MIB};
use crate::interface::{Data, Pattern, Studies, TextFormat};

pub(super) const TAG: &str = "casim world";
const VERSION: u32 = 6;
const FIRST_WITH_STUDIES: u32 = 4;
const FIRST_WITH_DATA: u32 = 5;
const FIRST_WITH_MATERIALS: u32 = 6;
/// The most maps and tables in a file.
const MOST_INPUTS: usize = 64;
const LAST_TAG: &str = "casim end";
/// This many bytes make 76 columns of base64.
const BYTES_IN_A_LINE: usize = 57;

fn checksum(text: &str) -> String {
    let mut sum = crc32fast::Hasher::new();
    add_lines(&mut sum, text);
    format!("{:08x}", sum.finalize())
}

/// Adds text to a checksum, without the line ends, indents and empty lines that mail may change.
fn add_lines(sum: &mut crc32fast::Hasher, text: &str) {
    for line in text::filled_lines(text) {
        sum.update(line.text.as_bytes());
        sum.update(b"\n");
    }
}

/// Passes text on, and takes the checksum of its lines.
struct Summing<W> {
    out: W,
    sum: crc32fast::Hasher,
    line: Vec<u8>,
}

impl<W: Write> Write for Summing<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out.write_all(bytes)?;
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            self.line.extend_from_slice(piece);
            if piece.ends_with(b"\n") {
                add_lines(&mut self.sum, &String::from_utf8_lossy(&self.line));
                self.line.clear();
            }
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

pub(super) fn read(text: &str, budget: usize, progress: &Progress) -> Result<Pattern, Fault> {
    read_within(text, (budget, FILE_BYTES), progress)
}

/// `most_bytes` limits what is packed within the file: its state, its data and its studies.
pub(crate) fn read_within(
    text: &str,
    (budget, most_bytes): (usize, usize),
    progress: &Progress,
) -> Result<Pattern, Fault> {
    let (body, studies) = checked(text)?;
    let (mut options, mut packed, mut last_line) = (Vec::new(), Vec::new(), 1);
    let mut inputs = Vec::<(Line<'_>, &str, Vec<u8>)>::new();
    let mut has_studies =
        text::filled_lines(body).next().and_then(version_in) < Some(FIRST_WITH_DATA);
    for line in text::filled_lines(body).skip(1) {
        let fault = Fault::at(line.number);
        match line.text.split_once(' ').unwrap_or((line.text, "")) {
            ("set", option) if let Some((name, value)) = option.split_once('=') => {
                options.push((name.to_owned(), value.to_owned()));
            }
            ("state", data) => {
                BASE64.decode_vec(data, &mut packed).map_err(|_| fault("this is not base64"))?;
                last_line = line.number;
            }
            ("input", heading) if inputs.len() < MOST_INPUTS => {
                inputs.push((line, heading, Vec::new()))
            }
            ("data", data) if let Some((.., packed)) = inputs.last_mut() => {
                BASE64.decode_vec(data, packed).map_err(|_| fault("this is not base64"))?;
            }
            ("studies", "") => has_studies = true,
            (form @ ("board" | "tree"), "") => {
                // Empty lines stand in for those above, so that a fault names the right line.
                let start = line.offset_in(body) + line.text.len();
                let cells_text = "\n".repeat(line.number - 1) + &body[start..];
                let private_state =
                    unpack_state(&packed, most_bytes).map_err(Fault::at(last_line))?;
                let mut pattern = match form {
                    "tree" => macrocell::read(&cells_text, budget, progress)?,
                    _ => rle::read(&cells_text, budget, progress)?,
                };
                pattern.source.is_as_we_save = true;
                pattern.options = options;
                pattern.studies =
                    studies.filter(|_| has_studies).map(|it| read_studies(it, most_bytes));
                pattern.loaded_data = read_inputs(&inputs, most_bytes)?;
                pattern.private_state = (!private_state.is_empty()).then(|| private_state.into());
                return Ok(pattern);
            }
            _ => return Err(fault(&format!("{} is no line of a world file", quoted(line.text)))),
        }
    }
    Err(Fault::new(last_line, "the world file has no board"))
}

/// Whether the file fails its checks. A newer version cannot be checked, and counts as undamaged.
pub(super) fn is_damaged(text: &str) -> bool {
    let is_newer =
        text::filled_lines(text).next().and_then(version_in).is_some_and(|it| it > VERSION);
    !is_newer && checked(text).is_err()
}

fn version_in(first: Line<'_>) -> Option<u32> {
    text::after(first.text, TAG)?.trim().parse().ok()
}

/// Checks the version and the checksum, and returns the text above the checksum and any studies.
fn checked(text: &str) -> Result<(&str, Option<&str>), Fault> {
    let mut lines = text::filled_lines(text);
    let (Some(first), last) = (lines.next(), lines.last()) else {
        return Err(Fault::new(1, "the file is empty"));
    };
    let cause = match version_in(first) {
        Some(1..=VERSION) => None,
        Some(version @ 1..) => Some(format!(
            "this world file is of version {version}, and needs a newer casimulator: this one reads up to version {VERSION}"
        )),
        _ => Some("the world file is damaged: its version is not a number from 1 up".into()),
    };
    cause.map_or(Ok(()), |cause| Err(Fault::new(first.number, cause)))?;
    let has_studies = version_in(first) >= Some(FIRST_WITH_STUDIES);
    let is_the_end = |line: &Line<'_>| text::after(line.text, LAST_TAG).is_some();
    let end = has_studies.then(|| text::filled_lines(text).filter(is_the_end).last());
    let last = end.flatten().or(last).unwrap_or(first);
    let studies = has_studies.then(|| &text[last.offset_in(text) + last.text.len()..]);
    let body = &text[..last.offset_in(text)];
    match text::after(last.text, LAST_TAG) {
        Some(stated) if stated.trim().eq_ignore_ascii_case(&checksum(body)) => Ok((body, studies)),
        Some(_) => Err(Fault::new(last.number, "the world file is damaged: its checksum is wrong")),
        None => Err(Fault::new(last.number, "the world file is damaged: its end is missing")),
    }
}

fn too_large(most_bytes: usize) -> String {
    format!("the file is larger than the limit of {} MiB, unpacked", most_bytes / MIB)
}

fn unpack_state(packed: &[u8], most_bytes: usize) -> Result<Vec<u8>, String> {
    if packed.is_empty() {
        return Ok(Vec::new());
    }
    let damaged = |_| "the world file is damaged: its state cannot be unpacked";
    unpack(packed, most_bytes).map_err(damaged)?.ok_or_else(|| too_large(most_bytes))
}

/// Each input is its line, its heading and its packed bytes. They share one limit.
fn read_inputs(
    inputs: &[(Line<'_>, &str, Vec<u8>)],
    most_bytes: usize,
) -> Result<Vec<Data>, Fault> {
    let (mut room, mut all) = (2 * most_bytes, Vec::new());
    for (line, heading, packed) in inputs {
        let damaged =
            || Fault::new(line.number, "the world file is damaged: its data cannot be read");
        let bytes = unpack(packed, room).map_err(|_| damaged())?;
        let bytes = bytes.ok_or_else(|| Fault::new(line.number, too_large(most_bytes)))?;
        room -= bytes.len();
        all.push(saved::read(heading, &bytes).ok_or_else(damaged)?);
    }
    Ok(all)
}

/// Reads the lines below the checksum. They need none of their own, since zlib has one.
fn read_studies(text: &str, most_bytes: usize) -> Studies {
    let mut packed = Vec::new();
    let are_whole = text::filled_lines(text).all(|line| {
        let data = line.text.strip_prefix("study ");
        data.is_some_and(|data| BASE64.decode_vec(data, &mut packed).is_ok())
    });
    match (are_whole && !packed.is_empty())
        .then(|| unpack(&packed, Studies::MOST_BYTES.min(most_bytes)))
    {
        Some(Ok(Some(bytes))) => Studies::Whole(bytes.into()),
        Some(Ok(None)) => Studies::Unreadable(Studies::TOO_LARGE),
        _ => Studies::Unreadable(Studies::DAMAGED),
    }
}

/// Unpacks a stream of zlib, or gives `None` if it holds more than `most` bytes.
pub(crate) fn unpack(packed: &[u8], most: usize) -> io::Result<Option<Vec<u8>>> {
    // A dry run first, so that a stream that is too long is refused without being held.
    let mut limited = ZlibDecoder::new(packed).take(most as u64 + 1);
    if io::copy(&mut limited, &mut io::sink())? > most as u64 {
        return Ok(None);
    }
    let mut bytes = Vec::new();
    ZlibDecoder::new(packed).read_to_end(&mut bytes)?;
    Ok(Some(bytes))
}

pub(super) fn write(
    pattern: &Pattern,
    out: &mut impl Write,
    progress: &Progress,
) -> io::Result<()> {
    let mut lines =
        BufWriter::new(Summing { out, sum: crc32fast::Hasher::new(), line: Vec::new() });
    // Write the oldest version that will do, so that older releases open what they can.
    let is_tree = pattern.is_best_as_a_tree();
    let text = pattern.rule_sources.embedded.as_ref().map(|it| it.format);
    let studies = pattern.studies.as_ref().and_then(|it| it.bytes().ok());
    let version = match studies {
        _ if text == Some(TextFormat::Materials) => FIRST_WITH_MATERIALS,
        _ if !pattern.loaded_data.is_empty() => FIRST_WITH_DATA,
        Some(_) => FIRST_WITH_STUDIES,
        None if text == Some(TextFormat::Model) => 3,
        None => 1 + u32::from(is_tree),
    };
    writeln!(lines, "{TAG} {version}")?;
    for (name, value) in &pattern.options {
        writeln!(lines, "set {}", printable(&format!("{name}={value}")))?;
    }
    if let Some(private_state) = &pattern.private_state {
        write_packed("state", private_state, &mut lines)?;
    }
    for data in &pattern.loaded_data {
        let (heading, bytes) = saved::write(data)?;
        writeln!(lines, "input {heading}")?;
        write_packed("data", &bytes, &mut lines)?;
    }
    if version >= FIRST_WITH_DATA && studies.is_some() {
        writeln!(lines, "studies")?;
    }
    if is_tree {
        writeln!(lines, "tree")?;
        macrocell::write_tree(pattern, &mut lines, progress)?;
        rle::write_rule_file(pattern, &mut lines)?;
    } else {
        writeln!(lines, "board")?;
        rle::write(pattern, &mut lines, progress)?;
    }
    let Summing { out, sum, .. } = lines.into_inner()?;
    writeln!(out, "{LAST_TAG} {:08x}", sum.finalize())?;
    studies.map_or(Ok(()), |studies| write_packed("study", studies, out))
}

fn write_packed(word: &str, bytes: &[u8], out: &mut impl Write) -> io::Result<()> {
    let mut packer = ZlibEncoder::new(Vec::new(), Compression::fast());
    packer.write_all(bytes)?;
    let packed = packer.finish()?;
    packed.chunks(BYTES_IN_A_LINE).try_for_each(|it| writeln!(out, "{word} {}", BASE64.encode(it)))
}
