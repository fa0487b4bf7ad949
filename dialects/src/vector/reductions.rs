//! Products and reductions along dimensions. Floats are combined in row-major order, the accumulator first.

use kopt_ir::accept::{Any, Vector};
use kopt_ir::props::{Array, Bool, I64Array};
use kopt_ir::text::{Hints, NameHints, ParsedOp, Parser, Printer, Syntax};
use kopt_ir::{
    AffineMap, Body, Builder, Canonicalize, Op, Point, Result, Rewrite, Signedness, Type, Value, Verify,
    keyword_enum, op,
};

use super::lanes::expect_same_element;
use super::shape::{Dims, UNIT, dims_of, dims_of_type, vector_type};
use super::{CombiningKind, Extract, Mask, ShapeCast, shape_of};
use crate::iteration::{parse_traits, print_traits, property_names, reductions, size_sources, verify_maps};
use crate::lists::affine_maps;
use crate::{Build, arith};

keyword_enum! {
    /// Whether the iterations along a dimension of `vector.contract` go to different lanes, or are combined.
    pub enum IteratorType("vector.iterator_type", Angled) { Parallel = "parallel", Reduction = "reduction" }
}

pub(super) fn expect_kind(ir: &Body, op: Op, kind: CombiningKind, result: Value) -> Result<()> {
    if kind.applies_to(ir.ty(result).scalar(ir)) {
        return Ok(());
    }
    Err(ir.error(op, format!("kind '{}' does not apply to the element type", kind.keyword())))
}

/// For each point of a box, combines the product of a lane of `lhs` and one of `rhs` into a lane of `acc`. The maps
/// say which. Narrower operands are extended first, integers with their sign, and a product and a sum may fuse.
///
/// ```mlir
/// %c = vector.contract {
///   indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
///   iterator_types = ["parallel", "reduction"]
/// } %matrix, %x, %y : vector<2x4xf32>, vector<4xf32> into vector<2xf32>
/// ```
#[op("vector.contract")]
#[traits(PURE)]
#[implements(Syntax, Verify, Canonicalize)]
pub struct Contract {
    lhs: Operand<Vector>,
    rhs: Operand<Vector>,
    acc: Operand<Any>,
    indexing_maps: Property<Array>,
    iterator_types: Property<Array>,
    #[default(CombiningKind::Add)]
    kind: Property<CombiningKind>,
    #[same_type(acc)]
    result: Output<Any>,
}

impl Contract {
    /// The map into each operand.
    pub fn maps(self, ir: &Body) -> Vec<AffineMap> {
        affine_maps(ir, self.indexing_maps(ir)).unwrap_or_default()
    }

    pub(super) fn iteration_dims(self, ir: &Body) -> Dims {
        let sources = size_sources(self.iterator_types(ir).len(), &self.maps(ir)).expect("verified maps");
        sources.into_iter().map(|(operand, dim)| dims_of(ir, ir.operands(*self)[operand])[dim]).collect()
    }

    /// The sizes of the box.
    pub fn iteration_shape(self, ir: &Body) -> Vec<i64> {
        self.iteration_dims(ir).into_iter().map(|(size, _)| size).collect()
    }
}

