//! Running compiled kernels: launch files, buffers, programs, and what a device has to provide.
//!
//! Nothing here knows the IR or LLVM, so a [`Program`] runs on a machine that has neither.

mod arguments;
mod buffer;
mod bundle;
mod check;
mod device;
mod document;
mod error;
mod launch_file;
mod npy;
mod program;
mod runner;
mod state;
mod validate;

pub use buffer::{Buffer, Element};
pub use device::{BUFFER_ALIGNMENT, Contents, Device, DeviceInfo, Dispatch, Limits};
pub use error::{Error, ErrorKind, Result};
pub use launch_file::{Arg, Launch, LaunchFile};
pub use program::{
    Argument, Assumptions, BufferUse, Data, ExceptionSite, Frame, Kernel, MemRef, Param, Program, Scalar,
    Slot, Source, SpecializedLaunch, Target,
};
pub use runner::{Outcome, RunOptions, run};
