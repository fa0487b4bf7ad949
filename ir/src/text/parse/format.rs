//! The steps that the code of a `#[format]` takes to read an op. Fields are named by their positions.

use super::{ParsedOp, Parser, ValueName, ValueNames};
use crate::{Arity, Attr, Diagnostic, PropertyKind, Result, Type, Types, Word};

/// The most results that an op may have if the text does not spell their types.
const MAX_UNTYPED_RESULTS: usize = 1 << 16;

#[doc(hidden)]
impl ParsedOp {
    /// Sets a unit property, which the presence of its optional group stands for.
    pub fn set_present(&mut self, index: usize) {
        self.properties[index] = Word::of_attr(Attr::unit(&self.cx));
    }

    /// The type that a property has or is.
    pub fn property_type(&self, index: usize) -> Option<Type> {
        let attr = self.properties[index].attr()?;
        attr.ty(&self.cx).or_else(|| attr.as_type(&self.cx))
    }

    /// The type of `field`, which the text does not spell, or else the error that it does not follow.
    #[inline]
    pub fn inferred_type(&self, field: &str, ty: Option<Type>) -> Result<Type> {
        ty.ok_or_else(|| self.untyped(field))
    }

    /// The same for `count` values.
    pub fn inferred_types(&self, field: &str, ty: Option<Type>, count: usize) -> Result<Types> {
        Ok(if count == 0 { Types::new() } else { Types::from_elem(self.inferred_type(field, ty)?, count) })
    }

    #[cold]
    fn untyped(&self, field: &str) -> Diagnostic {
        self.error(format_args!("has an invalid kind of type: that of '{field}' does not follow from it"))
    }

    /// The size of the group of results that varies, by the names in front of the op.
    pub fn varying_results(&self) -> usize {
        (self.named_results().min(MAX_UNTYPED_RESULTS) + 1).saturating_sub(self.def.results.len())
    }

    pub fn expect_no_types(&self, types: &[Type]) -> Result<()> {
        if types.is_empty() { Ok(()) } else { Err(self.error("has more types than values")) }
    }
}

#[doc(hidden)]
impl Parser<'_> {
    pub fn expect_byte(&mut self, byte: u8) -> Result<()> {
        if self.lex.eat_byte(byte) { Ok(()) } else { Err(self.expected_token(char::from(byte))) }
    }

    pub fn optional_operand(&mut self) -> Result<ValueNames> {
        self.at_operand().then(|| self.operand()).into_iter().collect()
    }

    /// Any number of types, separated by commas.
    pub fn optional_types(&mut self) -> Result<Types> {
        let mut types = Types::from_iter(self.optional_type()?);
        while !types.is_empty() && self.eat(",") {
            types.push(self.ty()?);
        }
        Ok(types)
    }

    /// Makes `names` the operands of `group`. The groups must come in order.
    #[inline]
    pub fn bind_operands(
        &mut self,
        op: &mut ParsedOp,
        group: usize,
        names: &[ValueName],
        types: &[Type],
    ) -> Result<()> {
        self.check_count(names, types.len())?;
        names.iter().zip(types).try_for_each(|(name, &ty)| self.bind_operand(op, group, name, ty))
    }

    fn bind_operand(&mut self, op: &mut ParsedOp, group: usize, name: &ValueName, ty: Type) -> Result<()> {
        op.operands.push(self.resolve(*name, ty)?);
        op.segments[group] += 1;
        Ok(())
    }

    pub fn regions_at(&mut self, op: &mut ParsedOp, index: usize) -> Result<()> {
        while op.regions.len() < index {
            self.skip_region(op)?;
        }
        self.parts(op.def.regions[index].arity, "{", |p| p.region(op, &[]))
    }

    pub fn successors_at(&mut self, op: &mut ParsedOp, index: usize) -> Result<()> {
        self.parts(op.def.successors[index].arity, "^", |p| p.successor(op))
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

    /// Whether the next token can start a property.
    pub fn at_property(&self, op: &ParsedOp, index: usize) -> bool {
        match op.def.properties[index].kind {
            PropertyKind::SymbolName | PropertyKind::Symbol | PropertyKind::SymbolPath => self.at("@"),
            PropertyKind::Text | PropertyKind::Bytes => self.at("\""),
            PropertyKind::IntArray(_) | PropertyKind::Array => self.at("["),
            PropertyKind::Int(_) => self.at_number() || self.at("true") || self.at("false"),
            PropertyKind::Enum(def) => def.keywords.iter().any(|(keyword, _)| self.at(keyword)),
            PropertyKind::Flags(_) => self.at("<"),
            _ => self.at_attr(),
        }
    }

    /// Whether an attribute or a type is next. Its first byte cannot tell it from the next op's name.
    pub fn at_attr(&self) -> bool {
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
