//! Points-to analysis over the buffers of a launch. It is flow-insensitive and does not look into memory.
//!
//! That the arguments are different buffers is not enough: an earlier launch may have stored the address of
//! one inside another. So each pointer is traced back to the arguments, and one that was loaded may be any.

use kopt_dialects::mem::{self, Space};
use kopt_dialects::{arith, gpu, launch, num};
use kopt_ir::{Body, Def, IdMap, Op, Use, Value};

/// The last bit is left to [`Objects::ANY`], so that no union of the others equals it.
const MAX_BUFFERS: usize = 62;

/// A set of a kernel's distinct buffers, and of the memory that it declares itself.
#[derive(Clone, Copy, Default, PartialEq, Eq, Debug)]
pub struct Objects(u64);

impl Objects {
    /// The empty set.
    pub const NONE: Self = Self(0);
    /// All memory, known or not.
    pub const ANY: Self = Self(u64::MAX);
    /// The kernel's globals, stack slots and parameters.
    pub const OWN: Self = Self(1 << MAX_BUFFERS);

    /// Whether both have something in common.
    pub fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// What either has.
    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// The value that the pointer in `operand` becomes, if it is only moved, chosen or passed along an edge.
pub fn derived_pointer(ir: &Body, operand: Use) -> Option<Value> {
    let op = ir.user(operand);
    if passes_on(ir, op) { Some(ir.result(op)) } else { ir.receiving_arg(operand) }
}

fn passes_on(ir: &Body, op: Op) -> bool {
    ir.is::<mem::Offset>(op)
        || ir.is::<mem::Cast>(op)
        || ir.is::<arith::Select>(op)
        || ir.is::<num::Freeze>(op)
}

/// The number of the launch's distinct buffer whose start `pointer` is.
pub(crate) fn buffer_of(ir: &Body, pointer: Value) -> Option<usize> {
    let address = ir.def::<mem::FromInt>(pointer).map_or(pointer, |from_int| from_int.address(ir));
    let place = match ir.entry_position(address) {
        Some(position) if mem::ByValue::of(ir, ir.root(), position).is_none() => (position, 0),
        _ => mem::ByValue::place_of(ir, ir.def::<mem::Load>(address)?.ptr(ir))?,
    };
    launch::distinct_buffers(ir, ir.root()).position(|known| known == place)
}

/// What each pointer may point into; nothing is filled in if no buffers are known.
pub(super) fn points_to(ir: &Body) -> IdMap<Value, Objects> {
    let mut objects = IdMap::<Value, Objects>::default();
    if !gpu::is_kernel(ir, ir.root()) || launch::distinct_buffers(ir, ir.root()).next().is_none() {
        return objects;
    }
    let blocks = ir.all_regions().into_iter().flat_map(|region| ir.blocks(region));
    let args = blocks.flat_map(|block| ir.args(block).iter().copied());
    let pointers =
        args.chain(ir.walk().flat_map(|op| ir.results(op))).filter(|&it| Space::of(ir, it).is_some());
    let mut pending: Vec<_> = pointers.map(|pointer| (pointer, source(ir, pointer))).collect();
    while let Some((pointer, more)) = pending.pop() {
        let grown = objects[pointer].union(more);
        if std::mem::replace(&mut objects[pointer], grown) != grown {
            let derived = ir.uses(pointer).filter_map(|operand| derived_pointer(ir, operand));
            pending.extend(derived.map(|derived| (derived, grown)));
        }
    }
    objects
}

/// Where `pointer` may point, apart from what it gets from other pointers.
fn source(ir: &Body, pointer: Value) -> Objects {
    match ir.origin(pointer) {
        _ if matches!(Space::of(ir, pointer), Some(Space::Workgroup | Space::Private | Space::Param)) => {
            Objects::OWN
        }
        Def::Arg(block, _) if !ir.is_entry(block) => Objects::NONE,
        Def::Result(op, _) if passes_on(ir, op) => Objects::NONE,
        Def::Result(op, _) if ir.is::<mem::AddressOf>(op) => Objects::OWN,
        _ => match buffer_of(ir, pointer) {
            Some(buffer) if buffer < MAX_BUFFERS => Objects(1 << buffer),
            _ => Objects::ANY,
        },
    }
}
