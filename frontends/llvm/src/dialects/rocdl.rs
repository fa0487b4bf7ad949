//! The `rocdl` dialect: AMD's intrinsics, but for those of buffers and matrices.

use kopt_ir::accept::{I1, I32};
use kopt_ir::props::{Array, Bool};
use kopt_ir::text::{ParamSyntax, ParsedOp, Parser, Printer, Syntax};
use kopt_ir::{Attr, Body, Dialect, OpDef, ParametricDef, Result, Type, op};

use super::llvm::{AnyValue, Floats, Ints};
use super::nvvm::register_syntax;
use super::{op_table, target};

/// The `rocdl` dialect.
pub static DIALECT: Dialect = Dialect {
    attrs: &[&TARGET],
    ..Dialect::new("rocdl", "AMD's intrinsics, as in upstream MLIR. `import-llvm` replaces them.", &[OPS])
};

static OPS: &[&OpDef] = op_table! {
    "rocdl.";
    Register: "workitem.id.y" "workitem.id.z" "workgroup.id.x" "workgroup.id.y" "workgroup.id.z" "workgroup.dim.x"
        "workgroup.dim.y" "workgroup.dim.z" "grid.dim.x" "grid.dim.y" "grid.dim.z" "wavefrontsize";
    Barrier: "s.barrier";
    Ballot; ReadFirstLane; ReadLane;
    CountLanes: "mbcnt.hi";
    Permute: "ds_swizzle";
    UpdateDpp;
    Math: "sqrt" "rsq" "exp2" "log" "sin" "cos" "tanh";
    Median;
    Sleep; WaitCount; Nop; SetPriority; SchedBarrier; SchedGroupBarrier; Iglp;
};

/// `#rocdl.target<chip = "gfx90a">`
pub static TARGET: ParametricDef = ParametricDef::with_syntax(
    "rocdl.target",
    "Says that a `gpu.module` is for one of AMD's chips, and so for its subgroup size.",
    ParamSyntax { parse: |p| target::parse(p, true), print: target::print },
);

/// An id or a size of the launch.
#[op("rocdl.workitem.id.x")]
#[traits(PURE)]
#[implements(Syntax)]
pub struct Register {
    range: Property<Option<Attr>>,
    result: Output<Ints>,
}

register_syntax!(Register);

/// Waits for the workgroup. Only `rocdl.barrier` is defined to order memory.
#[op("rocdl.barrier")]
#[format("attr-dict")]
#[traits(CONVERGENT)]
pub struct Barrier {}

/// A bit for each lane in which the predicate holds.
#[op("rocdl.ballot")]
#[format("$predicate attr-dict `:` type($result)")]
#[traits(CONVERGENT)]
pub struct Ballot {
    predicate: Operand<I1>,
    result: Output<Ints>,
}

/// The value of the first active lane.
#[op("rocdl.readfirstlane")]
#[format("$value attr-dict `:` type($result)")]
#[traits(CONVERGENT)]
pub struct ReadFirstLane {
    #[same_type(result)]
    value: Operand<AnyValue>,
    result: Output<AnyValue>,
}

/// The value of one lane.
#[op("rocdl.readlane")]
#[format("$value `,` $lane attr-dict `:` `(` type($value) `,` type($lane) `)` `->` type($result)")]
#[traits(CONVERGENT)]
pub struct ReadLane {
    value: Operand<AnyValue>,
    lane: Operand<I32>,
    #[same_type(value)]
    result: Output<AnyValue>,
}

/// Adds the bits of half a mask that are below this lane.
#[op("rocdl.mbcnt.lo")]
#[format("$mask `,` $addend attr-dict `:` `(` type($mask) `,` type($addend) `)` `->` type($result)")]
#[traits(PURE)]
pub struct CountLanes {
    mask: Operand<I32>,
    addend: Operand<I32>,
    arg_attrs: Property<Option<Array>>,
    res_attrs: Property<Option<Array>>,
    result: Output<I32>,
}

/// Exchanges a word between lanes.
#[op("rocdl.ds_bpermute")]
#[format("$first `,` $second attr-dict `:` `(` type($first) `,` type($second) `)` `->` type($result)")]
#[traits(CONVERGENT)]
pub struct Permute {
    first: Operand<I32>,
    second: Operand<I32>,
    result: Output<I32>,
}

/// Moves a value between lanes by a data-parallel primitive.
#[op("rocdl.update.dpp")]
#[format("attr-dict $old `,` $value `with` $control `,` $rows `,` $banks `,` $is_bound `:` type($value)")]
#[traits(CONVERGENT)]
pub struct UpdateDpp {
    #[same_type(value)]
    old: Operand<AnyValue>,
    value: Operand<AnyValue>,
    #[name("dppCtrl")]
    control: Property<u32>,
    #[name("rowMask")]
    rows: Property<u32>,
    #[name("bankMask")]
    banks: Property<u32>,
    #[name("boundCtrl")]
    is_bound: Property<Bool>,
    #[same_type(value)]
    result: Output<AnyValue>,
}

/// An estimate of the hardware.
#[op("rocdl.rcp")]
#[format("$value type($value) attr-dict `->` type($result)")]
#[traits(PURE)]
pub struct Math {
    value: Operand<Floats>,
    #[same_type(value)]
    result: Output<Floats>,
}

/// The middle one of three floats.
#[op("rocdl.fmed3")]
#[format("$first `,` $second `,` $third attr-dict `:` type($result)")]
#[traits(PURE)]
pub struct Median {
    #[same_type(result)]
    first: Operand<Floats>,
    #[same_type(result)]
    second: Operand<Floats>,
    #[same_type(result)]
    third: Operand<Floats>,
    result: Output<Floats>,
}

/// Declares ops that only steer the scheduler, with the type and the names of their numbers.
macro_rules! hints {
    ($($op:ident $name:literal $ty:ident $($field:ident $spelling:literal)+;)*) => {$(
        /// A hint to the scheduler, which changes no result.
        #[op($name)]
        #[implements(Syntax)]
        pub struct $op {
            $(#[name($spelling)] $field: Property<Attr>,)+
        }

        impl Syntax for $op {
            fn parse(p: &mut Parser, op: &mut ParsedOp) -> Result<()> {
                parse_hint(p, op, &[$($spelling),+], Type::$ty)
            }

            fn print(self, ir: &Body, p: &mut Printer) {
                p.list(" ", "", [$(self.$field(ir)),+], Printer::attr_without_type);
                p.attr_dict(ir, self, &[$($spelling),+]);
            }
        }
    )*};
}

hints! {
    Sleep "rocdl.s.sleep" I32 count "count";
    WaitCount "rocdl.s.waitcnt" I32 bitfield "bitfield";
    Nop "rocdl.s.nop" I16 count "count";
    SetPriority "rocdl.s.setprio" I16 priority "priority";
    SchedBarrier "rocdl.sched.barrier" I32 mask "mask";
    SchedGroupBarrier "rocdl.sched.group.barrier" I32 mask "mask" size "size" group "groupId";
    Iglp "rocdl.iglp.opt" I32 variant "variant";
}

fn parse_hint(p: &mut Parser, op: &mut ParsedOp, names: &[&str], ty: Type) -> Result<()> {
    for (position, name) in names.iter().enumerate() {
        op.set_attr(name, p.enclosed(if position == 0 { "" } else { "," }, "", |p| p.attr_of_type(ty))?)?;
    }
    p.attr_dict(op)
}
