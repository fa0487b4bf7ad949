//! The functions that the heap's ops become calls of. Each takes the kernel state last.
//!
//! A work-item lists the managed objects that it makes, and frees them when it ends. Once one of them may have left it,
//! it keeps all but the `temporary` ones.

use kopt_dialects::arith::IntPredicate::{Eq, Ne, Ult};
use kopt_dialects::atomic::Ordering;
use kopt_dialects::launch::Source;
use kopt_dialects::mem::{self, Space};
use kopt_dialects::{Build, func, num};
use kopt_ir::{Attr, Body, Builder, Loc, Point, Type, Value, Values};
use smallvec::smallvec;

use super::super::state::State;
use super::allocator::{self, Heap, NUMBER, TEMPORARY};

/// The private global with the number of the work-item's last managed block, and whether it keeps them.
pub(super) const OBJECTS: &str = "kopt.heap.objects";
const KEEPS: i64 = 8;
/// The loops of the allocator are inlined in at most so many places.
const MOST_COPIES: usize = 4;

/// What a call of [`Routine::Allocate`] says of its object.
#[derive(Clone, Copy)]
pub(super) enum Life {
    UntilFreed = -1,
    Managed = 0,
    Temporary = 1,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Routine {
    /// From a size to the number of a block, or 0. Unlike its caller it needs no private pointer, which not every target
    /// can pass to a function that stays one.
    Take,
    /// From a size and a [`Life`] to an object, or null. Only with `lists` is any managed.
    Allocate { lists: bool },
    /// Takes an object's address as a number.
    Free,
    /// The write barrier. It takes an address that is written and where to, as numbers.
    Share,
    /// The same for a copy: where from, how many bytes and where to.
    ShareBytes,
    /// Frees what the work-item does not keep.
    Release,
}

impl Routine {
    fn name(self) -> &'static str {
        match self {
            Self::Take => "kopt.heap.take",
            Self::Allocate { .. } => "kopt.heap.allocate",
            Self::Free => "kopt.heap.free",
            Self::Share => "kopt.heap.share",
            Self::ShareBytes => "kopt.heap.share_bytes",
            Self::Release => "kopt.heap.release",
        }
    }

    fn results(self, ir: &Body) -> Vec<Type> {
        match self {
            Self::Take => vec![Type::I64],
            Self::Allocate { .. } => vec![Space::Global.ptr(ir)],
            _ => Vec::new(),
        }
    }

    pub(super) fn call(self, b: &mut Builder, args: &[Value], state: State) -> Values {
        let args = [args, &[state.field(b, 0)]].concat();
        let name = b.ident(self.name());
        let results = self.results(b);
        func::Call::create(b, name, &args, &results).results(b).to_vec()
    }

    /// Adds the function, which code will come to call from so many `places`.
    pub(super) fn define(self, module: &mut Body, places: usize) {
        if let Self::Allocate { .. } = self {
            Self::Take.define(module, places);
        }
        let inputs = match self {
            Self::Allocate { .. } | Self::Share => vec![Type::I64; 2],
            Self::Take | Self::Free => vec![Type::I64],
            Self::ShareBytes => vec![Space::Generic.ptr(module), Type::I64, Type::I64],
            Self::Release => Vec::new(),
        };
        let ty = Type::function(module, &inputs, &self.results(module));
        let name = module.ident(self.name());
        let function = *func::Func::create(&mut at_end(module), name, ty);
        module.set_private(function, true);
        module.mark_not_convergent(function);
        if matches!(self, Self::Take | Self::Free) && places > MOST_COPIES {
            module.set_named_attr(function, "no_inline", Some(Attr::unit(module)));
        }
        module.edit_body(function, |ir, _| {
            let entry = ir.append_block(ir.root_region(), &inputs);
            let args = ir.args(entry).to_vec();
            ir.append_param(Space::Global.ptr(ir), Some(Source::State.in_dict(ir, None)), Loc::UNKNOWN);
            let state = State::of(ir);
            let b = &mut Builder::at_end(ir, entry, Loc::UNKNOWN);
            let heap = Heap::of(b, state);
            let mut results = Values::new();
            match self {
                Self::Take => results.push(heap.allocate(b, args[0])),
                Self::Allocate { lists } => {
                    let number = Self::Take.call(b, &args[..1], state)[0];
                    results.push(hand_out(b, heap, number, lists.then_some(args[1])));
                }
                Self::Free => free(b, heap, args[0]),
                Self::Share => if_outside(b, heap, args[1], |b| share(b, heap, args[0])),
                Self::ShareBytes => if_outside(b, heap, args[2], |b| share_bytes(b, heap, args[0], args[1])),
                Self::Release => release(b, heap),
            }
            func::Return::build(b, &results);
        });
    }
}

