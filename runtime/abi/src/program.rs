//! Compiled code, with all that a launch needs to know about it.

use std::any::Any;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{ExceptionSite, Frame, Kernel, Specializer};

/// What a bundle holds.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Program {
    /// The name of the target, which is also the kind of device that runs the code.
    pub target: String,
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
    /// The globals that the host may read and write.
    #[serde(default)]
    pub variables: Vec<Variable>,
    /// The literal addresses that the kernels access. Each must lie in a live buffer at every launch.
    #[serde(default)]
    pub addresses: Vec<LiteralAddress>,
    /// What the interpreter runs in place of code. A bundle cannot hold it.
    #[serde(skip)]
    pub ir: Option<Ir>,
    /// What the runtime asks for faster code, once a kernel is launched often. A bundle cannot hold it.
    #[serde(skip)]
    pub specializer: Option<Specializer>,
}

/// A global that the host may read and write between launches.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Variable {
    /// Its name in the input, which may be mangled.
    pub name: String,
    /// Its name in the code.
    pub symbol: String,
    /// In bytes.
    pub size: u64,
    /// Where it starts in the program's [`Data`], if the code does not hold it.
    pub offset: Option<u64>,
}

impl Variable {
    /// A variable with these fields.
    pub fn new(name: impl Into<String>, symbol: impl Into<String>, size: u64, offset: Option<u64>) -> Self {
        Self { name: name.into(), symbol: symbol.into(), size, offset }
    }
}

/// An address that stands in the code as a number, as that of an array which a Python or Julia kernel has captured.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LiteralAddress {
    /// The number.
    pub address: u64,
    /// The source stack of an access through it, innermost first.
    pub frames: Vec<Frame>,
}

impl LiteralAddress {
    /// An access through `address` at `frames`.
    pub fn new(address: u64, frames: Vec<Frame>) -> Self {
        Self { address, frames }
    }
}

/// A module of IR, in a type that only the interpreter knows. Clones share it, and are equal.
#[derive(Clone, Debug)]
pub struct Ir(Arc<dyn Any + Send + Sync>);

impl Ir {
    /// Wraps `module`.
    pub fn new(module: impl Any + Send + Sync) -> Self {
        Self(Arc::new(module))
    }

    /// The module, if it is a `T`.
    pub fn get<T: Any + Send + Sync>(&self) -> Option<Arc<T>> {
        self.0.clone().downcast().ok()
    }
}

impl PartialEq for Ir {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

/// Memory that the runtime sets up once, and passes to the parameters of [`crate::Source::Data`].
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

impl AsRef<[Program]> for Program {
    fn as_ref(&self) -> &[Program] {
        std::slice::from_ref(self)
    }
}
