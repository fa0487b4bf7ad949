//! The `memref` dialect, and vector loads and stores.
//!
//! A memref is a run of registers: an address, an offset, the sizes and then the strides.

use kopt_dialects::mem::Space;
use kopt_dialects::memref::{self, SubView, Transpose};
use kopt_ir::{AttrKind, Context, DYNAMIC, Op, Type, Value};

use super::vector::slice;
use super::{Translated, Translator, Unsupported};
use crate::code::{Builtin, Inst, Memory, Mode, Padding, Reach, Run};
use crate::integer::{IntOp, Relation};

/// `memref`'s atomics are lowered with this ordering upstream, so kernels may rely on it.
const ACQUIRE_RELEASE: Mode = Mode::Atomic { reach: Reach::Device, orders: true, updates: true };

#[derive(Clone)]
pub(super) struct View {
    address: Run,
    offset: Run,
    sizes: Vec<Run>,
    strides: Vec<Run>,
}

impl Translator<'_, '_> {
    pub(super) fn memref(&mut self, op: Op, name: &str) -> Translated {
        let ir = self.ir;
        let operands = ir.operands(op);
        match name {
            "memref.load" | "vector.load" => {
                let to = self.run(ir.result(op))?;
                for (address, align, to) in self.rows(op, operands[0], &operands[1..], ir.result(op), to)? {
                    self.out.push(Inst::Load { to, address: address.first, align, mode: Mode::Plain });
                }
            }
            "memref.store" | "vector.store" => {
                let from = self.run(operands[0])?;
                let padding = self.padding(operands[0]);
                for (address, align, from) in self.rows(op, operands[1], &operands[2..], operands[0], from)? {
                    self.out.push(Inst::Store {
                        from,
                        address: address.first,
                        align,
                        mode: Mode::Plain,
                        padding,
                    });
                }
            }
            "memref.atomic_rmw" | "memref.generic_atomic_rmw" => return self.memref_atomic(op),
            "memref.copy" => return self.copy_elements(operands[0], operands[1]),
            "memref.alloc" | "memref.alloca" if is_in_workgroup(ir, ir.ty(ir.result(op))) => {
                return self.define_in_workgroup(ir.result(op), "a workgroup buffer".to_owned());
            }
            "memref.dealloc" if is_in_workgroup(ir, ir.ty(operands[0])) => {}
            "memref.alloc" | "memref.alloca" => {
                let sizes = self.runs(ir.operand_group(op, 0))?;
                let symbols = self.runs(ir.operand_group(op, 1))?;
                let (kind, text) = if name == "memref.alloca" {
                    (Memory::Stack, "a stack slot")
                } else {
                    (Memory::Heap, "a heap buffer")
                };
                return self.allocate_memref(ir.result(op), &sizes, &symbols, kind, text);
            }
            "memref.dealloc" => {
                let address = self.view(operands[0])?.address.first;
                self.out.push(Inst::Free { address });
            }
            "memref.alloca_scope" => {
                let results = self.runs(&ir.results(op).to_vec())?;
                return self.region(ir.regions(op)[0], &[], &results);
            }
            "memref.get_global" => {
                let address = self.address_of(op, "name")?;
                return self.define_dense(ir.result(op), address, &[]);
            }
            "gpu.dynamic_shared_memory" => {
                let global = self.linker.dynamic_workgroup_memory();
                let address = self.out.compute(64, |to| Inst::AddressOf { to, global });
                let size = self.out.builtin(Builtin::DynamicWorkgroupBytes);
                return self.define_dense(ir.result(op), address, &[size]);
            }
            "memref.reshape" => {
                let address = self.view(operands[0])?.address;
                let mut sizes = Vec::new();
                let width = self.shape(ir.ty(operands[1]).element(ir).ok_or(Unsupported)?)?.1;
                for (dim, _) in (0..)
                    .zip(ir.ty(ir.result(op)).shape(ir).ok_or(Unsupported)?)
                    .filter(|(_, size)| **size == DYNAMIC)
                {
                    let dim = self.out.number(64, dim);
                    let place = self.element_address(operands[1], &[dim])?;
                    let to = self.out.fresh(1, width);
                    self.out.push(Inst::Load { to, address: place.first, align: 1, mode: Mode::Plain });
                    sizes.push(self.out.resize(to, 64, true));
                }
                return self.define_dense(ir.result(op), address, &sizes);
            }
            "memref.realloc" => {
                let sizes = self.runs(&operands[1..])?;
                self.allocate_memref(ir.result(op), &sizes, &[], Memory::Heap, "a heap buffer")?;
                let (old, new) = (self.view(operands[0])?, self.view(ir.result(op))?);
                let kept = self.out.combine("minu", None, old.sizes[0], new.sizes[0]).ok_or(Unsupported)?;
                let size = self
                    .out
                    .int_by(IntOp::Mul, kept, element_size(ir, ir.ty(operands[0])).ok_or(Unsupported)? as i64)
                    .first;
                self.out.push(Inst::Copy {
                    to: new.address.first,
                    from: old.address.first,
                    size,
                    may_overlap: false,
                });
                self.out.push(Inst::Free { address: old.address.first });
            }
            "memref.prefetch" => {}
            _ => return self.derive_from_view(op, name),
        }
        Ok(())
    }

