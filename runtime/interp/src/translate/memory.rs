//! Steps that touch memory.

use kopt_dialects::atomic::{Ordering, Scope};
use kopt_dialects::mem;
use kopt_ir::{Ident, Type, Value};

use super::{Translated, Translator, Unsupported};
use crate::code::{Inst, Memory, Mode, Padding, Regs, Role};

/// What a load or a store claims about itself, which the sanitizer holds it to.
#[derive(Clone, Copy, Debug)]
pub struct Access {
    /// `None` for the size of the value.
    align: Option<u64>,
    kind: Kind,
}

#[derive(Clone, Copy, Debug)]
enum Kind {
    Plain,
    Volatile,
    Atomic { ordering: Ordering, scope: Scope, role: Role },
}

impl Access {
    /// An ordinary access, at an address that is a multiple of `align`, a power of two.
    pub fn plain(align: u64) -> Self {
        Self { align: Some(align), kind: Kind::Plain }
    }

    /// The same, but volatile.
    pub fn volatile(align: u64) -> Self {
        Self { align: Some(align), kind: Kind::Volatile }
    }

    /// An atomic access, at a multiple of the value's size.
    pub fn atomic(ordering: Ordering, scope: Scope) -> Self {
        Self { align: None, kind: Kind::Atomic { ordering, scope, role: Role::Alone } }
    }

    /// Either half of a read-modify-write. No other work-item runs between the two.
    pub(crate) fn update(ordering: Ordering, scope: Scope) -> Self {
        Self { align: None, kind: Kind::Atomic { ordering, scope, role: Role::Update } }
    }

    /// The same, of a compare-exchange.
    pub(crate) fn compare_exchange(ordering: Ordering, scope: Scope) -> Self {
        Self { align: None, kind: Kind::Atomic { ordering, scope, role: Role::CompareExchange } }
    }

    /// The same, of one that takes the guard of an initializer.
    pub(crate) fn claim(ordering: Ordering, scope: Scope) -> Self {
        Self { align: None, kind: Kind::Atomic { ordering, scope, role: Role::Claim } }
    }

    fn align(self, value: Regs) -> u32 {
        capped(self.align.unwrap_or(value.bytes().next_power_of_two()))
    }

    fn mode(self, orders: fn(Ordering) -> bool) -> Mode {
        match self.kind {
            Kind::Plain => Mode::Plain,
            Kind::Volatile => Mode::Volatile,
            Kind::Atomic { ordering, scope, role } => {
                Mode::Atomic { scope: within_device(scope), orders: orders(ordering), role }
            }
        }
    }
}

/// The host does nothing during a launch, so the system is the device.
fn within_device(scope: Scope) -> Scope {
    scope.min(Scope::Device)
}

/// `align` as instructions hold it.
fn capped(align: u64) -> u32 {
    align.clamp(1, 1 << 30) as u32
}

impl Translator<'_, '_> {
    /// The number, vector or pointer of the type `ty` that is at `address`.
    pub fn load(&mut self, address: Regs, ty: Type, access: Access) -> Translated<Regs> {
        let to = self.fresh_of(ty)?;
        self.load_to(to, address, access);
        Ok(to)
    }

    pub(super) fn load_to(&mut self, to: Regs, address: Regs, access: Access) {
        let mode = access.mode(Ordering::acquires);
        self.push(Inst::Load { to, address: address.first, align: access.align(to), mode });
    }

    /// Writes `value`, which may be a vector, to `address`.
    pub fn store(&mut self, value: Regs, address: Regs, access: Access) {
        self.store_padded(value, address, access, Padding::AsLoaded);
    }

    pub(crate) fn store_padded(&mut self, from: Regs, address: Regs, access: Access, padding: Padding) {
        let mode = access.mode(Ordering::releases);
        self.push(Inst::Store { from, address: address.first, align: access.align(from), mode, padding });
    }

    /// How much of `value` may be padding when it is stored.
    pub(crate) fn padding(&self, value: Value) -> Padding {
        if self.ir.def::<mem::Undef>(value).is_some() {
            Padding::All
        } else if self.ir.ty(value).as_vector(self.ir).is_some() {
            Padding::SomeLanes
        } else {
            Padding::AsLoaded
        }
    }

    /// An atomic read-modify-write: stores what `change` computes from the `ty` at `address`, and gives the old value.
    pub fn update(
        &mut self,
        address: Regs,
        ty: Type,
        ordering: Ordering,
        scope: Scope,
        change: impl FnOnce(&mut Self, Regs) -> Translated<Regs>,
    ) -> Translated<Regs> {
        let access = Access::update(ordering, scope);
        let old = self.load(address, ty, access)?;
        let new = change(self, old)?;
        self.store(new, address, access);
        Ok(old)
    }

    /// Copies `size` bytes between addresses that are multiples of `align`.
    pub(crate) fn copy(&mut self, from: Regs, to: Regs, size: Regs, align: u64, may_overlap: bool) {
        self.push(Inst::Copy {
            to: to.first,
            from: from.first,
            size: size.first,
            align: capped(align),
            may_overlap,
        });
    }

    pub(crate) fn fill(&mut self, to: Regs, byte: Regs, size: Regs, align: u64) {
        self.push(Inst::Fill { to: to.first, byte: byte.first, size: size.first, align: capped(align) });
    }

    /// What `atomic.fence` does.
    pub fn fence(&mut self, ordering: Ordering, scope: Scope) {
        self.push(Inst::Fence {
            scope: within_device(scope),
            acquires: ordering.acquires(),
            releases: ordering.releases(),
        });
    }

    /// The address of `size` uninitialized bytes, which messages call `text`.
    pub(crate) fn allocate(&mut self, size: Regs, kind: Memory, text: &str) -> Regs {
        let label = self.linker.label(text.to_owned(), self.out.loc);
        self.emit(64, |to| Inst::Allocate { to, size: size.first, kind, label })
    }

    /// The address of the global or function `name`.
    pub(crate) fn address_of(&mut self, name: Ident) -> Translated<Regs> {
        let (module, symbol) = self.symbol(name)?;
        let global = self.linker.global(module, symbol).ok_or(Unsupported)?;
        Ok(self.emit(64, |to| Inst::AddressOf { to, global }))
    }

    pub(crate) fn grid_workspace(&mut self) -> Regs {
        let global = self.linker.grid_workspace();
        self.emit(64, |to| Inst::AddressOf { to, global })
    }

    pub(crate) fn dynamic_workgroup_memory(&mut self) -> Regs {
        let global = self.linker.dynamic_workgroup_memory();
        self.emit(64, |to| Inst::AddressOf { to, global })
    }
}
