//! Makes all work-items of a workgroup pass the same barriers, those that have finished included.
//!
//! A work-item that throws returns while the others go on to a barrier, and CUDA allows that to any. Work-items
//! may also reach a barrier in different rounds of a loop. In OpenCL and Vulkan both are undefined, and drivers do get them
//! wrong: PoCL lets every work-item follow the first one, past a failed bounds check too.
//!
//! Where that can happen, the kernel becomes one loop around one barrier:
//!
//! ```text
//! gather:  round += 1
//!          if (resume != FINISHED) alive[round % 2] = round
//!          barrier
//!          if (alive[round % 2] != round) return
//!          goto the code after barrier number `resume`, or if FINISHED to gather
//! ```
//!
//! One word would not do for `alive`: a quick work-item would write the next round before a slow one has read.

use kopt_dialects::arith::IntPredicate;
use kopt_dialects::atomic::{self, Ordering, Scope};
use kopt_dialects::mem::{self, Space};
use kopt_dialects::{Build, cf, func, gpu};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{
    ApInt, Block, Body, Builder, Dominance, Ident, Op, Point, Result, SymbolTable, Type, Value, pass,
};
use kopt_passes::analysis::Uniformity;

use super::slots::{Slot, carry_in_slots, hoist_constants};

/// Rewrites each kernel in which a branch that may differ between work-items decides about a barrier, so that
/// it has one barrier which all work-items reach together. Finished work-items keep taking part in it.
///
/// Expects kernels of `cf` blocks without calls. Leaves stack slots for `mem2reg`.
#[pass("gather-barriers", on = Module)]
pub struct GatherBarriers {}

/// The value of `resume` for a work-item that has returned.
const FINISHED: i64 = -1;

/// The two words of `alive`, and a third to which finished work-items write, to save a branch.
const ALIVE_BYTES: u64 = 12;

impl Pass for GatherBarriers {
    fn run(&self, module: &mut Body, _: &PassContext) -> Result<()> {
        let mut kernels = gpu::kernels(module);
        kernels.retain(|&kernel| module.body(kernel).is_some_and(may_miss_barrier));
        let mut symbols = SymbolTable::of(module);
        for kernel in kernels {
            let name = symbols.fresh_name(module, "kopt.alive");
            let global = mem::Global::create(
                &mut Builder::before(module, kernel),
                name,
                Space::Workgroup,
                ALIVE_BYTES,
                4,
            );
            module.set_private(*global, true);
            symbols.insert(name, *global);
            module.edit_body(kernel, |ir, _| gather(ir, name))?;
        }
        Ok(())
    }
}

fn may_miss_barrier(ir: &Body) -> bool {
    let barriers = ir.find_all::<gpu::Barrier>();
    let uniformity = (!barriers.is_empty()).then(|| Uniformity::new(ir));
    uniformity.is_some_and(|it| barriers.iter().any(|&barrier| !it.is_uniform_block(ir.block_of(*barrier))))
}

fn gather(ir: &mut Body, alive: Ident) -> Result<()> {
    let (region, loc) = (ir.root_region(), ir.loc(ir.root()));
    ir.erase_unreachable_blocks();
    hoist_constants(ir);
    let in_own_blocks = |&op: &Op| ir.parent_region(ir.block_of(op)) == Some(region);
    let barriers: Vec<Op> =
        ir.find_all::<gpu::Barrier>().into_iter().map(Op::from).filter(in_own_blocks).collect();
    let returns = ir.find_all::<func::Return>();
    let start = ir.start_of(ir.entry().expect("a kernel with a barrier"));
    let round = Slot::new(ir, Type::I32, loc)?;

    // Workgroup memory may hold anything at first, a round's number too.
    let mut b = Builder::new(ir, start, loc);
    let (pointer, zero) = (Space::Workgroup.ptr(&b), b.int(Type::I32, 0));
    let alive = mem::AddressOf::build(&mut b, alive, pointer);
    round.store(&mut b, zero);
    for word in [0, 4] {
        let word = b.offset(alive, word);
        atomic::Store::build(&mut b, zero, word, Ordering::Relaxed, Scope::Workgroup);
    }
    gpu::Barrier::build(&mut b);

    let gather = ir.append_block(region, &[Type::I32]);
    let leave_for = |ir: &mut Body, op: Op, resume: i64| {
        let mut b = Builder::before(ir, op);
        let resume = b.int(Type::I32, resume);
        b.br(gather, &[resume]);
        b.erase(op);
    };
    returns.into_iter().for_each(|op| leave_for(ir, *op, FINISHED));
    let mut resumptions = Vec::new();
    for (number, &barrier) in barriers.iter().enumerate().rev() {
        resumptions.push(ir.split_block(ir.after(barrier)));
        leave_for(ir, barrier, number as i64);
    }
    resumptions.reverse();
    build_gather(&mut Builder::at_end(ir, gather, loc), alive, round, &resumptions);

    let dominance = Dominance::new(ir);
    carry_in_slots(ir, |ir, value, user| dominance.is_available(ir, value, user))
}

/// Fills the block that all work-items come to, with the number of their barrier as its argument.
fn build_gather(b: &mut Builder, alive: Value, round: Slot, resumptions: &[Block]) {
    let (gather, resume) = (b.block(), b.args(b.block())[0]);
    let (end, dispatch) = (b.block_after(gather, &[]), b.block_after(gather, &[]));
    let last = round.load(b);
    let this = b.addi(last, 1);
    round.store(b, this);
    let parity = b.andi(this, 1);
    let word = b.muli(parity, 4);
    let is_finished = b.cmpi(IntPredicate::Eq, resume, FINISHED);
    let written = b.select(is_finished, 8, word);
    let [written, read] = [written, word].map(|offset| {
        let offset = b.zext(offset, Type::I64);
        b.offset(alive, offset)
    });
    atomic::Store::build(b, this, written, Ordering::Relaxed, Scope::Workgroup);
    gpu::Barrier::build(b);
    let latest = atomic::Load::build(b, read, Type::I32, Ordering::Relaxed, Scope::Workgroup);
    let is_any_alive = b.cmpi(IntPredicate::Eq, latest, this);
    b.cond_br(is_any_alive, (dispatch, &[]), (end, &[]));

    b.point = Point::End(dispatch);
    let numbers: Vec<ApInt> =
        (0..resumptions.len() as u64).map(|number| ApInt::from_u64(32, number)).collect();
    let cases: Vec<(Block, &[Value])> = resumptions.iter().map(|&block| (block, &[][..])).collect();
    let numbers = cf::Switch::pack_values(b, &numbers);
    cf::Switch::build(b, resume, numbers, (gather, &[resume]), &cases);
    b.point = Point::End(end);
    func::Return::build(b, &[]);
}
