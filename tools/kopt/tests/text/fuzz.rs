//! Mutation fuzzing of IR text and of pipelines. Any input gives a value or a message, never a
//! panic. Whatever is accepted is printed as a text that reads back the same, and stays valid under the passes.
//!
//! `KOPT_FUZZ_SECONDS=600 cargo test --release -p kopt --test text fuzz` goes on for that long after
//! the quick rounds. `KOPT_FUZZ_SEED` chooses other mutations, and `KOPT_FUZZ_INPUTS` another folder of
//! `.mlir` files than `test/`.

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use kopt_ir::pass::{PassManager, Pipeline};
use kopt_ir::text::{PrintOptions, SPLIT_MARKER};
use kopt_ir::{Context, catch_panic};
use rand::rngs::SmallRng;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};

use crate::parse;

const QUICK_ROUNDS: usize = 1500;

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

/// Gives `check` mutations of `seeds`. It says whether it accepted one, and panics at a fault.
fn fuzz(seeds: &[String], check: impl Fn(&Context, &str) -> bool) {
    let setting = |name| std::env::var(name).map_or(0, |value| value.parse().expect("a number"));
    let deadline = Instant::now() + Duration::from_secs(setting("KOPT_FUZZ_SECONDS"));
    let mut rng = SmallRng::seed_from_u64(setting("KOPT_FUZZ_SEED"));
    let seeds: Vec<_> = seeds.iter().map(|seed| tokens(seed)).filter(|tokens| !tokens.is_empty()).collect();
    let registry = Arc::clone(crate::context().registry());
    let mut rounds = 0;
    let mut accepted = 0;
    let mut faults = std::collections::BTreeMap::<_, String>::new();
    while rounds < QUICK_ROUNDS || Instant::now() < deadline {
        let mut input = seeds.choose(&mut rng).expect("a seed").clone();
        for _ in 0..rng.random_range(1..3) {
            mutate(&mut input, seeds.choose(&mut rng).expect("a seed"), &mut rng);
        }
        let input = input.concat();
        match catch_panic(|| check(&Context::new(registry.clone()), &input)) {
            Ok(is_accepted) => accepted += usize::from(is_accepted),
            Err(fault) if faults.get(&fault).is_none_or(|other| input.len() < other.len()) => {
                drop(faults.insert(fault, input))
            }
            Err(_) => {}
        }
        rounds += 1;
    }
    println!("{rounds} inputs, {accepted} accepted");
    faults.iter().for_each(|(fault, input)| println!("FAULT: {fault}\n{input}\n"));
    assert!(faults.is_empty());
    assert!(accepted > rounds / 100, "the mutations hardly get past the parser");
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
    let cx = crate::context();
    let generic = PrintOptions::default().generic(true);
    let tests = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../test");
    lit_inputs(&std::env::var_os("KOPT_FUZZ_INPUTS").map_or(tests, Into::into), &mut seeds);
    seeds.retain(|seed| seed.len() < 6000);
    let generic_forms: Vec<_> =
        seeds.iter().filter_map(|seed| Some(parse(&cx, seed.as_str()).ok()?.print(&generic))).collect();
    seeds.extend(generic_forms);
    seeds
}

#[test]
fn ir_text() {
    let generic = PrintOptions::default().generic(true);
    let with_locations = PrintOptions::default().debug_info(true);
    fuzz(&ir_seeds(), |cx, input| {
        let Ok(module) = parse(cx, input) else { return false };
        let custom = module.to_string();
        for (form, text) in [
            ("custom", custom.clone()),
            ("generic", module.print(&generic)),
            ("located", module.print(&with_locations)),
        ] {
            let again = parse(cx, text)
                .unwrap_or_else(|error| panic!("the {form} form is refused: {}", error.message))
                .to_string();
            let changed = custom.lines().zip(again.lines()).find(|(before, after)| before != after);
            assert!(again == custom, "the {form} form reads back as another module: {changed:?}");
        }
        true
    });
}

#[test]
fn passes() {
    const STEPS: [&str; 9] = [
        "canonicalize",
        "canonicalize{region-simplify=aggressive top-down=false}",
        "cse",
        "sccp",
        "inline,symbol-dce",
        "sroa,mem2reg",
        "remove-dead-values",
        "loop-invariant-code-motion",
        "reconcile-unrealized-casts,strip-debuginfo",
    ];
    fuzz(&ir_seeds(), |cx, input| {
        let Ok(module) = parse(cx, input) else { return false };
        for steps in STEPS {
            let manager = PassManager::parse(cx, &format!("any({steps})")).expect("a pipeline");
            if let Err(errors) = manager.run(&mut module.clone()) {
                panic!("{steps} fails: {}", errors[0].message);
            }
        }
        true
    });
}

#[test]
fn pipelines() {
    let cx = crate::context();
    // A pipeline is printed with all the options of its passes.
    let printed =
        |steps: String| Some(Pipeline::parse(&cx, &format!("builtin.module({steps})")).ok()?.to_string());
    let names = cx.registry().passes().iter().map(|pass| pass.info.name);
    let seeds: Vec<_> = names
        .flat_map(|name| [name.to_owned(), format!("any(func.func({name}),cse)")])
        .filter_map(printed)
        .collect();
    fuzz(&seeds, |cx, input| {
        let Ok(pipeline) = Pipeline::parse(cx, input) else { return false };
        let text = pipeline.to_string();
        let again = Pipeline::parse(cx, &text)
            .unwrap_or_else(|error| panic!("its text is refused: {}", error.message));
        assert!(again.to_string() == text, "its text reads back as another pipeline");
        true
    });
}
