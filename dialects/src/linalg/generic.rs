//! `linalg.generic`, and the ops whose maps follow from a list of dimensions.

use kopt_ir::accept::{self, Any};
use kopt_ir::props::{Array, I64Array};
use kopt_ir::text::{Hints, NameHints, Syntax};
use kopt_ir::{
    AffineMap, Attr, AttrKind, Body, Builder, Canonicalize, ConditionalEffects, Fold, Folded, Ident, Op,
    Result, Type, Verify, op,
};

use super::structured::{shape, structured_hooks};
use super::{IteratorType, Loops, Nest, Shaped, Structured, Tensor};
use crate::iteration::{reductions, size_sources};
use crate::lists::{affine_map_attrs, affine_maps};

/// For each point of a box, runs its region on an element of each operand, and writes what that yields to the outputs.
/// The maps say which elements. The operands' sizes give those of the box.
///
/// ```mlir
/// linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
///                 iterator_types = ["parallel", "reduction"]}
///     ins(%matrix : memref<?x?xf32>) outs(%sums : memref<?xf32>) {
/// ^bb0(%x: f32, %sum: f32):
///   %next = arith.addf %sum, %x : f32
///   linalg.yield %next : f32
/// }
/// ```
#[op("linalg.generic")]
#[traits(SINGLE_BLOCK)]
#[implements(Syntax, Verify, Canonicalize, ConditionalEffects, NameHints, Loops)]
pub struct Generic {
    #[effects(read)]
    inputs: Operands<Any>,
    #[effects(read, write)]
    outputs: Operands<Shaped>,
    indexing_maps: Property<Array>,
    iterator_types: Property<Array>,
    #[default]
    doc: Property<Option<Ident>>,
    #[default]
    library_call: Property<Option<Ident>>,
    results: Outputs<Tensor>,
    region: Region,
}

impl Generic {
    /// Replaces `op` by the `linalg.generic` that it stands for.
    pub fn replace(b: &mut Builder, op: &Structured) {
        let kind =
            |&is_reduction: &bool| Attr::new(b, AttrKind::Enum(IteratorType::DEF, is_reduction.into()));
        let kinds: Vec<_> = op.is_reduction.iter().map(kind).collect();
        let maps = affine_map_attrs(b, &op.maps);
        let types = b.result_types(op.op);
        let generic = Self::create(b, &op.operands[..op.inputs], op.outputs(), &maps, &kinds, &types);
        let from = b.regions(op.op)[0];
        let to = generic.region(b);
        b.move_blocks(from, to, None);
        let results = generic.results(b).to_vec();
        b.replace(op.op, &results);
    }
}

/// The maps that `op` lists.
pub(super) fn listed_maps(ir: &Body, op: Op, list: &[Attr]) -> Result<Vec<AffineMap>> {
    affine_maps(ir, list).ok_or_else(|| ir.error(op, "expects its indexing_maps to be affine maps"))
}

impl Loops for Generic {
    fn input_count(&self, ir: &Body) -> usize {
        self.inputs(ir).len()
    }

    fn nest(&self, ir: &Body) -> Result<Nest> {
        let is_reduction = reductions(ir, self.iterator_types(ir), IteratorType::DEF).ok_or_else(|| {
            ir.error(*self, "expects each iterator type to be \"parallel\" or \"reduction\"")
        })?;
        Ok(Nest { maps: listed_maps(ir, **self, self.indexing_maps(ir))?, is_reduction })
    }
}

/// Ends an iteration with the new element of each output.
#[op("linalg.yield")]
#[format("($values^)? attr-dict (`:` type($values)^)?")]
#[traits(PURE, RETURN)]
#[implements(Verify)]
pub struct Yield {
    values: Operands<Any>,
}

fn expect_structured_parent(ir: &Body, op: Op) -> Result<()> {
    if ir.parent_op(op).is_some_and(|parent| Structured::is(ir, parent)) {
        return Ok(());
    }
    Err(ir.error(op, "expects to stand directly in an op of the linalg dialect"))
}

impl Verify for Yield {
    fn verify(self, ir: &Body) -> Result<()> {
        expect_structured_parent(ir, *self)
    }
}

