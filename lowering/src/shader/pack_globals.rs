//! Moves globals into one buffer that the launch provides.
//!
//! A Vulkan module has no memory that outlasts a launch, and no SPIR-V initializer can name a later global.

use indexmap::IndexMap;
use kopt_dialects::Build;
use kopt_dialects::launch::{self, PackedVariable, Source};
use kopt_dialects::mem::{self, Relocation, Space};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Attr, Body, Builder, Diagnostic, Ident, Result, pass};
use kopt_passes::analysis::CallGraph;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::reads::Reads;
use crate::hidden_params;

/// Packs the globals into `@kopt.data`, whose address becomes a last parameter of the functions that use it.
///
/// Workgroup memory stays, and so does a small constant table that is only indexed and read: the module can
/// hold it by itself. Where each exported global went is listed on the module.
#[pass("pack-globals", on = Module)]
pub struct PackGlobals {
    /// The largest table that stays in the module, in bytes.
    #[option(default = 4096)]
    pub max_table: u64,
}

const DATA: &str = "kopt.data";
/// The alignment of every buffer that a launch provides.
const MAX_ALIGN: u64 = 256;
const MAX_BYTES: u64 = 1 << 30;

/// The initial contents of the buffer of a program's globals.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct ProgramData {
    /// All of its bytes.
    pub bytes: Vec<u8>,
    /// Where it holds 64-bit offsets to which its own address must be added.
    pub relocations: Vec<u64>,
}

/// What `pack-globals` has packed in `module`, if anything.
pub fn program_data(module: &Body) -> Option<ProgramData> {
    let mut globals = module.top_level().filter_map(|op| module.cast::<mem::Global>(op));
    let data = globals.find(|&global| module.symbol_name(*global) == Some(module.ident(DATA)))?;
    let mut bytes = data.bytes(module).unwrap_or_default().to_vec();
    bytes.resize(data.size(module) as usize, 0);
    let mut relocations = Vec::new();
    for pointer in data.pointers(module) {
        bytes.get_mut(pointer.at as usize..)?.get_mut(..8)?.copy_from_slice(&pointer.addend.to_le_bytes());
        relocations.push(pointer.at);
    }
    Some(ProgramData { bytes, relocations })
}

/// The globals to pack, each with its offset.
type Layout = IndexMap<Ident, (mem::Global, u64), FxBuildHasher>;

impl Pass for PackGlobals {
    fn run(&self, module: &mut Body, _: &PassContext) -> Result<()> {
        let (layout, size) = self.lay_out(module)?;
        let is_packed =
            |ir: &Body, op| ir.cast(op).is_some_and(|it: mem::AddressOf| layout.contains_key(&it.symbol(ir)));
        let users = module.bodies().filter(|(_, ir)| ir.walk().any(|op| is_packed(ir, op)));
        let users: Vec<_> = users.map(|(function, _)| function).collect();
        if !users.is_empty() {
            hidden_params::provide(module, &CallGraph::of(module), users, Source::Data)?;
        }
        for function in module.functions() {
            module.edit_body(function, |ir, _| redirect(ir, &layout));
        }
        let Some((_, &(first, _))) = layout.first() else { return Ok(()) };
        let name = module.ident(DATA);
        let mut bytes = Vec::new();
        let mut pointers = Vec::<Attr>::new();
        for &(global, start) in layout.values() {
            if let Some(own) = global.bytes(module).filter(|own| !own.is_empty()) {
                bytes.resize(start as usize, 0);
                bytes.extend(own);
            }
            for pointer in global.pointers(module) {
                let Some(&(_, target)) = layout.get(&pointer.target) else {
                    let what = pointer.target.as_str(module);
                    let message =
                        format!("a global holds the address of '{what}', which has none that lasts");
                    return Err(Diagnostic::error(module.loc(*global), message));
                };
                let at = start + pointer.at;
                let addend = pointer.addend.wrapping_add_unsigned(target);
                pointers.push(Relocation { at, target: name, addend, space: Space::Global }.attr(module));
            }
        }
        let data =
            mem::Global::create(&mut Builder::before(module, first), name, Space::Global, size, MAX_ALIGN);
        data.set_bytes(module, (!bytes.is_empty()).then_some(&bytes));
        data.set_relocations(module, (!pointers.is_empty()).then_some(&pointers));
        let variable = |(&symbol, &(global, offset)): (&Ident, &(mem::Global, u64))| {
            let name = module.ident(launch::source_name(module, *global));
            global.exported(module).then(|| PackedVariable {
                name,
                symbol,
                size: global.size(module),
                offset,
            })
        };
        let variables: Vec<_> = layout.iter().filter_map(variable).collect();
        PackedVariable::set_all(module, &variables);
        layout.values().for_each(|&(global, _)| module.erase(*global));
        Ok(())
    }
}

impl PackGlobals {
    /// Chooses the globals to pack, and gives them and their size in all.
    fn lay_out(&self, module: &Body) -> Result<(Layout, u64)> {
        let globals: Vec<mem::Global> = module.top_level().filter_map(|op| module.cast(op)).collect();
        let mut needs_address: FxHashSet<Ident> =
            globals.iter().flat_map(|global| global.pointers(module)).map(|pointer| pointer.target).collect();
        for (_, ir) in module.bodies() {
            for address in ir.find_all::<mem::AddressOf>() {
                if Reads::of(ir, address.result(ir)).is_none() {
                    needs_address.insert(address.symbol(ir));
                }
            }
        }

        let mut layout = Layout::default();
        let mut end = 0_u64;
        for global in globals {
            let name = global.sym_name(module);
            let size = global.size(module);
            let space = global.space(module);
            let is_table = (space == Space::Constant || global.read_only(module))
                && !global.exported(module)
                && size <= self.max_table
                && global.pointers(module).is_empty()
                && !needs_address.contains(&name);
            let refuse = |why: &str| {
                Err(Diagnostic::error(
                    module.loc(*global),
                    format!("the global '{}' {why}", name.as_str(module)),
                ))
            };
            if global.external(module) {
                return refuse("is declared, but never defined");
            } else if space == Space::Workgroup || is_table {
                continue;
            } else if name.as_str(module) == DATA {
                return refuse("has a name that kopt keeps for itself");
            } else if global.align(module) > MAX_ALIGN {
                return refuse(&format!("is aligned to more than {MAX_ALIGN} bytes"));
            }
            // Whole words, since a sub-word atomic works on the word around it.
            let start = end.next_multiple_of(global.align(module).max(8));
            end = start.saturating_add(size.max(1));
            if end > MAX_BYTES {
                return refuse("brings the globals to more than 1 GiB");
            }
            layout.insert(name, (global, start));
        }
        Ok((layout, end.next_multiple_of(8)))
    }
}

/// Makes the function `ir` reach the packed globals through its parameter, and the tables directly.
fn redirect(ir: &mut Body, layout: &Layout) {
    let data = hidden_params::find(ir, Source::Data);
    for address in ir.find_all::<mem::AddressOf>() {
        let Some(&(_, start)) = layout.get(&address.symbol(ir)) else {
            let is_table = Space::of(ir, address.result(ir)) != Some(Space::Workgroup);
            if let Some(reads) = is_table.then(|| Reads::of(ir, address.result(ir))).flatten() {
                reads.make_direct(ir);
            }
            continue;
        };
        let data = data.expect("a function that was given the data");
        let space = Space::of(ir, address.result(ir)).unwrap_or(Space::Global);
        let mut b = Builder::before(ir, address);
        let pointer = b.offset(data, start as i64);
        let pointer = b.cast_ptr(pointer, space);
        b.replace(address, &[pointer]);
    }
}
