//! Writes the function that holds an op's operands and results against their constraints and rules.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::{Ident, Result};

use crate::decl::{Arity, Decl, Field, Kind, Rule};
use crate::snippets::{constraint, values_of};

pub(crate) fn expand(decl: &Decl) -> Result<TokenStream> {
    let checks = decl.values().map(|field| check(decl, field)).collect::<Result<Vec<_>>>()?;
    let shapes =
        (decl.has_trait("ELEMENTWISE") && !has_one_type(decl)).then(|| quote!(ir.verify_shapes(op)?;));
    Ok(quote!(|op, ir| { #(#checks)* #shapes Ok(()) }))
}

/// Whether the rules give every value the type of the first operand, and so one shape.
fn has_one_type(decl: &Decl) -> bool {
    let Some(first) = decl.of_kind(Kind::Operand).next() else { return false };
    let follows = |field: &Field| matches!(&field.rule, Rule::Same(source) if *source == first.ident);
    first.arity == Arity::One && decl.values().skip(1).all(follows)
}

fn check(decl: &Decl, field: &Field) -> Result<TokenStream> {
    let ident = &decl.ident;
    let Field { ident: accessor, name, .. } = field;
    let constraint = constraint(field);
    let role = field.role();
    let mut check = quote! {
        let ty = ir.ty(value);
        if !(#constraint.accepts)(ir, ty) {
            return Err(ir.wrong_type(op, (#role, #name), ty, #constraint.summary));
        }
    };
    if let Some(source) = field.rule.source() {
        let Field { ident: source, name: source_name, kind, index, .. } = decl.field(source)?;
        let source_type = match kind {
            Kind::Property => quote!(ir.properties(op)[#index].attr().and_then(|attr| attr.ty(ir))),
            _ => quote!(Some(ir.ty(#ident(op).#source(ir)))),
        };
        let wanted = by_rule(decl, field, source_type, quote!(ir));
        check.extend(quote! {
            let wanted = #wanted;
            if wanted != Some(ty) {
                return Err(ir.broken_rule(op, (#role, #name), ty, #source_name, wanted));
            }
        });
    }
    let values = values_of(field);
    Ok(match field.arity {
        Arity::One => quote!(let value = #ident(op).#accessor(ir); #check),
        _ => quote!(for &value in #values { #check }),
    })
}

/// The `Option<Type>` that the rule of `field` gives, from the one of its source.
pub(crate) fn by_rule(decl: &Decl, field: &Field, source_type: TokenStream, cx: TokenStream) -> TokenStream {
    let ident = &decl.ident;
    let derive = rule_name(field);
    match field.rule {
        Rule::From(..) => quote!(#source_type.and_then(|ty| #ident::#derive(#cx, ty))),
        _ => source_type,
    }
}

/// A constant for the function of each `#[type_from]`. Among generated variables, its name could be shadowed.
pub(crate) fn rule_functions(decl: &Decl) -> TokenStream {
    let constant = |field: &Field| {
        let (Rule::From(_, function), name) = (&field.rule, rule_name(field)) else { return None };
        Some(
            quote!(const #name: fn(&::kopt_ir::Context, ::kopt_ir::Type) -> Option<::kopt_ir::Type> = #function;),
        )
    };
    decl.values().filter_map(constant).collect()
}

pub(crate) fn rule_name(field: &Field) -> Ident {
    format_ident!("TYPE_OF_{}", field.label().to_uppercase())
}
