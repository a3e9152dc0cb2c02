//! The panes, which dock beside the canvas and share their place as tabs.

mod code;
mod editor;
mod explorer;
mod find_bar;
mod findings;
mod hunt;
mod labels;
mod library;
mod notes;
mod plot;
mod search;
mod sweep;

pub(super) use editor::EditorPane;
pub(super) use findings::fate_in_words;
pub(super) use hunt::Wanted;
pub(super) use sweep::can_sweep;

use std::collections::HashMap;
use std::path::PathBuf;

use egui::{CursorIcon, Rect, ScrollArea, Sense, Ui, UiBuilder, Vec2, vec2};

use self::explorer::ExplorerPane;
use self::hunt::HuntPane;
use self::labels::LabelsPane;
use self::library::LibraryPane;
use self::notes::NotesPane;
use self::plot::PlotPane;
use self::search::SearchPane;
use self::sweep::SweepPane;
use super::action::Action;
use super::canvas::{Canvas, Tool};
use super::theme;
use super::widgets::{self, TAB_HEIGHT};
use casimulator_workbench::{
    DistributionsWanted, DocumentId, Finding, Frame, JobKind, JobStatus, WindowSettings,
};

const MARGIN: f32 = 10.0;
const USUAL_WIDTH: f32 = 420.0;
const LEAST_WIDTH: f32 = 320.0;
/// The width that a pane always leaves to the canvas.
const LEAST_CANVAS: f32 = 160.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Pane {
    Plot,
    Library,
    Sweep,
    Findings,
    Editor,
    Notes,
    Search,
    Explorer,
    Labels,
    Hunt,
}

impl Pane {
    const ALL: [Self; 10] = [
        Self::Plot,
        Self::Library,
        Self::Sweep,
        Self::Findings,
        Self::Editor,
        Self::Notes,
        Self::Search,
        Self::Explorer,
        Self::Labels,
        Self::Hunt,
    ];

    /// The height below which the whole pane scrolls.
    fn least_height(self) -> f32 {
        match self {
            Self::Sweep | Self::Hunt => 500.0,
            Self::Search => 360.0,
            Self::Notes => 100.0,
            _ => 220.0,
        }
    }

    /// The pane's title, which is also its name in a saved session.
    fn title(self) -> &'static str {
        match self {
            Self::Plot => "Plot",
            Self::Library => "Library",
            Self::Sweep => "Sweep",
            Self::Findings => "Findings",
            Self::Editor => "Editor",
            Self::Notes => "Notes",
            Self::Search => "Soups",
            Self::Explorer => "Explorer",
            Self::Labels => "Labels",
            Self::Hunt => "Find",
        }
    }
}

/// All the panes. A closed pane keeps its contents, and its sweep goes on.
pub(super) struct Panes {
    open: Vec<Pane>,
    front: Option<Pane>,
    /// The width that the user has chosen by dragging the edge, if any.
    width: Option<f32>,
    pub(super) is_being_resized: bool,
    pub(super) library: LibraryPane,
    /// The latest finding for each document.
    pub(super) findings: HashMap<DocumentId, Finding>,
    pub(super) editor: EditorPane,
    notes: NotesPane,
    pub(super) plot: PlotPane,
    pub(super) sweep: SweepPane,
    pub(super) search: SearchPane,
    explorer: ExplorerPane,
    labels: LabelsPane,
    pub(super) hunt: HuntPane,
}

impl Panes {
    pub(super) fn new(settings: &WindowSettings, stamps_folder: Option<PathBuf>) -> Self {
        let named = |name: &String| Pane::ALL.into_iter().find(|pane| pane.title() == name);
        let open: Vec<_> = settings.panes.iter().filter_map(named).take(Pane::ALL.len()).collect();
        Self {
            front: named(&settings.front_pane)
                .filter(|pane| open.contains(pane))
                .or(open.first().copied()),
            open,
            width: settings.pane_width.map(|width| width.clamp(LEAST_WIDTH, 8000.0)),
            is_being_resized: false,
            library: LibraryPane::new(settings.library_folders.clone(), stamps_folder),
            findings: HashMap::new(),
            editor: EditorPane::default(),
            notes: NotesPane::default(),
            plot: PlotPane::default(),
            sweep: SweepPane::default(),
            search: SearchPane::new(&settings.search),
            explorer: ExplorerPane::default(),
            labels: LabelsPane::default(),
            hunt: HuntPane::new(&settings.finds),
        }
    }

