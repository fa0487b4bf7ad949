//! Vectors of `i1` that switch lanes off.

use kopt_ir::accept::{Any, Index};
use kopt_ir::props::I64Array;
use kopt_ir::text::{ImplicitTerminator, ParsedOp, Parser, Printer, Syntax};
use kopt_ir::{
    ApInt, Attr, Body, Builder, Canonicalize, Fold, Folded, Op, Result, Rewrite, Type, Value, Values, Verify,
    constraints, op,
};

use super::shape::{Dims, UNIT, dims_of, vector_type};
use super::{Contract, Gather, MultiReduction, OuterProduct, Reduction, Transfer};
use crate::Build;
use crate::scf::{expect_block, expect_yielded, replace_with_region};

constraints! {
    pub Bools "a vector of i1" = |cx, ty| ty.as_vector(cx).is_some_and(|vector| vector.element == Type::I1);
    pub LaneMask "a vector of i1 with at least one dimension" =
        |cx, ty| ty.as_vector(cx).is_some_and(|vector| vector.element == Type::I1 && !vector.shape.is_empty());
}

/// The mask that is set where each coordinate is below its operand, which is signed.
///
/// ```mlir
/// %mask = vector.create_mask %rows, %columns : vector<4x8xi1>
/// ```
#[op("vector.create_mask")]
#[format("$sizes attr-dict `:` type($result)")]
#[traits(PURE)]
#[implements(Verify, Canonicalize)]
pub struct CreateMask {
    sizes: Operands<Index>,
    result: Output<Bools>,
}

/// `vector.create_mask` of constants.
///
/// ```mlir
/// %mask = vector.constant_mask [3, 2] : vector<4x8xi1>
/// ```
#[op("vector.constant_mask")]
#[format("$sizes attr-dict `:` type($result)")]
#[traits(PURE)]
#[implements(Verify, Fold)]
pub struct ConstantMask {
    #[name("mask_dim_sizes")]
    sizes: Property<I64Array>,
    result: Output<Bools>,
}

/// The dimensions of `mask`. A vector without any counts as one of one lane.
fn mask_dims(ir: &Body, mask: Value) -> Dims {
    let mut dims = dims_of(ir, mask);
    dims.resize(dims.len().max(1), UNIT);
    dims
}

impl Verify for CreateMask {
    fn verify(self, ir: &Body) -> Result<()> {
        if self.sizes(ir).len() == mask_dims(ir, self.result(ir)).len() {
            return Ok(());
        }
        Err(ir.error(self, "must specify an operand for each result vector dimension"))
    }
}

impl Verify for ConstantMask {
    fn verify(self, ir: &Body) -> Result<()> {
        let sizes = self.sizes(ir);
        let dims = mask_dims(ir, self.result(ir));
        let fits = |(&size, &(most, is_scalable)): (&i64, &(i64, bool))| {
            size == 0 || size == most || !is_scalable && (0..most).contains(&size)
        };
        if sizes.len() != dims.len() || !sizes.iter().zip(&dims).all(fits) {
            return Err(
                ir.error(self, "expects a size within each dimension, and all or none of a scalable one")
            );
        }
        if sizes.contains(&0) && sizes.iter().any(|&size| size != 0) {
            return Err(ir.error(self, "expects all sizes to be zero if one is"));
        }
        Ok(())
    }
}

/// Makes the `vector.constant_mask` of type `ty` that is set below `sizes`, which may lie outside it.
pub(super) fn constant_mask(b: &mut Builder, sizes: &[i64], ty: Type) -> Value {
    let most = ty.shape(b).unwrap_or_default().iter().chain(&[1]);
    let is_empty = sizes.iter().any(|&size| size <= 0);
    let sizes: Vec<_> =
        sizes.iter().zip(most).map(|(&size, &most)| if is_empty { 0 } else { size.min(most) }).collect();
    ConstantMask::build(b, &sizes, ty)
}

