//! Looks now and then at the files that the texts in view came from, so that a board follows
//! another program's editor.

use std::path::PathBuf;
use std::sync::Arc;

use web_time::{Duration, Instant};

use casimulator_core::interface::Language;

use crate::job::{Outcome, Task};
use crate::{DocumentId, JobKind, Workbench, files};

const INTERVAL: Duration = Duration::from_millis(400);

impl Workbench {
    fn watched(&self) -> impl Iterator<Item = (DocumentId, PathBuf, Language)> {
        let in_view = self.list.documents().filter(|it| self.list.is_in_view(it.id));
        in_view.filter_map(|it| {
            Some((it.id, it.source.text_file()?.into(), it.board.about.kind.language?))
        })
    }

    pub(crate) fn wait_to_watch(&self, now: Instant) -> Option<Duration> {
        // Only one check runs at a time, in case the disk does not answer.
        let is_looking = self.jobs.statuses().any(|job| job.kind == JobKind::Watch);
        let next = self.last_watched.map_or(now, |last| last + INTERVAL);
        self.watched().next().filter(|_| !is_looking).map(|_| next.saturating_duration_since(now))
    }

    pub(crate) fn watch(&mut self, now: Instant) {
        if self.wait_to_watch(now) != Some(Duration::ZERO) {
            return;
        }
        self.last_watched = Some(now);
        for (document, path, language) in Vec::from_iter(self.watched()) {
            let look = move |_: &_| {
                // An editor may take the file away, or empty it, for a moment as it saves.
                let text =
                    files::read_text(&path, &language).ok().filter(|it| !it.trim().is_empty());
                Ok(Outcome::Watched(text.map(|text| (path, text))))
            };
            self.jobs.start(document, Task::new(JobKind::Watch, look));
        }
    }

    pub(crate) fn take_watched(&mut self, id: DocumentId, contents: Option<(PathBuf, Arc<str>)>) {
        if let Some((path, text)) = contents {
            self.with_document(id, |it, context| it.follow_the_file(path, &text, context));
        }
    }
}
