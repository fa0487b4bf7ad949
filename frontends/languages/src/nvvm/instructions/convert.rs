//! `cvt`.

use kopt_dialects::Build;
use kopt_dialects::arith::{FloatBinary, FloatPredicate, IntPredicate, Rounding};
use kopt_dialects::idioms::{join, split};
use kopt_dialects::math::{Binary, Classify, Unary};
use kopt_ir::{ApInt, Builder, Type, Value, Values};
use kopt_ptx::Opcode;

use super::float::Modifiers;
use super::{Data, Instruction, Operands};
use crate::Call;
use crate::numbers::conversions::{Number, convert, round, saturate};
use crate::numbers::floats::{classify, compare, times, widen};
use crate::numbers::rounding::rounding;
use crate::values::{bits_of, float, width};

pub(super) fn lookup(c: &Call, opcode: &mut Opcode, _: &Operands) -> Option<Instruction> {
    if opcode.name() != "cvt" {
        return None;
    } else if opcode.take("pack") {
        return pack(opcode);
    }
    let to = opcode.take_with(|word| Format::named(c, word))?;
    let from = opcode.take_with(|word| Format::named(c, word))?;
    let conversion = Conversion {
        from,
        to,
        rounding: opcode
            .take_with(|word| if word == "rna" { Some(Rounding::NearestAway) } else { rounding(word) }),
        to_whole: opcode.take_with(|word| rounding(word.strip_suffix('i')?)),
        modifiers: Modifiers::take(opcode),
        stays_finite: opcode.take("satfinite"),
    };
    let lanes = if to.is_packed { 2 } else { 1 };
    if from.is_packed && !to.is_packed || !conversion.exists() {
        return None;
    }
    let source = if from.is_packed { Type::vector(c, 2, from.lane) } else { from.lane };
    let result = if to.is_packed { Type::vector(c, 2, to.lane) } else { to.lane };
    let instruction =
        Instruction::listed(vec![source; if from.is_packed { 1 } else { lanes }], 1, move |c, args| {
            // Of two sources, the first goes into the upper half.
            let sources: Values = args.iter().rev().flat_map(|&arg| split(c, arg)).collect();
            let converted: Values = sources.into_iter().map(|x| conversion.build(c, x)).collect();
            Values::from_elem(join(c, result, &converted), 1)
        });
    Some(instruction.signed_if(to.signed).plain_if(conversion.is_plain()))
}

/// A type that `cvt` takes or gives.
#[derive(Clone, Copy)]
struct Format {
    /// What holds one number.
    lane: Type,
    signed: bool,
    is_packed: bool,
    /// Its layout, if the IR has no type for it.
    narrow: Option<Narrow>,
}

impl Format {
    fn named(c: &Call, word: &str) -> Option<Self> {
        let narrow = |narrow, lane, is_packed| Self { lane, signed: false, is_packed, narrow: Some(narrow) };
        match word.strip_suffix("x2").and_then(Narrow::of_eight_bits) {
            Some(layout) => Some(narrow(layout, Type::I8, true)),
            None if word == "tf32" => Some(narrow(Narrow::Tf32, Type::I32, false)),
            None => Data::named(c, word).filter(|data| (8..=64).contains(&data.width())).map(|data| Self {
                lane: data.scalar,
                signed: data.signed,
                is_packed: data.is_packed(),
                narrow: None,
            }),
        }
    }

    fn is_float(self) -> bool {
        self.lane.is_float() || self.narrow.is_some()
    }
}

#[derive(Clone, Copy)]
struct Conversion {
    from: Format,
    to: Format,
    rounding: Option<Rounding>,
    /// The rounding to a whole number.
    to_whole: Option<Rounding>,
    modifiers: Modifiers,
    stays_finite: bool,
}

impl Conversion {
    fn exists(self) -> bool {
        let is_small = |format: Format| format.is_float() && format.lane != Type::F64;
        match self.to.narrow {
            _ if self.from.narrow == Some(Narrow::Tf32) => false,
            Some(Narrow::Tf32) => {
                is_small(self.from)
                    && !matches!(self.rounding, None | Some(Rounding::Upward | Rounding::Downward))
            }
            Some(_) => {
                is_small(self.from) && self.stays_finite && self.rounding == Some(Rounding::NearestEven)
            }
            None if self.rounding == Some(Rounding::NearestAway) => false,
            None if self.stays_finite => {
                is_small(self.from) && matches!(self.to.lane, Type::F16 | Type::BF16)
            }
            None => self.to_whole.is_none() || self.from.is_float(),
        }
    }

