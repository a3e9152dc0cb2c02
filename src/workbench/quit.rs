//! Quitting waits for the files that are being written, and then for the session to be saved.

use std::sync::mpsc::Sender;
use std::time::Instant;

use super::{JobKind, Workbench};

/// Is told once the program may end, or else what would be lost.
pub(crate) type QuitAnswer = Sender<Result<(), String>>;

#[derive(Default)]
pub(super) struct Quitting {
    answers: Vec<QuitAnswer>,
    has_begun_the_last_save: bool,
    unsaved: Option<String>,
}

impl Workbench {
    pub(super) fn begin_quitting(&mut self, answer: QuitAnswer) {
        self.quitting.get_or_insert_default().answers.push(answer);
        self.documents.iter_mut().for_each(|document| document.pause());
        self.jobs.cancel(|job| job.kind == JobKind::Load);
    }

    /// A job of this kind has ended without writing its file.
    pub(super) fn note_unsaved(&mut self, kind: JobKind, cause: &str) {
        if let Some(quitting) = self.quitting.as_mut().filter(|_| kind.writes()) {
            quitting.unsaved = Some(cause.into());
        }
    }

    pub(super) fn go_on_quitting(&mut self, now: Instant) {
        let is_writing = |bench: &Self| bench.jobs.statuses().any(|job| job.kind.writes());
        if !is_writing(self)
            && let Some(quitting) = &mut self.quitting
            && !std::mem::replace(&mut quitting.has_begun_the_last_save, true)
        {
            self.begin_autosave(now);
        }
        if !is_writing(self)
            && let Some(Quitting { answers, unsaved, .. }) = self.quitting.take()
        {
            let unsaved = unsaved.or_else(|| self.session.as_ref()?.failure());
            for answer in answers {
                // Whoever asked may have stopped waiting.
                let _ = answer.send(unsaved.clone().map_or(Ok(()), Err));
            }
        }
    }
}
