//! Affine loops, conditions and maps become `scf`, `memref` and `arith`, op for op as in upstream MLIR.

use kopt_dialects::affine::{self, ValueMap};
use kopt_dialects::arith::{IntBinary, IntPredicate, Overflow};
use kopt_dialects::lists::integers;
use kopt_dialects::memref::{self, AtomicKind, Extent};
use kopt_dialects::vector::{self, CombiningKind};
use kopt_dialects::{Build, interfaces, scf};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{
    AffineExpr, AffineOp, Body, Builder, Diagnostic, Op, OpDef, Point, Region, Result, Type, Value, Values,
    pass,
};

/// Replaces every `affine` op. It refuses a division by a constant that is not positive.
#[pass("lower-affine", on = Bodies, title = "LowerAffinePass")]
pub struct LowerAffine {}

impl Pass for LowerAffine {
    fn lowers(&self) -> Vec<&'static OpDef> {
        affine::DIALECT.all_ops().collect()
    }

    fn run(&self, ir: &mut Body, _: &PassContext) -> Result<()> {
        lower_affine(ir)
    }
}

pub(super) fn lower_affine(ir: &mut Body) -> Result<()> {
    let is_lowered = |&op: &Op| ir.op_def(op).name.starts_with("affine.") && !ir.is::<affine::Yield>(op);
    for op in ir.walk().filter(is_lowered).collect::<Vec<_>>() {
        let b = &mut Builder::before(ir, op);
        let results = match b.fold(op) {
            Some(results) => results,
            None => lower(b, op)?,
        };
        b.replace(op, &results);
    }
    Ok(())
}

fn lower(b: &mut Builder, op: Op) -> Result<Values> {
    let one = |value| Values::from_elem(value, 1);
    let new = if let Some(op) = b.cast::<affine::Apply>(op) {
        return evaluate(b, &op.value_map(b));
    } else if let Some(op) = b.cast::<affine::Min>(op) {
        return extremum(b, IntBinary::MinSI, &op.value_map(b)).map(one);
    } else if let Some(op) = b.cast::<affine::Max>(op) {
        return extremum(b, IntBinary::MaxSI, &op.value_map(b)).map(one);
    } else if let Some(op) = b.cast(op) {
        return Ok(delinearize(b, op));
    } else if let Some(op) = b.cast(op) {
        return Ok(one(linearize(b, op)));
    } else if let Some(op) = b.cast(op) {
        lower_for(b, op)?
    } else if let Some(op) = b.cast(op) {
        lower_parallel(b, op)?
    } else if let Some(op) = b.cast(op) {
        lower_if(b, op)?
    } else {
        lower_access(b, op)?
    };
    Ok(b.results(new).to_vec())
}

fn evaluate(b: &mut Builder, map: &ValueMap) -> Result<Values> {
    map.map.results.iter().map(|expr| build_expr(b, map, expr)).collect()
}

fn extremum(b: &mut Builder, choose: IntBinary, map: &ValueMap) -> Result<Value> {
    Ok(evaluate(b, map)?
        .into_iter()
        .reduce(|best, next| choose.build(b, best, next))
        .expect("a verified map"))
}

fn with_flags(b: &mut Builder, kind: IntBinary, flags: Overflow, lhs: Value, rhs: Value) -> Value {
    let op = b.build_plain(kind.def(), &[lhs, rhs], &[Type::INDEX]);
    flags.apply(b, op);
    b.result(op)
}

/// The parser bounds the depth of expressions.
fn build_expr(b: &mut Builder, map: &ValueMap, expr: &AffineExpr) -> Result<Value> {
    let AffineExpr::Binary(op, sides) = expr else {
        return Ok(map
            .operand(expr)
            .unwrap_or_else(|| b.int(Type::INDEX, expr.as_constant().expect("a leaf"))));
    };
    if !matches!(op, AffineOp::Add | AffineOp::Mul) && matches!(sides[1].as_constant(), Some(..=0)) {
        let word = if *op == AffineOp::Mod { "modulo" } else { "division" };
        return Err(Diagnostic::error(b.loc, format!("{word} by non-positive value is not supported")));
    }
    let lhs = build_expr(b, map, &sides[0])?;
    let rhs = build_expr(b, map, &sides[1])?;
    Ok(match op {
        AffineOp::Add => b.addi(lhs, rhs),
        AffineOp::Mul => with_flags(b, IntBinary::MulI, Overflow::NSW, lhs, rhs),
        AffineOp::Mod => {
            let remainder = b.remsi(lhs, rhs);
            let is_negative = b.cmpi(IntPredicate::Slt, remainder, 0);
            let corrected = b.addi(remainder, rhs);
            b.select(is_negative, corrected, remainder)
        }
        // For a negative `x`, it is `-1 - (-1 - x) / y`.
        AffineOp::FloorDiv => {
            let [zero, minus_one] = [0, -1].map(|number| b.int(Type::INDEX, number));
            let is_negative = b.cmpi(IntPredicate::Slt, lhs, zero);
            let flipped = b.subi(minus_one, lhs);
            let dividend = b.select(is_negative, flipped, lhs);
            let quotient = b.divsi(dividend, rhs);
            let flipped = b.subi(minus_one, quotient);
            b.select(is_negative, flipped, quotient)
        }
        // For a positive `x`, it is `(x - 1) / y + 1`.
        AffineOp::CeilDiv => {
            let [zero, one] = [0, 1].map(|number| b.int(Type::INDEX, number));
            let is_not_positive = b.cmpi(IntPredicate::Sle, lhs, zero);
            let negated = b.subi(zero, lhs);
            let less = b.subi(lhs, one);
            let dividend = b.select(is_not_positive, negated, less);
            let quotient = b.divsi(dividend, rhs);
            let negated = b.subi(zero, quotient);
            let more = b.addi(quotient, one);
            b.select(is_not_positive, negated, more)
        }
    })
}

