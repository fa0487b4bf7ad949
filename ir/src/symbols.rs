//! Named ops, and the references to them.

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;

use crate::{Attr, AttrKind, Body, Ident, Op, Param, Parametric, Traits, Word};

/// The symbols in the block of one op, in their order. It does not follow later changes.
#[derive(Clone, Default)]
pub struct SymbolTable(IndexMap<Ident, Op, FxBuildHasher>);

impl SymbolTable {
    /// The symbols at the top level of `module`. Of two with one name, the first counts.
    pub fn of(module: &Body) -> Self {
        let mut table = Self::default();
        for op in module.top_level() {
            if let Some(name) = module.symbol_name(op) {
                table.0.entry(name).or_insert(op);
            }
        }
        table
    }

    /// The op named `name`.
    pub fn get(&self, name: Ident) -> Option<Op> {
        self.0.get(&name).copied()
    }

    /// Records a symbol that was added.
    pub fn insert(&mut self, name: Ident, op: Op) {
        self.0.insert(name, op);
    }

    /// Every symbol.
    pub fn iter(&self) -> impl Iterator<Item = (Ident, Op)> + '_ {
        self.0.iter().map(|(&name, &op)| (name, op))
    }

    /// `roots`, which are ops of `module`, and then the symbols that they refer to at any depth.
    pub fn reachable(
        &self,
        module: &Body,
        roots: impl IntoIterator<Item = Op>,
    ) -> IndexSet<Op, FxBuildHasher> {
        let mut reached = IndexSet::<Op, _>::from_iter(roots);
        let mut done = 0;
        while done < reached.len() {
            let level: Vec<Op> = reached.as_slice()[done..].iter().copied().collect();
            let size = level.iter().filter_map(|&op| module.body(op)).map(Body::size).sum();
            done = reached.len();
            let names = module.map_parallel(level, size, |op| module.references(op));
            reached.extend(names.into_iter().flatten().filter_map(|name| self.get(name)));
        }
        reached
    }

    /// `base`, or else the first of `base_1`, `base_2`, ... that names no symbol.
    pub fn fresh_name(&self, cx: &crate::Context, base: &str) -> Ident {
        let mut name = cx.ident(base);
        for suffix in 1.. {
            if self.get(name).is_none() {
                break;
            }
            name = cx.ident(&format!("{base}_{suffix}"));
        }
        name
    }
}

/// A module with its symbols and the modules around it: where references are looked up.
pub struct Scope<'a> {
    /// The nearest symbol table.
    pub module: &'a Body,
    /// Its symbols.
    pub symbols: SymbolTable,
    /// The scope around it.
    pub outer: Option<&'a Scope<'a>>,
}

impl<'a> Scope<'a> {
    /// The scope of `module`, inside `outer`.
    pub fn new(module: &'a Body, outer: Option<&'a Scope<'a>>) -> Self {
        Self { module, symbols: SymbolTable::of(module), outer }
    }

    /// The op that `@path[0]::@path[1]...` names, with the body that holds it.
    pub fn lookup(&self, path: &[Ident]) -> Option<(&'a Body, Op)> {
        let (first, rest) = path.split_first()?;
        rest.iter().try_fold((self.module, self.symbols.get(*first)?), |(body, op), &name| {
            let inner = body.body(op)?;
            Some((inner, inner.top_level().find(|&op| inner.symbol_name(op) == Some(name))?))
        })
    }
}

impl Body {
    /// The modules at the top level of this one, such as `gpu.module`s.
    pub fn nested_modules(&self) -> Vec<Op> {
        self.top_level().filter(|&op| self.has(op, Traits::SYMBOL_TABLE | Traits::ISOLATED)).collect()
    }

    /// The name that `op` defines.
    pub fn symbol_name(&self, op: Op) -> Option<Ident> {
        if !self.op_def(op).traits.intersects(Traits::SYMBOL | Traits::UNREGISTERED) {
            return None;
        }
        match self.named_attr(op, "sym_name")?.kind(self) {
            AttrKind::String(name) => Some(*name),
            _ => None,
        }
    }

    /// Renames the symbol `op`. References to it stay as they are.
    pub fn set_symbol_name(&mut self, op: Op, name: Ident) {
        self.set_named_attr(op, "sym_name", Some(Attr::new(self, AttrKind::String(name))));
    }

