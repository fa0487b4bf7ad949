//! Writes the code that builds a replacement. All of the rule's own expressions are computed first, while the body is
//! only read.

use proc_macro2::{Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Error, Ident, Result};

use super::matcher::Bound;
use super::parse::{Node, Replacement};
use super::{arity_check, source_text, support};

pub(super) struct Rewriter<'a> {
    names: &'a [(Ident, Bound)],
    /// The statements that read, and those that build.
    pub reads: Vec<TokenStream>,
    pub writes: Vec<TokenStream>,
    pub makes_constants: bool,
}

impl<'a> Rewriter<'a> {
    pub(super) fn new(names: &'a [(Ident, Bound)]) -> Self {
        Self { names, reads: Vec::new(), writes: Vec::new(), makes_constants: false }
    }

    fn read(&mut self, expression: TokenStream) -> Ident {
        let name = format_ident!("read_{}", self.reads.len(), span = Span::mixed_site());
        self.reads.push(quote!(let #name = #expression;));
        name
    }

    fn write(&mut self, expression: TokenStream) -> Ident {
        let name = format_ident!("made_{}", self.writes.len(), span = Span::mixed_site());
        self.writes.push(quote!(let #name = #expression;));
        name
    }

    fn constant(&mut self, part: TokenStream) -> TokenStream {
        self.makes_constants = true;
        let part = self.read(part);
        quote!(#part)
    }

    /// The `Part` that `replacement` is. `ty` is the `Option<Type>` that was asked for.
    pub(super) fn part(&mut self, replacement: &Replacement, ty: &TokenStream) -> Result<TokenStream> {
        let support = support();
        Ok(match replacement {
            Replacement::Variable(name) => match self.names.iter().find(|(bound, _)| bound == name) {
                Some((_, Bound::Bits)) => self.constant(quote!(#support::Part::Bits(#name.clone()))),
                Some(_) => quote!(#support::Part::Value(#name)),
                None => return Err(Error::new(name.span(), format!("the pattern has no value `{name}`"))),
            },
            Replacement::Literal(literal) => self.constant(quote!(#support::Part::Literal(#literal))),
            Replacement::Bits(block) => {
                let statements = &block.stmts;
                self.constant(quote!(#support::Part::Bits({ #(#statements)* })))
            }
            Replacement::Typed(inner, ty) => {
                let ty = self.read(quote!(::std::convert::identity::<::kopt_ir::Type>(#ty)));
                let part = self.part(inner, &quote!(Some(#ty)))?;
                let value = self.write(quote!(#part.build(__builder, __def, #ty)));
                quote!(#support::Part::Value(#value))
            }
            Replacement::Op(Node { path, operands, properties }) => {
                let given = properties.iter().map(|(name, _)| name.to_string());
                let lack = format!(
                    "`{}` has a property without a default; give it as `{{ name: value }}`",
                    source_text(path)
                );
                self.reads.push(arity_check(path, operands.len()));
                self.reads.push(quote_spanned! {path.span()=>
                    const _: () = assert!(#support::gives_all(&[#(#given),*], <#path as #support::Node>::REQUIRED), "{}", #lack);
                });
                let parts = operands
                    .iter()
                    .map(|operand| self.part(operand, &quote!(None)))
                    .collect::<Result<Vec<_>>>()?;
                let op = self.write(quote!(#support::build::<#path>(__builder, &[#(#parts),*], #ty, __type)));
                for (name, value) in properties {
                    let value = self.read(quote!(#value));
                    let setter = format_ident!("set_{}", name, span = name.span());
                    self.writes.push(quote!(#op.#setter(__builder, #value);));
                }
                let result = self.write(quote!(__builder.result(*#op)));
                quote!(#support::Part::Value(#result))
            }
        })
    }
}
