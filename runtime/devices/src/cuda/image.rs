//! CUDA arrays, with their texture and surface objects.

use std::collections::HashMap;
use std::ffi::c_uint;
use std::ptr::null;
use std::sync::{Arc, Mutex};

use kopt_abi::Result;
use kopt_abi::image::{Addressing, Channel, Layout, Sampler, Shape};
use kopt_runtime::driver::NativeImage;
use kopt_runtime::lock;

use super::context::Context;
use crate::Handle;

// The flags of an array.
const LAYERED: c_uint = 1;
const SURFACE_LOAD_STORE: c_uint = 2;
// The flags of a texture.
const READ_AS_INTEGER: c_uint = 1;
const NORMALIZED_COORDINATES: c_uint = 2;
// `CUresourcetype`
const RESOURCE_ARRAY: c_uint = 0;
const RESOURCE_LINEAR: c_uint = 2;
// `CUmemorytype`
const MEMORY_DEVICE: c_uint = 2;
const MEMORY_ARRAY: c_uint = 3;

/// `CUDA_ARRAY3D_DESCRIPTOR`
#[repr(C)]
pub(super) struct ArrayDescriptor {
    extent: [usize; 3],
    format: c_uint,
    channels: c_uint,
    flags: c_uint,
}

/// `CUDA_RESOURCE_DESC`, with the fields of its union for an array and for linear memory.
#[repr(C)]
#[derive(Default)]
pub(super) struct Resource {
    kind: c_uint,
    array_or_address: u64,
    format: c_uint,
    channels: c_uint,
    size: usize,
    rest_of_union: [u64; 13],
    flags: c_uint,
}

/// `CUDA_TEXTURE_DESC`
#[repr(C)]
#[derive(Default)]
pub(super) struct TextureDescriptor {
    addressing: [c_uint; 3],
    filter: c_uint,
    flags: c_uint,
    /// Anisotropy, mipmaps, the border's color, and what is reserved.
    rest: [c_uint; 21],
}

/// One side of a [`Transfer`].
#[repr(C)]
#[derive(Default)]
struct Side {
    origin_and_level: [usize; 4],
    kind: c_uint,
    host: usize,
    address: u64,
    array: Handle,
    reserved: usize,
    pitch: usize,
    height: usize,
}

/// `CUDA_MEMCPY3D`
#[repr(C)]
pub(super) struct Transfer {
    from: Side,
    to: Side,
    /// The width is in bytes.
    extent: [usize; 3],
}

pub(super) struct Image {
    context: Arc<Context>,
    pub layout: Layout,
    pub storage: Storage,
    /// The textures, and under `None` the surface.
    objects: Mutex<HashMap<Option<Sampler>, u64>>,
}

#[derive(Clone, Copy)]
pub(super) enum Storage {
    Array(Handle),
    /// The runtime's own texels, at this address.
    Linear(u64),
}

/// The `CUarray_format`. Normalizing is up to a texture.
fn format(channel: Channel) -> c_uint {
    match channel {
        Channel::U8 | Channel::Unorm8 => 0x01,
        Channel::U16 | Channel::Unorm16 => 0x02,
        Channel::U32 => 0x03,
        Channel::I8 | Channel::Snorm8 => 0x08,
        Channel::I16 | Channel::Snorm16 => 0x09,
        Channel::I32 => 0x0A,
        Channel::F16 => 0x10,
        Channel::F32 => 0x20,
    }
}

impl Image {
    pub(super) fn new(context: Arc<Context>, layout: Layout, texels: u64) -> Result<Self> {
        let storage = match layout.shape() {
            Shape::Buffer => Storage::Linear(texels),
            _ => Storage::Array(create_array(&context, layout)?),
        };
        Ok(Self { context, layout, storage, objects: Mutex::default() })
    }

