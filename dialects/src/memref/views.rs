//! Questions about a memref, and other views of the same memory.

use kopt_ir::accept::{AnyMemRef, Index, MemRef};
use kopt_ir::props::I64Array;
use kopt_ir::smallvec::SmallVec;
use kopt_ir::text::{NameHints, Syntax};
use kopt_ir::{Body, Canonicalize, DYNAMIC, Fold, Op, Result, Speculation, Strided, Type, Value, Verify, op};

use super::access::shapes_may_equal;
use super::{
    Extents, expect_extents, extents, may_equal, plus, shape_of, strided, times, type_of, verify_alignment,
};

/// The size of one dimension.
///
/// ```mlir
/// %rows = memref.dim %matrix, %zero : memref<?x?xf32>
/// ```
#[op("memref.dim")]
#[format("attr-dict $source `,` $index `:` type($source)")]
#[traits(NO_EFFECT)]
#[implements(Verify, Fold, Canonicalize, Speculation, NameHints)]
pub struct Dim {
    source: Operand<AnyMemRef>,
    index: Operand<Index>,
    #[fixed]
    result: Output<Index>,
}

impl Verify for Dim {
    fn verify(self, ir: &Body) -> Result<()> {
        match ir.ty(self.source(ir)).shape(ir) {
            Some([]) => Err(ir.error(self, "expects a memref that has dimensions")),
            _ => Ok(()),
        }
    }
}

impl Speculation for Dim {
    fn is_speculatable(&self, ir: &Body) -> bool {
        ir.const_u64(self.index(ir)).is_some_and(|index| index < shape_of(ir, self.source(ir)).len() as u64)
    }
}

/// The number of dimensions.
#[op("memref.rank")]
#[format("$memref attr-dict `:` type($memref)")]
#[traits(PURE)]
#[implements(Fold)]
pub struct Rank {
    memref: Operand<AnyMemRef>,
    #[fixed]
    result: Output<Index>,
}

/// Takes a memref apart: its base as a memref of rank 0, its offset, its sizes and its strides.
///
/// ```mlir
/// %base, %offset, %size, %stride = memref.extract_strided_metadata %m : memref<?xf32> -> memref<f32>, index, index, index
/// ```
#[op("memref.extract_strided_metadata")]
#[format("$source `:` type($source) `->` type(results) attr-dict")]
#[traits(PURE)]
#[implements(Verify, Canonicalize, NameHints)]
pub struct ExtractStridedMetadata {
    source: Operand<MemRef>,
    base_buffer: Output<MemRef>,
    #[fixed]
    offset: Output<Index>,
    sizes_and_strides: Outputs<Index>,
}

/// The layout of the memref `value`, which `op` needs to be strided.
fn expect_strided(ir: &Body, op: Op, value: Value) -> Result<Strided> {
    strided(ir, type_of(ir, value)).ok_or_else(|| ir.error(op, "needs memrefs with a strided layout"))
}

/// Checks that the memrefs `a` and `b` have one element type and one memory space.
pub(super) fn expect_same_memory(ir: &Body, op: Op, a: Value, b: Value) -> Result<()> {
    let (a, b) = (type_of(ir, a), type_of(ir, b));
    if (a.element, a.space) == (b.element, b.space) {
        return Ok(());
    }
    Err(ir.error(op, "expects the source and the result to have the same element type and memory space"))
}

impl Verify for ExtractStridedMetadata {
    fn verify(self, ir: &Body) -> Result<()> {
        let source = self.source(ir);
        let base = self.base_buffer(ir);
        let rank = expect_strided(ir, *self, source)?.strides.len();
        if self.sizes_and_strides(ir).len() != 2 * rank || !shape_of(ir, base).is_empty() {
            return Err(ir.error(
                self,
                format!("expects a base of rank 0, an offset, {rank} sizes and {rank} strides"),
            ));
        }
        expect_same_memory(ir, *self, source, base)
    }
}

/// The address of the base, which the offset does not move.
#[op("memref.extract_aligned_pointer_as_index")]
#[format("$source `:` type($source) `->` type($result) attr-dict")]
#[traits(PURE)]
#[implements(NameHints)]
pub struct ExtractAlignedPointerAsIndex {
    source: Operand<AnyMemRef>,
    #[fixed]
    result: Output<Index>,
}

