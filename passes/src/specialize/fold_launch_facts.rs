//! Turns what is known of a kernel's launches into constants.

use kopt_dialects::gpu::{self, GridId};
use kopt_dialects::launch::{self, KnownBytes};
use kopt_dialects::{Build, mem};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{ApInt, Attr, Body, Builder, Op, Result, Type, pass};

/// Replaces the sizes of the grid and the workgroup, numeric parameters, and loads from by-value
/// parameters by the constants that a kernel's attributes promise, and gives its ids upper bounds.
///
/// It expects inlined kernels: a callee may be shared, and is left alone.
#[pass("fold-launch-facts", on = Functions)]
pub struct FoldLaunchFacts {}

impl Pass for FoldLaunchFacts {
    fn run(&self, ir: &mut Body, _: &PassContext) -> Result<()> {
        let Some(entry) = ir.entry().filter(|_| gpu::is_kernel(ir, ir.root())) else { return Ok(()) };
        for (position, arg) in ir.args(entry).to_vec().into_iter().enumerate() {
            if let Some(bits) =
                KnownBytes::number(ir, ir.root(), position, 0, ir.ty(arg)).filter(|_| ir.is_used(arg))
            {
                let start = ir.start_of(entry);
                let loc = ir.value_loc(arg);
                let ty = ir.ty(arg);
                let constant = Builder::new(ir, start, loc).bits(ty, bits);
                ir.replace_uses(arg, constant);
            }
        }
        for op in ir.all_ops() {
            if let Some(bits) = known_load(ir, op).or_else(|| fold_id(ir, op)) {
                let ty = ir.ty(ir.result(op));
                let mut b = Builder::before(ir, op);
                let constant = b.bits(ty, bits);
                b.replace(op, &[constant]);
            }
        }
        Ok(())
    }
}

fn known_load(ir: &Body, op: Op) -> Option<ApInt> {
    let load = ir.cast::<mem::Load>(op)?;
    let (position, offset) = mem::ByValue::place_of(ir, load.ptr(ir))?;
    KnownBytes::number(ir, ir.root(), position, offset, ir.ty(load.result(ir)))
}

/// The value of an id or size, if it has only one. Otherwise an id gets its bound.
fn fold_id(ir: &mut Body, op: Op) -> Option<ApInt> {
    let (id, dim) = GridId::of(ir, op)?;
    let size = |key| Some(i64::from(*ir.attr(ir.root(), key)?.as_dense_array(ir)?.get(dim as usize)? as u32));
    let size = match id {
        GridId::ThreadId | GridId::BlockDim => size(launch::BLOCK_SIZE)?,
        GridId::BlockId | GridId::GridDim => size(launch::GRID_SIZE)?,
        GridId::GlobalId => size(launch::BLOCK_SIZE)?.checked_mul(size(launch::GRID_SIZE)?)?,
    };
    match id {
        GridId::BlockDim | GridId::GridDim => Some(ApInt::from_i64(64, size)),
        _ if size == 1 => Some(ApInt::zero(64)),
        _ => {
            ir.set_named_attr(op, "upper_bound", Some(Attr::int(ir, Type::INDEX, size)));
            None
        }
    }
}