    pub(super) fn remember(&mut self, settings: &mut WindowSettings, is_searching: bool) {
        self.search.remember(&mut settings.search, is_searching);
        self.hunt.remember(&mut settings.finds);
        settings.panes = self.open.iter().map(|pane| pane.title().into()).collect();
        settings.front_pane = self.front.map_or("", Pane::title).into();
        settings.pane_width = self.width;
        settings.library_folders = self.library.folders().to_vec();
    }

    pub(super) fn open(&mut self, pane: Pane) {
        if !self.open.contains(&pane) {
            self.open.push(pane);
        }
        if pane == Pane::Library {
            self.library.come_to_the_front();
        }
        self.front = Some(pane);
    }

    pub(super) fn front(&self) -> Option<Pane> {
        self.front
    }

    /// The panes that are in view. A model's text and its plot are shown together if both are open.
    /// An editor with no text would only take the plot's room.
    fn in_view(&self, frame: &Frame) -> Vec<Pane> {
        let pair = [Pane::Editor, Pane::Plot];
        match self.front {
            Some(front)
                if frame.text.is_some()
                    && pair.contains(&front)
                    && pair.iter().all(|it| self.open.contains(it)) =>
            {
                pair.into()
            }
            front => Vec::from_iter(front),
        }
    }

    /// What the workbench has to gather for the plot, which is nothing while that is out of view.
    pub(super) fn distributions_wanted(&self, frame: &Frame) -> DistributionsWanted {
        match self.in_view(frame).contains(&Pane::Plot) {
            true => self.plot.wanted(frame),
            false => DistributionsWanted::default(),
        }
    }

    /// Whether the progress of a job is in view here already.
    pub(super) fn shows(&self, job: &JobStatus, frame: &Frame) -> bool {
        match job.kind {
            JobKind::Sweep => self.front == Some(Pane::Sweep) && job.document == frame.document,
            JobKind::Search => self.open.contains(&Pane::Search),
            JobKind::Hunt => self.front == Some(Pane::Hunt),
            _ => false,
        }
    }

    /// The width by which a small window grows to make room for the pane.
    pub(super) fn wanted_width(&self) -> f32 {
        self.front.map_or(0.0, |_| self.width.unwrap_or(USUAL_WIDTH))
    }

