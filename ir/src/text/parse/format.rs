//! Reading an op by running its compiled `#[format]`.

use std::ops::Range;

use super::{ParsedOp, Parser, ValueName};
use crate::text::{Directive, Format, Inference, Typed};
use crate::{Arity, Field, PropertyKind, Result, Type, TypeRule, Word};

/// What the text has said so far about one group of operands or results.
#[derive(Clone, Default)]
struct Slot {
    names: Range<u32>,
    types: Range<u32>,
    /// The type of all its values, if the text does not spell them.
    inferred: Option<Type>,
}

/// The groups of operands and then those of results, with the lists that they point into.
#[derive(Default)]
pub(super) struct Slots {
    groups: Vec<Slot>,
    names: Vec<ValueName>,
    types: Vec<Type>,
}

fn span(range: &Range<u32>) -> Range<usize> {
    range.start as usize..range.end as usize
}

impl ParsedOp {
    fn slot_of(&self, field: Field) -> usize {
        match field {
            Field::Result(index) => self.def.operands.len() + index,
            Field::Operand(index) | Field::Property(index) => index,
        }
    }

    /// The type of a field that holds one value or one attribute.
    #[inline]
    fn type_of(&self, field: Field, p: &Parser) -> Option<Type> {
        if let Field::Property(index) = field {
            let attr = self.properties[index].attr()?;
            return attr.ty(p.cx).or(attr.as_type(p.cx));
        }
        let slot = &self.slots.groups[self.slot_of(field)];
        slot.inferred.or_else(|| self.slots.types[span(&slot.types)].first().copied())
    }

    /// Says that the types from `start` on are those of `typed`.
    fn assign_types(&mut self, typed: Typed, start: usize) -> Result<()> {
        let (mut start, end) = (start as u32, self.slots.types.len() as u32);
        let operands = self.def.operands.len();
        let groups = match typed {
            Typed::Operand(index) => index..index + 1,
            Typed::Result(index) => operands + index..operands + index + 1,
            Typed::AllOperands => 0..operands,
            Typed::AllResults => operands..self.slots.groups.len(),
        };
        if groups.is_empty() && start < end {
            return Err(self.error("has more types than values"));
        }
        for index in groups.clone() {
            let left = end - start;
            let count = match index.checked_sub(operands) {
                _ if index + 1 == groups.end => left,
                None => self.slots.groups[index].names.len() as u32,
                Some(result) if self.def.results[result].arity == Arity::One => 1,
                Some(_) => left.saturating_sub((groups.end - index - 1) as u32),
            };
            self.slots.groups[index].types = start..start + count.min(left);
            start += count.min(left);
        }
        Ok(())
    }
}

