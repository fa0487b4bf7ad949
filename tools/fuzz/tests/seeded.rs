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

/// Statements of each family of instructions.
const PTX: &str = "\
add.sat.s32 $0, $2, $3; mul.hi.u32 $1, $2, 0x10;
add.cc.u32 $0, $2, $3; addc.u32 $1, $2, $8;
mad.lo.s32 $0, $2, $3, -1; div.u32 $1, $2, $3;
{ .reg .f32 t; fma.rn.ftz.f32 t, $4, $4, 0f3F800000; cvt.rzi.s32.f32 $0, t; mov.b32 $1, t; }
{ .reg .b16 a, b; mov.b32 {a, b}, $2; add.f16 a, a, $6; mov.b32 $0, {b, a}; fma.rn.bf16x2 $1, $2, $3, $2; }
{ .reg .b16 a; cvt.rn.satfinite.e4m3x2.f32 a, $4, $4; cvt.rn.f16x2.e4m3x2 $0, a; cvt.rna.tf32.f32 $1, $4; }
{ .reg .pred p, q; setp.lt.and.s32 p|q, $2, $3, $7; selp.b32 $0, $2, $3, p; @!q mov.u32 $1, %laneid; }
lop3.b32 $0, $2, $3, $2, 0xE8; prmt.b32 $1, $2, $3, $8;
bfe.u32 $0, $2, $8, 8; shf.l.wrap.b32 $1, $2, $3, 7;
dp4a.u32.s32 $0, $2, $3, $2; vabsdiff4.u32.u32.u32.add $1, $2, $3, $2;
@$7 ld.global.nc.v2.b32 {$0, $1}, [$5 + 8]; st.shared.f32 [$2], $4;
atom.relaxed.gpu.global.cas.b32 $0, [$5], $2, $3; red.global.add.f32 [$5], $4; fence.acq_rel.gpu; mov.b32 $1, 0;
{ .reg .u64 a; cvta.to.shared.u64 a, $5; cvt.u32.u64 $0, a; mov.u32 $1, %dynamic_smem_size; }
cp.async.cg.shared.global [$2], [$5], 16, $3; cp.async.wait_group 0; bar.sync 0; mov.b64 {$0, $1}, $5;
{ .reg .pred p; shfl.sync.bfly.b32 $0|p, $2, 1, 31, -1; vote.sync.ballot.b32 $1, p, $3; }
redux.sync.add.s32 $0, $2, -1; match.any.sync.b32 $1, $2, -1;
ldmatrix.sync.aligned.m8n8.x2.trans.shared.b16 {$0, $1}, [$2];
mma.sync.aligned.m16n8k8.row.col.f16.f16.f16.f16 {$0, $1}, {$2, $3}, {$2}, {$3, $3};
{ .reg .b32 t<2>; tex.2d.v4.u32.f32 {$0, $1, t0, t1}, [$5, {$4, $4}]; }
suld.b.2d.v2.b32.clamp {$0, $1}, [$5, {$2, $3}]; sust.b.1d.b32.zero [$5, {$2}], {$3};
{ .reg .pred p; mov.u32 $0, $2; again: sub.u32 $0, $0, 1; setp.ne.u32 p, $0, 0; @p bra again; mov.u32 $1, $0; }";

#[test]
fn inline_ptx() {
    // A mark before each point, which the reader does not get, makes each modifier a token.
    let seeds: Vec<_> = PTX.lines().map(|line| line.replace('.', "\u{1}.")).collect();
    let check = |input: &[u8]| {
        kopt_fuzz::inline_ptx(&input.iter().copied().filter(|byte| *byte != 1).collect::<Vec<_>>())
    };
    for seed in &seeds {
        assert!(check(seed.as_bytes()), "not raised: {seed}");
    }
    fuzz(&seeds, check);
}
