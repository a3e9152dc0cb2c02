//! A PNG or JPEG picture becomes grains in its colours, hung above the floor of a board. For an
//! automaton that takes no colours it is a silhouette instead, with a cell for each pixel.

use std::io::Cursor;

use image::metadata::Orientation;
use image::{
    DynamicImage, GenericImageView, ImageDecoder, ImageError, ImageFormat, ImageReader, Pixel,
    Rgba, RgbaImage,
};

use crate::base::cells::{Cells, CellsBuilder};
use crate::base::{Colour, Edges, Extent, Size};
use crate::interface::{Format, Pattern};

const MOST_PIXELS: u64 = 100_000_000;
const BOARD_SIDE: u32 = 600;
/// The largest part of the board that a picture may take, which leaves room to fall and spread.
const FRAME: Size = Size::new(500, 450);

pub(super) fn recognise(bytes: &[u8]) -> Option<Format> {
    match bytes {
        [0x89, b'P', b'N', b'G', ..] => Some(Format::Png),
        [0xff, 0xd8, 0xff, ..] => Some(Format::Jpeg),
        _ => None,
    }
}

pub(super) fn read(bytes: Vec<u8>, format: Format) -> Result<Pattern, String> {
    let (picture, orientation) = decode(&bytes, format)?;
    // Turning the picture only after shrinking it saves a copy at full size.
    let is_on_its_side = orientation.to_exif() >= 5;
    let frame = if is_on_its_side { Size::new(FRAME.height, FRAME.width) } else { FRAME };
    let picture = upright(shrunk(&picture, frame).into(), orientation);
    let (width, height) = picture.dimensions();
    // A small picture gets a board in proportion, and so fills the window all the same.
    let side = (width * BOARD_SIDE)
        .div_ceil(FRAME.width)
        .max((height * BOARD_SIDE).div_ceil(FRAME.height));
    let (left, top) = ((side - width) / 2, (side - height) / 4);
    let (mut cells, mut tints) = (CellsBuilder::new(), Vec::new());
    for (x, y, &Rgba([colour @ .., opacity])) in picture.enumerate_pixels() {
        if opacity >= 128 {
            cells
                .push((left + x).into(), (top + y).into(), 1, 1)
                .map_err(|error| error.to_string())?;
            tints.push(Colour(colour));
        }
    }
    Ok(Pattern {
        extent: Extent::Board(Size::square(side), Edges::Walls),
        cells: cells.finish().map_err(|error| error.to_string())?,
        tints: tints.into(),
        left_out: Some("the grains' colours"),
        photo: Some(bytes.into()),
        ..Pattern::blank()
    })
}

/// A picture at its full size, with a live cell for each pixel of its ink.
pub(crate) struct Silhouette {
    pub(crate) cells: Cells,
    pub(crate) size: Size,
    /// Whether the picture has only two colours, so that nothing is lost.
    pub(crate) is_exact: bool,
}

/// Reads a picture as ink and ground. The ink is the dark part, or the light part of a picture that
/// is nearly all dark. With one brightness on a transparent ground, it is the opaque part.
pub(crate) fn silhouette(bytes: &[u8]) -> Result<Silhouette, String> {
    let (picture, orientation) = decode(bytes, recognise(bytes).unwrap_or(Format::Png))?;
    let picture = upright(picture, orientation);
    let brightness = |pixel: &Rgba<u8>| (pixel[3] >= 128).then(|| pixel.to_luma()[0]);
    let mut counts = [0_u64; 256];
    picture.pixels().filter_map(brightness).for_each(|it| counts[usize::from(it)] += 1);
    let used: Vec<_> = (0..=u8::MAX).filter(|&it| counts[usize::from(it)] > 0).collect();
    let (darkest, lightest) = used.first().zip(used.last()).map_or((0, 0), |(a, b)| (*a, *b));
    let (middle, opaque) = (darkest.midpoint(lightest), counts.iter().sum::<u64>());
    let has_clear_ground = opaque < picture.pixels().len() as u64;
    let ink = match counts[..=usize::from(middle)].iter().sum::<u64>() {
        _ if lightest - darkest < 16 && has_clear_ground => 0..=255,
        _ if lightest - darkest < 16 => 0..=127,
        dark if 4 * dark > 3 * opaque && !has_clear_ground => middle + 1..=255,
        _ => 0..=middle,
    };
    let mut cells = CellsBuilder::new();
    for (x, y, pixel) in picture.enumerate_pixels() {
        if brightness(pixel).is_some_and(|it| ink.contains(&it)) {
            cells.push(x.into(), y.into(), 1, 1).map_err(|error| error.to_string())?;
        }
    }
    Ok(Silhouette {
        cells: cells.finish().map_err(|error| error.to_string())?,
        size: Size::new(picture.width(), picture.height()),
        is_exact: used.len() + usize::from(has_clear_ground) == 2,
    })
}

