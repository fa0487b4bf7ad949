//! Reading attributes.

use num_bigint::BigInt;
use smallvec::SmallVec;

use super::Parser;
use crate::text::lexer::Number;
use crate::text::{MAX_CONSTANT_BYTES, MAX_DECIMAL_DIGITS, float};
use crate::{ApInt, Attr, AttrKind, DYNAMIC, Distinct, Ident, Loc, Result, Shape, Signedness, Strided, Type};

/// A number as it is written, before its type is known.
#[derive(Clone, Copy)]
pub(super) struct Literal<'a> {
    loc: Loc,
    negative: bool,
    number: Number<'a>,
}

/// The entries of a dictionary, in the order of the text.
pub(super) type Entries = SmallVec<[(Ident, Attr); 4]>;

impl<'a> Parser<'a> {
    /// An attribute.
    pub fn attr(&mut self) -> Result<Attr> {
        self.attr_typed(None)
    }

    /// An attribute whose type, if it needs one, is `ty` and is not written.
    pub fn attr_of_type(&mut self, ty: Type) -> Result<Attr> {
        self.attr_typed(Some(ty))
    }

    /// An attribute, if one is next.
    pub fn optional_attr(&mut self) -> Result<Option<Attr>> {
        self.nested(|p| p.any_attr(None))
    }

    pub(super) fn attr_typed(&mut self, ty: Option<Type>) -> Result<Attr> {
        self.nested(|p| p.any_attr(ty))?.ok_or_else(|| self.expected("attribute value"))
    }

    fn any_attr(&mut self, ty: Option<Type>) -> Result<Option<Attr>> {
        let cx = self.cx;
        Ok(Some(match self.lex.peek() {
            b'0'..=b'9' | b'-' => self.number_attr(ty)?,
            b'"' => self.string_attr(ty)?,
            b'#' => self.dialect_attr(ty)?,
            b'@' => self.symbol_ref()?,
            b'{' => self.dict()?,
            b'[' => {
                let mut elements = Vec::new();
                self.list("[", "]", |p| p.attr().map(|attr| elements.push(attr)))?;
                Attr::array(cx, &elements)
            }
            _ => return self.keyword_attr(ty),
        }))
    }

    fn keyword_attr(&mut self, ty: Option<Type>) -> Result<Option<Attr>> {
        let before = self.lex;
        let kind = match self.lex.identifier().unwrap_or_default() {
            word @ ("true" | "false") => return Ok(Some(Attr::bool(self.cx, word == "true"))),
            "unit" => AttrKind::Unit,
            "array" => self.dense_array()?,
            "dense" => self.dense(ty)?,
            "dense_resource" => self.dense_resource(ty)?,
            "sparse" => self.sparse(ty)?,
            "strided" => AttrKind::Strided(self.strided()?),
            "affine_map" => AttrKind::AffineMap(self.enclosed("<", ">", Self::affine_map)?),
            "affine_set" => AttrKind::AffineSet(self.enclosed("<", ">", Self::affine_set)?),
            "loc" => AttrKind::Loc(self.enclosed("(", ")", |p| p.location(p.depth - 1))?),
            "distinct" => return self.distinct().map(|(_, attr)| Some(attr)),
            _ => {
                self.lex = before;
                let Some(ty) = self.optional_type()? else { return Ok(None) };
                AttrKind::Type(ty)
            }
        };
        Ok(Some(Attr::new(self.cx, kind)))
    }

    /// `given`, or else `: type` if a colon is next.
    pub(super) fn trailing_type(&mut self, given: Option<Type>) -> Result<Option<Type>> {
        if given.is_none() && self.eat(":") { self.ty().map(Some) } else { Ok(given) }
    }

    fn string_attr(&mut self, ty: Option<Type>) -> Result<Attr> {
        let string = Attr::bytes(self.cx, &self.bytes()?);
        Ok(match self.trailing_type(ty)? {
            None | Some(Type::NONE) => string,
            Some(ty) => Attr::new(self.cx, AttrKind::TypedString(string, ty)),
        })
    }

