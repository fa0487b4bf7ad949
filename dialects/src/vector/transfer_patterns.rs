//! What `canonicalize` does to transfers: it proves them in bounds, and on tensors it forwards what was written.

use kopt_ir::{Attr, Body, Builder, Canonicalize, DYNAMIC, Fold, Folded, Op, Rewrite, Value};

use super::folds::MAX_INSERTIONS;
use super::masks::uniform_value;
use super::shape::{dims_of_type, vector_type};
use super::{Broadcast, Transfer, TransferRead, TransferWrite, Transpose, is_masked};
use crate::memref::skip_forgetting;

impl Transfer {
    fn is_inside(&self) -> bool {
        !self.in_bounds.contains(&false)
    }

    /// Whether the two have each lane at the same indices.
    fn has_box_of(&self, other: &Self) -> bool {
        self.indices == other.indices && self.ty == other.ty && self.along == other.along
    }

    /// How many elements the box has along each dimension of the base, if that is fixed.
    fn extents(&self, ir: &Body) -> Vec<(i64, bool)> {
        let mut extents = vec![(1, false); self.indices.len()];
        for (along, size) in self.along.iter().zip(dims_of_type(ir, self.ty)) {
            along.iter().for_each(|&dim| extents[dim] = size);
        }
        extents
    }

    /// Whether constant indices show that the two have no element in common.
    fn is_apart_from(&self, ir: &Body, other: &Self) -> bool {
        let ends_before = |first: &Self, second: &Self| {
            let starts = first.indices.iter().zip(&second.indices);
            starts.zip(first.extents(ir)).any(|((&start, &next), (size, is_scalable))| {
                let gap = ir
                    .const_i64(next)
                    .zip(ir.const_i64(start))
                    .and_then(|(next, start)| next.checked_sub(start));
                !is_scalable && gap.is_some_and(|gap| gap >= size)
            })
        };
        ends_before(self, other) || ends_before(other, self)
    }
}

/// The transfer `op`, unless a `vector.mask` changes what it does.
fn unmasked(ir: &Body, op: Op) -> Option<Transfer> {
    if is_masked(ir, op) { None } else { Transfer::of(ir, op) }
}

/// The writes that made `tensor`, the last one first.
fn writes_before(ir: &Body, tensor: Value) -> impl Iterator<Item = (TransferWrite, Transfer)> {
    std::iter::successors(ir.def::<TransferWrite>(tensor), |write| ir.def(write.base(ir)))
        .take(MAX_INSERTIONS)
        .filter_map(|write| Some((write, Transfer::of(ir, *write)?)))
}

impl Fold for TransferRead {
    fn fold(self, ir: &Body, _: &[Option<Attr>]) -> Option<Folded> {
        let read = unmasked(ir, *self)?;
        let (write, written) =
            writes_before(ir, read.base).find(|(_, written)| !written.is_apart_from(ir, &read))?;
        // Under one mask, the lanes that are not written are read as the padding.
        let bits = |value| ir.constant(value)?.splat_bits(ir);
        let is_all_padding = || bits(write.value(ir)).is_some_and(|all| Some(all) == bits(self.padding(ir)));
        let masks_agree = match (written.mask, read.mask) {
            (None, None) => true,
            (written, read) => (written.is_none() || written == read) && is_all_padding(),
        };
        (written.is_inside() && written.has_box_of(&read) && masks_agree).then(|| write.value(ir).into())
    }
}

impl Fold for TransferWrite {
    /// Writing back what was read changes nothing, and writing the whole of another tensor gives that one.
    fn fold(self, ir: &Body, _: &[Option<Attr>]) -> Option<Folded> {
        let result = self.result(ir)?;
        let write = unmasked(ir, *self)?;
        let read = Transfer::of(ir, *ir.def::<TransferRead>(self.value(ir))?)?;
        let is_whole = |transfer: &Transfer| {
            transfer.is_inside()
                && transfer.indices.iter().all(|&index| ir.const_i64(index) == Some(0))
                && transfer.along.iter().copied().eq((0..transfer.indices.len()).map(Some))
                && ir.ty(transfer.base) == ir.ty(result)
                && transfer.ty.shape(ir) == ir.ty(result).shape(ir)
        };
        let is_same =
            read.base == write.base && read.has_box_of(&write) || is_whole(&read) && is_whole(&write);
        (is_same && read.mask.is_none() && write.mask.is_none()).then(|| read.base.into())
    }
}

