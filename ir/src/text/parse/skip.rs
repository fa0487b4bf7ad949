//! Finding the end of an op that cannot be read, by its tokens alone.
//!
//! No token ends an op, so this looks for the start of the next one. Brackets are no guide, as a text that is being
//! typed leaves them open. Only braces are counted, to tell the end of a dictionary from that of the region.

use super::Parser;
use crate::text::{Token, TokenKind, Tokens};

/// The most tokens of one line that are looked at to tell what it starts.
const LOOKAHEAD: usize = 256;

/// What follows the text that was skipped.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stop {
    /// Another op, a label, an alias, or the end of the region or of the text.
    NextOp,
    /// A region of the same op.
    Region,
}

pub(super) struct Skipped<'a> {
    /// Where the last token that was skipped ends.
    pub end: usize,
    pub stop: Stop,
    /// The names of values among those tokens.
    pub values: Vec<Token<'a>>,
}

/// The number of blanks before `pos`, if nothing else stands before it in its line.
pub(super) fn indentation(text: &str, pos: usize) -> Option<usize> {
    let before = text[..pos].trim_end_matches([' ', '\t']);
    (before.is_empty() || before.ends_with('\n')).then_some(pos - before.len())
}

/// Where the op at `start` has its name: after the `=` of its results, if it has any.
pub(super) fn results(text: &str, start: usize) -> usize {
    let mut tokens = Tokens::starting_at(text, start).code();
    if !text[start..].starts_with('%') {
        return start;
    }
    let mut end = start;
    while let Some(token) =
        tokens.next().filter(|token| token.start == start || indentation(text, token.start).is_none())
    {
        match token.text {
            "=" => {
                let name =
                    tokens.next().filter(|next| matches!(next.kind, TokenKind::Word | TokenKind::String));
                return name.map_or(token.end(), |name| name.start);
            }
            _ if is_part_of_results(&token) => end = token.end(),
            _ => break,
        }
    }
    end
}

fn is_part_of_results(token: &Token) -> bool {
    matches!(token.kind, TokenKind::Value | TokenKind::Number) || matches!(token.text, "," | ":")
}

/// The end of the name after `results`, if it is in their line. At least one token is passed.
pub(super) fn op_name(text: &str, results: &std::ops::Range<usize>) -> usize {
    match Tokens::starting_at(text, results.end).next() {
        // It is left for `rest_of_op`, which counts braces.
        Some(token) if token.text == "{" => results.end,
        Some(token) if results.is_empty() => token.end(),
        Some(token)
            if token.start == results.end && matches!(token.kind, TokenKind::Word | TokenKind::String) =>
        {
            token.end()
        }
        _ if results.is_empty() => text.len(),
        _ => results.end,
    }
}

/// The end of the `}` that matches the `{` at `start`, or of the text.
pub(super) fn braces(text: &str, start: usize) -> usize {
    let mut depth = 0;
    let closer = Tokens::starting_at(text, start).find(|token| {
        depth += i64::from(token.text == "{") - i64::from(token.text == "}");
        depth <= 0
    });
    closer.map_or(text.len(), |token| token.end())
}

/// Skips from `start`, inside an op, to its end; or with `stops_at_regions`, to its next region.
pub(super) fn rest_of_op<'a>(p: &Parser<'a>, start: usize, stops_at_regions: bool) -> Skipped<'a> {
    let text = p.lex.text();
    let mut skipped = Skipped { end: start, stop: Stop::NextOp, values: Vec::new() };
    let mut depth = 0_usize;
    let mut tokens = Tokens::starting_at(text, start).code();
    while let Some(token) = tokens.next() {
        match token.text {
            "{" if stops_at_regions && tokens.clone().next().is_some_and(|next| opens_region(p, next)) => {
                skipped.stop = Stop::Region;
                break;
            }
            "{" => depth += 1,
            "}" if depth == 0 => break,
            "}" => depth -= 1,
            _ if starts_item(p, token, depth > 0) => break,
            _ => {}
        }
        skipped.values.extend((token.kind == TokenKind::Value).then_some(token));
        skipped.end = token.end();
    }
    skipped
}

/// Whether the `{` before `first` opens a region, and no dictionary.
fn opens_region(p: &Parser, first: Token) -> bool {
    let is_on_next_line = indentation(p.lex.text(), first.start).is_some();
    matches!(first.kind, TokenKind::Value | TokenKind::Block) || is_op_name(p, first, !is_on_next_line)
}

/// Whether an op, a label or an alias definition seems to start at `token`.
fn starts_item(p: &Parser, token: Token, is_in_braces: bool) -> bool {
    let text = p.lex.text();
    let is_first = indentation(text, token.start).is_some();
    let rest = Tokens::starting_at(text, token.end()).code().take(LOOKAHEAD);
    let mut line = rest.take_while(|next| indentation(text, next.start).is_none());
    match token.kind {
        // Inside a line, a list of operands would pass for one of results.
        TokenKind::Value => {
            let equals = if is_first { line.find(|next| !is_part_of_results(next)) } else { line.next() };
            equals.is_some_and(|it| it.text == "=")
                && line.next().map_or(is_first, |name| is_op_name(p, name, false))
        }
        _ if !is_first => false,
        TokenKind::Block => line.last().is_some_and(|last| last.text == ":"),
        TokenKind::Attr | TokenKind::Type => line.next().is_some_and(|next| next.text == "="),
        _ => is_op_name(p, token, is_in_braces),
    }
}

/// Whether `token` seems to name an op. Where it `may_be_key` of a dictionary, a dot in it is not enough.
fn is_op_name(p: &Parser, token: Token, may_be_key: bool) -> bool {
    let next = Tokens::starting_at(p.lex.text(), token.end()).code().next().map_or("", |next| next.text);
    match token.kind {
        TokenKind::String => next == "(",
        TokenKind::Word if matches!(next, "=" | ",") => false,
        TokenKind::Word => {
            let is_known = p.find_op(token.text).is_some() || token.text == "return";
            is_known || (!may_be_key && token.text.contains('.'))
        }
        _ => false,
    }
}
