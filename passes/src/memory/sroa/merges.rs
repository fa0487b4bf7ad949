//! Takes the address of a slot out of selects and block arguments.
//!
//! Its offset goes through them instead. Where other pointers pass too, as in `max(x[i], local)`, a
//! flag beside the offset says whether the slot is meant, and each access branches on it.

use kopt_dialects::mem::{self, Space};
use kopt_dialects::{Build, arith, cf, ub};
use kopt_ir::{Body, Builder, Def, Mapping, Type, Use, Value, Values};
use rustc_hash::{FxHashMap, FxHashSet};

use super::uses::{Pointer, Slot};

/// A larger slot is unlikely to end in registers, so its accesses are not worth a branch each.
const MAX_GUARDED_BYTES: u64 = 128;

/// Does that for each of `slots` where it helps; says whether there were any.
pub(super) fn separate(ir: &mut Body, slots: &[Slot]) -> bool {
    let mut changed = false;
    for slot in slots.iter().filter(|slot| slot.pointers.iter().any(|pointer| pointer.is_merged)) {
        // An earlier slot may have changed the merges that the two share.
        let slot = Slot::of(ir, slot.op);
        let own: FxHashSet<Value> = slot.pointers.iter().map(|pointer| pointer.value).collect();
        let merges: Vec<Value> =
            slot.pointers.iter().map(|it| it.value).filter(|&it| !inputs(ir, it).is_empty()).collect();
        let is_foreign =
            |input: Use| !own.contains(&ir.used_value(input)) && !is_undefined(ir, ir.used_value(input));
        let is_shared = merges.iter().any(|&merge| inputs(ir, merge).into_iter().any(is_foreign));
        let is_flat = slot
            .pointers
            .iter()
            .all(|it| ir.defining_block(it.value).and_then(|block| ir.block_op(block)) == Some(ir.root()));
        if !is_flat || is_shared && !is_worth_guards(ir, &slot) {
            continue;
        }
        let shadows = Shadows::build(ir, &slot, &merges);
        if is_shared {
            guard_uses(ir, &slot, &merges, &shadows);
        } else {
            for &merge in &merges {
                let b = &mut builder_after(ir, shadows.offsets[&merge].1);
                let ptr = shadows.pointer(b, &slot, merge);
                b.replace_uses(merge, ptr);
            }
        }
        changed = true;
    }
    changed
}

fn builder_after(ir: &mut Body, value: Value) -> Builder<'_> {
    Builder::new(ir, ir.after_value(value), ir.value_loc(value))
}

/// The operands that `value` is one of, if it is a select or a block argument.
fn inputs(ir: &Body, value: Value) -> Vec<Use> {
    match ir.origin(value) {
        Def::Result(op, _) if ir.is::<arith::Select>(op) => ir.operand_uses(op).iter().skip(1).collect(),
        Def::Arg(block, position) => {
            ir.incoming(block).map(|edge| cf::passing_use(ir, edge, position)).collect()
        }
        _ => Vec::new(),
    }
}

fn is_undefined(ir: &Body, value: Value) -> bool {
    ir.def::<ub::Poison>(value).is_some() || ir.def::<mem::Undef>(value).is_some()
}

fn merged_uses(slot: &Slot) -> impl Iterator<Item = (Use, Pointer)> {
    let accesses = slot.accesses.iter().map(|access| (access.operand, access.pointer));
    accesses.chain(slot.comparisons.iter().copied()).filter(|(_, pointer)| pointer.is_merged)
}

fn is_worth_guards(ir: &Body, slot: &Slot) -> bool {
    let mut users = FxHashSet::default();
    // A pointer that moves at run time would leave the slot in memory after all.
    let is_indexed = |pointer: &Pointer| {
        ir.def::<mem::Offset>(pointer.value).is_some_and(|op| ir.constant(op.bytes(ir)).is_none())
    };
    !slot.escapes
        && slot.op.size(ir) <= MAX_GUARDED_BYTES
        && !slot.pointers.iter().any(is_indexed)
        && merged_uses(slot).all(|(operand, _)| users.insert(ir.user(operand)))
}

/// For each pointer that may be into the slot: whether it is, and at what offset.
struct Shadows {
    offsets: FxHashMap<Value, (Value, Value)>,
    /// Whether all their offsets are `inbounds`.
    inbounds: bool,
}

