//! The flat list of documents: which are open, which are in view, and where a new board goes.
//!
//! Nothing here drops work that is in no file. A board that is opened goes beside such work, and a
//! document that is closed with it stays in the session.

use casimulator_core::base::error::printable;
use casimulator_core::base::{Error, Name};
use casimulator_core::catalog::Registry;
use casimulator_core::interface::{Kind, Parameter, Pattern, RuleText, Value};

use crate::document::Document;
use crate::open::Loaded;
use crate::session::SavedDocument;
use crate::{BoardCommand, FileCommand, JobKind, ListCommand, Opening, Report, Workbench};

/// How many closed documents without unsaved work are remembered.
const MOST_CLOSED: usize = 5;

/// Names a document for as long as the program runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct DocumentId(pub(crate) u64);

/// What a front end shows of the list.
#[derive(Clone, Debug, Default)]
pub struct Listing {
    /// The open documents and their titles, in order.
    pub open: Vec<(DocumentId, String)>,
    /// The closed documents that can be shown again, the latest first.
    pub closed: Vec<(DocumentId, String)>,
    /// Whether the two documents in view move through time together.
    pub is_in_step: bool,
}

impl Listing {
    /// The open document that is so many places after `document`, wrapping round at the ends.
    pub fn after(&self, document: DocumentId, places: isize) -> Option<DocumentId> {
        let place = self.open.iter().position(|it| it.0 == document)?;
        Some(self.open[(place as isize + places).rem_euclid(self.open.len() as isize) as usize].0)
    }
}

pub(crate) struct List {
    pub(crate) entries: Vec<Entry>,
    /// The document that the panel is about. It is always open and in memory.
    pub(crate) shown: DocumentId,
    pub(crate) beside: Option<Beside>,
    /// The document that is shown as soon as it has been read from the session.
    pub(crate) awaited: Option<DocumentId>,
    /// The ids of a welcome pattern shown as a stand-in, and of the unread document it awaits.
    pub(crate) stands_in_for: Option<(DocumentId, DocumentId)>,
}

pub(crate) struct Entry {
    pub(crate) id: DocumentId,
    pub(crate) contents: Contents,
    pub(crate) is_closed: bool,
    /// A counter that is highest for the entry that was shown or closed last.
    pub(crate) recency: u64,
}

pub(crate) enum Contents {
    InMemory(Box<Document>),
    /// A document of an earlier launch is read only once it is wanted.
    Stored(Box<SavedDocument>),
}

#[derive(Clone, Copy)]
pub(crate) struct Beside {
    pub(crate) document: DocumentId,
    pub(crate) is_in_step: bool,
}

impl Entry {
    fn new(document: Document) -> Self {
        let (id, contents) = (document.id, Contents::InMemory(document.into()));
        Self { id, contents, is_closed: false, recency: 0 }
    }

    pub(crate) fn document(&self) -> Option<&Document> {
        match &self.contents {
            Contents::InMemory(document) => Some(document),
            Contents::Stored(_) => None,
        }
    }

    fn document_mut(&mut self) -> Option<&mut Document> {
        match &mut self.contents {
            Contents::InMemory(document) => Some(document),
            Contents::Stored(_) => None,
        }
    }

    /// The id of the document's automaton, its rule, and the name of its file.
    fn names(&self) -> (&str, Option<&str>, Option<&str>) {
        match &self.contents {
            Contents::InMemory(it) => {
                let rule = &it.board.automaton.info().rule;
                (it.board.about.kind.id(), Some(rule), it.source.file.as_deref())
            }
            Contents::Stored(it) => (&it.kind, it.rule.as_deref(), it.title.as_deref()),
        }
    }

    /// What the list of automata calls the document's rule.
    fn rule_title(&self, registry: &Registry) -> String {
        let (id, rule, _) = self.names();
        let title = |kind: &Kind| kind.title_under(rule.unwrap_or(kind.usual_rule()));
        registry.get(id).map_or_else(|| printable(id), title)
    }

