//! Turns printed lines into FileCheck's patterns, with a variable for each value, block and alias.
//!
//! ```text
//! %0 = arith.addi %arg0, %arg0 : i32      %[[ADDI:[^ ]+]] = arith.addi %[[X]], %[[X]] : i32
//! ```
//!
//! A name is captured where it first appears. The printer uses it again once its region has ended, so then it is
//! forgotten. The indentation says when that is, which works for any dialect.

use std::collections::HashMap;

use kopt_ir::text::{Token, TokenKind, Tokens};

/// How much further the ops of a region are indented than their owner, and than their labels.
const STEP: usize = 2;

/// FileCheck lets a line refer back only to so many of its own captures and expressions.
const MAX_BACK_REFERENCES: usize = 8;

/// These mean something to lit or to kopt wherever they stand in a test, so a pattern must not spell them.
const DIRECTIVES: [&str; 9] =
    ["RUN:", "XFAIL:", "REQUIRES:", "UNSUPPORTED:", "DEFINE:", "RETRIES:", "END.", "// -", "expected-"];

/// A pattern, cut where its first variable starts, since a label may hold none.
pub(crate) struct Pattern {
    pub fixed: String,
    pub rest: String,
}

#[derive(Default)]
pub(crate) struct Captures<'a> {
    /// The variables of the values and blocks of each open region, with the indentation of its ops.
    regions: Vec<(usize, HashMap<&'a str, String>)>,
    aliases: HashMap<&'a str, String>,
    /// How often each stem of a variable has been used.
    counts: HashMap<String, usize>,
    /// The names that the test gives to the arguments of the function that starts next, the last one first.
    arguments: Vec<&'a str>,
}

