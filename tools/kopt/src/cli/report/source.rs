//! The user's source files, for quoting.

use std::path::{Path, PathBuf};

use super::html::{code_line, escape_line};

/// The lines of `file`; none if it is not at hand.
///
/// Only the `inputs` and the files beside them are read: a page is passed around, and an input may name any path.
pub(super) fn lines(inputs: &[PathBuf], file: &str) -> Vec<String> {
    let Some(name) = Path::new(file).file_name() else { return Vec::new() };
    let beside = inputs.iter().map(|input| input.with_file_name(name));
    let same = inputs.iter().filter(|&input| input == Path::new(file)).cloned();
    let bytes = same.chain(beside).find(|path| path.is_file()).and_then(|path| std::fs::read(path).ok());
    String::from_utf8_lossy(&kopt_ir::to_utf8(bytes.unwrap_or_default())).lines().map(str::to_owned).collect()
}

/// A `line` of `file` as HTML.
pub(super) fn html(file: &str, line: &str) -> String {
    if file.ends_with(".mlir") { code_line(line) } else { escape_line(line) }
}
