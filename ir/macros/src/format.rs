//! Compiles an op's `#[format]` into the two functions that a hand-written `Syntax` would have.

mod check;
mod elements;
mod parse;
mod print;

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Error, LitStr, Result};

use crate::decl::Decl;

/// The op's `OpSyntax`.
pub(crate) fn expand(decl: &Decl) -> Result<TokenStream> {
    let ident = &decl.ident;
    let form = match (&decl.format, decl.implemented("Syntax")) {
        (Some(format), Some(_)) => {
            return Err(Error::new(format.span(), "an op has a format or implements Syntax, not both"));
        }
        (Some(format), None) => Some(
            compile(decl, format)
                .map_err(|why| Error::new(format.span(), format!("in this format: {why}")))?,
        ),
        (None, Some(syntax)) => {
            Some((quote!(<#ident as #syntax>::parse), quote!(|op, ir, p| #syntax::print(#ident(op), ir, p))))
        }
        (None, None) => None,
    };
    let form = match form {
        Some((parse, print)) => quote!(Some(::kopt_ir::text::Form { parse: #parse, print: #print })),
        None => quote!(None),
    };
    let hints = match decl.implemented("NameHints") {
        Some(hints) => quote!(Some(|op, ir, hints| #hints::name_hints(&#ident(op), ir, hints))),
        None => quote!(None),
    };
    Ok(quote!(::kopt_ir::text::OpSyntax { form: #form, name_hints: #hints }))
}

/// The result of a check, with the reason for a refusal.
type Checked<T> = std::result::Result<T, String>;

fn compile(decl: &Decl, format: &LitStr) -> Checked<(TokenStream, TokenStream)> {
    let elements = elements::parse(decl, &format.value())?;
    let coverage = check::check(decl, &elements)?;
    Ok((parse::expand(decl, &elements, &coverage.typed)?, print::expand(decl, &elements, &coverage.placed)))
}

#[cfg(test)]
mod tests {
    use syn::parse_quote;

    use super::*;

    fn refusal(format: &str) -> String {
        let item = parse_quote! {
            #[format(#format)]
            struct Demo { input: Operand<Any>, rest: Operands<Any>, flag: Property<bool>, #[type_from(input, f)] out: Output }
        };
        expand(&Decl::parse(parse_quote!("t.demo"), &item).unwrap()).unwrap_err().to_string()
    }

    #[test]
    fn mistakes_are_named() {
        for (format, message) in [
            ("$inptu attr-dict", "`$inptu` is not a field; there are $input, $rest"),
            ("$input $rest", "must stand exactly once"),
            ("$input attr-dict", "`$rest` is missing"),
            ("$input $input attr-dict", "`$input` stands twice"),
            ("$input $rest $out attr-dict", "only as `type($out)`"),
            ("$input (`(` $rest `)`)? attr-dict", "needs an anchor"),
            ("(`of` $input^)? $rest attr-dict", "cannot be in an optional group"),
            ("$input $rest ($flag^)? attr-dict", "must start with a keyword"),
            ("$input to $rest attr-dict", "a keyword goes in backquotes"),
            ("$input `a b` $rest attr-dict", "is not one keyword"),
            ("$input $rest attr-dict type($flag)", "has no type"),
        ] {
            assert!(refusal(format).contains(message), "{format}: {}", refusal(format));
        }
    }
}