    /// The ops that compute from the registers of a memref alone.
    fn derive_from_view(&mut self, op: Op, name: &str) -> Translated {
        let ir = self.ir;
        let operands = ir.operands(op);
        let result = ir.results(op).iter().next().ok_or(Unsupported)?;
        let source = self.view(*operands.first().ok_or(Unsupported)?)?;
        let groups = || {
            ir.named_attr(op, "reassociation")
                .and_then(|list| list.as_array(ir))
                .map(|list| memref::groups(ir, list))
        };
        let view = match name {
            "memref.cast" | "memref.memory_space_cast" | "memref.assume_alignment" => source,
            "memref.rank" | "memref.dim" | "memref.extract_aligned_pointer_as_index" => {
                let run = match name {
                    "memref.rank" => self.out.number(64, source.sizes.len() as i64),
                    "memref.dim" => {
                        let wanted = self.run(operands[1])?;
                        let none = self.out.poison(1, 64, "a dimension past the rank");
                        (0..).zip(source.sizes).fold(none, |others, (dim, size)| {
                            let here = self.out.compare_to(Relation::Equal, wanted, dim);
                            self.out.select(here, size, others)
                        })
                    }
                    _ => source.address,
                };
                self.define(result, run);
                return Ok(());
            }
            "memref.extract_strided_metadata" => {
                let numbers = [&[source.offset], &source.sizes[..], &source.strides].concat();
                ir.results(op).iter().skip(1).zip(numbers).for_each(|(result, run)| self.define(result, run));
                return self.define_dense(result, source.address, &[]);
            }
            "memref.view" => {
                let start = self.out.int(IntOp::Add, source.address, source.offset);
                let shift = self.run(operands[1])?;
                let address = self.out.int(IntOp::Add, start, shift);
                let sizes = self.runs(&operands[2..])?;
                return self.define_dense(result, address, &sizes);
            }
            "memref.reinterpret_cast" => View {
                offset: self.mixed(op, "static_offsets", 1)?[0],
                sizes: self.mixed(op, "static_sizes", 2)?,
                strides: self.mixed(op, "static_strides", 3)?,
                ..source
            },
            "memref.subview" => {
                let starts = self.mixed(op, "static_offsets", 1)?;
                let sizes = self.mixed(op, "static_sizes", 2)?;
                let steps = self.mixed(op, "static_strides", 3)?;
                let mut view = View {
                    offset: self.flat_index(&source, &starts),
                    sizes: Vec::new(),
                    strides: Vec::new(),
                    ..source
                };
                let kept = ir.cast::<SubView>(op).ok_or(Unsupported)?.kept_dims(ir);
                for dim in (0..kept.len()).filter(|&dim| kept[dim]) {
                    view.sizes.push(sizes[dim]);
                    view.strides.push(self.out.int(IntOp::Mul, source.strides[dim], steps[dim]));
                }
                view
            }
            "memref.transpose" => {
                let order =
                    ir.cast::<Transpose>(op).and_then(|transpose| transpose.order(ir)).ok_or(Unsupported)?;
                let permute = |numbers: &[Run]| order.iter().map(|&dim| numbers[dim]).collect();
                View { sizes: permute(&source.sizes), strides: permute(&source.strides), ..source }
            }
            "memref.collapse_shape" => {
                let mut view = View { sizes: Vec::new(), strides: Vec::new(), ..source };
                for group in groups().ok_or(Unsupported)? {
                    let mut size = source.sizes[group.start];
                    let mut stride = source.strides[group.start];
                    for dim in group.skip(1) {
                        // The stride of a dimension of size 1 means nothing.
                        let is_unit = self.out.compare_to(Relation::Equal, source.sizes[dim], 1);
                        stride = self.out.select(is_unit, stride, source.strides[dim]);
                        size = self.out.int(IntOp::Mul, size, source.sizes[dim]);
                    }
                    view.sizes.push(size);
                    view.strides.push(stride);
                }
                view
            }
            "memref.expand_shape" => {
                let sizes = self.mixed(op, "static_output_shape", 1)?;
                let mut strides = vec![self.out.number(64, 1); sizes.len()];
                for (group, &stride) in groups().ok_or(Unsupported)?.into_iter().zip(&source.strides) {
                    strides[group.clone()].copy_from_slice(&self.row_major(&sizes[group], stride));
                }
                View { sizes, strides, ..source }
            }
            _ => return Err(Unsupported),
        };
        self.define_view(result, &view);
        Ok(())
    }

