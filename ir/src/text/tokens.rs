//! The tokens of any text, valid or not, for tools that colour, compare or search it.
//!
//! The parser does not use them until it has to skip what it cannot read.

use std::ops::Range;

use super::lexer::{continues_identifier, continues_suffix, starts_identifier};

/// What a [`Token`] is.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
#[non_exhaustive]
pub enum TokenKind {
    /// `%name`
    Value,
    /// `^name`
    Block,
    /// `@name` or `@"name"`
    Symbol,
    /// `#name`: an alias, or an attribute of a dialect.
    Attr,
    /// `!name`: an alias, or a type of a dialect.
    Type,
    /// A bare identifier: the name of an op, a keyword or a builtin type.
    Word,
    /// A literal in quotes. One that is not closed ends with its line.
    String,
    /// A number with the letters after it, as `4x8xf32`; or the `#1` that picks a result.
    Number,
    /// From `//` to the end of the line.
    Comment,
    /// Any other character.
    Punctuation,
}

/// A piece of a text. A sigil that no name follows yet is a token of its kind.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Token<'a> {
    /// What it is.
    pub kind: TokenKind,
    /// How it is spelt, with its sigil or quotes.
    pub text: &'a str,
    /// Its first byte.
    pub start: usize,
}

impl Token<'_> {
    /// The byte after it.
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    /// Its bytes.
    pub fn span(&self) -> Range<usize> {
        self.start..self.end()
    }
}

/// The tokens of a text, in order. Only blanks lie between them.
#[derive(Clone)]
pub struct Tokens<'a> {
    text: &'a str,
    pos: usize,
}

impl<'a> Tokens<'a> {
    /// All the tokens of `text`.
    pub fn of(text: &'a str) -> Self {
        Self::starting_at(text, 0)
    }

    /// Those from the byte `start` on, which lies between two tokens. The start of a line always does.
    pub fn starting_at(text: &'a str, start: usize) -> Self {
        Self { text, pos: start }
    }

    /// Only those that are no comments.
    pub fn code(self) -> impl Iterator<Item = Token<'a>> + Clone {
        self.filter(|token| token.kind != TokenKind::Comment)
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        let start = self.pos + run(&self.text.as_bytes()[self.pos..], |byte| byte <= b' ');
        let rest = &self.text.as_bytes()[start..];
        let name = || 1 + run(&rest[1..], continues_suffix);
        let digits = || 1 + run(&rest[1..], |byte| byte.is_ascii_digit());
        let (kind, length) = match *rest {
            [] => return None,
            [b'%', b'0'..=b'9', ..] => (TokenKind::Value, digits()),
            [b'%', ..] => (TokenKind::Value, name()),
            [b'^', ..] => (TokenKind::Block, name()),
            [b'#', b'0'..=b'9', ..] => (TokenKind::Number, digits()),
            [b'#', ..] => (TokenKind::Attr, name()),
            [b'!', ..] => (TokenKind::Type, name()),
            [b'@', b'"', ..] => (TokenKind::Symbol, 1 + string(&rest[1..])),
            [b'@', ..] => (TokenKind::Symbol, 1 + run(&rest[1..], continues_identifier)),
            [b'"', ..] => (TokenKind::String, string(rest)),
            [b'/', b'/', ..] => (TokenKind::Comment, run(rest, |byte| !is_line_end(byte))),
            [b'0'..=b'9', ..] => (TokenKind::Number, run(rest, continues_identifier)),
            [first, ..] if starts_identifier(first) => (TokenKind::Word, run(rest, continues_identifier)),
            _ => (TokenKind::Punctuation, self.text.ceil_char_boundary(start + 1) - start),
        };
        self.pos = start + length;
        Some(Token { kind, text: &self.text[start..self.pos], start })
    }
}

fn is_line_end(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

/// How many of the first `bytes` are accepted.
fn run(bytes: &[u8], accept: impl Fn(u8) -> bool) -> usize {
    bytes.iter().position(|&byte| !accept(byte)).unwrap_or(bytes.len())
}

/// The length of the string literal that `bytes` start with.
fn string(bytes: &[u8]) -> usize {
    let mut length = 1;
    loop {
        match bytes[length..] {
            [b'"', ..] => return length + 1,
            [b'\\', b'"' | b'\\', ..] => length += 2,
            [byte, ..] if !is_line_end(byte) => length += 1,
            _ => return length,
        }
    }
}