    pub(crate) fn title(&self, registry: &Registry) -> String {
        self.names().2.map_or_else(|| self.rule_title(registry), printable)
    }

    fn has_unsaved_work(&self) -> bool {
        match &self.contents {
            Contents::InMemory(it) => {
                it.source.has_unsaved_work() || it.records.hold_unsaved_results()
            }
            Contents::Stored(it) => it.has_unsaved_work(),
        }
    }
}

impl List {
    pub(crate) fn new(first: Document) -> Self {
        let (shown, entries) = (first.id, vec![Entry::new(first)]);
        Self { shown, entries, beside: None, awaited: None, stands_in_for: None }
    }

    /// The welcome pattern that stands in for an unread document, for as long as it is untouched.
    pub(crate) fn stand_in(&self) -> Option<DocumentId> {
        let (id, _) = self.stands_in_for?;
        self.documents().any(|it| it.id == id && it.board.revision.is_none()).then_some(id)
    }

    pub(crate) fn entry_mut(&mut self, id: DocumentId) -> Option<&mut Entry> {
        self.entries.iter_mut().find(|entry| entry.id == id)
    }

    pub(crate) fn get_mut(&mut self, id: DocumentId) -> Option<&mut Document> {
        self.entry_mut(id)?.document_mut()
    }

    pub(crate) fn documents(&self) -> impl Iterator<Item = &Document> {
        self.entries.iter().filter_map(Entry::document)
    }

    pub(crate) fn documents_mut(&mut self) -> impl Iterator<Item = &mut Document> {
        self.entries.iter_mut().filter_map(Entry::document_mut)
    }

    fn open(&self) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(|entry| !entry.is_closed)
    }

    pub(crate) fn is_in_view(&self, id: DocumentId) -> bool {
        id == self.shown || self.beside.is_some_and(|beside| beside.document == id)
    }

    fn latest(&self, which: impl Fn(&Entry) -> bool) -> Option<DocumentId> {
        let entries = self.entries.iter().filter(|entry| which(entry));
        entries.max_by_key(|entry| (entry.id == self.shown, entry.recency)).map(|entry| entry.id)
    }

    fn touch(&mut self, id: DocumentId, is_closed: bool) {
        let others = self.entries.iter().filter(|it| it.id != id);
        let recency = others.map(|it| it.recency).max().unwrap_or(0).saturating_add(1);
        if let Some(entry) = self.entry_mut(id) {
            (entry.recency, entry.is_closed) = (recency.max(entry.recency), is_closed);
        }
    }

    pub(crate) fn listing(&self, registry: &Registry) -> Listing {
        let listed =
            self.open().filter(|it| self.awaited.is_none() || Some(it.id) != self.stand_in());
        let titles: Vec<_> = listed.map(|entry| (entry, entry.title(registry))).collect();
        let numbered = |(nth, (entry, title)): (usize, &(&Entry, String))| {
            let namesakes =
                |among: &[(_, String)]| among.iter().filter(|it| it.1 == *title).count();
            // An automaton's bare title means its latest board, so number it if there are several.
            let has_rivals = registry.kinds().any(|kind| kind.title == title)
                && self.open().filter(|it| it.rule_title(registry) == *title).count() > 1;
            match namesakes(&titles) > 1 || has_rivals {
                true => (entry.id, format!("{title} ({})", namesakes(&titles[..=nth]))),
                false => (entry.id, title.clone()),
            }
        };
        let mut closed: Vec<_> = self.entries.iter().filter(|entry| entry.is_closed).collect();
        closed.sort_by_key(|entry| std::cmp::Reverse(entry.recency));
        Listing {
            open: titles.iter().enumerate().map(numbered).collect(),
            closed: closed.into_iter().map(|entry| (entry.id, entry.title(registry))).collect(),
            is_in_step: self.follower_of(self.shown).is_some(),
        }
    }
}

