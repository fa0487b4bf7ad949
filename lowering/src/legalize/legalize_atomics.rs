//! The pass `legalize-atomics`. Each step removes one thing that the target lacks, and what it builds goes
//! through the steps again.

use kopt_dialects::Build;
use kopt_dialects::arith::{self, FloatBinary, IntBinary, IntPredicate};
use kopt_dialects::atomic::{self, Ordering, RmwKind, Scope};
use kopt_dialects::mem::{self, Space};
use kopt_dialects::target::{Feature, Target};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Body, Builder, Op, Result, Type, Value, Values, pass};
use smallvec::smallvec;

use super::driver::{expand_ops, refuse, require};
use super::emit::{Emit, one};

/// Leaves only the atomic ops that the target has, and keeps their orderings and scopes.
///
/// Floats, pointers and vectors are accessed as integers. A missing operation becomes a compare-exchange loop, a
/// missing sub-word access works on the word around it, and a missing ordering becomes fences. Atomics on private
/// memory become plain accesses. One of more than 8 bytes is refused. It expects control flow as blocks.
#[pass("legalize-atomics", on = Module, inexact)]
pub struct LegalizeAtomics {}

impl Pass for LegalizeAtomics {
    fn run(&self, module: &mut Body, cx: &PassContext) -> Result<()> {
        let target = Target::of(module, cx)?;
        let functions = module.functions();
        let widened = cx.for_each_body(module, &functions, |ir, _| {
            let mut has_widened = false;
            expand_ops(ir, |b, op| match Atomic::of(b, op) {
                Some(access) => access.legalize(b, op, &target, &mut has_widened),
                None => Ok(None),
            })?;
            Ok(has_widened)
        })?;
        if widened.contains(&true) {
            pad_globals_to_words(module);
        }
        Ok(())
    }
}

/// Makes sure that the word around each byte of a writable global belongs to it.
fn pad_globals_to_words(module: &mut Body) {
    for global in module.find_all::<mem::Global>() {
        if !global.read_only(module) && !global.external(module) {
            global.set_size(module, global.size(module).next_multiple_of(4));
            global.set_align(module, global.align(module).max(4));
        }
    }
}

/// Replaces the atomic accesses to `space` by loads and stores.
pub(crate) fn make_atomics_plain(ir: &mut Body, space: Space) {
    for op in ir.all_ops() {
        if let Some(access) = Atomic::of(ir, op).filter(|access| Space::of(ir, access.ptr) == Some(space)) {
            let results = access.unshared(&mut Builder::before(ir, op));
            ir.replace_op(op, &results);
        }
    }
}

/// Does the `update` of a float by a compare-exchange loop, and gives the old value. A relaxed one that would
/// change nothing, as most sums with a tiny term do, only reads.
pub(super) fn update_in_loop(b: &mut Builder, update: atomic::Rmw) -> Value {
    let access = Atomic::of(b, *update).expect("an atomic op");
    let (kind, value) = (update.kind(b), update.value(b));
    if access.ordering != Ordering::Relaxed {
        return access.on_integers_in_loop(b, kind, value);
    }
    let ty = access.memory_type(b);
    let seen_bits = Atomic { action: Action::Load, ty, ..access }.build(b)[0];
    let seen = b.bits_as(seen_bits, access.ty);
    let new = combine(b, kind, seen, value);
    let new_bits = b.to_bits(new);
    let is_same = b.cmpi(IntPredicate::Eq, new_bits, seen_bits);
    b.if_else(is_same, &[access.ty], |_| one(seen), |b| one(access.on_integers_in_loop(b, kind, value)))[0]
}

#[derive(Clone, Copy)]
enum Action {
    Load,
    Store(Value),
    Rmw(RmwKind, Value),
    Cas { expected: Value, desired: Value },
}

/// Any atomic access.
#[derive(Clone, Copy)]
struct Atomic {
    action: Action,
    ptr: Value,
    ty: Type,
    ordering: Ordering,
    scope: Scope,
}

