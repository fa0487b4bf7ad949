//! Reading what starts with `#` or `!`: aliases, and the types and attributes of dialects.
//!
//! An alias stands for its definition, so a short text can describe a very deep or very large
//! value. Each alias therefore records its depth and expanded size, and each use counts them.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Parser;
use crate::text::lexer::{Lexer, continues_suffix, is_identifier};
use crate::text::{MAX_ALIAS_EXPANSION, MAX_DEPTH};
use crate::{
    Attr, AttrKind, Blob, Code, Diagnostic, EnumAttr, Ident, Mention, Opaque, Param, ParamKind,
    ParametricDef, Params, Result, Type, TypeKind,
};

#[derive(Clone, Copy)]
struct Alias {
    value: Param,
    /// Where the definition starts and ends.
    span: (usize, usize),
    depth: usize,
    size: usize,
}

/// What the whole file shares.
#[derive(Default)]
pub(super) struct Aliases<'a> {
    /// By name, with the sigil.
    defined: Arc<FxHashMap<&'a str, Alias>>,
    /// The value of each `distinct[id]`.
    pub distinct: FxHashMap<u64, Attr>,
    /// The type that each identified one stands for, by its kind and name.
    identified: FxHashMap<(&'static str, Ident), Type>,
    pub blobs: FxHashMap<Ident, Blob>,
    /// The sizes of all uses so far, added up.
    pub expansion: usize,
    looked_ahead: bool,
}

impl Aliases<'_> {
    /// The aliases so far, for another thread.
    pub(super) fn definitions(&self) -> Self {
        Self { defined: self.defined.clone(), ..Self::default() }
    }

    /// Whether a distinct attribute, an identified type or a resource was read. Each has to be the same in the whole file.
    pub(super) fn has_identities(&self) -> bool {
        !self.distinct.is_empty() || !self.identified.is_empty() || !self.blobs.is_empty()
    }
}

