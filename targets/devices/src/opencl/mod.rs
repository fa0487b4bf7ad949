//! The opencl device.

use kopt_launch::{Device, Error, Result};

pub(crate) fn open(_index: usize) -> Result<Box<dyn Device>> {
    Err(Error::unavailable("this build has no opencl device"))
}
