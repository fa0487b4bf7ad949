//! Types, constants and arithmetic. No value is ever poison.

use std::fmt;

use rand::prelude::*;

use super::Generator;
use crate::writer::{Dice, emit, named, typed};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Type {
    /// 0 for `index`.
    pub bits: u32,
    /// 1 for a scalar.
    pub lanes: u32,
}

impl Type {
    pub(super) const INDEX: Self = Self::int(0);
    pub(super) const I64: Self = Self::int(64);

    pub(super) const fn int(bits: u32) -> Self {
        Self { bits, lanes: 1 }
    }

    pub(super) fn scalar(self) -> Self {
        Self::int(self.bits)
    }

    fn width(self) -> u32 {
        if self.bits == 0 { 64 } else { self.bits }
    }

    pub(super) fn palette(rng: &mut SmallRng) -> Vec<Self> {
        let [a, b] = [(); 2].map(|()| *[1, 5, 8, 8, 16, 24, 32, 32, 64, 128].choose(rng).unwrap_or(&32));
        [0, 32, a, b].map(Self::int).into()
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self { lanes: lanes @ 2.., .. } => write!(f, "vector<{lanes}x{}>", self.scalar()),
            Self { bits: 0, .. } => f.write_str("index"),
            Self { bits, .. } => write!(f, "i{bits}"),
        }
    }
}

/// It displays with its type, as a last operand does.
#[derive(Clone)]
pub(super) struct Value {
    pub ty: Type,
    pub name: String,
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} : {}", self.name, self.ty)
    }
}

impl Generator {
    pub(super) fn any_type(&mut self) -> Type {
        let ty = self.pick(&self.palette.clone());
        if ty.bits <= 64 && self.one_in(5) { Type { lanes: self.pick(&[2, 3, 4]), ..ty } } else { ty }
    }

    pub(super) fn number(&mut self, ty: Type, number: i64) -> Value {
        let unused = 64_u32.saturating_sub(ty.width());
        match number << unused >> unused {
            number if ty.lanes == 1 => typed!(self, ty, "arith.constant {number} : {ty}"),
            number => typed!(self, ty, "arith.constant dense<{number}> : {ty}"),
        }
    }

    pub(super) fn index(&mut self, number: u32) -> String {
        self.number(Type::INDEX, number.into()).name
    }

    /// The name of an `index` below `bound`.
    pub(super) fn bounded(&mut self, bound: u32) -> String {
        if self.one_in(3) {
            let number = self.below(bound);
            return self.index(number);
        }
        let any = self.varying(Type::INDEX);
        let bound = self.index(bound);
        named!(self, "arith.remui {}, {bound} : index", any.name)
    }

    pub(super) fn operand(&mut self, ty: Type) -> Value {
        if !self.one_in(4) {
            return self.varying(ty);
        }
        let top = 1 << (ty.width().min(64) - 1);
        let any = self.rng.random();
        let number = self.pick(&[0, 1, -1, 2, 3, -7, 8, top, !top, any]);
        self.number(ty, number)
    }

    fn varying(&mut self, ty: Type) -> Value {
        let recent: Vec<_> =
            self.scope.values.iter().rev().filter(|value| value.ty == ty).take(3).cloned().collect();
        if !recent.is_empty() && !self.one_in(4) {
            return self.pick(&recent);
        }
        let any = self.pick(&self.scope.values.clone());
        self.convert(any, ty)
    }

    pub(super) fn convert(&mut self, value: Value, ty: Type) -> Value {
        let from = value.ty;
        let signed = self.one_in(2);
        if from.lanes != ty.lanes && from.lanes > 1 {
            let kind = self.pick(&["add", "add", "xor", "xor", "mul", "minsi", "maxui"]);
            let scalar =
                typed!(self, from.scalar(), "vector.reduction <{kind}>, {value} into {}", from.scalar());
            return self.convert(scalar, ty);
        }
        if from.lanes != ty.lanes {
            let scalar = self.convert(value, ty.scalar());
            let other = self.operand(ty.scalar());
            let lane = self.bounded(ty.lanes);
            let splat = named!(self, "vector.broadcast {scalar} to {ty}");
            return typed!(
                self,
                ty,
                "vector.insert {}, {splat}[{lane}] : {} into {ty}",
                other.name,
                other.ty
            );
        }
        let op = match (from.bits, ty.bits) {
            _ if from == ty => return value,
            (0, _) | (_, 0) if ty.lanes == 1 && self.one_in(3) => {
                ["index.castu", "index.casts"][usize::from(signed)]
            }
            (0, _) | (_, 0) => ["arith.index_castui", "arith.index_cast"][usize::from(signed)],
            (old, new) if old > new => "arith.trunci",
            _ => ["arith.extui", "arith.extsi"][usize::from(signed)],
        };
        typed!(self, ty, "{op} {value} to {ty}")
    }

