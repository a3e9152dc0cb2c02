//! The system's requests to end, which both programs answer by saving first.

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Signal {
    CtrlC,
    /// SIGTERM or a hang-up. One request often arrives twice, so a second does not force an end.
    #[cfg_attr(windows, expect(dead_code))]
    End,
}

/// Calls `handler` on another thread for each signal. If that cannot be set up, signals end the
/// program as usual.
#[cfg(unix)]
pub(crate) fn on_signal(mut handler: impl FnMut(Signal) + Send + 'static) {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
    let numbers = [SIGINT, SIGTERM].into_iter().chain((!ignores_hang_ups()).then_some(SIGHUP));
    if let Ok(mut signals) = signal_hook::iterator::Signals::new(numbers) {
        let named = |number| if number == SIGINT { Signal::CtrlC } else { Signal::End };
        std::thread::spawn(move || signals.forever().map(named).for_each(&mut handler));
    }
}

#[cfg(windows)]
pub(crate) fn on_signal(mut handler: impl FnMut(Signal) + Send + 'static) {
    let _ = ctrlc::set_handler(move || handler(Signal::CtrlC));
}

/// Whether the program was started by `nohup`. Asking the system takes unsafe code, so a child
/// sends itself a hang-up: it inherits ignored signals, and survives only under `nohup`.
#[cfg(unix)]
fn ignores_hang_ups() -> bool {
    let child = std::process::Command::new("/bin/sh").args(["-c", "kill -HUP $$"]).output();
    child.is_ok_and(|child| child.status.success())
}

/// Ends the process as Ctrl-C does where nothing catches it.
pub(crate) fn end_by_ctrl_c() -> ! {
    #[cfg(unix)]
    let _ = signal_hook::low_level::emulate_default_handler(signal_hook::consts::SIGINT);
    exit_now(130)
}

/// Ends the process from any thread. The usual exit runs the graphics driver's clean-up, which
/// crashes if the main thread is drawing.
pub(crate) fn exit_now(code: u8) -> ! {
    #[cfg(unix)]
    signal_hook::low_level::exit(code.into());
    #[cfg(not(unix))]
    std::process::exit(code.into());
}
