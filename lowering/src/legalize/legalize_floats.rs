//! The pass `legalize-floats`. It first rewrites arithmetic, so that values of a missing type are only moved
//! around and bit-cast, and then changes their type.

use kopt_dialects::arith::{self, Cast};
use kopt_dialects::target::{Feature, Target};
use kopt_dialects::{Build, math, num};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::rewrite::{Conversion, Converter};
use kopt_ir::{Attr, Body, Builder, Context, Op, Result, Traits, Type, Types, Values, pass};
use kopt_mathlib::Function;

use super::driver::{convert_function, expand_ops, find_type, rebuild_with, refuse, require, types_of};
use super::emit::{Emit, format_of, one};
use super::expand_intrinsics::{float, library};
use super::routines::{Routines, legalize_functions};

/// Leaves no `f16` or `bf16` where the target lacks it. Such a value becomes an `i16` with its bits, and each
/// operation on it is done in `f32` and rounded, which gives the correctly rounded result.
///
/// It expects arithmetic on scalars. It refuses `f64` where the target lacks it, and every other float format.
#[pass("legalize-floats", on = Module)]
pub struct LegalizeFloats {}

impl Pass for LegalizeFloats {
    fn run(&self, module: &mut Body, cx: &PassContext) -> Result<()> {
        legalize_functions(module, cx, |ir, routines| {
            let target = routines.target;
            let is_missing = |ty: Type| {
                let scalar = ty.scalar(ir);
                scalar.is_float()
                    && scalar != Type::F32
                    && !feature_of(scalar).is_some_and(|it| target.has(it))
            };
            if find_type(ir, is_missing).is_none() {
                return Ok(());
            }
            if let Some((op, ty)) = find_type(ir, |ty| is_missing(ty) && !is_emulated(target, ty.scalar(ir)))
            {
                if format_of(ty.scalar(ir)).is_some() {
                    return require(ir, op, target, Feature::F64);
                }
                return Err(refuse(
                    ir,
                    op,
                    target,
                    format!("no device has the type '{}'", ty.scalar(ir).display(ir)),
                ));
            }
            expand_ops(ir, |b, op| Ok(emulate(b, op, routines)))?;
            convert_function(ir, &mut KeepBits { target, is_missing: &|ty| is_emulated(target, ty) })
        })
    }
}

fn feature_of(ty: Type) -> Option<Feature> {
    match ty {
        Type::F16 => Some(Feature::F16),
        Type::BF16 => Some(Feature::BF16),
        Type::F64 => Some(Feature::F64),
        _ => None,
    }
}

fn is_emulated(target: &Target, ty: Type) -> bool {
    ty != Type::F64 && feature_of(ty).is_some_and(|feature| !target.has(feature))
}

/// Whether `op` computes with its floats, rather than passing their bits on.
pub(super) fn computes(ir: &Body, op: Op) -> bool {
    ir.has(op, Traits::ELEMENTWISE)
        && !ir.is::<arith::Bitcast>(op)
        && !ir.is::<num::Freeze>(op)
        && !ir.is::<arith::Select>(op)
}

fn emulate(b: &mut Builder, op: Op, routines: &mut Routines) -> Option<Values> {
    let half = types_of(b, op).find(|&ty| is_emulated(routines.target, ty)).filter(|_| computes(b, op))?;
    if let Some(converted) = float::convert(b, op, routines) {
        return Some(one(converted));
    }
    let input = b.operands(op)[0];
    let ty = b.ty(b.result(op));
    let result = match b.family::<Cast>(op) {
        Some(Cast::ExtF) => {
            let single = library::call_on_bits(b, routines, Function::ToF32, half, &[input], Type::F32);
            b.convert_float(single, ty)
        }
        Some(Cast::TruncF) => library::call_on_bits(b, routines, Function::FromF32, half, &[input], half),
        _ if b.is::<math::CopySign>(op) => float::copy_sign(b, input, b.operands(op)[1]),
        _ if b.is::<math::AbsF>(op) || b.is::<arith::NegF>(op) => {
            let bits = b.to_bits(input);
            let bits = if b.is::<math::AbsF>(op) { b.andi(bits, 0x7fff) } else { b.xori(bits, 0x8000) };
            b.bitcast(bits, half)
        }
        _ => return Some(library::compute_in_f32(b, op, routines)),
    };
    Some(one(result))
}

/// Gives the values of missing types the integer type of their width.
pub(super) struct KeepBits<'a> {
    pub target: &'a Target,
    pub is_missing: &'a dyn Fn(Type) -> bool,
}

impl Conversion for KeepBits<'_> {
    fn convert_type(&self, cx: &Context, ty: Type) -> Option<Types> {
        let scalar = ty.scalar(cx);
        let width = scalar.scalar_width()?;
        (self.is_missing)(scalar).then(|| Types::from_slice(&[ty.with_scalar(cx, Type::int(width))]))
    }

    fn convert_op(&mut self, op: Op, c: &mut Converter) -> Result<bool> {
        let is_converted = |ty| self.convert_type(c, ty).is_some();
        if !types_of(c, op).any(is_converted) || c.has(op, Traits::TERMINATOR) || c.has(op, Traits::CALL) {
            return Ok(false);
        }
        if computes(c, op) {
            let error = refuse(c, op, self.target, "its lanes have a type that the target lacks");
            return Err(error.with_help("run 'scalarize-vectors' first"));
        }
        let converted = |ty: Type| self.convert_type(c, ty).map_or(ty, |types| types[0]);
        let (args, types): (_, Types) =
            (c.flatten(c.operands(op)), c.result_types(op).into_iter().map(converted).collect());
        let results = if let Some(constant) = c.cast::<arith::Constant>(op) {
            let value = constant.value(c);
            let bits = match value.as_dense(c) {
                Some(dense) => Attr::dense(
                    c,
                    types[0],
                    (0..types[0].lanes(c).unwrap_or(0)).filter_map(|lane| dense.element(c, lane)),
                ),
                None => Attr::from_bits(c, types[0], value.splat_bits(c).expect("a float constant")),
            };
            one(arith::Constant::build(c, bits))
        } else if c.is::<arith::Bitcast>(op) {
            one(c.bitcast(args[0], types[0]))
        } else {
            rebuild_with(c, op, &args, &types)
        };
        c.replace(op, &results);
        Ok(true)
    }
}
