//! What the work-items of a workgroup or of a subgroup compute together.

use kopt_ir::accept::{Any, I1, I32};
use kopt_ir::text::{Hints, NameHints, ParsedOp, Parser, Printer, Syntax};
use kopt_ir::{Body, Canonicalize, Fold, Op, Result, Type, Verify, constraints, keyword_enum, op};

use crate::scf::expect_yielded;
use crate::vector::CombiningKind;

constraints! {
    pub IntOrFloat "an integer or a float" = |_, ty| ty.int_width().is_some() || ty.is_float();
    pub Lanes "an integer, a float or a 1-D vector of those" = |cx, ty| {
        let scalar = if ty.lanes(cx).is_some() { ty.scalar(cx) } else { ty };
        scalar.int_width().is_some() || scalar.is_float()
    };
}

keyword_enum! {
    /// How a reduction combines two values.
    pub enum ReduceKind("gpu.all_reduce_op", Spaced) {
        Add = "add", Mul = "mul", MinUI = "minui", MinSI = "minsi", MinNumF = "minnumf", MaxUI = "maxui", MaxSI = "maxsi",
        MaxNumF = "maxnumf", And = "and", Or = "or", Xor = "xor", MaximumF = "maximumf", MinimumF = "minimumf",
    }
}

impl ReduceKind {
    /// The same way of combining, as `vector` spells it; that can [build](CombiningKind::combine) it.
    pub fn combining(self) -> CombiningKind {
        CombiningKind::ALL[self as usize]
    }

    fn verify(self, ir: &Body, op: Op) -> Result<()> {
        if self.combining().applies_to(ir.ty(ir.result(op)).scalar(ir)) {
            return Ok(());
        }
        Err(ir.error(op, format!("`{}` reduction operation is not compatible with its type", self.keyword())))
    }
}

/// Combines the values of all work-items of the workgroup, by `op` or else by the region, and gives
/// each the result.
///
/// ```mlir
/// %sum = gpu.all_reduce add %x uniform {} : (f32) -> f32
/// ```
#[op("gpu.all_reduce")]
#[format(
    "($op^):(` `)? $value (`uniform` $uniform^)? $body attr-dict `:` functional-type(operands, results)"
)]
#[traits(CONVERGENT)]
#[implements(Verify, Canonicalize)]
pub struct AllReduce {
    value: Operand<IntOrFloat>,
    #[name("op")]
    kind: Property<Option<ReduceKind>>,
    /// That all work-items of the workgroup run it, or none.
    uniform: Property<bool>,
    #[same_type(value)]
    result: Output<IntOrFloat>,
    body: Region,
}

impl Verify for AllReduce {
    fn verify(self, ir: &Body) -> Result<()> {
        let body = self.body(ir);
        let ty = ir.ty(self.value(ir));
        let entry = match (self.kind(ir), ir.first_block(body)) {
            (Some(kind), None) => return kind.verify(ir, *self),
            (None, Some(entry)) => entry,
            _ => return Err(ir.error(self, "expected either an op attribute or a non-empty body")),
        };
        let ends: Vec<_> = ir.blocks(body).filter_map(|block| ir.cast::<Yield>(ir.last_op(block)?)).collect();
        if *ir.types(ir.args(entry)) != [ty; 2] || ends.is_empty() {
            return Err(ir.error(self, "expected a region that takes two values of its type, and yields one"));
        }
        if ir.walk_region(body).any(|op| {
            ir.operands(op)
                .iter()
                .any(|&value| !ir.is_defined_in(value, *self) && ir.constant(value).is_none())
        }) {
            return Err(ir.error(self, "has a region that uses a value from outside"));
        }
        ends.into_iter().try_for_each(|end| expect_yielded(ir, *end, end.values(ir), &[ty]))
    }
}

/// Ends a region of a `gpu` op with its values.
#[op("gpu.yield")]
#[format("attr-dict ($values^ `:` type($values))?")]
#[traits(PURE, RETURN, FORWARDS)]
pub struct Yield {
    values: Operands<Any>,
}

/// Combines the values of the lanes of a subgroup, or of each cluster of `cluster_size` lanes that
/// are `cluster_stride` apart, and gives each the result.
///
/// ```mlir
/// %sum = gpu.subgroup_reduce add %x cluster(size = 4) : (f32) -> f32
/// ```
#[op("gpu.subgroup_reduce")]
#[traits(CONVERGENT)]
#[effects(other)]
#[implements(Syntax, Verify, Fold, Canonicalize)]
pub struct SubgroupReduce {
    value: Operand<Lanes>,
    #[name("op")]
    kind: Property<ReduceKind>,
    /// That all lanes run it, or none.
    uniform: Property<bool>,
    #[default]
    cluster_size: Property<Option<u32>>,
    /// 1 if it is absent.
    #[default]
    cluster_stride: Property<Option<u32>>,
    #[same_type(value)]
    result: Output<Lanes>,
}

impl Verify for SubgroupReduce {
    fn verify(self, ir: &Body) -> Result<()> {
        let size = self.cluster_size(ir);
        let stride = self.cluster_stride(ir).unwrap_or(1);
        if !size.unwrap_or(1).is_power_of_two() || !stride.is_power_of_two() {
            return Err(ir.error(self, "expects a cluster size and stride that are powers of two"));
        }
        if size.is_none() && stride != 1 {
            return Err(ir.error(self, "cluster stride can only be specified if cluster size is specified"));
        }
        self.kind(ir).verify(ir, *self)
    }
}

