//! Where the camera of each document looks, and what moves it: the user, the pattern, or a ship's track.

use egui::{Ui, Vec2};

use super::Canvas;
use super::camera::Camera;
use casimulator_core::base::{Drift, Extent, Point, Rect, Size, Track};
use casimulator_workbench::{BoardId, Footprint, Frame, Framing, View};

/// The cells beyond the view that a picture has for creatures, which reach in or lead the view on.
const SURROUND: u64 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Aim {
    /// The view is as first shown or as Fit left it, and is framed again on a resize.
    Framed(Framing),
    Following,
    Free,
}

#[derive(Clone, Copy)]
pub(super) struct Viewport {
    board: BoardId,
    extent: Extent,
    pub(super) camera: Camera,
    aim: Aim,
    /// What the camera moves with, and how far it has been carried.
    lock: Option<(Track, Drift)>,
    /// Whether the pattern asks for the grid, until the user chooses.
    pub(super) has_grid: Option<bool>,
    /// Where the creature that is followed was when the view last kept it in sight.
    pub(super) sighted: Option<Footprint>,
}

impl Viewport {
    /// A board's first view, as its size or its own commands have it.
    fn first(frame: &Frame, canvas: Vec2) -> Self {
        let (asked, extent) = (frame.notes.viewer.directions(), frame.info.extent);
        let lock = asked.track.map(|it| (it, it.drift(frame.generation, extent)));
        let (mut camera, mut aim) =
            (framed(frame.framing, frame.area, frame, canvas), Aim::Framed(frame.framing));
        if asked.follows && extent.size().is_none() {
            aim = Aim::Following;
        } else if asked.zoom.is_some() || asked.middle != [None; 2] {
            let (own, drift) =
                (frame.area.middle_cell(), lock.map_or(Point::default(), |it| it.1.cells));
            let along = |asked: Option<i64>, drift: i64, own| {
                asked.map_or(own, |it| it.saturating_add(drift))
            };
            let middle = Point::new(
                along(asked.middle[0], drift.x, own.x),
                along(asked.middle[1], drift.y, own.y),
            );
            camera.look_at(middle, asked.zoom.unwrap_or(camera.pitch()));
            camera.pan(Vec2::ZERO, extent);
            aim = Aim::Free;
        }
        let lock = lock.filter(|_| aim != Aim::Following);
        Self {
            board: frame.board,
            extent,
            camera,
            aim,
            lock,
            has_grid: asked.has_grid,
            sighted: None,
        }
    }
}

fn framed(framing: Framing, area: Rect, frame: &Frame, canvas: Vec2) -> Camera {
    Camera::framing(framing, area, (frame.info.extent, frame.info.lattice), canvas)
}

impl Canvas {
    pub(in crate::gui) fn camera(&self, frame: &Frame) -> Option<Camera> {
        self.viewports.get(&frame.document).map(|viewport| viewport.camera)
    }

    /// The camera, unless it is still that of the board before.
    pub(in crate::gui) fn camera_once_aimed(&self, frame: &Frame) -> Option<Camera> {
        self.viewports.get(&frame.document).filter(|it| it.board == frame.board).map(|it| it.camera)
    }

    pub(in crate::gui) fn is_following(&self, frame: &Frame) -> bool {
        self.viewports.get(&frame.document).is_some_and(|viewport| viewport.aim == Aim::Following)
    }

    pub(in crate::gui) fn toggle_following(&mut self, frame: &Frame) {
        if let Some(viewport) = self.viewports.get_mut(&frame.document) {
            viewport.aim = if viewport.aim == Aim::Following { Aim::Free } else { Aim::Following };
            viewport.lock = None;
        }
    }

    /// What the camera is locked on to.
    pub(in crate::gui) fn track(&self, frame: &Frame) -> Option<Track> {
        Some(self.viewports.get(&frame.document)?.lock?.0)
    }

    /// Moves with a track from now on and brings it to the middle, or else stays where it is.
    pub(in crate::gui) fn lock_on(&mut self, frame: &Frame, track: Option<Track>) {
        let lock = track.map(|it| (it, it.drift(frame.generation, frame.info.extent)));
        if let Some((track, drift)) = lock {
            self.steer(frame, |camera| {
                camera.look_at(track.from.plus(drift.cells), camera.pitch())
            });
        }
        self.viewports.entry(frame.document).and_modify(|viewport| viewport.lock = lock);
    }

    /// Whether the grid shows on this board, given the user's setting for all.
    pub(in crate::gui) fn has_grid(&self, frame: &Frame, is_hidden: bool) -> bool {
        self.viewports.get(&frame.document).and_then(|it| it.has_grid).unwrap_or(!is_hidden)
    }

