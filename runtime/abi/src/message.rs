//! The text of an exception whose message has values in it.
//!
//! A format is text with placeholders, in which `{{` and `}}` stand for braces. A placeholder is `{KIND}` or
//! `{KIND:OPTIONS}`, and takes the next words. The options are Rust's, `[[fill]align][+][#][0][width][.precision]`,
//! and so is the text that results.
//!
//! | kind | words |
//! |---|---|
//! | `u`, `i`, `x`, `X`, `o`, `b` | an integer; `i` has a sign, and the last four are other bases |
//! | `u128`, `i128` | its low and its high half |
//! | `f32`, `f64` | the bits of a float. With `?` after the kind a whole number has `.0`, and with `e` an exponent. |
//! | `bool`, `char` | the value. With `?`, a character or a string is quoted. |
//! | `str` | its length, and [`TEXT_WORDS`] words of its first bytes |

use std::fmt::{Debug, Display, LowerExp};

/// The words that hold the bytes of a string.
pub const TEXT_WORDS: usize = 8;
/// Wider fields, and more digits, are cut to this.
const MOST_WIDTH: usize = 4096;

/// The text of `format` with `words`; `None` if they do not fit each other.
pub fn render(format: &str, words: &[u64]) -> Option<String> {
    let mut words = words.iter().copied();
    let mut text = String::new();
    let mut rest = format;
    while let Some(brace) = rest.find(['{', '}']) {
        let (before, from_brace) = rest.split_at(brace);
        text += before;
        if from_brace.starts_with("{{") || from_brace.starts_with("}}") {
            text += &from_brace[..1];
            rest = &from_brace[2..];
            continue;
        }
        let (placeholder, after) = from_brace.strip_prefix('{')?.split_once('}')?;
        let (kind, options) = placeholder.split_once(':').unwrap_or((placeholder, ""));
        text += &Options::parse(options)?.format(kind, &mut words)?;
        rest = after;
    }
    Some(text + rest)
}

struct Options {
    fill: char,
    align: Option<char>,
    has_plus: bool,
    has_prefix: bool,
    pads_with_zeros: bool,
    width: usize,
    precision: Option<usize>,
}

impl Options {
    fn parse(text: &str) -> Option<Self> {
        let is_align = |letter: &char| "<^>".contains(*letter);
        let mut letters = text.chars();
        let (fill, align, mut rest) = match (letters.next(), letters.clone().next()) {
            (Some(fill), Some(align)) if is_align(&align) => (fill, Some(align), &letters.as_str()[1..]),
            (Some(align), _) if is_align(&align) => (' ', Some(align), letters.as_str()),
            _ => (' ', None, text),
        };
        let [has_plus, has_prefix, pads_with_zeros] =
            ['+', '#', '0'].map(|flag| rest.strip_prefix(flag).map(|after| rest = after).is_some());
        let count = |digits: &str| digits.parse().ok().map(|count: usize| count.min(MOST_WIDTH));
        let (width, precision) = match rest.split_once('.') {
            Some((width, precision)) => (width, Some(count(precision)?)),
            None => (rest, None),
        };
        let width = if width.is_empty() { 0 } else { count(width)? };
        Some(Self { fill, align, has_plus, has_prefix, pads_with_zeros, width, precision })
    }

    fn format(&self, kind: &str, words: &mut impl Iterator<Item = u64>) -> Option<String> {
        let word = words.next()?;
        let mut wide = || Some(u128::from(words.next()?) << 64 | u128::from(word));
        Some(match kind {
            "u" => self.number("", &word.to_string()),
            "i" => self.number("", &word.cast_signed().to_string()),
            "u128" => self.number("", &wide()?.to_string()),
            "i128" => self.number("", &wide()?.cast_signed().to_string()),
            "x" => self.number("0x", &format!("{word:x}")),
            "X" => self.number("0x", &format!("{word:X}")),
            "o" => self.number("0o", &format!("{word:o}")),
            "b" => self.number("0b", &format!("{word:b}")),
            _ if let Some(style) = kind.strip_prefix("f32") => {
                self.float(f32::from_bits(word as u32), style)?
            }
            _ if let Some(style) = kind.strip_prefix("f64") => self.float(f64::from_bits(word), style)?,
            "bool" => self.text(&(word != 0).to_string()),
            "char" => self.text(&char::from_u32(word as u32)?.to_string()),
            "char?" => format!("{:?}", char::from_u32(word as u32)?),
            "str" | "str?" => {
                let mut bytes: Vec<_> = words.take(TEXT_WORDS).flat_map(u64::to_le_bytes).collect();
                let end = if word > bytes.len() as u64 { "..." } else { "" };
                bytes.truncate(word as usize);
                let text = String::from_utf8_lossy(&bytes) + end;
                if kind == "str" { self.text(&text) } else { format!("{text:?}") }
            }
            _ => return None,
        })
    }

    fn float(&self, value: impl Display + Debug + LowerExp, style: &str) -> Option<String> {
        let digits = match (style, self.precision) {
            ("", None) => format!("{value}"),
            ("?", None) => format!("{value:?}"),
            ("e", None) => format!("{value:e}"),
            ("" | "?", Some(precision)) => format!("{value:.precision$}"),
            ("e", Some(precision)) => format!("{value:.precision$e}"),
            _ => return None,
        };
        Some(self.number("", &digits))
    }

    fn number(&self, prefix: &str, signed: &str) -> String {
        let (sign, digits) = match signed.strip_prefix('-') {
            Some(digits) => ("-", digits),
            None => (if self.has_plus && signed != "NaN" { "+" } else { "" }, signed),
        };
        let prefix = if self.has_prefix { prefix } else { "" };
        let zeros =
            if self.pads_with_zeros { self.width.saturating_sub(sign.len() + prefix.len()) } else { 0 };
        self.pad(&format!("{sign}{prefix}{digits:0>zeros$}"), '>')
    }

    fn text(&self, text: &str) -> String {
        self.pad(&text.chars().take(self.precision.unwrap_or(usize::MAX)).collect::<String>(), '<')
    }

    fn pad(&self, text: &str, usual: char) -> String {
        let missing = self.width.saturating_sub(text.chars().count());
        let before = match self.align.unwrap_or(usual) {
            '<' => 0,
            '^' => missing / 2,
            _ => missing,
        };
        let fill = |count| self.fill.to_string().repeat(count);
        fill(before) + text + &fill(missing - before)
    }
}
