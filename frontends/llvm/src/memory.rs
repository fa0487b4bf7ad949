//! Stack slots, addresses, loads and stores.

use kopt_dialects::arith::Overflow;
use kopt_dialects::idioms::reinterpret;
use kopt_dialects::mem::{self, Access};
use kopt_dialects::{Build, atomic, num};
use kopt_ir::{Attr, Builder, Op, Param, Type, Value, Values};

use super::api::Metadata;
use super::function::Function;
use super::module::Importer;
use super::source::{Layout, Opcode, Ty, TyKind, Val, ValKind};
use super::types::Leaf;
use super::{Supported, julia};

/// An aggregate with more leaves than this goes from a load to a store as bytes.
const MOST_COPIED_LEAVES: u64 = 32;
/// More ancestors than this of a type of `!tbaa` are not kept.
const MOST_ALIAS_DEPTH: usize = 64;

/// One part of what a `getelementptr` adds.
pub(super) enum Step<V> {
    Bytes(i64),
    /// An index, and the bytes that each unit of it stands for.
    Scaled(V, u64),
}

impl<V: Val> Importer<'_, V> {
    /// The steps of a `getelementptr`, with neighbouring constants added up.
    pub(super) fn steps(&self, gep: V) -> Supported<Vec<Step<V>>> {
        let layout = self.types.layout;
        let mut steps = Vec::new();
        let mut ty = gep.source_type();
        if ty.kind() == TyKind::Other && layout.size(ty) == 0 {
            return Err(format!("the type {ty}").into());
        }
        for position in 1..gep.operand_count() {
            let index = gep.operand(position);
            let number = index.bits().map(|bits| bits.sext(64).low_u64() as i64);
            let step = match ty.kind() {
                TyKind::Struct(_) if position > 1 => {
                    let field = index.as_u64().or_else(|| index.element(0)?.as_u64()).unwrap_or(0) as u32;
                    let offset = layout.offset(ty, field);
                    ty = ty.field(field);
                    Step::Bytes(offset as i64)
                }
                kind => {
                    if let (TyKind::Array(element, _) | TyKind::Vector(element, _), 2..) = (kind, position) {
                        ty = element;
                    }
                    let stride = layout.size(ty);
                    number.map_or(Step::Scaled(index, stride), |number| {
                        Step::Bytes(number.wrapping_mul(stride as i64))
                    })
                }
            };
            match (steps.last_mut(), step) {
                (_, Step::Bytes(0) | Step::Scaled(_, 0)) => {}
                (Some(Step::Bytes(sum)), Step::Bytes(bytes)) => *sum = sum.wrapping_add(bytes),
                (_, step) => steps.push(step),
            }
        }
        Ok(steps)
    }

    /// The type that a `!tbaa` tag says is accessed.
    fn alias_type(&self, tag: Metadata) -> Option<Attr> {
        *self.alias_types.borrow_mut().entry(tag).or_insert_with(|| {
            let parent = |node: &Metadata| node.operand(1).filter(|parent| parent.operand_count() > 0);
            let path = std::iter::successors(tag.operand(1), parent).take(MOST_ALIAS_DEPTH);
            let mut names = path.map(|node| node.operand(0)?.text()).collect::<Option<Vec<_>>>()?;
            if !(2..MOST_ALIAS_DEPTH).contains(&names.len())
                || names.iter().any(|name| name == julia::ALIAS_ROOT)
            {
                return None;
            }
            let root = Attr::string(self.cx, &names.pop()?);
            Some(names.iter().rev().fold(root, |parent, name| {
                Attr::dialect(
                    self.cx,
                    &mem::ALIAS_TYPE,
                    &[Param::Text(self.cx.ident(name)), Param::Attr(parent)],
                )
            }))
        })
    }
}

impl<V: Val> Function<'_, '_, V> {
    pub(super) fn alloca(&mut self, source: V) -> Supported<Value> {
        let types = &self.module.types;
        let ty = source.allocated_type();
        let is_widened = self.is_pointer_slot(source);
        let (size, align) =
            if is_widened { (8, 8) } else { (types.layout.size(ty), source.alignment().max(1).into()) };
        let whole = source.operand(0).as_u64().and_then(|count| count.checked_mul(size));
        let (Some(size), false) = (whole, self.is_in_loop) else {
            if mem::Space::of_type(&self.b, types.leaf(source.ty())?) != Some(mem::Space::Generic) {
                return Err(
                    "a stack allocation of a run-time size or in a loop, in a private address space".into()
                );
            }
            let count = self.value(source.operand(0))?;
            let count = self.b.zext(count, Type::I64);
            let size = self.b.int(Type::I64, size as i64);
            let size = num::Saturating::build(&mut self.b, num::Checked::MulU, count, size);
            return Ok(super::dynamic_stack::allocate(&mut self.b, size, align));
        };
        let slot = self.slot(size, align);
        Ok(self.in_prologue(|function| function.cast_to(slot, source.ty())))
    }

