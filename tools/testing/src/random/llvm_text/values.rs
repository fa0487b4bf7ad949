//! Types, constants and arithmetic. No value is ever poison or a NaN.

use std::fmt;

use rand::prelude::*;

use super::Generator;
use crate::case::MAX_INT_BITS;
use crate::writer::{Dice, named, typed};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Type {
    pub is_float: bool,
    pub bits: u32,
    /// 1 for a scalar.
    pub lanes: u32,
}

impl Type {
    pub(super) const I1: Self = Self::int(1);
    pub(super) const I32: Self = Self::int(32);
    pub(super) const I64: Self = Self::int(64);

    pub(super) const fn int(bits: u32) -> Self {
        Self { is_float: false, bits, lanes: 1 }
    }

    /// Integers of the same number of lanes.
    pub(super) fn with_bits(self, bits: u32) -> Self {
        Self { is_float: false, bits, ..self }
    }

    fn scalar(self) -> Self {
        Self { lanes: 1, ..self }
    }

    /// The least positive number of a float type.
    fn least_float(self) -> f64 {
        match self.bits {
            16 => f64::exp2(-24.0),
            32 => f32::from_bits(1).into(),
            _ => f64::from_bits(1),
        }
    }

    pub(super) fn palette(rng: &mut impl Rng) -> Vec<Self> {
        let mut palette = vec![Self::I32, Self::I64];
        for _ in 0..rng.random_range(2..5) {
            palette.push(match rng.random_range(0..12_u32) {
                0..3 => Self::int([1, 8, 8, 16, 16][rng.random_range(0..5_u32) as usize]),
                3..5 => Self::int(rng.random_range(2..64)),
                5 => Self::int(128),
                6 => Self::int(rng.random_range(65..=MAX_INT_BITS)),
                kind => Self { is_float: true, bits: [16, 32, 32, 64, 64][kind as usize - 7], lanes: 1 },
            });
        }
        palette
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self { lanes: lanes @ 2.., .. } => write!(f, "<{lanes} x {}>", self.scalar()),
            Self { is_float: false, bits, .. } => write!(f, "i{bits}"),
            Self { bits: 16, .. } => f.write_str("half"),
            Self { bits: 32, .. } => f.write_str("float"),
            Self { .. } => f.write_str("double"),
        }
    }
}

/// A name or a constant. It displays with its type, as a first operand does.
#[derive(Clone)]
pub(super) struct Value {
    pub ty: Type,
    pub name: String,
}

impl Value {
    /// `text` in every lane.
    fn splat(ty: Type, text: impl fmt::Display) -> Self {
        Self {
            ty,
            name: if ty.lanes == 1 { text.to_string() } else { format!("splat ({} {text})", ty.scalar()) },
        }
    }

    /// `number`, wrapped to the width of `ty`.
    pub(super) fn int(ty: Type, number: i128) -> Self {
        let unused = 128_u32.saturating_sub(ty.bits);
        Self::splat(ty, number << unused >> unused)
    }

    /// `number` must be exact in `ty`.
    fn float(ty: Type, number: f64) -> Self {
        Self::splat(ty, format!("0x{:016X}", number.to_bits()))
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.ty, self.name)
    }
}

impl Generator {
    pub(super) fn any_type(&mut self) -> Type {
        let ty = self.pick(&self.palette.clone());
        let has_vectors = matches!(ty.bits, 8 | 16 | 32 | 64);
        if has_vectors && self.one_in(8) { Type { lanes: self.pick(&[2, 3, 4]), ..ty } } else { ty }
    }

    fn constant(&mut self, ty: Type) -> Value {
        if ty.is_float {
            let number = f64::from(1 + self.below(127)) / self.pick(&[1.0, -1.0, 4.0, -8.0, 16.0]);
            let least = ty.least_float();
            let special =
                self.pick(&[0.0, -0.0, 1.0, 2.0, f64::INFINITY, least, -77.0 * least, 1024.0 * least]);
            return Value::float(ty, if self.denormals && self.one_in(3) { special } else { number });
        }
        let power = 1_i128 << self.below(ty.bits.min(127));
        let top = 1_i128 << (ty.bits.min(127) - 1);
        let small = i128::from(self.below(12));
        let any = self.rng.random();
        Value::int(
            ty,
            self.pick(&[0, 1, -1, small, small, -small, power, power - 1, -power, top, top - 1, any, any]),
        )
    }

    /// A value of type `ty`: a recent one, one converted from another type, or a constant.
    pub(super) fn operand(&mut self, ty: Type) -> Value {
        if self.one_in(5) { self.constant(ty) } else { self.varying(ty) }
    }

