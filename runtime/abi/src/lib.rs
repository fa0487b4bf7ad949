//! What compiled kernels and the runtime agree on: programs and their bundles, the kernel state, and the
//! description of a device.

mod assumptions;
mod bundle;
mod device;
mod error;
mod exception;
mod kernel;
mod lookup;
pub mod printf;
mod program;
pub mod state;

pub use assumptions::{Argument, Assumptions, BufferUse, SpecializedLaunch};
pub use device::{BUFFER_ALIGNMENT, DeviceInfo, DriverInfo, INTERPRETER, Limits, PAUSE_HOOK, X86_LEVELS};
pub use error::{Error, ErrorKind, Result};
pub use exception::ExceptionSite;
pub use kernel::{CodeParam, Kernel, MemRef, Param, Scalar, WorkgroupRange};
pub use kopt_dialects::launch::Source;
pub use kopt_ir::Frame;
pub use lookup::{find_kernel, find_variable, suggestion};
pub use program::{Data, Ir, LiteralAddress, Program, Variable};
