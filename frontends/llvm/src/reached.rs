//! Imports only the functions that the kernels reach. A module of templates is mostly unused.

use std::collections::btree_map::{BTreeMap, Entry};

use kopt_ir::{Builder, Ident, Op, Result};
use rustc_hash::FxHashMap;

/// Has `import` build the functions at the positions `roots`, and all that they or the module's globals refer to.
/// `names` has the symbol at each position. The functions end up in the order of their positions.
pub(super) fn import_from(
    b: &mut Builder,
    roots: Vec<usize>,
    names: &[Ident],
    import: impl Fn(&mut Builder, usize) -> Result<Vec<Op>>,
) -> Result<()> {
    let positions: FxHashMap<Ident, usize> = names.iter().copied().zip(0..).collect();
    let referred =
        |b: &Builder, op| b.references(op).into_iter().filter_map(|name| positions.get(&name).copied());
    let mut pending = roots;
    pending.extend(b.top_level().flat_map(|global| referred(b, global)));
    let mut imported = BTreeMap::new();
    while let Some(position) = pending.pop() {
        if let Entry::Vacant(entry) = imported.entry(position) {
            let ops = import(b, position)?;
            pending.extend(ops.iter().flat_map(|&op| referred(b, op)));
            entry.insert(ops);
        }
    }
    let end = b.point;
    imported.into_values().flatten().for_each(|op| b.insert(op, end));
    Ok(())
}
