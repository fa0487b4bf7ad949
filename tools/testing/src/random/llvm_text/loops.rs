//! Loops of the shapes that loop passes and drivers' unrollers look for.

use super::Generator;
use super::memory::{Pointer, REGION_BYTES};
use super::values::{Type, Value};
use crate::writer::{Dice, emit, named, typed};

impl Generator {
    /// `for (int i = 0; i < count; i++) state = body(i, state)`. Gives the last state.
    pub(super) fn accumulate(
        &mut self,
        count: &Value,
        initial: &Value,
        body: impl FnOnce(&mut Self, &Value, &Value) -> Value,
    ) -> Value {
        let ty = initial.ty;
        let [head, inside, done] = ["head", "body", "done"].map(|prefix| self.fresh(prefix));
        let index_slot = self.stack_slot(&Type::I32);
        let state_slot = self.stack_slot(&ty);
        emit!(self, "store i32 0, ptr {index_slot}");
        emit!(self, "store {initial}, ptr {state_slot}");
        emit!(self, "br label %{head}");

        self.start_block(&head);
        let index = typed!(self, Type::I32, "load i32, ptr {index_slot}");
        let state = typed!(self, ty, "load {ty}, ptr {state_slot}");
        let again = named!(self, "icmp slt {index}, {}", count.name);
        emit!(self, "br i1 {again}, label %{inside}, label %{done}");

        self.start_block(&inside);
        let changed = self.nested(false, |this| body(this, &index, &state));
        emit!(self, "store {changed}, ptr {state_slot}");
        let next = named!(self, "add nsw {index}, 1");
        emit!(self, "store i32 {next}, ptr {index_slot}");
        emit!(self, "br label %{head}");
        self.start_block(&done);
        state
    }

    /// A loop of a few long steps, whose ends are more than half its type's range apart. It may start past its end.
    pub(super) fn wide_loop(&mut self) {
        let ty = Type::int(self.pick(&[32, 32, 64]));
        let sixty_fourth = 1_i128 << (ty.bits - 6);
        let sign = self.pick(&['s', 's', 's', 'u']);
        let least = if sign == 's' { -32 * sixty_fourth } else { 0 };
        // Each end has an eighth of the range to itself, and keeps more than a step away from the type's limits.
        let ends = [5, 51].map(|place| {
            let any = self.varying(ty);
            let spread = typed!(self, ty, "lshr {any}, 3");
            named!(self, "add {spread}, {}", Value::int(ty, least + place * sixty_fourth).name)
        });
        let is_upward = self.one_in(2);
        let runs_far = !self.one_in(5);
        let [start, end] = if is_upward == runs_far { [&ends[0], &ends[1]] } else { [&ends[1], &ends[0]] };
        let step = sixty_fourth * self.pick(&[1, 2, 3]) + self.pick(&[0, 0, 1, 12345]);
        let op = if is_upward { "add" } else { "sub" };
        let flag = if self.one_in(3) { String::new() } else { format!("n{sign}w ") };
        let order = self.pick(&if is_upward { ["lt", "lt", "le"] } else { ["gt", "gt", "ge"] });
        let tests_first = self.one_in(2);

        let [head, latch, done] = ["head", "latch", "done"].map(|prefix| self.fresh(prefix));
        let [index, next, hash, mixed] = ["%i", "%next", "%hash", "%mixed"].map(|prefix| self.fresh(prefix));
        let branch = |this: &mut Self, tested: &str, stay: &str| {
            let tested =
                if this.one_in(4) { named!(this, "{op} {flag}{ty} {tested}, 3") } else { tested.to_owned() };
            let again = named!(this, "icmp {sign}{order} {ty} {tested}, {end}");
            emit!(this, "br i1 {again}, label %{stay}, label %{done}");
        };
        let before = self.label.clone();
        emit!(self, "br label %{head}");
        self.start_block(&head);
        emit!(self, "{index} = phi {ty} [ {start}, %{before} ], [ {next}, %{latch} ]");
        emit!(self, "{hash} = phi {ty} [ 0, %{before} ], [ {mixed}, %{latch} ]");
        if tests_first {
            branch(self, &index, &latch);
        } else {
            emit!(self, "br label %{latch}");
        }
        self.start_block(&latch);
        let scaled = named!(self, "mul {ty} {hash}, 31");
        emit!(self, "{mixed} = add {ty} {scaled}, {index}");
        emit!(self, "{next} = {op} {flag}{ty} {index}, {step}");
        if tests_first {
            emit!(self, "br label %{head}");
        } else {
            branch(self, &next, &head);
        }
        self.start_block(&done);
        self.keep(Value { ty, name: if tests_first { hash } else { mixed } });
    }

    /// Two nested loops over a region as a matrix, which store a weighted sum of each element's neighbours. The
    /// source and the target may be one region, and then iterations depend on each other.
    pub(super) fn stencil(&mut self) {
        let ty = Type::int(self.pick(&[8, 16, 32]));
        let side = (8 * REGION_BYTES / ty.bits).isqrt();
        let source = self.any_pointer(false);
        let target = self.any_pointer(true);
        let [rows, columns] = [(); 2].map(|()| match self.below(3) {
            0 => Value::int(Type::I32, side.into()),
            _ => self.bounded(Type::I32, side + 1),
        });
        let is_transposed = self.one_in(4);
        let element = |this: &mut Self, region: &Pointer, [row, column]: [&Value; 2]| {
            let first = typed!(this, Type::I32, "mul nsw {row}, {side}");
            let index = typed!(this, Type::I32, "add nsw {first}, {}", column.name);
            this.element(region, ty, &index)
        };
        let total = self.accumulate(&rows, &Value::int(ty, 0), |this, row, total| {
            this.accumulate(&columns, total, |this, column, total| {
                let weigh = |this: &mut Self, sum: &Value, at: [&Value; 2]| {
                    let address = element(this, &source, at);
                    let value = typed!(this, ty, "load {ty}, {address}");
                    let weight = this.operand(ty);
                    let term = named!(this, "mul {value}, {}", weight.name);
                    typed!(this, ty, "add {sum}, {term}")
                };
                let mut sum = Value::int(ty, 0);
                if this.one_in(3) {
                    // A third loop, as in a matrix product.
                    sum =
                        this.accumulate(&columns, &sum, |this, inner, sum| weigh(this, sum, [inner, column]));
                }
                for _ in 0..1 + this.below(3) {
                    let [row, column] = [row, column].map(|index| this.neighbour(index, side));
                    sum = weigh(this, &sum, [&row, &column]);
                }
                let address =
                    element(this, &target, if is_transposed { [column, row] } else { [row, column] });
                emit!(this, "store {sum}, {address}");
                typed!(this, ty, "add {total}, {}", sum.name)
            })
        });
        self.keep(total);
    }

    /// `index`, or the one before or after it, clamped to `0..side`.
    fn neighbour(&mut self, index: &Value, side: u32) -> Value {
        let (offset, clamp, limit) = match self.below(3) {
            0 => (-1, "smax", 0),
            1 => (1, "smin", side - 1),
            _ => return index.clone(),
        };
        let moved = named!(self, "add nsw {index}, {offset}");
        typed!(self, Type::I32, "call i32 @llvm.{clamp}(i32 {moved}, i32 {limit})")
    }
}
