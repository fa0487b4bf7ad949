//! What a kernel takes.
//!
//! A kernel is described twice. Its [`Param`]s are what the user wrote, and arguments are checked
//! against them. Its [`CodeParam`]s are what the code takes, each saying where its bytes come from. So the
//! compiler may split, drop and add parameters without the runtime knowing why.

use std::fmt;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::image::{Shape, Usage};
use crate::{Assumptions, Source};

/// An entry point.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Kernel {
    /// Its name in the source, which launch files use.
    pub name: String,
    /// The `gpu.module` that held it: a launch file may also say `module::name`.
    pub module: Option<String>,
    /// Its name in the code.
    pub symbol: String,
    /// The parameters as written.
    pub params: Vec<Param>,
    /// The parameters as compiled.
    #[serde(rename = "slots")]
    pub code_params: Vec<CodeParam>,
    /// The bytes of workgroup memory that it declares.
    pub workgroup_bytes: u64,
    /// The bytes to add to a launch's dynamic workgroup memory, within which the code aligns its start.
    #[serde(default)]
    pub dynamic_padding: u64,
    /// The only workgroup size that it may be launched with.
    pub required_block: Option<[u32; 3]>,
    /// The only grid that it may be launched with.
    pub required_grid: Option<[u32; 3]>,
    /// The most work-items that a workgroup may have.
    pub max_block_items: Option<u32>,
    /// The subgroup size that its source asks for, in place of the program's.
    #[serde(default)]
    pub subgroup_size: Option<u32>,
    /// The workgroups of a cluster, which must divide the grid.
    #[serde(default)]
    pub cluster: Option<[u32; 3]>,
    /// Whether its workgroups wait for each other, and so must all run at once.
    #[serde(default)]
    pub is_cooperative: bool,
    /// The workgroups and the work-items of each, in one dimension, that give the results of the specialized
    /// launches sooner.
    #[serde(default)]
    pub preferred_geometry: Option<[u32; 2]>,
    /// What `--specialize` let the compiler assume.
    pub assumptions: Option<Assumptions>,
}

impl Kernel {
    /// A kernel that has this name in the source and in the code, and asks nothing more of a launch.
    pub fn new(name: impl Into<String>, params: Vec<Param>, code_params: Vec<CodeParam>) -> Self {
        let name = name.into();
        Self { symbol: name.clone(), name, params, code_params, ..Self::default() }
    }

    /// `module::name`, or the name alone where there was no module.
    pub fn qualified_name(&self) -> String {
        match &self.module {
            Some(module) => format!("{module}::{}", self.name),
            None => self.name.clone(),
        }
    }

    /// Where each of [`Self::code_params`] lies in a C struct of them all.
    pub fn layout(&self) -> Vec<Range<usize>> {
        let mut end = 0_usize;
        let place = |param: &CodeParam| {
            let start = end.next_multiple_of(param.align.max(1) as usize);
            end = start + param.size as usize;
            start..end
        };
        self.code_params.iter().map(place).collect()
    }

    /// Whether it can throw, print or allocate.
    pub fn takes_state(&self) -> bool {
        self.code_params.iter().any(|param| param.source == Source::State)
    }
}

/// A number's type, as far as a launch cares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Scalar {
    /// An integer of this many bits, of either sign. An `index` has 64.
    Int(u32),
    /// An IEEE float of this many bits.
    Float(u32),
    /// A `bf16`.
    BFloat,
}

impl Scalar {
    /// The bytes that it takes in memory: a power of two.
    pub fn size(self) -> u64 {
        match self {
            Self::Int(bits) | Self::Float(bits) => u64::from(bits.div_ceil(8)).next_power_of_two(),
            Self::BFloat => 2,
        }
    }
}

impl fmt::Display for Scalar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Int(bits) => write!(f, "i{bits}"),
            Self::Float(bits) => write!(f, "f{bits}"),
            Self::BFloat => f.write_str("bf16"),
        }
    }
}

/// A parameter as the user wrote it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Param {
    /// Takes a buffer. Its bytes are the 8 of the address.
    Pointer,
    /// Takes a buffer and its shape. Its bytes are the 8 of the address.
    MemRef(MemRef),
    /// A pointer to workgroup memory, which takes a size. Its bytes are those of a [`WorkgroupRange`].
    Workgroup,
    /// Takes a number. An `i64` takes a buffer too.
    Scalar(Scalar),
    /// Takes a struct, which may be empty, or anything else of this size.
    ByValue {
        /// In bytes.
        size: u64,
        /// In bytes.
        align: u64,
    },
    /// Takes an image. Its bytes are the 8 of the [handle](crate::image).
    Image {
        /// The only shape that it takes.
        shape: Shape,
        /// What the kernel may do with it.
        usage: Usage,
        /// Whether the code takes it as one of the device's own images.
        is_native: bool,
    },
    /// Takes a sampler. Its bytes are 8, of which the first holds the [bits](crate::image::Sampler::bits).
    Sampler {
        /// Whether the code takes it as one of the device's own samplers.
        is_native: bool,
    },
}

