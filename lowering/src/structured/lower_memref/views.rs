//! The ops that only compute with descriptors.

use kopt_dialects::arith::IntPredicate;
use kopt_dialects::memref::{self, Extent, Extents, extents, groups, offsets_sizes_strides, shape_of};
use kopt_dialects::{Build, mem};
use kopt_ir::rewrite::Converter;
use kopt_ir::smallvec::smallvec;
use kopt_ir::{Builder, Op, Type, Value, Values};

use super::descriptor::{Descriptor, dense_strides, multiply, of_index, of_indices, size_and_align, value};

/// The result of `op`, if it is another view of its operand.
pub(super) fn derived(c: &mut Converter, op: Op) -> Option<Descriptor> {
    let is_view = c.op_def(op).dialect() == "memref"
        && c.results(op).len() == 1
        && c.ty(c.result(op)).as_memref(c).is_some();
    let source = *c.operands(op).first().filter(|&&source| is_view && c.ty(source).as_memref(c).is_some())?;
    let mut view = Descriptor::of(c, source);
    if let Some(subview) = c.cast::<memref::SubView>(op) {
        let [offsets, sizes, steps] = offsets_sizes_strides(c, op).map(|list| of_indices(c, list));
        let kept: Vec<usize> =
            subview.kept_dims(c).iter().enumerate().filter_map(|(dim, &kept)| kept.then_some(dim)).collect();
        view.offset = view.position(c, &offsets);
        view.strides = kept.iter().map(|&dim| multiply(c, view.strides[dim], steps[dim])).collect();
        view.sizes = kept.iter().map(|&dim| sizes[dim]).collect();
    } else if c.is::<memref::ReinterpretCast>(op) {
        let [offsets, sizes, strides] = offsets_sizes_strides(c, op).map(|list| of_indices(c, list));
        (view.offset, view.sizes, view.strides) = (offsets[0], sizes, strides);
    } else if let Some(typed) = c.cast::<memref::View>(op) {
        let shift = typed.byte_shift(c);
        let sizes = extents(shape_of(c, typed.result(c)), typed.sizes(c));
        let shift = of_index(c, shift);
        let base = view.address(c, Type::I8, &[shift]);
        let sizes = of_indices(c, sizes);
        view = Descriptor::dense(c, base, sizes);
    } else if let Some(merge) = c.cast::<memref::CollapseShape>(op) {
        let groups = groups(c, merge.reassociation(c));
        let merged =
            |dims: std::ops::Range<usize>| collapse(c, &view.sizes[dims.clone()], &view.strides[dims]);
        (view.sizes, view.strides) = groups.into_iter().map(merged).unzip();
    } else if let Some(split) = c.cast::<memref::ExpandShape>(op) {
        let sizes = extents(split.static_output_shape(c), split.output_shape(c));
        let sizes = of_indices(c, sizes);
        let mut strides = Extents::new();
        for (dims, &stride) in groups(c, split.reassociation(c)).into_iter().zip(&view.strides) {
            strides.extend(dense_strides(c, &sizes[dims], stride));
        }
        strides.resize(sizes.len(), Extent::Static(1));
        (view.sizes, view.strides) = (sizes, strides);
    } else if let Some(transpose) = c.cast::<memref::Transpose>(op) {
        (view.sizes, view.strides) =
            transpose.order(c)?.into_iter().map(|dim| (view.sizes[dim], view.strides[dim])).unzip();
    } else if let Some(reshape) = c.cast::<memref::Reshape>(op) {
        let list = reshape.shape(c);
        let rank = c.ty(reshape.result(c)).shape(c)?.len();
        let sizes = (0..rank).map(|dim| Extent::Dynamic(read_size(c, list, dim))).collect();
        view = Descriptor::dense(c, view.base, sizes);
    } else if !(c.is::<memref::Cast>(op)
        || c.is::<memref::MemorySpaceCast>(op)
        || c.is::<memref::AssumeAlignment>(op))
    {
        return None;
    }
    Some(view)
}

/// Entry `dim` of the memref `list`, as an `i64`.
fn read_size(c: &mut Converter, list: Value, dim: usize) -> Value {
    let element = memref::type_of(c, list).element;
    let ptr = Descriptor::of(c, list).address(c, element, &[Extent::Static(dim as i64)]);
    let align = size_and_align(c, element).1;
    let size = c.load(ptr, element, align);
    c.zext(size, Type::I64)
}

/// The size and stride of merged dimensions. The stride is that of the last one with more than one
/// element, since that of a dimension of size 1 means nothing.
fn collapse(b: &mut Builder, sizes: &[Extent], strides: &[Extent]) -> (Extent, Extent) {
    let mut total = sizes[0];
    let mut chosen = strides[0];
    for (&size, &stride) in sizes.iter().zip(strides).skip(1) {
        total = multiply(b, total, size);
        chosen = match size {
            Extent::Static(1) => chosen,
            Extent::Static(_) => stride,
            Extent::Dynamic(size) => {
                let is_unit = b.cmpi(IntPredicate::Eq, size, 1);
                let outer = value(b, chosen);
                let inner = value(b, stride);
                Extent::Dynamic(b.select(is_unit, outer, inner))
            }
        };
    }
    (total, chosen)
}

/// The results of `op`, if it reads numbers from a descriptor.
pub(super) fn query(c: &mut Converter, op: Op) -> Option<Values> {
    let source = *c
        .operands(op)
        .first()
        .filter(|&&source| c.op_def(op).dialect() == "memref" && c.ty(source).as_memref(c).is_some())?;
    let view = Descriptor::of(c, source);
    let mut results = Values::new();
    let numbers: Extents = if let Some(dim) = c.cast::<memref::Dim>(op) {
        smallvec![size(c, &view.sizes, dim)]
    } else if c.is::<memref::Rank>(op) {
        smallvec![view.rank]
    } else if c.is::<memref::ExtractAlignedPointerAsIndex>(op) {
        smallvec![Extent::Dynamic(mem::ToInt::build(c, view.base))]
    } else {
        c.cast::<memref::ExtractStridedMetadata>(op)?;
        results.push(view.base);
        [view.offset].into_iter().chain(view.sizes).chain(view.strides).collect()
    };
    for number in numbers {
        let number = value(c, number);
        results.push(c.sext(number, Type::INDEX));
    }
    Some(results)
}

/// The one of `sizes` that `op` asks for; 0 if there is no such dimension, which is undefined.
fn size(b: &mut Builder, sizes: &[Extent], op: memref::Dim) -> Extent {
    let index = op.index(b);
    if let Some(dim) = b.const_u64(index) {
        return sizes.get(dim as usize).copied().unwrap_or(Extent::Static(0));
    }
    sizes.iter().enumerate().fold(Extent::Static(0), |other, (dim, &size)| {
        let is_wanted = b.cmpi(IntPredicate::Eq, index, dim as i64);
        let size = value(b, size);
        let other = value(b, other);
        Extent::Dynamic(b.select(is_wanted, size, other))
    })
}