impl<'a> Parser<'a> {
    /// The next `#name` or `!name`, with its sigil.
    fn sigil_name(&mut self) -> Result<&'a str> {
        let start = self.lex.pos();
        let name = self
            .lex
            .prefixed(self.lex.peek())
            .ok_or_else(|| self.error("expected a name after the '#' or '!'"))?;
        Ok(&self.lex.text()[start..=start + name.len()])
    }

    /// `#name = attribute` or `!name = type`
    pub(super) fn alias_definition(&mut self) -> Result<()> {
        let loc = self.loc();
        let start = self.lex.pos();
        let name = self.sigil_name()?;
        let what = if name.starts_with('#') { "attribute" } else { "type" };
        match self.aliases.defined.get(name) {
            Some(alias) if alias.span.0 == start => {
                self.lex.advance_to(alias.span.1);
                return Ok(());
            }
            Some(_) => {
                return Err(self.error(format!("redefinition of {what} alias id '{}'", &name[1..])).at(loc));
            }
            None if name.contains('.') => {
                return Err(self
                    .error(format!("{what} names with a '.' are reserved for dialect-defined names"))
                    .at(loc));
            }
            None => self.expect("=")?,
        }
        let expansion = self.aliases.expansion;
        let outer = std::mem::replace(&mut self.deepest, self.depth);
        let value = if name.starts_with('#') { Param::Attr(self.attr()?) } else { Param::Type(self.ty()?) };
        let depth = std::mem::replace(&mut self.deepest, outer) - self.depth;
        let end = self.lex.last_end();
        let borrowed = self.aliases.expansion.wrapping_sub(expansion);
        if borrowed > MAX_ALIAS_EXPANSION {
            return Err(self
                .error(format!("this alias expands to more than {MAX_ALIAS_EXPANSION} bytes"))
                .at(loc));
        }
        Arc::make_mut(&mut self.aliases.defined)
            .insert(name, Alias { value, span: (start, end), depth, size: end - start + borrowed });
        Ok(())
    }

    /// Reads the alias definitions in the rest of the text, as locations may be defined last.
    pub(super) fn define_later_aliases(&mut self) -> Result<()> {
        if std::mem::replace(&mut self.aliases.looked_ahead, true) {
            return Ok(());
        }
        let resume = self.lex;
        let text = resume.text();
        let mut pos = resume.pos();
        while let Some((code, equals)) = next_equals_sign(text.as_bytes(), pos) {
            let before = text[code..equals].trim_ascii_end().as_bytes();
            let sigil = before.iter().rposition(|&byte| !continues_suffix(byte));
            let sigil = sigil.filter(|&at| matches!(before[at], b'#' | b'!')).map(|at| code + at);
            pos = equals + 1;
            if let Some(start) = sigil {
                self.lex = Lexer::new(text, start);
                match self.alias_definition() {
                    Ok(()) => pos = self.lex.pos(),
                    Err(error) if self.recovery.is_none() => return Err(error),
                    // It is reported when the parser gets there.
                    Err(_) => self.note_broken_alias(start),
                }
            }
        }
        self.lex = resume;
        Ok(())
    }

    fn use_alias(&mut self, name: &str, base: usize) -> Result<Option<Param>> {
        let Some(&alias) = self.aliases.defined.get(name) else { return Ok(None) };
        self.aliases.expansion = self.aliases.expansion.wrapping_add(alias.size);
        self.deepest = self.deepest.max(base + alias.depth);
        if self.deepest > MAX_DEPTH {
            return Err(self.too_deep());
        }
        Ok(Some(alias.value))
    }

    /// The value of the `#name` that is next inside a location, wherever it is defined.
    pub(super) fn location_alias(&mut self, base: usize) -> Result<Attr> {
        let loc = self.loc();
        let name = self.sigil_name()?;
        if self.is_in_op && !self.aliases.defined.contains_key(name) {
            self.define_later_aliases()?;
        }
        let value = self.use_alias(name, base)?;
        value
            .map(Param::attr)
            .ok_or_else(|| self.error(format!("the location alias '{name}' was never defined")).at(loc))
    }

    pub(super) fn dialect_attr(&mut self, ty: Option<Type>) -> Result<Attr> {
        match self.dialect_symbol()? {
            Symbol::Known(value) => Ok(value.attr()),
            Symbol::Opaque(opaque) => {
                let ty = self.trailing_type(ty)?.filter(|&ty| ty != Type::NONE);
                Ok(Attr::new(self.cx, AttrKind::Opaque(opaque, ty)))
            }
        }
    }

    pub(super) fn dialect_type(&mut self) -> Result<Type> {
        Ok(match self.dialect_symbol()? {
            Symbol::Known(value) => value.ty(),
            Symbol::Opaque(opaque) => Type::new(self.cx, TypeKind::Opaque(opaque)),
        })
    }

    /// `#alias`, `#dialect.name<body>` or `#dialect<name body>`, and the same with `!`.
    fn dialect_symbol(&mut self) -> Result<Symbol> {
        let loc = self.loc();
        let written = self.sigil_name()?;
        let name = &written[1..];
        let is_type = written.starts_with('!');
        let has_body = self.lex.is_adjacent() && self.at("<");
        if let Some((dialect, name)) = name.split_once('.') {
            if let Some(value) = self.registered(dialect, name, is_type)? {
                return Ok(Symbol::Known(value));
            }
        } else if has_body {
            let before = self.lex;
            self.expect("<")?;
            let word = self.lex.identifier().unwrap_or_default();
            if let Some(value) = self.registered(name, word, is_type)? {
                return self.expect(">").map(|()| Symbol::Known(value));
            }
            self.lex = before;
        } else {
            let value = self.use_alias(written, self.depth - 1)?;
            return value
                .map(Symbol::Known)
                .ok_or_else(|| Diagnostic::error(loc, format!("undefined symbol alias id '{name}'")));
        }
        let dialect = name.split('.').next().unwrap_or(name);
        let registered = self.cx.registry().dialect(dialect);
        let known = registered.into_iter().flat_map(|it| if is_type { it.types } else { it.attrs });
        let known = known.map(|def| def.name);
        if is_type && registered.is_some_and(|dialect| dialect.has_all_types) {
            let error = Diagnostic::error(loc, format!("there is no type '{written}'"));
            return Err(error.with_nearest(name, known));
        }
        if !self.options.allow_unregistered && (is_type || !self.cx.registry().has_opaque_attr(name)) {
            let error = Diagnostic::error(
                loc,
                format!("'{written}' is not a registered {}", if is_type { "type" } else { "attribute" }),
            );
            let hint = "pass --allow-unregistered-dialect to carry it through";
            return Err(error.with_code(Code::UnknownDialect).with_help(hint).with_nearest(name, known));
        }
        if !is_identifier(dialect.as_bytes()) {
            return Err(Diagnostic::error(loc, format!("invalid dialect namespace '{dialect}'")));
        }
        self.opaque(name, has_body).map(Symbol::Opaque)
    }

    /// What follows `dialect.name`, if that is registered.
    fn registered(&mut self, dialect: &str, name: &str, is_type: bool) -> Result<Option<Param>> {
        let cx = self.cx;
        let Some(dialect) = cx.registry().dialect(dialect) else { return Ok(None) };
        let is_it = |full: &str| full.get(dialect.name.len() + 1..) == Some(name);
        if let Some(def) =
            (if is_type { dialect.types } else { dialect.attrs }).iter().find(|def| is_it(def.name))
        {
            let params = self.params(def)?;
            return Ok(Some(match is_type {
                true => Param::Type(Type::dialect(cx, def, &params)),
                false => Param::Attr(Attr::dialect(cx, def, &params)),
            }));
        }
        let Some(def) = dialect.enums.iter().find(|def| !is_type && is_it(def.name)) else { return Ok(None) };
        let (open, close) = if def.attr == EnumAttr::Spaced { ("", "") } else { ("<", ">") };
        let value = self.enclosed(open, close, |p| p.keywords(def))?;
        Ok(Some(Param::Attr(Attr::new(cx, AttrKind::Enum(def, value)))))
    }

    /// What follows the name of a dialect's type or attribute.
    pub fn params(&mut self, def: &ParametricDef) -> Result<Params> {
        if let Some(syntax) = &def.syntax {
            return (syntax.parse)(self);
        }
        let mut params = Params::new();
        for (index, param) in def.params.iter().enumerate() {
            self.expect(if index == 0 { "<" } else { "," })?;
            if !param.label.is_empty() {
                self.expect(param.label)?;
                self.expect("=")?;
            }
            params.push(match param.kind {
                ParamKind::Int => Param::Int(self.integer()?),
                ParamKind::Keyword(words) => Param::Int(self.keyword_of(words)? as i64),
                ParamKind::Text => Param::Text(self.string()?),
                ParamKind::Type => Param::Type(self.ty()?),
                ParamKind::Attr => Param::Attr(self.attr()?),
            });
        }
        if !params.is_empty() {
            self.expect(">")?;
        }
        Ok(params)
    }

    /// An attribute of the kind `def`, which may leave out its name and start with its parameters.
    pub fn stripped_attr(&mut self, def: &'static ParametricDef) -> Result<Attr> {
        if self.at("<") {
            return self.nested(|p| Ok(Attr::dialect(p.cx, def, &p.params(def)?)));
        }
        let loc = self.loc();
        let attr = self.attr()?;
        let error =
            || Diagnostic::error(loc, format!("invalid kind of attribute: expected a '#{}'", def.name));
        attr.as_dialect(self.cx, def).map(|_| attr).ok_or_else(error)
    }

    /// Gives the type of the kind `def` with these `params` the `name`, which stands for one type in the whole text.
    pub fn identify(&mut self, def: &'static ParametricDef, name: Ident, params: &[Param]) -> Result<()> {
        let ty = Type::dialect(self.cx, def, params);
        if *self.aliases.identified.entry((def.name, name)).or_insert(ty) != ty {
            return Err(
                self.error(format!("'{}' was used before with a different body", name.as_str(self.cx)))
            );
        }
        Ok(())
    }

    fn opaque(&mut self, name: &str, has_body: bool) -> Result<Opaque> {
        let mut start = self.lex.pos();
        let mut body =
            if has_body { self.lex.balanced().map_err(|error| self.lex_error(error))? } else { "" };
        let mut text = name.to_owned();
        // `#dialect<name<body>>` is another spelling of `#dialect.name<body>`.
        if !name.contains('.') && is_pretty(&body[1..body.len() - 1]) {
            text.push('.');
            (start, body) = (start + 1, &body[1..body.len() - 1]);
        }
        let resume = self.lex;
        let expansion = self.aliases.expansion;
        let mentions = self.mentions(start, start + body.len(), text.len())?;
        // The aliases in a body stay aliases when it is printed, so they take no room.
        self.aliases.expansion = expansion.wrapping_add(mentions.len());
        self.lex = resume;
        Ok(Opaque { text: self.cx.ident(&(text + body)), mentions: mentions.into() })
    }

    /// The aliases and distinct attributes from `start` to `end`, placed as if `start` were `base`.
    fn mentions(&mut self, start: usize, end: usize, base: usize) -> Result<Vec<Mention>> {
        let mut mentions = Vec::new();
        self.lex = Lexer::new(self.lex.text(), start);
        while self.lex.pos() < end {
            let at = self.lex.pos();
            let value = match self.lex.peek() {
                b'"' => self.bytes().map(|_| None)?,
                b'#' | b'!' if continues_suffix(self.lex.byte_at(at + 1)) => {
                    let name = self.sigil_name()?;
                    if self.lex.is_adjacent() && self.at("<") {
                        None
                    } else {
                        self.use_alias(name, self.depth)?
                    }
                }
                _ => match self.lex.identifier() {
                    Some("distinct") if self.at("[") => Some(Param::Attr(self.distinct()?.1)),
                    Some(_) => None,
                    None => {
                        self.lex.advance_to(self.lex.text().ceil_char_boundary(at + 1));
                        None
                    }
                },
            };
            if let Some(value) = value.filter(|_| self.lex.last_end() <= end) {
                mentions
                    .push(Mention { range: at - start + base..self.lex.last_end() - start + base, value });
            }
        }
        Ok(mentions)
    }
}

