//! Global variables: where each one lives, and its initial bytes.

use std::fmt::Write;

use kopt_dialects::mem::{self, Relocation, Space};
use kopt_ir::{Body, Diagnostic, Ident, Op, Result};
use rustc_hash::{FxHashMap, FxHashSet};

use super::module::Module;
use super::types::{constant_cast, pointer_type, quoted, with_suffix};

/// Where a global lives.
#[derive(Clone, Copy, Debug)]
pub enum Placement {
    /// In an LLVM global of this address space.
    Variable(u32),
    /// In a block of memory that every function is given.
    Packed {
        /// The parameter that points at the block.
        base: &'static str,
        /// Where in the block the global starts.
        offset: u64,
    },
}

/// The size and alignment of a block of memory that holds globals.
#[derive(Clone, Copy, Debug)]
pub struct Extent {
    /// In bytes.
    pub size: u64,
    /// In bytes.
    pub align: u64,
}

impl Extent {
    /// Makes room for `global` at the end, and gives its offset.
    pub fn push(&mut self, ir: &Body, global: mem::Global) -> u64 {
        let align = global.align(ir).max(1);
        let offset = self.size.checked_next_multiple_of(align).unwrap_or(u64::MAX);
        self.size = offset.saturating_add(global.size(ir).max(1));
        self.align = self.align.max(align);
        offset
    }
}

/// The name under which a global is known to those that point at it before it is defined.
type ForwardNames = FxHashMap<Ident, String>;

pub(super) fn write(module: &Module<'_>, globals: &[mem::Global]) -> Result<String> {
    let globals = pointees_first(module.job.ir, globals);
    let forward = forward_names(module, &globals);
    globals.iter().map(|&global| define(module, global, &forward)).collect()
}

fn forward_names(module: &Module<'_>, globals: &[mem::Global]) -> ForwardNames {
    let ir = module.job.ir;
    let mut forward = ForwardNames::default();
    let Some(suffix) = module.job.isa.forward_suffix() else { return forward };
    let mut written = FxHashSet::default();
    for &global in globals {
        for Relocation { target, .. } in global.pointers(ir) {
            if module.placements.contains_key(&target) && !written.contains(&target) {
                forward.insert(target, with_suffix(&module.names[&target], suffix));
            }
        }
        written.insert(global.sym_name(ir));
    }
    forward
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

fn define(module: &Module<'_>, global: mem::Global, forward: &ForwardNames) -> Result<String> {
    let ir = module.job.ir;
    let Placement::Variable(space) = module.placements[&global.sym_name(ir)] else {
        return Ok(String::new());
    };
    let name = &module.names[&global.sym_name(ir)];
    let size = global.size(ir).max(1);
    let align = global.align(ir).max(1);
    let (ty, value) = match global.space(ir) {
        Space::Workgroup => (format!("[{size} x i8]"), "undef".into()),
        _ => initializer(module, global, forward)?,
    };
    let kind = match global.space(ir) {
        _ if global.exported(ir) => "externally_initialized global",
        space if space == Space::Constant || global.read_only(ir) => "constant",
        _ => "global",
    };
    let forward_name = forward.get(&global.sym_name(ir));
    let linkage = match forward_name {
        _ if global.exported(ir) => "protected ",
        Some(_) => "",
        None => "internal ",
    };
    let mut text = format!("{name} = {linkage}addrspace({space}) {kind} {ty} {value}, align {align}\n");
    if let Some(name) = forward_name {
        let _ = writeln!(text, "{name} = external addrspace({space}) {kind} {ty}, align {align}");
    }
    Ok(text)
}

/// The type and value of a packed struct of runs of bytes and pointers.
fn initializer(module: &Module<'_>, global: mem::Global, forward: &ForwardNames) -> Result<(String, String)> {
    let ir = module.job.ir;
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
    forward: &ForwardNames,
) -> Result<(String, String)> {
    let ir = module.job.ir;
    let isa = module.job.isa;
    let workgroup = Some(isa.address_space(Space::Workgroup)).filter(|&space| space != 0);
    let from = match module.placements.get(&pointer.target) {
        None => 0,
        Some(&Placement::Variable(space)) if Some(space) != workgroup => space,
        Some(_) => {
            let name = pointer.target.as_str(ir);
            let message = format!(
                "a global cannot start out with the address of '{name}', which each workgroup has its own of"
            );
            return Err(Diagnostic::error(ir.loc(user), message));
        }
    };
    let name = match forward.get(&pointer.target) {
        Some(name) => name.clone(),
        None => module.name(pointer.target, ir, user)?,
    };
    let to = isa.stored_address_space(pointer.space);
    let ty = pointer_type(to);
    let address = constant_cast(name, from, to);
    let value = format!("getelementptr (i8, {ty} {address}, i64 {})", pointer.addend);
    Ok((ty, value))
}
