//! Comparisons and selections.

use kopt_dialects::Build;
use kopt_dialects::arith::{FloatPredicate, IntBinary, IntPredicate};
use kopt_dialects::idioms::split;
use kopt_ir::{Builder, Type, Value, Values};
use kopt_ptx::Opcode;

use super::bits::logic;
use super::{Data, Instruction, Operands};
use crate::Call;
use crate::numbers::floats::flush;
use crate::values::{broadcast, float_of};

pub(super) fn lookup(c: &Call, opcode: &mut Opcode, _: &Operands) -> Option<Instruction> {
    Some(match opcode.name() {
        "selp" => {
            let ty = Data::take(c, opcode)?.ty;
            Instruction::new([ty, ty, Type::I1], |c, [x, y, is_first]| [c.select(is_first, x, y)])
        }
        "slct" => {
            let ty = Data::take(c, opcode)?.ty;
            let tested = Data::take(c, opcode).filter(|data| !data.is_packed())?;
            let test = Comparison::new("ge", tested, opcode.take("ftz"))?;
            Instruction::new([ty, ty, tested.ty], move |c, [x, y, sign]| {
                let zero = c.zero(tested.ty);
                let is_first = test.holds(c, sign, zero);
                [c.select(is_first, x, y)]
            })
        }
        "setp" => {
            let test = Comparison::take(c, opcode)?;
            Instruction::listed(test.sources(), 2, move |c, args| {
                let holds = test.holds(c, args[0], args[1]);
                let both = if test.data.is_packed() {
                    split(c, holds)
                } else {
                    Values::from_slice(&[holds, c.not(holds)])
                };
                both.into_iter().map(|holds| test.combined(c, holds, args)).collect()
            })
        }
        "set" => {
            let result = Data::take(c, opcode)?;
            let test = Comparison::take(c, opcode)?;
            // A word gets a mask for each of two halves.
            let lane =
                if test.data.is_packed() && result.scalar.is_int() { Type::I16 } else { result.scalar };
            let ty = test.data.ty.with_scalar(c, lane);
            Instruction::listed(test.sources(), 1, move |c, args| {
                let holds = test.holds(c, args[0], args[1]);
                let holds = test.combined(c, holds, args);
                let truth = if lane.is_float() { float_of(c, ty, 1.0) } else { c.int(ty, -1) };
                let zero = c.zero(ty);
                Values::from_elem(c.select(holds, truth, zero), 1)
            })
        }
        _ => return None,
    })
}

/// The predicate that PTX spells `word` for integers.
pub(super) fn int_predicate(word: &str, signed: bool) -> Option<IntPredicate> {
    use IntPredicate::*;
    let (if_signed, if_unsigned) = match word {
        "eq" => (Eq, Eq),
        "ne" => (Ne, Ne),
        "lt" => (Slt, Ult),
        "le" => (Sle, Ule),
        "gt" => (Sgt, Ugt),
        "ge" => (Sge, Uge),
        "lo" => (Ult, Ult),
        "ls" => (Ule, Ule),
        "hi" => (Ugt, Ugt),
        "hs" => (Uge, Uge),
        _ => return None,
    };
    Some(if signed { if_signed } else { if_unsigned })
}

fn float_predicate(word: &str) -> Option<FloatPredicate> {
    match (word, word.strip_suffix('u')) {
        ("num", _) => Some(FloatPredicate::Ord),
        ("nan", _) => Some(FloatPredicate::Uno),
        (_, Some(relation)) => FloatPredicate::from_keyword(&format!("u{relation}")),
        (relation, None) => FloatPredicate::from_keyword(&format!("o{relation}")),
    }
}

#[derive(Clone, Copy)]
enum Predicate {
    Int(IntPredicate),
    Float(FloatPredicate),
}

#[derive(Clone, Copy)]
struct Comparison {
    data: Data,
    predicate: Predicate,
    flushes: bool,
    /// How the outcome is combined with a third source.
    combination: Option<IntBinary>,
}

impl Comparison {
    fn new(word: &str, data: Data, flushes: bool) -> Option<Self> {
        let predicate = if data.scalar.is_float() {
            Predicate::Float(float_predicate(word)?)
        } else {
            Predicate::Int(int_predicate(word, data.signed)?)
        };
        Some(Self { data, predicate, flushes, combination: None })
    }

    fn take(c: &Call, opcode: &mut Opcode) -> Option<Self> {
        let data = Data::take(c, opcode)?;
        let flushes = opcode.take("ftz");
        let plain = opcode.take_with(|word| Self::new(word, data, flushes))?;
        Some(Self { combination: opcode.take_with(logic), ..plain })
    }

    fn sources(self) -> impl Iterator<Item = Type> {
        [self.data.ty; 2].into_iter().chain(self.combination.map(|_| Type::I1))
    }

    fn holds(self, b: &mut Builder, x: Value, y: Value) -> Value {
        match self.predicate {
            Predicate::Int(predicate) => b.cmpi(predicate, x, y),
            Predicate::Float(predicate) => {
                let [x, y] = [x, y].map(|side| if self.flushes { flush(b, side) } else { side });
                b.cmpf(predicate, x, y)
            }
        }
    }

    fn combined(self, b: &mut Builder, holds: Value, args: &[Value]) -> Value {
        let Some(op) = self.combination else { return holds };
        let shape = b.ty(holds);
        let other = broadcast(b, args[2], shape);
        op.build(b, holds, other)
    }
}
