//! What a kind of device provides. Implement these traits and call [`Device::new`](crate::Device::new) to add one.
//!
//! The runtime has checked all that a driver is given: a range is not empty and lies in live memory, an object is
//! one of the same driver, and a launch is within the [limits](kopt_abi::Limits). It drops no [`Memory`] or
//! [`Code`] while a command may use it, and finishes a [`Stream`] before it drops that.

use std::any::Any;
use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use kopt_abi::image::{Layout, Sampler};
use kopt_abi::{CodeParam, DeviceInfo, Error, Kernel, Program, Result, Variable};

use crate::Geometry;
pub use crate::cache::CacheEntry;
pub use crate::fill::fill_by_copying;
pub use crate::float_mode::DefaultFloatMode;

/// One open device.
pub trait Driver: Send + Sync {
    /// What it is and what it can do.
    fn info(&self) -> DeviceInfo;

    /// Reserves `size` bytes, which may be none, at a multiple of [`kopt_abi::BUFFER_ALIGNMENT`].
    fn allocate(&self, size: u64, contents: Contents<'_>) -> Result<Box<dyn Memory>>;

    /// Whether it reports on memory accesses, and so must see each buffer come and go, at its own size.
    fn sanitizes(&self) -> bool {
        false
    }

    /// Whether each command has finished when the call that gives it returns. What is dropped is then released at once.
    fn is_synchronous(&self) -> bool {
        false
    }

    /// Lets kernels reach the `size` bytes at `address`, which somebody else has allocated.
    ///
    /// # Safety
    /// As for [`Device::import`](crate::Device::import).
    #[expect(unsafe_code, reason = "foreign memory")]
    unsafe fn import(&self, address: u64, size: u64) -> Result<Box<dyn Memory>>;

    /// One of the device's own images. `texels` is the address of as many bytes, which outlast it, and which an image
    /// of the shape `1d_buffer` may use as its own.
    fn image(&self, _layout: Layout, _texels: u64) -> Result<Arc<dyn NativeImage>> {
        Err(no_images())
    }

    /// Whether CUDA's texture and surface objects are the [handles](NativeImage::handle) of its own images.
    fn has_texture_objects(&self) -> bool {
        false
    }

    /// Readies the code of `program`. What the driver makes of it may be kept in `cache`.
    fn load(&self, program: &Program, cache: Option<CacheEntry>) -> Result<Arc<dyn Code>>;

    /// A new stream.
    fn stream(&self) -> Result<Box<dyn Stream>>;

    /// The stream that the driver's own API knows as `handle`.
    ///
    /// # Safety
    /// As for [`Device::import_queue`](crate::Device::import_queue).
    #[expect(unsafe_code, reason = "a foreign stream")]
    unsafe fn import_stream(&self, _handle: usize) -> Result<Box<dyn Stream>> {
        Err(Error::unavailable("only a cuda device can use a foreign stream"))
    }
}

/// What an allocation is for. Only a device that [sanitizes](Driver::sanitizes) cares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Contents<'a> {
    /// A user's buffer of this name, which may be empty.
    Buffer(&'a str),
    /// The runtime's own, such as "the device heap".
    Runtime(&'static str),
}

/// An allocation. Dropping it frees it.
pub trait Memory: Send + Sync {
    /// The address that kernels know it by.
    fn address(&self) -> u64;
}

/// One of a device's own images. Dropping it frees it.
pub trait NativeImage: Any + Send + Sync {
    /// The texture object that has `sampler`, or without one the surface object. It lasts as long as the image.
    fn handle(&self, _sampler: Option<Sampler>) -> Result<u64> {
        Err(no_images())
    }
}

fn no_images() -> Error {
    Error::unavailable("the device has no images of its own")
}

/// A loaded program. Dropping it and its functions unloads it.
pub trait Code: Send + Sync {
    /// The entry point of `kernel`, which has this `index` in the program.
    fn function(self: Arc<Self>, index: usize, kernel: &Kernel) -> Result<Box<dyn Function>>;

    /// The address of a variable that the code holds itself.
    fn variable(&self, variable: &Variable) -> Result<u64> {
        Err(Error::refused(format!("the code has no variable '{}'", variable.symbol)))
    }
}

/// An entry point. A [`Stream`] knows its type, and [casts](downcast) it.
pub trait Function: Any + Send + Sync {
    /// The most work-items in a workgroup, where registers or the like allow fewer than the device does.
    fn max_block_items(&self) -> Option<u32> {
        None
    }

    /// How many workgroups of so many `items` run at once, if the driver knows better than the device's limits.
    fn resident_workgroups(&self, _items: u32, _shared_bytes: u64) -> Option<u64> {
        None
    }

    /// A number of work-items in a workgroup that keeps the device busy, if the driver knows one.
    fn best_block_items(&self, _shared_bytes: u64) -> Option<u32> {
        None
    }
}

/// Commands that run in order. Only [`Self::read`] and [`Self::finish`] have to wait for them.
pub trait Stream: Send {
    /// Copies `bytes` to the device. They are not used after the call.
    fn write(&mut self, to: u64, bytes: &[u8]) -> Result<()>;

    /// Fills `bytes` from the device, after all earlier commands.
    fn read(&mut self, from: u64, bytes: &mut [u8]) -> Result<()>;

    /// Copies between ranges that do not overlap.
    fn copy(&mut self, to: u64, from: u64, size: u64) -> Result<()>;

    /// Repeats `word` over a range whose ends are multiples of 4.
    fn fill(&mut self, to: u64, size: u64, word: [u8; 4]) -> Result<()>;

    /// Copies all the texels of `image`, which lie without gaps, from the address `from`.
    fn copy_to_image(&mut self, _image: &dyn NativeImage, _from: u64) -> Result<()> {
        Err(no_images())
    }

    /// The reverse.
    fn copy_from_image(&mut self, _to: u64, _image: &dyn NativeImage) -> Result<()> {
        Err(no_images())
    }

    /// Starts a kernel.
    fn launch(&mut self, dispatch: &Dispatch<'_>) -> Result<()>;

    /// Runs a kernel to its end, and says how long it took by the device's best clock.
    fn time(&mut self, dispatch: &Dispatch<'_>) -> Result<Duration> {
        let start = self.mark()?;
        self.launch(dispatch)?;
        let end = self.mark()?;
        end.wait()?;
        end.since(&*start)
    }

    /// Marks the end of the commands so far.
    fn mark(&mut self) -> Result<Box<dyn Marker>>;

    /// Holds later commands back until another stream has reached `marker`.
    fn wait_for(&mut self, marker: &dyn Marker) -> Result<()>;

    /// Waits for all commands. A kernel's fault is reported here, if not before.
    fn finish(&mut self) -> Result<()>;

    /// What the driver's own API knows it as, if other code can queue commands there.
    fn handle(&self) -> Option<usize> {
        None
    }

    /// What kernels have printed since the last call, other than through the kernel state.
    fn take_output(&mut self) -> Vec<u8> {
        Vec::new()
    }
}

/// A point in a [`Stream`].
pub trait Marker: Any + Send + Sync {
    /// Whether the commands before it have finished.
    fn is_reached(&self) -> Result<bool>;

    /// Waits until they have.
    fn wait(&self) -> Result<()>;

    /// The time since `earlier`, or zero if that is later. Both have been reached.
    fn since(&self, earlier: &dyn Marker) -> Result<Duration>;
}

/// A [`Function`], a [`Marker`] or a [`NativeImage`] as the type that its driver made it with.
///
/// # Panics
/// If it has another.
pub fn downcast<T: Any>(object: &dyn Any) -> &T {
    object.downcast_ref().expect("a driver is given only its own objects")
}

/// One launch, ready for a device.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Dispatch<'a> {
    /// What to run.
    pub function: &'a dyn Function,
    /// Its description.
    pub kernel: &'a Kernel,
    /// No dimension is 0. The dynamic workgroup memory includes that of the arguments.
    pub geometry: Geometry,
    /// The subgroup size to run with, if the kernel relies on one.
    pub subgroup_size: Option<u32>,
    /// The value of each of [`Kernel::code_params`], as one C struct.
    pub packed: &'a [u8],
    /// The image for each parameter that takes a native one, with its position among those as written.
    pub images: &'a [(u32, Arc<dyn NativeImage>)],
    pub(crate) layout: &'a [Range<usize>],
}

impl<'a> Dispatch<'a> {
    /// Each parameter of the code, with its part of [`Self::packed`].
    pub fn arguments(&self) -> impl Iterator<Item = (&'a CodeParam, &'a [u8])> + use<'a> {
        let packed = self.packed;
        self.kernel.code_params.iter().zip(self.layout.iter().map(move |place| &packed[place.clone()]))
    }
}
