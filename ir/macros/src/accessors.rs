//! Writes a method that reads each field of an op, and one that sets each property.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use crate::decl::{Arity, Decl, Field, Kind};
use crate::snippets::property_trait;

pub(crate) fn expand(decl: &Decl) -> TokenStream {
    let getters = decl.fields.iter().map(|field| getter(decl, field));
    let setters = decl.of_kind(Kind::Property).map(setter);
    quote!(#(#getters)* #(#setters)*)
}

fn getter(decl: &Decl, field: &Field) -> TokenStream {
    let Field { ident, index, docs, .. } = field;
    let has_fixed_position = decl.of_kind(field.kind).take(index + 1).all(|other| other.arity == Arity::One);
    let value = quote!(::kopt_ir::Value);
    let property = property_trait(field);
    let takes_rest =
        field.arity != Arity::One && !decl.has_segments() && decl.of_kind(Kind::Successor).next().is_none();
    let others = decl.of_kind(field.kind).count() - 1;
    let operands = match takes_rest {
        true => quote!(ir.operands(self.0)[#index..].split_at(ir.operands(self.0).len() - #others).0),
        false => quote!(ir.operand_group(self.0, #index)),
    };
    let results = quote!(ir.result_group(self.0, #index));
    let (ty, body) = match (field.kind, field.arity) {
        (Kind::Operand, _) if has_fixed_position => (value, quote!(ir.operands(self.0)[#index])),
        (Kind::Operand, Arity::One) => (value, quote!(#operands[0])),
        (Kind::Operand, Arity::Optional) => (quote!(Option<#value>), quote!(#operands.first().copied())),
        (Kind::Operand, Arity::Many) => (quote!(&[#value]), operands),
        (Kind::Result, _) if has_fixed_position => (value, quote!(ir.results(self.0).at(#index))),
        (Kind::Result, Arity::One) => (value, quote!(#results.at(0))),
        (Kind::Result, Arity::Optional) => (quote!(Option<#value>), quote!(#results.iter().next())),
        (Kind::Result, Arity::Many) => (quote!(::kopt_ir::IdRange<#value>), results),
        (Kind::Property, _) => {
            (quote!(#property::Value<'_>), quote!(#property::unpack(ir, ir.properties(self.0)[#index])))
        }
        (Kind::Region, Arity::Many) => (quote!(&[::kopt_ir::Region]), quote!(&ir.regions(self.0)[#index..])),
        (Kind::Region, _) => (quote!(::kopt_ir::Region), quote!(ir.regions(self.0)[#index])),
        (Kind::Successor, Arity::Many) => {
            (quote!(Vec<::kopt_ir::Edge>), quote!(ir.edges(self.0).iter().skip(#index).collect()))
        }
        (Kind::Successor, _) => (quote!(::kopt_ir::Edge), quote!(ir.edges(self.0).at(#index))),
    };
    let fallback = format!("The field `{}`.", field.name);
    let docs = if docs.is_empty() { quote!(#[doc = #fallback]) } else { quote!(#(#docs)*) };
    quote! {
        #docs
        #[inline]
        pub fn #ident(self, ir: &::kopt_ir::Body) -> #ty { #body }
    }
}

fn setter(field: &Field) -> TokenStream {
    let ident = format_ident!("set_{}", field.ident);
    let index = field.index;
    let property = property_trait(field);
    let doc = format!("Changes the property `{}`.", field.name);
    quote! {
        #[doc = #doc]
        #[inline]
        pub fn #ident(self, ir: &mut ::kopt_ir::Body, value: #property::Value<'_>) {
            ir.set_property(self.0, #index, #property::pack(ir, value));
        }
    }
}