/// The same memref, with the assumption that its first element is aligned to this many bytes.
///
/// ```mlir
/// %aligned = memref.assume_alignment %data, 16 : memref<?xf32>
/// ```
#[op("memref.assume_alignment")]
#[format("$memref `,` $alignment attr-dict `:` type($memref)")]
#[traits(PURE)]
#[implements(Verify, Fold, NameHints)]
pub struct AssumeAlignment {
    memref: Operand<MemRef>,
    alignment: Property<u32>,
    #[same_type(memref)]
    result: Output<MemRef>,
}

impl Verify for AssumeAlignment {
    fn verify(self, ir: &Body) -> Result<()> {
        verify_alignment(ir, *self, Some(self.alignment(ir).into()))
    }
}

/// The same memrefs, with the assumption that no two of them share an element. kopt makes no use of that.
///
/// ```mlir
/// %x, %y = memref.distinct_objects %a, %b : memref<?xf32>, memref<?xi32>
/// ```
#[op("memref.distinct_objects")]
#[traits(PURE)]
#[implements(Syntax, Verify)]
pub struct DistinctObjects {
    memrefs: Operands<MemRef>,
    results: Outputs<MemRef>,
}

impl Verify for DistinctObjects {
    fn verify(self, ir: &Body) -> Result<()> {
        if self.memrefs(ir).is_empty() || ir.types(self.memrefs(ir)) != ir.result_types(*self) {
            return Err(ir.error(self, "expects at least one operand, and a result of the type of each"));
        }
        Ok(())
    }
}

/// The same memref under a type that fixes more, or less, of its rank, sizes and layout.
///
/// ```mlir
/// %any = memref.cast %four : memref<4xf32> to memref<?xf32>
/// ```
#[op("memref.cast")]
#[format("$source attr-dict `:` type($source) `to` type($result)")]
#[traits(PURE)]
#[implements(Verify, Fold, Canonicalize, NameHints)]
pub struct Cast {
    source: Operand<AnyMemRef>,
    result: Output<AnyMemRef>,
}

impl Cast {
    /// Whether a value may have both types.
    pub(super) fn is_possible(ir: &Body, from: Type, to: Type) -> bool {
        let (Some(from), Some(to)) = (from.as_memref(ir), to.as_memref(ir)) else { return false };
        let layouts_agree = || match (strided(ir, from), strided(ir, to)) {
            (Some(a), Some(b)) => {
                let is_unit =
                    |at| [from, to].iter().any(|ty| ty.shape.as_ref().is_some_and(|shape| shape[at] == 1));
                let mut strides = a.strides.iter().zip(&b.strides).enumerate();
                may_equal(a.offset, b.offset) && strides.all(|(at, (&a, &b))| may_equal(a, b) || is_unit(at))
            }
            _ => false,
        };
        (from.element, from.space) == (to.element, to.space)
            && shapes_may_equal(from.shape.as_deref(), to.shape.as_deref())
            && match (&from.shape, &to.shape) {
                (Some(_), Some(_)) => from.layout == to.layout || layouts_agree(),
                (a, b) => a.is_some() || b.is_some(),
            }
    }
}

impl Verify for Cast {
    fn verify(self, ir: &Body) -> Result<()> {
        let is_possible = Self::is_possible(ir, ir.ty(self.source(ir)), ir.ty(self.result(ir)));
        if is_possible {
            Ok(())
        } else {
            Err(ir.error(self, "operand type and result type are cast incompatible"))
        }
    }
}

/// The same memref, addressed through another memory space.
#[op("memref.memory_space_cast")]
#[format("$source attr-dict `:` type($source) `to` type($result)")]
#[traits(PURE)]
#[implements(Verify, Fold, Canonicalize, NameHints)]
pub struct MemorySpaceCast {
    source: Operand<AnyMemRef>,
    result: Output<AnyMemRef>,
}

impl Verify for MemorySpaceCast {
    fn verify(self, ir: &Body) -> Result<()> {
        let (a, b) = (type_of(ir, self.source(ir)), type_of(ir, self.result(ir)));
        let is_same = (&a.shape, a.element, a.layout) == (&b.shape, b.element, b.layout);
        if is_same { Ok(()) } else { Err(ir.error(self, "may change nothing but the memory space")) }
    }
}

