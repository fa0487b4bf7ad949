//! Loops and conditions.

use kopt_ir::accept::{Any, Index};
use kopt_ir::props::{Array, IndexInt};
use kopt_ir::text::{ImplicitTerminator, Syntax};
use kopt_ir::{
    AffineMap, AffineSet, Attr, Block, Body, Canonicalize, Op, Region, Result, Signedness, Speculation, Type,
    Value, Verify, op,
};

use super::ValueMap;
use super::scope::verify_operands;
use crate::interfaces::Loop;
use crate::lists::integers;
use crate::memref::AtomicKind;
use crate::scf::{expect_block, expect_yielded};

/// Ends a region, and hands values to the op around it.
#[op("affine.yield")]
#[format("attr-dict ($values^ `:` type($values))?")]
#[traits(PURE, RETURN)]
#[parent("affine.for", "affine.if", "affine.parallel")]
pub struct Yield {
    values: Operands<Any>,
}

/// Checks that `region` takes `args`, and yields the results of `op`.
fn verify_region(ir: &Body, op: Op, region: Region, args: &[Type]) -> Result<()> {
    let end: Yield = expect_block(ir, op, region, args)?;
    expect_yielded(ir, *end, end.values(ir), &ir.result_types(op))
}

/// An `scf.for` from the greatest result of one map to the least of another, in constant steps.
///
/// ```mlir
/// affine.for %i = 0 to min affine_map<()[s0] -> (s0, 64)>()[%n] step 2 {
///   affine.store %zero, %data[%i] : memref<?xf32>
/// }
/// ```
#[op("affine.for")]
#[family(ImplicitTerminator(Yield::DEF))]
#[traits(NO_EFFECT, SINGLE_BLOCK, STACK_SCOPE)]
#[implements(Syntax, Verify, Canonicalize, Speculation, Loop)]
pub struct For {
    lower_bound_operands: Operands<Index>,
    upper_bound_operands: Operands<Index>,
    inits: Operands<Any>,
    #[name("lowerBoundMap")]
    lower_bound_map: Property<AffineMap>,
    #[name("upperBoundMap")]
    upper_bound_map: Property<AffineMap>,
    step: Property<IndexInt>,
    results: Outputs<Any>,
    region: Region,
}

impl For {
    /// The block that each iteration runs. Its arguments are the induction variable and the carried values.
    pub fn body(self, ir: &Body) -> Block {
        ir.first_block(self.region(ir)).expect("a verified loop")
    }

    /// The lower bound and the upper one.
    pub fn bounds(self, ir: &Body) -> [ValueMap; 2] {
        [
            ValueMap::new(self.lower_bound_map(ir), self.lower_bound_operands(ir)),
            ValueMap::new(self.upper_bound_map(ir), self.upper_bound_operands(ir)),
        ]
    }

    fn constant_bounds(self, ir: &Body) -> [Option<i64>; 2] {
        [self.lower_bound_map(ir), self.upper_bound_map(ir)].map(|map| match &map.results[..] {
            [only] => only.as_constant(),
            _ => None,
        })
    }

    /// The first and the last value of the induction variable, or a number above the last, as far as they are known.
    pub(super) fn induction_range(self, ir: &Body) -> [Option<i64>; 2] {
        let [lower, upper] = self.constant_bounds(ir);
        let last = || {
            let below = upper?.checked_sub(1)?;
            below.checked_sub(below.checked_sub(lower.unwrap_or(below))? % self.step(ir))
        };
        [lower, last()]
    }
}

impl Verify for For {
    fn verify(self, ir: &Body) -> Result<()> {
        if self.step(ir) <= 0 {
            return Err(ir.error(self, "expects a positive step"));
        }
        for ValueMap { map, operands } in self.bounds(ir) {
            if map.results.is_empty() {
                return Err(ir.error(self, "expects each bound to have at least one result"));
            }
            verify_operands(ir, *self, &map, &operands)?;
        }
        let mut args = ir.result_types(*self);
        if ir.types(self.inits(ir)) != args {
            return Err(ir.error(self, "expects one result for each loop-carried value, of the same type"));
        }
        args.insert(0, Type::INDEX);
        verify_region(ir, *self, self.region(ir), &args)
    }
}

impl Speculation for For {
    fn is_speculatable(&self, ir: &Body) -> bool {
        self.step(ir) == 1
    }
}

impl Loop for For {
    fn trip_count(&self, ir: &Body) -> Option<u64> {
        let [lower, upper] = self.constant_bounds(ir);
        Some(upper?.max(lower?).abs_diff(lower?).div_ceil(self.step(ir) as u64))
    }
}

/// Runs its body, in any order, for each point of a box. Each result combines what all iterations yield.
///
/// ```mlir
/// %sum = affine.parallel (%i, %j) = (0, 0) to (symbol(%n), 4) reduce ("addf") -> (f32) {
///   %x = affine.load %data[%i, %j] : memref<?x4xf32>
///   affine.yield %x : f32
/// }
/// ```
#[op("affine.parallel")]
#[family(ImplicitTerminator(Yield::DEF))]
#[traits(PURE, SINGLE_BLOCK, STACK_SCOPE)]
#[implements(Syntax, Verify, Canonicalize, Loop)]
pub struct Parallel {
    /// The operands of the lower bounds, and then those of the upper bounds.
    inputs: Operands<Index>,
    /// For each result, the number of a kind of `memref.atomic_rmw`.
    reductions: Property<Array>,
    #[name("lowerBoundsMap")]
    lower_bounds_map: Property<AffineMap>,
    /// How many results of the map belong to each dimension.
    #[name("lowerBoundsGroups")]
    lower_bounds_groups: Property<Attr>,
    #[name("upperBoundsMap")]
    upper_bounds_map: Property<AffineMap>,
    #[name("upperBoundsGroups")]
    upper_bounds_groups: Property<Attr>,
    steps: Property<Array>,
    results: Outputs<Any>,
    region: Region,
}

