//! Writes an op's `create` and `build`. Their parameters follow the order of the fields.

use proc_macro2::TokenStream;
use quote::quote;

use crate::decl::{Arity, Decl, Field, Kind, Rule};
use crate::snippets::{constraint, default_word, property_trait};
use crate::types::rule_name;

pub(crate) fn expand(decl: &Decl) -> TokenStream {
    let (names, types): (Vec<_>, Vec<_>) =
        decl.fields.iter().filter_map(|field| Some((&field.ident, parameter_type(field)?))).unzip();
    let operands = operands(decl);
    let results = results(decl);
    let segments = decl.of_kind(Kind::Operand).filter(|_| decl.has_segments()).map(|field| {
        let values = as_slice(field, &field.ident);
        quote!(#values.len() as u32)
    });
    let properties = decl.of_kind(Kind::Property).map(|field| {
        let ident = &field.ident;
        let property = property_trait(field);
        if field.default.is_some() { default_word(field) } else { quote!(#property::pack(builder, #ident)) }
    });
    let successors = concat(decl.of_kind(Kind::Successor).map(|field| {
        let edges = as_slice(field, &field.ident);
        quote!(#edges.iter().map(|&(block, args)| (block, args.len() as u32)))
    }));
    // An isolated op's regions are made with its body.
    let regions = concat(decl.of_kind(Kind::Region).filter(|_| !decl.has_trait("ISOLATED")).map(|field| {
        let ident = &field.ident;
        let count = if field.arity == Arity::Many { quote!(#ident) } else { quote!(1) };
        quote!((0..#count).map(|_| builder.new_region()))
    }));

    let count = decl.of_kind(Kind::Result).count();
    let is_fixed = count > 0 && decl.of_kind(Kind::Result).all(|field| field.arity == Arity::One);
    let (returned, value) = match count {
        _ if !is_fixed => (quote!(Self), quote!(op)),
        1 => (quote!(::kopt_ir::Value), quote!(builder.result(op.0))),
        _ => (
            quote!([::kopt_ir::Value; #count]),
            quote!(::std::array::from_fn(|at| builder.results(op.0).at(at))),
        ),
    };
    quote! {
        /// Makes this op where the builder stands, and returns it.
        #[allow(clippy::too_many_arguments, clippy::self_named_constructors)]
        #[inline]
        pub fn create(builder: &mut ::kopt_ir::Builder, #(#names: #types),*) -> Self {
            let state = ::kopt_ir::OpState {
                def: Self::DEF,
                loc: builder.loc,
                operands: #operands,
                segments: &[#(#segments),*],
                results: #results,
                properties: &[#(#properties),*],
                attrs: None,
                successors: #successors,
                regions: #regions,
            };
            Self(builder.build(state))
        }

        /// Makes this op where the builder stands, and returns its results if their number is fixed.
        #[allow(clippy::too_many_arguments)]
        #[inline]
        pub fn build(builder: &mut ::kopt_ir::Builder, #(#names: #types),*) -> #returned {
            let op = Self::create(builder, #(#names),*);
            #value
        }
    }
}

fn is_inferred(field: &Field) -> bool {
    field.arity == Arity::One && !matches!(field.rule, Rule::Free)
}

fn parameter_type(field: &Field) -> Option<TokenStream> {
    let one = match field.kind {
        Kind::Operand => quote!(::kopt_ir::Value),
        Kind::Result if is_inferred(field) => return None,
        Kind::Result => quote!(::kopt_ir::Type),
        Kind::Property => {
            return Some(property_trait(field))
                .filter(|_| field.default.is_none())
                .map(|it| quote!(#it::Value<'_>));
        }
        Kind::Region => return (field.arity == Arity::Many).then(|| quote!(usize)),
        Kind::Successor => quote!((::kopt_ir::Block, &[::kopt_ir::Value])),
    };
    Some(match field.arity {
        Arity::One => one,
        Arity::Optional => quote!(Option<#one>),
        Arity::Many => quote!(&[#one]),
    })
}

fn as_slice(field: &Field, value: impl quote::ToTokens) -> TokenStream {
    match field.arity {
        Arity::One => quote!([#value]),
        Arity::Optional => quote!(#value.as_slice()),
        Arity::Many => quote!(#value),
    }
}

/// A slice of all that the iterators yield.
fn concat(iterators: impl Iterator<Item = TokenStream>) -> TokenStream {
    let iterators: Vec<_> = iterators.collect();
    if iterators.is_empty() {
        return quote!(&[]);
    }
    quote!(&{
        let mut all = ::kopt_ir::smallvec::SmallVec::<[_; 4]>::new();
        #(all.extend(#iterators);)*
        all
    })
}

/// A slice of the items of `fields`, followed by `more`. A plain array does where their number is fixed.
fn gather(fields: Vec<(&Field, TokenStream)>, more: Vec<TokenStream>) -> TokenStream {
    match &fields[..] {
        _ if more.is_empty() && fields.iter().all(|(field, _)| field.arity == Arity::One) => {
            let items = fields.iter().map(|(_, item)| item);
            quote!(&[#(#items),*])
        }
        [(field, only)] if more.is_empty() => as_slice(field, only),
        _ => {
            let slices = fields.iter().map(|(field, item)| as_slice(field, item));
            concat(slices.map(|slice| quote!(#slice.iter().copied())).chain(more))
        }
    }
}

fn operands(decl: &Decl) -> TokenStream {
    let passed = decl.of_kind(Kind::Successor).map(|field| {
        let edges = as_slice(field, &field.ident);
        quote!(#edges.iter().flat_map(|&(_, args)| args.iter().copied()))
    });
    let own =
        decl.of_kind(Kind::Operand).map(|field| (field, quote::ToTokens::to_token_stream(&field.ident)));
    gather(own.collect(), passed.collect())
}

fn results(decl: &Decl) -> TokenStream {
    gather(decl.of_kind(Kind::Result).map(|field| (field, type_of(decl, field))).collect(), Vec::new())
}

/// The type of `result`, if it follows from the declaration and the operands alone.
pub(crate) fn result_type(decl: &Decl, result: &Field) -> Option<TokenStream> {
    let mut source = result;
    while source.kind == Kind::Result && !matches!(source.rule, Rule::Fixed) {
        source = decl.field(source.rule.source()?).ok()?;
    }
    (source.kind != Kind::Property).then(|| type_of(decl, result))
}

fn type_of(decl: &Decl, field: &Field) -> TokenStream {
    let ident = &field.ident;
    let other =
        |ident| decl.field(ident).map_or_else(syn::Error::into_compile_error, |other| type_of(decl, other));
    let expectation = format!("operands that fit {}", decl.name.value());
    match (field.kind, &field.rule) {
        (Kind::Operand, _) => quote!(builder.ty(#ident)),
        (Kind::Property, _) => quote!(#ident.ty(builder).expect("a typed attribute")),
        (_, Rule::Same(source)) if is_inferred(field) => other(source),
        (_, Rule::From(source, _)) if is_inferred(field) => {
            let source = other(source);
            let derive = rule_name(field);
            quote!(Self::#derive(builder, #source).expect(#expectation))
        }
        (_, Rule::Fixed) if is_inferred(field) => {
            let constraint = constraint(field);
            quote!(const { #constraint.only.expect("a `fixed` result's constraint must allow one type only") }(builder))
        }
        _ => quote!(#ident),
    }
}
