//! Launch files and `.npy` arrays: a run of kernels as text, on top of the runtime.

mod arguments;
mod buffer;
mod document;
mod images;
mod launch_file;
mod npy;
mod output;
mod runner;
mod validate;

pub use buffer::Buffer;
pub use images::Image;
pub use kopt_abi::{
    Argument, Assumptions, BUFFER_ALIGNMENT, BufferUse, CodeParam, Data, DeviceInfo, DriverInfo, Error,
    ErrorKind, ExceptionSite, Frame, Kernel, Limits, MemRef, Param, Program, Result, Scalar, Source,
    SpecializedLaunch,
};
pub use kopt_runtime::{Device, Element};
pub use launch_file::{Arg, Launch, LaunchFile, Variable};
pub use output::replace_file;
pub use runner::{Outcome, Run, RunOptions, run};
