//! The ops of the `memref` dialect that compute from the registers of a memref alone.

use kopt_dialects::arith::IntBinary::{AddI, MulI};
use kopt_dialects::arith::IntPredicate::Eq;
use kopt_dialects::mem::{AsMemRef, BaseOf};
use kopt_dialects::memref::{
    self, AssumeAlignment, Cast, CollapseShape, Dim, DistinctObjects, ExpandShape,
    ExtractAlignedPointerAsIndex, ExtractStridedMetadata, MemorySpaceCast, Rank, ReinterpretCast, SubView,
    Transpose,
};
use kopt_ir::{Body, attach};

use super::Table;
use crate::translate::View;
use crate::{Interpret, Regs, Translated, Translator, Unsupported};

pub(super) fn attach(to: &mut Table) {
    attach!(
        to,
        Cast,
        MemorySpaceCast,
        AssumeAlignment,
        Rank,
        Dim,
        ExtractAlignedPointerAsIndex,
        ExtractStridedMetadata
    );
    attach!(to, memref::View, ReinterpretCast, SubView, Transpose, CollapseShape, ExpandShape);
    attach!(to, BaseOf, AsMemRef, DistinctObjects);
}

/// Ops that change only the type.
macro_rules! same_view {
    ($($op:ident),*) => {$(
        impl Interpret for $op {
            fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
                for (&source, result) in ir.operands(**self).iter().zip(ir.results(**self)) {
                    let source = t.regs(source)?;
                    t.define(result, source);
                }
                Ok(())
            }
        }
    )*};
}

same_view!(Cast, MemorySpaceCast, AssumeAlignment, DistinctObjects);

impl Interpret for Rank {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        let rank = t.view(self.memref(ir))?.sizes.len();
        let rank = t.number(64, rank as i64);
        t.define(self.result(ir), rank);
        Ok(())
    }
}

impl Interpret for Dim {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        let source = t.view(self.source(ir))?;
        let wanted = t.regs(self.index(ir))?;
        let none = t.poison(1, 64, "a dimension past the rank");
        let size = (0..).zip(source.sizes).fold(none, |others, (dim, size)| {
            let is_here = t.compare_to(Eq, wanted, dim);
            t.select(is_here, size, others)
        });
        t.define(self.result(ir), size);
        Ok(())
    }
}

impl Interpret for ExtractAlignedPointerAsIndex {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        let address = t.view(self.source(ir))?.address;
        t.define(self.result(ir), address);
        Ok(())
    }
}

impl Interpret for BaseOf {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        let address = t.view(self.memref(ir))?.address;
        t.define(self.result(ir), address);
        Ok(())
    }
}

impl Interpret for AsMemRef {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        let address = t.regs(self.ptr(ir))?;
        t.define_dense(self.result(ir), address, &[])
    }
}

impl Interpret for ExtractStridedMetadata {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        let source = t.view(self.source(ir))?;
        t.define(self.offset(ir), source.offset);
        let numbers = source.sizes.iter().chain(&source.strides);
        self.sizes_and_strides(ir).iter().zip(numbers).for_each(|(result, &number)| t.define(result, number));
        t.define_dense(self.base_buffer(ir), source.address, &[])
    }
}

impl Interpret for memref::View {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        let source = t.view(self.source(ir))?;
        let start = t.int(AddI, source.address, source.offset);
        let shift = t.regs(self.byte_shift(ir))?;
        let address = t.int(AddI, start, shift);
        let sizes = t.all_regs(self.sizes(ir))?;
        t.define_dense(self.result(ir), address, &sizes)
    }
}

impl Interpret for ReinterpretCast {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        let address = t.view(self.source(ir))?.address;
        let [offsets, sizes, strides] = memref::offsets_sizes_strides(ir, **self);
        let view = View {
            address,
            offset: t.extents(&offsets)?[0],
            sizes: t.extents(&sizes)?,
            strides: t.extents(&strides)?,
        };
        t.define_view(self.result(ir), &view);
        Ok(())
    }
}

impl Interpret for SubView {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        let source = t.view(self.source(ir))?;
        let [starts, sizes, steps] = memref::offsets_sizes_strides(ir, **self);
        let starts = t.extents(&starts)?;
        let sizes = t.extents(&sizes)?;
        let steps = t.extents(&steps)?;
        let mut view =
            View { offset: t.flat_index(&source, &starts), sizes: Vec::new(), strides: Vec::new(), ..source };
        let kept = self.kept_dims(ir);
        for dim in (0..kept.len()).filter(|&dim| kept[dim]) {
            view.sizes.push(sizes[dim]);
            view.strides.push(t.int(MulI, source.strides[dim], steps[dim]));
        }
        t.define_view(self.result(ir), &view);
        Ok(())
    }
}

impl Interpret for Transpose {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        let source = t.view(self.source(ir))?;
        let order = self.order(ir).ok_or(Unsupported)?;
        let permute = |numbers: &[Regs]| order.iter().map(|&dim| numbers[dim]).collect();
        let view = View { sizes: permute(&source.sizes), strides: permute(&source.strides), ..source };
        t.define_view(self.result(ir), &view);
        Ok(())
    }
}

impl Interpret for CollapseShape {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        let source = t.view(self.source(ir))?;
        let mut view = View { sizes: Vec::new(), strides: Vec::new(), ..source };
        for group in memref::groups(ir, self.reassociation(ir)) {
            let mut size = source.sizes[group.start];
            let mut stride = source.strides[group.start];
            for dim in group.skip(1) {
                // The stride of a dimension of size 1 means nothing.
                let is_unit = t.compare_to(Eq, source.sizes[dim], 1);
                stride = t.select(is_unit, stride, source.strides[dim]);
                size = t.int(MulI, size, source.sizes[dim]);
            }
            view.sizes.push(size);
            view.strides.push(stride);
        }
        t.define_view(self.result(ir), &view);
        Ok(())
    }
}

impl Interpret for ExpandShape {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        let source = t.view(self.source(ir))?;
        let sizes = t.extents(&memref::extents(self.static_output_shape(ir), self.output_shape(ir)))?;
        let mut strides = vec![t.number(64, 1); sizes.len()];
        for (group, &stride) in memref::groups(ir, self.reassociation(ir)).into_iter().zip(&source.strides) {
            strides[group.clone()].copy_from_slice(&t.row_major(&sizes[group], stride));
        }
        t.define_view(self.result(ir), &View { sizes, strides, ..source });
        Ok(())
    }
}
