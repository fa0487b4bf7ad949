//! Fences, and atomic accesses that both read and write.

use kopt_dialects::arith::IntPredicate;
use kopt_dialects::atomic::{self, Ordering, RmwKind, Scope};
use kopt_dialects::{Build, num};
use kopt_ir::Values;

use super::Supported;
use super::api::{Opcode, Val};
use super::function::Function;

/// In the order of LLVM's numbers. The two that subtract conditionally have no counterpart.
const RMW_KINDS: [Option<RmwKind>; 21] = {
    use RmwKind::*;
    [
        Some(Exchange),
        Some(Add),
        Some(Sub),
        Some(And),
        Some(Nand),
        Some(Or),
        Some(Xor),
        Some(MaxS),
        Some(MinS),
        Some(MaxU),
        Some(MinU),
        Some(AddF),
        Some(SubF),
        Some(MaxNumF),
        Some(MinNumF),
        Some(IncWrap),
        Some(DecWrap),
        None,
        None,
        Some(MaximumF),
        Some(MinimumF),
    ]
};
const SATURATING_SUB: u32 = 18;

impl Function<'_, '_> {
    pub(super) fn scope(&self, access: Val) -> Scope {
        self.module.scopes.get(&access.sync_scope()).copied().unwrap_or(Scope::System)
    }

    /// `fence`, `cmpxchg` or `atomicrmw`.
    pub(super) fn atomic(&mut self, source: Val) -> Supported<Values> {
        let scope = self.scope(source);
        let relaxed = |number| ordering(number).unwrap_or(Ordering::Relaxed);
        if source.opcode() == Opcode::Fence {
            atomic::Fence::build(&mut self.b, relaxed(source.ordering()), scope);
            return Ok(Values::new());
        }
        let ptr = self.address(source.operand(0))?;
        let value = self.value(source.operand(1))?;
        if source.opcode() == Opcode::CmpXchg {
            let ordering = match (relaxed(source.success_ordering()), relaxed(source.failure_ordering())) {
                (Ordering::Release, Ordering::Acquire) => Ordering::AcqRel,
                (success, failure) => success.max(failure),
            };
            let desired = self.value(source.operand(2))?;
            return Ok(atomic::Cas::build(&mut self.b, ptr, value, desired, ordering, scope)
                .into_iter()
                .collect());
        }
        let b = &mut self.b;
        let ordering = relaxed(source.ordering());
        let operation = source.rmw_operation();
        let old = match RMW_KINDS.get(operation as usize).ok_or("this atomic operation")? {
            Some(kind) => atomic::Rmw::build(b, *kind, ptr, value, ordering, scope),
            None => {
                let ty = b.ty(value);
                let first = atomic::Load::build(b, ptr, ty, Ordering::Relaxed, scope);
                b.do_while(&[first], |b, old| {
                    let fits = b.cmpi(IntPredicate::Uge, old[0], value);
                    let less = num::Saturating::build(b, num::Checked::SubU, old[0], value);
                    let new = if operation == SATURATING_SUB { less } else { b.select(fits, less, old[0]) };
                    let [seen, done] = atomic::Cas::build(b, ptr, old[0], new, ordering, scope);
                    (b.not(done), Values::from_elem(seen, 1))
                })[0]
            }
        };
        Ok(Values::from_elem(old, 1))
    }
}

/// The ordering of an atomic access. `unordered` asks only that a value is not torn, and none is.
pub(super) fn ordering(number: u32) -> Option<Ordering> {
    match number {
        2 => Some(Ordering::Relaxed),
        4 => Some(Ordering::Acquire),
        5 => Some(Ordering::Release),
        6 => Some(Ordering::AcqRel),
        7 => Some(Ordering::SeqCst),
        _ => None,
    }
}
