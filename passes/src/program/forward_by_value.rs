//! Reads by-value parameters in place, where a pointer may be to the copy of any of several.
//!
//! `sroa` does so for a slot that is known at each access. A select or a block argument that merges slots hides
//! them from it, and would leave every such parameter in local memory.

use indexmap::IndexSet;
use kopt_dialects::mem::{self, Access, ByValue, Space};
use kopt_dialects::{Build, arith};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Body, Builder, Def, Op, Result, Use, Value, pass};

/// Replaces each stack slot that only holds a copy of a kernel's by-value parameter, and is otherwise only read,
/// by that parameter. The pointers made from it become generic, for `infer-address-spaces` to narrow.
#[pass("forward-by-value", on = Functions)]
pub struct ForwardByValue {}

impl Pass for ForwardByValue {
    fn run(&self, ir: &mut Body, cx: &PassContext) -> Result<()> {
        if !ir.signature(ir.root()).inputs.contains(&Space::Param.ptr(cx)) {
            return Ok(());
        }
        // A slot may be a copy of one that comes later.
        let mut slots = ir.find_all::<mem::Alloca>();
        loop {
            let before = slots.len();
            slots.retain(|&slot| Mirror::of(ir, slot).map(|mirror| mirror.forward(ir, slot)).is_none());
            cx.count("forwarded slots", before - slots.len());
            if slots.len() == before {
                return Ok(());
            }
        }
    }
}

/// A slot whose bytes are those of a parameter.
struct Mirror {
    param: Value,
    /// Where in the parameter the slot starts.
    start: i64,
    /// What that address is a multiple of.
    align: u64,
    /// The slot, and every pointer that may point into it.
    pointers: IndexSet<Value>,
    reads: Vec<Op>,
    writes: Vec<Op>,
}

impl Mirror {
    fn of(ir: &Body, slot: mem::Alloca) -> Option<Self> {
        let mut pointers = IndexSet::from([slot.result(ir)]);
        let mut reads = Vec::new();
        let mut writes = Vec::new();
        let mut source = None;
        let mut done = 0;
        while let Some(&pointer) = pointers.get_index(done) {
            done += 1;
            for operand in ir.uses(pointer) {
                let user = ir.user(operand);
                let position = ir.use_position(operand);
                if let Some(derived) = derived(ir, operand) {
                    pointers.insert(derived);
                } else if ir.is::<mem::LifetimeStart>(user) {
                    writes.push(user);
                } else if position == 0 && (ir.is::<mem::Load>(user) || ir.is::<mem::Copy>(user)) {
                    reads.push(user);
                } else {
                    let (to, at) = mem::base_and_offset(ir, pointer);
                    let (from, offset) = mem::base_and_offset(ir, copied_from(ir, user, position)?);
                    if to != slot.result(ir) {
                        return None;
                    }
                    let start = (from, offset.checked_sub(at)?);
                    (*source.get_or_insert(start) == start).then(|| writes.push(user))?;
                }
            }
        }
        let (param, start) = source?;
        let bytes = ByValue::of(ir, ir.root(), ir.entry_position(param)?)?;
        let fits = u64::try_from(start).ok()?.checked_add(slot.size(ir))? <= bytes.size;
        let align = 1 << (bytes.align | start as u64 | slot.align(ir)).trailing_zeros();
        fits.then_some(Self { param, start, align, pointers, reads, writes })
    }

    fn forward(self, ir: &mut Body, slot: mem::Alloca) {
        self.writes.into_iter().for_each(|write| ir.erase(write));
        let overaligned = if self.align < slot.align(ir) { self.reads } else { Vec::new() };
        for read in overaligned {
            ir.cast::<mem::Load>(read)
                .into_iter()
                .for_each(|load| load.set_align(ir, load.align(ir).min(self.align)));
            ir.cast::<mem::Copy>(read)
                .into_iter()
                .for_each(|copy| copy.set_align(ir, copy.align(ir).min(self.align)));
        }
        let generic = Space::Generic.ptr(ir);
        self.pointers.iter().for_each(|&pointer| ir.set_type(pointer, generic));
        // What else flows into those pointers has to be generic too.
        for &pointer in &self.pointers {
            let inputs: Vec<Use> = match ir.origin(pointer) {
                Def::Arg(block, _) => {
                    let passed = ir.incoming(block).flat_map(|edge| ir.operand_uses(ir.edge_op(edge)));
                    passed.filter(|&input| ir.receiving_arg(input) == Some(pointer)).collect()
                }
                _ => ir
                    .def::<arith::Select>(pointer)
                    .map_or(Vec::new(), |select| ir.operand_uses(*select).iter().skip(1).collect()),
            };
            for input in inputs {
                let value = ir.used_value(input);
                let user = ir.user(input);
                let view = Builder::before(ir, user).cast_ptr(value, Space::Generic);
                ir.set_use(input, view);
            }
        }
        let b = &mut Builder::before(ir, slot);
        let start = b.offset(self.param, self.start);
        let start = b.cast_ptr(start, Space::Generic);
        b.replace(slot, &[start]);
    }
}

/// The pointer that the user of `operand` makes of it.
fn derived(ir: &Body, operand: Use) -> Option<Value> {
    let user = ir.user(operand);
    let passes_on = ir.is::<mem::Offset>(user) || ir.is::<mem::Cast>(user) || ir.is::<arith::Select>(user);
    ir.receiving_arg(operand).or_else(|| passes_on.then(|| ir.result(user)))
}

/// Where `write`, whose operand at `position` is its destination, takes its bytes from.
fn copied_from(ir: &Body, write: Op, position: usize) -> Option<Value> {
    let is_plain = |flags: Access| position == 1 && !flags.contains(Access::VOLATILE);
    match ir.cast::<mem::Copy>(write) {
        Some(copy) => is_plain(copy.flags(ir)).then(|| copy.from(ir)),
        None => {
            let store = ir.cast::<mem::Store>(write).filter(|store| is_plain(store.flags(ir)))?;
            Some(ir.def::<mem::Load>(store.value(ir))?.ptr(ir))
        }
    }
}
