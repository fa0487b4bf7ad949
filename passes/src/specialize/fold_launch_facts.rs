//! Turns what is known of a kernel's launches into constants.

use kopt_dialects::gpu::{self, GridId};
use kopt_dialects::{Build, launch, mem};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{ApInt, Attr, Body, Builder, Def, Op, Result, Type, Value, pass};

use super::note_launch_facts::known_number;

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
            if let Some(bits) = known_number(ir, position, 0, ir.ty(arg)).filter(|_| ir.is_used(arg)) {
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

/// The position of the by-value parameter that `pointer` points into, and how far.
pub(super) fn place_in_param(ir: &Body, pointer: Value) -> Option<(usize, u64)> {
    let (base, offset) = mem::base_and_offset(ir, pointer);
    let Def::Arg(block, position) = ir.origin(base) else { return None };
    let is_by_value = Some(block) == ir.entry() && mem::ByValue::of(ir, ir.root(), position).is_some();
    Some((position, u64::try_from(offset).ok().filter(|_| is_by_value)?))
}

fn known_load(ir: &Body, op: Op) -> Option<ApInt> {
    let load = ir.cast::<mem::Load>(op)?;
    let (position, offset) = place_in_param(ir, load.ptr(ir))?;
    known_number(ir, position, offset, ir.ty(load.result(ir)))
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