fn at_end(module: &mut Body) -> Builder<'_> {
    let end = Point::End(module.entry().expect("a module's block"));
    Builder::new(module, end, Loc::UNKNOWN)
}

pub(super) fn define_objects(module: &mut Body) {
    let name = module.ident(OBJECTS);
    let global = *mem::Global::create(&mut at_end(module), name, Space::Private, 16, 8);
    module.set_private(global, true);
}

fn own_word(b: &mut Builder, offset: i64) -> Value {
    let name = b.ident(OBJECTS);
    let private = Space::Private.ptr(b);
    let objects = mem::AddressOf::build(b, name, private);
    b.offset(objects, offset)
}

/// The object in the block of this `number`, or null for 0.
fn hand_out(b: &mut Builder, heap: Heap, number: Value, life: Option<Value>) -> Value {
    let is_found = b.cmpi(Ne, number, 0);
    let global = Space::Global.ptr(b);
    let on_success = |b: &mut Builder| {
        if let Some(life) = life {
            let is_manual = b.cmpi(Eq, life, Life::UntilFreed as i64);
            // Any work-item may come to hold such an object, and so what is stored in it.
            let expose = |b: &mut Builder| {
                let flag = heap.shared_flag(b);
                allocator::raise_flag(b, flag);
                smallvec![]
            };
            let list = |b: &mut Builder| {
                let last = own_word(b, 0);
                let previous = b.load(last, Type::I64, 8);
                let mark = b.muli(life, TEMPORARY);
                let marked = b.ori(previous, mark);
                let link = heap.link(b, number);
                allocator::write(b, marked, link);
                b.store(number, last, 8);
                smallvec![]
            };
            b.if_else(is_manual, &[], expose, list);
        }
        smallvec![heap.object(b, number)]
    };
    b.if_else(is_found, &[global], on_success, |b| smallvec![b.zero(global)])[0]
}

/// Null, a stack slot and an object of another queue's heap are left alone.
fn free(b: &mut Builder, heap: Heap, address: Value) {
    let is_here = heap.holds(b, address);
    b.if_then(is_here, |b| {
        let number = heap.block_of(b, address);
        heap.free(b, number);
    });
}

/// While no object was ever shared, each one that a work-item can reach is its own.
fn if_outside(b: &mut Builder, heap: Heap, address: Value, then: impl FnOnce(&mut Builder)) {
    let is_in_heap = heap.holds(b, address);
    let ask = |b: &mut Builder| {
        let flag = heap.shared_flag(b);
        let flag = allocator::read(b, flag, Ordering::Relaxed);
        smallvec![b.cmpi(Ne, flag, 0)]
    };
    let is_outside = b.if_else(is_in_heap, &[Type::I1], ask, |b| smallvec![b.bool(true)])[0];
    b.if_then(is_outside, then);
}

fn share(b: &mut Builder, heap: Heap, address: Value) {
    let is_object = heap.holds(b, address);
    b.if_then(is_object, |b| {
        let keeps = own_word(b, KEEPS);
        let one = b.int(Type::I64, 1);
        b.store(one, keeps, 8);
        let flag = heap.shared_flag(b);
        allocator::raise_flag(b, flag);
    });
}

/// Takes each word that is an address in the heap for a reference, as a conservative collector does.
fn share_bytes(b: &mut Builder, heap: Heap, from: Value, size: Value) {
    let end = b.andi(size, -8);
    let has_words = b.cmpi(Ne, end, 0);
    b.if_then(has_words, |b| {
        let start = b.int(Type::I64, 0);
        b.do_while(&[start], |b, state| {
            let place = b.offset(from, state[0]);
            let word = b.load(place, Type::I64, 1);
            let word = num::Freeze::build(b, word);
            share(b, heap, word);
            let next = b.addi(state[0], 8);
            (b.cmpi(Ult, next, end), smallvec![next])
        });
    });
}

fn release(b: &mut Builder, heap: Heap) {
    let [last, keeps] = [0, KEEPS].map(|offset| {
        let word = own_word(b, offset);
        b.load(word, Type::I64, 8)
    });
    let has_objects = b.cmpi(Ne, last, 0);
    b.if_then(has_objects, |b| {
        b.do_while(&[last], |b, state| {
            let link = heap.link(b, state[0]);
            let link = allocator::read(b, link, Ordering::Relaxed);
            let is_temporary = b.cmpi(Ult, NUMBER, link);
            let is_unshared = b.cmpi(Eq, keeps, 0);
            let is_garbage = b.ori(is_temporary, is_unshared);
            b.if_then(is_garbage, |b| heap.free(b, state[0]));
            let next = b.andi(link, NUMBER);
            (b.cmpi(Ne, next, 0), smallvec![next])
        });
    });
}
