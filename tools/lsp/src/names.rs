//! Name resolution: which definition each `%value`, `^block`, `@symbol` and alias of a chunk means.
//!
//! | name | is looked for in |
//! |---|---|
//! | value | the regions around it, up to that of an isolated op |
//! | block | its region |
//! | symbol | the regions around it, up to that of a symbol table; after `@outer::`, the region of that op |
//! | alias | the top of the chunk |

use kopt::ir::text::{OpSpan, Token, TokenKind, Tokens};
use kopt::ir::{Traits, Type};
use rustc_hash::FxHashMap;

use crate::document::{Chunk, Cursor};

/// A region of the outline, or none for the top of the chunk.
pub(crate) type Scope = Option<usize>;

/// What a name stands for.
pub(crate) struct Entity<'a> {
    pub kind: TokenKind,
    /// Where it is defined. For a symbol in generic form, that is a string.
    pub token: Token<'a>,
    pub scope: Scope,
    /// The op that has it as its result, or as its symbol.
    pub op: Option<&'a OpSpan>,
    /// The region in which the symbols of that op are.
    inner: Scope,
    pub types: &'a [Type],
}

/// The name that `token` spells, without its sigil and quotes.
pub(crate) fn bare<'a>(token: &Token<'a>) -> &'a str {
    let name = if token.kind == TokenKind::String { token.text } else { &token.text[1..] };
    name.strip_prefix('"').map_or(name, |quoted| quoted.strip_suffix('"').unwrap_or(quoted))
}

pub(crate) struct Names<'a> {
    chunk: Chunk<'a>,
    /// In the order of the text.
    pub entities: Vec<Entity<'a>>,
    by_name: FxHashMap<(Scope, TokenKind, &'a str), usize>,
}

impl<'a> Names<'a> {
    pub(crate) fn of(chunk: Chunk<'a>) -> Self {
        let outline = chunk.outline;
        let named = outline.definitions.iter().filter_map(|definition| {
            let token = chunk.token(definition.start)?;
            let op = definition.op.map(|op| &outline.ops[op]);
            Some(Entity {
                kind: token.kind,
                token,
                scope: definition.region,
                op,
                inner: None,
                types: &definition.types,
            })
        });
        let mut entities: Vec<_> = named.chain(symbols(chunk)).collect();
        entities.sort_by_key(|entity| entity.token.start);
        // Of two definitions the first counts, so it is entered last.
        let key =
            |(index, entity): (usize, &Entity<'a>)| ((entity.scope, entity.kind, bare(&entity.token)), index);
        let by_name = entities.iter().enumerate().rev().map(key).collect();
        Self { chunk, entities, by_name }
    }

    /// The scopes in which a name of this `kind` that stands in `scope` is looked for, from the inside out.
    pub(crate) fn visible(&self, kind: TokenKind, scope: Scope) -> impl Iterator<Item = Scope> + use<'a> {
        let outline = self.chunk.outline;
        let is_alias = matches!(kind, TokenKind::Attr | TokenKind::Type);
        std::iter::successors(Some(if is_alias { None } else { scope }), move |&scope| {
            let owner = &outline.ops[outline.regions[scope?].op];
            let has = |traits| owner.def.is_some_and(|def| def.traits.contains(traits));
            let is_last = match kind {
                TokenKind::Value => has(Traits::ISOLATED),
                TokenKind::Symbol => has(Traits::SYMBOL_TABLE),
                _ => true,
            };
            (!is_last).then_some(owner.region)
        })
    }

