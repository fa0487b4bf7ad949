//! Memrefs, whose registers hold an address, an offset, the sizes and then the strides.

use kopt_dialects::arith::IntBinary::{AddI, MulI, SubI};
use kopt_dialects::arith::IntPredicate::Eq;
use kopt_dialects::mem::Space;
use kopt_dialects::memref::{self, Extent};
use kopt_ir::{AttrKind, Context, DYNAMIC, Type, Value};

use super::{Access, Translated, Translator, Unsupported};
use crate::code::{Inst, Memory, Regs};

/// The registers of a memref, one by one.
#[derive(Clone)]
pub(crate) struct View {
    pub address: Regs,
    pub offset: Regs,
    pub sizes: Vec<Regs>,
    pub strides: Vec<Regs>,
}

impl Translator<'_, '_> {
    /// The numbers that an op holds as attributes or as operands.
    pub(crate) fn extents(&mut self, extents: &[Extent]) -> Translated<Vec<Regs>> {
        let regs = |extent: &Extent| match *extent {
            Extent::Static(number) => Ok(self.number(64, number)),
            Extent::Dynamic(value) => self.regs(value),
        };
        extents.iter().map(regs).collect()
    }

    /// `numbers`, with the next of `dynamic` for each that is [`DYNAMIC`].
    fn fill_in(&mut self, numbers: &[i64], dynamic: &[Regs]) -> Translated<Vec<Regs>> {
        let mut dynamic = dynamic.iter().copied();
        let fill = |&number: &i64| match number {
            DYNAMIC => dynamic.next().ok_or(Unsupported),
            _ => Ok(self.number(64, number)),
        };
        numbers.iter().map(fill).collect()
    }

    pub(crate) fn view(&mut self, value: Value) -> Translated<View> {
        self.ir.ty(value).as_memref(self.ir).ok_or(Unsupported)?;
        let regs = self.regs(value)?;
        let numbers: Vec<_> = (2..regs.lanes).map(|lane| regs.lane(lane)).collect();
        let (sizes, strides) = numbers.split_at(numbers.len() / 2);
        Ok(View {
            address: regs.lane(0),
            offset: regs.lane(1),
            sizes: sizes.to_vec(),
            strides: strides.to_vec(),
        })
    }

    pub(crate) fn define_view(&mut self, value: Value, view: &View) {
        let regs = self.gather(&[&[view.address, view.offset], &view.sizes[..], &view.strides].concat());
        self.define(value, regs);
    }

    pub(crate) fn row_major(&mut self, sizes: &[Regs], innermost: Regs) -> Vec<Regs> {
        let mut strides = vec![innermost; sizes.len()];
        for dim in (1..sizes.len()).rev() {
            strides[dim - 1] = self.int(MulI, strides[dim], sizes[dim]);
        }
        strides
    }

    /// A view of type `ty` with these dynamic sizes. What its layout leaves open is row-major.
    fn dense_view(&mut self, ty: Type, address: Regs, dynamic: &[Regs]) -> Translated<View> {
        let ir = self.ir;
        let layout = ty.as_memref(ir).and_then(|memref| memref::strided(ir, memref)).ok_or(Unsupported)?;
        let sizes = self.fill_in(ty.shape(ir).ok_or(Unsupported)?, dynamic)?;
        let one = self.number(64, 1);
        let mut strides = self.row_major(&sizes, one);
        for (stride, &fixed) in
            strides.iter_mut().zip(&layout.strides).filter(|(_, fixed)| **fixed != DYNAMIC)
        {
            *stride = self.number(64, fixed);
        }
        let offset = self.number(64, if layout.offset == DYNAMIC { 0 } else { layout.offset });
        Ok(View { address, offset, sizes, strides })
    }

    pub(crate) fn define_dense(&mut self, value: Value, address: Regs, dynamic: &[Regs]) -> Translated {
        let view = self.dense_view(self.ir.ty(value), address, dynamic)?;
        self.define_view(value, &view);
        Ok(())
    }

    /// One buffer for each workgroup, however often the op that defines `value` runs.
    pub(crate) fn define_in_workgroup(&mut self, value: Value, text: String) -> Translated {
        let loc = self.loc();
        let global = self.linker.memref_variable(self.ir, self.ir.ty(value), Memory::Workgroup, text, loc);
        let global = global.ok_or(Unsupported)?;
        let address = self.emit(64, |to| Inst::AddressOf { to, global });
        self.define_dense(value, address, &[])
    }