    pub(super) fn literal(&mut self) -> Result<Literal<'a>> {
        let negative = self.eat("-");
        let loc = self.loc();
        let number =
            self.lex.number().ok_or_else(|| self.expected("constant integer or floating point value"))?;
        Ok(Literal { loc, negative, number })
    }

    fn number_attr(&mut self, ty: Option<Type>) -> Result<Attr> {
        let literal = self.literal()?;
        let default = if matches!(literal.number, Number::Float(_)) { Type::F64 } else { Type::I64 };
        let ty = self.trailing_type(ty)?.unwrap_or(default);
        let key = match literal {
            Literal { negative: false, number: number @ Number::Decimal(_), .. } => {
                number.to_u64().zip(Some(ty))
            }
            _ => None,
        };
        if let Some(attr) = key.and_then(|key| self.recent_integers.get(key)) {
            return Ok(attr);
        }
        let attr = Attr::from_bits(self.cx, ty, self.literal_bits(literal, ty)?);
        if let Some(key) = key {
            self.recent_integers.insert(key, attr);
        }
        Ok(attr)
    }

    /// Counts the memory of a constant, which a short text can make large.
    pub(super) fn reserve_constant(&mut self, bytes: usize) -> Result<()> {
        self.constant_bytes = self.constant_bytes.saturating_add(bytes);
        if self.constant_bytes > MAX_CONSTANT_BYTES {
            return Err(
                self.error(format!("the constants of one text are limited to {MAX_CONSTANT_BYTES} bytes"))
            );
        }
        Ok(())
    }

    /// The value of `literal` in the scalar type `ty`.
    pub(super) fn literal_bits(&mut self, literal: Literal, ty: Type) -> Result<ApInt> {
        if let Some(width @ 129..) = ty.int_width() {
            self.reserve_constant(width as usize / 8)?;
        }
        let bits = match (literal.number, ty.float_kind(), ty.int_or_index_width()) {
            (Number::Float(text), Some(kind), _) => {
                let value: f64 = text.parse().expect("the lexer accepts only what Rust reads as a float");
                let bits = float::from_f64(kind, if literal.negative { -value } else { value });
                Ok(ApInt::from_u128(kind.width(), bits))
            }
            (Number::Float(_), ..) => Err("floating point value not valid for specified type".into()),
            (Number::Decimal(_), Some(_), _) => {
                let error = self.error("unexpected decimal integer literal for a floating point value");
                return Err(error
                    .at(literal.loc)
                    .with_note(literal.loc, "add a trailing dot to make the literal a float"));
            }
            (Number::Hex(_), Some(_), _) if literal.negative => {
                Err("hexadecimal float literal should not have a leading minus".into())
            }
            (Number::Hex(digits), Some(kind), _) => u128::from_str_radix(digits, 16)
                .ok()
                .filter(|bits| 128 - bits.leading_zeros() <= kind.width())
                .map(|bits| ApInt::from_u128(kind.width(), bits))
                .ok_or("hexadecimal float constant out of range for type".into()),
            (.., Some(width)) => integer_bits(literal, ty, width),
            _ => Err("integer literal not valid for specified type".into()),
        };
        bits.map_err(|message: String| self.error(message).at(literal.loc))
    }

    /// `{key = value, key}`
    pub fn dict(&mut self) -> Result<Attr> {
        let mut entries = Entries::new();
        self.dict_entries(&mut entries)?;
        Ok(Attr::dict(self.cx, entries))
    }

    /// Adds the entries of `{key = value, key}` to `entries`; a repeated key is an error.
    pub(super) fn dict_entries(&mut self, entries: &mut Entries) -> Result<()> {
        let mut many = rustc_hash::FxHashSet::default();
        self.list("{", "}", |p| {
            let loc = p.loc();
            let key = match p.lex.identifier() {
                Some(word) => p.cx.ident(word),
                None if p.at("\"") && !p.at("\"\"") => p.string()?,
                None => return Err(p.expected("attribute name")),
            };
            let repeated = if entries.len() < 16 {
                entries.iter().any(|&(other, _)| other == key)
            } else {
                many.extend(entries[many.len()..].iter().map(|&(other, _)| other));
                many.contains(&key)
            };
            if repeated {
                return Err(p
                    .error(format!("duplicate key '{}' in dictionary attribute", key.as_str(p.cx)))
                    .at(loc));
            }
            entries.push((key, if p.eat("=") { p.attr()? } else { Attr::unit(p.cx) }));
            Ok(())
        })
    }

    /// `@name` or `@"name"`
    pub fn symbol_name(&mut self) -> Result<Ident> {
        if !(self.lex.eat_byte(b'@') && self.lex.is_adjacent()) {
            return Err(self.expected("valid '@'-identifier for symbol name"));
        }
        match self.lex.identifier() {
            Some(name) => Ok(self.cx.ident(name)),
            None if self.at("\"") => self.string(),
            None => Err(self.error("@ identifier expected to start with letter or '_'")),
        }
    }

    /// `@name` or `@outer::@inner`, as an attribute.
    pub fn symbol_ref(&mut self) -> Result<Attr> {
        let mut path = SmallVec::from_slice(&[self.symbol_name()?]);
        while self.eat("::") {
            path.push(self.symbol_name()?);
        }
        Ok(Attr::new(self.cx, AttrKind::Symbol(path)))
    }

    fn strided(&mut self) -> Result<Strided> {
        let entry = |p: &mut Self| if p.eat("?") { Ok(DYNAMIC) } else { p.integer() };
        self.enclosed("<", ">", |p| {
            let mut strided = Strided { offset: 0, strides: Shape::new() };
            p.list("[", "]", |p| entry(p).map(|stride| strided.strides.push(stride)))?;
            if p.eat(",") {
                p.expect("offset")?;
                p.expect(":")?;
                strided.offset = entry(p)?;
            }
            Ok(strided)
        })
    }

    /// What follows the keyword in `distinct[id]<value>`.
    pub(super) fn distinct(&mut self) -> Result<(u64, Attr)> {
        let loc = self.loc();
        let number = |p: &mut Self| {
            p.lex
                .number()
                .and_then(Number::to_u64)
                .ok_or_else(|| p.error("expected an unsigned 64-bit integer").at(loc))
        };
        let id = self.enclosed("[", "]", number)?;
        let value = self.enclosed("<", ">", Self::optional_attr)?.unwrap_or_else(|| Attr::unit(self.cx));
        let distinct = Distinct { origin: self.origin, id };
        if *self.aliases.distinct.entry(id).or_insert(value) != value {
            return Err(self.error(format!("distinct[{id}] was given another attribute before")).at(loc));
        }
        Ok((id, Attr::new(self.cx, AttrKind::Distinct(distinct, value))))
    }
}