impl Atomic {
    fn of(ir: &Body, op: Op) -> Option<Self> {
        macro_rules! read {
            ($kind:ident, |$it:ident| $action:expr, $typed:ident) => {
                if let Some($it) = ir.cast::<atomic::$kind>(op) {
                    let ptr = $it.ptr(ir);
                    let ty = ir.ty($it.$typed(ir));
                    let ordering = $it.ordering(ir);
                    let scope = $it.scope(ir);
                    return Some(Self { action: $action, ptr, ty, ordering, scope });
                }
            };
        }
        read!(Load, |load| Action::Load, result);
        read!(Store, |store| Action::Store(store.value(ir)), value);
        read!(Rmw, |rmw| Action::Rmw(rmw.kind(ir), rmw.value(ir)), value);
        read!(Cas, |cas| Action::Cas { expected: cas.expected(ir), desired: cas.desired(ir) }, old);
        None
    }

    fn build(self, b: &mut Builder) -> Values {
        let Self { action, ptr, ty, ordering, scope } = self;
        let op = match action {
            Action::Load => *atomic::Load::create(b, ptr, ty, ordering, scope),
            Action::Store(value) => *atomic::Store::create(b, value, ptr, ordering, scope),
            Action::Rmw(kind, value) => *atomic::Rmw::create(b, kind, ptr, value, ordering, scope),
            Action::Cas { expected, desired } => {
                *atomic::Cas::create(b, ptr, expected, desired, ordering, scope)
            }
        };
        b.results(op).to_vec()
    }

    /// The integer type of the bytes that it touches.
    fn memory_type(self, ir: &Body) -> Type {
        Type::int(8 * mem::size_of(ir, self.ty).expect("a storable type") as u32)
    }

    fn legalize(
        self,
        b: &mut Builder,
        op: Op,
        target: &Target,
        has_widened: &mut bool,
    ) -> Result<Option<Values>> {
        if matches!(Space::of(b, self.ptr), Some(Space::Private | Space::Constant | Space::Param)) {
            return Ok(Some(self.unshared(b)));
        }
        let size = mem::size_of(b, self.ty).unwrap_or(0);
        if !matches!(size, 1 | 2 | 4 | 8) {
            return Err(refuse(
                b,
                op,
                target,
                format!("it accesses {size} bytes, and an atomic has 1, 2, 4 or 8"),
            ));
        }
        if size == 8 {
            require(b, op, target, Feature::Atomic64)?;
        }
        Ok(Some(match self.action {
            _ if self.ordering != Ordering::Relaxed && !target.has(Feature::AtomicOrderings) => {
                self.between_fences(b)
            }
            _ if size < 4 && !target.has(Feature::AtomicSubWord) => {
                *has_widened = true;
                self.in_word(b)
            }
            Action::Rmw(RmwKind::SubF, value) if self.has_operation(b, RmwKind::AddF, target) => {
                Self { action: Action::Rmw(RmwKind::AddF, arith::NegF::build(b, value)), ..self }.build(b)
            }
            Action::Rmw(kind, _) if self.has_operation(b, kind, target) => return Ok(None),
            Action::Rmw(kind, value) if kind != RmwKind::Exchange && self.ty != Type::INDEX => {
                one(self.on_integers_in_loop(b, kind, value))
            }
            _ if self.ty != self.memory_type(b) => self.on_integers(b),
            _ => return Ok(None),
        }))
    }

    fn has_operation(self, ir: &Body, kind: RmwKind, target: &Target) -> bool {
        match (kind, self.ty) {
            (RmwKind::AddF, Type::F32) => target.has(Feature::AtomicF32Add),
            (RmwKind::AddF, Type::F64) => target.has(Feature::AtomicF64Add),
            (RmwKind::IncWrap | RmwKind::DecWrap, ty) => ty == Type::I32 && target.has(Feature::AtomicWrap),
            (RmwKind::Mul | RmwKind::Nand, _) => false,
            (_, ty) => ty == self.memory_type(ir),
        }
    }

