//! The parser: its state, its entry points, and the tokens and lists that all syntax is made of.

mod affine;
mod ahead;
mod aliases;
mod attrs;
mod elements;
mod format;
mod function;
mod generic;
mod locations;
mod ops;
mod recent;
mod recover;
mod regions;
mod scoped;
mod skip;
mod types;
mod values;

use std::borrow::Cow;
use std::ops::Range;

use rustc_hash::FxHashMap;

pub use self::affine::AffineOperands;
pub use self::ops::ParsedOp;
use self::recent::Recent;
pub use self::regions::Argument;
pub use self::values::{ValueName, ValueNames};
use super::lexer::{LexError, Lexer, decode};
use super::{ExternalResources, IMPLICIT_MODULE, MAX_DEPTH};
use crate::builtin::Module;
use crate::{Attr, Body, Context, Diagnostic, Ident, Loc, MAX_SOURCE_BYTES, OpDef, Result, Source, Type};

/// What a text may hold.
#[derive(Clone, Copy, Default, Debug)]
#[non_exhaustive]
pub struct ParseOptions {
    /// Ops, types and attributes that are not registered are carried through.
    pub allow_unregistered: bool,
    /// The text is one op, which is not put into a module.
    pub no_implicit_module: bool,
}

impl ParseOptions {
    /// These options, with [`allow_unregistered`](#structfield.allow_unregistered) set.
    pub fn allow_unregistered(self, allow_unregistered: bool) -> Self {
        Self { allow_unregistered, ..self }
    }

    /// These options, with [`no_implicit_module`](#structfield.no_implicit_module) set.
    pub fn no_implicit_module(self, no_implicit_module: bool) -> Self {
        Self { no_implicit_module, ..self }
    }
}

/// A position in a text that is being read. [`Syntax::parse`](super::Syntax::parse) is given one.
pub struct Parser<'a> {
    cx: &'a Context,
    options: ParseOptions,
    lex: Lexer<'a>,
    /// The location of the lexer's first byte.
    origin: Loc,
    depth: usize,
    /// The greatest depth since the current alias definition began.
    deepest: usize,
    constant_bytes: usize,
    aliases: aliases::Aliases<'a>,
    external_resources: ExternalResources,
    known_types: FxHashMap<&'a [u8], Type>,
    /// The one of them that was found last, and is likely to come again.
    last_type: Option<(&'a [u8], Type)>,
    /// Whether an op is being read, whose location may use an alias that is defined later.
    is_in_op: bool,
    /// The innermost isolated op, and the names of its values.
    body: Box<Body>,
    values: values::ValueTable,
    spare_values: Vec<values::ValueTable>,
    long_names: FxHashMap<&'a str, scoped::Key>,
    labels: regions::Labels<'a>,
    default_dialect: &'static str,
    /// The functions that other threads have read, the next one last; `None` until they were asked.
    guesses: Option<Vec<ahead::Guess>>,
    /// Cleared and used again, so that reading an op allocates nothing.
    #[allow(clippy::vec_box, reason = "an op is taken out and put back for every line of the text")]
    spare_ops: Vec<Box<ParsedOp>>,
    /// By their packed names.
    recent_ops: Recent<u128, &'static OpDef>,
    /// By their values as written, and their types.
    recent_integers: Recent<(u64, Type), Attr>,
    /// Only if it reads on after an error.
    recovery: Option<Box<recover::Recovery<'a>>>,
}

impl Context {
    /// Reads and verifies the module in `text`. Diagnostics and locations call the text `name`.
    pub fn parse(&self, name: &str, text: impl AsRef<[u8]>) -> Result<Body> {
        let source = self.load(name, text.as_ref().to_vec())?;
        let module = self.parse_range(source, 0..source.text().len(), &ParseOptions::default())?;
        module.verify()?;
        Ok(module)
    }

    /// Reads a text that is one attribute, which may be of a dialect that is not registered.
    pub fn parse_attr(&self, name: &str, text: &str) -> Result<Attr> {
        let origin = self.load(name, text.into())?.loc(0);
        let options = ParseOptions { allow_unregistered: true, ..ParseOptions::default() };
        let mut p = Parser::new(self, text, origin, options, Module::empty(self, origin));
        let attr = p.attr()?;
        if p.lex.at_end() { Ok(attr) } else { Err(p.expected("the end of the attribute")) }
    }

