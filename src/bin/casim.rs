//! The console program.

fn main() -> std::process::ExitCode {
    casimulator::console_main()
}
