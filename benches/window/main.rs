//! The window's figures: `past`, `launch`, `labels`, and `soak`, which takes ten minutes. All but the
//! first need Xvfb and xdotool.

mod labels;
mod past;
#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/common/screen.rs"]
mod screen;

use std::error::Error;
use std::time::{Duration, Instant};

use screen::{Running, Screen};

const APP: &str = env!("CARGO_BIN_EXE_casimulator");

const TOP_SPEED: (i64, i64) = (789, 86);

fn main() -> Result<(), Box<dyn Error>> {
    let wants = |name: &str| std::env::args().any(|argument| argument == name);
    if wants("--empty-window") {
        let viewport = egui::ViewportBuilder::default().with_inner_size([800.0, 600.0]);
        let options = eframe::NativeOptions { viewport, ..Default::default() };
        let grey = |ui: &mut egui::Ui, _: &mut eframe::Frame| {
            drop(egui::CentralPanel::default().show(ui, |_| ()))
        };
        return Ok(eframe::run_ui_native("empty", options, grey)?);
    }
    if wants("soak") {
        return soak();
    }
    let wants_all = !["past", "launch", "labels"].into_iter().any(wants);
    if wants_all || wants("past") {
        past::main()?;
    }
    if wants_all || wants("launch") {
        launch()?;
    }
    if wants_all || wants("labels") {
        labels::main()?;
    }
    Ok(())
}

/// Prints the time from a process's start until its window shows, as the median of nine.
fn launch() -> Result<(), Box<dyn Error>> {
    let (screen, own) = (Screen::new(), std::env::current_exe()?);
    let mut empty = screen.command(&own.to_string_lossy());
    empty.arg("--empty-window");
    let mut programs = [(empty, Vec::new()), (screen.command(APP), Vec::new())];
    for _ in 0..9 {
        for (program, times) in &mut programs {
            screen::wait_for("an empty screen", || (!screen.shows_a_window()).then_some(()));
            let (started, _running) = (Instant::now(), Running(program.spawn()?));
            while !screen.shows_a_window() {
                std::thread::sleep(Duration::from_millis(2));
            }
            times.push(started.elapsed().as_millis());
            times.sort_unstable();
        }
    }
    println!("first frame: {} ms, and an empty window's {} ms", programs[1].1[4], programs[0].1[4]);
    Ok(())
}

/// Runs four automata at top speed, each in a real window, and prints their memory every minute.
fn soak() -> Result<(), Box<dyn Error>> {
    let mut runs = Vec::new();
    for rule in ["life", "garden", "doodlebugs", "sand"] {
        let screen = Screen::new();
        let app = Running(
            screen.command(APP).args(["--rule", rule, "--size", "600", "--seed", "1"]).spawn()?,
        );
        screen::wait_for("the window", || screen.shows_a_window().then_some(()));
        std::thread::sleep(Duration::from_secs(2));
        screen.click(TOP_SPEED);
        screen.click(screen::RUN);
        runs.push((rule, app, screen));
    }
    for minute in 1..=10 {
        std::thread::sleep(Duration::from_secs(60));
        print!("minute {minute:>2}:");
        for (rule, app, _) in &runs {
            let status = std::fs::read_to_string(format!("/proc/{}/status", app.0.id()))?;
            let resident =
                status.lines().find_map(|line| line.strip_prefix("VmRSS:")?.strip_suffix("kB"));
            print!(
                "  {rule} {} MiB",
                resident.ok_or("the app has ended")?.trim().parse::<u64>()? / 1024
            );
        }
        println!();
    }
    Ok(())
}