    /// `dynamic` has the sizes that the type of `value` leaves open, and `symbols` the offset and strides.
    pub(crate) fn allocate_memref(
        &mut self,
        value: Value,
        dynamic: &[Regs],
        symbols: &[Regs],
        kind: Memory,
        text: &str,
    ) -> Translated {
        let ty = self.ir.ty(value);
        let mut view = self.dense_view(ty, Regs::NOTHING, dynamic)?;
        if !symbols.is_empty() {
            let layout = ty.as_memref(self.ir).and_then(|memref| memref.layout).ok_or(Unsupported)?;
            let AttrKind::Strided(layout) = layout.kind(self.ir) else { return Err(Unsupported) };
            view.strides = self.fill_in(&[&[layout.offset], &layout.strides[..]].concat(), symbols)?;
            view.offset = view.strides.remove(0);
        }
        let last: Vec<_> = view.sizes.iter().map(|&size| self.int_by(SubI, size, 1)).collect();
        let last = self.flat_index(&view, &last);
        let mut count = self.int_by(AddI, last, 1);
        let zero = self.number(64, 0);
        for &size in &view.sizes {
            let is_empty = self.compare(Eq, size, zero);
            count = self.select(is_empty, zero, count);
        }
        let size = self.int_by(MulI, count, element_size(self.ir, ty).ok_or(Unsupported)? as i64);
        view.address = self.allocate(size, kind, text);
        self.define_view(value, &view);
        Ok(())
    }

    pub(crate) fn flat_index(&mut self, view: &View, indices: &[Regs]) -> Regs {
        indices.iter().zip(&view.strides).fold(view.offset, |sum, (&index, &stride)| {
            let term = self.int(MulI, index, stride);
            self.int(AddI, sum, term)
        })
    }

    /// The address of an element of `memref`. An index that leaves its dimension is a fault.
    pub fn element_address(&mut self, memref: Value, indices: &[Regs]) -> Translated<Regs> {
        let view = self.view(memref)?;
        for (index, size) in indices.iter().zip(&view.sizes) {
            self.push(Inst::CheckIndex { index: index.first, size: size.first, address: view.address.first });
        }
        let index = self.flat_index(&view, indices);
        let bytes =
            self.int_by(MulI, index, element_size(self.ir, self.ir.ty(memref)).ok_or(Unsupported)? as i64);
        Ok(self.int(AddI, view.address, bytes))
    }

    /// Defines `result` as an element of `memref`, or as a vector of those from `indices` on.
    pub(crate) fn load_elements(
        &mut self,
        memref: Value,
        indices: &[Value],
        result: Value,
        alignment: Option<u64>,
    ) -> Translated {
        for (address, align, to) in self.rows(memref, indices, result, alignment)? {
            self.load_to(to, address, Access::plain(align));
        }
        Ok(())
    }

    /// The opposite of [`Self::load_elements`].
    pub(crate) fn store_elements(
        &mut self,
        memref: Value,
        indices: &[Value],
        value: Value,
        alignment: Option<u64>,
    ) -> Translated {
        let padding = self.padding(value);
        for (address, align, from) in self.rows(memref, indices, value, alignment)? {
            self.store_padded(from, address, Access::plain(align), padding);
        }
        Ok(())
    }

    /// The contiguous pieces in which `value` is accessed: for each, its address, alignment and registers.
    fn rows(
        &mut self,
        memref: Value,
        indices: &[Value],
        value: Value,
        alignment: Option<u64>,
    ) -> Translated<Vec<(Regs, u64, Regs)>> {
        let ir = self.ir;
        let regs = self.regs(value)?;
        let indices = self.all_regs(indices)?;
        let is_element = ir.ty(memref).element(ir) == Some(ir.ty(value));
        let natural = regs.width.div_ceil(8).next_power_of_two().min(8);
        let align = alignment.unwrap_or(natural.into());
        let shape = ir.ty(value).shape(ir).unwrap_or_default();
        let last = shape.last().map_or(regs.lanes, |&size| size as u32);
        if is_element {
            // Each row of an element takes a power of two of bytes.
            let stride = regs.part(0, last).bytes().next_power_of_two() as i64;
            let mut rows = vec![(self.element_address(memref, &indices)?, align, regs.part(0, last))];
            for index in 1..regs.lanes / last {
                let address = self.int_by(AddI, rows[0].0, stride * i64::from(index));
                rows.push((address, 1, regs.part(index, last)));
            }
            return Ok(rows);
        }
        // Integers of an odd width are padded in a memref, so each is a row of its own.
        let is_packed = regs.width.div_ceil(8).is_power_of_two();
        let row = if is_packed { last } else { 1 };
        let mut rows = Vec::new();
        for first in (0..regs.lanes).step_by(row as usize) {
            let mut indices = indices.clone();
            let mut rest = i64::from(first);
            for (index, &size) in indices.iter_mut().rev().zip(shape.iter().rev()) {
                *index = self.int_by(AddI, *index, rest % size);
                rest /= size;
            }
            rows.push((
                self.element_address(memref, &indices)?,
                if first == 0 { align } else { 1 },
                regs.part(first / row, row),
            ));
        }
        Ok(rows)
    }
}

/// The distance between neighbouring elements of the memref type `ty`.
pub(crate) fn element_size(cx: &Context, ty: Type) -> Option<u64> {
    memref::element_size(cx, ty.element(cx)?)
}

/// Whether the memref type `ty` is in workgroup memory.
pub(crate) fn is_in_workgroup(cx: &Context, ty: Type) -> bool {
    ty.as_memref(cx).and_then(|ty| memref::space_of(cx, ty)) == Some(Space::Workgroup)
}