    pub(super) fn varying(&mut self, ty: Type) -> Value {
        let recent = self.scope.values.iter().rev().filter(|value| value.ty == ty).take(4);
        let recent: Vec<_> = recent.cloned().collect();
        if !recent.is_empty() && !self.one_in(5) {
            return self.pick(&recent);
        }
        let index = self.below(self.scope.values.len() as u32) as usize;
        let converted = self.convert(self.scope.values[index].clone(), ty);
        self.scope.values.push(converted.clone());
        converted
    }

    pub(super) fn resize(&mut self, value: Value, bits: u32, extend: &str) -> Value {
        let ty = value.ty.with_bits(bits);
        match bits.cmp(&value.ty.bits) {
            std::cmp::Ordering::Less => typed!(self, ty, "trunc {value} to {ty}"),
            std::cmp::Ordering::Equal => value,
            std::cmp::Ordering::Greater => typed!(self, ty, "{extend} {value} to {ty}"),
        }
    }

    fn convert(&mut self, value: Value, ty: Type) -> Value {
        let from = value.ty;
        let signed = self.one_in(2);
        if from == ty {
            return value;
        }
        if from.lanes != ty.lanes && from.lanes > 1 {
            let lane = self.bounded(Type::I32, from.lanes);
            let fixed = Value::int(Type::I32, self.below(from.lanes).into());
            let lane = self.pick(&[lane, fixed]);
            let scalar = typed!(self, from.scalar(), "extractelement {value}, {lane}");
            return self.convert(scalar, ty);
        }
        if from.lanes != ty.lanes {
            let scalar = self.convert(value, ty.scalar());
            let vector = self.constant(ty);
            let lane = self.below(ty.lanes);
            return typed!(self, ty, "insertelement {vector}, {scalar}, i32 {lane}");
        }
        // LLVM's x86 back end has no conversion between `half` and the widest integers.
        let (narrow, wide) = if from.bits < ty.bits { (from, ty) } else { (ty, from) };
        if narrow.is_float && narrow.bits == 16 && wide.bits > 64 {
            let between = self.convert(value, Type::I64);
            return self.convert(between, ty);
        }
        let letter = if signed { 's' } else { 'u' };
        match (from.is_float, ty.is_float) {
            (false, false) => self.resize(value, ty.bits, if signed { "sext" } else { "zext" }),
            (false, true) => {
                let float = typed!(self, ty, "{letter}itofp {value} to {ty}");
                self.tame(float)
            }
            (true, false) if self.one_in(3) => {
                let bits = typed!(
                    self,
                    from.with_bits(from.bits),
                    "bitcast {value} to {}",
                    from.with_bits(from.bits)
                );
                self.convert(bits, ty)
            }
            (true, false) if ty.bits <= 64 && self.one_in(2) => {
                typed!(self, ty, "call {ty} @llvm.fpto{letter}i.sat({value})")
            }
            (true, false) => {
                let magnitude = typed!(self, from, "call {from} @llvm.fabs({value})");
                let most = if from.bits == 16 { 15 } else { 127 };
                let limit = Value::float(from, f64::from(ty.bits.min(most) - 1).exp2());
                let fits = typed!(self, ty.with_bits(1), "fcmp olt {magnitude}, {}", limit.name);
                let whole =
                    typed!(self, ty, "fpto{letter}i {} to {ty}", if signed { &value } else { &magnitude });
                typed!(self, ty, "select {fits}, {whole}, {}", Value::int(ty, 1))
            }
            (true, true) => {
                let float = typed!(
                    self,
                    ty,
                    "{} {value} to {ty}",
                    if from.bits < ty.bits { "fpext" } else { "fptrunc" }
                );
                self.tame(float)
            }
        }
    }

    /// Replaces a NaN, whose bits devices disagree on. Without denormals it also replaces whatever is small or
    /// large enough to lead to one.
    pub(super) fn tame(&mut self, value: Value) -> Value {
        let ty = value.ty;
        let flag = value.ty.with_bits(1);
        let is_tame = if self.denormals {
            typed!(self, flag, "fcmp ord {value}, {}", value.name)
        } else {
            let (least, most) = if ty.bits == 16 { (-4.0, 7.0) } else { (-30.0, 60.0) };
            let magnitude = typed!(self, ty, "call {ty} @llvm.fabs({value})");
            let above =
                typed!(self, flag, "fcmp oge {magnitude}, {}", Value::float(ty, f64::exp2(least)).name);
            let below = named!(self, "fcmp ole {magnitude}, {}", Value::float(ty, f64::exp2(most)).name);
            typed!(self, flag, "and {above}, {below}")
        };
        let other = self.constant(ty);
        typed!(self, ty, "select {is_tame}, {value}, {other}")
    }

