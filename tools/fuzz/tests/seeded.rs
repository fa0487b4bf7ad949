//! Seeded mutations of the lit tests and of the pipelines of all passes, token by token.

use std::path::Path;

use kopt::ir::catch_panic;
use kopt::ir::pass::Pipeline;
use kopt::ir::text::{PrintOptions, SPLIT_MARKER};
use kopt_fuzz::{context, parse};
use rand::rngs::SmallRng;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};

const INPUTS: usize = 1500;

const EXTREMES: &[&str] = &[
    "-1",
    "0",
    "1",
    "64",
    "4294967296",
    "9223372036854775807",
    "-9223372036854775808",
    "99999999999999999999999",
    "1.0e999",
    "0x",
    "0xFF",
    "i0",
    "i1",
    "i129",
    "index",
    "f16",
    "none",
    "?",
    "*",
    "\"",
    "\"\"",
    "%",
    "^",
    "#",
    "!",
    "@",
    "\0",
    "é",
    "{-#",
    "()",
    "{}",
    "[]",
    "<>",
    "unit",
    "vector<2xi8>",
    "memref<*xf32>",
    "tensor<0xi1>",
    "loc(unknown)",
    "'",
    "=",
];

/// Cuts `text` into names and numbers, runs of blanks, and single other characters.
fn tokens(text: &str) -> Vec<&str> {
    let is_word = |c: char| c.is_alphanumeric() || "_.$".contains(c);
    let mut tokens = Vec::new();
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let joins = |c: char| {
            if first.is_whitespace() {
                c.is_whitespace()
            } else {
                is_word(c) && (is_word(first) || "%^#!@".contains(first))
            }
        };
        let (token, after) =
            rest.split_at(rest.len() - rest[first.len_utf8()..].trim_start_matches(joins).len());
        tokens.push(token);
        rest = after;
    }
    tokens
}

fn mutate<'a>(tokens: &mut Vec<&'a str>, donor: &[&'a str], rng: &mut SmallRng) {
    let at = rng.random_range(0..=tokens.len());
    let from = rng.random_range(0..donor.len());
    let end = |length: usize| (at + length).min(tokens.len());
    // A token that starts like the old one often gets past the parser, and so reaches the verifier.
    let first = tokens.get(at).and_then(|token| token.bytes().next());
    let alike = |token: &&&str| token.bytes().next() == first;
    let line = |tokens: &[&str], at: usize| {
        let is_break = |token: &&str| token.contains('\n');
        tokens[..at].iter().rposition(is_break).unwrap_or(0)
            ..tokens[at..].iter().position(is_break).map_or(tokens.len(), |length| at + length)
    };
    let (range, new) = match rng.random_range(0..10) {
        0 => (at..end(rng.random_range(1..8)), Vec::new()),
        1 => (at..at, tokens[at..end(rng.random_range(1..12))].to_vec()),
        2 => (
            at..end(rng.random_range(0..4)),
            donor[from..].iter().take(rng.random_range(1..12)).copied().collect(),
        ),
        3 | 4 => (at..end(1), EXTREMES.choose(rng).copied().into_iter().collect()),
        5 => (at..end(1), donor[from..].iter().find(alike).copied().into_iter().collect()),
        6 => (line(tokens, at), Vec::new()),
        7 => (line(tokens, at), tokens[line(tokens, from.min(tokens.len()))].to_vec()),
        _ => (
            at..end(1),
            tokens.iter().cycle().skip(from).take(tokens.len()).find(alike).copied().into_iter().collect(),
        ),
    };
    tokens.splice(range, new);
}

/// Gives `check` mutations of `seeds`.
fn fuzz(seeds: &[String], check: fn(&[u8]) -> bool) {
    let mut rng = SmallRng::seed_from_u64(0);
    let seeds: Vec<_> = seeds.iter().map(|seed| tokens(seed)).filter(|tokens| !tokens.is_empty()).collect();
    let mut accepted = 0;
    for _ in 0..INPUTS {
        let mut input = seeds.choose(&mut rng).expect("a seed").clone();
        for _ in 0..rng.random_range(1..3) {
            mutate(&mut input, seeds.choose(&mut rng).expect("a seed"), &mut rng);
        }
        let input = input.concat();
        let verdict = catch_panic(|| check(input.as_bytes()));
        accepted += usize::from(verdict.unwrap_or_else(|panic| panic!("{panic}, on:\n{input}")));
    }
    assert!(accepted > INPUTS / 100, "the mutations hardly get past the parser");
}

/// The pieces of the lit tests under `folder`, without their comments.
fn lit_inputs(folder: &Path, pieces: &mut Vec<String>) {
    let mut paths: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    for path in paths {
        if path.is_dir() {
            lit_inputs(&path, pieces);
        } else if path.extension().is_some_and(|extension| extension == "mlir") {
            let text = String::from_utf8_lossy(&std::fs::read(path).unwrap()).into_owned();
            let code = |piece: &str| {
                piece.split_inclusive('\n').filter(|line| !line.trim_start().starts_with("//")).collect()
            };
            pieces.extend(text.split(SPLIT_MARKER).map(code));
        }
    }
}

/// The short lit tests, as they are written and in generic form.
fn ir_seeds() -> Vec<String> {
    let mut seeds = Vec::new();
    let cx = context();
    let generic = PrintOptions::default().generic(true);
    let tests = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../test");
    lit_inputs(&tests, &mut seeds);
    seeds.retain(|seed| seed.len() < 6000);
    let generic_forms: Vec<_> =
        seeds.iter().filter_map(|seed| Some(parse(&cx, seed.as_str()).ok()?.print(&generic))).collect();
    seeds.extend(generic_forms);
    seeds
}

#[test]
fn ir_text() {
    fuzz(&ir_seeds(), kopt_fuzz::ir_text);
}

#[test]
fn passes() {
    fuzz(&ir_seeds(), kopt_fuzz::passes);
}

#[test]
fn pipelines() {
    let cx = context();
    // A pipeline is printed with all the options of its passes.
    let printed =
        |steps: String| Some(Pipeline::parse(&cx, &format!("builtin.module({steps})")).ok()?.to_string());
    let names = cx.registry().passes().iter().map(|pass| pass.info.name);
    let seeds: Vec<_> = names
        .flat_map(|name| {
            [name.to_owned(), format!("any(func.func({name}),cse)"), format!("repeat{{max=3}}({name},cse)")]
        })
        .filter_map(printed)
        .collect();
    fuzz(&seeds, kopt_fuzz::pipeline);
}
