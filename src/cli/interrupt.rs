//! A signal ends a run, so that its work can be saved. A second Ctrl-C ends the program.

use std::sync::OnceLock;

use crate::signals::{self, Signal};
use casimulator_core::base::Progress;
use casimulator_core::base::disk::discard_drafts;

/// What a shell reports for a program that Ctrl-C has ended.
pub(super) const EXIT_CODE: u8 = 130;

static FIRST: OnceLock<Signal> = OnceLock::new();

/// The progress of the command's long work, which a signal cancels.
pub(super) static WORK: Progress = Progress::new();

/// Makes signals cancel the work from now on, instead of ending the program.
pub(super) fn catch() {
    signals::on_signal(|signal| {
        let is_the_first = FIRST.set(signal).is_ok();
        WORK.cancel();
        if !is_the_first && signal == Signal::CtrlC {
            discard_drafts();
            signals::end_by_ctrl_c();
        }
    });
}

pub(super) fn is_raised() -> bool {
    WORK.is_cancelled()
}

/// Ends the program by Ctrl-C if one was caught, since a shell's loop would otherwise go on.
pub(super) fn pass_on() {
    if FIRST.get() == Some(&Signal::CtrlC) {
        signals::end_by_ctrl_c();
    }
}
