//! The pass `expand-intrinsics`. Each submodule knows one kind of op, and builds nothing for an op that the
//! target has.

mod division;
pub(super) mod float;
pub(super) mod integer;
pub(super) mod library;
mod memory;

use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Body, Builder, Op, Result, Traits, Values, pass};

use super::driver::{expand_ops, types_of};
use super::emit::format_of;
use super::legalize_wide_int::is_illegal;
use super::routines::{Routines, legalize_functions};

/// Expresses the `arith`, `math` and `num` ops, copies and fills that the target lacks, or gets wrong, by those
/// that it has. Math functions become calls to the portable library, whose routines are added to the module.
///
/// It expects control flow as blocks, and leaves ops on vectors to `scalarize-vectors` and those on odd or wide
/// integers to `legalize-wide-int`. It approximates only
/// under an op's fast-math flags.
#[pass("expand-intrinsics", on = Module, inexact)]
pub struct ExpandIntrinsics {
    /// Calls NVIDIA's `__nv_*` functions in place of the portable ones.
    pub libdevice: bool,
}

impl Pass for ExpandIntrinsics {
    fn lowers(&self) -> Vec<&'static kopt_ir::OpDef> {
        use kopt_dialects::{arith, math, mem, num};
        use kopt_ir::ops;
        let lists: [&[_]; _] = [
            ops![arith::AddUIExtended, arith::MulSIExtended, arith::MulUIExtended, mem::Copy, mem::Fill],
            ops![math::Atan2, math::PowF, math::FPowI, math::IPowI, math::SinCos, math::ClampF, math::Fma],
            math::Classify::DEFS,
            ops![
                num::WithOverflow,
                num::Saturating,
                num::FunnelLeft,
                num::FunnelRight,
                num::ByteSwap,
                num::BitReverse
            ],
            ops![num::ToIntSaturating, num::Call],
        ];
        lists.concat()
    }

    fn run(&self, module: &mut Body, cx: &PassContext) -> Result<()> {
        legalize_functions(module, cx, |ir, routines| {
            expand_ops(ir, |b, op| Ok(self.expand(b, op, routines)))
        })
    }
}

impl ExpandIntrinsics {
    fn expand(&self, b: &mut Builder, op: Op, routines: &mut Routines) -> Option<Values> {
        let features = routines.target.features;
        if !b.has(op, Traits::ELEMENTWISE) {
            return memory::expand(b, op, routines.target);
        }
        if types_of(b, op).all(|ty| ty.int_or_index_width().is_some()) {
            // Other widths are left to `legalize-wide-int`, which expands them after it has checked their size.
            let is_left = types_of(b, op).any(is_illegal);
            return if is_left { None } else { integer::expand(b, op, features) };
        }
        // `legalize-floats` refuses the other formats.
        if !types_of(b, op).all(|ty| ty.is_int() || format_of(ty).is_some() || ty == kopt_ir::Type::INDEX) {
            return None;
        }
        float::expand(b, op, routines).or_else(|| library::expand(b, op, routines, self.libdevice))
    }
}