/// The value of all lanes of `mask`, if it is known that they have one.
pub(super) fn uniform_value(ir: &Body, mask: Value) -> Option<bool> {
    if let Some(made) = ir.def::<CreateMask>(mask) {
        return made.sizes(ir).iter().any(|&size| matches!(ir.const_i64(size), Some(..=0))).then_some(false);
    }
    let Some(made) = ir.def::<ConstantMask>(mask) else {
        return Some(ir.constant(mask)?.splat_bits(ir)?.is_one());
    };
    let is_full = made.sizes(ir).iter().zip(mask_dims(ir, mask)).all(|(&size, (most, _))| size == most);
    (is_full || made.sizes(ir).contains(&0)).then_some(is_full)
}

impl Fold for ConstantMask {
    fn fold(self, ir: &Body, _: &[Option<Attr>]) -> Option<Folded> {
        let value = uniform_value(ir, self.result(ir))?;
        Some(Attr::splat(ir, ir.ty(self.result(ir)), ApInt::from_u64(1, value.into())).into())
    }
}

impl Canonicalize for CreateMask {
    fn canonicalize(self, b: &mut Builder) -> bool {
        b.apply(self, |op, ir| {
            let known = |(&size, (_, is_scalable)): (&Value, (i64, bool))| match ir.const_i64(size)? {
                0.. if is_scalable => None,
                size => Some(size),
            };
            let sizes = op.sizes(ir).iter().zip(mask_dims(ir, op.result(ir))).map(known);
            let sizes: Vec<_> = sizes.collect::<Option<_>>()?;
            Some(move |b: &mut Builder| {
                let mask = constant_mask(b, &sizes, b.ty(op.result(b)));
                b.replace(op, &[mask]);
            })
        })
    }
}

/// Runs the one op in its region on the lanes that `mask` has set. The mask has the shape of that op's iterations.
/// Other lanes of a read are its padding, or `passthru`; in a reduction they take no part.
///
/// ```mlir
/// %sum = vector.mask %mask { vector.reduction <add>, %v : vector<8xf32> into f32 } : vector<8xi1> -> f32
/// ```
#[op("vector.mask")]
#[family(ImplicitTerminator(Yield::DEF))]
#[traits(PURE, SINGLE_BLOCK)]
#[implements(Syntax, Verify, Canonicalize)]
pub struct Mask {
    mask: Operand<LaneMask>,
    passthru: OptionalOperand<Any>,
    results: Outputs<Any>,
    region: Region,
}

/// Ends the region of a `vector.mask` with its results.
#[op("vector.yield")]
#[format("attr-dict ($values^ `:` type($values))?")]
#[traits(PURE, RETURN)]
pub struct Yield {
    values: Operands<Any>,
}

/// Whether `op` is what a `vector.mask` holds. It then means something else than it does elsewhere.
pub fn is_masked(ir: &Body, op: Op) -> bool {
    ir.parent_op(op).is_some_and(|parent| ir.is::<Mask>(parent))
}

impl Mask {
    fn first_op(self, ir: &Body) -> Op {
        ir.first_block(self.region(ir)).and_then(|block| ir.first_op(block)).expect("a verified mask")
    }

    /// The op that it holds, unless it only yields values.
    pub fn masked_op(self, ir: &Body) -> Option<Op> {
        let first = self.first_op(ir);
        ir.next_op(first).map(|_| first)
    }

    /// The results of a mask that holds no op.
    pub fn build_selection(self, b: &mut Builder) -> Values {
        let yielded = Values::from_slice(b.operands(self.first_op(b)));
        let Some(passthru) = self.passthru(b) else { return yielded };
        let mask = self.mask(b);
        yielded.into_iter().map(|value| b.select(mask, value, passthru)).collect()
    }
}

