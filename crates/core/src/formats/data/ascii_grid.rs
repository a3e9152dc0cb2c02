//! ESRI ASCII grids: a header that places the grid on a map, and then its values from the top.

use std::io::{self, Write};

use super::grid;
use super::sheet::{self, Numbers};
use crate::base::Size;
use crate::base::error::{counted, quoted};
use crate::formats::{Fault, text};
use crate::interface::{Geography, Raster};

/// The format's own value for no data, where the header names none.
const USUAL_NO_DATA: f64 = -9999.0;
const KEYS: [&str; 10] = [
    "ncols",
    "nrows",
    "xllcorner",
    "yllcorner",
    "xllcenter",
    "yllcenter",
    "cellsize",
    "dx",
    "dy",
    "nodata_value",
];

/// The value and the line of each of the [`KEYS`].
type Header = [Option<(f64, usize)>; KEYS.len()];

pub(super) fn read(text: &str, doubts: &mut Vec<String>) -> Result<Raster, Fault> {
    let (mut lines, mut header) = (text::statements(text).peekable(), Header::default());
    let starts_with_a_word = |line: &text::Line<'_>| {
        line.text.starts_with(char::is_alphabetic)
            && line.text.split_whitespace().next().and_then(sheet::number::<f32>).is_none()
    };
    let mut last_line = 1;
    while let Some(line) = lines.next_if(starts_with_a_word) {
        last_line = line.number;
        take_key(&mut header, line.text, line.number).map_err(Fault::at(line.number))?;
    }
    let (size, geography) = meaning(header, last_line)?;
    let (width, cells) = (size.width as usize, size.cells() as usize);
    let no_data = geography.no_data.unwrap_or(USUAL_NO_DATA) as f32;
    // Rows may be broken anywhere, but with a line for each, a short one is a mistake.
    let has_a_line_a_row = lines.clone().count() == size.height as usize;
    let (mut numbers, mut values) = (Numbers::default(), Vec::new());
    for line in lines {
        let before = values.len();
        last_line = line.number;
        for (nth, field) in line.text.split_whitespace().enumerate() {
            if values.len() == cells {
                return Err(Fault::new(
                    last_line,
                    format!("there are more values than fill {size}"),
                ));
            }
            values.push(match sheet::number::<f32>(field) == Some(no_data) {
                true => f32::NAN,
                false => numbers.read(field, last_line, || format!("in column {}", nth + 1))?,
            });
        }
        if has_a_line_a_row && values.len() - before != width {
            let own = counted((values.len() - before) as u64, "value");
            return Err(Fault::new(last_line, format!("this row has {own}, and ncols is {width}")));
        }
    }
    let mut raster = Raster::new(size, values).map_err(Fault::at(last_line))?;
    raster.geography = Some(geography);
    doubts.extend(numbers.doubt());
    Ok(raster)
}

fn take_key(header: &mut Header, line: &str, number: usize) -> Result<(), String> {
    let (word, value) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let nth = KEYS.iter().position(|it| it.eq_ignore_ascii_case(word)).ok_or_else(|| {
        format!("{} is no key of an ASCII grid, which are: {}", quoted(word), KEYS.join(", "))
    })?;
    let (key, field) = (KEYS[nth], value.trim());
    let value = sheet::number::<f64>(field)
        .filter(|it| it.is_finite() || (key == "nodata_value" && !field.is_empty()))
        .ok_or_else(|| format!("{key} needs a number, and has {}", quoted(field)))?;
    match header[nth].replace((value, number)) {
        Some((_, first)) => Err(format!("line {first} has {key} already")),
        None => Ok(()),
    }
}

fn meaning(header: Header, last_line: usize) -> Result<(Size, Geography), Fault> {
    let [columns, rows, x_corner, y_corner, x_centre, y_centre, side, dx, dy, no_data] = header;
    let needed = |value: Option<(f64, usize)>, key: &str| {
        value.ok_or_else(|| Fault::new(last_line, format!("the header lacks {key}")))
    };
    let count = |value, key: &str| match needed(value, key)? {
        (count, _) if count.fract() == 0.0 && count >= 1.0 => Ok(count as u32),
        (_, line) => Err(Fault::new(line, format!("{key} is a whole number from 1 up"))),
    };
    let length = |value| match needed(value, "cellsize")? {
        (length, _) if length > 0.0 => Ok(length),
        (_, line) => Err(Fault::new(line, "a cell's size is above 0")),
    };
    let size = Size::new(count(columns, "ncols")?, count(rows, "nrows")?);
    Raster::check_size(size).map_err(Fault::at(columns.map_or(1, |it| it.1)))?;
    let geography = Geography {
        origin: [
            needed(x_centre.or(x_corner), "xllcorner")?.0,
            needed(y_centre.or(y_corner), "yllcorner")?.0,
        ],
        is_centred: [x_centre.is_some(), y_centre.is_some()],
        cell_size: [length(dx.or(side))?, length(dy.or(side))?],
        no_data: no_data.map(|it| it.0),
    };
    Ok((size, geography))
}

/// Reads back what [`header`] wrote.
pub(super) fn geography_in(text: &str) -> Option<Geography> {
    let mut header = Header::default();
    text.split(',').try_for_each(|line| take_key(&mut header, line, 1)).ok()?;
    Some(meaning(header, 1).ok()?.1)
}

pub(super) fn header(size: Size, geography: Geography) -> Vec<String> {
    let Geography { origin: [x, y], is_centred, cell_size: [dx, dy], no_data } = geography;
    let [x_key, y_key] = is_centred.map(|it| if it { "llcenter" } else { "llcorner" });
    let mut lines = vec![
        format!("ncols {}", size.width),
        format!("nrows {}", size.height),
        format!("x{x_key} {x}"),
        format!("y{y_key} {y}"),
    ];
    match dx == dy {
        true => lines.push(format!("cellsize {dx}")),
        false => lines.extend([format!("dx {dx}"), format!("dy {dy}")]),
    }
    lines.extend(no_data.map(|it| format!("NODATA_value {}", spelled(it))));
    lines
}

fn spelled(value: f64) -> String {
    if value.abs() < 1e15 { value.to_string() } else { format!("{value:e}") }
}

pub(super) fn write(raster: &Raster, out: &mut dyn Write) -> io::Result<()> {
    let plain =
        Geography { origin: [0.0; 2], is_centred: [false; 2], cell_size: [1.0; 2], no_data: None };
    let mut geography = raster.geography.unwrap_or(plain);
    let mut no_data = geography.no_data.unwrap_or(USUAL_NO_DATA);
    // A real value must not pass for no data. No cell can hold the lowest `f32`.
    let is_taken = |value: f64| raster.values().contains(&(value as f32));
    if is_taken(no_data) {
        no_data = if is_taken(USUAL_NO_DATA) { f32::MIN.into() } else { USUAL_NO_DATA };
        geography.no_data = Some(no_data);
    } else if raster.missing() > 0 {
        geography.no_data = Some(no_data);
    }
    header(raster.size(), geography).iter().try_for_each(|line| writeln!(out, "{line}"))?;
    grid::write_rows(raster, ' ', (&spelled(no_data), ""), out)
}
