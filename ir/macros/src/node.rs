//! Lets a simple op stand in a rewrite rule.

use proc_macro2::TokenStream;
use quote::quote;

use crate::builder::result_type;
use crate::decl::{Arity, Decl, Field, Kind};

pub(crate) fn expand(decl: &Decl) -> Option<TokenStream> {
    let is_simple =
        |field: &Field| field.arity == Arity::One && !matches!(field.kind, Kind::Region | Kind::Successor);
    let only_computes = decl.has_trait("PURE") || decl.has_trait("NO_EFFECT");
    let [result] = decl.of_kind(Kind::Result).collect::<Vec<_>>()[..] else { return None };
    if !only_computes || !decl.fields.iter().all(is_simple) {
        return None;
    }
    let ident = &decl.ident;
    let count = decl.of_kind(Kind::Operand).count();
    let required = decl.of_kind(Kind::Property).filter(|field| field.default.is_none());
    let required = required.map(|field| field.ident.to_string());
    let ty = result_type(decl, result).map_or(quote!(None), |ty| {
        let operands = decl.of_kind(Kind::Operand).map(|field| &field.ident);
        quote!({ let &[#(#operands),*] = __operands else { return None }; Some(#ty) })
    });
    Some(quote! {
        #[allow(unused_variables, unused_braces)]
        impl ::kopt_ir::rewrite::support::Node for #ident {
            const OPERANDS: usize = #count;
            const REQUIRED: &'static [&'static str] = &[#(#required),*];
            #[inline]
            fn result_type(builder: &::kopt_ir::Body, __operands: &[::kopt_ir::Value]) -> Option<::kopt_ir::Type> {
                #ty
            }
        }
    })
}
