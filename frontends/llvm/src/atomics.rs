//! Fences, and atomic accesses that both read and write.

use kopt_dialects::arith::IntPredicate;
use kopt_dialects::atomic::{self, Ordering, Scope};
use kopt_dialects::{Build, num};
use kopt_ir::{Attr, Builder, Type, Value, Values};

use super::Supported;
use super::floats::{Extreme, extreme_number};
use super::function::Function;
use super::source::{Atomicity, Layout, Opcode, RmwOperation, Val};

const ORDERING: &str = "this atomic ordering";

impl<V: Val> Function<'_, '_, V> {
    pub(super) fn scope(&self, access: V) -> Scope {
        self.module.scopes.get(&access.sync_scope()).copied().unwrap_or(Scope::System)
    }

    /// The ordering of a load or store of type `ty`, if it is atomic. `unordered` asks only that a value is not torn,
    /// and none of up to 8 bytes is.
    pub(super) fn access_ordering(&self, access: V, ty: V::Ty) -> Supported<Option<Ordering>> {
        match access.atomicity().ok_or(ORDERING)? {
            Atomicity::Unordered if self.module.types.layout.size(ty) > 8 => {
                self.check_atomic(access, ty).map(|()| Some(Ordering::Relaxed))
            }
            Atomicity::Plain | Atomicity::Unordered => Ok(None),
            Atomicity::Ordered(ordering) => self.check_atomic(access, ty).map(|()| Some(ordering)),
        }
    }

    /// Our atomic ops take a whole value at a multiple of its size.
    fn check_atomic(&self, access: V, ty: V::Ty) -> Supported<()> {
        let types = &self.module.types;
        if types.is_narrow_pointer(ty) {
            Err("a pointer in memory whose address space is not 64 bits wide".into())
        } else if u64::from(access.alignment()) < types.layout.size(ty) {
            Err(format!("an atomic access of {ty} at an address that is not a multiple of its size").into())
        } else {
            Ok(())
        }
    }

    /// `fence`, `cmpxchg` or `atomicrmw`.
    pub(super) fn atomic(&mut self, source: V) -> Supported<Values> {
        let scope = self.scope(source);
        if source.opcode() == Opcode::Fence {
            atomic::Fence::build(&mut self.b, ordering(source.atomicity())?, scope);
            return Ok(Values::new());
        }
        self.check_atomic(source, source.operand(1).ty())?;
        let ptr = self.address(source.operand(0))?;
        let value = self.value(source.operand(1))?;
        if source.opcode() == Opcode::CmpXchg {
            let [success, failure] = source.exchange_atomicities().map(ordering);
            let ordering = match (success?, failure?) {
                (Ordering::Release, Ordering::Acquire) => Ordering::AcqRel,
                (success, failure) => success.max(failure),
            };
            let desired = self.value(source.operand(2))?;
            return Ok(atomic::Cas::build(&mut self.b, ptr, value, desired, ordering, scope)
                .into_iter()
                .collect());
        }
        let is_for_nvptx = self.module.triple.starts_with("nvptx");
        let b = &mut self.b;
        let ordering = ordering(source.atomicity())?;
        let combine: fn(&mut Builder, Value, Value) -> Value = match source
            .rmw_operation()
            .ok_or("this atomic operation")?
        {
            RmwOperation::Kind(kind) => {
                let update = atomic::Rmw::create(b, kind, ptr, value, ordering, scope);
                if kind == atomic::RmwKind::AddF && b.ty(value) == Type::F32 && is_for_nvptx {
                    let unit = Attr::unit(b);
                    b.set_attr(*update, atomic::MAY_FLUSH, unit);
                }
                return Ok(Values::from_elem(update.old(b), 1));
            }
            RmwOperation::SubIfFits => subtract_if_fits,
            RmwOperation::SubSaturating => {
                |b, old, value| num::Saturating::build(b, num::Checked::SubU, old, value)
            }
            RmwOperation::MinimumNumber => |b, old, value| extreme_number(b, Extreme::Minimum, old, value),
            RmwOperation::MaximumNumber => |b, old, value| extreme_number(b, Extreme::Maximum, old, value),
        };
        let ty = b.ty(value);
        let first = atomic::Load::build(b, ptr, ty, Ordering::Relaxed, scope);
        Ok(b.do_while(&[first], |b, old| {
            let new = combine(b, old[0], value);
            let [seen, done] = atomic::Cas::build(b, ptr, old[0], new, ordering, scope);
            (b.not(done), Values::from_elem(seen, 1))
        }))
    }
}

fn subtract_if_fits(b: &mut Builder, old: Value, value: Value) -> Value {
    let fits = b.cmpi(IntPredicate::Uge, old, value);
    let less = b.subi(old, value);
    b.select(fits, less, old)
}

/// The ordering of an op that is always atomic.
fn ordering(atomicity: Option<Atomicity>) -> Supported<Ordering> {
    match atomicity {
        Some(Atomicity::Ordered(ordering)) => Ok(ordering),
        _ => Err(ORDERING.into()),
    }
}
