//! The runtime: devices, modules, buffers, queues and events, as owned objects that last.
//!
//! Launch files, the C API and the packages of other languages are clients of this one layer. It checks every
//! argument and range, keeps alive what queued work may use, and decodes exceptions and prints. Under it, a
//! [driver] only moves bytes and starts code.
//!
//! | object | is | comes from |
//! |---|---|---|
//! | [`Device`] | a GPU, the processor or the interpreter | `kopt::devices::open` |
//! | [`Module`] | compiled programs on a device, with their variables and heap | [`Device::load`], `Compiler::load` |
//! | [`Kernel`] | an entry point, ready to launch | [`Module::kernel`] |
//! | [`Buffer`] | device memory; a [`Span`] is a part of one | [`Device::allocate`], [`Device::import`], [`Module::variable`] |
//! | [`Image`] | texels, for images, textures and surfaces | [`Device::image`] |
//! | [`Queue`] | commands that run in order, while the caller goes on | [`Device::queue`] |
//! | [`Event`] | a point in a queue | [`Queue::record`] |
//!
//! All may be shared between threads, and dropped in any order and at any time: what is dropped is released once
//! the commands that were queued before have finished.

mod arguments;
mod buffer;
mod cache;
mod check;
mod device;
pub mod driver;
mod element;
mod event;
mod fill;
mod float_mode;
mod grid;
mod heap;
mod image;
mod kernel;
mod module;
mod pool;
mod queue;
mod reclaim;
mod state;
mod timeline;
mod variants;
mod view;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub use arguments::{Arg, Geometry, specialized_launch};
pub use buffer::{Buffer, Span};
pub use cache::BinaryCache;
pub use device::{Device, MemoryUsage};
pub use element::Element;
pub use event::Event;
pub use heap::HeapMark;
pub use image::Image;
pub use kernel::Kernel;
pub use kopt_abi::image::{Addressing, Channel, Layout as ImageLayout, Order, Sampler, Shape};
#[doc(no_inline)]
pub use kopt_abi::{Error, ErrorKind, Result};
pub use module::Module;
pub use queue::Queue;
pub use view::View;

/// Locks `mutex`, also after a panic in a thread that held it: the panic has been reported, and objects must
/// still be able to release what they own.
#[doc(hidden)]
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