    /// The name of a comparison of two values of `ty`.
    pub(super) fn compare(&mut self, ty: Type) -> String {
        let (a, b) = (self.varying(ty), self.operand(ty));
        let predicate = self.pick(&["eq", "ne", "ult", "ule", "ugt", "uge", "slt", "sle", "sgt", "sge"]);
        named!(self, "arith.cmpi {predicate}, {}, {b}", a.name)
    }

    pub(super) fn condition(&mut self) -> String {
        let ty = self.any_type().scalar();
        if self.one_in(6) { self.operand(Type::int(1)).name } else { self.compare(ty) }
    }

    pub(super) fn expression(&mut self) -> Value {
        let ty = self.any_type();
        let (a, b) = (self.operand(ty), self.operand(ty));
        let is_index = ty == Type::INDEX && self.one_in(2);
        let a_name = &a.name;
        let binary = |this: &mut Self, op: &str, b: &Value| match is_index {
            true => typed!(this, ty, "index.{} {a_name}, {}", op.strip_suffix('i').unwrap_or(op), b.name),
            false => typed!(this, ty, "arith.{op} {a_name}, {b}"),
        };
        match self.below(12) {
            0 => {
                let condition = self.compare(ty);
                let flags = Type { bits: 1, ..ty };
                typed!(self, ty, "arith.select {condition}, {a_name}, {} : {flags}, {ty}", b.name)
            }
            1 | 2 if ty.width() > 2 => {
                // Neither 0 nor -1 is left as a divisor.
                let one = self.number(ty, 1);
                let three = self.number(ty, 3);
                let next = named!(self, "arith.addi {}, {one}", b.name);
                let is_safe = named!(self, "arith.cmpi ugt, {next}, {one}");
                let divisor = typed!(
                    self,
                    ty,
                    "arith.select {is_safe}, {}, {} : {}, {ty}",
                    b.name,
                    three.name,
                    Type { bits: 1, ..ty }
                );
                let op =
                    self.pick(&["divsi", "divui", "remsi", "remui", "ceildivsi", "ceildivui", "floordivsi"]);
                binary(self, op, &divisor)
            }
            3 if ty.width() > 2 => {
                let width = self.number(ty, ty.width().into());
                let amount = typed!(self, ty, "arith.remui {}, {width}", b.name);
                let op = self.pick(&["shli", "shrui", "shrsi"]);
                binary(self, op, &amount)
            }
            4 => {
                let op = self.pick(&["mulsi", "mului"]);
                let low = self.fresh("%low");
                let high = self.fresh("%high");
                emit!(self, "{low}, {high} = arith.{op}_extended {a_name}, {b}");
                Value { ty, name: self.pick(&[low, high.clone(), high]) }
            }
            5 if ty.bits > 0 => {
                let op = self.pick(&["absi", "ctlz", "cttz", "ctpop"]);
                typed!(self, ty, "math.{op} {a}")
            }
            6 | 7 if ty.lanes > 1 => {
                let mask = (0..ty.lanes).map(|_| self.below(2 * ty.lanes)).collect::<Vec<_>>();
                let lane = self.bounded(ty.lanes);
                let shuffled = typed!(self, ty, "vector.shuffle {a_name}, {} {mask:?} : {ty}, {ty}", b.name);
                let one = typed!(
                    self,
                    ty.scalar(),
                    "vector.extract {}[{lane}] : {} from {ty}",
                    shuffled.name,
                    ty.scalar()
                );
                self.pick(&[shuffled, one])
            }
            _ => {
                let op = self.pick(&[
                    "addi", "addi", "subi", "muli", "andi", "ori", "xori", "minsi", "minui", "maxsi", "maxui",
                ]);
                binary(self, op, &b)
            }
        }
    }
}