    /// Plain accesses, for memory that no other work-item writes.
    fn unshared(self, b: &mut Builder) -> Values {
        let align = 1 << mem::size_of(b, self.ty).unwrap_or(1).trailing_zeros();
        let read = |b: &mut Builder| b.load(self.ptr, self.ty, align);
        let (new, results) = match self.action {
            Action::Load => return one(read(b)),
            Action::Store(value) => (value, Values::new()),
            Action::Rmw(kind, value) => {
                let old = read(b);
                (combine(b, kind, old, value), one(old))
            }
            Action::Cas { expected, desired } => {
                let old = read(b);
                let old_bits = b.to_bits(old);
                let expected_bits = b.to_bits(expected);
                let matches = b.cmpi(IntPredicate::Eq, old_bits, expected_bits);
                (b.select(matches, desired, old), smallvec![old, matches])
            }
        };
        b.store(new, self.ptr, align);
        results
    }

    /// A relaxed access with fences. Sequential consistency puts its full fence first, as PTX does.
    fn between_fences(self, b: &mut Builder) -> Values {
        if self.ordering.releases() {
            let ordering =
                if self.ordering == Ordering::SeqCst { Ordering::SeqCst } else { Ordering::Release };
            atomic::Fence::create(b, ordering, self.scope);
        }
        let results = Self { ordering: Ordering::Relaxed, ..self }.build(b);
        if self.ordering.acquires() && !results.is_empty() {
            atomic::Fence::create(b, Ordering::Acquire, self.scope);
        }
        results
    }

    /// The same access on the integer with the value's bits.
    fn on_integers(self, b: &mut Builder) -> Values {
        let ty = self.memory_type(b);
        let mut bits = |value| memory_bits(b, value, ty);
        let action = match self.action {
            Action::Load => Action::Load,
            Action::Store(value) => Action::Store(bits(value)),
            Action::Rmw(kind, value) => Action::Rmw(kind, bits(value)),
            Action::Cas { expected, desired } => {
                Action::Cas { expected: bits(expected), desired: bits(desired) }
            }
        };
        let mut results = Self { action, ty, ..self }.build(b);
        if let Some(old) = results.first_mut() {
            *old = b.bits_as(*old, self.ty);
        }
        results
    }

    fn on_integers_in_loop(self, b: &mut Builder, kind: RmwKind, value: Value) -> Value {
        let ty = self.memory_type(b);
        let old = Self { ty, ..self }.update(b, |b, old| {
            let old = b.bits_as(old, self.ty);
            let new = combine(b, kind, old, value);
            memory_bits(b, new, ty)
        });
        b.bits_as(old, self.ty)
    }

    /// Replaces the integer in memory by `change` of it, trying until no other write came between. Gives the old one.
    fn update(self, b: &mut Builder, change: impl FnOnce(&mut Builder, Value) -> Value) -> Value {
        let first = Self { action: Action::Load, ordering: Ordering::Relaxed, ..self }.build(b);
        b.do_while(&first, |b, seen| {
            let action = Action::Cas { expected: seen[0], desired: change(b, seen[0]) };
            let outcome = Self { action, ..self }.build(b);
            (b.not(outcome[1]), one(outcome[0]))
        })[0]
    }

    /// The access as one to the aligned word around it, which leaves the other bytes as they are.
    fn in_word(self, b: &mut Builder) -> Values {
        let field = Field::at(b, self.ptr, self.memory_type(b));
        let word = Self { ptr: field.word, ty: Type::I32, ..self };
        let mut replace = |kind, value| {
            word.update(b, |b, seen| {
                let old = field.read(b, seen, self.ty);
                let new = combine(b, kind, old, value);
                field.write(b, seen, new)
            })
        };
        let seen = match self.action {
            Action::Load => word.build(b)[0],
            Action::Store(value) => {
                replace(RmwKind::Exchange, value);
                return Values::new();
            }
            Action::Rmw(kind @ (RmwKind::And | RmwKind::Or | RmwKind::Xor), value) => {
                let neutral = b.int(Type::I32, if kind == RmwKind::And { -1 } else { 0 });
                Self { action: Action::Rmw(kind, field.write(b, neutral, value)), ..word }.build(b)[0]
            }
            Action::Rmw(kind, value) => replace(kind, value),
            Action::Cas { expected, desired } => {
                let [seen, succeeded] = word.exchange_field(b, field, expected, desired);
                return smallvec![field.read(b, seen, self.ty), succeeded];
            }
        };
        one(field.read(b, seen, self.ty))
    }

