//! Which pointers of a function lead into the device's copies of the host's objects.

use indexmap::{IndexMap, IndexSet};
use kopt_dialects::arith::IntPredicate;
use kopt_dialects::mem::{self, Space, host_objects};
use kopt_dialects::{Build, func};
use kopt_ir::{Attr, Body, Builder, Def, Ident, Loc, Point, SymbolTable, Type, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use super::guard_host_objects::leaves_sight;
use crate::analysis::{Address, derived_pointer};

/// The bytes of a copy before its object.
const HEADER: i64 = 16;

/// The globals of a module that are copies.
pub(super) struct Globals {
    all: FxHashSet<Ident>,
    /// Those that are mutable, each with its size.
    pub mutable: IndexMap<Ident, u64>,
}

impl Globals {
    pub(super) fn of(module: &Body) -> Self {
        let mut copies = module.find_all::<mem::Global>();
        copies.retain(|global| module.attr(**global, host_objects::COPY).is_some());
        let all = copies.iter().map(|copy| copy.sym_name(module)).collect();
        copies.retain(|copy| module.attr(**copy, host_objects::IMMUTABLE).is_none());
        Self { all, mutable: copies.iter().map(|copy| (copy.sym_name(module), copy.size(module))).collect() }
    }

    /// The mutable ones that a pointer of unknown origin may lead into.
    pub(super) fn lost(&self, module: &Body) -> Vec<Ident> {
        if self.mutable.is_empty() {
            return Vec::new();
        }
        let symbols = SymbolTable::of(module);
        let mut roots = Vec::new();
        for (_, ir) in module.bodies() {
            roots.extend(Copies::of(ir, self).lost(ir).filter_map(|name| symbols.get(name)));
        }
        let reached = symbols.reachable(module, roots);
        let is_reached = |name: &Ident| symbols.get(*name).is_some_and(|op| reached.contains(&op));
        self.mutable.keys().copied().filter(is_reached).collect()
    }

    /// Builds whether the number `address` is in one of the mutable copies `names`.
    pub(super) fn contain(&self, b: &mut Builder, names: &[Ident], address: Value) -> Value {
        let global = Space::Global.ptr(b);
        let never = b.bool(false);
        names.iter().fold(never, |so_far, name| {
            let start = mem::AddressOf::build(b, *name, global);
            let start = mem::ToInt::build(b, start);
            let distance = b.subi(address, start);
            let is_inside = b.cmpi(IntPredicate::Ult, distance, self.mutable[name].cast_signed());
            b.ori(so_far, is_inside)
        })
    }

    /// Adds the function `symbol`, which says that for the number that it is given.
    pub(super) fn define_test(&self, module: &mut Body, symbol: Ident, names: &[Ident]) {
        /// The test for more copies than this is not repeated at each write.
        const MOST_INLINED: usize = 8;
        let ty = Type::function(module, &[Type::I64], &[Type::I1]);
        let end = Point::End(module.entry().expect("a module's block"));
        let function = *func::Func::create(&mut Builder::new(module, end, Loc::UNKNOWN), symbol, ty);
        module.set_private(function, true);
        module.mark_not_convergent(function);
        if names.len() > MOST_INLINED {
            module.set_named_attr(function, "no_inline", Some(Attr::unit(module)));
        }
        module.edit_body(function, |ir, _| {
            let entry = ir.append_block(ir.root_region(), &[Type::I64]);
            let address = ir.args(entry)[0];
            let b = &mut Builder::at_end(ir, entry, Loc::UNKNOWN);
            let is_inside = self.contain(b, names, address);
            func::Return::build(b, &[is_inside]);
        });
    }
}

/// The pointers of one function.
pub(super) struct Copies {
    /// The address of each copy.
    addresses: FxHashMap<Value, Ident>,
    /// The pointers that may lead into one that is mutable.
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
    pub(super) fn of(ir: &Body, globals: &Globals) -> Self {
        let addresses: FxHashMap<_, _> = ir
            .find_all::<mem::AddressOf>()
            .into_iter()
            .map(|address| (address.result(ir), address.symbol(ir)))
            .filter(|(_, name)| globals.all.contains(name))
            .collect();
        let mut inside = FxHashSet::default();
        let mut pending: Vec<_> = addresses.keys().copied().collect();
        pending.retain(|address| globals.mutable.contains_key(&addresses[address]));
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

    /// Whether `ptr` may lead into a mutable copy.
    pub(super) fn may_hold(&self, ptr: Value) -> bool {
        self.inside.contains(&ptr)
    }

    /// Whether `ptr` is visibly a reference to the object of a copy.
    pub(super) fn is_start(&self, ir: &Body, ptr: Value) -> bool {
        let (base, offset) = mem::base_and_offset(ir, ptr);
        offset == HEADER && self.addresses.contains_key(&base)
    }

    /// The copies that the function names, if a pointer into a mutable one may go where it is not followed.
    pub(super) fn lost(&self, ir: &Body) -> impl Iterator<Item = Ident> {
        let is_unfollowed = |it| Space::of(ir, it) == Some(Space::Generic) && !self.inside.contains(&it);
        let reads_pointers = |ptr, user| {
            ir.cast(user).is_some_and(|copy: mem::Copy| copy.from(ir) == ptr)
                || ir.cast(user).is_some_and(|load: mem::Load| is_unfollowed(load.result(ir)))
        };
        let is_lost =
            |&ptr: &Value| leaves_sight(ir, ptr) || ir.users(ptr).any(|user| reads_pointers(ptr, user));
        self.inside.iter().any(is_lost).then(|| self.addresses.values().copied()).into_iter().flatten()
    }

    pub(super) fn targets(&self, ir: &Body, ptr: Value) -> Targets {
        if self.may_hold(ptr) && is_named(ir, &self.addresses, ptr) {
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
