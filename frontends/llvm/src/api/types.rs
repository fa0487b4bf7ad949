//! LLVM's types, and where its data layout puts their parts.

use std::fmt;

use super::numbers::TypeClass;
use super::{Val, call, numbers, take_text};
use kopt_libllvm::Ref;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Ty(pub(super) Ref);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum TyKind<T> {
    /// `void`, and the types of metadata and tokens: no run-time value has one.
    Nothing,
    Half,
    BFloat,
    Float,
    Double,
    /// An integer, or a byte type such as `b32`: our memory has no types, so any integer can hold a pointer.
    Int(u32),
    /// A pointer, with the number of its address space.
    Pointer(u32),
    Vector(T, u32),
    Array(T, u64),
    /// A struct, with the number of its fields.
    Struct(u32),
    /// A type of another dialect, which stays as it is.
    Foreign(kopt_ir::Type),
    Other,
}

impl Ty {
    pub(crate) fn kind(self) -> TyKind<Self> {
        let element = || Self(call!(LLVMGetElementType(self.0)));
        match self.class() {
            Some(TypeClass::Nothing) => TyKind::Nothing,
            Some(TypeClass::Half) => TyKind::Half,
            Some(TypeClass::BFloat) => TyKind::BFloat,
            Some(TypeClass::Float) => TyKind::Float,
            Some(TypeClass::Double) => TyKind::Double,
            Some(TypeClass::Int) => TyKind::Int(call!(LLVMGetIntTypeWidth(self.0))),
            // LLVM 22 lacks the function that gives the width.
            Some(TypeClass::Byte) => self.to_string()[1..].parse().map_or(TyKind::Other, TyKind::Int),
            Some(TypeClass::Struct) => TyKind::Struct(call!(LLVMCountStructElementTypes(self.0))),
            Some(TypeClass::Array) => TyKind::Array(element(), call!(LLVMGetArrayLength2(self.0))),
            Some(TypeClass::Pointer) => TyKind::Pointer(call!(LLVMGetPointerAddressSpace(self.0))),
            Some(TypeClass::Vector) => TyKind::Vector(element(), call!(LLVMGetVectorSize(self.0))),
            Some(TypeClass::ScalableVector) | None => TyKind::Other,
        }
    }

    pub(super) fn class(self) -> Option<TypeClass> {
        numbers().types.get(call!(LLVMGetTypeKind(self.0)))
    }

    /// A field of a struct.
    pub(crate) fn field(self, index: u32) -> Self {
        Self(call!(LLVMStructGetTypeAtIndex(self.0, index)))
    }

    /// The result of a function type.
    pub(crate) fn result(self) -> Self {
        Self(call!(LLVMGetReturnType(self.0)))
    }

    /// Whether a function type ends in `...`.
    pub(crate) fn is_variadic(self) -> bool {
        call!(LLVMIsFunctionVarArg(self.0)) != 0
    }

    pub(super) fn context(self) -> Ref {
        call!(LLVMGetTypeContext(self.0))
    }
}

impl fmt::Display for Ty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&take_text(call!(LLVMPrintTypeToString(self.0))))
    }
}

/// A module's data layout. A type without a size counts as empty.
#[derive(Clone, Copy)]
pub(crate) struct Layout(pub(super) Ref);

impl Layout {
    pub(crate) fn is_little_endian(self) -> bool {
        call!(LLVMByteOrder(self.0)) == numbers().little_endian
    }

    pub(crate) fn pointer_size(self, space: u32) -> u32 {
        call!(LLVMPointerSizeForAS(self.0, space))
    }

    /// The distance in bytes between the elements of an array of `ty`.
    pub(crate) fn size(self, ty: Ty) -> u64 {
        if has_fixed_size(ty) { call!(LLVMABISizeOfType(self.0, ty.0)) } else { 0 }
    }

    pub(crate) fn alignment(self, ty: Ty) -> u32 {
        if has_fixed_size(ty) { call!(LLVMABIAlignmentOfType(self.0, ty.0)) } else { 1 }
    }

    /// The alignment that a global variable gets when it names none.
    pub(crate) fn global_alignment(self, global: Val) -> u32 {
        if has_fixed_size(global.value_type()) {
            call!(LLVMPreferredAlignmentOfGlobal(self.0, global.0))
        } else {
            1
        }
    }

    /// Where a field of a struct starts.
    pub(crate) fn offset(self, ty: Ty, field: u32) -> u64 {
        if has_fixed_size(ty) { call!(LLVMOffsetOfElement(self.0, ty.0, field)) } else { 0 }
    }
}

fn has_fixed_size(ty: Ty) -> bool {
    call!(LLVMTypeIsSized(ty.0)) != 0 && ty.class() != Some(TypeClass::ScalableVector)
}
