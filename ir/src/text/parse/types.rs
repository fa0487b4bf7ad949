//! Reading types.

use super::Parser;
use crate::{
    Attr, AttrKind, DYNAMIC, FloatKind, MAX_INT_WIDTH, MemRefType, Result, Shape, Signedness, TensorType,
    Type, TypeKind, Types, VectorType,
};

/// The longest spelling that is worth looking up among the types already read.
const LONGEST_REMEMBERED: usize = 160;

impl Parser<'_> {
    /// A type.
    pub fn ty(&mut self) -> Result<Type> {
        match self.lex.peek() {
            b'i' if self.lex.eat("index") => Ok(Type::INDEX),
            b'i' if self.lex.eat("i32") => Ok(Type::I32),
            b'f' if self.lex.eat("f32") => Ok(Type::F32),
            _ => self.uncommon_type(),
        }
    }

    #[inline(never)]
    fn uncommon_type(&mut self) -> Result<Type> {
        let start = self.lex.pos();
        let rest = &self.lex.text().as_bytes()[start..];
        if let Some((spelling, ty)) = self.last_type.filter(|(spelling, _)| rest.starts_with(spelling)) {
            self.lex.advance_to(start + spelling.len());
            return Ok(ty);
        }
        match self.optional_type()? {
            Some(ty) => Ok(ty),
            None => Err(self.expected("non-function type")),
        }
    }

    /// A type, if one is next.
    pub fn optional_type(&mut self) -> Result<Option<Type>> {
        let Some(word) = self.lex.peek_identifier() else {
            return match self.lex.peek() {
                b'(' => self.nested(Self::function_type).map(Some),
                b'!' => self.remembered(Self::dialect_type).map(Some),
                _ => Ok(None),
            };
        };
        let ty = match word {
            "index" => Type::INDEX,
            "none" => Type::NONE,
            "memref" | "vector" | "tensor" | "complex" | "tuple" => {
                return self.remembered(Self::container_type).map(Some);
            }
            _ => match self.scalar_type(word)? {
                Some(ty) => ty,
                None => return Ok(None),
            },
        };
        self.lex.advance_to(self.lex.pos() + word.len());
        Ok(Some(ty))
    }

    pub(super) fn scalar_type(&self, word: &str) -> Result<Option<Type>> {
        let (signedness, digits) = match word.as_bytes() {
            [b'i', ..] => (Signedness::Signless, &word[1..]),
            [b's', b'i', ..] => (Signedness::Signed, &word[2..]),
            [b'u', b'i', ..] => (Signedness::Unsigned, &word[2..]),
            _ => {
                return Ok(FloatKind::ALL
                    .iter()
                    .find(|kind| kind.keyword() == word)
                    .map(|&kind| Type::float(kind)));
            }
        };
        if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return Ok(None);
        }
        match digits.parse() {
            Ok(width @ ..=MAX_INT_WIDTH) => Ok(Some(Type::integer(width, signedness))),
            _ => Err(self.error(format!("integer bitwidth is limited to {MAX_INT_WIDTH} bits"))),
        }
    }

    /// Runs `parse`, unless the same bytes were read as a type before.
    fn remembered(&mut self, parse: fn(&mut Self) -> Result<Type>) -> Result<Type> {
        let start = self.lex.pos();
        let spelling = bracketed(&self.lex.text().as_bytes()[start..]);
        if let Some(&ty) = self.known_types.get(spelling) {
            self.last_type = Some((spelling, ty));
            self.lex.advance_to(start + spelling.len());
            return Ok(ty);
        }
        let aliased = self.aliases.expansion;
        let ty = self.nested(parse)?;
        // A use of an alias has to count toward the limits each time.
        if self.lex.last_end() == start + spelling.len() && self.aliases.expansion == aliased {
            self.known_types.insert(spelling, ty);
        }
        Ok(ty)
    }

    /// One or more types, separated by commas.
    pub fn types(&mut self) -> Result<Types> {
        let mut types = Types::new();
        self.comma_separated(|p| p.ty().map(|ty| types.push(ty)))?;
        Ok(types)
    }

    /// `(type, ...)`, perhaps empty.
    pub fn paren_types(&mut self) -> Result<Types> {
        let mut types = Types::new();
        self.list("(", ")", |p| p.ty().map(|ty| types.push(ty)))?;
        Ok(types)
    }

    /// What follows an arrow: one type, or any number in parentheses.
    pub fn result_types(&mut self) -> Result<Types> {
        if self.at("(") { self.paren_types() } else { Ok(Types::from_slice(&[self.ty()?])) }
    }

    /// `-> results` if an arrow is next, or else no types.
    pub fn optional_arrow_types(&mut self) -> Result<Types> {
        if self.eat("->") { self.result_types() } else { Ok(Types::new()) }
    }

    /// The two sides of `(inputs) -> results`.
    pub fn functional_type(&mut self) -> Result<(Types, Types)> {
        if !self.at("(") {
            let loc = self.loc();
            let function = self
                .ty()?
                .as_function(self.cx)
                .ok_or_else(|| self.error("expected function type").at(loc))?;
            return Ok((function.inputs.clone(), function.results.clone()));
        }
        let inputs = self.paren_types()?;
        self.expect("->")?;
        Ok((inputs, self.result_types()?))
    }

    fn function_type(&mut self) -> Result<Type> {
        let (inputs, results) = self.functional_type()?;
        Ok(Type::function(self.cx, &inputs, &results))
    }

    fn container_type(&mut self) -> Result<Type> {
        let kind = match self.keyword()? {
            "tuple" => {
                let mut types = Types::new();
                self.list("<", ">", |p| p.ty().map(|ty| types.push(ty)))?;
                TypeKind::Tuple(types)
            }
            word => {
                self.expect("<")?;
                let kind = match word {
                    "memref" => TypeKind::MemRef(self.memref_type()?),
                    "vector" => TypeKind::Vector(self.vector_type()?),
                    "tensor" => TypeKind::Tensor(self.tensor_type()?),
                    _ => TypeKind::Complex(self.element_type(word)?),
                };
                self.expect(">")?;
                kind
            }
        };
        Ok(Type::new(self.cx, kind))
    }

    fn element_type(&mut self, container: &str) -> Result<Type> {
        let loc = self.loc();
        let element = self.ty()?;
        let allowed = match element.kind(self.cx) {
            TypeKind::Integer | TypeKind::Float => true,
            TypeKind::Index | TypeKind::Dialect(_) | TypeKind::Opaque(_) => container != "complex",
            TypeKind::Vector(_) | TypeKind::Complex(_) => matches!(container, "memref" | "tensor"),
            TypeKind::MemRef(_) => container == "memref",
            _ => false,
        };
        if !allowed {
            return Err(self.error(format!("invalid {container} element type")).at(loc));
        }
        Ok(element)
    }

    fn dimension(&mut self) -> Result<Option<i64>> {
        if self.eat("?") {
            return Ok(Some(DYNAMIC));
        }
        let loc = self.loc();
        let Some(digits) = self.lex.digits() else { return Ok(None) };
        digits.parse().map(Some).map_err(|_| self.error("invalid dimension: it does not fit 63 bits").at(loc))
    }

    fn dimension_separator(&mut self) -> Result<()> {
        if self.lex.eat_byte(b'x') { Ok(()) } else { Err(self.expected("'x' in dimension list")) }
    }

    /// Sizes that are each followed by an `x`, as in `4x?x`.
    pub fn shape(&mut self) -> Result<Shape> {
        let mut shape = Shape::new();
        while let Some(size) = self.dimension()? {
            shape.push(size);
            self.dimension_separator()?;
        }
        Ok(shape)
    }

    fn shape_or_unranked(&mut self) -> Result<Option<Shape>> {
        if self.eat("*") { self.dimension_separator().map(|()| None) } else { self.shape().map(Some) }
    }

    fn vector_type(&mut self) -> Result<VectorType> {
        let mut shape = Shape::new();
        let mut scalable = 0;
        loop {
            let loc = self.loc();
            let is_scalable = self.eat("[");
            let size = match self.dimension()? {
                None if !is_scalable => break,
                Some(size @ 1..) => size,
                _ => return Err(self.error("vector types must have positive constant sizes").at(loc)),
            };
            if is_scalable {
                let bit = 1u64.checked_shl(shape.len() as u32);
                scalable |= bit.ok_or_else(|| self.error("only the first 64 dimensions can be scalable"))?;
                self.expect("]")?;
            }
            shape.push(size);
            self.dimension_separator()?;
        }
        Ok(VectorType { shape, scalable, element: self.element_type("vector")? })
    }

    fn tensor_type(&mut self) -> Result<TensorType> {
        let shape = self.shape_or_unranked()?;
        let element = self.element_type("tensor")?;
        let encoding = if shape.is_some() && self.eat(",") { Some(self.attr()?) } else { None };
        Ok(TensorType { shape, element, encoding })
    }

    fn memref_type(&mut self) -> Result<MemRefType> {
        let shape = self.shape_or_unranked()?;
        let element = self.element_type("memref")?;
        let mut layout = None;
        let mut space = None::<Attr>;
        while self.eat(",") {
            let loc = self.loc();
            let attr = self.attr()?;
            let (rank, is_identity) = match attr.kind(self.cx) {
                AttrKind::Strided(strided) => (Some(strided.strides.len()), false),
                AttrKind::AffineMap(map) => (Some(map.dims as usize), map.is_identity()),
                _ => (None, false),
            };
            let is_space = matches!(
                attr.kind(self.cx),
                AttrKind::Int(..)
                    | AttrKind::String(_)
                    | AttrKind::Dict(_)
                    | AttrKind::Enum(..)
                    | AttrKind::Dialect(_)
                    | AttrKind::Opaque(..)
            );
            let problem = match (rank, &shape) {
                (None, _) if space.is_some() => "multiple memory spaces specified in memref type",
                (None, _) if !is_space => "unsupported memory space attribute",
                (None, _) => {
                    space = Some(attr);
                    continue;
                }
                (Some(_), None) => "cannot have affine map for unranked memref type",
                _ if space.is_some() => "expected memory space to be last in memref type",
                (Some(rank), Some(shape)) if rank != shape.len() => {
                    "the layout's rank differs from the memref's"
                }
                _ => {
                    layout = (!is_identity).then_some(attr);
                    continue;
                }
            };
            return Err(self.error(problem).at(loc));
        }
        let space = space.filter(|space| space.as_i64(self.cx) != Some(0));
        Ok(MemRefType { shape, element, layout, space })
    }
}

/// The start of `text` up to the `>` that closes its first `<`, or nothing if that is not near.
fn bracketed(text: &[u8]) -> &[u8] {
    let mut depth = 0;
    for (at, &byte) in text.iter().take(LONGEST_REMEMBERED).enumerate() {
        match byte {
            b'<' => depth += 1,
            b'>' if depth == 1 => return &text[..=at],
            b'>' => depth -= 1,
            b'\n' => break,
            _ => {}
        }
    }
    &[]
}
