//! Replaces the accesses of slots by reads and writes of their pieces.

use std::ops::Range;

use kopt_dialects::mem::{self, Space};
use kopt_dialects::{Build, num, vector};
use kopt_ir::pass::PassContext;
use kopt_ir::{ApInt, Body, Builder, Dominance, IdMap, Op, Type, Value, Values};

use super::layout::{Piece, choose_pieces, int_of, lanes};
use super::uses::{Access, Slot};
use crate::ssa::{Initial, Variable, Variables};

/// A wider load or store keeps its slot in memory.
const MAX_VALUE_BYTES: i64 = 1024;
/// The most bytes of unknown type that a copy moves as one integer.
const MAX_COPIED_WORD: i64 = 8;

/// Promotes those of `slots` that are accessed at constant offsets alone, or never read.
pub(super) fn promote(ir: &mut Body, cx: &PassContext, slots: &[Slot]) -> bool {
    let is_ready = |slot: &&Slot| {
        let is_written_only = slot.accesses.iter().all(|access| access.is_write);
        let is_small =
            slot.accesses.iter().all(|access| access.ty.is_none() || access.size <= MAX_VALUE_BYTES);
        slot.is_private() && is_small && (is_written_only || slot.indexed_accesses().next().is_none())
    };
    let ready: Vec<&Slot> = slots.iter().filter(is_ready).collect();
    let mut variables = Variables::default();
    let mut layouts = Vec::new();
    let mut gone = Vec::new();
    let mut places = IdMap::<Value, Option<(usize, i64)>>::default();
    for (slot, pieces) in ready.iter().zip(choose_pieces(ir, &ready)) {
        let Some(pieces) = pieces else { continue };
        slot.markers.iter().for_each(|&marker| ir.erase(marker));
        for pointer in &slot.pointers {
            places[pointer.value] = Some((layouts.len(), pointer.offset.unwrap_or(0)));
            gone.extend(ir.defining_op(pointer.value));
        }
        let initials = initial_contents(ir, slot, &pieces);
        let declare =
            |(piece, initial): (Piece, _)| (variables.declare(piece.ty, ir.loc(*slot.op), initial), piece);
        layouts.push(pieces.into_iter().zip(initials).map(declare).collect::<Vec<_>>());
    }
    if layouts.is_empty() {
        return false;
    }
    cx.count("promoted slots", layouts.len());
    let place = |ptr: Value| places[ptr].map(|(slot, offset)| Place { pieces: &layouts[slot], offset });
    for op in ir.all_ops() {
        if !ir.own_effects(op).is_empty() && ir.operands(op).iter().any(|&operand| places[operand].is_some())
        {
            Rewriter { b: Builder::before(ir, op), variables: &mut variables }.access(op, &place);
            ir.erase(op);
        }
    }
    gone.into_iter().for_each(|op| ir.erase(op));
    variables.finish(ir, &cx.analysis::<Dominance>(ir));
    true
}

/// What each of `pieces` starts as. A pointer that is also read as a number has bits that can be masked off.
fn initial_contents(ir: &Body, slot: &Slot, pieces: &[Piece]) -> Vec<Initial> {
    let mut initials: Vec<_> = pieces.iter().map(|piece| Initial::of_memory(ir, piece.ty)).collect();
    let reads_number =
        |it: &&Access| !it.is_write && it.ty.is_some_and(|ty| Space::of_type(ir, ty).is_none());
    for bytes in slot.accesses.iter().filter(reads_number).filter_map(Access::range) {
        let first = pieces.partition_point(|piece| piece.bytes.end <= bytes.start);
        let count = pieces[first..].partition_point(|piece| piece.bytes.start < bytes.end);
        initials[first..][..count].fill(Initial::Undefined);
    }
    initials
}

/// An address in a slot that is being promoted.
#[derive(Clone, Copy)]
struct Place<'a> {
    pieces: &'a [(Variable, Piece)],
    offset: i64,
}

