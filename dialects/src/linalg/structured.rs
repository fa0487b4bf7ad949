//! Any op of the dialect as a `linalg.generic`.

use kopt_ir::{
    AffineMap, Block, Body, Context, Op, Result, Type, TypeKind, Value, Values, constraints, keyword_enum,
};

use super::{Index, Yield};
use crate::iteration::verify_maps;
use crate::scf::{expect_block, expect_yielded};

keyword_enum! {
    /// Whether the iterations along a dimension are independent, or accumulate into the same elements.
    pub enum IteratorType("linalg.iterator_type", Angled) { Parallel = "parallel", Reduction = "reduction" }
}

constraints! {
    pub Shaped "a ranked memref or tensor" = |cx, ty| is_shaped(cx, ty);
    pub Tensor "a ranked tensor" = |cx, ty| is_shaped(cx, ty) && ty.as_memref(cx).is_none();
}

pub(super) fn is_shaped(cx: &Context, ty: Type) -> bool {
    ty.shape(cx).is_some() && ty.as_vector(cx).is_none()
}

/// The sizes of an operand of type `ty`. A scalar or a vector has none: each iteration gets the whole of it.
pub(super) fn shape(cx: &Context, ty: Type) -> &[i64] {
    if is_shaped(cx, ty) { ty.shape(cx).unwrap_or_default() } else { &[] }
}

/// What an iteration gets of an operand of type `ty`.
pub(super) fn element(cx: &Context, ty: Type) -> Type {
    if is_shaped(cx, ty) { ty.element(cx).unwrap_or(ty) } else { ty }
}

/// The loops of an op.
pub struct Nest {
    /// For each operand, the map from the loops to its elements.
    pub maps: Vec<AffineMap>,
    /// For each loop, whether it is a reduction.
    pub is_reduction: Vec<bool>,
}

impl Nest {
    /// The nest in which a loop is a reduction if it does not index the last operand.
    pub(super) fn of_maps(maps: Vec<AffineMap>) -> Self {
        let mut is_reduction = vec![true; maps.last().map_or(0, |map| map.dims as usize)];
        for result in maps.last().iter().flat_map(|map| &map.results) {
            result.as_dim().into_iter().for_each(|dim| is_reduction[dim] = false);
        }
        Self { maps, is_reduction }
    }

    /// The nest that visits `count` operands of `rank` dimensions element by element.
    pub(super) fn pointwise(rank: usize, count: usize) -> Self {
        Self::of_maps(vec![AffineMap::projection(rank, 0..rank); count])
    }
}

/// What each op of the dialect says for itself.
pub trait Loops {
    /// How many of its operands are inputs. The others are outputs.
    fn input_count(&self, ir: &Body) -> usize;

    /// Its loops, or why it has none.
    fn nest(&self, ir: &Body) -> Result<Nest>;
}

/// The parts of a `linalg.generic`, or of an op that stands for one.
pub struct Structured {
    /// The op.
    pub op: Op,
    /// Its inputs, and then its outputs.
    pub operands: Values,
    /// How many are inputs.
    pub inputs: usize,
    /// For each operand, the map from the loops to its elements.
    pub maps: Vec<AffineMap>,
    /// For each loop, whether it is a reduction.
    pub is_reduction: Vec<bool>,
}

impl Structured {
    /// The parts of `op`, if it is such an op and has loops.
    pub fn of(ir: &Body, op: Op) -> Option<Self> {
        let loops = Self::loops(ir, op)?;
        let Nest { maps, is_reduction } = loops.nest(ir).ok()?;
        Some(Self { op, operands: ir.operands(op).into(), inputs: loops.input_count(ir), maps, is_reduction })
    }

    fn loops(ir: &Body, op: Op) -> Option<Box<dyn Loops>> {
        if ir.regions(op).is_empty() { None } else { ir.interface::<dyn Loops>(op) }
    }

    /// Whether `op` is such an op. It need not be valid.
    pub(super) fn is(ir: &Body, op: Op) -> bool {
        Self::loops(ir, op).is_some()
    }

