//! The thread that owns the workbench. Commands go in and the newest frame comes out, so the
//! window never waits for a step.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::{Command, Frame, Report, Request, Workbench};
use crate::base::Error;

/// How long a run goes on before the worker looks at its commands: about one frame, and longer
/// when pictures are slow to make, so that drawing never takes most of the time.
const SHORTEST_SLICE: Duration = Duration::from_millis(14);
const LONGEST_SLICE: Duration = Duration::from_millis(35);

#[derive(Default)]
pub(crate) struct News {
    pub(crate) frame: Option<Frame>,
    pub(crate) reports: Vec<Report>,
    /// The number of the last request that it answers.
    answered: u64,
}

/// A request and its number, which is 0 where nobody counts.
type Numbered = (Request, u64);

enum Link {
    Thread(Sender<Numbered>, Arc<Mutex<News>>),
    /// Each request is carried out before the next is sent, so that a test can be replayed.
    #[cfg(test)]
    Lockstep(Box<Workbench>),
}

/// The thread ends once this and every [`QuitHandle`] are dropped.
pub(crate) struct Worker {
    link: Link,
    sent: u64,
    answered: u64,
}

/// Lets any thread have the session saved, whatever has become of the window.
#[derive(Clone)]
pub(crate) struct QuitHandle(Sender<Numbered>);

impl QuitHandle {
    /// Waits until the program may end. An error says what would be lost.
    pub(crate) fn save_and_wait(&self) -> Result<(), String> {
        loop {
            let (answer, answered) = mpsc::channel();
            self.0
                .send((Request::Quit(answer), 0))
                .map_err(|_| "the session could not be saved")?;
            // There is no answer if the user chose to stay, which a signal overrules.
            if let Ok(outcome) = answered.recv() {
                return outcome;
            }
        }
    }
}

impl Worker {
    /// `wake` is called whenever there is news.
    pub(crate) fn start(
        bench: Workbench,
        wake: impl Fn() + Send + 'static,
    ) -> Result<(Self, QuitHandle), Error> {
        let (requests, inbox) = mpsc::channel();
        let news = Arc::new(Mutex::new(News::default()));
        let outbox = Arc::clone(&news);
        let publish = move |frame: Option<Frame>, reports: Vec<Report>, answered| {
            let mut news = outbox.lock().unwrap_or_else(PoisonError::into_inner);
            news.frame = frame.or(news.frame.take());
            news.answered = answered;
            news.reports.extend(reports);
            drop(news);
            wake();
        };
        super::spawn("workbench", move || serve(bench, &inbox, publish))?;
        let handle = QuitHandle(requests.clone());
        Ok((Self { link: Link::Thread(requests, news), sent: 0, answered: 0 }, handle))
    }

    #[cfg(test)]
    pub(crate) fn in_lockstep(bench: Workbench) -> Self {
        Self { link: Link::Lockstep(bench.into()), sent: 0, answered: 0 }
    }

    pub(crate) fn send(&mut self, request: Request) {
        match &mut self.link {
            Link::Thread(requests, _) => {
                self.sent += u64::from(requests.send((request, self.sent + 1)).is_ok())
            }
            #[cfg(test)]
            Link::Lockstep(bench) => bench.carry_out(request),
        }
    }

    pub(crate) fn take_news(&mut self) -> News {
        let news = match &mut self.link {
            Link::Thread(_, news) => {
                std::mem::take(&mut *news.lock().unwrap_or_else(PoisonError::into_inner))
            }
            #[cfg(test)]
            Link::Lockstep(bench) => {
                bench.tick();
                News { frame: bench.frame(), reports: bench.take_reports(), answered: 0 }
            }
        };
        self.answered = self.answered.max(news.answered);
        news
    }

    /// Whether the news taken so far answers every request sent.
    pub(crate) fn is_caught_up(&self) -> bool {
        self.answered == self.sent
    }
}

fn serve(
    mut bench: Workbench,
    inbox: &Receiver<Numbered>,
    publish: impl Fn(Option<Frame>, Vec<Report>, u64),
) {
    let (mut answered, mut slice) = (0, SHORTEST_SLICE);
    loop {
        let first = match bench.wait(Instant::now()) {
            Some(wait) => inbox.recv_timeout(wait),
            None => inbox.recv().map_err(RecvTimeoutError::from),
        };
        if matches!(first, Err(RecvTimeoutError::Disconnected)) {
            return;
        }
        let (mut has_news, mut is_urgent) = (false, false);
        let mut requests = first.into_iter().chain(inbox.try_iter()).peekable();
        while let Some((request, number)) = requests.next() {
            has_news = true;
            is_urgent |=
                !matches!(request, Request::To(_, Command::SetView(_)) | Request::Remember(_));
            answered = number.max(answered);
            // A drag along the timeline wants only its latest place.
            let is_overtaken = matches!((&request, requests.peek()), (Request::To(one, Command::GoTo(_)), Some((Request::To(other, Command::GoTo(_)), _))) if one == other);
            if !is_overtaken {
                bench.apply(request);
            }
        }
        let show = |bench: &mut Workbench| {
            let started = Instant::now();
            publish(bench.frame(), bench.take_reports(), answered);
            (started.elapsed() * 3).clamp(SHORTEST_SLICE, LONGEST_SLICE)
        };
        // An edit is shown before the run carries it off. A new view can share the run's picture.
        if is_urgent {
            slice = show(&mut bench);
        }
        if bench.work(Instant::now(), slice) || (has_news && !is_urgent) {
            slice = show(&mut bench);
        }
    }
}