    /// Whether it is one portable op: a cast that rounds to nearest, or a rounding to a whole float.
    fn is_plain(self) -> bool {
        let is_ordinary =
            |format: Format| !format.is_packed && format.narrow.is_none() && format.lane != Type::BF16;
        is_ordinary(self.from)
            && is_ordinary(self.to)
            && self.to.is_float()
            && matches!(self.rounding, None | Some(Rounding::NearestEven))
            && self.modifiers == Modifiers::default()
            && !self.stays_finite
    }

    fn build(self, b: &mut Builder, mut x: Value) -> Value {
        let to = Number { ty: self.to.lane, signed: self.to.signed };
        let mode = self.rounding.unwrap_or(Rounding::NearestEven);
        // Only an `f32` is ever flushed.
        let modifiers =
            |ty| Modifiers { flushes: self.modifiers.flushes && ty == Type::F32, ..self.modifiers };
        x = modifiers(self.from.lane).operand(b, x);
        if let Some(narrow) = self.from.narrow {
            x = narrow.decode(b, x);
        }
        if !self.to.is_float() {
            return if self.from.is_float() {
                to_integer(b, x, to, self.to_whole.unwrap_or(Rounding::TowardZero))
            } else if self.modifiers.saturates {
                saturate(b, x, self.from.signed, to)
            } else {
                convert(b, x, self.from.signed, to, mode)
            };
        }
        if self.stays_finite {
            x = widen(b, x);
            x = clamp_magnitude(b, x, self.to.narrow.map_or_else(|| greatest(to.ty), Narrow::greatest));
        }
        if let Some(narrow) = self.to.narrow {
            let x = widen(b, x);
            let x = modifiers(Type::NONE).result(b, x);
            return narrow.encode(b, x, mode);
        }
        if let Some(mode) = self.to_whole {
            x = round(b, x, mode);
        }
        let converted = convert(b, x, self.from.signed, to, mode);
        modifiers(to.ty).result(b, converted)
    }
}

/// A NaN gives the top bit alone if the source is an `f64` or the result has 64 bits, and else 0.
fn to_integer(b: &mut Builder, x: Value, to: Number, rounding: Rounding) -> Value {
    let whole = convert(b, x, true, to, rounding);
    if width(b, x) < 64 && to.ty != Type::I64 {
        return whole;
    }
    let is_nan = classify(b, Classify::IsNaN, x);
    let top_bit = ApInt::signed_min(width(b, whole));
    let top_bit = b.bits(to.ty, top_bit);
    b.select(is_nan, top_bit, whole)
}

/// The greatest finite number of the 16-bit type `ty`.
fn greatest(ty: Type) -> f64 {
    if ty == Type::F16 { 65504.0 } else { f32::from_bits(0x7f7f_0000).into() }
}

/// `x`, or `limit` with its sign if it is larger. NaN stays.
fn clamp_magnitude(b: &mut Builder, x: Value, limit: f64) -> Value {
    let magnitude = Unary::AbsF.build(b, x);
    let limit = float(b, x, limit);
    let clamped = FloatBinary::MinimumF.build(b, magnitude, limit);
    Binary::CopySign.build(b, clamped, x)
}

/// The floats that are only bits in the IR.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Narrow {
    /// The upper 19 bits of an `f32`.
    Tf32,
    /// Without infinities, and with one NaN of each sign.
    E4M3,
    /// The upper 8 bits of an `f16`.
    E5M2,
}

impl Narrow {
    pub(super) fn of_eight_bits(word: &str) -> Option<Self> {
        match word {
            "e4m3" => Some(Self::E4M3),
            "e5m2" => Some(Self::E5M2),
            _ => None,
        }
    }

    /// The bits of its fraction, and the bias of its exponent.
    fn layout(self) -> (i64, i64) {
        match self {
            Self::Tf32 => (10, 127),
            Self::E4M3 => (3, 7),
            Self::E5M2 => (2, 15),
        }
    }

