//! The example of experiments gives what it says.

use crate::experiments::{film_a_gun, name_a_pattern, sweep_a_garden};

#[test]
fn the_public_api_identifies_sweeps_until_it_is_cancelled_and_films() {
    let (mut name, mut table, mut film) = (Vec::new(), Vec::new(), Vec::new());
    name_a_pattern(&mut name).unwrap();
    assert_eq!(String::from_utf8(name).unwrap(), "glider: a spaceship, xq4_153\n");

    sweep_a_garden(&mut table).unwrap();
    let line = "sweep --rule garden --size 30 --vary spider-starve=2,4 --repeats 3 --steps 100";
    assert_eq!(String::from_utf8(table).unwrap(), crate::common::console::casim(line).out);

    film_a_gun(&mut film).unwrap();
    assert_eq!(gif::Decoder::new(&film[..]).unwrap().into_iter().count(), 121);
}
