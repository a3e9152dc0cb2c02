//! The console program.

#[cfg(not(any(feature = "cli", casim_checkout)))]
compile_error!("casim needs its command line: add `--features cli`");

fn main() -> std::process::ExitCode {
    casimulator::console_main()
}
