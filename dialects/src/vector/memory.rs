//! Moving vectors to and from memrefs.

use kopt_ir::accept::{Index, MemRef, Vector};
use kopt_ir::props::Truth;
use kopt_ir::{Body, Builder, Canonicalize, Op, Result, Value, Verify, op};

use super::shape_of;
use crate::memref::{self, skip_forgetting, verify_alignment, verify_indices};

/// Reads the box that starts at `indices`, along the last dimensions of the memref. From a memref
/// of vectors it reads one element.
///
/// ```mlir
/// %v = vector.load %data[%i] : memref<?xf32>, vector<4xf32>
/// ```
#[op("vector.load")]
#[format("$base `[` $indices `]` attr-dict `:` type($base) `,` type($result)")]
#[implements(Verify, Canonicalize)]
pub struct Load {
    #[effects(read)]
    base: Operand<MemRef>,
    indices: Operands<Index>,
    #[default]
    nontemporal: Property<Truth>,
    #[default]
    alignment: Property<Option<u64>>,
    result: Output<Vector>,
}

/// Writes the box that `vector.load` would read.
///
/// ```mlir
/// vector.store %v, %data[%i] : memref<?xf32>, vector<4xf32>
/// ```
#[op("vector.store")]
#[format("$value `,` $base `[` $indices `]` attr-dict `:` type($base) `,` type($value)")]
#[implements(Verify, Canonicalize)]
pub struct Store {
    value: Operand<Vector>,
    #[effects(write)]
    base: Operand<MemRef>,
    indices: Operands<Index>,
    #[default]
    nontemporal: Property<Truth>,
    #[default]
    alignment: Property<Option<u64>>,
}

fn verify_access(ir: &Body, op: Op, base: Value, indices: &[Value], vector: Value) -> Result<()> {
    verify_indices(ir, op, base, indices)?;
    let buffer = memref::type_of(ir, base);
    let ty = ir.ty(vector);
    let problem = if buffer.element == ty {
        return Ok(());
    } else if buffer.element != ty.scalar(ir) {
        "expects the memref and the vector to have one element type"
    } else if shape_of(ir, vector).len() > indices.len() && ty.element_count(ir) != Some(1) {
        "expects the memref to have at least the rank of the vector"
    } else if ty.element_count(ir) != Some(1) && !memref::has_dense_rows(ir, base) {
        "most minor memref dim must have unit stride"
    } else {
        return Ok(());
    };
    Err(ir.error(op, problem))
}

impl Verify for Load {
    fn verify(self, ir: &Body) -> Result<()> {
        verify_alignment(ir, *self, self.alignment(ir))?;
        verify_access(ir, *self, self.base(ir), self.indices(ir), self.result(ir))
    }
}

impl Verify for Store {
    fn verify(self, ir: &Body) -> Result<()> {
        verify_alignment(ir, *self, self.alignment(ir))?;
        verify_access(ir, *self, self.base(ir), self.indices(ir), self.value(ir))
    }
}

impl Canonicalize for Load {
    fn canonicalize(self, b: &mut Builder) -> bool {
        b.apply(*self, skip_forgetting)
    }
}

impl Canonicalize for Store {
    fn canonicalize(self, b: &mut Builder) -> bool {
        b.apply(*self, skip_forgetting)
    }
}

/// The same memory, with its last dimensions as those of one vector element.
///
/// ```mlir
/// %whole = vector.type_cast %buffer : memref<4x8xf32> to memref<vector<4x8xf32>>
/// ```
#[op("vector.type_cast")]
#[format("$memref attr-dict `:` type($memref) `to` type($result)")]
#[traits(PURE)]
#[implements(Verify)]
pub struct TypeCast {
    memref: Operand<MemRef>,
    result: Output<MemRef>,
}

impl TypeCast {
    /// Whether each lane is where its element was. It is not if the rows of a vector element are padded.
    pub fn keeps_places(self, ir: &Body) -> bool {
        let bytes = |value| {
            memref::element_size(ir, memref::type_of(ir, value).element)?
                .checked_mul(ir.ty(value).element_count(ir)?)
        };
        bytes(self.memref(ir)).is_some_and(|before| Some(before) == bytes(self.result(ir)))
    }
}

impl Verify for TypeCast {
    fn verify(self, ir: &Body) -> Result<()> {
        let lanes = |value| {
            let ty = memref::type_of(ir, value);
            let shape = memref::shape_of(ir, value);
            let layout = memref::strided(ir, ty)?;
            let is_dense = layout.offset == 0 && layout.strides == memref::row_major(shape);
            let all = [shape, ty.element.shape(ir).unwrap_or_default()].concat();
            (is_dense && ir.ty(value).element_count(ir).is_some())
                .then(|| (all, ty.element.scalar(ir), ty.space))
        };
        if lanes(self.memref(ir)).is_some_and(|before| Some(before) == lanes(self.result(ir))) {
            return Ok(());
        }
        Err(ir.error(self, "expects dense memrefs of static shape with the same lanes, in one memory space"))
    }
}
