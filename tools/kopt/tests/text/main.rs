//! What lit cannot test of the text: its limits, odd encodings, and threads.

mod formats;
mod limits;

use kopt_ir::text::{ParseOptions, PrintOptions};
use kopt_ir::{Body, Context, Result};
use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};

fn context() -> Context {
    Context::new(kopt::registry())
}

/// Parses and verifies `text`, which may have unregistered ops.
fn parse(cx: &Context, text: impl Into<Vec<u8>>) -> Result<Body> {
    let source = cx.load("input.mlir", text.into())?;
    let options = ParseOptions::default().allow_unregistered(true);
    let module = cx.parse_range(source, 0..source.text().len(), &options)?;
    module.verify().map(|()| module)
}

/// The line and the message of the error in `text`.
fn refusal(cx: &Context, text: impl Into<Vec<u8>>) -> (u32, String) {
    let error = parse(cx, text).err().expect("a refusal");
    (error.loc.frames(cx)[0].line, error.message.clone())
}

#[test]
fn encodings_do_not_change_the_module() {
    let cx = context();
    let clean = parse(&cx, "// note\n\"t.op\"() {a = \"\\E9\"} : () -> ()\n").unwrap().to_string();
    let latin1: &[u8] = b"// not\xE9\n\"t.op\"() {a = \"\xE9\"} : () -> ()";
    let windows: &[u8] = b"\xEF\xBB\xBF// note\r\n\"t.op\"() {a = \"\\E9\"} : () -> ()\r\n";
    let utf16: Vec<u8> = str::from_utf8(windows).unwrap().encode_utf16().flat_map(u16::to_le_bytes).collect();
    for text in [latin1, windows, &utf16] {
        assert_eq!(parse(&cx, text).unwrap().to_string(), clean);
    }
}

#[test]
fn every_narrow_float_reads_back() {
    let cx = context();
    for kind in kopt_ir::FloatKind::ALL.iter().filter(|kind| kind.width() <= 16) {
        let patterns = (0..1u32 << kind.width()).step_by(if kind.width() > 8 { 37 } else { 1 });
        let values: Vec<_> = patterns.map(|bits| format!("{bits:#X} : {}", kind.keyword())).collect();
        let module = parse(&cx, format!("module attributes {{t.a = [{}]}} {{}}", values.join(", "))).unwrap();
        let again = parse(&cx, module.to_string()).unwrap();
        assert_eq!(module.attrs(module.root()), again.attrs(again.root()), "{}", kind.keyword());
    }
}

/// A random affine expression, with constants at which sums and products overflow.
fn affine_expr(rng: &mut SmallRng, depth: u32, is_symbolic: bool) -> String {
    const LEAVES: [&str; 12] = [
        "d0",
        "d1",
        "d2",
        "s0",
        "s1",
        "0",
        "1",
        "2",
        "-1",
        "-6",
        "4611686018427387904",
        "9223372036854775807",
    ];
    if depth == 0 || rng.random_ratio(1, 5) {
        return LEAVES[rng.random_range(if is_symbolic { 3 } else { 0 }..LEAVES.len())].to_owned();
    }
    let op = ["+", "+", "+", "-", "-", "*", "*", "floordiv", "ceildiv", "mod"][rng.random_range(0..10)];
    let lhs = affine_expr(rng, depth - 1, is_symbolic);
    let is_sum = "+-".contains(op);
    let rhs_depth = if is_sum || rng.random_ratio(1, 4) { depth - 1 } else { 0 };
    format!("({lhs} {op} {})", affine_expr(rng, rhs_depth, is_symbolic || !is_sum))
}

#[test]
fn affine_expressions_read_back() {
    let cx = context();
    let mut rng = SmallRng::seed_from_u64(0);
    let read = |text: String| cx.parse_attr("map", &text).unwrap();
    for _ in 0..5000 {
        let map = read(format!("affine_map<(d0, d1, d2)[s0, s1] -> ({})>", affine_expr(&mut rng, 4, false)));
        let again = read(map.display(&cx));
        assert!(map == again, "{} became {}", map.display(&cx), again.display(&cx));
    }
}

#[test]
fn threads_change_neither_text_nor_errors() {
    let function = |index: usize| {
        let ops: String =
            (0..40).map(|at| format!("  %v{} = arith.addi %v{at}, %v0 : i32\n", at + 1)).collect();
        format!("func.func @f{index}(%v0: i32) {{\n{ops}  return\n}}\n")
    };
    let functions = |range: std::ops::Range<usize>| range.map(function).collect::<String>();
    let with = |middle: &str| functions(0..300) + middle + &functions(300..500);
    let inputs = [
        with(""),
        with("module @inner {\nfunc.func private @g() attributes {t.a = distinct[0]<>}\n}\n"),
        with("#late = affine_map<(i) -> (i + 1)>\nfunc.func private @g(memref<2xi8, #late>)\n"),
        with("func.func @broken() {\n  return %nothing : i32\n}\n"),
    ];
    for text in inputs {
        let [one, many] = [false, true].map(|threading| {
            let cx = context();
            cx.set_threading(threading);
            let printed = parse(&cx, text.as_str()).map(|module| module.print(&PrintOptions::default()));
            printed.map_err(|error| (error.loc.frames(&cx), error.message.clone()))
        });
        assert!(one == many);
        assert_eq!(one.is_err(), text.contains("@broken"));
    }
}
