//! Stack slots, and plain accesses to memory.

use kopt_ir::accept::{Any, I8, I64};
use kopt_ir::{
    Attr, Body, ConditionalEffects, Effects, ParamDef, ParamKind, ParametricDef, keyword_flags, op,
};

use kopt_ir::{Canonicalize, Op, Result, Verify};

use super::{PrivatePtr, Ptr, Storable};

keyword_flags! {
    /// What is special about an access.
    pub struct Access("mem.access") {
        /// It happens exactly as written.
        VOLATILE = 1, "volatile";
        /// The memory does not change during the launch.
        INVARIANT = 2, "invariant";
        /// The memory will not be wanted again soon.
        NONTEMPORAL = 4, "nontemporal";
    }
}

impl Access {
    fn effects(self, plain: Effects) -> Effects {
        if self.contains(Self::VOLATILE) { plain | Effects::OTHER } else { plain }
    }
}

/// `#mem.alias_type<"float", parent = #mem.alias_type<"char", parent = "C++">>`
pub static ALIAS_TYPE: ParametricDef = ParametricDef::new(
    "mem.alias_type",
    "A node of a tree of types, whose root is a string. Two accesses in one tree overlap only if the \
     type of one is, or is an ancestor of, that of the other.",
    &[ParamDef::bare(ParamKind::Text), ParamDef::labelled("parent", ParamKind::Attr)],
);

/// Uninitialized private memory that lasts until the function returns. Each such op is one slot,
/// wherever it stands and however often it runs.
///
/// ```mlir
/// %slot = mem.alloca 24 align 8
/// ```
#[op("mem.alloca")]
#[format("$size `align` $align attr-dict")]
#[implements(Verify)]
pub struct Alloca {
    size: Property<u64>,
    align: Property<u64>,
    #[fixed]
    #[effects(allocate)]
    result: Output<PrivatePtr>,
}

/// Starts the life of a stack slot anew: it is uninitialized again. The life ends with the last access.
///
/// ```mlir
/// mem.lifetime_start %slot : !mem.ptr<private>
/// ```
#[op("mem.lifetime_start")]
#[format("$slot attr-dict `:` type($slot)")]
pub struct LifetimeStart {
    #[effects(write)]
    slot: Operand<PrivatePtr>,
}

impl LifetimeStart {
    /// A smaller slot has too little to gain from sharing its space, and gets no such op.
    pub const LEAST_BYTES: u64 = 128;
}

/// What uninitialized memory holds. Unlike poison, each bit is only unknown: `and` with 0 gives 0.
#[op("mem.undef")]
#[format("attr-dict `:` type($result)")]
#[traits(PURE)]
pub struct Undef {
    result: Output<Any>,
}

/// Reads a value from an address that is a multiple of `align`.
///
/// ```mlir
/// %x = mem.load %p align 4 flags<invariant> : !mem.ptr<global> -> f32
/// ```
#[op("mem.load")]
#[format("$ptr `align` $align (`flags` `` $flags^)? attr-dict `:` type($ptr) `->` type($result)")]
#[implements(ConditionalEffects, Verify, Canonicalize)]
pub struct Load {
    #[effects(read)]
    ptr: Operand<Ptr>,
    result: Output<Storable>,
    align: Property<u64>,
    #[default]
    flags: Property<Access>,
    /// A `#mem.alias_type`.
    #[default]
    alias_type: Property<Option<Attr>>,
}

/// Writes a value to an address that is a multiple of `align`.
///
/// ```mlir
/// mem.store %x, %p align 4 : f32, !mem.ptr<global>
/// ```
#[op("mem.store")]
#[format("$value `,` $ptr `align` $align (`flags` `` $flags^)? attr-dict `:` type($value) `,` type($ptr)")]
#[implements(ConditionalEffects, Verify, Canonicalize)]
pub struct Store {
    value: Operand<Storable>,
    #[effects(write)]
    ptr: Operand<Ptr>,
    align: Property<u64>,
    #[default]
    flags: Property<Access>,
    /// A `#mem.alias_type`.
    #[default]
    alias_type: Property<Option<Attr>>,
}

/// Copies `size` bytes between addresses that are multiples of `align`. Without `may_overlap`, the
/// two ranges are the same or apart.
#[op("mem.copy")]
#[format(
    "(`may_overlap` $may_overlap^)? $from `to` $to `,` $size `align` $align (`flags` `` $flags^)? attr-dict `:` type($from) `to` type($to)"
)]
#[implements(ConditionalEffects, Verify, Canonicalize)]
pub struct Copy {
    #[effects(read)]
    from: Operand<Ptr>,
    #[effects(write)]
    to: Operand<Ptr>,
    size: Operand<I64>,
    align: Property<u64>,
    may_overlap: Property<bool>,
    #[default]
    flags: Property<Access>,
}

/// Sets `size` bytes to `byte`.
#[op("mem.fill")]
#[format("$ptr `,` $byte `,` $size `align` $align (`flags` `` $flags^)? attr-dict `:` type($ptr)")]
#[implements(ConditionalEffects, Verify, Canonicalize)]
pub struct Fill {
    #[effects(write)]
    ptr: Operand<Ptr>,
    byte: Operand<I8>,
    size: Operand<I64>,
    align: Property<u64>,
    #[default]
    flags: Property<Access>,
}

macro_rules! volatile_has_effects {
    ($($op:ident)*) => {$(
        impl ConditionalEffects for $op {
            fn effects(&self, ir: &Body) -> Effects {
                self.flags(ir).effects(Self::DEF.effects)
            }
        }
    )*};
}

volatile_has_effects!(Load Store Copy Fill);

pub(super) fn verify_alignment(ir: &Body, op: Op, align: u64) -> Result<()> {
    if align.is_power_of_two() {
        Ok(())
    } else {
        Err(ir.error(op, "must have an alignment that is a power of two"))
    }
}

macro_rules! aligned {
    ($($op:ident)*) => {$(
        impl Verify for $op {
            fn verify(self, ir: &Body) -> Result<()> {
                verify_alignment(ir, *self, self.align(ir))
            }
        }
    )*};
}

aligned!(Alloca Load Store Copy Fill);
