//! Syntax colouring. The tokens of MLIR fit PTX and other assembly well enough.

use std::fmt::Write;

use kopt_ir::FloatKind;
use kopt_ir::text::{TokenKind, Tokens};

use super::html::escape;

/// `line` as HTML, with a class of the style sheet on each token that has a colour.
pub(super) fn coloured(line: &str) -> String {
    let mut html = String::new();
    let mut done = 0;
    let mut is_before_op = true;
    for token in Tokens::of(line) {
        let class = match token.kind {
            TokenKind::Word | TokenKind::String if std::mem::take(&mut is_before_op) => "op",
            TokenKind::Word if is_builtin_type(token.text) => "ty",
            TokenKind::Type | TokenKind::Attr => "ty",
            TokenKind::Value => "val",
            TokenKind::Block | TokenKind::Symbol => "sym",
            TokenKind::String | TokenKind::Number => "lit",
            TokenKind::Comment => "rem",
            _ => "",
        };
        is_before_op &= matches!(token.kind, TokenKind::Value | TokenKind::Number | TokenKind::Symbol)
            || matches!(token.text, "," | ":" | "=" | "!");
        if !class.is_empty() {
            _ = write!(
                html,
                "{}<i class={class}>{}</i>",
                escape(&line[done..token.start]),
                escape(token.text)
            );
            done = token.end();
        }
    }
    html + &escape(&line[done..])
}

fn is_builtin_type(word: &str) -> bool {
    // In `memref<?xf32>` the `x` is a part of the token.
    let word = word.strip_prefix('x').unwrap_or(word);
    let width = ["i", "si", "ui"].iter().find_map(|prefix| word.strip_prefix(prefix));
    width.is_some_and(|width| width.parse::<u32>().is_ok())
        || ["index", "none", "memref", "vector", "tensor", "complex", "tuple"].contains(&word)
        || FloatKind::ALL.iter().any(|kind| kind.keyword() == word)
}
