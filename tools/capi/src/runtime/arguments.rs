//! The geometry and the arguments of a launch.

use std::ffi::c_void;
use std::sync::Arc;

use kopt::runtime::{Arg, Element, Geometry, View};
use smallvec::SmallVec;

use super::buffer::KoptDeviceBuffer;
use super::image::{KoptImage, KoptImageArg};
use super::{handle, list};
use crate::error::Failure;

/// A size in three dimensions.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub(crate) struct KoptExtent {
    pub x: u32,
    pub y: u32,
    pub z: u32,
}

impl From<[u32; 3]> for KoptExtent {
    fn from([x, y, z]: [u32; 3]) -> Self {
        Self { x, y, z }
    }
}

/// The shape of a launch. No dimension is 0.
#[repr(C)]
#[derive(Clone, Copy)]
pub(crate) struct KoptGeometry {
    /// Workgroups.
    pub grid: KoptExtent,
    /// Work-items in a workgroup.
    pub block: KoptExtent,
    /// Dynamic workgroup memory.
    pub shared_bytes: u64,
}

impl From<&KoptGeometry> for Geometry {
    fn from(geometry: &KoptGeometry) -> Self {
        let [grid, block] = [geometry.grid, geometry.block].map(|KoptExtent { x, y, z }| [x, y, z]);
        Self::new(grid, block).with_shared_bytes(geometry.shared_bytes)
    }
}

/// The type of a number, or of the elements of a view. Only a view can be complex.
///
/// cbindgen:prefix-with-name
/// cbindgen:rename-all=ScreamingSnakeCase
#[repr(C)]
#[derive(Clone, Copy)]
pub(crate) enum KoptType {
    Bool = 1,
    I8,
    I16,
    I32,
    I64,
    U8,
    U16,
    U32,
    U64,
    F16,
    Bf16,
    F32,
    F64,
    Complex64,
    Complex128,
}

/// Each type with its element.
const TYPES: [(KoptType, Element); 15] = [
    (KoptType::Bool, Element::Bool),
    (KoptType::I8, Element::Signed(1)),
    (KoptType::I16, Element::Signed(2)),
    (KoptType::I32, Element::Signed(4)),
    (KoptType::I64, Element::Signed(8)),
    (KoptType::U8, Element::Unsigned(1)),
    (KoptType::U16, Element::Unsigned(2)),
    (KoptType::U32, Element::Unsigned(4)),
    (KoptType::U64, Element::Unsigned(8)),
    (KoptType::F16, Element::Float(2)),
    (KoptType::Bf16, Element::BFloat),
    (KoptType::F32, Element::Float(4)),
    (KoptType::F64, Element::Float(8)),
    (KoptType::Complex64, Element::Complex(4)),
    (KoptType::Complex128, Element::Complex(8)),
];

/// What an argument is, and so which fields of it count.
///
/// cbindgen:prefix-with-name
/// cbindgen:rename-all=ScreamingSnakeCase
#[repr(C)]
#[derive(Clone, Copy)]
pub(crate) enum KoptArgKind {
    /// The number of type `element` at `data`.
    Number = 1,
    /// The `size` bytes at `data`: a number, a struct, or an address in a live buffer.
    Bytes,
    /// The address `offset` bytes into `buffer`. A memref takes its first dimension from the bytes that follow.
    Buffer,
    /// The array of `rank` dimensions of `shape`, whose first `element` is `offset` bytes into `buffer`. Its
    /// `strides` count elements and may be negative; null is row-major order.
    View,
    /// `size` bytes of workgroup memory, for a pointer to that, such as OpenCL's `local float *`.
    Workgroup,
    /// A struct in C layout, whose fields are the `size` KoptArgs at `data`; none of them is a struct. Unlike an
    /// address among bytes, a buffer among them is checked, and tells the compiler what cannot alias.
    Struct,
    /// One of OpenCL's images, in the KoptImageArg at `data`.
    Image,
    /// OpenCL's `sampler_t`, in the KoptImageArg at `data`.
    Sampler,
    /// A texture object of CUDA or HIP, of the KoptImageArg at `data`.
    Texture,
    /// A surface object of CUDA or HIP, of the KoptImageArg at `data`.
    Surface,
}

/// The argument for one parameter as written. The fields that its kind does not name are not read.
#[repr(C)]
pub(crate) struct KoptArg {
    /// A KoptArgKind.
    pub kind: u32,
    /// A KoptType.
    pub element: u32,
    pub data: *const c_void,
    pub size: usize,
    pub buffer: *mut KoptDeviceBuffer,
    pub offset: u64,
    pub rank: usize,
    pub shape: *const u64,
    pub strides: *const i64,
}

/// The element of the KoptType `number`.
pub(super) fn element(number: u32) -> Result<Element, Failure> {
    let found = TYPES.iter().find(|&&(known, _)| known as u32 == number);
    found.map(|&(_, element)| element).ok_or_else(|| Failure::refused(format!("{number} is no KoptType")))
}

/// The object that an argument names, which is kept alive during the launch's call.
enum Held {
    Nothing,
    Buffer(Arc<KoptDeviceBuffer>),
    Image(Arc<KoptImage>),
}

