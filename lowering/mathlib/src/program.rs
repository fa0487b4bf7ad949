//! A recorded routine: basic blocks of typed instructions in SSA form.
//!
//! This is all that a user of the library has to translate. A value is defined before its uses in the order
//! of `Program::blocks`, and block 0 is the entry, whose parameters are the routine's.

/// The type of a value. A truth value is `Int(1)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ty {
    /// An integer of up to 128 bits.
    Int(u32),
    /// IEEE 754 binary32.
    F32,
    /// IEEE 754 binary64.
    F64,
}

impl Ty {
    /// The size in bits.
    pub fn width(self) -> u32 {
        match self {
            Ty::Int(width) => width,
            Ty::F32 => 32,
            Ty::F64 => 64,
        }
    }
}

/// A comparison. Those of floats are false on NaN, but for `Ne`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    /// Equal.
    Eq,
    /// Not equal.
    Ne,
    /// Less; integers are signed.
    Lt,
    /// Less or equal; integers are signed.
    Le,
    /// Less, of unsigned integers.
    Below,
}

/// A constant array of integers.
#[derive(Debug, PartialEq, Eq)]
pub struct Table {
    /// A name that no other table has.
    pub name: &'static str,
    /// The width of an element in bits.
    pub width: u32,
    /// The elements.
    pub words: &'static [u64],
}

/// What an instruction computes. Arithmetic applies to floats or to wrapping integers, as the type says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Op {
    /// The value with these bits.
    Const(u128),
    /// `a + b`.
    Add,
    /// `a - b`.
    Sub,
    /// `a * b`.
    Mul,
    /// `a / b` of floats, correctly rounded.
    Div,
    /// The lesser operand: signed, or of floats the one that is not NaN.
    Min,
    /// The greater operand: signed, or of floats the one that is not NaN.
    Max,
    /// `-a` of a float.
    Neg,
    /// `|a|` of a float.
    Abs,
    /// `|a|` with the sign of `b`.
    CopySign,
    /// `a * b + c`, rounded once.
    Fma,
    /// Rounds towards zero.
    Trunc,
    /// Rounds to the nearest integer, ties to even.
    RoundEven,
    /// The hardware's `1 / a`: 2.5 ULP in f32, 20 bits in f64. It may flush subnormal numbers.
    ApproxRcp,
    /// The hardware's `1 / sqrt(a)`: 2 ULP in f32, 20 bits in f64. It may flush subnormal numbers.
    ApproxRsqrt,
    /// The hardware's `2^a` in f32: 2 ULP. It may flush subnormal numbers.
    ApproxExp2,
    /// The hardware's `log2 a` in f32: 2 ULP, or 2^-22 near 1. It may flush subnormal numbers.
    ApproxLog2,
    /// Bitwise and.
    And,
    /// Bitwise or.
    Or,
    /// Bitwise exclusive or.
    Xor,
    /// `a << b`, for `b` below the width.
    Shl,
    /// `a >> b` with zeros shifted in, for `b` below the width.
    ShrU,
    /// `a >> b` with the sign shifted in, for `b` below the width.
    ShrS,
    /// The number of leading zero bits.
    LeadingZeros,
    /// Compares `a` with `b`.
    Compare(Relation),
    /// `if a { b } else { c }`.
    Select,
    /// The same bits as another type.
    Bitcast,
    /// Widens an integer with zeros.
    ZeroExtend,
    /// Keeps the low bits of an integer.
    Truncate,
    /// The float nearest to a signed integer.
    IntToFloat,
    /// The signed integer part of a float that is in range.
    FloatToInt,
    /// Element `a` of the table.
    Lookup(&'static Table),
}

/// The index of a value in `Program::types`.
pub type ValueId = usize;

/// One instruction.
#[derive(Clone, Debug)]
pub struct Inst {
    /// What it computes.
    pub op: Op,
    /// Its operands.
    pub args: Vec<ValueId>,
    /// The value that it defines.
    pub result: ValueId,
}

/// How a block ends. Blocks are named by their index in `Program::blocks`.
#[derive(Clone, Debug)]
pub enum Exit {
    /// Goes to a block, with values for its parameters.
    Jump(usize, Vec<ValueId>),
    /// Goes to the first block if the value is true, else to the second. Neither has parameters.
    Branch(ValueId, usize, usize),
    /// Leaves the routine with these results.
    Return(Vec<ValueId>),
}

/// A basic block.
#[derive(Clone, Debug)]
pub struct Block {
    /// The values that a jump to the block defines.
    pub params: Vec<ValueId>,
    /// The instructions, in order.
    pub insts: Vec<Inst>,
    /// Where control goes next.
    pub exit: Exit,
}

/// One routine of the library, for one format and one kind of hardware.
#[derive(Clone, Debug, Default)]
pub struct Program {
    /// The type of each value.
    pub types: Vec<Ty>,
    /// The blocks, entry first.
    pub blocks: Vec<Block>,
    /// The types of the results.
    pub results: Vec<Ty>,
    /// Whether it was recorded for hardware that [flushes](crate::Hardware::flushes), as its evaluation then does.
    pub flushes: bool,
}
