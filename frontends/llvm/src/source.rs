//! What the importer asks of its source: a module that libLLVM has read, or the ops of the `llvm` dialect.
//!
//! These traits are the shape of LLVM's own classes. A method that names a kind of value ("of a load") is called only
//! on that kind, which the source's verifier has vouched for. Each trait is declared together with its implementation
//! for libLLVM, which forwards to [`api`]; the methods are documented there.

use std::borrow::Cow;
use std::ffi::CStr;
use std::fmt::Display;
use std::hash::Hash;

use kopt_dialects::arith::{FastMath, FloatPredicate, IntPredicate};
use kopt_ir::ApInt;

use crate::annotations::Annotations;
use crate::api::{self, Metadata};
pub(crate) use crate::api::{
    Assembly, Atomicity, AttributeName, DenormalMode, Linkage, Opcode, Place, RmwOperation, TyKind, ValKind,
    convention,
};

/// Declares a trait, and implements it for a handle of libLLVM by the handle's own methods. Those with a body have
/// that for any other source.
macro_rules! interface {
    (
        $(#[$doc:meta])*
        trait $name:ident: [$($super:tt)*] for $handle:ty {
            $(type $assoc:ident: [$($assoc_bound:tt)*] = $chosen:ty;)*
            $(fn $method:ident(self $(, $arg:ident: $ty:ty)*) -> $result:ty $(= $default:expr)?;)*
        }
        $(borrows { $(fn $lender:ident(&self $(, $key:ident: $key_ty:ty)*) -> $lent:ty;)* })?
        $(provides { $($provided:tt)* })?
    ) => {
        $(#[$doc])*
        pub(crate) trait $name: $($super)* {
            $(type $assoc: $($assoc_bound)*;)*
            $(interface!(@declare fn $method($($arg: $ty),*) -> $result $(= $default)?);)*
            $($(fn $lender(&self $(, $key: $key_ty)*) -> $lent;)*)?
            $($($provided)*)?
        }

        impl $name for $handle {
            $(type $assoc = $chosen;)*
            $(fn $method(self $(, $arg: $ty)*) -> $result {
                <$handle>::$method(self $(, $arg)*)
            })*
            $($(fn $lender(&self $(, $key: $key_ty)*) -> $lent {
                <$handle>::$lender(*self $(, $key)*)
            })*)?
        }
    };
    (@declare fn $method:ident($($arg:ident: $ty:ty),*) -> $result:ty) => {
        fn $method(self $(, $arg: $ty)*) -> $result;
    };
    (@declare fn $method:ident($($arg:ident: $ty:ty),*) -> $result:ty = $default:expr) => {
        fn $method(self $(, _: $ty)*) -> $result {
            $default
        }
    };
}

interface! {
    /// A type.
    trait Ty: [Copy + Eq + Hash + Display] for api::Ty {
        fn kind(self) -> TyKind<Self>;
        fn field(self, index: u32) -> Self;
        fn result(self) -> Self;
        fn is_variadic(self) -> bool;
    }
    provides {
        fn is_aggregate(self) -> bool {
            matches!(self.kind(), TyKind::Struct(_) | TyKind::Array(..))
        }

        /// The lane of a vector, or else the type itself.
        fn scalar(self) -> Self {
            if let TyKind::Vector(lane, _) = self.kind() { lane } else { self }
        }

        /// The number of the address space of a pointer or a vector of pointers.
        fn address_space(self) -> Option<u32> {
            if let TyKind::Pointer(space) = self.scalar().kind() { Some(space) } else { None }
        }
    }
}

interface! {
    /// A data layout.
    trait Layout: [Copy] for api::Layout {
        type Val: [Val] = api::Val;
        fn is_little_endian(self) -> bool;
        fn pointer_size(self, space: u32) -> u32;
        fn size(self, ty: <Self::Val as Val>::Ty) -> u64;
        fn alignment(self, ty: <Self::Val as Val>::Ty) -> u32;
        fn global_alignment(self, global: Self::Val) -> u32;
        fn offset(self, ty: <Self::Val as Val>::Ty, field: u32) -> u64;
    }
}

interface! {
    /// An attribute of a function, a call, a parameter or a result.
    trait Attribute: [Copy + Eq + Hash] for api::Attribute {
        type Ty: [Ty] = api::Ty;
        fn number(self) -> u64;
        fn ty(self) -> Self::Ty;
    }
    borrows {
        fn name(&self) -> AttributeName<'_>;
    }
}

interface! {
    /// A module. Only one that libLLVM has read has metadata.
    trait Module: [Copy] for api::Module {
        type Val: [Val] = api::Val;
        fn triple(self) -> String;
        fn layout(self) -> <Self::Val as Val>::Layout;
        fn functions(self) -> impl Iterator<Item = Self::Val>;
        fn globals(self) -> impl Iterator<Item = Self::Val>;
        fn aliases(self) -> impl Iterator<Item = Self::Val> = std::iter::empty();
        fn has_assembly(self) -> bool = false;
        fn assembly_texts(self) -> Vec<String>;
        fn sync_scope(self, name: &str) -> u32;
        fn attribute_kind(self, name: &str) -> Option<u32> = None;
        fn attachment_kind(self, name: &str) -> u32;
        fn attached_numbers(self, function: Self::Val, name: &str) -> Option<Vec<u64>>;
        fn named_metadata(self, name: &CStr) -> Vec<Metadata> = Vec::new();
        fn annotations(self) -> Annotations<Self::Val> = Annotations::default();
    }
}

interface! {
    /// A constant, a global, a function, a parameter or an instruction.
    trait Val: [Copy + Eq + Hash] for api::Val {
        type Ty: [Ty] = api::Ty;
        type Layout: [Layout<Val = Self>] = api::Layout;
        type Attribute: [Attribute<Ty = Self::Ty>] = api::Attribute;
        type Module: [Module<Val = Self>] = api::Module;

        fn kind(self) -> ValKind;
        fn ty(self) -> Self::Ty;
        fn text(self) -> String;
        fn users(self) -> impl Iterator<Item = Self>;
        fn opcode(self) -> Opcode;
        fn operand_count(self) -> u32;
        fn operand(self, index: u32) -> Self;

        fn bits(self) -> Option<ApInt>;
        fn element(self, index: u32) -> Option<Self>;
        fn assembly(self) -> Assembly;
        fn labeled_block(self) -> api::BasicBlock = unreachable!("only libLLVM has labels");

        fn value_type(self) -> Self::Ty;
        fn linkage(self) -> Linkage;
        fn is_declaration(self) -> bool;
        fn initializer(self) -> Option<Self>;
        fn is_constant(self) -> bool;
        fn aliasee(self) -> Self = unreachable!("only libLLVM has aliases");
        fn alignment(self) -> u32;
        fn is_thread_local(self) -> bool;
        fn is_externally_initialized(self) -> bool;
        fn has_prologue(self) -> bool = false;
        fn is_intrinsic(self) -> bool;
        fn params(self) -> impl Iterator<Item = Self>;

        fn has_nsw(self) -> bool;
        fn has_nuw(self) -> bool;
        fn is_exact(self) -> bool;
        fn is_volatile(self) -> bool;
        fn is_inbounds(self) -> bool;
        fn fast_math(self) -> FastMath;
        fn int_predicate(self) -> Option<IntPredicate>;
        fn float_predicate(self) -> Option<FloatPredicate>;
        fn atomicity(self) -> Option<Atomicity>;
        fn exchange_atomicities(self) -> [Option<Atomicity>; 2];
        fn rmw_operation(self) -> Option<RmwOperation>;
        fn sync_scope(self) -> u32;
        fn source_type(self) -> Self::Ty;
        fn allocated_type(self) -> Self::Ty;
        fn indices(self) -> Vec<u32>;
        fn mask(self) -> Vec<i64>;

        fn callee(self) -> Self;
        fn called_type(self) -> Self::Ty;
        fn arguments(self) -> impl ExactSizeIterator<Item = Self>;
        fn must_be_tail_call(self) -> bool;
        fn bundles(self) -> impl Iterator<Item = String>;
        fn convention(self) -> u32;
        fn attributes(self, place: Place) -> Vec<Self::Attribute>;
        fn attribute(self, place: Place, name: &str) -> Option<Self::Attribute>;
        fn touches_no_memory(self) -> bool;
        fn denormal_modes(self) -> [Option<DenormalMode>; 2];

        fn has_attachment(self, kind: u32) -> bool;
        fn attachment(self, kind: u32) -> Option<Metadata> = None;
        fn global_attachment(self, kind: u32) -> Option<Metadata> = None;
    }
    borrows {
        fn name(&self) -> Cow<'_, str>;
        fn data(&self) -> &[u8];
        fn text_attribute(&self, key: &str) -> Option<&str>;
    }
    provides {
        /// The value of an integer constant, read as unsigned.
        fn as_u64(self) -> Option<u64> {
            self.bits()?.to_u64()
        }

        /// Whether a function promises not to write through its parameter at `position`.
        fn is_only_read(self, position: usize) -> bool {
            ["readonly", "readnone"].into_iter().any(|name| self.attribute(Place::Param(position), name).is_some())
        }
    }
}
