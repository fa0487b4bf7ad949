//! Which `llvm.func`s `inline` takes as they are. After `import-llvm`, it takes all.

use kopt_dialects::interfaces::Inlinable;
use kopt_ir::{Attr, Body};

use super::{Alloca, Func, LlvmType};

/// Attributes of a parameter that make a call copy what it points to.
const COPIED: [&str; 2] = ["llvm.byval", "llvm.inalloca"];
/// Attributes of a function under which LLVM inlines nothing.
const KEPT: [&str; 5] = ["noduplicate", "noinline", "presplitcoroutine", "returns_twice", "strictfp"];
/// Properties of a function that change what its arithmetic gives.
const MODES: [&str; 2] = ["denormal_fp_math", "denormal_fp_math_f32"];
/// Properties of an op that speak of one call, so that two copies must not share them.
const SCOPES: [&str; 3] = ["alias_scopes", "noalias_scopes", "scope"];

impl Inlinable for Func {
    fn can_be_inlined(&self, ir: &Body, caller: &Body) -> bool {
        let copies = |dict: &Attr| COPIED.iter().any(|key| dict.get(ir, key).is_some());
        let keeps = |word: &Attr| word.as_str(ir).is_some_and(|word| KEPT.contains(&word));
        let is_of_one_call =
            |op| ir.is::<Alloca>(op) || SCOPES.iter().any(|key| ir.named_attr(op, key).is_some());
        // More blocks would be joined by `cf.br`, which upstream's translation does not take.
        ir.single_block(ir.root_region()).is_some()
            && matches!(LlvmType::of(ir, self.function_type(ir)), Some(LlvmType::Function(.., false)))
            && !self.arg_attrs(ir).unwrap_or_default().iter().any(copies)
            && !self.passthrough(ir).unwrap_or_default().iter().any(keeps)
            && MODES.iter().all(|key| ir.named_attr(ir.root(), key) == caller.named_attr(caller.root(), key))
            && !ir.walk().any(is_of_one_call)
    }
}
