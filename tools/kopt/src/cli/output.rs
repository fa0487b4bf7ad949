//! Writing results. A file is replaced whole or not at all.

use std::io::{self, IsTerminal, Write};
use std::path::Path;

use crate::{Error, Result};

/// Writes to the file `path`, or to standard output for none or `-`.
pub(super) fn write(path: Option<&Path>, bytes: &[u8]) -> Result<()> {
    match path.filter(|path| *path != Path::new("-")) {
        Some(path) => replace(path, bytes)
            .map_err(|error| Error::refused(format!("cannot write {}: {error}", path.display()))),
        None => print(bytes),
    }
}

/// Writes to standard output. A reader that has gone away is no error.
pub(super) fn print(bytes: &[u8]) -> Result<()> {
    let mut out = io::stdout().lock();
    if out.is_terminal() && (bytes.contains(&0) || str::from_utf8(bytes).is_err()) {
        return Err(Error::refused(
            "the output is binary; write it to a file with -o, or ask for --emit=asm",
        ));
    }
    match out.write_all(bytes).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::refused(format!("cannot write the output: {error}")))
        }
        _ => Ok(()),
    }
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let existing = std::fs::metadata(path).ok();
    if existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
        return std::fs::write(path, bytes); // a device or a pipe
    }
    let path = if existing.is_some() { path.canonicalize()? } else { std::path::absolute(path)? };
    let mut builder = tempfile::Builder::new();
    // As for any new file, the umask decides; a temporary file would be private.
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    let folder = path.parent().unwrap_or(&path);
    // The error would name the temporary file, which the user has never heard of.
    let mut file = builder.tempfile_in(folder).map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => io::Error::other("its folder does not exist"),
        kind => kind.into(),
    })?;
    file.write_all(bytes)?;
    if let Some(existing) = existing {
        file.as_file().set_permissions(existing.permissions())?;
    }
    file.persist(&path).map(drop).map_err(|failed| failed.error)
}
