//! The text of a whole module, and the names of its symbols.

use indexmap::IndexMap;
use kopt_dialects::target::{Arch, Target};
use kopt_dialects::{func, gpu, mem};
use kopt_ir::{Body, Diagnostic, Ident, Op, Result};
use rustc_hash::{FxHashMap, FxHashSet};

use super::batches::Batch;
use super::function::Function;
use super::globals::{self, Placement};
use super::metadata::Metadata;
use super::{EmitOptions, quoted};

/// What the functions of a module share while they are written.
pub(super) struct Module<'a> {
    pub ir: &'a Body,
    pub target: &'a Target,
    pub has_libdevice: bool,
    /// LLVM's name for each symbol that is defined, with its `@`.
    pub names: FxHashMap<Ident, String>,
    pub placements: FxHashMap<Ident, Placement>,
    /// On the host: the size and alignment of all workgroup globals together.
    pub workgroup_layout: (u64, u64),
    /// The declaration of each external symbol that is used.
    pub declarations: IndexMap<String, String>,
    pub metadata: Metadata,
    pub text: String,
}

pub(super) fn write(ir: &Body, batch: &Batch, target: &Target, options: &EmitOptions<'_>) -> Result<String> {
    let mut module = Module {
        ir,
        target,
        has_libdevice: options.libdevice.is_some(),
        names: symbol_names(ir, batch)?,
        placements: FxHashMap::default(),
        workgroup_layout: (0, 16),
        declarations: IndexMap::new(),
        metadata: Metadata::new(target.arch, options.debug),
        text: String::new(),
    };
    globals::write(&mut module, batch)?;
    for function in
        batch.symbols.iter().copied().filter(|&op| ir.is::<func::Func>(op) && !ir.is_declaration(op))
    {
        Function::write(&mut module, function)?;
    }
    match target.arch {
        Arch::Amdgpu => module.metadata.add_flag("amdhsa_code_object_version", 500),
        // Without this, libdevice approximates square roots.
        Arch::Cuda if module.has_libdevice => module.metadata.add_flag("nvvm-reflect-prec-sqrt", 1),
        _ => {}
    }
    let mut text = module.text;
    text.extend(module.declarations.into_values());
    Ok(text + &module.metadata.finish())
}

/// Kernels keep their names. The others get a numbered one, which every assembler takes and which LLVM
/// cannot mistake for a function of the C library.
fn symbol_names(ir: &Body, batch: &Batch) -> Result<FxHashMap<Ident, String>> {
    let name_of = |op| ir.symbol_name(op).map(|name| name.as_str(ir));
    let kernels: FxHashSet<_> = gpu::kernels(ir).into_iter().filter_map(name_of).collect();
    let mut names = FxHashMap::default();
    for (position, &op) in (batch.first_number..).zip(&batch.symbols) {
        let (Some(symbol), true) = (ir.symbol_name(op), is_defined(ir, op)?) else { continue };
        let mut name = symbol.as_str(ir).to_owned();
        if !gpu::is_kernel(ir, op) {
            let plain = |c: char| if c.is_ascii_alphanumeric() { c } else { '_' };
            name = format!("_{}_{position}", name.chars().take(200).map(plain).collect::<String>());
            while kernels.contains(name.as_str()) {
                name.push('_');
            }
        }
        names.insert(symbol, format!("@{}", quoted(name)));
    }
    Ok(names)
}

fn is_defined(ir: &Body, op: Op) -> Result<bool> {
    match ir.cast::<mem::Global>(op) {
        Some(global) => Ok(!global.external(ir)),
        None if ir.is::<func::Func>(op) => Ok(!ir.is_declaration(op)),
        None => Err(not_legal(ir, op)),
    }
}

/// The error for an op that the target's pipeline should have removed.
pub(super) fn not_legal(ir: &Body, op: Op) -> Diagnostic {
    ir.error(op, "cannot be translated to LLVM").with_help("run the target's standard pipeline first")
}

impl Module<'_> {
    /// LLVM's name for the symbol that `user` refers to.
    pub(super) fn name(&self, symbol: Ident, ir: &Body, user: Op) -> Result<String> {
        let undefined = || Diagnostic::error(ir.loc(user), format!("'{}' is not defined", symbol.as_str(ir)));
        self.names.get(&symbol).cloned().ok_or_else(undefined)
    }
}