fn lower_access(b: &mut Builder, op: Op) -> Result<Op> {
    let (buffer, subscripts) = affine::access(b, op).expect("the remaining ops are accesses");
    let indices = evaluate(b, &subscripts)?;
    Ok(if let Some(op) = b.cast::<affine::Store>(op) {
        *memref::Store::create(b, op.value(b), buffer, &indices)
    } else if let Some(op) = b.cast::<affine::VectorLoad>(op) {
        *vector::Load::create(b, buffer, &indices, b.ty(op.result(b)))
    } else if let Some(op) = b.cast::<affine::VectorStore>(op) {
        *vector::Store::create(b, op.value(b), buffer, &indices)
    } else if let Some(op) = b.cast::<affine::Prefetch>(op) {
        *memref::Prefetch::create(b, buffer, &indices, op.is_write(b), op.locality(b), op.is_data(b))
    } else {
        *memref::Load::create(b, buffer, &indices)
    })
}

/// Moves the block of `from`, if it has one, to `to`. `end` builds its new terminator of what it yielded.
fn move_body(b: &mut Builder, from: Region, to: Region, end: impl FnOnce(&mut Builder, &[Value])) {
    b.move_blocks(from, to, None);
    if let Some(block) = b.first_block(to) {
        let old = b.terminator(block);
        let values = Values::from_slice(b.operands(old));
        let b = &mut Builder::before(b, old);
        end(b, &values);
        b.erase(old);
    }
}

fn build_yield(b: &mut Builder, values: &[Value]) {
    scf::Yield::build(b, values);
}

fn lower_for(b: &mut Builder, op: affine::For) -> Result<Op> {
    let [lower, upper] = op.bounds(b);
    let lower = extremum(b, IntBinary::MaxSI, &lower)?;
    let upper = extremum(b, IntBinary::MinSI, &upper)?;
    let step = b.int(Type::INDEX, op.step(b));
    let inits = Values::from_slice(op.inits(b));
    let new = scf::For::create(b, lower, upper, step, &inits, &b.types(&inits));
    move_body(b, op.region(b), new.region(b), build_yield);
    Ok(*new)
}

fn lower_if(b: &mut Builder, op: affine::If) -> Result<Op> {
    let constraints = op.constraints(b);
    let zero = b.zero(Type::INDEX);
    let mut all = None;
    for (expr, is_equation) in op.condition(b).constraints.clone() {
        let value = build_expr(b, &constraints, &expr)?;
        let holds = b.cmpi(if is_equation { IntPredicate::Eq } else { IntPredicate::Sge }, value, zero);
        all = Some(all.map_or(holds, |all: Value| b.andi(all, holds)));
    }
    let condition = all.unwrap_or_else(|| b.bool(true));
    let new = scf::If::create(b, condition, &b.result_types(*op));
    move_body(b, op.then_region(b), new.then_region(b), build_yield);
    move_body(b, op.else_region(b), new.else_region(b), build_yield);
    Ok(*new)
}

fn combining_kind(kind: AtomicKind) -> Option<CombiningKind> {
    Some(match kind {
        AtomicKind::AddF | AtomicKind::AddI => CombiningKind::Add,
        AtomicKind::MulF | AtomicKind::MulI => CombiningKind::Mul,
        AtomicKind::AndI => CombiningKind::And,
        AtomicKind::OrI => CombiningKind::Or,
        AtomicKind::XOrI => CombiningKind::Xor,
        AtomicKind::MaximumF => CombiningKind::MaximumF,
        AtomicKind::MaxNumF => CombiningKind::MaxNumF,
        AtomicKind::MinimumF => CombiningKind::MinimumF,
        AtomicKind::MinNumF => CombiningKind::MinNumF,
        AtomicKind::MaxS => CombiningKind::MaxSI,
        AtomicKind::MaxU => CombiningKind::MaxUI,
        AtomicKind::MinS => CombiningKind::MinSI,
        AtomicKind::MinU => CombiningKind::MinUI,
        AtomicKind::Assign => return None,
    })
}

