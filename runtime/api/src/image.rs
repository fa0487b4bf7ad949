//! Images, which kernels read through samplers and write in their own format.
//!
//! An image has two homes: a header and texels in a buffer, for code that samples in software, and perhaps one of the
//! device's own images, which is made when a kernel first wants it. One device can run both kinds of code, as `cuda`
//! does for OpenCL C and for CUDA. So the image notes which homes are up to date, and a command that wants the other
//! one copies the texels there first.

use std::fmt;
use std::sync::{Arc, Mutex};

use kopt_abi::image::{Addressing, Layout, Order, Sampler, Shape, Usage, header};
use kopt_abi::{Error, Kernel, Param, Result};

use crate::driver::{DefaultFloatMode, NativeImage};
use crate::reclaim::Resource;
use crate::timeline::Timeline;
use crate::{Arg, Buffer, Device, Queue, Span, lock};

/// Texels on a device. Dropping it frees them, once the commands that were queued before have finished.
pub struct Image {
    layout: Layout,
    name: Box<str>,
    /// The header and the texels; none for a placeholder.
    memory: Option<Buffer>,
    state: Mutex<State>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Home {
    Buffer,
    Native,
}

#[derive(Default)]
struct State {
    native: Option<Arc<dyn NativeImage>>,
    /// The only home that is up to date, unless both are, or the texels are still undefined.
    current: Option<Home>,
    /// Whether a handle has been given out, through which any launch may write the current home.
    is_pinned: bool,
}

/// How CUDA's or HIP's code sees an image.
#[derive(Clone, Copy)]
pub(crate) enum Object {
    Texture(Sampler),
    Surface,
}

impl Device {
    /// An image whose texels are undefined. Messages call it `name`, unless that is empty.
    pub fn image(&self, name: &str, layout: Layout) -> Result<Image> {
        // The header holds a reciprocal.
        let _mode = DefaultFloatMode::enter();
        let memory = self.allocate_named(name, header::TEXELS as u64 + layout.size())?;
        let queue = self.queue()?;
        queue.write(&memory, &layout.header())?;
        queue.wait()?;
        let mut image = Image::placeholder(name, layout);
        image.memory = Some(memory);
        Ok(image)
    }
}

impl Image {
    /// Stands for an image that has not been made yet, in a [description](crate::specialized_launch) of a launch.
    pub fn placeholder(name: &str, layout: Layout) -> Self {
        Self { layout, name: name.into(), memory: None, state: Mutex::default() }
    }

    /// Its shape, size and format.
    pub fn layout(&self) -> Layout {
        self.layout
    }

    /// Its memory, if it is one of `device`.
    fn memory_on(&self, device: &Device) -> Result<&Buffer> {
        device.must_own(self.memory.as_ref().map(Buffer::device), self)?;
        Ok(self.memory.as_ref().expect("it has an owner"))
    }

    fn texels_on(&self, device: &Device) -> Result<Span<'_>> {
        self.memory_on(device)?.slice(header::TEXELS as u64..)
    }

    fn native(&self, device: &Device, state: &mut State) -> Result<Arc<dyn NativeImage>> {
        if let Some(native) = &state.native {
            return Ok(native.clone());
        }
        let texels = self.texels_on(device)?.address();
        let native = device.0.driver.image(self.layout, texels).map_err(|error| error.at(self))?;
        Ok(state.native.insert(native).clone())
    }

    /// What a parameter that takes the image itself gets. Without a device it is 0.
    pub(crate) fn address(&self, device: Option<&Device>) -> Result<u64> {
        device.map_or(Ok(0), |device| self.memory_on(device).map(Buffer::address))
    }

    /// The handle of a texture or surface object. Without a device it is 0.
    pub(crate) fn handle(&self, device: Option<&Device>, object: Object) -> Result<u64> {
        let sampler = self.sampler_of(object)?;
        match device {
            Some(device) if object_home(device) == Home::Native => {
                self.memory_on(device)?;
                self.native(device, &mut lock(&self.state))?.handle(sampler)
            }
            _ => Ok(self.address(device)? + u64::from(sampler.map_or(0, Sampler::bits))),
        }
    }