/// The position of the iteration along one loop of the op around it.
#[op("linalg.index")]
#[format("$dim attr-dict `:` type($result)")]
#[traits(PURE)]
#[implements(Verify, Fold)]
pub struct Index {
    dim: Property<u64>,
    #[fixed]
    result: Output<accept::Index>,
}

impl Verify for Index {
    fn verify(self, ir: &Body) -> Result<()> {
        expect_structured_parent(ir, *self)
    }
}

impl Fold for Index {
    fn fold(self, ir: &Body, _: &[Option<Attr>]) -> Option<Folded> {
        let around = Structured::of(ir, ir.parent_op(*self)?)?;
        let (operand, dim) =
            *size_sources(around.is_reduction.len(), &around.maps)?.get(self.dim(ir) as usize)?;
        (shape(ir, ir.ty(around.operands[operand]))[dim] == 1).then(|| Attr::int(ir, Type::INDEX, 0).into())
    }
}

/// Computes each element of `init` from those of the inputs at the same place.
///
/// ```mlir
/// linalg.map { arith.addf } ins(%a, %b : memref<8xf32>, memref<8xf32>) outs(%sum : memref<8xf32>)
/// ```
#[op("linalg.map")]
#[traits(SINGLE_BLOCK)]
#[implements(Syntax, Verify, Canonicalize, ConditionalEffects, NameHints, Loops)]
pub struct Map {
    #[effects(read)]
    inputs: Operands<Shaped>,
    #[effects(read, write)]
    outputs: Operand<Shaped>,
    results: Outputs<Tensor>,
    region: Region,
}

impl Loops for Map {
    fn input_count(&self, ir: &Body) -> usize {
        self.inputs(ir).len()
    }

    fn nest(&self, ir: &Body) -> Result<Nest> {
        let sizes = shape(ir, ir.ty(self.outputs(ir)));
        if self.inputs(ir).iter().any(|&input| shape(ir, ir.ty(input)) != sizes) {
            return Err(ir.error(*self, "expects its inputs to have the shape of its output"));
        }
        Ok(Nest::pointwise(sizes.len(), ir.operands(**self).len()))
    }
}

/// Combines the elements of each input along `dimensions` into its output.
///
/// ```mlir
/// linalg.reduce { arith.addf } ins(%matrix : memref<4x8xf32>) outs(%sums : memref<4xf32>) dimensions = [1]
/// ```
#[op("linalg.reduce")]
#[traits(SINGLE_BLOCK)]
#[implements(Syntax, Verify, Canonicalize, ConditionalEffects, NameHints, Loops)]
pub struct Reduce {
    /// The inputs, and then as many outputs.
    #[effects(read, write)]
    buffers: Operands<Shaped>,
    dimensions: Property<I64Array>,
    results: Outputs<Tensor>,
    region: Region,
}

/// The map that leaves `dropped` out of the dimensions of `whole`, if that gives `part`.
fn without(ir: &Body, op: Op, [whole, part]: [Type; 2], dropped: &[i64]) -> Result<AffineMap> {
    let sizes = shape(ir, whole);
    let kept: Vec<_> = (0..sizes.len()).filter(|&dim| !dropped.contains(&(dim as i64))).collect();
    if kept.len() + dropped.len() != sizes.len() || !kept.iter().map(|&dim| &sizes[dim]).eq(shape(ir, part)) {
        return Err(ir.error(op, "expects its operands to differ by just the dimensions that it lists"));
    }
    Ok(AffineMap::projection(sizes.len(), kept))
}

impl Loops for Reduce {
    fn input_count(&self, ir: &Body) -> usize {
        self.buffers(ir).len() / 2
    }

