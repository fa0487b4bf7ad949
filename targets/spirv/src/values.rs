//! Constants, and ops that only pass values on, pick one or gather several.

use kopt_dialects::{arith, debug, mem, num, scf, ub, vector};
use kopt_ir::{Attachments, Attr, Op, Result, Type, attach};
use rspirv::spirv::{Op as Code, Word};

use crate::writer::ids;
use crate::{EmitSpirv, Emitter};

pub(crate) fn attach(to: &mut Attachments<dyn EmitSpirv>) {
    attach!(to, mem::Undef, num::Freeze, arith::Select);
    attach!(to, vector::FromElements, vector::Broadcast, vector::Extract);
    // Constants are written where they are used, and the end of a region by the op that holds it.
    let constants = [arith::Constant::DEF, ub::Poison::DEF];
    let terminators = [scf::Yield::DEF, scf::Condition::DEF];
    let hints = [debug::Assume::DEF, debug::Value::DEF];
    for def in [constants, terminators, hints].concat() {
        to.add(def, |_| Box::new(NoInstruction));
    }
}

struct NoInstruction;

impl EmitSpirv for NoInstruction {
    fn emit(&self, _: &mut Emitter) -> Result<()> {
        Ok(())
    }
}

impl EmitSpirv for mem::Undef {
    fn emit(&self, e: &mut Emitter) -> Result<()> {
        let result = self.result(e.ir);
        let ty = e.ty(e.ir.ty(result))?;
        let null = e.w.null(ty);
        e.bind(result, null);
        Ok(())
    }
}

impl EmitSpirv for num::Freeze {
    fn emit(&self, e: &mut Emitter) -> Result<()> {
        let operand = e.value(self.operand(e.ir))?;
        e.bind(self.result(e.ir), operand);
        Ok(())
    }
}

impl EmitSpirv for arith::Select {
    fn emit(&self, e: &mut Emitter) -> Result<()> {
        e.compute(**self, |e, ty, operands| Some(e.w.apply(Code::Select, ty, operands)))
    }
}

impl EmitSpirv for vector::FromElements {
    fn emit(&self, e: &mut Emitter) -> Result<()> {
        e.construct_vector(**self)
    }
}

impl EmitSpirv for vector::Broadcast {
    fn emit(&self, e: &mut Emitter) -> Result<()> {
        e.construct_vector(**self)
    }
}

impl EmitSpirv for vector::Extract {
    fn emit(&self, e: &mut Emitter) -> Result<()> {
        let lane = self.static_position(e.ir).first().and_then(|&lane| u32::try_from(lane).ok());
        e.compute(**self, |e, ty, operands| Some(e.w.extract(ty, operands[0], lane?)))
    }
}

impl Emitter<'_> {
    fn construct_vector(&mut self, op: Op) -> Result<()> {
        let lanes = vector::scalar_lanes(self.ir, op).ok_or_else(|| self.unsupported_op(op))?;
        let lanes = self.values(&lanes)?;
        self.define(self.ir.result(op), Code::CompositeConstruct, &lanes)
    }

    pub(crate) fn constant(&mut self, value: Attr, ty: Type) -> Result<Word> {
        let ir = self.ir;
        let lane = ty.scalar(self.ir);
        let lane_type = self.ty(lane)?;
        let width = lane.scalar_width().unwrap_or(64);
        let mut lanes = Vec::new();
        for index in 0..ty.lanes(ir).unwrap_or(1) {
            let bits = value.splat_bits(ir).or_else(|| value.as_dense(ir)?.element(ir, index));
            let bits = bits.ok_or_else(|| self.unsupported("this kind of constant"))?;
            lanes.push(self.w.number(lane_type, width, bits.low_u64()));
        }
        let whole = self.ty(ty)?;
        Ok(if lane == ty {
            lanes[0]
        } else {
            self.w.unique(Code::ConstantComposite, Some(whole), ids(&lanes))
        })
    }
}
