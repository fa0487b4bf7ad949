//! Queues and events, whose waits Ctrl-C can interrupt.
//!
//! A wait of the runtime holds the queue's locks, and cannot be left. So each is preceded by one for an event, which can.

use std::cell::RefCell;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use kopt::runtime::{self, Geometry, Queue, lock};
use pyo3::prelude::*;

use super::arguments::Argument;
use super::{Device, Memory};
use crate::errors::{Raise, exception};
use crate::interrupt::interruptible;

/// For this long an event is polled, which spares a short wait the start of a thread.
const POLLING: Duration = Duration::from_micros(100);

/// An idle queue reaches a new event within this time.
const MARK_LATENCY: Duration = Duration::from_millis(5);

/// A caller is held back here, at most twice this many launches ahead, before the runtime would hold it back.
const WINDOW: u32 = 768;

/// The runtime queues a write of up to this size, and may wait for a larger one.
const QUEUED_WRITE_BYTES: usize = 64 << 10;

/// How many forks lie between the first process and this one. A child has none of its parent's threads.
static GENERATION: AtomicU32 = AtomicU32::new(0);

/// To be called in the child of a fork.
#[pyfunction]
pub(crate) fn forget_devices() {
    GENERATION.fetch_add(1, Relaxed);
    ENTERED.take();
}

pub(crate) fn is_forked() -> bool {
    GENERATION.load(Relaxed) > 0
}

thread_local! {
    /// The streams of the `with` statements that this thread is in.
    static ENTERED: RefCell<Vec<Py<Stream>>> = const { RefCell::new(Vec::new()) };
}

/// The base of `kopt.Stream`.
#[pyclass(frozen, subclass, module = "kopt._native")]
pub(crate) struct Stream {
    queue: Arc<Queue>,
    generation: u32,
    is_interpreted: bool,
    launches: AtomicU32,
    /// The end of the last window of launches.
    checkpoint: Mutex<Option<Arc<runtime::Event>>>,
    /// Whether the last wait was interrupted, so that a kernel may never end.
    is_interrupted: AtomicBool,
}

impl Stream {
    fn queue(&self, py: Python<'_>) -> PyResult<&Queue> {
        if self.generation == GENERATION.load(Relaxed) {
            return Ok(&self.queue);
        }
        let text =
            "this was made before the process forked; use the start method 'spawn', or pass it by pickle";
        Err(exception(py, "UsageError", text, &[]))
    }

    fn command<T: Send>(
        &self,
        py: Python<'_>,
        command: impl FnOnce(&Queue) -> runtime::Result<T> + Send,
    ) -> PyResult<T> {
        let queue = self.queue(py)?;
        py.detach(|| command(queue)).or_raise(py)
    }

    fn note_interrupt<T>(&self, outcome: PyResult<T>) -> PyResult<T> {
        self.is_interrupted.store(outcome.is_err(), Relaxed);
        outcome
    }

    /// Waits for all commands, and leaves what they have to report.
    fn settle(&self, py: Python<'_>) -> PyResult<()> {
        let queue = self.queue.clone();
        // The error of a driver that has failed comes again from the runtime's own wait.
        if self.is_interpreted && self.is_interrupted.load(Relaxed) {
            self.note_interrupt(interruptible(py, move |_| drop(queue.record())))?;
        } else if let Ok(event) = self.queue(py).map(|queue| py.detach(|| queue.record()))? {
            _ = self.note_interrupt(wait(py, Arc::new(event)))?;
        }
        Ok(())
    }

    /// Does a `command` that waits, and writes what kernels have printed to `sys.stdout`.
    fn finish(
        &self,
        py: Python<'_>,
        command: impl FnOnce(&Queue) -> runtime::Result<()> + Send,
    ) -> PyResult<()> {
        self.settle(py)?;
        let outcome = self.command(py, command);
        let output = py.detach(|| self.queue.take_output());
        if !output.is_empty() {
            py.import("kopt.streams")?.call_method1("_print", (output,))?;
        }
        outcome
    }

    pub(super) fn launch(
        &self,
        py: Python<'_>,
        kernel: &runtime::Kernel,
        geometry: Geometry,
        arguments: Vec<Argument>,
    ) -> PyResult<()> {
        fn launch(
            queue: &Queue,
            kernel: &runtime::Kernel,
            geometry: Geometry,
            arguments: &[Argument],
        ) -> runtime::Result<()> {
            queue.launch(kernel, geometry, &arguments.iter().map(Argument::borrow).collect::<Vec<_>>())
        }
        if self.is_interpreted {
            self.queue(py)?;
            let queue = self.queue.clone();
            let kernel = kernel.clone();
            let outcome = interruptible(py, move |_| launch(&queue, &kernel, geometry, &arguments));
            return self.note_interrupt(outcome)?.or_raise(py);
        }
        if self.launches.fetch_add(1, Relaxed) % WINDOW == WINDOW - 1 {
            let end = Arc::new(self.command(py, Queue::record)?);
            let earlier = lock(&self.checkpoint).replace(end);
            earlier.map_or(Ok(()), |earlier| self.note_interrupt(wait(py, earlier))?.or_raise(py))?;
        }
        self.command(py, |queue| launch(queue, kernel, geometry, &arguments))
    }
}

