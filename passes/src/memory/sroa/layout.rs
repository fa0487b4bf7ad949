//! Chooses the pieces that a slot is cut into.
//!
//! Any choice is correct, since an access can take bits from several pieces or from a part of one. A
//! good one spares that work, and above all keeps pointers from passing through integers. A slot that
//! is only copied has no types of its own, so types are first passed along copies.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use kopt_dialects::mem::{self, Space};
use kopt_ir::{Body, Op, Type};
use rustc_hash::FxHashMap;

use super::uses::Slot;

/// A slot of more pieces stays in memory.
const MAX_PIECES: usize = 1024;
/// So does one of which more pieces are only copied: a loop does that better.
const MAX_UNTYPED_PIECES: usize = 64;

/// A range of bytes that becomes one variable. Its type has exactly so many bits.
pub(super) struct Piece {
    pub bytes: Range<i64>,
    pub ty: Type,
}

/// The ranges of a slot that something treats as a whole, each with its best type if it has one.
#[derive(Default)]
struct Hints(BTreeMap<(i64, i64), Option<Type>>);

/// The integer type of so many bytes.
pub(super) fn int_of(bytes: &Range<i64>) -> Type {
    Type::int((bytes.end - bytes.start) as u32 * 8)
}

/// The bytes and type of each lane of a value of type `ty` at `start`; a scalar has one.
pub(super) fn lanes(ir: &Body, start: i64, ty: Type) -> impl Iterator<Item = (Range<i64>, Type)> + use<> {
    let lane = ty.scalar(ir);
    let size = mem::size_of(ir, lane).unwrap_or(0) as i64;
    (0..ty.lanes(ir).unwrap_or(1) as i64).map(move |at| (start + at * size..start + (at + 1) * size, lane))
}

/// Which of two types for the same bytes wins.
fn rank(ir: &Body, ty: Option<Type>) -> u8 {
    match ty.map(|ty| (ty, Space::of_type(ir, ty))) {
        None => 0,
        // On some targets such a pointer has fewer bits than an integer that shares its place.
        Some((_, Some(Space::Private | Space::Workgroup | Space::Param))) => 1,
        Some((_, Some(_))) => 4,
        Some((ty, None)) => 2 + u8::from(ty.is_float()),
    }
}

impl Hints {
    /// Says whether that is news.
    fn add(&mut self, ir: &Body, bytes: Range<i64>, ty: Option<Type>) -> bool {
        let is_news = self.0.get(&(bytes.start, bytes.end)).is_none_or(|&old| rank(ir, old) < rank(ir, ty));
        if is_news && !bytes.is_empty() {
            self.0.insert((bytes.start, bytes.end), ty);
        }
        is_news && !bytes.is_empty()
    }

    fn of(ir: &Body, slot: &Slot) -> Self {
        let mut this = Self::default();
        for (access, range) in slot.accesses.iter().filter_map(|access| Some((access, access.range()?))) {
            let Some(ty) = access.ty else {
                this.add(ir, range, None);
                continue;
            };
            for (bytes, lane) in lanes(ir, range.start, ty) {
                let is_bits = lane == Type::INDEX || lane.scalar_width().is_some_and(|width| width % 8 != 0);
                this.add(ir, bytes.clone(), Some(if is_bits { int_of(&bytes) } else { lane }));
            }
        }
        this
    }

    /// The pieces that cover `read`, unless there are too many.
    fn cut(&self, ir: &Body, read: &[Range<i64>], align: u64) -> Option<Vec<Piece>> {
        let mut cuts: BTreeSet<i64> = self.0.keys().flat_map(|&(start, end)| [start, end]).collect();
        // Pointers and floats stay whole. Of two that overlap, the one that is met first does.
        let mut free_from = i64::MAX;
        for (&(start, end), &ty) in self.0.iter().rev() {
            if rank(ir, ty) > 2 && end <= free_from {
                cuts.range(start + 1..end)
                    .copied()
                    .collect::<Vec<_>>()
                    .iter()
                    .for_each(|cut| _ = cuts.remove(cut));
                free_from = start;
            }
        }
        let mut pieces = Vec::new();
        let mut untyped = 0;
        let mut read = read.iter().peekable();
        for (&start, &end) in cuts.iter().zip(cuts.iter().skip(1)) {
            while read.next_if(|range| range.end <= start).is_some() {}
            if read.peek().is_none_or(|range| range.start >= end) {
                continue;
            }
            if let Some(&Some(ty)) = self.0.get(&(start, end)) {
                pieces.push(Piece { bytes: start..end, ty });
                continue;
            }
            let mut at = start;
            while at < end {
                let size =
                    kopt_dialects::mem::align_at(align.clamp(4, 8), at).min(1 << (end - at).ilog2()) as i64;
                pieces.push(Piece { bytes: at..at + size, ty: int_of(&(0..size)) });
                (at, untyped) = (at + size, untyped + 1);
                if untyped > MAX_UNTYPED_PIECES {
                    return None;
                }
            }
        }
        (pieces.len() <= MAX_PIECES).then_some(pieces)
    }
}

/// A copy between two slots, seen from one of them.
struct Link {
    bytes: Range<i64>,
    other: usize,
    shift: i64,
}

/// The pieces of each of `slots`, in order of their offsets. Bytes that are never read have none.
pub(super) fn choose_pieces(ir: &Body, slots: &[&Slot]) -> Vec<Option<Vec<Piece>>> {
    let mut hints: Vec<Hints> = slots.iter().map(|slot| Hints::of(ir, slot)).collect();
    let mut links: Vec<Vec<Link>> = slots.iter().map(|_| Vec::new()).collect();
    let mut first_sides = FxHashMap::<Op, (usize, Range<i64>)>::default();
    for (index, slot) in slots.iter().enumerate() {
        for (access, bytes) in slot.accesses.iter().filter_map(|access| Some((access, access.range()?))) {
            if access.ty.is_none()
                && let Some((other, theirs)) =
                    first_sides.insert(ir.user(access.operand), (index, bytes.clone()))
            {
                let shift = theirs.start - bytes.start;
                links[index].push(Link { bytes, other, shift });
                links[other].push(Link { bytes: theirs, other: index, shift: -shift });
            }
        }
    }
    let all = hints
        .iter()
        .enumerate()
        .flat_map(|(index, hints)| hints.0.iter().map(move |(&key, &ty)| (index, key, ty)));
    let mut pending: Vec<_> = all.collect();
    while let Some((index, (start, end), ty)) = pending.pop() {
        for link in links[index].iter().filter(|link| link.bytes.start <= start && end <= link.bytes.end) {
            let other = &mut hints[link.other];
            let bytes = start + link.shift..end + link.shift;
            if other.0.len() < MAX_PIECES && other.add(ir, bytes.clone(), ty) {
                pending.push((link.other, (bytes.start, bytes.end), ty));
            }
        }
    }
    let cut = |(slot, hints): (&&Slot, &Hints)| {
        let mut read: Vec<_> = slot
            .accesses
            .iter()
            .filter(|it| !it.is_write && it.size > 0)
            .filter_map(|it| it.range())
            .collect();
        read.sort_by_key(|range| range.start);
        hints.cut(ir, &read, slot.op.align(ir))
    };
    slots.iter().zip(&hints).map(cut).collect()
}
