//! All that the window shows, as of one moment.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::past::SeriesHistory;
use super::{
    Activity, BoardId, Conditions, DocumentId, EditedText, Experiment, Floating, Framing, JobKind,
    JobStatus, Pin, Settings, Speed, Tabs, Workbench,
};
use crate::automaton::{Info, Kind, KindId, Notes, Parameter, Picture, RuleSources, Series};
use crate::base::{Generation, Rect, State};
use crate::catalog::Registry;
use crate::study::identify::Cycle;

#[derive(Clone, Debug)]
pub(crate) struct Frame {
    pub(crate) document: DocumentId,
    pub(crate) kind: Kind,
    pub(crate) registry: Registry,
    pub(crate) board: BoardId,
    pub(crate) framing: Framing,
    pub(crate) activity: Activity,
    pub(crate) speed: Speed,
    pub(crate) step_size: Generation,
    pub(crate) floating: Option<Floating>,
    pub(crate) info: Info,
    pub(crate) generation: Generation,
    /// The generations that can be gone to without running any anew.
    pub(crate) timeline: RangeInclusive<Generation>,
    /// The board, or on the plane the live cells.
    pub(crate) area: Rect,
    pub(crate) picture: Arc<Picture>,
    /// Around the live cells, while the pointer is on the canvas and that is quick to find.
    pub(crate) live_area: Option<Rect>,
    pub(crate) selection: Option<Rect>,
    pub(crate) series: Vec<Series>,
    /// The further series of [`Counting::EveryState`](crate::automaton::Counting::EveryState). The history has them after the others.
    pub(crate) states: Vec<Series>,
    pub(crate) history: SeriesHistory,
    pub(crate) conditions: Conditions,
    pub(crate) pins: Vec<Arc<Pin>>,
    pub(crate) events: Vec<(&'static str, u64)>,
    /// Once the board has begun to repeat.
    pub(crate) cycle: Option<Cycle>,
    /// The state of the cell under the pointer, and what else is known of it.
    pub(crate) pointed_at: Option<(State, Vec<(&'static str, String)>)>,
    pub(crate) parameters: Vec<Parameter>,
    pub(crate) rule_sources: RuleSources,
    /// Of its model or its rule file.
    pub(crate) text: Option<EditedText>,
    /// The seed of the random start, if the board had one.
    pub(crate) seed: Option<u64>,
    /// The name of the file that RESET returns to.
    pub(crate) file: Option<String>,
    pub(crate) notes: Arc<Notes>,
    /// What an undo would take back, and a redo bring back.
    pub(crate) undo: Option<&'static str>,
    pub(crate) redo: Option<&'static str>,
    /// What is being done in the background, for any document.
    pub(crate) jobs: Vec<JobStatus>,
    /// The latest sweep of this automaton.
    pub(crate) experiment: Option<Experiment>,
    pub(crate) colours_by_age: bool,
    pub(crate) settings: Settings,
    pub(crate) tabs: Tabs,
    /// The rule that each automaton's board has.
    pub(crate) rules: Vec<(KindId, String)>,
    /// Of the document that is shown beside this one.
    pub(crate) beside: Option<Box<Frame>>,
}

impl Frame {
    /// A document has one board for each automaton, and the window one view of each.
    pub(crate) fn place(&self) -> (DocumentId, KindId) {
        (self.document, self.kind.id())
    }

    pub(crate) fn job(&self, kind: JobKind) -> Option<&JobStatus> {
        self.jobs.iter().find(|job| job.kind == kind && job.document == self.document)
    }
}

impl Workbench {
    /// Of the document in view.
    pub(crate) fn frame(&mut self) -> Option<Frame> {
        let beside = self.beside.and_then(|beside| self.frame_of(beside.document)).map(Box::new);
        Some(Frame { beside, ..self.frame_of(self.shown)? })
    }

    /// There is none if the automaton fails twice over to describe itself.
    fn frame_of(&mut self, document: DocumentId) -> Option<Frame> {
        (0..2).find_map(|_| {
            let (mut frame, jobs, settings, tabs) =
                (None, self.job_statuses(), self.settings.clone(), self.tabs());
            self.with_document(document, |it| frame = Some(it.frame(jobs, settings, tabs)));
            frame
        })
    }
}
