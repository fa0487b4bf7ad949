//! Writing attributes.

use super::Printer;
use super::aliases::Aliased;
use crate::text::lexer::is_identifier;
use crate::text::{MAX_DECIMAL_DIGITS, float};
use crate::{ApInt, Attr, AttrKind, Dense, EnumAttr, Ident, Param, ParamKind, Parametric, Signedness, Type};

/// More elements than this are written in hexadecimal.
const MOST_DECIMAL_ELEMENTS: u64 = 100;

/// When the type after an attribute is left out.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Elide {
    Never,
    /// If it is the `i64` or `f64` that a number has without one.
    Default,
    Always,
}

impl Printer<'_> {
    /// An attribute.
    pub fn attr(&mut self, attr: Attr) {
        self.attr_eliding(attr, Elide::Never);
    }

    /// An attribute without its `: type`; read it back with [`attr_of_type`](crate::text::Parser::attr_of_type).
    pub fn attr_without_type(&mut self, attr: Attr) {
        self.attr_eliding(attr, Elide::Always);
    }

    /// A dialect's attribute where the text before it says which kind it is: its alias, or else only its parameters.
    pub fn stripped_attr(&mut self, attr: Attr) {
        match attr.kind(self.cx) {
            AttrKind::Dialect(instance) if !instance.def.has_alias => self.params(instance),
            _ => self.attr(attr),
        }
    }

    pub(super) fn attr_without_default_type(&mut self, attr: Attr) {
        self.attr_eliding(attr, Elide::Default);
    }

    fn attr_eliding(&mut self, attr: Attr, elide: Elide) {
        let stem = match attr.kind(self.cx) {
            AttrKind::AffineMap(_) => Some("map"),
            AttrKind::AffineSet(_) => Some("set"),
            AttrKind::Distinct(_, value) if *value.kind(self.cx) != AttrKind::Unit => Some("distinct"),
            AttrKind::Dialect(instance) if instance.def.has_alias => Some(instance.def.mnemonic()),
            AttrKind::Opaque(..) if elide != Elide::Always => None,
            AttrKind::Loc(loc) => return self.alias_or_value(Aliased::loc(self.cx, *loc), Some("loc")),
            _ => return self.attr_in_full(attr, elide),
        };
        self.alias_or_value(Aliased::Attr(attr), stem);
    }

    pub(super) fn attr_in_full(&mut self, attr: Attr, elide: Elide) {
        let cx = self.cx;
        let mut ty = attr.ty(cx);
        match attr.kind(cx) {
            AttrKind::Unit => self.text("unit"),
            AttrKind::Int(Type::I1, value) => return self.scalar(Type::I1, value),
            AttrKind::Int(of, value) => {
                self.int(*of, value);
                ty.take_if(|ty| elide == Elide::Default && *ty == Type::I64);
            }
            AttrKind::Float(of, bits) => {
                let is_hex = self.float(*of, *bits);
                ty.take_if(|ty| elide == Elide::Default && *ty == Type::F64 && !is_hex);
            }
            AttrKind::String(text) => self.string(text.as_str(cx)),
            AttrKind::Bytes(bytes) => self.string(bytes),
            AttrKind::TypedString(string, _) => self.attr(*string),
            AttrKind::Type(value) => self.ty(*value),
            AttrKind::Array(elements) => {
                self.list("[", "]", elements.iter().copied(), Self::attr_without_default_type);
            }
            AttrKind::Dict(entries) => self.dict(entries.iter().map(|&(key, value)| (key.as_str(cx), value))),
            AttrKind::Symbol(path) => {
                for (index, &name) in path.iter().enumerate() {
                    self.text(if index > 0 { "::" } else { "" });
                    self.symbol_name(name);
                }
            }
            AttrKind::DenseArray(element, values) => self.dense_array(*element, values),
            AttrKind::Dense(_) | AttrKind::DenseStrings(..) if self.is_elided(attr) => self.elided(),
            AttrKind::Sparse { indices, values, .. }
                if self.is_elided(*indices) || self.is_elided(*values) =>
            {
                self.elided()
            }
            AttrKind::Dense(_) | AttrKind::DenseStrings(..) => {
                self.list("dense<", ">", [attr], Self::elements)
            }
            AttrKind::Sparse { indices, values, .. } => {
                let is_empty = values.ty(cx).and_then(|ty| ty.element_count(cx)) == Some(0);
                self.text("sparse<");
                if let Some(indices) = indices.as_dense(cx).filter(|_| !is_empty) {
                    self.decimal_elements(indices);
                    self.text(", ");
                    self.elements(*values);
                }
                self.text(">");
            }
            AttrKind::Resource(resource) => self.resource(resource),
            AttrKind::Strided(strided) => {
                self.list("strided<[", "]", strided.strides.iter().copied(), Self::dimension);
                if strided.offset != 0 {
                    self.text(", offset: ");
                    self.dimension(strided.offset);
                }
                self.text(">");
            }
            AttrKind::AffineMap(map) => self.display(format_args!("affine_map<{map}>")),
            AttrKind::AffineSet(set) => self.display(format_args!("affine_set<{set}>")),
            AttrKind::Distinct(_, value) => {
                let id = self.aliases.distinct_id(attr);
                self.display(format_args!("distinct[{id}]"));
                self.list(
                    "<",
                    ">",
                    Some(*value).filter(|value| *value.kind(cx) != AttrKind::Unit),
                    Self::attr,
                );
            }
            AttrKind::Loc(loc) => self.loc_in_full(*loc),
            AttrKind::Dialect(instance) => self.parametric("#", instance),
            AttrKind::Enum(def, value) => {
                match def.name.split_once('.').filter(|_| def.attr == EnumAttr::Spaced) {
                    Some((dialect, name)) => self.out.extend(["#", dialect, "<", name, " "]),
                    None => self.out.extend(["#", def.name, "<"]),
                }
                self.keywords(def, *value);
                self.text(">");
            }
            AttrKind::Opaque(opaque, _) => self.opaque("#", opaque),
        }
        if let Some(ty) = ty.filter(|_| elide != Elide::Always) {
            self.text(" : ");
            self.ty(ty);
        }
    }

    /// A string in quotes, with everything but printable ASCII escaped.
    pub fn string(&mut self, bytes: impl AsRef<[u8]>) {
        self.text("\"");
        for &byte in bytes.as_ref() {
            match byte {
                b'\\' => self.text("\\\\"),
                b' '..=b'~' if byte != b'"' => self.out.push_ascii(byte),
                _ => {
                    self.text("\\");
                    self.hex(&[byte]);
                }
            }
        }
        self.text("\"");
    }

    pub(super) fn hex(&mut self, bytes: &[u8]) {
        let digit = |value: u8| char::from(b"0123456789ABCDEF"[usize::from(value)]);
        self.out.extend(bytes.iter().flat_map(|byte| [digit(byte >> 4), digit(byte & 15)]));
    }

    pub(super) fn keyword_or_string(&mut self, name: &str) {
        if is_identifier(name.as_bytes()) { self.text(name) } else { self.string(name) }
    }

    /// `@name`
    pub fn symbol_name(&mut self, name: Ident) {
        self.text("@");
        self.keyword_or_string(name.as_str(self.cx));
    }

    /// `{key = value, key}`, in the order given.
    pub fn dict<'k>(&mut self, entries: impl IntoIterator<Item = (&'k str, Attr)>) {
        self.list("{", "}", entries, |p, (key, value)| {
            p.keyword_or_string(key);
            if *value.kind(p.cx) != AttrKind::Unit {
                p.text(" = ");
                p.attr(value);
            }
        });
    }

    fn int(&mut self, ty: Type, value: &ApInt) {
        let is_unsigned = ty.signedness() == Some(Signedness::Unsigned);
        if let Some(value) = value.to_i64().filter(|&value| !is_unsigned || value >= 0) {
            return self.integer(value);
        }
        let value = if is_unsigned { value.to_unsigned() } else { value.to_signed() };
        // A digit holds more than three bits.
        if value.bits() <= 3 * MAX_DECIMAL_DIGITS as u64 {
            self.display(value);
        } else {
            self.display(format_args!("{value:#X}"));
        }
    }

    /// Says whether that took hexadecimal.
    fn float(&mut self, ty: Type, bits: u128) -> bool {
        let text = self.known_floats.entry((ty, bits)).or_insert_with(|| {
            let mut text = String::new();
            float::write(&mut text, ty.float_kind().expect("a float has a float type"), bits);
            text
        });
        self.out.push_str(text);
        text.starts_with("0x")
    }

    fn scalar(&mut self, ty: Type, bits: &ApInt) {
        match ty.int_width() {
            Some(1) => self.text(if bits.is_zero() { "false" } else { "true" }),
            _ if ty.is_float() => drop(self.float(ty, bits.low_u128())),
            _ => self.int(ty, bits),
        }
    }

    fn dense_array(&mut self, element: Type, values: &[i64]) {
        let width = element.scalar_width().unwrap_or(64);
        self.text("array<");
        self.ty(element);
        self.text(if values.is_empty() { "" } else { ": " });
        self.comma_separated(values, |p, &value| p.scalar(element, &ApInt::from_i64(width, value)));
        self.text(">");
    }

    fn is_elided(&self, elements: Attr) -> bool {
        let Some(limit) = self.options.elide_elements_above else { return false };
        let is_splat = match elements.kind(self.cx) {
            AttrKind::Dense(dense) => dense.is_splat(self.cx),
            AttrKind::DenseStrings(_, strings) => strings.len() == 1,
            _ => true,
        };
        !is_splat && elements.ty(self.cx).and_then(|ty| ty.element_count(self.cx)) > Some(limit as u64)
    }

    fn elided(&mut self) {
        self.text("dense_resource<__elided__>");
    }

    /// What the brackets of `dense<...>` hold.
    fn elements(&mut self, attr: Attr) {
        let cx = self.cx;
        match attr.kind(cx) {
            AttrKind::Dense(dense)
                if !dense.is_splat(cx) && dense.ty.element_count(cx) > Some(MOST_DECIMAL_ELEMENTS) =>
            {
                self.text("\"0x");
                if dense.ty.element(cx).and_then(Type::int_width) == Some(1) {
                    let pack = |bits: &[u8]| bits.iter().rev().fold(0, |byte, bit| byte << 1 | bit);
                    self.hex(&dense.data.chunks(8).map(pack).collect::<Vec<_>>());
                } else {
                    self.hex(&dense.data);
                }
                self.text("\"");
            }
            AttrKind::Dense(dense) => self.decimal_elements(dense),
            AttrKind::DenseStrings(ty, strings) => {
                self.nest(*ty, strings.len(), |p, index| p.attr(strings[index]))
            }
            _ => self.attr(attr),
        }
    }

    fn decimal_elements(&mut self, dense: &Dense) {
        let Some((scalar, parts)) = Dense::layout(self.cx, dense.ty) else { return };
        let width = scalar.scalar_width().unwrap_or(0);
        let size = width.div_ceil(8) as usize;
        let part = |p: &mut Self, at: usize| {
            p.scalar(scalar, &ApInt::from_le_bytes(width, &dense.data[at * size..][..size]))
        };
        self.nest(dense.ty, dense.data.len().checked_div(size * parts).unwrap_or(1), |p, index| {
            if parts == 1 {
                return part(p, index);
            }
            for (before, at) in [("(", 2 * index), (",", 2 * index + 1)] {
                p.text(before);
                part(p, at);
            }
            p.text(")");
        });
    }

    /// `count` elements in the brackets that the shape of `ty` calls for; one alone needs none.
    fn nest(&mut self, ty: Type, count: usize, element: impl Fn(&mut Self, usize)) {
        let shape = ty.shape(self.cx).unwrap_or_default();
        if shape.contains(&0) {
            return;
        }
        if count == 1 {
            return element(self, 0);
        }
        let rows_that_start_at = |index: usize| {
            let lengths = shape.iter().rev().scan(1, |length, &size| {
                *length *= size as usize;
                Some(*length)
            });
            lengths.take_while(|&length| index.is_multiple_of(length)).count()
        };
        for index in 0..count {
            self.text(if index > 0 { ", " } else { "" });
            self.out.extend(std::iter::repeat_n('[', rows_that_start_at(index)));
            element(self, index);
            self.out.extend(std::iter::repeat_n(']', rows_that_start_at(index + 1)));
        }
    }

    pub(super) fn parametric(&mut self, sigil: &str, instance: &Parametric) {
        self.text(sigil);
        let start = self.out.len();
        self.text(instance.def.name);
        let body = self.out.len();
        self.params(instance);
        // A body outside angle brackets takes the form `#dialect<name body>`.
        if let Some(dot) = instance.def.name.find('.').filter(|_| self.out.bytes().get(body) == Some(&b' ')) {
            self.out.bytes_mut()[start + dot] = b'<';
            self.text(">");
        }
    }

    /// What follows the name of a dialect's type or attribute.
    pub fn params(&mut self, instance: &Parametric) {
        if let Some(syntax) = &instance.def.syntax {
            return (syntax.print)(self, &instance.params);
        }
        if instance.params.is_empty() {
            return;
        }
        self.list("<", ">", instance.def.params.iter().zip(&instance.params), |p, (def, &param)| {
            if !def.label.is_empty() {
                p.display(format_args!("{} = ", def.label));
            }
            match (param, def.kind) {
                (Param::Int(index), ParamKind::Keyword(words)) => p.text(words[index as usize]),
                (Param::Int(value), _) => p.integer(value),
                (Param::Text(text), _) => p.string(text.as_str(p.cx)),
                (Param::Type(ty), _) => p.ty(ty),
                (Param::Attr(attr), _) => p.attr(attr),
            }
        });
    }
}
