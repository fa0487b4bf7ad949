//! Compiled code, with all that a launch needs to know about it.

use serde::{Deserialize, Serialize};

use crate::{ExceptionSite, Kernel};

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
