//! Writes a pass's `PassOptions` and `Default` from its struct.

use proc_macro2::TokenStream;
use quote::quote;
use syn::parse::{Parse, ParseStream};
use syn::{Error, Expr, Ident, ItemStruct, LitStr, Result, Token};

use crate::doc_text;

pub struct Args {
    name: LitStr,
    on: Ident,
    inexact: bool,
}

impl Parse for Args {
    fn parse(input: ParseStream) -> Result<Self> {
        let usage = |span| {
            Error::new(span, "expected `\"name\", on = Module | Functions | Bodies`, and perhaps `, inexact`")
        };
        let word = |wanted: &str| {
            input.parse::<Token![,]>().map_err(|error| usage(error.span()))?;
            input
                .parse::<Ident>()
                .and_then(|word| if word == wanted { Ok(()) } else { Err(usage(word.span())) })
        };
        let name = input.parse()?;
        word("on")?;
        input.parse::<Token![=]>()?;
        let (on, inexact) = (input.parse()?, !input.is_empty());
        if inexact {
            word("inexact")?;
        }
        Ok(Self { name, on, inexact })
    }
}

pub fn expand(Args { name, on, inexact }: &Args, mut item: ItemStruct) -> Result<TokenStream> {
    let (mut fields, mut keys, mut docs, mut defaults) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for field in &mut item.fields {
        let ident =
            field.ident.clone().ok_or_else(|| Error::new_spanned(&*field, "a pass's options have names"))?;
        let mut default = quote!(Default::default());
        for attr in field.attrs.extract_if(.., |attr| attr.path().is_ident("option")) {
            attr.parse_nested_meta(|meta| {
                if !meta.path.is_ident("default") {
                    return Err(meta.error("expected `default = value`"));
                }
                let value: Expr = meta.value()?.parse()?;
                let is_text = matches!(&value, Expr::Lit(literal) if matches!(literal.lit, syn::Lit::Str(_)));
                default = if is_text { quote!(#value.into()) } else { quote!(#value) };
                Ok(())
            })?;
        }
        keys.push(ident.to_string().replace('_', "-"));
        docs.push(doc_text(&field.attrs));
        defaults.push(default);
        fields.push(ident);
    }
    let (ident, doc) = (&item.ident, doc_text(&item.attrs));
    Ok(quote! {
        #item

        #[automatically_derived]
        impl Default for #ident {
            fn default() -> Self {
                Self { #(#fields: #defaults),* }
            }
        }

        impl ::kopt_ir::pass::PassOptions for #ident {
            fn info(&self) -> &'static ::kopt_ir::pass::PassInfo {
                &::kopt_ir::pass::PassInfo {
                    name: #name,
                    type_name: stringify!(#ident),
                    doc: #doc,
                    on: ::kopt_ir::pass::On::#on,
                    inexact: #inexact,
                    options: &[#((#keys, #docs)),*],
                }
            }

            fn options(&self) -> Vec<&dyn ::kopt_ir::pass::OptionValue> {
                vec![#(&self.#fields),*]
            }

            fn options_mut(&mut self) -> Vec<&mut dyn ::kopt_ir::pass::OptionValue> {
                vec![#(&mut self.#fields),*]
            }
        }
    })
}
