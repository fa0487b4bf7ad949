//! What each PTX instruction does, as the PTX ISA defines it.
//!
//! An instruction is known only if all of its modifiers are. The payloads of NaNs are not kept to the bit.

mod bits;
mod compare;
mod convert;
mod float;
mod integer;
mod matrix;
mod memory;
mod packed;
mod registers;
mod sync;
mod textures;
mod warps;

use kopt_dialects::Build;
use kopt_dialects::idioms::reinterpret;
use kopt_dialects::mem::{self, Space};
use kopt_dialects::target::Arch;
use kopt_ir::{Builder, Context, Type, Value, Values};
use kopt_ptx::Opcode;
use smallvec::SmallVec;

use crate::Call;
use crate::values::extend;

/// What an instruction reads an operand as.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Source {
    Value(Type),
    Address(Space),
}

impl From<Type> for Source {
    fn from(ty: Type) -> Self {
        Self::Value(ty)
    }
}

impl Source {
    /// `value`, a register or an argument, in this form. PTX's registers hold bits of no type.
    pub(super) fn read(self, b: &mut Builder, value: Value) -> Value {
        match self {
            Self::Value(ty) => resize(b, value, ty, false),
            Self::Address(space) if Space::of(b, value).is_some() => {
                let ptr = mem::without_cast(b, value);
                let ptr = if Space::of(b, ptr) == Some(space) { ptr } else { value };
                b.cast_ptr(ptr, space)
            }
            Self::Address(space) => {
                let ty = space.ptr(b);
                resize(b, value, ty, false)
            }
        }
    }
}

/// The bits in a value of type `ty`.
pub(super) fn total_width(cx: &Context, ty: Type) -> Option<u32> {
    match ty.scalar(cx).scalar_width() {
        Some(width) => width.checked_mul(ty.lanes(cx).unwrap_or(1).try_into().ok()?),
        None => Space::of_type(cx, ty).map(|_| 64),
    }
}

/// The bits of `value` as the type `ty`, cut off or extended to its width. Both are numbers, vectors or pointers.
pub(super) fn resize(b: &mut Builder, value: Value, ty: Type, signed: bool) -> Value {
    if b.ty(value) == ty {
        return value;
    }
    let [from, to] = [b.ty(value), ty].map(|ty| Type::int(total_width(b, ty).expect("a type with bits")));
    let bits =
        if Space::of(b, value).is_some() { mem::ToInt::build(b, value) } else { reinterpret(b, value, from) };
    let bits = extend(b, bits, to, signed);
    if Space::of_type(b, ty).is_some() { mem::FromInt::build(b, bits, ty) } else { reinterpret(b, bits, ty) }
}

type Code = dyn Fn(&mut Call, &[Value]) -> Values;

/// One instruction, with all its modifiers.
pub(super) struct Instruction {
    /// Its source operands, with those of vectors one by one.
    pub sources: SmallVec<[Source; 4]>,
    /// How many results it has.
    pub results: usize,
    /// Whether a register that is wider than a result gets its sign.
    pub signed: bool,
    is_plain: bool,
    code: Box<Code>,
}

impl Instruction {
    fn new<const N: usize, const M: usize>(
        sources: [impl Into<Source>; N],
        code: impl Fn(&mut Call, [Value; N]) -> [Value; M] + 'static,
    ) -> Self {
        Self::listed(sources, M, move |c, args| {
            Values::from_slice(&code(c, args.try_into().expect("a value for each source")))
        })
    }

    /// An instruction whose modifiers say how many operands it has.
    fn listed(
        sources: impl IntoIterator<Item = impl Into<Source>>,
        results: usize,
        code: impl Fn(&mut Call, &[Value]) -> Values + 'static,
    ) -> Self {
        let sources = sources.into_iter().map(Into::into).collect();
        Self { sources, results, signed: false, is_plain: false, code: Box::new(code) }
    }

    /// An instruction without sources.
    fn nullary<const M: usize>(code: impl Fn(&mut Call) -> [Value; M] + 'static) -> Self {
        Self::new([Type::NONE; 0], move |c, []| code(c))
    }

    /// An instruction that only tells the hardware what is to come. Its `results` are zero.
    fn hint(operands: &Operands, results: usize) -> Self {
        let sources = operands.sources.iter().map(|source| source.ignored());
        Self::listed(sources, results, move |c, _| (0..results).map(|_| c.int(Type::I64, 0)).collect())
    }

