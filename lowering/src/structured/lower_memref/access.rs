//! The ops that read and write elements.

use kopt_dialects::atomic::{self, Ordering, Scope};
use kopt_dialects::mem::{self, Access};
use kopt_dialects::memref::{self, Extent, Extents, type_of};
use kopt_dialects::{Build, complex, scf, vector};
use kopt_ir::rewrite::Converter;
use kopt_ir::smallvec::smallvec;
use kopt_ir::{Builder, Op, Point, Result, Type, Value, Values};

use super::descriptor::{Descriptor, MAX_ALIGN, add, multiply, of_index, size_and_align, value};
use crate::structured::lower_vectors::MAX_LANES;

/// The results of `op`, if it touches memory through a memref.
pub(super) fn lower(c: &mut Converter, op: Op) -> Result<Option<Values>> {
    Ok(Some(if c.is::<memref::Load>(op) || c.is::<vector::Load>(op) {
        let ty = c.ty(c.result(op));
        smallvec![Place::of(c, op, 0).load(c, op, ty)?]
    } else if c.is::<memref::Store>(op) || c.is::<vector::Store>(op) {
        let stored = c.operands(op)[0];
        Place::of(c, op, 1).store(c, op, stored)?;
        Values::new()
    } else if let Some(rmw) = c.cast::<memref::AtomicRmw>(op) {
        let ptr = Place::of(c, op, 1).address(c);
        let kind = rmw.kind(c).into();
        let value = rmw.value(c);
        smallvec![atomic::Rmw::build(c, kind, ptr, value, Ordering::AcqRel, Scope::Device)]
    } else if let Some(rmw) = c.cast(op) {
        smallvec![compare_exchange_loop(c, rmw)]
    } else if let Some(op) = c.cast(op) {
        copy(c, op)?;
        Values::new()
    } else if c.is::<memref::Dealloc>(op) || c.is::<memref::Prefetch>(op) {
        Values::new()
    } else {
        return Ok(None);
    }))
}

/// One element of a memref.
struct Place {
    view: Descriptor,
    element: Type,
    indices: Extents,
}

/// One access of a vector that takes several: where, its first lane, and its type.
type Piece = (Value, usize, Type);

impl Place {
    /// The element that `op` names: its operand at `position` is the memref, and the rest are indices.
    fn of(c: &mut Converter, op: Op, position: usize) -> Self {
        let operands = Values::from_slice(&c.operands(op)[position..]);
        let indices = operands[1..].iter().map(|&index| of_index(c, index)).collect();
        Self { view: Descriptor::of(c, operands[0]), element: type_of(c, operands[0]).element, indices }
    }

    fn address(&self, b: &mut Builder) -> Value {
        self.view.address(b, self.element, &self.indices)
    }

    /// The alignment and the flags of the access `op`.
    fn hints(&self, b: &Builder, op: Op) -> (u64, Access) {
        let number = |name| b.named_attr(op, name).and_then(|attr| attr.as_int(b)?.to_u64());
        let align =
            number("alignment").map_or(size_and_align(b, self.element).1, |align| align.min(MAX_ALIGN));
        (align, if number("nontemporal") == Some(1) { Access::NONTEMPORAL } else { Access::empty() })
    }

    /// The accesses that cover a vector of type `ty`: rows where `mem` lays their lanes out as the
    /// memref does, and else single lanes.
    fn pieces(&self, b: &mut Builder, op: Op, ty: Type) -> Result<Vec<Piece>> {
        let count = ty.element_count(b).filter(|&count| count <= MAX_LANES);
        let count = count.ok_or_else(|| b.error(op, format!("moves more than {MAX_LANES} lanes")))? as usize;
        let shape = ty.shape(b).unwrap_or_default().to_vec();
        let scalar = ty.scalar(b);
        let row = match shape.last() {
            Some(&row) if self.has_rows_of(b, ty) => row as usize,
            _ => 1,
        };
        let piece = if row == 1 { scalar } else { Type::vector(b, row, scalar) };
        let address = |b: &mut Builder, lane: usize| {
            if self.element == ty {
                let start = self.address(b);
                let step = size_and_align(b, piece).0;
                return b.offset(start, (lane / row) as i64 * step as i64);
            }
            let mut indices = self.indices.clone();
            for (index, at) in
                indices.iter_mut().rev().zip(vector::coordinates(&shape, lane).into_iter().rev())
            {
                *index = add(b, *index, Extent::Static(at as i64));
            }
            self.view.address(b, scalar, &indices)
        };
        Ok((0..count).step_by(row).map(|lane| (address(b, lane), lane, piece)).collect())
    }

    /// Whether the lanes of each row of a vector of type `ty` lie without gaps, as `mem` has them.
    fn has_rows_of(&self, b: &Builder, ty: Type) -> bool {
        self.element == ty || mem::size_of(b, self.element).is_some_and(u64::is_power_of_two)
    }

    /// Whether `mem` moves a value of type `ty` in one access.
    fn is_whole(&self, b: &Builder, ty: Type) -> bool {
        mem::size_of(b, ty).is_some() && self.has_rows_of(b, ty)
    }

    /// If the element is a complex number: the vector of its parts, and its alignment, which is that of one part.
    fn of_parts(&self, b: &Builder, op: Op) -> Option<(Type, u64)> {
        let part = complex::part_type(b, self.element)?;
        let is_given = b.named_attr(op, "alignment").is_some();
        Some((
            Type::vector(b, 2, part),
            if is_given { self.hints(b, op).0 } else { size_and_align(b, part).1 },
        ))
    }