impl Shadows {
    fn build(ir: &mut Body, slot: &Slot, merges: &[Value]) -> Self {
        let entry = ir.block_of(*slot.op);
        let b = &mut Builder::new(ir, ir.start_of(entry), ir.loc(*slot.op));
        let yes = b.bool(true);
        let no = b.bool(false);
        let zero = b.int(Type::I64, 0);
        // Where the slot is not meant, any offset will do. One that is passed anyway may keep it constant.
        let passed: FxHashSet<Value> =
            merges.iter().flat_map(|&merge| inputs(b, merge)).map(|it| b.used_value(it)).collect();
        let filler = slot
            .pointers
            .iter()
            .find_map(|pointer| pointer.offset.filter(|_| passed.contains(&pointer.value)));
        let filler = b.int(Type::I64, filler.unwrap_or(0));
        let mut shadows = FxHashMap::from_iter([(slot.op.result(ir), (yes, zero))]);
        for value in slot.pointers[1..].iter().map(|pointer| pointer.value) {
            let b = &mut builder_after(ir, value);
            let shadow = match b.origin(value) {
                Def::Arg(block, _) => {
                    for edge in b.incoming(block).collect::<Vec<_>>() {
                        let args = [b.edge_args(edge), &[no, filler]].concat();
                        b.set_edge_args(edge, &args);
                    }
                    let loc = b.loc;
                    (b.add_arg(block, Type::I1, loc), b.add_arg(block, Type::I64, loc))
                }
                Def::Result(op, _) if b.is::<arith::Select>(op) => {
                    let condition = b.operands(op)[0];
                    (b.select(condition, no, no), b.select(condition, filler, filler))
                }
                Def::Result(op, _) => {
                    let (is_ours, offset) = shadows[&b.operands(op)[0]];
                    (is_ours, b.operands(op).get(1).copied().map_or(offset, |bytes| b.addi(offset, bytes)))
                }
                Def::Detached => (no, filler),
            };
            shadows.insert(value, shadow);
        }
        for merge in merges {
            let flags = inputs(ir, shadows[merge].0);
            let offsets = inputs(ir, shadows[merge].1);
            for ((input, flag), offset) in inputs(ir, *merge).into_iter().zip(flags).zip(offsets) {
                if let Some(&(is_ours, bytes)) = shadows.get(&ir.used_value(input)) {
                    ir.set_use(flag, is_ours);
                    ir.set_use(offset, bytes);
                }
            }
        }
        let mut steps = slot.pointers.iter().filter_map(|pointer| ir.def::<mem::Offset>(pointer.value));
        Self { offsets: shadows, inbounds: steps.all(|step| step.inbounds(ir)) }
    }

    /// What `value` is if it points into the slot.
    fn pointer(&self, b: &mut Builder, slot: &Slot, value: Value) -> Value {
        let start = slot.op.result(b);
        let bytes = self.offsets[&value].1;
        let ptr = mem::Offset::build(b, start, bytes, self.inbounds);
        b.cast_ptr(ptr, Space::of(b, value).unwrap_or(Space::Private))
    }
}

fn guard_uses(ir: &mut Body, slot: &Slot, merges: &[Value], shadows: &Shadows) {
    for (operand, pointer) in merged_uses(slot) {
        let op = ir.user(operand);
        let types = ir.result_types(ir.user(operand));
        let copy = |b: &mut Builder, ptr: Value| -> Values {
            let point = b.point;
            let position = b.use_position(operand);
            let copy = b.clone_op(None, op, point, &mut Mapping::default());
            b.set_operand(copy, position, ptr);
            b.results(copy).to_vec()
        };
        let in_slot = |b: &mut Builder| {
            let ptr = shadows.pointer(b, slot, pointer.value);
            copy(b, ptr)
        };
        let b = &mut Builder::before(ir, op);
        let results =
            b.if_else(shadows.offsets[&pointer.value].0, &types, in_slot, |b| copy(b, pointer.value));
        b.replace(op, &results);
    }
    let direct: FxHashSet<Value> =
        slot.pointers.iter().filter(|it| !it.is_merged).map(|it| it.value).collect();
    for input in merges.iter().flat_map(|&merge| inputs(ir, merge)).collect::<Vec<_>>() {
        let value = ir.used_value(input);
        if direct.contains(&value) {
            let ty = ir.ty(value);
            let nothing = Builder::before(ir, ir.user(input)).poison(ty);
            ir.set_use(input, nothing);
        }
    }
}