fn upright(mut picture: DynamicImage, orientation: Orientation) -> RgbaImage {
    picture.apply_orientation(orientation);
    picture.into_rgba8()
}

/// The picture as it is stored, and how it is to be turned.
pub(super) fn decode(bytes: &[u8], format: Format) -> Result<(DynamicImage, Orientation), String> {
    let broken = |error: ImageError| match error {
        ImageError::Limits(_) => "the picture is too large: the limit is 100 megapixels".to_owned(),
        ImageError::Unsupported(_) => {
            format!("this kind of {format} picture cannot be read ({error})")
        }
        _ => format!("the {format} picture is damaged or cut short ({})", error.to_string().trim()),
    };
    let kind = if format == Format::Png { ImageFormat::Png } else { ImageFormat::Jpeg };
    let mut decoder =
        ImageReader::with_format(Cursor::new(bytes), kind).into_decoder().map_err(broken)?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > MOST_PIXELS {
        return Err(format!("the picture is {width}x{height}, and the limit is 100 megapixels"));
    }
    if format == Format::Jpeg && !has_its_end(bytes) {
        return Err("the jpeg picture is damaged or cut short (its end is missing)".into());
    }
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    Ok((DynamicImage::from_decoder(decoder).map_err(broken)?, orientation))
}

/// Whether a JPEG has its end marker. The decoder silently fills in grey for a missing part.
fn has_its_end(jpeg: &[u8]) -> bool {
    let mut rest = jpeg;
    // The segments before the first scan are skipped whole: a thumbnail has its own end marker.
    loop {
        rest = match *rest {
            [] => return false,
            [0xff, 0xda, ..] => return rest.windows(2).any(|marker| marker == [0xff, 0xd9]),
            [0xff, 0xc0..=0xcf | 0xdb..=0xfe, high, low, ..] => {
                rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default()
            }
            _ => &rest[1..],
        };
    }
}

/// Shrinks a picture to fit `frame`. Each pixel is the mean of those that it covers, weighted by
/// opacity so that the colour of transparent pixels does not bleed into an outline.
fn shrunk(picture: &DynamicImage, frame: Size) -> RgbaImage {
    let (width, height) = picture.dimensions();
    let scale = (f64::from(frame.width) / f64::from(width))
        .min(f64::from(frame.height) / f64::from(height));
    let [columns, rows] =
        [width, height].map(|side| ((f64::from(side) * scale.min(1.0)).round() as u32).max(1));
    let covered = |nth: u32, of: u32, side: u32| {
        let start = |nth: u32| (u64::from(nth) * u64::from(side) / u64::from(of)) as u32;
        start(nth)..start(nth + 1)
    };
    RgbaImage::from_fn(columns, rows, |column, row| {
        let (mut sums, mut weight, mut count) = ([0_u64; 3], 0, 0);
        for y in covered(row, rows, height) {
            for x in covered(column, columns, width) {
                let [colour @ .., opacity] = picture.get_pixel(x, y).0;
                for (sum, channel) in sums.iter_mut().zip(colour) {
                    *sum += u64::from(channel) * u64::from(opacity);
                }
                weight += u64::from(opacity);
                count += 1;
            }
        }
        let [red, green, blue] = sums.map(|sum| (sum / weight.max(1)) as u8);
        Rgba([red, green, blue, (weight / count.max(1)) as u8])
    })
}
