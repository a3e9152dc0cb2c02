//! The frames in a second while a pattern with many labels is panned, as Mesa counts them.

use std::error::Error;
use std::fmt::Write;
use std::time::Duration;

use crate::APP;
use crate::screen::{self, Running, Screen};

pub(crate) fn main() -> Result<(), Box<dyn Error>> {
    // Twenty cells apart, each label can be read. Three cells apart, nearly all are in view at once.
    for (count, spacing) in [(0, 20), (2000, 20), (2000, 3)] {
        println!(
            "{count} labels, {spacing} cells apart: {:.0} frames a second",
            pan(count, spacing)?
        );
    }
    Ok(())
}

/// Blocks on a grid of 50×40, with a label on each of the first ones.
fn pattern(labels: usize, spacing: usize) -> Result<String, std::fmt::Error> {
    let mut text = String::from("#C [[ ZOOM 4 LABELSIZE 12 ]]\n");
    for nth in 0..labels {
        let [x, y] = [nth % 50, nth / 50].map(|it| it * spacing);
        writeln!(text, "#C [[ LABEL {x} {y} 4 \"Block {nth}\\n[found 1970]\" ]]")?;
    }
    let row = format!("2o{}b", spacing - 2).repeat(50);
    Ok(format!("{text}x = 0, y = 0\n{}!", format!("{row}${row}{}$", spacing - 1).repeat(40)))
}

fn pan(labels: usize, spacing: usize) -> Result<f64, Box<dyn Error>> {
    let screen = Screen::new();
    let folder = screen.folder.path();
    std::fs::write(folder.join("labels.rle"), pattern(labels, spacing)?)?;
    let mut app = screen.command(APP);
    app.arg("labels.rle")
        .env("GALLIUM_HUD", "fps")
        .env("GALLIUM_HUD_VISIBLE", "false")
        .env("GALLIUM_HUD_DUMP_DIR", folder);
    let _app = Running(app.spawn()?);
    screen::wait_for("the window", || screen.shows_a_window().then_some(()));
    std::thread::sleep(Duration::from_secs(2));
    let moves = (0..3000)
        .map(|nth: i32| format!("mousemove {} 300 sleep 0.002", 250 + (nth % 200 - 100).abs()));
    let drag =
        format!("mousemove 300 300 mousedown 3 {} mouseup 3", Vec::from_iter(moves).join(" "));
    screen.xdotool(&Vec::from_iter(drag.split(' ')));
    let counted = std::fs::read_to_string(folder.join("fps"))?;
    let mut rates =
        Vec::from_iter(counted.lines().rev().take(9).filter_map(|it| it.parse::<f64>().ok()));
    rates.sort_by(f64::total_cmp);
    Ok(*rates.get(rates.len() / 2).ok_or("Mesa has counted no frames")?)
}
