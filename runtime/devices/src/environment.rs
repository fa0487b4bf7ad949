//! The driver bugs that only the environment can steer a driver around.

use kopt_abi::{DriverInfo, Error, Result};
use kopt_workarounds::{Remedy, Workaround};

/// The environment variables that a driver needs to run kernels rightly, each with its value.
///
/// The library never sets them, since that is unsound once a program has threads: set them before it has any. A
/// device that needs them refuses to load a program while one has no value. Today that is PoCL on a processor.
pub const ENVIRONMENT: &[(&str, &str)] = {
    const FOUND: ([(&str, &str); Workaround::ALL.len()], usize) = {
        let mut variables = [("", ""); _];
        let mut count = 0;
        let mut rest = Workaround::ALL;
        while let [workaround, later @ ..] = rest {
            if let Remedy::Environment(name, value) = workaround.entry().remedy {
                variables[count] = (name, value);
                count += 1;
            }
            rest = later;
        }
        (variables, count)
    };
    FOUND.0.split_at(FOUND.1).0
};

/// Refuses a driver that runs with its defaults. Any value will do, since whoever sets one has chosen it.
pub(crate) fn check(driver: &DriverInfo) -> Result<()> {
    let missing = |workaround: &Workaround| match workaround.entry().remedy {
        Remedy::Environment(name, value) if driver.needs(*workaround) && std::env::var_os(name).is_none() => {
            Some(format!("{name}={value}"))
        }
        _ => None,
    };
    let settings: Vec<_> = Workaround::ALL.iter().filter_map(missing).collect();
    if settings.is_empty() {
        return Ok(());
    }
    Err(Error::unavailable(format!(
        "{}'s defaults give wrong results or abort on some kernels; start this program with {}",
        driver.name,
        settings.join(" ")
    )))
}