/// The dimensions of the mask that `op` takes, if it can be masked.
fn iteration_dims(ir: &Body, op: Op) -> Option<Dims> {
    Some(if let Some(transfer) = Transfer::of(ir, op) {
        transfer.mask_dims(ir)
    } else if let Some(contract) = ir.cast::<Contract>(op) {
        contract.iteration_dims(ir)
    } else if ir.is::<Reduction>(op) || ir.is::<MultiReduction>(op) {
        dims_of(ir, ir.operands(op)[0])
    } else if ir.is::<OuterProduct>(op) || ir.is::<Gather>(op) {
        dims_of(ir, ir.result(op))
    } else {
        return None;
    })
}

impl Verify for Mask {
    fn verify(self, ir: &Body) -> Result<()> {
        let end: Yield = expect_block(ir, *self, self.region(ir), &[])?;
        let results = ir.result_types(*self);
        expect_yielded(ir, *end, end.values(ir), &results)?;
        let masked = self.masked_op(ir);
        let dims = match masked {
            None => results.first().map(|_| dims_of(ir, self.results(ir).at(0))),
            Some(op) if ir.next_op(op) != Some(*end) => {
                return Err(ir.error(self, "expects only one operation to mask"));
            }
            Some(op) if *ir.results(op).to_vec() != *end.values(ir) => {
                return Err(ir.error(self, "expects the results of the masked operation to be yielded"));
            }
            Some(op) => Some(iteration_dims(ir, op).ok_or_else(|| ir.error(op, "cannot be masked"))?),
        };
        let wanted = dims.map(|dims| vector_type(ir, &dims, Type::I1));
        if let Some(wanted) = wanted
            && wanted != ir.ty(self.mask(ir))
            && (masked.is_some() || self.passthru(ir).is_some())
        {
            return Err(ir.error(self, format!("expects a '{}' mask", wanted.display(ir))));
        }
        match self.passthru(ir) {
            Some(passthru)
                if *results != [ir.ty(passthru)] || masked.is_some_and(|op| !ir.is::<Gather>(op)) =>
            {
                Err(ir.error(self, "takes a passthru only for a gather, and of the type of its result"))
            }
            _ => Ok(()),
        }
    }
}

impl Canonicalize for Mask {
    fn canonicalize(self, b: &mut Builder) -> bool {
        b.apply(self, holds_nothing) || b.apply(self, every_lane_set)
    }
}

fn holds_nothing(op: Mask, ir: &Body) -> Option<impl Rewrite + use<>> {
    op.masked_op(ir).is_none().then_some(move |b: &mut Builder| {
        let results = op.build_selection(b);
        b.replace(op, &results);
    })
}

fn every_lane_set(op: Mask, ir: &Body) -> Option<impl Rewrite + use<>> {
    let region = op.region(ir);
    uniform_value(ir, op.mask(ir))?.then_some(move |b: &mut Builder| replace_with_region(b, *op, region, &[]))
}

impl Syntax for Mask {
    fn parse(p: &mut Parser, op: &mut ParsedOp) -> Result<()> {
        let mask = p.operand()?;
        let passthru = if p.eat(",") { Some(p.operand()?) } else { None };
        p.region_of_one_op(op)?;
        p.attr_dict(op)?;
        let ty = p.enclosed(":", "", Parser::ty)?;
        op.add_operands("mask", &[p.resolve(mask, ty)?]);
        if p.eat("->") {
            op.results.extend(if p.at("(") { p.paren_types()? } else { p.types()? });
        }
        if let Some(passthru) = passthru {
            let &ty = op.results.first().ok_or_else(|| op.error("expects a result if it has a passthru"))?;
            op.add_operands("passthru", &[p.resolve(passthru, ty)?]);
        }
        Ok(())
    }

    fn print(self, ir: &Body, p: &mut Printer) {
        p.text(" ");
        p.values(ir.operands(*self));
        p.text(" { ");
        p.op_without_results(ir, self.first_op(ir));
        p.text(" }");
        p.attr_dict(ir, self, &[]);
        p.text(" : ");
        p.ty(ir.ty(self.mask(ir)));
        p.optional_arrow_types(&ir.result_types(*self));
    }
}
