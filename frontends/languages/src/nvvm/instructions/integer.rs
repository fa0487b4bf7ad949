//! Arithmetic on integers, with the carry that extended precision passes from one instruction to the next.

use kopt_dialects::Build;
use kopt_dialects::arith::IntPredicate;
use kopt_dialects::math::IntUnary;
use kopt_dialects::mem::Space;
use kopt_dialects::num::{Checked, Saturating, WithOverflow};
use kopt_ir::{Builder, Type, Value, Values};
use kopt_ptx::Opcode;

use super::{Data, Instruction, Operands};
use crate::Call;
use crate::numbers::integer_library::{
    distance, doubled, high_product, maximum, minimum, product_of_24_bits,
};

pub(super) fn lookup(c: &Call, opcode: &mut Opcode, _: &Operands) -> Option<Instruction> {
    let data = Data::take_int(c, opcode).filter(|data| (16..=64).contains(&data.width()))?;
    let Data { ty, signed, .. } = data;
    Some(match opcode.name() {
        "add" | "addc" | "sub" | "subc" => {
            let sum = Sum::take(opcode, data)?;
            Instruction::new([ty; 2], move |c, [x, y]| [sum.build(c, x, y)])
        }
        "mul" | "mul24" => {
            let product = Product::take(opcode, data)?;
            Instruction::new([ty; 2], move |c, [x, y]| [product.build(c, x, y)]).plain()
        }
        "mad" | "madc" | "mad24" => {
            let product = Product::take(opcode, data)?;
            let sum = Sum::take(opcode, data)?;
            let addend = if product.part == Part::Whole { Type::int(2 * data.width()) } else { ty };
            Instruction::new([ty, ty, addend], move |c, [x, y, addend]| {
                let product = product.build(c, x, y);
                [sum.build(c, product, addend)]
            })
        }
        "sad" => Instruction::new([ty; 3], move |c, [x, y, addend]| {
            let distance = distance(c, x, y, signed);
            [c.addi(distance, addend)]
        }),
        "div" => Instruction::new([ty; 2], move |c, [x, y]| [divide(c, x, y, signed)]),
        "rem" => Instruction::new([ty; 2], move |c, [x, y]| {
            let quotient = divide(c, x, y, signed);
            let multiple = c.muli(quotient, y);
            [c.subi(x, multiple)]
        }),
        "abs" => Instruction::new([ty], |c, [x]| [IntUnary::AbsI.build(c, x)]),
        "neg" => Instruction::new([ty], |c, [x]| [c.subi(0, x)]),
        "min" | "max" => {
            let extremum = if opcode.name() == "min" { minimum } else { maximum };
            let rectifies = opcode.take("relu");
            Instruction::new([ty; 2], move |c, [x, y]| {
                let result = extremum(c, x, y, signed);
                [if rectifies { c.maxsi(result, 0) } else { result }]
            })
        }
        _ => return None,
    })
}

/// PTX's division never traps: that by zero gives some number, and the least integer over -1 wraps.
fn divide(b: &mut Builder, x: Value, y: Value, signed: bool) -> Value {
    let is_zero = b.cmpi(IntPredicate::Eq, y, 0);
    let divisor = b.select(is_zero, 1, y);
    let quotient = if signed {
        let is_negation = b.cmpi(IntPredicate::Eq, y, -1);
        let divisor = b.select(is_negation, 1, divisor);
        let quotient = b.divsi(x, divisor);
        let negative = b.subi(0, x);
        b.select(is_negation, negative, quotient)
    } else {
        b.divui(x, divisor)
    };
    b.select(is_zero, -1, quotient)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    Low,
    High,
    Whole,
}

#[derive(Clone, Copy)]
struct Product {
    part: Part,
    has_24_bits: bool,
    signed: bool,
}

impl Product {
    fn take(opcode: &mut Opcode, data: Data) -> Option<Self> {
        let has_24_bits = opcode.name().ends_with("24");
        let part = match opcode.take_one_of(&["lo", "hi", "wide"])? {
            "lo" => Part::Low,
            "hi" => Part::High,
            _ => Part::Whole,
        };
        let exists =
            if has_24_bits { data.ty == Type::I32 && part != Part::Whole } else { !data.is_packed() };
        exists.then_some(Self { part, has_24_bits, signed: data.signed })
    }

    fn build(self, b: &mut Builder, x: Value, y: Value) -> Value {
        let wide = |b: &mut Builder| [x, y].map(|factor| doubled(b, factor, self.signed));
        match (self.part, self.has_24_bits) {
            (Part::Low, false) => b.muli(x, y),
            (Part::Low, true) => product_of_24_bits(b, x, y, self.signed),
            (Part::High, false) => high_product(b, x, y, self.signed),
            (Part::High, true) => {
                let [x, y] = wide(b);
                let product = product_of_24_bits(b, x, y, self.signed);
                let high = b.shrui(product, 16);
                b.zext(high, Type::I32)
            }
            (Part::Whole, _) => {
                let [x, y] = wide(b);
                b.muli(x, y)
            }
        }
    }
}

#[derive(Clone, Copy)]
struct Sum {
    subtracts: bool,
    saturates: bool,
    reads_carry: bool,
    writes_carry: bool,
}

impl Sum {
    fn take(opcode: &mut Opcode, data: Data) -> Option<Self> {
        let sum = Self {
            subtracts: opcode.name().starts_with("sub"),
            saturates: data.signed && opcode.take("sat"),
            reads_carry: opcode.name().ends_with('c'),
            writes_carry: opcode.take("cc"),
        };
        let has_carry = sum.reads_carry || sum.writes_carry;
        (!has_carry || !sum.saturates && !data.is_packed()).then_some(sum)
    }

    fn build(self, c: &mut Call, x: Value, y: Value) -> Value {
        if self.saturates {
            return Saturating::build(c, if self.subtracts { Checked::SubS } else { Checked::AddS }, x, y);
        } else if !self.reads_carry && !self.writes_carry {
            return if self.subtracts { c.subi(x, y) } else { c.addi(x, y) };
        }
        // The flag outlives the assembly that sets it, and the function around that.
        let flag = c.variable("ptx.carry", Space::Private, 1);
        let kind = if self.subtracts { Checked::SubU } else { Checked::AddU };
        let mut terms = Values::from_elem(y, 1);
        if self.reads_carry {
            let carry = c.load(flag, Type::I8, 1);
            let ty = c.ty(x);
            terms.push(c.zext(carry, ty));
        }
        let never = c.bool(false);
        let (sum, carries) = terms.into_iter().fold((x, never), |(sum, carries), term| {
            let [sum, wraps] = WithOverflow::build(c, kind, sum, term);
            (sum, c.ori(carries, wraps))
        });
        if self.writes_carry {
            let carry = c.zext(carries, Type::I8);
            c.store(carry, flag, 1);
        }
        sum
    }
}