impl Canonicalize for TransferRead {
    fn canonicalize(self, b: &mut Builder) -> bool {
        simplify(*self, b) || b.apply(self, rearranged_write)
    }
}

impl Canonicalize for TransferWrite {
    fn canonicalize(self, b: &mut Builder) -> bool {
        simplify(*self, b) || b.apply(self, overwritten)
    }
}

fn simplify(op: Op, b: &mut Builder) -> bool {
    b.apply(op, proven_in_bounds) || b.apply(op, full_mask) || b.apply(op, skip_forgetting)
}

fn proven_in_bounds(op: Op, ir: &Body) -> Option<impl Rewrite + use<>> {
    let transfer = Transfer::of(ir, op)?;
    let shape = ir.ty(transfer.base).shape(ir)?;
    let extents = transfer.extents(ir);
    let fits = |dim: usize| {
        let (size, is_scalable) = extents[dim];
        let last_start = (shape[dim] != DYNAMIC && !is_scalable).then(|| shape[dim] - size);
        ir.const_i64(transfer.indices[dim])
            .zip(last_start)
            .is_some_and(|(start, last)| (0..=last).contains(&start))
    };
    let known = transfer.along.iter().zip(&transfer.in_bounds);
    let known: Vec<_> = known.map(|(along, &flag)| along.map(|dim| flag || fits(dim))).collect();
    let repeats_fit = !known.contains(&Some(false));
    let flags =
        known.iter().zip(&transfer.in_bounds).map(|(known, &flag)| known.unwrap_or(flag || repeats_fit));
    let flags: Vec<_> = flags.collect();
    (flags != transfer.in_bounds).then_some(move |b: &mut Builder| {
        let flags: Vec<_> = flags.into_iter().map(|flag| Attr::bool(b, flag)).collect();
        let flags = Attr::array(b, &flags);
        b.set_named_attr(op, "in_bounds", Some(flags));
    })
}

fn full_mask(op: Op, ir: &Body) -> Option<impl Rewrite + use<>> {
    let group = ir.op_def(op).operands.len() - 1;
    let &mask = ir.operand_group(op, group).first()?;
    uniform_value(ir, mask)?.then_some(move |b: &mut Builder| b.set_operand_group(op, group, &[]))
}

/// A read of just the elements that were written, in another order, is a broadcast and a transposition.
fn rearranged_write(op: TransferRead, ir: &Body) -> Option<impl Rewrite + use<>> {
    let read = unmasked(ir, *op)?;
    let (write, written) = writes_before(ir, read.base).next()?;
    let dims = dims_of_type(ir, read.ty);
    let is_plain = |transfer: &Transfer| {
        transfer.mask.is_none() && transfer.is_inside() && transfer.ty.scalar(ir) == ir.ty(op.padding(ir))
    };
    if !is_plain(&read)
        || !is_plain(&written)
        || read.indices != written.indices
        || read.extents(ir) != written.extents(ir)
    {
        return None;
    }
    // The dimensions of the result in the order that the broadcast has: the new ones, and then those that were written.
    let mut order: Vec<_> = (0..dims.len())
        .filter(|&dim| read.along[dim].is_none() || !written.along.contains(&read.along[dim]))
        .collect();
    for along in &written.along {
        order.push(read.along.iter().position(|other| other == along)?);
    }
    let value = write.value(ir);
    Some(move |b: &mut Builder| {
        let ty = vector_type(b, &order.iter().map(|&dim| dims[dim]).collect::<Vec<_>>(), read.ty.scalar(b));
        let repeated = Broadcast::build(b, value, ty);
        let mut permutation = vec![0; order.len()];
        order.iter().zip(0..).for_each(|(&dim, position)| permutation[dim] = position);
        let result = Transpose::build(b, repeated, &permutation, read.ty);
        b.replace(op, &[result]);
    })
}

/// An earlier write of the same box does not show.
fn overwritten(op: TransferWrite, ir: &Body) -> Option<impl Rewrite + use<>> {
    let last = unmasked(ir, *op)?;
    let mut user = op;
    for (write, written) in writes_before(ir, last.base) {
        if written.has_box_of(&last) && written.mask == last.mask {
            return Some(move |b: &mut Builder| b.set_operand(*user, 1, written.base));
        }
        if !written.is_apart_from(ir, &last) || ir.single_use(write.result(ir)?).is_none() {
            break;
        }
        user = write;
    }
    None
}
