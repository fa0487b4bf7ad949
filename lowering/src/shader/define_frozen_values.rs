//! `freeze` for SPIR-V, which has no such instruction.
//!
//! A driver takes the result of a shift by the width for poison again, as LLVM does, and may then delete all that
//! depends on it. Nothing can stop poison once it exists, so none may arise in the backward slice of a freeze:
//!
//! ```text
//! bit = 1 << n;            bit = 1 << (n & 31);
//! y = freeze(bit) & m;     y = freeze(bit) & m;
//! ```
//!
//! The slice follows operands, block arguments and memory. The emitter writes no overflow flag and no undefined
//! constant, which leaves four sources: shifts, conversions of floats, `inbounds` offsets and unwritten stack slots.

use indexmap::IndexSet;
use kopt_dialects::arith::{Cast, FloatPredicate, IntBinary, IntPredicate};
use kopt_dialects::mem::{self, Space};
use kopt_dialects::{Build, num};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::smallvec::smallvec;
use kopt_ir::{ApInt, Body, Builder, Def, Effects, IdMap, Op, Result, Type, Value, pass};
use kopt_passes::analysis::Address;

use crate::slots::hoist_constants;
use crate::structurize::ProgramOrder;

/// Makes each op that a `num.freeze` depends on give a defined value in SPIR-V, so that the freeze can be a copy.
///
/// Expects legal kernels of `cf` blocks without calls.
#[pass("define-frozen-values", on = Functions)]
pub struct DefineFrozenValues {}

impl Pass for DefineFrozenValues {
    fn run(&self, ir: &mut Body, _: &PassContext) -> Result<()> {
        let frozen: Vec<Value> = ir.find_all::<num::Freeze>().into_iter().map(|op| op.operand(ir)).collect();
        if frozen.is_empty() {
            return Ok(());
        }
        let Slice { ops, slots } = Slice::of(ir, frozen);
        ops.into_iter().for_each(|op| make_total(&mut Builder::before(ir, op), op));
        if !slots.is_empty() {
            hoist_constants(ir);
            // Last first, since splitting a block costs the ops behind the split.
            let is_wanted = |slot: &mem::Alloca| slots.contains(&slot.result(ir));
            let in_order: Vec<mem::Alloca> = ir.find_all().into_iter().filter(is_wanted).collect();
            let last = *ir.find_all::<mem::Alloca>().last().expect("a stack slot");
            for slot in in_order.into_iter().rev() {
                let point = ir.after(*last);
                let loc = ir.loc(*slot);
                clear(&mut Builder::new(ir, point, loc), slot);
            }
        }
        Ok(())
    }
}

/// All that some values are computed from.
struct Slice {
    ops: Vec<Op>,
    /// The stack slots that are read.
    slots: IndexSet<Value>,
}

impl Slice {
    fn of(ir: &Body, mut pending: Vec<Value>) -> Self {
        let mut this = Self { ops: Vec::new(), slots: IndexSet::new() };
        let mut writes = Writes::new(ir);
        let mut is_seen = IdMap::<Value, bool>::default();
        let mut reads_any_slot = false;
        while let Some(value) = pending.pop() {
            if std::mem::replace(&mut is_seen[value], true) {
                continue;
            }
            match ir.origin(value) {
                Def::Arg(block, position) => {
                    pending.extend(ir.incoming(block).map(|edge| ir.edge_args(edge)[position]));
                }
                Def::Detached => {}
                Def::Result(op, _) => match accessed(ir, op, Effects::READ) {
                    Some(pointer) => {
                        let Address { object, space, .. } = Address::of(ir, pointer);
                        writes.take_before(op, space, &mut pending);
                        if ir.def::<mem::Alloca>(object).is_some() {
                            this.slots.insert(object);
                        } else {
                            reads_any_slot |= matches!(space, Space::Private | Space::Generic);
                        }
                    }
                    None => {
                        this.ops.push(op);
                        pending.extend(ir.operands(op));
                    }
                },
            }
        }
        if reads_any_slot {
            this.slots.extend(ir.find_all::<mem::Alloca>().into_iter().map(|slot| slot.result(ir)));
        }
        this
    }
}

/// The pointer through which `op` has `effect`.
fn accessed(ir: &Body, op: Op, effect: Effects) -> Option<Value> {
    if !ir.own_effects(op).contains(effect) {
        return None;
    }
    // A store's value comes before its address.
    let skipped = usize::from(ir.results(op).is_empty());
    ir.operands(op).get(skipped).copied().filter(|&operand| Space::of(ir, operand).is_some())
}