    /// Compares and exchanges part of this word. It tries again only if the other bytes were not as guessed.
    fn exchange_field(self, b: &mut Builder, field: Field, expected: Value, desired: Value) -> [Value; 2] {
        let first = Self { action: Action::Load, ordering: Ordering::Relaxed, ..self }.build(b)[0];
        let mut succeeded = first;
        let seen = b.do_while(&[first], |b, guess| {
            let expected_word = field.write(b, guess[0], expected);
            let desired = field.write(b, guess[0], desired);
            let outcome = Self { action: Action::Cas { expected: expected_word, desired }, ..self }.build(b);
            succeeded = outcome[1];
            let if_it_matched = field.write(b, outcome[0], expected);
            let field_matched = b.cmpi(IntPredicate::Eq, if_it_matched, outcome[0]);
            let failed = b.not(succeeded);
            (b.andi(field_matched, failed), one(outcome[0]))
        });
        [seen[0], succeeded]
    }
}

/// The place of a byte or two in an aligned word.
#[derive(Clone, Copy)]
struct Field {
    word: Value,
    shift: Value,
    /// The bits of the word that are not the field's.
    others: Value,
}

impl Field {
    fn at(b: &mut Builder, ptr: Value, ty: Type) -> Self {
        let address = mem::ToInt::build(b, ptr);
        let byte = b.andi(address, 3);
        let back = b.subi(0, byte);
        let word = mem::Offset::build(b, ptr, back, false);
        let byte = b.zext(byte, Type::I32);
        let shift = b.shli(byte, 3);
        let mask = b.shli(if ty == Type::I8 { 0xff } else { 0xffff }, shift);
        Self { word, shift, others: b.not(mask) }
    }

    fn read(self, b: &mut Builder, word: Value, ty: Type) -> Value {
        let bits = b.shrui(word, self.shift);
        b.bits_as(bits, ty)
    }

    fn write(self, b: &mut Builder, word: Value, value: Value) -> Value {
        let bits = memory_bits(b, value, Type::I32);
        let kept = b.andi(word, self.others);
        let placed = b.shli(bits, self.shift);
        b.ori(kept, placed)
    }
}

fn memory_bits(b: &mut Builder, value: Value, ty: Type) -> Value {
    let bits = b.to_bits(value);
    b.zext(bits, ty)
}

/// What `atomic.rmw` stores.
pub(crate) fn combine(b: &mut Builder, kind: RmwKind, old: Value, value: Value) -> Value {
    match kind {
        RmwKind::Exchange => value,
        RmwKind::Add => b.addi(old, value),
        RmwKind::Sub => b.subi(old, value),
        RmwKind::Mul => b.muli(old, value),
        RmwKind::And => b.andi(old, value),
        RmwKind::Or => b.ori(old, value),
        RmwKind::Xor => b.xori(old, value),
        RmwKind::Nand => {
            let both = b.andi(old, value);
            b.not(both)
        }
        RmwKind::MaxS => IntBinary::MaxSI.build(b, old, value),
        RmwKind::MinS => IntBinary::MinSI.build(b, old, value),
        RmwKind::MaxU => IntBinary::MaxUI.build(b, old, value),
        RmwKind::MinU => IntBinary::MinUI.build(b, old, value),
        RmwKind::IncWrap => {
            let wraps = b.cmpi(IntPredicate::Uge, old, value);
            let next = b.addi(old, 1);
            b.select(wraps, 0, next)
        }
        RmwKind::DecWrap => {
            // Zero wraps to the greatest number, which is not below any.
            let previous = b.subi(old, 1);
            b.minui(previous, value)
        }
        RmwKind::AddF => b.addf(old, value),
        RmwKind::SubF => b.subf(old, value),
        RmwKind::MulF => b.mulf(old, value),
        RmwKind::MaxNumF => FloatBinary::MaxNumF.build(b, old, value),
        RmwKind::MinNumF => FloatBinary::MinNumF.build(b, old, value),
        RmwKind::MaximumF => FloatBinary::MaximumF.build(b, old, value),
        RmwKind::MinimumF => FloatBinary::MinimumF.build(b, old, value),
    }
}