enum Symbol {
    Known(Param),
    Opaque(Opaque),
}

/// Whether `body` is a name, perhaps followed by something in angle brackets.
fn is_pretty(body: &str) -> bool {
    let rest = body.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '.' || c == '_');
    let mut lexer = Lexer::new(rest, 0);
    body.starts_with(|c: char| c.is_ascii_alphabetic())
        && (rest.is_empty() || (rest.starts_with('<') && lexer.balanced() == Ok(rest)))
}

/// The first `=` from `pos` on that is outside strings and comments, neither of which spans lines; and before
/// that, where the last of those ends.
fn next_equals_sign(text: &[u8], mut pos: usize) -> Option<(usize, usize)> {
    loop {
        let code = pos;
        pos += memchr::memchr3(b'=', b'"', b'/', &text[pos..])?;
        match text[pos..] {
            [b'=', ..] => return Some((code, pos)),
            [b'/', b'/', ..] => pos += memchr::memchr(b'\n', &text[pos..])?,
            [b'"', ..] => loop {
                pos += 1 + memchr::memchr3(b'"', b'\\', b'\n', text.get(pos + 1..)?)?;
                if text[pos] != b'\\' {
                    break;
                }
                pos += 1;
            },
            _ => {}
        }
        pos += 1;
    }
}
