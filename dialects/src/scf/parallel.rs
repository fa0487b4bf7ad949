//! The loop whose iterations may run in any order, and its reductions.

use kopt_ir::accept::{Any, Index};
use kopt_ir::text::{ImplicitTerminator, Syntax};
use kopt_ir::{Attr, Block, Body, Canonicalize, Op, Result, Type, Verify, op};

use super::{block_of, expect_block, expect_yielded};
use crate::interfaces::Loop;

/// Runs its body, in any order, for each point of a box. Each result is its initial value combined
/// with what every iteration hands to the `scf.reduce` that ends the body.
///
/// ```mlir
/// %sum = scf.parallel (%i) = (%zero) to (%n) step (%one) init (%start) -> f32 {
///   %x = memref.load %data[%i] : memref<?xf32>
///   scf.reduce(%x : f32) {
///   ^bb0(%a: f32, %b: f32):
///     %both = arith.addf %a, %b : f32
///     scf.reduce.return %both : f32
///   }
/// }
/// ```
#[op("scf.parallel")]
#[family(ImplicitTerminator(Reduce::DEF))]
#[traits(NO_EFFECT, SINGLE_BLOCK, STACK_SCOPE)]
#[implements(Syntax, Verify, Canonicalize, Loop)]
pub struct Parallel {
    lower_bounds: Operands<Index>,
    upper_bounds: Operands<Index>,
    steps: Operands<Index>,
    inits: Operands<Any>,
    results: Outputs<Any>,
    region: Region,
}

impl Parallel {
    /// The block that each iteration runs; its arguments are the coordinates.
    pub fn body(self, ir: &Body) -> Block {
        block_of(ir, self.region(ir))
    }

    /// The op that ends the body.
    pub fn reduce(self, ir: &Body) -> Reduce {
        ir.cast(ir.terminator(self.body(ir))).expect("a verified loop")
    }
}

impl Verify for Parallel {
    fn verify(self, ir: &Body) -> Result<()> {
        let rank = self.steps(ir).len();
        if rank == 0 || self.lower_bounds(ir).len() != rank || self.upper_bounds(ir).len() != rank {
            return Err(
                ir.error(self, "needs as many lower bounds and upper bounds as steps, and at least one")
            );
        }
        if self.steps(ir).iter().any(|&step| ir.const_i64(step).is_some_and(|step| step <= 0)) {
            return Err(ir.error(self, "constant step operand must be positive"));
        }
        let results = ir.result_types(*self);
        if ir.types(self.inits(ir)) != results {
            return Err(ir.error(self, "expects one result for each initial value, of the same type"));
        }
        let end: Reduce = expect_block(ir, *self, self.region(ir), &vec![Type::INDEX; rank])?;
        expect_yielded(ir, *end, end.values(ir), &results)
    }
}

impl Loop for Parallel {}

/// Ends the body of an `scf.parallel`. For each value, a region says how two such values combine.
#[op("scf.reduce")]
#[traits(PURE, TERMINATOR, SINGLE_BLOCK)]
#[implements(Syntax, Verify)]
#[parent("scf.parallel")]
pub struct Reduce {
    values: Operands<Any>,
    reductions: Regions,
}

impl Verify for Reduce {
    fn verify(self, ir: &Body) -> Result<()> {
        if self.values(ir).len() != self.reductions(ir).len() {
            return Err(ir.error(self, "expects one region for each value"));
        }
        self.values(ir).iter().zip(self.reductions(ir)).try_for_each(|(&value, &region)| {
            let end: ReduceReturn = expect_block(ir, *self, region, &[ir.ty(value); 2])?;
            expect_yielded(ir, *end, &[end.value(ir)], &[ir.ty(value)])
        })
    }
}

/// Ends a region of an `scf.reduce` with the combined value.
#[op("scf.reduce.return")]
#[format("$value attr-dict `:` type($value)")]
#[traits(PURE, RETURN)]
#[parent("scf.reduce")]
pub struct ReduceReturn {
    value: Operand<Any>,
}

/// The name of the list that says which part of a device runs each dimension of a parallel loop.
pub const MAPPING: &str = "mapping";

/// The [`MAPPING`] of `op`, if that is an `scf.forall` or `scf.parallel` which has one.
pub fn mapping(ir: &Body, op: Op) -> Option<&[Attr]> {
    if !ir.is::<Parallel>(op) && !ir.is::<super::Forall>(op) {
        return None;
    }
    ir.named_attr(op, MAPPING)?.as_array(ir).filter(|entries| !entries.is_empty())
}
