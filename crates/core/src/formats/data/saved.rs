//! Loaded data as a world file keeps it: a heading, and the bytes of a `.npy` or a CSV file.
//!
//! The heading is `creatures`, `states` or `number NAME`. After a semicolon, a grid's may go on with
//! the lines of an ASCII grid's header, with commas between them.

use std::io;

use super::{DataFormat, ascii_grid, creatures, npy};
use crate::base::error::printable;
use crate::interface::Data;

pub(in crate::formats) fn write(data: &Data) -> io::Result<(String, Vec<u8>)> {
    let (mut heading, format) = match data {
        Data::Number(name, _) => (format!("number {}", printable(name)), DataFormat::Npy),
        Data::States(_) => ("states".into(), DataFormat::Npy),
        Data::Creatures(_) => ("creatures".into(), DataFormat::Csv),
    };
    if let Some((size, geography)) = data.raster().and_then(|it| Some((it.size(), it.geography?))) {
        heading = format!("{heading};{}", ascii_grid::header(size, geography).join(","));
    }
    let mut bytes = Vec::new();
    format.write_values(data, &mut bytes)?;
    Ok((heading, bytes))
}

pub(in crate::formats) fn read(heading: &str, bytes: &[u8]) -> Option<Data> {
    if heading == "creatures" {
        let mut all =
            creatures::read(str::from_utf8(bytes).ok()?, DataFormat::Csv, &mut Vec::new()).ok()?;
        all.lines.clear();
        return Some(Data::Creatures(all.into()));
    }
    let (part, header) = heading.split_once(';').unwrap_or((heading, ""));
    let mut raster = npy::read(bytes).ok()?;
    if !header.is_empty() {
        raster.geography = Some(ascii_grid::geography_in(header)?);
    }
    match part.strip_prefix("number ") {
        Some(name) => Some(Data::Number(name.into(), raster)),
        None => (part == "states").then_some(Data::States(raster)),
    }
}

/// The most bytes that the data takes before it is packed.
pub(in crate::formats) fn most_bytes(data: &Data) -> usize {
    match data {
        Data::Number(_, raster) | Data::States(raster) => 4096 + 4 * raster.values().len(),
        Data::Creatures(all) => (1 + all.kinds.len()) * (1000 + 50 * all.numbers.len()),
    }
}
