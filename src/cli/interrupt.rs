//! A signal during a run ends the run, so that its work can be saved. A second Ctrl-C ends the program.

use std::sync::OnceLock;

use crate::formats::discard_drafts;
use crate::signals::{self, Signal};

/// What a shell reports for a program that Ctrl-C has ended.
pub(super) const EXIT_CODE: u8 = 130;

static FIRST: OnceLock<Signal> = OnceLock::new();

/// From now on, a signal only raises a flag.
pub(super) fn catch() {
    signals::on_signal(|signal| {
        if FIRST.set(signal).is_err() && signal == Signal::CtrlC {
            discard_drafts();
            signals::end_by_ctrl_c();
        }
    });
}

pub(super) fn is_raised() -> bool {
    FIRST.get().is_some()
}

/// Once the work is saved, Ctrl-C must still end the program, or a shell's loop would go on.
pub(super) fn pass_on() {
    if FIRST.get() == Some(&Signal::CtrlC) {
        signals::end_by_ctrl_c();
    }
}
