//! Finds all the errors in a body, where [`Body::verify`] stops at the first.
//!
//! The phases are the same, and a check still runs only where all that it relies on has passed. So an error in one
//! function hides none in another, and no check sees an op in a shape that it does not expect.

use rustc_hash::FxHashSet;

use super::scopes::Scopes;
use super::{declared, structure};
use crate::{Body, Diagnostic, Dominance, Op, Scope, Traits};

impl Body {
    /// Adds the errors of this body and of those in it to `errors`. The body is of no use afterwards.
    pub(crate) fn find_errors(&self, errors: &mut Vec<Diagnostic>) {
        if self.find_op_errors(errors) {
            self.find_symbol_errors(None, errors);
        }
    }

    /// Marks the bodies whose own ops pass. Says whether every symbol is there, and can be referred to.
    fn find_op_errors(&self, errors: &mut Vec<Diagnostic>) -> bool {
        let before = errors.len();
        if self.is_damaged {
            let ops = self.walk_op(self.root());
            errors.extend(ops.filter_map(|op| declared::verify(self, op, self.op_def(op)).err()));
        } else {
            self.find_shape_errors(errors);
            if errors.len() == before {
                self.find_hook_errors(errors);
            }
        }
        let is_sound = !self.is_damaged && errors.len() == before;
        if is_sound {
            self.mark_verified(true);
        }
        let root = self.root();
        let has_signature = || {
            self.has(root, Traits::FUNCTION)
                && declared::verify(self, root, self.op_def(root)).is_ok()
                && structure::verify_signature(self, root).is_ok()
        };
        let mut has_symbols = is_sound || has_signature();
        for (_, body) in self.bodies() {
            has_symbols &= body.find_op_errors(errors);
        }
        has_symbols
    }

    fn find_shape_errors(&self, errors: &mut Vec<Diagnostic>) {
        let dominance = Dominance::new(self);
        _ = Scopes::new(self).try_for_each(|scopes, op| {
            let def = self.op_def(op);
            let verdict = declared::verify(self, op, def)
                .and_then(|()| structure::verify(self, op, def, scopes, &dominance));
            errors.extend(verdict.err());
            Ok(())
        });
    }

    /// The hook of an op with regions relies on those of the ops in them.
    fn find_hook_errors(&self, errors: &mut Vec<Diagnostic>) {
        let ops = self.walk_op(self.root()).filter(|&op| self.body(op).is_none());
        let (leaves, outer): (Vec<Op>, Vec<Op>) = ops.partition(|&op| self.regions(op).is_empty());
        let mut holds_error = FxHashSet::default();
        for op in leaves.into_iter().chain(outer.into_iter().rev()) {
            if !holds_error.contains(&op)
                && let Some(hook) = self.op_def(op).verify
                && let Err(error) = hook(op, self)
            {
                errors.push(error);
                holds_error.extend(self.ancestors(op));
            }
        }
    }

    fn find_symbol_errors(&self, outer: Option<&Scope>, errors: &mut Vec<Diagnostic>) {
        let own = self.own_scope(outer);
        errors.extend(own.iter().flat_map(|own| self.name_clashes(&own.symbols)));
        let Some(scope) = own.as_ref().or(outer) else { return };
        if self.is_verified() {
            errors
                .extend(self.walk().filter_map(|op| self.op_def(op).verify_symbols?(op, self, scope).err()));
        }
        self.bodies().for_each(|(_, body)| body.find_symbol_errors(Some(scope), errors));
    }
}
