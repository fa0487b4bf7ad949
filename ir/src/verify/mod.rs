//! Checks input once, at the door, so that passes and accessors may rely on its shape.
//!
//! There are three rounds, and each relies on those before it: what the declarations say, then the
//! ops' own [`Verify`](crate::Verify) hooks from the inside out, then references to symbols.

mod declared;
mod structure;

use crate::{Body, Dominance, Op, PropertyKind, Result, Scope, SymbolTable, Traits, VerifySymbols};

impl Body {
    /// Refuses a malformed body. Nested bodies that have not changed since they passed are not checked again.
    pub fn verify(&self) -> Result<()> {
        self.verify_ops()?;
        self.verify_symbols(None)
    }

    /// All of [`verify`](Self::verify) but references to symbols, which need the module around.
    pub(crate) fn verify_ops(&self) -> Result<()> {
        if self.is_verified() {
            return Ok(());
        }
        let (dominance, mut with_hooks, mut nested) = (Dominance::new(self), Vec::new(), Vec::new());
        for op in self.walk_op(self.root()) {
            declared::verify(self, op)?;
            structure::verify(self, op, &dominance)?;
            match self.body(op) {
                Some(body) => nested.extend((!body.is_verified()).then_some(body)),
                None => with_hooks.extend(self.op_def(op).verify.map(|hook| (op, hook))),
            }
        }
        // An op's hook may look into its regions, and at the declared parts of any op.
        let (outer, leaves): (Vec<_>, Vec<_>) =
            with_hooks.into_iter().partition(|&(op, _)| !self.regions(op).is_empty());
        leaves.into_iter().chain(outer.into_iter().rev()).try_for_each(|(op, hook)| hook(op, self))?;
        let size = nested.iter().map(|body| body.op_bound()).sum();
        self.map_parallel(nested, size, Body::verify_ops).into_iter().collect::<Result<()>>()?;
        self.mark_verified();
        Ok(())
    }

    pub(crate) fn verify_symbols(&self, outer: Option<&Scope>) -> Result<()> {
        let own =
            (self.has(self.root(), Traits::SYMBOL_TABLE) || outer.is_none()).then(|| Scope::new(self, outer));
        if let Some(own) = &own {
            self.verify_unique_names(&own.symbols)?;
        }
        let Some(scope) = own.as_ref().or(outer) else { return Ok(()) };
        let mut nested = Vec::new();
        for op in self.walk() {
            let refers = |kind| {
                matches!(
                    kind,
                    PropertyKind::Symbol
                        | PropertyKind::SymbolPath
                        | PropertyKind::Attr
                        | PropertyKind::Array
                )
            };
            if self.op_def(op).properties.iter().any(|property| refers(property.kind))
                && let Some(user) = self.interface::<dyn VerifySymbols>(op)
            {
                user.verify_symbols(self, scope)?;
            }
            nested.extend(self.body(op));
        }
        let size = nested.iter().map(|body| body.op_bound()).sum();
        self.map_parallel(nested, size, |body| body.verify_symbols(Some(scope))).into_iter().collect()
    }

    fn verify_unique_names(&self, symbols: &SymbolTable) -> Result<()> {
        let clash = |op: Op| {
            let name = self.symbol_name(op)?;
            let first = symbols.get(name).filter(|&first| first != op)?;
            let message = format!("redefinition of symbol named '{}'", name.as_str(self));
            Some(
                crate::Diagnostic::error(self.loc(op), message)
                    .with_note(self.loc(first), "see existing symbol definition here"),
            )
        };
        self.top_level().find_map(clash).map_or(Ok(()), Err)
    }
}
