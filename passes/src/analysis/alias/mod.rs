//! Alias and mod/ref analysis: may two accesses touch the same byte, and may an op read or write a place?
//!
//! "No" is a proof; "may" is the answer for all else. Two accesses cannot alias if
//!
//! - they lie at constant offsets from one pointer, and their bytes do not meet;
//! - they are in different address spaces;
//! - their *underlying objects* differ, and are stack slots, globals, managed objects or `noalias` parameters;
//! - their *points-to sets* have no buffer in common, where the launch is known to pass distinct buffers; or
//! - their alias types are unrelated (*type-based alias analysis*).
//!
//! An answer is about one execution of each SSA value. `p[i]` and `p[i + 1]` do not alias, although the second
//! is the first of the next iteration.
//!
//! Alias types form trees, as in LLVM. Two types are unrelated only if they are in the same tree, and neither is,
//! or is an ancestor of, the other; an access without a type may alias any. Like LLVM, we let the addresses speak
//! first, so that punning a type within one visible object works. We go further, and ask the types only about
//! global memory: on the stack and in workgroup memory, one object often hides behind two pointers.

mod address;
mod objects;

use kopt_dialects::mem::{self, Access, Space};
use kopt_dialects::{cf, debug};
use kopt_ir::pass::{Analysis, PassContext};
use kopt_ir::{Attr, Body, Effects, IdMap, Op, Value};

pub use address::Address;
pub(crate) use objects::buffer_of;
pub use objects::{Objects, derived_pointer};

/// The bytes that an access touches.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Location {
    /// Where they start.
    pub ptr: Value,
    /// The same, taken apart.
    pub address: Address,
    /// How many there are, if that is known.
    pub size: Option<u64>,
    /// The access's `#mem.alias_type`.
    pub alias_type: Option<Attr>,
    /// Whether nothing writes them during the launch.
    pub is_constant: bool,
}

impl Location {
    /// `size` bytes at `ptr`, of any type.
    pub fn new(ir: &Body, ptr: Value, size: Option<u64>) -> Self {
        let address = Address::of(ir, ptr);
        Self { ptr, address, size, alias_type: None, is_constant: address.is_read_only() }
    }

    /// The place that `op` accesses and the value that it moves, if it is a load or store that is not volatile.
    pub fn of_plain_access(ir: &Body, op: Op) -> Option<(Self, Value)> {
        let (ptr, value, flags, alias_type) = if let Some(load) = ir.cast::<mem::Load>(op) {
            (load.ptr(ir), load.result(ir), load.flags(ir), load.alias_type(ir))
        } else {
            let store = ir.cast::<mem::Store>(op)?;
            (store.ptr(ir), store.value(ir), store.flags(ir) - Access::INVARIANT, store.alias_type(ir))
        };
        if flags.contains(Access::VOLATILE) {
            return None;
        }
        let plain = Self::new(ir, ptr, mem::size_of(ir, ir.ty(value)));
        let is_constant = ir.is::<mem::Load>(op) && (plain.is_constant || flags.contains(Access::INVARIANT));
        Some((Self { alias_type, is_constant, ..plain }, value))
    }

    /// This place, with only those facts that also hold of `other`, for an access that stands for both.
    pub fn generalized(self, other: Self) -> Self {
        let alias_type = if self.alias_type == other.alias_type { self.alias_type } else { None };
        Self { alias_type, is_constant: self.is_constant && other.is_constant, ..self }
    }
}

/// The memory that an op may read, or write.
enum Footprint {
    Nothing,
    Only(Location),
    Anything,
}

impl Footprint {
    /// An op that orders accesses counts as both reading and writing everything: other work-items may do so then.
    fn of(ir: &Body, op: Op, wanted: Effects) -> Self {
        let effects = ir.effects(op);
        if ir.is::<debug::Assert>(op) || ir.is::<debug::Assume>(op) || ir.is::<cf::Assert>(op) {
            return Self::Nothing;
        } else if effects.intersects(Effects::OTHER | Effects::FREE) {
            return Self::Anything;
        } else if !effects.contains(wanted) {
            return Self::Nothing;
        }
        if let Some((location, _)) = Location::of_plain_access(ir, op) {
            Self::Only(location)
        } else if let Some(copy) = ir.cast::<mem::Copy>(op) {
            let ptr = if wanted == Effects::READ { copy.from(ir) } else { copy.to(ir) };
            Self::Only(Location::new(ir, ptr, ir.const_u64(copy.size(ir))))
        } else if let Some(fill) = ir.cast::<mem::Fill>(op) {
            Self::Only(Location::new(ir, fill.ptr(ir), ir.const_u64(fill.size(ir))))
        } else {
            Self::Anything
        }
    }
}

/// Answers alias and mod/ref questions about one body. Its answers stay right while ops are moved, added or erased.
pub struct Aliases {
    objects: IdMap<Value, Objects>,
}

impl Analysis for Aliases {
    fn compute(ir: &Body, _: &PassContext) -> Self {
        Self::new(ir)
    }
}

impl Aliases {
    /// Analyzes `ir`. That takes no time unless it is a kernel with distinct buffers.
    pub fn new(ir: &Body) -> Self {
        Self { objects: objects::points_to(ir) }
    }

    /// What `ptr` may point into.
    pub fn objects(&self, ptr: Value) -> Objects {
        if self.objects[ptr] == Objects::NONE { Objects::ANY } else { self.objects[ptr] }
    }

    /// Whether `first` and `second` may have a byte in common.
    pub fn may_alias(&self, ir: &Body, first: &Location, second: &Location) -> bool {
        first.address.may_overlap(ir, first.size, second.address, second.size)
            && self.objects(first.ptr).intersects(self.objects(second.ptr))
            && !are_apart_by_type(ir, first, second)
    }

    /// The "mod" question: a test of whether `op` may change a place.
    pub fn may_write<'a>(&'a self, ir: &'a Body, op: Op) -> impl Fn(&Location) -> bool + 'a {
        let footprint = Footprint::of(ir, op, Effects::WRITE);
        move |location| !location.is_constant && self.covers(ir, &footprint, location)
    }

    /// The "ref" question: a test of whether `op` may read a place.
    pub fn may_read<'a>(&'a self, ir: &'a Body, op: Op) -> impl Fn(&Location) -> bool + 'a {
        let footprint = Footprint::of(ir, op, Effects::READ);
        move |location| self.covers(ir, &footprint, location)
    }

    fn covers(&self, ir: &Body, footprint: &Footprint, location: &Location) -> bool {
        match footprint {
            Footprint::Nothing => false,
            Footprint::Only(touched) => self.may_alias(ir, touched, location),
            Footprint::Anything => true,
        }
    }
}

fn are_apart_by_type(ir: &Body, first: &Location, second: &Location) -> bool {
    let (Some(ours), Some(theirs)) = (first.alias_type, second.alias_type) else { return false };
    let ancestors = |ty: Attr| {
        std::iter::successors(Some(ty), |ty| Some(ty.as_dialect(ir, &mem::ALIAS_TYPE)?.get(1)?.attr()))
    };
    [first, second].iter().all(|location| location.address.space == Space::Global)
        && !first.address.has_same_object(ir, second.address)
        && ancestors(ours).last() == ancestors(theirs).last()
        && !ancestors(ours).any(|ty| ty == theirs)
        && !ancestors(theirs).any(|ty| ty == ours)
}