fn lower_parallel(b: &mut Builder, op: affine::Parallel) -> Result<Op> {
    let [starts, ends] = op.bounds(b);
    let mut lower = Values::new();
    let mut upper = Values::new();
    for (start, end) in starts.iter().zip(&ends) {
        lower.push(extremum(b, IntBinary::MaxSI, start)?);
        upper.push(extremum(b, IntBinary::MinSI, end)?);
    }
    let steps = integers(b, op.steps(b)).expect("verified steps");
    let mut steps: Values = steps.into_iter().map(|step| b.int(Type::INDEX, step)).collect();
    if steps.is_empty() {
        // With no dimension it has one iteration.
        [lower, upper, steps] = [0, 1, 1].map(|bound| Values::from_elem(b.int(Type::INDEX, bound), 1));
        let body = b.first_block(op.region(b)).expect("a verified loop");
        let loc = b.loc;
        b.add_arg(body, Type::INDEX, loc);
    }
    let types = b.result_types(*op);
    let applying = |(kind, &ty)| combining_kind(kind).filter(|kind| kind.applies_to(ty));
    let kinds: Option<Vec<_>> = op.kinds(b).into_iter().zip(&types).map(applying).collect();
    let kinds = kinds.ok_or_else(|| b.error(op, "has a reduction that arith cannot compute"))?;
    let start = |(&kind, &ty): (&CombiningKind, &Type)| match kind {
        CombiningKind::Add => b.zero(ty),
        _ => kind.build_identity(b, ty),
    };
    let inits: Values = kinds.iter().zip(&types).map(start).collect();
    let new = scf::Parallel::create(b, &lower, &upper, &steps, &inits, &types);
    move_body(b, op.region(b), new.region(b), |b, values| {
        let reduce = scf::Reduce::create(b, values, values.len());
        for ((region, kind), ty) in reduce.reductions(b).to_vec().into_iter().zip(kinds).zip(types) {
            let block = b.append_block(region, &[ty, ty]);
            let b = &mut b.at(Point::End(block));
            let both = kind.combine(b, b.args(block)[0], b.args(block)[1]);
            scf::ReduceReturn::build(b, both);
        }
    });
    Ok(*new)
}

/// What a step of each digit but the last adds to the index, for `digits` digits that end in `basis`.
fn strides(b: &mut Builder, digits: usize, basis: &[Extent], flags: Overflow) -> Values {
    let mut number = 1i64;
    let mut value = None;
    let stride = |size: &Extent| {
        match *size {
            Extent::Static(size) => number = number.wrapping_mul(size),
            Extent::Dynamic(size) => {
                value = Some(value.map_or(size, |inner| with_flags(b, IntBinary::MulI, flags, inner, size)));
            }
        }
        if let (Some(value), 1) = (value, number) {
            return value;
        }
        let constant = b.int(Type::INDEX, number);
        value.map_or(constant, |value| with_flags(b, IntBinary::MulI, flags, value, constant))
    };
    let mut strides: Values = basis.iter().rev().take(digits.saturating_sub(1)).map(stride).collect();
    strides.reverse();
    strides
}

fn delinearize(b: &mut Builder, op: affine::DelinearizeIndex) -> Values {
    let index = op.linear_index(b);
    let strides = strides(b, op.digits(b).len(), &op.basis(b), Overflow::NSW | Overflow::NUW);
    let Some(&first) = strides.first() else { return Values::new() };
    let zero = b.zero(Type::INDEX);
    let mut digits = Values::from_elem(IntBinary::FloorDivSI.build(b, index, first), 1);
    for (position, &stride) in strides.iter().enumerate() {
        let remainder = b.remsi(index, stride);
        let is_negative = b.cmpi(IntPredicate::Slt, remainder, zero);
        let corrected = with_flags(b, IntBinary::AddI, Overflow::NSW, remainder, stride);
        let rest = b.select(is_negative, corrected, remainder);
        digits.push(strides.get(position + 1).map_or(rest, |&next| b.divsi(rest, next)));
    }
    digits
}

fn linearize(b: &mut Builder, op: affine::LinearizeIndex) -> Value {
    let digits = Values::from_slice(op.digits(b));
    let flags = if op.disjoint(b) { Overflow::NSW | Overflow::NUW } else { Overflow::NSW };
    let strides = strides(b, digits.len(), &op.basis(b), flags);
    let term = |(position, &digit): (usize, &Value)| {
        let loops = b.ancestors(*op).filter(|&outer| b.interface::<dyn interfaces::Loop>(outer).is_some());
        let invariance = loops.take_while(|&outer| !b.is_defined_in(digit, outer)).count();
        let scale = |&stride| with_flags(b, IntBinary::MulI, Overflow::NSW, digit, stride);
        (invariance, strides.get(position).map_or(digit, scale))
    };
    // The terms that leave the most loops are summed first, so that their sum can leave them too.
    let mut terms: Vec<_> = digits.iter().enumerate().map(term).collect();
    terms.sort_by_key(|&(invariance, _)| std::cmp::Reverse(invariance));
    let sum = terms
        .into_iter()
        .map(|(_, term)| term)
        .reduce(|sum, term| with_flags(b, IntBinary::AddI, Overflow::NSW, sum, term));
    sum.unwrap_or_else(|| b.zero(Type::INDEX))
}
