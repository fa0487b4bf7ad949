//! What the editor shows of the token under the pointer.

use kopt::cli::op_entry;
use kopt::ir::text::{Token, TokenKind};
use kopt::ir::{Dialect, Registry};
use lsp_types as lsp;

use crate::document::{Chunk, Cursor};
use crate::names::{Entity, Names, bare};

/// The most characters of a definition that are quoted.
const MAX_QUOTE: usize = 400;

pub(crate) fn at(cursor: &Cursor) -> Option<lsp::Hover> {
    let chunk = cursor.chunk;
    let (token, text) = match Names::of(chunk).under(cursor) {
        Some((token, entity)) => (token, describe(chunk, entity)),
        None => cursor.token().and_then(|token| Some((token, documentation(chunk, &token)?)))?,
    };
    Some(lsp::Hover { contents: markdown(text).into(), range: Some(chunk.range(token.span())) })
}

pub(crate) fn markdown(value: String) -> lsp::MarkupContent {
    lsp::MarkupContent { kind: lsp::MarkupKind::Markdown, value }
}

/// The types of the values that `entity` names.
pub(crate) fn types(chunk: Chunk, entity: &Entity) -> Option<String> {
    let types: Vec<_> = entity.types.iter().map(|ty| ty.display(chunk.cx)).collect();
    (!types.is_empty()).then(|| types.join(", "))
}

fn describe(chunk: Chunk, entity: &Entity) -> String {
    let name = entity.token.text;
    let code = match entity.kind {
        TokenKind::Value => {
            types(chunk, entity).map_or_else(|| name.to_owned(), |types| format!("{name} : {types}"))
        }
        _ => {
            let line = chunk.line_from(entity.op.map_or(entity.token.start, |op| op.span.start));
            line.trim_end_matches([' ', '{']).to_owned()
        }
    };
    let cut = code.floor_char_boundary(MAX_QUOTE);
    let ellipsis = if cut < code.len() { "…" } else { "" };
    let entry = entity.op.and_then(|op| op.def).map(op_entry).unwrap_or_default();
    // It is one line, which cannot start with a backtick, so nothing in it ends the block.
    format!("```mlir\n{}{ellipsis}\n```\n{entry}", code[..cut].replace('\r', " "))
}

/// The reference entry of the op, type or attribute that `token` names.
fn documentation(chunk: Chunk, token: &Token) -> Option<String> {
    if let TokenKind::Attr | TokenKind::Type = token.kind {
        let (name, doc) = declared(chunk.cx.registry(), token.kind).find(|&(name, _)| name == bare(token))?;
        return Some(format!("### `{}{name}`\n\n{doc}", &token.text[..1]));
    }
    chunk.outline.ops.iter().find(|op| op.name_start == token.start)?.def.map(op_entry)
}

/// The name and the documentation of each type, or each attribute, of the dialects.
pub(crate) fn declared(
    registry: &Registry,
    kind: TokenKind,
) -> impl Iterator<Item = (&'static str, &'static str)> {
    let defs = move |dialect: &&Dialect| if kind == TokenKind::Type { dialect.types } else { dialect.attrs };
    registry.dialects().iter().flat_map(defs).map(|def| (def.name, def.doc))
}
