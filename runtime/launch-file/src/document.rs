//! Typed values out of a TOML file, with errors that show their place in it.

use std::borrow::Cow;
use std::ops::Range;
use std::path::Path;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::{Error, Result};
use kopt_abi::suggestion;

pub(crate) type Node<'i> = Spanned<DeValue<'i>>;

/// UTF-8, or UTF-16 with a byte order mark, which is what PowerShell's `>` writes.
pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, String> {
    let (text, encoding, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    if is_malformed {
        let line =
            text.split(char::REPLACEMENT_CHARACTER).take(1).flat_map(|valid| valid.split('\n')).count();
        return Err(format!("line {line} is not {}; save the file as UTF-8", encoding.name()));
    }
    Ok(text)
}

pub(crate) struct Document<'a> {
    text: &'a str,
    pub path: &'a Path,
    line_starts: Vec<usize>,
}

impl<'a> Document<'a> {
    pub(crate) fn new(text: &'a str, path: &'a Path) -> Self {
        let line_starts = [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        Self { text, path, line_starts }
    }

    /// The table that is the whole file.
    pub(crate) fn root(&self) -> Result<Node<'a>> {
        let root = DeTable::parse(self.text).map_err(|error| self.syntax_error(&error))?;
        Ok(Spanned::new(0..0, DeValue::Table(root.into_inner())))
    }

    pub(crate) fn integer(&self, node: &Node<'_>, what: &str, min: i128, max: i128) -> Result<i128> {
        /// Past this, a float no longer tells neighbouring integers apart.
        const EXACT: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;
        let value = match node.get_ref() {
            DeValue::Integer(integer) => i128::from_str_radix(integer.as_str(), integer.radix()).ok(),
            DeValue::Float(float) => match float.as_str().parse::<f64>() {
                Ok(whole) if whole.fract() == 0.0 && whole.abs() < EXACT => Some(whole as i128),
                _ => return Err(self.mismatch(node, what, "an integer")),
            },
            _ => return Err(self.mismatch(node, what, "an integer")),
        };
        value.filter(|value| (min..=max).contains(value)).ok_or_else(|| {
            let written = self.text.get(node.span()).unwrap_or_default();
            self.error(node.span(), format!("{written} is out of range: {what} is from {min} to {max}"))
        })
    }

    /// The value of each of `keys` in a table that has no others.
    pub(crate) fn fields<'n, 'i, const N: usize>(
        &self,
        node: &'n Node<'i>,
        what: &str,
        keys: [&str; N],
    ) -> Result<[Option<&'n Node<'i>>; N]> {
        let mut fields = [None; N];
        for (key, value) in self.entries(node, what)? {
            let name = *key.get_ref();
            let index = keys.iter().position(|known| *known == name).ok_or_else(|| {
                self.error(key.span(), format!("unknown key `{name}` in {what}{}", suggestion(name, keys)))
            })?;
            fields[index] = Some(value);
        }
        Ok(fields)
    }

    /// The keys and values of a table, in the order of the file.
    pub(crate) fn entries<'n, 'i>(
        &self,
        node: &'n Node<'i>,
        what: &str,
    ) -> Result<Vec<(Spanned<&'n str>, &'n Node<'i>)>> {
        let table = node.get_ref().as_table().ok_or_else(|| self.mismatch(node, what, "a table"))?;
        let mut entries: Vec<_> =
            table.iter().map(|(key, value)| (Spanned::new(key.span(), &**key.get_ref()), value)).collect();
        entries.sort_by_key(|(key, _)| key.span().start);
        Ok(entries)
    }

    pub(crate) fn array<'n, 'i>(&self, node: &'n Node<'i>, what: &str) -> Result<&'n [Node<'i>]> {
        node.get_ref().as_array().map(|array| &array[..]).ok_or_else(|| self.mismatch(node, what, "an array"))
    }

    pub(crate) fn string<'n>(&self, node: &'n Node<'_>, what: &str) -> Result<&'n str> {
        node.get_ref().as_str().ok_or_else(|| self.mismatch(node, what, "a string"))
    }

    fn syntax_error(&self, error: &toml::de::Error) -> Error {
        let span = error.span().unwrap_or_default();
        let line =
            self.text[self.line_starts[self.locate(span.start).0]..].lines().next().unwrap_or_default();
        // These come with text that was pasted from a page, and look like what TOML wants.
        let lookalike = line.chars().find(|c| !c.is_ascii() && (c.is_whitespace() || "‘’“”–−".contains(*c)));
        let hint = lookalike
            .map(|c| format!("; the line has U+{:04X} in place of a plain space, quote or minus", c as u32));
        self.error(span, error.message().to_owned() + &hint.unwrap_or_default())
    }

    pub(crate) fn mismatch(&self, node: &Node<'_>, what: &str, wanted: &str) -> Error {
        self.error(node.span(), format!("{what} must be {wanted}, not this {}", node.get_ref().type_str()))
    }

    /// The line of `offset`, from 0, and the text before it on that line.
    fn locate(&self, offset: usize) -> (usize, &str) {
        let offset = self.text.floor_char_boundary(offset);
        let line = self.line_starts.partition_point(|&start| start <= offset) - 1;
        (line, &self.text[self.line_starts[line]..offset])
    }

    pub(crate) fn place(&self, offset: usize) -> String {
        let (line, before) = self.locate(offset);
        format!("{}:{}:{}", self.path.display(), line + 1, before.chars().count() + 1)
    }

    /// `message` at the start of `span`, with that part of the line marked.
    pub(crate) fn error(&self, span: Range<usize>, message: impl AsRef<str>) -> Error {
        let start = self.text.floor_char_boundary(span.start);
        // A table may go on for many lines, and its first says where it is.
        let line_end = self.text[start..].find(['\r', '\n']).map_or(self.text.len(), |length| start + length);
        let end = self.text.floor_char_boundary(span.end).clamp(start, line_end);
        let snippet = Snippet::source(self.text).annotation(AnnotationKind::Primary.span(start..end));
        let quote = Renderer::plain().render(&[Group::with_level(Level::ERROR).element(snippet)]);
        Error::refused(format!("{}: {}\n{quote}", self.place(start), message.as_ref()).trim_end())
    }
}

/// `256` stands for `[256]`.
pub(crate) fn one_or_many<'n, 'i>(node: &'n Node<'i>) -> &'n [Node<'i>] {
    node.get_ref().as_array().map_or(std::slice::from_ref(node), |array| &array[..])
}