#[pymethods]
#[expect(unsafe_code, reason = "foreign memory and streams")]
impl Stream {
    /// A new queue, or that of the `CUstream` `handle`, which must outlive it.
    #[new]
    fn new(py: Python<'_>, device: &Device, handle: Option<usize>) -> PyResult<Self> {
        let device = &device.0;
        // SAFETY: the package keeps the stream's owner, or passes on its user's promise.
        let import = |handle| unsafe { device.import_queue(handle) };
        let queue = py.detach(|| handle.map_or_else(|| device.queue(), import));
        Ok(Self {
            queue: Arc::new(queue.or_raise(py)?),
            generation: GENERATION.load(Relaxed),
            is_interpreted: device.info().target == "interp",
            launches: 0.into(),
            checkpoint: Mutex::default(),
            is_interrupted: false.into(),
        })
    }

    /// On `cuda`, the `CUstream`; else `None`.
    #[getter]
    fn ptr(&self, py: Python<'_>) -> Option<usize> {
        py.detach(|| self.queue.handle())
    }

    /// Whether waiting for it may take for ever.
    #[getter(_is_abandoned)]
    fn is_abandoned(&self) -> bool {
        self.is_interrupted.load(Relaxed) || self.generation != GENERATION.load(Relaxed)
    }

    /// The innermost stream of this device that the thread has entered, or else this one.
    #[pyo3(name = "_current")]
    pub(super) fn current<'py>(this: &Bound<'py, Self>) -> Bound<'py, Self> {
        let device = this.get().queue.device();
        ENTERED.with_borrow(|entered| {
            let found = entered.iter().rfind(|stream| stream.get().queue.device() == device);
            found.map_or(this, |stream| stream.bind(this.py())).clone()
        })
    }

    fn _enter(this: Py<Self>) {
        ENTERED.with_borrow_mut(|entered| entered.push(this));
    }

    fn _leave(&self) {
        drop(ENTERED.with_borrow_mut(Vec::pop));
    }

    /// Waits for all its commands. Prints what its kernels have printed, and raises their first exception or fault.
    fn synchronize(&self, py: Python<'_>) -> PyResult<()> {
        self.finish(py, Queue::wait)
    }

    /// Copies `size` bytes from the host's `address`.
    fn _write(&self, py: Python<'_>, to: &Memory, offset: u64, address: usize, size: usize) -> PyResult<()> {
        if size == 0 {
            return Ok(());
        }
        if size > QUEUED_WRITE_BYTES {
            self.settle(py)?;
        }
        // SAFETY: the package takes the range from an array that it holds during the call.
        let bytes = unsafe { std::slice::from_raw_parts(std::ptr::with_exposed_provenance(address), size) };
        self.command(py, |queue| queue.write(to.0.slice(offset..)?, bytes))
    }

    /// Copies `size` bytes to the host's `address`.
    fn _read(
        &self,
        py: Python<'_>,
        source: &Memory,
        offset: u64,
        address: usize,
        size: usize,
    ) -> PyResult<()> {
        if size == 0 {
            return self.synchronize(py);
        }
        // SAFETY: the package takes the range from a writable array that it holds during the call.
        let bytes =
            unsafe { std::slice::from_raw_parts_mut(std::ptr::with_exposed_provenance_mut(address), size) };
        self.finish(py, |queue| queue.read(source.0.slice(offset..)?, bytes))
    }

    fn _copy(
        &self,
        py: Python<'_>,
        to: &Memory,
        offset: u64,
        source: &Memory,
        start: u64,
        size: u64,
    ) -> PyResult<()> {
        self.command(py, |queue| queue.copy(to.0.slice(offset..)?, source.0.slice(start..)?.slice(..size)?))
    }

    fn _fill(&self, py: Python<'_>, to: &Memory, offset: u64, size: u64, pattern: &[u8]) -> PyResult<()> {
        self.command(py, |queue| queue.fill(to.0.slice(offset..)?.slice(..size)?, pattern))
    }

    fn _record(&self, py: Python<'_>) -> PyResult<Event> {
        self.command(py, Queue::record).map(|event| Event(Arc::new(event)))
    }

    fn _wait_for(&self, py: Python<'_>, event: &Event) -> PyResult<()> {
        self.command(py, |queue| queue.wait_for(&event.0))
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        // Dropping a queue waits for it.
        if self.is_abandoned() {
            std::mem::forget((self.queue.clone(), lock(&self.checkpoint).take()));
        }
    }
}

/// Whether `event` is done, now or within `patience`.
fn poll(event: &runtime::Event, patience: Duration) -> runtime::Result<bool> {
    let start = Instant::now();
    while !event.is_done()? {
        if start.elapsed() > patience {
            return Ok(false);
        }
        std::thread::yield_now();
    }
    Ok(true)
}

fn wait(py: Python<'_>, event: Arc<runtime::Event>) -> PyResult<runtime::Result<()>> {
    let is_done = py.detach(|| poll(&event, POLLING));
    if is_done == Ok(false) { interruptible(py, move |_| event.wait()) } else { Ok(is_done.map(drop)) }
}

#[pyclass(frozen, module = "kopt._native")]
pub(crate) struct Event(Arc<runtime::Event>);

#[pymethods]
impl Event {
    fn is_done(&self, py: Python<'_>) -> PyResult<bool> {
        py.detach(|| self.0.is_done()).or_raise(py)
    }

    fn is_done_soon(&self, py: Python<'_>) -> PyResult<bool> {
        py.detach(|| poll(&self.0, MARK_LATENCY)).or_raise(py)
    }

    fn wait(&self, py: Python<'_>) -> PyResult<()> {
        wait(py, self.0.clone())?.or_raise(py)
    }

    fn seconds_since(&self, py: Python<'_>, earlier: &Self) -> PyResult<f64> {
        earlier.wait(py)?;
        self.wait(py)?;
        py.detach(|| self.0.since(&earlier.0)).or_raise(py).map(|time| time.as_secs_f64())
    }
}
