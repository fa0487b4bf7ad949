//! Which libLLVM compiles, as a part of keys.
//!
//! Loading the library takes far longer than a hit does. So a folder remembers which file each search for it found,
//! and a process that finds all its entries there never loads it.

use std::ffi::OsString;
use std::path::Path;

use super::Cache;
use super::key::KeyBuilder;

/// The variables that steer the search.
const VARIABLES: [&str; 3] = ["KOPT_LLVM", "LD_LIBRARY_PATH", "RUSTUP_TOOLCHAIN"];
/// It changes when a library is installed.
const SYSTEM_LIBRARIES: &str = "/etc/ld.so.cache";

/// The size and the time of the file at `path`.
fn stamp(path: &Path) -> String {
    format!("{:?}", path.metadata().ok().map(|file| (file.len(), file.modified().ok())))
}

/// The stamp of the library at `path`, and on the next line that path.
fn identity(path: &Path) -> String {
    format!("{}\n{}", stamp(path), path.display())
}

impl Cache {
    /// Text that differs between any two libraries.
    pub(super) fn llvm_identity(&self) -> &str {
        self.llvm.get_or_init(|| {
            let settings: [Option<OsString>; _] = VARIABLES.map(std::env::var_os);
            let search = KeyBuilder::new("llvm")
                .with(format!("{settings:?}"))
                .with(stamp(SYSTEM_LIBRARIES.as_ref()))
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
        })
    }
}
