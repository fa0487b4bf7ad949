//! Constants that hold the addresses of workgroup memory.
//!
//! clang makes one of `int *buffers[2] = {front, back};`. No device can load such a constant, since an address in
//! workgroup memory means something else to each workgroup.

use kopt_dialects::mem::{self, Space};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Body, Diagnostic, Ident, Loc, Result, pass};
use rustc_hash::{FxHashMap, FxHashSet};

/// Moves each constant that holds a workgroup address, or the address of such a constant, to private memory.
///
/// `lower-thread-locals` then gives each work-item its copy. A variable that starts out with such an address is refused.
#[pass("localize-workgroup-tables", on = Module)]
pub struct LocalizeWorkgroupTables {}

impl Pass for LocalizeWorkgroupTables {
    fn run(&self, module: &mut Body, _: &PassContext) -> Result<()> {
        let tables = tables(module)?;
        if tables.is_empty() {
            return Ok(());
        }
        for global in module.find_all::<mem::Global>() {
            if tables.contains(&global.sym_name(module)) {
                global.set_space(module, Space::Private);
                global.set_read_only(module, false);
            }
        }
        let mut functions = module.functions().into_iter();
        functions.try_for_each(|function| module.edit_body(function, |ir, _| retype_addresses(ir, &tables)))
    }
}

/// The names of the constants that have to move.
fn tables(module: &Body) -> Result<FxHashSet<Ident>> {
    let globals = module.find_all::<mem::Global>();
    let mut holders = FxHashMap::<Ident, Vec<_>>::default();
    for &global in globals.iter().filter(|global| global.space(module) != Space::Private) {
        for pointer in global.pointers(module) {
            holders.entry(pointer.target).or_default().push((global, pointer.space));
        }
    }
    let workgroup = globals.iter().filter(|global| global.space(module) == Space::Workgroup);
    let mut pending: Vec<_> = workgroup.map(|global| global.sym_name(module)).collect();
    let mut tables = FxHashSet::default();
    while let Some(target) = pending.pop() {
        for (holder, space) in holders.remove(&target).unwrap_or_default() {
            let name = holder.sym_name(module);
            if !holder.read_only(module) {
                let [name, target] = [name, target].map(|name| name.as_str(module));
                let message = format!(
                    "the variable '{name}' cannot start out with the address of '{target}', which differs between \
                     workgroups"
                );
                return Err(Diagnostic::error(module.loc(*holder), message).with_help("make it a constant"));
            }
            if tables.contains(&target) && space != Space::Generic {
                return Err(escapes(module.loc(*holder)));
            }
            if tables.insert(name) {
                pending.push(name);
            }
        }
    }
    Ok(tables)
}

/// Makes private pointers of the addresses in `tables`, up to where they are read through or cast.
fn retype_addresses(ir: &mut Body, tables: &FxHashSet<Ident>) -> Result<()> {
    let addresses = ir.find_all::<mem::AddressOf>().into_iter().filter(|it| tables.contains(&it.symbol(ir)));
    let mut pending: Vec<_> = addresses.map(|address| address.result(ir)).collect();
    while let Some(pointer) = pending.pop() {
        ir.set_type(pointer, Space::Private.ptr(ir));
        for user in ir.users(pointer) {
            let is_generic_cast =
                ir.is::<mem::Cast>(user) && Space::of(ir, ir.result(user)) == Some(Space::Generic);
            if ir.is::<mem::Offset>(user) {
                pending.push(ir.result(user));
            } else if !(is_generic_cast || ir.is::<mem::Load>(user) || ir.is::<mem::Copy>(user)) {
                return Err(escapes(ir.loc(user)));
            }
        }
    }
    Ok(())
}

fn escapes(loc: Loc) -> Diagnostic {
    let message = "a constant that holds a workgroup address can be passed on only through a generic pointer";
    Diagnostic::error(loc, message)
}
