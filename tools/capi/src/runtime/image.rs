//! Images, for OpenCL's image types and for the textures and surfaces of CUDA and HIP.

use std::ffi::{c_char, c_void};
use std::mem::MaybeUninit;

use kopt::runtime::{Addressing, Image, ImageLayout, Order, Sampler, Shape};

use super::buffer::KoptDeviceBuffer;
use super::device::KoptDevice;
use super::handle::{self, Kind, Object};
use super::queue::KoptQueue;
use super::{give, list, room};
use crate::compiler::required;
use crate::error::{Failure, KoptError, attempt};
use crate::string;

/// Texels on a device.
pub(crate) struct KoptImage(pub(super) Image);

impl Object for KoptImage {
    const KIND: Kind = Kind::Image;
}

/// How the texels of an image are arranged.
///
/// cbindgen:prefix-with-name
/// cbindgen:rename-all=ScreamingSnakeCase
#[repr(C)]
#[derive(Clone, Copy)]
pub(crate) enum KoptImageShape {
    /// `image1d_t`
    Line = 1,
    /// `image1d_buffer_t`, and what `tex1Dfetch` reads.
    Buffer,
    /// `image1d_array_t`
    LineArray,
    /// `image2d_t`
    Plane,
    /// `image2d_array_t`
    PlaneArray,
    /// `image3d_t`
    Volume,
}

const SHAPES: [(u32, Shape); 6] = [
    (KoptImageShape::Line as u32, Shape::Line),
    (KoptImageShape::Buffer as u32, Shape::Buffer),
    (KoptImageShape::LineArray as u32, Shape::LineArray),
    (KoptImageShape::Plane as u32, Shape::Plane),
    (KoptImageShape::PlaneArray as u32, Shape::PlaneArray),
    (KoptImageShape::Volume as u32, Shape::Volume),
];

/// The channels of a texel, as they lie in memory.
///
/// cbindgen:prefix-with-name
/// cbindgen:rename-all=ScreamingSnakeCase
#[repr(C)]
#[derive(Clone, Copy)]
pub(crate) enum KoptChannels {
    R = 1,
    Rg,
    Rgba,
    Bgra,
}

const ORDERS: [(u32, Order); 4] = [
    (KoptChannels::R as u32, Order::R),
    (KoptChannels::Rg as u32, Order::Rg),
    (KoptChannels::Rgba as u32, Order::Rgba),
    (KoptChannels::Bgra as u32, Order::Bgra),
];

/// The shape, the size and the format of an image.
#[repr(C)]
pub(crate) struct KoptImageLayout {
    /// A KoptImageShape.
    pub shape: u32,
    /// One for each coordinate: the width first, and the number of layers last. The rest are not read.
    pub sizes: [u32; 3],
    /// A KoptChannels.
    pub channels: u32,
    /// The KoptType of a channel.
    pub element: u32,
    /// Whether integers are read as floats from 0 or -1 to 1.
    pub normalized: bool,
}

/// What lies beyond the edge of an image.
///
/// cbindgen:prefix-with-name
/// cbindgen:rename-all=ScreamingSnakeCase
#[repr(C)]
#[derive(Clone, Copy)]
pub(crate) enum KoptAddressing {
    /// The texel at the edge.
    Clamp = 0,
    /// Zeros.
    Border,
    /// The image again, with normalized coordinates.
    Repeat,
    /// The image and its mirror image by turns, with normalized coordinates.
    Mirror,
}

const ADDRESSINGS: [(u32, Addressing); 4] = [
    (KoptAddressing::Clamp as u32, Addressing::Clamp),
    (KoptAddressing::Border as u32, Addressing::Border),
    (KoptAddressing::Repeat as u32, Addressing::Repeat),
    (KoptAddressing::Mirror as u32, Addressing::Mirror),
];

/// How an image is sampled.
#[repr(C)]
pub(crate) struct KoptSampler {
    /// A KoptAddressing for each axis.
    pub addressing: [u32; 3],
    /// Whether coordinates run from 0 to 1, and not to the size.
    pub normalized: bool,
    /// Whether the texels around a point are blended.
    pub linear: bool,
}

/// What the `data` of an argument that is an image, a sampler, a texture or a surface points at.
#[repr(C)]
pub(crate) struct KoptImageArg {
    /// Not read for a sampler.
    pub image: *mut KoptImage,
    /// Read only for a sampler and a texture.
    pub sampler: KoptSampler,
}

fn meaning<T: Copy>(table: &[(u32, T)], number: u32, name: &str) -> Result<T, Failure> {
    let found = table.iter().find(|&&(known, _)| known == number);
    found.map(|&(_, meaning)| meaning).ok_or_else(|| Failure::refused(format!("{number} is no {name}")))
}

impl KoptImageLayout {
    fn convert(&self) -> Result<ImageLayout, Failure> {
        let shape = meaning(&SHAPES, self.shape, "KoptImageShape")?;
        let order = meaning(&ORDERS, self.channels, "KoptChannels")?;
        let channel = super::arguments::element(self.element)?.as_channel(self.normalized)?;
        Ok(ImageLayout::new(shape, &self.sizes.map(u64::from)[..shape.coordinates()], order, channel)?)
    }
}

