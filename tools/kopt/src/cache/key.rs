//! The names of cache entries.

use std::path::PathBuf;
use std::sync::LazyLock;

/// A hash of all that a result depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Key(pub(super) blake3::Hash);

/// Gathers the parts of a [`Key`]. Which build of kopt is running is always one of them.
#[derive(Clone)]
pub(super) struct KeyBuilder(blake3::Hasher);

impl KeyBuilder {
    /// Starts the key of an entry of this `kind`.
    pub(super) fn new(kind: &str) -> Self {
        Self(blake3::Hasher::new()).with(&*BUILD).with(kind)
    }

    /// Adds a part. Each is counted, so that no two lists of parts run together alike.
    pub(super) fn with(mut self, part: impl AsRef<[u8]>) -> Self {
        self.0.update(&part.as_ref().len().to_le_bytes()).update(part.as_ref());
        self
    }

    /// The key.
    pub(super) fn finish(&self) -> Key {
        Key(self.0.finalize())
    }
}

/// Two builds of one version may differ, and so may the passes that a program adds. The size and time
/// of the file that holds this code tell them apart.
static BUILD: LazyLock<String> = LazyLock::new(|| {
    let file = own_file().and_then(|path| std::fs::metadata(path).ok());
    // A build that cannot be identified shares nothing with other processes.
    let stamp = file.and_then(|file| Some((file.len(), file.modified().ok()?)));
    let stamp = stamp.unwrap_or_else(|| (std::process::id().into(), std::time::SystemTime::now()));
    format!("{} {stamp:?}", env!("CARGO_PKG_VERSION"))
});

/// The executable or shared library that this function is in.
fn own_file() -> Option<PathBuf> {
    let Ok(maps) = std::fs::read_to_string("/proc/self/maps") else { return std::env::current_exe().ok() };
    let here = own_file as fn() -> _ as usize;
    maps.lines().find_map(|line| {
        let (start, end) = line.split_once(' ')?.0.split_once('-')?;
        let range = usize::from_str_radix(start, 16).ok()?..usize::from_str_radix(end, 16).ok()?;
        range.contains(&here).then(|| line.find('/').map(|path| line[path..].into()))?
    })
}