impl<'a> Place<'a> {
    /// The pieces that `bytes`, counted from here, overlap; each with its own range and the shared one.
    /// A part of a piece comes in sizes that are powers of two, as the pass also runs on code that is legal.
    fn overlaps(
        self,
        bytes: Range<i64>,
    ) -> impl Iterator<Item = (Variable, Type, Range<i64>, Range<i64>)> + 'a {
        let first = self.pieces.partition_point(|(_, piece)| piece.bytes.end - self.offset <= bytes.start);
        let overlaps = self.pieces[first..].iter().map_while(move |(variable, piece)| {
            let own = piece.bytes.start - self.offset..piece.bytes.end - self.offset;
            let shared = own.start.max(bytes.start)..own.end.min(bytes.end);
            (!shared.is_empty()).then_some((*variable, piece.ty, own, shared))
        });
        overlaps.flat_map(|(variable, ty, own, mut rest)| {
            std::iter::from_fn(move || {
                let size = if rest == own {
                    own.end - own.start
                } else {
                    1 << (rest.end - rest.start).checked_ilog2()?
                };
                let shared = rest.start..rest.start + size;
                rest.start = shared.end;
                Some((variable, ty, own.clone(), shared))
            })
        })
    }

    /// How the first `size` bytes are best moved.
    fn parts(self, size: i64) -> impl Iterator<Item = (Range<i64>, Type)> + 'a {
        self.overlaps(0..size)
            .map(|(_, ty, own, shared)| (shared.clone(), if own == shared { ty } else { int_of(&shared) }))
    }
}

struct Rewriter<'a> {
    b: Builder<'a>,
    variables: &'a mut Variables,
}

impl Rewriter<'_> {
    fn access<'p>(&mut self, op: Op, place: &impl Fn(Value) -> Option<Place<'p>>) -> Option<()> {
        let ir = &*self.b;
        if let Some(load) = ir.cast::<mem::Load>(op) {
            let from = place(load.ptr(ir))?;
            let result = load.result(ir);
            let ty = ir.ty(result);
            let parts: Values = lanes(ir, 0, ty).map(|(bytes, lane)| self.read(from, bytes, lane)).collect();
            let is_vector = ty.lanes(&self.b).is_some();
            let value =
                if is_vector { vector::FromElements::build(&mut self.b, &parts, ty) } else { parts[0] };
            self.variables.substitute(result, value);
        } else if let Some(store) = ir.cast::<mem::Store>(op) {
            let to = place(store.ptr(ir))?;
            let value = store.value(ir);
            let ty = ir.ty(value);
            for (index, (bytes, lane)) in lanes(ir, 0, ty).enumerate() {
                let part = if lane == ty { value } else { vector::Extract::lane(&mut self.b, value, index) };
                self.write(to, bytes, part);
            }
        } else if let Some(fill) = ir.cast::<mem::Fill>(op) {
            let to = place(fill.ptr(ir))?;
            let byte = fill.byte(ir);
            for (bytes, _) in to.parts(ir.const_i64(fill.size(ir))?) {
                let ty = int_of(&bytes);
                let ones = vec![1; (bytes.end - bytes.start) as usize];
                let wide = self.b.zext(byte, ty);
                let ones = self.b.bits(ty, ApInt::from_le_bytes(ones.len() as u32 * 8, &ones));
                let value = self.b.muli(wide, ones);
                self.write(to, bytes, value);
            }
        } else {
            let copy = ir.cast::<mem::Copy>(op)?;
            self.copy(copy, place(copy.from(ir)), place(copy.to(ir)))?;
        }
        Some(())
    }

    /// All is read before anything is written, as the two sides may overlap.
    fn copy(&mut self, copy: mem::Copy, from: Option<Place>, to: Option<Place>) -> Option<()> {
        let ir = &*self.b;
        let source = copy.from(ir);
        let target = copy.to(ir);
        let align = copy.align(ir);
        let mut values = Vec::new();
        for (bytes, ty) in to.or(from)?.parts(ir.const_i64(copy.size(ir))?) {
            let value = match from {
                Some(from) => self.read(from, bytes.clone(), ty),
                None => {
                    let ptr = self.b.offset(source, bytes.start);
                    self.b.load(ptr, ty, mem::align_at(align, bytes.start))
                }
            };
            values.push((bytes, value));
        }
        for (bytes, value) in values {
            match to {
                Some(to) => self.write(to, bytes, value),
                None => {
                    let ptr = self.b.offset(target, bytes.start);
                    self.b.store(value, ptr, mem::align_at(align, bytes.start));
                }
            }
        }
        Some(())
    }

    fn current(&mut self, variable: Variable, ty: Type) -> Value {
        let stand_in = self.b.new_value(ty);
        self.variables.read(variable, self.b.block(), stand_in);
        stand_in
    }

    fn read(&mut self, place: Place, bytes: Range<i64>, ty: Type) -> Value {
        let mut gathered = None;
        for (variable, piece_ty, own, shared) in place.overlaps(bytes.clone()) {
            let piece = self.current(variable, piece_ty);
            if own == bytes {
                return convert(&mut self.b, piece, ty);
            }
            let mut part = extract(&mut self.b, piece, &own, &shared);
            // A word may be part of a copy that was expanded earlier, where poison in one field spoils no other.
            if shared != bytes && bytes.end - bytes.start <= MAX_COPIED_WORD {
                part = num::Freeze::build(&mut self.b, part);
            }
            let placed = spread(&mut self.b, part, &shared, &bytes);
            gathered = Some(gathered.map_or(placed, |rest| self.b.ori(rest, placed)));
        }
        match gathered {
            Some(bits) => convert(&mut self.b, bits, ty),
            None => mem::Undef::build(&mut self.b, ty),
        }
    }

    fn write(&mut self, place: Place, bytes: Range<i64>, value: Value) {
        for (variable, ty, own, shared) in place.overlaps(bytes.clone()) {
            let mut new = if shared == bytes { value } else { extract(&mut self.b, value, &bytes, &shared) };
            if shared != own {
                let old = self.current(variable, ty);
                let b = &mut self.b;
                let width = |range: &Range<i64>| (range.end - range.start) as u32 * 8;
                let mask =
                    ApInt::all_ones(width(&shared)).zext(width(&own)).shl(width(&(own.start..shared.start)));
                // In memory, poison in one part would not spoil the other.
                let [old, part] = [(old, &own), (new, &shared)].map(|(value, bytes)| {
                    let bits = convert(b, value, int_of(bytes));
                    num::Freeze::build(b, bits)
                });
                let mask = b.bits(int_of(&own), mask.not());
                let kept = b.andi(old, mask);
                let placed = spread(b, part, &shared, &own);
                new = b.ori(kept, placed);
            }
            let new = convert(&mut self.b, new, ty);
            self.variables.write(variable, self.b.block(), new);
        }
    }
}