    /// The operands that it writes.
    pub fn outputs(&self) -> &[Value] {
        &self.operands[self.inputs..]
    }

    /// Whether it works on memory rather than on tensors.
    pub fn is_on_memrefs(&self, ir: &Body) -> bool {
        !self.operands.iter().any(|&operand| is_tensor(ir, operand))
    }

    /// The block that each iteration runs. It takes an element of each operand, and yields one of each output.
    pub fn body(&self, ir: &Body) -> Block {
        ir.first_block(ir.regions(self.op)[0]).expect("a verified region")
    }
}

fn is_tensor(ir: &Body, value: Value) -> bool {
    matches!(ir.ty(value).kind(ir), TypeKind::Tensor(_))
}

/// Where upstream caches the maps of a named op. Only the generic syntax shows it.
pub(super) const MEMOIZED_MAPS: &str = "linalg.memoized_indexing_maps";

/// What holds for every op that has [`Loops`].
pub(super) fn verify(ir: &Body, op: Op, loops: &dyn Loops) -> Result<()> {
    let operands = ir.operands(op);
    let outputs = ir.types(&operands[loops.input_count(ir)..]);
    let on_tensors = operands.iter().any(|&operand| is_tensor(ir, operand));
    let is_mixed = on_tensors && operands.iter().any(|&operand| ir.ty(operand).as_memref(ir).is_some());
    if is_mixed
        || operands
            .iter()
            .any(|&operand| ir.ty(operand).element(ir).is_some() && ir.ty(operand).shape(ir).is_none())
    {
        return Err(ir.error(op, "expects either ranked tensors or ranked memrefs"));
    }
    if *ir.result_types(op) != *(if on_tensors { &outputs[..] } else { &[] }) {
        return Err(ir.error(op, "expects a result of the type of each output that is a tensor"));
    }
    let Nest { maps, is_reduction } = loops.nest(ir)?;
    if let Some(list) = ir.attr(op, MEMOIZED_MAPS).and_then(|list| list.as_array(ir))
        && super::generic::listed_maps(ir, op, list)? != maps
    {
        return Err(ir.error(op, format!("expects '{MEMOIZED_MAPS}' to be the maps that it stands for")));
    }
    let shapes: Vec<_> = operands.iter().map(|&operand| shape(ir, ir.ty(operand))).collect();
    verify_maps(ir, op, is_reduction.len(), &maps, &shapes)?;
    let elements: Vec<_> = operands.iter().map(|&operand| element(ir, ir.ty(operand))).collect();
    let end: Yield = expect_block(ir, op, ir.regions(op)[0], &elements)?;
    expect_yielded(ir, *end, end.values(ir), &elements[loops.input_count(ir)..])?;
    let mut indices = ir.ops(ir.block_of(*end)).filter_map(|inner| ir.cast::<Index>(inner));
    match indices.find(|index| index.dim(ir) >= is_reduction.len() as u64) {
        Some(index) => Err(ir.error(index, format!("expects a dimension below {}", is_reduction.len()))),
        None => Ok(()),
    }
}

/// Implements the hooks that all ops with [`Loops`] share.
macro_rules! structured_hooks {
    ($($op:ty),*) => {$(
        impl kopt_ir::Verify for $op {
            fn verify(self, ir: &kopt_ir::Body) -> kopt_ir::Result<()> {
                $crate::linalg::structured::verify(ir, *self, &self)
            }
        }

        impl kopt_ir::Canonicalize for $op {
            fn canonicalize(self, b: &mut kopt_ir::Builder) -> bool {
                $crate::linalg::patterns::canonicalize(*self, b)
            }
        }

        impl kopt_ir::ConditionalEffects for $op {
            fn effects(&self, ir: &kopt_ir::Body) -> kopt_ir::Effects {
                if ir.results(**self).is_empty() { Self::DEF.effects } else { kopt_ir::Effects::empty() }
            }
        }
    )*};
}
pub(super) use structured_hooks;
