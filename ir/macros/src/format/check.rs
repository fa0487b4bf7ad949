//! Refuses a format that could lose part of an op.

use super::Checked;
use super::elements::{Element, Typed};
use crate::decl::{Arity, Decl, Field, Kind};

/// What a format spells out.
pub(super) struct Coverage<'a> {
    decl: &'a Decl,
    /// The fields that have a place.
    pub placed: Vec<&'a Field>,
    /// The fields whose types have one.
    pub typed: Vec<&'a Field>,
    dicts: usize,
}

pub(super) fn check<'a>(decl: &'a Decl, elements: &[Element<'a>]) -> Checked<Coverage<'a>> {
    let mut coverage = Coverage { decl, placed: Vec::new(), typed: Vec::new(), dicts: 0 };
    coverage.sequence(elements, false)?;
    if coverage.dicts != 1 {
        return Err("`attr-dict` or `attr-dict-with-keyword` must stand exactly once".into());
    }
    let needs_place = |field: &&Field| !matches!(field.kind, Kind::Result | Kind::Property);
    if let Some(missing) =
        decl.fields.iter().filter(needs_place).find(|field| !coverage.placed.contains(field))
    {
        return Err(format!("`${}` is missing", missing.ident));
    }
    if decl.of_kind(Kind::Property).count() > 64 {
        return Err("an op with a format has at most 64 properties".into());
    }
    Ok(coverage)
}

impl<'a> Coverage<'a> {
    fn sequence(&mut self, elements: &[Element<'a>], is_optional: bool) -> Checked<()> {
        elements.iter().try_for_each(|element| self.element(element, is_optional))
    }

    fn element(&mut self, element: &Element<'a>, is_optional: bool) -> Checked<()> {
        match element {
            Element::Literal(_) | Element::Newline => Ok(()),
            Element::Variable { field, .. } => self.place(field, is_optional),
            Element::Types(typed) => self.spell(*typed),
            Element::FunctionalType(inputs, results) => {
                self.spell(*inputs).and_then(|()| self.spell(*results))
            }
            Element::AttrDict { .. } if is_optional => {
                Err("`attr-dict` cannot be in an optional group".into())
            }
            Element::AttrDict { .. } => {
                self.dicts += 1;
                Ok(())
            }
            Element::Optional { anchor, then, otherwise } => {
                if !matches!(then[*anchor], Element::Variable { .. } | Element::Types(_)) {
                    return Err(
                        "only a `$field` or a `type(...)` can be the anchor `^` of an optional group".into(),
                    );
                }
                if matches!(Element::first_visible(then), Some(Element::Variable { field, .. }) if field.is_unit())
                {
                    return Err(
                        "a `Property<bool>` has no text, so its group must start with a keyword".into()
                    );
                }
                self.sequence(then, true).and_then(|()| self.sequence(otherwise, true))
            }
            Element::AnyOrder(clauses) => self.sequence(clauses, true),
        }
    }

    fn place(&mut self, field: &'a Field, is_optional: bool) -> Checked<()> {
        let name = &field.ident;
        if self.placed.contains(&field) {
            return Err(format!("`${name}` stands twice"));
        }
        let is_ordered = matches!(field.kind, Kind::Region | Kind::Successor);
        if is_ordered && self.placed.iter().filter(|other| other.kind == field.kind).count() != field.index {
            return Err(format!(
                "`${name}` is out of order: regions and successors stand as they are declared"
            ));
        }
        if is_optional && field.arity == Arity::One && matches!(field.kind, Kind::Operand | Kind::Successor) {
            return Err(format!("`${name}` is always there, so it cannot be in an optional group"));
        }
        if field.kind == Kind::Result {
            return Err(format!("the result `{name}` can stand only as `type(${name})`"));
        }
        self.placed.push(field);
        Ok(())
    }

    fn spell(&mut self, typed: Typed<'a>) -> Checked<()> {
        for field in typed.fields(self.decl) {
            if self.typed.contains(&field) {
                return Err(format!("the type of `{}` stands twice", field.ident));
            }
            if matches!(typed, Typed::All(Kind::Operand)) && !self.placed.contains(&field) {
                return Err(format!("the types of all operands must come after `${}`", field.ident));
            }
            self.typed.push(field);
        }
        Ok(())
    }
}
