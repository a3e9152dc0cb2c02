//! The thread that owns the workbench. Commands go in and the newest frame comes out, so the
//! window never waits for a step.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use super::{Command, Frame, Report, Workbench};
use crate::base::Error;

/// How long a run goes on before the worker looks at its commands: about one frame, and longer
/// when pictures are slow to make, so that drawing never takes most of the time.
const SHORTEST_SLICE: Duration = Duration::from_millis(14);
const LONGEST_SLICE: Duration = Duration::from_millis(35);

#[derive(Default)]
pub(crate) struct News {
    pub(crate) frame: Option<Frame>,
    pub(crate) reports: Vec<Report>,
    commands_done: u64,
}

/// Dropping it ends the thread at its next look at the commands, without waiting for that.
pub(crate) struct Worker {
    commands: Sender<Command>,
    news: Arc<Mutex<News>>,
    commands_sent: u64,
    commands_done: u64,
}

impl Worker {
    /// `wake` is called whenever there is news. The thread ends once it has saved the session.
    pub(crate) fn start(
        bench: Workbench,
        wake: impl Fn() + Send + 'static,
    ) -> Result<(Self, JoinHandle<()>), Error> {
        let (commands, inbox) = mpsc::channel();
        let news = Arc::new(Mutex::new(News::default()));
        let outbox = Arc::clone(&news);
        let publish = move |frame: Option<Frame>, reports: Vec<Report>, commands_done| {
            let mut news = outbox.lock().unwrap_or_else(PoisonError::into_inner);
            news.frame = frame.or(news.frame.take());
            news.commands_done = commands_done;
            news.reports.extend(reports);
            drop(news);
            wake();
        };
        let thread = super::spawn("workbench", move || serve(bench, &inbox, publish))?;
        Ok((Self { commands, news, commands_sent: 0, commands_done: 0 }, thread))
    }

    pub(crate) fn send(&mut self, command: Command) {
        self.commands_sent += u64::from(self.commands.send(command).is_ok());
    }

    pub(crate) fn take_news(&mut self) -> News {
        let news = std::mem::take(&mut *self.news.lock().unwrap_or_else(PoisonError::into_inner));
        self.commands_done = self.commands_done.max(news.commands_done);
        news
    }

    /// Whether the news taken so far answers every command sent.
    pub(crate) fn is_caught_up(&self) -> bool {
        self.commands_done == self.commands_sent
    }

    /// Waits until there is an answer to every command, but no longer than this.
    pub(crate) fn wait_briefly(&self, longest: Duration) {
        let done = || self.news.lock().unwrap_or_else(PoisonError::into_inner).commands_done;
        let started = Instant::now();
        while done() < self.commands_sent && started.elapsed() < longest {
            std::thread::sleep(Duration::from_millis(1));
        }
    }
}

fn serve(
    mut bench: Workbench,
    inbox: &Receiver<Command>,
    publish: impl Fn(Option<Frame>, Vec<Report>, u64),
) {
    let (mut commands_done, mut slice) = (0, SHORTEST_SLICE);
    loop {
        let first = match bench.wait(Instant::now()) {
            Some(wait) => inbox.recv_timeout(wait),
            None => inbox.recv().map_err(RecvTimeoutError::from),
        };
        if matches!(first, Err(RecvTimeoutError::Disconnected)) {
            return bench.save_for_the_next_launch();
        }
        let (mut has_news, mut is_urgent) = (false, false);
        let mut commands = first.into_iter().chain(inbox.try_iter()).peekable();
        while let Some(command) = commands.next() {
            has_news = true;
            is_urgent |= !matches!(command, Command::Look(_));
            commands_done += 1;
            // A drag along the timeline wants only its latest place.
            if !matches!((&command, commands.peek()), (Command::GoTo(_), Some(Command::GoTo(_)))) {
                guarded(&mut bench, |bench| bench.apply(command));
            }
        }
        let show = |bench: &mut Workbench| {
            let started = Instant::now();
            let frame =
                guarded(bench, Workbench::frame).or_else(|| guarded(bench, Workbench::frame));
            publish(frame, bench.take_reports(), commands_done);
            (started.elapsed() * 3).clamp(SHORTEST_SLICE, LONGEST_SLICE)
        };
        // An edit is shown before the run carries it off. A new view can share the run's picture.
        if is_urgent {
            slice = show(&mut bench);
        }
        if guarded(&mut bench, |bench| bench.work(slice)).unwrap_or(true)
            || (has_news && !is_urgent)
        {
            slice = show(&mut bench);
        }
    }
}

/// A panic becomes a report, and the board goes back to its last checkpoint.
fn guarded<T>(bench: &mut Workbench, action: impl FnOnce(&mut Workbench) -> T) -> Option<T> {
    let panic = match catch_unwind(AssertUnwindSafe(|| action(bench))) {
        Ok(outcome) => return Some(outcome),
        Err(panic) => panic,
    };
    let cause =
        panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
    // Should that fail too, the other boards are still worth serving.
    let _ = catch_unwind(AssertUnwindSafe(|| bench.recover(cause.unwrap_or("a panic"))));
    None
}
