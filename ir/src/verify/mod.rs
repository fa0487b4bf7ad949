//! Checks input once, at the door, so that passes and accessors may rely on its shape.
//!
//! There are three phases, and each relies on those before it: what the declarations say, then the
//! ops' own [`Verify`](crate::Verify) hooks from the inside out, then references to symbols.

mod all;
mod declared;
mod scopes;
mod structure;
mod types;

use self::scopes::Scopes;
use crate::{Body, Diagnostic, Dominance, Op, Result, Scope, SymbolTable, Traits};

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
        let dominance = Dominance::new(self);
        let mut uses_symbols = false;
        let mut leaves = Vec::with_capacity(self.op_bound());
        let mut outer = Vec::new();
        let mut nested = Vec::new();
        Scopes::new(self).try_for_each(|scopes, op| {
            let def = self.op_def(op);
            declared::verify(self, op, def)?;
            structure::verify(self, op, def, scopes, &dominance)?;
            uses_symbols |= def.verify_symbols.is_some();
            match (self.body(op), def.verify) {
                (Some(body), _) => {
                    nested.extend((!body.is_verified()).then_some(body));
                    uses_symbols = true;
                }
                (None, Some(hook)) if self.regions(op).is_empty() => leaves.push((op, hook)),
                (None, Some(hook)) => outer.push((op, hook)),
                (None, None) => {}
            }
            Ok(())
        })?;
        // An op's hook may look into its regions, and at the declared parts of any op.
        leaves.into_iter().chain(outer.into_iter().rev()).try_for_each(|(op, hook)| hook(op, self))?;
        let size = nested.iter().map(|body| body.size()).sum();
        self.map_parallel(nested, size, Body::verify_ops).into_iter().collect::<Result<()>>()?;
        self.mark_verified(uses_symbols);
        Ok(())
    }

    /// The scope that this body opens, unless its references mean the symbols of `outer`.
    fn own_scope<'a>(&'a self, outer: Option<&'a Scope<'a>>) -> Option<Scope<'a>> {
        (self.has(self.root(), Traits::SYMBOL_TABLE) || outer.is_none()).then(|| Scope::new(self, outer))
    }

    pub(crate) fn verify_symbols(&self, outer: Option<&Scope>) -> Result<()> {
        let own = self.own_scope(outer);
        if let Some(clash) = own.as_ref().and_then(|own| self.name_clashes(&own.symbols).next()) {
            return Err(clash);
        }
        let Some(scope) = own.as_ref().or(outer) else { return Ok(()) };
        let mut nested = Vec::new();
        for op in self.walk() {
            if let Some(hook) = self.op_def(op).verify_symbols {
                hook(op, self, scope)?;
            }
            nested.extend(
                self.body(op)
                    .filter(|body| body.may_use_symbols() || body.has(body.root(), Traits::SYMBOL_TABLE)),
            );
        }
        let size = nested.iter().map(|body| body.size()).sum();
        self.map_parallel(nested, size, |body| body.verify_symbols(Some(scope))).into_iter().collect()
    }

    fn name_clashes(&self, symbols: &SymbolTable) -> impl Iterator<Item = Diagnostic> {
        let clash = move |op: Op| {
            let name = self.symbol_name(op)?;
            let first = symbols.get(name).filter(|&first| first != op)?;
            let message = format!("redefinition of symbol named '{}'", name.as_str(self));
            Some(
                Diagnostic::error(self.loc(op), message)
                    .with_note(self.loc(first), "see existing symbol definition here"),
            )
        };
        self.top_level().filter_map(clash)
    }
}