impl<'a> Captures<'a> {
    pub(crate) fn start_function(&mut self, arguments: &[&'a str]) {
        self.counts.retain(|stem, _| stem.starts_with('$'));
        self.arguments = arguments.iter().rev().copied().collect();
    }

    /// The pattern of a `line` of IR, of a test that lies in `folder`.
    pub(crate) fn pattern(&mut self, line: &'a str, folder: &str) -> Pattern {
        let tokens: Vec<_> = Tokens::of(line).code().collect();
        let (Some(first), Some(last)) = (tokens.first(), tokens.last()) else {
            return Pattern { fixed: literal(line.trim(), folder), rest: String::new() };
        };
        let is_label = first.kind == TokenKind::Block;
        let indent = first.start + if is_label { STEP } else { 0 };
        self.regions.retain(|&(level, _)| level <= indent);
        let results = match first.kind {
            TokenKind::Value => tokens.iter().position(|token| token.text == "=").unwrap_or(0),
            _ => 0,
        };
        let op =
            tokens[results..].iter().find(|token| matches!(token.kind, TokenKind::Word | TokenKind::String));

        let mut pieces = vec![String::new()];
        let mut done = first.start;
        let mut fresh = Vec::new();
        for (index, token) in tokens.iter().enumerate() {
            if !is_named(token, line) {
                continue;
            }
            let is_argument = token.kind == TokenKind::Value && index >= results && last.text == "{";
            let variable = match self.find(token, indent) {
                Some(known) if fresh.contains(&known) && fresh.len() > MAX_BACK_REFERENCES => {
                    "{{[^ ]+}}".to_owned()
                }
                Some(known) => format!("[[{known}]]"),
                None => {
                    let op = if index < results { op } else { None };
                    fresh.push(self.bind(token, op, if is_argument { indent + STEP } else { indent }));
                    format!("[[{}:[^ ]+]]", fresh[fresh.len() - 1])
                }
            };
            *pieces.last_mut().expect("there is one") += &literal(&line[done..token.start], folder);
            pieces.push(format!("{}{variable}", &token.text[..1]));
            done = token.end();
        }
        self.arguments.clear();
        // Otherwise `%1` would match `%10`.
        let end =
            if done == last.end() { "{{ *$}}".to_owned() } else { literal(&line[done..last.end()], folder) };
        *pieces.last_mut().expect("there is one") += &end;
        Pattern { fixed: pieces.remove(0), rest: pieces.concat() }
    }

    fn find(&self, token: &Token, indent: usize) -> Option<String> {
        let regions = self.regions.iter().rev();
        let mut visible = regions.filter(|(level, _)| token.kind == TokenKind::Value || *level == indent);
        visible.find_map(|(_, names)| names.get(token.text)).or_else(|| self.aliases.get(token.text)).cloned()
    }

    /// A new variable for `token`, which may be a result of `op`, in the region whose ops have this `indent`.
    fn bind(&mut self, token: &Token<'a>, op: Option<&Token>, indent: usize) -> String {
        let printed = &token.text[1..];
        let is_alias = matches!(token.kind, TokenKind::Attr | TokenKind::Type);
        let is_number = printed.starts_with(|c: char| c.is_ascii_digit());
        let given = if token.kind == TokenKind::Value { self.arguments.pop() } else { None };
        let word = match (given, op) {
            (Some(given), _) => given,
            (_, Some(op)) if is_number => op.text.trim_matches('"').rsplit('.').next().unwrap_or_default(),
            // The suffix of `%cst_7` changes whenever another constant comes or goes.
            _ => printed
                .rsplit_once('_')
                .filter(|(_, suffix)| suffix.parse::<u32>().is_ok())
                .map_or(printed, |it| it.0),
        };
        let letters = word.replace(|c: char| !c.is_ascii_alphanumeric(), "_").to_uppercase();
        let lead = if letters.starts_with(|c: char| c.is_ascii_alphabetic()) { "" } else { "V" };
        // Its definition has a colon after it.
        let tail = if DIRECTIVES.iter().any(|it| format!("{letters}:").ends_with(it)) { "_" } else { "" };
        let variable = self.unique(format!("{}{lead}{letters}{tail}", if is_alias { "$" } else { "" }));
        if is_alias {
            self.aliases.insert(token.text, variable.clone());
            return variable;
        }
        let position = self.regions.partition_point(|&(level, _)| level < indent);
        if self.regions.get(position).is_none_or(|&(level, _)| level != indent) {
            self.regions.insert(position, (indent, HashMap::new()));
        }
        self.regions[position].1.insert(token.text, variable.clone());
        variable
    }

    fn unique(&mut self, stem: String) -> String {
        let mut variable = stem.clone();
        while self.counts.contains_key(&variable) {
            let count = self.counts.entry(stem.clone()).or_default();
            *count += 1;
            variable = format!("{stem}_{count}");
        }
        self.counts.insert(variable.clone(), 0);
        variable
    }
}

/// Whether the printer has chosen `token`, as it has not the name of a dialect's type or attribute.
fn is_named(token: &Token, line: &str) -> bool {
    token.text.len() > 1
        && match token.kind {
            TokenKind::Value | TokenKind::Block => true,
            TokenKind::Attr | TokenKind::Type => {
                !token.text.contains('.') && !line[token.end()..].starts_with('<')
            }
            _ => false,
        }
}

/// The pattern that matches just `text`, with any other folder in place of `folder`.
pub(crate) fn literal(text: &str, folder: &str) -> String {
    let escape = |text: &str| {
        let mut pattern = String::new();
        for (start, c) in text.char_indices() {
            let end = start + c.len_utf8();
            let opens_syntax = ["[[", "{{", "{[["].iter().any(|opening| text[start..].starts_with(opening));
            if opens_syntax || DIRECTIVES.iter().any(|directive| text[..end].ends_with(directive)) {
                pattern += &format!("{{{{[{c}]}}}}").replace("[[]", r"\[");
            } else {
                pattern.push(c);
            }
        }
        pattern
    };
    text.split(&format!("{folder}/")).map(escape).collect::<Vec<_>>().join("{{.*}}")
}
