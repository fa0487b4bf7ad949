//! Merges LLVM's module flags, each by its own behaviour.

use indexmap::IndexMap;
use kopt_dialects::mem::linkage::{self, Flag, Merge};
use kopt_ir::{Body, Code, Diagnostic, Ident, Result};

/// The flags that only say how debug info is encoded. kopt encodes it anew, so any two values agree.
const DEBUG_FLAGS: [&str; 2] = ["Dwarf Version", "Debug Info Version"];

pub(super) fn merge_flags(inputs: &[Body], warnings: &mut Vec<Diagnostic>) -> Result<Vec<Flag>> {
    let mut merged = IndexMap::<Ident, Flag>::new();
    for (input, new) in
        inputs.iter().flat_map(|input| linkage::flags(input).into_iter().map(move |flag| (input, flag)))
    {
        let old = merged.entry(new.name).or_insert(new);
        let name = new.name.as_str(input);
        let loc = input.loc(input.root());
        let [first, second] = [old.value, new.value].map(|value| value.as_i64(input));
        let conflict = || {
            format!(
                "the module flag '{name}' is {} here, but {} in an earlier input",
                new.value.display(input),
                old.value.display(input)
            )
        };
        let has = |merge| old.merge == merge || new.merge == merge;
        let takes_new = match () {
            () if DEBUG_FLAGS.contains(&name) => second > first,
            () if (old.merge == Merge::Override) != (new.merge == Merge::Override) => {
                new.merge == Merge::Override
            }
            () if old.value == new.value => false,
            () if has(Merge::Error) || has(Merge::Override) => {
                return Err(Diagnostic::error(loc, conflict()).with_code(Code::ConflictingFlags));
            }
            () if has(Merge::Max) => second > first,
            () if has(Merge::Min) => second < first,
            () => {
                warnings.push(Diagnostic::warning(loc, conflict()).with_code(Code::ConflictingFlags));
                false
            }
        };
        if takes_new {
            *old = new;
        }
    }
    Ok(merged.into_values().collect())
}