    /// Says whether it is raised for `cuda` too.
    fn plain_if(self, is_plain: bool) -> Self {
        Self { is_plain, ..self }
    }

    fn plain(self) -> Self {
        self.plain_if(true)
    }

    fn signed_if(self, signed: bool) -> Self {
        Self { signed, ..self }
    }

    /// Whether the target of `c` runs it as it is written.
    pub(super) fn stays_native(&self, c: &Call) -> bool {
        !self.is_plain && c.is_for(Arch::Cuda)
    }

    /// Builds it, for one of `args` for each source.
    pub(super) fn build(&self, c: &mut Call, args: &[Value]) -> Values {
        let args: Values = self.sources.iter().zip(args).map(|(source, &arg)| source.read(c, arg)).collect();
        (self.code)(c, &args)
    }
}

/// What is known of an instruction's operands before it is built.
pub(super) struct Operands {
    pub destinations: usize,
    pub sources: SmallVec<[Known; 4]>,
}

/// What is known of one source.
#[derive(Clone, Copy)]
pub(super) enum Known {
    Constant(i64),
    /// A register of so many bits.
    Register(u32),
    Address,
}

impl Known {
    fn ignored(self) -> Source {
        if matches!(self, Self::Address) { Source::Address(Space::Generic) } else { Type::I64.into() }
    }
}

/// The instruction `text`, if kopt knows it and it takes such `operands`.
pub(super) fn lookup(c: &Call, text: &str, operands: &Operands) -> Option<Instruction> {
    type Table = fn(&Call, &mut Opcode, &Operands) -> Option<Instruction>;
    const TABLES: [Table; 12] = [
        registers::lookup,
        float::lookup,
        integer::lookup,
        bits::lookup,
        compare::lookup,
        convert::lookup,
        packed::lookup,
        memory::lookup,
        sync::lookup,
        warps::lookup,
        matrix::lookup,
        textures::lookup,
    ];
    let whole = Opcode::new(text);
    let instruction = TABLES.iter().find_map(|table| {
        let mut opcode = whole.clone();
        let instruction = table(c, &mut opcode, operands)?;
        opcode.is_read().then_some(instruction)
    })?;
    let fits =
        instruction.sources.len() == operands.sources.len() && operands.destinations <= instruction.results;
    fits.then_some(instruction)
}

/// The instruction that reads the special register `name`, such as `tid.x`.
pub(super) fn special_register(c: &Call, name: &str) -> Option<Instruction> {
    registers::special(c, name).or_else(|| warps::special(name))
}

/// One of PTX's types. Those of mere bits count as unsigned.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Data {
    /// A vector if it is packed.
    ty: Type,
    scalar: Type,
    signed: bool,
}

impl Data {
    /// Takes the first type among the modifiers.
    fn take(cx: &Context, opcode: &mut Opcode) -> Option<Self> {
        opcode.take_with(|word| Self::named(cx, word))
    }

    fn named(cx: &Context, word: &str) -> Option<Self> {
        let single = word.strip_suffix("x2").unwrap_or(word);
        let scalar = match single {
            "pred" => Type::I1,
            "f16" => Type::F16,
            "bf16" => Type::BF16,
            "f32" => Type::F32,
            "f64" => Type::F64,
            _ => {
                let width = single.strip_prefix(['b', 's', 'u'])?.parse().ok();
                Type::int(width.filter(|width| matches!(width, 8 | 16 | 32 | 64 | 128))?)
            }
        };
        let ty = if single == word { scalar } else { Type::vector(cx, 2, scalar) };
        Some(Self { ty, scalar, signed: single.starts_with('s') })
    }

    fn take_float(cx: &Context, opcode: &mut Opcode) -> Option<Self> {
        Self::take(cx, opcode).filter(|data| data.scalar.is_float())
    }

    fn take_int(cx: &Context, opcode: &mut Opcode) -> Option<Self> {
        Self::take(cx, opcode).filter(|data| data.scalar.is_int())
    }

    /// Takes an integer type that is not packed, of 16 to 64 bits.
    fn take_scalar_int(cx: &Context, opcode: &mut Opcode) -> Option<Self> {
        Self::take(cx, opcode).filter(|data| [Type::I16, Type::I32, Type::I64].contains(&data.ty))
    }

    fn is_packed(self) -> bool {
        self.ty != self.scalar
    }

    /// The bits of one lane.
    fn width(self) -> u32 {
        self.scalar.scalar_width().expect("a number")
    }
}