impl Workbench {
    pub(crate) fn change_list(
        &mut self,
        id: DocumentId,
        command: ListCommand,
    ) -> Result<(), Error> {
        match command {
            ListCommand::Show(id) => self.show(id),
            ListCommand::Choose(kind) => return self.choose(&kind),
            ListCommand::UseRule(rule, text) => return self.use_rule(id, rule, text),
            ListCommand::New | ListCommand::Duplicate => {
                let is_blank = matches!(command, ListCommand::New);
                let make = if is_blank { Document::blank_copy } else { Document::duplicate };
                self.with_document(id, make).into_iter().for_each(|it| self.add(it));
            }
            ListCommand::Close(id) => self.close(id),
            ListCommand::Reopen => {
                self.list.latest(|it| it.is_closed).into_iter().for_each(|id| self.show(id))
            }
            ListCommand::Beside(other) => {
                let list = &mut self.list;
                let other =
                    other.filter(|&id| id != list.shown && list.open().any(|it| it.id == id));
                list.beside = other.map(|document| Beside { document, is_in_step: true });
                other.into_iter().for_each(|id| self.read_if_stored(id));
            }
            ListCommand::InStep(is_in_step) => self.set_in_step(is_in_step),
        }
        Ok(())
    }

    /// Brings a document into view. One that is still in the session folder is read first.
    pub(crate) fn show(&mut self, id: DocumentId) {
        let Some(entry) = self.list.entry_mut(id) else { return };
        self.list.awaited = entry.document().is_none().then_some(id);
        if self.list.awaited.is_some() {
            return self.read_if_stored(id);
        }
        let old = std::mem::replace(&mut self.list.shown, id);
        self.list.touch(id, false);
        self.swap_sides(old);
    }

    fn add(&mut self, document: Document) {
        let id = document.id;
        self.list.entries.push(Entry::new(document));
        self.show(id);
    }

    fn choose(&mut self, id: &str) -> Result<(), Error> {
        let registry = &self.context.setup.registry;
        let Some(kind) = registry.get(id).cloned() else { return Ok(()) };
        let is_such = |it: &Entry| !it.is_closed && it.rule_title(registry) == kind.title;
        // A change between rules of two states keeps the cells. Any other could lose some.
        let keeps_the_cells = self.list.documents().any(|Document { id: shown, board, .. }| {
            *shown == self.list.shown
                && board.about.kind.id() == id
                && board.automaton.info().states.len() == 2
        });
        match self.list.latest(is_such) {
            Some(latest) => self.show(latest),
            None if keeps_the_cells => {
                self.set_rule(self.list.shown, Value::Rule(kind.usual_rule().into()))
            }
            None => {
                let first = Loaded::first_of(&kind, &self.context.seeded_setup())?;
                let document = Document::new(first, &mut self.context);
                self.add(document);
            }
        }
        Ok(())
    }

    fn use_rule(
        &mut self,
        id: DocumentId,
        rule: String,
        text: Option<RuleText>,
    ) -> Result<(), Error> {
        let Some(document) = self.list.get_mut(id) else { return Ok(()) };
        let mut sources = document.board.rule_sources();
        sources.embedded = text.clone().or(sources.embedded);
        let kind = self.context.setup.registry.kind_for(&rule, &sources).clone();
        let can_take_it = |it: &Entry| {
            let is_free = it.id == id || !(it.is_closed || it.has_unsaved_work());
            is_free && it.document().is_some() && it.names().0 == kind.id()
        };
        // A text that only adds states comes with the cells that need it.
        match (self.list.latest(can_take_it), text.filter(|_| kind.blank_text().is_none())) {
            // A text that makes its own start gets a new board, since the old cells mean nothing.
            (_, Some(text)) if kind.language.is_some_and(|it| it.makes_a_start) => {
                self.apply(id, FileCommand::Open(Opening::Pattern(Pattern::of_text(text).into())))
            }
            (Some(latest), text) => {
                self.set_rule(latest, text.map_or(Value::Rule(rule), Value::RuleFile))
            }
            (None, _) => {
                let setup = self.context.seeded_setup().rule_sources(sources);
                let document =
                    Document::new(Loaded::under(&kind, &rule, setup)?, &mut self.context);
                self.add(document);
            }
        }
        Ok(())
    }