impl Parser<'_> {
    pub(super) fn formatted_op(&mut self, op: &mut ParsedOp, format: &Format) -> Result<()> {
        let def = op.def;
        op.slots.names.clear();
        op.slots.types.clear();
        op.slots.groups.clear();
        op.slots.groups.resize(def.operands.len() + def.results.len(), Slot::default());
        self.directives(op, format.directives)?;
        for (field, inference) in format.inferences {
            self.infer(op, *field, inference)?;
        }
        let Slots { groups, names, types } = &op.slots;
        let (operands, results) = groups.split_at(def.operands.len());
        for (slot, size) in operands.iter().zip(&mut op.segments) {
            let (names, types) = (&names[span(&slot.names)], &types[span(&slot.types)]);
            if slot.inferred.is_none() && names.len() != types.len() {
                self.check_count(names, types.len())?;
            }
            for (position, &name) in names.iter().enumerate() {
                op.operands.push(self.resolve(name, slot.inferred.unwrap_or_else(|| types[position]))?);
            }
            *size = names.len() as u32;
        }
        for (slot, group) in results.iter().zip(def.results) {
            match slot.inferred {
                Some(ty) if group.arity == Arity::One => op.results.push(ty),
                // Only the names in front of the op say how many results there are.
                Some(ty) => op.results.extend(std::iter::repeat_n(
                    ty,
                    (op.named_results().min(1 << 16) + 1).saturating_sub(results.len()),
                )),
                None => op.results.extend_from_slice(&types[span(&slot.types)]),
            }
        }
        Ok(())
    }

    fn infer(&self, op: &mut ParsedOp, field: Field, inference: &Inference) -> Result<()> {
        let slot = op.slot_of(field);
        let group =
            op.def.operands.get(slot).unwrap_or_else(|| &op.def.results[slot - op.def.operands.len()]);
        let ty = match (inference, group.rule) {
            (&Inference::SameAs(source), _) | (_, TypeRule::Same(source)) => op.type_of(source, self),
            (_, TypeRule::From(source, derive)) => {
                op.type_of(source, self).and_then(|ty| derive(self.cx, ty))
            }
            (_, TypeRule::Free) => group.constraint.only.map(|only| only(self.cx)),
        };
        let is_absent = matches!(field, Field::Operand(_)) && op.slots.groups[slot].names.is_empty();
        if ty.is_none() && !is_absent {
            return Err(op.error(format_args!(
                "has an invalid kind of type: that of '{}' does not follow from it",
                group.name
            )));
        }
        op.slots.groups[slot].inferred = ty;
        Ok(())
    }

    fn directives(&mut self, op: &mut ParsedOp, directives: &[Directive]) -> Result<()> {
        for directive in directives {
            match *directive {
                Directive::Literal(token, _) => self.expect(token)?,
                Directive::Punctuation(byte, _) => {
                    if !self.lex.eat_byte(byte) {
                        return Err(self.expected(&format!("'{}'", char::from(byte))));
                    }
                }
                Directive::Space | Directive::Newline => {}
                Directive::Operands(group) => self.operand_group(op, group)?,
                Directive::Property(index) => self.property_at(op, index, true)?,
                Directive::BareProperty(index) => self.property_at(op, index, false)?,
                Directive::Present(index) => op.properties[index] = Word::of_attr(crate::Attr::unit(self.cx)),
                Directive::Regions(index) => {
                    while op.regions.len() < index {
                        self.skip_region(op)?;
                    }
                    self.parts(op.def.regions[index].arity, "{", |p| p.region(op, &[]))?;
                }
                Directive::Successors(index) => {
                    self.parts(op.def.successors[index].arity, "^", |p| p.successor(op))?
                }
                Directive::Types(typed) => self.type_list(op, typed)?,
                Directive::FunctionalType(inputs, results) => self.signature(op, inputs, results)?,
                Directive::AttrDict { keyword: false } => self.attr_dict(op)?,
                Directive::AttrDict { keyword: true } => self.attr_dict_with_keyword(op)?,
                Directive::Optional { then, otherwise, .. } => {
                    let chosen = if self.starts(op, then) { then } else { otherwise };
                    if !chosen.is_empty() {
                        self.directives(op, chosen)?;
                    }
                }
                Directive::AnyOrder(clauses) => self.clauses(op, clauses)?,
            }
        }
        Ok(())
    }

    fn operand_group(&mut self, op: &mut ParsedOp, group: usize) -> Result<()> {
        let names = &mut op.slots.names;
        let start = names.len() as u32;
        match op.def.operands[group].arity {
            Arity::Many => self.operands_into(names)?,
            Arity::Optional if !self.at_operand() => {}
            _ => names.push(self.operand()?),
        }
        op.slots.groups[group].names = start..names.len() as u32;
        Ok(())
    }

    fn parts(
        &mut self,
        arity: Arity,
        first: &str,
        mut part: impl FnMut(&mut Self) -> Result<()>,
    ) -> Result<()> {
        match arity {
            Arity::One => part(self),
            _ if self.at(first) => self.comma_separated(part),
            _ => Ok(()),
        }
    }

    fn type_list(&mut self, op: &mut ParsedOp, typed: Typed) -> Result<()> {
        let (arity, slot) = match typed {
            Typed::Operand(index) => (op.def.operands[index].arity, index),
            Typed::Result(index) => (op.def.results[index].arity, op.slot_of(Field::Result(index))),
            Typed::AllOperands | Typed::AllResults => (Arity::Many, 0),
        };
        let types = &mut op.slots.types;
        let start = types.len();
        if arity == Arity::One {
            types.push(self.ty()?);
            op.slots.groups[slot].types = start as u32..start as u32 + 1;
            return Ok(());
        }
        if let Some(first) = self.optional_type()? {
            types.push(first);
            while arity == Arity::Many && self.eat(",") {
                types.push(self.ty()?);
            }
        }
        op.assign_types(typed, start)
    }

    fn signature(&mut self, op: &mut ParsedOp, inputs: Typed, results: Typed) -> Result<()> {
        let sides = self.functional_type()?;
        for (typed, types) in [(inputs, sides.0), (results, sides.1)] {
            let start = op.slots.types.len();
            op.slots.types.extend_from_slice(&types);
            op.assign_types(typed, start)?;
        }
        Ok(())
    }

    fn clauses(&mut self, op: &mut ParsedOp, clauses: &[Directive]) -> Result<()> {
        let mut unseen: Vec<_> = clauses.iter().collect();
        while let Some(at) = unseen.iter().position(|clause| self.starts(op, std::slice::from_ref(clause))) {
            self.directives(op, std::slice::from_ref(unseen.remove(at)))?;
        }
        Ok(())
    }

    /// Whether the next token starts an optional group.
    #[inline]
    fn starts(&self, op: &ParsedOp, group: &[Directive]) -> bool {
        let first =
            group.iter().find(|directive| !matches!(directive, Directive::Space | Directive::Newline));
        match first {
            Some(Directive::Literal(token, _)) => self.at(token),
            Some(&Directive::Punctuation(byte, _)) => self.lex.peek() == byte,
            Some(Directive::Operands(_)) => self.at_operand(),
            Some(Directive::Regions(_)) => self.at("{"),
            Some(Directive::Successors(_)) => self.at("^"),
            Some(Directive::Optional { then, .. }) => self.starts(op, then),
            Some(&(Directive::Property(index) | Directive::BareProperty(index))) => match op.def.properties
                [index]
                .kind
            {
                PropertyKind::SymbolName | PropertyKind::Symbol | PropertyKind::SymbolPath => self.at("@"),
                PropertyKind::Text | PropertyKind::Bytes => self.at("\""),
                PropertyKind::IntArray(_) | PropertyKind::Array => self.at("["),
                PropertyKind::Int(_) => self.at_number() || self.at("true") || self.at("false"),
                PropertyKind::Enum(def) => def.keywords.iter().any(|(keyword, _)| self.at(keyword)),
                PropertyKind::Flags(_) => self.at("<"),
                _ => self.at_attr(),
            },
            _ => self.at_attr(),
        }
    }

    /// Whether an attribute or a type is next. Its first byte cannot tell it from the next op's name.
    fn at_attr(&self) -> bool {
        match self.lex.peek_identifier() {
            Some(word) => !word.contains('.') && self.is_attr_keyword(word),
            None => self.at_number() || matches!(self.lex.peek(), b'"' | b'#' | b'@' | b'[' | b'!' | b'('),
        }
    }

    fn is_attr_keyword(&self, word: &str) -> bool {
        const KEYWORDS: [&str; 18] = [
            "true",
            "false",
            "unit",
            "array",
            "dense",
            "dense_resource",
            "sparse",
            "strided",
            "affine_map",
            "affine_set",
            "distinct",
            "index",
            "none",
            "memref",
            "vector",
            "tensor",
            "complex",
            "tuple",
        ];
        KEYWORDS.contains(&word) || !matches!(self.scalar_type(word), Ok(None))
    }
}
