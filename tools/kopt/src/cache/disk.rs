//! Entries as files.
//!
//! The file `<key>.kopt` holds a line with the format's version, a checksum of the key and the entry,
//! and the entry. It is written under another name and renamed, so that processes need no locks.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, SystemTime};

use super::Key;

const HEADER: &[u8] = b"kopt cache 1\n";
const ENTRY: &str = ".kopt";
const PARTIAL: &str = ".kopt-partial";

/// A partial file of this age was left by a writer that died.
const ABANDONED: Duration = Duration::from_secs(3600);

pub(super) struct Folder {
    path: PathBuf,
    limit: u64,
    /// The bytes that may still be written before the folder is measured again.
    allowance: AtomicU64,
}

fn checksum(key: Key, entry: &[u8]) -> blake3::Hash {
    blake3::keyed_hash(key.0.as_bytes(), entry)
}

impl Folder {
    pub(super) fn new(path: PathBuf, limit: u64) -> Self {
        Self { path, limit, allowance: 0.into() }
    }

    fn file(&self, key: Key) -> PathBuf {
        self.path.join(format!("{}{ENTRY}", key.0))
    }

    pub(super) fn read(&self, key: Key) -> Option<Vec<u8>> {
        let bytes = fs::read(self.file(key)).ok()?;
        let (sum, entry) = bytes.strip_prefix(HEADER)?.split_first_chunk::<{ blake3::OUT_LEN }>()?;
        // The time says which entries to drop first; a folder that is read-only still serves.
        _ = File::open(self.file(key)).and_then(|file| file.set_modified(SystemTime::now()));
        (checksum(key, entry) == *sum).then(|| entry.to_vec())
    }

    pub(super) fn write(&self, key: Key, entry: &[u8]) {
        let is_allowed = self
            .allowance
            .fetch_update(Relaxed, Relaxed, |left| left.checked_sub(entry.len() as u64 + 1))
            .is_ok();
        if self.try_write(key, entry).is_err() || !is_allowed {
            self.allowance.store(self.limit / 16, Relaxed);
            _ = self.trim();
        }
    }

    fn try_write(&self, key: Key, entry: &[u8]) -> io::Result<()> {
        fs::create_dir_all(&self.path)?;
        let mut file =
            tempfile::Builder::new().suffix(PARTIAL).make_in(&self.path, |path| File::create_new(path))?;
        file.write_all(&[HEADER, checksum(key, entry).as_bytes(), entry].concat())?;
        file.persist(self.file(key)).map(drop).map_err(|failed| failed.error)
    }

    /// Removes abandoned files, and the entries that were used longest ago until the rest fit.
    fn trim(&self) -> io::Result<()> {
        let mut entries = Vec::new();
        for file in fs::read_dir(&self.path)?.flatten() {
            // Another process may be trimming too.
            let Ok((size, time)) = file.metadata().and_then(|data| Ok((data.len(), data.modified()?))) else {
                continue;
            };
            let name = file.file_name().to_string_lossy().into_owned();
            if name.strip_suffix(ENTRY).is_some_and(|key| blake3::Hash::from_hex(key).is_ok()) {
                entries.push((time, size, file.path()));
            } else if name.ends_with(PARTIAL) && time.elapsed().is_ok_and(|age| age > ABANDONED) {
                _ = fs::remove_file(file.path());
            }
        }
        entries.sort();
        let mut total: u64 = entries.iter().map(|&(_, size, _)| size).sum();
        for (_, size, path) in entries {
            if total > self.limit - self.limit / 16 {
                _ = fs::remove_file(path);
                total -= size;
            }
        }
        Ok(())
    }
}
