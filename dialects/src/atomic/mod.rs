//! Accesses that other work-items see as one step, with the orderings of C++ and a scope.
//!
//! The address is a multiple of the value's size.

use kopt_ir::accept::I1;
use kopt_ir::{Body, Dialect, Op, Result, Verify, keyword_enum, op, ops};

use crate::mem::{Ptr, Storable};

/// The `atomic` dialect.
pub static DIALECT: Dialect = Dialect {
    enums: &[Ordering::DEF, Scope::DEF, RmwKind::DEF],
    ..Dialect::new("atomic", "Atomic accesses and fences.", &[ops![Load, Store, Rmw, Cas, Fence, Pause]])
};

keyword_enum! {
    /// How an atomic op orders the accesses around it.
    pub enum Ordering("atomic.ordering", Angled) {
        Relaxed = "relaxed", Acquire = "acquire", Release = "release", AcqRel = "acq_rel", SeqCst = "seq_cst",
    }
}

impl Ordering {
    /// Whether later accesses stay after the op.
    pub fn acquires(self) -> bool {
        matches!(self, Self::Acquire | Self::AcqRel | Self::SeqCst)
    }

    /// Whether earlier accesses stay before the op.
    pub fn releases(self) -> bool {
        matches!(self, Self::Release | Self::AcqRel | Self::SeqCst)
    }
}

keyword_enum! {
    /// The work-items for which an op is atomic.
    pub enum Scope("atomic.scope", Angled) {
        WorkItem = "work_item", Subgroup = "subgroup", Workgroup = "workgroup", Device = "device", System = "system",
    }
}

keyword_enum! {
    /// How `atomic.rmw` combines the old value with the given one.
    pub enum RmwKind("atomic.kind", Angled) {
        Exchange = "xchg", Add = "add", Sub = "sub", Mul = "mul", And = "and", Or = "or", Xor = "xor", Nand = "nand",
        MaxS = "maxs", MinS = "mins", MaxU = "maxu", MinU = "minu",
        /// `old >= value ? 0 : old + 1`
        IncWrap = "inc_wrap",
        /// `old == 0 || old > value ? value : old - 1`
        DecWrap = "dec_wrap",
        AddF = "addf", SubF = "subf", MulF = "mulf",
        MaxNumF = "maxnumf", MinNumF = "minnumf", MaximumF = "maximumf", MinimumF = "minimumf",
    }
}

impl RmwKind {
    /// Whether it does arithmetic on floats.
    pub fn is_float(self) -> bool {
        self >= Self::AddF
    }
}

/// Reads a value in one step.
#[op("atomic.load")]
#[format("$ptr $ordering $scope attr-dict `:` type($ptr) `->` type($result)")]
#[effects(other)]
#[implements(Verify)]
pub struct Load {
    #[effects(read)]
    ptr: Operand<Ptr>,
    result: Output<Storable>,
    ordering: Property<Ordering>,
    scope: Property<Scope>,
}

/// Writes a value in one step.
#[op("atomic.store")]
#[format("$value `,` $ptr $ordering $scope attr-dict `:` type($value) `,` type($ptr)")]
#[effects(other)]
#[implements(Verify)]
pub struct Store {
    value: Operand<Storable>,
    #[effects(write)]
    ptr: Operand<Ptr>,
    ordering: Property<Ordering>,
    scope: Property<Scope>,
}

/// Combines `value` with the memory at `ptr` in one indivisible step; yields what was there.
///
/// ```mlir
/// %old = atomic.rmw add %p, %one relaxed device : !mem.ptr<global>, i32
/// ```
#[op("atomic.rmw")]
#[format("$kind $ptr `,` $value $ordering $scope attr-dict `:` type($ptr) `,` type($value)")]
#[effects(other)]
#[implements(Verify)]
pub struct Rmw {
    kind: Property<RmwKind>,
    #[effects(read, write)]
    ptr: Operand<Ptr>,
    value: Operand<Storable>,
    ordering: Property<Ordering>,
    scope: Property<Scope>,
    #[same_type(value)]
    old: Output<Storable>,
}

/// Stores `desired` if the memory holds the bits of `expected`; yields what was there, and whether it
/// did. It never fails spuriously. A failure has the acquiring part of the ordering.
#[op("atomic.cas")]
#[format("$ptr `,` $expected `,` $desired $ordering $scope attr-dict `:` type($ptr) `,` type($expected)")]
#[effects(other)]
pub struct Cas {
    #[effects(read, write)]
    ptr: Operand<Ptr>,
    expected: Operand<Storable>,
    #[same_type(expected)]
    desired: Operand<Storable>,
    ordering: Property<Ordering>,
    scope: Property<Scope>,
    #[same_type(expected)]
    old: Output<Storable>,
    #[fixed]
    success: Output<I1>,
}

/// Orders the accesses before it with those after it.
#[op("atomic.fence")]
#[format("$ordering $scope attr-dict")]
pub struct Fence {
    ordering: Property<Ordering>,
    scope: Property<Scope>,
}

/// Says that the work-item is waiting for another, and lets the others run. It has no effect on memory.
#[op("atomic.pause")]
#[format("attr-dict")]
pub struct Pause {}

/// The ordering and the scope of `op`, if it is an atomic access or a fence.
pub fn ordering_and_scope(ir: &Body, op: Op) -> Option<(Ordering, Scope)> {
    macro_rules! first_of {
        ($($kind:ty),+) => {
            None$(.or_else(|| ir.cast::<$kind>(op).map(|op| (op.ordering(ir), op.scope(ir)))))+
        };
    }
    first_of!(Load, Store, Rmw, Cas, Fence)
}

impl Verify for Load {
    fn verify(self, ir: &Body) -> Result<()> {
        match self.ordering(ir) {
            Ordering::Release | Ordering::AcqRel => {
                Err(ir.error(self, "cannot release, since it writes nothing"))
            }
            _ => Ok(()),
        }
    }
}

impl Verify for Store {
    fn verify(self, ir: &Body) -> Result<()> {
        match self.ordering(ir) {
            Ordering::Acquire | Ordering::AcqRel => {
                Err(ir.error(self, "cannot acquire, since it reads nothing"))
            }
            _ => Ok(()),
        }
    }
}

impl Verify for Rmw {
    fn verify(self, ir: &Body) -> Result<()> {
        let kind = self.kind(ir);
        let scalar = ir.ty(self.value(ir)).scalar(ir);
        let fits = if kind.is_float() { scalar.is_float() } else { scalar.int_or_index_width().is_some() };
        if fits || kind == RmwKind::Exchange {
            return Ok(());
        }
        Err(ir.error(self, format!("cannot apply '{}' to '{}'", kind.keyword(), scalar.display(ir))))
    }
}

/// The unit attribute of an `atomic.rmw addf` that may flush subnormal numbers where NVIDIA's instruction does, as
/// CUDA's `atomicAdd` may.
pub const MAY_FLUSH: &str = "atomic.may_flush";
