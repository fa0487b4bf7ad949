//! Commands that run in order.

use std::collections::VecDeque;
use std::ffi::c_void;
use std::mem::MaybeUninit;
use std::sync::Mutex;

use kopt::runtime::{Queue, lock};

use super::arguments::{KoptArg, KoptGeometry, with_args};
use super::buffer::KoptDeviceBuffer;
use super::device::KoptDevice;
use super::event::KoptEvent;
use super::handle::{self, Kind, Object};
use super::module::KoptKernel;
use super::{give, list, room};
use crate::compiler::required;
use crate::error::{KoptError, attempt};

/// Commands for a device, which run in order while the caller goes on. Those of different queues are ordered only
/// by events.
pub(crate) struct KoptQueue {
    pub(super) queue: Queue,
    /// Prints that the caller had no room for yet.
    output: Mutex<VecDeque<u8>>,
}

impl Object for KoptQueue {
    const KIND: Kind = Kind::Queue;
}

fn new(queue: Queue) -> *mut KoptQueue {
    handle::new(KoptQueue { queue, output: Mutex::default() })
}

/// Gives a new queue.
#[unsafe(no_mangle)]
pub(crate) extern "C" fn kopt_queue_new(
    device: *mut KoptDevice,
    queue: Option<&mut MaybeUninit<*mut KoptQueue>>,
) -> Option<Box<KoptError>> {
    attempt(|| give(queue, || Ok(new(handle::get(device)?.device.queue()?))))
}

/// Gives a queue whose commands go to the `CUstream` `stream`, in order with the caller's own. Null is the default
/// stream.
///
/// # Safety
/// The stream is one of the GPU's primary context, and outlives the queue.
#[unsafe(no_mangle)]
pub(crate) unsafe extern "C" fn kopt_queue_import(
    device: *mut KoptDevice,
    stream: *mut c_void,
    queue: Option<&mut MaybeUninit<*mut KoptQueue>>,
) -> Option<Box<KoptError>> {
    // SAFETY: the caller's promise.
    let import = || Ok(new(unsafe { handle::get(device)?.device.import_queue(stream.expose_provenance()) }?));
    attempt(|| give(queue, import))
}

/// Starts `kernel`, with one argument for each of its parameters as written. What is wrong with the arguments or
/// the geometry is reported at once, and what the kernel does by `kopt_queue_wait`.
///
/// # Safety
/// `args` points to `count` valid ones.
#[unsafe(no_mangle)]
pub(crate) unsafe extern "C" fn kopt_queue_launch(
    queue: *mut KoptQueue,
    kernel: *mut KoptKernel,
    geometry: Option<&KoptGeometry>,
    args: *const KoptArg,
    count: usize,
) -> Option<Box<KoptError>> {
    attempt(|| {
        let queue = handle::get(queue)?;
        let kernel = handle::get(kernel)?;
        let geometry = required(geometry, "geometry")?.into();
        // SAFETY: the caller's promise.
        unsafe { with_args(args, count, |args| Ok(queue.queue.launch(&kernel.0, geometry, args)?)) }
    })
}

/// Copies `size` bytes from `data` to `offset` of `buffer`. They may be changed as soon as the call returns; for
/// that, a large write may wait for earlier commands.
///
/// # Safety
/// `data` points to `size` bytes.
#[unsafe(no_mangle)]
pub(crate) unsafe extern "C" fn kopt_queue_write(
    queue: *mut KoptQueue,
    buffer: *mut KoptDeviceBuffer,
    offset: u64,
    data: *const c_void,
    size: usize,
) -> Option<Box<KoptError>> {
    attempt(|| {
        let buffer = handle::get(buffer)?;
        let to = buffer.span(offset, size as u64)?;
        // SAFETY: the caller's promise.
        Ok(handle::get(queue)?.queue.write(to, unsafe { list(data.cast(), size, "the host memory") }?)?)
    })
}

/// Copies `size` bytes from `offset` of `buffer` to `data`, after all earlier commands, and then reports as
/// `kopt_queue_wait` does.
///
/// # Safety
/// `data` points to `size` bytes.
#[unsafe(no_mangle)]
pub(crate) unsafe extern "C" fn kopt_queue_read(
    queue: *mut KoptQueue,
    buffer: *mut KoptDeviceBuffer,
    offset: u64,
    data: *mut c_void,
    size: usize,
) -> Option<Box<KoptError>> {
    attempt(|| {
        let buffer = handle::get(buffer)?;
        let from = buffer.span(offset, size as u64)?;
        // SAFETY: the caller's promise.
        Ok(handle::get(queue)?.queue.read(from, unsafe { room(data.cast(), size) }?)?)
    })
}

