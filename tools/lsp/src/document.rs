//! An open file, and what the parser has found in each of its chunks.

use std::cell::OnceCell;
use std::ops::Range;
use std::sync::Arc;

use kopt::ir::text::{Outline, ParseOptions, Token, TokenKind, Tokens, split_input};
use kopt::ir::{Context, Diagnostic, Loc, Registry, Source, catch_panic};
use lsp_types as lsp;

use crate::text::Text;

/// A test that names this flag in its commands is read as they read it.
const UNREGISTERED_FLAG: &str = "-allow-unregistered-dialect";

pub(crate) struct Document {
    pub uri: lsp::Uri,
    pub version: i32,
    pub text: Text,
    registry: Arc<Registry>,
    allows_unregistered: bool,
    /// Made when it is first asked for after an edit.
    analysis: OnceCell<Analysis>,
}

struct Analysis {
    /// A context frees nothing, so each analysis has its own.
    cx: Context,
    /// At least one.
    chunks: Vec<(Range<usize>, Outline)>,
}

/// The text between two `// -----` lines, which is a module of its own. Its offsets count from its start.
#[derive(Clone, Copy)]
pub(crate) struct Chunk<'a> {
    pub document: &'a Document,
    pub cx: &'a Context,
    pub text: &'a str,
    pub outline: &'a Outline,
    start: usize,
}

/// A place in a chunk.
pub(crate) struct Cursor<'a> {
    pub chunk: Chunk<'a>,
    pub offset: usize,
}

impl Document {
    pub(crate) fn new(
        item: lsp::TextDocumentItem,
        registry: Arc<Registry>,
        allows_unregistered: bool,
    ) -> Self {
        let lsp::TextDocumentItem { uri, version, text, .. } = item;
        Self { uri, version, text: Text::new(text), registry, allows_unregistered, analysis: OnceCell::new() }
    }

    pub(crate) fn edit(&mut self, version: i32, changes: Vec<lsp::TextDocumentContentChangeEvent>) {
        use lsp::TextDocumentContentChangeEvent as Change;
        for change in changes {
            match change {
                Change::TextDocumentContentChangePartial(part) => self.text.replace(part.range, &part.text),
                Change::TextDocumentContentChangeWholeDocument(whole) => self.text = Text::new(whole.text),
            }
        }
        self.version = version;
        self.analysis.take();
    }

    pub(crate) fn chunks(&self) -> impl Iterator<Item = Chunk<'_>> {
        let Analysis { cx, chunks } = self.analysis.get_or_init(|| self.analyze());
        let text = cx.sources().next().map_or("", Source::as_str);
        chunks.iter().map(move |(range, outline)| Chunk {
            document: self,
            cx,
            text: &text[range.clone()],
            outline,
            start: range.start,
        })
    }

    pub(crate) fn cursor(&self, position: lsp::Position) -> Cursor<'_> {
        let offset = self.text.offset(position);
        let chunk = self.chunks().take_while(|chunk| chunk.start <= offset).last().expect("one starts at 0");
        Cursor { chunk, offset: chunk.text.floor_char_boundary(offset - chunk.start) }
    }

    fn analyze(&self) -> Analysis {
        let cx = Context::new(self.registry.clone());
        cx.set_threading(false);
        let text = self.text.as_str();
        let options = ParseOptions::default()
            .allow_unregistered(self.allows_unregistered || text.contains(UNREGISTERED_FLAG));
        // Blanks take the place of a byte order mark, so that no offset moves.
        let bytes = text
            .strip_prefix('\u{FEFF}')
            .map_or_else(|| text.into(), |rest| format!("   {rest}").into_bytes());
        let only_error = |error| {
            let mut outline = Outline::default();
            outline.errors.push(error);
            outline
        };
        // The hooks of a dialect run here, and one that is being written may panic.
        let outline = |source, range: &Range<usize>| {
            catch_panic(|| cx.outline(source, range.clone(), &options)).unwrap_or_else(|panic| {
                only_error(Diagnostic::error(
                    Loc::UNKNOWN,
                    format!("internal error, a bug in a dialect: {panic}"),
                ))
            })
        };
        let chunks = match cx.load(&self.uri.0, bytes) {
            Ok(source) => split_input(source)
                .into_iter()
                .map(|range| (range.clone(), outline(source, &range)))
                .collect(),
            Err(error) => vec![(0..0, only_error(error))],
        };
        Analysis { cx, chunks }
    }
}

impl<'a> Chunk<'a> {
    pub(crate) fn range(&self, bytes: Range<usize>) -> lsp::Range {
        self.document.text.range(self.start + bytes.start..self.start + bytes.end)
    }

    pub(crate) fn location(&self, bytes: Range<usize>) -> lsp::Location {
        lsp::Location { uri: self.document.uri.clone(), range: self.range(bytes) }
    }

    /// The byte of this chunk that `loc` stands for.
    pub(crate) fn offset(&self, loc: Loc) -> Option<usize> {
        let offset = self.cx.sources().next()?.offset(loc)?.checked_sub(self.start)?;
        self.text.is_char_boundary(offset).then_some(offset)
    }

    /// The token that starts at `start`.
    pub(crate) fn token(&self, start: usize) -> Option<Token<'a>> {
        Tokens::starting_at(self.text, start).next().filter(|token| token.start == start)
    }

    /// The rest of the line from `start` on, without its comment.
    pub(crate) fn line_from(&self, start: usize) -> &'a str {
        let line = self.text[start..].lines().next().unwrap_or_default();
        &line[..Tokens::of(line).code().last().map_or(0, |token| token.end())]
    }
}

impl<'a> Cursor<'a> {
    /// The tokens of the line that start before the cursor, or at it.
    pub(crate) fn line(&self) -> impl Iterator<Item = Token<'a>> + use<'a> {
        let offset = self.offset;
        let start = self.chunk.text[..offset].rfind(['\n', '\r']).map_or(0, |end| end + 1);
        Tokens::starting_at(self.chunk.text, start).take_while(move |token| token.start <= offset)
    }

    /// The token under the cursor or just before it, unless that is punctuation.
    pub(crate) fn token(&self) -> Option<Token<'a>> {
        self.line().filter(|token| token.kind != TokenKind::Punctuation && token.end() >= self.offset).last()
    }
}
