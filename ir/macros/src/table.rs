//! Writes an op's type and its static `OpDef`.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::{Ident, Result};

use crate::decl::{Arity, Decl, Field, Kind};
use crate::snippets::{constraint, default_word, property_trait};
use crate::{doc_text, format, types};

/// The traits that have a field of their own in an `OpDef`.
const HOOKS: [&str; 6] = ["Verify", "VerifySymbols", "Fold", "Canonicalize", "Syntax", "NameHints"];

pub(crate) fn expand(decl: &Decl) -> Result<TokenStream> {
    let Decl { name, ident, vis, docs, traits, parents, families, .. } = decl;
    let doc = doc_text(docs);
    let operands = decl.of_kind(Kind::Operand).map(value);
    let results = decl.of_kind(Kind::Result).map(value);
    let properties = decl.of_kind(Kind::Property).map(property);
    let regions = decl.of_kind(Kind::Region).map(part);
    let successors = decl.of_kind(Kind::Successor).map(part);
    let effects = op_effects(decl);
    let has_segments = decl.has_segments();
    let syntax = format::expand(decl)?;

    let hook = |name, method: TokenStream, this: TokenStream, more: TokenStream| match decl.implemented(name)
    {
        Some(path) => quote!(Some(|op, #more| #path::#method(#this, #more))),
        None => quote!(None),
    };
    let verify = hook("Verify", quote!(verify), quote!(#ident(op)), quote!(ir));
    let verify_symbols =
        hook("VerifySymbols", quote!(verify_symbols), quote!(&#ident(op)), quote!(ir, scope));
    let fold = hook("Fold", quote!(fold), quote!(#ident(op)), quote!(ir, constants));
    let canonicalize = hook("Canonicalize", quote!(canonicalize), quote!(#ident(op)), quote!(b));
    let verify_types = types::expand(decl)?;
    let rule_functions = types::rule_functions(decl);
    let is_hook = |path: &&syn::Path| {
        path.segments.last().is_some_and(|last| HOOKS.iter().any(|hook| last.ident == hook))
    };
    let interfaces = decl.implements.iter().filter(|path| !is_hook(path));
    let table = format_ident!("__{}_DEF", ident.to_string().to_uppercase());

    Ok(quote! {
        #(#docs)*
        #[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
        #vis struct #ident(::kopt_ir::Op);

        static #table: ::kopt_ir::OpDef = ::kopt_ir::OpDef {
            name: #name,
            doc: #doc,
            traits: ::kopt_ir::Traits::empty()#(.union(::kopt_ir::Traits::#traits))*,
            effects: #effects,
            operands: &[#(#operands),*],
            has_segments: #has_segments,
            results: &[#(#results),*],
            properties: &[#(#properties),*],
            regions: &[#(#regions),*],
            successors: &[#(#successors),*],
            parents: &[#(#parents),*],
            syntax: #syntax,
            verify_types: #verify_types,
            verify: #verify,
            verify_symbols: #verify_symbols,
            fold: #fold,
            canonicalize: #canonicalize,
            facts: &[
                #(::kopt_ir::Fact::new(&#families),)*
                #(::kopt_ir::Fact::new(&::kopt_ir::Caster::<dyn #interfaces>(|op| Box::new(#ident(op)))),)*
            ],
        };

        impl #ident {
            /// The declaration.
            pub const DEF: &'static ::kopt_ir::OpDef = &#table;
            #rule_functions
        }

        impl ::kopt_ir::OpKind for #ident {
            #[inline]
            fn def() -> &'static ::kopt_ir::OpDef { &#table }
            #[inline]
            fn wrap(op: ::kopt_ir::Op) -> Self { Self(op) }
        }

        impl ::std::ops::Deref for #ident {
            type Target = ::kopt_ir::Op;
            #[inline]
            fn deref(&self) -> &::kopt_ir::Op { &self.0 }
        }

        impl From<#ident> for ::kopt_ir::Op {
            #[inline]
            fn from(op: #ident) -> Self { op.0 }
        }
    })
}

fn effects<'a>(flags: impl IntoIterator<Item = &'a Ident>) -> TokenStream {
    let flags = flags.into_iter();
    quote!(::kopt_ir::Effects::empty()#(.union(::kopt_ir::Effects::#flags))*)
}

/// An op that says nothing of its effects may have any.
fn op_effects(decl: &Decl) -> TokenStream {
    let declared: Vec<_> =
        decl.effects.iter().chain(decl.fields.iter().flat_map(|field| &field.effects)).collect();
    let is_silent = declared.is_empty() && !decl.has_trait("PURE") && !decl.has_trait("NO_EFFECT");
    if is_silent { quote!(::kopt_ir::Effects::all()) } else { effects(declared) }
}

fn arity(field: &Field) -> TokenStream {
    match field.arity {
        Arity::One => quote!(::kopt_ir::Arity::One),
        Arity::Optional => quote!(::kopt_ir::Arity::Optional),
        Arity::Many => quote!(::kopt_ir::Arity::Many),
    }
}

fn value(field: &Field) -> TokenStream {
    let name = &field.name;
    let doc = doc_text(&field.docs);
    let arity = arity(field);
    let constraint = constraint(field);
    let effects = effects(&field.effects);
    quote!(::kopt_ir::ValueDef { name: #name, doc: #doc, arity: #arity, constraint: &#constraint, effects: #effects })
}

fn property(field: &Field) -> TokenStream {
    let name = &field.name;
    let doc = doc_text(&field.docs);
    let property = property_trait(field);
    let default = default_word(field);
    quote!(::kopt_ir::PropertyDef {
        name: #name, doc: #doc, kind: #property::KIND, optional: #property::OPTIONAL, default: #default,
    })
}

fn part(field: &Field) -> TokenStream {
    let name = &field.name;
    let arity = arity(field);
    quote!(::kopt_ir::PartDef { name: #name, arity: #arity })
}