impl Verify for Contract {
    fn verify(self, ir: &Body) -> Result<()> {
        let is_reduced = reductions(ir, self.iterator_types(ir), IteratorType::DEF).ok_or_else(|| {
            ir.error(self, "expects each iterator type to be \"parallel\" or \"reduction\"")
        })?;
        let maps = self.maps(ir);
        let shapes: Vec<_> = ir.operands(*self).iter().map(|&operand| shape_of(ir, operand)).collect();
        verify_maps(ir, *self, is_reduced.len(), &maps, &shapes)?;
        let picks: Option<Vec<_>> = maps.iter().map(AffineMap::as_projection).collect();
        let picks =
            picks.ok_or_else(|| ir.error(self, "expects each indexing map to be a projected permutation"))?;
        let indexes = |operand: usize, dim| picks[operand].contains(&dim);
        let mut dims = 0..is_reduced.len();
        let problem = if !dims.clone().any(|dim| is_reduced[dim] && indexes(0, dim) && indexes(1, dim)) {
            "expected at least one contracting dimension pair"
        } else if !dims.clone().all(|dim| indexes(0, dim) || indexes(1, dim)) {
            "expected all dimensions to be either a LHS or a RHS dimension"
        } else if dims.any(|dim| !is_reduced[dim] && !indexes(2, dim))
            || shapes[2].is_empty() && ir.ty(self.acc(ir)).as_vector(ir).is_some()
        {
            "invalid accumulator/result vector shape"
        } else if ir.ty(self.lhs(ir)).scalar(ir).signedness().is_some_and(|sign| sign != Signedness::Signless)
        {
            "only supports signless integer types"
        } else {
            expect_same_element(ir, *self, self.lhs(ir), self.rhs(ir))?;
            return expect_kind(ir, *self, self.kind(ir), self.result(ir));
        };
        Err(ir.error(self, problem))
    }
}

impl Canonicalize for Contract {
    /// A sum that starts at zero, and to which something is then added, may start at that.
    fn canonicalize(self, b: &mut Builder) -> bool {
        b.apply(self, |op, ir| {
            let used = ir.single_use(op.result(ir))?;
            let sum = ir.user(used);
            let is_sum = ir.is::<arith::AddI>(sum) || ir.is::<arith::AddF>(sum);
            let starts_at_zero = ir.constant(op.acc(ir))?.splat_bits(ir)?.is_zero();
            (is_sum && starts_at_zero && op.kind(ir) == CombiningKind::Add).then_some(
                move |b: &mut Builder| {
                    let other = b.operands(sum)[1 - b.use_position(used)];
                    b.insert(*op, Point::Before(sum));
                    b.set_operand(*op, 2, other);
                    b.replace(sum, &[op.result(b)]);
                },
            )
        })
    }
}

impl Syntax for Contract {
    fn parse(p: &mut Parser, op: &mut ParsedOp) -> Result<()> {
        parse_traits(p, op, IteratorType::DEF)?;
        let names = p.operands()?;
        p.attr_dict(op)?;
        let types = [p.enclosed(":", ",", Parser::ty)?, p.enclosed("", "into", Parser::ty)?, p.ty()?];
        for (field, value) in ["lhs", "rhs", "acc"].into_iter().zip(p.resolve_all(&names, &types)?) {
            op.add_operands(field, &[value]);
        }
        op.results.push(types[2]);
        Ok(())
    }

    fn print(self, ir: &Body, p: &mut Printer) {
        print_traits(ir, p, *self);
        p.text(" ");
        p.values(ir.operands(*self));
        p.attr_dict(ir, self, &property_names(ir, *self));
        p.text(" : ");
        p.value_types(ir, &[self.lhs(ir), self.rhs(ir)]);
        p.text(" into ");
        p.ty(ir.ty(self.result(ir)));
    }
}

/// The product of each lane of `lhs` with each of `rhs`, or with the scalar `rhs`, combined with `acc` if there is
/// one. A product and a sum of floats are rounded once.
///
/// ```mlir
/// %table = vector.outerproduct %column, %row, %sums : vector<4xf32>, vector<8xf32>
/// ```
#[op("vector.outerproduct")]
#[traits(PURE)]
#[implements(Syntax, Verify)]
pub struct OuterProduct {
    lhs: Operand<Vector>,
    rhs: Operand<Any>,
    #[same_type(result)]
    acc: OptionalOperand<Vector>,
    #[default(CombiningKind::Add)]
    kind: Property<CombiningKind>,
    result: Output<Vector>,
}

