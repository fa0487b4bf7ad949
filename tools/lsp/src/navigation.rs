//! From a name to its definition and its uses, and the tree of a file's symbols.

use std::iter::Peekable;

use kopt::ir::Traits;
use lsp_types as lsp;

use crate::document::{Chunk, Cursor, Document};
use crate::names::{self, Entity, Names, bare};

pub(crate) fn definition(cursor: &Cursor) -> Option<lsp::Location> {
    let names = Names::of(cursor.chunk);
    Some(cursor.chunk.location(names.under(cursor)?.1.token.span()))
}

pub(crate) fn references(cursor: &Cursor, with_definition: bool) -> Option<Vec<lsp::Location>> {
    let names = Names::of(cursor.chunk);
    let (_, entity) = names.under(cursor)?;
    let tokens =
        names.occurrences(entity).into_iter().filter(|token| with_definition || *token != entity.token);
    Some(tokens.map(|token| cursor.chunk.location(token.span())).collect())
}

pub(crate) fn highlights(cursor: &Cursor) -> Option<Vec<lsp::DocumentHighlight>> {
    let highlight = |location: lsp::Location| lsp::DocumentHighlight { range: location.range, kind: None };
    Some(references(cursor, true)?.into_iter().map(highlight).collect())
}

pub(crate) fn symbols(document: &Document) -> Vec<lsp::DocumentSymbol> {
    document
        .chunks()
        .flat_map(|chunk| tree(chunk, &mut names::symbols(chunk).peekable(), usize::MAX))
        .collect()
}

/// Takes those of `symbols` whose ops start before `end`.
fn tree<'a>(
    chunk: Chunk<'a>,
    symbols: &mut Peekable<impl Iterator<Item = Entity<'a>>>,
    end: usize,
) -> Vec<lsp::DocumentSymbol> {
    let mut siblings = Vec::new();
    while let Some(Entity { token, op: Some(op), .. }) =
        symbols.next_if(|symbol| symbol.op.is_some_and(|op| op.span.start < end))
    {
        let kind = match op.def.map_or(Traits::empty(), |def| def.traits) {
            traits if traits.contains(Traits::FUNCTION) => lsp::SymbolKind::Function,
            traits if traits.contains(Traits::SYMBOL_TABLE) => lsp::SymbolKind::Module,
            _ => lsp::SymbolKind::Variable,
        };
        #[allow(deprecated, reason = "the struct has a field that the protocol no longer uses")]
        siblings.push(lsp::DocumentSymbol {
            name: format!("@{}", bare(&token)),
            detail: op.def.map(|def| def.name.to_owned()),
            kind,
            tags: None,
            deprecated: None,
            range: chunk.range(op.span.start..op.span.end.max(token.end())),
            selection_range: chunk.range(token.span()),
            children: Some(tree(chunk, symbols, op.span.end)),
        });
    }
    siblings
}
