//! The ops whose region, and mostly also whose maps, follow from their name.

use kopt_ir::AffineOp::{Add, Mul};
use kopt_ir::accept::Any;
use kopt_ir::props::Array;
use kopt_ir::text::Syntax;
use kopt_ir::{AffineExpr, AffineMap, Body, Canonicalize, ConditionalEffects, Op, Result, Type, Verify, op};

use super::generic::listed_maps;
use super::payload::Payload;
use super::structured::{is_shaped, shape, structured_hooks};
use super::{ElementwiseKind, Loops, Nest, Shaped, Tensor, TypeFn};

/// What a name stands for.
#[derive(Clone, Copy)]
pub(super) struct Definition {
    /// A letter for each loop. With none, there is a loop for each dimension of the output.
    pub loops: &'static str,
    /// The subscripts of each operand, with spaces between them. `w+W` is a position plus an offset in its window, each
    /// times an entry of the op's `strides` or `dilations`.
    pub subscripts: &'static [&'static str],
    pub payload: Payload,
}

/// Whether `op` sums products by its name. Such an op does not say whether each product is rounded.
pub fn is_sum_of_products(ir: &Body, op: Op) -> bool {
    ir.is::<Contract>(op) || ir.family::<Definition>(op).is_some_and(|it| it.payload == Payload::Product)
}

impl Definition {
    pub(super) fn nest(self, ir: &Body, op: Op) -> Result<Nest> {
        let inputs = ir.operand_group(op, 0);
        let wanted = match self.payload {
            Payload::Apply(kind) => kind.arity(),
            _ => self.subscripts.len().max(2) - 1,
        };
        let (&[output], true) = (ir.operand_group(op, 1), inputs.len() == wanted) else {
            return Err(ir.error(op, format!("expects {wanted} input(s) and one output")));
        };
        if self.loops.is_empty() {
            let rank = shape(ir, ir.ty(output)).len();
            let mut nest = Nest::pointwise(rank, wanted + 1);
            for (map, &input) in nest.maps.iter_mut().zip(inputs) {
                match (self.payload, is_shaped(ir, ir.ty(input))) {
                    (Payload::Forward, true) => return Err(ir.error(op, "expects a scalar input")),
                    (_, true) if !shape(ir, ir.ty(input)).is_empty() => {}
                    _ => map.results.clear(),
                }
            }
            return Ok(nest);
        }
        let defaults = self.maps(ir, op)?;
        let Some(list) = ir.named_attr(op, "indexing_maps").and_then(|list| list.as_array(ir)) else {
            return Ok(Nest::of_maps(defaults));
        };
        let maps = listed_maps(ir, op, list)?;
        if maps.len() != defaults.len() || !(0..maps.len()).all(|at| is_variant(&maps[at], &defaults, at)) {
            return Err(ir.error(op, "expects indexing maps that only transpose or broadcast its inputs"));
        }
        Ok(Nest { maps, ..Nest::of_maps(defaults) })
    }

    /// The maps that the subscripts stand for.
    pub(super) fn maps(self, ir: &Body, op: Op) -> Result<Vec<AffineMap>> {
        let windows = self.subscripts[0].matches('+').count();
        let strides = factors(ir, op, "strides", windows)?;
        let dilations = factors(ir, op, "dilations", windows)?;
        let dim =
            |letter: &str| AffineExpr::Dim(self.loops.find(letter).expect("the letter of a loop") as u32);
        let map = |subscripts: &&str| {
            let mut scales = strides.iter().zip(&dilations);
            let result = |subscript: &str| match subscript.split_once('+') {
                Some((position, offset)) => {
                    let (&stride, &dilation) = scales.next().expect("factors for each window");
                    AffineExpr::binary(
                        Add,
                        &dim(position).with(Mul, stride),
                        &dim(offset).with(Mul, dilation),
                    )
                }
                None => dim(subscript),
            };
            AffineMap {
                dims: self.loops.len() as u32,
                symbols: 0,
                results: subscripts.split_whitespace().map(result).collect(),
            }
        };
        Ok(self.subscripts.iter().map(map).collect())
    }
}

/// The `count` numbers of the property `name`, which are 1 if it is absent.
fn factors(ir: &Body, op: Op, name: &str, count: usize) -> Result<Vec<i64>> {
    let Some(attr) = ir.op_def(op).property_index(name).and_then(|_| ir.named_attr(op, name)) else {
        return Ok(vec![1; count]);
    };
    let fits = |ty: Type| ty.scalar(ir) == Type::I64 && ty.shape(ir) == Some(&[count as i64]);
    let numbers = attr.as_dense(ir).filter(|dense| fits(dense.ty));
    let numbers = numbers.and_then(|dense| (0..count).map(|at| dense.element(ir, at)?.to_i64()).collect());
    numbers
        .ok_or_else(|| ir.error(op, format!("expects its {name} to be {count} dense elements of type i64")))
}

