//! Running compiled kernels: launch files, buffers, programs, and what a device has to provide.
//!
//! Nothing here knows the IR or LLVM, so a [`Program`] runs on a machine that has neither.

mod device;
mod error;
mod program;
pub mod state;

pub use device::{BUFFER_ALIGNMENT, Contents, Device, DeviceInfo, Dispatch, Limits};
pub use error::{Error, ErrorKind, Result};
pub use program::{
    Argument, Assumptions, BufferUse, ExceptionSite, Frame, Kernel, MemRef, Param, Program, Scalar, Slot,
    Source, SpecializedLaunch, Target,
};
