//! Writes a set of rewrite rules: a function for each, and one that picks among them by the kind of the op.

mod matcher;
mod parse;
mod rewriter;

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Error, Ident, Path, Result};

use self::matcher::{Bound, Matcher};
pub(crate) use self::parse::RuleSet;
use self::parse::{Literal, Pattern, Rule};
use self::rewriter::Rewriter;

pub(crate) fn expand(RuleSet { docs, vis, name, rules }: &RuleSet) -> Result<TokenStream> {
    let mut items = Vec::new();
    let mut entries = Vec::new();
    // The functions of the rules for each kind of op.
    let mut by_root: Vec<(Path, Vec<Ident>)> = Vec::new();
    for (position, rule) in rules.iter().enumerate() {
        if rules[..position].iter().any(|other| other.name == rule.name) {
            return Err(Error::new(rule.name.span(), format!("two rules are called `{}`", rule.name)));
        }
        let Compiled { root, body, pattern } = compile(rule)?;
        let parameters: Vec<_> = rule.choices.iter().map(|(name, _)| name).collect();
        for chosen in combinations(&rule.choices) {
            let function = format_ident!("__rule_{}", entries.len());
            let aliases = quote!(#(type #parameters = #chosen;)*);
            items.push(quote! {
                #[inline]
                #[allow(irrefutable_let_patterns, unreachable_code, unused_braces)]
                fn #function(__op: ::kopt_ir::Op, __builder: &mut ::kopt_ir::Builder) -> bool {
                    #aliases
                    #body
                    false
                }
            });
            let ops: Vec<_> = chosen.iter().map(|path| source_text(path)).collect();
            let title = if ops.is_empty() {
                rule.name.to_string()
            } else {
                format!("{}<{}>", rule.name, ops.join(", "))
            };
            entries.push(quote!(::kopt_ir::rewrite::Rule { name: #title, pattern: { #aliases #pattern }, apply: #function }));
            let root = parameters.iter().position(|&name| root.is_ident(name)).map_or(root, |at| chosen[at]);
            match by_root.iter_mut().find(|(other, _)| source_text(other) == source_text(root)) {
                Some((_, functions)) => functions.push(function),
                None => by_root.push((root.clone(), vec![function])),
            }
        }
    }
    let arms = by_root
        .iter()
        .map(|(root, functions)| quote!(::std::ptr::eq(def, #root::DEF) && (#(#functions(op, builder))||*)));
    Ok(quote! {
        #(#docs)*
        #[allow(clippy::all)]
        #vis const #name: ::kopt_ir::rewrite::Rules = {
            #(#items)*
            fn dispatch(op: ::kopt_ir::Op, builder: &mut ::kopt_ir::Builder) -> bool {
                let def = builder.op_def(op);
                #(#arms ||)* false
            }
            ::kopt_ir::rewrite::Rules { all: &[#(#entries),*], dispatch }
        };
    })
}

struct Compiled<'a> {
    root: &'a Path,
    /// Returns true if it has replaced `__op`.
    body: TokenStream,
    pattern: TokenStream,
}

fn compile(rule: &Rule) -> Result<Compiled<'_>> {
    let support = support();
    let mut matcher = Matcher::default();
    let mut root = &rule.pattern;
    if let Pattern::Named(name, inner) = root {
        matcher.name_value(name, Bound::Named, &Ident::new("__result", Span::call_site()))?;
        root = inner;
    }
    let Pattern::Op(node) = root else {
        return Err(Error::new(
            rule.name.span(),
            "a pattern starts with the op that is replaced: `Op(operands)`",
        ));
    };
    let pattern = matcher.op(node, &Ident::new("__root", Span::call_site()))?;
    let mut rewriter = Rewriter::new(&matcher.names);
    let part = rewriter.part(&rule.replacement, &quote!(None))?;
    let Rewriter { reads, writes, makes_constants, .. } = rewriter;
    let mut rewrite = quote! {
        let __type = __ir.ty(__result);
        let __def = __ir.op_def(__op);
        #(#reads)*
        #(#writes)*
        let __value = #part.build(__builder, __def, __type);
        __builder.replace(__op, &[__value]);
        return true;
    };
    if makes_constants {
        rewrite = quote!(if #support::has_constants(__ir, __op) { #rewrite });
    }
    if let Some(condition) = &rule.condition {
        rewrite = quote!(if #condition { #rewrite });
    }
    let tests = matcher.around(rewrite);
    let root = &node.path;
    // Where the rule's own text can see it, also if that has come through another macro.
    let ir = Ident::new("ir", root.span());
    let body = quote! {
        let __ir: &::kopt_ir::Body = __builder;
        #[allow(unused_variables)]
        let #ir = __ir;
        let __root = <#root as ::kopt_ir::OpKind>::wrap(__op);
        let __result = __ir.result(__op);
        #tests
    };
    Ok(Compiled { root, body, pattern })
}

/// Every way to take one op for each of `choices`.
fn combinations(choices: &[(Ident, Vec<Path>)]) -> Vec<Vec<&Path>> {
    choices.iter().fold(vec![Vec::new()], |so_far, (_, ops)| {
        so_far.iter().flat_map(|chosen| ops.iter().map(move |op| [&chosen[..], &[op]].concat())).collect()
    })
}

fn support() -> TokenStream {
    quote!(::kopt_ir::rewrite::support)
}

fn source_text(path: &Path) -> String {
    path.to_token_stream().to_string().replace(' ', "")
}

fn arity_check(path: &Path, operands: usize) -> TokenStream {
    let support = support();
    let plural = if operands == 1 { "" } else { "s" };
    let message = format!("`{}` does not take {operands} operand{plural}", source_text(path));
    quote_spanned!(path.span()=> const _: () = assert!(<#path as #support::Node>::OPERANDS == #operands, #message);)
}

impl ToTokens for Literal {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        tokens.extend(match self {
            Self::Int(value) => quote!(::kopt_ir::rewrite::Literal::Int(#value)),
            Self::Float(value) => quote!(::kopt_ir::rewrite::Literal::Float(#value)),
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mistakes_are_named() {
        for (text, message) in [
            ("r: A(x) => x;", "start with the set's name"),
            ("const R; A(x) => x;", "a rule is `name: pattern => replacement;`"),
            ("const R; r: A(x) -> x;", "a rule is `name: pattern => replacement;`"),
            ("const R; r: A(x) => x", "expected `;`"),
            ("const R; r: x => x;", "starts with the op that is replaced"),
            ("const R; r: A(x) => y;", "the pattern has no value `y`"),
            ("const R; r: A(B) => 0;", "an op needs its operands"),
            ("const R; r: A(const c, const c) => c;", "`c` is bound twice"),
            ("const R; r: A(ir) => ir;", "`ir` is the body"),
            ("const R; r: A(x, \"1\") => x;", "a number in a rule"),
            ("const R; r: A(x) => x as T;", "has its type already"),
            ("const R; r<A>: A(x) => x;", "list the ops that it stands for"),
            ("const R; r: A(x) => x; r: B(x) => x;", "two rules are called `r`"),
        ] {
            let said = syn::parse_str(text).and_then(|set| expand(&set)).expect_err(text).to_string();
            assert!(said.contains(message), "{text}: {said}");
        }
    }
}