    /// Switches the grid that is seen, whatever the pattern has asked for.
    pub(in crate::gui) fn toggle_the_grid(&mut self, frame: &Frame, is_hidden: &mut bool) {
        *is_hidden = self.has_grid(frame, *is_hidden);
        self.viewports.entry(frame.document).and_modify(|viewport| viewport.has_grid = None);
    }

    pub(in crate::gui) fn fit(&mut self, frame: &Frame) {
        if let Some(viewport) = self.viewports.get_mut(&frame.document) {
            viewport.camera = framed(Framing::Fill, frame.area, frame, viewport.camera.canvas());
            if viewport.aim != Aim::Following {
                viewport.aim = Aim::Framed(Framing::Fill);
            }
        }
    }

    /// Zooms about the middle.
    pub(in crate::gui) fn zoom(&mut self, frame: &Frame, factor: f64) {
        self.steer(frame, |camera| camera.zoom(factor, camera.canvas() / 2.0, frame.info.extent));
    }

    pub(in crate::gui) fn pan(&mut self, frame: &Frame, by: Vec2) {
        self.steer(frame, |camera| camera.pan(by, frame.info.extent));
    }

    /// Brings a cell to the middle, and near enough to be told from its neighbours.
    pub(in crate::gui) fn centre_on(&mut self, frame: &Frame, cell: Point) {
        self.steer(frame, |camera| camera.look_at(cell, camera.pitch().max(4.0)));
    }

    /// Shows `area` with a margin around it.
    pub(in crate::gui) fn bring_into_view(&mut self, frame: &Frame, area: Rect) {
        let around = area.grown(20 + area.width.max(area.height) / 4);
        self.steer(frame, |camera| *camera = framed(Framing::Fill, around, frame, camera.canvas()));
    }

    pub(super) fn steer(&mut self, frame: &Frame, change: impl FnOnce(&mut Camera)) {
        if let Some(viewport) = self.viewports.get_mut(&frame.document) {
            change(&mut viewport.camera);
            viewport.aim = Aim::Free;
        }
    }

    /// The view to ask the workbench for, if it has changed.
    pub(super) fn request(
        &mut self,
        ui: &Ui,
        frame: &Frame,
        Viewport { mut camera, aim, lock, .. }: Viewport,
        (pointer, wants_a_map): (Option<Point>, bool),
    ) -> Option<View> {
        let longest_side = ui.input(|input| input.max_texture_side) as f32;
        // A canvas too large for one texture gets a coarser picture.
        let scale =
            ui.pixels_per_point().min((longest_side / 2.0 - 4.0) / camera.canvas().max_elem());
        let pixels = camera.canvas() * scale;
        let surround = if frame.can_follow && camera.pitch() >= 2.0 { SURROUND } else { 0 };
        // The workbench carries a locked view along itself, since a run may outpace the window.
        lock.inspect(|it| camera.carry(it.1, Drift::default()));
        let within = lock.map_or(frame.info.extent.rect(), |_| Rect::PLANE);
        let view = View {
            board: frame.board,
            area: (aim != Aim::Following)
                .then(|| camera.visible().grown(surround).intersection(within)),
            shrink: camera.shrink(scale, frame.info.extent),
            // A picture has up to two texels for each pixel.
            canvas: Size::new(2 * pixels.x as u32, 2 * pixels.y as u32),
            pointer,
            track: lock.map(|it| it.0),
            wants_a_map,
        };
        (self.requested.insert(frame.document, view) != Some(view)).then_some(view)
    }

    /// Brings the viewport up to date with the board and the size of the canvas.
    pub(super) fn aim(&mut self, frame: &Frame, canvas: Vec2) -> Viewport {
        let (extent, fresh) = (frame.info.extent, Viewport::first(frame, canvas));
        let framed = |framing| framed(framing, frame.area, frame, canvas);
        let viewport = self.viewports.entry(frame.document).or_insert(fresh);
        match viewport.aim {
            _ if viewport.board != frame.board
                || viewport.camera.lattice().axes() != frame.info.lattice.axes() =>
            {
                *viewport = fresh
            }
            // A model's text can resize its board.
            _ if viewport.extent.size() != extent.size() && extent.size().is_some() => {
                let (camera, aim) = (framed(Framing::Fill), Aim::Framed(Framing::Fill));
                *viewport = Viewport { camera, aim, ..fresh }
            }
            Aim::Following
                if viewport.camera.canvas() != canvas
                    || !(frame.area.is_empty() || viewport.camera.suits(frame.area, extent)) =>
            {
                viewport.camera = framed(Framing::Fill);
            }
            _ if viewport.camera.canvas() == canvas => {}
            Aim::Framed(framing) if extent.size().is_some() => viewport.camera = framed(framing),
            _ => viewport.camera.resize(canvas, extent),
        }
        if let Some((track, carried)) = &mut viewport.lock {
            let now = track.drift(frame.generation, extent);
            viewport.camera.carry(std::mem::replace(carried, now), now);
        }
        viewport.extent = extent;
        *viewport
    }
}
