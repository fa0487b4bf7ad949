//! Constants, and vectors, which are only taken apart after a load and put together before a store.

use kopt_dialects::{arith, mem, ub, vector};
use kopt_ir::{ApInt, Attachments, Result, Type, attach};

use crate::{EmitLlvm, Function};

pub(super) fn attach(to: &mut Attachments<dyn EmitLlvm>) {
    attach!(to, arith::Constant, ub::Poison, mem::Undef);
    attach!(to, vector::Extract, vector::FromElements, vector::Broadcast, vector::BitCast);
}

impl EmitLlvm for arith::Constant {
    fn emit_llvm(&self, f: &mut Function<'_>) -> Result<()> {
        let text = constant(f, *self).ok_or_else(|| f.unsupported())?;
        f.set_result(text);
        Ok(())
    }
}

fn constant(f: &Function<'_>, op: arith::Constant) -> Option<String> {
    let ir = f.ir();
    let value = op.value(ir);
    let ty = ir.ty(ir.result(*op));
    let Some(lanes) = ty.lanes(ir) else { return Some(number(ty, &value.splat_bits(ir)?)) };
    let dense = value.as_dense(ir)?;
    let ty = ty.scalar(ir);
    let lane = |lane| Some(format!("{} {}", f.type_name(ty), number(ty, &dense.element(ir, lane)?)));
    Some(format!("<{}>", (0..lanes).map(lane).collect::<Option<Vec<_>>>()?.join(", ")))
}

/// A constant of a scalar type. Floats are written as their bits, which keeps every NaN as it is.
fn number(ty: Type, bits: &ApInt) -> String {
    match ty {
        Type::F16 => format!("0xH{:04X}", bits.low_u64()),
        Type::BF16 => format!("0xR{:04X}", bits.low_u64()),
        Type::F32 => format!("bitcast (i32 {} to float)", bits.low_u64()),
        Type::F64 => format!("0x{:016X}", bits.low_u64()),
        _ => bits.to_signed().to_string(),
    }
}

impl EmitLlvm for ub::Poison {
    fn emit_llvm(&self, f: &mut Function<'_>) -> Result<()> {
        f.set_result("poison");
        Ok(())
    }
}

impl EmitLlvm for mem::Undef {
    fn emit_llvm(&self, f: &mut Function<'_>) -> Result<()> {
        f.set_result("undef");
        Ok(())
    }
}

impl EmitLlvm for vector::Extract {
    fn emit_llvm(&self, f: &mut Function<'_>) -> Result<()> {
        let ir = f.ir();
        let (&[lane], []) = (self.static_position(ir), self.dynamic_position(ir)) else {
            return Err(f.unsupported());
        };
        f.define(format!("extractelement {}, i64 {lane}", f.typed(self.source(ir))));
        Ok(())
    }
}

impl EmitLlvm for vector::BitCast {
    fn emit_llvm(&self, f: &mut Function<'_>) -> Result<()> {
        f.define(format!("bitcast {} to {}", f.typed(self.source(f.ir())), f.result_type()));
        Ok(())
    }
}

impl EmitLlvm for vector::FromElements {
    fn emit_llvm(&self, f: &mut Function<'_>) -> Result<()> {
        insert_lanes(f)
    }
}

impl EmitLlvm for vector::Broadcast {
    fn emit_llvm(&self, f: &mut Function<'_>) -> Result<()> {
        insert_lanes(f)
    }
}

fn insert_lanes(f: &mut Function<'_>) -> Result<()> {
    let lanes = vector::scalar_lanes(f.ir(), f.op()).ok_or_else(|| f.unsupported())?;
    let ty = f.result_type();
    let mut vector = "poison".to_owned();
    for (lane, element) in f.typed_list(&lanes).iter().enumerate() {
        vector = f.compute(format_args!("insertelement {ty} {vector}, {element}, i64 {lane}"));
    }
    f.set_result(vector);
    Ok(())
}