fn integer_bits(literal: Literal, ty: Type, width: u32) -> Result<ApInt, String> {
    let signedness = ty.signedness().unwrap_or(Signedness::Signed);
    if literal.negative && signedness == Signedness::Unsigned {
        return Err("negative integer literal not valid for unsigned integer type".into());
    }
    let (magnitude, needed) = match (literal.number.to_u64(), literal.number) {
        (Some(value), _) => (ApInt::from_u64(width, value), u64::from(64 - value.leading_zeros())),
        (_, Number::Decimal(digits)) if digits.len() > MAX_DECIMAL_DIGITS => {
            return Err(format!(
                "a decimal integer is limited to {MAX_DECIMAL_DIGITS} digits; use hexadecimal"
            ));
        }
        (_, number @ (Number::Decimal(digits) | Number::Hex(digits) | Number::Float(digits))) => {
            let radix = if matches!(number, Number::Hex(_)) { 16 } else { 10 };
            let value = BigInt::parse_bytes(digits.as_bytes(), radix).unwrap_or_default();
            (ApInt::from_big(width, &value), value.bits())
        }
    };
    let value = if literal.negative { magnitude.neg() } else { magnitude };
    let has_sign = (literal.negative || signedness == Signedness::Signed) && needed > 0;
    if needed > width.into() || (has_sign && value.is_negative() != literal.negative) {
        return Err("integer constant out of range for attribute".into());
    }
    Ok(value)
}
