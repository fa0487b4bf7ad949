//! Writes the function that prints an op in its format.
//!
//! The spaces follow upstream's rules, so a format that is copied from an upstream op prints the same text.

use proc_macro2::TokenStream;
use quote::quote;

use super::elements::{Element, Typed};
use crate::decl::{Arity, Decl, Field, Kind};
use crate::snippets::{default_word, values_of};

pub(super) fn expand(decl: &Decl, elements: &[Element], placed: &[&Field]) -> TokenStream {
    let properties = placed.iter().filter(|field| field.kind == Kind::Property);
    let placed_properties = properties.map(|field| 1 << field.index).sum();
    let mut writer =
        Writer { decl, placed_properties, text: String::new(), wants_space: true, after_punctuation: false };
    let code = writer.sequence(elements, false);
    quote!(|op, ir, p| { #code })
}

struct Writer<'a> {
    decl: &'a Decl,
    /// Bit `i` is set if property `i` has a place of its own, outside `attr-dict`.
    placed_properties: u64,
    /// The fixed text that comes next. It is gathered, so that it is copied in one go.
    text: String,
    wants_space: bool,
    after_punctuation: bool,
}

impl Writer<'_> {
    fn sequence(&mut self, elements: &[Element], is_optional: bool) -> TokenStream {
        let mut code = TokenStream::new();
        for element in elements {
            match element {
                Element::Literal(text) => self.literal(text),
                // The group around it is all its text.
                Element::Variable { field, .. } if is_optional && field.is_unit() => {}
                _ => {
                    self.space_before(element);
                    code.extend([self.flush(), self.element(element)]);
                }
            }
        }
        code.extend(self.flush());
        code
    }

    fn flush(&mut self) -> TokenStream {
        let text = std::mem::take(&mut self.text);
        if text.is_empty() { quote!() } else { quote!(p.text(#text);) }
    }

    fn literal(&mut self, text: &str) {
        if matches!(text, "" | " ") {
            (self.wants_space, self.after_punctuation) = (false, text.is_empty());
        } else {
            let tight = if self.after_punctuation { ">)}]," } else { "<>(){}[]," };
            if self.wants_space && !(text.len() == 1 && tight.contains(text)) {
                self.text.push(' ');
            }
            self.wants_space = !matches!(text, "<" | "(" | "{" | "[");
            self.after_punctuation = !text.starts_with(|c: char| c == '_' || c.is_ascii_alphabetic());
        }
        self.text.push_str(text);
    }

    fn space_before(&mut self, element: &Element) {
        match element {
            Element::Variable { .. } | Element::Types(_) | Element::FunctionalType(..) => {
                if self.wants_space || !self.after_punctuation {
                    self.text.push(' ');
                }
                (self.wants_space, self.after_punctuation) = (true, false);
            }
            Element::Newline => (self.wants_space, self.after_punctuation) = (false, true),
            Element::AttrDict { .. } => self.after_punctuation = false,
            Element::Literal(_) | Element::Optional { .. } | Element::AnyOrder(_) => {}
        }
    }

    fn element(&mut self, element: &Element) -> TokenStream {
        let ident = &self.decl.ident;
        match *element {
            Element::Literal(_) => unreachable!("a literal is gathered with the fixed text"),
            Element::Newline => quote!(p.newline();),
            Element::Variable { field, is_bare } => self.variable(field, is_bare),
            Element::Types(Typed::Field(Field { ident: field, arity: Arity::One, .. })) => {
                quote!(p.ty(ir.ty(#ident(op).#field(ir)));)
            }
            Element::Types(typed) => {
                let values = values(typed);
                quote!(p.value_types(ir, #values);)
            }
            Element::FunctionalType(inputs, results) => {
                let inputs = values(inputs);
                let results = values(results);
                quote!(p.functional_type(&ir.types(#inputs), &ir.types(#results));)
            }
            Element::AttrDict { keyword } => {
                let prefix = if keyword { " attributes " } else { " " };
                let placed = self.placed_properties;
                quote!(p.unplaced_attrs(ir, op, #prefix, #placed);)
            }
            Element::Optional { anchor, ref then, ref otherwise } => {
                let is_present = is_present(&then[anchor]);
                let (then, otherwise) = (self.sequence(then, true), self.sequence(otherwise, true));
                quote!(if #is_present { #then } else { #otherwise })
            }
            Element::AnyOrder(ref clauses) => {
                let clause = |clause| {
                    (self.wants_space, self.after_punctuation) = (true, false);
                    self.element(clause)
                };
                clauses.iter().map(clause).collect()
            }
        }
    }

    fn variable(&self, field: &Field, is_bare: bool) -> TokenStream {
        let ident = &self.decl.ident;
        let Field { ident: name, index, .. } = field;
        let values = values_of(field);
        match field.kind {
            Kind::Operand if field.arity == Arity::One => quote!(p.value(#ident(op).#name(ir));),
            Kind::Operand | Kind::Result => quote!(p.values(#values);),
            Kind::Property => quote!(p.property_at(ir, op, #index, !#is_bare);),
            Kind::Region => quote!(p.regions_at(ir, op, #index);),
            Kind::Successor => quote!(p.successors_at(ir, op, #index);),
        }
    }
}

fn values(typed: Typed) -> TokenStream {
    match typed {
        Typed::Field(field) => values_of(field),
        Typed::All(Kind::Operand) => quote!(ir.own_operands(op)),
        Typed::All(_) => quote!(&ir.results(op).to_vec()),
    }
}

/// The condition under which the group of `anchor` is printed.
fn is_present(anchor: &Element) -> TokenStream {
    let values = match *anchor {
        Element::Variable { field: field @ Field { kind: Kind::Property, index, .. }, .. } => {
            let default = default_word(field);
            return quote!(![::kopt_ir::Word::ABSENT, #default].contains(&ir.properties(op)[#index]));
        }
        Element::Variable { field: Field { kind: Kind::Region, index, .. }, .. } => {
            return quote!(::kopt_ir::text::Printer::has_blocks_at(ir, op, #index));
        }
        Element::Variable { field: Field { kind: Kind::Successor, index, .. }, .. } => {
            return quote!(ir.edges(op).len() > #index);
        }
        Element::Variable { field, .. } => values_of(field),
        Element::Types(typed) => values(typed),
        _ => unreachable!("no other anchor passes the check"),
    };
    quote!(!(#values).is_empty())
}
