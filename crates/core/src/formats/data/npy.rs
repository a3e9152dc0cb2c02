//! NumPy's `.npy` files, with an array of rows and columns.

use std::io::{self, Write};

use npyz::{DType, Deserialize, NpyFile, Order, TypeChar, WriterBuilder};

use crate::base::Size;
use crate::base::error::printable;
use crate::interface::Raster;

pub(super) fn read(bytes: &[u8]) -> Result<Raster, String> {
    check_header(bytes)?;
    let file = NpyFile::new(bytes).map_err(|_| "the array's header is damaged")?;
    let side = |length: u64| u32::try_from(length).unwrap_or(u32::MAX);
    let size = match *file.shape() {
        [rows, columns] => Size::new(side(columns), side(rows)),
        ref shape => {
            return Err(format!("the array's shape is {shape:?}, and a grid has two axes"));
        }
    };
    Raster::check_size(size).map_err(|error| error.to_string())?;
    let (order, kind) = (file.order(), file.dtype());
    let unknown = || {
        let kind = printable(&kind.descr());
        format!("an array of {kind} cannot be read: convert it with astype(\"float32\")")
    };
    let DType::Plain(plain) = &kind else { return Err(unknown()) };
    let mut values = match (plain.type_char(), plain.size_field()) {
        (TypeChar::Float, 4) => values(file, |it: f32| it),
        (TypeChar::Float, 8) => values(file, |it: f64| it as f32),
        (TypeChar::Int, 1) => values(file, |it: i8| it.into()),
        (TypeChar::Int, 2) => values(file, |it: i16| it.into()),
        (TypeChar::Int, 4) => values(file, |it: i32| it as f32),
        (TypeChar::Int, 8) => values(file, |it: i64| it as f32),
        (TypeChar::Uint, 1) => values(file, |it: u8| it.into()),
        (TypeChar::Uint, 2) => values(file, |it: u16| it.into()),
        (TypeChar::Uint, 4) => values(file, |it: u32| it as f32),
        (TypeChar::Uint, 8) => values(file, |it: u64| it as f32),
        (TypeChar::Bool, 1) => values(file, |it: bool| it.into()),
        _ => return Err(unknown()),
    }
    .ok_or("the array is damaged or cut short")?;
    if order == Order::Fortran {
        let (width, height) = (size.width as usize, size.height as usize);
        values = (0..values.len()).map(|nth| values[nth % width * height + nth / width]).collect();
    }
    Raster::new(size, values).map_err(|error| error.to_string())
}

/// Refuses a header that no grid has. The parser trusts its length, its depth and its numbers.
fn check_header(bytes: &[u8]) -> Result<(), &'static str> {
    let (length, rest) = match bytes.strip_prefix(b"\x93NUMPY") {
        Some(&[1, _, a, b, ref rest @ ..]) => (u32::from_le_bytes([a, b, 0, 0]), rest),
        Some(&[_, _, a, b, c, d, ref rest @ ..]) => (u32::from_le_bytes([a, b, c, d]), rest),
        _ => return Err("this is not an array of NumPy, as numpy.save writes it"),
    };
    let header = rest.get(..length as usize).ok_or("the array is damaged or cut short")?;
    let count = |is_wanted: fn(&u8) -> bool| header.iter().filter(|it| is_wanted(it)).count();
    let is_plain = count(|it| !it.is_ascii_whitespace()) <= 200
        && count(|it| b"([{".contains(it)) <= 2
        && count(u8::is_ascii_digit) <= 16
        && !header.windows(2).any(|it| it[0] == b'0' && b"xXoObB".contains(&it[1]));
    if is_plain { Ok(()) } else { Err("the array is not a plain one of rows and columns") }
}

fn values<T: Deserialize>(file: NpyFile<&[u8]>, convert: fn(T) -> f32) -> Option<Vec<f32>> {
    file.data::<T>().ok()?.map(|value| value.ok().map(convert)).collect()
}

pub(super) fn write(raster: &Raster, out: &mut dyn Write) -> io::Result<()> {
    let shape = [raster.size().height, raster.size().width].map(u64::from);
    let options = npyz::WriteOptions::<f32>::new().default_dtype().shape(&shape);
    let mut writer = options.writer(out).begin_nd()?;
    writer.extend(raster.values().iter().copied())?;
    writer.finish()
}
