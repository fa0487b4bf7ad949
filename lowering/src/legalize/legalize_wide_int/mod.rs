//! The pass `legalize-wide-int`. It first rewrites ops on illegal integers into a few basic ones (`simplify`), and
//! then converts those (`convert`) to arithmetic on limbs (`limbs`).

mod convert;
mod division;
mod limbs;
mod simplify;

pub(super) use division::define_division;
use kopt_dialects::{Build, gpu, launch};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Body, Builder, Result, Type, pass};

use super::driver::{convert_function, expand_ops, find_type, refuse};
use super::emit::is_native_width;
use super::routines::{Routines, legalize_functions};
use super::scalarize_vectors::scalarize;

/// The widest integer that is legalized. The code for a product grows with the square of the width.
const MAX_WIDTH: u32 = 4096;

/// Leaves only integers of 8, 16, 32 and 64 bits, and `i1` as a truth value.
///
/// A narrower integer goes into the next of those, and a wider one is split into `i64` limbs, lowest first; the
/// spare bits are zero. The product of two extended words becomes one extended multiplication. Wide division calls a
/// routine that is added to the module. An `i1` in memory or as a kernel's parameter becomes a byte.
///
/// It expects control flow as blocks, and refuses integers of more than 4,096 bits. Run `expand-intrinsics` after it.
#[pass("legalize-wide-int", on = Module)]
pub struct LegalizeWideInt {}

impl Pass for LegalizeWideInt {
    fn run(&self, module: &mut Body, cx: &PassContext) -> Result<()> {
        legalize_functions(module, cx, legalize)
    }
}

/// Whether `ty` is an integer type that no target has.
pub(super) fn is_illegal(ty: Type) -> bool {
    ty.int_width().is_some_and(|width| width != 1 && !is_native_width(width))
}

fn legalize(ir: &mut Body, routines: &mut Routines) -> Result<()> {
    let target = routines.target;
    if find_type(ir, |ty| is_illegal(ty.scalar(ir))).is_some() {
        let is_too_wide =
            |ty: Type| ty.scalar(ir).int_width().is_some_and(|width| width > MAX_WIDTH || width == 0);
        if let Some((op, ty)) = find_type(ir, is_too_wide) {
            let reason =
                format!("'{}' is outside the supported widths, 1 to {MAX_WIDTH} bits", ty.display(ir));
            return Err(refuse(ir, op, target, reason));
        }
        scalarize(ir, target, is_illegal)?;
    }
    widen_kernel_params(ir);
    expand_ops(ir, |b, op| Ok(simplify::simplify(b, op)))?;
    convert_function(ir, &mut convert::ToLimbs(routines))
}

/// Gives each parameter of a kernel the width of its limbs. The launch may pass anything in the spare bits.
fn widen_kernel_params(ir: &mut Body) {
    let root = ir.root();
    let Some(entry) = ir.entry().filter(|_| gpu::is_kernel(ir, root)) else { return };
    for param in ir.args(entry).to_vec() {
        let ty = ir.ty(param);
        let Some(padded) =
            ty.int_width().map(limbs::padded_width).map(Type::int).filter(|&padded| padded != ty)
        else {
            continue;
        };
        launch::record_params(ir, root);
        let placeholder = ir.new_value(ty);
        ir.replace_uses(param, placeholder);
        ir.set_type(param, padded);
        let start = ir.start_of(entry);
        let loc = ir.value_loc(param);
        let narrowed = Builder::new(ir, start, loc).zext(param, ty);
        ir.replace_uses(placeholder, narrowed);
        let inputs = ir.types(ir.args(entry));
        let results = ir.signature(root).results.clone();
        ir.set_signature(root, &inputs, &results);
    }
}
