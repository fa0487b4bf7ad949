//! Devices as `kopt-run` lists them, and watches over their drivers.

use std::process::{Command, ExitCode};

use kopt_launch::{Device, DeviceInfo, Dispatch, Program};

use crate::activity::Activity;
use crate::run::INTERPRETER;
use crate::{Error, Result};

/// Asks for each kind in a process of its own: two drivers that bring different LLVMs can crash each other.
pub(super) fn list_each_kind() -> Result<ExitCode> {
    for kind in [INTERPRETER].iter().chain(kopt_devices::KINDS).copied() {
        let ask = |program| Command::new(program).args(["--list-devices", "--device", kind]).status();
        // A driver that crashes has been reported by that process, and does not hide the others.
        std::env::current_exe()
            .and_then(ask)
            .map_err(|error| Error::refused(format!("cannot list devices: {error}")))?;
    }
    Ok(ExitCode::SUCCESS)
}

/// What `--list-devices` says of the devices of one kind.
pub(super) fn describe(kind: &str) -> String {
    if kind == INTERPRETER {
        return format!("{INTERPRETER} 0: the interpreter\n");
    }
    let mut text = String::new();
    for (index, device) in Activity::Driver.during(|| kopt_devices::list(kind)).into_iter().enumerate() {
        let DeviceInfo { target, name, driver, chip, features, subgroup_sizes, limits, .. } = device;
        text += &format!("{target} {index}: {name}{}{chip}\n", if chip.is_empty() { "" } else { ", " });
        text += &format!("  driver: {driver}\n");
        if !features.is_empty() {
            text += &format!("  features: {}\n", features.join(", "));
        }
        if !subgroup_sizes.is_empty() {
            text += &format!("  subgroup sizes: {subgroup_sizes:?}\n");
        }
        text += &format!(
            "  workgroups: up to {} work-items and {} bytes\n",
            limits.block_items, limits.workgroup_bytes
        );
    }
    text
}

/// A device that tells the supervising process whether it is running the driver's code or the user's.
pub(super) struct Announced(pub Box<dyn Device>);

impl Device for Announced {
    fn info(&self) -> DeviceInfo {
        self.0.info()
    }

    fn clear(&mut self) {
        Activity::Driver.during(|| self.0.clear());
    }

    fn load(&mut self, program: &Program) -> kopt_launch::Result<()> {
        Activity::Driver.during(|| self.0.load(program))
    }

    fn allocate(&mut self, size: u64, contents: kopt_launch::Contents<'_>) -> kopt_launch::Result<u64> {
        Activity::Driver.during(|| self.0.allocate(size, contents))
    }

    fn write(&mut self, address: u64, bytes: &[u8]) -> kopt_launch::Result<()> {
        Activity::Driver.during(|| self.0.write(address, bytes))
    }

    fn read(&mut self, address: u64, bytes: &mut [u8]) -> kopt_launch::Result<()> {
        Activity::Driver.during(|| self.0.read(address, bytes))
    }

    fn launch(&mut self, dispatch: &Dispatch<'_>) -> kopt_launch::Result<std::time::Duration> {
        Activity::Kernel.during(|| self.0.launch(dispatch))
    }

    fn take_output(&mut self) -> Vec<u8> {
        self.0.take_output()
    }
}
