//! Shares the page's one thread. Runs, jobs and other work get a slice at a time, and the browser
//! has its turn between any two.

use std::cell::{Cell, RefCell};
use std::pin::Pin;

use js_sys::Function;
use wasm_bindgen::prelude::*;
use web_sys::MessageChannel;
use web_time::{Duration, Instant};

use super::dom;
use crate::gui::action::Action;
use casimulator_core::base::slices;
use casimulator_workbench::{Command, DocumentId, Link, News, Workbench};

const SLICE: Duration = Duration::from_millis(12);
/// Work that never rests gets this many times as long as the browser took to draw the last picture,
/// and at most so long. Without a graphics card, drawing would otherwise take nearly all the time.
const WORK_FOR_A_PICTURE: (u32, Duration) = (10, Duration::from_millis(400));

struct Pump {
    ctx: RefCell<egui::Context>,
    bench: RefCell<Option<Workbench>>,
    has_news: Cell<bool>,
    /// When the last turn ended, if it left work that was due.
    busy_since: Cell<Option<Instant>>,
    next_picture: Cell<Instant>,
    background: RefCell<Vec<Pin<Box<dyn Future<Output = ()>>>>>,
    actions: RefCell<Vec<Action>>,
    /// A message gives the next turn at once. A timer would wait for some milliseconds.
    channel: MessageChannel,
    is_message_sent: Cell<bool>,
    wake: Function,
    timer: Cell<i32>,
}

thread_local! {
    static PUMP: Pump = Pump::new();
}

impl Pump {
    fn new() -> Self {
        let channel = MessageChannel::new().unwrap_throw();
        channel.port1().set_onmessage(Some(&dom::function(|_| PUMP.with(Self::turn))));
        Self {
            ctx: RefCell::default(),
            bench: None.into(),
            has_news: true.into(),
            busy_since: None.into(),
            next_picture: Instant::now().into(),
            background: RefCell::default(),
            actions: RefCell::default(),
            channel,
            is_message_sent: false.into(),
            wake: dom::function(|_| PUMP.with(Self::wake)),
            timer: 0.into(),
        }
    }

    fn wake(&self) {
        if !self.is_message_sent.replace(true) {
            let _ = self.channel.port2().post_message(&JsValue::NULL);
        }
    }

    fn announce(&self) {
        self.has_news.set(true);
        self.ctx.borrow().request_repaint();
    }

    fn turn(&self) {
        self.is_message_sent.set(false);
        let mut bench = self.bench.borrow_mut();
        let Some(bench) = bench.as_mut() else { return };
        let mut background = self.background.take();
        let (now, slice) = (Instant::now(), SLICE / if background.is_empty() { 1 } else { 2 });
        let ((times, longest), lost) =
            (WORK_FOR_A_PICTURE, self.busy_since.take().map(|it| now - it));
        self.next_picture
            .update(|it| it.max(now + (lost.unwrap_or_default() * times).min(longest)));
        self.has_news.set(bench.work(now, slice) | self.has_news.get());
        // Background work takes turns, so that a turn is no longer for having more of it.
        if !background.is_empty() {
            let mut work = background.remove(0);
            let is_done = slices::take_a_slice(work.as_mut(), Instant::now() + slice).is_some();
            background.extend((!is_done).then_some(work));
        }
        self.background.borrow_mut().extend(background);
        let window = dom::window();
        window.clear_timeout_with_handle(self.timer.get());
        let wait = bench.wait(Instant::now());
        self.busy_since.set((wait == Some(Duration::ZERO)).then(Instant::now));
        if self.has_news.get()
            && self.busy_since.get().is_none_or(|now| now >= self.next_picture.get())
        {
            self.announce();
        }
        match wait {
            _ if !self.background.borrow().is_empty() => self.wake(),
            Some(Duration::ZERO) => self.wake(),
            Some(wait) => {
                let wait = wait.as_micros().div_ceil(1000).min(60_000) as i32;
                let timer =
                    window.set_timeout_with_callback_and_timeout_and_arguments_0(&self.wake, wait);
                self.timer.set(timer.unwrap_or_default());
            }
            None => {}
        }
    }
}

/// The window's link to the workbench that the pump drives.
pub(super) struct Pumped {
    is_caught_up: bool,
}

impl Pumped {
    pub(super) fn start(bench: Workbench, ctx: &egui::Context) -> Self {
        PUMP.with(|pump| {
            (*pump.bench.borrow_mut(), *pump.ctx.borrow_mut()) = (Some(bench), ctx.clone());
            pump.wake();
        });
        Self { is_caught_up: true }
    }
}

impl Link for Pumped {
    fn send(&mut self, document: DocumentId, command: Command) {
        with_the_bench(|bench| bench.apply(document, command));
        self.is_caught_up = false;
    }

    fn take_news(&mut self) -> News {
        self.is_caught_up = true;
        PUMP.with(|pump| match pump.bench.borrow_mut().as_mut() {
            Some(bench) if pump.has_news.take() => {
                News { frame: bench.frame(), reports: bench.take_reports() }
            }
            _ => News::default(),
        })
    }

    fn is_caught_up(&self) -> bool {
        self.is_caught_up
    }
}

/// Acts on the workbench, unless it has not started or a panic has left it in the middle of work.
pub(super) fn with_the_bench<T>(action: impl FnOnce(&mut Workbench) -> T) -> Option<T> {
    PUMP.with(|pump| {
        let result = action(pump.bench.try_borrow_mut().ok()?.as_mut()?);
        pump.announce();
        pump.wake();
        Some(result)
    })
}

/// Does work beside the window, in slices.
pub(in crate::gui) fn in_background(_name: &str, work: impl AsyncFnOnce() + Send + 'static) {
    PUMP.with(|pump| {
        pump.background.borrow_mut().push(Box::pin(async { work().await }));
        pump.wake();
    });
}

/// Leaves an action for the window's next pass.
pub(super) fn post(action: Action) {
    PUMP.with(|pump| {
        pump.actions.borrow_mut().push(action);
        pump.announce();
    });
}

pub(super) fn take_actions() -> Vec<Action> {
    PUMP.with(|pump| pump.actions.take())
}
