//! The parts of `#[format]` and of the type rules that kopt's own ops use rarely or never.

use kopt_ir::accept::{Any, I32, Index};
use kopt_ir::{Context, Dialect, op, ops};

use crate::{parse, refusal};

/// Clauses in any order.
#[op("t.clauses")]
#[format("oilist(`first` $first `:` type($first) | `count` $count | `at` `(` $at `)`) attr-dict")]
pub(crate) struct Clauses {
    first: OptionalOperand<Any>,
    count: Property<Option<i64>>,
    at: Operands<Index>,
}

/// One list of types for several groups, of which the middle ones vary.
#[op("t.groups")]
#[format("$head `[` $rest `]` $last attr-dict `:` functional-type(operands, results)")]
pub(crate) struct Groups {
    head: Operand<Any>,
    rest: Operands<Any>,
    last: Operand<Any>,
    before: Output<Any>,
    r#in: Outputs<Any>,
    after: Output<Any>,
}

/// A type in an optional group, and results that only their names count.
#[op("t.optional")]
#[format("$value (`,` $op^ `:` type($op)):(`alone`)? (`fast` $fast^)? attr-dict")]
pub(crate) struct Optional {
    value: Operand<I32>,
    op: OptionalOperand<Any>,
    fast: Property<bool>,
    #[same_type(value)]
    copies: Outputs<Any>,
}

static DIALECT: Dialect = Dialect::new("t", "Formats under test.", &[ops![Clauses, Groups, Optional]]);

fn context() -> Context {
    Context::new(kopt::registry().with_dialect(&DIALECT))
}

fn function(op: &str) -> String {
    format!("func.func @f(%arg0: i32, %arg1: index, %arg2: f32) {{\n  {op}\n  return\n}}")
}

fn reprinted(op: &str) -> String {
    let module = parse(&context(), function(op)).unwrap();
    module.to_string().lines().nth(2).unwrap().trim().to_owned()
}

#[test]
fn what_is_printed_reads_back() {
    for op in [
        "t.clauses",
        "t.clauses count 3",
        "t.clauses first %arg2 : f32 count 3 at(%arg1, %arg1) {note}",
        "%0:2 = t.groups %arg0[] %arg2 : (i32, f32) -> (i1, i8)",
        "%0:4 = t.groups %arg0[%arg1, %arg0] %arg2 : (i32, index, i32, f32) -> (i1, f16, f64, i8)",
        "t.optional %arg0 alone",
        "%0:3 = t.optional %arg0, %arg2 : f32 fast",
    ] {
        assert_eq!(reprinted(op), op);
    }
}

#[test]
fn clauses_come_in_any_order_but_once() {
    assert_eq!(
        reprinted("t.clauses at(%arg1) count 3 first %arg0 : i32"),
        "t.clauses first %arg0 : i32 count 3 at(%arg1)"
    );
    assert_eq!(refusal(&context(), function("t.clauses count 3 count 4")).1, "custom op 'count' is unknown");
}

#[test]
fn types_that_do_not_fit_are_refused() {
    for (op, message) in [
        ("%0:2 = t.groups %arg0[%arg1] %arg2 : (i32, index) -> (i1, i8)", "got 1 operands and 0 types"),
        ("%0:2 = t.groups %arg0[] %arg2 : (i32, f32, f32) -> (i1, i8)", "got 1 operands and 2 types"),
        ("%0 = t.groups %arg0[] %arg2 : (i32, f32) -> i1", "expected at least 2 results, but found 1"),
        ("t.clauses at(%arg0)", "expects different type than prior uses: 'index' vs 'i32'"),
        (r#""t.optional"(%arg2) : (f32) -> ()"#, "operand 'value' must be i32, but got 'f32'"),
        (
            r#"%0:2 = "t.optional"(%arg0) : (i32) -> (i32, i8)"#,
            "result 'copies' must be 'i32' to match 'value'",
        ),
    ] {
        let (line, said) = refusal(&context(), function(op));
        assert!(line == 2 && said.contains(message), "{op}: {said}");
    }
}