    fn view(&mut self, value: Value) -> Result<View, Unsupported> {
        self.ir.ty(value).as_memref(self.ir).ok_or(Unsupported)?;
        let run = self.run(value)?;
        let numbers: Vec<_> = (2..run.lanes).map(|lane| run.lane(lane)).collect();
        let (sizes, strides) = numbers.split_at(numbers.len() / 2);
        Ok(View {
            address: run.lane(0),
            offset: run.lane(1),
            sizes: sizes.to_vec(),
            strides: strides.to_vec(),
        })
    }

    fn define_view(&mut self, value: Value, view: &View) {
        let run = self.out.gather(&[&[view.address, view.offset], &view.sizes[..], &view.strides].concat());
        self.define(value, run);
    }

    fn row_major(&mut self, sizes: &[Run], innermost: Run) -> Vec<Run> {
        let mut strides = vec![innermost; sizes.len()];
        for dim in (1..sizes.len()).rev() {
            strides[dim - 1] = self.out.int(IntOp::Mul, strides[dim], sizes[dim]);
        }
        strides
    }

    /// A view of type `ty` with these dynamic sizes. What its layout leaves open is row-major.
    fn dense_view(&mut self, ty: Type, address: Run, dynamic: &[Run]) -> Result<View, Unsupported> {
        let ir = self.ir;
        let layout = ty.as_memref(ir).and_then(|memref| memref::strided(ir, memref)).ok_or(Unsupported)?;
        let sizes = self.fill_in(ty.shape(ir).ok_or(Unsupported)?, dynamic)?;
        let one = self.out.number(64, 1);
        let mut strides = self.row_major(&sizes, one);
        for (stride, &fixed) in
            strides.iter_mut().zip(&layout.strides).filter(|(_, fixed)| **fixed != DYNAMIC)
        {
            *stride = self.out.number(64, fixed);
        }
        let offset = self.out.number(64, if layout.offset == DYNAMIC { 0 } else { layout.offset });
        Ok(View { address, offset, sizes, strides })
    }

