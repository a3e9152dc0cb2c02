//! Ctrl-C during a run: the first one ends the run, so that its board can be saved, and a second
//! ends the program.

use std::sync::atomic::{AtomicBool, Ordering};

use crate::formats::discard_drafts;
use crate::options::{exit_now, on_interrupt};

/// What a shell reports for a program that Ctrl-C has ended.
pub(super) const EXIT_CODE: u8 = 130;

static IS_RAISED: AtomicBool = AtomicBool::new(false);

/// From now on, Ctrl-C and SIGTERM only raise a flag.
pub(super) fn catch() {
    on_interrupt(|| {
        if IS_RAISED.swap(true, Ordering::Relaxed) {
            discard_drafts();
            exit_now(EXIT_CODE);
        }
    });
}

pub(super) fn is_raised() -> bool {
    IS_RAISED.load(Ordering::Relaxed)
}
