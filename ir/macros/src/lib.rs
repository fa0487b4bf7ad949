//! The macros that declare kopt's ops, passes and rewrite rules. Use them through `kopt_ir`.

mod accessors;
mod builder;
mod check;
mod decl;
mod format;
mod node;
mod pass;
mod rules;
mod snippets;
mod table;
mod types;

use proc_macro::TokenStream;
use quote::quote;
use syn::{ItemStruct, LitStr, parse_macro_input};

/// Declares an op: its accessors, builder, syntax, verifier and reference entry.
///
/// The struct becomes a typed view of an `Op`. Its fields may be:
///
/// | field | accessor returns | builder takes |
/// |---|---|---|
/// | `Operand<C>`, `OptionalOperand<C>`, `Operands<C>` | `Value`, `Option<Value>`, `&[Value]` | the same |
/// | `Output<C>`, `OptionalOutput<C>`, `Outputs<C>` | `Value`, `Option<Value>`, `IdRange<Value>` | the types, unless a rule gives them |
/// | `Property<P>` | `P`'s value; `set_<field>` changes it | the value, unless `#[default]` |
/// | `Region`, `Regions` | `Region`, `&[Region]` | nothing, or their number; they start empty |
/// | `Successor`, `Successors` | `Edge`, `Vec<Edge>` | `(Block, &[Value])`, or a slice of those |
///
/// `C` is a `Constraint` and `P` a `PropertyValue`. `create` builds the op and returns it; `build`
/// returns its results instead, if their number is fixed.
///
/// On the struct: `#[format("...")]` in MLIR's declarative syntax, `#[traits(PURE, ...)]`,
/// `#[effects(read, write, allocate, free, other)]`, `#[implements(Fold, Verify, Canonicalize, Syntax,
/// AnyInterface)]`, `#[family(Enum::Member)]` and `#[parent("dialect.op", ...)]`.
///
/// On a field: `#[same_type(other)]`, `#[type_from(other, function)]`, `#[fixed]` for a result whose
/// constraint allows one type, `#[effects(...)]`, `#[default]`, `#[default(Enum::Variant)]`, and
/// `#[name("spelling")]` where text names it differently.
#[proc_macro_attribute]
pub fn op(name: TokenStream, item: TokenStream) -> TokenStream {
    let name = parse_macro_input!(name as LitStr);
    let item = parse_macro_input!(item as ItemStruct);
    let expand = || {
        let decl = decl::Decl::parse(name, &item)?;
        let table = table::expand(&decl)?;
        let accessors = accessors::expand(&decl);
        let builder = builder::expand(&decl);
        let node = node::expand(&decl);
        let ident = &decl.ident;
        Ok(quote! { #table #node impl #ident { #accessors #builder } })
    };
    finish(expand())
}

/// Declares a pass: `#[pass("name", on = Module | Functions | Bodies)]` on a struct whose fields are
/// its options. Add `inexact` if it may change rounding or the order of atomic operations, and
/// `title = "Name"` if dumps of the IR should not call it by the name of the struct.
///
/// A field's text name has dashes for underscores; `#[option(default = value)]` gives its default.
/// The struct then implements `Pass` to do the work.
#[proc_macro_attribute]
pub fn pass(args: TokenStream, item: TokenStream) -> TokenStream {
    let args = parse_macro_input!(args as pass::Args);
    let item = parse_macro_input!(item as ItemStruct);
    finish(pass::expand(&args, item))
}

/// Declares a set of rewrite rules, as a constant of the type `Rules`.
///
/// ```ignore
/// rules! {
///     /// Small savings.
///     pub const RULES;
///
///     add_negated: AddI(x, MulI(y, -1)) => SubI(x, y);
///     multiply_twice: MulI(MulI(x, const a), const b) => MulI(x, { a.mul(b) });
///     invert: XOrI(CmpI(x, y) { predicate }, -1) => CmpI(x, y) { predicate: predicate.inverse() };
///     narrow<Bitwise: AndI | OrI>: Bitwise(ExtUI(x), ExtUI(y)) if ir.ty(x) == ir.ty(y) => ExtUI(Bitwise(x, y));
/// }
/// ```
///
/// `RULES.apply(op, b)` replaces `op` by the first rule that matches. Call it from `Canonicalize` or hand it to
/// `rewrite_greedily`, and give `RULES` to `kopt::interp::check_rules` in a test.
///
/// | in a pattern | matches | binds |
/// |---|---|---|
/// | `x`, `_` | any value; the same one wherever `x` repeats | a `Value` |
/// | `-1`, `0.5` | that constant, also in every lane of a vector | |
/// | `const c` | a scalar integer constant | an `&ApInt` |
/// | `splat c` | an integer or float constant, also in every lane | its bits, an `&ApInt` |
/// | `Op(a, b)` | the result of that op, whatever its properties. If it commutes, in both orders, unless `b` is a constant | |
/// | `Op(a, b) { name, other: pattern }` | the same, if each property matches a Rust pattern | what those bind |
/// | `name @ pattern` | what `pattern` does | a `Value` |
///
/// The condition after `if` is a Rust expression or a chain of `let`s. In it and in the replacement, `ir` is the `Body`.
///
/// | in a replacement | is |
/// |---|---|
/// | `x`, `c` | what the pattern has bound |
/// | `-1`, `0.5`, `{ expression }` | a constant; the expression gives an `ApInt` |
/// | `Op(a, b)` | a new op without flags, at the location of the replaced one |
/// | `Op(a, b) { name, other: expression }` | the same with these properties |
/// | `... as expression` | the constant or op with that `Type` |
///
/// An op gets the type that its declaration infers, and a constant that of a like operand beside it. Where there is
/// none, each gets the type of the replaced op.
///
/// `name<Some: First | Second>` declares the rule once for each op that `Some` may stand for. An op in a rule has no
/// effects, regions or successors, a fixed number of operands and one result.
#[proc_macro]
pub fn rules(input: TokenStream) -> TokenStream {
    finish(rules::expand(&parse_macro_input!(input as rules::RuleSet)))
}

/// The expansions name the crate `kopt_ir`. A crate that depends on `kopt` alone knows it as `kopt::ir`.
fn finish(expansion: syn::Result<proc_macro2::TokenStream>) -> TokenStream {
    use proc_macro_crate::{FoundCrate, crate_name};
    let tokens = expansion.unwrap_or_else(syn::Error::into_compile_error);
    let path = match (crate_name("kopt-ir"), crate_name("kopt")) {
        (Ok(FoundCrate::Name(name)), _) if name != "kopt_ir" => name,
        (Err(_), Ok(FoundCrate::Name(name))) => format!("{name}::ir"),
        _ => return tokens.into(),
    };
    rename_crate(tokens, &path.parse().expect("a path")).into()
}

fn rename_crate(
    tokens: proc_macro2::TokenStream,
    path: &proc_macro2::TokenStream,
) -> proc_macro2::TokenStream {
    use proc_macro2::{Group, TokenTree};
    let rename = |token| match token {
        TokenTree::Ident(ident) if ident == "kopt_ir" => path.clone(),
        TokenTree::Group(group) => {
            let mut renamed = Group::new(group.delimiter(), rename_crate(group.stream(), path));
            renamed.set_span(group.span());
            TokenTree::Group(renamed).into()
        }
        other => other.into(),
    };
    tokens.into_iter().map(rename).collect()
}

/// The text of the doc comments among `attrs`, as an expression.
fn doc_text(attrs: &[syn::Attribute]) -> proc_macro2::TokenStream {
    let docs = attrs.iter().filter(|attr| attr.path().is_ident("doc"));
    let lines = docs.filter_map(|attr| Some(&attr.meta.require_name_value().ok()?.value));
    quote!(concat!(#(#lines, "\n"),*))
}
