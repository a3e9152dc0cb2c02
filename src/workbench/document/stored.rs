//! A document's boards in the session folder. Each is read only once it is wanted, and the commands
//! that want it wait in a queue.

use std::collections::{BTreeMap, VecDeque};
use std::path::{Path, PathBuf};

use super::board::{Board, Origin};
use super::{Document, TextFacts};
use crate::automaton::{Kind, KindId};
use crate::base::Error;
use crate::base::error::printable;
use crate::workbench::session::{self, BoardFile, Restored, Revision, SavedBoard, SavedDocument};
use crate::workbench::{Command, Framing, Report, Shared};

#[derive(Default)]
pub(super) struct Stored {
    folder: PathBuf,
    /// The automaton that was in view at the last launch.
    shown: Option<String>,
    has_been_shown: bool,
    /// By each automaton's usual rule. They have not been wanted yet.
    unread: BTreeMap<String, SavedBoard>,
    /// Those that are whole, but cannot be opened in this launch.
    unopenable: BTreeMap<String, SavedBoard>,
    reading: Option<KindId>,
    queue: VecDeque<Command>,
}

impl Document {
    /// It shows the welcome pattern until [`catch_up`](Self::catch_up) has read its board.
    pub(in crate::workbench) fn of_session(
        shared: &mut Shared,
        saved: SavedDocument,
        folder: &Path,
    ) -> Result<Self, Error> {
        let stored = Stored {
            folder: folder.into(),
            shown: Some(saved.shown),
            unread: saved.boards,
            ..Stored::default()
        };
        Ok(Self { stored, preferences: saved.preferences, ..Self::welcome(shared)? })
    }

    pub(super) fn enqueue(&mut self, command: Command) {
        // These were meant for the stand-in, and must not change a board that the user has not seen.
        let changes_the_board = matches!(
            command,
            Command::Clear
                | Command::Randomize(_)
                | Command::Reset
                | Command::NewBoard(_)
                | Command::SetParameter(..)
                | Command::SetCount(..)
                | Command::SetDefaults(_)
        );
        if self.stored.has_been_shown || self.stored.shown.is_none() || !changes_the_board {
            self.stored.queue.push_back(command);
        }
        self.catch_up();
    }

    /// Carries out the queued commands, as far as the boards that they need have been read.
    pub(in crate::workbench) fn catch_up(&mut self) {
        if !self.stored.has_been_shown {
            let mut kinds = self.base_setup.registry.all().map(Kind::id);
            let shown = kinds.find(|kind| Some(kind.0) == self.stored.shown.as_deref());
            drop(kinds);
            if shown.is_some_and(|kind| self.read_if_unread(kind)) {
                return;
            }
            shown.into_iter().for_each(|kind| self.show(kind));
            self.stored.has_been_shown = true;
        }
        while !self.read_if_unread(self.board.kind()) {
            let needed = match self.stored.queue.front() {
                Some(Command::Switch(kind)) => Some(*kind),
                Some(Command::Install(loaded)) => Some(loaded.opened.kind.id()),
                Some(Command::UseRule(rule, file)) => {
                    Some(self.kind_for(rule, file.clone()).0.id())
                }
                _ => None,
            };
            if needed.is_some_and(|kind| self.read_if_unread(kind)) {
                return;
            }
            let Some(command) = self.stored.queue.pop_front() else { return };
            self.apply_now(command);
        }
    }

    /// Starts to read the kind's board, if it has an unread one. Returns whether any board is being read.
    fn read_if_unread(&mut self, kind: KindId) -> bool {
        if let Some(saved) =
            self.stored.unread.get(kind.0).filter(|_| self.stored.reading.is_none())
        {
            self.stored.reading = Some(kind);
            self.tasks.push(session::restore(
                self.stored.folder.clone(),
                saved.clone(),
                kind,
                self.base_setup.clone(),
            ));
        }
        self.stored.reading.is_some()
    }

    fn end_reading(&mut self) -> Option<(String, SavedBoard)> {
        self.stored.unread.remove_entry(self.stored.reading.take()?.0)
    }

    pub(in crate::workbench) fn take_restored(
        &mut self,
        Restored { now, start, warnings }: Restored,
    ) {
        self.reports.extend(warnings.iter().cloned().map(Report::Warning));
        if let Some(((_, saved), opened)) = self.end_reading().zip(now) {
            let framing = if saved.title.is_some() { Framing::of(&opened) } else { Framing::Fill };
            let mut board = Board::new(self.next_board_id(), framing, opened, &self.meter);
            board.about.origin = start.zip(saved.start).map(|(start, file)| Origin {
                board: self.meter.snapshot_of(&*start.automaton),
                notes: start.notes.into(),
                file: saved.title,
                revision: Revision::of_file(&file),
            });
            board.about.seed = saved.seed;
            for share in &mut board.about.shares {
                let used = saved.shares.iter().find(|(name, _)| name == share.name);
                if let Some(value) = used.and_then(|(_, text)| share.parse(text).ok()) {
                    share.value = value;
                }
            }
            board.about.from_file = saved.from_file;
            board.restore_text(saved.text);
            if warnings.is_empty() {
                board.revision = Some(Revision::of_file(&saved.file));
            }
            self.put(board);
        }
        self.catch_up();
    }