/// The base of `source` with a new offset, sizes and strides.
///
/// ```mlir
/// %flat = memref.reinterpret_cast %m to offset: [0], sizes: [32], strides: [1] : memref<4x8xf32> to memref<32xf32>
/// ```
#[op("memref.reinterpret_cast")]
#[traits(PURE)]
#[implements(Syntax, Verify, Fold, Canonicalize, NameHints)]
pub struct ReinterpretCast {
    source: Operand<AnyMemRef>,
    offsets: Operands<Index>,
    sizes: Operands<Index>,
    strides: Operands<Index>,
    static_offsets: Property<I64Array>,
    static_sizes: Property<I64Array>,
    static_strides: Property<I64Array>,
    result: Output<MemRef>,
}

/// A box within `source`: in each dimension, `sizes` elements from `offsets` on, `strides` apart.
/// The result may leave out dimensions of size 1.
///
/// ```mlir
/// %row = memref.subview %m[%i, 0] [1, 8] [1, 1] : memref<4x8xf32> to memref<8xf32, strided<[1], offset: ?>>
/// ```
#[op("memref.subview")]
#[traits(PURE)]
#[implements(Syntax, Verify, Canonicalize, NameHints)]
pub struct SubView {
    source: Operand<MemRef>,
    offsets: Operands<Index>,
    sizes: Operands<Index>,
    strides: Operands<Index>,
    static_offsets: Property<I64Array>,
    static_sizes: Property<I64Array>,
    static_strides: Property<I64Array>,
    result: Output<MemRef>,
}

/// The static parts of the offsets, sizes and strides of a subview or a reinterpreting cast.
pub(super) fn static_lists(ir: &Body, op: Op) -> [&[i64]; 3] {
    std::array::from_fn(|at| {
        ir.properties(op)[at].attr().and_then(|list| list.as_dense_array(ir)).expect("a list")
    })
}

/// The offsets, sizes and strides of `op`, which is a [`SubView`] or a [`ReinterpretCast`].
#[doc(hidden)]
pub fn offsets_sizes_strides(ir: &Body, op: Op) -> [Extents; 3] {
    let lists = static_lists(ir, op);
    std::array::from_fn(|at| extents(lists[at], ir.operand_group(op, at + 1)))
}

fn verify_lists(ir: &Body, op: Op, lengths: [usize; 3]) -> Result<()> {
    for (at, (what, list)) in ["offset", "size", "stride"].into_iter().zip(static_lists(ir, op)).enumerate() {
        if list.len() != lengths[at] {
            return Err(ir.error(op, format!("expected {} {what} values, got {}", lengths[at], list.len())));
        }
        if what != "stride" && list.iter().any(|&number| number < 0 && number != DYNAMIC) {
            return Err(ir.error(op, format!("expected {what}s to be non-negative")));
        }
        expect_extents(ir, op, what, list, ir.operand_group(op, at + 1))?;
    }
    expect_same_memory(ir, op, ir.operands(op)[0], ir.result(op))
}

/// Checks that the result type of `op` claims no offset, size or stride that the op does not give it.
fn expect_claims(ir: &Body, op: Op, offset: i64, dims: impl Iterator<Item = (i64, i64)>) -> Result<()> {
    let shape = shape_of(ir, ir.result(op));
    let layout = expect_strided(ir, op, ir.result(op))?;
    let holds = |claim, given| claim == DYNAMIC || claim == given;
    let fits =
        |(at, (size, stride))| holds(shape[at], size) && (size == 1 || holds(layout.strides[at], stride));
    if holds(layout.offset, offset) && dims.enumerate().all(fits) {
        return Ok(());
    }
    Err(ir.error(op, "has a result type whose offset, sizes or strides differ from those that it computes"))
}

impl Verify for ReinterpretCast {
    fn verify(self, ir: &Body) -> Result<()> {
        let rank = shape_of(ir, self.result(ir)).len();
        verify_lists(ir, *self, [1, rank, rank])?;
        let [offsets, sizes, strides] = static_lists(ir, *self);
        expect_claims(ir, *self, offsets[0], sizes.iter().copied().zip(strides.iter().copied()))
    }
}

