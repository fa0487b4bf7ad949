//! Which libLLVM compiles, as a part of keys.
//!
//! Loading the library takes far longer than a hit does. So a folder remembers which file each search for it found,
//! and a process that finds all its entries there never loads it.

use std::ffi::OsString;
use std::path::Path;

use kopt_libllvm::BUNDLED_FOLDER;

use super::Cache;
use super::key::{KeyBuilder, stamp};

/// The variables that steer the search.
const VARIABLES: [&str; 3] = ["KOPT_LLVM", "LD_LIBRARY_PATH", "RUSTUP_TOOLCHAIN"];
/// It changes when a library is installed.
const SYSTEM_LIBRARIES: &str = "/etc/ld.so.cache";

/// The stamp of the library at `path`, and on the next line that path.
fn identity(path: &Path) -> String {
    // A package's own library is the same wherever and whenever this build of kopt was installed.
    let is_bundled = path.exists() && path.parent().is_some_and(|folder| folder.ends_with(BUNDLED_FOLDER));
    let stamp = if is_bundled { Some(BUNDLED_FOLDER.to_owned()) } else { stamp(path) };
    format!("{}\n{}", stamp.unwrap_or_default(), path.display())
}

impl Cache {
    /// Text that differs between any two libraries.
    pub(super) fn llvm_identity(&self) -> &str {
        let identity = self.llvm.get_or_init(|| {
            let settings: [Option<OsString>; _] = VARIABLES.map(std::env::var_os);
            let search = KeyBuilder::new("llvm")
                .with(format!("{settings:?}"))
                .with(stamp(SYSTEM_LIBRARIES.as_ref()).unwrap_or_default())
                .finish();
            let remembered =
                self.folder.as_ref().and_then(|folder| String::from_utf8(folder.read(search)?).ok());
            let is_current = |known: &String| {
                known.split_once('\n').is_some_and(|(_, path)| identity(path.as_ref()) == *known)
            };
            remembered.filter(is_current).unwrap_or_else(|| match crate::llvm_info() {
                Ok(info) => {
                    let found = identity(&info.path);
                    self.folder.as_ref().inspect(|folder| folder.write(search, found.as_bytes()));
                    found
                }
                Err(error) => error.to_string(),
            })
        });
        identity.lines().next().unwrap_or_default()
    }
}
