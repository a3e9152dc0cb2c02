//! Pictures that become sand.

use std::io::Cursor;
use std::process::Command;

use casimulator::{Colour, Pattern};
use image::{DynamicImage, ImageFormat, Rgba, RgbaImage};

use super::*;
use crate::common::run;

const RED: Rgba<u8> = Rgba([200, 30, 40, 255]);
const BLUE: Rgba<u8> = Rgba([20, 60, 220, 255]);
const CLEAR: Rgba<u8> = Rgba([0, 255, 0, 0]);

/// A picture whose left half is one colour, and its right half another.
fn halves(width: u32, height: u32, colours: [Rgba<u8>; 2], format: ImageFormat) -> Vec<u8> {
    let picture = RgbaImage::from_fn(width, height, |x, _| colours[usize::from(x >= width / 2)]);
    let mut bytes = Cursor::new(Vec::new());
    DynamicImage::from(picture).write_to(&mut bytes, format).expect("a picture");
    bytes.into_inner()
}

fn as_sand(setup: Setup, bytes: &[u8]) -> Automaton {
    setup.open(&Pattern::read("picture", bytes).expect("a pattern")).expect("sand").automaton
}

fn tints(sand: &Automaton) -> Vec<[u8; 3]> {
    let tint = |(x, y)| sand.tint(Point::new(x, y)).map(|Colour(channels)| channels);
    places(sand, SAND).into_iter().filter_map(tint).collect()
}

fn refusal(bytes: &[u8]) -> String {
    Pattern::read("picture", bytes).expect_err("a refusal").to_string()
}

#[test]
fn a_picture_hangs_in_its_colours_and_then_falls() {
    let picture = halves(20, 10, [RED, BLUE], ImageFormat::Png);
    for setup in [Setup::new(), Setup::new().size(Size::new(50, 40))] {
        let mut sand = as_sand(setup.seed(1), &picture);
        assert_eq!(tints(&sand), [[[200, 30, 40]; 10], [[20, 60, 220]; 10]].concat().repeat(10));
        let lowest = |sand: &Automaton| places(sand, SAND)[199].1 + 1;
        assert!(lowest(&sand) < sand.area().bottom());
        run(&mut sand, 60);
        assert_eq!(lowest(&sand), sand.area().bottom());
    }
}

#[test]
fn a_large_picture_is_shrunk_and_what_is_transparent_stays_empty() {
    let sand = as_sand(Setup::new(), &halves(1503, 30, [RED, CLEAR], ImageFormat::Png));
    assert_eq!(sand.info().extent.size(), Some(Size::new(600, 600)));
    assert_eq!(tints(&sand), [[200, 30, 40]; 250 * 10]);
    let thread = as_sand(Setup::new(), &halves(1, 5000, [RED, RED], ImageFormat::Png));
    assert_eq!(count(&thread, SAND), 450);
}

#[test]
fn a_photograph_is_turned_upright() {
    let jpeg = halves(32, 16, [RED, BLUE], ImageFormat::Jpeg);
    // An EXIF segment whose one entry says to turn the picture clockwise.
    let exif =
        b"\xff\xe1\0\x22Exif\0\0MM\0\x2a\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let sand = as_sand(Setup::new(), &[&jpeg[..2], exif, &jpeg[2..]].concat());
    let (grains, tints) = (places(&sand, SAND), tints(&sand));
    assert_eq!((grains[511].0 - grains[0].0, grains[511].1 - grains[0].1), (15, 31));
    assert!(tints[15][0] > 180 && tints[496][2] > 180, "{:?}", [tints[15], tints[496]]);
}

#[test]
fn a_huge_picture_is_refused_by_its_header() {
    let mut png = halves(2, 2, [RED, BLUE], ImageFormat::Png);
    png[16..24].copy_from_slice(&[20_000_u32.to_be_bytes(); 2].concat());
    let checksum = crc32fast::hash(&png[12..29]);
    png[29..33].copy_from_slice(&checksum.to_be_bytes());
    let mut jpeg = halves(2, 2, [RED, BLUE], ImageFormat::Jpeg);
    let frame = jpeg.windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap();
    jpeg[frame + 5..frame + 9].copy_from_slice(&[20_000_u16.to_be_bytes(); 2].concat());
    for bytes in [png, jpeg] {
        assert_eq!(
            refusal(&bytes),
            "picture: the picture is 20000x20000, and the limit is 100 megapixels"
        );
    }
}

#[test]
fn a_broken_picture_is_refused() {
    for format in [ImageFormat::Png, ImageFormat::Jpeg] {
        let whole = halves(40, 40, [RED, BLUE], format);
        for length in [4, 20, whole.len() / 2, whole.len() - 30] {
            let message = refusal(&whole[..length]);
            assert!(message.contains("picture is damaged or cut short"), "{message}");
        }
    }
}

#[test]
fn casim_names_the_format_whatever_the_file_is_called() {
    let file = tempfile::NamedTempFile::new().unwrap();
    for (format, name) in [(ImageFormat::Png, "png"), (ImageFormat::Jpeg, "jpeg")] {
        std::fs::write(&file, halves(8, 4, [RED, BLUE], format)).unwrap();
        let output =
            Command::new(env!("CARGO_BIN_EXE_casim")).arg("info").arg(file.path()).output();
        let summary = String::from_utf8(output.unwrap().stdout).unwrap();
        assert!(summary.starts_with(&format!("format: {name}\n")), "{summary}");
        assert!(
            summary.contains("\nrule: sand\n") && summary.contains("\nsand: 32\n"),
            "{summary}"
        );
    }
}
