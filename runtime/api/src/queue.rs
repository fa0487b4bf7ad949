//! Commands that run in order.

use std::fmt;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use kopt_abi::{Error, Result};

use crate::arguments::Bound;
use crate::driver::{Dispatch, Stream};
use crate::fill::fill;
use crate::state::States;
use crate::timeline::Timeline;
use crate::{Arg, Device, Event, Geometry, Kernel, Span, lock};

/// Commands for a device, which run in order while the caller goes on. Those of different queues are ordered only
/// by [events](Self::wait_for).
///
/// Dropping a queue waits for its commands, and discards what they had to report.
pub struct Queue {
    device: Device,
    timeline: Arc<Timeline>,
    launches: Mutex<Launches>,
}

#[derive(Default)]
struct Launches {
    bound: Bound,
    packed: Vec<u8>,
    states: States,
}

impl Queue {
    /// The bytes of print records that a queue takes between two waits, unless it is [told](Self::set_print_capacity).
    pub const PRINT_CAPACITY: u64 = 8 << 20;

    pub(crate) fn new(device: &Device, stream: Box<dyn Stream>) -> Self {
        let timeline = Arc::new(Timeline::new(stream));
        if !device.0.driver.is_synchronous() {
            device.0.reclaimer.watch(&timeline);
        }
        Self { device: device.clone(), timeline, launches: Mutex::default() }
    }

    /// Its device.
    pub fn device(&self) -> &Device {
        &self.device
    }

    /// On `cuda`, its `CUstream`, for ordering it with other libraries' work.
    pub fn handle(&self) -> Option<usize> {
        self.timeline.handle()
    }