    fn load(&self, b: &mut Builder, op: Op, ty: Type) -> Result<Value> {
        let (align, flags) = self.hints(b, op);
        let read = |b: &mut Builder, ptr, ty, align| {
            let load = mem::Load::create(b, ptr, ty, align);
            load.set_flags(b, flags);
            load.result(b)
        };
        if let Some((pair, align)) = self.of_parts(b, op) {
            let ptr = self.address(b);
            let parts = read(b, ptr, pair, align);
            let [real, imaginary] = [0, 1].map(|lane| vector::Extract::lane(b, parts, lane));
            return Ok(complex::Create::of(b, real, imaginary));
        }
        if self.is_whole(b, ty) {
            let ptr = self.address(b);
            return Ok(read(b, ptr, ty, align));
        }
        let mut lanes = Vec::new();
        let align = align.min(size_and_align(b, ty.scalar(b)).1);
        for (ptr, _, piece) in self.pieces(b, op, ty)? {
            let part = read(b, ptr, piece, align);
            match piece.lanes(b) {
                Some(count) => lanes.extend((0..count).map(|lane| vector::Extract::lane(b, part, lane))),
                None => lanes.push(part),
            }
        }
        Ok(vector::FromElements::build(b, &lanes, ty))
    }

    fn store(&self, b: &mut Builder, op: Op, stored: Value) -> Result<()> {
        let (align, flags) = self.hints(b, op);
        let ty = b.ty(stored);
        if let Some((pair, align)) = self.of_parts(b, op) {
            let parts = [complex::Re::build(b, stored), complex::Im::build(b, stored)];
            let parts = vector::FromElements::build(b, &parts, pair);
            let ptr = self.address(b);
            mem::Store::create(b, parts, ptr, align).set_flags(b, flags);
            return Ok(());
        }
        if self.is_whole(b, ty) {
            let ptr = self.address(b);
            mem::Store::create(b, stored, ptr, align).set_flags(b, flags);
            return Ok(());
        }
        let pieces = self.pieces(b, op, ty)?;
        let align = align.min(size_and_align(b, ty.scalar(b)).1);
        let lanes = vector::ToElements::of(b, stored);
        for (ptr, first, piece) in pieces {
            let part = piece.lanes(b).map_or(lanes[first], |count| {
                vector::FromElements::build(b, &lanes[first..][..count], piece)
            });
            mem::Store::create(b, part, ptr, align).set_flags(b, flags);
        }
        Ok(())
    }
}

/// Tries the region on the last value that was seen, until no other work-item came between.
fn compare_exchange_loop(c: &mut Converter, op: memref::GenericAtomicRmw) -> Value {
    let ptr = Place::of(c, *op, 0).address(c);
    let ty = c.ty(op.result(c));
    let first = atomic::Load::build(c, ptr, ty, Ordering::Relaxed, Scope::Device);
    let retry = scf::While::create(c, &[first], &[ty]);
    let update = op.region(c);
    let before = retry.before(c);
    let after = retry.after(c);
    c.move_blocks(update, before, None);
    let attempt = c.first_block(before).expect("a verified region");
    let end = c.terminator(attempt);
    let expected = c.args(attempt)[0];
    let desired = c.operands(end)[0];
    let b = &mut c.at(Point::End(attempt));
    b.erase(end);
    let [seen, is_done] = atomic::Cas::build(b, ptr, expected, desired, Ordering::AcqRel, Scope::Device);
    let has_failed = b.not(is_done);
    scf::Condition::build(b, has_failed, &[seen]);
    let again = b.append_block(after, &[ty]);
    let seen = b.args(again)[0];
    scf::Yield::build(&mut b.at(Point::End(again)), &[seen]);
    retry.results(b).at(0)
}

fn copy(c: &mut Converter, op: memref::Copy) -> Result<()> {
    let sides = [op.source(c), op.target(c)];
    let rank = sides.iter().find_map(|&side| Some(type_of(c, side).shape.as_ref()?.len()));
    let rank = rank.ok_or_else(|| c.error(op, "needs one side of known rank"))?;
    let element = type_of(c, sides[0]).element;
    let is_dense =
        sides.iter().all(|&side| type_of(c, side).layout.is_none() && type_of(c, side).shape.is_some());
    let [from, to] = sides.map(|side| Descriptor::of(c, side));
    let (size, align) = size_and_align(c, element);
    // The last dimensions, as far as they are contiguous on both sides, move in one piece.
    let mut run = Extent::Static(1);
    let mut outer = rank.min(from.sizes.len()).min(to.sizes.len());
    while outer > 0 && (is_dense || [&from, &to].iter().all(|side| side.strides[outer - 1] == run)) {
        outer -= 1;
        run = multiply(c, run, from.sizes[outer]);
    }
    let b = &mut c.at(Point::Before(*op));
    let mut indices = Extents::new();
    for &length in &from.sizes[..outer] {
        let bounds = [Extent::Static(0), length, Extent::Static(1)].map(|bound| value(b, bound));
        let level = scf::For::with_body(b, bounds, &[], |_, _, _| Values::new());
        indices.push(Extent::Dynamic(level.induction_var(b)));
        b.point = b.start_of(level.body(b));
    }
    let bytes = multiply(b, run, Extent::Static(size as i64));
    let source = from.address(b, element, &indices);
    let target = to.address(b, element, &indices);
    let bytes = value(b, bytes);
    mem::Copy::build(b, source, target, bytes, align, false);
    Ok(())
}
