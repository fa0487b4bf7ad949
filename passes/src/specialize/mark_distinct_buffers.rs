//! Tells code generators which accesses cannot touch each other's memory.
//!
//! That the arguments are different buffers is not enough: an earlier launch may have stored the address
//! of one inside another. So every access has to be traced back to the arguments.

use kopt_dialects::mem::{self, Access, Space};
use kopt_dialects::{arith, gpu};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Attr, Body, Def, Effects, IdMap, Op, Result, Traits, Value, pass};

use super::fold_launch_facts::place_in_param;
use super::note_launch_facts::DISTINCT_BUFFERS;

/// A set of buffers, with a bit for each of the first ones.
type Buffers = u64;
/// A pointer from memory, or past those that have a bit, may point anywhere.
const ANY: Buffers = u64::MAX;
/// The memory that the kernel declares itself.
const OWN: Buffers = 1 << MAX_BUFFERS;
/// The last bit is left to [`ANY`], so that no union of the others equals it.
const MAX_BUFFERS: usize = 62;

/// Marks the loads from buffers that a kernel never writes as invariant, and its pointer parameters as
/// `mem.noalias` if its work-items never wait for each other.
///
/// It expects inlined kernels that `specialize` has promised distinct buffers.
#[pass("mark-distinct-buffers", on = Functions)]
pub struct MarkDistinctBuffers {}

impl Pass for MarkDistinctBuffers {
    fn run(&self, ir: &mut Body, _: &PassContext) -> Result<()> {
        let places = buffer_places(ir);
        if places.is_empty() || !gpu::is_kernel(ir, ir.root()) || ir.walk().any(|op| ir.has(op, Traits::CALL))
        {
            return Ok(());
        }
        let origins = trace(ir, &places);
        let touched = |wanted: Effects| {
            let accesses = ir.walk().filter(|&op| ir.own_effects(op).intersects(wanted));
            accesses.flat_map(|op| accessed(ir, op)).fold(0, |all, &pointer| all | origins[pointer])
        };
        let written = touched(Effects::WRITE);
        let read = touched(Effects::READ);
        for load in ir.find_all::<mem::Load>() {
            let from = origins[load.ptr(ir)];
            let flags = load.flags(ir);
            if from != 0 && from & (written | OWN) == 0 && !flags.contains(Access::VOLATILE) {
                load.set_flags(ir, flags | Access::INVARIANT);
            }
        }
        // LLVM takes `noalias` to mean that nobody else writes, not even across a barrier.
        let orders = |op| {
            ir.own_effects(op).contains(Effects::OTHER)
                && ir.own_effects(op).intersects(Effects::READ | Effects::WRITE)
        };
        if written | read != ANY && !ir.walk().any(orders) {
            for (position, _) in places {
                let is_pointer = Space::of_type(ir, ir.signature(ir.root()).inputs[position]).is_some();
                if is_pointer && mem::ByValue::of(ir, ir.root(), position).is_none() {
                    ir.set_arg_attr(ir.root(), position, mem::NO_ALIAS, Attr::unit(ir));
                }
            }
        }
        Ok(())
    }
}

/// The parameter and offset of each distinct buffer.
fn buffer_places(ir: &Body) -> Vec<(usize, u64)> {
    let offsets = |position| {
        ir.arg_attr(ir.root(), position, DISTINCT_BUFFERS).and_then(|list| list.as_dense_array(ir))
    };
    let places =
        |position| offsets(position).unwrap_or_default().iter().map(move |&offset| (position, offset as u64));
    (0..ir.signature(ir.root()).inputs.len()).flat_map(places).take(MAX_BUFFERS).collect()
}

/// The operands that `op` may access memory through; for a store, not the pointer that it stores.
fn accessed(ir: &Body, op: Op) -> &[Value] {
    if ir.is::<mem::Store>(op) { &ir.operands(op)[1..] } else { ir.operands(op) }
}

/// The buffers that each pointer may point into.
fn trace(ir: &Body, places: &[(usize, u64)]) -> IdMap<Value, Buffers> {
    let blocks = ir.all_regions().into_iter().flat_map(|region| ir.blocks(region));
    let values = blocks
        .flat_map(|block| ir.args(block).iter().copied())
        .chain(ir.walk().flat_map(|op| ir.results(op)));
    let is_pointer = |value: &Value| Space::of(ir, *value).is_some();
    let mut pending: Vec<_> =
        values.filter(is_pointer).map(|pointer| (pointer, source(ir, pointer, places))).collect();
    let mut origins = IdMap::<Value, Buffers>::default();
    while let Some((pointer, more)) = pending.pop() {
        if more & !origins[pointer] == 0 {
            continue;
        }
        origins[pointer] |= more;
        for slot in ir.uses(pointer) {
            let derived = Some(ir.user(slot)).filter(|&user| passes_on(ir, user)).map(|user| ir.result(user));
            pending.extend(ir.receiving_arg(slot).or(derived).map(|derived| (derived, origins[pointer])));
        }
    }
    origins
}

fn passes_on(ir: &Body, op: Op) -> bool {
    ir.is::<mem::Offset>(op) || ir.is::<mem::Cast>(op) || ir.is::<arith::Select>(op)
}

/// Where `pointer` may point, apart from what it gets from other pointers.
fn source(ir: &Body, pointer: Value, places: &[(usize, u64)]) -> Buffers {
    let address = ir.def::<mem::FromInt>(pointer).map_or(pointer, |from_int| from_int.address(ir));
    let place = match ir.origin(address) {
        _ if matches!(Space::of(ir, pointer), Some(Space::Workgroup | Space::Private | Space::Param)) => {
            return OWN;
        }
        Def::Arg(block, position) if Some(block) == ir.entry() => Some((position, 0)),
        Def::Arg(block, _) if address == pointer && !ir.is_entry(block) => return 0,
        Def::Result(op, _) if address == pointer && passes_on(ir, op) => return 0,
        Def::Result(op, _) if ir.is::<mem::AddressOf>(op) => return OWN,
        Def::Result(op, _) => ir.cast::<mem::Load>(op).and_then(|load| place_in_param(ir, load.ptr(ir))),
        _ => None,
    };
    places.iter().position(|&known| Some(known) == place).map_or(ANY, |buffer| 1 << buffer)
}
