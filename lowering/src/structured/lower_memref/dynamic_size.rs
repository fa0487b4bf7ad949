//! Refuses the ops that need the size of `gpu.dynamic_shared_memory`, which compiled code is not told.
//!
//! Upstream lets that size read as 0, so a loop up to it would silently do nothing.

use kopt_dialects::gpu;
use kopt_dialects::memref::{self, type_of};
use kopt_ir::{Body, Code, DYNAMIC, Op, Result, Traits, Type, Value};
use rustc_hash::FxHashSet;

/// Follows the memory through `functions`. Once it is passed to a block, a region or a function, any memref of
/// its type that one of those receives is taken for it.
pub(super) fn refuse_reads(module: &Body, functions: &[Op]) -> Result<()> {
    let bodies: Vec<&Body> = functions.iter().filter_map(|&function| module.body(function)).collect();
    let mut pending: Vec<(usize, Value)> = Vec::new();
    for (at, ir) in bodies.iter().enumerate() {
        pending.extend(ir.find_all::<gpu::DynamicSharedMemory>().into_iter().map(|op| (at, op.result(ir))));
    }
    let mut seen = FxHashSet::default();
    let mut passed = FxHashSet::default();
    while let Some((at, buffer)) = pending.pop() {
        let ir = bodies[at];
        if !has_open_size(ir, buffer) || !seen.insert((at, buffer)) {
            continue;
        }
        for user in ir.users(buffer) {
            if reads_size(ir, user) {
                let message =
                    "needs the size of 'gpu.dynamic_shared_memory', which compiled code is not told";
                let help = "pass the size to the kernel, and give it to a 'memref.view' of the memory";
                return Err(ir.error(user, message).with_code(Code::Legalize).with_help(help));
            } else if !passes_on(ir, user) {
                if !sets_sizes(ir, user) {
                    pending.extend(ir.results(user).iter().map(|view| (at, view)));
                }
            } else if passed.insert(ir.ty(buffer)) {
                for (at, other) in bodies.iter().enumerate() {
                    pending.extend(received(other, ir.ty(buffer)).map(|value| (at, value)));
                }
            }
        }
    }
    Ok(())
}

fn has_open_size(ir: &Body, value: Value) -> bool {
    ir.ty(value).as_memref(ir).is_some()
        && type_of(ir, value).shape.as_ref().is_none_or(|shape| shape.contains(&DYNAMIC))
}

fn reads_size(ir: &Body, op: Op) -> bool {
    // The sizes follow the base and the offset.
    let gives_used_size = || ir.results(op).iter().nth(2).is_some_and(|size| ir.is_used(size));
    ir.is::<memref::Dim>(op)
        || ir.is::<memref::Copy>(op)
        || ir.is::<memref::Realloc>(op)
        || ir.is::<memref::ExtractStridedMetadata>(op) && gives_used_size()
}

/// Whether `op` makes a view whose sizes owe nothing to those of its source.
fn sets_sizes(ir: &Body, op: Op) -> bool {
    ir.is::<memref::View>(op)
        || ir.is::<memref::SubView>(op)
        || ir.is::<memref::ReinterpretCast>(op)
        || ir.is::<memref::Reshape>(op)
        || ir.is::<memref::ExpandShape>(op)
}

fn passes_on(ir: &Body, op: Op) -> bool {
    let has_regions = !ir.regions(op).is_empty() && !ir.is::<memref::GenericAtomicRmw>(op);
    has_regions || ir.has(op, Traits::TERMINATOR) || ir.has(op, Traits::CALL)
}

/// The values of type `ty` that are passed from elsewhere in the program. A kernel's come from the launch.
fn received(ir: &Body, ty: Type) -> impl Iterator<Item = Value> {
    let launched = if gpu::is_kernel(ir, ir.root()) { ir.entry() } else { None };
    let inner = || ir.walk().filter(|&op| op != ir.root() && passes_on(ir, op));
    let regions = inner().flat_map(|op| ir.regions(op).iter().copied()).chain([ir.root_region()]);
    let blocks = regions.flat_map(|region| ir.blocks(region)).filter(move |&block| Some(block) != launched);
    let args = blocks.flat_map(|block| ir.args(block).iter().copied());
    args.chain(inner().flat_map(|op| ir.results(op))).filter(move |&value| ir.ty(value) == ty)
}
