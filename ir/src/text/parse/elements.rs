//! Reading constant arrays: `array`, `dense`, `sparse`, `dense_resource` and the resources' data.

use std::borrow::Cow;

use super::Parser;
use crate::text::lexer::{Lexer, hex_value};
use crate::{
    ApInt, Attr, AttrKind, Blob, Dense, Ident, Loc, Resource, Result, Shape, TensorType, Type, TypeKind,
};

/// The elements between the brackets of `dense<...>`. Their type comes after them, so they are
/// read twice: for their shape, and then for their values.
struct Elements<'a> {
    loc: Loc,
    start: Lexer<'a>,
    /// The nesting of the square brackets; empty for one value that fills the type.
    shape: Shape,
    count: usize,
}

impl<'a> Parser<'a> {
    /// What follows the keyword in `array<i32: 1, 2>`.
    pub(super) fn dense_array(&mut self) -> Result<AttrKind> {
        self.enclosed("<", ">", |p| {
            let loc = p.loc();
            let ty = p.ty()?;
            if ty == Type::INDEX
                || !ty.scalar_width().is_some_and(|width| width == 1 || (width % 8 == 0 && width <= 64))
            {
                return Err(p
                    .error("the elements of an array must be i1, or numbers of 1 to 8 whole bytes")
                    .at(loc));
            }
            let mut values = Vec::new();
            if p.eat(":") {
                p.comma_separated(|p| p.array_element(ty).map(|value| values.push(value)))?;
            }
            Ok(AttrKind::DenseArray(ty, values.into()))
        })
    }

    /// An element of an `array`, as [`AttrKind::DenseArray`] holds it.
    pub(super) fn array_element(&mut self, ty: Type) -> Result<i64> {
        if ty.int_width() == Some(1) && !matches!(self.lex.peek(), b't' | b'f') {
            return Err(self.expected("'true' or 'false'"));
        }
        let bits = self.scalar(ty)?;
        Ok(bits.to_i64().filter(|_| !ty.is_float() && bits.width() > 1).unwrap_or(bits.low_u64() as i64))
    }

    fn scalar(&mut self, ty: Type) -> Result<ApInt> {
        if matches!(self.lex.peek(), b't' | b'f') {
            if ty.int_width() != Some(1) {
                return Err(self.error("expected i1 type for 'true' or 'false' values"));
            }
            return Ok(ApInt::from_u64(1, self.keyword_of(&["false", "true"])? as u64));
        }
        let literal = self.literal()?;
        self.literal_bits(literal, ty)
    }

    /// `given`, or else `: type`, which must have a static shape.
    fn elements_type(&mut self, given: Option<Type>) -> Result<Type> {
        let loc = self.loc();
        let ty = self.trailing_type(given)?.ok_or_else(|| self.expected("':'"))?;
        match ty.shape(self.cx) {
            None => Err(self.error("elements literal must be a shaped type").at(loc)),
            Some(shape) if shape.iter().any(|&size| size < 0) => {
                Err(self.error("elements literal type must have static shape").at(loc))
            }
            Some(_) => Ok(ty),
        }
    }

    pub(super) fn dense(&mut self, ty: Option<Type>) -> Result<AttrKind> {
        let elements = self.enclosed("<", ">", Self::skim_elements)?;
        let ty = self.elements_type(ty)?;
        self.read_elements(&elements, ty)
    }

