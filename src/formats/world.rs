//! World files: RLE, with all that RLE leaves out before it, between a version and a checksum.

use std::io::{self, Read, Write};

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;

use super::{Fault, rle, text};
use crate::automaton::Pattern;
use crate::base::error::{printable, quoted};
use crate::base::limits::FILE_BYTES;

pub(super) const TAG: &str = "casim world";
const VERSION: u32 = 1;
const LAST_TAG: &str = "casim end";
/// 76 columns of base64.
const BYTES_IN_A_LINE: usize = 57;

/// Line ends, indentation and empty lines do not count, since editors and mail change them.
fn checksum(text: &str) -> String {
    let mut sum = crc32fast::Hasher::new();
    for line in text::filled_lines(text) {
        sum.update(line.text.as_bytes());
        sum.update(b"\n");
    }
    format!("{:08x}", sum.finalize())
}

pub(super) fn read(text: &str, budget: usize) -> Result<Pattern, Fault> {
    let body = checked(text)?;
    let (mut options, mut packed, mut last_line) = (Vec::new(), Vec::new(), 1);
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
            ("board", "") => {
                // Empty lines stand in for those above, so that a fault names the right line.
                let start = line.text.as_ptr().addr() - body.as_ptr().addr() + line.text.len();
                let board = "\n".repeat(line.number - 1) + &body[start..];
                let private_state = unpack(&packed).map_err(Fault::at(last_line))?;
                let mut pattern = rle::read(&board, budget)?;
                pattern.options = options;
                pattern.private_state = (!private_state.is_empty()).then(|| private_state.into());
                return Ok(pattern);
            }
            _ => return Err(fault(&format!("{} is no line of a world file", quoted(line.text)))),
        }
    }
    Err(Fault::new(last_line, "the world file has no board"))
}

/// All but the last line, once the version and the checksum are right.
fn checked(text: &str) -> Result<&str, Fault> {
    let mut lines = text::filled_lines(text);
    let (Some(first), last) = (lines.next(), lines.last()) else {
        return Err(Fault::new(1, "the file is empty"));
    };
    let cause = match text::after(first.text, TAG).and_then(|number| number.trim().parse().ok()) {
        Some(1..=VERSION) => None,
        Some(version @ 1..) => Some(format!(
            "this world file is of version {version}, and needs a newer casimulator: this one reads up to version {VERSION}"
        )),
        _ => Some("the world file is damaged: its version is not a number from 1 up".into()),
    };
    cause.map_or(Ok(()), |cause| Err(Fault::new(first.number, cause)))?;
    let last = last.unwrap_or(first);
    let body = &text[..last.text.as_ptr().addr() - text.as_ptr().addr()];
    match text::after(last.text, LAST_TAG) {
        Some(stated) if stated.trim().eq_ignore_ascii_case(&checksum(body)) => Ok(body),
        Some(_) => Err(Fault::new(last.number, "the world file is damaged: its checksum is wrong")),
        None => Err(Fault::new(last.number, "the world file is damaged: its end is missing")),
    }
}

fn unpack(packed: &[u8]) -> Result<Vec<u8>, &'static str> {
    let mut bytes = Vec::new();
    if packed.is_empty() {
        return Ok(bytes);
    }
    let damaged = |_| "the world file is damaged: its state cannot be unpacked";
    // A dry run first, so that a stream that is too long is refused without being held.
    let mut limited = ZlibDecoder::new(packed).take(FILE_BYTES as u64 + 1);
    if io::copy(&mut limited, &mut io::sink()).map_err(damaged)? > FILE_BYTES as u64 {
        return Err(text::TOO_LARGE);
    }
    ZlibDecoder::new(packed).read_to_end(&mut bytes).map_err(damaged)?;
    Ok(bytes)
}

pub(super) fn write(pattern: &Pattern, out: &mut impl Write) -> io::Result<()> {
    let mut body = Vec::new();
    let mut lines = super::save::limited(&mut body, super::Format::World);
    writeln!(lines, "{TAG} {VERSION}")?;
    for (name, value) in &pattern.options {
        writeln!(lines, "set {}", printable(&format!("{name}={value}")))?;
    }
    if let Some(private_state) = &pattern.private_state {
        let mut packer = ZlibEncoder::new(Vec::new(), Compression::fast());
        packer.write_all(private_state)?;
        for bytes in packer.finish()?.chunks(BYTES_IN_A_LINE) {
            writeln!(lines, "state {}", BASE64.encode(bytes))?;
        }
    }
    writeln!(lines, "board")?;
    rle::write(pattern, &mut lines)?;
    drop(lines);
    out.write_all(&body)?;
    writeln!(out, "{LAST_TAG} {}", checksum(&String::from_utf8_lossy(&body)))
}
