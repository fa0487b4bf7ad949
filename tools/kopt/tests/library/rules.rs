//! Rewrite rules: how they match and build, and that the checker tells right ones from wrong ones.

use kopt::dialects::arith::{self, *};
use kopt::dialects::num::Freeze;
use kopt::interp::check_rules;
use kopt::ir::rewrite::{Rules, rewrite_greedily, rules};
use kopt::ir::{ApInt, Context, Type};

#[test]
fn the_rules_of_arith_are_right() {
    let checked = check_rules(kopt::registry(), arith::RULES).unwrap();
    // These need a float or an index, which have no small widths.
    let only_sampled = ["cancel_signs", "Bitcast", "_to_index", "widen_less", "round_"];
    for rule in checked {
        let is_exempt = only_sampled.iter().any(|name| rule.rule.contains(name));
        assert!(rule.exhausted > 0 || is_exempt, "{rule:?}");
    }
}

#[test]
fn the_rules_of_index_are_right() {
    check_rules(kopt::registry(), kopt::dialects::index::RULES).unwrap();
}

#[test]
fn the_rules_of_combine_are_right() {
    for rule in check_rules(kopt::registry(), kopt_passes::scalar::Combine::RULES).unwrap() {
        assert!(rule.exhausted > 0 || rule.rule.contains("float"), "{rule:?}");
    }
}

/// What the checker says of one rule.
macro_rules! verdict {
    ($($rule:tt)*) => {{
        rules! { const RULES; planted: $($rule)*; }
        check_rules(kopt::registry(), RULES).map_or_else(|wrong| wrong.to_string(), |_| "right".to_owned())
    }};
}

#[track_caller]
fn assert_says(verdict: String, parts: &[&str]) {
    assert!(parts.iter().all(|part| verdict.contains(part)), "{verdict}");
}

#[test]
fn a_planted_rule_is_caught_with_its_counterexample() {
    let expected = "\
the rule 'planted' is wrong: for %arg0 = -3 : i3, the result was -1 : i3, and is -2 : i3
before:
func.func @rule(%arg0: i3) -> i3 {
  %c2_i3 = arith.constant 2 : i3
  %0 = arith.divsi %arg0, %c2_i3 : i3
  return %0 : i3
}
after:
func.func @rule(%arg0: i3) -> i3 {
  %c1_i3 = arith.constant 1 : i3
  %0 = arith.shrsi %arg0, %c1_i3 : i3
  return %0 : i3
}";
    rules! {
        const RULES;
        planted: DivSI(x, const by) if by.to_i64() == Some(2) && by.width() == 3 => ShRSI(x, 1);
    }
    let wrong = check_rules(kopt::registry(), RULES).unwrap_err().to_string();
    assert_eq!(wrong.trim_end(), expected);
}

#[test]
fn poison_and_undefined_behaviour_must_not_spread() {
    assert_says(
        verdict!(AddI(x, x) => ShLI(x, 1)),
        &["for %arg0 = false, the result was false, and is poison"],
    );
    assert_says(verdict!(Freeze(x) => x), &["%arg0 = poison", "is poison"]);
    assert_says(verdict!(MulI(x, y) => MulI(x, DivUI(MulI(y, y), y))), &["undefined (division by zero)"]);
    // Only poison tells these apart, and only if it belongs to the whole value.
    assert_says(
        verdict!(both @ Select(c, x, 0) if ir.ty(both) == Type::I1 => AndI(c, x)),
        &["%arg0 = false, %arg1 = poison"],
    );
    assert_eq!(verdict!(MulI(_, 0) => 0), "right");
}

#[test]
fn flags_and_keywords_are_tried() {
    let negated = verdict!(AddI(x, MulI(y, -1)) { overflow } => SubI(x, y) { overflow });
    assert_says(negated, &["overflow<ns", "is poison"]);
    assert_says(verdict!(ShLI(ShRUI(x, y), y) => x), &["is wrong"]);
    assert_eq!(verdict!(ShLI(ShRUI(x, y) { is_exact: true }, y) => x), "right");
    assert_says(verdict!(CmpI(x, x) => -1), &["arith.cmpi ne"]);
}

