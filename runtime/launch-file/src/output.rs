//! Files that are replaced whole or not at all.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::{Builder, TempPath};

use crate::{Error, Result};

/// With this many files open, those that are written next get a name and are closed.
const MAX_OPEN_FILES: usize = 256;

/// Gives the file at `path` these `pieces` as its contents, whole or not at all. It keeps its permissions and the symbolic
/// links to it. A device or a pipe is just written to.
#[doc(hidden)]
pub fn replace_file(path: &Path, pieces: &[&[u8]]) -> io::Result<()> {
    let write = |mut file: &File| pieces.iter().try_for_each(|bytes| file.write_all(bytes));
    let existing = std::fs::metadata(path).ok();
    if existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
        return write(&File::create(path)?);
    }
    let path = if existing.is_some() { path.canonicalize()? } else { std::path::absolute(path)? };
    let new = NewFile::create(&path).map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => io::Error::other("its folder does not exist"),
        _ => error,
    })?;
    write(&new.file)?;
    if let Some(existing) = existing {
        new.file.set_permissions(existing.permissions())?;
    }
    new.close()?.persist(path).map_err(|failed| failed.error)
}

/// The next contents of a file. Where the system allows, it has no name until it is [closed](Self::close), so
/// that not even a signal can leave it behind.
struct NewFile {
    file: File,
    name: Option<TempPath>,
    path: PathBuf,
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

impl NewFile {
    /// An empty file that is to become `path`.
    fn create(path: &Path) -> io::Result<Self> {
        let folder = folder_of(path);
        if let Some(file) = unnamed::create(folder) {
            return Ok(Self { file, name: None, path: path.to_owned() });
        }
        // Its own error would name the temporary file, which the user has never heard of.
        let named =
            Builder::new().make_in(folder, |path| File::create_new(path)).map_err(|error| error.kind())?;
        let (file, name) = named.into_parts();
        Ok(Self { file, name: Some(name), path: path.to_owned() })
    }

    /// Closes the file under a temporary name.
    fn close(self) -> io::Result<TempPath> {
        match self.name {
            Some(name) => Ok(name),
            None => Ok(Builder::new()
                .make_in(folder_of(&self.path), |name| unnamed::link(&self.file, name))?
                .into_temp_path()),
        }
    }
}

#[cfg(target_os = "linux")]
mod unnamed {
    use std::fs::File;
    use std::io;
    use std::os::fd::AsRawFd;
    use std::path::Path;

    use rustix::fs::{self, AtFlags, CWD, Mode, OFlags};

    /// Only through this can a process without privileges give an open file a name.
    const DESCRIPTORS: &str = "/proc/self/fd";

    pub(super) fn create(folder: &Path) -> Option<File> {
        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        Path::new(DESCRIPTORS)
            .is_dir()
            .then(|| fs::open(folder, flags, Mode::from(0o666)).ok())?
            .map(File::from)
    }

    pub(super) fn link(file: &File, name: &Path) -> io::Result<()> {
        Ok(fs::linkat(
            CWD,
            format!("{DESCRIPTORS}/{}", file.as_raw_fd()),
            CWD,
            name,
            AtFlags::SYMLINK_FOLLOW,
        )?)
    }
}

#[cfg(not(target_os = "linux"))]
mod unnamed {
    pub(super) fn create(_: &std::path::Path) -> Option<std::fs::File> {
        None
    }

    pub(super) fn link(_: &std::fs::File, _: &std::path::Path) -> std::io::Result<()> {
        Err(std::io::ErrorKind::Unsupported.into())
    }
}

/// Takes the next bytes of a file.
pub(crate) type Sink<'a> = &'a mut dyn FnMut(&[u8]) -> Result<()>;

/// Has `write` make `folder/<name>.npy` for the index of each of `names`. No file is replaced until all are written.
pub(crate) fn write_npy_files<'a>(
    folder: &Path,
    names: impl Iterator<Item = &'a str>,
    write: impl Fn(usize, Sink<'_>) -> Result<()>,
) -> Result<()> {
    let refuse =
        |path: &Path, error: io::Error| Error::refused(format!("cannot write {}: {error}", path.display()));
    std::fs::create_dir_all(folder).map_err(|error| refuse(folder, error))?;
    let mut open = Vec::new();
    let mut closed = Vec::new();
    for (index, name) in names.enumerate() {
        let path = folder.join(format!("{name}.npy"));
        let mut new = NewFile::create(&path).map_err(|error| refuse(&path, error))?;
        write(index, &mut |bytes| new.file.write_all(bytes).map_err(|error| refuse(&path, error)))?;
        if open.len() < MAX_OPEN_FILES {
            open.push((new, path));
        } else {
            closed.push((new.close().map_err(|error| refuse(&path, error))?, path));
        }
    }
    for (new, path) in open {
        closed.push((new.close().map_err(|error| refuse(&path, error))?, path));
    }
    closed
        .into_iter()
        .try_for_each(|(name, path)| name.persist(&path).map_err(|failed| refuse(&path, failed.error)))
}
