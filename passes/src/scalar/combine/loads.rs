//! Replaces loads by values that are already at hand.

use kopt_dialects::Build;
use kopt_dialects::mem::{self, Space};
use kopt_ir::pass::PassContext;
use kopt_ir::{ApInt, Attr, Block, Body, Builder, Dominance, Effects, Op, Traits, Type, Value};

use crate::analysis::{Address, Aliases, Location};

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
#[derive(Clone)]
struct Contents<'a> {
    aliases: &'a Aliases,
    entries: Vec<Entry>,
}

#[derive(Clone, Copy)]
struct Entry {
    location: Location,
    value: Value,
    /// Whether only its alias type has kept it past some write. A load of another type may see that write.
    relies_on_type: bool,
}

impl Entry {
    fn answers(&self, ir: &Body, load: &Location, ty: Type) -> bool {
        self.location.address == load.address
            && ir.ty(self.value) == ty
            && (!self.relies_on_type || self.location.alias_type == load.alias_type)
    }
}

/// Forwards stored and loaded values down the dominator tree of the root's region; says whether any were.
pub(super) fn forward_loads(ir: &mut Body, dominance: &Dominance, aliases: &Aliases) -> bool {
    let before = ir.version();
    let nothing = Contents { aliases, entries: Vec::new() };
    let mut pending: Vec<_> = ir.entry().map(|entry| (entry, nothing)).into_iter().collect();
    while let Some((block, mut contents)) = pending.pop() {
        if let Some(parent) = dominance.parent(block).filter(|_| !contents.entries.is_empty()) {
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

impl Contents<'_> {
    fn visit(&mut self, ir: &mut Body, op: Op) {
        let Some((location, value)) = Location::of_plain_access(ir, op) else {
            return self.forget_written(ir, op);
        };
        if ir.is::<mem::Store>(op) {
            self.forget_written(ir, op);
            return self.remember(location, value);
        }
        match self.entries.iter().find(|entry| entry.answers(ir, &location, ir.ty(value))) {
            Some(entry) => ir.replace_op(op, &[entry.value]),
            None => self.remember(location, value),
        }
    }

    fn remember(&mut self, location: Location, value: Value) {
        if self.entries.len() == MAX_KNOWN {
            self.entries.remove(0);
        }
        self.entries.push(Entry { location, value, relies_on_type: false });
    }

    fn forget_written(&mut self, ir: &Body, op: Op) {
        if !self.entries.is_empty() && !(Effects::READ | Effects::ALLOCATE).contains(ir.effects(op)) {
            let may_write = self.aliases.may_write(ir, op);
            self.entries.retain(|entry| !may_write(&entry.location));
            for entry in self.entries.iter_mut().filter(|entry| entry.location.alias_type.is_some()) {
                entry.relies_on_type |= may_write(&Location { alias_type: None, ..entry.location });
            }
        }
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
                        return self.entries.retain(|entry| entry.location.is_constant);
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
