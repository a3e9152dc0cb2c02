//! The thread that owns the workbench. Commands go in and the newest frame comes out, so a window
//! never waits for a step.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};

use web_time::{Duration, Instant};

use casimulator_core::base::Error;

use crate::{Command, DocumentId, Frame, PlayerCommand, ProgramCommand, Report, Workbench};

/// How long a run goes on before the worker looks at its commands: about one frame, and longer
/// when pictures are slow to make, so that drawing never takes most of the time.
const SHORTEST_SLICE: Duration = Duration::from_millis(14);
const LONGEST_SLICE: Duration = Duration::from_millis(35);

/// A window's connection to its workbench, wherever that runs.
pub trait Link {
    /// Has a command carried out for a document.
    fn send(&mut self, document: DocumentId, command: Command);

    /// Takes what has happened since the last call.
    fn take_news(&mut self) -> News;

    /// Whether the news taken so far answers every command sent.
    fn is_caught_up(&self) -> bool;
}

/// What has happened in the workbench.
#[derive(Default)]
pub struct News {
    /// The newest frame, if there is a new one.
    pub frame: Option<Frame>,
    /// What there is to tell or ask the user, in order.
    pub reports: Vec<Report>,
}

/// A document, a command for it, and the command's serial number, which is 0 from a `QuitHandle`.
type Letter = (DocumentId, Command, u64);

/// A workbench on a thread of its own, which ends once this and every [`QuitHandle`] are dropped.
pub struct Worker {
    letters: Sender<Letter>,
    /// The news, and the number of the last command that it answers.
    news: Arc<Mutex<(News, u64)>>,
    sent: u64,
    answered: u64,
}

/// Lets any thread have the session saved, whatever has become of the window.
#[derive(Clone)]
pub struct QuitHandle(Sender<Letter>);

impl QuitHandle {
    /// Waits until the program may end. An error says what would be lost.
    pub fn save_and_wait(&self) -> Result<(), String> {
        loop {
            let (answer, answered) = mpsc::channel();
            let letter = (DocumentId::default(), ProgramCommand::Quit(answer).into(), 0);
            self.0.send(letter).map_err(|_| "the session could not be saved")?;
            // There is no answer if the user chose to stay, which a signal overrules.
            if let Ok(outcome) = answered.recv() {
                return outcome;
            }
        }
    }
}

impl Worker {
    /// Starts the thread. It calls `wake` whenever there is news.
    pub fn start(
        bench: Workbench,
        wake: impl Fn() + Send + 'static,
    ) -> Result<(Self, QuitHandle), Error> {
        let ((letters, inbox), news) =
            (mpsc::channel(), Arc::new(Mutex::new((News::default(), 0))));
        let outbox = Arc::clone(&news);
        let publish = move |News { frame, reports }, answered| {
            let mut kept = outbox.lock().unwrap_or_else(PoisonError::into_inner);
            kept.0.frame = frame.or(kept.0.frame.take());
            kept.0.reports.extend(reports);
            kept.1 = answered;
            drop(kept);
            wake();
        };
        (std::thread::Builder::new().name("workbench".into()))
            .spawn(move || serve(bench, &inbox, publish))
            .map_err(|error| Error::Limit(format!("a thread could not be started: {error}")))?;
        let handle = QuitHandle(letters.clone());
        Ok((Self { letters, news, sent: 0, answered: 0 }, handle))
    }
}

impl Link for Worker {
    fn send(&mut self, document: DocumentId, command: Command) {
        self.sent += u64::from(self.letters.send((document, command, self.sent + 1)).is_ok());
    }

    fn take_news(&mut self) -> News {
        let (news, answered) = &mut *self.news.lock().unwrap_or_else(PoisonError::into_inner);
        self.answered = *answered;
        std::mem::take(news)
    }

    fn is_caught_up(&self) -> bool {
        self.answered == self.sent
    }
}

fn serve(mut bench: Workbench, inbox: &Receiver<Letter>, publish: impl Fn(News, u64)) {
    let (mut answered, mut slice) = (0, SHORTEST_SLICE);
    let is_a_jump = |command: &Command| matches!(command, Command::Player(PlayerCommand::GoTo(_)));
    loop {
        let first = match bench.wait(Instant::now()) {
            Some(wait) => inbox.recv_timeout(wait),
            None => inbox.recv().map_err(RecvTimeoutError::from),
        };
        if matches!(first, Err(RecvTimeoutError::Disconnected)) {
            return;
        }
        let (mut has_news, mut is_urgent) = (false, false);
        let mut letters = first.into_iter().chain(inbox.try_iter()).peekable();
        while let Some((document, command, number)) = letters.next() {
            has_news = true;
            is_urgent |= !matches!(command, Command::Display(_) | Command::Program(_));
            answered = number.max(answered);
            // A drag along the timeline wants only its latest place.
            let is_overtaken =
                letters.peek().is_some_and(|it| it.0 == document && is_a_jump(&it.1));
            if !(is_a_jump(&command) && is_overtaken) {
                bench.apply(document, command);
            }
        }
        let show = |bench: &mut Workbench| {
            let started = Instant::now();
            publish(News { frame: bench.frame(), reports: bench.take_reports() }, answered);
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
