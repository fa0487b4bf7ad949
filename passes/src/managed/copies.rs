//! Which pointers of a function lead into the device's copies of the host's objects.

use indexmap::IndexSet;
use kopt_dialects::mem::{self, Space};
use kopt_ir::{Body, Def, Ident, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::analysis::{Address, derived_pointer};

/// The bytes of a copy before its object.
const HEADER: i64 = 16;
/// A copy of at most this many bytes has no element to write: it is a header, a length and an address.
const EMPTY: u64 = 32;

pub(super) struct Copies {
    /// The address of each copy that holds something.
    addresses: FxHashMap<Value, Ident>,
    /// The pointers that may lead into one of those.
    inside: FxHashSet<Value>,
}

/// The copies that a pointer may lead into.
pub(super) enum Targets {
    /// One of these, or else other memory.
    Among(IndexSet<Ident>),
    /// Surely one, or perhaps one that has no name here.
    Unchecked,
}

impl Copies {
    /// `sizes` has all copies of the module.
    pub(super) fn of(ir: &Body, sizes: &FxHashMap<Ident, u64>) -> Self {
        let addresses: FxHashMap<_, _> = ir
            .find_all::<mem::AddressOf>()
            .into_iter()
            .map(|address| (address.result(ir), address.symbol(ir)))
            .filter(|(_, name)| sizes.get(name).is_some_and(|&size| size != EMPTY))
            .collect();
        let mut inside = FxHashSet::default();
        let mut pending: Vec<_> = addresses.keys().copied().collect();
        while let Some(ptr) = pending.pop() {
            if inside.insert(ptr) {
                pending.extend(ir.uses(ptr).filter_map(|operand| derived_pointer(ir, operand)));
            }
        }
        // What a copy points at is a copy too.
        let mut pending: Vec<_> =
            inside.iter().copied().filter(|&ptr| is_named(ir, &addresses, ptr)).collect();
        while let Some(ptr) = pending.pop() {
            for load in ir.users(ptr).filter_map(|user| ir.cast::<mem::Load>(user)) {
                let mut derived = vec![load.result(ir)];
                while let Some(ptr) = derived.pop() {
                    if Space::of(ir, ptr) == Some(Space::Generic) && inside.insert(ptr) {
                        pending.push(ptr);
                        derived.extend(ir.uses(ptr).filter_map(|operand| derived_pointer(ir, operand)));
                    }
                }
            }
        }
        Self { addresses, inside }
    }

    /// Whether `ptr` is visibly a reference to the object of a copy.
    pub(super) fn is_start(&self, ir: &Body, ptr: Value) -> bool {
        let (base, offset) = mem::base_and_offset(ir, ptr);
        offset == HEADER && self.addresses.contains_key(&base)
    }

    pub(super) fn targets(&self, ir: &Body, ptr: Value) -> Targets {
        if is_named(ir, &self.addresses, ptr) {
            return Targets::Unchecked;
        }
        let mut names = IndexSet::new();
        let mut seen = FxHashSet::default();
        let mut pending = vec![ptr];
        while let Some(ptr) = pending.pop() {
            if !self.inside.contains(&ptr) || !seen.insert(ptr) {
                continue;
            }
            match (self.addresses.get(&ptr), ir.origin(ptr)) {
                (Some(&name), _) => _ = names.insert(name),
                (_, Def::Arg(block, at)) => {
                    pending.extend(ir.incoming(block).map(|edge| ir.edge_args(edge)[at]))
                }
                (_, Def::Result(op, _)) if !ir.is::<mem::Load>(op) => pending.extend(ir.operands(op)),
                _ => return Targets::Unchecked,
            }
        }
        Targets::Among(names)
    }
}

fn is_named(ir: &Body, addresses: &FxHashMap<Value, Ident>, ptr: Value) -> bool {
    addresses.contains_key(&Address::of(ir, ptr).object)
}