    /// The board stays in the session, for a launch that can open it. A cancelled read has no error.
    pub(in crate::workbench) fn keep_unopenable(&mut self, error: Option<Error>) {
        let cause = error.map(|error| format!(": {error}")).unwrap_or_default();
        if let Some((rule, saved)) = self.end_reading() {
            self.reports.push(Report::Warning(format!(
                "The last {rule} board is kept for a later launch, and was not opened now{cause}."
            )));
            self.stored.unopenable.insert(rule, saved);
        }
        self.catch_up();
    }

    /// Its entry in the session. An unopenable board whose place has been taken gets an entry of its own.
    pub(in crate::workbench) fn session_entries(&self) -> Vec<SavedDocument> {
        let open = self
            .boards()
            .filter_map(|board| Some((board.kind().0.to_owned(), board.session_entry()?)));
        let mut boards: BTreeMap<_, _> = open.collect();
        let mut displaced = Vec::new();
        for (rule, saved) in self.stored.unread.iter().chain(&self.stored.unopenable) {
            if boards.contains_key(rule) {
                let boards = [(rule.clone(), saved.clone())].into();
                displaced.push(SavedDocument {
                    shown: rule.clone(),
                    boards,
                    ..SavedDocument::default()
                });
            } else {
                boards.insert(rule.clone(), saved.clone());
            }
        }
        let is_stand_in = self.board.revision.is_none() && self.parked.is_empty();
        let shown = self
            .stored
            .shown
            .clone()
            .filter(|_| is_stand_in)
            .unwrap_or_else(|| self.board.kind().0.into());
        let own = SavedDocument {
            id: self.id,
            closed: None,
            shown,
            boards,
            preferences: self.preferences.clone(),
        };
        [own].into_iter().chain(displaced).collect()
    }

    /// Copies of those boards and starts whose files are `wanted`.
    pub(in crate::workbench) fn session_files(
        &self,
        wanted: impl Fn(&str) -> bool,
    ) -> Vec<(String, BoardFile)> {
        let mut files = Vec::new();
        for board in self.boards() {
            let Some(entry) = board.session_entry() else { continue };
            if wanted(&entry.file) {
                files.push((
                    entry.file,
                    BoardFile {
                        snapshot: board.automaton.snapshot(),
                        notes: board.about.notes.clone(),
                    },
                ));
            }
            if let Some((name, origin)) =
                entry.start.filter(|name| wanted(name)).zip(board.about.origin.as_ref())
            {
                files.push((
                    name,
                    BoardFile {
                        snapshot: Box::new(origin.board.clone()),
                        notes: origin.notes.clone(),
                    },
                ));
            }
        }
        files
    }

    /// For its tab.
    pub(in crate::workbench) fn title(&self) -> String {
        let Stored { shown, unread, unopenable, .. } = &self.stored;
        let unseen = shown
            .as_ref()
            .filter(|_| self.board.revision.is_none())
            .and_then(|rule| Some((rule, unread.get(rule).or(unopenable.get(rule))?)));
        if let Some((rule, saved)) = unseen {
            let kind = self.base_setup.registry.all().find(|kind| kind.id().0 == rule);
            return printable(&saved.title.clone().unwrap_or_else(|| {
                kind.map_or(rule.clone(), |kind| {
                    kind.title_under(saved.rule.as_deref().unwrap_or(kind.usual_rule()))
                })
            }));
        }
        let of_the_rule = || self.board.about.kind.title_under(&self.board.automaton.info().rule);
        self.board.file().map_or_else(of_the_rule, printable)
    }

    /// The rule that each automaton's board has.
    pub(super) fn rules(&self) -> Vec<(KindId, String)> {
        let of_kind = |kind: KindId| match self.stored.unread.get(kind.0) {
            Some(saved) => saved.rule.clone(),
            None => self
                .boards()
                .find(|board| board.kind() == kind)
                .map(|board| board.automaton.info().rule.clone()),
        };
        self.base_setup
            .registry
            .all()
            .filter_map(|kind| Some((kind.id(), of_kind(kind.id())?)))
            .collect()
    }

    pub(super) fn unread_text(&self, kind: KindId) -> Option<&TextFacts> {
        Some(&self.stored.unread.get(kind.0)?.text)
    }

    pub(super) fn boards(&self) -> impl Iterator<Item = &Board> {
        self.parked.values().chain([&self.board])
    }
}

impl Board {
    fn session_entry(&self) -> Option<SavedBoard> {
        Some(SavedBoard {
            file: self.revision?.file_name(),
            start: self.about.origin.as_ref().map(|origin| origin.revision.file_name()),
            title: self.file().map(str::to_owned),
            seed: self.about.seed,
            shares: self
                .shares_used()
                .iter()
                .map(|it| (it.name.into(), it.value.to_string()))
                .collect(),
            from_file: self.about.from_file.clone(),
            text: self.about.text.clone(),
            rule: Some(self.automaton.info().rule.clone()),
        })
    }
}
