//! Leads the hooks of the ops of one family to the methods of its enum.

/// Implements `Fold` for a member by the method of its family's enum, and perhaps `Canonicalize` by the
/// [rules](super::RULES).
macro_rules! family_hooks {
    ($family:ident::$op:ident: Fold $(, $canonicalize:ident)?) => {
        impl kopt_ir::Fold for $op {
            fn fold(self, ir: &kopt_ir::Body, constants: &[Option<kopt_ir::Attr>]) -> Option<kopt_ir::Folded> {
                $family::$op.fold(ir, *self, constants)
            }
        }

        $(impl kopt_ir::$canonicalize for $op {
            fn canonicalize(self, b: &mut kopt_ir::Builder) -> bool {
                $crate::arith::RULES.apply(self, b)
            }
        })?
    };
}

pub(crate) use family_hooks;
