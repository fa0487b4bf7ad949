//! Copies and fills as loads and stores: in a row for a few bytes, and in loops for more or for a run-time length.

use kopt_dialects::Build;
use kopt_dialects::arith::IntPredicate;
use kopt_dialects::mem::{self, Access, Space};
use kopt_dialects::target::{Feature, Target, Workaround};
use kopt_ir::{Builder, Op, Type, Value, Values};

use crate::legalize::emit::Emit;

/// The most words that are moved without a loop.
const MAX_UNROLLED_WORDS: u64 = 16;

/// Expands `op` if it is a copy or a fill that `target` lacks or gets wrong.
pub(super) fn expand(b: &mut Builder, op: Op, target: &Target) -> Option<Values> {
    let is_move = b.cast::<mem::Copy>(op).is_some_and(|copy| copy.may_overlap(b));
    if target.has(Feature::MemoryIntrinsics) && !(is_move && target.works_around(Workaround::DroppedMemmove))
    {
        return None;
    }
    if let Some(copy) = b.cast::<mem::Copy>(op) {
        let from = copy.from(b);
        let to = copy.to(b);
        let size = copy.size(b);
        let transfer =
            Transfer { source: Source::Memory(from), to, size, align: copy.align(b), flags: copy.flags(b) };
        let may_overlap = copy.may_overlap(b);
        transfer.build(b, may_overlap.then_some(from));
    } else {
        let fill = b.cast::<mem::Fill>(op)?;
        let source = Source::Byte(fill.byte(b));
        let to = fill.ptr(b);
        let size = fill.size(b);
        Transfer { source, to, size, align: fill.align(b), flags: fill.flags(b) }.build(b, None);
    }
    Some(Values::new())
}

#[derive(Clone, Copy)]
enum Source {
    Memory(Value),
    Byte(Value),
}

#[derive(Clone, Copy)]
struct Transfer {
    source: Source,
    to: Value,
    size: Value,
    align: u64,
    flags: Access,
}

impl Transfer {
    /// The bytes that are moved at once.
    fn word(self) -> u64 {
        self.align.min(8)
    }

    /// `overlapping` is the source, if it may overlap the destination.
    fn build(self, b: &mut Builder, overlapping: Option<Value>) {
        if let Some(size) = b.const_u64(self.size).filter(|&size| size <= MAX_UNROLLED_WORDS * self.word()) {
            return self.unrolled(b, size);
        }
        let Some(is_upward) = overlapping.and_then(|from| self.is_upward(b, from)) else {
            return self.loops(b, false);
        };
        let path = |backwards| {
            move |b: &mut Builder| {
                self.loops(b, backwards);
                Values::new()
            }
        };
        b.if_else(is_upward, &[], path(true), path(false));
    }

    /// Whether the destination lies above `from`; `None` if they are in different kinds of memory.
    fn is_upward(self, b: &mut Builder, from: Value) -> Option<Value> {
        let space = match (Space::of(b, from)?, Space::of(b, self.to)?) {
            (from, to) if from == to => from,
            (Space::Generic, _) | (_, Space::Generic) => Space::Generic,
            _ => return None,
        };
        let [from, to] = [from, self.to].map(|ptr| b.cast_ptr(ptr, space));
        Some(mem::Compare::build(b, IntPredicate::Ult, from, to))
    }

    /// Reads everything before it writes anything, so overlap does no harm.
    fn unrolled(self, b: &mut Builder, size: u64) {
        let mut offset = 0;
        let mut pieces = Vec::new();
        while offset < size {
            let bytes = mem::align_at(self.word(), offset).min(1 << (size - offset).ilog2());
            let at = b.int(Type::I64, offset as i64);
            pieces.push((self.read(b, at, bytes), at, bytes));
            offset += bytes;
        }
        for (value, at, bytes) in pieces {
            self.write(b, value, at, bytes);
        }
    }

    /// One loop over the whole words and one over the bytes after them.
    fn loops(self, b: &mut Builder, backwards: bool) {
        let word = self.word();
        let start = b.int(Type::I64, 0);
        let words_end = b.andi(self.size, -(word as i64));
        let mut ranges = vec![(start, words_end, word)];
        if b.const_u64(self.size).map_or(word > 1, |size| size % word != 0) {
            ranges.insert(usize::from(!backwards), (words_end, self.size, 1));
        }
        for (start, end, bytes) in ranges {
            b.for_range(start, end, bytes as i64, |b, mut at| {
                if backwards {
                    let last = b.subi(end, bytes as i64);
                    let done = b.subi(at, start);
                    at = b.subi(last, done);
                }
                let value = self.read(b, at, bytes);
                self.write(b, value, at, bytes);
            });
        }
    }

    fn read(self, b: &mut Builder, offset: Value, bytes: u64) -> Value {
        let ty = Type::int(8 * bytes as u32);
        match self.source {
            Source::Byte(byte) if bytes == 1 => byte,
            Source::Byte(byte) => {
                let widened = b.zext(byte, ty);
                b.muli(widened, 0x0101_0101_0101_0101)
            }
            Source::Memory(from) => {
                let ptr = b.offset(from, offset);
                let load = mem::Load::create(b, ptr, ty, bytes);
                load.set_flags(b, self.flags);
                load.result(b)
            }
        }
    }

    fn write(self, b: &mut Builder, value: Value, offset: Value, bytes: u64) {
        let ptr = b.offset(self.to, offset);
        mem::Store::create(b, value, ptr, bytes).set_flags(b, self.flags - Access::INVARIANT);
    }
}
