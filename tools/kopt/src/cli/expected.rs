//! `--verify-diagnostics`: holds diagnostics against the comments that announce them.
//!
//! A comment is `// expected-error {{text}}`, or `-warning`, `-remark` or `-note`. After the word may
//! come `-re`, which makes `{{...}}` inside the text a regular expression, and a place: `@+N`, `@-N`,
//! `@above`, `@below` or `@unknown`.

use std::ops::Range;

use kopt_ir::{Context, Diagnostic, Severity, Source};
use regex_lite::Regex;

use crate::Message;

/// Which diagnostics have to be announced.
#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub(super) enum Strictness {
    /// Any other diagnostic is a failure
    #[value(alias = "true")]
    All,
    /// Other diagnostics are ignored
    OnlyExpected,
}

struct Expectation {
    severity: String,
    /// `None` matches a diagnostic that has no place in this file.
    line: Option<u32>,
    text: String,
    pattern: Regex,
    offset: usize,
    is_met: bool,
}

/// An error for each of `messages` that the part `range` of `source` does not announce, and for each
/// announcement that is not met.
pub(super) fn mismatches(
    cx: &Context,
    source: &Source,
    range: Range<usize>,
    messages: &[Message],
    strictness: Strictness,
) -> Vec<Message> {
    let mut expectations = match read(source, range) {
        Ok(expectations) => expectations,
        Err(error) => return vec![Message::resolve(cx, &error)],
    };
    let file = source.name().as_str(cx);
    let mut errors = Vec::new();
    for message in messages.iter().flat_map(|message| std::iter::once(message).chain(&message.notes)) {
        let line = message.frames.iter().find(|frame| frame.file == file).map(|frame| frame.line);
        let fits = |expected: &&mut Expectation| {
            expected.severity == message.severity.keyword()
                && expected.line == line
                && expected.pattern.is_match(&message.message)
        };
        let is_announced =
            expectations.iter_mut().filter(fits).map(|expected| expected.is_met = true).count() > 0;
        // Notes only add to another diagnostic, so a test need not list them.
        if !is_announced && message.severity != Severity::Note && strictness == Strictness::All {
            let text = format!("unexpected {}: {}", message.severity, message.message);
            errors.push(Message { severity: Severity::Error, message: text, ..message.clone() });
        }
    }
    for Expectation { severity, text, offset, .. } in expectations.iter().filter(|expected| !expected.is_met)
    {
        let error = Diagnostic::error(
            source.loc(*offset),
            format!("expected {severity} \"{text}\" was not produced"),
        );
        errors.push(Message::resolve(cx, &error));
    }
    errors
}

fn read(source: &Source, range: Range<usize>) -> kopt_ir::Result<Vec<Expectation>> {
    let comment =
        r"expected-(error|warning|remark|note)(-re)? *(?:@([+-]\d+|above|below|unknown))? *\{\{(.*)\}\}";
    let comment = Regex::new(comment).expect("a valid pattern");
    let first_line = source.text()[..range.start].iter().filter(|&&byte| byte == b'\n').count() as u32 + 1;
    let raw_lines: Vec<_> = source.text()[range.clone()].split(|&byte| byte == b'\n').collect();
    let lines: Vec<_> = raw_lines.iter().map(|line| String::from_utf8_lossy(line)).collect();
    let is_code = |&index: &usize| !comment.is_match(&lines[index]);
    let mut expectations = Vec::new();
    let mut start = range.start;
    for (index, line) in lines.iter().enumerate() {
        if let Some(found) = comment.captures(line) {
            let offset = start + found.get(0).map_or(0, |whole| whole.start()).min(raw_lines[index].len());
            let target = match found.get(3).map(|place| place.as_str()) {
                None => Some(index),
                Some("unknown") => None,
                Some("above") => (0..index).rev().find(is_code),
                Some("below") => (index..lines.len()).find(is_code),
                Some(step) => step.parse().ok().and_then(|step| index.checked_add_signed(step)),
            };
            let pattern = pattern(&found[4], found.get(2).is_some()).map_err(|error| {
                Diagnostic::error(source.loc(offset), format!("invalid regular expression: {error}"))
            })?;
            let line = target.map(|target| first_line.saturating_add(target as u32));
            expectations.push(Expectation {
                severity: found[1].to_owned(),
                line,
                text: found[4].to_owned(),
                pattern,
                offset,
                is_met: false,
            });
        }
        start += raw_lines[index].len() + 1;
    }
    Ok(expectations)
}

fn pattern(mut text: &str, has_expressions: bool) -> Result<Regex, regex_lite::Error> {
    let mut pattern = String::new();
    while has_expressions && let Some((plain, rest)) = text.split_once("{{") {
        let (expression, rest) = rest.split_once("}}").unwrap_or((rest, ""));
        pattern += &format!("{}(?:{expression})", regex_lite::escape(plain));
        text = rest;
    }
    Regex::new(&(pattern + &regex_lite::escape(text)))
}
