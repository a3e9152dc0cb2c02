//! The console program.

fn main() -> std::process::ExitCode {
    casimulator::run_command_line(&casimulator::Registry::new(), std::env::args_os())
}
