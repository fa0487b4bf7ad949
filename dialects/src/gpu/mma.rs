//! Matrices that a subgroup holds and multiplies together. They are read, checked and written, but
//! no target lowers them.

use kopt_ir::accept::{Index, MemRef, Scalar};
use kopt_ir::props::IndexInt;
use kopt_ir::text::{ParamSyntax, Parser, Printer};
use kopt_ir::{
    Body, Context, OpDef, Param, ParametricDef, Params, Result, Type, Value, Verify, constraints, op, ops,
};

/// The ops of this file.
pub(super) const OPS: &[&OpDef] = ops![MmaLoad, MmaStore, MmaConstant, MmaCompute];

/// `!gpu.mma_matrix<16x16xf16, "AOp">`: rows, columns, the element type and the place in a product.
pub(super) static MMA_MATRIX: ParametricDef = ParametricDef::with_syntax(
    "gpu.mma_matrix",
    "A matrix that is spread over a subgroup, as the operand `AOp`, `BOp` or `COp` of `C += A * B`.",
    ParamSyntax { parse: parse_matrix, print: print_matrix },
);

const ROLES: [&str; 3] = ["AOp", "BOp", "COp"];

fn parse_matrix(p: &mut Parser) -> Result<Params> {
    let loc = p.loc();
    let (shape, element) = p.enclosed("<", ",", |p| Ok((p.shape()?, p.ty()?)))?;
    let role = p.enclosed("", ">", Parser::string)?.as_str(p.cx());
    let role = ROLES.iter().position(|known| *known == role);
    match (&*shape, role) {
        (_, None) => Err(p.error("operand expected to be one of AOp, BOp or COp").at(loc)),
        (&[rows, columns], Some(role)) if rows.min(columns) >= 0 && element.scalar_width().is_some() => {
            Ok(Params::from_slice(&[
                Param::Int(rows),
                Param::Int(columns),
                Param::Type(element),
                Param::Int(role as i64),
            ]))
        }
        _ => {
            Err(p.error("a matrix must have exactly two static dimensions, and numbers as elements").at(loc))
        }
    }
}

fn print_matrix(p: &mut Printer, params: &[Param]) {
    p.text("<");
    p.shape(&[params[0].int(), params[1].int()]);
    p.ty(params[2].ty());
    p.display(format_args!(", \"{}\">", ROLES[params[3].int() as usize]));
}

constraints! {
    pub MmaMatrix "a !gpu.mma_matrix" = |cx, ty| ty.as_dialect(cx, &MMA_MATRIX).is_some();
}

fn element(cx: &Context, matrix: Type) -> Option<Type> {
    Some(matrix.as_dialect(cx, &MMA_MATRIX)?[2].ty())
}

/// The rows, columns and role of a verified matrix.
fn layout(ir: &Body, matrix: Value) -> [i64; 3] {
    let params = ir.ty(matrix).as_dialect(ir, &MMA_MATRIX).expect("a verified matrix");
    [0, 1, 3].map(|position| params[position].int())
}

/// Loads a matrix whose rows are `leadDimension` elements apart.
#[op("gpu.subgroup_mma_load_matrix")]
#[format("$memref `[` $indices `]` attr-dict `:` type($memref) `->` type($result)")]
#[traits(CONVERGENT, UNSUPPORTED)]
pub struct MmaLoad {
    #[effects(read)]
    memref: Operand<MemRef>,
    indices: Operands<Index>,
    #[name("leadDimension")]
    lead_dimension: Property<IndexInt>,
    transpose: Property<bool>,
    result: Output<MmaMatrix>,
}

/// Stores a matrix with its rows `leadDimension` elements apart.
#[op("gpu.subgroup_mma_store_matrix")]
#[format("$matrix `,` $memref `[` $indices `]` attr-dict `:` type($matrix) `,` type($memref)")]
#[traits(CONVERGENT, UNSUPPORTED)]
pub struct MmaStore {
    matrix: Operand<MmaMatrix>,
    #[effects(write)]
    memref: Operand<MemRef>,
    indices: Operands<Index>,
    #[name("leadDimension")]
    lead_dimension: Property<IndexInt>,
    transpose: Property<bool>,
}

/// A matrix that is filled with one value.
#[op("gpu.subgroup_mma_constant_matrix")]
#[format("$value attr-dict `:` type($result)")]
#[traits(PURE, UNSUPPORTED)]
pub struct MmaConstant {
    #[type_from(result, element)]
    value: Operand<Scalar>,
    result: Output<MmaMatrix>,
}

/// `c + a * b`
#[op("gpu.subgroup_mma_compute")]
#[format("$a `,` $b `,` $c attr-dict `:` type($a) `,` type($b) `->` type($result)")]
#[traits(NO_EFFECT, CONVERGENT, UNSUPPORTED)]
#[implements(Verify)]
pub struct MmaCompute {
    a: Operand<MmaMatrix>,
    b: Operand<MmaMatrix>,
    c: Operand<MmaMatrix>,
    a_transpose: Property<bool>,
    b_transpose: Property<bool>,
    #[same_type(c)]
    result: Output<MmaMatrix>,
}

impl Verify for MmaCompute {
    fn verify(self, ir: &Body) -> Result<()> {
        match [self.a(ir), self.b(ir), self.c(ir)].map(|matrix| layout(ir, matrix)) {
            [[m, k, 0], [depth, n, 1], [rows, columns, 2]] if (m, k, n) == (rows, depth, columns) => Ok(()),
            [[.., 0], [.., 1], [.., 2]] => {
                Err(ir.error(self, "operand shapes do not satisfy matmul constraints"))
            }
            _ => Err(ir.error(self, "operands must be in the order AOp, BOp, COp")),
        }
    }
}
