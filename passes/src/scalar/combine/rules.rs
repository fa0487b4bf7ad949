//! The peepholes that look at a tree of ops and at nothing else.

use kopt_dialects::arith::{AndI, CmpF, DivUI, OrI, RemUI, ShRUI, XOrI};
use kopt_ir::ApInt;
use kopt_ir::rewrite::rules;

rules! {
    pub(super) const RULES;

    divide_by_shift: DivUI(x, const by) if by.count_ones() == 1
        => ShRUI(x, { ApInt::from_u64(by.width(), by.trailing_zeros().into()) });
    remainder_by_mask: RemUI(x, const by) if by.count_ones() == 1
        => AndI(x, { by.sub(&ApInt::from_u64(by.width(), 1)) });

    merge_and: AndI(AndI(x, const a), const b) => AndI(x, { a.and(b) });
    merge_or: OrI(OrI(x, const a), const b) => OrI(x, { a.or(b) });
    merge_xor: XOrI(XOrI(x, const a), const b) => XOrI(x, { a.xor(b) });

    invert_float_comparison: XOrI(test @ CmpF(x, y) { predicate, fastmath }, -1)
        if fastmath.is_empty() && ir.single_use(test).is_some() => CmpF(x, y) { predicate: predicate.inverse() };
}
