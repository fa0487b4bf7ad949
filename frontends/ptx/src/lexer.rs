//! The tokens of PTX.

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Token<'a> {
    /// A name or a directive with the modifiers that follow it, such as `%tid.x` or `ld.L1::no_allocate.f32`.
    Word(&'a str),
    /// A literal, without its sign.
    Number(&'a str),
    /// A string in quotes.
    Text,
    /// Punctuation or an operator.
    Mark(&'a str),
}

/// All tokens of `text`, unless it has a character that PTX lacks or a comment that does not end.
pub(crate) fn tokens(text: &str) -> Option<Vec<Token<'_>>> {
    let mut tokens = Vec::new();
    let mut rest = text.trim_start();
    while let Some(&first) = rest.as_bytes().first() {
        let length = match first {
            b'/' if rest.starts_with("//") => rest.find('\n').unwrap_or(rest.len()),
            b'/' if rest.starts_with("/*") => rest[2..].find("*/")? + 4,
            _ => {
                let (token, length) = token_at(rest, first)?;
                tokens.push(token);
                length
            }
        };
        rest = rest[length..].trim_start();
    }
    Some(tokens)
}

/// The token that `text` starts with, and its length.
fn token_at(text: &str, first: u8) -> Option<(Token<'_>, usize)> {
    Some(match first {
        b'"' => (Token::Text, text[1..].find('"')? + 2),
        b'0'..=b'9' => {
            let length = number_length(text.as_bytes());
            (Token::Number(&text[..length]), length)
        }
        _ if first.is_ascii_alphabetic() || b"_$%.#".contains(&first) => {
            let length = word_length(text.as_bytes());
            (Token::Word(&text[..length]), length)
        }
        _ if text.starts_with("<<") || text.starts_with(">>") => (Token::Mark(&text[..2]), 2),
        _ if first.is_ascii_punctuation() => (Token::Mark(&text[..1]), 1),
        _ => return None,
    })
}

fn word_length(text: &[u8]) -> usize {
    let mut length = 1;
    loop {
        length += match text[length..] {
            [b':', b':', ..] => 2,
            [byte, ..] if byte.is_ascii_alphanumeric() || b"_$.".contains(&byte) => 1,
            _ => return length,
        };
    }
}

fn number_length(text: &[u8]) -> usize {
    let is_decimal = !text.get(1).is_some_and(|second| b"xXfFdD".contains(second));
    let mut length = 1;
    loop {
        length += match text[length..] {
            [b'e' | b'E', b'+' | b'-', ..] if is_decimal => 2,
            [byte, ..] if byte.is_ascii_alphanumeric() || byte == b'.' => 1,
            _ => return length,
        };
    }
}

/// The tokens that are still to be read.
pub(crate) struct Cursor<'a>(pub &'a [Token<'a>]);

impl<'a> Cursor<'a> {
    pub(crate) fn peek(&self) -> Option<Token<'a>> {
        self.0.first().copied()
    }

    pub(crate) fn next(&mut self) -> Option<Token<'a>> {
        self.0.split_off_first().copied()
    }

    /// Reads `mark` if it is next.
    pub(crate) fn eat(&mut self, mark: &str) -> bool {
        self.peek() == Some(Token::Mark(mark)) && self.next().is_some()
    }

    pub(crate) fn expect(&mut self, mark: &str) -> Option<()> {
        self.eat(mark).then_some(())
    }

    pub(crate) fn word(&mut self) -> Option<&'a str> {
        let Token::Word(word) = self.next()? else { return None };
        Some(word)
    }
}
