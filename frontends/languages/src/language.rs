//! A front end, as a table of rules.

use kopt_dialects::target::{Arch, Asm};
use kopt_ir::pass::PassContext;
use kopt_ir::{Body, Result};

use crate::Rule;

/// What kopt has to know of one front end: the rule for each function that its output declares.
///
/// Add it to a registry with [`Registry::with_extension`](kopt_ir::Registry::with_extension).
///
/// ```
/// use kopt_dialects::Build;
/// use kopt_languages::{Arg, Language, Rule};
///
/// static TOY: Language = Language::new(|name| match name {
///     "toy_min" => Some(Rule::new([Arg::Ints; 2], |c, [x, y]| c.minsi(x, y))),
///     "toy_safepoint" => Some(Rule::ignored()),
///     _ => None,
/// });
///
/// let registry = kopt_ir::Registry::default().with_extension(&TOY);
/// ```
#[derive(Clone, Copy)]
pub struct Language {
    pub(crate) rules: fn(&str) -> Option<Rule>,
    pub(crate) intrinsics: Option<(&'static str, Arch)>,
    pub(crate) assembly: Option<fn(&Body, Asm) -> Option<Rule>>,
    pub(crate) prepare: Option<fn(&mut Body, &PassContext) -> Result<()>>,
}

impl Language {
    /// The language in which `rules` gives the rule for the function of each name, if it has one.
    pub const fn new(rules: fn(&str) -> Option<Rule>) -> Self {
        Self { rules, intrinsics: None, assembly: None, prepare: None }
    }

    /// Says that the functions whose names start with `prefix` are intrinsics of `arch`. A call of one that no
    /// rule replaces becomes a `target.intrinsic`, which that target emits and the others refuse.
    pub const fn with_intrinsics(self, prefix: &'static str, arch: Arch) -> Self {
        Self { intrinsics: Some((prefix, arch)), ..self }
    }

    /// Adds the rules for inline assembly, whose operands they get as arguments.
    pub const fn with_assembly(self, rules: fn(&Body, Asm) -> Option<Rule>) -> Self {
        Self { assembly: Some(rules), ..self }
    }

    /// Adds a step before the rules, for what is more than one call at a time. It sees every module, of any
    /// language, and may see one again.
    pub const fn with_preparation(self, prepare: fn(&mut Body, &PassContext) -> Result<()>) -> Self {
        Self { prepare: Some(prepare), ..self }
    }
}
