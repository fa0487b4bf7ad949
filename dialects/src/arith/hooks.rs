//! Leads the hooks of the ops of one family to the methods of its enum.

/// Implements `Fold`, and perhaps `Canonicalize`, for a member by the methods of its family's enum.
macro_rules! family_hooks {
    ($family:ident::$op:ident: Fold $(, $canonicalize:ident)?) => {
        impl kopt_ir::Fold for $op {
            fn fold(self, ir: &kopt_ir::Body, constants: &[Option<kopt_ir::Attr>]) -> Option<kopt_ir::Folded> {
                $family::$op.fold(ir, *self, constants)
            }
        }

        $(impl kopt_ir::$canonicalize for $op {
            fn canonicalize(self, b: &mut kopt_ir::Builder) -> bool {
                $family::$op.canonicalize(b, *self)
            }
        })?
    };
}

pub(crate) use family_hooks;