    /// Starts `kernel`, with one argument for each of its parameters as written. What is wrong with the arguments
    /// or the geometry is reported at once, and what the kernel does by [`Self::wait`].
    pub fn launch(&self, kernel: &Kernel, geometry: Geometry, args: &[Arg<'_>]) -> Result<()> {
        self.dispatch(kernel, geometry, args, |stream, dispatch| stream.launch(dispatch))
    }

    /// As [`Self::launch`], but waits for the kernel, and says how long it took by the device's best clock.
    pub fn time(&self, kernel: &Kernel, geometry: Geometry, args: &[Arg<'_>]) -> Result<Duration> {
        self.dispatch(kernel, geometry, args, |stream, dispatch| stream.time(dispatch))
    }

    fn dispatch<T>(
        &self,
        kernel: &Kernel,
        geometry: Geometry,
        args: &[Arg<'_>],
        start: impl FnOnce(&mut dyn Stream, &Dispatch<'_>) -> Result<T>,
    ) -> Result<T> {
        self.device
            .must_own(Some(kernel.device()), format_args!("kernel `{}`", kernel.description().name))?;
        let Launches { bound, packed, states } = &mut *lock(&self.launches);
        let checked = kernel.bind(geometry, args, bound)?;
        let variant = kernel.variant(&checked, bound);
        let (kernel, checked) =
            variant.as_ref().map_or((kernel, checked), |(variant, checked)| (variant, *checked));
        let state =
            if kernel.description().takes_state() { states.prepare(kernel, &self.timeline)? } else { 0 };
        let images = self.enter_images(kernel.description(), args)?;
        let launch = |stream: &mut dyn Stream, workspace| {
            start(
                stream,
                &Dispatch { images: &images, ..kernel.dispatch(checked, bound, [state, workspace], packed) },
            )
        };
        let shared = &self.device.0;
        self.timeline.submit(|stream| match kernel.description().is_cooperative {
            true => shared.cooperation.launch(&*shared.driver, stream, launch),
            false => launch(stream, 0),
        })
    }

    pub(crate) fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    /// Copies `bytes` to the start of `to`. They may be changed as soon as the call returns; for that, a large
    /// write may wait for earlier commands.
    pub fn write<'a>(&self, to: impl Into<Span<'a>>, bytes: &[u8]) -> Result<()> {
        match self.range(to.into(), bytes.len() as u64)? {
            Some(to) => self.timeline.submit(|stream| stream.write(to, bytes)),
            None => Ok(()),
        }
    }

    /// Fills `bytes` from the start of `from`, after all earlier commands, and then reports as [`Self::wait`] does.
    pub fn read<'a>(&self, from: impl Into<Span<'a>>, bytes: &mut [u8]) -> Result<()> {
        let from = self.range(from.into(), bytes.len() as u64)?;
        let copied = from.map_or(Ok(()), |from| self.timeline.submit(|stream| stream.read(from, bytes)));
        self.wait().and(copied)
    }

    /// Copies all of `from` to the start of `to`. The two ranges must not overlap.
    pub fn copy<'a, 'b>(&self, to: impl Into<Span<'a>>, from: impl Into<Span<'b>>) -> Result<()> {
        let source = from.into();
        let size = source.size;
        let Some((to, from)) = self.range(to.into(), size)?.zip(self.range(source, size)?) else {
            return Ok(());
        };
        if to.abs_diff(from) < size {
            return Err(Error::refused(format!(
                "a copy of {size} bytes of {source} overlaps its destination"
            )));
        }
        self.timeline.submit(|stream| stream.copy(to, from, size))
    }

    /// Repeats `pattern` over `to`, whose size must be a multiple of the pattern's.
    pub fn fill<'a>(&self, to: impl Into<Span<'a>>, pattern: &[u8]) -> Result<()> {
        let span = to.into();
        let size = span.size;
        if pattern.is_empty() || !size.is_multiple_of(pattern.len() as u64) {
            return Err(Error::refused(format!(
                "a pattern of {} bytes does not fill {size} bytes of {span}",
                pattern.len()
            )));
        }
        match self.range(span, size)? {
            Some(to) => self.timeline.submit(|stream| fill(stream, to, size, pattern)),
            None => Ok(()),
        }
    }

    /// The address of the first `size` bytes of `span`, unless they are none.
    fn range(&self, span: Span<'_>, size: u64) -> Result<Option<u64>> {
        self.device.must_own(span.device, span)?;
        span.slice(..size).map(|span| (size > 0).then_some(span.address))
    }

    /// Marks the end of the commands so far.
    pub fn record(&self) -> Result<Event> {
        Ok(Event { marker: self.timeline.submit(|stream| stream.mark())?, device: self.device.clone() })
    }

    /// Holds later commands back until `event` is done. The caller does not wait.
    pub fn wait_for(&self, event: &Event) -> Result<()> {
        self.device.must_own(Some(&event.device), "the event")?;
        self.timeline.submit(|stream| stream.wait_for(&*event.marker))
    }

    /// Waits for all commands, and gives the first exception or fault of a kernel since the last wait. Launches
    /// after that one have run too, and the queue stays usable. What the kernels printed is then ready
    /// [to be taken](Self::take_output).
    pub fn wait(&self) -> Result<()> {
        let outcome = {
            let states = &mut lock(&self.launches).states;
            states.gather(&self.timeline);
            states.failure.take().map_or(Ok(()), Err)
        };
        self.device.0.reclaimer.collect(&self.device.0.pool);
        outcome
    }

    /// What kernels have printed, up to the last wait and since the last call.
    pub fn take_output(&self) -> Vec<u8> {
        std::mem::take(&mut lock(&self.launches).states.output)
    }

    /// Sets how many bytes of print records the launches between two waits may make. More is an error of the wait.
    pub fn set_print_capacity(&self, bytes: u64) {
        lock(&self.launches).states.set_print_capacity(bytes, &self.timeline);
    }
}

impl Drop for Queue {
    fn drop(&mut self) {
        _ = self.wait();
        self.device.0.reclaimer.forget(&self.timeline);
    }
}

impl fmt::Debug for Queue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Queue({})", self.device)
    }
}
