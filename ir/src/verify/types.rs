//! What the checks of operand and result types call. The `op` macro writes those checks.

use crate::{Body, Diagnostic, Op, Result, Type, TypeKind};

/// The role and the name of a field, such as "operand" and "lhs".
type Field<'a> = (&'a str, &'a str);

#[doc(hidden)]
impl Body {
    /// The error for a value whose type `ty` is not what is `wanted`.
    #[cold]
    pub fn wrong_type(&self, op: Op, (role, name): Field, ty: Type, wanted: &str) -> Diagnostic {
        self.error(op, format_args!("{role} '{name}' must be {wanted}, but got '{}'", ty.display(self)))
    }

    /// The error for a value whose type `ty` is not what follows from that of the field `source`.
    #[cold]
    pub fn broken_rule(
        &self,
        op: Op,
        field: Field,
        ty: Type,
        source: &str,
        wanted: Option<Type>,
    ) -> Diagnostic {
        match wanted {
            Some(wanted) => {
                self.wrong_type(op, field, ty, &format!("'{}' to match '{source}'", wanted.display(self)))
            }
            None => self
                .error(op, format_args!("'{source}' has no type from which that of '{}' follows", field.1)),
        }
    }

    /// All vectors or tensors among the operands and results have one shape, which the results share.
    pub fn verify_shapes(&self, op: Op) -> Result<()> {
        let is_shaped = |ty: &Type| ty.scalar(self) != *ty;
        let operands = self.operands(op).iter().map(|&value| self.ty(value));
        let results = self.results(op).iter().map(|value| self.ty(value));
        let Some(first) = operands.clone().chain(results.clone()).find(is_shaped) else { return Ok(()) };
        let agrees = |ty: Type| match (first.kind(self), ty.kind(self)) {
            (TypeKind::Vector(a), TypeKind::Vector(b)) => a.shape == b.shape && a.scalable == b.scalable,
            (TypeKind::Tensor(a), TypeKind::Tensor(b)) => {
                a.shape.as_ref().zip(b.shape.as_ref()).is_none_or(|(a, b)| {
                    a.len() == b.len() && a.iter().zip(b).all(|(&a, &b)| a == b || a.min(b) == crate::DYNAMIC)
                })
            }
            _ => false,
        };
        let mut shaped = operands.filter(is_shaped).peekable();
        if shaped.peek().is_some() && shaped.chain(results).all(agrees) {
            return Ok(());
        }
        Err(self.error(op, "requires the same shape for all non-scalar operands and results"))
    }
}
