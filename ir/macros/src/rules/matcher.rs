//! Writes the tests of a pattern, and its description.
//!
//! `AddI(x, MulI(y, -1))` becomes tests that nest, so that a failure goes on with the other order of the nearest op
//! that commutes:
//!
//! ```text
//! for [x, second] in orders(root) {
//!     if let Some(product) = ir.def::<MulI>(second) {
//!         let [y, factor] = operands(product);
//!         if is_literal(factor, -1) { ... }
//! ```

use proc_macro2::{Span, TokenStream};
use quote::{format_ident, quote};
use syn::{Error, Ident, Pat, Result};

use super::parse::{Node, Pattern};
use super::{arity_check, support};

/// What a name of a pattern holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Bound {
    /// A value, which the name may match again.
    Variable,
    /// A value that is matched further.
    Named,
    Bits,
}

/// One level of nesting.
enum Step {
    Let(TokenStream),
    /// The head of an `if` or a `for`.
    Open(TokenStream),
}

#[derive(Default)]
pub(super) struct Matcher {
    steps: Vec<Step>,
    pub names: Vec<(Ident, Bound)>,
    /// The values that have been matched, which numbers temporaries and variables.
    count: usize,
}

impl Matcher {
    /// Adds the tests that `op`, which is of its kind, is `node`. Gives the `Pattern`.
    pub(super) fn op(&mut self, node: &Node<Pattern, Pat>, op: &Ident) -> Result<TokenStream> {
        let Node { path, operands, properties } = node;
        let support = support();
        self.steps.push(Step::Let(arity_check(path, operands.len())));
        for (name, pattern) in properties {
            self.steps.push(Step::Open(quote!(if let #pattern = #op.#name(__ir))));
        }
        let values: Vec<_> = operands.iter().map(|_| self.temporary()).collect();
        // The constant of an op that commutes is on its right.
        self.steps.push(if operands.len() == 2 && !operands[1].is_constant() {
            Step::Open(quote!(for [#(#values),*] in #support::orders(__ir, #op)))
        } else {
            let positions = 0..operands.len();
            Step::Let(quote!(#(let #values = __ir.operands(*#op)[#positions];)*))
        });
        let described = operands.iter().zip(&values).map(|(operand, value)| self.value(operand, value));
        let described = described.collect::<Result<Vec<_>>>()?;
        Ok(quote!(::kopt_ir::rewrite::Pattern::Op(#path::DEF, &[#(#described),*])))
    }

    fn value(&mut self, pattern: &Pattern, value: &Ident) -> Result<TokenStream> {
        let support = support();
        let kind = quote!(::kopt_ir::rewrite::Pattern);
        Ok(match pattern {
            Pattern::Any => {
                let hidden = self.temporary();
                self.value(&Pattern::Variable(hidden), value)?
            }
            Pattern::Variable(name) => {
                let known =
                    self.names.iter().position(|(other, bound)| other == name && *bound == Bound::Variable);
                let number = known.unwrap_or(self.names.len());
                if known.is_some() {
                    self.steps.push(Step::Open(quote!(if #value == #name)));
                } else {
                    self.name_value(name, Bound::Variable, value)?;
                }
                quote!(#kind::Variable(#number))
            }
            Pattern::Named(name, inner) => {
                self.name_value(name, Bound::Named, value)?;
                self.value(inner, value)?
            }
            Pattern::Constant(name) => {
                self.bind(name, Bound::Bits)?;
                self.steps.push(Step::Open(quote!(if let Some(#name) = #support::constant(__ir, #value))));
                quote!(#kind::Constant)
            }
            Pattern::Splat(name) => {
                self.bind(name, Bound::Bits)?;
                self.steps.push(Step::Open(quote!(if let Some(#name) = &#support::splat(__ir, #value))));
                quote!(#kind::Splat)
            }
            Pattern::Literal(literal) => {
                self.steps.push(Step::Open(quote!(if #support::is_literal(__ir, #value, #literal))));
                quote!(#kind::Literal(#literal))
            }
            Pattern::Op(node) => {
                let op = self.temporary();
                let path = &node.path;
                self.steps.push(Step::Open(quote!(if let Some(#op) = __ir.def::<#path>(#value))));
                self.op(node, &op)?
            }
        })
    }

    pub(super) fn name_value(&mut self, name: &Ident, bound: Bound, value: &Ident) -> Result<()> {
        self.steps.push(Step::Let(quote!(let #name = #value;)));
        self.bind(name, bound)
    }

    fn bind(&mut self, name: &Ident, bound: Bound) -> Result<()> {
        if name == "ir" {
            return Err(Error::new(name.span(), "`ir` is the body, for conditions; choose another name"));
        }
        if self.names.iter().any(|(other, _)| other == name) {
            let message = format!(
                "`{name}` is bound twice; only a plain variable may repeat, so compare two names after `if`"
            );
            return Err(Error::new(name.span(), message));
        }
        self.names.push((name.clone(), bound));
        Ok(())
    }

    fn temporary(&mut self) -> Ident {
        self.count += 1;
        format_ident!("_matched_{}", self.count, span = Span::mixed_site())
    }

    /// `body`, inside all the tests.
    pub(super) fn around(&self, body: TokenStream) -> TokenStream {
        self.steps.iter().rev().fold(body, |inner, step| match step {
            Step::Let(statements) => quote!(#statements #inner),
            Step::Open(head) => quote!(#head { #inner }),
        })
    }
}

impl Pattern {
    fn is_constant(&self) -> bool {
        match self {
            Self::Constant(_) | Self::Splat(_) | Self::Literal(_) => true,
            Self::Named(_, inner) => inner.is_constant(),
            _ => false,
        }
    }
}