    /// Refuses on every device what CUDA has no object for.
    fn sampler_of(&self, object: Object) -> Result<Option<Sampler>> {
        let refuse = |why| Err(Error::refused(format!("{self} cannot be {why}")));
        match (object, self.layout.shape()) {
            _ if self.layout.order() == Order::Bgra => {
                refuse("a texture or a surface: its channels are `bgra`")
            }
            (Object::Surface, Shape::Buffer) => refuse("a surface: its shape is `1d_buffer`"),
            (Object::Surface, _) => Ok(None),
            // Linear memory ignores its sampler, and has zeros around it.
            (Object::Texture(_), Shape::Buffer) => {
                Ok(Some(Sampler { addressing: [Addressing::Border; 3], ..Sampler::default() }))
            }
            (Object::Texture(sampler), _) if sampler.is_linear && self.layout.channel().is_integer() => {
                refuse("filtered linearly: its channels are integers that are not normalized")
            }
            (Object::Texture(sampler), _) => Ok(Some(Sampler::from_bits(sampler.bits()))),
        }
    }

    /// Brings `home` up to date for a command that `writes` it or not, and gives the native image if that is the home.
    fn enter(&self, queue: &Queue, home: Home, writes: bool) -> Result<Option<Arc<dyn NativeImage>>> {
        let device = queue.device();
        let texels = self.texels_on(device)?.address();
        let state = &mut *lock(&self.state);
        if state.is_pinned && state.current != Some(home) {
            return Err(Error::refused(format!(
                "{self} has given out a handle for CUDA's or HIP's code, so on {device} it cannot also be an image of OpenCL's"
            )));
        }
        let wanted = if home == Home::Native { Some(self.native(device, state)?) } else { None };
        if let (Some(native), Some(current)) = (&state.native, state.current)
            && current != home
        {
            move_texels(queue.timeline(), &**native, texels, home)?;
            state.current = None;
        }
        if writes {
            state.current = Some(home);
        }
        Ok(wanted)
    }

    /// The home that is cheapest to use.
    fn nearest_home(&self) -> Home {
        let state = lock(&self.state);
        state.current.unwrap_or(if state.native.is_some() { Home::Native } else { Home::Buffer })
    }
}

/// Copies the texels to `home`, and waits, since other queues take it for up to date from now on.
fn move_texels(timeline: &Timeline, native: &dyn NativeImage, texels: u64, home: Home) -> Result<()> {
    timeline.submit(|stream| match home {
        Home::Native => stream.copy_to_image(native, texels),
        Home::Buffer => stream.copy_from_image(texels, native),
    })?;
    timeline.finish();
    Ok(())
}

fn object_home(device: &Device) -> Home {
    if device.0.driver.has_texture_objects() { Home::Native } else { Home::Buffer }
}

/// The native images of a launch, each with the position of its parameter.
pub(crate) type NativeImages = Vec<(u32, Arc<dyn NativeImage>)>;

impl Queue {
    /// Copies `bytes`, which are all of an image's texels, to it.
    pub fn write_image(&self, to: &Image, bytes: &[u8]) -> Result<()> {
        let texels = self.all_texels(to, bytes.len() as u64)?;
        self.write(texels, bytes)?;
        self.replace_texels(to, texels)
    }

    /// Fills `bytes` with all the texels of an image, and then reports as [`Self::wait`] does.
    pub fn read_image(&self, from: &Image, bytes: &mut [u8]) -> Result<()> {
        let texels = self.all_texels(from, bytes.len() as u64)?;
        self.copy_from_image(texels, from)?;
        self.read(texels, bytes)
    }

