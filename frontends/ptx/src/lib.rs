//! A reader of inline PTX, as LLVM's `asm` holds it.
//!
//! It knows the syntax and no instruction: names are resolved to numbered registers and labels, and constant
//! expressions to numbers. `kopt-languages` gives the instructions their meaning.
//!
//! ```
//! use kopt_ptx::{Binding, Operand, Register, Statement};
//!
//! let text = "{ .reg .pred p; setp.lt.u32 p, $1, 2 * $2; @p mov.u32 $0, %laneid; }";
//! let operands = [Binding::Register(32), Binding::Register(32), Binding::Immediate(8)];
//! let assembly = kopt_ptx::read(text, &operands).unwrap();
//!
//! let Statement::Instruction(test) = &assembly.statements[0] else { panic!() };
//! assert_eq!(test.opcode, "setp.lt.u32");
//! assert_eq!(test.operands, [Operand::Register(Register(3)), Operand::Register(Register(1)), Operand::Int(16)]);
//! assert_eq!(assembly.widths[3], 1);
//! ```

mod expression;
mod lexer;
mod opcode;
mod parser;
mod template;

pub use opcode::Opcode;

/// What stands for one of the operands `$0`, `$1`, ... of the text.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Binding {
    /// A register of so many bits. It has the number of the operand.
    Register(u32),
    /// A number, which is written in its place.
    Immediate(i64),
}

/// Reads `text`, if it is whole: its braces pair up, and it uses no register, label or variable from elsewhere.
pub fn read(text: &str, operands: &[Binding]) -> Option<Assembly> {
    let text = template::expand(text, operands)?;
    parser::parse(&lexer::tokens(&text)?, operands)
}

/// The statements of one `asm`.
#[derive(Clone, PartialEq, Debug, Default)]
pub struct Assembly {
    /// In their order, without the braces around them.
    pub statements: Vec<Statement>,
    /// The bits of each register: first those of the operands, then the declared ones that are used.
    pub widths: Vec<u32>,
    /// How many labels there are.
    pub label_count: usize,
    /// Whether it declares a name outside of all braces, where later assembly can use it.
    pub exports_names: bool,
}

/// A position in [`Assembly::widths`].
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Register(pub usize);

/// A number below [`Assembly::label_count`].
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Label(pub usize);

/// One step of the assembly.
#[derive(Clone, PartialEq, Debug)]
pub enum Statement {
    /// `name:`
    Label(Label),
    /// `@p bra name;`
    Branch(Option<Guard>, Label),
    /// Any other instruction.
    Instruction(Instruction),
}

/// `@p` or `@!p`: the statement runs only if the predicate has this value.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Guard {
    /// The predicate.
    pub register: Register,
    /// Whether it has to be false.
    pub is_negated: bool,
}

/// `@p add.rn.f32 d, a, b;`
#[derive(Clone, PartialEq, Debug)]
pub struct Instruction {
    /// When it runs; always without one.
    pub guard: Option<Guard>,
    /// Its name with all modifiers, for [`Opcode::new`].
    pub opcode: String,
    /// Destinations and sources, as written.
    pub operands: Vec<Operand>,
}

/// One operand of an instruction.
#[derive(Clone, PartialEq, Debug)]
pub enum Operand {
    /// An operand of the `asm`, or a register that it declares.
    Register(Register),
    /// `!p`
    Not(Register),
    /// A register of the hardware, without its `%`, such as `tid.x`.
    Special(String),
    /// An integer, or what a constant expression comes to.
    Int(i64),
    /// A decimal or `0d` literal.
    Double(f64),
    /// The bits of a `0f` literal.
    Single(u32),
    /// `_`, a destination that is not wanted.
    Sink,
    /// `{a, b}`, `a|b`, `{a, b}|p` or `[image, {x, y}]`, as the operands in it, which are no lists.
    List(Vec<Operand>),
    /// `[register + offset]`
    Address(Register, i64),
}

impl Operand {
    /// The elements of a list, or else the operand itself.
    pub fn elements(&self) -> &[Self] {
        match self {
            Self::List(elements) => elements,
            _ => std::slice::from_ref(self),
        }
    }
}
