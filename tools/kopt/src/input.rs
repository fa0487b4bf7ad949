//! What a compilation reads.

use std::io::Read;
use std::path::Path;

use crate::{Error, Result};

/// A first line that starts so names the version of the IR's text. Text without one, as upstream's tools
/// and this kopt write it, is of version 1.
const TEXT_MARK: &[u8] = b"// kopt-ir ";
const TEXT_VERSION: u64 = 1;

/// MLIR text, LLVM text or LLVM bitcode, with the name that diagnostics give it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Input {
    /// The file's name. Its ending says what it holds; without a known one, the contents do.
    pub name: String,
    /// The contents.
    pub bytes: Vec<u8>,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Format {
    Mlir,
    MlirBytecode,
    Llvm,
    Bundle,
}

impl Input {
    /// An input that is already in memory. Text with a byte order mark may be UTF-16.
    pub fn new(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { name: name.into(), bytes: kopt_ir::to_utf8(bytes.into()) }
    }

    /// Reads a file; `-` is standard input.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let (name, bytes) = if path == Path::new("-") {
            let mut bytes = Vec::new();
            ("<stdin>".into(), std::io::stdin().read_to_end(&mut bytes).map(|_| bytes))
        } else {
            (path.to_string_lossy(), std::fs::read(path))
        };
        let bytes = bytes.map_err(|error| {
            Error::refused(format!("cannot read {name}: {error}")).with_help(neighbour(path))
        })?;
        Ok(Self::new(name, bytes))
    }

    pub(crate) fn format(&self) -> Format {
        match self.ending() {
            _ if kopt_launch::Program::is_bundle(&self.bytes) => Format::Bundle,
            _ if self.bytes.starts_with(b"ML\xEFR") => Format::MlirBytecode,
            Some("mlir") => Format::Mlir,
            Some("ll" | "bc") => Format::Llvm,
            _ if kopt_llvm_import::is_bitcode(&self.bytes) || self.starts_as_llvm() => Format::Llvm,
            _ => Format::Mlir,
        }
    }

    fn ending(&self) -> Option<&str> {
        Path::new(&self.name).extension()?.to_str()
    }

    /// Refuses, before it is parsed as MLIR, what says that it is something else or of a newer format.
    pub(crate) fn check_is_mlir(&self) -> Result<()> {
        let refuse = |why: &str, help: &str| {
            Err(Error::refused(format!("{} {why}", self.name)).with_help(Some(help.to_owned())))
        };
        let source = |command| {
            refuse(
                "is source code, and kopt reads MLIR or LLVM IR",
                &format!("make LLVM IR of it with {command}"),
            )
        };
        match self.ending() {
            Some("c" | "cpp") => return source("clang -S -emit-llvm -g"),
            Some("cl") => return source("clang -S -emit-llvm -g -target spir64"),
            Some("cu") => return source("clang -S -emit-llvm -g -O1 --cuda-device-only --cuda-path=TOOLKIT"),
            Some("hip") => return source("clang -S -emit-llvm -g -O1 --cuda-device-only"),
            Some("rs") => return source("rustc --emit=llvm-ir"),
            Some("jl") => return source("code_llvm(...; raw=true, dump_module=true)"),
            Some("toml") => return refuse("is no IR", "kopt-run takes a launch file as --launch=FILE"),
            Some("ptx" | "spv" | "o") => {
                return refuse("is compiled code", "kopt-run launches what --emit=bundle writes");
            }
            _ => {}
        }
        let mut first_line =
            self.text().strip_prefix(TEXT_MARK).unwrap_or_default().split(|&byte| byte == b'\n');
        match first_line.next().and_then(|rest| str::from_utf8(rest).ok()?.trim().parse::<u64>().ok()) {
            Some(version) if version > TEXT_VERSION => refuse(
                &format!("has format version {version}, and this kopt reads version {TEXT_VERSION}"),
                "use a newer kopt",
            ),
            _ => Ok(()),
        }
    }

    /// The contents from the first word on.
    fn text(&self) -> &[u8] {
        self.bytes.trim_ascii_start()
    }

    /// No MLIR text starts with any of these.
    fn starts_as_llvm(&self) -> bool {
        const OPENINGS: [&[u8]; 7] =
            [b";", b"@", b"$", b"define ", b"declare ", b"target ", b"source_filename"];
        let text = self.text();
        let first_line = text.split(|&byte| byte == b'\n').next().unwrap_or_default();
        OPENINGS.iter().any(|opening| text.starts_with(opening))
            || first_line.windows(8).any(|word| word == b" = type ")
    }
}

/// Suggests the file that the missing `path` may be a misspelling of.
fn neighbour(path: &Path) -> Option<String> {
    if path.exists() {
        return None;
    }
    let name = path.file_name()?.to_str()?;
    let entries = std::fs::read_dir(Path::new(".").join(path.parent()?)).ok()?;
    let names: Vec<_> = entries.flatten().filter_map(|entry| entry.file_name().into_string().ok()).collect();
    // Files of one kind share an ending, which says nothing of how alike their names are.
    let stem = |name: &str| name.split('.').next().unwrap_or_default().to_owned();
    let is_alike = |other: &&str| kopt_ir::nearest(&stem(name), [&*stem(other)]).is_some();
    let nearest = kopt_ir::nearest(name, names.iter().map(String::as_str).filter(is_alike))?;
    Some(format!("did you mean {}?", path.with_file_name(nearest).display()))
}
