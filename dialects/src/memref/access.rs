//! Reading and writing elements.

use kopt_ir::accept::{Any, AnyMemRef, Index, MemRef, Scalar};
use kopt_ir::props::Truth;
use kopt_ir::text::Syntax;
use kopt_ir::{Body, Canonicalize, Context, Effects, Op, Result, Type, Value, Verify, keyword_enum, op};

use super::{may_equal, shape_of, type_of, verify_alignment};
use crate::atomic::RmwKind;
use crate::interfaces::{Access, SlotAccess};
use crate::scf::{expect_block, expect_yielded};

pub(crate) fn element_type(cx: &Context, shaped: Type) -> Option<Type> {
    shaped.element(cx)
}

/// Checks that there is one index for each dimension of `memref`.
pub(crate) fn verify_indices(ir: &Body, op: Op, memref: Value, indices: &[Value]) -> Result<()> {
    let rank = shape_of(ir, memref).len();
    let given = indices.len();
    if rank == given {
        Ok(())
    } else {
        Err(ir.error(op, format!("incorrect number of indices, expected {rank} but got {given}")))
    }
}

/// The row-major position that constant `indices` within bounds name.
fn position(ir: &Body, memref: Value, indices: &[Value]) -> Option<u64> {
    shape_of(ir, memref).iter().zip(indices).try_fold(0u64, |position, (&size, &index)| {
        let size = u64::try_from(size).ok()?;
        // The only index that is defined in a dimension of one element is 0.
        let index = if size == 1 { 0 } else { ir.const_u64(index).filter(|&index| index < size)? };
        position.checked_mul(size)?.checked_add(index)
    })
}

/// Reads one element. An index out of bounds is undefined.
///
/// ```mlir
/// %x = memref.load %matrix[%row, %column] : memref<?x?xf32>
/// ```
#[op("memref.load")]
#[format("$memref `[` $indices `]` attr-dict `:` type($memref)")]
#[implements(Verify, Canonicalize, SlotAccess)]
pub struct Load {
    #[effects(read)]
    memref: Operand<MemRef>,
    indices: Operands<Index>,
    #[default]
    nontemporal: Property<Truth>,
    #[default]
    alignment: Property<Option<u64>>,
    #[type_from(memref, element_type)]
    result: Output<Any>,
}

impl Verify for Load {
    fn verify(self, ir: &Body) -> Result<()> {
        verify_indices(ir, *self, self.memref(ir), self.indices(ir))?;
        verify_alignment(ir, *self, self.alignment(ir))
    }
}

impl SlotAccess for Load {
    fn access(&self, ir: &Body) -> Access {
        Access {
            slot: self.memref(ir),
            element: position(ir, self.memref(ir), self.indices(ir)),
            stored: None,
        }
    }

    fn redirect(&self, ir: &mut Body, slot: Value) {
        ir.set_operand_group(**self, 1, &[]);
        ir.set_operand(**self, 0, slot);
    }
}

/// Writes one element. An index out of bounds is undefined.
///
/// ```mlir
/// memref.store %x, %matrix[%row, %column] : memref<?x?xf32>
/// ```
#[op("memref.store")]
#[format("$value `,` $memref `[` $indices `]` attr-dict `:` type($memref)")]
#[implements(Verify, Canonicalize, SlotAccess)]
pub struct Store {
    #[type_from(memref, element_type)]
    value: Operand<Any>,
    #[effects(write)]
    memref: Operand<MemRef>,
    indices: Operands<Index>,
    #[default]
    nontemporal: Property<Truth>,
    #[default]
    alignment: Property<Option<u64>>,
}

impl Verify for Store {
    fn verify(self, ir: &Body) -> Result<()> {
        verify_indices(ir, *self, self.memref(ir), self.indices(ir))?;
        verify_alignment(ir, *self, self.alignment(ir))
    }
}

impl SlotAccess for Store {
    fn access(&self, ir: &Body) -> Access {
        let element = position(ir, self.memref(ir), self.indices(ir));
        Access { slot: self.memref(ir), element, stored: Some(self.value(ir)) }
    }

    fn redirect(&self, ir: &mut Body, slot: Value) {
        ir.set_operand_group(**self, 2, &[]);
        ir.set_operand(**self, 1, slot);
    }
}

/// Copies every element to a memref of the same shape, whose layout may differ.
///
/// ```mlir
/// memref.copy %from, %to : memref<?xf32> to memref<?xf32, strided<[2]>>
/// ```
#[op("memref.copy")]
#[format("$source `,` $target attr-dict `:` type($source) `to` type($target)")]
#[implements(Verify, Canonicalize)]
pub struct Copy {
    #[effects(read)]
    source: Operand<AnyMemRef>,
    #[effects(write)]
    target: Operand<AnyMemRef>,
}

/// Whether two shapes, either of which may have no rank, may turn out to be equal.
pub(crate) fn shapes_may_equal(a: Option<&[i64]>, b: Option<&[i64]>) -> bool {
    a.zip(b).is_none_or(|(a, b)| a.len() == b.len() && a.iter().zip(b).all(|(&a, &b)| may_equal(a, b)))
}

impl Verify for Copy {
    fn verify(self, ir: &Body) -> Result<()> {
        let (source, target) = (type_of(ir, self.source(ir)), type_of(ir, self.target(ir)));
        if source.element == target.element
            && shapes_may_equal(source.shape.as_deref(), target.shape.as_deref())
        {
            return Ok(());
        }
        Err(ir.error(self, "requires the same shape and element type for both operands"))
    }
}

