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
    let is_dense = || {
        memref::strided(ir, buffer).is_some_and(|layout| layout.strides.last().is_none_or(|&last| last == 1))
    };
    let problem = if buffer.element == ty {
        return Ok(());
    } else if buffer.element != ty.scalar(ir) {
        "expects the memref and the vector to have one element type"
    } else if shape_of(ir, vector).len() > indices.len() && ty.element_count(ir) != Some(1) {
        "expects the memref to have at least the rank of the vector"
    } else if ty.element_count(ir) != Some(1) && !is_dense() {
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
