//! From the output of one command to its checks, each at a line of the test.

use std::collections::BTreeMap;

use kopt_ir::text::{SPLIT_MARKER, TokenKind, Tokens};

use crate::captures::{Captures, Pattern, literal};

/// A check without its prefix.
#[derive(PartialEq)]
pub(crate) struct Check {
    /// `-NEXT`, for example.
    pub suffix: &'static str,
    pub pattern: String,
}

/// The checks that go before each line of a test. Their order is that of the output.
pub(crate) type Placed = BTreeMap<usize, Vec<Check>>;

/// The checks of `output`, for the test in `folder` that has the lines `source`.
pub(crate) fn place(output: &str, source: &[&str], folder: &str) -> Placed {
    let output: Vec<_> = output.lines().collect();
    let mut outputs = chunks(&output);
    let mut sources = chunks(source);
    if outputs.len() != sources.len() {
        sources = vec![0..source.len(); outputs.len()];
    }
    let mut placed = Placed::new();
    for (printed, lines) in outputs.drain(..).zip(sources) {
        let last_text = source[lines.clone()].iter().rposition(|line| !line.trim().is_empty());
        let end = lines.start + last_text.map_or(0, |last| last + 1);
        // FileCheck reads the checks in order, so none may go before an earlier one.
        let start = placed.last_key_value().map_or(0, |(&line, _)| line).max(lines.start);
        place_chunk(&output[printed], source, start..end.max(start), folder, &mut placed);
    }
    placed
}

fn chunks(lines: &[&str]) -> Vec<std::ops::Range<usize>> {
    let cuts = (0..lines.len()).filter(|&index| lines[index].trim() == SPLIT_MARKER);
    let starts = std::iter::once(0).chain(cuts.clone().map(|cut| cut + 1));
    starts.zip(cuts.chain([lines.len()])).map(|(start, end)| start..end).collect()
}

/// The checks of each function go before the function of that name in `lines`. Others join their neighbours'.
fn place_chunk(
    output: &[&str],
    source: &[&str],
    lines: std::ops::Range<usize>,
    folder: &str,
    placed: &mut Placed,
) {
    let is_ir = is_ir(output);
    let wrapper = if is_ir { plain_module(output) } else { None };
    let mut functions = BTreeMap::<&str, Vec<usize>>::new();
    for line in lines.clone() {
        if let Some(name) = function_name(source[line]) {
            functions.entry(name).or_default().push(line);
        }
    }
    let mut captures = Captures::default();
    let mut place = None;
    let mut last_function = None;
    let mut checks = Vec::new();
    let mut follows_check = false;
    for (index, line) in output.iter().enumerate() {
        if line.trim().is_empty() || wrapper.is_some_and(|wrapper| wrapper.contains(&index)) {
            follows_check = false;
            continue;
        }
        let function = if is_ir { function_name(line) } else { None };
        if let Some(name) = function {
            let own = functions
                .get(name)
                .and_then(|lines| lines.iter().copied().find(|&line| Some(line) > last_function));
            // A comment that speaks of the line below it must stay there.
            let floor = place.unwrap_or(lines.start);
            let points_down = |line: &&&str| line.contains("@LINE+") || line.contains("expected-");
            let above = |own: usize| own - source[floor..own].iter().rev().take_while(points_down).count();
            if let Some(done) = own.and_then(|own| place.replace(above(own))) {
                placed.entry(done).or_default().append(&mut checks);
            }
            last_function = own.or(last_function);
            let arguments = own.map(|own| argument_names(&source[own..])).unwrap_or_default();
            let is_same_signature = arguments.len() == argument_names(&[line]).len();
            captures.start_function(if is_same_signature { &arguments } else { &[] });
        }
        let Pattern { fixed, rest } = match is_ir {
            true => captures.pattern(line, folder),
            false => Pattern { fixed: literal(line.trim(), folder), rest: String::new() },
        };
        let outer = if wrapper.is_some() { "  " } else { "" };
        let line = line.strip_prefix(outer).unwrap_or(line);
        let margin = " ".repeat(line.len() - line.trim_start().len());
        if function.is_some() {
            checks.push(Check { suffix: "-LABEL", pattern: format!("{margin}{}", fixed.trim_end()) });
            checks.extend(
                (!rest.is_empty()).then(|| Check { suffix: "-SAME", pattern: format!("{margin}    {rest}") }),
            );
        } else {
            let suffix = if follows_check { "-NEXT" } else { "" };
            checks.push(Check { suffix, pattern: format!("{margin}{fixed}{rest}") });
        }
        follows_check = true;
    }
    if !checks.is_empty() {
        placed.entry(place.unwrap_or(lines.end)).or_default().append(&mut checks);
    }
}

/// Whether `output` starts as MLIR does, and not as assembly, LLVM IR or a message.
fn is_ir(output: &[&str]) -> bool {
    let mut tokens = output.iter().flat_map(|line| Tokens::of(line).code());
    let (Some(first), Some(second)) = (tokens.next(), tokens.next()) else { return false };
    match first.kind {
        TokenKind::Attr | TokenKind::Type | TokenKind::Value => second.text == "=",
        TokenKind::String => second.text == "(",
        TokenKind::Word => {
            first.text == "module" || (first.text.contains('.') && second.kind == TokenKind::Symbol)
        }
        _ => false,
    }
}

/// The first and the last line of the module around it all, if they say nothing.
fn plain_module(output: &[&str]) -> Option<[usize; 2]> {
    Some([output.iter().position(|&line| line == "module {")?, output.iter().rposition(|&line| line == "}")?])
}

/// The name of the function that starts in `line`, in custom or in generic form.
fn function_name(line: &str) -> Option<&str> {
    let mut tokens = Tokens::of(line).code();
    let op = tokens.next()?;
    let name = match op.kind {
        TokenKind::Word if op.text.ends_with(".func") => {
            &tokens.find(|it| it.kind == TokenKind::Symbol)?.text[1..]
        }
        TokenKind::String if op.text.ends_with(".func\"") => {
            tokens.skip_while(|it| it.text != "sym_name").nth(2)?.text
        }
        _ => return None,
    };
    Some(name.trim_matches('"'))
}

/// The names in the first parentheses of `lines`, without their sigils.
fn argument_names<'a>(lines: &[&'a str]) -> Vec<&'a str> {
    let mut depth = 0;
    let tokens = lines.iter().flat_map(|line| Tokens::of(line).code()).skip_while(|token| token.text != "(");
    let inside = tokens.take_while(|token| {
        depth += i32::from(token.text == "(") - i32::from(token.text == ")");
        depth > 0
    });
    inside.filter(|token| token.kind == TokenKind::Value).map(|token| &token.text[1..]).collect()
}
