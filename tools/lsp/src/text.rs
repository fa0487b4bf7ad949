//! A file's text, and the editor's positions in it: lines, and units of UTF-16.

use std::ops::Range;

use line_index::{LineIndex, WideEncoding, WideLineCol};
use lsp_types as lsp;

pub(crate) struct Text {
    string: String,
    lines: LineIndex,
}

impl Text {
    pub(crate) fn new(string: String) -> Self {
        // For the protocol a carriage return alone ends a line too.
        let lines = if string.contains('\r') {
            let pieces: Vec<_> = string.split("\r\n").map(|piece| piece.replace('\r', "\n")).collect();
            LineIndex::new(&pieces.join("\r\n"))
        } else {
            LineIndex::new(&string)
        };
        Self { string, lines }
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.string
    }

    pub(crate) fn replace(&mut self, range: lsp::Range, new: &str) {
        let start = self.offset(range.start);
        let end = self.offset(range.end).max(start);
        let mut string = std::mem::take(&mut self.string);
        string.replace_range(start..end, new);
        *self = Self::new(string);
    }

    /// The byte at `position`. One that is past the end of its line, or of the text, means that end.
    pub(crate) fn offset(&self, position: lsp::Position) -> usize {
        let Some(line) = self.lines.line(position.line) else { return self.string.len() };
        let content = self.string[line].trim_end_matches(['\r', '\n']);
        let wide = WideLineCol { line: position.line, col: position.character };
        let column = self.lines.to_utf8(WideEncoding::Utf16, wide).map_or(usize::MAX, |it| it.col as usize);
        usize::from(line.start()) + content.floor_char_boundary(column)
    }

    fn position(&self, offset: usize) -> lsp::Position {
        let narrow = self.lines.line_col((self.string.floor_char_boundary(offset) as u32).into());
        let wide = self.lines.to_wide(WideEncoding::Utf16, narrow).expect("the start of a character");
        lsp::Position { line: wide.line, character: wide.col }
    }

    pub(crate) fn range(&self, bytes: Range<usize>) -> lsp::Range {
        lsp::Range { start: self.position(bytes.start), end: self.position(bytes.end) }
    }
}
