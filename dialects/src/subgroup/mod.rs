//! What the lanes of a subgroup do together.
//!
//! The lanes that take part are those in the mask `members`, all of which must run the op; or without
//! it, those that reach the op together.

use kopt_ir::accept::{I1, I32, I64, Scalar};
use kopt_ir::{Body, Dialect, Result, Type, Verify, keyword_enum, op, ops};

use crate::mem::Storable;

/// The `subgroup` dialect.
pub static DIALECT: Dialect = Dialect {
    enums: &[ShuffleMode::DEF, VoteKind::DEF],
    ..Dialect::new(
        "subgroup",
        "Shuffles, ballots, votes and matrix products.",
        &[ops![Shuffle, Ballot, Vote, Barrier, MatrixMultiply]],
    )
};

keyword_enum! {
    /// How a shuffle's operand names the lane to read.
    pub enum ShuffleMode("subgroup.mode", Angled) { Xor = "xor", Up = "up", Down = "down", Index = "idx" }
}

keyword_enum! {
    /// What a vote asks.
    pub enum VoteKind("subgroup.vote", Angled) { Any = "any", All = "all" }
}

/// The `value` of lane `own ^ operand`, `own - operand`, `own + operand` or `operand`. The result is
/// poison if that lane does not exist or take part.
#[op("subgroup.shuffle")]
#[format("$mode $value `,` $operand (`among` $members^)? attr-dict `:` type($value)")]
#[traits(CONVERGENT)]
#[effects(other)]
pub struct Shuffle {
    mode: Property<ShuffleMode>,
    value: Operand<Storable>,
    operand: Operand<I32>,
    members: OptionalOperand<I64>,
    #[same_type(value)]
    result: Output<Storable>,
}

/// A mask with a bit for each lane that takes part and whose `condition` holds.
#[op("subgroup.ballot")]
#[format("$condition (`among` $members^)? attr-dict")]
#[traits(CONVERGENT)]
#[effects(other)]
pub struct Ballot {
    condition: Operand<I1>,
    members: OptionalOperand<I64>,
    #[fixed]
    result: Output<I64>,
}

/// Whether `condition` holds in any, or in all, of the lanes that take part.
#[op("subgroup.vote")]
#[format("$kind $condition (`among` $members^)? attr-dict")]
#[traits(CONVERGENT)]
#[effects(other)]
pub struct Vote {
    kind: Property<VoteKind>,
    condition: Operand<I1>,
    members: OptionalOperand<I64>,
    #[fixed]
    result: Output<I1>,
}

/// Waits for the lanes that take part, and makes their earlier accesses visible to each other.
#[op("subgroup.barrier")]
#[format("(`among` $members^)? attr-dict")]
#[traits(CONVERGENT)]
pub struct Barrier {
    members: OptionalOperand<I64>,
}

/// `A * B + C`, for a 16x16 matrix A and a 16x8 matrix B that all 32 lanes of a subgroup hold together, as PTX's
/// `mma.m16n8k16` lays them out. A lane gives its eight `f16` of A, four `f16` of B and four `f32` of C.
#[op("subgroup.matrix_multiply")]
#[format("$elements attr-dict `:` functional-type($elements, $sums)")]
#[traits(CONVERGENT, TARGET_SPECIFIC)]
#[effects(other)]
#[implements(Verify)]
pub struct MatrixMultiply {
    elements: Operands<Scalar>,
    sums: Outputs<Scalar>,
}

impl MatrixMultiply {
    /// The lanes that hold a matrix.
    pub const LANES: u32 = 32;
    /// The rows, the columns and the element type of A, B and C.
    pub const MATRICES: [(u32, u32, Type); 3] = [(16, 16, Type::F16), (16, 8, Type::F16), (16, 8, Type::F32)];
}

impl Verify for MatrixMultiply {
    fn verify(self, ir: &Body) -> Result<()> {
        let types =
            Self::MATRICES.map(|(rows, columns, ty)| vec![ty; (rows * columns / Self::LANES) as usize]);
        if *ir.types(self.elements(ir)) == *types.concat() && *ir.result_types(*self) == *types[2] {
            return Ok(());
        }
        Err(ir.error(self, "takes twelve 'f16' and four 'f32', and gives four 'f32'"))
    }
}
