//! What a compilation reads.

use std::io::Read;
use std::path::Path;

use crate::{Error, Result};

/// MLIR text, LLVM text or LLVM bitcode, with the name that diagnostics give it.
#[derive(Clone, Debug, PartialEq, Eq)]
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
    /// An input that is already in memory.
    pub fn new(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { name: name.into(), bytes: bytes.into() }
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
        let bytes = bytes.map_err(|error| Error::refused(format!("cannot read {name}: {error}")))?;
        Ok(Self::new(name, bytes))
    }

    pub(crate) fn format(&self) -> Format {
        const BITCODE: [&[u8]; 2] = [b"BC\xC0\xDE", b"\xDE\xC0\x17\x0B"];
        match Path::new(&self.name).extension().and_then(|ending| ending.to_str()) {
            _ if kopt_launch::Program::is_bundle(&self.bytes) => Format::Bundle,
            _ if self.bytes.starts_with(b"ML\xEFR") => Format::MlirBytecode,
            Some("mlir") => Format::Mlir,
            Some("ll" | "bc") => Format::Llvm,
            _ if BITCODE.iter().any(|magic| self.bytes.starts_with(magic)) || self.starts_as_llvm() => {
                Format::Llvm
            }
            _ => Format::Mlir,
        }
    }

    /// No MLIR text starts with any of these.
    fn starts_as_llvm(&self) -> bool {
        const OPENINGS: [&[u8]; 7] =
            [b";", b"@", b"$", b"define ", b"declare ", b"target ", b"source_filename"];
        let text = self.bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(&self.bytes).trim_ascii_start();
        let first_line = text.split(|&byte| byte == b'\n').next().unwrap_or_default();
        OPENINGS.iter().any(|opening| text.starts_with(opening))
            || first_line.windows(8).any(|word| word == b" = type ")
    }
}
