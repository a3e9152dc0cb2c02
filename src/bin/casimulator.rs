//! The window.
// On Windows, a double click would otherwise open a console too.
#![windows_subsystem = "windows"]

fn main() -> std::process::ExitCode {
    casimulator::run_window(&casimulator::Registry::new(), std::env::args_os())
}
