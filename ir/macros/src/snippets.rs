//! The expressions for a field that several of the writers need.

use proc_macro2::TokenStream;
use quote::quote;

use crate::decl::{Field, Kind};

/// The `TypeConstraint` of an operand or result field.
pub(crate) fn constraint(field: &Field) -> TokenStream {
    let param = field.param.as_ref().map_or(quote!(::kopt_ir::accept::Any), |param| quote!(#param));
    quote!(<#param as ::kopt_ir::Constraint>::DEF)
}

/// The values of an operand or result field of `op` in `ir`, as a slice.
pub(crate) fn values_of(field: &Field) -> TokenStream {
    let index = field.index;
    match field.kind {
        Kind::Operand => quote!(ir.operand_group(op, #index)),
        _ => quote!(&ir.result_group(op, #index).to_vec()),
    }
}

/// The implementation of `PropertyValue` for a property field.
pub(crate) fn property_trait(field: &Field) -> TokenStream {
    let param = &field.param;
    quote!(<#param as ::kopt_ir::PropertyValue>)
}

/// The word that a property field holds until it is set.
pub(crate) fn default_word(field: &Field) -> TokenStream {
    let property = property_trait(field);
    match &field.default {
        Some(Some(variant)) => quote!(::kopt_ir::Word(#variant as u32)),
        _ => quote!(#property::DEFAULT),
    }
}
