//! A queue of the host device: a thread that carries out commands in order.

use std::ptr::{with_exposed_provenance, with_exposed_provenance_mut};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, OnceLock};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use kopt_abi::{Error, Result};
use kopt_runtime::driver::{DefaultFloatMode, Dispatch, Marker, Stream, downcast};
use kopt_runtime::lock;
use rayon::ThreadPool;

use super::counter::{Counter, spin};
use super::launch::Launch;
use super::{HostFunction, STACK_BYTES, no_threads};
use crate::QUEUED_WRITE_BYTES;

enum Command {
    Write { to: u64, bytes: Vec<u8> },
    Copy { to: u64, from: u64, size: usize },
    Fill { to: u64, size: usize, word: [u8; 4] },
    Launch(Launch),
    Mark(Arc<OnceLock<Instant>>),
    WaitFor(Arc<Progress>, u64),
}

#[derive(Default)]
struct Progress {
    finished: Counter,
    failure: Mutex<Option<Error>>,
}

pub(super) struct HostStream {
    /// Taken to end the thread.
    worker: Option<(Sender<Command>, JoinHandle<()>)>,
    cores: usize,
    submitted: u64,
    progress: Arc<Progress>,
}

/// # Safety
/// `size` bytes at `from` can be read, and as many others at `to` written.
unsafe fn copy(to: *mut u8, from: u64, size: usize) {
    // SAFETY: the caller's promise. A user may copy a buffer to the host memory that it was imported from.
    unsafe { to.copy_from(with_exposed_provenance(from as usize), size) };
}

fn pointer(address: u64) -> *mut u8 {
    with_exposed_provenance_mut(address as usize)
}

impl Command {
    fn run(self, helpers: &ThreadPool) -> Result<()> {
        // SAFETY: the runtime has checked each range, and keeps its memory until the command has finished.
        unsafe {
            match self {
                Self::Write { to, bytes } => pointer(to).copy_from(bytes.as_ptr(), bytes.len()),
                Self::Copy { to, from, size } => copy(pointer(to), from, size),
                Self::Fill { to, size, word } => {
                    std::slice::from_raw_parts_mut(pointer(to).cast(), size / 4).fill(word)
                }
                Self::Launch(launch) => return launch.run(helpers),
                Self::Mark(time) => _ = time.set(Instant::now()),
                Self::WaitFor(other, count) => other.finished.wait(count),
            }
        }
        Ok(())
    }
}

fn serve(commands: &Receiver<Command>, helpers: &ThreadPool, progress: &Progress) {
    while let Some(command) = spin(|| commands.try_recv().ok()).or_else(|| commands.recv().ok()) {
        if let Err(error) = command.run(helpers) {
            lock(&progress.failure).get_or_insert(error);
        }
        progress.finished.add(1);
    }
}

impl HostStream {
    pub(super) fn new(helpers: Arc<ThreadPool>) -> Result<Self> {
        let (sender, commands) = mpsc::channel();
        let progress = Arc::<Progress>::default();
        let cores = helpers.current_num_threads();
        let shared = progress.clone();
        // The thread inherits the mode.
        let _mode = DefaultFloatMode::enter();
        let thread = std::thread::Builder::new()
            .name("kopt queue".to_owned())
            .stack_size(STACK_BYTES)
            .spawn(move || serve(&commands, &helpers, &shared))
            .map_err(no_threads)?;
        Ok(Self { worker: Some((sender, thread)), cores, submitted: 0, progress })
    }

    fn submit(&mut self, command: Command) -> Result<()> {
        let sent = self.worker.as_ref().and_then(|(sender, _)| sender.send(command).ok());
        sent.ok_or_else(|| Error::unavailable("the thread of the host device's queue has ended"))?;
        self.submitted += 1;
        Ok(())
    }

    fn wait(&self) {
        self.progress.finished.wait(self.submitted);
    }
}

impl Stream for HostStream {
    fn write(&mut self, to: u64, bytes: &[u8]) -> Result<()> {
        if bytes.len() <= QUEUED_WRITE_BYTES && !self.progress.finished.has_reached(self.submitted) {
            return self.submit(Command::Write { to, bytes: bytes.to_vec() });
        }
        self.wait();
        // SAFETY: the range has been checked, and no command of this queue is running.
        unsafe { pointer(to).copy_from(bytes.as_ptr(), bytes.len()) };
        Ok(())
    }

    fn read(&mut self, from: u64, bytes: &mut [u8]) -> Result<()> {
        self.wait();
        // SAFETY: the range has been checked, and no command of this queue is running.
        unsafe { copy(bytes.as_mut_ptr(), from, bytes.len()) };
        Ok(())
    }

    fn copy(&mut self, to: u64, from: u64, size: u64) -> Result<()> {
        self.submit(Command::Copy { to, from, size: size as usize })
    }

    fn fill(&mut self, to: u64, size: u64, word: [u8; 4]) -> Result<()> {
        self.submit(Command::Fill { to, size: size as usize, word })
    }

    fn launch(&mut self, dispatch: &Dispatch<'_>) -> Result<()> {
        let function: &HostFunction = downcast(dispatch.function);
        self.submit(Command::Launch(Launch::new(function, dispatch, self.cores)?))
    }

    fn mark(&mut self) -> Result<Box<dyn Marker>> {
        let time = Arc::<OnceLock<Instant>>::default();
        self.submit(Command::Mark(time.clone()))?;
        Ok(Box::new(Mark { progress: self.progress.clone(), count: self.submitted, time }))
    }

    fn wait_for(&mut self, marker: &dyn Marker) -> Result<()> {
        let mark: &Mark = downcast(marker);
        self.submit(Command::WaitFor(mark.progress.clone(), mark.count))
    }

    fn finish(&mut self) -> Result<()> {
        self.wait();
        lock(&self.progress.failure).take().map_or(Ok(()), Err)
    }
}

impl Drop for HostStream {
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.worker.take() {
            drop(sender);
            _ = thread.join();
        }
    }
}

struct Mark {
    progress: Arc<Progress>,
    count: u64,
    time: Arc<OnceLock<Instant>>,
}

impl Marker for Mark {
    fn is_reached(&self) -> Result<bool> {
        Ok(self.progress.finished.has_reached(self.count))
    }

    fn wait(&self) -> Result<()> {
        self.progress.finished.wait(self.count);
        Ok(())
    }

    fn since(&self, earlier: &dyn Marker) -> Result<Duration> {
        let earlier: &Self = downcast(earlier);
        Ok(self.time.wait().saturating_duration_since(*earlier.time.wait()))
    }
}
