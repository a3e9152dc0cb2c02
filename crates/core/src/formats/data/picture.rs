//! Pictures as data, with a pixel for each cell: greys from 0 to 1, or colours that stand for
//! states. A transparent pixel has no data.

use std::io::{self, Write};
use std::sync::Arc;

use image::codecs::png::PngEncoder;
use image::{DynamicImage, ImageBuffer, Luma, LumaA, Rgba};
use rustc_hash::FxHashMap;

use crate::base::error::counted;
use crate::base::{Colour, Error, Size, State};
use crate::formats::photo;
use crate::interface::{Info, Raster};

const WHITE: f32 = u16::MAX as f32;

/// Each pixel's colour in reading order, or `None` where it is transparent.
#[derive(Clone, Debug)]
pub(super) struct Pixels {
    pub(super) size: Size,
    colours: Arc<[Option<Colour>]>,
}

fn decode(bytes: &[u8]) -> Result<(DynamicImage, Size), String> {
    let format = photo::recognise(bytes).ok_or("this is neither a PNG nor a JPEG picture")?;
    let (mut picture, orientation) = photo::decode(bytes, format)?;
    picture.apply_orientation(orientation);
    let size = Size::new(picture.width(), picture.height());
    Raster::check_size(size).map_err(|error| error.to_string())?;
    Ok((picture, size))
}

pub(super) fn read_grey(bytes: &[u8]) -> Result<Raster, String> {
    let (picture, size) = decode(bytes)?;
    let value = |(x, y, pixel): (u32, u32, &Rgba<u16>)| match pixel.0 {
        [.., ..0x8000] => Ok(f32::NAN),
        [red, green, blue, _] if red == green && green == blue => Ok(f32::from(red) / WHITE),
        _ => Err(format!(
            "row {}, column {} has a colour, and only a grey picture can be a number: make it grey, or load it as states",
            y + 1,
            x + 1
        )),
    };
    let values: Result<Vec<_>, _> = picture.into_rgba16().enumerate_pixels().map(value).collect();
    Raster::new(size, values?).map_err(|error| error.to_string())
}

pub(super) fn read_colours(bytes: &[u8]) -> Result<Pixels, String> {
    let (picture, size) = decode(bytes)?;
    let colour =
        |&Rgba([colour @ .., opacity]): &Rgba<u8>| (opacity >= 128).then_some(Colour(colour));
    Ok(Pixels { size, colours: picture.into_rgba8().pixels().map(colour).collect() })
}

impl Pixels {
    /// The state with the nearest colour for each pixel. A poor match is worth a note.
    pub(super) fn states(&self, info: &Info, notes: &mut Vec<String>) -> Result<Raster, Error> {
        let states = &info.states[..info.ground_states()];
        let distance = |one: Colour, other: Colour| {
            one.0.iter().zip(other.0).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum::<u32>()
        };
        let nearest = |colour| {
            (0..states.len()).min_by_key(|&nth| distance(colour, states[nth].colour)).unwrap_or(0)
        };
        let (mut known, mut counts, mut unlike) = (FxHashMap::default(), vec![0; states.len()], 0);
        let state_of = |colour: &Option<Colour>| {
            let Some(colour) = *colour else { return f32::NAN };
            let state = *known.entry(colour).or_insert_with(|| nearest(colour));
            counts[state] += 1;
            unlike += u64::from(!colour.is_like(states[state].colour));
            state as f32
        };
        let raster = Raster::new(self.size, Vec::from_iter(self.colours.iter().map(state_of)))?;
        for (nth, state) in states.iter().enumerate() {
            let first = nearest(state.colour);
            if first != nth && counts[first] > 0 {
                let [one, other] = [&states[first].name, &state.name];
                notes
                    .push(format!("{one} and {other} have one colour, and all of it became {one}"));
            }
        }
        if unlike > 0 {
            let counts =
                counts.iter().zip(states).map(|(count, it)| format!("{count} {}", it.name));
            notes.push(format!(
                "{} had the colour of no state, and got the nearest. The picture gave {}",
                counted(unlike, "pixel"),
                Vec::from_iter(counts).join(", ")
            ));
        }
        Ok(raster)
    }
}

fn shade(value: f32) -> u16 {
    (value * WHITE).round() as u16
}

pub(super) fn loss(name: &str, raster: &Raster) -> Option<String> {
    let values = raster.values().iter().filter(|it| !it.is_nan());
    let advice = ".npy, .csv and .asc keep every value";
    match values.clone().filter(|it| !(0.0..=1.0).contains(*it)).count() as u64 {
        0 if values.clone().all(|&it| f32::from(shade(it)) / WHITE == it) => None,
        0 => Some(format!("a picture rounds {name} to 65,536 greys; {advice}")),
        count => Some(format!(
            "a picture runs from 0 to 1, and cuts {name} off in {}; {advice}",
            counted(count, "cell")
        )),
    }
}

fn value_at(raster: &Raster, x: u32, y: u32) -> f32 {
    raster.values()[y as usize * raster.size().width as usize + x as usize]
}

pub(super) fn write_grey(raster: &Raster, out: &mut dyn Write) -> io::Result<()> {
    let Size { width, height } = raster.size();
    let grey = |x, y| shade(value_at(raster, x, y));
    let opacity = |x, y| if value_at(raster, x, y).is_nan() { 0 } else { u16::MAX };
    let picture: DynamicImage = match raster.missing() {
        0 => ImageBuffer::from_fn(width, height, |x, y| Luma([grey(x, y)])).into(),
        _ => ImageBuffer::from_fn(width, height, |x, y| LumaA([grey(x, y), opacity(x, y)])).into(),
    };
    picture.write_with_encoder(PngEncoder::new(out)).map_err(io::Error::other)
}

pub(super) fn write_states(raster: &Raster, info: &Info, out: &mut dyn Write) -> io::Result<()> {
    let Size { width, height } = raster.size();
    let picture = ImageBuffer::from_fn(width, height, |x, y| {
        let state = value_at(raster, x, y);
        let [red, green, blue] = info.colour(state as State).0;
        Rgba([red, green, blue, if state.is_nan() { 0 } else { u8::MAX }])
    });
    picture.write_with_encoder(PngEncoder::new(out)).map_err(io::Error::other)
}
