//! Where the address of a `mem.alloca` goes.

use kopt_dialects::interfaces::RegionBranch;
use kopt_dialects::{Build, arith, mem};
use kopt_ir::{Body, Builder, Op, Traits, Type, Use, Value};
use rustc_hash::FxHashSet;

use crate::ssa::takes_variables;

/// A stack slot with all that is done through its address.
pub(super) struct Slot {
    pub op: mem::Alloca,
    /// The pointers that are, or may be, into the slot; each after the one it was found from.
    pub pointers: Vec<Pointer>,
    pub accesses: Vec<Access>,
    /// The operands of comparisons with constants.
    pub comparisons: Vec<(Use, Pointer)>,
    /// Each `mem.lifetime_start`.
    pub markers: Vec<Op>,
    /// Whether the address goes anywhere else.
    pub escapes: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Pointer {
    pub value: Value,
    /// The bytes from the start of the slot, if they are constant.
    pub offset: Option<i64>,
    /// Whether it comes by way of a select or a block argument, and so may point elsewhere.
    pub is_merged: bool,
}

/// One side of a plain load, store, copy or fill of a constant size.
#[derive(Clone, Copy)]
pub(super) struct Access {
    /// The operand that holds the address.
    pub operand: Use,
    pub pointer: Pointer,
    pub size: i64,
    pub align: u64,
    /// What is loaded or stored; a copy or a fill has no type.
    pub ty: Option<Type>,
    pub is_write: bool,
}

/// Larger offsets and sizes count as unknown, so that sums of them cannot overflow.
const MAX_BYTES: i64 = 1 << 40;

/// Moves the slots to the top of the entry block, where they dominate all; says whether there are any.
pub(super) fn gather_slots(ir: &mut Body) -> bool {
    let slots = ir.find_all::<mem::Alloca>();
    let Some(entry) = ir.entry().filter(|_| !slots.is_empty() && takes_variables(ir, ir.root_region()))
    else {
        return false;
    };
    let leading = ir.ops(entry).take_while(|&op| ir.is::<mem::Alloca>(op) || ir.has(op, Traits::CONSTANT));
    let in_place = leading.filter(|&op| ir.is::<mem::Alloca>(op)).count();
    for &slot in slots[in_place..].iter().rev() {
        // Other regions, such as that of a `gpu.launch`, may run elsewhere and on stacks of their own.
        let shares_stack = |op| op == ir.root() || ir.interface::<dyn RegionBranch>(op).is_some();
        if ir.ancestors(*slot).all(|op| op == *slot || shares_stack(op)) {
            ir.insert(*slot, ir.start_of(entry));
        }
    }
    ir.erase_unreachable_blocks();
    true
}

impl Slot {
    pub(super) fn all(ir: &Body) -> Vec<Self> {
        ir.find_all::<mem::Alloca>().into_iter().map(|op| Self::of(ir, op)).collect()
    }

    pub(super) fn of(ir: &Body, op: mem::Alloca) -> Self {
        let start = Pointer { value: op.result(ir), offset: Some(0), is_merged: false };
        let (accesses, comparisons, markers) = Default::default();
        let mut this = Self { op, pointers: vec![start], accesses, comparisons, markers, escapes: false };
        let mut merges = FxHashSet::default();
        let mut done = 0;
        while let Some(&pointer) = this.pointers.get(done) {
            done += 1;
            for operand in ir.uses(pointer.value) {
                let user = ir.user(operand);
                this.escapes |= ir.parent_op(user) != Some(ir.root());
                let selected = ir.cast::<arith::Select>(user).map(|select| select.result(ir));
                if let Some(value) = selected.or_else(|| ir.receiving_arg(operand)) {
                    this.pointers.extend(merges.insert(value).then_some(Pointer {
                        value,
                        offset: None,
                        is_merged: true,
                    }));
                } else if let Some(derived) = pointer.through(ir, user) {
                    this.pointers.push(derived);
                } else if let Some(access) = Access::of(ir, operand, pointer) {
                    this.accesses.push(access);
                } else if ir.is::<mem::Compare>(user)
                    && ir.operands(user).iter().any(|&it| ir.constant(it).is_some())
                {
                    this.comparisons.push((operand, pointer));
                } else if ir.is::<mem::LifetimeStart>(user) {
                    this.markers.push(user);
                } else {
                    this.escapes = true;
                }
            }
        }
        this
    }