    /// Keeps MLIR text for [`parse_range`](Self::parse_range). It may be [saved with a byte order
    /// mark](crate::to_utf8), and have bytes that are not UTF-8 in its strings and comments.
    pub fn load(&self, name: &str, text: Vec<u8>) -> Result<&Source> {
        let refuse = |message: String| Diagnostic::error(Loc::file(self, name, 1, 1), message);
        if text.starts_with(b"ML\xEFR") {
            return Err(refuse("this is MLIR bytecode".into()).with_help("turn it into text with mlir-opt"));
        }
        let source = self.add_source(name, decode(crate::to_utf8(text)));
        source.ok_or_else(|| refuse(format!("the inputs are limited to {MAX_SOURCE_BYTES} bytes in all")))
    }

    /// Reads the module in a range of bytes of `source`, without verifying it.
    pub fn parse_range(&self, source: &Source, range: Range<usize>, options: &ParseOptions) -> Result<Body> {
        let origin = source.loc(range.start);
        let text =
            source.text.get(range).ok_or_else(|| Diagnostic::error(origin, "this is not UTF-8 text"))?;
        let loc = Loc::file(self, source.name().as_str(self), 0, 0);
        Parser::new(self, text, origin, *options, Module::empty(self, loc)).file()
    }
}

impl<'a> Parser<'a> {
    fn new(cx: &'a Context, text: &'a str, origin: Loc, options: ParseOptions, body: Body) -> Self {
        Self {
            cx,
            options,
            lex: Lexer::new(text, 0),
            origin,
            depth: 0,
            deepest: 0,
            constant_bytes: 0,
            aliases: Default::default(),
            external_resources: Default::default(),
            known_types: Default::default(),
            last_type: None,
            is_in_op: false,
            body: Box::new(body),
            values: Default::default(),
            spare_values: Vec::new(),
            long_names: Default::default(),
            labels: Default::default(),
            default_dialect: "builtin",
            guesses: None,
            spare_ops: Vec::new(),
            recent_ops: Recent::default(),
            recent_integers: Recent::default(),
            recovery: None,
        }
    }

    fn items(&mut self) -> Result<()> {
        let block = self.body.entry().expect("a module has a block");
        while !self.lex.at_end() {
            self.is_in_op = false;
            match self.lex.peek() {
                b'#' | b'!' => self.item_or_skip(Self::alias_definition)?,
                b'{' if self.at("{-#") => self.item_or_skip(Self::file_metadata)?,
                _ => {
                    self.is_in_op = true;
                    if self.recovery.is_some() { self.op_or_skip(block) } else { self.op(block)? }
                }
            }
        }
        self.check_labels()?;
        self.check_values()
    }

    fn file(mut self) -> Result<Body> {
        self.items()?;
        let resources =
            Some(std::mem::take(&mut self.external_resources)).filter(|groups| !groups.is_empty());
        let mut top = self.top()?;
        top.external_resources = resources.map(Box::new);
        Ok(top)
    }

    /// The one op of the file, or else the module around its ops.
    fn top(mut self) -> Result<Body> {
        let block = self.body.entry().expect("a module has a block");
        let only = self.body.first_op(block).filter(|&op| self.body.next_op(op).is_none());
        if !self.options.no_implicit_module {
            let module = only.filter(|&op| self.body.is::<Module>(op)).and_then(|op| self.body.take_body(op));
            return Ok(*module.unwrap_or(self.body));
        }
        let Some(op) = only else {
            let found = self.body.ops(block).count();
            return Err(Diagnostic::error(
                self.origin,
                format!("source must contain a single top-level operation, found: {found}"),
            ));
        };
        Ok(*self.body.take_body(op).unwrap_or_else(|| {
            self.body.set_attr(self.body.root(), IMPLICIT_MODULE, Attr::unit(self.cx));
            self.body
        }))
    }

