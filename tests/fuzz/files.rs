//! Any bytes as a file: read, opened, stepped, drawn, and saved in a form that reads back.
#![no_main]

use casimulator::{Format, Pattern, Picture, Setup, Size, Stop};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(pattern) = Pattern::read("fuzz", bytes) else {
        return;
    };
    // A board within the limits can still take seconds to make, so a file's own size is not used.
    let is_unbounded = bytes.starts_with(b"[M2]") || bytes.starts_with(b"x");
    let setup = Setup::new().seed(1).max_memory(8);
    let setup =
        if is_unbounded && !bytes.contains(&b':') { setup } else { setup.size(Size::new(40, 40)) };
    let Ok(mut opened) = setup.open(&pattern) else {
        return;
    };
    let automaton = &mut opened.automaton;
    let _ = automaton.advance(1, Stop::NEVER);
    let area = automaton.area();
    let shrink = (area.width.max(area.height) / 64).next_power_of_two().ilog2();
    automaton.draw(&mut Picture::new(automaton.info(), area, shrink));

    let (board, mut text) = (automaton.to_pattern().unwrap(), Vec::new());
    let format = if board.population() < 10_000 && bytes.len() % 2 == 0 {
        Format::Rle
    } else {
        Format::Macrocell
    };
    // Only RLE and world files carry a model along.
    let format = if automaton.rule_file().is_some() && board.population() < 10_000 { Format::World } else { format };
    board.write(&mut text, format).unwrap();
    assert_eq!(
        Pattern::read("saved", &text[..]).unwrap().population(),
        automaton.census().population()
    );
});