impl SubView {
    /// For each dimension of the source, whether the result has it.
    pub fn kept_dims(self, ir: &Body) -> SmallVec<[bool; 4]> {
        let mut wanted = shape_of(ir, self.result(ir)).iter().peekable();
        self.static_sizes(ir).iter().map(|size| wanted.next_if_eq(&size).is_some()).collect()
    }

    /// The layout of a subview of `source` with these static offsets and strides, in all dimensions.
    pub(super) fn layout_of(source: &Strided, offsets: &[i64], strides: &[i64]) -> Strided {
        let moves = offsets.iter().zip(&source.strides).map(|(&offset, &stride)| times(offset, stride));
        let strides =
            strides.iter().zip(&source.strides).map(|(&step, &stride)| times(step, stride)).collect();
        Strided { offset: moves.fold(source.offset, plus), strides }
    }

    /// The first dimension in which these static lists reach outside `shape`.
    pub(super) fn overrun(shape: &[i64], [offsets, sizes, strides]: [&[i64]; 3]) -> Option<usize> {
        (0..shape.len()).find(|&at| {
            let is_outside = |index: i64| index != DYNAMIC && !(0..shape[at]).contains(&index);
            let last = plus(offsets[at], times(plus(sizes[at], -1), strides[at]));
            shape[at] != DYNAMIC && sizes[at] != 0 && (is_outside(offsets[at]) || is_outside(last))
        })
    }
}

impl Verify for SubView {
    fn verify(self, ir: &Body) -> Result<()> {
        let source = expect_strided(ir, *self, self.source(ir))?;
        verify_lists(ir, *self, [source.strides.len(); 3])?;
        let lists @ [offsets, sizes, strides] = static_lists(ir, *self);
        let kept = self.kept_dims(ir);
        let drops_only_units = sizes.iter().zip(&kept).all(|(&size, &kept)| kept || size == 1);
        if !drops_only_units
            || kept.iter().filter(|&&kept| kept).count() != shape_of(ir, self.result(ir)).len()
        {
            return Err(ir.error(self, "expects the result to have its sizes, less some that are 1"));
        }
        if let Some(at) = Self::overrun(shape_of(ir, self.source(ir)), lists) {
            return Err(ir.error(self, format!("slice along dimension {at} runs out-of-bounds")));
        }
        let layout = Self::layout_of(&source, offsets, strides);
        let dims = (0..sizes.len()).filter(|&at| kept[at]).map(|at| (sizes[at], layout.strides[at]));
        expect_claims(ir, *self, layout.offset, dims)
    }
}

/// The bytes of `source` from `byte_shift` on, as a dense memref of any element type.
///
/// ```mlir
/// %floats = memref.view %bytes[%shift][%n] : memref<?xi8> to memref<?xf32>
/// ```
#[op("memref.view")]
#[format("$source `[` $byte_shift `]` `` `[` $sizes `]` attr-dict `:` type($source) `to` type($result)")]
#[traits(PURE)]
#[implements(Verify, Fold, Canonicalize, NameHints)]
pub struct View {
    source: Operand<MemRef>,
    byte_shift: Operand<Index>,
    sizes: Operands<Index>,
    result: Output<MemRef>,
}

impl Verify for View {
    fn verify(self, ir: &Body) -> Result<()> {
        let source = type_of(ir, self.source(ir));
        let result = type_of(ir, self.result(ir));
        if source.element != Type::I8 || shape_of(ir, self.source(ir)).len() != 1 {
            return Err(ir.error(self, "needs a source that is a 1-D memref of i8"));
        }
        let is_dense = |ty: &kopt_ir::MemRefType| {
            strided(ir, ty) == strided(ir, &kopt_ir::MemRefType { layout: None, ..ty.clone() })
        };
        if !is_dense(source) || !is_dense(result) || source.space != result.space {
            return Err(
                ir.error(self, "needs a source and a result with the identity layout, in one memory space")
            );
        }
        expect_extents(ir, *self, "size", shape_of(ir, self.result(ir)), self.sizes(ir))
    }
}
