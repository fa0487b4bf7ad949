//! OpenCL's image objects and samplers.

use std::ffi::c_void;
use std::ptr::{null, null_mut};
use std::sync::Arc;

use kopt_abi::Result;
use kopt_abi::image::{Addressing, Layout, Sampler, Shape};
use kopt_runtime::driver::NativeImage;
use kopt_runtime::lock;

use super::Context;
use super::api::{self, check, create};
use crate::Handle;

/// `cl_image_desc`
#[repr(C)]
#[derive(Default)]
pub(super) struct Descriptor {
    kind: u32,
    extent: [usize; 3],
    layers: usize,
    pitches: [usize; 2],
    levels_and_samples: [u32; 2],
    buffer: Handle,
}

pub(super) struct Image {
    context: Arc<Context>,
    pub handle: Handle,
    /// What holds the texels of an `image1d_buffer_t`; null for the other shapes.
    buffer: Handle,
    pub layout: Layout,
}

impl Image {
    pub(super) fn new(context: Arc<Context>, layout: Layout) -> Result<Self> {
        let mut image = Self { context, handle: Handle::NULL, buffer: Handle::NULL, layout };
        let Context { api, handle: context, .. } = *image.context;
        let action = format!("make {layout}");
        if layout.shape() == Shape::Buffer {
            // SAFETY: a valid context, and no host memory.
            image.buffer = create(&action, |status| unsafe {
                api.clCreateBuffer(context, api::MEM_READ_WRITE, layout.size() as usize, null_mut(), status)
            })?;
        }
        let kind = match layout.shape() {
            Shape::Plane => 0x10F1,
            Shape::Volume => 0x10F2,
            Shape::PlaneArray => 0x10F3,
            Shape::Line => 0x10F4,
            Shape::LineArray => 0x10F5,
            Shape::Buffer => 0x10F6,
        };
        let mut extent = [0; 3];
        let dimensions = layout.shape().dimensions();
        extent[..dimensions].copy_from_slice(&image.region()[..dimensions]);
        let layers = if layout.shape().has_layers() { layout.extent()[2] as usize } else { 0 };
        let descriptor = Descriptor { kind, extent, layers, buffer: image.buffer, ..Descriptor::default() };
        let format = [layout.order() as u32, layout.channel() as u32];
        // SAFETY: a valid context, whole descriptions, and no host memory.
        image.handle = create(&action, |status| unsafe {
            api.clCreateImage(context, api::MEM_READ_WRITE, &format, &descriptor, null_mut(), status)
        })?;
        Ok(image)
    }

    /// All of it. The layers of an array of lines are its second axis.
    fn region(&self) -> [usize; 3] {
        let [width, height, depth] = self.layout.extent().map(|size| size as usize);
        if self.layout.shape() == Shape::LineArray { [width, depth, 1] } else { [width, height, depth] }
    }

    /// Copies all texels between the image and `bytes`, and waits.
    pub(super) fn transfer(&self, queue: Handle, bytes: &mut [u8], is_to_image: bool) -> Result<()> {
        assert_eq!(bytes.len() as u64, self.layout.size());
        let api = self.context.api;
        let bytes: *mut c_void = bytes.as_mut_ptr().cast();
        let (origin, region) = (&[0; 3], &self.region());
        // SAFETY: there are as many bytes as the region has, and the call blocks.
        let status = unsafe {
            if is_to_image {
                api.clEnqueueWriteImage(
                    queue,
                    self.handle,
                    1,
                    origin,
                    region,
                    0,
                    0,
                    bytes,
                    0,
                    null(),
                    null_mut(),
                )
            } else {
                api.clEnqueueReadImage(
                    queue,
                    self.handle,
                    1,
                    origin,
                    region,
                    0,
                    0,
                    bytes,
                    0,
                    null(),
                    null_mut(),
                )
            }
        };
        check(status, "copy an image")
    }
}

impl NativeImage for Image {}

impl Drop for Image {
    fn drop(&mut self) {
        for object in [self.handle, self.buffer].into_iter().filter(|&object| object != Handle::NULL) {
            // SAFETY: the object is ours.
            unsafe { self.context.api.clReleaseMemObject(object) };
        }
    }
}

impl Context {
    /// The sampler with these `bits`, which lasts as long as the context.
    pub(super) fn sampler(&self, bits: u8) -> Result<Handle> {
        let mut samplers = lock(&self.samplers);
        if let Some(&known) = samplers.get(&bits) {
            return Ok(known);
        }
        let sampler = Sampler::from_bits(bits);
        let addressing = match sampler.addressing[0] {
            Addressing::Clamp => 0x1131,
            Addressing::Border => 0x1132,
            Addressing::Repeat => 0x1133,
            Addressing::Mirror => 0x1134,
        };
        let filter = if sampler.is_linear { 0x1141 } else { 0x1140 };
        // SAFETY: a valid context.
        let handle = create("make a sampler", |status| unsafe {
            self.api.clCreateSampler(self.handle, sampler.is_normalized.into(), addressing, filter, status)
        })?;
        samplers.insert(bits, handle);
        Ok(handle)
    }
}