impl KoptArg {
    fn is(&self, kind: KoptArgKind) -> bool {
        self.kind == kind as u32
    }

    /// # Safety
    /// Its `data` is null, or points to one.
    unsafe fn image_arg(&self) -> Result<&KoptImageArg, Failure> {
        // SAFETY: the caller's promise.
        Ok(&unsafe { list(self.data.cast(), 1, "its data") }?[0])
    }

    /// # Safety
    /// The pointers that its kind names are valid.
    unsafe fn hold(&self) -> Result<Held, Failure> {
        Ok(if self.is(KoptArgKind::Buffer) || self.is(KoptArgKind::View) {
            Held::Buffer(handle::get(self.buffer)?)
        } else if [KoptArgKind::Image, KoptArgKind::Texture, KoptArgKind::Surface]
            .into_iter()
            .any(|kind| self.is(kind))
        {
            // SAFETY: the caller's promise.
            Held::Image(handle::get(unsafe { self.image_arg() }?.image)?)
        } else {
            Held::Nothing
        })
    }

    /// The fields of a struct, or else the argument itself.
    ///
    /// # Safety
    /// The pointers that its kind names are valid.
    unsafe fn parts(&self) -> Result<&[Self], Failure> {
        if !self.is(KoptArgKind::Struct) {
            return Ok(std::slice::from_ref(self));
        }
        // SAFETY: the caller's promise.
        unsafe { list(self.data.cast(), self.size, "its list of fields") }
    }

    /// # Safety
    /// The pointers that its kind names are valid.
    unsafe fn convert<'a>(&'a self, held: &'a Held) -> Result<Arg<'a>, Failure> {
        // SAFETY: the caller's promise.
        let data = |size| unsafe { list(self.data.cast::<u8>(), size, "its data") };
        // SAFETY: the caller's promise.
        let sampler = || unsafe { self.image_arg() }?.sampler.convert();
        Ok(match held {
            Held::Buffer(buffer) if self.is(KoptArgKind::View) => {
                let element = element(self.element)?;
                // SAFETY: the caller's promise.
                let shape = unsafe { list(self.shape, self.rank, "its shape") }?;
                if self.strides.is_null() {
                    return Ok(View::new(buffer.0.slice(self.offset..)?, element, shape).into());
                }
                // SAFETY: the caller's promise.
                let strides = unsafe { list(self.strides, self.rank, "its list of strides") }?;
                View::strided(&buffer.0, element, shape, strides, self.offset).into()
            }
            Held::Buffer(buffer) => buffer.0.slice(self.offset..)?.into(),
            Held::Image(image) if self.is(KoptArgKind::Texture) => Arg::Texture(&image.0, sampler()?),
            Held::Image(image) if self.is(KoptArgKind::Surface) => Arg::Surface(&image.0),
            Held::Image(image) => Arg::Image(&image.0),
            _ if self.is(KoptArgKind::Sampler) => Arg::Sampler(sampler()?),
            _ if self.is(KoptArgKind::Number) => {
                let element = element(self.element)?;
                Arg::Number(element, Element::bits(data(element.size())?))
            }
            _ if self.is(KoptArgKind::Bytes) => Arg::Bytes(data(self.size)?),
            _ if self.is(KoptArgKind::Workgroup) => Arg::Workgroup(self.size.try_into().unwrap_or(u32::MAX)),
            _ if self.is(KoptArgKind::Struct) => {
                return Err(Failure::refused("a field cannot be a struct"));
            }
            _ => return Err(Failure::refused(format!("{} is no KoptArgKind", self.kind))),
        })
    }
}

/// Most kernels have no more arguments, and then a launch allocates nothing.
const USUAL: usize = 16;

/// Gives `launch` the runtime's form of `args`.
///
/// # Safety
/// `args` points to `count` valid ones.
pub(super) unsafe fn with_args<T>(
    args: *const KoptArg,
    count: usize,
    launch: impl FnOnce(&[Arg<'_>]) -> Result<T, Failure>,
) -> Result<T, Failure> {
    // SAFETY: the caller's promise.
    let args = unsafe { list(args, count, "the list of arguments") }?;
    let place = |index: usize| move |failure: Failure| failure.at(format_args!("argument {}", index + 1));
    let mut held = SmallVec::<[Held; USUAL]>::new();
    for (index, arg) in args.iter().enumerate() {
        // SAFETY: the caller's promise.
        for part in unsafe { arg.parts() }.map_err(place(index))? {
            // SAFETY: the caller's promise.
            held.push(unsafe { part.hold() }.map_err(place(index))?);
        }
    }
    let mut held = held.iter();
    let mut converted = SmallVec::<[Arg<'_>; USUAL]>::new();
    for (index, arg) in args.iter().enumerate() {
        // SAFETY: the caller's promise.
        let parts = unsafe { arg.parts() }?.iter().zip(&mut held);
        // SAFETY: the caller's promise.
        let mut parts = parts.map(|(part, held)| unsafe { part.convert(held) });
        let value = if arg.is(KoptArgKind::Struct) {
            parts.collect::<Result<_, _>>().map(Arg::Struct)
        } else {
            parts.next().expect("the argument itself")
        };
        converted.push(value.map_err(place(index))?);
    }
    launch(&converted)
}
