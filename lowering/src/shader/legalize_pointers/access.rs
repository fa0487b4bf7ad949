//! Rewrites one load, store or atomic op into accesses of whole, aligned words.

use kopt_dialects::arith::IntPredicate;
use kopt_dialects::atomic::{self, Ordering, RmwKind, Scope};
use kopt_dialects::mem::{self, Space};
use kopt_dialects::{Build, num, vector};
use kopt_ir::smallvec::smallvec;
use kopt_ir::{Body, Builder, Mapping, Op, Type, Value, Values};

use super::arrays::Array;
use super::origins::Areas;
use crate::legalize::combine;

/// What an access does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Load,
    Store,
    Update(RmwKind),
    CompareAndSwap,
}

/// An op that reads or writes memory through one pointer.
pub(super) struct Access {
    pub op: Op,
    pub kind: Kind,
    /// The position of the pointer among the operands.
    pub pointer: usize,
    /// The type in memory; `i64` for a pointer.
    pub ty: Type,
    align: u64,
    atomicity: Option<(Ordering, Scope)>,
    flags: mem::Access,
    /// What the pointer may point into, and its class.
    pub areas: Areas,
    pub class: usize,
}

impl Access {
    pub(super) fn of(ir: &Body, op: Op) -> Option<Self> {
        let (kind, value, plain, atomicity) = if let Some(it) = ir.cast::<mem::Load>(op) {
            (Kind::Load, it.result(ir), Some((it.align(ir), it.flags(ir))), None)
        } else if let Some(it) = ir.cast::<mem::Store>(op) {
            (Kind::Store, it.value(ir), Some((it.align(ir), it.flags(ir))), None)
        } else if let Some(it) = ir.cast::<atomic::Load>(op) {
            (Kind::Load, it.result(ir), None, Some((it.ordering(ir), it.scope(ir))))
        } else if let Some(it) = ir.cast::<atomic::Store>(op) {
            (Kind::Store, it.value(ir), None, Some((it.ordering(ir), it.scope(ir))))
        } else if let Some(it) = ir.cast::<atomic::Rmw>(op) {
            (Kind::Update(it.kind(ir)), it.value(ir), None, Some((it.ordering(ir), it.scope(ir))))
        } else {
            let it = ir.cast::<atomic::Cas>(op)?;
            (Kind::CompareAndSwap, it.desired(ir), None, Some((it.ordering(ir), it.scope(ir))))
        };
        let ty = if Space::of(ir, value).is_some() { Type::I64 } else { ir.ty(value) };
        let (align, flags) = plain.unwrap_or((8, mem::Access::empty()));
        let pointer = usize::from(kind == Kind::Store);
        Some(Self { op, kind, pointer, ty, align, atomicity, flags, areas: Areas::empty(), class: 0 })
    }

    pub(super) fn is_atomic(&self) -> bool {
        self.atomicity.is_some()
    }

    pub(super) fn writes(&self) -> bool {
        self.kind != Kind::Load
    }

    /// Whether it is of a kind and a type that legalization leaves.
    pub(super) fn is_legal(&self, ir: &Body) -> bool {
        let is_word = matches!(self.ty.scalar(ir).scalar_width(), Some(8 | 16 | 32 | 64));
        let is_known = match self.kind {
            Kind::Update(kind) => has_instruction(kind),
            _ => true,
        };
        is_word && is_known && !(self.is_atomic() && self.ty.lanes(ir).is_some())
    }

    /// The bytes of the largest aligned pieces that its lanes consist of.
    pub(super) fn unit(&self, ir: &Body) -> u64 {
        bytes(self.ty.scalar(ir)).min(self.align.max(1))
    }

    /// Builds the access to `address` in a buffer, or to that offset in `array`. `values` are its other operands.
    pub(super) fn build(
        &self,
        b: &mut Builder,
        array: Option<&Array>,
        address: Value,
        values: &[Value],
    ) -> Values {
        let place = Place { array, address, flags: self.flags };
        let is_direct = match array {
            None => self.unit(b) == bytes(self.ty.scalar(b)),
            Some(array) => array.element == self.ty && self.is_atomic() && array.area != Areas::PRIVATE,
        };
        match (self.atomicity, array) {
            _ if is_direct => self.repeat(b, place, values),
            (Some(atomicity), Some(array)) if array.area != Areas::PRIVATE => {
                self.build_within_word(b, place, array.element, atomicity, values)
            }
            _ if self.kind == Kind::Store => {
                self.store(b, place, values[0]);
                Values::new()
            }
            // Nobody else sees private memory, so an atomic update of it is a load and a store.
            _ => {
                let old = self.load(b, place);
                if self.writes() {
                    let new = self.updated(b, old, values);
                    self.store(b, place, new);
                }
                self.results(b, old, values)
            }
        }
    }