impl Syntax for SubgroupReduce {
    fn parse(p: &mut Parser, op: &mut ParsedOp) -> Result<()> {
        p.property(op, "op")?;
        let value = p.operand()?;
        op.set::<bool>("uniform", p.eat("uniform"));
        op.set::<u32>("cluster_stride", 1);
        if p.eat("cluster") {
            ["(", "size", "="].into_iter().try_for_each(|word| p.expect(word))?;
            p.property(op, "cluster_size")?;
            if p.eat(",") {
                ["stride", "="].into_iter().try_for_each(|word| p.expect(word))?;
                p.property(op, "cluster_stride")?;
            }
            p.expect(")")?;
        }
        p.attr_dict(op)?;
        p.expect(":")?;
        let (inputs, results) = p.functional_type()?;
        op.results.extend(results);
        p.resolve_all(&[value], &inputs).map(|value| op.add_operands("value", &value))
    }

    fn print(self, ir: &Body, p: &mut Printer) {
        p.display(format_args!("  {} ", self.kind(ir).keyword()));
        p.value(self.value(ir));
        p.text(if self.uniform(ir) { " uniform" } else { "" });
        match (self.cluster_size(ir), self.cluster_stride(ir).unwrap_or(1)) {
            (Some(size), 1) => p.display(format_args!(" cluster(size = {size})")),
            (Some(size), stride) => p.display(format_args!(" cluster(size = {size}, stride = {stride})")),
            (None, _) => {}
        }
        p.attr_dict(ir, self, &["op", "uniform", "cluster_size", "cluster_stride"]);
        p.text(" : ");
        let ty: [Type; 1] = [ir.ty(self.value(ir))];
        p.functional_type(&ty, &ty);
    }
}

keyword_enum! {
    /// How the offset of a `gpu.shuffle` names the lane to read.
    pub enum ShuffleMode("gpu.shuffle_mode", Spaced) { Xor = "xor", Down = "down", Up = "up", Index = "idx" }
}

/// The `value` of lane `own ^ offset`, `own + offset`, `own - offset` or `offset`, and whether that is
/// one of the first `width` lanes, which are those that run the op. If not, the result is unspecified.
///
/// ```mlir
/// %other, %valid = gpu.shuffle xor %x, %offset, %width : f32
/// ```
#[op("gpu.shuffle")]
#[format("$mode $value `,` $offset `,` $width attr-dict `:` type($value)")]
#[traits(CONVERGENT)]
#[effects(other)]
#[implements(NameHints)]
pub struct Shuffle {
    mode: Property<ShuffleMode>,
    value: Operand<Lanes>,
    offset: Operand<I32>,
    width: Operand<I32>,
    #[same_type(value)]
    result: Output<Lanes>,
    #[fixed]
    valid: Output<I1>,
}

impl NameHints for Shuffle {
    fn name_hints(&self, ir: &Body, hints: &mut Hints) {
        hints.name(self.result(ir), "shuffleResult");
        hints.name(self.valid(ir), "valid");
    }
}

/// The `value` of the lane that is `offset` further on, around a ring of `width` lanes; and whether
/// the own lane is below `width`.
///
/// ```mlir
/// %next, %valid = gpu.rotate %x, 1, 16 : f32
/// ```
#[op("gpu.rotate")]
#[format("$value `,` $offset `,` $width attr-dict `:` type($value)")]
#[traits(CONVERGENT)]
#[effects(other)]
#[implements(NameHints, Verify)]
pub struct Rotate {
    value: Operand<Lanes>,
    offset: Property<u32>,
    width: Property<u32>,
    #[same_type(value)]
    result: Output<Lanes>,
    #[fixed]
    valid: Output<I1>,
}

impl NameHints for Rotate {
    fn name_hints(&self, ir: &Body, hints: &mut Hints) {
        hints.name(self.result(ir), "rotateResult");
        hints.name(self.valid(ir), "valid");
    }
}

impl Verify for Rotate {
    fn verify(self, ir: &Body) -> Result<()> {
        let fits = self.width(ir).is_power_of_two() && self.offset(ir) < self.width(ir);
        if fits {
            Ok(())
        } else {
            Err(ir.error(self, "expects a width that is a power of two, and an offset below it"))
        }
    }
}

keyword_enum! {
    /// Which lane a `gpu.subgroup_broadcast` reads.
    pub enum BroadcastKind("gpu.broadcast", Spaced) { FirstActiveLane = "first_active_lane", SpecificLane = "specific_lane" }
}

/// The `value` of one lane, for all.
///
/// ```mlir
/// %first = gpu.subgroup_broadcast %x, first_active_lane : f32
/// ```
#[op("gpu.subgroup_broadcast")]
#[format("$value `,` $broadcast_type ($lane^)? attr-dict `:` type($result)")]
#[traits(CONVERGENT)]
#[effects(other)]
#[implements(Verify, Fold)]
pub struct SubgroupBroadcast {
    value: Operand<Any>,
    lane: OptionalOperand<I32>,
    broadcast_type: Property<BroadcastKind>,
    #[same_type(value)]
    result: Output<Any>,
}

impl Verify for SubgroupBroadcast {
    fn verify(self, ir: &Body) -> Result<()> {
        let fits = self.lane(ir).is_some() == (self.broadcast_type(ir) == BroadcastKind::SpecificLane);
        if fits { Ok(()) } else { Err(ir.error(self, "takes a lane with `specific_lane`, and only then")) }
    }
}