    fn nest(&self, ir: &Body) -> Result<Nest> {
        let types = ir.types(self.buffers(ir));
        let (inputs, outputs) = types.split_at(self.input_count(ir));
        let are_alike = |types: &[Type]| types.iter().all(|&ty| shape(ir, ty) == shape(ir, types[0]));
        if inputs.is_empty() || inputs.len() != outputs.len() || !are_alike(inputs) || !are_alike(outputs) {
            return Err(ir.error(*self, "expects inputs of one shape, and as many outputs of another"));
        }
        if !self.dimensions(ir).is_sorted() {
            return Err(ir.error(*self, "expects its dimensions in increasing order"));
        }
        let reduced = without(ir, **self, [inputs[0], outputs[0]], self.dimensions(ir))?;
        let mut maps = Nest::pointwise(reduced.dims as usize, inputs.len()).maps;
        maps.resize(types.len(), reduced);
        Ok(Nest::of_maps(maps))
    }
}

/// Dimension `i` of the output is dimension `permutation[i]` of the input.
#[op("linalg.transpose")]
#[traits(SINGLE_BLOCK)]
#[implements(Syntax, Verify, Canonicalize, ConditionalEffects, NameHints, Loops)]
pub struct Transpose {
    #[effects(read)]
    inputs: Operand<Shaped>,
    #[effects(write)]
    outputs: Operand<Shaped>,
    permutation: Property<I64Array>,
    results: Outputs<Tensor>,
    region: Region,
}

impl Loops for Transpose {
    fn input_count(&self, _: &Body) -> usize {
        1
    }

    fn nest(&self, ir: &Body) -> Result<Nest> {
        let from = shape(ir, ir.ty(self.inputs(ir)));
        let order = self.permutation(ir);
        let mut inverse: Vec<_> = (0..order.len()).collect();
        inverse.sort_by_key(|&position| order[position]);
        if !inverse.iter().map(|&position| order[position]).eq(0..from.len() as i64)
            || !order.iter().map(|&dim| &from[dim as usize]).eq(shape(ir, ir.ty(self.outputs(ir))))
        {
            return Err(
                ir.error(*self, "expects a permutation of the input's dimensions that gives the output's")
            );
        }
        let rank = from.len();
        Ok(Nest::of_maps(vec![AffineMap::projection(rank, inverse), AffineMap::projection(rank, 0..rank)]))
    }
}

/// Repeats the input along the `dimensions` that the output has besides.
#[op("linalg.broadcast")]
#[traits(SINGLE_BLOCK)]
#[implements(Syntax, Verify, Canonicalize, ConditionalEffects, NameHints, Loops)]
pub struct Broadcast {
    #[effects(read)]
    inputs: Operand<Shaped>,
    #[effects(write)]
    outputs: Operand<Shaped>,
    dimensions: Property<I64Array>,
    results: Outputs<Tensor>,
    region: Region,
}

impl Loops for Broadcast {
    fn input_count(&self, _: &Body) -> usize {
        1
    }

    fn nest(&self, ir: &Body) -> Result<Nest> {
        let source =
            without(ir, **self, [ir.ty(self.outputs(ir)), ir.ty(self.inputs(ir))], self.dimensions(ir))?;
        let rank = source.dims as usize;
        Ok(Nest::of_maps(vec![source, AffineMap::projection(rank, 0..rank)]))
    }
}

structured_hooks!(Generic, Map, Reduce, Transpose, Broadcast);

/// Names the elements of the inputs `in`, those of the outputs `output`, and the results `result`.
fn name_values(ir: &Body, op: Op, hints: &mut Hints, inputs: usize, output: &str, result: Option<&str>) {
    let args = ir.first_block(ir.regions(op)[0]).map_or(&[][..], |block| ir.args(block));
    for (position, &arg) in args.iter().enumerate() {
        hints.name(arg, if position < inputs { "in" } else { output });
    }
    if let Some((first, name)) = ir.results(op).iter().next().zip(result) {
        hints.name(first, name);
    }
}

macro_rules! name_hints {
    ($($op:ty: $output:literal, $result:expr;)*) => {$(
        impl NameHints for $op {
            fn name_hints(&self, ir: &Body, hints: &mut Hints) {
                name_values(ir, **self, hints, self.input_count(ir), $output, $result);
            }
        }
    )*};
}

name_hints! {
    Generic: "out", None;
    Map: "init", Some("mapped");
    Reduce: "init", Some("reduced");
    Transpose: "out", Some("transposed");
    Broadcast: "out", Some("broadcasted");
}
