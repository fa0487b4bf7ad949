//! Every op has a meaning on the interpreter, and a way through every target.
//!
//! Nothing here lists ops. The emitters and the interpreter attach their interfaces, passes say what they
//! [lower](Pass::lowers), and an op that no kernel runs says so in its traits.

use kopt::TargetOptions;
use kopt::dialects::target::Arch;
use kopt::interp::{Evaluate, can_interpret};
use kopt::ir::accept::I32;
use kopt::ir::pass::{Pass, PassContext, Pipeline};
use kopt::ir::{ApInt, Attachments, Body, Context, Dialect, OpDef, Registry, Traits, attach, op, ops, pass};
use kopt::llvm::EmitLlvm;
use kopt::spirv::EmitSpirv;

/// What is missing, if the passes `own` run before each target's.
fn gaps(registry: Registry, own: &Pipeline) -> Vec<String> {
    let cx = Context::new(registry);
    let registry = cx.registry();
    // A symbol is declared, and never run.
    let not_run = Traits::SYMBOL | Traits::HOST | Traits::UNSUPPORTED | Traits::UNREGISTERED;
    let all = registry.dialects().iter().flat_map(|dialect| dialect.all_ops());
    let (specific, portable): (Vec<_>, Vec<_>) = all
        .filter(|def| !def.traits.intersects(not_run))
        .partition(|def| def.traits.contains(Traits::TARGET_SPECIFIC));

    let mut gaps = Vec::new();
    for def in specific {
        if !registry.implements::<dyn EmitLlvm>(def) && !registry.implements::<dyn EmitSpirv>(def) {
            gaps.push(format!("no target emits {}", def.name));
        }
    }
    let spelt_out = kopt_targets::standard::for_interpreter().lowers();
    let is_spelt_out = |def: &OpDef| spelt_out.iter().any(|&other| std::ptr::eq(other, def));
    for def in portable.iter().filter(|def| !can_interpret(registry, def) && !is_spelt_out(def)) {
        gaps.push(format!("the interpreter cannot run {}", def.name));
    }
    for arch in Arch::ALL {
        let target = TargetOptions::new(arch.keyword());
        let pipeline =
            target.gather(&cx, own.clone(), &[]).unwrap().then(target.compile(&cx, false).unwrap());
        let lowered = pipeline.lowers();
        let emits = if target.uses_llvm(registry) {
            Registry::implements::<dyn EmitLlvm>
        } else {
            Registry::implements::<dyn EmitSpirv>
        };
        for &def in &portable {
            if !emits(registry, def) && !lowered.iter().any(|&other| std::ptr::eq(other, def)) {
                gaps.push(format!("{} neither emits nor lowers {}", arch.keyword(), def.name));
            }
        }
    }
    gaps
}

#[test]
fn every_op_is_interpreted_and_emitted_or_lowered() {
    let gaps = gaps(kopt::registry(), &Pipeline::default());
    assert!(gaps.is_empty(), "{}", gaps.join("\n"));
}

/// An op that somebody has only declared.
#[op("planted.twice")]
#[traits(PURE)]
struct Twice {
    operand: Operand<I32>,
    #[fixed]
    result: Output<I32>,
}

static PLANTED: Dialect = Dialect::new("planted", "", &[ops![Twice]]);

impl Evaluate for Twice {
    fn evaluate(&self, _: &Body, operands: &[ApInt]) -> Option<Vec<ApInt>> {
        Some(vec![operands[0].shl(1)])
    }
}

/// Makes each `planted.twice` a sum.
#[pass("lower-twice", on = Functions)]
struct LowerTwice {}

impl Pass for LowerTwice {
    fn lowers(&self) -> Vec<&'static OpDef> {
        vec![Twice::DEF]
    }

    fn run(&self, ir: &mut Body, _: &PassContext) -> kopt::ir::Result<()> {
        use kopt::dialects::arith::AddI;
        kopt::ir::rewrite::rules! {
            const RULES;
            twice: Twice(x) => AddI(x, x);
        }
        kopt::ir::rewrite::rewrite_greedily(ir, |op, b| RULES.apply(op, b));
        Ok(())
    }
}

#[test]
fn a_planted_op_is_missed_until_it_has_both() {
    let planted = || kopt::registry().with_dialect(&PLANTED);
    let evaluated = || {
        planted().with_interface(|to: &mut Attachments<dyn Evaluate>| {
            attach!(to, Twice);
        })
    };
    let lowering = Pipeline::default().pass(LowerTwice {});
    let on_targets: Vec<_> =
        Arch::KEYWORDS.iter().map(|arch| format!("{arch} neither emits nor lowers planted.twice")).collect();

    assert_eq!(gaps(planted(), &lowering), ["the interpreter cannot run planted.twice"]);
    assert_eq!(gaps(evaluated(), &Pipeline::default()), on_targets);
    assert_eq!(gaps(evaluated(), &lowering), [""; 0]);
}