impl Parallel {
    /// All lower bounds, and all upper ones.
    pub(super) fn all_bounds(self, ir: &Body) -> [ValueMap; 2] {
        let (lower, upper) = self.inputs(ir).split_at(self.lower_bounds_map(ir).inputs());
        [ValueMap::new(self.lower_bounds_map(ir), lower), ValueMap::new(self.upper_bounds_map(ir), upper)]
    }

    /// The lower bounds of each dimension, or the upper ones, unless the groups do not fit the map.
    fn grouped(self, ir: &Body, side: usize) -> Option<Vec<ValueMap>> {
        let all = &self.all_bounds(ir)[side];
        let groups = [self.lower_bounds_groups(ir), self.upper_bounds_groups(ir)][side].as_dense(ir)?;
        let rank = self.steps(ir).len();
        let mut rest = &all.map.results[..];
        let bounds = (0..rank).map(|dim| {
            let results = rest.split_off(..groups.element(ir, dim)?.to_u64()? as usize)?.to_vec();
            (!results.is_empty()).then(|| ValueMap::new(&AffineMap { results, ..all.map }, &all.operands))
        });
        let bounds: Vec<_> = bounds.collect::<Option<_>>()?;
        (rest.is_empty() && groups.ty.element_count(ir) == Some(rank as u64)).then_some(bounds)
    }

    /// The lower bound of each dimension, and the upper one of each.
    pub fn bounds(self, ir: &Body) -> [Vec<ValueMap>; 2] {
        [0, 1].map(|side| self.grouped(ir, side).expect("verified bounds"))
    }

    /// How each result combines values. A number that stands for no kind is left out.
    pub fn kinds(self, ir: &Body) -> Vec<AtomicKind> {
        let kind = |number: &Attr| AtomicKind::ALL.get(number.as_i64(ir)? as usize).copied();
        self.reductions(ir).iter().filter_map(kind).collect()
    }
}

impl Verify for Parallel {
    fn verify(self, ir: &Body) -> Result<()> {
        if self.lower_bounds_map(ir).inputs() + self.upper_bounds_map(ir).inputs() != self.inputs(ir).len() {
            return Err(ir.error(self, "expects an operand for each dimension and symbol of its bounds"));
        }
        if self.grouped(ir, 0).is_none() || self.grouped(ir, 1).is_none() {
            return Err(ir.error(self, "expects lower bounds and upper bounds for each step"));
        }
        if integers(ir, self.steps(ir)).is_none_or(|steps| steps.iter().any(|&step| step <= 0)) {
            return Err(ir.error(self, "expects positive steps"));
        }
        for ValueMap { map, operands } in self.all_bounds(ir) {
            verify_operands(ir, *self, &map, &operands)?;
        }
        let kinds = self.kinds(ir);
        if kinds.len() != self.reductions(ir).len() || kinds.len() != self.results(ir).len() {
            return Err(ir.error(self, "expects a valid reduction for each result"));
        }
        if !kinds.into_iter().zip(ir.result_types(*self)).all(|(kind, ty)| reduces(kind, ty)) {
            return Err(ir.error(self, "has a result whose type does not fit its reduction"));
        }
        verify_region(ir, *self, self.region(ir), &vec![Type::INDEX; self.steps(ir).len()])
    }
}

fn reduces(kind: AtomicKind, ty: Type) -> bool {
    match kind {
        AtomicKind::Assign => true,
        AtomicKind::MaxS | AtomicKind::MinS => ty.signedness() == Some(Signedness::Signed),
        AtomicKind::MaxU | AtomicKind::MinU => ty.signedness() == Some(Signedness::Unsigned),
        _ if kind.is_for_floats() => ty.is_float(),
        _ => ty.int_width().is_some(),
    }
}

impl Loop for Parallel {}

/// Runs its first region if the operands lie in a set, and else its second.
///
/// ```mlir
/// affine.if affine_set<(d0)[s0] : (s0 - d0 - 1 >= 0)>(%i)[%n] {
///   affine.store %zero, %data[%i] : memref<?xf32>
/// }
/// ```
#[op("affine.if")]
#[family(ImplicitTerminator(Yield::DEF))]
#[traits(PURE, SINGLE_BLOCK)]
#[implements(Syntax, Verify, Canonicalize)]
pub struct If {
    inputs: Operands<Index>,
    condition: Property<AffineSet>,
    results: Outputs<Any>,
    then_region: Region,
    else_region: Region,
}

impl If {
    /// The left sides of the constraints.
    pub fn constraints(self, ir: &Body) -> ValueMap {
        let AffineSet { dims, symbols, constraints } = self.condition(ir);
        let results = constraints.iter().map(|(expr, _)| expr.clone()).collect();
        ValueMap {
            map: AffineMap { dims: *dims, symbols: *symbols, results },
            operands: self.inputs(ir).into(),
        }
    }
}

impl Verify for If {
    fn verify(self, ir: &Body) -> Result<()> {
        let ValueMap { map, operands } = self.constraints(ir);
        verify_operands(ir, *self, &map, &operands)?;
        verify_region(ir, *self, self.then_region(ir), &[])?;
        if self.results(ir).is_empty() && ir.first_block(self.else_region(ir)).is_none() {
            return Ok(());
        }
        verify_region(ir, *self, self.else_region(ir), &[])
    }
}

/// What `block` yields, if it does nothing else.
pub(super) fn only_yielded(ir: &Body, block: Block) -> Option<&[Value]> {
    Some(ir.cast::<Yield>(ir.first_op(block)?)?.values(ir))
}
