//! Long work that Ctrl-C can interrupt.
//!
//! Neither a pass nor a driver can be stopped halfway. So the work runs on a thread of its own, while the caller waits
//! without the GIL and looks for signals. After an interrupt the work runs to its end unseen. It never takes the GIL,
//! which may be gone by then: what it needs of Python is done by the caller's thread.

use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::Duration;

use pyo3::prelude::*;

use crate::errors::internal;

const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);

enum Request {
    Call(Box<dyn FnOnce(Python<'_>) -> PyResult<()> + Send>),
    Return,
}

/// The Python thread that waits for the work.
#[derive(Clone)]
pub(crate) struct Caller(Sender<Request>);

impl Caller {
    /// The result of `job`, which runs on that thread. There is none if the thread has stopped waiting, as it does
    /// to raise an exception of the job.
    pub(crate) fn call<T: Send + 'static>(
        &self,
        job: impl FnOnce(Python<'_>) -> PyResult<T> + Send + 'static,
    ) -> Option<T> {
        let (sender, result) = mpsc::channel();
        self.0.send(Request::Call(Box::new(move |py| job(py).map(|value| _ = sender.send(value))))).ok()?;
        result.recv().ok()
    }
}

/// The result of `work`, unless a signal handler raises an exception first.
pub(crate) fn interruptible<T: Send + 'static>(
    py: Python<'_>,
    work: impl FnOnce(&Caller) -> T + Send + 'static,
) -> PyResult<T> {
    let (caller, mut requests) = mpsc::channel();
    let (sender, result) = mpsc::channel();
    let caller = Caller(caller);
    std::thread::Builder::new().name("kopt".to_owned()).stack_size(kopt::ir::STACK_BYTES).spawn(
        move || {
            _ = sender.send(kopt::ir::catch_panic(|| work(&caller)));
            _ = caller.0.send(Request::Return);
        },
    )?;
    loop {
        let requests = &mut requests;
        match py.detach(move || requests.recv_timeout(SIGNAL_INTERVAL)) {
            Ok(Request::Call(job)) => job(py)?,
            Err(RecvTimeoutError::Timeout) => py.check_signals()?,
            Ok(Request::Return) | Err(RecvTimeoutError::Disconnected) => break,
        }
    }
    let outcome = result.try_recv().unwrap_or_else(|error| Err(error.to_string()));
    outcome.map_err(|panic| internal(py, &panic))
}