impl Verify for OuterProduct {
    fn verify(self, ir: &Body) -> Result<()> {
        let rows = dims_of(ir, self.lhs(ir));
        let columns = dims_of(ir, self.rhs(ir));
        let rank = usize::from(ir.ty(self.rhs(ir)).as_vector(ir).is_some());
        if rows.len() != 1
            || columns.len() != rank
            || [&rows[..], &columns].concat() != *dims_of(ir, self.result(ir))
        {
            return Err(
                ir.error(self, "expects operands of one dimension, and a result with those dimensions")
            );
        }
        if let (&[(_, true)], &[(_, false)]) = (&rows[..], &columns[..]) {
            return Err(ir.error(self, "expected either both or only #2 operand dim to be scalable"));
        }
        expect_same_element(ir, *self, self.lhs(ir), self.result(ir))?;
        expect_same_element(ir, *self, self.rhs(ir), self.result(ir))?;
        expect_kind(ir, *self, self.kind(ir), self.result(ir))
    }
}

impl Syntax for OuterProduct {
    fn parse(p: &mut Parser, op: &mut ParsedOp) -> Result<()> {
        let cx = p.cx();
        let names = p.operands()?;
        p.attr_dict(op)?;
        let lhs = p.enclosed(":", ",", Parser::ty)?;
        let rhs = p.ty()?;
        if lhs.as_vector(cx).is_none() {
            return Err(op.error("expected vector type for operand #1"));
        }
        let result =
            vector_type(cx, &[&dims_of_type(cx, lhs)[..], &dims_of_type(cx, rhs)].concat(), lhs.scalar(cx));
        let values = p.resolve_all(&names, &[lhs, rhs, result][..names.len().clamp(2, 3)])?;
        for (field, value) in ["lhs", "rhs", "acc"].into_iter().zip(values) {
            op.add_operands(field, &[value]);
        }
        op.results.push(result);
        Ok(())
    }

    fn print(self, ir: &Body, p: &mut Printer) {
        p.text(" ");
        p.values(ir.operands(*self));
        if self.acc(ir).is_some() && ir.attrs(*self).is_none() {
            print_traits(ir, p, *self);
        } else {
            p.attr_dict(ir, self, &[]);
        }
        p.text(" : ");
        p.value_types(ir, &[self.lhs(ir), self.rhs(ir)]);
    }
}

/// Combines `acc` with the lanes along the dimensions that are listed.
///
/// ```mlir
/// %sums = vector.multi_reduction <add>, %v, %zeros [1] : vector<4x8xf32> to vector<4xf32>
/// ```
#[op("vector.multi_reduction")]
#[format(
    "` ` `<` $kind `>` `,` $source `,` $acc attr-dict $reduction_dims `:` type($source) `to` type($result)"
)]
#[traits(PURE)]
#[implements(Verify, Canonicalize)]
pub struct MultiReduction {
    kind: Property<CombiningKind>,
    source: Operand<Vector>,
    #[same_type(result)]
    acc: Operand<Any>,
    reduction_dims: Property<I64Array>,
    result: Output<Any>,
}

impl MultiReduction {
    /// The dimensions of the source that the result has.
    pub fn kept_dims(self, ir: &Body) -> Vec<usize> {
        let rank = shape_of(ir, self.source(ir)).len();
        (0..rank).filter(|&dim| !self.reduction_dims(ir).contains(&(dim as i64))).collect()
    }
}

impl Verify for MultiReduction {
    fn verify(self, ir: &Body) -> Result<()> {
        let all = dims_of(ir, self.source(ir));
        let kept: Dims = self.kept_dims(ir).into_iter().map(|dim| all[dim]).collect();
        let element = ir.ty(self.source(ir)).scalar(ir);
        let wanted = if kept.is_empty() { element } else { vector_type(ir, &kept, element) };
        if all.is_empty() || ir.ty(self.result(ir)) != wanted {
            return Err(ir.error(self, format!("expects a result of type '{}'", wanted.display(ir))));
        }
        Ok(())
    }
}