/// Whether `map` may stand in the place of `defaults[operand]` in a product of matrices, whose last loop is the sum.
fn is_variant(map: &AffineMap, defaults: &[AffineMap], operand: usize) -> bool {
    let default = &defaults[operand];
    let (Some(dims), Some(own)) = (map.as_projection(), default.as_projection()) else { return false };
    let is_batched = default.dims > 3;
    map.dims == default.dims
        && dims.iter().all(|dim| own.contains(dim))
        && match (operand, dims.len() == own.len()) {
            (2, _) if is_batched => map == default,
            (_, true) => !is_batched || dims[0] == 0,
            (2, false) => false,
            _ => {
                dims.contains(&(default.dims as usize - 1))
                    && own.iter().filter(|dim| dims.contains(dim)).eq(&dims)
            }
        }
}

/// The sum of products that its maps describe. A loop that does not index the output is summed over.
///
/// ```mlir
/// linalg.contract indexing_maps = [affine_map<(i, k) -> (k, i)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>]
///     ins(%matrix, %x : memref<8x4xf32>, memref<8xf32>) outs(%y : memref<4xf32>)
/// ```
#[op("linalg.contract")]
#[traits(SINGLE_BLOCK)]
#[implements(Syntax, Verify, Canonicalize, ConditionalEffects, Loops)]
pub struct Contract {
    #[effects(read)]
    inputs: Operands<Any>,
    #[effects(read, write)]
    outputs: Operands<Shaped>,
    indexing_maps: Property<Array>,
    #[default]
    cast: Property<Option<TypeFn>>,
    results: Outputs<Tensor>,
    region: Region,
}

impl Loops for Contract {
    fn input_count(&self, ir: &Body) -> usize {
        self.inputs(ir).len()
    }

    fn nest(&self, ir: &Body) -> Result<Nest> {
        let nest = Nest::of_maps(listed_maps(ir, **self, self.indexing_maps(ir))?);
        let picks: Option<Vec<_>> = nest.maps.iter().map(AffineMap::as_projection).collect();
        let Some([lhs, rhs, _]) = picks.as_deref() else {
            return Err(ir.error(*self, "expects three indexing maps that are projected permutations"));
        };
        let fits = |(dim, &is_summed): (usize, &bool)| !is_summed || lhs.contains(&dim) && rhs.contains(&dim);
        if !nest.is_reduction.contains(&true) || !nest.is_reduction.iter().enumerate().all(fits) {
            return Err(ir.error(*self, "expects a sum, over loops that index both inputs"));
        }
        Ok(nest)
    }
}

/// A function of the elements that its maps pick from the inputs. Without maps, all operands have one shape.
///
/// ```mlir
/// linalg.elementwise kind=#linalg.elementwise_kind<exp> ins(%x : memref<8xf32>) outs(%y : memref<8xf32>)
/// ```
#[op("linalg.elementwise")]
#[traits(SINGLE_BLOCK)]
#[implements(Syntax, Verify, Canonicalize, ConditionalEffects, Loops)]
pub struct Elementwise {
    #[effects(read)]
    inputs: Operands<Any>,
    #[effects(write)]
    outputs: Operands<Shaped>,
    kind: Property<ElementwiseKind>,
    #[default]
    indexing_maps: Property<Option<Array>>,
    results: Outputs<Tensor>,
    region: Region,
}

impl Elementwise {
    /// The maps that it has if it lists none.
    pub(super) fn default_maps(self, ir: &Body) -> Vec<AffineMap> {
        let rank = self.outputs(ir).first().map_or(0, |&output| shape(ir, ir.ty(output)).len());
        Nest::pointwise(rank, ir.operands(*self).len()).maps
    }
}

impl Loops for Elementwise {
    fn input_count(&self, ir: &Body) -> usize {
        self.inputs(ir).len()
    }

    fn nest(&self, ir: &Body) -> Result<Nest> {
        let arity = self.kind(ir).arity();
        if self.inputs(ir).len() != arity || self.outputs(ir).len() != 1 {
            return Err(ir.error(*self, format!("expects {arity} input(s) and one output")));
        }
        let pointwise = Nest::of_maps(self.default_maps(ir));
        match self.indexing_maps(ir) {
            Some(list) => Ok(Nest { maps: listed_maps(ir, **self, list)?, ..pointwise }),
            None => Ok(pointwise),
        }
    }
}

structured_hooks!(Contract, Elementwise);