/// The writes of a function that are not in the slice yet.
struct Writes<'a> {
    ir: &'a Body,
    /// For each op, the position of the last op in program order that can run before it.
    horizons: IdMap<Op, usize>,
    /// For each space, its writes with their positions, last first.
    by_space: Vec<(Space, Vec<(usize, Op)>)>,
}

impl<'a> Writes<'a> {
    fn new(ir: &'a Body) -> Self {
        let ProgramOrder { blocks, loops } = ProgramOrder::of(ir);
        let mut by_space: Vec<_> = Space::ALL.iter().map(|&space| (space, Vec::new())).collect();
        let mut horizons = IdMap::default();
        let mut ends = Vec::new();
        let mut position = 0;
        for &block in &blocks {
            for op in ir.ops(block) {
                position += 1;
                horizons[op] = position;
                if let Some(pointer) = accessed(ir, op, Effects::WRITE) {
                    by_space[Address::of(ir, pointer).space as usize].1.push((position, op));
                }
            }
            ends.push(position);
        }
        let mut covered = 0;
        for cycle in loops {
            if cycle.blocks.start >= covered {
                covered = cycle.blocks.end;
                let ops = blocks[cycle.blocks].iter().flat_map(|&block| ir.ops(block));
                ops.for_each(|op| horizons[op] = ends[covered - 1]);
            }
        }
        by_space.iter_mut().for_each(|(_, writes)| writes.reverse());
        Self { ir, horizons, by_space }
    }

    /// Adds to `values` those that may have been written to `space` when `read` runs.
    fn take_before(&mut self, read: Op, space: Space, values: &mut Vec<Value>) {
        let horizon = self.horizons[read];
        for (written, writes) in &mut self.by_space {
            if *written != space && *written != Space::Generic && space != Space::Generic {
                continue;
            }
            while let Some((_, write)) = writes.pop_if(|(position, _)| *position <= horizon) {
                let address = accessed(self.ir, write, Effects::WRITE);
                values.extend(self.ir.operands(write).iter().filter(|&&operand| Some(operand) != address));
            }
        }
    }
}

/// Gives `op` a result for all operands, and the same one where it had one.
fn make_total(b: &mut Builder, op: Op) {
    if let Some(IntBinary::ShLI | IntBinary::ShRUI | IntBinary::ShRSI) = b.family(op) {
        let amount = b.operands(op)[1];
        let width = b.ty(amount).scalar_width().unwrap_or(64);
        if b.const_u64(amount).is_none_or(|amount| amount >= width.into()) {
            let wrapped = b.andi(amount, i64::from(width) - 1);
            b.set_operand(op, 1, wrapped);
        }
    } else if let Some(cast @ (Cast::FPToSI | Cast::FPToUI)) = b.family(op) {
        let width = b.ty(b.result(op)).scalar_width().unwrap_or(64);
        let input = b.operands(op)[0];
        let fitting = clamp(b, input, width as i32, cast == Cast::FPToSI);
        b.set_operand(op, 0, fitting);
    } else if let Some(offset) = b.cast::<mem::Offset>(op) {
        offset.set_inbounds(b, false);
    }
}

/// A float that fits an integer of `width` bits, and truncates to the same one as `input` if that does.
fn clamp(b: &mut Builder, input: Value, width: i32, is_signed: bool) -> Value {
    // The bounds do not fit a half.
    let input =
        if b.ty(input).scalar_width() == Some(16) { Cast::ExtF.build(b, input, Type::F32) } else { input };
    let ty = b.ty(input);
    let end = 2_f64.powi(width - i32::from(is_signed));
    let [least, end] = [if is_signed { -end } else { 0.0 }, end].map(|bound| match ty {
        Type::F64 => b.bits(ty, ApInt::from_u64(64, bound.to_bits())),
        _ => b.bits(ty, ApInt::from_u64(32, (bound as f32).to_bits().into())),
    });
    let is_above = b.cmpf(FloatPredicate::Ogt, input, least);
    let is_below = b.cmpf(FloatPredicate::Olt, input, end);
    let fits = b.andi(is_above, is_below);
    b.select(fits, input, least)
}

/// Fills `slot` with zeros, in words of its alignment.
fn clear(b: &mut Builder, slot: mem::Alloca) {
    let size = slot.size(b);
    if size == 0 {
        return;
    }
    let unit = 1_u64 << (size | slot.align(b) | 8).trailing_zeros();
    let start = slot.result(b);
    let zero = b.zero(Type::int(8 * unit as u32));
    let first = b.zero(Type::I64);
    b.do_while(&[first], |b, at| {
        let pointer = b.offset(start, at[0]);
        b.store(zero, pointer, unit);
        let next = b.addi(at[0], unit as i64);
        (b.cmpi(IntPredicate::Ult, next, size as i64), smallvec![next])
    });
}