    /// The pane's width within the `room` that it shares with the canvas. In a wide window it takes
    /// what a square canvas leaves.
    pub(super) fn width_within(&self, room: Vec2) -> f32 {
        let generous = (room.x - room.y.max(super::CANVAS_SIDE))
            .min(room.x * 0.42)
            .max(USUAL_WIDTH.min(room.x / 2.0));
        let width = self.width.unwrap_or(generous).max(LEAST_WIDTH).min(room.x - LEAST_CANVAS);
        self.front.map_or(0.0, |_| width.max(0.0).round())
    }

    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        frame: &Frame,
        canvas: &mut Canvas,
        actions: &mut Vec<Action>,
    ) {
        // A pane's tool is put away with the pane.
        for (tool, pane) in [(Tool::Label, Pane::Labels), (Tool::Fix, Pane::Hunt)] {
            if canvas.tools.tool == tool && self.front != Some(pane) {
                canvas.tools.tool = Tool::Pencil;
            }
        }
        if self.front.is_none() {
            return;
        }
        let whole = ui.max_rect();
        let (heading, body) = whole.split_top_bottom_at_y(whole.top() + TAB_HEIGHT);
        ui.painter().rect_filled(body, 0.0, theme::colours().panel);
        self.headings(ui, heading);

        // The scroll bars lie in the margin, and appear only if the pane lacks room.
        let (panes, room) = (self.in_view(frame), body.shrink(MARGIN));
        let is_wide = room.width() >= 2.0 * USUAL_WIDTH;
        let heights = panes.iter().map(|pane| pane.least_height());
        let height = if is_wide { heights.fold(0.0, f32::max) } else { heights.sum() };
        let size = room.size().max(vec2(LEAST_WIDTH - 2.0 * MARGIN, height));
        let scrolled =
            UiBuilder::new().max_rect(Rect::from_min_max(room.min, body.max - vec2(3.0, 3.0)));
        let area = ScrollArea::new([size.x > room.width(), size.y > room.height()]);
        area.id_salt(&panes).auto_shrink(false).show(&mut ui.new_child(scrolled), |ui| {
            let (_, all) = ui.allocate_space(size);
            let ((first, second), gap) = match is_wide {
                true => (all.split_left_right_at_fraction(0.5), vec2(MARGIN, 0.0)),
                false => (all.split_top_bottom_at_fraction(0.56), vec2(0.0, MARGIN)),
            };
            let places = match panes.len() {
                1 => vec![all],
                _ => vec![first, Rect::from_min_max(second.min + gap, second.max)],
            };
            for (&pane, place) in panes.iter().zip(places) {
                let builder = UiBuilder::new().scope_id(egui::Id::unique(pane)).max_rect(place);
                self.show_one(pane, &mut ui.new_child(builder), frame, canvas, actions);
            }
        });
        if !super::layout::is_upright(ui.ctx().content_rect(), self) {
            self.edge(ui, whole);
        }
    }

    fn show_one(
        &mut self,
        pane: Pane,
        ui: &mut Ui,
        frame: &Frame,
        canvas: &mut Canvas,
        actions: &mut Vec<Action>,
    ) {
        match pane {
            Pane::Labels => self.labels.show(ui, frame, canvas, actions),
            Pane::Hunt => self.hunt.show(ui, frame, (canvas, &self.search), actions),
            Pane::Editor => self.editor.show(ui, frame, actions),
            Pane::Notes => self.notes.show(ui, frame, actions),
            Pane::Plot => self.plot.show(ui, frame, actions),
            Pane::Library => self.library.show(ui, frame, actions),
            Pane::Sweep => self.sweep.show(ui, frame, actions),
            Pane::Search => self.search.show(ui, frame, actions),
            Pane::Explorer => self.explorer.show(ui, frame, actions),
            Pane::Findings => {
                findings::show(ui, frame, actions, self.findings.get(&frame.document))
            }
        }
    }

    fn headings(&mut self, ui: &mut Ui, place: Rect) {
        ui.painter().rect_filled(place, 0.0, theme::colours().well);
        let size = vec2(
            ((place.width() - 6.0) / self.open.len() as f32).min(110.0).floor(),
            place.height(),
        );
        for (nth, pane) in self.open.clone().into_iter().enumerate() {
            let place = Rect::from_min_size(place.min + vec2(nth as f32 * size.x, 0.0), size);
            let (tab, is_closed) =
                widgets::tab(ui, place, pane.title(), "pane", self.front == Some(pane));
            if is_closed {
                self.open.retain(|&other| other != pane);
                self.front =
                    self.front.filter(|&front| front != pane).or(self.open.last().copied());
            } else if tab.clicked() {
                self.open(pane);
            }
        }
    }

    fn edge(&mut self, ui: &mut Ui, whole: Rect) {
        let edge = ui.allocate_rect(whole.with_min_x(whole.right() - 6.0), Sense::DRAG);
        edge.widget_info(|| {
            egui::WidgetInfo::labeled(egui::Role::Splitter, true, "Edge of the pane")
        });
        let edge = edge.on_hover_and_drag_cursor(CursorIcon::ResizeHorizontal);
        self.is_being_resized = edge.dragged() || edge.drag_stopped();
        if let Some(pointer) = edge.interact_pointer_pos().filter(|_| edge.dragged()) {
            let widest = ui.ctx().content_rect().width() - super::PANEL_WIDTH - LEAST_CANVAS;
            self.width =
                Some((pointer.x + 3.0 - whole.left()).min(widest).max(LEAST_WIDTH).round());
        }
        let colours = theme::colours();
        let colour =
            if edge.hovered() || edge.dragged() { colours.accent } else { colours.control_hovered };
        ui.painter().vline(whole.right() - 0.5, whole.y_range(), (1.0, colour));
        ui.painter().rect_filled(
            Rect::from_center_size(edge.rect.center(), vec2(3.0, 36.0)),
            1.5,
            colour,
        );
    }
}
