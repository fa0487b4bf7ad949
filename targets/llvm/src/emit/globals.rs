//! Global variables: where each one lives, and its initial bytes.

use std::fmt::Write;

use kopt_dialects::mem::{self, Relocation, Space};
use kopt_dialects::target::Arch;
use kopt_ir::{Body, Diagnostic, Ident, Op, Result};
use rustc_hash::{FxHashMap, FxHashSet};

use super::batches::Batch;
use super::machine::{WORKGROUP, address_space, constant_cast, is_narrow, pointer_type};
use super::module::Module;
use super::quoted;

/// The size of the constant bank of NVIDIA's chips. What does not fit goes to global memory.
const CONSTANT_BANK_BYTES: u64 = 64 << 10;
const NVPTX_CONSTANT: u32 = 4;
/// Ends the name under which a global is known to those that point at it from earlier in the PTX.
pub(super) const FORWARD: &str = "$forward";

/// Where a global lives.
#[derive(Clone, Copy)]
pub(super) enum Placement {
    /// In an LLVM global of this address space.
    Variable(u32),
    /// At this offset in the workgroup memory that a host function is given.
    Workgroup(u64),
}

pub(super) fn write(module: &mut Module<'_>, batch: &Batch) -> Result<()> {
    let ir = module.ir;
    let globals: Vec<_> = batch
        .symbols
        .iter()
        .filter_map(|&op| ir.cast::<mem::Global>(op))
        .filter(|it| !it.external(ir))
        .collect();
    place(module, &globals);
    // LLVM aborts on NVPTX globals that point in a cycle. A pointer to a global that is not yet written
    // goes through a declaration instead, so LLVM sees no cycle. ptxas warns of each such declaration,
    // so the order is one that leaves only those of cycles.
    let globals = pointees_first(ir, &globals);
    let mut written = FxHashSet::default();
    let mut forward = FxHashSet::default();
    for &global in &globals {
        written.insert(global.sym_name(ir));
        let is_later = |target| target == global.sym_name(ir) || !written.contains(&target);
        let targets = global.pointers(ir).into_iter().map(|pointer| pointer.target);
        forward.extend(targets.filter(|&target| {
            module.target.arch == Arch::Cuda && module.placements.contains_key(&target) && is_later(target)
        }));
    }
    globals.iter().try_for_each(|&global| define(module, global, &forward))
}

/// `globals`, each after those that it points at unless they point back.
fn pointees_first(ir: &Body, globals: &[mem::Global]) -> Vec<mem::Global> {
    enum Step {
        Visit(Ident),
        Write(mem::Global),
    }
    let mut unvisited: FxHashMap<_, _> = globals.iter().map(|&it| (it.sym_name(ir), it)).collect();
    let mut pending: Vec<_> = globals.iter().rev().map(|it| Step::Visit(it.sym_name(ir))).collect();
    let mut order = Vec::new();
    while let Some(step) = pending.pop() {
        match step {
            Step::Visit(name) => {
                let Some(global) = unvisited.remove(&name) else { continue };
                pending.push(Step::Write(global));
                pending.extend(global.pointers(ir).iter().rev().map(|pointer| Step::Visit(pointer.target)));
            }
            Step::Write(global) => order.push(global),
        }
    }
    order
}

fn place(module: &mut Module<'_>, globals: &[mem::Global]) {
    let ir = module.ir;
    let arch = module.target.arch;
    let mut bank = 0_u64;
    for global in globals {
        let (size, align) = (global.size(ir).max(1), global.align(ir).max(1));
        let placement = match (arch, global.space(ir)) {
            (Arch::Host, Space::Workgroup) => {
                let (end, largest) = &mut module.workgroup_layout;
                let offset = end.checked_next_multiple_of(align).unwrap_or(u64::MAX);
                (*end, *largest) = (offset.saturating_add(size), align.max(*largest));
                Placement::Workgroup(offset)
            }
            (Arch::Cuda, Space::Constant) if size.saturating_add(bank + align) <= CONSTANT_BANK_BYTES => {
                bank += size + align;
                Placement::Variable(NVPTX_CONSTANT)
            }
            (_, Space::Generic | Space::Private | Space::Param) | (Arch::Cuda, Space::Constant) => {
                Placement::Variable(address_space(arch, Space::Global))
            }
            (_, space) => Placement::Variable(address_space(arch, space)),
        };
        module.placements.insert(global.sym_name(ir), placement);
    }
}

