//! Imports only the functions that the kernels reach. A module of templates is mostly unused.

use std::collections::btree_map::{BTreeMap, Entry};

use kopt_ir::{Builder, Ident, Op, Result};
use rustc_hash::{FxHashMap, FxHashSet};

use super::ImportOptions;
use super::api::convention;
use super::source::Val;

/// Whether `function` has code, and `symbol`, which is itself or an alias, has a name to launch it by.
pub(super) fn can_be_kernel<V: Val>(symbol: V, function: V) -> bool {
    !function.is_declaration() && !symbol.name().is_empty()
}

impl ImportOptions {
    /// Whether `function` is a kernel as `symbol`, by its own marks or by these options.
    pub(super) fn is_kernel<V: Val>(&self, symbol: V, function: V) -> bool {
        can_be_kernel(symbol, function)
            && (convention::KERNELS.contains(&function.convention())
                || function.text_attribute("nvvm.kernel").is_some()
                || self.names_kernel(symbol))
    }

    /// Whether `--kernel` names `symbol`.
    pub(super) fn names_kernel<V: Val>(&self, symbol: V) -> bool {
        self.kernels.iter().any(|name| *name == symbol.name())
    }

    /// Those of `kernels` that are wanted, unless all functions are.
    pub(super) fn roots<K: Copy>(&self, kernels: Vec<K>, name: impl Fn(&K) -> String) -> Option<Vec<K>> {
        let wanted: FxHashSet<&String> = self.reached_from.as_ref()?.iter().collect();
        let named: Vec<_> = kernels.iter().copied().filter(|kernel| wanted.contains(&name(kernel))).collect();
        // Another spelling, such as the source's, can only be told among all kernels.
        let roots = if !named.is_empty() && named.len() == wanted.len() { named } else { kernels };
        (!roots.is_empty()).then_some(roots)
    }
}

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
