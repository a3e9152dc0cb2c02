//! The window.

fn main() -> std::process::ExitCode {
    casimulator::window_main()
}
