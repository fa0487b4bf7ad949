//! Writes a pass's `PassOptions` and `Default` from its struct.

use proc_macro2::TokenStream;
use quote::quote;
use syn::parse::{Parse, ParseStream};
use syn::{Error, Expr, Ident, ItemStruct, LitStr, Result, Token};

use crate::doc_text;

pub(crate) struct Args {
    name: LitStr,
    on: Ident,
    inexact: bool,
    title: Option<LitStr>,
}

impl Parse for Args {
    fn parse(input: ParseStream) -> Result<Self> {
        let usage = |span| {
            Error::new(
                span,
                "expected `\"name\", on = Module | Functions | Bodies`, and perhaps `inexact` or `title = \"Name\"`",
            )
        };
        let (name, mut on, mut inexact, mut title): (LitStr, _, _, _) = (input.parse()?, None, false, None);
        while !input.is_empty() {
            let word: Ident = input
                .parse::<Token![,]>()
                .and_then(|_| input.parse())
                .map_err(|error| usage(error.span()))?;
            match (word.to_string().as_str(), input.parse::<Token![=]>().is_ok()) {
                ("on", true) => on = Some(input.parse::<Ident>()?),
                ("title", true) => title = Some(input.parse()?),
                ("inexact", false) => inexact = true,
                _ => return Err(usage(word.span())),
            }
        }
        let on = on.ok_or_else(|| usage(name.span()))?;
        if !["Module", "Functions", "Bodies"].iter().any(|kind| on == kind) {
            return Err(usage(on.span()));
        }
        Ok(Self { name, on, inexact, title })
    }
}

pub(crate) fn expand(Args { name, on, inexact, title }: &Args, mut item: ItemStruct) -> Result<TokenStream> {
    let mut fields = Vec::new();
    let mut keys = Vec::new();
    let mut docs = Vec::new();
    let mut defaults = Vec::new();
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
    let ident = &item.ident;
    let doc = doc_text(&item.attrs);
    let title = title.as_ref().map_or_else(|| ident.to_string(), LitStr::value);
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
                    type_name: #title,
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mistakes_are_named() {
        for (args, item, message) in [
            (r#""p""#, "struct P {}", "on = Module | Functions | Bodies"),
            (r#""p", on = Function"#, "struct P {}", "on = Module | Functions | Bodies"),
            (r#""p", on = Module, exact"#, "struct P {}", "perhaps `inexact`"),
            (r#""p", on = Module"#, "struct P(u32);", "options have names"),
            (r#""p", on = Module"#, "struct P { #[option(initial = 1)] a: u32 }", "`default = value`"),
        ] {
            let expansion =
                syn::parse_str(args).and_then(|args| expand(&args, syn::parse_str(item).unwrap()));
            let said = expansion.expect_err(args).to_string();
            assert!(said.contains(message), "{args} {item}: {said}");
        }
    }
}
