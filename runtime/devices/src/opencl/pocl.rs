//! The faults of PoCL 7.1 on processors that only the environment can steer it around.

use kopt_launch::{Error, Result};

/// The environment variables that a driver needs to run kernels rightly, each with its value.
///
/// The library never sets them, since that is unsound once a program has threads: set them before it has any. A
/// device that needs them refuses to load a program while one has no value. Today that is PoCL on a processor.
pub const ENVIRONMENT: &[(&str, &str)] = &[
    // How PoCL splits a kernel at its barriers. The default aborts on some valid loops of barriers ("Could not find a
    // dominating alternative variable"), and a value loaded before a barrier can become what was stored there since.
    ("POCL_WORK_GROUP_METHOD", "cbs"),
    // Whether PoCL adds barriers of its own to the loops of a kernel that has none, which can end in the same abort.
    ("POCL_FORCE_PARALLEL_OUTER_LOOP", "0"),
];

/// Refuses PoCL's defaults. Any value will do, since whoever sets one has chosen it.
pub(super) fn check_environment() -> Result<()> {
    let unset = ENVIRONMENT.iter().filter(|(name, _)| std::env::var_os(name).is_none());
    let settings: Vec<_> = unset.map(|(name, value)| format!("{name}={value}")).collect();
    if settings.is_empty() {
        return Ok(());
    }
    Err(Error::unavailable(format!(
        "PoCL's defaults give wrong results or abort on some kernels; start this program with {}",
        settings.join(" ")
    )))
}
