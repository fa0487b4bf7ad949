//! Symbols that every target's assembler and driver take.

use kopt_dialects::mem::linkage;
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Body, Result, SymbolTable, pass};
use rustc_hash::FxHashMap;

use super::names::rename;

/// Identifiers that PTX keeps for itself.
const RESERVED: [&str; 4] = ["_", "WARP_SZ", "function_name", "inlined_at"];

/// Renames each definition whose name is no C identifier, or is reserved in PTX. Names that become equal
/// get a number. A kernel or an exported global keeps its own name in `launch.name`, where the host finds it.
#[pass("legalize-names", on = Module)]
pub struct LegalizeNames {}

impl Pass for LegalizeNames {
    fn run(&self, module: &mut Body, cx: &PassContext) -> Result<()> {
        let symbols = SymbolTable::of(module);
        let mut renamed = FxHashMap::default();
        let mut taken = symbols.clone();
        let mut suffixes = 1..;
        for (name, op) in symbols.iter().filter(|&(_, op)| !linkage::is_declaration(module, op)) {
            let base = legal(name.as_str(cx));
            if base != name.as_str(cx) {
                let numbered = suffixes.by_ref().map(|suffix| cx.ident(&format!("{base}_{suffix}")));
                let fresh = std::iter::once(cx.ident(&base))
                    .chain(numbered)
                    .find(|&fresh| taken.get(fresh).is_none());
                let fresh = fresh.expect("a free name");
                taken.insert(fresh, op);
                renamed.insert(name, fresh);
            }
        }
        rename(module, &symbols, &renamed);
        Ok(())
    }
}

fn legal(name: &str) -> String {
    let plain: String = name.chars().map(|c| if c.is_ascii_alphanumeric() { c } else { '_' }).collect();
    let needs_prefix =
        plain.chars().next().is_none_or(|first| first.is_ascii_digit()) || RESERVED.contains(&plain.as_str());
    if needs_prefix { format!("k_{plain}") } else { plain }
}
