//! The errors of a file, as the editor underlines them.

use std::ops::Range;

use kopt::ir::Diagnostic;
use lsp_types as lsp;

use crate::document::{Chunk, Document};

pub(crate) fn of(document: &Document) -> Vec<lsp::Diagnostic> {
    document
        .chunks()
        .flat_map(|chunk| chunk.outline.errors.iter().map(move |error| convert(&chunk, error)))
        .collect()
}

/// The token at `start`. Where something is missing after a token, there is none.
fn underlined(chunk: &Chunk, start: usize) -> Range<usize> {
    chunk.token(start).map_or(start..start, |token| token.span())
}

fn convert(chunk: &Chunk, error: &Diagnostic) -> lsp::Diagnostic {
    let mut message = error.message.clone();
    let mut related = Vec::new();
    for (loc, note) in &error.notes {
        match chunk.offset(*loc) {
            Some(start) => related.push(lsp::DiagnosticRelatedInformation {
                location: chunk.location(underlined(chunk, start)),
                message: note.clone(),
            }),
            None => message += &format!("\nnote: {note}"),
        }
    }
    message.extend(error.help.iter().map(|help| format!("\nhelp: {help}")));
    lsp::Diagnostic {
        range: chunk.range(underlined(chunk, chunk.offset(error.loc).unwrap_or(0))),
        severity: Some(lsp::DiagnosticSeverity::Error),
        code: error.code.as_ref().map(|code| code.to_string().into()),
        code_description: None,
        source: Some("kopt".to_owned()),
        message: message.into(),
        tags: None,
        related_information: (!related.is_empty()).then_some(related),
        data: None,
    }
}
