//! What a linker needs to know of symbols and modules.
//!
//! A private definition is internal to its module, and a public one is external. A declaration is
//! private, as MLIR demands, but stands for the external definition of its name.

use kopt_ir::{Attr, Body, Ident, Op, Param, ParamDef, ParamKind, ParametricDef, Traits, keyword_enum};

use super::Global;

/// The unit attribute of a definition that another of its name may replace.
const WEAK: &str = "mem.weak";
/// The attribute of a module that lists its flags.
const FLAGS: &str = "mem.flags";
/// The unit attribute of a declared function that only computes its results.
pub const PURE: &str = "mem.pure";
/// The attribute of a call of a declared function that holds the bits of its fast-math flags.
pub const FAST_MATH: &str = "mem.fastmath";

/// Whether the symbol `op` is a function or global that is defined elsewhere.
pub fn is_declaration(ir: &Body, op: Op) -> bool {
    ir.cast::<Global>(op)
        .map_or_else(|| ir.has(op, Traits::FUNCTION) && ir.is_declaration(op), |global| global.external(ir))
}

/// Whether the symbol `op` is a global that the host reaches by name.
pub fn is_exported(ir: &Body, op: Op) -> bool {
    ir.cast::<Global>(op).is_some_and(|global| global.exported(ir))
}

/// Whether another definition may replace `op`.
pub fn is_weak(ir: &Body, op: Op) -> bool {
    ir.attr(op, WEAK).is_some()
}

/// Says whether another definition may replace `op`.
pub fn set_weak(ir: &mut Body, op: Op, weak: bool) {
    ir.set_attr(op, WEAK, weak.then(|| Attr::unit(ir)));
}

keyword_enum! {
    /// What linking does when two modules give a flag different values.
    pub enum Merge("mem.merge", Angled) {
        /// It refuses them.
        Error = "error",
        /// It warns, and keeps the first.
        Warning = "warning",
        /// This one wins.
        Override = "override",
        Max = "max",
        Min = "min",
    }
}

pub(super) static FLAG: ParametricDef = ParametricDef::new(
    "mem.flag",
    "One of LLVM's module flags: its name, how linking merges it, and its value.",
    &[
        ParamDef::bare(ParamKind::Text),
        ParamDef::bare(ParamKind::Keyword(Merge::KEYWORDS)),
        ParamDef::bare(ParamKind::Attr),
    ],
);

/// A fact about a whole module.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Flag {
    /// Such as `Dwarf Version`.
    pub name: Ident,
    /// How linking merges it.
    pub merge: Merge,
    /// An integer or a string.
    pub value: Attr,
}

/// The flags of `module`.
pub fn flags(module: &Body) -> Vec<Flag> {
    let list = module.attr(module.root(), FLAGS).and_then(|list| list.as_array(module)).unwrap_or_default();
    let read = |attr: &Attr| {
        let &[name, merge, value] = attr.as_dialect(module, &FLAG)? else { return None };
        Some(Flag { name: name.text(), merge: Merge::ALL[merge.int() as usize], value: value.attr() })
    };
    list.iter().filter_map(read).collect()
}

/// The value of the integer flag `name` of `module`.
pub fn flag(module: &Body, name: &str) -> Option<i64> {
    flags(module).into_iter().find(|flag| flag.name.as_str(module) == name)?.value.as_i64(module)
}

/// Replaces the flags of `module`.
pub fn set_flags(module: &mut Body, flags: &[Flag]) {
    let params =
        |flag: &Flag| [Param::Text(flag.name), Param::Int(flag.merge as i64), Param::Attr(flag.value)];
    let list: Vec<_> = flags.iter().map(|flag| Attr::dialect(module, &FLAG, &params(flag))).collect();
    module.set_attr(module.root(), FLAGS, (!list.is_empty()).then(|| Attr::array(module, &list)));
}

/// The unit attribute of a global that lists the constructors of global variables, as `llvm.global_ctors` does.
pub const CONSTRUCTORS: &str = "mem.constructors";
