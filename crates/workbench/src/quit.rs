//! Quitting waits for the files that are being written, and then for the session to be saved.

use std::sync::mpsc::Sender;

use web_time::Instant;

use crate::document::Document;
use crate::{JobKind, Workbench};

type QuitAnswer = Sender<Result<(), String>>;

#[derive(Default)]
pub(crate) struct Quitting {
    answers: Vec<QuitAnswer>,
    has_begun_the_last_save: bool,
    unsaved: Option<String>,
}

impl Workbench {
    pub(crate) fn begin_quitting(&mut self, answer: QuitAnswer) {
        self.quitting.get_or_insert_default().answers.push(answer);
        self.list.documents_mut().for_each(Document::pause);
        self.jobs.cancel(|job| job.kind == JobKind::Load);
    }

    /// Notes that a job ended without its result, so that QUIT can warn of an unwritten file.
    pub(crate) fn note_unsaved(&mut self, kind: JobKind, cause: &str) {
        if let Some(quitting) = self.quitting.as_mut().filter(|_| kind.writes()) {
            quitting.unsaved = Some(cause.into());
        }
    }

    pub(crate) fn go_on_quitting(&mut self, now: Instant) {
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
