//! Compiled code, with all that a launch needs to know about it.
//!
//! A kernel is described twice. Its [`Param`]s are what the user wrote, and a launch file is checked
//! against them. Its [`Slot`]s are what the code takes, each saying where its bytes come from. So the
//! compiler may split, drop and add parameters without the runner knowing why.

use std::fmt;

use serde::{Deserialize, Serialize};

/// The kind of code in a [`Program`], and of the device that runs it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Target {
    /// PTX text.
    Cuda,
    /// An AMD code object.
    Amdgpu,
    /// SPIR-V in the Kernel model.
    Opencl,
    /// SPIR-V in the Shader model.
    Vulkan,
    /// A native object.
    #[default]
    Host,
    /// No code: the interpreter holds the IR itself.
    Interp,
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Cuda => "cuda",
            Self::Amdgpu => "amdgpu",
            Self::Opencl => "opencl",
            Self::Vulkan => "vulkan",
            Self::Host => "host",
            Self::Interp => "interp",
        })
    }
}

/// What a bundle holds.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Program {
    /// The kind of code.
    pub target: Target,
    /// The chip that it was compiled for, such as `sm_90`; empty where the target has none.
    pub chip: String,
    /// The code. A bundle stores it raw, after the description.
    #[serde(skip)]
    pub code: Vec<u8>,
    /// The features that a device must list in [`crate::DeviceInfo::features`].
    pub features: Vec<String>,
    /// The subgroup size that the kernels rely on.
    pub subgroup_size: Option<u32>,
    /// The bytes of device heap to provide to kernels that take the state.
    pub heap_size: u64,
    /// The entry points.
    pub kernels: Vec<Kernel>,
    /// The places that throw, indexed by the first word of the kernel state minus one.
    pub sites: Vec<ExceptionSite>,
    /// The `printf` formats, indexed by the first word of a print record.
    pub formats: Vec<String>,
    /// Global variables, for a target whose code cannot hold them.
    pub data: Option<Data>,
}

/// Memory that the runner sets up once, and passes to the slots of [`Source::Data`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Data {
    /// The initial contents.
    pub bytes: Vec<u8>,
    /// The offsets of the `u64` words to which the address of the data is added.
    pub relocations: Vec<u64>,
}

impl Data {
    /// Data with these contents and relocations.
    pub fn new(bytes: Vec<u8>, relocations: Vec<u64>) -> Self {
        Self { bytes, relocations }
    }
}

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
    pub slots: Vec<Slot>,
    /// The bytes of workgroup memory that it declares.
    pub workgroup_bytes: u64,
    /// The only workgroup size that it may be launched with.
    pub required_block: Option<[u32; 3]>,
    /// The only grid that it may be launched with.
    pub required_grid: Option<[u32; 3]>,
    /// The most work-items that a workgroup may have.
    pub max_block_items: Option<u32>,
    /// What `--specialize` let the compiler assume.
    pub assumptions: Option<Assumptions>,
}

impl Kernel {
    /// A kernel that has this name in the source and in the code, and asks nothing more of a launch.
    pub fn new(name: impl Into<String>, params: Vec<Param>, slots: Vec<Slot>) -> Self {
        let name = name.into();
        Self { symbol: name.clone(), name, params, slots, ..Self::default() }
    }

    /// `module::name`, or the name alone where there was no module.
    pub(crate) fn qualified_name(&self) -> String {
        match &self.module {
            Some(module) => format!("{module}::{}", self.name),
            None => self.name.clone(),
        }
    }

    /// The offset of each slot in a C struct of all the slots, and the offset past the last one.
    pub fn slot_offsets(&self) -> (Vec<usize>, usize) {
        let mut end = 0_usize;
        let place = |slot: &Slot| {
            let offset = end.next_multiple_of(slot.align.max(1) as usize);
            end = offset + slot.size as usize;
            offset
        };
        let offsets = self.slots.iter().map(place).collect();
        (offsets, end)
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
    /// Takes a number. An `i64` takes a buffer too.
    Scalar(Scalar),
    /// Takes a struct, which may be empty, or anything else of this size.
    ByValue {
        /// In bytes.
        size: u64,
        /// In bytes.
        align: u64,
    },
}

impl fmt::Display for Param {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Pointer => f.write_str("a buffer"),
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
}

/// A parameter as compiled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Slot {
    /// In bytes.
    pub size: u64,
    /// In bytes.
    pub align: u64,
    /// Whether the code takes it as a pointer to global memory.
    pub is_pointer: bool,
    /// Where its bytes come from.
    pub source: Source,
}

impl Slot {
    /// A slot that is not a pointer.
    pub fn new(size: u64, align: u64, source: Source) -> Self {
        Self { size, align, is_pointer: false, source }
    }
}

/// Where the bytes of a [`Slot`] come from. A slot that is wider than its source is filled with zeros.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the fields are described with their variants")]
#[non_exhaustive]
pub enum Source {
    /// The bytes of parameter `param`, from `offset` on.
    Bytes { param: u32, offset: u64 },
    /// The size of dimension `dim` of memref parameter `param`.
    Dim { param: u32, dim: u32 },
    /// The stride of dimension `dim` of memref parameter `param`, in elements.
    Stride { param: u32, dim: u32 },
    /// The offset of memref parameter `param`, in elements.
    Offset { param: u32 },
    /// The address of the kernel state.
    State,
    /// The address of the program's [`Data`].
    Data,
    /// The start of dynamic workgroup memory. The runner gives zeros, and the device does the rest.
    DynamicWorkgroup,
}

/// What a specialized kernel takes for granted. The runner checks all of it before each launch.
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

/// The value of one parameter.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Argument {
    /// Its bytes in C layout, with zeros in place of buffer addresses.
    pub bytes: Vec<u8>,
    /// The buffers whose addresses go into those bytes.
    pub buffers: Vec<BufferUse>,
    /// For a memref, the size of each dimension.
    pub shape: Vec<u64>,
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

/// A place in the code that throws.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ExceptionSite {
    /// The class of exception, such as `bounds`.
    pub kind: String,
    /// What the source says about it; may be empty.
    pub message: String,
    /// The source stack, innermost first.
    pub frames: Vec<Frame>,
}

impl ExceptionSite {
    /// The site of an exception of this kind.
    pub fn new(kind: impl Into<String>, message: impl Into<String>, frames: Vec<Frame>) -> Self {
        Self { kind: kind.into(), message: message.into(), frames }
    }
}

/// One level of a source stack.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Frame {
    /// May be empty.
    pub function: String,
    /// May be empty.
    pub file: String,
    /// From 1; 0 if unknown.
    pub line: u32,
    /// From 1; 0 if unknown.
    pub column: u32,
}

impl Frame {
    /// A place in `function`.
    pub fn new(function: impl Into<String>, file: impl Into<String>, line: u32, column: u32) -> Self {
        Self { function: function.into(), file: file.into(), line, column }
    }
}

impl fmt::Display for Frame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.function.is_empty() {
            write!(f, "{} at ", self.function)?;
        }
        f.write_str(if self.file.is_empty() { "an unknown place" } else { &self.file })?;
        [self.line, self.column].iter().take_while(|&&n| n != 0).try_for_each(|n| write!(f, ":{n}"))
    }
}
