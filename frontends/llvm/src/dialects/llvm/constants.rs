//! Constants, and the addresses of symbols.

use kopt_ir::props::Symbol;
use kopt_ir::{Attr, AttrKind, Body, Context, Result, Scope, Type, Verify, VerifySymbols, op};

use super::{AnyValue, Func, Global, LlvmType, POISON, Pointer, UNDEF, ZERO, address_space};

/// A number, a string or an aggregate of those. An integer takes the width of the result.
#[op("llvm.mlir.constant")]
#[format("`(` $value `)` attr-dict `:` type($result)")]
#[traits(PURE)]
#[implements(Verify)]
pub struct Constant {
    value: Property<Attr>,
    result: Output<AnyValue>,
}

impl Verify for Constant {
    fn verify(self, ir: &Body) -> Result<()> {
        let ty = ir.ty(self.result(ir));
        let value = self.value(ir);
        let fits = match (value.kind(ir), LlvmType::of(ir, ty)) {
            (AttrKind::Dialect(_) | AttrKind::Symbol(_), _) => false,
            (AttrKind::Sparse { ty: from, .. }, _) => from.element_count(ir) == Some(innermost(ir, ty).0),
            // A list gives the fields of a struct, which are no aggregates, or the structs of an array.
            (AttrKind::Array(_), Some(LlvmType::Struct(fields, _))) => {
                let is_nested =
                    |ty| matches!(LlvmType::of(ir, ty), Some(LlvmType::Array(..) | LlvmType::Struct(..)));
                !fields.iter().any(|field| is_nested(field.ty())) && can_initialize(ir, value, ty)
            }
            (AttrKind::Array(_), _) => {
                matches!(LlvmType::of(ir, innermost(ir, ty).1), Some(LlvmType::Struct(..)))
                    && can_initialize(ir, value, ty)
            }
            _ => can_initialize(ir, value, ty),
        };
        if fits {
            return Ok(());
        }
        Err(ir.error(self, format!("cannot make a '{}' of {}", ty.display(ir), value.display(ir))))
    }
}

/// The number of numbers in nested arrays and vectors of the type `ty`, and their type.
pub fn innermost(cx: &Context, mut ty: Type) -> (u64, Type) {
    let mut count = 1_u64;
    while let Some(LlvmType::Array(element, length)) = LlvmType::of(cx, ty) {
        count = count.saturating_mul(length);
        ty = element;
    }
    (count.saturating_mul(ty.lanes(cx).unwrap_or(1) as u64), super::lane(cx, ty))
}

/// Whether `value` can stand for a constant of the type `ty`.
pub(super) fn can_initialize(cx: &Context, value: Attr, ty: Type) -> bool {
    // LLVM has no floats of 8 bits, which travel as integers.
    let converts = |from: Type, to: Type| match from.is_float() {
        true => from == to || to.is_int() && from.scalar_width() == to.scalar_width(),
        false => from.scalar_width().is_some() && to.is_int(),
    };
    let (count, scalar) = innermost(cx, ty);
    let fills = |from: Type| from.element_count(cx) == Some(count) && converts(from.scalar(cx), scalar);
    match (value.kind(cx), LlvmType::of(cx, ty)) {
        (&(AttrKind::Int(from, _) | AttrKind::Float(from, _)), _) => converts(from, ty),
        (AttrKind::String(_) | AttrKind::Bytes(_), Some(LlvmType::Array(Type::I8, length))) => {
            value.as_bytes(cx).is_some_and(|bytes| bytes.len() as u64 == length)
        }
        (AttrKind::Dense(dense), _) => scalar != ty && fills(dense.ty),
        (AttrKind::Resource(resource), _) => scalar != ty && fills(resource.ty),
        (AttrKind::Array(parts), Some(LlvmType::Struct(fields, _))) => {
            parts.len() == fields.len()
                && parts.iter().zip(fields).all(|(&part, field)| can_initialize(cx, part, field.ty()))
        }
        (AttrKind::Array(parts), Some(LlvmType::Array(element, length))) => {
            parts.len() as u64 == length && parts.iter().all(|&part| can_initialize(cx, part, element))
        }
        _ => [&ZERO, &UNDEF, &POISON].iter().any(|def| value.as_dialect(cx, def).is_some()),
    }
}

/// A value that is all undefined bits, poison or zeros, as the name says.
#[op("llvm.mlir.undef")]
#[format("attr-dict `:` type($result)")]
#[traits(PURE)]
pub struct Undef {
    result: Output<AnyValue>,
}

/// The address of an `llvm.mlir.global` or an `llvm.func`.
#[op("llvm.mlir.addressof")]
#[format("$global_name attr-dict `:` type($result)")]
#[traits(PURE)]
#[implements(VerifySymbols)]
pub struct AddressOf {
    global_name: Property<Symbol>,
    result: Output<Pointer>,
}

impl VerifySymbols for AddressOf {
    fn verify_symbols(&self, ir: &Body, scope: &Scope) -> Result<()> {
        let space = address_space(ir, ir.ty(self.result(ir)));
        let problem = match scope.lookup(&[self.global_name(ir)]) {
            Some((module, symbol)) if module.is::<Func>(symbol) => return Ok(()),
            Some((module, symbol)) if let Some(global) = module.cast::<Global>(symbol) => {
                if space == Some(global.space(module)) {
                    return Ok(());
                }
                "pointer address space must match address space of the referenced global"
            }
            _ => "must reference a global defined by 'llvm.mlir.global' or 'llvm.func'",
        };
        Err(ir.error(*self, problem))
    }
}