impl fmt::Display for Param {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Pointer => f.write_str("a buffer"),
            Self::Workgroup => f.write_str("a size of workgroup memory, such as `{ local = 1024 }`"),
            Self::Image { shape, .. } => write!(f, "a {} image", shape.keyword()),
            Self::Sampler { .. } => f.write_str("a sampler"),
            Self::Scalar(scalar) => write!(f, "a number of type {scalar}"),
            Self::ByValue { size, .. } => write!(f, "a struct of {size} bytes"),
            Self::MemRef(MemRef { element, lanes, shape, strides, offset }) => {
                fn spell<T: ToString>(number: &Option<T>) -> String {
                    number.as_ref().map_or("?".to_owned(), T::to_string)
                }
                f.write_str("a buffer for memref<")?;
                shape.iter().try_for_each(|dim| write!(f, "{}x", spell(dim)))?;
                match lanes {
                    1 => write!(f, "{element}")?,
                    _ => write!(f, "vector<{lanes}x{element}>")?,
                }
                if !strides.is_empty() {
                    let strides: Vec<_> = strides.iter().map(spell).collect();
                    write!(f, ", strided<[{}], offset: {}>", strides.join(", "), spell(offset))?;
                }
                f.write_str(">")
            }
        }
    }
}

/// The part of a launch's dynamic workgroup memory that a [`Param::Workgroup`] points at. Code that has no such
/// pointers takes only the first 4 bytes, which are the offset.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WorkgroupRange {
    /// Where it starts.
    pub offset: u32,
    /// In bytes.
    pub size: u32,
}

impl WorkgroupRange {
    /// Each starts at a multiple of this, which is the size of OpenCL's widest type.
    pub const ALIGNMENT: u64 = 128;

    /// The next `size` bytes after `taken` others.
    pub fn after(taken: u64, size: u32) -> Self {
        let offset =
            taken.checked_next_multiple_of(Self::ALIGNMENT).and_then(|offset| offset.try_into().ok());
        Self { offset: offset.unwrap_or(u32::MAX), size }
    }

    /// The offset past its last byte.
    pub fn end(self) -> u64 {
        u64::from(self.offset) + u64::from(self.size)
    }

    /// As an argument.
    pub fn to_bytes(self) -> [u8; 8] {
        (u64::from(self.size) << 32 | u64::from(self.offset)).to_le_bytes()
    }

    /// From an argument.
    pub fn from_bytes(bytes: [u8; 8]) -> Self {
        let word = u64::from_le_bytes(bytes);
        Self { offset: word as u32, size: (word >> 32) as u32 }
    }
}

/// The type of a memref parameter. `None` is a number that is known only at run time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct MemRef {
    /// The element type, or that of a lane where the elements are vectors.
    pub element: Scalar,
    /// The scalars in one element: 1 unless the elements are vectors.
    pub lanes: u64,
    /// The size of each dimension.
    pub shape: Vec<Option<u64>>,
    /// The distance between neighbours in each dimension, in elements; empty for row-major order.
    pub strides: Vec<Option<i64>>,
    /// The elements before the first one.
    pub offset: Option<i64>,
}

impl MemRef {
    /// A memref of scalars in row-major order.
    pub fn new(element: Scalar, shape: Vec<Option<u64>>) -> Self {
        Self { element, lanes: 1, shape, strides: Vec::new(), offset: Some(0) }
    }

    /// The size of dimension `dim` when an array of `shape` backs this memref.
    pub fn dim(&self, shape: &[u64], dim: usize) -> u64 {
        self.shape[dim].unwrap_or(shape[dim])
    }

    /// The stride of dimension `dim` when a row-major array of `shape` backs this memref.
    pub fn stride(&self, shape: &[u64], dim: usize) -> i64 {
        let row_major =
            || shape[dim + 1..].iter().fold(1_i64, |stride, &size| stride.wrapping_mul(size as i64));
        self.strides.get(dim).copied().flatten().unwrap_or_else(row_major)
    }
}

/// A parameter as compiled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CodeParam {
    /// In bytes.
    pub size: u64,
    /// In bytes.
    pub align: u64,
    /// Whether the code takes it as a pointer to global memory.
    pub is_pointer: bool,
    /// Where its bytes come from. If it is wider than that, the rest are zero.
    pub source: Source,
}

impl CodeParam {
    /// One that is not a pointer.
    pub fn new(size: u64, align: u64, source: Source) -> Self {
        Self { size, align, is_pointer: false, source }
    }
}