    /// Whether only its own module can refer to the symbol `op`.
    pub fn is_private(&self, op: Op) -> bool {
        self.named_attr(op, "sym_visibility").and_then(|attr| attr.as_str(self)) == Some("private")
    }

    /// Makes the symbol `op` private or public.
    pub fn set_private(&mut self, op: Op, private: bool) {
        self.set_named_attr(op, "sym_visibility", private.then(|| Attr::string(self, "private")));
    }

    /// Calls `visit` with each symbol reference in the attributes of `op` itself.
    #[inline]
    pub fn for_each_reference(&self, op: Op, mut visit: impl FnMut(&[Ident])) {
        if let Some(dict) = self.attrs(op) {
            self.for_each_reference_in(dict, &mut visit);
        }
        let properties = self.op_def(op).properties;
        for index in (0..properties.len()).rev() {
            if properties[index].kind.is_attr()
                && let Some(attr) = self.properties(op)[index].attr()
                && !matches!(attr.kind(self), AttrKind::Int(..) | AttrKind::Float(..))
            {
                self.for_each_reference_in(attr, &mut visit);
            }
        }
    }

    fn for_each_reference_in(&self, attr: Attr, visit: &mut dyn FnMut(&[Ident])) {
        let mut pending = smallvec::SmallVec::<[Attr; 8]>::from_slice(&[attr]);
        while let Some(attr) = pending.pop() {
            match attr.kind(self) {
                AttrKind::Symbol(path) => visit(path),
                AttrKind::Array(elements) => pending.extend(elements.iter().copied()),
                AttrKind::Dict(entries) => pending.extend(entries.iter().map(|&(_, value)| value)),
                AttrKind::Dialect(instance) => pending.extend(
                    instance
                        .params
                        .iter()
                        .filter_map(|param| if let Param::Attr(attr) = param { Some(*attr) } else { None }),
                ),
                _ => {}
            }
        }
    }

    /// The first name of each reference in `op`, its regions and its body, with repeats.
    /// References inside a nested symbol table mean that table's symbols, and are left out.
    pub fn references(&self, op: Op) -> Vec<Ident> {
        let mut names = Vec::new();
        let mut pending = vec![(self, self.walk_op(op))];
        while let Some((ir, walk)) = pending.pop() {
            for op in walk {
                ir.for_each_reference(op, |path| names.push(path[0]));
                let inner = ir.body(op).filter(|_| !ir.has(op, Traits::SYMBOL_TABLE));
                pending.extend(inner.map(|inner| (inner, inner.walk())));
            }
        }
        names
    }

    /// Replaces the first name of each reference in this body, and in its functions, by what `rename` gives.
    pub fn rename_references(&mut self, rename: &impl Fn(Ident) -> Option<Ident>) {
        for op in self.all_ops() {
            for (index, def) in self.op_def(op).properties.iter().enumerate() {
                if let Some(attr) = self.properties(op)[index].attr().filter(|_| def.kind.is_attr()) {
                    self.set_property(op, index, Word::of_attr(self.renamed(attr, rename)));
                }
            }
            self.set_attrs(op, self.attrs(op).map(|dict| self.renamed(dict, rename)));
            if self.body(op).is_some() && !self.has(op, Traits::SYMBOL_TABLE) {
                self.edit_body(op, |body, _| body.rename_references(rename));
            }
        }
    }

    fn renamed(&self, attr: Attr, rename: &impl Fn(Ident) -> Option<Ident>) -> Attr {
        let inner = |attr| self.renamed(attr, rename);
        let kind = match attr.kind(self) {
            AttrKind::Symbol(path) => {
                let Some(first) = rename(path[0]) else { return attr };
                AttrKind::Symbol(std::iter::once(first).chain(path[1..].iter().copied()).collect())
            }
            AttrKind::Array(elements) => AttrKind::Array(elements.iter().copied().map(inner).collect()),
            AttrKind::Dict(entries) => {
                AttrKind::Dict(entries.iter().map(|&(key, value)| (key, inner(value))).collect())
            }
            AttrKind::Dialect(Parametric { def, params, .. }) => {
                let param =
                    |&param| if let Param::Attr(attr) = param { Param::Attr(inner(attr)) } else { param };
                return Attr::dialect(self, def, &params.iter().map(param).collect::<Vec<_>>());
            }
            _ => return attr,
        };
        Attr::new(self, kind)
    }
}
