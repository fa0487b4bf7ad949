//! Accesses whose subscripts are the results of a map.

use kopt_ir::accept::{Any, Index, MemRef, Vector};
use kopt_ir::props::Bool;
use kopt_ir::text::Syntax;
use kopt_ir::{AffineMap, Attr, Body, Builder, Canonicalize, Op, Result, Rewrite, Value, Verify, op};

use super::ValueMap;
use super::scope::verify_operands;
use crate::memref::{element_type, shape_of, skip_cast, type_of};

/// Reads one element, as `memref.load` does.
///
/// ```mlir
/// %x = affine.load %data[%i + 1, symbol(%n) - 1] : memref<?x?xf32>
/// ```
#[op("affine.load")]
#[implements(Syntax, Verify, Canonicalize)]
pub struct Load {
    #[effects(read)]
    memref: Operand<MemRef>,
    indices: Operands<Index>,
    map: Property<AffineMap>,
    #[type_from(memref, element_type)]
    result: Output<Any>,
}

/// Writes one element, as `memref.store` does.
#[op("affine.store")]
#[implements(Syntax, Verify, Canonicalize)]
pub struct Store {
    #[type_from(memref, element_type)]
    value: Operand<Any>,
    #[effects(write)]
    memref: Operand<MemRef>,
    indices: Operands<Index>,
    map: Property<AffineMap>,
}

/// Reads a box of elements, as `vector.load` does.
#[op("affine.vector_load")]
#[implements(Syntax, Verify, Canonicalize)]
pub struct VectorLoad {
    #[effects(read)]
    memref: Operand<MemRef>,
    indices: Operands<Index>,
    map: Property<AffineMap>,
    result: Output<Vector>,
}

/// Writes a box of elements, as `vector.store` does.
#[op("affine.vector_store")]
#[implements(Syntax, Verify, Canonicalize)]
pub struct VectorStore {
    value: Operand<Vector>,
    #[effects(write)]
    memref: Operand<MemRef>,
    indices: Operands<Index>,
    map: Property<AffineMap>,
}

/// A hint that an element will be needed, as `memref.prefetch` is.
#[op("affine.prefetch")]
#[implements(Syntax, Verify, Canonicalize)]
pub struct Prefetch {
    memref: Operand<MemRef>,
    indices: Operands<Index>,
    #[name("isWrite")]
    is_write: Property<Bool>,
    #[name("localityHint")]
    locality: Property<u32>,
    #[name("isDataCache")]
    is_data: Property<Bool>,
    map: Property<AffineMap>,
}

/// The memref that `op` accesses and the subscripts, if it is one of the ops above.
pub fn access(ir: &Body, op: Op) -> Option<(Value, ValueMap)> {
    let group = ir.op_def(op).operands.iter().position(|group| group.name == "memref")?;
    let map = ir.named_attr(op, "map")?.as_affine_map(ir)?;
    Some((ir.operand_group(op, group)[0], ValueMap::new(map, ir.operand_group(op, group + 1))))
}

/// `vector` is what `op` reads or writes, if that is not one element.
fn verify_access(ir: &Body, op: Op, vector: Option<Value>) -> Result<()> {
    let (memref, ValueMap { map, operands }) = access(ir, op).expect("an access");
    if map.results.len() != shape_of(ir, memref).len() {
        return Err(ir.error(op, "expects one subscript for each dimension of the memref"));
    }
    if vector.is_some_and(|vector| ir.ty(vector).scalar(ir) != type_of(ir, memref).element) {
        return Err(ir.error(op, "requires memref and vector types of the same elemental type"));
    }
    verify_operands(ir, op, &map, &operands)
}

impl Verify for Load {
    fn verify(self, ir: &Body) -> Result<()> {
        verify_access(ir, *self, None)
    }
}

impl Verify for Store {
    fn verify(self, ir: &Body) -> Result<()> {
        verify_access(ir, *self, None)
    }
}

impl Verify for VectorLoad {
    fn verify(self, ir: &Body) -> Result<()> {
        verify_access(ir, *self, Some(self.result(ir)))
    }
}

impl Verify for VectorStore {
    fn verify(self, ir: &Body) -> Result<()> {
        verify_access(ir, *self, Some(self.value(ir)))
    }
}

impl Verify for Prefetch {
    fn verify(self, ir: &Body) -> Result<()> {
        if self.locality(ir) > 3 {
            return Err(ir.error(self, "expects a locality from 0 to 3"));
        }
        verify_access(ir, *self, None)
    }
}

macro_rules! simplify_subscripts {
    ($($op:ty),*) => {$(
        impl Canonicalize for $op {
            fn canonicalize(self, b: &mut Builder) -> bool {
                b.apply(*self, skip_cast) || b.apply(*self, simpler_subscripts)
            }
        }
    )*};
}

simplify_subscripts!(Load, Store, VectorLoad, VectorStore, Prefetch);

fn simpler_subscripts(op: Op, ir: &Body) -> Option<impl Rewrite + use<>> {
    let (_, old) = access(ir, op)?;
    let mut new = old.clone().canonical(ir, op);
    new.simplify_in_ranges(ir);
    (new != old && new.has_valid_roles(ir, op)).then_some(move |b: &mut Builder| {
        let map = Attr::affine_map(b, new.map);
        let last_group = b.op_def(op).operands.len() - 1;
        b.set_named_attr(op, "map", Some(map));
        b.set_operand_group(op, last_group, &new.operands);
    })
}