/// Copies `size` bytes between two ranges on the device, which must not overlap.
#[unsafe(no_mangle)]
pub(crate) extern "C" fn kopt_queue_copy(
    queue: *mut KoptQueue,
    to: *mut KoptDeviceBuffer,
    to_offset: u64,
    from: *mut KoptDeviceBuffer,
    from_offset: u64,
    size: u64,
) -> Option<Box<KoptError>> {
    attempt(|| {
        let (to, from) = (handle::get(to)?, handle::get(from)?);
        Ok(handle::get(queue)?.queue.copy(to.span(to_offset, size)?, from.span(from_offset, size)?)?)
    })
}

/// Repeats the `pattern_size` bytes of `pattern` over `size` bytes from `offset` of `buffer`.
///
/// # Safety
/// `pattern` points to `pattern_size` bytes.
#[unsafe(no_mangle)]
pub(crate) unsafe extern "C" fn kopt_queue_fill(
    queue: *mut KoptQueue,
    buffer: *mut KoptDeviceBuffer,
    offset: u64,
    size: u64,
    pattern: *const c_void,
    pattern_size: usize,
) -> Option<Box<KoptError>> {
    attempt(|| {
        // SAFETY: the caller's promise.
        let pattern = unsafe { list(pattern.cast(), pattern_size, "the pattern") }?;
        Ok(handle::get(queue)?.queue.fill(handle::get(buffer)?.span(offset, size)?, pattern)?)
    })
}

/// Gives an event that marks the end of the commands so far.
#[unsafe(no_mangle)]
pub(crate) extern "C" fn kopt_queue_record(
    queue: *mut KoptQueue,
    event: Option<&mut MaybeUninit<*mut KoptEvent>>,
) -> Option<Box<KoptError>> {
    attempt(|| give(event, || Ok(handle::new(KoptEvent(handle::get(queue)?.queue.record()?)))))
}

/// Holds later commands back until `event` is done. The caller does not wait.
#[unsafe(no_mangle)]
pub(crate) extern "C" fn kopt_queue_wait_for(
    queue: *mut KoptQueue,
    event: *mut KoptEvent,
) -> Option<Box<KoptError>> {
    attempt(|| Ok(handle::get(queue)?.queue.wait_for(&handle::get(event)?.0)?))
}

/// Waits for all commands, and gives the first exception or fault of a kernel since the last wait. Launches after
/// that one have run too, and the queue stays usable.
#[unsafe(no_mangle)]
pub(crate) extern "C" fn kopt_queue_wait(queue: *mut KoptQueue) -> Option<Box<KoptError>> {
    attempt(|| Ok(handle::get(queue)?.queue.wait()?))
}

/// Moves up to `capacity` bytes of what kernels have printed before the last wait to `text`, and gives their
/// number. 0 means that nothing is left. No zero is added.
///
/// # Safety
/// `text` points to `capacity` bytes.
#[unsafe(no_mangle)]
pub(crate) unsafe extern "C" fn kopt_queue_take_output(
    queue: *mut KoptQueue,
    text: *mut c_void,
    capacity: usize,
    size: Option<&mut MaybeUninit<usize>>,
) -> Option<Box<KoptError>> {
    let take = || {
        let queue = handle::get(queue)?;
        // SAFETY: the caller's promise.
        let text = unsafe { room(text.cast(), capacity) }?;
        let mut output = lock(&queue.output);
        output.extend(queue.queue.take_output());
        let size = output.len().min(capacity);
        text.iter_mut().zip(output.drain(..size)).for_each(|(place, byte)| *place = byte);
        Ok(size)
    };
    attempt(|| give(size, take))
}

/// Sets how many bytes of print records the launches between two waits may make. More is an error of the wait. The
/// default is 8 MiB.
#[unsafe(no_mangle)]
pub(crate) extern "C" fn kopt_queue_set_print_capacity(
    queue: *mut KoptQueue,
    bytes: u64,
) -> Option<Box<KoptError>> {
    attempt(|| handle::get(queue).map(|it| it.queue.set_print_capacity(bytes)))
}

/// Waits for its commands, discards what they had to report, and frees it.
#[unsafe(no_mangle)]
pub(crate) extern "C" fn kopt_queue_free(queue: *mut KoptQueue) -> Option<Box<KoptError>> {
    attempt(|| handle::free(queue))
}
