//! Seeded random edits of kopt's own tests. `PROPTEST_CASES` and `PROPTEST_RNG_SEED` give a longer or another run.

use std::cell::RefCell;
use std::path::Path;
use std::sync::Arc;

use kopt::ir::text::{ParseOptions, PrintOptions, SPLIT_MARKER, TokenKind, Tokens, split_input};
use kopt::ir::{Context, Registry};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{RngSeed, TestRunner};
use serde_json::json;

use crate::client::Client;

const SNIPPETS: &[&str] = &[
    "",
    "",
    "{",
    "}",
    "(",
    ")",
    "<",
    ">",
    "[",
    "\"",
    ",",
    ":",
    " = ",
    "\n",
    "%",
    "%0",
    "%x:9 = ",
    "^",
    "^bb1:\n",
    "@",
    "::",
    "#",
    "#a = ",
    "!",
    "//",
    "\n// -----\n",
    "é",
    "𝔘",
    "\\",
    "\0",
    " loc(#l)",
    "{-#",
    "func.func",
    " i32",
    "module {\n",
];

#[derive(Clone, Debug)]
enum Edit {
    Type {
        at: Index,
        erased: usize,
        text: &'static str,
    },
    /// These often leave a text that is well formed, and so reach the verifier.
    EraseLine(Index),
    CopyLine {
        from: Index,
        to: Index,
    },
    CopyToken {
        from: Index,
        to: Index,
    },
}

fn edit() -> impl Strategy<Value = Edit> {
    prop_oneof![
        3 => (any::<Index>(), 0..8_usize, select(SNIPPETS)).prop_map(|(at, erased, text)| Edit::Type { at, erased, text }),
        1 => any::<Index>().prop_map(Edit::EraseLine),
        1 => any::<[Index; 2]>().prop_map(|[from, to]| Edit::CopyLine { from, to }),
        2 => any::<[Index; 2]>().prop_map(|[from, to]| Edit::CopyToken { from, to }),
    ]
}

fn offset(text: &str, at: Index) -> usize {
    text.floor_char_boundary(at.index(text.len() + 1))
}

fn line(text: &str, at: Index) -> std::ops::Range<usize> {
    let at = offset(text, at);
    text[..at].rfind('\n').map_or(0, |end| end + 1)
        ..text[at..].find('\n').map_or(text.len(), |end| at + end + 1)
}

fn apply(client: &mut Client, edit: &Edit) {
    let text = client.text.clone();
    match *edit {
        Edit::Type { at, erased, text: new } => {
            let start = offset(&text, at);
            client.replace(start..text.floor_char_boundary(start + erased), new);
        }
        Edit::EraseLine(at) => client.replace(line(&text, at), ""),
        Edit::CopyLine { from, to } => {
            let start = line(&text, to).start;
            client.replace(start..start, &text[line(&text, from)]);
        }
        Edit::CopyToken { from, to } => {
            let tokens: Vec<_> = Tokens::of(&text).collect();
            let Some(old) = (!tokens.is_empty()).then(|| to.get(&tokens)) else { return };
            let alike: Vec<_> = tokens.iter().filter(|token| token.kind == old.kind).collect();
            client.replace(old.span(), from.get(&alike).text);
        }
    }
}

/// The chunks of the tests of the dialects, the text and the passes, without their comments.
fn seeds() -> Vec<String> {
    let tests = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../test");
    let mut pending = vec![tests.join("dialects"), tests.join("text"), tests.join("passes")];
    let mut seeds = Vec::new();
    while let Some(path) = pending.pop() {
        pending.extend(path.read_dir().into_iter().flatten().map(|entry| entry.unwrap().path()));
        if path.extension().is_some_and(|ending| ending == "mlir") {
            let text = String::from_utf8_lossy(&std::fs::read(path).unwrap()).into_owned();
            let code = |chunk: &str| {
                let lines = chunk.lines().filter(|line| !line.trim_start().starts_with("//"));
                lines.fold("// --allow-unregistered-dialect".to_owned(), |text, line| text + "\n" + line)
            };
            seeds.extend(
                text.split(SPLIT_MARKER).map(code).filter(|seed| (100..12_000).contains(&seed.len())),
            );
        }
    }
    seeds.sort();
    seeds
}

/// What the tools make of `text`, if they accept every chunk.
fn printed(registry: &Arc<Registry>, text: &str) -> Option<String> {
    let cx = Context::new(registry.clone());
    let source = cx.load("test.mlir", text.into()).ok()?;
    let options = ParseOptions::default().allow_unregistered(text.contains("-allow-unregistered-dialect"));
    let print = |range| {
        let module = cx.parse_range(source, range, &options).ok()?;
        module.verify().ok().map(|()| module.print(&PrintOptions::default()))
    };
    split_input(source).into_iter().map(print).collect()
}

fn check(client: &mut Client, registry: &Arc<Registry>, at: Index) {
    let text = client.text.clone();
    let expected = printed(registry, &text);
    assert_eq!(client.diagnostics.is_empty(), expected.is_some(), "{:?} in\n{text}", client.diagnostics);
    for diagnostic in &client.diagnostics {
        assert!(
            !diagnostic["message"].as_str().unwrap().contains("internal error"),
            "{diagnostic} in\n{text}"
        );
        client.bytes(&diagnostic["range"]);
    }
    for method in ["hover", "definition", "references", "completion", "documentSymbol", "prepareRename"] {
        let more = json!({ "context": { "includeDeclaration": true, "triggerKind": 1 } });
        client
            .ask_at(method, offset(&text, at), more)
            .unwrap_or_else(|error| panic!("{method}: {error} in\n{text}"));
    }
    // The printer chooses its own names for values and blocks, so renaming one must not show.
    let names: Vec<_> =
        Tokens::of(&text).filter(|it| matches!(it.kind, TokenKind::Value | TokenKind::Block)).collect();
    if expected.is_some()
        && !names.is_empty()
        && let Ok(renamed) = client.renamed(at.get(&names).start, "fresh")
    {
        assert_eq!(printed(registry, &renamed), expected, "{renamed}");
    }
}

#[test]
fn the_server_agrees_with_the_tools_after_any_edits() {
    let registry = Arc::new(kopt::registry());
    let seeds = seeds();
    assert!(seeds.len() > 50);
    let client = RefCell::new(Client::open(""));
    let mut config = ProptestConfig { failure_persistence: None, max_shrink_iters: 50, ..Default::default() };
    if config.rng_seed == RngSeed::Random {
        config.rng_seed = RngSeed::Fixed(1);
    }
    let steps = proptest::collection::vec((edit(), any::<Index>()), 1..5);
    let outcome = TestRunner::new(config).run(&(any::<[Index; 2]>(), steps), |([seed, at], steps)| {
        let client = &mut *client.borrow_mut();
        client.replace_all(seed.get(&seeds).as_str());
        check(client, &registry, at);
        for (edit, at) in &steps {
            apply(client, edit);
            check(client, &registry, *at);
        }
        Ok(())
    });
    outcome.unwrap();
}
