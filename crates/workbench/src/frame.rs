//! All that a front end shows, as of one moment.

use std::ops::RangeInclusive;
use std::sync::Arc;

use casimulator_core::base::{Generation, Rect, State};
use casimulator_core::catalog::Registry;
use casimulator_core::experiments::identify::Cycle;
use casimulator_core::interface::{Info, Kind, Notes, Parameter, Picture, RuleSources, Series};

use crate::document::Document;
use crate::{
    Activity, BoardId, Conditions, Context, Distributions, DocumentId, EditedText, Edition,
    Floating, Followed, Framing, JobKind, JobStatus, Listing, Pin, SeriesHistory, Settings, Speed,
    SweepRun, Workbench,
};

/// A document as it stands, and what else is in view.
#[derive(Clone, Debug)]
pub struct Frame {
    /// The document that the frame shows.
    pub document: DocumentId,
    /// The document's board.
    pub board: BoardId,
    /// The kind of the board's automaton.
    pub kind: Kind,
    /// What the automaton says of itself.
    pub info: Info,
    /// What the user can adjust.
    pub parameters: Vec<Parameter>,
    /// Where the files of the board's rules are looked for.
    pub rule_sources: RuleSources,
    /// How many steps the board has taken.
    pub generation: Generation,
    /// Changes whenever the user changes the board, and not when it steps.
    pub edition: Edition,
    /// The seed of the random start, if the board had one.
    pub seed: Option<u64>,
    /// How the board is first shown.
    pub framing: Framing,
    /// The whole of a bounded board, or on the plane the box around the live cells.
    pub area: Rect,
    /// The box around the live cells, while the pointer is on the canvas and that is quick to find.
    pub live_area: Option<Rect>,
    /// The cells in view.
    pub picture: Arc<Picture>,
    /// A small picture of everything, if the [view](crate::View) wants one.
    pub map: Option<Arc<Picture>>,
    /// Whether the picture is coloured by age.
    pub colours_by_age: bool,
    /// The state of the cell under the pointer, and what else is known of it.
    pub pointed_at: Option<(State, Vec<(String, String)>)>,
    /// Whether the board tells its creatures apart, so that one can be followed.
    pub can_follow: bool,
    /// Whether a map or a table has been loaded, which ties every random start to the board's size.
    pub has_loaded_data: bool,
    /// The creature that was [asked for](crate::DisplayCommand::Follow).
    pub followed: Option<Followed>,
    /// The cells that are selected.
    pub selection: Option<Rect>,
    /// The cells that are about to be put down.
    pub floating: Option<Floating>,
    /// Whether the board is running.
    pub activity: Activity,
    /// How fast the board runs.
    pub speed: Speed,
    /// The generations in a step.
    pub step_size: Generation,
    /// Whether a run stops and loops where the pattern's commands say.
    pub follows_directions: bool,
    /// The generations that can be gone to without running any anew.
    pub timeline: RangeInclusive<Generation>,
    /// What an undo would take back.
    pub undo: Option<&'static str>,
    /// What a redo would bring back.
    pub redo: Option<&'static str>,
    /// The name of the file that RESET returns to.
    pub file: Option<String>,
    /// The words that go with the board.
    pub notes: Arc<Notes>,
    /// The text of the document's rules, if it has one.
    pub text: Option<EditedText>,
    /// The counts and measures now.
    pub series: Vec<Series>,
    /// The counts of the states that `series` leaves out. `series_history` has them after `series`.
    pub states: Vec<Series>,
    /// The counts and measures of the run so far.
    pub series_history: SeriesHistory,
    /// The histograms and the scatter that were [asked for](crate::DisplayCommand::Gather).
    pub distributions: Arc<Distributions>,
    /// What happened in the last step, and how often.
    pub events: Vec<(&'static str, u64)>,
    /// The cycle that the board has been seen to enter.
    pub cycle: Option<Cycle>,
    /// What the run was made under.
    pub conditions: Conditions,
    /// The runs that stay on the plot.
    pub pins: Vec<Arc<Pin>>,
    /// The document's latest sweep.
    pub sweep: Option<SweepRun>,
    /// The automata that the user can choose from.
    pub registry: Registry,
    /// What the user has chosen for the program as a whole.
    pub settings: Settings,
    /// The open and the closed documents.
    pub list: Listing,
    /// What is being done in the background, for any document.
    pub jobs: Vec<JobStatus>,
    /// The document that is shown beside this one.
    pub beside: Option<Box<Frame>>,
}

impl Frame {
    /// The job of this kind that is working for this document.
    pub fn job(&self, kind: JobKind) -> Option<&JobStatus> {
        self.jobs.iter().find(|job| job.kind == kind && job.document == self.document)
    }

    fn of(document: &mut Document, context: &mut Context) -> Self {
        let Document { id, board, source, history, player, editor, records, display } = document;
        let (automaton, about) = (&*board.automaton, &board.about);
        let picture = display.picture(board, player);
        display.follower.look(board, history.start);
        Self {
            document: *id,
            board: about.id,
            kind: about.kind.clone(),
            info: automaton.info().clone(),
            parameters: automaton.parameters(),
            rule_sources: board.rule_sources(),
            generation: automaton.generation(),
            edition: history.timeline.edition(),
            seed: about.seed,
            framing: about.framing,
            area: automaton.area(),
            live_area: display.live_area(board, player),
            colours_by_age: display.colours_by_age,
            pointed_at: (display.pointer_on(board))
                .map(|at| (automaton.cell(at), automaton.facts_about(at))),
            can_follow: display.follower.can_follow(board, &records.series),
            has_loaded_data: !automaton.loaded_data().is_empty(),
            followed: display.follower.followed().cloned(),
            selection: editor.selection,
            floating: editor.trial.floating(&picture, board, player, context),
            picture,
            map: display.map(board, player),
            follows_directions: !player.ignores_directions,
            activity: player.activity,
            speed: player.speed(board),
            step_size: player.step_size(),
            timeline: history.timeline.span(),
            undo: history.undo.next(true).map(|step| step.0),
            redo: history.undo.next(false).map(|step| step.0),
            file: source.file.clone(),
            notes: source.notes.clone(),
            text: source.edited_text(board),
            series: records.series.clone(),
            states: records.states.clone(),
            series_history: records.series_history.clone(),
            distributions: display.gatherer.gather(board, player.activity != Activity::Paused),
            events: automaton.events(),
            cycle: records.cycle_detector.cycle,
            conditions: records.conditions(board, source, history),
            pins: records.pins.all(),
            sweep: records.sweep.clone(),
            registry: context.setup.registry.clone(),
            settings: context.settings.clone(),
            list: Listing::default(),
            jobs: Vec::new(),
            beside: None,
        }
    }
}

impl Workbench {
    /// Makes a frame of the document in view, or `None` if its automaton panics twice in a row.
    pub fn frame(&mut self) -> Option<Frame> {
        let beside = self.list.beside.and_then(|beside| self.frame_of(beside.document));
        Some(Frame { beside: beside.map(Box::new), ..self.frame_of(self.list.shown)? })
    }

    fn frame_of(&mut self, id: DocumentId) -> Option<Frame> {
        let frame = (0..2)
            .find_map(|_| self.with_document(id, |it, context| Ok(Frame::of(it, context))))?;
        let list = self.list.listing(&self.context.setup.registry);
        Some(Frame { list, jobs: self.job_statuses(), ..frame })
    }
}
