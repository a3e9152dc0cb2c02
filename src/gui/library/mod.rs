//! The library's entries.

mod card;
mod folders;

pub(super) use card::{CARD_HEIGHT, Card, Thumbnail};
pub(super) use folders::{keep_stamp, scan, stamps_folder};

use std::path::PathBuf;
use std::sync::LazyLock;

use include_dir::{Dir, include_dir};
use web_time::{Duration, Instant};

use crate::gui::action::Action;
use crate::gui::widgets::sentence;
use casimulator_core::base::{Error, Name, Point, Rect, Stop};
use casimulator_core::catalog::{Registry, Setup};
use casimulator_core::interface::{Notes, Pattern, Picture};
use casimulator_workbench::{FileCommand, Opening};

pub(super) static PATTERNS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/patterns");

/// The longest side of a thumbnail, in texels.
const THUMBNAIL: u64 = 128;

/// The order of the bundled shelves. Any other shelf comes last.
const SHELF_ORDER: [&str; 9] = [
    "guns",
    "spaceships",
    "oscillators",
    "still-lifes",
    "methuselahs",
    "puffers",
    "eaters",
    "reflectors",
    "conduits",
];

#[derive(Clone)]
pub(super) struct Entry {
    pub(super) shelf: String,
    pub(super) notes: Notes,
    /// Whether the entry is only a text, such as a model's file, and so has no cells.
    pub(super) is_a_text: bool,
    /// The id of the automaton that runs the entry.
    pub(super) kind: Name,
    pub(super) source: Source,
    /// All that a search looks through, in lower case.
    pub(super) words: String,
}

#[derive(Clone)]
pub(super) enum Source {
    Bundled(Box<Pattern>),
    /// A file of the user's, which is read again when its cells are wanted.
    File(PathBuf),
}

impl Source {
    fn pattern(&self) -> Result<Pattern, Error> {
        match self {
            Self::Bundled(pattern) => Ok(Pattern::clone(pattern)),
            Self::File(path) => Pattern::load(path),
        }
    }
}

impl Entry {
    /// The action that opens the entry as a board.
    pub(super) fn opening(&self) -> Action {
        FileCommand::Open(match &self.source {
            Source::Bundled(pattern) => Opening::Pattern(pattern.clone()),
            Source::File(path) => Opening::File(path.clone()),
        })
        .into()
    }

    fn new(
        shelf: &str,
        mut notes: Notes,
        pattern: Option<&Pattern>,
        source: Source,
        registry: &Registry,
    ) -> Self {
        notes = notes.words();
        notes.comments.truncate(notes.comments.floor_char_boundary(1000));
        let rule = pattern.and_then(|it| it.rule.clone()).unwrap_or_default();
        let is_a_text = pattern.is_some_and(Pattern::is_a_text);
        let kind = pattern
            .map(|it| registry.kind_for(&rule, &it.rule_sources).id().clone())
            .unwrap_or_default();
        let file = match &source {
            Source::Bundled(_) => "".into(),
            Source::File(path) => path.file_name().unwrap_or_default().to_string_lossy(),
        };
        let words = [&notes.name, &notes.author, &notes.comments, &rule, shelf, &file]
            .join(" ")
            .to_lowercase();
        Self { shelf: shelf.into(), notes, is_a_text, kind, source, words }
    }
}

pub(super) async fn thumbnail_of(pattern: &Pattern, setup: &Setup) -> Option<Picture> {
    let mut automaton = setup.clone().seed(1).open(pattern).ok()?.automaton;
    if pattern.is_a_text() {
        // Show a model as it looks after a while at its own speed, if that is quick to reach.
        let (started, steps) = (Instant::now(), 40 + automaton.info().ui.speed.pow(2) / 20);
        let is_late = || started.elapsed() > Duration::from_millis(700);
        automaton.advance_in_slices(steps.min(11_000).into(), Stop::when(&is_late)).await.ok()?;
    }
    let picture_of = |area: Rect| {
        let shrink = Picture::shrink_for(area.width.max(area.height), THUMBNAIL);
        let mut picture = Picture::new(automaton.info(), area, shrink);
        automaton.draw(&mut picture);
        picture
    };
    let whole = picture_of(automaton.area());
    let picture = lone_subject(&whole).filter(|_| pattern.is_a_text()).map_or(whole, picture_of);
    Some(picture.tiled(automaton.info().lattice, 140.0))
}

/// The area around all that differs from the background, if that is a small part of the picture.
fn lone_subject(picture: &Picture) -> Option<Rect> {
    let (whole, side) = (picture.area(), 1 << picture.shrink());
    let background = picture.texels().first()?.colour;
    let shown = picture.texels().iter().enumerate().filter(|it| it.1.colour != background);
    let cell = |nth: usize| {
        let [x, y] = [nth % picture.columns(), nth / picture.columns()].map(|it| it as i64 * side);
        Point::new(whole.left + x, whole.top + y)
    };
    let around = Rect::around(shown.map(|it| cell(it.0)));
    let length = around.width.max(around.height) + 8 * side as u64;
    let start = |edge: i64, own: u64| edge - (length - own) as i64 / 2;
    let [left, top] = [start(around.left, around.width), start(around.top, around.height)];
    let is_small = !around.is_empty() && 3 * length < 2 * whole.width.min(whole.height);
    Rect::new(left, top, length, length).pushed_into(whole).filter(|_| is_small)
}

/// The bundled patterns, with a shelf for each folder.
pub(super) fn bundled() -> &'static [Entry] {
    static ENTRIES: LazyLock<Vec<Entry>> = LazyLock::new(read_bundled);
    &ENTRIES
}

fn read_bundled() -> Vec<Entry> {
    let files = PATTERNS.dirs().flat_map(|shelf| shelf.files().map(move |file| (shelf, file)));
    let patterns = files.filter_map(|(shelf, file)| {
        Some((
            shelf.path().to_str()?,
            Pattern::read(file.path().file_name()?.to_str()?, file.contents()).ok()?,
        ))
    });
    let mut patterns: Vec<_> = patterns.collect();
    let place = |shelf| SHELF_ORDER.iter().position(|&known| known == shelf).unwrap_or(usize::MAX);
    patterns.sort_by_key(|(shelf, pattern)| (place(*shelf), *shelf, pattern.population()));
    let entry = |(shelf, mut pattern): (&str, Pattern)| {
        pattern.source.is_as_we_save = true;
        Entry::new(
            &sentence(&shelf.replace('-', " ")),
            pattern.notes.clone(),
            Some(&pattern),
            Source::Bundled(pattern.clone().into()),
            &Registry::new(),
        )
    };
    patterns.into_iter().map(entry).collect()
}
