//! Which documents are open, which are in view, and how two of them run in step.

use std::collections::HashMap;

use super::document::Document;
use super::load::Loaded;
use super::{Command, DocumentId, JobKind, Report, Workbench};
use crate::base::Error;

/// Older ones are forgotten.
const MOST_CLOSED: usize = 5;

#[derive(Clone, Copy, Debug)]
pub(crate) enum TabRequest {
    /// With an empty board like the one in view.
    New,
    Duplicate,
    Show(DocumentId),
    Close(DocumentId),
    Reopen,
    /// Shows a second document beside the one in view, or else only that one.
    Beside(Option<DocumentId>),
    InStep(bool),
}

#[derive(Clone, Copy)]
pub(super) struct Beside {
    pub(super) document: DocumentId,
    pub(super) is_in_step: bool,
}

/// What the window shows of the tabs.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tabs {
    /// With their titles, in order.
    pub(crate) open: Vec<(DocumentId, String)>,
    pub(crate) can_reopen: bool,
    pub(crate) is_in_step: bool,
}

impl Workbench {
    pub(super) fn change_tabs(&mut self, request: TabRequest) {
        match request {
            TabRequest::New => self.add_tab_from(Document::blank_copy),
            TabRequest::Duplicate => self.add_tab_from(Document::duplicate),
            TabRequest::Show(id) if self.is_open(id) => self.show(id),
            TabRequest::Close(id) if self.is_open(id) => self.close(id),
            TabRequest::Show(_) | TabRequest::Close(_) => {}
            TabRequest::Reopen => self.closed.pop().into_iter().for_each(|id| self.show(id)),
            TabRequest::Beside(other) => {
                let other = other.filter(|&id| id != self.shown && self.is_open(id));
                self.beside = other.map(|document| Beside { document, is_in_step: true });
            }
            TabRequest::InStep(is_in_step) => {
                self.beside = self.beside.map(|beside| Beside { is_in_step, ..beside });
                self.follower_of(self.shown)
                    .into_iter()
                    .for_each(|id| self.with_document(id, Document::pause));
            }
        }
        self.refresh_view();
    }

    pub(super) fn open_in_a_tab(&mut self, loaded: Loaded) {
        let document = Document::of_loaded(&mut self.shared, loaded);
        self.add_tab(document);
    }

    fn add_tab_from(
        &mut self,
        make: fn(&mut Document, &mut super::Shared) -> Result<Document, Error>,
    ) {
        let mut made = None;
        for document in self.documents.iter_mut().filter(|it| it.id == self.shown) {
            document.guarded(|document| made = Some(make(document, &mut self.shared)));
        }
        match made {
            Some(Ok(document)) => self.add_tab(document),
            Some(Err(error)) => self.reports.push(Report::Error(error.to_string())),
            None => {}
        }
    }

    fn add_tab(&mut self, document: Document) {
        let id = document.id;
        self.documents.push(document);
        self.show(id);
    }

    /// Of two side by side, the other one only takes over the panel, and with it a run in step.
    fn show(&mut self, id: DocumentId) {
        let old = std::mem::replace(&mut self.shown, id);
        if let Some(beside) = self.beside.as_mut().filter(|beside| beside.document == id) {
            beside.document = old;
            let mut speed = None;
            if beside.is_in_step {
                self.with_document(old, |it| speed = it.hand_over_the_run());
            }
            for command in
                speed.into_iter().flat_map(|speed| [Command::SetSpeed(speed), Command::Run])
            {
                self.with_document(id, |it| it.apply(command));
            }
        }
    }

    /// The last tab stays.
    fn close(&mut self, id: DocumentId) {
        let open: Vec<_> = self.open_documents().map(|document| document.id).collect();
        let before = open.iter().take_while(|&&other| other != id).last();
        let Some(&neighbour) = before.or(open.get(1)) else { return };
        let beside = self.beside.take_if(|beside| beside.document == id || self.shown == id);
        if self.shown == id {
            self.shown = beside.map_or(neighbour, |beside| beside.document);
        }
        self.jobs.cancel(|job| {
            job.document == id
                && matches!(
                    job.kind,
                    JobKind::Load | JobKind::Identify | JobKind::Sweep | JobKind::Repeat
                )
        });
        self.closed.push(id);
        if self.closed.len() > MOST_CLOSED {
            let forgotten = self.closed.remove(0);
            self.documents.retain(|document| document.id != forgotten);
        }
    }

    /// Documents in view get their boards read, and the others rest.
    pub(super) fn refresh_view(&mut self) {
        let in_view = [Some(self.shown), self.beside.map(|beside| beside.document)];
        for document in self.documents.iter_mut().filter(|it| !in_view.contains(&Some(it.id))) {
            document.put_away();
        }
        in_view.into_iter().flatten().for_each(|id| self.with_document(id, Document::catch_up));
    }

    fn open_documents(&self) -> impl Iterator<Item = &Document> {
        self.documents.iter().filter(|document| !self.closed.contains(&document.id))
    }

    fn is_open(&self, id: DocumentId) -> bool {
        self.open_documents().any(|document| document.id == id)
    }

    pub(super) fn tabs(&self) -> Tabs {
        let mut namesakes = HashMap::new();
        let numbered = |document: &Document| {
            let title = document.title();
            let count =
                *namesakes.entry(title.clone()).and_modify(|count| *count += 1).or_insert(1);
            (document.id, if count == 1 { title } else { format!("{title} ({count})") })
        };
        Tabs {
            open: self.open_documents().map(numbered).collect(),
            can_reopen: !self.closed.is_empty(),
            is_in_step: self.follower_of(self.shown).is_some(),
        }
    }

    /// The document that keeps in step with this one.
    pub(super) fn follower_of(&self, id: DocumentId) -> Option<DocumentId> {
        self.beside
            .filter(|beside| beside.is_in_step && id == self.shown)
            .map(|beside| beside.document)
    }

    pub(super) fn command(&mut self, id: DocumentId, command: Command) {
        match command {
            Command::Step | Command::StepBack | Command::GoTo(_) | Command::GoToStart => {
                self.lead(id, |it| it.apply(command))
            }
            Command::Reset => {
                for id in self.follower_of(id).into_iter().chain([id]) {
                    self.with_document(id, |it| it.apply(Command::Reset));
                }
            }
            _ => self.with_document(id, |it| it.apply(command)),
        }
    }

    /// Moves a document through time, and its follower by as many generations.
    pub(super) fn lead(&mut self, id: DocumentId, action: impl FnOnce(&mut Document)) {
        let mut moved = 0..0;
        self.with_document(id, |it| {
            let before = it.board.automaton.generation();
            action(it);
            moved = before..it.board.automaton.generation();
        });
        if let Some(follower) = self.follower_of(id).filter(|_| moved.start != moved.end) {
            let mut has_stopped = false;
            self.with_document(follower, |it| has_stopped = !it.keep_pace(moved));
            if has_stopped {
                self.with_document(id, Document::pause);
            }
        }
    }
}
