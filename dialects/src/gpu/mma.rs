//! Matrices that a subgroup holds and multiplies together. `lower-matrices` gives them a layout.

use kopt_ir::accept::{Index, Scalar};
use kopt_ir::props::IndexInt;
use kopt_ir::text::{ParamSyntax, Parser, Printer};
use kopt_ir::{
    Body, Context, Op, OpDef, Param, ParametricDef, Params, Result, Signedness, Type, Value, Verify,
    constraints, keyword_enum, op, ops,
};

use crate::memref;

/// The ops of this file.
pub(super) const OPS: &[&OpDef] =
    ops![MmaLoad, MmaStore, MmaConstant, MmaCompute, MmaElementwise, MmaExtract, MmaInsert];

/// `!gpu.mma_matrix<16x16xf16, "AOp">`: rows, columns, the element type and the place in a product.
pub(super) static MMA_MATRIX: ParametricDef = ParametricDef::with_syntax(
    "gpu.mma_matrix",
    "A matrix that is spread over a subgroup, as the operand `AOp`, `BOp` or `COp` of `C += A * B`.",
    ParamSyntax { parse: parse_matrix, print: print_matrix },
);

keyword_enum! {
    /// The place of a matrix in `C += A * B`.
    pub enum MmaRole("gpu.mma_role", Angled) { A = "AOp", B = "BOp", C = "COp" }
}

/// The parts of a `!gpu.mma_matrix`.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct MmaType {
    /// Its rows and columns.
    pub shape: [i64; 2],
    /// The type of each element.
    pub element: Type,
    /// Its place in a product.
    pub role: MmaRole,
}

impl MmaType {
    /// The parts of `ty`, if it is a matrix.
    pub fn of_type(cx: &Context, ty: Type) -> Option<Self> {
        let &[rows, columns, element, role] = ty.as_dialect(cx, &MMA_MATRIX)? else { return None };
        Some(Self {
            shape: [rows.int(), columns.int()],
            element: element.ty(),
            role: MmaRole::ALL[role.int() as usize],
        })
    }

    /// The type of a verified matrix.
    pub fn of(ir: &Body, matrix: Value) -> Self {
        Self::of_type(ir, ir.ty(matrix)).expect("a verified matrix")
    }
}

const SI8: Type = Type::integer(8, Signedness::Signed);
const UI8: Type = Type::integer(8, Signedness::Unsigned);
const ELEMENTS: [Type; 6] = [SI8, UI8, Type::I32, Type::F16, Type::F32, Type::F64];

fn parse_matrix(p: &mut Parser) -> Result<Params> {
    let loc = p.loc();
    let (shape, element) = p.enclosed("<", ",", |p| Ok((p.shape()?, p.ty()?)))?;
    let role = p.enclosed("", ">", Parser::string)?.as_str(p.cx());
    let role = MmaRole::from_keyword(role);
    match (&*shape, role) {
        (_, None) => Err(p.error("operand expected to be one of AOp, BOp or COp").at(loc)),
        _ if !ELEMENTS.contains(&element) => {
            Err(p.error("the elements of a matrix must be si8, ui8, i32, f16, f32 or f64").at(loc))
        }
        (&[rows, columns], Some(role)) if rows.min(columns) >= 0 => Ok(Params::from_slice(&[
            Param::Int(rows),
            Param::Int(columns),
            Param::Type(element),
            Param::Int(role as i64),
        ])),
        _ => Err(p.error("a matrix must have exactly two static dimensions").at(loc)),
    }
}

fn print_matrix(p: &mut Printer, params: &[Param]) {
    p.text("<");
    p.shape(&[params[0].int(), params[1].int()]);
    p.ty(params[2].ty());
    p.display(format_args!(", \"{}\">", MmaRole::KEYWORDS[params[3].int() as usize]));
}

constraints! {
    pub MmaMatrix "a !gpu.mma_matrix" = |cx, ty| ty.as_dialect(cx, &MMA_MATRIX).is_some();
    pub MmaMemRef "a memref of i8, i32, f16, f32 or f64, or of one-dimensional vectors of those" = holds_matrices;
}

fn element(cx: &Context, matrix: Type) -> Option<Type> {
    Some(MmaType::of_type(cx, matrix)?.element)
}

fn holds_matrices(cx: &Context, ty: Type) -> bool {
    let Some(memref) = ty.as_memref(cx).filter(|memref| memref.shape.is_some()) else { return false };
    let is_flat = memref.element.as_vector(cx).is_none() || memref.element.lanes(cx).is_some();
    is_flat && [Type::I8, Type::I32, Type::F16, Type::F32, Type::F64].contains(&memref.element.scalar(cx))
}

fn verify_access(ir: &Body, op: Op, memref: Value, indices: &[Value]) -> Result<()> {
    if !memref::has_dense_rows(ir, memref) {
        return Err(ir.error(op, "expected memref most minor dim to have unit stride"));
    }
    if indices.len() != memref::shape_of(ir, memref).len() {
        return Err(ir.error(op, "expects an index for each dimension of the memref"));
    }
    Ok(())
}