    /// The op itself, with new operands.
    fn repeat(&self, b: &mut Builder, place: Place, values: &[Value]) -> Values {
        let mut operands = Values::from_slice(values);
        operands.insert(self.pointer, place.pointer(b));
        let point = b.point;
        let copy = b.clone_op(None, self.op, point, &mut Mapping::default());
        operands.into_iter().enumerate().for_each(|(position, value)| b.set_operand(copy, position, value));
        let results = b.results(copy).to_vec();
        results.iter().take(1).for_each(|&result| b.set_type(result, self.ty));
        results
    }

    fn load(&self, b: &mut Builder, place: Place) -> Value {
        let lane = self.ty.scalar(b);
        let unit = place.unit(self.unit(b));
        let load_lane = |b: &mut Builder, start: u64| {
            let mut bits = None;
            for at in (0..bytes(lane)).step_by(unit as usize) {
                let piece = place.plus(b, start + at).load(b, unit);
                let piece = b.zext(piece, bits_of(lane));
                let piece = if at == 0 { piece } else { b.shli(piece, 8 * at as i64) };
                bits = Some(bits.map_or(piece, |low| b.ori(low, piece)));
            }
            from_bits(b, bits.expect("a lane has bytes"), lane)
        };
        let Some(lanes) = self.ty.lanes(b) else { return load_lane(b, 0) };
        let lanes: Values = (0..lanes as u64).map(|index| load_lane(b, index * bytes(lane))).collect();
        vector::FromElements::build(b, &lanes, self.ty)
    }

    fn store(&self, b: &mut Builder, place: Place, value: Value) {
        let lane = self.ty.scalar(b);
        let unit = place.unit(self.unit(b));
        for index in 0..self.ty.lanes(b).unwrap_or(1) {
            let part = if lane == self.ty { value } else { vector::Extract::lane(b, value, index) };
            let bits = to_bits(b, part);
            for at in (0..bytes(lane)).step_by(unit as usize) {
                let piece = if at == 0 { bits } else { b.shrui(bits, 8 * at as i64) };
                let piece = b.zext(piece, Type::int(8 * unit as u32));
                place.plus(b, index as u64 * bytes(lane) + at).store(b, piece);
            }
        }
    }

    /// An atomic access to a value that is narrower than the words of its array, or of another type.
    fn build_within_word(
        &self,
        b: &mut Builder,
        place: Place,
        word: Type,
        (ordering, scope): (Ordering, Scope),
        values: &[Value],
    ) -> Values {
        let (whole, shift) = place.word_around(b, word);
        let extract = |b: &mut Builder, word: Value| {
            let field = b.shrui(word, shift);
            let field = b.zext(field, bits_of(self.ty));
            from_bits(b, field, self.ty)
        };
        let pointer = whole.pointer(b);
        let mut seen = atomic::Load::build(
            b,
            pointer,
            word,
            if self.writes() { Ordering::Relaxed } else { ordering },
            scope,
        );
        if self.writes() {
            seen = b.do_while(&[seen], |b, expected| {
                let old = extract(b, expected[0]);
                let new = self.updated(b, old, values);
                let (old, new) = (to_bits(b, old), to_bits(b, new));
                let change = b.xori(old, new);
                let change = b.zext(change, word);
                let change = b.shli(change, shift);
                let desired = b.xori(expected[0], change);
                let pointer = whole.pointer(b);
                let [found, stored] = atomic::Cas::build(b, pointer, expected[0], desired, ordering, scope);
                (b.not(stored), smallvec![found])
            })[0];
        }
        let old = extract(b, seen);
        self.results(b, old, values)
    }

    /// What the access leaves in memory that held `old`.
    fn updated(&self, b: &mut Builder, old: Value, values: &[Value]) -> Value {
        match self.kind {
            Kind::Update(kind) => combine(b, kind, old, values[0]),
            Kind::CompareAndSwap => {
                let is_expected = same_bits(b, old, values[0]);
                b.select(is_expected, values[1], old)
            }
            Kind::Load | Kind::Store => values[0],
        }
    }

    /// The results of the access to memory that held `old`.
    fn results(&self, b: &mut Builder, old: Value, values: &[Value]) -> Values {
        match self.kind {
            Kind::Store => Values::new(),
            Kind::CompareAndSwap => smallvec![old, same_bits(b, old, values[0])],
            Kind::Load | Kind::Update(_) => smallvec![old],
        }
    }
}

/// An address in a buffer, or an offset in an array.
#[derive(Clone, Copy)]
struct Place<'a> {
    array: Option<&'a Array>,
    address: Value,
    flags: mem::Access,
}

