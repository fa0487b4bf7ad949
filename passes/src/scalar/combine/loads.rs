//! Replaces loads by values that are already at hand.

use kopt_dialects::mem::{self, Space};
use kopt_dialects::{Build, cf, debug};
use kopt_ir::pass::PassContext;
use kopt_ir::{ApInt, Attr, Block, Body, Builder, Dominance, Effects, Op, Traits, Value};

use crate::analysis::Address;

/// The constant that `op` gives, if it loads from a constant place in a global that is never written.
pub(super) fn read_constant(b: &mut Builder, op: Op, cx: &PassContext) -> Option<Value> {
    let load = b.cast::<mem::Load>(op).filter(|_| b.own_effects(op) == Effects::READ)?;
    let address = Address::of(b, load.ptr(b));
    let ty = b.ty(load.result(b));
    let (module, global) = cx.lookup(b.def::<mem::AddressOf>(address.base)?.symbol(b))?;
    let global =
        module.cast::<mem::Global>(global).filter(|it| it.read_only(module) && !it.external(module))?;
    let start = u64::try_from(address.offset).ok()?;
    let size = mem::size_of(b, ty).filter(|&size| size <= 256)?;
    if start + size > global.size(module) {
        return None;
    }
    if let Some(pointer) =
        global.pointers(module).into_iter().find(|it| it.at < start + size && start < it.at + 8)
    {
        let target = module.cast::<mem::Global>(cx.lookup(pointer.target)?.1);
        let own_space = target.map_or(Space::Generic, |target| target.space(module));
        return (pointer.at == start && Space::of_type(b, ty) == Some(pointer.space)).then(|| {
            let symbol = mem::AddressOf::build(b, pointer.target, own_space.ptr(b));
            let ptr = b.offset(symbol, pointer.addend);
            b.cast_ptr(ptr, pointer.space)
        });
    }
    let mut bytes: Vec<u8> = global
        .bytes(module)
        .unwrap_or_default()
        .iter()
        .copied()
        .skip(start as usize)
        .take(size as usize)
        .collect();
    bytes.resize(size as usize, 0);
    let Some(width) = ty.scalar(b).scalar_width() else {
        return Some(mem::Constant::build(b, ApInt::from_le_bytes(64, &bytes).low_u64(), ty));
    };
    let mut lanes =
        bytes.chunks(width.div_ceil(8).max(1) as usize).map(|lane| ApInt::from_le_bytes(width, lane));
    let constant =
        if ty.lanes(b).is_some() { Attr::dense(b, ty, lanes) } else { Attr::from_bits(b, ty, lanes.next()?) };
    b.materialize(constant, ty)
}

/// How many places are remembered at once.
const MAX_KNOWN: usize = 32;
/// How many ops between a join and its dominator are searched for writes, before all is forgotten.
const MAX_SEARCHED: usize = 256;

/// What some places in memory are known to hold.
#[derive(Clone, Default)]
struct Contents(Vec<Entry>);

#[derive(Clone, Copy)]
struct Entry {
    address: Address,
    value: Value,
    never_changes: bool,
}

/// Forwards stored and loaded values down the dominator tree of the root's region; says whether any were.
pub(super) fn forward_loads(ir: &mut Body, dominance: &Dominance) -> bool {
    let before = ir.version();
    let mut pending: Vec<_> = ir.entry().map(|entry| (entry, Contents::default())).into_iter().collect();
    while let Some((block, mut contents)) = pending.pop() {
        if let Some(parent) = dominance.parent(block).filter(|_| !contents.0.is_empty()) {
            contents.forget_between(ir, parent, block);
        }
        let mut next = ir.first_op(block);
        while let Some(op) = next {
            next = ir.next_op(op);
            contents.visit(ir, op);
        }
        pending.extend(dominance.children(block).iter().map(|&child| (child, contents.clone())));
    }
    ir.version() != before
}

impl Contents {
    fn visit(&mut self, ir: &mut Body, op: Op) {
        let effects = ir.own_effects(op);
        if let Some(load) = ir.cast::<mem::Load>(op).filter(|_| effects == Effects::READ) {
            let address = Address::of(ir, load.ptr(ir));
            let value = load.result(ir);
            let is_same = |entry: &&Entry| entry.address == address && ir.ty(entry.value) == ir.ty(value);
            let never_changes = address.is_read_only() || load.flags(ir).contains(mem::Access::INVARIANT);
            return match self.0.iter().find(is_same) {
                Some(entry) => ir.replace_op(op, &[entry.value]),
                None => self.remember(Entry { address, value, never_changes }),
            };
        }
        self.forget_written(ir, op);
        if let Some(store) = ir.cast::<mem::Store>(op).filter(|_| effects == Effects::WRITE) {
            self.remember(Entry {
                address: Address::of(ir, store.ptr(ir)),
                value: store.value(ir),
                never_changes: false,
            });
        }
    }

    fn remember(&mut self, entry: Entry) {
        if self.0.len() == MAX_KNOWN {
            self.0.remove(0);
        }
        self.0.push(entry);
    }

    fn forget_written(&mut self, ir: &Body, op: Op) {
        let effects = ir.effects(op);
        let only_checks =
            || ir.is::<debug::Assert>(op) || ir.is::<debug::Assume>(op) || ir.is::<cf::Assert>(op);
        if (Effects::READ | Effects::ALLOCATE).contains(effects) || only_checks() {
            return;
        }
        let written = written_range(ir, op).filter(|_| !effects.contains(Effects::OTHER));
        self.0.retain(|entry| {
            let is_apart =
                |(ptr, size)| !entry.address.may_overlap(ir, mem::size_of(ir, ir.ty(entry.value)), ptr, size);
            entry.never_changes || written.is_some_and(is_apart)
        });
    }

    /// Forgets what the blocks on the ways from the end of `parent` to `block` may write.
    fn forget_between(&mut self, ir: &Body, parent: Block, block: Block) {
        let mut seen = vec![parent];
        let mut pending = vec![block];
        let mut budget = MAX_SEARCHED;
        while let Some(later) = pending.pop() {
            for earlier in ir.predecessors(later) {
                if seen.contains(&earlier) {
                    continue;
                }
                for op in ir.ops(earlier).filter(|&op| !ir.has(op, Traits::CONSTANT)) {
                    let Some(left) = budget.checked_sub(1) else {
                        return self.0.retain(|entry| entry.never_changes);
                    };
                    budget = left;
                    self.forget_written(ir, op);
                }
                seen.push(earlier);
                pending.push(earlier);
            }
        }
    }
}

/// The one place that the store, copy or fill `op` writes, and its size if that is constant.
fn written_range(ir: &Body, op: Op) -> Option<(Address, Option<u64>)> {
    let stored =
        ir.cast::<mem::Store>(op).map(|store| (store.ptr(ir), mem::size_of(ir, ir.ty(store.value(ir)))));
    let copied = || ir.cast::<mem::Copy>(op).map(|copy| (copy.to(ir), ir.const_u64(copy.size(ir))));
    let filled = || ir.cast::<mem::Fill>(op).map(|fill| (fill.ptr(ir), ir.const_u64(fill.size(ir))));
    stored.or_else(copied).or_else(filled).map(|(ptr, size)| (Address::of(ir, ptr), size))
}
