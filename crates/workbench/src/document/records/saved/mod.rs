//! Studies as world files and the session keep them: the plot's history, the pins and the sweep, as
//! JSON. Every later release must read it, so add fields with defaults, and rename none.

mod history;
mod sweep;

use std::sync::Arc;

use casimulator_core::base::{Error, Generation};
use casimulator_core::catalog::{Opened, Setup};
use casimulator_core::interface::{Counting, Pattern, Studies};
use serde::{Deserialize, Serialize};

use self::history::{SavedHistory, SavedPin};
use self::sweep::SavedSweep;
use super::pin::{MOST_PINS, Pins};
use super::{Conditions, Pin, Records, SeriesHistory, SweepRun};
use crate::meter::MemoryMeter;

const VERSION: u32 = 1;

/// The most series or settings. A front end compares each with each, for every picture.
const MOST_NAMES: usize = 1024;

/// Why studies cannot be read or written. It follows a colon in the message.
type Cause = &'static str;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct SavedStudies {
    version: u32,
    history: Option<SavedHistory>,
    pins: Vec<SavedPin>,
    sweep: Option<SavedSweep>,
}

/// Studies that wait to be written. Copying them is cheap, and a job does the rest.
#[derive(Clone, Default)]
pub(crate) struct StudiesToSave {
    history: Option<SeriesHistory>,
    pins: Vec<Arc<Pin>>,
    sweep: Option<SweepRun>,
}

/// Studies that have been read and checked, and wait for their document.
#[derive(Default)]
pub(crate) struct LoadedStudies {
    history: Option<SavedHistory>,
    pins: Vec<SavedPin>,
    sweep: Option<SweepRun>,
}

impl StudiesToSave {
    /// The plot's history up to generation `now`, which a board that has not run lacks.
    pub(crate) fn plot_of(records: &Records, now: Generation) -> Self {
        let mut history = records.series_history.clone();
        // After a rewind, the present may lie between two samples.
        history.forget_from(now);
        history.record(now, records.series.iter().chain(&records.states));
        Self { history: Some(history).filter(|it| it.len() > 1), ..Self::default() }
    }

    /// Adds the pins and the sweep.
    pub(crate) fn with_results_of(self, records: &Records) -> Self {
        Self { pins: records.pins.all(), sweep: records.sweep.clone(), ..self }
    }

    pub(crate) fn hold_results(&self) -> bool {
        self.sweep.is_some() || !self.pins.is_empty()
    }

    /// The studies as a file has them, or `None` if there are none.
    pub(crate) fn encoded(&self) -> Result<Option<Arc<[u8]>>, Error> {
        if self.history.is_none() && !self.hold_results() {
            return Ok(None);
        }
        let refusal = |cause| Error::Limit(format!("the studies cannot be saved: {cause}"));
        let saved = SavedStudies {
            version: VERSION,
            history: self.history.as_ref().map(SavedHistory::of),
            pins: self.pins.iter().map(|pin| SavedPin::of(pin)).collect(),
            sweep: self.sweep.as_ref().map(SavedSweep::of).transpose().map_err(refusal)?,
        };
        match serde_json::to_vec(&saved) {
            Ok(bytes) if bytes.len() <= Studies::MOST_BYTES => Ok(Some(bytes.into())),
            _ => Err(refusal(Studies::TOO_LARGE)),
        }
    }
}

impl LoadedStudies {
    pub(crate) fn of_a_sweep(sweep: Option<SweepRun>) -> Self {
        Self { sweep, ..Self::default() }
    }

    /// The studies that came with a board. If they cannot be read, the board gets a warning.
    pub(crate) fn of_a_world(pattern: &Pattern, opened: &mut Opened, setup: &Setup) -> Self {
        let Some(studies) = &pattern.studies else { return Self::default() };
        let read = studies.bytes().and_then(|bytes| Self::decoded(bytes, setup));
        let mut loaded = read.unwrap_or_else(|cause| {
            opened.warnings.push(format!(
                "{}: the board is whole, but its studies (plot, pins and sweep) were left out: {cause}",
                pattern.source.file
            ));
            Self::default()
        });
        // The board may have been opened under another rule, or run on by `casim`.
        let board = &*opened.automaton;
        loaded.history.take_if(|history| {
            !history.ends_with(board.generation(), &Counting::EveryState.series(board))
        });
        loaded
    }

    pub(crate) fn decoded(bytes: &[u8], setup: &Setup) -> Result<Self, Cause> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        if bytes.len() > Studies::MOST_BYTES {
            return Err(Studies::TOO_LARGE);
        } else if serde_json::from_slice(bytes).is_ok_and(|it: Versioned| it.version > VERSION) {
            return Err("they need a newer casimulator");
        }
        let SavedStudies { history, pins, sweep, .. } =
            serde_json::from_slice(bytes).map_err(|_| Studies::DAMAGED)?;
        let is_sound = history.iter().all(SavedHistory::is_sound)
            && pins.len() <= MOST_PINS
            && pins.iter().all(SavedPin::is_sound);
        if !is_sound {
            return Err(Studies::DAMAGED);
        }
        Ok(Self { history, pins, sweep: sweep.map(|it| it.into_run(setup)).transpose()? })
    }

    /// Takes the pins and the sweep of `other`, and keeps its own history.
    pub(crate) fn with_results_of(self, other: Self) -> Self {
        Self { history: self.history, ..other }
    }

    pub(super) fn into_parts(self, meter: &MemoryMeter) -> (SeriesHistory, Pins, Option<SweepRun>) {
        let history =
            self.history.map_or_else(|| SeriesHistory::new(meter), |it| it.to_history(meter));
        let mut pins = Pins::default();
        self.pins.into_iter().for_each(|pin| pins.add(|id| pin.into_pin(id, meter)));
        (history, pins, self.sweep)
    }
}

fn are_sound(conditions: &Conditions) -> bool {
    conditions.settings.len().max(conditions.first_counts.len()) <= MOST_NAMES
}

/// A number that JSON can hold, and that can be squared without an overflow.
fn tame(number: f64) -> f64 {
    if number.is_nan() { 0.0 } else { number.clamp(-1e150, 1e150) }
}