    fn skim_elements(&mut self) -> Result<Elements<'a>> {
        let loc = self.loc();
        let start = self.lex;
        let mut count = 0;
        let shape = if self.at(">") { Shape::new() } else { self.skim_nest(&mut count)? };
        Ok(Elements { loc, start, shape, count })
    }

    fn skim_nest(&mut self, count: &mut usize) -> Result<Shape> {
        if !self.at("[") {
            *count += 1;
            match self.lex.peek() {
                b'"' => drop(self.bytes()?),
                b'(' => self.list("(", ")", Self::skim_scalar)?,
                _ => self.skim_scalar()?,
            }
            return Ok(Shape::new());
        }
        let mut length = 0;
        let mut inner = None;
        self.nested(|p| {
            p.list("[", "]", |p| {
                let shape = p.skim_nest(count)?;
                length += 1;
                if *inner.get_or_insert_with(|| shape.clone()) != shape {
                    return Err(
                        p.error("tensor literal is invalid; ranks are not consistent between elements")
                    );
                }
                Ok(())
            })
        })?;
        Ok(std::iter::once(length).chain(inner.unwrap_or_default()).collect())
    }

    fn skim_scalar(&mut self) -> Result<()> {
        if self.eat("true") || self.eat("false") { Ok(()) } else { self.literal().map(drop) }
    }

    fn read_elements(&mut self, elements: &Elements<'a>, ty: Type) -> Result<AttrKind> {
        let shape = ty.shape(self.cx).unwrap_or_default();
        if !elements.shape.is_empty() && *elements.shape != *shape {
            let message = format!(
                "inferred shape of elements literal ({:?}) does not match type ({shape:?})",
                elements.shape
            );
            return Err(self.error(message).at(elements.loc));
        }
        if elements.count == 0 && !shape.contains(&0) {
            return Err(self.error("parsed zero elements, but the type expects at least 1").at(elements.loc));
        }
        let end = std::mem::replace(&mut self.lex, elements.start);
        let kind = self.read_values(elements, ty);
        self.lex = end;
        kind
    }

    fn skip_structure(&mut self) {
        while matches!(self.lex.peek(), b'[' | b']' | b',') {
            self.lex.advance_to(self.lex.pos() + 1);
        }
    }

    fn read_values(&mut self, elements: &Elements, ty: Type) -> Result<AttrKind> {
        let cx = self.cx;
        let Some((scalar, parts)) = Dense::layout(cx, ty) else {
            let mut strings = Vec::new();
            for _ in 0..elements.count {
                self.skip_structure();
                strings.push(Attr::bytes(cx, &self.bytes()?));
            }
            if strings.iter().all(|&string| string == strings[0]) {
                strings.truncate(1);
            }
            return Ok(AttrKind::DenseStrings(ty, strings.into()));
        };
        let width = scalar.scalar_width().unwrap_or(0);
        let mut data = Vec::new();
        if self.at("\"") {
            data = self.hex_elements(ty, width, parts)?;
        } else {
            for _ in 0..elements.count {
                self.skip_structure();
                if parts == 1 {
                    data.extend_from_slice(&self.scalar(scalar)?.to_le_bytes());
                    continue;
                }
                for (before, after) in [("(", ","), ("", ")")] {
                    data.extend_from_slice(
                        &self.enclosed(before, after, |p| p.scalar(scalar))?.to_le_bytes(),
                    );
                }
            }
        }
        if width <= 128 {
            self.reserve_constant(data.len())?;
        }
        Ok(AttrKind::Dense(Dense::new(cx, ty, data)))
    }

    fn hex_bytes(&mut self) -> Result<Vec<u8>> {
        let loc = self.loc();
        let text = self.bytes()?;
        let digits = text.strip_prefix(b"0x").filter(|digits| digits.len() % 2 == 0);
        let byte = |pair: &[u8]| Some(hex_value(pair[0])? << 4 | hex_value(pair[1])?);
        let bytes = digits.and_then(|digits| digits.chunks(2).map(byte).collect());
        bytes.ok_or_else(|| self.error("expected string containing hex digits starting with `0x`").at(loc))
    }

    fn hex_elements(&mut self, ty: Type, width: u32, parts: usize) -> Result<Vec<u8>> {
        let loc = self.loc();
        let mut data = self.hex_bytes()?;
        let count = ty.element_count(self.cx).and_then(|count| usize::try_from(count).ok());
        let size = width.div_ceil(8) as usize;
        if width == 1 && parts == 1 {
            // Booleans are packed, eight to a byte.
            if let [byte @ (0 | 0xFF)] = data[..] {
                return Ok(vec![byte & 1]);
            }
            if let Some(count) = count.filter(|count| count.div_ceil(8) == data.len()) {
                return Ok((0..count).map(|at| data[at / 8] >> (at % 8) & 1).collect());
            }
        } else if data.len() == size * parts
            || count.and_then(|count| count.checked_mul(size * parts)) == Some(data.len())
        {
            if !width.is_multiple_of(8) {
                data.chunks_mut(size).for_each(|scalar| scalar[size - 1] &= (1 << (width % 8)) - 1);
            }
            return Ok(data);
        }
        let message =
            format!("elements hex data size is invalid for provided type: '{}'", ty.display(self.cx));
        Err(self.error(message).at(loc))
    }

    pub(super) fn sparse(&mut self, ty: Option<Type>) -> Result<AttrKind> {
        let cx = self.cx;
        let loc = self.loc();
        let [indices, values] = self.enclosed("<", ">", |p| {
            let indices = p.skim_elements()?;
            if !p.at(">") {
                p.expect(",")?;
            }
            Ok([indices, p.skim_elements()?])
        })?;
        let ty = self.elements_type(ty)?;
        let shape = ty.shape(cx).unwrap_or_default();
        let rank = shape.len() as i64;
        let count = indices.shape.first().copied().unwrap_or(indices.count as i64);
        let tensor = |shape: &[i64], element| {
            Type::new(cx, TypeKind::Tensor(TensorType { shape: Some(shape.into()), element, encoding: None }))
        };
        let index_shape = if indices.shape.len() == 1 && rank == 1 { &[count][..] } else { &[count, rank] };
        let indices = Attr::new(cx, self.read_elements(&indices, tensor(index_shape, Type::I64))?);
        let values =
            Attr::new(cx, self.read_elements(&values, tensor(&[count], ty.element(cx).unwrap_or(ty)))?);
        let index = |at| indices.as_dense(cx)?.element(cx, at)?.to_i64();
        let sizes = shape.iter().cycle().take((count * rank) as usize);
        if sizes.enumerate().any(|(at, &size)| !index(at).is_some_and(|index| (0..size).contains(&index))) {
            return Err(self.error("a sparse index is not contained within the value's shape").at(loc));
        }
        Ok(AttrKind::Sparse { ty, indices, values })
    }

    fn resource_key(&mut self) -> Result<Cow<'a, [u8]>> {
        if self.at("\"") { self.bytes() } else { self.keyword().map(|key| Cow::Borrowed(key.as_bytes())) }
    }

    fn blob(&mut self) -> Result<(Ident, Blob)> {
        let name = self.cx.ident(&String::from_utf8_lossy(&self.resource_key()?));
        Ok((name, self.aliases.blobs.entry(name).or_default().clone()))
    }

    pub(super) fn dense_resource(&mut self, ty: Option<Type>) -> Result<AttrKind> {
        let (name, blob) = self.enclosed("<", ">", Self::blob)?;
        let loc = self.loc();
        match self.trailing_type(ty)? {
            Some(ty) if ty.element(self.cx).is_some() => Ok(AttrKind::Resource(Resource { ty, name, blob })),
            _ => Err(self.error("`dense_resource` expected a shaped type").at(loc)),
        }
    }

    /// `{-# dialect_resources: { builtin: { name: "0x..." } } #-}`. External resources are kept
    /// as text, and those of other dialects are dropped.
    pub(super) fn file_metadata(&mut self) -> Result<()> {
        self.list("{-#", "#-}", |p| {
            let external = p.keyword_of(&["dialect_resources", "external_resources"])? == 1;
            p.expect(":")?;
            p.list("{", "}", |p| {
                let group = p.resource_text()?;
                if !external
                    && !p.options.allow_unregistered
                    && p.cx.registry().dialect(group.trim_matches('"')).is_none()
                {
                    return Err(p.error(format!("the dialect '{group}' is not registered")));
                }
                p.expect(":")?;
                p.list("{", "}", |p| {
                    if !external && group.trim_matches('"') == "builtin" {
                        return p.builtin_resource();
                    }
                    let entry =
                        (p.enclosed("", ":", Self::resource_text)?.to_owned(), p.resource_text()?.to_owned());
                    if external {
                        p.external_resources.entry(group.to_owned()).or_default().push(entry);
                    }
                    Ok(())
                })
            })
        })
    }

    fn builtin_resource(&mut self) -> Result<()> {
        let (_, blob) = self.blob()?;
        self.expect(":")?;
        let loc = self.loc();
        let bytes = self.hex_bytes()?;
        match bytes.split_first_chunk().map(|(alignment, data)| (u32::from_le_bytes(*alignment), data)) {
            Some((alignment, data)) if alignment.is_power_of_two() => blob.fill(alignment, data),
            _ => {
                return Err(self
                    .error("a resource must start with its alignment, a power of two in 4 bytes")
                    .at(loc));
            }
        }
        Ok(())
    }

    /// A keyword or a string, as it is written.
    fn resource_text(&mut self) -> Result<&'a str> {
        let start = self.lex.pos();
        self.resource_key()?;
        Ok(&self.lex.text()[start..self.lex.last_end()])
    }
}
