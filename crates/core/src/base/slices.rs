//! Long work that shares a thread, as all work must in a browser.
//!
//! Such work is an `async` function that [pauses](pause) now and then. It never waits for anything,
//! so it needs no runtime: a thread of its own [finishes](finish) it at once, and a shared thread
//! [takes a slice](take_a_slice) of it at a time.

use std::cell::Cell;
use std::pin::{Pin, pin};
use std::task::{Context, Poll, Waker};

use web_time::Instant;

use super::Stop;

thread_local! {
    /// When the slice that this thread is taking should end.
    static END: Cell<Option<Instant>> = const { Cell::new(None) };
}

/// Whether the work on this thread is being taken in slices.
pub fn is_sliced() -> bool {
    END.get().is_some()
}

/// Hands the thread back, if the slice is over.
pub async fn pause() {
    let mut is_over = END.get().is_some_and(|end| Instant::now() >= end);
    let resumed = |_: &mut Context<'_>| match std::mem::take(&mut is_over) {
        true => Poll::Pending,
        false => Poll::Ready(()),
    };
    std::future::poll_fn(resumed).await
}

/// Calls `work` until it says that it is done or `stop` is raised, with pauses between. The
/// [`Stop`] that it gets is raised at the end of a slice too.
pub async fn repeat<E>(
    stop: Stop<'_>,
    mut work: impl FnMut(Stop<'_>) -> Result<bool, E>,
) -> Result<(), E> {
    loop {
        let is_done = match END.get() {
            Some(end) => work(Stop::when(&|| stop.is_raised() || Instant::now() >= end))?,
            None => work(stop)?,
        };
        pause().await;
        if is_done || stop.is_raised() {
            return Ok(());
        }
    }
}

fn poll<T>(work: Pin<&mut (impl Future<Output = T> + ?Sized)>, end: Option<Instant>) -> Poll<T> {
    /// Puts the outer slice back, also after a panic.
    struct Outer(Option<Instant>);
    impl Drop for Outer {
        fn drop(&mut self) {
            END.set(self.0);
        }
    }
    let _outer = Outer(END.replace(end));
    work.poll(&mut Context::from_waker(Waker::noop()))
}

/// Goes on with the work until its first pause after `end`. Gives its result once it has one.
pub fn take_a_slice<T>(
    work: Pin<&mut (impl Future<Output = T> + ?Sized)>,
    end: Instant,
) -> Option<T> {
    if let Poll::Ready(result) = poll(work, Some(end)) { Some(result) } else { None }
}

/// Does all the work, with no pauses.
pub fn finish<T>(work: impl Future<Output = T>) -> T {
    let mut work = pin!(work);
    loop {
        if let Poll::Ready(result) = poll(work.as_mut(), None) {
            return result;
        }
    }
}