    /// The name of an `i64` that depends on every bit of `value`.
    pub(super) fn fold_to_word(&mut self, value: &Value) -> String {
        let bits = value.ty.bits * value.ty.lanes;
        let mut rest = value.clone();
        if value.ty != Type::int(bits) {
            rest = typed!(self, Type::int(bits), "bitcast {value} to i{bits}");
        }
        let mut word = self.resize(rest.clone(), 64, "zext");
        for _ in 1..bits.div_ceil(64) {
            rest = typed!(self, rest.ty, "lshr {rest}, 64");
            let next = self.resize(rest.clone(), 64, "zext");
            let tripled = named!(self, "mul {word}, 3");
            word = typed!(self, Type::I64, "add {next}, {tripled}");
        }
        word.name
    }

    /// An integer below `bound`, which `ty` can hold.
    pub(super) fn bounded(&mut self, ty: Type, bound: u32) -> Value {
        let Some(index) =
            self.scope.values.iter().rposition(|value| value.ty == ty).filter(|_| !self.one_in(4))
        else {
            return Value::int(ty, self.below(bound).into());
        };
        let (op, by) = if bound.is_power_of_two() { ("and", bound - 1) } else { ("urem", bound) };
        typed!(self, ty, "{op} {}, {}", self.scope.values[index], Value::int(ty, by.into()).name)
    }

    /// The comparison of two values of `ty`.
    fn compare(&mut self, ty: Type) -> Value {
        let (a, b) = (self.varying(ty), self.operand(ty));
        let (op, predicate) = if ty.is_float {
            ("fcmp", self.pick(&["oeq", "one", "olt", "ole", "ogt", "oge", "ueq", "une", "ult", "uge"]))
        } else {
            ("icmp", self.pick(&["eq", "ne", "ult", "ule", "ugt", "uge", "slt", "sle", "sgt", "sge"]))
        };
        typed!(self, ty.with_bits(1), "{op} {predicate} {a}, {}", b.name)
    }

    pub(super) fn condition(&mut self) -> Value {
        let ty = self.any_type().scalar();
        if self.one_in(4) { self.operand(Type::I1) } else { self.compare(ty) }
    }

    pub(super) fn expression(&mut self) -> Value {
        let ty = self.any_type();
        let (a, b) = (self.varying(ty), self.operand(ty));
        let (a, b) = if self.one_in(6) { (b, a) } else { (a, b) };
        match self.below(12) {
            0 => {
                let condition = if self.one_in(2) { self.compare(ty) } else { self.condition() };
                typed!(self, ty, "select {condition}, {a}, {b}")
            }
            1..4 if ty.lanes > 1 => self.vector_expression(&a, &b),
            _ if ty.is_float => self.float_expression(&a, &b),
            _ => self.int_expression(a, b),
        }
    }

    fn vector_expression(&mut self, a: &Value, b: &Value) -> Value {
        let ty = a.ty;
        if !ty.is_float && self.one_in(2) {
            let op = self.pick(&["add", "mul", "and", "or", "xor", "smin", "smax", "umin", "umax"]);
            return typed!(self, ty.scalar(), "call {} @llvm.vector.reduce.{op}({a})", ty.scalar());
        }
        let mask: Vec<_> = (0..ty.lanes).map(|_| format!("i32 {}", self.below(2 * ty.lanes))).collect();
        typed!(self, ty, "shufflevector {a}, {b}, <{} x i32> <{}>", ty.lanes, mask.join(", "))
    }

    /// `value` with all but the lowest two bits of its exponent cleared: subnormal, or not far above.
    fn shrink(&mut self, value: &Value) -> Value {
        let int = value.ty.with_bits(value.ty.bits);
        let fraction_bits = match int.bits {
            16 => 10,
            32 => 23,
            _ => 52,
        };
        let kept = fraction_bits + 2 - self.below(5);
        let mask = Value::int(int, 1 << (int.bits - 1) | ((1 << kept) - 1));
        let bits = typed!(self, int, "bitcast {value} to {int}");
        let small = typed!(self, int, "and {bits}, {}", mask.name);
        let small = typed!(self, value.ty, "bitcast {small} to {}", value.ty);
        self.scope.values.push(small.clone());
        small
    }

