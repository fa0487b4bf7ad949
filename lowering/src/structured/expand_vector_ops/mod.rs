//! The `vector` ops that compute or reach memory along several dimensions become ops on single lanes.

mod memory;
mod values;

use kopt_dialects::vector::{self, FromElements, ToElements};
use kopt_dialects::{Build, gpu};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Body, Builder, Code, Op, OpDef, Result, Type, Value, Values, ops, pass};

use super::lower_vectors::MAX_LANES;

/// Replaces transfers, masked accesses, masks, slices, products and reductions along dimensions with `arith` ops,
/// `memref.load` and `memref.store` on single lanes. An `scf.if` guards each access that may be masked or out of bounds.
///
/// Ops on tensors, and those on vectors that `lower-vectors` refuses, are an error in a kernel and stay elsewhere.
#[pass("expand-vector-ops", on = Functions)]
pub struct ExpandVectorOps {}

fn expanded() -> Vec<&'static OpDef> {
    use vector::*;
    let lists: [&[_]; _] = [
        ops![
            TransferRead,
            TransferWrite,
            MaskedLoad,
            MaskedStore,
            ExpandLoad,
            CompressStore,
            Gather,
            Scatter
        ],
        ops![
            CreateMask,
            ConstantMask,
            Mask,
            ExtractStridedSlice,
            InsertStridedSlice,
            Interleave,
            Deinterleave
        ],
        ops![Contract, OuterProduct, MultiReduction, Scan],
    ];
    lists.concat()
}

impl Pass for ExpandVectorOps {
    fn lowers(&self) -> Vec<&'static OpDef> {
        [&expanded()[..], ops![vector::Yield]].concat()
    }

    fn run(&self, ir: &mut Body, _: &PassContext) -> Result<()> {
        let mut ops: Vec<_> = ir.walk().filter(|&op| ir.op_def(op).name.starts_with("vector.")).collect();
        if ops.is_empty() {
            return Ok(());
        }
        let kinds = expanded();
        ops.retain(|&op| {
            kinds.iter().any(|&kind| std::ptr::eq(kind, ir.op_def(op))) && !vector::is_masked(ir, op)
        });
        for op in ops {
            if ir.walk_op(op).all(|inner| has_plain_types(ir, inner)) {
                let b = &mut Builder::before(ir, op);
                let results = expand(b, op)?;
                b.replace(op, &results);
            } else if gpu::is_kernel(ir, ir.root()) {
                let message =
                    format!("needs memrefs, and vectors of a fixed size of at most {MAX_LANES} lanes");
                return Err(ir.error(op, message).with_code(Code::Legalize));
            }
        }
        Ok(())
    }
}

fn has_plain_types(ir: &Body, op: Op) -> bool {
    ir.operands(op).iter().copied().chain(ir.results(op)).all(|value| match ir.ty(value).as_vector(ir) {
        Some(_) => vector::fixed_lanes(ir, value).is_some_and(|lanes| lanes <= MAX_LANES),
        None => ir.ty(value).element(ir).is_none() || ir.ty(value).as_memref(ir).is_some(),
    })
}

fn expand(b: &mut Builder, op: Op) -> Result<Values> {
    let Some(around) = b.cast::<vector::Mask>(op) else { return expand_masked(b, op, &Switches::default()) };
    let Some(masked) = around.masked_op(b) else { return Ok(around.build_selection(b)) };
    b.loc = b.loc(masked);
    let mask = around.mask(b);
    let switches = Switches::of(b, Some(mask));
    let mut results = expand_masked(b, masked, &switches)?;
    if let Some(passthru) = around.passthru(b) {
        results[0] = b.select(mask, results[0], passthru);
    }
    Ok(results)
}

fn expand_masked(b: &mut Builder, op: Op, mask: &Switches) -> Result<Values> {
    if let Some(transfer) = vector::Transfer::of(b, op) {
        memory::transfer(b, op, &transfer, mask)
    } else if let Some(access) = vector::MaskedAccess::of(b, op) {
        Ok(memory::masked_access(b, op, &access, mask))
    } else {
        values::expand(b, op, mask)
    }
}

/// The lanes of a mask. Without any, all lanes are set.
#[derive(Default)]
struct Switches(Vec<Value>);

impl Switches {
    fn of(b: &mut Builder, mask: Option<Value>) -> Self {
        Self(mask.map(|mask| lanes(b, mask)).unwrap_or_default())
    }

    /// The condition for `lane`, unless it is always set.
    fn get(&self, lane: usize) -> Option<Value> {
        self.0.get(lane).copied()
    }
}

/// Whether all of `conditions` hold, unless there is none.
fn all(b: &mut Builder, conditions: impl IntoIterator<Item = Option<Value>>) -> Option<Value> {
    conditions.into_iter().flatten().reduce(|first, second| b.andi(first, second))
}

/// The lanes of a vector in row-major order, or a scalar alone.
fn lanes(b: &mut Builder, value: Value) -> Vec<Value> {
    if let Some(built) = b.def::<FromElements>(value) {
        return built.elements(b).to_vec();
    }
    if b.ty(value).as_vector(b).is_some() { ToElements::of(b, value) } else { vec![value] }
}

/// The opposite of [`lanes`].
fn of_lanes(b: &mut Builder, lanes: &[Value], ty: Type) -> Value {
    if ty.as_vector(b).is_some() { FromElements::build(b, lanes, ty) } else { lanes[0] }
}
