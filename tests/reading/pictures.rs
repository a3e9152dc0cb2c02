//! A picture that is read as cells has one for each pixel.

use std::io::Cursor;

use casimulator::{Error, Pattern, Point, Setup};
use image::{GrayImage, ImageFormat, Luma};

use super::{GLIDER, picture, small_file};
use crate::common::Automaton;

fn under(rule: &str, picture: &Pattern) -> Result<Automaton, Error> {
    Ok(Setup::new().rule(rule).open(picture)?.automaton)
}

#[test]
fn a_large_picture_is_not_shrunk() {
    let large = Pattern::load(small_file("large.png")).unwrap();
    let life = under("life", &large).unwrap();
    assert_eq!((&*picture(&life), &*life.info().extent.to_string()), (GLIDER, "unbounded"));

    let model = tempfile::Builder::new().suffix(".model").tempfile().unwrap();
    std::fs::write(&model, "size 9\nstate soil\nstate fire\nnumber heat = 0\n").unwrap();
    for rule in [model.path().to_str().unwrap(), "garden"] {
        let board = under(rule, &large).unwrap();
        assert_eq!(board.info().extent.to_string(), "2100x2100");
        assert_eq!((board.live_area(), board.census().population()), (life.live_area(), 5));
    }
}

#[test]
fn shades_are_light_or_dark_under_two_states_and_are_refused_under_more() {
    let mut bytes = Cursor::new(Vec::new());
    let shades = GrayImage::from_fn(4, 1, |x, _| Luma([x as u8 * 80]));
    shades.write_to(&mut bytes, ImageFormat::Png).unwrap();
    let shades = Pattern::read("shades.png", &bytes.into_inner()[..]).unwrap();
    let life = under("life", &shades).unwrap();
    assert_eq!([0, 1, 2, 3].map(|x| life.cell(Point::new(x, 0))), [1, 1, 0, 0]);
    let message = under("garden", &shades).err().unwrap().to_string();
    assert!(message.starts_with("shades.png: garden has no states for this picture"), "{message}");
}