    fn define_dense(&mut self, value: Value, address: Run, dynamic: &[Run]) -> Translated {
        let view = self.dense_view(self.ir.ty(value), address, dynamic)?;
        self.define_view(value, &view);
        Ok(())
    }

    /// One buffer for each workgroup, however often the op that defines `value` runs.
    pub(super) fn define_in_workgroup(&mut self, value: Value, text: String) -> Translated {
        let global = self
            .linker
            .memref_variable(self.ir, self.ir.ty(value), Memory::Workgroup, text, self.out.loc)
            .ok_or(Unsupported)?;
        let address = self.out.compute(64, |to| Inst::AddressOf { to, global });
        self.define_dense(value, address, &[])
    }

    /// `dynamic` has the sizes that the type of `value` leaves open, and `symbols` the offset and strides.
    pub(super) fn allocate_memref(
        &mut self,
        value: Value,
        dynamic: &[Run],
        symbols: &[Run],
        kind: Memory,
        text: &str,
    ) -> Translated {
        let ty = self.ir.ty(value);
        let address = self.out.fresh(1, 64);
        let mut view = self.dense_view(ty, address, dynamic)?;
        if !symbols.is_empty() {
            let layout = ty.as_memref(self.ir).and_then(|memref| memref.layout).ok_or(Unsupported)?;
            let AttrKind::Strided(layout) = layout.kind(self.ir) else { return Err(Unsupported) };
            view.strides = self.fill_in(&[&[layout.offset], &layout.strides[..]].concat(), symbols)?;
            view.offset = view.strides.remove(0);
        }
        let last: Vec<_> = view.sizes.iter().map(|&size| self.out.int_by(IntOp::Sub, size, 1)).collect();
        let last = self.flat_index(&view, &last);
        let mut count = self.out.int_by(IntOp::Add, last, 1);
        let zero = self.out.number(64, 0);
        for &size in &view.sizes {
            let is_empty = self.out.compare(Relation::Equal, size, zero);
            count = self.out.select(is_empty, zero, count);
        }
        let size = self.out.int_by(IntOp::Mul, count, element_size(self.ir, ty).ok_or(Unsupported)? as i64);
        let label = self.linker.label(text.to_owned(), self.out.loc);
        self.out.push(Inst::Allocate { to: address.first, size: size.first, kind, label });
        self.define_view(value, &view);
        Ok(())
    }

    fn flat_index(&mut self, view: &View, indices: &[Run]) -> Run {
        indices.iter().zip(&view.strides).fold(view.offset, |sum, (&index, &stride)| {
            let term = self.out.int(IntOp::Mul, index, stride);
            self.out.int(IntOp::Add, sum, term)
        })
    }

    /// The address of an element, whose indices are checked one by one.
    fn element_address(&mut self, memref: Value, indices: &[Run]) -> Result<Run, Unsupported> {
        let view = self.view(memref)?;
        for (index, size) in indices.iter().zip(&view.sizes) {
            self.out.push(Inst::CheckIndex {
                index: index.first,
                size: size.first,
                address: view.address.first,
            });
        }
        let index = self.flat_index(&view, indices);
        let bytes = self.out.int_by(
            IntOp::Mul,
            index,
            element_size(self.ir, self.ir.ty(memref)).ok_or(Unsupported)? as i64,
        );
        Ok(self.out.int(IntOp::Add, view.address, bytes))
    }

