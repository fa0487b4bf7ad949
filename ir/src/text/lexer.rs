//! A cursor over MLIR text.
//!
//! There is no token stream: the parser asks for what it expects next, which saves classifying
//! each token twice and lets `4x?xf32` split where a shape needs it. The cursor always rests on
//! the first byte of a token, because every method that consumes one also skips the blanks and
//! comments after it.

use std::borrow::Cow;
use std::fmt::Write;

const ID_START: u8 = 1;
const ID_REST: u8 = 2;
const SUFFIX: u8 = 4;
const DIGIT: u8 = 8;
/// A blank, or perhaps the start of a comment.
const GAP: u8 = 16;

static CLASSES: [u8; 256] = {
    let mut table = [0; 256];
    let mut byte = 0;
    while byte < 128 {
        table[byte] = match byte as u8 {
            b'a'..=b'z' | b'A'..=b'Z' | b'_' => ID_START | ID_REST | SUFFIX,
            b'0'..=b'9' => DIGIT | ID_REST | SUFFIX,
            b'$' | b'.' => ID_REST | SUFFIX,
            b'-' => SUFFIX,
            0..=b' ' | b'/' => GAP,
            _ => 0,
        };
        byte += 1;
    }
    table
};

#[inline]
fn is(byte: u8, class: u8) -> bool {
    CLASSES[usize::from(byte)] & class != 0
}

/// Whether a bare identifier can start with `byte`.
#[inline]
pub(super) fn starts_identifier(byte: u8) -> bool {
    is(byte, ID_START)
}

/// Whether `byte` may follow the first of a bare identifier.
pub(super) fn continues_identifier(byte: u8) -> bool {
    is(byte, ID_REST)
}

/// Whether `name` can be written without quotes.
pub(super) fn is_identifier(name: &[u8]) -> bool {
    name.first().is_some_and(|&byte| is(byte, ID_START)) && name.iter().all(|&byte| is(byte, ID_REST))
}

/// Whether `byte` may be part of the name after a `%`, `^`, `#` or `!`.
pub(super) fn continues_suffix(byte: u8) -> bool {
    is(byte, SUFFIX)
}

/// Makes text of `bytes`.
///
/// A byte that is not UTF-8 becomes the escape `\XX`. That is the same byte inside a string
/// literal, harmless inside a comment, and a syntax error anywhere else.
pub(super) fn decode(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes).unwrap_or_else(|error| {
        let mut text = String::new();
        for chunk in error.as_bytes().utf8_chunks() {
            text.push_str(chunk.valid());
            for byte in chunk.invalid() {
                let _ = write!(text, "\\{byte:02X}");
            }
        }
        text
    })
}