    fn greatest(self) -> f64 {
        match self {
            Self::Tf32 => f32::from_bits(0x7f7f_e000).into(),
            Self::E4M3 => 448.0,
            Self::E5M2 => 57344.0,
        }
    }

    /// The number that `bits` stand for, in a float that holds it exactly.
    pub(super) fn decode(self, b: &mut Builder, bits: Value) -> Value {
        if self == Self::Tf32 {
            let kept = b.andi(bits, -1 << 13);
            return b.bitcast(kept, Type::F32);
        }
        let wide = b.zext(bits, Type::I16);
        let high = b.shli(wide, 8);
        let half = b.bitcast(high, Type::F16);
        if self == Self::E5M2 {
            return half;
        }
        // With a zero in front, its exponent is that of an `f16` whose bias is 8 more.
        let magnitude = b.andi(wide, 0x7f);
        let placed = b.shli(magnitude, 7);
        let is_nan = b.cmpi(IntPredicate::Eq, magnitude, 0x7f);
        let placed = b.select(is_nan, 0x7fff, placed);
        let small = b.bitcast(placed, Type::F16);
        let magnitude = times(b, small, 256.0);
        Binary::CopySign.build(b, magnitude, half)
    }

    /// The bits for the `f32` `x`. For eight bits, `x` is in range or NaN.
    fn encode(self, b: &mut Builder, x: Value, rounding: Rounding) -> Value {
        let (fraction_bits, bias) = self.layout();
        let dropped = 23 - fraction_bits;
        let half = 1 << (dropped - 1);
        let bits = bits_of(b, x);
        let rounded = match rounding {
            Rounding::NearestAway => b.addi(bits, half),
            Rounding::NearestEven => {
                let kept = b.shrui(bits, dropped);
                let is_odd = b.andi(kept, 1);
                let nudged = b.addi(bits, half - 1);
                b.addi(nudged, is_odd)
            }
            _ => bits,
        };
        let is_nan = classify(b, Classify::IsNaN, x);
        if self == Self::Tf32 {
            let rounded = b.select(is_nan, i64::from(i32::MAX), rounded);
            return b.andi(rounded, -1 << dropped);
        }
        let normal = b.shrui(rounded, dropped);
        let normal = b.subi(normal, (127 - bias) << fraction_bits);
        let magnitude = Unary::AbsF.build(b, x);
        let units = times(b, magnitude, 2_f64.powi((bias - 1 + fraction_bits) as i32));
        let subnormal = convert(b, units, true, Number::signed(Type::I32), rounding);
        let is_subnormal = compare(b, FloatPredicate::Olt, magnitude, 2_f64.powi(1 - bias as i32));
        let magnitude = b.select(is_subnormal, subnormal, normal);
        let magnitude = b.andi(magnitude, 0x7f);
        let sign = b.shrui(bits, 31);
        let sign = b.shli(sign, 7);
        let byte = b.ori(sign, magnitude);
        let byte = b.select(is_nan, 0x7f, byte);
        b.zext(byte, Type::I8)
    }
}

/// `cvt.pack`: two saturated integers, the first above the second, below the low bits of a third source.
fn pack(opcode: &mut Opcode) -> Option<Instruction> {
    let to = opcode.take_one_of(&["u2", "s2", "u4", "s4", "u8", "s8", "u16", "s16"])?;
    let width: u32 = to[1..].parse().ok()?;
    let to = Number { ty: Type::int(width), signed: to.starts_with('s') };
    let count = if opcode.take("b32") { 3 } else { 2 };
    if !opcode.take("sat") || !opcode.take("s32") {
        return None;
    }
    Some(Instruction::listed(vec![Type::I32; count], 1, move |c, args| {
        let rest = args.get(2).copied().unwrap_or_else(|| c.int(Type::I32, 0));
        let packed = args[..2].iter().fold(rest, |above, &x| {
            let field = saturate(c, x, true, to);
            let field = c.zext(field, Type::I32);
            let above = c.shli(above, i64::from(width));
            c.ori(above, field)
        });
        Values::from_elem(packed, 1)
    }))
}
