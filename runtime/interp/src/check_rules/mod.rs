//! Bounded translation validation of rewrite rules, as in Alive, with the interpreter in place of a solver.
//!
//! A rule's pattern gives every *instance* of it: a function with the pattern's ops, for one choice of types,
//! properties and constants. Where the rule rewrites an instance, the two functions run on the same arguments, and
//! the new one must *refine* the old: be defined wherever that is, and give the same bits wherever those are no poison.
//!
//! ```text
//! %0 = arith.addi %x, %x : i4        is refined by   %0 = arith.shli %x, %one : i4
//! %0 = arith.addi %x, %x : i1        is not          %0 = arith.shli %x, %one : i1, which is poison
//! ```

mod instances;
mod run;
mod samples;

use std::fmt;

use kopt_dialects::arith::FastMath;
use kopt_ir::rewrite::{Rule, Rules};
use kopt_ir::{Body, Builder, Context, Registry, Type};

use self::instances::{Signatures, Tree};
use self::run::{Lane, Outcome, Runner};
use self::samples::{Space, is_small, numbers};

/// The most cases of one choice of types that are all tried.
const MOST_EXHAUSTED: usize = 1 << 17;
/// The cases that are tried of any other, and the instances that they are spread over.
const SAMPLES: usize = 2048;
const SAMPLED_INSTANCES: usize = 128;

/// How far a rule has been checked.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Checked {
    /// The rule's name.
    pub rule: &'static str,
    /// The cases in which it applied, for types of at most 4 bits of which every case was tried.
    pub exhausted: usize,
    /// The cases in which it applied, for the other types.
    pub sampled: usize,
}

/// A rule that is wrong, with a counterexample, or one that cannot be checked.
#[derive(Clone)]
#[non_exhaustive]
pub struct WrongRule {
    /// The rule's name.
    pub rule: &'static str,
    /// What is wrong with it.
    pub message: String,
}

impl fmt::Display for WrongRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the rule '{}' {}", self.rule, self.message)
    }
}

/// The same as [`fmt::Display`], so that `unwrap` in a test shows the counterexample line by line.
impl fmt::Debug for WrongRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for WrongRule {}

/// Checks each of `rules` on the interpreter, and gives the first counterexample. `registry` has their ops.
///
/// For integers of 1 to 4 bits it tries every value and poison, every constant, and every flag and keyword of every op,
/// up to 131,072 cases for each choice of types. For wider integers, `index` and floats it takes 2,048 seeded samples
/// of edge values. NaNs count as equal, `nnan` and `ninf` make poison, and `nsz` frees the sign of a zero result.
///
/// A rule that applies in no case is an error too. That is so if it needs another fast-math flag, which makes it
/// inexact, or if one of its variables has a type of an outside dialect. Its ops may have such types, whose values are
/// compared bit for bit.
pub fn check_rules(registry: Registry, rules: Rules) -> Result<Vec<Checked>, WrongRule> {
    let cx = Context::new(registry);
    let mut signatures = Signatures::default();
    let check = |rule: &Rule| {
        check(&cx, rule, &mut signatures).map_err(|message| WrongRule { rule: rule.name, message })
    };
    rules.all().iter().map(check).collect()
}

