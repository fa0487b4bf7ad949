//! The names of cache entries.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

/// A hash of all that a result depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Key(pub(super) blake3::Hash);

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

    /// Adds which static `item` is. Its distance from one of ours is the same in each run of a build.
    pub(super) fn with_static<T>(self, item: &'static T) -> Self {
        self.with(std::ptr::from_ref(item).addr().wrapping_sub((&raw const BUILD).addr()).to_le_bytes())
    }

    /// The key.
    pub(super) fn finish(&self) -> Key {
        Key(self.0.finalize())
    }
}

/// Two builds of one version may differ, and so may the passes that a program adds. The stamp of
/// the file that holds this code tells them apart.
static BUILD: LazyLock<String> = LazyLock::new(|| {
    // A build that cannot be identified shares nothing with other processes.
    let unique = || format!("{} {:?}", std::process::id(), std::time::SystemTime::now());
    format!(
        "{} {}",
        env!("CARGO_PKG_VERSION"),
        own_file().and_then(|path| stamp(&path)).unwrap_or_else(unique)
    )
});

/// Text that changes with the file at `path`: its size, and its build ID or else its time. Copies that were installed
/// on several machines have the same ID, and so share a cache folder.
pub(super) fn stamp(path: &Path) -> Option<String> {
    let file = File::open(path).ok()?;
    let metadata = file.metadata().ok()?;
    Some(match build_id(file) {
        Some(id) => format!("{} {id:02x?}", metadata.len()),
        None => format!("{} {:?}", metadata.len(), metadata.modified().ok()?),
    })
}

/// The linker's hash of an ELF file. Its note is in the first page, so that a core dump has it.
fn build_id(file: File) -> Option<Vec<u8>> {
    let mut page = Vec::new();
    file.take(4096).read_to_end(&mut page).ok()?;
    // A note is the sizes of its name and its value, its type, its name and its value.
    let header = page.strip_prefix(b"\x7fELF")?.windows(16).position(|note| {
        note.starts_with(&4_u32.to_le_bytes()) && note.ends_with(b"\0\0\0\x03\0\0\0GNU\0")
    })?;
    let note = &page[header + 4..];
    note[16..].get(..note[4].into()).map(<[u8]>::to_vec)
}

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
