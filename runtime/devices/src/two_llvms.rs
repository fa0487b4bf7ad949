//! Keeps PoCL and lavapipe out of one process where each brings an LLVM of its own.
//!
//! The dynamic loader keeps one copy of each static variable of a C++ template, whatever library it is in. So the LLVM
//! that is loaded second works on the first one's, and crashes when it compiles.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

use kopt_abi::{Error, Result};
use kopt_runtime::Device;
use kopt_workarounds::Driver;

/// The drivers whose opening has loaded an LLVM, each with that file, in the order of loading.
static BROUGHT: Mutex<Vec<(Driver, String)>> = Mutex::new(Vec::new());

/// The device that `open` gives, unless its LLVM came after another driver's.
pub(crate) fn open_alone(open: impl FnOnce() -> Result<Device>) -> Result<Device> {
    let mut brought = BROUGHT.lock().unwrap_or_else(PoisonError::into_inner);
    let before = loaded();
    let device = open()?;
    let Some(driver @ (Driver::Pocl | Driver::Lavapipe)) = device.info().driver.known_as else {
        return Ok(device);
    };
    brought.extend(loaded().difference(&before).map(|file| (driver, file.clone())));
    match (brought.first(), brought.iter().find(|(other, _)| *other == driver)) {
        (Some((first, theirs)), Some((_, own))) if *first != driver => Err(Error::unavailable(format!(
            "{driver} would crash in a process that has used {first}, since they bring different LLVMs ({own} and \
             {theirs}); use each in a process of its own"
        ))),
        _ => Ok(device),
    }
}

fn loaded() -> BTreeSet<String> {
    let maps = std::fs::read_to_string("/proc/self/maps").unwrap_or_default();
    let files = maps.lines().filter_map(|line| Some(line.rsplit_once('/')?.1));
    files.filter(|file| file.starts_with("libLLVM")).map(str::to_owned).collect()
}