fn check(cx: &Context, rule: &Rule, signatures: &mut Signatures) -> Result<Checked, String> {
    let tree = Tree::of(&rule.pattern);
    let mut checked = Checked { rule: rule.name, exhausted: 0, sampled: 0 };
    for types in tree.typings(cx, signatures) {
        let instances = tree.instances(cx, &types);
        let lanes = |ty: Type| {
            let values: Vec<_> = numbers(ty.scalar(cx)).into_iter().map(Some).chain([None]).collect();
            vec![values; ty.lanes(cx).unwrap_or(1)]
        };
        let arguments = Space(tree.parameters(&types).into_iter().flat_map(lanes).collect());
        let is_exhaustive = types.iter().all(|&ty| is_small(cx, ty))
            && instances.size().saturating_mul(arguments.size()) <= MOST_EXHAUSTED;
        let instances = instances.points(if is_exhaustive { MOST_EXHAUSTED } else { SAMPLED_INSTANCES }, 0);
        let most = if is_exhaustive { MOST_EXHAUSTED } else { SAMPLES / instances.len().max(1) };
        for (seed, choices) in (1..).zip(instances) {
            let cases =
                check_instance(rule, || tree.build(cx, &types, &choices), || arguments.points(most, seed))?;
            *if is_exhaustive { &mut checked.exhausted } else { &mut checked.sampled } += cases;
        }
    }
    if checked.exhausted + checked.sampled == 0 {
        return Err("applied in no case that the interpreter can run, so it is unchecked".to_owned());
    }
    Ok(checked)
}

/// Gives the number of `cases` in which the function that `build` makes is defined, if `rule` applies to it.
fn check_instance<'v>(
    rule: &Rule,
    build: impl Fn() -> Body,
    cases: impl FnOnce() -> Vec<Vec<&'v Lane>>,
) -> Result<usize, String> {
    let mut new = build();
    let root = new.last_op(new.entry().expect("a body")).and_then(|end| new.prev_op(end)).expect("a root");
    if !(rule.apply)(root, &mut Builder::before(&mut new, root)) {
        return Ok(0);
    }
    let old = build();
    if old.verify().is_err() {
        return Ok(0);
    }
    let wrong = |what: &str| {
        let [before, after] = [old.to_string(), without_dead_ops(&new).to_string()];
        format!("{what}\nbefore:\n{}\nafter:\n{}", before.trim_end(), after.trim_end())
    };
    new.verify().map_err(|error| wrong(&format!("makes invalid IR: {}", error.message)))?;
    let liberties = |ir: &Body| ir.walk().map(|op| FastMath::of(ir, op)).collect::<FastMath>();
    if !(liberties(&old) | FastMath::NNAN | FastMath::NINF).contains(liberties(&new)) {
        return Err(wrong("adds a fast-math flag"));
    }

    let ty = old.signature(old.root()).results[0].scalar(&old);
    let zeros_are_alike = liberties(&old).contains(FastMath::NSZ);
    let functions = [&old, &new].map(run::with_fast_math_poison);
    let mut runner = Runner::new([&functions[0], &functions[1]]);
    let mut count = 0;
    for arguments in cases() {
        let Outcome::Lanes(expected) = runner.call(0, &arguments) else { continue };
        count += 1;
        let outcome = runner.call(1, &arguments);
        let refines = |(old, new)| run::refines(ty, old, new, zeros_are_alike);
        let is = match &outcome {
            Outcome::Lanes(lanes) if expected.iter().zip(lanes).all(refines) => continue,
            Outcome::Lanes(lanes) => run::show(&old, ty, lanes.iter()),
            Outcome::Stopped(why) => format!("undefined ({why})"),
        };
        let was = run::show(&old, ty, expected.iter());
        return Err(wrong(&format!(
            "is wrong: {}the result was {was}, and is {is}",
            show_arguments(&old, &arguments)
        )));
    }
    Ok(count)
}

/// `for %arg0 = 1, %arg1 = poison, `
fn show_arguments(function: &Body, lanes: &[&Lane]) -> String {
    let mut lanes = lanes.iter().copied();
    let show = |(position, ty): (usize, &Type)| {
        let own = lanes.by_ref().take(ty.lanes(function).unwrap_or(1));
        let start = if position == 0 { "for " } else { "" };
        format!("{start}%arg{position} = {}, ", run::show(function, ty.scalar(function), own))
    };
    function.signature(function.root()).inputs.iter().enumerate().map(show).collect()
}

fn without_dead_ops(function: &Body) -> Body {
    let mut function = function.clone();
    for op in function.all_ops().into_iter().rev() {
        if function.is_dead(op) {
            function.erase(op);
        }
    }
    function
}
