//! Writes to a reader who may stop reading, without letting that hold up an interrupted command.

use std::io::{self, ErrorKind, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use super::interrupt;

/// A writer whose writing is done by a thread, since a write to a full pipe cannot be cancelled.
pub(super) struct Pipe {
    /// The channel to the writing thread, or `None` once the reader has been given up on.
    chunks: Option<Sender<Vec<u8>>>,
    results: Receiver<io::Result<()>>,
}

impl Pipe {
    /// How long a reader may take over a chunk once the command has been interrupted.
    const PATIENCE: Duration = Duration::from_millis(500);

    pub(super) fn new(mut out: impl Write + Send + 'static) -> io::Result<Self> {
        let ((chunks, to_write), (written, results)) =
            (mpsc::channel::<Vec<u8>>(), mpsc::channel());
        std::thread::Builder::new().spawn(move || {
            let mut write = |chunk: Vec<u8>| out.write_all(&chunk).and_then(|()| out.flush());
            to_write.iter().try_for_each(|chunk| written.send(write(chunk)))
        })?;
        Ok(Self { chunks: Some(chunks), results })
    }
}

impl Write for Pipe {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let sent = self.chunks.as_ref().and_then(|chunks| chunks.send(bytes.into()).ok());
        sent.ok_or(ErrorKind::BrokenPipe)?;
        loop {
            match self.results.recv_timeout(Self::PATIENCE) {
                Ok(result) => return result.map(|()| bytes.len()),
                Err(RecvTimeoutError::Timeout) if !interrupt::is_raised() => {}
                Err(_) => {
                    self.chunks = None;
                    return Err(ErrorKind::BrokenPipe.into());
                }
            }
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