    fn float_expression(&mut self, a: &Value, b: &Value) -> Value {
        let ty = a.ty;
        let [a, b] =
            &[a, b].map(|it| if self.denormals && self.one_in(2) { self.shrink(it) } else { it.clone() });
        let result = match self.below(10) {
            0..5 => {
                let op = self.pick(&["fadd", "fadd", "fsub", "fsub", "fmul", "fmul", "fdiv", "fdiv", "frem"]);
                typed!(self, ty, "{op} {a}, {}", b.name)
            }
            5 => typed!(self, ty, "fneg {a}"),
            6 | 7 => {
                let op = self.pick(&["fabs", "sqrt", "floor", "ceil", "trunc", "round", "roundeven"]);
                typed!(self, ty, "call {ty} @llvm.{op}({a})")
            }
            8 => {
                // `minnum` may give either of two zeros, and only without denormals are there none.
                let ops = ["copysign", "minimum", "maximum", "minnum", "maxnum"];
                let op = self.pick(&ops[..if self.denormals { 3 } else { 5 }]);
                typed!(self, ty, "call {ty} @llvm.{op}({a}, {b})")
            }
            _ => {
                let c = self.operand(ty);
                typed!(self, ty, "call {ty} @llvm.fma({a}, {b}, {c})")
            }
        };
        self.tame(result)
    }

    fn int_expression(&mut self, a: Value, b: Value) -> Value {
        let ty = a.ty;
        match self.below(20) {
            0..7 => {
                let op = self.pick(&["add", "add", "sub", "mul", "and", "or", "xor"]);
                typed!(self, ty, "{op} {a}, {}", b.name)
            }
            7..10 => {
                let op = self.pick(&["shl", "lshr", "ashr"]);
                let amount = self.bounded(ty, ty.bits);
                typed!(self, ty, "{op} {a}, {}", amount.name)
            }
            10 | 11 if ty.bits > 1 => {
                // Neither 0 nor -1 is left as a divisor.
                let next = typed!(self, ty, "add {b}, {}", Value::int(ty, 1).name);
                let is_safe = typed!(self, ty.with_bits(1), "icmp ugt {next}, {}", Value::int(ty, 1).name);
                let divisor = named!(self, "select {is_safe}, {b}, {}", Value::int(ty, 1));
                let op = self.pick(&["udiv", "sdiv", "urem", "srem"]);
                typed!(self, ty, "{op} {a}, {divisor}")
            }
            12 | 13 => {
                let op = self
                    .pick(&["smin", "smax", "umin", "umax", "sadd.sat", "uadd.sat", "ssub.sat", "usub.sat"]);
                typed!(self, ty, "call {ty} @llvm.{op}({a}, {b})")
            }
            14 => match self.pick(&["ctlz", "cttz", "abs", "ctpop", "bitreverse", "bswap"]) {
                "bswap" if !ty.bits.is_multiple_of(16) => a,
                op @ ("ctlz" | "cttz" | "abs") => typed!(self, ty, "call {ty} @llvm.{op}({a}, i1 false)"),
                op => typed!(self, ty, "call {ty} @llvm.{op}({a})"),
            },
            15 => {
                let op = self.pick(&["fshl", "fshr"]);
                let amount = self.operand(ty);
                typed!(self, ty, "call {ty} @llvm.{op}({a}, {b}, {amount})")
            }
            16 if ty.lanes == 1 => {
                let op = self.pick(&["sadd", "uadd", "ssub", "usub", "smul", "umul"]);
                let pair = named!(self, "call {{ {ty}, i1 }} @llvm.{op}.with.overflow({a}, {b})");
                let overflow = typed!(self, Type::I1, "extractvalue {{ {ty}, i1 }} {pair}, 1");
                self.keep(overflow);
                typed!(self, ty, "extractvalue {{ {ty}, i1 }} {pair}, 0")
            }
            17 | 18 if ty.lanes == 1 && (2..=64).contains(&ty.bits) => self.widened(a, b),
            _ => {
                let flag = self.compare(ty);
                self.convert(flag, ty)
            }
        }
    }

    /// Arithmetic in twice the width, where it cannot wrap: the idioms that narrowing looks for.
    fn widened(&mut self, a: Value, b: Value) -> Value {
        let ty = a.ty;
        let wide = a.ty.with_bits(2 * a.ty.bits);
        let extends = [self.pick(&["sext", "zext"]), self.pick(&["sext", "zext"])];
        let (a, b) = (self.resize(a, wide.bits, extends[0]), self.resize(b, wide.bits, extends[1]));
        let op = self.pick(&["mul", "mul", "add", "sub"]);
        let flag = if extends == ["zext"; 2] && op != "sub" { "nuw" } else { "nsw" };
        let whole = typed!(self, wide, "{op} {flag} {a}, {}", b.name);
        let any = self.below(wide.bits);
        let shift = self.pick(&["lshr", "ashr"]);
        let amount = self.pick(&[ty.bits, ty.bits, ty.bits - 1, 1, any]);
        let shifted = typed!(self, wide, "{shift} {whole}, {amount}");
        self.resize(shifted, ty.bits, "")
    }
}