/// The `vector.mask` around `op` and its mask, or else `op` itself.
pub(super) fn with_mask(ir: &Body, op: Op) -> (Op, Option<Value>) {
    match ir.parent_op(op).and_then(|parent| ir.cast::<Mask>(parent)) {
        Some(around) => (*around, Some(around.mask(ir))),
        None => (op, None),
    }
}

impl Canonicalize for MultiReduction {
    fn canonicalize(self, b: &mut Builder) -> bool {
        b.apply(self, along_unit_dims)
    }
}

/// Along dimensions of one lane, there is one value to combine.
fn along_unit_dims(op: MultiReduction, ir: &Body) -> Option<impl Rewrite + use<>> {
    let source = op.source(ir);
    let kept = op.kept_dims(ir);
    let ty = ir.ty(op.result(ir));
    let is_trivial =
        dims_of(ir, source).into_iter().enumerate().all(|(dim, size)| size == UNIT || kept.contains(&dim));
    (is_trivial && op.kind(ir).applies_to(ty.scalar(ir))).then_some(move |b: &mut Builder| {
        let (whole, mask) = with_mask(b, *op);
        let acc = op.acc(b);
        b.point = Point::Before(whole);
        let mask = mask.map(|mask| squeeze(b, mask, ty.with_scalar(b, Type::I1)));
        let lanes = squeeze(b, source, ty);
        let total = op.kind(b).combine(b, acc, lanes);
        let total = mask.map_or(total, |mask| b.select(mask, total, acc));
        b.replace(whole, &[total]);
    })
}

/// The lanes of `vector` as the scalar or vector `ty`, which has as many.
pub(super) fn squeeze(b: &mut Builder, vector: Value, ty: Type) -> Value {
    match ty.as_vector(b) {
        Some(_) => ShapeCast::build(b, vector, ty),
        None => Extract::at(b, vector, &vec![0; shape_of(b, vector).len()]),
    }
}

/// The running totals along one dimension, and the last of them. An exclusive scan starts with `initial_value` and
/// leaves each lane's own value out; an inclusive one starts with the first lane.
///
/// ```mlir
/// %totals, %last = vector.scan <add>, %v, %zeros {inclusive = true, reduction_dim = 1 : i64}
///     : vector<4x8xf32>, vector<4xf32>
/// ```
#[op("vector.scan")]
#[format(
    "` ` `<` $kind `>` `,` $source `,` $initial_value attr-dict `:` type($source) `,` type($initial_value)"
)]
#[traits(PURE)]
#[implements(Verify, NameHints)]
pub struct Scan {
    kind: Property<CombiningKind>,
    source: Operand<Vector>,
    initial_value: Operand<Vector>,
    reduction_dim: Property<u64>,
    inclusive: Property<Bool>,
    #[same_type(source)]
    dest: Output<Vector>,
    #[same_type(initial_value)]
    accumulated_value: Output<Vector>,
}

impl NameHints for Scan {
    fn name_hints(&self, ir: &Body, hints: &mut Hints) {
        hints.name(self.dest(ir), "dest");
        hints.name(self.accumulated_value(ir), "accumulated_value");
    }
}

impl Verify for Scan {
    fn verify(self, ir: &Body) -> Result<()> {
        let mut others = shape_of(ir, self.source(ir)).to_vec();
        if self.reduction_dim(ir) >= others.len() as u64 {
            return Err(
                ir.error(self, format!("expects its reduction dimension to be less than {}", others.len()))
            );
        }
        others.remove(self.reduction_dim(ir) as usize);
        if others != shape_of(ir, self.initial_value(ir)) {
            return Err(ir.error(self, "expects an initial value with the other dimensions of its source"));
        }
        expect_same_element(ir, *self, self.source(ir), self.initial_value(ir))?;
        expect_kind(ir, *self, self.kind(ir), self.dest(ir))
    }
}
