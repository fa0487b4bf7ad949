//! Leaves out of a text the host code that a build of its kernels would drop, so that an op there need not be known.
//!
//! Text in an unknown syntax cannot be parsed, only skimmed. So this works on tokens: an op at the top level starts a
//! line, and is kept if it holds device code, or if what is kept names it.

use std::ops::Range;

use kopt_ir::text::{ParseOptions, Token, Tokens};
use kopt_ir::{Body, Context, Result, Source};
use rustc_hash::FxHashMap;

/// The words that only device code, or the op around it, has.
const DEVICE_WORDS: [&str; 7] = [
    "gpu.module",
    "gpu.launch",
    "gpu.kernel",
    "nvvm.kernel",
    "rocdl.kernel",
    "spirv.entry_point_abi",
    "ptx_kernelcc",
];

/// An op at the top level, or the definition of an alias.
#[derive(Default)]
struct Item<'a> {
    span: Range<usize>,
    /// The symbol or alias that it defines.
    name: Option<&'a str>,
    mentions: Vec<&'a str>,
    is_needed: bool,
}

/// Reads and verifies `range` of `source` without that code, if it has both kernels and such code.
pub(crate) fn parse_kernels(
    cx: &Context,
    source: &Source,
    range: Range<usize>,
    options: &ParseOptions,
) -> Option<Result<Body>> {
    let mut bytes = source.text()[..range.start].to_vec();
    bytes.extend(without_host_code(str::from_utf8(&source.text()[range.clone()]).ok()?)?);
    let rest = cx.load(source.name().as_str(cx), bytes).ok()?;
    Some(cx.parse_range(rest, range, options).and_then(|module| module.verify().map(|()| module)))
}

/// Blanks take its place, so that the rest keeps its positions.
fn without_host_code(text: &str) -> Option<Vec<u8>> {
    // The resources at the end are no op.
    let mut items = items(text.split_once("\n{-#").map_or(text, |(ops, _)| ops));
    let mut pending: Vec<_> = (0..items.len()).filter(|&index| items[index].is_needed).collect();
    if pending.is_empty() {
        return None;
    }
    let defined: FxHashMap<_, _> =
        items.iter().enumerate().filter_map(|(index, item)| Some((item.name?, index))).collect();
    while let Some(index) = pending.pop() {
        for name in std::mem::take(&mut items[index].mentions) {
            if let Some(&named) = defined.get(name).filter(|&&named| !items[named].is_needed) {
                items[named].is_needed = true;
                pending.push(named);
            }
        }
    }
    let mut bytes = text.as_bytes().to_vec();
    // The locations of a module are not mentioned by any item, so aliases of those stay.
    for item in items
        .into_iter()
        .filter(|item| !item.is_needed && !item.name.is_some_and(|name| name.starts_with("#loc")))
    {
        bytes[item.span].iter_mut().filter(|byte| **byte != b'\n').for_each(|byte| *byte = b' ');
    }
    (bytes != text.as_bytes()).then_some(bytes)
}

fn items(text: &str) -> Vec<Item<'_>> {
    let mut items = Vec::<Item>::new();
    let mut tokens = Tokens::of(text).code().peekable();
    // Brackets that are open within the last item.
    let mut depth = 0_usize;
    let mut is_in_item = false;
    let mut last_end = 0;
    while let Some(token) = tokens.next() {
        let starts_line = last_end == 0 || text[last_end..token.start].contains('\n');
        let defines_alias =
            token.text.starts_with(['#', '!']) && tokens.peek().is_some_and(|next| next.text == "=");
        let word = token.text.trim_matches('"');
        let is_op = word.contains('.') && word.starts_with(|first: char| first.is_ascii_alphabetic());
        last_end = token.end();
        if depth == 0 && matches!(token.text, "module" | "builtin.module" | "}") {
            // A module is no item, and its ops are at the top level too.
            is_in_item = false;
            if token.text != "}" {
                last_end = skip_header(&mut tokens).unwrap_or(last_end);
            }
            continue;
        }
        if depth == 0 && starts_line && (is_op || defines_alias) {
            items.push(Item { span: token.span(), ..Item::default() });
            is_in_item = true;
        }
        match token.text {
            "{" | "(" | "[" => depth += 1,
            "}" | ")" | "]" => depth = depth.saturating_sub(1),
            _ => {}
        }
        let (true, Some(item)) = (is_in_item, items.last_mut()) else { continue };
        item.span.end = token.end();
        item.is_needed |= DEVICE_WORDS.contains(&word);
        if token.text.starts_with(['@', '#', '!']) {
            let is_name = depth == 0 && item.name.is_none() && (defines_alias || token.text.starts_with('@'));
            if is_name { item.name = Some(token.text) } else { item.mentions.push(token.text) }
        }
    }
    items
}

/// Passes over a module's name and attributes and the brace that opens it, and gives the end of that.
fn skip_header<'a>(tokens: &mut impl Iterator<Item = Token<'a>>) -> Option<usize> {
    let mut depth = 0_usize;
    let mut has_attributes = false;
    for token in tokens {
        match token.text {
            "attributes" if depth == 0 => has_attributes = true,
            "{" if depth == 0 && !std::mem::take(&mut has_attributes) => return Some(token.end()),
            "{" => depth += 1,
            "}" => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    None
}
