//! Does in 32 bits the 64-bit arithmetic whose values fit. GPUs need two or more instructions for the wide kind.

use kopt_dialects::Build;
use kopt_dialects::arith::{self, IntBinary, Overflow};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Block, Body, Builder, Op, Result, Type, Value, pass};

use crate::analysis::{Range, Ranges, width_of};

/// The numbers that mean the same in 32 and 64 bits, signed or not.
const NATURAL: Range = Range { min: 0, max: i32::MAX as i128 };

/// Makes 64-bit arithmetic, comparisons and block arguments 32 bits wide where all their values are from 0
/// to 2^31 - 1.
///
/// It expects `cf` control flow. It leaves casts around each narrowed op, which `canonicalize` cancels.
#[pass("narrow-index-arithmetic", on = Functions)]
pub struct NarrowIndexArithmetic {}

impl Pass for NarrowIndexArithmetic {
    fn run(&self, ir: &mut Body, cx: &PassContext) -> Result<()> {
        ir.erase_unreachable_blocks();
        let ranges = cx.analysis::<Ranges>(ir);
        let fits = |value, block| {
            width_of(ir, value) == Some(64)
                && ranges.at(ir, value, block).is_some_and(|it| it.is_within(NATURAL))
        };
        let mut ops = Vec::new();
        let mut args = Vec::new();
        for block in ir.blocks(ir.root_region()) {
            let can_narrow = |&op: &Op| {
                let is_shift =
                    matches!(ir.family(op), Some(IntBinary::ShLI | IntBinary::ShRUI | IntBinary::ShRSI));
                let computes = ir.family::<IntBinary>(op).is_some() && fits(ir.result(op), block);
                (computes || ir.is::<arith::CmpI>(op))
                    && ir.operands(op).iter().all(|&operand| fits(operand, block))
                    && (!is_shift
                        || ranges.at(ir, ir.operands(op)[1], block).is_some_and(|amount| amount.max < 32))
            };
            ops.extend(ir.ops(block).filter(can_narrow));
            let own = ir
                .args(block)
                .iter()
                .enumerate()
                .filter(|&(_, &arg)| !ir.is_entry(block) && fits(arg, block));
            let holds_everywhere =
                |&(_, &arg): &(usize, &Value)| ranges.of(ir, arg).is_some_and(|it| it.is_within(NATURAL));
            args.extend(own.filter(holds_everywhere).map(|(position, _)| (block, position)));
        }
        cx.count("num-narrowed", ops.len() + args.len());
        ops.into_iter().for_each(|op| narrow_op(&mut Builder::before(ir, op), op));
        args.into_iter().for_each(|(block, position)| narrow_arg(ir, block, position));
        Ok(())
    }
}

fn narrow_op(b: &mut Builder, op: Op) {
    let [lhs, rhs] = [0, 1].map(|side| b.operands(op)[side]).map(|operand| b.zext(operand, Type::I32));
    let value = match b.family::<IntBinary>(op) {
        Some(kind) => {
            let narrow = kind.build(b, lhs, rhs);
            let ty = b.ty(b.result(op));
            // The wide result is known to fit only where it did not wrap, so the narrow one does not either.
            if let Some(narrowed) = b.defining_op(narrow) {
                Overflow::all().apply(b, narrowed);
            }
            b.zext(narrow, ty)
        }
        None => {
            let predicate = b.cast::<arith::CmpI>(op).expect("an op that can be narrowed").predicate(b);
            b.cmpi(predicate, lhs, rhs)
        }
    };
    b.replace(op, &[value]);
}

fn narrow_arg(ir: &mut Body, block: Block, position: usize) {
    let arg = ir.args(block)[position];
    for edge in ir.incoming(block).collect::<Vec<_>>() {
        let mut args = ir.edge_args(edge).to_vec();
        let end = ir.edge_op(edge);
        args[position] = Builder::before(ir, end).zext(args[position], Type::I32);
        ir.set_edge_args(edge, &args);
    }
    let ty = ir.ty(arg);
    let uses = ir.uses(arg).collect::<Vec<_>>();
    let start = ir.start_of(block);
    let loc = ir.value_loc(arg);
    ir.set_type(arg, Type::I32);
    let wide = Builder::new(ir, start, loc).zext(arg, ty);
    uses.into_iter().for_each(|operand| ir.set_use(operand, wide));
}