/// Loads a matrix whose rows are `leadDimension` elements apart.
#[op("gpu.subgroup_mma_load_matrix")]
#[format("$memref `[` $indices `]` attr-dict `:` type($memref) `->` type($result)")]
#[traits(CONVERGENT)]
#[implements(Verify)]
pub struct MmaLoad {
    #[effects(read)]
    memref: Operand<MmaMemRef>,
    indices: Operands<Index>,
    #[name("leadDimension")]
    lead_dimension: Property<IndexInt>,
    transpose: Property<bool>,
    result: Output<MmaMatrix>,
}

impl Verify for MmaLoad {
    fn verify(self, ir: &Body) -> Result<()> {
        verify_access(ir, *self, self.memref(ir), self.indices(ir))
    }
}

/// Stores a matrix with its rows `leadDimension` elements apart.
#[op("gpu.subgroup_mma_store_matrix")]
#[format("$matrix `,` $memref `[` $indices `]` attr-dict `:` type($matrix) `,` type($memref)")]
#[traits(CONVERGENT)]
#[implements(Verify)]
pub struct MmaStore {
    matrix: Operand<MmaMatrix>,
    #[effects(write)]
    memref: Operand<MmaMemRef>,
    indices: Operands<Index>,
    #[name("leadDimension")]
    lead_dimension: Property<IndexInt>,
    transpose: Property<bool>,
}

impl Verify for MmaStore {
    fn verify(self, ir: &Body) -> Result<()> {
        if MmaType::of(ir, self.matrix(ir)).role != MmaRole::C {
            return Err(ir.error(self, "expected the operand matrix being stored to have 'COp' operand type"));
        }
        verify_access(ir, *self, self.memref(ir), self.indices(ir))
    }
}

/// A matrix that is filled with one value.
#[op("gpu.subgroup_mma_constant_matrix")]
#[format("$value attr-dict `:` type($result)")]
#[traits(PURE)]
pub struct MmaConstant {
    #[type_from(result, element)]
    value: Operand<Scalar>,
    result: Output<MmaMatrix>,
}

/// `c + a * b`
#[op("gpu.subgroup_mma_compute")]
#[format("$a `,` $b `,` $c attr-dict `:` type($a) `,` type($b) `->` type($result)")]
#[traits(NO_EFFECT, CONVERGENT)]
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
        let [a, b, c] = [self.a(ir), self.b(ir), self.c(ir)].map(|matrix| MmaType::of(ir, matrix));
        let problem = if [a.role, b.role, c.role] != MmaRole::ALL {
            "operands must be in the order AOp, BOp, COp"
        } else if a.shape[1] != b.shape[0] || c.shape != [a.shape[0], b.shape[1]] {
            "operand shapes do not satisfy matmul constraints"
        } else if [a.element, b.element].contains(&Type::I32) || [SI8, UI8].contains(&c.element) {
            "multiplies matrices of si8, ui8 or floats into one of i32 or floats"
        } else {
            return Ok(());
        };
        Err(ir.error(self, problem))
    }
}

keyword_enum! {
    /// What `gpu.subgroup_mma_elementwise` computes.
    pub enum MmaOperation("gpu.mma_element_wise", Spaced) {
        AddF = "addf", MulF = "mulf", SubF = "subf", MaxF = "maxf", MinF = "minf", DivF = "divf",
        AddI = "addi", MulI = "muli", SubI = "subi", DivS = "divs", DivU = "divu",
        NegateF = "negatef", NegateS = "negates", ExtF = "extf", TruncF = "truncf",
    }
}

/// Computes each element of a matrix from those in the same place of one or two others.
#[op("gpu.subgroup_mma_elementwise")]
#[format("$operation $args attr-dict `:` functional-type($args, $result)")]
#[traits(NO_EFFECT)]
pub struct MmaElementwise {
    args: Operands<MmaMatrix>,
    #[name("opType")]
    operation: Property<MmaOperation>,
    result: Output<MmaMatrix>,
}

/// One of the elements of a matrix that this work-item holds. Which those are is not specified.
#[op("gpu.subgroup_mma_extract_thread_local")]
#[format("$matrix `[` $indices `]` attr-dict `:` type($matrix) `->` type($result)")]
#[traits(PURE)]
pub struct MmaExtract {
    matrix: Operand<MmaMatrix>,
    indices: Operands<Index>,
    #[type_from(matrix, element)]
    result: Output<Scalar>,
}

/// A matrix with another value in place of the one that `gpu.subgroup_mma_extract_thread_local` gives.
#[op("gpu.subgroup_mma_insert_thread_local")]
#[format(
    "$value `,` $matrix `[` $indices `]` attr-dict `:` type($value) `,` type($matrix) `->` type($result)"
)]
#[traits(PURE)]
pub struct MmaInsert {
    #[type_from(matrix, element)]
    value: Operand<Scalar>,
    matrix: Operand<MmaMatrix>,
    indices: Operands<Index>,
    #[same_type(matrix)]
    result: Output<MmaMatrix>,
}