    /// Gives a document a rule, and shows the document if it has taken the rule.
    fn set_rule(&mut self, id: DocumentId, rule: Value) {
        let taken = self.with_document(id, |document, context| {
            let name = Name::from(Parameter::RULE);
            let is_new = match &rule {
                Value::Rule(rule) => *rule != document.board.automaton.info().rule,
                _ => true,
            };
            match is_new {
                true => document.apply(BoardCommand::SetParameter(name, rule).into(), context),
                false => Ok(()),
            }
        });
        taken.into_iter().for_each(|()| self.show(id));
    }

    /// Puts a newly opened board in the place of document `id`, or else in a new document.
    pub(crate) fn place(&mut self, id: DocumentId, loaded: Loaded) {
        if let Some(path) = &loaded.path {
            self.context.settings.remember_file(path);
        }
        let (notes, is_of_a_file) =
            (&loaded.opened.notes, loaded.file.is_some() || loaded.path.is_some());
        if (is_of_a_file && notes.is_kept) || (loaded.shows_its_notes && !notes.comments.is_empty())
        {
            self.context.reports.push(Report::ShowNotes);
        }
        // A file that was named at launch takes the place of the last board without reading it.
        if let Some(awaited) = self.list.awaited.take().filter(|_| self.list.stand_in().is_some())
            && self.list.entry_mut(awaited).is_some_and(|it| !it.has_unsaved_work())
        {
            self.close(awaited);
        }
        let id = Some(id)
            .filter(|&id| self.list.open().any(|it| it.id == id))
            .unwrap_or(self.list.shown);
        let (name, is_beside) = (loaded.name, loaded.is_beside);
        let new = Document::new(loaded, &mut self.context);
        match self.list.get_mut(id).is_some_and(|old| !is_beside && old.can_give_way_to(&new)) {
            true => {
                _ = self.with_document(id, |old, context| {
                    old.replace(name, new, context);
                    Ok(())
                })
            }
            false => self.add(new),
        }
    }

    /// Closes a document, unless it is the last open one.
    fn close(&mut self, id: DocumentId) {
        let list = &mut self.list;
        let beside = list.beside.take_if(|beside| beside.document == id || list.shown == id);
        let is_another = |it: &Entry| !it.is_closed && it.id != id;
        let Some(next) =
            beside.map(|it| it.document).filter(|&it| it != id).or(list.latest(is_another))
        else {
            return;
        };
        if list.shown == id {
            let in_memory = list.latest(|it| is_another(it) && it.document().is_some());
            match (in_memory, Loaded::welcome(&self.context.setup)) {
                (Some(other), _) => list.shown = other,
                (None, Ok(welcome)) => {
                    let stand_in = Document::new(welcome, &mut self.context);
                    self.list.stands_in_for = Some((stand_in.id, next));
                    self.add(stand_in);
                }
                (None, Err(_)) => return,
            }
            self.show(next);
        }
        self.list.awaited.take_if(|awaited| *awaited == id);
        self.list.touch(id, true);
        let is_of_no_use = |kind: JobKind| !kind.writes() && kind != JobKind::Search;
        self.jobs.cancel(|job| job.document == id && is_of_no_use(job.kind));
        let spare = self.list.entries.iter().filter(|it| it.is_closed && !it.has_unsaved_work());
        if let Some(oldest) = spare.clone().min_by_key(|it| it.recency).map(|it| it.id)
            && spare.count() > MOST_CLOSED
        {
            self.list.entries.retain(|entry| entry.id != oldest);
        }
    }

    /// Pauses the documents that are out of view, and frees what they do not need.
    pub(crate) fn refresh_view(&mut self) {
        let in_view = [Some(self.list.shown), self.list.beside.map(|beside| beside.document)];
        let others = self.list.documents_mut().filter(|it| !in_view.contains(&Some(it.id)));
        others.for_each(Document::put_away);
    }
}
