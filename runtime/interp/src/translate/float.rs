//! Steps on floats.

use kopt_dialects::arith::FloatBinary::{self, *};
use kopt_dialects::arith::FloatPredicate::{self, *};
use kopt_ir::{ApInt, Type, Value};

use super::{Translated, Translator, Unsupported};
use crate::code::{Inst, Regs, Undefined};
use crate::float::{Format, Number, OUT_OF_RANGE};

impl Translator<'_, '_> {
    /// The format of the lanes of `value`.
    pub(crate) fn format(&self, value: Value) -> Translated<Format> {
        self.format_of(self.ir.ty(value))
    }

    fn format_of(&self, ty: Type) -> Translated<Format> {
        ty.scalar(self.ir).float_kind().and_then(Format::of).ok_or(Unsupported)
    }

    /// What the `arith` op `kind` gives for two floats of the type `ty`, or of the type of its lanes.
    pub fn float(&mut self, kind: FloatBinary, ty: Type, a: Regs, b: Regs) -> Translated<Regs> {
        /// Negative zero is below positive zero.
        fn least(a: f64, b: f64) -> f64 {
            if a.total_cmp(&b).is_le() { a } else { b }
        }
        fn greatest(a: f64, b: f64) -> f64 {
            if a.total_cmp(&b).is_ge() { a } else { b }
        }
        let apply: fn(f64, f64) -> f64 = match kind {
            AddF => |a, b| a + b,
            SubF => |a, b| a - b,
            MulF => |a, b| a * b,
            DivF => |a, b| a / b,
            RemF => libm::fmod,
            MinimumF => |a, b| if a.is_nan() || b.is_nan() { a + b } else { least(a, b) },
            MaximumF => |a, b| if a.is_nan() || b.is_nan() { a + b } else { greatest(a, b) },
            MinNumF => |a, b| if a.is_nan() || b.is_nan() { a.min(b) } else { least(a, b) },
            MaxNumF => |a, b| if a.is_nan() || b.is_nan() { a.max(b) } else { greatest(a, b) },
        };
        let format = self.format_of(ty)?;
        Ok(self.rounded(format, apply, a, b))
    }

    /// What `apply` gives in `f64`, rounded to `format`.
    pub(crate) fn rounded(&mut self, format: Format, apply: fn(f64, f64) -> f64, a: Regs, b: Regs) -> Regs {
        self.emit(a.width, |to| Inst::Float { apply, format, to, a: a.first, b: b.first })
    }

    pub(crate) fn compare_floats(
        &mut self,
        predicate: FloatPredicate,
        format: Format,
        a: Regs,
        b: Regs,
    ) -> Regs {
        const LESS: u8 = 1;
        const EQUAL: u8 = 2;
        const GREATER: u8 = 4;
        const UNORDERED: u8 = 8;
        let ordered = match predicate {
            False | Uno => 0,
            Oeq | Ueq => EQUAL,
            One | Une => LESS | GREATER,
            Olt | Ult => LESS,
            Ole | Ule => LESS | EQUAL,
            Ogt | Ugt => GREATER,
            Oge | Uge => GREATER | EQUAL,
            Ord | True => LESS | EQUAL | GREATER,
        };
        let accepts_nan = matches!(predicate, Uno | Ueq | Une | Ult | Ule | Ugt | Uge | True);
        let outcomes = if accepts_nan { ordered | UNORDERED } else { ordered };
        self.emit(1, |to| Inst::FloatCompare { outcomes, format, to, a: a.first, b: b.first })
    }

    pub(crate) fn fma(&mut self, format: Format, [a, b, c]: [Regs; 3]) -> Regs {
        self.emit(a.width, |to| Inst::Fma { format, to, a: a.first, b: b.first, c: c.first })
    }

    fn convert(&mut self, value: Regs, source: Number, target: Number) -> Regs {
        self.emit(target.width().into(), |to| Inst::Convert { source, target, to, from: value.first })
    }

    pub(crate) fn float_to_float(&mut self, value: Regs, source: Format, target: Format) -> Regs {
        self.convert(value, Number::Float(source), Number::Float(target))
    }

    pub(crate) fn int_to_float(&mut self, value: Regs, signed: bool, format: Format) -> Regs {
        if value.width <= 64 {
            return self.convert(
                value,
                Number::Int { width: value.width as u8, signed },
                Number::Float(format),
            );
        }
        let width = format.width().into();
        self.apply(&[value], width, move |x| Ok(ApInt::from_u64(width, format.of_wide(&x[0], signed))))
    }

    pub(crate) fn float_to_int(&mut self, value: Regs, format: Format, width: u32, signed: bool) -> Regs {
        if width <= 64 {
            return self.convert(value, Number::Float(format), Number::Int { width: width as u8, signed });
        }
        self.apply(&[value], width, move |x| {
            format.to_wide(x[0].low_u64(), width, signed).ok_or(Undefined::Poison(OUT_OF_RANGE))
        })
    }
}