    /// Copies `from`, which has all of an image's texels, to it.
    pub fn copy_to_image<'a>(&self, to: &Image, from: impl Into<Span<'a>>) -> Result<()> {
        let from = from.into();
        self.all_texels(to, from.size())?;
        self.replace_texels(to, from)
    }

    /// Copies all the texels of an image to `to`, which has their size.
    pub fn copy_from_image<'a>(&self, to: impl Into<Span<'a>>, from: &Image) -> Result<()> {
        let to = to.into();
        let texels = self.all_texels(from, to.size())?;
        self.device().must_own(to.device, to)?;
        match from.enter(self, from.nearest_home(), false)? {
            Some(native) => self.timeline().submit(|stream| stream.copy_from_image(to.address(), &*native)),
            None if to.address() == texels.address() => Ok(()),
            None => self.copy(to, texels),
        }
    }

    fn replace_texels(&self, image: &Image, from: Span<'_>) -> Result<()> {
        let texels = image.texels_on(self.device())?;
        self.device().must_own(from.device, from)?;
        match image.enter(self, image.nearest_home(), true)? {
            Some(native) => self.timeline().submit(|stream| stream.copy_to_image(&*native, from.address())),
            None if from.address() == texels.address() => Ok(()),
            None => self.copy(texels, from),
        }
    }

    fn all_texels<'a>(&self, image: &'a Image, size: u64) -> Result<Span<'a>> {
        let texels = image.texels_on(self.device())?;
        if texels.size() != size {
            return Err(Error::refused(format!("{image} has {} bytes of texels, not {size}", texels.size())));
        }
        Ok(texels)
    }

    /// The `cudaTextureObject_t` or `hipTextureObject_t` that reads `image` through `sampler`, for a buffer or the bytes
    /// of a struct to hold. It lasts as long as the image.
    pub fn texture_handle(&self, image: &Image, sampler: Sampler) -> Result<u64> {
        self.pin(image, Object::Texture(sampler))
    }

    /// The same, for a surface object.
    pub fn surface_handle(&self, image: &Image) -> Result<u64> {
        self.pin(image, Object::Surface)
    }

    fn pin(&self, image: &Image, object: Object) -> Result<u64> {
        let handle = image.handle(Some(self.device()), object)?;
        image.enter(self, object_home(self.device()), true)?;
        lock(&image.state).is_pinned = true;
        Ok(handle)
    }

    /// Readies the images among the `args` of a launch that has been checked.
    pub(crate) fn enter_images(&self, kernel: &Kernel, args: &[Arg<'_>]) -> Result<NativeImages> {
        let mut natives = NativeImages::new();
        for (position, (arg, param)) in (0..).zip(args.iter().zip(&kernel.params)) {
            if let (Arg::Image(image), &Param::Image { usage, is_native, .. }) = (arg, param) {
                let home = if is_native && !self.device().0.driver.sanitizes() {
                    Home::Native
                } else {
                    Home::Buffer
                };
                natives
                    .extend(image.enter(self, home, usage != Usage::Read)?.map(|native| (position, native)));
            } else {
                self.enter_objects(arg)?;
            }
        }
        Ok(natives)
    }

    fn enter_objects(&self, arg: &Arg<'_>) -> Result<()> {
        match arg {
            Arg::Texture(image, _) => image.enter(self, object_home(self.device()), false).map(drop),
            Arg::Surface(image) => image.enter(self, object_home(self.device()), true).map(drop),
            Arg::Struct(fields) => fields.iter().try_for_each(|field| self.enter_objects(field)),
            _ => Ok(()),
        }
    }
}

impl Drop for Image {
    fn drop(&mut self) {
        if let (Some(native), Some(memory)) = (lock(&self.state).native.take(), &self.memory) {
            let shared = &memory.device().0;
            shared.reclaimer.retire(Resource::Object(Box::new(native)), &shared.pool);
        }
    }
}

impl fmt::Display for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &*self.name {
            "" => self.layout.fmt(f),
            name => write!(f, "the {} image `{name}`", self.layout.shape().keyword()),
        }
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Image({self})")
    }
}
