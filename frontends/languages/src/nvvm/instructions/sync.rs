//! Barriers of a thread block, fences, and the ends of a thread.

use kopt_dialects::arith::IntPredicate;
use kopt_dialects::atomic::{self, Fence, Ordering, RmwKind, Scope};
use kopt_dialects::mem::Space;
use kopt_dialects::{Build, debug, func, gpu};
use kopt_ir::{Builder, Point, Type, Value};
use kopt_ptx::Opcode;

use super::memory::{ordering, scope};
use super::{Instruction, Known, Operands};
use crate::Call;
use crate::values::barrier_of_survivors;

pub(super) fn lookup(c: &Call, opcode: &mut Opcode, operands: &Operands) -> Option<Instruction> {
    Some(match opcode.name() {
        "bar" | "barrier" => barrier(opcode, operands)?,
        "membar" | "fence" => {
            let default = if opcode.name() == "membar" { Ordering::SeqCst } else { Ordering::AcqRel };
            let ordering = opcode.take_with(ordering).unwrap_or(default);
            let (scope, is_exact) = opcode.take_with(|word| Some((scope(word)?, word != "cluster")))?;
            let fence = Instruction::nullary(move |c| {
                Fence::build(c, ordering, scope);
                []
            });
            fence.plain_if(is_exact)
        }
        "nanosleep" if opcode.take("u32") => Instruction::hint(operands, 0),
        "pmevent" => Instruction::hint(operands, 0),
        // Launches never overlap unless the host asks CUDA for that.
        "griddepcontrol" if opcode.take_one_of(&["wait", "launch_dependents"]).is_some() => {
            Instruction::hint(operands, 0)
        }
        // Without a debugger, a breakpoint ends the kernel.
        name @ ("trap" | "brkpt") => Instruction::nullary(|c| {
            debug::raise(c, "trap", "");
            []
        })
        .plain_if(name == "trap"),
        // Elsewhere it waits to be inlined into a kernel.
        "exit" if returns_to_launch(c) => Instruction::nullary(|c| {
            let point = c.point;
            let block = c.block();
            let rest = c.split_block(point);
            func::Return::build(&mut c.at(Point::End(block)), &[]);
            c.point = c.start_of(rest);
            []
        })
        .plain(),
        _ => return None,
    })
}

fn returns_to_launch(c: &Call) -> bool {
    let root = c.root();
    gpu::is_kernel(c, root)
        && c.is::<func::Func>(root)
        && c.parent_op(c.op) == Some(root)
        && c.signature(root).results.is_empty()
}

/// A barrier for all threads of the block. Those can only meet at one number at a time, so the number matters
/// only beside the barriers for fewer threads, which stay on `cuda`.
fn barrier(opcode: &mut Opcode, operands: &Operands) -> Option<Instruction> {
    opcode.take("cta");
    let unaligned = opcode.name() == "barrier" && !opcode.take("aligned");
    let wait = move |b: &mut Builder| barrier_of_survivors(b).set_unaligned(b, unaligned);
    if opcode.take_one_of(&["sync", "red"])? == "sync" {
        let barrier = Instruction::new([Type::I32], move |c, _| {
            wait(c);
            []
        });
        return Some(barrier.plain_if(matches!(operands.sources[..], [Known::Constant(0)])));
    }
    let reduction = opcode.take_one_of(&["popc", "and", "or"])?;
    opcode.take_one_of(&["u32", "pred"])?;
    let is_all = reduction == "and";
    let is_count = reduction == "popc";
    Some(Instruction::new([Type::I32, Type::I1], move |c, [_, holds]| {
        let counts = if is_all { c.not(holds) } else { holds };
        let count = count_threads(c, counts, wait);
        let test = if is_all { IntPredicate::Eq } else { IntPredicate::Ne };
        [if is_count { count } else { c.cmpi(test, count, 0) }]
    }))
}

/// For how many threads `holds` is true. Each adds its own, so those that have returned are not counted.
fn count_threads(c: &mut Call, holds: Value, wait: impl Fn(&mut Builder)) -> Value {
    let ordering = Ordering::Relaxed;
    let scope = Scope::Workgroup;
    let word = c.variable("ptx.count", Space::Workgroup, 4);
    let [zero, one] = [0, 1].map(|number| c.int(Type::I32, number));
    atomic::Store::build(c, zero, word, ordering, scope);
    wait(c);
    c.if_then(holds, |b| {
        atomic::Rmw::build(b, RmwKind::Add, word, one, ordering, scope);
    });
    wait(c);
    let count = atomic::Load::build(c, word, Type::I32, ordering, scope);
    wait(c);
    count
}
