//! Ops that only compute, by what their declarations say: [`Evaluate`], a constant or a fold.

use std::rc::Rc;

use kopt_ir::{ApInt, Attr, Body, Known, Op, Traits, Type, Value};

use super::emit::NOT_DEFINED;
use super::{Translated, Translator, Unsupported};
use crate::Evaluate;
use crate::code::{Numbers, Regs, Semantics, Spread, Undefined};
use crate::integer::{cut, join};

impl Translator<'_, '_> {
    pub(super) fn as_declared(&mut self) -> Translated {
        let ir = self.ir;
        let op = self.op;
        let results = ir.results(op);
        if results.is_empty() {
            return Err(Unsupported);
        }
        if ir.has(op, Traits::CONSTANT) && !ir.registry().implements::<dyn Evaluate>(ir.op_def(op)) {
            return self.define_constant(ir.result(op));
        }
        let operands = self.all_regs(ir.operands(op))?;
        let inputs: Vec<_> = operands.into_iter().map(|operand| self.join(operand)).collect();
        let bits = |result| self.shape(ir.ty(result)).map(|(lanes, width)| lanes * width);
        let widths: Vec<_> = results.iter().map(bits).collect::<Translated<_>>()?;
        let semantics = declared_semantics(ir, op, widths.clone()).ok_or(Unsupported)?;
        let outputs = self.evaluate(&inputs, &widths, Spread::Everywhere, semantics);
        results.iter().zip(outputs).for_each(|(result, output)| self.define(result, output));
        Ok(())
    }

    fn define_constant(&mut self, result: Value) -> Translated {
        let ir = self.ir;
        let value = ir.constant(result).ok_or(Unsupported)?;
        let mut lanes = Vec::new();
        for lane in 0..self.shape(ir.ty(result))?.0 {
            let bits = value
                .as_dense(ir)
                .map_or_else(|| value.splat_bits(ir), |dense| dense.element(ir, lane as usize));
            lanes.push(self.constant(&bits.ok_or(Unsupported)?));
        }
        // They were made one after another.
        self.define(result, Regs { lanes: lanes.len() as u32, ..lanes[0] });
        Ok(())
    }
}

/// What the declaration of `op` says that it computes. Each operand and result is one number, with the lanes
/// of a vector from the lowest bits up.
fn declared_semantics(ir: &Body, op: Op, widths: Vec<u32>) -> Option<Semantics<'_>> {
    let unknown = move || {
        Undefined::Unknown(format!("the interpreter cannot compute `{}` for these operands", ir.name(op)))
    };
    if let Some(evaluate) = ir.interface::<dyn Evaluate>(op) {
        return Some(Rc::new(move |operands| {
            let results = evaluate.evaluate(ir, operands).ok_or(Undefined::Poison(NOT_DEFINED))?;
            let sized = results.iter().zip(&widths).map(|(result, &width)| result.zext(width));
            if results.len() == widths.len() { Ok(sized.collect()) } else { Err(unknown()) }
        }));
    }
    if !ir.has(op, Traits::NO_EFFECT) {
        return None;
    }
    let fold = ir.op_def(op).fold?;
    Some(Rc::new(move |operands| {
        let constants: Vec<_> = ir
            .operands(op)
            .iter()
            .zip(operands)
            .map(|(&value, bits)| to_attr(ir, ir.ty(value), bits))
            .collect();
        let result = |known: &Known| match *known {
            Known::Constant(attr) => from_attr(ir, attr).ok_or(Undefined::Poison(NOT_DEFINED)),
            Known::Value(value) => ir
                .operands(op)
                .iter()
                .position(|&operand| operand == value)
                .map(|index| operands[index].clone())
                .ok_or_else(unknown),
        };
        fold(op, ir, &constants).ok_or_else(unknown)?.0.iter().map(result).collect::<Result<Numbers, _>>()
    }))
}

fn to_attr(ir: &Body, ty: Type, bits: &ApInt) -> Option<Attr> {
    let width = ty.scalar(ir).scalar_width()?;
    Some(match ty.element_count(ir) {
        Some(_) => Attr::dense(ir, ty, cut(bits, width)),
        None => Attr::from_bits(ir, ty, bits.clone()),
    })
}

fn from_attr(ir: &Body, attr: Attr) -> Option<ApInt> {
    let Some(dense) = attr.as_dense(ir) else { return attr.splat_bits(ir) };
    let lanes = (0..dense.ty.element_count(ir)? as usize).map(|lane| dense.element(ir, lane));
    Some(join(&lanes.collect::<Option<Numbers>>()?))
}