    /// Whether `source` is the slot of one narrow pointer, which can grow to hold ours.
    fn is_pointer_slot(&self, mut source: V) -> bool {
        while source.kind() == ValKind::Instruction && source.opcode() == Opcode::AddrSpaceCast {
            source = source.operand(0);
        }
        source.kind() == ValKind::Instruction
            && source.opcode() == Opcode::Alloca
            && source.operand(0).as_u64() == Some(1)
            && matches!(source.allocated_type().kind(), TyKind::Pointer(_))
            && self.module.types.is_narrow_pointer(source.allocated_type())
    }

    pub(super) fn element_pointer(&mut self, source: V) -> Supported<Values> {
        let bases = self.leaves(source.operand(0))?;
        let count = self.module.types.leaves(source.ty())?.len();
        let mut pointers: Values =
            bases.iter().map(|&base| mem::without_cast(&self.b, base)).cycle().take(count).collect();
        let inbounds = source.is_inbounds();
        // The offset of a narrow pointer wraps at its width, unless it stays in bounds.
        let width = 8 * self.module.types.layout.pointer_size(source.ty().address_space().unwrap_or(0));
        let wrapping_width = (width < 64 && !inbounds).then_some(width);
        for step in self.module.steps(source)? {
            let offsets: Values = match step {
                Step::Bytes(bytes) => Values::from_elem(self.b.int(Type::I64, bytes), 1),
                Step::Scaled(index, stride) => self
                    .lanes(index)?
                    .into_iter()
                    .map(|index| scale(&mut self.b, index, stride, inbounds))
                    .collect(),
            };
            for (pointer, &bytes) in pointers.iter_mut().zip(offsets.iter().cycle()) {
                let bytes = wrapping_width.map_or(bytes, |width| wrap(&mut self.b, bytes, width));
                *pointer = mem::Offset::build(&mut self.b, *pointer, bytes, inbounds);
            }
        }
        Ok(pointers.into_iter().map(|pointer| self.cast_to(pointer, source.ty())).collect())
    }

    /// A pointer to access through, in its own space where that is plain to see.
    pub(super) fn address(&mut self, source: V) -> Supported<Value> {
        self.value(source).map(|ptr| mem::without_cast(&self.b, ptr))
    }

    pub(super) fn load(&mut self, source: V) -> Supported<Values> {
        let ty = source.ty();
        let align = u64::from(source.alignment());
        let ptr = self.address(source.operand(0))?;
        if let Some(ordering) = self.access_ordering(source, ty)? {
            let ty = self.module.types.leaf(ty)?;
            let scope = self.scope(source);
            return Ok(Values::from_elem(atomic::Load::build(&mut self.b, ptr, ty, ordering, scope), 1));
        }
        let is_stored = |user: V| user.opcode() == Opcode::Store && !user.is_volatile();
        if self.module.types.count(ty) > MOST_COPIED_LEAVES
            && !source.is_volatile()
            && source.users().all(is_stored)
        {
            // The memory may change before the stores, so the bytes wait in a slot.
            let slot = self.slot(self.module.types.layout.size(ty), align);
            self.copy(ptr, slot, ty, align);
            self.copies.insert(source, slot);
            return Ok(Values::new());
        }
        let align = self.checked_alignment(source, source.operand(0), ty)?;
        let (flags, alias_type) = self.access_facts(source);
        let key =
            julia::load_mark(self.source, source.operand(0), source.attachment(self.module.attachments.tbaa));
        self.load_leaves(ptr, ty, align, |b, op| {
            if let Some(key) = key {
                let mark = Attr::unit(b);
                b.set_attr(op, key, mark);
            }
            let load = b.cast::<mem::Load>(op).expect("a load");
            load.set_flags(b, flags);
            load.set_alias_type(b, alias_type);
        })
    }

    /// Loads each leaf of `ty`, and lets `annotate` see the op.
    pub(super) fn load_leaves(
        &mut self,
        ptr: Value,
        ty: V::Ty,
        align: u64,
        annotate: impl Fn(&mut Builder, Op),
    ) -> Supported<Values> {
        let b = &mut self.b;
        let load = |leaf: &Leaf<V::Ty>| {
            let address = b.offset(ptr, leaf.offset as i64);
            let stored = stored_type(b, leaf.ty);
            let load = mem::Load::create(b, address, stored, mem::align_at(align, leaf.offset));
            annotate(b, *load);
            let value = load.result(b);
            if stored == leaf.ty { value } else { reinterpret(b, value, leaf.ty) }
        };
        Ok(self.module.types.leaves(ty)?.iter().map(load).collect())
    }

