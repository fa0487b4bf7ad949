//! Writing results. A file is replaced whole or not at all.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use kopt_launch::replace_file;

use crate::{Error, Result};

/// Refuses `outputs` that would replace one of the `inputs`, or each other.
pub(super) fn check_distinct<'a>(
    inputs: impl Iterator<Item = &'a PathBuf>,
    outputs: impl Iterator<Item = &'a PathBuf>,
) -> Result<()> {
    let mut taken: Vec<_> = inputs.map(|path| ("input", path)).collect();
    for output in outputs {
        let Some(file) = identity(output) else { continue };
        if let Some((role, path)) = taken.iter().find(|(_, path)| identity(path).as_ref() == Some(&file)) {
            return Err(Error::refused(format!("the output would replace the {role} {}", path.display())));
        }
        taken.push(("other output", output));
    }
    Ok(())
}

/// The one name of the plain file that `path` is or would become.
fn identity(path: &Path) -> Option<PathBuf> {
    match path.canonicalize() {
        _ if path == Path::new("-") => None,
        Ok(path) => path.is_file().then_some(path),
        Err(_) => {
            Some(std::path::absolute(path).ok()?.parent()?.canonicalize().ok()?.join(path.file_name()?))
        }
    }
}

/// Writes to the file `path`, or to standard output for none or `-`.
pub(super) fn write(path: Option<&Path>, bytes: &[u8]) -> Result<()> {
    write_pieces(path, &[bytes])
}

/// [`write`] for a result that comes in pieces.
pub(super) fn write_pieces(path: Option<&Path>, pieces: &[impl AsRef<[u8]>]) -> Result<()> {
    let pieces: Vec<_> = pieces.iter().map(AsRef::as_ref).collect();
    match path.filter(|path| *path != Path::new("-")) {
        Some(path) => replace_file(path, &pieces)
            .map_err(|error| Error::refused(format!("cannot write {}: {error}", path.display()))),
        None => print_pieces(&pieces),
    }
}

/// Writes to standard output. A reader that has gone away is no error.
pub(super) fn print(bytes: &[u8]) -> Result<()> {
    print_pieces(&[bytes])
}

fn print_pieces(pieces: &[&[u8]]) -> Result<()> {
    let mut out = io::stdout().lock();
    if out.is_terminal() && pieces.iter().any(|bytes| bytes.contains(&0) || str::from_utf8(bytes).is_err()) {
        return Err(Error::refused(
            "the output is binary; write it to a file with -o, or ask for --emit=asm",
        ));
    }
    match pieces.iter().try_for_each(|bytes| out.write_all(bytes)).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::refused(format!("cannot write the output: {error}")))
        }
        _ => Ok(()),
    }
}
