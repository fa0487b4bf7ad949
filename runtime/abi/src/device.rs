//! What a device is and what it can do.

use std::fmt;

use kopt_workarounds::{Driver, Version, Workaround};

/// The address of every allocation is a multiple of this.
pub const BUFFER_ALIGNMENT: u64 = 256;

/// The bytes at [`Source::GridWorkspace`](crate::Source::GridWorkspace).
pub const GRID_WORKSPACE_BYTES: u64 = kopt_dialects::mem::GridWorkspace::SIZE;

/// The kind of device that is the interpreter, and the target of its programs.
pub const INTERPRETER: &str = "interp";

/// The variable `void (*kopt_pause_hook)(void)`, which host code has if it may spin. Unless it is null, a workgroup
/// calls it now and then while it waits.
pub const PAUSE_HOOK: &str = "kopt_pause_hook";

/// The chips of the host: the levels of the x86-64 ABI, each with more than the last.
pub const X86_LEVELS: [&str; 4] = ["x86-64", "x86-64-v2", "x86-64-v3", "x86-64-v4"];

/// A description of a device, to compile for and to list.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct DeviceInfo {
    /// Its kind, which is the name of the target whose code it runs.
    pub target: String,
    /// What its driver calls it.
    pub name: String,
    /// Its driver.
    pub driver: DriverInfo,
    /// The chip to compile for, such as `sm_90`; empty where the target has none.
    pub chip: String,
    /// What it has, in the words of `--features`.
    pub features: Vec<String>,
    /// The subgroup sizes that it can give, its default first. Empty if the driver chooses one for each
    /// launch, which is then checked.
    pub subgroup_sizes: Vec<u32>,
    /// The largest launch and buffer.
    pub limits: Limits,
}

impl DeviceInfo {
    /// A device without optional features or limits.
    pub fn new(target: impl Into<String>, name: impl Into<String>) -> Self {
        Self { target: target.into(), name: name.into(), ..Self::default() }
    }
}

/// The largest launch and buffer that a device takes. The default is no limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// Workgroups in each dimension.
    pub grid: [u32; 3],
    /// Work-items of a workgroup in each dimension.
    pub block: [u32; 3],
    /// Work-items of a workgroup in all.
    pub block_items: u32,
    /// Static and dynamic workgroup memory together.
    pub workgroup_bytes: u64,
    /// The size of one buffer.
    pub buffer_bytes: u64,
    /// The workgroups that are sure to run at once, as those of a cooperative kernel must.
    pub resident_workgroups: u64,
    /// The work-items of all those together.
    pub resident_items: u64,
}

impl Limits {
    /// How many workgroups of so many work-`items` are sure to run at once.
    pub fn resident(&self, items: u32) -> u64 {
        self.resident_workgroups.min(self.resident_items / u64::from(items.max(1)))
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            grid: [u32::MAX; 3],
            block: [u32::MAX; 3],
            block_items: u32::MAX,
            workgroup_bytes: u64::MAX,
            buffer_bytes: u64::MAX,
            resident_workgroups: u64::MAX,
            resident_items: u64::MAX,
        }
    }
}

/// The software that runs a device.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct DriverInfo {
    /// What it calls itself.
    pub name: String,
    /// Its major and minor version; zeros if it tells none.
    pub version: Version,
    /// All that it says of its build.
    pub build: String,
    /// Which driver of the table of workarounds it is, if any.
    pub known_as: Option<Driver>,
}

impl DriverInfo {
    /// The driver `name`. Its version is the first number with a dot in `build`, as in `Mesa 22.3.6 (LLVM 15.0.6)`.
    pub fn new(name: impl Into<String>, build: impl Into<String>, known_as: Option<Driver>) -> Self {
        let build = build.into();
        let version = |number: &str| {
            let mut parts = number.split('.').map(str::parse);
            Some([parts.next()?.ok()?, parts.next()?.ok()?])
        };
        let version = build.split(|c: char| !c.is_ascii_digit() && c != '.').find_map(version);
        Self { name: name.into(), version: version.unwrap_or_default(), build, known_as }
    }

    /// That of the devices which kopt drives itself.
    pub fn own() -> Self {
        Self::new("kopt", env!("CARGO_PKG_VERSION"), None)
    }

    /// Whether it has the bug that `workaround` avoids.
    pub fn needs(&self, workaround: Workaround) -> bool {
        self.known_as.is_some_and(|driver| workaround.affects(driver, self.version))
    }
}

impl fmt::Display for DriverInfo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [major, minor] = self.version;
        write!(f, "{} {major}.{minor}", self.name)
    }
}

#[cfg(test)]
mod tests {
    use super::DriverInfo;

    #[test]
    fn the_version_is_the_first_dotted_number() {
        for (build, version) in [
            ("Mesa 22.3.6 (LLVM 15.0.6)", [22, 3]),
            ("580.82.07", [580, 82]),
            ("x86 build 7.1-pre main-0-g1a2b", [7, 1]),
            ("unknown.", [0, 0]),
        ] {
            assert_eq!(DriverInfo::new("driver", build, None).version, version);
        }
    }
}