    pub(super) fn store(&mut self, source: V) -> Supported<()> {
        let stored = source.operand(0);
        let align = u64::from(source.alignment());
        let ty = stored.ty();
        let ptr = self.address(source.operand(1))?;
        if let Some(ordering) = self.access_ordering(source, ty)? {
            let value = self.value(stored)?;
            let scope = self.scope(source);
            let store = atomic::Store::create(&mut self.b, value, ptr, ordering, scope);
            if julia::stores_reference(ty, source.attachment(self.module.attachments.tbaa)) {
                self.b.set_attr(*store, julia::REFERENCE, Attr::unit(self.module.cx));
            }
        } else if let Some(&slot) = self.copies.get(&stored) {
            self.copy(slot, ptr, ty, align.min(stored.alignment().into()));
        } else if self.module.types.count(ty) > MOST_COPIED_LEAVES
            && stored.kind() == ValKind::Zero
            && !source.is_volatile()
        {
            let zero = self.b.int(Type::I8, 0);
            let size = self.b.int(Type::I64, self.module.types.layout.size(ty) as i64);
            mem::Fill::build(&mut self.b, ptr, zero, size, align);
        } else {
            let align = self.checked_alignment(source, source.operand(1), ty)?;
            let (flags, alias_type) = self.access_facts(source);
            for (leaf, value) in self.module.types.leaves(ty)?.iter().zip(self.leaves(stored)?) {
                let b = &mut self.b;
                let address = b.offset(ptr, leaf.offset as i64);
                let stored = stored_type(b, leaf.ty);
                let value = if stored == leaf.ty { value } else { reinterpret(b, value, stored) };
                let store = mem::Store::create(b, value, address, mem::align_at(align, leaf.offset));
                store.set_flags(b, flags);
                store.set_alias_type(b, alias_type);
            }
        }
        Ok(())
    }

    fn copy(&mut self, from: Value, to: Value, ty: V::Ty, align: u64) {
        let size = self.b.int(Type::I64, self.module.types.layout.size(ty) as i64);
        mem::Copy::build(&mut self.b, from, to, size, align, false);
    }

    /// The alignment of an access of type `ty`, if each leaf takes the bytes that the source gives it.
    fn checked_alignment(&self, access: V, ptr: V, ty: V::Ty) -> Supported<u64> {
        let types = &self.module.types;
        for leaf in types.leaves(ty)?.iter() {
            if types.is_narrow_pointer(leaf.source) && !self.is_pointer_slot(ptr) {
                return Err("a pointer in memory whose address space is not 64 bits wide".into());
            } else if types.layout.size(leaf.source) != 8 {
                // A type that has no counterpart travels as an `i64`, which must be all of it.
                types.leaf(leaf.source)?;
            }
        }
        Ok(if self.is_pointer_slot(ptr) { 8 } else { access.alignment().max(1).into() })
    }

    fn access_facts(&self, access: V) -> (Access, Option<Attr>) {
        let kinds = &self.module.attachments;
        let mut flags = Access::empty();
        // A callee may call its caller's stack slot invariant, which is untrue once it is inlined.
        let is_off_stack = access.operand(0).ty().address_space().is_some_and(|number| {
            matches!(self.module.types.pointer_space(number), mem::Space::Global | mem::Space::Constant)
        });
        let is_load = access.opcode() == Opcode::Load;
        flags.set(Access::INVARIANT, is_load && is_off_stack && access.has_attachment(kinds.invariant));
        flags.set(Access::NONTEMPORAL, access.has_attachment(kinds.nontemporal));
        flags.set(Access::VOLATILE, access.is_volatile());
        (flags, access.attachment(kinds.tbaa).and_then(|tag| self.module.alias_type(tag)))
    }
}

/// The lowest `width` bits of an offset, with their sign.
fn wrap(b: &mut Builder, bytes: Value, width: u32) -> Value {
    let low = b.zext(bytes, Type::int(width));
    b.sext(low, Type::I64)
}

fn scale(b: &mut Builder, index: Value, stride: u64, inbounds: bool) -> Value {
    let index = b.sext(index, Type::I64);
    if stride == 1 {
        return index;
    }
    let bytes = b.muli(index, stride as i64);
    if inbounds && let Some(op) = b.defining_op(bytes) {
        Overflow::NSW.apply(b, op);
    }
    bytes
}

/// The type as which `ty` is in memory. LLVM packs the bits of lanes that are not whole bytes.
fn stored_type(b: &Builder, ty: Type) -> Type {
    match (ty.lanes(b), ty.scalar(b).int_width()) {
        (Some(lanes), Some(width)) if width % 8 != 0 => {
            Type::int((lanes as u32).saturating_mul(width).min(kopt_ir::MAX_INT_WIDTH))
        }
        _ => ty,
    }
}
