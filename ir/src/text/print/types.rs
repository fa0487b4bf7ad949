//! Writing types.

use super::Printer;
use super::aliases::Aliased;
use crate::{DYNAMIC, Signedness, Type, TypeKind};

/// A tuple of more types than this gets an alias.
const LONGEST_INLINE_TUPLE: usize = 16;

impl Printer<'_> {
    /// A type.
    pub fn ty(&mut self, ty: Type) {
        match ty {
            Type::INDEX => self.text("index"),
            Type::F32 => self.text("f32"),
            Type::I32 => self.text("i32"),
            _ => self.uncommon_type(ty),
        }
    }

    #[inline(never)]
    fn uncommon_type(&mut self, ty: Type) {
        if ty.scalar_width().is_some() {
            return self.type_in_full(ty);
        }
        if let Some(text) = self.known_types.get(&ty) {
            return self.out.push_str(text);
        }
        let start = self.out.len();
        let met = self.aliases.met;
        let stem = match ty.kind(self.cx) {
            TypeKind::Tuple(types) if types.len() > LONGEST_INLINE_TUPLE => Some("tuple"),
            _ => None,
        };
        self.alias_or_value(Aliased::Type(ty), stem);
        if self.aliases.met == met {
            self.known_types.insert(ty, self.out.since(start).into());
        }
    }

    /// Types, separated by commas.
    pub fn types(&mut self, types: impl IntoIterator<Item = Type>) {
        self.comma_separated(types, Self::ty);
    }

    /// `(type, ...)`
    pub fn paren_types(&mut self, types: impl IntoIterator<Item = Type>) {
        self.text("(");
        self.types(types);
        self.text(")");
    }

    /// What follows an arrow: one type that is not a function, or else any number in parentheses.
    pub fn result_types(&mut self, types: &[Type]) {
        match *types {
            [ty] if ty.as_function(self.cx).is_none() => self.ty(ty),
            _ => self.paren_types(types.iter().copied()),
        }
    }

    /// ` -> results`, unless there are none.
    pub fn optional_arrow_types(&mut self, types: &[Type]) {
        if !types.is_empty() {
            self.text(" -> ");
            self.result_types(types);
        }
    }

    /// `(inputs) -> results`
    pub fn functional_type(&mut self, inputs: &[Type], results: &[Type]) {
        self.paren_types(inputs.iter().copied());
        self.text(" -> ");
        self.result_types(results);
    }

    /// A size, stride or offset: a number or `?`.
    pub fn dimension(&mut self, size: i64) {
        if size == DYNAMIC { self.text("?") } else { self.integer(size) }
    }

    /// Sizes that are each followed by an `x`, as in `4x?x`.
    pub fn shape(&mut self, shape: &[i64]) {
        for &size in shape {
            self.dimension(size);
            self.text("x");
        }
    }

    fn shaped(&mut self, opening: &str, shape: Option<&[i64]>, element: Type) {
        self.text(opening);
        match shape {
            Some(shape) => self.shape(shape),
            None => self.text("*x"),
        }
        self.ty(element);
    }

    pub(super) fn type_in_full(&mut self, ty: Type) {
        match ty.kind(self.cx) {
            TypeKind::Integer => {
                self.text(match ty.signedness() {
                    Some(Signedness::Signed) => "si",
                    Some(Signedness::Unsigned) => "ui",
                    _ => "i",
                });
                return self.integer(ty.int_width().unwrap_or(0).into());
            }
            TypeKind::Float => return self.text(ty.float_kind().map_or("", |kind| kind.keyword())),
            TypeKind::Index => return self.text("index"),
            TypeKind::None => return self.text("none"),
            TypeKind::Function(function) => return self.functional_type(&function.inputs, &function.results),
            TypeKind::Dialect(instance) => return self.parametric("!", instance),
            TypeKind::Opaque(opaque) => return self.opaque("!", opaque),
            TypeKind::Vector(vector) => {
                self.text("vector<");
                for (index, &size) in vector.shape.iter().enumerate() {
                    let is_scalable = index < 64 && vector.scalable >> index & 1 == 1;
                    self.text(if is_scalable { "[" } else { "" });
                    self.integer(size);
                    self.text(if is_scalable { "]x" } else { "x" });
                }
                self.ty(vector.element);
            }
            TypeKind::MemRef(memref) => {
                self.shaped("memref<", memref.shape.as_deref(), memref.element);
                for attr in [memref.layout, memref.space].into_iter().flatten() {
                    self.text(", ");
                    self.attr_without_default_type(attr);
                }
            }
            TypeKind::Tensor(tensor) => {
                self.shaped("tensor<", tensor.shape.as_deref(), tensor.element);
                if let Some(encoding) = tensor.encoding {
                    self.text(", ");
                    self.attr(encoding);
                }
            }
            TypeKind::Complex(element) => self.shaped("complex<", Some(&[]), *element),
            TypeKind::Tuple(types) => {
                self.text("tuple<");
                self.types(types.iter().copied());
            }
        }
        self.text(">");
    }
}