impl Place<'_> {
    /// The bytes to move at a time, for a value that is aligned to `unit`.
    fn unit(self, unit: u64) -> u64 {
        self.array.map_or(unit, |array| unit.min(array.word_bytes()))
    }

    fn plus(self, b: &mut Builder, bytes: u64) -> Self {
        let sum = b.addi(self.address, bytes as i64);
        Self { address: b.folded(sum), ..self }
    }

    fn pointer(self, b: &mut Builder) -> Value {
        let Some(root) = self.array.and_then(|array| array.root) else {
            let ty = Space::Global.ptr(b);
            return mem::FromInt::build(b, self.address, ty);
        };
        let offset = b.zext(self.address, Type::I64);
        let offset = b.folded(offset);
        b.offset(root, offset)
    }

    /// The `word` that this place lies in, and the bits of it that come before.
    fn word_around(self, b: &mut Builder, word: Type) -> (Self, Value) {
        let inside = b.andi(self.address, bytes(word) as i64 - 1);
        let shift = b.muli(inside, 8);
        (Self { address: b.subi(self.address, inside), ..self }, b.zext(shift, word))
    }

    /// Loads an integer of `size` bytes, which is a word or part of one.
    fn load(self, b: &mut Builder, size: u64) -> Value {
        let piece = Type::int(8 * size as u32);
        let word = self.array.map_or(piece, |array| array.element);
        let (whole, shift) = if bytes(word) == size {
            (self, None)
        } else {
            let (whole, shift) = self.word_around(b, bits_of(word));
            (whole, Some(shift))
        };
        let pointer = whole.pointer(b);
        let loaded = if shift.is_some() && self.array.is_some_and(|array| array.has_partial_stores) {
            atomic::Load::build(b, pointer, word, Ordering::Relaxed, Scope::Workgroup)
        } else {
            let load = mem::Load::create(b, pointer, word, bytes(word));
            load.set_flags(b, self.flags);
            load.result(b)
        };
        let bits = to_bits(b, loaded);
        let bits = shift.map_or(bits, |shift| b.shrui(bits, shift));
        b.zext(bits, piece)
    }

    /// Stores an integer, which is a word or part of one.
    fn store(self, b: &mut Builder, piece: Value) {
        let size = bytes(b.ty(piece));
        let word = self.array.map_or(b.ty(piece), |array| array.element);
        if bytes(word) == size {
            let value = from_bits(b, piece, word);
            let pointer = self.pointer(b);
            return mem::Store::create(b, value, pointer, size).set_flags(b, self.flags);
        }
        let (whole, shift) = self.word_around(b, word);
        let ones = b.int(word, (1 << (8 * size)) - 1);
        // Poison in the piece must not spread to the rest of the word.
        let piece = num::Freeze::build(b, piece);
        let piece = b.zext(piece, word);
        let mask = b.shli(ones, shift);
        let piece = b.shli(piece, shift);
        if self.array.is_some_and(|array| array.area == Areas::PRIVATE) {
            let old = whole.load(b, bytes(word));
            let others = b.not(mask);
            let kept = b.andi(old, others);
            let new = b.ori(kept, piece);
            return whole.store(b, new);
        }
        // The rest of the word may be another work-item's.
        let pointer = whole.pointer(b);
        for (kind, value) in [(RmwKind::And, b.not(mask)), (RmwKind::Or, piece)] {
            atomic::Rmw::build(b, kind, pointer, value, Ordering::Relaxed, Scope::Workgroup);
        }
    }
}

/// Whether SPIR-V has an atomic instruction for `kind`.
fn has_instruction(kind: RmwKind) -> bool {
    use RmwKind::{Add, AddF, And, Exchange, MaxS, MaxU, MinS, MinU, Or, Sub, Xor};
    matches!(kind, Exchange | Add | Sub | And | Or | Xor | MaxS | MinS | MaxU | MinU | AddF)
}

fn bytes(scalar: Type) -> u64 {
    u64::from(scalar.scalar_width().unwrap_or(64).div_ceil(8))
}

/// The integer type as wide as `scalar`.
fn bits_of(scalar: Type) -> Type {
    Type::int(8 * bytes(scalar) as u32)
}

fn to_bits(b: &mut Builder, value: Value) -> Value {
    let ty = b.ty(value);
    if ty.is_float() { b.bitcast(value, bits_of(ty)) } else { b.zext(value, bits_of(ty)) }
}

fn from_bits(b: &mut Builder, bits: Value, ty: Type) -> Value {
    if ty.is_float() { b.bitcast(bits, ty) } else { b.zext(bits, ty) }
}

fn same_bits(b: &mut Builder, lhs: Value, rhs: Value) -> Value {
    let (lhs, rhs) = (to_bits(b, lhs), to_bits(b, rhs));
    b.cmpi(IntPredicate::Eq, lhs, rhs)
}
