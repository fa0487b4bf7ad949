//! Devices as `kopt-run` lists them.

use std::process::{Command, ExitCode};

use kopt_abi::DeviceInfo;

use crate::activity::Activity;
use crate::{Error, Result};

/// Asks for each kind in a process of its own: two drivers that bring different LLVMs can crash each other.
pub(super) fn list_each_kind() -> Result<ExitCode> {
    for kind in kopt_devices::KINDS {
        let ask = |program| Command::new(program).args(["--list-devices", "--device", kind]).status();
        // A driver that crashes has been reported by that process, and does not hide the others.
        super::process::own_program()
            .and_then(ask)
            .map_err(|error| Error::refused(format!("cannot list devices: {error}")))?;
    }
    Ok(ExitCode::SUCCESS)
}

/// What `--list-devices` says of the devices of one kind.
pub(super) fn describe(kind: &str) -> String {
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
        if kind == kopt_abi::INTERPRETER {
            continue;
        }
        text += &format!(
            "  workgroups: up to {} work-items and {} bytes\n",
            limits.block_items, limits.workgroup_bytes
        );
    }
    text
}
