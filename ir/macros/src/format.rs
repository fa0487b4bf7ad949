//! Compiles an op's `#[format]` into the directives that the parser and printer run.
//!
//! A format that could lose part of an op is refused here. The spaces follow upstream's rules, so
//! a format that is copied from an upstream op prints the same text.

mod elements;

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::{Error, LitStr, Result};

use self::elements::{Element, Typed};
use crate::decl::{Arity, Decl, Field, Kind, Rule};
use crate::table::constraint;

pub(crate) fn expand(decl: &Decl) -> Result<TokenStream> {
    let ident = &decl.ident;
    let path = |name: &str| {
        decl.implements.iter().find(|path| path.segments.last().is_some_and(|last| last.ident == name))
    };
    let form = match (&decl.format, path("Syntax")) {
        (Some(format), Some(_)) => {
            return Err(Error::new(format.span(), "an op has a format or implements Syntax, not both"));
        }
        (Some(format), None) => compile(decl, format)
            .map_err(|why| Error::new(format.span(), format!("in this format: {why}")))?,
        (None, Some(syntax)) => {
            quote!(Custom { parse: <#ident as #syntax>::parse, print: |op, ir, p| #syntax::print(#ident(op), ir, p) })
        }
        (None, None) => quote!(Generic),
    };
    let hints = match path("NameHints") {
        Some(hints) => quote!(Some(|op, ir, hints| #hints::name_hints(&#ident(op), ir, hints))),
        None => quote!(None),
    };
    Ok(quote!(::kopt_ir::text::OpSyntax { form: ::kopt_ir::text::Form::#form, name_hints: #hints }))
}

/// The result of a check, with the reason for a refusal.
type Checked<T> = std::result::Result<T, String>;

fn compile(decl: &Decl, format: &LitStr) -> Checked<TokenStream> {
    let elements = elements::parse(decl, &format.value())?;
    let mut compiler = Compiler {
        decl,
        placed: Vec::new(),
        typed: Vec::new(),
        dicts: 0,
        wants_space: true,
        after_punctuation: false,
    };
    let directives = compiler.sequence(&elements, false)?;
    if compiler.dicts != 1 {
        return Err("`attr-dict` or `attr-dict-with-keyword` must stand exactly once".into());
    }
    let needs_place = |field: &&Field| !matches!(field.kind, Kind::Result | Kind::Property);
    if let Some(missing) =
        decl.fields.iter().filter(needs_place).find(|field| !contains(&compiler.placed, field))
    {
        return Err(format!("`${}` is missing", missing.ident));
    }
    if decl.of_kind(Kind::Property).count() > 64 {
        return Err("an op with a format has at most 64 properties".into());
    }
    let properties = compiler.placed.iter().filter(|field| field.kind == Kind::Property);
    let placed: u64 = properties.map(|field| 1 << field.index).sum();
    let (inferences, checks) = compiler.inferences()?;
    Ok(quote!(Format({
        #[allow(unused_imports)]
        use ::kopt_ir::text::{Anchor, Directive, Inference, Typed};
        #(#checks)*
        &::kopt_ir::text::Format {
            source: #format, directives: #directives, inferences: &[#(#inferences),*], placed_properties: #placed,
        }
    })))
}

fn contains(fields: &[&Field], field: &Field) -> bool {
    fields.iter().any(|other| other.ident == field.ident)
}

fn field_id(&Field { kind, index, .. }: &Field) -> TokenStream {
    match kind {
        Kind::Operand => quote!(::kopt_ir::Field::Operand(#index)),
        Kind::Result => quote!(::kopt_ir::Field::Result(#index)),
        _ => quote!(::kopt_ir::Field::Property(#index)),
    }
}

fn typed_id(typed: Typed) -> TokenStream {
    match typed {
        Typed::Field(&Field { kind: Kind::Operand, index, .. }) => quote!(Typed::Operand(#index)),
        Typed::Field(&Field { index, .. }) => quote!(Typed::Result(#index)),
        Typed::All(Kind::Operand) => quote!(Typed::AllOperands),
        Typed::All(_) => quote!(Typed::AllResults),
    }
}

/// Whether `field` is a unit attribute, which has no text of its own.
fn is_unit(field: &Field) -> bool {
    field.kind == Kind::Property
        && matches!(&field.param, Some(syn::Type::Path(ty)) if ty.path.is_ident("bool"))
}

struct Compiler<'a> {
    decl: &'a Decl,
    /// The fields that have a place so far, and those whose types have.
    placed: Vec<&'a Field>,
    typed: Vec<&'a Field>,
    dicts: usize,
    wants_space: bool,
    after_punctuation: bool,
}

impl<'a> Compiler<'a> {
    fn sequence(&mut self, elements: &[Element<'a>], is_optional: bool) -> Checked<TokenStream> {
        let mut directives = Vec::new();
        for (at, element) in elements.iter().enumerate() {
            let is_bare = at > 0 && matches!(&elements[at - 1], Element::Literal(text) if text == "<");
            if matches!(element, Element::Variable(field) if !(is_optional && is_unit(field)))
                || matches!(element, Element::Types(_) | Element::FunctionalType(..))
            {
                if self.wants_space || !self.after_punctuation {
                    directives.push(quote!(Space));
                }
                (self.wants_space, self.after_punctuation) = (true, false);
            }
            directives.extend(self.element(element, is_optional, is_bare)?);
        }
        Ok(quote!(&[#(Directive::#directives),*]))
    }

    fn element(
        &mut self,
        element: &Element<'a>,
        is_optional: bool,
        is_bare: bool,
    ) -> Checked<Option<TokenStream>> {
        Ok(Some(match element {
            Element::Literal(text) => return Ok(self.literal(text)),
            Element::Variable(field) => self.variable(field, is_optional, is_bare)?,
            Element::Types(typed) => self.spell(*typed).map(|typed| quote!(Types(#typed)))?,
            Element::FunctionalType(inputs, results) => {
                let (inputs, results) = (self.spell(*inputs)?, self.spell(*results)?);
                quote!(FunctionalType(#inputs, #results))
            }
            Element::AttrDict { .. } if is_optional => {
                return Err("`attr-dict` cannot be in an optional group".into());
            }
            Element::AttrDict { keyword } => {
                (self.dicts, self.after_punctuation) = (self.dicts + 1, false);
                quote!(AttrDict { keyword: #keyword })
            }
            Element::Optional { anchor, then, otherwise } => {
                let anchor = self.anchor(&then[*anchor])?;
                let starts =
                    |first: &Element| !matches!(first, Element::Literal(text) if text.trim().is_empty());
                if matches!(then.iter().find(|first| starts(first)), Some(Element::Variable(field)) if is_unit(field))
                {
                    return Err(
                        "a `Property<bool>` has no text, so its group must start with a keyword".into()
                    );
                }
                let (then, otherwise) = (self.sequence(then, true)?, self.sequence(otherwise, true)?);
                quote!(Optional { anchor: Anchor::#anchor, then: #then, otherwise: #otherwise })
            }
            Element::AnyOrder(clauses) => {
                let mut groups = Vec::new();
                for clause in clauses {
                    (self.wants_space, self.after_punctuation) = (true, false);
                    groups.extend(self.element(clause, true, false)?);
                }
                quote!(AnyOrder(&[#(Directive::#groups),*]))
            }
        }))
    }

    fn literal(&mut self, text: &str) -> Option<TokenStream> {
        if matches!(text, "" | " " | "\n") {
            (self.wants_space, self.after_punctuation) = (false, text != " ");
            return (!text.is_empty()).then(|| if text == " " { quote!(Space) } else { quote!(Newline) });
        }
        let tight = if self.after_punctuation { ">)}]," } else { "<>(){}[]," };
        let has_space = self.wants_space && !(text.len() == 1 && tight.contains(text));
        let printed = format!("{}{text}", if has_space { " " } else { "" });
        self.wants_space = !matches!(text, "<" | "(" | "{" | "[");
        self.after_punctuation = !text.starts_with(|c: char| c == '_' || c.is_ascii_alphabetic());
        Some(match *text.as_bytes() {
            [byte] if self.after_punctuation => quote!(Punctuation(#byte, #has_space)),
            _ => quote!(Literal(#text, #printed)),
        })
    }

    fn variable(&mut self, field: &'a Field, is_optional: bool, is_bare: bool) -> Checked<TokenStream> {
        let (name, index) = (&field.ident, field.index);
        if contains(&self.placed, field) {
            return Err(format!("`${name}` stands twice"));
        }
        let is_ordered = matches!(field.kind, Kind::Region | Kind::Successor);
        if is_ordered && self.placed.iter().filter(|other| other.kind == field.kind).count() != index {
            return Err(format!(
                "`${name}` is out of order: regions and successors stand as they are declared"
            ));
        }
        if is_optional && field.arity == Arity::One && matches!(field.kind, Kind::Operand | Kind::Successor) {
            return Err(format!("`${name}` is always there, so it cannot be in an optional group"));
        }
        self.placed.push(field);
        Ok(match field.kind {
            Kind::Result => return Err(format!("the result `{name}` can stand only as `type(${name})`")),
            Kind::Operand => quote!(Operands(#index)),
            Kind::Region => quote!(Regions(#index)),
            Kind::Successor => quote!(Successors(#index)),
            Kind::Property if is_optional && is_unit(field) => quote!(Present(#index)),
            Kind::Property if is_bare => quote!(BareProperty(#index)),
            Kind::Property => quote!(Property(#index)),
        })
    }

    /// Notes that the text spells the types of `typed`.
    fn spell(&mut self, typed: Typed<'a>) -> Checked<TokenStream> {
        let fields = match typed {
            Typed::Field(field) => vec![field],
            Typed::All(kind) => self.decl.of_kind(kind).collect(),
        };
        for field in fields {
            if contains(&self.typed, field) {
                return Err(format!("the type of `{}` stands twice", field.ident));
            }
            if matches!(typed, Typed::All(Kind::Operand)) && !contains(&self.placed, field) {
                return Err(format!("the types of all operands must come after `${}`", field.ident));
            }
            self.typed.push(field);
        }
        Ok(typed_id(typed))
    }

    fn anchor(&self, element: &Element) -> Checked<TokenStream> {
        let typed = match *element {
            Element::Variable(&Field { kind: Kind::Property, index, .. }) => {
                return Ok(quote!(Property(#index)));
            }
            Element::Variable(&Field { kind: Kind::Region, index, .. }) => {
                return Ok(quote!(Regions(#index)));
            }
            Element::Variable(&Field { kind: Kind::Successor, index, .. }) => {
                return Ok(quote!(Successors(#index)));
            }
            Element::Variable(field) => typed_id(Typed::Field(field)),
            Element::Types(typed) => typed_id(typed),
            _ => {
                return Err(
                    "only a `$field` or a `type(...)` can be the anchor `^` of an optional group".into()
                );
            }
        };
        Ok(quote!(Values(#typed)))
    }

    /// How to find each type that is not spelt, and the assertions that only the compiler can check.
    fn inferences(&self) -> Checked<(Vec<TokenStream>, Vec<TokenStream>)> {
        let fields = &self.decl.fields;
        let mut known: Vec<_> = self.decl.of_kind(Kind::Property).chain(self.typed.iter().copied()).collect();
        let (mut steps, mut checks) = (Vec::new(), Vec::new());
        loop {
            let is_unknown = |field: &&Field| {
                matches!(field.kind, Kind::Operand | Kind::Result) && !contains(&known, field)
            };
            let unknown: Vec<_> = fields.iter().filter(is_unknown).collect();
            let Some(first) = unknown.first() else { return Ok((steps, checks)) };
            let by_rule = |field: &'a Field| match &field.rule {
                Rule::Same(source) | Rule::From(source, _)
                    if known.iter().any(|other| other.ident == *source) =>
                {
                    Some((field, quote!(Declared)))
                }
                _ => {
                    let follows =
                        |other: &&&Field| matches!(&other.rule, Rule::Same(source) if *source == field.ident);
                    let follower =
                        field_id(known.iter().filter(|other| other.arity == Arity::One).find(follows)?);
                    Some((field, quote!(SameAs(#follower))))
                }
            };
            let advice = |field: &Field| {
                format!(
                    "the format does not give the type of `{0}`: add `type(${0})`, or #[same_type] or #[type_from]",
                    field.ident
                )
            };
            let (field, how) = match unknown.iter().copied().find_map(by_rule) {
                Some(found) => found,
                None => {
                    let free = unknown.iter().find(|field| matches!(field.rule, Rule::Free | Rule::Fixed));
                    let field = *free.ok_or_else(|| advice(first))?;
                    let (constraint, message) = (constraint(field), advice(field));
                    checks.push(
                        quote_spanned!(field.ident.span()=> assert!(#constraint.only.is_some(), #message);),
                    );
                    (field, quote!(Declared))
                }
            };
            let id = field_id(field);
            steps.push(quote!((#id, Inference::#how)));
            known.push(field);
        }
    }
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