/// An unsigned number as it is written.
#[derive(Clone, Copy)]
pub(super) enum Number<'a> {
    Decimal(&'a str),
    /// The digits after `0x`.
    Hex(&'a str),
    Float(&'a str),
}

impl Number<'_> {
    pub(super) fn to_u64(self) -> Option<u64> {
        match self {
            Number::Decimal(digits) => digits.parse().ok(),
            Number::Hex(digits) => u64::from_str_radix(digits, 16).ok(),
            Number::Float(_) => None,
        }
    }
}

/// What is wrong, and at which byte.
pub(super) type LexError = (usize, &'static str);

#[derive(Clone, Copy)]
pub(super) struct Lexer<'a> {
    text: &'a str,
    pos: usize,
    /// Where the last consumed token ends.
    last_end: usize,
}

impl<'a> Lexer<'a> {
    pub(super) fn new(text: &'a str, start: usize) -> Self {
        let mut lexer = Lexer { text, pos: start, last_end: start };
        lexer.advance_to(start);
        lexer
    }

    #[inline]
    pub(super) fn text(&self) -> &'a str {
        self.text
    }

    #[inline]
    pub(super) fn pos(&self) -> usize {
        self.pos
    }

    #[inline]
    pub(super) fn last_end(&self) -> usize {
        self.last_end
    }

    pub(super) fn at_end(&self) -> bool {
        self.pos >= self.text.len()
    }

    /// The byte at `pos`, or 0 past the end.
    #[inline]
    pub(super) fn byte_at(&self, pos: usize) -> u8 {
        self.text.as_bytes().get(pos).copied().unwrap_or(0)
    }

    /// The first byte of the next token, or 0 at the end.
    #[inline]
    pub(super) fn peek(&self) -> u8 {
        self.byte_at(self.pos)
    }

    /// Whether the next token follows the last one with no blank between.
    pub(super) fn is_adjacent(&self) -> bool {
        self.pos == self.last_end
    }

    /// Consumes everything before `end`.
    #[inline(always)]
    pub(super) fn advance_to(&mut self, end: usize) {
        match self.ahead(end) {
            Some(&[first, second]) => self.advance_over(end, first, second),
            None => self.skip_blanks(end),
        }
    }

    /// The same, where the bytes from `end` on are `first` and `second`.
    #[inline(always)]
    fn advance_over(&mut self, end: usize, first: u8, second: u8) {
        let (pos, next) = if first == b' ' { (end + 1, second) } else { (end, first) };
        if is(next, GAP) {
            return self.skip_blanks(end);
        }
        self.last_end = end;
        self.pos = pos;
    }

    /// The `N` bytes from `pos` on, unless the text ends first.
    #[inline(always)]
    fn ahead<const N: usize>(&self, pos: usize) -> Option<&'a [u8; N]> {
        // No position is large, and the cast tells the compiler that the sum cannot wrap.
        let pos = pos as u32 as usize;
        self.text.as_bytes().get(pos..pos + N)?.first_chunk()
    }

    #[inline(never)]
    fn skip_blanks(&mut self, end: usize) {
        self.last_end = end;
        // Nearly always this is the end of a line, and the next has a short indentation.
        if let Some([b'\n', next @ ..]) = self.ahead::<17>(end) {
            let others = u128::from_le_bytes(*next) ^ u128::from_le_bytes([b' '; 16]);
            let indent = others.trailing_zeros() as usize / 8;
            if next.get(indent).is_some_and(|&byte| !is(byte, GAP)) {
                self.pos = end + 1 + indent;
                return;
            }
        }
        self.skip_any_blanks(end);
    }

    #[inline(never)]
    fn skip_any_blanks(&mut self, mut pos: usize) {
        let bytes = self.text.as_bytes();
        loop {
            match bytes.get(pos) {
                Some(b' ' | b'\n' | b'\t' | b'\r' | 0) => pos += 1,
                Some(b'/') if bytes.get(pos + 1) == Some(&b'/') => {
                    pos = memchr::memchr2(b'\n', b'\r', &bytes[pos..]).map_or(bytes.len(), |n| pos + n);
                }
                _ => break,
            }
        }
        self.pos = pos;
    }

    #[inline]
    fn scan(&self, pos: usize, accept: impl Fn(u8) -> bool) -> usize {
        let rest = self.text.as_bytes().get(pos..).unwrap_or_default();
        pos + rest.iter().position(|&byte| !accept(byte)).unwrap_or(rest.len())
    }

    #[inline]
    fn take(&mut self, start: usize, end: usize) -> &'a str {
        self.advance_to(end);
        &self.text[start..end]
    }

    /// Consumes one byte of punctuation, if it is next.
    #[inline(always)]
    pub(super) fn eat_byte(&mut self, byte: u8) -> bool {
        let found = self.peek() == byte;
        if found {
            self.advance_to(self.pos + 1);
        }
        found
    }

    /// Whether the punctuation or the whole keyword `token` is next.
    #[inline(always)]
    pub(super) fn at(&self, token: &str) -> bool {
        let token = token.as_bytes();
        match *token {
            [byte] if !is(byte, ID_START) => self.peek() == byte,
            [first, ..] => {
                self.peek() == first
                    && self.text.as_bytes()[self.pos..].starts_with(token)
                    && !(is(first, ID_START) && is(self.byte_at(self.pos + token.len()), ID_REST))
            }
            [] => true,
        }
    }

    /// Consumes the punctuation or keyword `token`, if it is next.
    #[inline(always)]
    pub(super) fn eat(&mut self, token: &str) -> bool {
        let found = self.at(token);
        if found {
            self.advance_to(self.pos + token.len());
        }
        found
    }

    /// The bare identifier that is next, without consuming it.
    #[inline]
    pub(super) fn peek_identifier(&self) -> Option<&'a str> {
        starts_identifier(self.peek())
            .then(|| &self.text[self.pos..self.scan(self.pos + 1, |byte| is(byte, ID_REST))])
    }

    /// The bytes before the next space, packed into a word, and how many they are; none if that is far off.
    #[inline(always)]
    pub(super) fn peek_packed_word(&self) -> Option<(u128, usize)> {
        let repeated = |byte| u128::from_le_bytes([byte; 16]);
        let bytes = u128::from_le_bytes(*self.ahead(self.pos)?);
        // The lowest byte of `others` that is zero is the first to get its top bit set.
        let others = bytes ^ repeated(b' ');
        let spaces = others.wrapping_sub(repeated(1)) & !others & repeated(0x80);
        let through_space = spaces ^ spaces.checked_sub(1)?;
        Some((bytes & through_space, spaces.trailing_zeros() as usize / 8))
    }

    /// Whether a `%name` is next, and no `=` after it.
    pub(super) fn at_value_use(mut self) -> bool {
        (self.short_value_name().is_some() || self.prefixed(b'%').is_some()) && !self.at("=")
    }

    #[inline]
    pub(super) fn identifier(&mut self) -> Option<&'a str> {
        let name = self.peek_identifier()?;
        self.advance_to(self.pos + name.len());
        Some(name)
    }

    /// The name after `sigil`, as in `%0`, `^bb1`, `#map` and `!ptr`.
    #[inline]
    pub(super) fn prefixed(&mut self, sigil: u8) -> Option<&'a str> {
        if self.peek() != sigil {
            return None;
        }
        let start = self.pos + 1;
        let end = match self.byte_at(start) {
            b'0'..=b'9' => self.scan(start, |byte| byte.is_ascii_digit()),
            _ => self.scan(start, continues_suffix),
        };
        (end > start).then(|| self.take(start, end))
    }

    /// The name after a `%` packed into a word, if it has up to eight bytes. It saves a second pass
    /// over the commonest token.
    #[inline(always)]
    pub(super) fn short_value_name(&mut self) -> Option<u64> {
        let [b'%', name @ ..] = self.ahead::<12>(self.pos)? else { return None };
        let class = if name[0].is_ascii_digit() { DIGIT } else { SUFFIX };
        let length = name[..9].iter().position(|&byte| !is(byte, class)).filter(|&length| length > 0)?;
        let key = u64::from_be_bytes(*name.first_chunk()?) >> (64 - 8 * length);
        self.advance_over(self.pos + 1 + length, name[length], name[length + 1]);
        Some(key)
    }

    /// Decimal digits alone, so that `0x4` in a shape is a zero and a four.
    pub(super) fn digits(&mut self) -> Option<&'a str> {
        let end = self.scan(self.pos, |byte| byte.is_ascii_digit());
        (end > self.pos).then(|| self.take(self.pos, end))
    }

    #[inline]
    pub(super) fn number(&mut self) -> Option<Number<'a>> {
        let start = self.pos;
        let digits = |from| self.scan(from, |byte| byte.is_ascii_digit());
        let mut end = digits(start);
        if end == start {
            return None;
        }
        let after = self.byte_at(end);
        if after == b'x' && &self.text[start..end] == "0" && self.byte_at(end + 1).is_ascii_hexdigit() {
            let end = self.scan(start + 2, |byte| byte.is_ascii_hexdigit());
            return Some(Number::Hex(self.take(start + 2, end)));
        }
        if after != b'.' {
            return Some(Number::Decimal(self.take(start, end)));
        }
        end = digits(end + 1);
        if matches!(self.byte_at(end), b'e' | b'E') {
            let first = end + 1 + usize::from(matches!(self.byte_at(end + 1), b'+' | b'-'));
            if self.byte_at(first).is_ascii_digit() {
                end = digits(first);
            }
        }
        Some(Number::Float(self.take(start, end)))
    }

    /// Where the string literal that opens at `quote` ends, and whether it has escapes.
    fn string_end(&self, quote: usize) -> Result<(usize, bool), LexError> {
        let bytes = self.text.as_bytes();
        let mut pos = quote + 1;
        let mut escaped = false;
        loop {
            pos = memchr::memchr3(b'"', b'\\', b'\n', &bytes[pos..]).map_or(bytes.len(), |n| pos + n);
            match bytes[pos..] {
                [b'"', ..] => return Ok((pos + 1, escaped)),
                [b'\\', b'"' | b'\\' | b'n' | b't', ..] => pos += 2,
                [b'\\', high, low, ..] if high.is_ascii_hexdigit() && low.is_ascii_hexdigit() => pos += 3,
                [b'\\', ..] => return Err((pos, "unknown escape in string literal")),
                _ => return Err((pos, "expected '\"' in string literal")),
            }
            escaped = true;
        }
    }

    /// The bytes of the string literal that is next.
    pub(super) fn string(&mut self) -> Result<Cow<'a, [u8]>, LexError> {
        if self.peek() != b'"' {
            return Err((self.pos, "expected a string"));
        }
        let (end, escaped) = self.string_end(self.pos)?;
        let raw = &self.text.as_bytes()[self.pos + 1..end - 1];
        self.advance_to(end);
        Ok(if escaped { Cow::Owned(unescape(raw)) } else { Cow::Borrowed(raw) })
    }

    /// The text from the `<` that is next to the `>` that matches it, both included.
    pub(super) fn balanced(&mut self) -> Result<&'a str, LexError> {
        const UNBALANCED: &str = "unbalanced bracket in the body of a dialect type or attribute";
        let start = self.pos;
        let mut closers = vec![b'>'];
        let mut pos = start + 1;
        while let Some(&closer) = closers.last() {
            let Some(&byte) = self.text.as_bytes().get(pos) else { return Err((start, UNBALANCED)) };
            pos += 1;
            match byte {
                b'<' => closers.push(b'>'),
                b'(' => closers.push(b')'),
                b'[' => closers.push(b']'),
                b'{' => closers.push(b'}'),
                b'-' if self.byte_at(pos) == b'>' => pos += 1,
                b'"' => pos = self.string_end(pos - 1)?.0,
                _ if byte == closer => drop(closers.pop()),
                b'>' | b')' | b']' | b'}' => return Err((pos - 1, UNBALANCED)),
                _ => {}
            }
        }
        Ok(self.take(start, pos))
    }
}

/// The value of a hexadecimal digit.
pub(super) fn hex_value(digit: u8) -> Option<u8> {
    char::from(digit).to_digit(16).map(|value| value as u8)
}

fn unescape(mut raw: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(raw.len());
    loop {
        let (byte, length) = match *raw {
            [] => return bytes,
            [b'\\', b'n', ..] => (b'\n', 2),
            [b'\\', b't', ..] => (b'\t', 2),
            [b'\\', byte @ (b'"' | b'\\'), ..] => (byte, 2),
            [b'\\', high, low, ..] => (hex_value(high).unwrap_or(0) << 4 | hex_value(low).unwrap_or(0), 3),
            [byte, ..] => (byte, 1),
        };
        bytes.push(byte);
        raw = &raw[length..];
    }
}
