//! The objects of `kopt::runtime`.

mod arguments;
mod device;
mod dlpack;
mod kernel;
mod stream;
mod view;

pub(crate) use arguments::Number;
pub(crate) use device::{Device, Memory, environment};
pub(crate) use dlpack::{from_dlpack, to_dlpack};
pub(crate) use kernel::{Kernel, Loaded};
pub(crate) use stream::{Event, Stream, forget_devices, is_forked};
pub(crate) use view::View;