    /// Whether its address is only offset, cast and accessed.
    pub(super) fn is_private(&self) -> bool {
        !self.escapes && self.comparisons.is_empty() && self.pointers.iter().all(|pointer| !pointer.is_merged)
    }

    /// The accesses whose offset is not constant.
    pub(super) fn indexed_accesses(&self) -> impl Iterator<Item = &Access> {
        self.accesses.iter().filter(|access| access.pointer.offset.is_none())
    }
}

impl Pointer {
    fn through(self, ir: &Body, user: Op) -> Option<Self> {
        let bytes = match ir.cast::<mem::Offset>(user) {
            Some(offset) => ir.const_i64(offset.bytes(ir)),
            None => ir.cast::<mem::Cast>(user).map(|_| Some(0))?,
        };
        let offset = self.offset.zip(bytes).and_then(|(offset, bytes)| offset.checked_add(bytes));
        Some(Self {
            value: ir.result(user),
            offset: offset.filter(|offset| (-MAX_BYTES..MAX_BYTES).contains(offset)),
            ..self
        })
    }
}

impl Access {
    fn of(ir: &Body, operand: Use, pointer: Pointer) -> Option<Self> {
        let op = ir.user(operand);
        let position = ir.use_position(operand);
        let (size, align, flags, ty, is_write) = if let Some(load) = ir.cast::<mem::Load>(op) {
            let ty = ir.ty(load.result(ir));
            (mem::size_of(ir, ty)?, load.align(ir), load.flags(ir), Some(ty), false)
        } else if let Some(store) = ir.cast::<mem::Store>(op).filter(|_| position == 1) {
            let ty = ir.ty(store.value(ir));
            (mem::size_of(ir, ty)?, store.align(ir), store.flags(ir), Some(ty), true)
        } else if let Some(copy) = ir.cast::<mem::Copy>(op) {
            (ir.const_u64(copy.size(ir))?, copy.align(ir), copy.flags(ir), None, position == 1)
        } else {
            let fill = ir.cast::<mem::Fill>(op)?;
            (ir.const_u64(fill.size(ir))?, fill.align(ir), fill.flags(ir), None, true)
        };
        let size = i64::try_from(size).ok().filter(|&size| size < MAX_BYTES)?;
        (!flags.contains(mem::Access::VOLATILE)).then_some(Self {
            operand,
            pointer,
            size,
            align,
            ty,
            is_write,
        })
    }

    /// The bytes that it touches, if its offset is constant.
    pub(super) fn range(&self) -> Option<std::ops::Range<i64>> {
        self.pointer.offset.map(|start| start..start + self.size)
    }
}

/// `ptr` with the same offsets, built from `root` in place of the slot that it points into.
pub(super) fn rebuild_on(b: &mut Builder, ptr: Value, root: Value) -> Value {
    let bytes = bytes_from_slot(b, ptr);
    b.offset(root, bytes)
}

/// The terms whose sum is the offset of `ptr`, which is not merged, in its slot.
pub(super) fn offset_terms(ir: &Body, ptr: Value) -> impl Iterator<Item = Value> {
    let chain = std::iter::successors(ir.defining_op(ptr), |&op| ir.defining_op(*ir.operands(op).first()?));
    chain.filter_map(|op| Some(ir.cast::<mem::Offset>(op)?.bytes(ir)))
}

/// Builds the offset of `ptr`, which is not merged, in its slot.
pub(super) fn bytes_from_slot(b: &mut Builder, ptr: Value) -> Value {
    let terms: Vec<Value> = offset_terms(b, ptr).collect();
    terms.into_iter().reduce(|sum, term| b.addi(sum, term)).unwrap_or_else(|| b.int(Type::I64, 0))
}
