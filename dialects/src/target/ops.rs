//! Ops that pass through to their own target, and are refused on the others; and hints to code generators.

use kopt_ir::accept::Any;
use kopt_ir::{Body, ConditionalEffects, Effects, Ident, OpDef, op, ops};

use super::Arch;

pub(super) const OPS: &[&OpDef] = ops![Intrinsic, Asm];

/// The integer attribute of a branch back to a loop's header that says how to unroll the loop: 0 as far
/// as possible, 1 not at all, and otherwise so many times.
pub const UNROLL: &str = "target.unroll";
/// The integer attribute of such a branch that asks for so many iterations at once, all their loads first,
/// where that changes no result.
pub const INTERLEAVE: &str = "target.interleave";
/// The unit attribute of such a branch that says that the loop's trip count, though not known, is likely to be small.
pub const SHORT_LOOP: &str = "target.short_loop";
/// The unit attribute of the branch that repeats a loop over the work-items of a workgroup.
pub const ITEM_LOOP: &str = "target.item_loop";
/// The unit attribute of a load or store whose order does not matter between iterations of an [`ITEM_LOOP`].
pub const INDEPENDENT: &str = "target.independent";
/// The attribute of a kernel that holds LLVM's function attributes for one back end, as a dictionary of strings:
/// `{nvvm.maxnreg = "40"}`. They steer occupancy and register allocation, and change no result.
pub const TUNING: &str = "target.tuning";
/// The [module flag](crate::mem::linkage::flag) with the highest PTX version that an input was compiled for, such
/// as 87 for 8.7.
pub const PTX_VERSION: &str = "ptx-version";

/// Calls an intrinsic or library function of one target by its name. Several results are a struct.
#[op("target.intrinsic")]
#[format("$arch $name `(` $args `)` (`pure` $pure^)? attr-dict `:` functional-type($args, $results)")]
#[traits(CALL, TARGET_SPECIFIC)]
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
#[traits(CALL, TARGET_SPECIFIC)]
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
