//! The algebraic canonicalization patterns of upstream's `arith`.

use kopt_ir::rewrite::rules;
use kopt_ir::{ApInt, Body, Type, Value};

use super::IntPredicate::{Eq, Ne};
use super::{
    AddI, AndI, Bitcast, CmpI, DivF, ExtF, ExtSI, ExtUI, IndexCast, IndexCastUI, MulF, MulI, NegF, OrI,
    Overflow, SIToFP, Select, ShRSI, ShRUI, SubI, TruncF, TruncI, UIToFP, XOrI, format_of, real,
};

rules! {
    /// The rewrites that `canonicalize` makes of trees of `arith` ops.
    pub const RULES;

    // Two constants in a row are one. `f` and `g` are the overflow flags of the two ops.
    add_to_sum: AddI(AddI(x, const a) { overflow: f }, const b) { overflow: g }
        => AddI(x, { a.add(b) }) { overflow: kept(f & g, ApInt::add, a, b) };
    add_to_difference: AddI(SubI(x, const a) { overflow: f }, const b) { overflow: g }
        => AddI(x, { b.sub(a) }) { overflow: kept(f & g, ApInt::sub, b, a) };
    add_to_complement: AddI(SubI(const a, x) { overflow: f }, const b) { overflow: g }
        => SubI({ a.add(b) }, x) { overflow: kept(f & g, ApInt::add, a, b) };
    take_from_sum: SubI(AddI(x, const a) { overflow: f }, const b) { overflow: g }
        => AddI(x, { a.sub(b) }) { overflow: kept(f & g, ApInt::sub, a, b) };
    take_from_difference: SubI(SubI(x, const a) { overflow: f }, const b) { overflow: g }
        => SubI(x, { a.add(b) }) { overflow: kept(f & g, ApInt::add, a, b) };
    take_from_complement: SubI(SubI(const a, x) { overflow: f }, const b) { overflow: g }
        => SubI({ a.sub(b) }, x) { overflow: kept(f & g, ApInt::sub, a, b) };
    take_sum: SubI(const b, AddI(x, const a) { overflow: f }) { overflow: g }
        => SubI({ b.sub(a) }, x) { overflow: kept(f & g, ApInt::sub, b, a) };
    take_difference: SubI(const b, SubI(x, const a) { overflow: f }) { overflow: g }
        => SubI({ b.add(a) }, x) { overflow: kept(f & g, ApInt::add, b, a) };
    take_complement: SubI(const b, SubI(const a, x) { overflow: f }) { overflow: g }
        => AddI(x, { b.sub(a) }) { overflow: kept(f & g, ApInt::sub, b, a) };
    multiply_product: MulI(MulI(x, const a) { overflow: f }, const b) { overflow: g }
        => MulI(x, { a.mul(b) }) { overflow: kept(f & g, ApInt::mul, a, b) };

    add_negated: AddI(x, MulI(y, -1)) => SubI(x, y);
    take_minuend: SubI(SubI(x, y), x) => SubI(0, y);
    cancel_signs<Scale: MulF | DivF>: Scale(NegF(x), NegF(y)) { fastmath } => Scale(x, y) { fastmath };

    invert_comparison: XOrI(CmpI(x, y) { predicate }, -1) => CmpI(x, y) { predicate: predicate.inverse() };
    extend_last<Bitwise: AndI | OrI | XOrI, Ext: ExtUI | ExtSI>:
        Bitwise(Ext(x), Ext(y)) if ir.ty(x) == ir.ty(y) => Ext(Bitwise(x, y));
    compare_unextended<Ext: ExtUI | ExtSI>:
        CmpI(Ext(x), Ext(y)) { predicate: predicate @ (Eq | Ne) } if ir.ty(x) == ir.ty(y) => CmpI(x, y) { predicate };

    select_by_opposite: Select(XOrI(c, -1), x, y) => Select(c, y, x);
    select_again_if_true: Select(c, Select(c, x, _), y) => Select(c, x, y);
    select_again_if_false: Select(c, x, Select(c, _, y)) => Select(c, x, y);
    select_opposite: choice @ Select(c, 0, 1) if ir.ty(choice) == Type::I1 => XOrI(c, -1);
    select_bit: choice @ Select(c, 1, 0) if is_wider_than_bool(ir, choice) => ExtUI(c);
    select_opposite_bit: choice @ Select(c, 0, 1) if is_wider_than_bool(ir, choice) => ExtUI(XOrI(c, -1));

    // Two conversions in a row are often one.
    convert_twice<Cast: ExtUI | ExtSI | TruncI | Bitcast>: both @ Cast(Cast(x)) if ir.ty(both) != ir.ty(x) => Cast(x);
    extend_unsigned: ExtSI(ExtUI(x)) => ExtUI(x);
    extend_to_index: IndexCast(ExtSI(x)) => IndexCast(x);
    extend_unsigned_to_index: IndexCastUI(ExtUI(x)) => IndexCastUI(x);
    extend_less<Ext: ExtUI | ExtSI>: both @ TruncI(Ext(x)) if bits(ir, x) < bits(ir, both) => Ext(x);
    truncate_less<Ext: ExtUI | ExtSI>: both @ TruncI(Ext(x)) if bits(ir, x) > bits(ir, both) => TruncI(x);
    widen_less: both @ TruncF(ExtF(x)) if bits(ir, x) < bits(ir, both) => ExtF(x);
    round_less: both @ TruncF(ExtF(x)) { rounding: None } if bits(ir, x) > bits(ir, both) => TruncF(x);
    // Unless the wider float is exact, two roundings may differ from one.
    round_once<ToFloat: SIToFP | UIToFP>:
        TruncF(wide @ ToFloat(x)) { rounding: None } if Some(bits(ir, x)) <= precision(ir, wide) => ToFloat(x);

    // Where a truncation keeps exactly the bits that were shifted down, the fill does not matter.
    truncate_sign_fill: high @ TruncI(ShRSI(x, amount @ splat dropped) { is_exact: exact })
        if dropped.to_u64() == Some((bits(ir, x) - bits(ir, high)).into()) => TruncI(ShRUI(x, amount) { is_exact: exact });
}

/// The `flags` that still hold once two constants are combined: those under which `combine` gives the same number in
/// a type so wide that nothing wraps.
fn kept(mut flags: Overflow, combine: fn(&ApInt, &ApInt) -> ApInt, a: &ApInt, b: &ApInt) -> Overflow {
    let wide = 2 * a.width() + 2;
    for flag in flags.iter() {
        let extend = if flag == Overflow::NSW { ApInt::sext } else { ApInt::zext };
        flags.set(flag, extend(&combine(a, b), wide) == combine(&extend(a, wide), &extend(b, wide)));
    }
    flags
}

/// The width of a lane of `number`.
fn bits(ir: &Body, number: Value) -> u32 {
    ir.ty(number).scalar(ir).scalar_width().expect("a number")
}

fn precision(ir: &Body, float: Value) -> Option<u32> {
    real::precision(format_of(ir, float)?)
}

fn is_wider_than_bool(ir: &Body, value: Value) -> bool {
    ir.ty(value).is_int() && bits(ir, value) > 1
}
