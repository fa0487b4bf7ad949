//! Ops that pass through to their own target, and are refused on the others.

use kopt_ir::accept::Any;
use kopt_ir::{Body, ConditionalEffects, Effects, Ident, OpDef, op, ops};

use super::Arch;

pub(super) const OPS: &[&OpDef] = ops![Intrinsic, Asm];

/// Calls an intrinsic or library function of one target by its name. Several results are a struct.
#[op("target.intrinsic")]
#[format("$arch $name `(` $args `)` (`pure` $pure^)? attr-dict `:` functional-type($args, $results)")]
#[traits(CALL)]
#[implements(ConditionalEffects)]
pub struct Intrinsic {
    arch: Property<Arch>,
    name: Property<Ident>,
    args: Operands<Any>,
    results: Outputs<Any>,
    /// Whether it only computes its results.
    pure: Property<bool>,
}

/// Inline assembly for one target, with LLVM's syntax for operands and constraints.
#[op("target.asm")]
#[format(
    "$arch $text `,` $constraints `(` $args `)` (`pure` $pure^)? attr-dict `:` functional-type($args, $results)"
)]
#[traits(CALL)]
#[implements(ConditionalEffects)]
pub struct Asm {
    arch: Property<Arch>,
    text: Property<Ident>,
    constraints: Property<Ident>,
    args: Operands<Any>,
    results: Outputs<Any>,
    /// Whether it only computes its results.
    pure: Property<bool>,
}

impl ConditionalEffects for Intrinsic {
    fn effects(&self, ir: &Body) -> Effects {
        if self.pure(ir) { Effects::empty() } else { Effects::all() }
    }
}

impl ConditionalEffects for Asm {
    fn effects(&self, ir: &Body) -> Effects {
        if self.pure(ir) { Effects::empty() } else { Effects::all() }
    }
}
