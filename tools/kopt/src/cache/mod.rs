//! A store of compiled results, in memory and perhaps in a folder.
//!
//! A key is a hash of all that a result depends on, so an entry is never stale: it is right, or
//! nobody asks for it. Trouble with the folder is never an error; it costs a recompile.

mod disk;
mod key;
mod levels;
mod llvm;

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, OnceLock, PoisonError};

use indexmap::IndexMap;
use kopt_runtime::BinaryCache;

use self::key::{Key, KeyBuilder};
pub(crate) use self::levels::Entry;

/// The default bound on the entries in memory, in bytes.
const MEMORY_BYTES: usize = 32 << 20;

/// What an entry costs beyond its bytes.
const ENTRY_OVERHEAD: usize = 128;

/// Compiled results by their keys. Many threads may share one, and many processes its folder.
pub struct Cache {
    state: Mutex<State>,
    released: Condvar,
    memory_limit: usize,
    folder: Option<disk::Folder>,
    llvm: OnceLock<String>,
}

#[derive(Default)]
struct State {
    /// Each entry with the time of its last use.
    entries: IndexMap<Key, (Arc<[u8]>, u64)>,
    bytes: usize,
    clock: u64,
    claimed: HashSet<Key>,
    statistics: CacheStatistics,
}

/// What a cache has done so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct CacheStatistics {
    /// The lookups that found an entry.
    pub hits: u64,
    /// The times that code was generated: for a file, or for one kernel with all that it shares state with.
    pub compiles: u64,
}

/// The right to compute the entry of a key. Other threads that want it wait until this is dropped.
struct Claim<'a> {
    cache: &'a Cache,
    key: Key,
}

impl Default for Cache {
    fn default() -> Self {
        Self::in_memory(MEMORY_BYTES)
    }
}

impl Cache {
    /// The usual bound on a cache folder, in bytes.
    pub const FOLDER_BYTES: u64 = 1 << 30;

    /// A cache that keeps at most `bytes` in memory and writes nothing. With 0 it keeps nothing.
    pub fn in_memory(bytes: usize) -> Self {
        Self {
            state: Mutex::default(),
            released: Condvar::new(),
            memory_limit: bytes,
            folder: None,
            llvm: OnceLock::new(),
        }
    }

    /// Also keeps about `bytes` of entries in the folder `path`, which is made when first needed.
    pub fn with_folder(self, path: impl Into<PathBuf>, bytes: u64) -> Self {
        Self { folder: Some(disk::Folder::new(path.into(), bytes)), ..self }
    }

    pub(crate) fn has_folder(&self) -> bool {
        self.folder.is_some()
    }

    /// What it has done so far.
    pub fn statistics(&self) -> CacheStatistics {
        self.state().statistics
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Waits until no other thread is computing the entry of `key`, and keeps others from starting.
    fn claim(&self, key: Key) -> Claim<'_> {
        let state = self.released.wait_while(self.state(), |state| state.claimed.contains(&key));
        state.unwrap_or_else(PoisonError::into_inner).claimed.insert(key);
        Claim { cache: self, key }
    }

    /// The entry of `key`.
    fn get(&self, key: Key) -> Option<Arc<[u8]>> {
        let in_memory = self.state().touch(key);
        let entry = in_memory.or_else(|| {
            let entry: Arc<[u8]> = self.folder.as_ref()?.read(key)?.into();
            self.state().insert(key, entry.clone(), self.memory_limit);
            Some(entry)
        })?;
        self.state().statistics.hits += 1;
        Some(entry)
    }

    /// Stores the entry of `key`.
    fn put(&self, key: Key, entry: Vec<u8>) {
        if let Some(folder) = &self.folder {
            folder.write(key, &entry);
        }
        self.state().insert(key, entry.into(), self.memory_limit);
    }

    /// Notes that code was generated.
    pub(crate) fn count_compile(&self) {
        self.state().statistics.compiles += 1;
    }
}

impl BinaryCache for Cache {
    fn get(&self, key: &[u8; 32]) -> Option<Arc<[u8]>> {
        self.get(KeyBuilder::new("binary").with(key).finish())
    }

    fn put(&self, key: &[u8; 32], binary: Vec<u8>) {
        self.put(KeyBuilder::new("binary").with(key).finish(), binary);
    }
}

impl State {
    fn touch(&mut self, key: Key) -> Option<Arc<[u8]>> {
        self.clock += 1;
        let (entry, used) = self.entries.get_mut(&key)?;
        *used = self.clock;
        Some(entry.clone())
    }

    fn insert(&mut self, key: Key, entry: Arc<[u8]>, limit: usize) {
        let cost = |entry: &[u8]| entry.len() + ENTRY_OVERHEAD;
        self.clock += 1;
        self.bytes += cost(&entry);
        self.bytes -= self.entries.insert(key, (entry, self.clock)).map_or(0, |(old, _)| cost(&old));
        if self.bytes > limit {
            // Making a good deal of room at once keeps sorting rare.
            self.entries.sort_unstable_by(|_, (_, first), _, (_, second)| second.cmp(first));
            while self.bytes > limit / 4 * 3
                && let Some((_, (oldest, _))) = self.entries.pop()
            {
                self.bytes -= cost(&oldest);
            }
        }
    }
}

impl Drop for Claim<'_> {
    fn drop(&mut self) {
        self.cache.state().claimed.remove(&self.key);
        self.cache.released.notify_all();
    }
}

#[cfg(test)]
mod tests {
    use super::key::KeyBuilder;
    use super::*;

    fn key(number: u8) -> Key {
        KeyBuilder::new("test").with([number]).finish()
    }

    #[test]
    fn memory_keeps_what_was_used_last() {
        let cache = Cache::in_memory(8 * (1000 + ENTRY_OVERHEAD));
        for number in 0..50 {
            cache.put(key(number), vec![number; 1000]);
            assert!(cache.get(key(0)).is_some());
        }
        assert!(cache.state().entries.len() <= 8);
        assert!(cache.get(key(1)).is_none());
        assert_eq!(cache.get(key(49)).unwrap()[0], 49);
    }

    #[test]
    fn a_folder_stays_within_its_bound_and_spares_other_files() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("notes.txt"), [0; 50_000]).unwrap();
        for number in 0..60 {
            // A new cache each time, as in separate processes.
            Cache::in_memory(0).with_folder(folder.path(), 20_000).put(key(number), vec![number; 1000]);
        }
        let total: u64 = std::fs::read_dir(folder.path())
            .unwrap()
            .map(|file| file.unwrap().metadata().unwrap().len())
            .sum();
        assert!((50_001..=70_000).contains(&total), "{total}");
    }

    #[test]
    fn an_entry_of_another_version_is_not_read() {
        let folder = tempfile::tempdir().unwrap();
        let cache = Cache::in_memory(0).with_folder(folder.path(), Cache::FOLDER_BYTES);
        cache.put(key(1), vec![7]);
        assert!(cache.get(key(1)).is_some());
        let path = std::fs::read_dir(folder.path()).unwrap().next().unwrap().unwrap().path();
        let rest = std::fs::read(&path).unwrap().strip_prefix(b"kopt cache 1").unwrap().to_vec();
        std::fs::write(&path, [&b"kopt cache 2"[..], &rest].concat()).unwrap();
        assert!(cache.get(key(1)).is_none());
    }

    #[test]
    fn a_folder_that_cannot_be_written_is_no_error() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let cache = Cache::default().with_folder(file.path(), Cache::FOLDER_BYTES);
        cache.put(key(1), vec![7]);
        assert_eq!(*cache.get(key(1)).unwrap(), [7]);
    }
}