    pub(crate) fn get(&self, scope: Scope, kind: TokenKind, name: &str) -> Option<&Entity<'a>> {
        let by_name: &FxHashMap<(Scope, TokenKind, &str), usize> = &self.by_name;
        by_name.get(&(scope, kind, name)).map(|&index| &self.entities[index])
    }

    /// The scopes in which `token` is looked for.
    pub(crate) fn scopes_of(&self, token: &Token) -> Vec<Scope> {
        let around = self.visible(token.kind, region_at(self.chunk, token.start)).collect();
        let path = if token.kind == TokenKind::Symbol { self.outer_symbols(token.start) } else { Vec::new() };
        path.iter().rev().fold(around, |scopes: Vec<Scope>, outer| {
            let table = scopes.into_iter().find_map(|scope| self.get(scope, TokenKind::Symbol, bare(outer)));
            table.and_then(|table| table.inner).map(Some).into_iter().collect()
        })
    }

    /// The `@a::@b::` before `start`, from right to left.
    fn outer_symbols(&self, start: usize) -> Vec<Token<'a>> {
        let before = |start: usize| {
            let rest = self.chunk.text[..start].trim_end().strip_suffix("::")?.trim_end();
            let token = self.chunk.token(rest.rfind('@')?)?;
            (token.end() == rest.len()).then_some(token)
        };
        std::iter::successors(before(start), |token| before(token.start)).collect()
    }

    /// What `token` defines or refers to.
    pub(crate) fn resolve(&self, token: &Token) -> Option<&Entity<'a>> {
        if let Ok(index) = self.entities.binary_search_by_key(&token.start, |entity| entity.token.start) {
            return Some(&self.entities[index]);
        }
        has_sigil(token)
            .then(|| self.scopes_of(token))?
            .into_iter()
            .find_map(|scope| self.get(scope, token.kind, bare(token)))
    }

    /// The definition of `entity` and all its uses, in the order of the text.
    pub(crate) fn occurrences(&self, entity: &Entity<'a>) -> Vec<Token<'a>> {
        let name = bare(&entity.token);
        let is_use = |token: &Token| {
            token.kind == entity.kind
                && bare(token) == name
                && self.resolve(token).is_some_and(|found| std::ptr::eq(found, entity))
        };
        Tokens::of(self.chunk.text).filter(|token| *token == entity.token || is_use(token)).collect()
    }

    /// The token under `cursor`, and what it means.
    pub(crate) fn under(&self, cursor: &Cursor<'a>) -> Option<(Token<'a>, &Entity<'a>)> {
        let token = cursor.token()?;
        // The `#1` of `%pair#1` belongs to the name.
        let name = cursor.line().find(|name| name.kind == TokenKind::Value && name.end() == token.start);
        let token = name.unwrap_or(token);
        Some((token, self.resolve(&token)?))
    }
}

pub(crate) fn has_sigil(token: &Token) -> bool {
    matches!(
        token.kind,
        TokenKind::Value | TokenKind::Block | TokenKind::Symbol | TokenKind::Attr | TokenKind::Type
    )
}

/// The innermost region around the byte at `offset`.
pub(crate) fn region_at(chunk: Chunk, offset: usize) -> Scope {
    let outline = chunk.outline;
    let last_opened = outline.regions.partition_point(|region| region.span.start <= offset).checked_sub(1);
    std::iter::successors(last_opened, |&region| outline.ops[outline.regions[region].op].region)
        .find(|&region| outline.regions[region].span.contains(&offset))
}

/// The symbols that the ops of `chunk` define, in the order of the ops.
pub(crate) fn symbols<'a>(chunk: Chunk<'a>) -> impl Iterator<Item = Entity<'a>> {
    let outline = chunk.outline;
    outline.ops.iter().enumerate().filter(|(_, op)| op.is_symbol).filter_map(move |(index, op)| {
        let first_region = outline.regions.partition_point(|region| region.span.start < op.span.start);
        let inner = outline
            .regions
            .get(first_region)
            .is_some_and(|region| region.op == index)
            .then_some(first_region);
        let token = symbol_token(chunk, op)?;
        Some(Entity { kind: TokenKind::Symbol, token, scope: op.region, op: Some(op), inner, types: &[] })
    })
}

/// The `@name` in the header of `op`, or else the string of its `sym_name`.
fn symbol_token<'a>(chunk: Chunk<'a>, op: &OpSpan) -> Option<Token<'a>> {
    let tokens = || {
        Tokens::starting_at(chunk.text, op.name_start).code().take_while(|token| token.start < op.span.end)
    };
    let in_header =
        tokens().take_while(|token| token.text != "{").find(|token| token.kind == TokenKind::Symbol);
    in_header.or_else(|| {
        let is_key = |token: &Token| token.text == "sym_name" && region_at(chunk, token.start) == op.region;
        let value = tokens().skip_while(|token| !is_key(token)).nth(2)?;
        (value.kind == TokenKind::String).then_some(value)
    })
}
