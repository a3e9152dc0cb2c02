//! The thread that owns the workbench. Commands go in and the newest frame comes out, so the
//! window never waits for a step.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::{Command, Frame, Report, Workbench};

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
    /// `wake` is called whenever there is news.
    pub(crate) fn start(
        bench: Workbench,
        wake: impl Fn() + Send + 'static,
    ) -> std::io::Result<Self> {
        let (commands, inbox) = mpsc::channel();
        let news = Arc::new(Mutex::new(News::default()));
        let outbox = Arc::clone(&news);
        let publish = move |frame, reports: Vec<Report>, commands_done| {
            let mut news = outbox.lock().unwrap_or_else(PoisonError::into_inner);
            (news.frame, news.commands_done) = (Some(frame), commands_done);
            news.reports.extend(reports);
            drop(news);
            wake();
        };
        std::thread::Builder::new()
            .name("workbench".into())
            .spawn(move || serve(bench, &inbox, publish))?;
        Ok(Self { commands, news, commands_sent: 0, commands_done: 0 })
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
}

fn serve(
    mut bench: Workbench,
    inbox: &Receiver<Command>,
    publish: impl Fn(Frame, Vec<Report>, u64),
) {
    let (mut commands_done, mut slice) = (0, SHORTEST_SLICE);
    loop {
        let first = match bench.wait(Instant::now()) {
            Some(wait) => inbox.recv_timeout(wait),
            None => inbox.recv().map_err(RecvTimeoutError::from),
        };
        if matches!(first, Err(RecvTimeoutError::Disconnected)) {
            return;
        }
        let (mut has_news, mut is_urgent) = (false, false);
        for command in first.into_iter().chain(inbox.try_iter()) {
            has_news = true;
            is_urgent |= !matches!(command, Command::Look(_));
            bench.apply(command);
            commands_done += 1;
        }
        let show = |bench: &mut Workbench| {
            let started = Instant::now();
            publish(bench.frame(), bench.take_reports(), commands_done);
            (started.elapsed() * 3).clamp(SHORTEST_SLICE, LONGEST_SLICE)
        };
        // An edit is shown before the run carries it off. A new view can share the run's picture.
        if is_urgent {
            slice = show(&mut bench);
        }
        if bench.work(slice) || (has_news && !is_urgent) {
            slice = show(&mut bench);
        }
    }
}
