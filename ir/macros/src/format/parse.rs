//! Writes the function that reads an op in its format.
//!
//! It reads the names and types of each field into variables of their own. When the text ends, it works out
//! the types that were not spelt, and only then looks the names up.

use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};
use syn::Ident;

use super::Checked;
use super::elements::{Element, Typed};
use crate::decl::{Arity, Decl, Field, Kind, Rule};
use crate::snippets::constraint;
use crate::types::by_rule;

pub(super) fn expand(decl: &Decl, elements: &[Element], typed: &[&Field]) -> Checked<TokenStream> {
    let mut reader = Reader { decl, declarations: TokenStream::new() };
    let reading = reader.sequence(elements, false);
    let inferring = infer_types(decl, typed)?;
    let operands = decl.of_kind(Kind::Operand).map(|field| {
        let index = field.index;
        let names = names(field);
        let types = types(field);
        quote!(p.bind_operands(op, #index, &#names, &#types)?;)
    });
    let results = decl.of_kind(Kind::Result).map(types);
    let declarations = reader.declarations;
    Ok(quote!(|p, op| {
        #declarations #reading #inferring #(#operands)*
        #(op.results.extend_from_slice(&#results);)*
        Ok(())
    }))
}

/// The variable that holds the names of the operands of `field`.
fn names(field: &Field) -> Ident {
    format_ident!("{}_names", field.label())
}

/// The variable that holds the types of the operands or results of `field`.
fn types(field: &Field) -> Ident {
    format_ident!("{}_types", field.label())
}

struct Reader<'a> {
    decl: &'a Decl,
    /// Those of the variables that stay empty if their optional group is absent.
    declarations: TokenStream,
}

impl Reader<'_> {
    fn sequence(&mut self, elements: &[Element], is_optional: bool) -> TokenStream {
        elements.iter().map(|element| self.element(element, is_optional)).collect()
    }

    fn assign(&mut self, variable: Ident, value: TokenStream, is_optional: bool) -> TokenStream {
        if !is_optional {
            return quote!(let #variable = #value;);
        }
        self.declarations.extend(quote!(let mut #variable = ::kopt_ir::smallvec::SmallVec::new();));
        quote!(#variable = #value;)
    }

    fn element(&mut self, element: &Element, is_optional: bool) -> TokenStream {
        match *element {
            Element::Literal(ref text) => match *text.trim().as_bytes() {
                [] => quote!(),
                [byte] if byte.is_ascii_punctuation() && byte != b'_' => quote!(p.expect_byte(#byte)?;),
                _ => quote!(p.expect(#text)?;),
            },
            Element::Newline => quote!(),
            Element::Variable { field, is_bare } => self.variable(field, is_bare, is_optional),
            Element::Types(typed) => {
                let arity = if let Typed::Field(field) = typed { field.arity } else { Arity::Many };
                let list = match arity {
                    Arity::One if is_optional => quote!(::kopt_ir::Types::from_slice(&[p.ty()?])),
                    Arity::One => quote!([p.ty()?]),
                    Arity::Optional => quote!(::kopt_ir::Types::from_iter(p.optional_type()?)),
                    Arity::Many => quote!(p.optional_types()?),
                };
                self.share_types(typed, list, is_optional)
            }
            Element::FunctionalType(inputs, results) => {
                let inputs = self.share_types(inputs, quote!(signature.0), is_optional);
                let results = self.share_types(results, quote!(signature.1), is_optional);
                quote!(let signature = p.functional_type()?; #inputs #results)
            }
            Element::AttrDict { keyword: false } => quote!(p.attr_dict(op)?;),
            Element::AttrDict { keyword: true } => quote!(p.attr_dict_with_keyword(op)?;),
            Element::Optional { ref then, ref otherwise, .. } => {
                let starts = starts(then);
                let (then, otherwise) = (self.sequence(then, true), self.sequence(otherwise, true));
                quote!(if #starts { #then } else { #otherwise })
            }
            Element::AnyOrder(ref clauses) => {
                let count = clauses.len();
                let positions = 0..clauses.len();
                let starts = clauses.iter().map(|clause| starts(std::slice::from_ref(clause)));
                let clauses = clauses.iter().map(|clause| self.element(clause, true));
                quote! {
                    let mut is_read = [false; #count];
                    loop {
                        #(if #starts && !::std::mem::replace(&mut is_read[#positions], true) { #clauses continue; })*
                        break;
                    }
                }
            }
        }
    }

    fn variable(&mut self, field: &Field, is_bare: bool, is_optional: bool) -> TokenStream {
        let index = field.index;
        let operands = match (field.kind, field.arity) {
            (Kind::Property, _) if is_optional && field.is_unit() => return quote!(op.set_present(#index);),
            (Kind::Property, _) => return quote!(p.property_at(op, #index, !#is_bare)?;),
            (Kind::Region, _) => return quote!(p.regions_at(op, #index)?;),
            (Kind::Successor, _) => return quote!(p.successors_at(op, #index)?;),
            (_, Arity::One) => quote!([p.operand()?]),
            (_, Arity::Optional) => quote!(p.optional_operand()?),
            (_, Arity::Many) => quote!(p.operands()?),
        };
        self.assign(names(field), operands, is_optional)
    }

    /// Gives each field of `typed` its part of the types in `list`.
    fn share_types(&mut self, typed: Typed, list: TokenStream, is_optional: bool) -> TokenStream {
        let fields = typed.fields(self.decl);
        let Some((last, others)) = fields.split_last() else { return quote!(op.expect_no_types(&#list)?;) };
        if others.is_empty() {
            return self.assign(types(last), list, is_optional);
        }
        let mut code = quote!(let mut rest = #list;);
        for field in others {
            let names = names(field);
            let following = others.len() - field.index;
            let count = match (field.kind, field.arity) {
                (Kind::Operand, _) => quote!(#names.len()),
                (_, Arity::One) => quote!(1),
                _ => quote!(rest.len().saturating_sub(#following)),
            };
            let part = quote!(::kopt_ir::Types::from_iter(rest.drain(..rest.len().min(#count))));
            code.extend(self.assign(types(field), part, is_optional));
        }
        code.extend(self.assign(types(last), quote!(rest), is_optional));
        code
    }
}

/// The condition that the next token starts the optional `group`.
fn starts(group: &[Element]) -> TokenStream {
    match Element::first_visible(group) {
        Some(Element::Literal(text)) => quote!(p.at(#text)),
        Some(Element::Variable { field: Field { kind, index, .. }, .. }) => match kind {
            Kind::Property => quote!(p.at_property(op, #index)),
            Kind::Region => quote!(p.at("{")),
            Kind::Successor => quote!(p.at("^")),
            Kind::Operand | Kind::Result => quote!(p.at_operand()),
        },
        Some(Element::Optional { then, .. }) => starts(then),
        _ => quote!(p.at_attr()),
    }
}

/// Defines the types of the fields that are not `typed`, in an order that works.
fn infer_types(decl: &Decl, typed: &[&Field]) -> Checked<TokenStream> {
    let mut known: Vec<_> = decl.of_kind(Kind::Property).chain(typed.iter().copied()).collect();
    let mut code = TokenStream::new();
    loop {
        let unknown: Vec<_> = decl.values().filter(|field| !known.contains(field)).collect();
        let Some(first) = unknown.first() else { return Ok(code) };
        let (field, ty) =
            match unknown.iter().find_map(|&field| Some((field, related_type(decl, field, &known)?))) {
                Some(found) => found,
                None => {
                    let free = unknown.iter().find(|field| matches!(field.rule, Rule::Free | Rule::Fixed));
                    let field = *free.ok_or_else(|| advice(first))?;
                    let constraint = constraint(field);
                    let advice = advice(field);
                    let check =
                        quote_spanned!(field.ident.span()=> assert!(#constraint.only.is_some(), #advice));
                    code.extend(quote!(const _: () = #check;));
                    (field, quote!(#constraint.only.map(|only| only(p.cx()))))
                }
            };
        let name = &field.name;
        let names = names(field);
        let types = types(field);
        code.extend(match (field.kind, field.arity) {
            (_, Arity::One) => quote!(let #types = [op.inferred_type(#name, #ty)?];),
            (Kind::Operand, _) => quote!(let #types = op.inferred_types(#name, #ty, #names.len())?;),
            _ => quote!(let #types = op.inferred_types(#name, #ty, op.varying_results())?;),
        });
        known.push(field);
    }
}

/// The type of `field` by its own rule, or by the rule of another that is to have the same type.
fn related_type(decl: &Decl, field: &Field, known: &[&Field]) -> Option<TokenStream> {
    let type_of = |source: &Field| match (source.kind, source.index, types(source)) {
        (Kind::Property, index, _) => quote!(op.property_type(#index)),
        (.., types) => quote!(#types.first().copied()),
    };
    let own = known.iter().find(|other| field.rule.source() == Some(&other.ident));
    let follows = |other: &&&Field| {
        other.arity == Arity::One && matches!(&other.rule, Rule::Same(source) if *source == field.ident)
    };
    own.map(|source| by_rule(decl, field, type_of(source), quote!(p.cx())))
        .or_else(|| known.iter().find(follows).map(|follower| type_of(follower)))
}

fn advice(field: &Field) -> String {
    format!(
        "the format does not give the type of `{0}`: add `type(${0})`, or #[same_type] or #[type_from]",
        field.ident
    )
}