fn define(module: &mut Module<'_>, global: mem::Global, forward: &FxHashSet<Ident>) -> Result<()> {
    let ir = module.ir;
    let Placement::Variable(space) = module.placements[&global.sym_name(ir)] else { return Ok(()) };
    let name = &module.names[&global.sym_name(ir)];
    let size = global.size(ir).max(1);
    let align = global.align(ir).max(1);
    let (ty, value) = match global.space(ir) {
        Space::Workgroup => (format!("[{size} x i8]"), "undef".into()),
        _ => initializer(module, global, forward)?,
    };
    let kind =
        if global.read_only(ir) || global.space(ir) == Space::Constant { "constant" } else { "global" };
    let is_declared = forward.contains(&global.sym_name(ir));
    let linkage = if is_declared { "" } else { "internal " };
    let _ = writeln!(module.text, "{name} = {linkage}addrspace({space}) {kind} {ty} {value}, align {align}");
    if is_declared {
        let name = forward_name(name);
        let _ = writeln!(module.text, "{name} = external addrspace({space}) {kind} {ty}, align {align}");
    }
    Ok(())
}

fn forward_name(name: &str) -> String {
    format!("{}{FORWARD}\"", name.trim_end_matches('"'))
}

/// The type and value of a packed struct of runs of bytes and pointers.
fn initializer(
    module: &Module<'_>,
    global: mem::Global,
    forward: &FxHashSet<Ident>,
) -> Result<(String, String)> {
    let ir = module.ir;
    let bytes = global.bytes(ir).unwrap_or_default();
    let mut pointers = global.pointers(ir);
    pointers.sort_by_key(|pointer| pointer.at);
    // PTX writes a global that holds pointers in whole words.
    let size = global.size(ir).max(1).next_multiple_of(if pointers.is_empty() { 1 } else { 8 });
    let run = |from: u64, to: u64| {
        let given = &bytes[bytes.len().min(from as usize)..bytes.len().min(to.max(from) as usize)];
        let zeros = to.saturating_sub(from) - given.len() as u64;
        let parts = [(given.len() as u64, format!("c{}", quoted(given))), (zeros, "zeroinitializer".into())];
        parts.into_iter().filter(|part| part.0 > 0).map(|(len, value)| (format!("[{len} x i8]"), value))
    };
    let mut fields = Vec::new();
    let mut end = 0;
    for pointer in pointers {
        fields.extend(run(end, pointer.at));
        fields.push(relocation(module, *global, pointer, forward)?);
        end = pointer.at + 8;
    }
    fields.extend(run(end, size));
    let types: Vec<_> = fields.iter().map(|field| field.0.as_str()).collect();
    let values: Vec<_> = fields.iter().map(|(ty, value)| format!("{ty} {value}")).collect();
    Ok((format!("<{{{}}}>", types.join(", ")), format!("<{{{}}}>", values.join(", "))))
}

fn relocation(
    module: &Module<'_>,
    user: Op,
    pointer: Relocation,
    forward: &FxHashSet<Ident>,
) -> Result<(String, String)> {
    let ir = module.ir;
    let arch = module.target.arch;
    let from = match module.placements.get(&pointer.target) {
        None => 0,
        Some(&Placement::Variable(space)) if space != WORKGROUP => space,
        Some(_) => {
            let name = pointer.target.as_str(ir);
            let message = format!(
                "a global cannot start out with the address of '{name}', which each workgroup has its own of"
            );
            return Err(Diagnostic::error(ir.loc(user), message));
        }
    };
    let mut name = module.name(pointer.target, ir, user)?;
    if forward.contains(&pointer.target) {
        name = forward_name(&name);
    }
    let to = if is_narrow(arch, pointer.space) { 0 } else { address_space(arch, pointer.space) };
    let ty = pointer_type(to);
    let address = constant_cast(name, from, to);
    let value = format!("getelementptr (i8, {ty} {address}, i64 {})", pointer.addend);
    Ok((ty, value))
}