keyword_enum! {
    /// How `memref.atomic_rmw` combines two values.
    pub enum AtomicKind("arith.atomic_rmw_kind", Number(Type::I64)) {
        AddF = "addf", AddI = "addi", AndI = "andi", Assign = "assign", MaximumF = "maximumf", MaxNumF = "maxnumf",
        MaxS = "maxs", MaxU = "maxu", MinimumF = "minimumf", MinNumF = "minnumf", MinS = "mins", MinU = "minu",
        MulF = "mulf", MulI = "muli", OrI = "ori", XOrI = "xori",
    }
}

impl From<AtomicKind> for RmwKind {
    fn from(kind: AtomicKind) -> Self {
        match kind {
            AtomicKind::Assign => Self::Exchange,
            AtomicKind::AddI => Self::Add,
            AtomicKind::MulI => Self::Mul,
            AtomicKind::AndI => Self::And,
            AtomicKind::OrI => Self::Or,
            AtomicKind::XOrI => Self::Xor,
            AtomicKind::MaxS => Self::MaxS,
            AtomicKind::MaxU => Self::MaxU,
            AtomicKind::MinS => Self::MinS,
            AtomicKind::MinU => Self::MinU,
            AtomicKind::AddF => Self::AddF,
            AtomicKind::MulF => Self::MulF,
            AtomicKind::MaximumF => Self::MaximumF,
            AtomicKind::MaxNumF => Self::MaxNumF,
            AtomicKind::MinimumF => Self::MinimumF,
            AtomicKind::MinNumF => Self::MinNumF,
        }
    }
}

impl AtomicKind {
    /// Whether it combines floats. The others, but for `assign`, combine integers.
    pub fn is_for_floats(self) -> bool {
        matches!(
            self,
            Self::AddF | Self::MulF | Self::MaximumF | Self::MinimumF | Self::MaxNumF | Self::MinNumF
        )
    }
}

/// Combines `value` with an element in one indivisible step; yields what was there.
///
/// ```mlir
/// %old = memref.atomic_rmw addi %one, %bins[%bin] : (i32, memref<?xi32>) -> i32
/// ```
#[op("memref.atomic_rmw")]
#[format(
    "$kind $value `,` $memref `[` $indices `]` attr-dict `:` `(` type($value) `,` type($memref) `)` `->` type($result)"
)]
#[implements(Verify, Canonicalize)]
pub struct AtomicRmw {
    kind: Property<AtomicKind>,
    #[type_from(memref, element_type)]
    value: Operand<Scalar>,
    #[effects(read, write)]
    memref: Operand<MemRef>,
    indices: Operands<Index>,
    #[type_from(memref, element_type)]
    result: Output<Scalar>,
}

impl Verify for AtomicRmw {
    fn verify(self, ir: &Body) -> Result<()> {
        verify_indices(ir, *self, self.memref(ir), self.indices(ir))?;
        let kind = self.kind(ir);
        let ty = ir.ty(self.value(ir));
        let (fits, wanted) = match kind {
            AtomicKind::Assign => (ty.is_int() || ty.is_float(), "an integer or floating-point"),
            _ if kind.is_for_floats() => (ty.is_float(), "a floating-point"),
            _ => (ty.is_int(), "an integer"),
        };
        if fits {
            Ok(())
        } else {
            Err(ir.error(self, format!("with kind '{}' expects {wanted} type", kind.keyword())))
        }
    }
}

/// Replaces an element, in one indivisible step, with what the region computes from it; yields what
/// was there. The region may run many times, so it has no effects.
///
/// ```mlir
/// %old = memref.generic_atomic_rmw %data[%i] : memref<?xf32> {
/// ^bb0(%current: f32):
///   %doubled = arith.addf %current, %current : f32
///   memref.atomic_yield %doubled : f32
/// }
/// ```
#[op("memref.generic_atomic_rmw")]
#[traits(SINGLE_BLOCK)]
#[implements(Syntax, Verify)]
pub struct GenericAtomicRmw {
    #[effects(read, write)]
    memref: Operand<MemRef>,
    indices: Operands<Index>,
    #[type_from(memref, element_type)]
    result: Output<Scalar>,
    region: Region,
}

impl Verify for GenericAtomicRmw {
    fn verify(self, ir: &Body) -> Result<()> {
        verify_indices(ir, *self, self.memref(ir), self.indices(ir))?;
        let element = [ir.ty(self.result(ir))];
        let end: AtomicYield = expect_block(ir, *self, self.region(ir), &element)?;
        expect_yielded(ir, *end, &[end.value(ir)], &element)?;
        match ir.walk_region(self.region(ir)).find(|&op| ir.own_effects(op) != Effects::empty()) {
            Some(op) => {
                Err(ir.error(op, "has side effects, which the body of 'memref.generic_atomic_rmw' must not"))
            }
            None => Ok(()),
        }
    }
}

/// Ends the region of a `memref.generic_atomic_rmw` with the new element.
#[op("memref.atomic_yield")]
#[format("$value attr-dict `:` type($value)")]
#[traits(PURE, RETURN)]
#[parent("memref.generic_atomic_rmw")]
pub struct AtomicYield {
    value: Operand<Any>,
}
