//! The intrinsics that read or write memory.

use kopt_dialects::Build;
use kopt_dialects::arith::IntPredicate;
use kopt_dialects::mem::{self, Access};
use kopt_ir::{Builder, Type, Value, Values};

use super::Supported;
use super::function::Function;
use super::source::{Attribute, Layout, Opcode, Place, Ty, Val, ValKind};

impl<V: Val> Function<'_, '_, V> {
    /// `memcpy`, `memmove` or `memset`.
    pub(super) fn transfer(&mut self, call: V, name: &str) -> Supported<()> {
        let align =
            |position| call.attribute(Place::Param(position), "align").map_or(1, |align| align.number());
        let args: Values =
            self.arguments(call)?.into_iter().map(|arg| mem::without_cast(&self.b, arg)).collect();
        let b = &mut self.b;
        let size = b.zext(args[2], Type::I64);
        let size = b.folded(size);
        let flags = if call.operand(3).as_u64() == Some(1) { Access::VOLATILE } else { Access::empty() };
        if name.starts_with("memset") {
            mem::Fill::create(b, args[0], args[1], size, align(0)).set_flags(b, flags);
        } else {
            mem::Copy::create(b, args[1], args[0], size, align(0).min(align(1)), name == "memmove")
                .set_flags(b, flags);
        }
        Ok(())
    }

    /// `load(pointer, mask, others)` or `store(values, pointer, mask)`, with one pointer or one for each lane. In an
    /// expanding load and a compressing store, only the lanes that are on take up an element.
    pub(super) fn masked_access(&mut self, call: V, name: &str) -> Supported<Values> {
        let is_store = name.ends_with("store") || name.ends_with("scatter");
        let (position, data) = if is_store { (1, call.operand(0)) } else { (0, call.operand(2)) };
        let is_packed = matches!(name, "masked.expandload" | "masked.compressstore");
        let mut pointers = self.leaves(call.operand(position))?;
        let mask = self.lanes(call.operand(position + 1))?;
        let size = self.module.types.layout.size(data.ty().scalar());
        let align = call
            .attribute(Place::Param(position as usize), "align")
            .map_or(1, |align| align.number())
            .min(size);
        let mut lanes = self.lanes(data)?;
        let b = &mut self.b;
        if mem::size_of(b, b.ty(lanes[0])) != Some(size) || b.ty(lanes[0]) == Type::I1 {
            return Err(format!("a masked access of the type {}", data.ty()).into());
        }
        for (index, (lane, is_on)) in lanes.iter_mut().zip(mask).enumerate() {
            let address = |b: &mut Builder| {
                pointers
                    .get(if is_packed { 0 } else { index })
                    .copied()
                    .unwrap_or_else(|| b.offset(pointers[0], index as i64 * size as i64))
            };
            let value = *lane;
            let ty = b.ty(*lane);
            let access = |b: &mut Builder| {
                let address = address(b);
                if is_store {
                    b.store(value, address, align);
                }
                Values::from_elem(if is_store { value } else { b.load(address, ty, align) }, 1)
            };
            *lane = b.if_else(is_on, &[ty], access, |_| Values::from_elem(value, 1))[0];
            if is_packed {
                let taken = b.zext(is_on, Type::I64);
                let bytes = b.muli(taken, size as i64);
                pointers[0] = b.offset(pointers[0], bytes);
            }
        }
        if is_store { Ok(Values::new()) } else { self.join_lanes(call.ty(), &lanes) }
    }

    /// An entry of a table of `trunc(sub(ptrtoint target, ptrtoint table))`, which optimizing for
    /// position-independent code makes of a table of pointers.
    pub(super) fn relative_entry(&mut self, call: V) -> Supported<Value> {
        let unknown = "a table of relative pointers that is not constant";
        let table =
            Some(call.operand(0)).filter(|table| table.kind() == ValKind::Variable && table.is_constant());
        let table = table
            .and_then(V::initializer)
            .filter(|table| table.kind() == ValKind::Aggregate)
            .ok_or(unknown)?;
        let inside = |outer: V, opcode| {
            (outer.kind() == ValKind::Expression && outer.opcode() == opcode).then(|| outer.operand(0))
        };
        let offset = self.value(call.operand(1))?;
        let mut chosen = None;
        for index in 0..table.operand_count() {
            let target = [Opcode::Trunc, Opcode::Sub, Opcode::PtrToInt]
                .into_iter()
                .try_fold(table.operand(index), inside);
            let target = self.value(target.ok_or(unknown)?)?;
            let target = self.cast_to(target, call.ty());
            let is_chosen = self.b.cmpi(IntPredicate::Eq, offset, 4 * i64::from(index));
            chosen = Some(chosen.map_or(target, |other: Value| self.b.select(is_chosen, target, other)));
        }
        Ok(chosen.ok_or(unknown)?)
    }
}