/// The bytes `part` of a `value` that covers `whole`, as an integer.
fn extract(b: &mut Builder, value: Value, whole: &Range<i64>, part: &Range<i64>) -> Value {
    let bits = convert(b, value, int_of(whole));
    let shifted =
        if part.start == whole.start { bits } else { b.shrui(bits, 8 * (part.start - whole.start)) };
    b.zext(shifted, int_of(part))
}

/// An integer that covers `whole`, with `value` at `part` and zeros elsewhere.
fn spread(b: &mut Builder, value: Value, part: &Range<i64>, whole: &Range<i64>) -> Value {
    let bits = convert(b, value, int_of(part));
    let wide = b.zext(bits, int_of(whole));
    if part.start == whole.start { wide } else { b.shli(wide, 8 * (part.start - whole.start)) }
}

/// What storing the scalar `value` and loading a scalar `ty` of the same size gives.
fn convert(b: &mut Builder, value: Value, ty: Type) -> Value {
    let from = b.ty(value);
    if from == ty {
        return value;
    }
    let bits = match from.float_kind() {
        Some(kind) => b.bitcast(value, Type::int(kind.width())),
        None if Space::of_type(b, from).is_some() => mem::ToInt::build(b, value),
        None => value,
    };
    match ty.float_kind() {
        Some(kind) => {
            let bits = b.zext(bits, Type::int(kind.width()));
            b.bitcast(bits, ty)
        }
        None if Space::of_type(b, ty).is_some() => {
            let address = b.zext(bits, Type::I64);
            mem::FromInt::build(b, address, ty)
        }
        None => b.zext(bits, ty),
    }
}
