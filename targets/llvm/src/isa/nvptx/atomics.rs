//! Works around [`Workaround::UnscopedAtomics`].

use kopt_dialects::atomic::{self, Ordering, RmwKind, Scope};
use kopt_dialects::mem::Space;
use kopt_ir::{Result, Type};
use kopt_workarounds::Workaround;

use crate::Function;

/// Writes `op`, as inline assembly where LLVM would narrow its scope.
pub(super) fn read_modify_write(f: &mut Function<'_>, op: atomic::Rmw) -> Result<()> {
    let ir = f.ir();
    let space = match Space::of(ir, op.ptr(ir)) {
        Some(Space::Global) => ".global",
        Some(Space::Generic) => "",
        // Nothing outside the GPU can reach it.
        _ => return f.atomic_rmw(op, ""),
    };
    if op.scope(ir) != Scope::System || !f.works_around(Workaround::UnscopedAtomics) {
        return f.atomic_rmw(op, "");
    }
    let (register, width) = match ir.ty(op.value(ir)) {
        Type::I32 => ('r', 32),
        Type::I64 => ('l', 64),
        Type::F32 => ('f', 32),
        Type::F64 => ('d', 64),
        _ => return Err(f.unsupported()),
    };
    let ty = f.result_type();
    let mut value = f.value(op.value(ir)).to_owned();
    if op.kind(ir) == RmwKind::Sub {
        value = f.compute(format_args!("sub {ty} 0, {value}"));
    }
    let operation = operation(op.kind(ir)).ok_or_else(|| f.unsupported())?;
    // `legalize-atomics` has made fences of all other orderings.
    if op.ordering(ir) != Ordering::Relaxed {
        return Err(f.unsupported());
    }
    let pointer = f.typed(op.ptr(ir));
    f.define(format_args!(
        "call {ty} asm sideeffect \"atom.relaxed.sys{space}.{operation}{width} $0, [$1], $2;\", \
         \"={register},l,{register}\"({pointer}, {ty} {value}) nounwind willreturn \
         memory(argmem: readwrite, inaccessiblemem: readwrite)"
    ));
    Ok(())
}

/// The operation of `atom`, and its type but for the width.
fn operation(kind: RmwKind) -> Option<&'static str> {
    Some(match kind {
        RmwKind::Exchange => "exch.b",
        RmwKind::Add | RmwKind::Sub => "add.u",
        RmwKind::And => "and.b",
        RmwKind::Or => "or.b",
        RmwKind::Xor => "xor.b",
        RmwKind::MaxS => "max.s",
        RmwKind::MinS => "min.s",
        RmwKind::MaxU => "max.u",
        RmwKind::MinU => "min.u",
        RmwKind::IncWrap => "inc.u",
        RmwKind::DecWrap => "dec.u",
        RmwKind::AddF => "add.f",
        _ => return None,
    })
}
