//! Turns the programs that the math library records into functions.

use kopt_dialects::arith::{self, Cast, FloatBinary, FloatPredicate, IntBinary, IntPredicate};
use kopt_dialects::mem::{self, Space};
use kopt_dialects::num::{Approx, Estimate};
use kopt_dialects::{Build, func, math};
use kopt_ir::{ApInt, Body, Builder, Ident, Loc, Type, Types, Value, Values};
use kopt_mathlib::{Exit, Op, Program, Relation, Table, Ty, ValueId};

use super::routines::{Routine, Routines};

fn type_of(ty: Ty) -> Type {
    match ty {
        Ty::Int(width) => Type::int(width),
        Ty::F32 => Type::F32,
        Ty::F64 => Type::F64,
    }
}

/// Builds the global for `table`.
pub(super) fn define_table(b: &mut Builder, name: Ident, table: &Table) -> kopt_ir::Op {
    let size = table.width as usize / 8;
    let bytes: Vec<u8> =
        table.words.iter().flat_map(|word| word.to_le_bytes().into_iter().take(size)).collect();
    let global = mem::Global::create(b, name, Space::Global, bytes.len() as u64, size as u64);
    global.set_bytes(b, Some(&bytes));
    global.set_read_only(b, true);
    *global
}

/// Gives the empty function `ir` the signature and the body of `program`.
pub(super) fn define_function(ir: &mut Body, program: &Program, routines: &mut Routines) {
    let types = |ids: &[ValueId]| -> Types { ids.iter().map(|&id| type_of(program.types[id])).collect() };
    let results: Types = program.results.iter().copied().map(type_of).collect();
    ir.set_signature(ir.root(), &types(&program.blocks[0].params), &results);
    let region = ir.root_region();
    let blocks: Vec<_> =
        program.blocks.iter().map(|block| ir.append_block(region, &types(&block.params))).collect();
    let mut values = vec![None; program.types.len()];
    let read = |values: &[Option<Value>], ids: &[ValueId]| -> Values {
        ids.iter().map(|&id| values[id].expect("a definition before each use")).collect()
    };
    for (source, &block) in program.blocks.iter().zip(&blocks) {
        for (&id, &arg) in source.params.iter().zip(ir.args(block)) {
            values[id] = Some(arg);
        }
        let b = &mut Builder::at_end(ir, block, Loc::UNKNOWN);
        for inst in &source.insts {
            let ty = type_of(program.types[inst.result]);
            values[inst.result] = Some(build(b, inst.op, &read(&values, &inst.args), ty, routines));
        }
        match source.exit {
            Exit::Jump(to, ref args) => b.br(blocks[to], &read(&values, args)),
            Exit::Branch(condition, then, otherwise) => {
                b.cond_br(read(&values, &[condition])[0], (blocks[then], &[]), (blocks[otherwise], &[]));
            }
            Exit::Return(ref results) => _ = func::Return::create(b, &read(&values, results)),
        }
    }
}

fn build(b: &mut Builder, op: Op, args: &[Value], ty: Type, routines: &mut Routines) -> Value {
    let arithmetic = |b: &mut Builder, int: IntBinary, float: FloatBinary| {
        if ty.is_float() { float.build(b, args[0], args[1]) } else { int.build(b, args[0], args[1]) }
    };
    match op {
        Op::Const(bits) => b.bits(ty, ApInt::from_u128(ty.scalar_width().expect("a scalar"), bits)),
        Op::Add => arithmetic(b, IntBinary::AddI, FloatBinary::AddF),
        Op::Sub => arithmetic(b, IntBinary::SubI, FloatBinary::SubF),
        Op::Mul => arithmetic(b, IntBinary::MulI, FloatBinary::MulF),
        Op::Min => arithmetic(b, IntBinary::MinSI, FloatBinary::MinNumF),
        Op::Max => arithmetic(b, IntBinary::MaxSI, FloatBinary::MaxNumF),
        Op::Div => b.divf(args[0], args[1]),
        Op::Neg => arith::NegF::build(b, args[0]),
        Op::Abs => math::Unary::AbsF.build(b, args[0]),
        Op::CopySign => math::Binary::CopySign.build(b, args[0], args[1]),
        Op::Fma => math::Fma::build(b, args[0], args[1], args[2]),
        Op::Trunc => math::Unary::Trunc.build(b, args[0]),
        Op::RoundEven => math::Unary::RoundEven.build(b, args[0]),
        Op::ApproxRcp => Approx::build(b, Estimate::Rcp, args[0]),
        Op::ApproxRsqrt => Approx::build(b, Estimate::Rsqrt, args[0]),
        Op::ApproxExp2 => Approx::build(b, Estimate::Exp2, args[0]),
        Op::ApproxLog2 => Approx::build(b, Estimate::Log2, args[0]),
        Op::And => b.andi(args[0], args[1]),
        Op::Or => b.ori(args[0], args[1]),
        Op::Xor => b.xori(args[0], args[1]),
        Op::Shl => b.shli(args[0], args[1]),
        Op::ShrU => b.shrui(args[0], args[1]),
        Op::ShrS => b.shrsi(args[0], args[1]),
        Op::LeadingZeros => math::IntUnary::Ctlz.build(b, args[0]),
        Op::Compare(relation) => compare(b, relation, args[0], args[1]),
        Op::Select => b.select(args[0], args[1], args[2]),
        Op::Bitcast => b.bitcast(args[0], ty),
        Op::ZeroExtend | Op::Truncate => b.zext(args[0], ty),
        Op::IntToFloat => Cast::SIToFP.build(b, args[0], ty),
        Op::FloatToInt => Cast::FPToSI.build(b, args[0], ty),
        Op::Lookup(table) => {
            let size = table.width / 8;
            let pointer = Space::Global.ptr(b);
            let start = mem::AddressOf::build(b, routines.symbol(Routine::Table(table)), pointer);
            let index = b.zext(args[0], Type::I64);
            let bytes = b.muli(index, i64::from(size));
            let address = b.offset(start, bytes);
            b.load(address, ty, size.into())
        }
    }
}

fn compare(b: &mut Builder, relation: Relation, lhs: Value, rhs: Value) -> Value {
    let (int, float) = match relation {
        Relation::Eq => (IntPredicate::Eq, FloatPredicate::Oeq),
        Relation::Ne => (IntPredicate::Ne, FloatPredicate::Une),
        Relation::Lt => (IntPredicate::Slt, FloatPredicate::Olt),
        Relation::Le => (IntPredicate::Sle, FloatPredicate::Ole),
        Relation::Below => (IntPredicate::Ult, FloatPredicate::Olt),
    };
    if b.ty(lhs).is_float() { b.cmpf(float, lhs, rhs) } else { b.cmpi(int, lhs, rhs) }
}
