//! What compiled kernels and the runtime agree on: programs and their bundles, the kernel state, and the
//! description of a device.

mod assumptions;
mod bundle;
mod device;
mod error;
mod exception;
pub mod image;
mod kernel;
mod lookup;
pub mod message;
pub mod printf;
mod program;
mod specializer;
pub mod state;

pub use assumptions::{Argument, Assumptions, BufferUse, SpecializedLaunch};
pub use device::{
    BUFFER_ALIGNMENT, DeviceInfo, DriverInfo, GRID_WORKSPACE_BYTES, INTERPRETER, Limits, PAUSE_HOOK,
    X86_LEVELS,
};
pub use error::{Error, ErrorKind, Result};
pub use exception::ExceptionSite;
pub use kernel::{CodeParam, Kernel, MemRef, Param, Scalar, WorkgroupRange};
pub use kopt_dialects::launch::Source;
pub use kopt_ir::Frame;
pub use lookup::{find_kernel, find_variable, suggestion};
pub use program::{Data, Ir, LiteralAddress, Program, Variable};
pub use specializer::Specializer;

/// The library function by which code on the `host` device calls back into its launcher. It takes a [`HostCallback`]
/// and that function's arguments, and gives its result.
pub const HOST_CALLBACK: &str = "kopt_call_back";

/// A function of the launcher. What its three words and its result mean is between it and the code.
pub type HostCallback = extern "C" fn(u64, u64, u64) -> u64;