    /// The copy between `array`, which is its own, and the texels at `address`.
    pub(super) fn transfer(&self, array: Handle, address: u64, is_to_array: bool) -> Transfer {
        let [width, height, depth] = self.layout.extent().map(|size| size as usize);
        let pitch = width * self.layout.texel_size() as usize;
        let linear = Side { kind: MEMORY_DEVICE, address, pitch, height, ..Side::default() };
        let array = Side { kind: MEMORY_ARRAY, array, ..Side::default() };
        let (from, to) = if is_to_array { (linear, array) } else { (array, linear) };
        Transfer { from, to, extent: [pitch, height, depth] }
    }

    fn resource(&self) -> Resource {
        match self.storage {
            Storage::Array(array) => {
                Resource { kind: RESOURCE_ARRAY, array_or_address: array.0 as u64, ..Resource::default() }
            }
            Storage::Linear(address) => Resource {
                kind: RESOURCE_LINEAR,
                array_or_address: address,
                format: format(self.layout.channel()),
                channels: self.layout.order().count(),
                size: self.layout.size() as usize,
                ..Resource::default()
            },
        }
    }

    fn texture(&self, sampler: Sampler) -> TextureDescriptor {
        let mode = |addressing| match addressing {
            Addressing::Repeat => 0,
            Addressing::Clamp => 1,
            Addressing::Mirror => 2,
            Addressing::Border => 3,
        };
        // The hardware takes a line for a plane, and would blend it with the border above it.
        let mut addressing = sampler.addressing;
        addressing[self.layout.shape().dimensions()..].fill(Addressing::Clamp);
        let reading = if self.layout.channel().is_integer() { READ_AS_INTEGER } else { 0 };
        TextureDescriptor {
            addressing: addressing.map(mode),
            filter: sampler.is_linear.into(),
            flags: reading | if sampler.is_normalized { NORMALIZED_COORDINATES } else { 0 },
            ..TextureDescriptor::default()
        }
    }
}

fn create_array(context: &Context, layout: Layout) -> Result<Handle> {
    let shape = layout.shape();
    let [width, height, depth] = layout.extent().map(|size| size as usize);
    // A size of 0 says that there is no such axis.
    let height = if shape.dimensions() > 1 { height } else { 0 };
    let depth = if shape == Shape::Volume || shape.has_layers() { depth } else { 0 };
    let descriptor = ArrayDescriptor {
        extent: [width, height, depth],
        format: format(layout.channel()),
        channels: layout.order().count(),
        flags: SURFACE_LOAD_STORE | if shape.has_layers() { LAYERED } else { 0 },
    };
    let mut array = Handle::NULL;
    let what = format!("make {layout}");
    // SAFETY: it reads one descriptor, and writes one handle.
    context.call(&what, |api| unsafe { api.cuArray3DCreate_v2(&mut array, &descriptor) })?;
    Ok(array)
}

impl NativeImage for Image {
    fn handle(&self, sampler: Option<Sampler>) -> Result<u64> {
        let mut objects = lock(&self.objects);
        if let Some(&object) = objects.get(&sampler) {
            return Ok(object);
        }
        let mut object = 0;
        // SAFETY: each reads its descriptors, and writes one handle.
        self.context.call("make a texture or a surface", |api| unsafe {
            match sampler {
                Some(sampler) => {
                    api.cuTexObjectCreate(&mut object, &self.resource(), &self.texture(sampler), null())
                }
                None => api.cuSurfObjectCreate(&mut object, &self.resource()),
            }
        })?;
        objects.insert(sampler, object);
        Ok(object)
    }
}

impl Drop for Image {
    fn drop(&mut self) {
        // SAFETY: all are ours, and no command uses them.
        _ = self.context.with(|api| unsafe {
            for (sampler, object) in lock(&self.objects).drain() {
                _ = if sampler.is_some() {
                    api.cuTexObjectDestroy(object)
                } else {
                    api.cuSurfObjectDestroy(object)
                };
            }
            match self.storage {
                Storage::Array(array) => api.cuArrayDestroy(array).check("free an image"),
                Storage::Linear(_) => Ok(()),
            }
        });
    }
}
