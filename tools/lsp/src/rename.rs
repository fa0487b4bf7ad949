//! Giving a value, a block, a symbol or an alias another name. What would change the meaning is refused.

use kopt::ir::text::{Token, TokenKind, Tokens};
use lsp_types as lsp;

use crate::document::Cursor;
use crate::names::{Entity, Names, bare};

/// The name under the cursor, if it can be renamed.
pub(crate) fn range(cursor: &Cursor) -> Option<lsp::Range> {
    Some(cursor.chunk.range(Names::of(cursor.chunk).under(cursor)?.0.span()))
}

/// The edits that rename what is under the cursor. `wanted` may have the sigil or lack it.
pub(crate) fn to(cursor: &Cursor, wanted: &str) -> Result<lsp::WorkspaceEdit, String> {
    let chunk = cursor.chunk;
    let names = Names::of(chunk);
    let (_, entity) = names.under(cursor).ok_or("there is no name here that this file defines")?;
    let spelling = spell(entity, wanted).ok_or_else(|| format!("'{wanted}' cannot be such a name"))?;
    let name = bare(&Token { kind: entity.kind, text: &spelling, start: 0 });
    let sees =
        |from: &Entity, to: &Entity| names.visible(from.kind, from.scope).any(|scope| scope == to.scope);
    let mut namesakes =
        names.entities.iter().filter(|other| other.kind == entity.kind && bare(&other.token) == name);
    if let Some(other) =
        namesakes.find(|other| other.token != entity.token && (sees(entity, other) || sees(other, entity)))
    {
        let line = chunk.range(other.token.span()).start.line + 1;
        return Err(format!("'{spelling}' is already defined, in line {line}"));
    }
    let edit = |token: Token| lsp::TextEdit {
        range: chunk.range(token.span()),
        new_text: if token.kind == TokenKind::String { format!("\"{name}\"") } else { spelling.clone() },
    };
    let edits = names.occurrences(entity).into_iter().map(edit).collect();
    Ok(lsp::WorkspaceEdit {
        changes: Some([(chunk.document.uri.clone(), edits)].into()),
        ..Default::default()
    })
}

/// `wanted` as a token of the kind of `entity`, if it can be one.
fn spell(entity: &Entity, wanted: &str) -> Option<String> {
    let is_symbol = entity.kind == TokenKind::Symbol;
    let sigil = if is_symbol { "@" } else { &entity.token.text[..1] };
    let name = wanted.trim();
    let name = name.strip_prefix(sigil).unwrap_or(name);
    let name = name.strip_prefix('"').and_then(|name| name.strip_suffix('"')).unwrap_or(name);
    if name.is_empty() || name.contains(char::is_control) {
        return None;
    }
    let plain = format!("{sigil}{name}");
    let is_one_token =
        Tokens::of(&plain).next().is_some_and(|token| token.kind == entity.kind && token.text == plain);
    let starts_with_digit = name.starts_with(|c: char| c.is_ascii_digit());
    let is_plain = is_one_token
        && match entity.kind {
            TokenKind::Symbol => name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_'),
            // A name with a dot is a dialect's.
            TokenKind::Attr | TokenKind::Type => !name.contains('.') && !starts_with_digit,
            _ => !starts_with_digit || name.bytes().all(|byte| byte.is_ascii_digit()),
        };
    if is_plain {
        return Some(plain);
    }
    is_symbol.then(|| format!("@\"{}\"", name.replace('\\', "\\\\").replace('"', "\\22")))
}
