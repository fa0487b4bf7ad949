//! Inline assembly that is empty, or one PTX instruction whose operands are `$0, $1, ...` in order.

use kopt_dialects::arith::FloatBinary;
use kopt_dialects::atomic::{Fence, Ordering, Scope};
use kopt_dialects::target::{Arch, Asm};
use kopt_dialects::{Build, debug, func, gpu};
use kopt_ir::pass::PassContext;
use kopt_ir::{Body, Builder, Point, Result, Type, Values};

use crate::libdevice::{from_half_bits, to_half_bits};
use crate::math_library::float_function;
use crate::raise::apply;
use crate::rule::{Rule, rule};

type Intrinsics<'a> = &'a (dyn Fn(&str) -> Option<Rule> + Sync);

pub(super) fn raise(module: &mut Body, cx: &PassContext, intrinsics: Intrinsics) -> Result<()> {
    let has_assembly =
        |&function: &_| module.body(function).is_some_and(|body| body.walk().any(|op| body.is::<Asm>(op)));
    let functions: Vec<_> = module.functions().into_iter().filter(has_assembly).collect();
    cx.for_each_body(module, &functions, |body, cx| {
        for asm in body.find_all::<Asm>().into_iter().rev() {
            let text =
                asm.text(body).as_str(cx).trim_matches(|c: char| c.is_whitespace() || "{};".contains(c));
            let args = Values::from_slice(asm.args(body));
            let is_ptx = asm.arch(body) == Arch::Cuda;
            let constraints = asm.constraints(body).as_str(cx);
            let rule = match text {
                "" => Some(empty(constraints)),
                "exit" if is_ptx => {
                    exit(body, asm);
                    continue;
                }
                _ => instruction(text, intrinsics).filter(|_| is_ptx),
            };
            if let Some(rule) = rule {
                let rule = if touches_memory(constraints) { with_fence(rule) } else { rule };
                apply(body, *asm, &args, &rule, cx.scope().expect("a function is in a module"));
            }
        }
        Ok(())
    })?;
    Ok(())
}

/// Whether `constraints` clobber memory, or have an operand that is in it.
fn touches_memory(constraints: &str) -> bool {
    constraints.contains("~{memory}") || constraints.contains('*')
}

/// No access may move across assembly that touches memory, whatever its text: that is what makes
/// `while (!*flag) asm volatile("" ::: "memory");` read the flag again.
fn with_fence(instruction: Rule) -> Rule {
    rule("*", move |c, _| -> Option<Values> {
        let results = instruction.apply(c)?;
        let is_fenced = c.prev_op(c.op).is_some_and(|last| {
            c.is::<gpu::Barrier>(last)
                || c.cast::<Fence>(last).is_some_and(|it| it.ordering(c) >= Ordering::AcqRel)
        });
        if !is_fenced {
            Fence::build(c, Ordering::AcqRel, Scope::WorkItem);
        }
        Some(results)
    })
}

/// Empty assembly hides values from the optimizer: each result is the input that is tied to it.
fn empty(constraints: &str) -> Rule {
    // An output in memory is an argument, its address, but counts in the numbers that tie inputs to outputs.
    let is_result = |part: &str| part.starts_with('=') && !part.starts_with("=*");
    let operands = constraints.split(',').filter(|part| !part.starts_with('~'));
    let arguments = operands.clone().filter(|part| !is_result(part));
    let results = operands.enumerate().filter(|(_, part)| is_result(part));
    let tied: Vec<_> =
        results.map(|(number, _)| arguments.clone().position(|part| part.parse() == Ok(number))).collect();
    rule("*", move |_, args| -> Option<Values> { tied.iter().map(|&at| args.get(at?).copied()).collect() })
}

/// In a kernel, `exit` returns. Elsewhere it waits to be inlined into one.
fn exit(body: &mut Body, asm: Asm) {
    let root = body.root();
    let is_return =
        gpu::is_kernel(body, root) && body.is::<func::Func>(root) && body.parent_op(*asm) == Some(root);
    if is_return && body.results(*asm).is_empty() && body.signature(root).results.is_empty() {
        let block = body.block_of(*asm);
        let loc = body.loc(*asm);
        body.split_block(Point::Before(*asm));
        body.erase(*asm);
        func::Return::build(&mut Builder::at_end(body, block, loc), &[]);
    }
}

fn instruction(text: &str, intrinsics: Intrinsics) -> Option<Rule> {
    let (opcode, operands) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    let operands: Vec<_> = operands.split(',').map(str::trim).filter(|operand| !operand.is_empty()).collect();
    match (opcode, &operands[..]) {
        ("trap", []) => return Some(rule("", |c, _| debug::raise(c, "trap", ""))),
        ("bar.sync" | "barrier.sync" | "bar.cta.sync", ["0"]) => return intrinsics("barrier0"),
        ("mov.u32" | "mov.b32" | "mov.s32", ["$0", register]) if register.starts_with('%') => {
            return intrinsics(&format!("read.ptx.sreg.{}", register[1..].replace('_', ".")));
        }
        _ if !operands.iter().enumerate().all(|(position, operand)| *operand == format!("${position}")) => {
            return None;
        }
        _ => {}
    }
    match opcode.split('.').collect::<Vec<_>>()[..] {
        ["activemask" | "prmt", "b32"] => intrinsics(opcode.strip_suffix(".b32")?),
        ["cvt", "f32", "f16"] => Some(rule("n", |c, x| from_half_bits(c, x[0]))),
        ["cvt", "rn", "f16", "f32" | "f64"] => Some(rule("F", |c, x| to_half_bits(c, x[0]))),
        ["add", "f16"] => Some(half_arithmetic(FloatBinary::AddF)),
        ["sub", "f16"] => Some(half_arithmetic(FloatBinary::SubF)),
        ["mul", "f16"] => Some(half_arithmetic(FloatBinary::MulF)),
        ["min" | "max", "f32" | "f64"] => float_function(&format!("f{}", &opcode[..3])),
        ["membar" | "fence", ..] | [_, "approx" | "rn" | "full", .., "f32" | "f64"] => intrinsics(opcode),
        _ => None,
    }
}

/// CUDA's headers keep halves in 16-bit integer registers.
fn half_arithmetic(op: FloatBinary) -> Rule {
    rule("II", move |c, x| {
        let [lhs, rhs] =
            (c.ty(x[0]) == Type::I16).then(|| [x[0], x[1]].map(|bits| c.bitcast(bits, Type::F16)))?;
        let result = op.build(c, lhs, rhs);
        Some(c.bitcast(result, Type::I16))
    })
}
