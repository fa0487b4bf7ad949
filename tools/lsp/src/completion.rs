//! What can be typed at the cursor. The sigil decides; without one, the place in the op does.

use kopt::cli::op_entry;
use kopt::ir::text::{DefaultDialect, Token, TokenKind};
use kopt::ir::{FloatKind, OpDef, PropertyKind, Registry};
use lsp_types::{self as lsp, CompletionItemKind as Kind};

use crate::document::{Chunk, Cursor};
use crate::hover;
use crate::names::{Entity, Names, has_sigil, region_at};

/// The most names that are offered, the nearest first. The editor asks again as more is typed.
const MAX_NAMES: usize = 200;

const BUILTIN_TYPES: [&str; 12] =
    ["i1", "i8", "i16", "i32", "i64", "index", "none", "memref", "vector", "tensor", "complex", "tuple"];

struct Candidate {
    label: String,
    kind: Kind,
    detail: Option<String>,
    /// The full name, if it is an op.
    op: Option<&'static str>,
}

impl Candidate {
    fn new(label: impl Into<String>, kind: Kind) -> Self {
        Self { label: label.into(), kind, detail: None, op: None }
    }
}

pub(crate) fn at(cursor: &Cursor) -> lsp::CompletionList {
    let chunk = cursor.chunk;
    let mut before: Vec<_> = cursor.line().filter(|token| token.start < cursor.offset).collect();
    let typed = before.pop_if(|token| token.end() >= cursor.offset && token.kind != TokenKind::Punctuation);
    let start = typed.map_or(cursor.offset, |token| token.start);
    let mut is_incomplete = false;
    let candidates = match typed {
        Some(token) if has_sigil(&token) => {
            let mut candidates = names(cursor, &token);
            is_incomplete = true;
            candidates.extend(declared(chunk, &token));
            candidates
        }
        Some(token) if token.kind != TokenKind::Word => Vec::new(),
        _ if is_before_op_name(&before) => ops(chunk, start),
        _ => keywords(chunk, start),
    };
    let range = chunk.range(start..cursor.offset);
    let item = |(rank, Candidate { label, kind, detail, op })| lsp::CompletionItem {
        text_edit: Some(lsp::TextEdit { range, new_text: label.clone() }.into()),
        label,
        kind: Some(kind),
        detail,
        sort_text: Some(format!("{rank:05}")),
        data: op.map(Into::into),
        ..Default::default()
    };
    let items = candidates.into_iter().enumerate().map(item).collect();
    lsp::CompletionList { is_incomplete, items, ..Default::default() }
}

/// `item` with the reference entry of its op. The entries of all would be too much to send with each list.
pub(crate) fn with_documentation(registry: &Registry, mut item: lsp::CompletionItem) -> lsp::CompletionItem {
    if let Some(def) = item.data.as_ref().and_then(|name| registry.op(name.as_str()?)) {
        item.documentation = Some(hover::markdown(op_entry(def)).into());
    }
    item
}

/// Whether the tokens of a line are none, or the results of an op.
fn is_before_op_name(line: &[Token]) -> bool {
    let Some((last, results)) = line.split_last() else { return true };
    let is_results = results.first().is_some_and(|first| first.kind == TokenKind::Value)
        && results.iter().all(|token| token.kind != TokenKind::Word && token.text != "=");
    last.text == "=" && is_results
}

/// The names in scope that start as `typed` does.
fn names(cursor: &Cursor, typed: &Token) -> Vec<Candidate> {
    let names = Names::of(cursor.chunk);
    let scopes = names.scopes_of(typed);
    let prefix = &typed.text[..cursor.offset - typed.start];
    let spell = |entity: &Entity| match entity.token.kind {
        TokenKind::String => format!("@{}", entity.token.text),
        _ => entity.token.text.to_owned(),
    };
    // A value exists once its op has ended.
    let exists = |entity: &Entity| {
        entity.kind != TokenKind::Value
            || entity.op.map_or(entity.token.end(), |op| op.span.end) <= typed.start
    };
    let mut found: Vec<_> = (names.entities.iter())
        .filter(|entity| {
            entity.kind == typed.kind && entity.token != *typed && scopes.contains(&entity.scope)
        })
        .filter(|entity| {
            exists(entity) && spell(entity).replace('"', "").starts_with(&prefix.replace('"', ""))
        })
        .collect();
    found.sort_by_key(|entity| entity.token.start.abs_diff(typed.start));
    let candidate = |entity: &Entity| {
        let (kind, detail) = match entity.kind {
            TokenKind::Value => (Kind::Variable, hover::types(cursor.chunk, entity)),
            TokenKind::Symbol => {
                (Kind::Function, entity.op.and_then(|op| op.def).map(|def| def.name.to_owned()))
            }
            _ => (Kind::Reference, None),
        };
        Candidate { detail, ..Candidate::new(spell(entity), kind) }
    };
    found.into_iter().take(MAX_NAMES).map(candidate).collect()
}

/// After `!` or `#`, the types or the attributes of the dialects.
fn declared(chunk: Chunk, typed: &Token) -> Vec<Candidate> {
    if !matches!(typed.kind, TokenKind::Attr | TokenKind::Type) {
        return Vec::new();
    }
    let candidate = |(name, doc): (&str, &str)| Candidate {
        detail: doc.lines().next().map(|line| line.trim().to_owned()),
        ..Candidate::new(format!("{}{name}", &typed.text[..1]), Kind::Class)
    };
    hover::declared(chunk.cx.registry(), typed.kind).map(candidate).collect()
}

/// Every op, and first those that need no dialect at `start`.
fn ops(chunk: Chunk, start: usize) -> Vec<Candidate> {
    let outline = chunk.outline;
    let owner = region_at(chunk, start).and_then(|region| outline.ops[outline.regions[region].op].def);
    let default = owner.and_then(OpDef::fact::<DefaultDialect>).map_or("builtin", |dialect| dialect.0);
    let mut defs: Vec<_> =
        chunk.cx.registry().dialects().iter().flat_map(|dialect| dialect.all_ops()).collect();
    defs.sort_by_key(|def| def.name);
    let short =
        defs.iter().filter_map(|&def| Some((def.name.strip_prefix(default)?.strip_prefix('.')?, def)));
    let candidate = |(label, def): (&str, &OpDef)| Candidate {
        op: Some(def.name),
        ..Candidate::new(label, Kind::Operator)
    };
    short.chain(defs.iter().map(|&def| (def.name, def))).map(candidate).collect()
}

/// The keywords of the op that has begun last before `start`, and the builtin types.
fn keywords(chunk: Chunk, start: usize) -> Vec<Candidate> {
    let ops = &chunk.outline.ops;
    let def = ops[..ops.partition_point(|op| op.span.start < start)].last().and_then(|op| op.def);
    let keywords = def.into_iter().flat_map(|def| def.properties).flat_map(|property| match property.kind {
        PropertyKind::Enum(def) | PropertyKind::Flags(def) => def.keywords,
        _ => &[],
    });
    let types = BUILTIN_TYPES.into_iter().chain(FloatKind::ALL.iter().map(|kind| kind.keyword()));
    let keywords = keywords.map(|&(keyword, _)| Candidate::new(keyword, Kind::EnumMember));
    keywords.chain(types.map(|name| Candidate::new(name, Kind::Class))).collect()
}