#[test]
fn wide_integers_and_floats_are_sampled_at_their_edges() {
    assert_says(verdict!(AndI(x, const mask) if mask.low_u64() == u64::MAX => x), &["i128"]);
    assert_says(verdict!(AddF(x, 0.0) => x), &["%arg0 = -0.0"]);
    assert_eq!(verdict!(AddF(x, -0.0) => x), "right");
    assert_says(verdict!(SubF(x, x) => 0.0), &["is wrong"]);
    assert_eq!(verdict!(SubF(x, x) { fastmath } if fastmath.contains(FastMath::NNAN) => 0.0), "right");
    assert_eq!(verdict!(AddF(x, 0.0) { fastmath } if fastmath.contains(FastMath::NSZ) => x), "right");
    assert_says(
        verdict!(AddF(x, y) => AddF(y, x) { fastmath: FastMath::CONTRACT }),
        &["adds a fast-math flag"],
    );
}

#[test]
fn a_rule_that_is_invalid_or_never_applies_is_an_error() {
    assert_says(verdict!(ExtUI(x) => x), &["makes invalid IR"]);
    assert_says(verdict!(AddI(x, const c) if c.width() == 7 => x), &["unchecked"]);
}

/// The body of a function of `%x`, `%y` and `%z` after `rules`.
fn rewritten(rules: Rules, ty: &str, body: &str) -> String {
    let cx = Context::new(kopt::registry());
    let text =
        format!("func.func @f(%x: T, %y: T, %z: T) -> T {{\n{body}\nreturn %r : T\n}}").replace('T', ty);
    let mut module = cx.parse("rules.mlir", text).unwrap();
    let function = module.functions()[0];
    let mut function = module.take_body(function).unwrap();
    rewrite_greedily(&mut function, |op, b| rules.apply(op, b));
    function.verify().unwrap();
    function.to_string()
}

#[test]
fn matching_backtracks_through_ops_that_commute() {
    rules! {
        const RULES;
        factor: AddI(MulI(a, b), MulI(a, c)) => MulI(a, AddI(b, c));
    }
    let sum = |second| {
        format!("%p = arith.muli %y, %x : T\n%q = arith.muli {second} : T\n%r = arith.addi %p, %q : T")
    };
    let factored = rewritten(RULES, "i32", &sum("%z, %x"));
    assert!(
        factored.contains("%0 = arith.addi %arg1, %arg2") && factored.contains("arith.muli %arg0, %0"),
        "{factored}"
    );
    assert_eq!(rewritten(RULES, "i32", &sum("%z, %z")).matches("arith.muli").count(), 2);
}

#[test]
fn constants_and_ops_get_their_types() {
    rules! {
        const RULES;
        sign: ShRSI(x, splat by) if by.low_u64() == 7 => ExtSI(CmpI(x, 0) { predicate: IntPredicate::Slt });
        widen: DivUI(x, y) => TruncI(DivSI(ExtUI(x) as Type::I64, AddI(ExtUI(y) as Type::I64, { ApInt::zero(64) })));
    }
    let shift = "%c = arith.constant dense<7> : T\n%r = arith.shrsi %x, %c : T";
    let sign = rewritten(RULES, "vector<2xi8>", shift);
    assert!(
        sign.contains("dense<0> : vector<2xi8>") && sign.contains("vector<2xi1> to vector<2xi8>"),
        "{sign}"
    );
    let quotient = rewritten(RULES, "i8", "%r = arith.divui %x, %y : T");
    assert!(quotient.contains("arith.divsi %0, %1 : i64") && quotient.contains("i64 to i8"), "{quotient}");
}

#[test]
fn no_constant_is_made_of_an_unknown_shape() {
    let body = "%d = arith.subi %x, %y : T\n%r = arith.subi %d, %x : T";
    assert!(rewritten(arith::RULES, "tensor<2xi8>", body).contains("dense<0>"));
    assert!(!rewritten(arith::RULES, "tensor<?xi8>", body).contains("constant"));
}
