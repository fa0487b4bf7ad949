//! Bit tricks as programs spell them out.
//!
//! A driver's compiler recognizes these, and then takes a path that few kernels have tested. So each comes in
//! several spellings, with and without branches.

use super::Generator;
use super::values::{Type, Value};
use crate::writer::{Dice, emit, named, typed};

impl Generator {
    pub(super) fn idiom(&mut self) -> Value {
        let ty = Type::int(self.pick(&[8, 16, 16, 32, 64, 64]));
        let a = self.varying(ty);
        let b = self.operand(ty);
        match self.below(9) {
            0..3 => self.reversal(a),
            3..6 => self.saturation(&a, &b),
            6 | 7 => self.three_way(&a, &b),
            _ => self.trailing_zeros(&a),
        }
    }

    /// `yes` if `condition` holds and else `no`, by a select or by a branch.
    fn either(&mut self, condition: &str, yes: &Value, no: impl FnOnce(&mut Self) -> Value) -> Value {
        let ty = yes.ty;
        if self.one_in(2) {
            let no = no(self);
            return typed!(self, ty, "select i1 {condition}, {yes}, {no}");
        }
        let [other, join] = ["else", "join"].map(|prefix| self.fresh(prefix));
        let first = self.label.clone();
        emit!(self, "br i1 {condition}, label %{join}, label %{other}");
        self.start_block(&other);
        let no = no(self);
        let second = self.label.clone();
        emit!(self, "br label %{join}");
        self.start_block(&join);
        typed!(self, ty, "phi {ty} [ {}, %{first} ], [ {}, %{second} ]", yes.name, no.name)
    }

    /// The bytes or the bits of `value` in reverse order, computed in its own type or, as in C, in a wider one.
    fn reversal(&mut self, value: Value) -> Value {
        let bits = value.ty.bits;
        let unit = if bits == 8 { 1 } else { self.pick(&[1, 8]) };
        let width = self.pick(&[bits, bits.max(32)]);
        let wide = self.resize(value, width, "zext");
        let reversed = match self.below(3) {
            0 if bits / unit <= 16 => self.reverse_in_loop(&wide, bits, unit),
            _ => self.reverse_by_halves(wide, bits, unit),
        };
        self.resize(reversed, bits, "")
    }

    fn reverse_by_halves(&mut self, mut value: Value, bits: u32, unit: u32) -> Value {
        let ty = value.ty;
        let join = self.pick(&["or", "or", "add", "xor"]);
        let multiplies = self.one_in(4);
        for step in (unit.ilog2()..bits.ilog2()).map(|power| 1_u32 << power) {
            let mask = (0..bits).filter(|bit| bit & step == 0).map(|bit| 1 << bit).sum();
            let mask = Value::int(ty, mask).name;
            let [left, right] = if multiplies { ["mul", "udiv"] } else { ["shl", "lshr"] };
            let amount = if multiplies { 1 << step } else { u64::from(step) };
            let low = typed!(self, ty, "and {value}, {mask}");
            let raised = typed!(self, ty, "{left} {low}, {amount}");
            let high = typed!(self, ty, "{right} {value}, {amount}");
            let lowered = named!(self, "and {high}, {mask}");
            value = typed!(self, ty, "{join} {raised}, {lowered}");
        }
        value
    }

    fn reverse_in_loop(&mut self, value: &Value, bits: u32, unit: u32) -> Value {
        let ty = value.ty;
        let count = Value::int(Type::I32, (bits / unit).into());
        self.accumulate(&count, &Value::int(ty, 0), |this, index, reversed| {
            let position = typed!(this, Type::I32, "mul {index}, {unit}");
            let position = this.resize(position, ty.bits, "zext");
            let rest = typed!(this, ty, "lshr {value}, {}", position.name);
            let group = named!(this, "and {rest}, {}", (1 << unit) - 1);
            let raised = typed!(this, ty, "shl {reversed}, {unit}");
            typed!(this, ty, "or {raised}, {group}")
        })
    }

    /// An unsigned sum or difference that saturates.
    fn saturation(&mut self, a: &Value, b: &Value) -> Value {
        let ty = a.ty;
        match self.below(7) {
            0 => {
                let larger = typed!(self, ty, "call {ty} @llvm.umax({a}, {b})");
                typed!(self, ty, "sub {larger}, {}", b.name)
            }
            1 => {
                let smaller = named!(self, "call {ty} @llvm.umin({a}, {b})");
                typed!(self, ty, "sub {a}, {smaller}")
            }
            2 => {
                let room = typed!(self, ty, "xor {b}, -1");
                let capped = typed!(self, ty, "call {ty} @llvm.umin({a}, {room})");
                typed!(self, ty, "add {capped}, {}", b.name)
            }
            3 => {
                let is_below = named!(self, "icmp ult {a}, {}", b.name);
                self.either(&is_below, &Value::int(ty, 0), |this| typed!(this, ty, "sub {a}, {}", b.name))
            }
            4 => {
                let sum = typed!(self, ty, "add {a}, {}", b.name);
                let carries = named!(self, "icmp ult {sum}, {}", a.name);
                self.either(&carries, &Value::int(ty, -1), |_| sum)
            }
            5 => {
                let difference = typed!(self, ty, "sub {a}, {}", b.name);
                let fits = typed!(self, Type::I1, "icmp uge {a}, {}", b.name);
                let mask = self.resize(fits, ty.bits, "sext");
                typed!(self, ty, "and {difference}, {}", mask.name)
            }
            _ => {
                let is_positive = typed!(self, Type::I1, "icmp ne {a}, 0");
                let step = self.resize(is_positive, ty.bits, "zext");
                typed!(self, ty, "sub {a}, {}", step.name)
            }
        }
    }

    /// -1, 0 or 1, as `a` is below, equal to or above `b`.
    fn three_way(&mut self, a: &Value, b: &Value) -> Value {
        let ty = Type::int(self.pick(&[8, 32, 64]));
        let sign = self.pick(&['s', 'u']);
        let [below, equal, above] = [format!("{sign}lt"), "eq".to_owned(), format!("{sign}gt")];
        let test = |this: &mut Self, predicate: &str| named!(this, "icmp {predicate} {a}, {}", b.name);
        let flag = |this: &mut Self, predicate: &str| {
            let holds = test(this, predicate);
            typed!(this, ty, "zext i1 {holds} to {ty}")
        };
        let [minus, zero, plus] = [-1, 0, 1].map(|number| Value::int(ty, number));
        let ([first, second], [then, next, last]) = match self.below(4) {
            0 => {
                let positive = flag(self, &above);
                let negative = flag(self, &below);
                return typed!(self, ty, "sub {positive}, {}", negative.name);
            }
            1 => {
                let is_below = test(self, &below);
                return self.either(&is_below, &minus, |this| flag(this, "ne"));
            }
            2 => ([below, above], [minus, plus, zero]),
            _ => ([equal, below], [zero, minus, plus]),
        };
        let holds = test(self, &first);
        self.either(&holds, &then, |this| {
            let holds = test(this, &second);
            this.either(&holds, &next, |_| last)
        })
    }

    fn trailing_zeros(&mut self, value: &Value) -> Value {
        let ty = value.ty;
        // Zero is the argument that goes wrong.
        let mask = self.operand(ty);
        let value = typed!(self, ty, "and {value}, {}", mask.name);
        let inverse = typed!(self, ty, "xor {value}, -1");
        let predecessor = named!(self, "add {value}, -1");
        let zeros = typed!(self, ty, "and {inverse}, {predecessor}");
        typed!(self, ty, "call {ty} @llvm.ctpop({zeros})")
    }
}