    /// The context that types and attributes are made in.
    pub fn cx(&self) -> &'a Context {
        self.cx
    }

    /// The location of the next token.
    #[inline]
    pub fn loc(&self) -> Loc {
        self.loc_at(self.lex.pos())
    }

    #[inline]
    fn loc_at(&self, pos: usize) -> Loc {
        Loc(self.origin.0 + pos as u32)
    }

    /// An error at the next token.
    #[cold]
    pub fn error(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(self.loc(), message)
    }

    /// The error "expected `what`", just after the last token: the next may be lines away.
    #[cold]
    pub fn expected(&self, what: &str) -> Diagnostic {
        let gap = &self.lex.text()[self.lex.last_end()..self.lex.pos()];
        let pos =
            if self.lex.last_end() > 0 && gap.contains('\n') { self.lex.last_end() } else { self.lex.pos() };
        Diagnostic::error(self.loc_at(pos), format!("expected {what}"))
    }

    fn lex_error(&self, (pos, message): LexError) -> Diagnostic {
        Diagnostic::error(self.loc_at(pos), message)
    }

    #[cold]
    fn too_deep(&self) -> Diagnostic {
        self.error(format!("regions, types, attributes and locations may nest at most {MAX_DEPTH} deep"))
    }

    /// Runs `parse` one level deeper.
    #[inline]
    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth >= MAX_DEPTH {
            return Err(self.too_deep());
        }
        self.depth += 1;
        self.deepest = self.deepest.max(self.depth);
        let result = parse(self);
        self.depth -= 1;
        result
    }

    /// Whether the punctuation or keyword `token` is next.
    #[inline]
    pub fn at(&self, token: &str) -> bool {
        self.lex.at(token)
    }

    /// Reads the punctuation or keyword `token`, if it is next.
    #[inline(always)]
    pub fn eat(&mut self, token: &str) -> bool {
        self.lex.eat(token)
    }

    /// Reads the punctuation or keyword `token`.
    #[inline]
    pub fn expect(&mut self, token: &str) -> Result<()> {
        if self.eat(token) { Ok(()) } else { Err(self.expected_token(token)) }
    }

    #[cold]
    fn expected_token(&self, token: impl std::fmt::Display) -> Diagnostic {
        self.expected(&format!("'{token}'"))
    }

    /// Any bare identifier.
    pub fn keyword(&mut self) -> Result<&'a str> {
        self.lex.identifier().ok_or_else(|| self.expected("a keyword"))
    }

    /// One of `keywords`, as its position.
    pub fn keyword_of(&mut self, keywords: &[&str]) -> Result<usize> {
        keywords
            .iter()
            .position(|keyword| self.eat(keyword))
            .ok_or_else(|| self.expected_one_of(keywords.iter().copied()))
    }

    #[cold]
    fn expected_one_of<'k>(&self, keywords: impl Iterator<Item = &'k str>) -> Diagnostic {
        let keywords: Vec<_> = keywords.collect();
        let error = self.expected(&format!("one of: {}", keywords.join(", ")));
        match self.lex.peek_identifier() {
            Some(word) => error.with_nearest(word, keywords),
            None => error,
        }
    }

    /// Whether an integer or a float is next.
    pub fn at_number(&self) -> bool {
        matches!(self.lex.peek(), b'0'..=b'9' | b'-') && !self.at("->")
    }

    /// An integer that fits 64 bits with its sign.
    pub fn integer(&mut self) -> Result<i64> {
        let loc = self.loc();
        let negative = self.eat("-");
        let number = self.lex.number().ok_or_else(|| self.expected("integer value"))?;
        let value = number.to_u64().map(|value| if negative { -i128::from(value) } else { value.into() });
        value
            .and_then(|value| value.try_into().ok())
            .ok_or_else(|| Diagnostic::error(loc, "expected an integer that fits 64 bits"))
    }

    /// A string of any bytes.
    pub fn bytes(&mut self) -> Result<Cow<'a, [u8]>> {
        self.lex.string().map_err(|error| self.lex_error(error))
    }

    /// A string that is valid UTF-8.
    pub fn string(&mut self) -> Result<Ident> {
        let loc = self.loc();
        let bytes = self.bytes()?;
        str::from_utf8(&bytes)
            .map(|text| self.cx.ident(text))
            .map_err(|_| Diagnostic::error(loc, "this name is not UTF-8"))
    }

    /// `open`, what `parse` reads, and `close`.
    pub fn enclosed<T>(
        &mut self,
        open: &str,
        close: &str,
        parse: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        self.expect(open)?;
        let value = parse(self)?;
        self.expect(close)?;
        Ok(value)
    }

    /// One or more items, separated by commas.
    pub fn comma_separated(&mut self, mut item: impl FnMut(&mut Self) -> Result<()>) -> Result<()> {
        loop {
            item(self)?;
            if !self.eat(",") {
                return Ok(());
            }
        }
    }

    /// `open`, any number of items separated by commas, and `close`.
    pub fn list(&mut self, open: &str, close: &str, item: impl FnMut(&mut Self) -> Result<()>) -> Result<()> {
        self.expect(open)?;
        if !self.at(close) {
            self.comma_separated(item)?;
        }
        if self.eat(close) { Ok(()) } else { Err(self.expected(&format!("',' or '{close}'"))) }
    }
}
