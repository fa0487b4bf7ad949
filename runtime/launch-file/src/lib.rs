//! Running compiled kernels: launch files, buffers, programs, and what a device has to provide.
//!
//! Nothing here knows the IR or LLVM, so a [`Program`] runs on a machine that has neither.

mod arguments;
mod buffer;
mod check;
mod device;
mod document;
mod launch_file;
mod npy;
mod runner;
mod state;
mod validate;

pub use buffer::{Buffer, Element};
pub use device::{Contents, Device, Dispatch};
pub use kopt_abi::{
    Argument, Assumptions, BUFFER_ALIGNMENT, BufferUse, CodeParam, Data, DeviceInfo, DriverInfo, Error,
    ErrorKind, ExceptionSite, Frame, Kernel, Limits, MemRef, Param, Program, Result, Scalar, Source,
    SpecializedLaunch,
};
pub use launch_file::{Arg, Launch, LaunchFile};
pub use runner::{Outcome, RunOptions, run};
