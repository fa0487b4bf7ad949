//! The texts that were parsed. Each has a range of one address space, so a position is one number.

use std::sync::{Mutex, OnceLock, PoisonError};

use encoding_rs::{Encoding, UTF_8};

use crate::{Context, Ident, Loc};

/// The most text that one context holds, in bytes.
pub const MAX_SOURCE_BYTES: usize = Loc::FIRST_INTERNED as usize - 1;

/// The text `bytes` in UTF-8 and without a byte order mark, if it starts with one. Other bytes stay as they are.
pub fn to_utf8(bytes: Vec<u8>) -> Vec<u8> {
    match Encoding::for_bom(&bytes) {
        None => bytes,
        // A string may hold any bytes, which decoding would replace.
        Some((encoding, mark)) if encoding == UTF_8 => bytes[mark..].to_vec(),
        Some((encoding, _)) => encoding.decode(&bytes).0.into_owned().into_bytes(),
    }
}

#[derive(Default)]
pub(crate) struct Sources {
    files: boxcar::Vec<Source>,
    /// Where the next text starts; the lock also keeps `files` in the order of their starts.
    end: Mutex<u32>,
}

/// A text that a context has parsed, kept for locations and for quoting in diagnostics.
pub struct Source {
    name: Ident,
    pub(crate) text: String,
    start: u32,
    line_starts: OnceLock<Vec<u32>>,
}

impl Source {
    /// The file's name.
    pub fn name(&self) -> Ident {
        self.name
    }

    /// The whole text.
    pub fn text(&self) -> &[u8] {
        self.text.as_bytes()
    }

    /// The same as a string.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// The location of the byte at `offset`, which may be the end of the text.
    #[inline]
    pub fn loc(&self, offset: usize) -> Loc {
        Loc(self.start + offset as u32)
    }

    /// The byte that `loc` stands for, if [`loc`](Self::loc) made it.
    pub fn offset(&self, loc: Loc) -> Option<usize> {
        let offset = loc.0.checked_sub(self.start)? as usize;
        (offset <= self.text.len()).then_some(offset)
    }

    fn line_starts(&self) -> &[u32] {
        self.line_starts.get_or_init(|| {
            std::iter::once(0)
                .chain(memchr::memchr_iter(b'\n', self.text()).map(|at| at as u32 + 1))
                .collect()
        })
    }

    /// The line and column, both from 1, of a location that [`loc`](Self::loc) made.
    pub(crate) fn position(&self, loc: Loc) -> (u32, u32) {
        let offset = loc.0 - self.start;
        let line = self.line_starts().partition_point(|&start| start <= offset);
        (line as u32, offset - self.line_starts()[line - 1] + 1)
    }

    /// The text of line `number`, from 1, without its ending.
    pub fn line(&self, number: u32) -> Option<&[u8]> {
        let start = *self.line_starts().get((number as usize).checked_sub(1)?)? as usize;
        let line = self.text()[start..].split(|&byte| byte == b'\n').next()?;
        Some(line.strip_suffix(b"\r").unwrap_or(line))
    }
}

impl Context {
    /// Keeps `text` under `name`, unless that would pass [`MAX_SOURCE_BYTES`].
    pub(crate) fn add_source(&self, name: &str, text: String) -> Option<&Source> {
        let sources = &self.0.sources;
        let mut end = sources.end.lock().unwrap_or_else(PoisonError::into_inner);
        let start = *end;
        *end = Some(start as usize + text.len() + 1).filter(|&end| end <= MAX_SOURCE_BYTES)? as u32;
        let source = Source { name: self.ident(name), text, start, line_starts: OnceLock::new() };
        Some(&sources.files[sources.files.push(source)])
    }

    /// The texts that were added, oldest first.
    pub fn sources(&self) -> impl Iterator<Item = &Source> {
        self.0.sources.files.iter().map(|(_, source)| source)
    }

    pub(crate) fn source_of(&self, loc: Loc) -> &Source {
        self.sources().take_while(|source| source.start <= loc.0).last().expect("a location of this context")
    }
}
