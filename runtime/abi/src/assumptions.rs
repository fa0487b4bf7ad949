//! The launches that a specialized kernel was compiled for.

use serde::{Deserialize, Serialize};

use crate::{CodeParam, Param, Source};

/// What a specialized kernel takes for granted. The runtime checks all of it before each launch.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Assumptions {
    /// A launch must be one of these.
    pub launches: Vec<SpecializedLaunch>,
    /// Each buffer's address is a multiple of this; 0 assumes nothing.
    pub buffer_alignment: u64,
    /// No buffer is passed twice.
    pub distinct_buffers: bool,
}

impl Assumptions {
    /// Those of no launch yet, on buffers that are aligned to `buffer_alignment`.
    pub fn new(buffer_alignment: u64) -> Self {
        Self { launches: Vec::new(), buffer_alignment, distinct_buffers: true }
    }
}

/// A launch without its data: all that is known of it before any buffer has an address.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SpecializedLaunch {
    /// Workgroups.
    pub grid: [u32; 3],
    /// Work-items in a workgroup.
    pub block: [u32; 3],
    /// Dynamic workgroup memory.
    pub shared_bytes: u64,
    /// One for each parameter as written.
    pub args: Vec<Argument>,
}

impl SpecializedLaunch {
    /// A launch with these fields.
    pub fn new(grid: [u32; 3], block: [u32; 3], shared_bytes: u64, args: Vec<Argument>) -> Self {
        Self { grid, block, shared_bytes, args }
    }

    /// Whether no buffer is passed twice.
    pub fn has_distinct_buffers(&self) -> bool {
        self.args.iter().flat_map(|arg| &arg.buffers).zip(0..).all(|(used, position)| used.buffer == position)
    }
}

/// The value of one parameter.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Argument {
    /// Its bytes in C layout, with zeros in place of buffer addresses.
    pub bytes: Vec<u8>,
    /// The buffers whose addresses go into those bytes.
    pub buffers: Vec<BufferUse>,
    /// Where those bytes have the 8 of an image's handle, which are zeros too.
    #[serde(default)]
    pub handles: Vec<u64>,
    /// For a memref, the size of each dimension.
    pub shape: Vec<u64>,
    /// For a memref, the stride of each dimension; empty where its type or row-major order gives them.
    #[serde(default)]
    pub strides: Vec<i64>,
    /// For a memref whose type leaves it open, the elements before the first one.
    #[serde(default)]
    pub offset: i64,
}

impl Argument {
    /// Empties it, and keeps its capacity.
    #[inline]
    pub fn clear(&mut self) {
        self.bytes.clear();
        self.buffers.clear();
        self.handles.clear();
        self.shape.clear();
        self.strides.clear();
        self.offset = 0;
    }
}

/// A buffer's address within an [`Argument`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct BufferUse {
    /// Where the address goes in the argument's bytes.
    pub offset: u64,
    /// Which buffer. Those of one launch are numbered in order of first use, so equal numbers alias.
    pub buffer: u32,
    /// The size of the buffer in bytes.
    pub size: u64,
}

impl BufferUse {
    /// The address of `buffer`, which has `size` bytes, at `offset` of an argument.
    pub fn new(offset: u64, buffer: u32, size: u64) -> Self {
        Self { offset, buffer, size }
    }
}

impl CodeParam {
    /// Writes its value to the zeros of `to`, given the `args` for a kernel's `params`. What the runtime adds
    /// stays zero.
    pub fn write(&self, params: &[Param], args: &[Argument], to: &mut [u8]) {
        let mut put = |bytes: &[u8]| {
            let size = bytes.len().min(to.len());
            to[..size].copy_from_slice(&bytes[..size]);
        };
        let memref = |param: u32| match &params[param as usize] {
            Param::MemRef(memref) => Some((memref, &args[param as usize])),
            _ => None,
        };
        let number = match self.source {
            Source::Bytes { param, offset } => {
                return put(args[param as usize].bytes.get(offset as usize..).unwrap_or_default());
            }
            Source::Dim { param, dim } => {
                memref(param).map(|(memref, arg)| memref.dim(&arg.shape, dim as usize) as i64)
            }
            Source::Stride { param, dim } => memref(param).map(|(memref, arg)| {
                let given = arg.strides.get(dim as usize).copied();
                given.unwrap_or_else(|| memref.stride(&arg.shape, dim as usize))
            }),
            Source::Offset { param } => {
                memref(param).map(|(memref, arg)| memref.offset.unwrap_or(arg.offset))
            }
            _ => None,
        };
        put(&number.unwrap_or(0).to_le_bytes());
    }
}
