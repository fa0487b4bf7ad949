//! Rewrites of trees of ops, which `canonicalize` applies.

use kopt::dialects::arith::AddF;
use kopt::ir::rewrite::rules;
use kopt::ir::{Builder, Canonicalize};

use crate::ops::{Add, Make};

rules! {
    const RULES;

    add_parts: Add(Make(x, dx), Make(y, dy)) => Make(AddF(x, y), AddF(dx, dy));
}

impl Canonicalize for Add {
    fn canonicalize(self, b: &mut Builder) -> bool {
        RULES.apply(self, b)
    }
}

#[test]
fn rules_are_right() {
    kopt::interp::check_rules(crate::registry(), RULES).unwrap();
}
