//! The text of a whole module, and the names of its symbols.

use indexmap::IndexMap;
use kopt_dialects::{func, gpu, mem};
use kopt_ir::{Body, Diagnostic, Ident, Op, Result};
use rustc_hash::{FxHashMap, FxHashSet};

use super::metadata::Metadata;
use super::{Batch, Extent, Job, Placement, function, globals, quoted};

/// The declaration of each external symbol that is used, by its name.
pub(super) type Declarations = IndexMap<String, String>;

/// What the functions of a module know of it while they are written.
pub(crate) struct Module<'a> {
    pub job: &'a Job<'a>,
    /// LLVM's name for each symbol that is defined, with its `@`.
    pub names: FxHashMap<Ident, String>,
    pub placements: FxHashMap<Ident, Placement>,
    pub packed: Extent,
    /// The alignment of dynamic workgroup memory.
    pub dynamic_align: u64,
}

pub(super) fn write(job: &Job<'_>, batch: &Batch) -> Result<String> {
    let ir = job.ir;
    let defined = || batch.symbols.iter().copied();
    let globals: Vec<_> =
        defined().filter_map(|op| ir.cast::<mem::Global>(op)).filter(|it| !it.external(ir)).collect();
    let mut packed = Extent { size: 0, align: 16 };
    let place = |&global: &mem::Global| (global.sym_name(ir), job.isa.place_global(ir, global, &mut packed));
    let placements = globals.iter().map(place).collect();
    let dynamic_align = defined().filter_map(|op| ir.body(op)).map(mem::DynamicWorkgroup::alignment_in);
    let dynamic_align = dynamic_align.fold(mem::DynamicWorkgroup::LEAST_ALIGN, u64::max);
    let module = Module { job, names: symbol_names(ir, batch)?, placements, packed, dynamic_align };

    let mut text = globals::write(&module, &globals)?;
    let mut metadata = Metadata::new(job.options.debug.then(|| job.isa.line_table_kind()));
    let mut declarations = Declarations::new();
    let functions = defined().filter(|&op| ir.is::<func::Func>(op) && !ir.is_declaration(op));
    for body in functions.filter_map(|op| ir.body(op)) {
        text += &function::write(&module, body, &mut metadata, &mut declarations)?;
    }
    for (name, value) in job.isa.module_flags(&job.options) {
        metadata.add_flag(name, value);
    }
    text.extend(declarations.into_values().map(|line| line + "\n"));
    Ok(text + &metadata.finish())
}

/// Kernels and exported globals keep their names. The others get a numbered one, which every assembler takes and which LLVM
/// cannot mistake for a function of the C library.
fn symbol_names(ir: &Body, batch: &Batch) -> Result<FxHashMap<Ident, String>> {
    let name_of = |op| ir.symbol_name(op).map(|name| name.as_str(ir));
    let keeps_name = |&op: &Op| gpu::is_kernel(ir, op) || mem::linkage::is_exported(ir, op);
    let kept: FxHashSet<_> = ir.top_level().filter(keeps_name).filter_map(name_of).collect();
    let mut names = FxHashMap::default();
    for (position, &op) in (batch.first_number..).zip(&batch.symbols) {
        let (Some(symbol), true) = (ir.symbol_name(op), is_defined(ir, op)?) else { continue };
        let mut name = symbol.as_str(ir).to_owned();
        if !keeps_name(&op) {
            let plain = |c: char| if c.is_ascii_alphanumeric() { c } else { '_' };
            name = format!("_{}_{position}", name.chars().take(200).map(plain).collect::<String>());
            while kept.contains(name.as_str()) {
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
    pub(crate) fn name(&self, symbol: Ident, ir: &Body, user: Op) -> Result<String> {
        let undefined = || Diagnostic::error(ir.loc(user), format!("'{}' is not defined", symbol.as_str(ir)));
        self.names.get(&symbol).cloned().ok_or_else(undefined)
    }
}
