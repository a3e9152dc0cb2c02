//! Looks now and then at the files that the texts in view came from, so that a model follows
//! another program's editor.

use std::time::{Duration, Instant};

use super::job::{Outcome, Task};
use super::{JobKind, Workbench};
use crate::catalog::rule_files;

const INTERVAL: Duration = Duration::from_millis(400);

impl Workbench {
    fn watched(&self) -> impl Iterator<Item = &super::Document> {
        let is_in_view = |id| id == self.shown || self.beside.is_some_and(|it| it.document == id);
        self.documents.iter().filter(move |it| is_in_view(it.id) && it.watched_file().is_some())
    }

    pub(super) fn wait_to_watch(&self, now: Instant) -> Option<Duration> {
        // A disk that does not answer gets no second job.
        let is_looking = self.jobs.statuses().any(|job| job.kind == JobKind::Watch);
        let next = self.last_watched.map_or(now, |last| last + INTERVAL);
        self.watched().next().filter(|_| !is_looking).map(|_| next.saturating_duration_since(now))
    }

    pub(super) fn watch(&mut self, now: Instant) {
        if self.wait_to_watch(now) != Some(Duration::ZERO) {
            return;
        }
        self.last_watched = Some(now);
        let files: Vec<_> =
            self.watched().filter_map(|it| Some((it.id, it.watched_file()?.0))).collect();
        for (document, path) in files {
            let look = move |_: &_| {
                // An editor may take the file away, or empty it, for a moment as it saves.
                let text = rule_files::read(&path, &Default::default())
                    .ok()
                    .filter(|it| !it.text.trim().is_empty());
                Ok(Outcome::Watched(text.map(|it| (path, it.text))))
            };
            self.jobs.start(document, Task::new(JobKind::Watch, look));
        }
    }
}