impl KoptSampler {
    pub(super) fn convert(&self) -> Result<Sampler, Failure> {
        let [x, y, z] = self.addressing.map(|mode| meaning(&ADDRESSINGS, mode, "KoptAddressing"));
        Ok(Sampler { is_normalized: self.normalized, is_linear: self.linear, addressing: [x?, y?, z?] })
    }
}

/// Gives an image whose texels are undefined. Unless `name` is null or empty, messages call the image so.
///
/// # Safety
/// `name` is a string.
#[unsafe(no_mangle)]
pub(crate) unsafe extern "C" fn kopt_image_new(
    device: *mut KoptDevice,
    name: *const c_char,
    layout: Option<&KoptImageLayout>,
    image: Option<&mut MaybeUninit<*mut KoptImage>>,
) -> Option<Box<KoptError>> {
    // SAFETY: the caller's promise.
    let name = unsafe { string(name) };
    let make = || {
        let layout = required(layout, "layout")?.convert()?;
        Ok(handle::new(KoptImage(handle::get(device)?.device.image(&name, layout)?)))
    };
    attempt(|| give(image, make))
}

/// Frees an image, once the commands that are queued now have finished. It does not wait for them.
#[unsafe(no_mangle)]
pub(crate) extern "C" fn kopt_image_free(image: *mut KoptImage) -> Option<Box<KoptError>> {
    attempt(|| handle::free(image))
}

/// Copies all the texels of `image`, which lie without gaps, from the `size` bytes at `data`.
///
/// # Safety
/// `data` points to `size` bytes.
#[unsafe(no_mangle)]
pub(crate) unsafe extern "C" fn kopt_queue_write_image(
    queue: *mut KoptQueue,
    image: *mut KoptImage,
    data: *const c_void,
    size: usize,
) -> Option<Box<KoptError>> {
    attempt(|| {
        // SAFETY: the caller's promise.
        let bytes = unsafe { list(data.cast(), size, "the host memory") }?;
        Ok(handle::get(queue)?.queue.write_image(&handle::get(image)?.0, bytes)?)
    })
}

/// The reverse, after all earlier commands. Then it reports as `kopt_queue_wait` does.
///
/// # Safety
/// `data` points to `size` bytes.
#[unsafe(no_mangle)]
pub(crate) unsafe extern "C" fn kopt_queue_read_image(
    queue: *mut KoptQueue,
    image: *mut KoptImage,
    data: *mut c_void,
    size: usize,
) -> Option<Box<KoptError>> {
    attempt(|| {
        // SAFETY: the caller's promise.
        let bytes = unsafe { room(data.cast(), size) }?;
        Ok(handle::get(queue)?.queue.read_image(&handle::get(image)?.0, bytes)?)
    })
}

/// Copies all the texels of `image` from `offset` of `buffer`.
#[unsafe(no_mangle)]
pub(crate) extern "C" fn kopt_queue_copy_to_image(
    queue: *mut KoptQueue,
    image: *mut KoptImage,
    buffer: *mut KoptDeviceBuffer,
    offset: u64,
) -> Option<Box<KoptError>> {
    attempt(|| {
        let image = handle::get(image)?;
        let buffer = handle::get(buffer)?;
        Ok(handle::get(queue)?
            .queue
            .copy_to_image(&image.0, buffer.span(offset, image.0.layout().size())?)?)
    })
}

/// Copies all the texels of `image` to `offset` of `buffer`.
#[unsafe(no_mangle)]
pub(crate) extern "C" fn kopt_queue_copy_from_image(
    queue: *mut KoptQueue,
    buffer: *mut KoptDeviceBuffer,
    offset: u64,
    image: *mut KoptImage,
) -> Option<Box<KoptError>> {
    attempt(|| {
        let image = handle::get(image)?;
        let buffer = handle::get(buffer)?;
        Ok(handle::get(queue)?
            .queue
            .copy_from_image(buffer.span(offset, image.0.layout().size())?, &image.0)?)
    })
}

/// Gives the texture object that reads `image` through `sampler`, or if that is null its surface object, for a buffer
/// or the bytes of a struct to hold. It lasts as long as the image.
#[unsafe(no_mangle)]
pub(crate) extern "C" fn kopt_queue_image_object(
    queue: *mut KoptQueue,
    image: *mut KoptImage,
    sampler: Option<&KoptSampler>,
    object: Option<&mut MaybeUninit<u64>>,
) -> Option<Box<KoptError>> {
    let make = || {
        let queue = handle::get(queue)?;
        let image = handle::get(image)?;
        Ok(match sampler {
            Some(sampler) => queue.queue.texture_handle(&image.0, sampler.convert()?)?,
            None => queue.queue.surface_handle(&image.0)?,
        })
    };
    attempt(|| give(object, make))
}