    /// The contiguous pieces in which `op` accesses `value`, whose registers are `run`: for each, its address,
    /// alignment and registers.
    fn rows(
        &mut self,
        op: Op,
        memref: Value,
        indices: &[Value],
        value: Value,
        run: Run,
    ) -> Result<Vec<(Run, u32, Run)>, Unsupported> {
        let ir = self.ir;
        let indices = self.runs(indices)?;
        let is_element = ir.ty(memref).element(ir) == Some(ir.ty(value));
        let natural = run.width.div_ceil(8).next_power_of_two().min(8);
        let align = self.integer(op, "alignment").map_or(natural, |align| align.clamp(1, 1 << 30) as u32);
        let shape = ir.ty(value).shape(ir).unwrap_or_default();
        let last = shape.last().map_or(run.lanes, |&size| size as u32);
        if is_element {
            // Each row of an element takes a power of two of bytes.
            let stride = slice(run, 0, last).bytes().next_power_of_two() as i64;
            let mut rows = vec![(self.element_address(memref, &indices)?, align, slice(run, 0, last))];
            for index in 1..run.lanes / last {
                let address = self.out.int_by(IntOp::Add, rows[0].0, stride * i64::from(index));
                rows.push((address, 1, slice(run, index, last)));
            }
            return Ok(rows);
        }
        // Integers of an odd width are padded in a memref, so each is a row of its own.
        let is_packed = run.width.div_ceil(8).is_power_of_two();
        let row = if is_packed { last } else { 1 };
        let mut rows = Vec::new();
        for first in (0..run.lanes).step_by(row as usize) {
            let mut indices = indices.clone();
            let mut rest = i64::from(first);
            for (index, &size) in indices.iter_mut().rev().zip(shape.iter().rev()) {
                *index = self.out.int_by(IntOp::Add, *index, rest % size);
                rest /= size;
            }
            rows.push((
                self.element_address(memref, &indices)?,
                if first == 0 { align } else { 1 },
                slice(run, first / row, row),
            ));
        }
        Ok(rows)
    }

    fn memref_atomic(&mut self, op: Op) -> Translated {
        let ir = self.ir;
        let kind = self.keyword(op, "kind");
        let (given, place) = ir.operands(op).split_at(usize::from(kind.is_some()));
        let old = self.run(ir.result(op))?;
        let indices = self.runs(&place[1..])?;
        let address = self.element_address(place[0], &indices)?.first;
        let align = (old.bytes() as u32).next_power_of_two();
        self.out.push(Inst::Load { to: old, address, align, mode: ACQUIRE_RELEASE });
        let new = self.out.fresh(1, old.width);
        self.then(move |this| {
            this.out.push(Inst::Store {
                from: new,
                address,
                align,
                mode: ACQUIRE_RELEASE,
                padding: Padding::AsLoaded,
            });
            Ok(())
        });
        let Some(kind) = kind else { return self.region(ir.regions(op)[0], &[old], &[new]) };
        let value = self.run(given[0])?;
        let format = self.format(ir.ty(given[0]));
        let combined = self.out.combine(kind, format, old, value).ok_or(Unsupported)?;
        self.out.assign(&[new], &[combined]);
        Ok(())
    }

    fn copy_elements(&mut self, source: Value, target: Value) -> Translated {
        let size = self.out.number(64, element_size(self.ir, self.ir.ty(source)).ok_or(Unsupported)? as i64);
        let loops: Vec<_> =
            self.view(source)?.sizes.into_iter().map(|size| self.out.open_count(size)).collect();
        let indices: Vec<_> = loops.iter().map(|counted| counted.counter).collect();
        let (from, to) = (self.element_address(source, &indices)?, self.element_address(target, &indices)?);
        self.out.push(Inst::Copy { to: to.first, from: from.first, size: size.first, may_overlap: false });
        loops.into_iter().rev().for_each(|counted| self.out.close_loop(counted));
        Ok(())
    }
}

/// The distance between neighbouring elements of the memref type `ty`.
pub(super) fn element_size(cx: &Context, ty: Type) -> Option<u64> {
    memref::element_size(cx, ty.element(cx)?)
}

/// Whether the memref type `ty` is in workgroup memory.
pub(super) fn is_in_workgroup(cx: &Context, ty: Type) -> bool {
    ty.as_memref(cx).and_then(|ty| memref::space_of(cx, ty)) == Some(Space::Workgroup)
}
