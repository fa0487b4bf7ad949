//! The loops and accesses of a nest.

use super::code::{Name, Variable};
use super::{BINS, Focus, Generator};
use crate::writer::{Dice, emit, named};

/// What a statement can use.
#[derive(Clone)]
struct Scope {
    /// The work-item's sum.
    sum: Variable,
    /// Where its own row starts.
    own: Name,
    /// The indices of the loops around the statement. None is negative, or more than `n`, `row` or 5.
    indices: Vec<Name>,
    /// One of them that stays below `row`.
    column: Option<Name>,
}

impl Generator {
    pub(super) fn body(&mut self) {
        let code = &mut self.code;
        let item = code.flatten("%y", "%w", "%x");
        let own = code.mul(&item, "%row");
        let start = code.cast(&item, code.index, "i32");
        let scope = Scope { sum: code.variable(&start, "i32"), own, indices: Vec::new(), column: None };
        for _ in 0..self.within(1, 3) {
            match self.focus {
                Focus::Product => self.long_loop(&scope, "%n", Self::product),
                Focus::Rows => self.long_loop(&scope, "%row", Self::row_access),
                Focus::Records => self.update_record(&scope),
                Focus::Stencil | Focus::Histogram => self.statement(&scope),
            }
        }
        if self.focus == Focus::Histogram {
            self.count(&scope);
        } else if self.focus == Focus::Stencil && self.one_in(4) {
            self.counted(&scope, "%n", |this, scope| {
                let index = this.code.add("%x", &scope.indices[0]);
                let value = if this.one_in(2) { this.divide(&index) } else { this.code.load("%a", &index) };
                this.accumulate(scope, &value);
            });
        }
        let sum = self.code.get(&scope.sum);
        self.add_to(&scope.own, &sum);
    }

    fn repeat(&mut self, scope: &Scope, statement: fn(&mut Self, &Scope)) {
        (0..self.within(1, 2)).for_each(|_| statement(self, scope));
    }

    /// A loop that may be staged. Its iteration may end in an inner loop, whose exit then becomes the back edge.
    fn long_loop(&mut self, scope: &Scope, end: &str, statement: fn(&mut Self, &Scope)) {
        self.counted(scope, end, |this, scope| {
            this.repeat(scope, statement);
            if this.one_in(4) {
                let start = this.code.plus(&scope.indices[0], 1);
                let data = this.code.load("%a", &scope.indices[0]);
                let data = this.code.cast(&data, "i32", this.code.index);
                let most = this.code.number(8);
                let end = this.code.apply("remsi", &data, &most);
                this.range(&start, &end, |this, index| {
                    let value = this.code.cast(index, this.code.index, "i32");
                    this.accumulate(scope, &value);
                });
            }
        });
    }

    fn statement(&mut self, scope: &Scope) {
        let depth = scope.indices.len();
        if depth < 2 && self.below(20) < [16, 7][depth] {
            let small = self.pick(&[3, 3, 5]);
            let small = self.code.number(small);
            let end = match self.below(if depth == 0 { 6 } else { 3 }) {
                0 => small,
                1 => self.code.apply("minsi", "%n", &small),
                2 => self.code.apply("remsi", scope.indices.first().map_or("%x", String::as_str), &small),
                3 => "%row".to_owned(),
                _ => "%n".to_owned(),
            };
            self.counted(scope, &end, |this, scope| this.repeat(scope, Self::statement));
        } else if depth < 2 && self.one_in(6) {
            self.over_neighbours(scope);
        } else if self.focus == Focus::Histogram && self.one_in(2) {
            self.count(scope);
        } else {
            self.read(scope);
        }
    }

    /// A loop whose index goes from 0 to before `end`, or over some of those.
    fn counted(&mut self, scope: &Scope, end: &str, body: impl FnOnce(&mut Self, &Scope)) {
        let zero = self.code.number(0);
        self.range(&zero, end, |this, index| {
            let mut inner = scope.clone();
            inner.indices.push(index.to_owned());
            if end == "%row" {
                inner.column = Some(index.to_owned());
            }
            body(this, &inner);
        });
    }

    /// A loop over indices from `start` to before `end`, in one of the ways in which languages spell that.
    fn range(&mut self, start: &str, end: &str, body: impl FnOnce(&mut Self, &str)) {
        let way = self.pick(&["c", "c", "c", "python", "python", "julia", "julia", "down", "stride"]);
        let code = &mut self.code;
        let [header, exit] = [code.label(), code.label()];
        let last = code.plus(end, -1);
        let variable = code.variable(if way == "down" { &last } else { start }, code.index);
        let count = code.sub(end, start);
        let left = code.variable(&count, code.index);
        if way == "julia" {
            let runs = code.compare("sle", start, &last);
            code.go_on_if(&runs, &exit);
        }
        code.jump(&header, &header);
        let mut index = code.get(&variable);
        let next = code.plus(&index, if way == "down" { -1 } else { 1 + i64::from(way == "stride") });
        if way == "python" {
            let zero = code.number(0);
            let remaining = code.get(&left);
            let goes_on = code.compare("sgt", &remaining, &zero);
            let fewer = code.plus(&remaining, -1);
            for (variable, new, old) in [(&variable, &next, &index), (&left, &fewer, &remaining)] {
                let chosen = code.select(&goes_on, new, old);
                code.set(variable, &chosen);
            }
            index = code.select(&goes_on, &index, &zero);
            code.go_on_if(&goes_on, &exit);
        } else if way != "julia" {
            let goes_on = if way == "down" {
                code.compare("sge", &index, start)
            } else {
                code.compare("slt", &index, end)
            };
            code.go_on_if(&goes_on, &exit);
        }
        body(self, &index);
        let code = &mut self.code;
        if way == "julia" {
            let goes_on = code.compare("ne", &index, &last);
            code.go_on_if(&goes_on, &exit);
        }
        if way != "python" {
            code.set(&variable, &next);
        }
        code.jump(&header, &exit);
    }

    /// A loop over the neighbours of `x` that are in the box.
    fn over_neighbours(&mut self, scope: &Scope) {
        let radius = i64::from(self.within(1, 2));
        let code = &mut self.code;
        let zero = code.number(0);
        let [before, after] = [-radius, radius + 1].map(|distance| code.plus("%x", distance));
        let start = code.apply("maxsi", &before, &zero);
        let end = code.apply("minsi", &after, "%w");
        self.range(&start, &end, |this, column| {
            let index = this.code.flatten("%y", "%w", column);
            let value = this.code.load("%a", &index);
            this.accumulate(scope, &value);
        });
    }

    fn accumulate(&mut self, scope: &Scope, value: &str) {
        if self.one_in(3) && self.focus != Focus::Rows {
            let field = self.below(self.launch.sizes[3]);
            let index = self.code.plus(&scope.own, field.into());
            return self.add_to(&index, value);
        }
        let code = &mut self.code;
        let three = code.constant(3, "i32");
        let old = code.get(&scope.sum);
        let scaled = code.typed("muli", &old, &three, "i32");
        let new = code.typed("addi", &scaled, value, "i32");
        code.set(&scope.sum, &new);
    }

    fn add_to(&mut self, index: &str, value: &str) {
        let old = self.code.load("%out", index);
        let new = self.code.typed("addi", &old, value, "i32");
        self.code.store(&new, "%out", index);
    }

    /// `name` plus or minus some of the loops' indices, and a little more or less.
    fn shifted(&mut self, name: &str, scope: &Scope) -> Name {
        let distance = i64::from(self.below(5)) - 2;
        let mut value = self.code.plus(name, distance);
        for index in &scope.indices {
            value = match self.below(5) {
                0 | 1 => self.code.add(&value, index),
                2 => self.code.sub(&value, index),
                _ => value,
            };
        }
        value
    }

    /// Runs `body` if all `conditions` hold.
    fn when(&mut self, conditions: &[Name], body: impl FnOnce(&mut Self)) {
        let join = self.code.label();
        conditions.iter().for_each(|condition| self.code.go_on_if(condition, &join));
        body(self);
        self.code.jump(&join, &join);
    }

    fn read(&mut self, scope: &Scope) {
        let [p, q] = ["%x", "%y"].map(|name| self.shifted(name, scope));
        let zero = self.code.number(0);
        let k = if scope.indices.is_empty() { zero.clone() } else { self.pick(&scope.indices) };
        let ahead = self.code.add("%x", &k);
        let value = match self.below(if self.may_throw { 12 } else { 9 }) {
            0 | 1 => return self.read_neighbour(scope, [&p, &q]),
            2 => {
                let [column, row] = [(&p, "%w"), (&q, "%h")].map(|(value, size)| {
                    let last = self.code.plus(size, -1);
                    let raised = self.code.apply("maxsi", value, &zero);
                    self.code.apply("minsi", &raised, &last)
                });
                let index = self.code.flatten(&row, "%w", &column);
                self.code.load("%a", &index)
            }
            3 => {
                let turns = self.code.number(200);
                let positive = self.code.flatten(&turns, "%w", &p);
                let index = self.code.apply("remsi", &positive, "%w");
                self.code.load("%a", &index)
            }
            4 => return self.product(&Scope { indices: vec![k], ..scope.clone() }),
            5 => {
                let field = scope.column.clone().unwrap_or_else(|| self.code.apply("remsi", &k, "%row"));
                let index = self.code.add(&scope.own, &field);
                self.code.load("%b", &index)
            }
            6 => self.divide(&ahead),
            7 => {
                let value = self.code.load("%a", &ahead);
                let is_odd = named!(self.code, "arith.trunci {value} : i32 to i1");
                return self.when(&[is_odd], |this| this.accumulate(scope, &value));
            }
            8 => self.code.load("%a", &ahead),
            _ => self.read_checked(&ahead),
        };
        self.accumulate(scope, &value);
    }

    /// Reads the element at `(p, q)`, if that is in the box.
    fn read_neighbour(&mut self, scope: &Scope, [p, q]: [&str; 2]) {
        let zero = self.code.number(0);
        let signed = [("sge", p, &*zero), ("slt", p, "%w"), ("sge", q, &zero), ("slt", q, "%h")];
        let unsigned = [("ult", p, "%w"), ("ult", q, "%h")];
        let tests = if self.one_in(2) { &signed[..] } else { &unsigned };
        let conditions: Vec<_> =
            tests.iter().map(|(predicate, lhs, rhs)| self.code.compare(predicate, lhs, rhs)).collect();
        self.when(&conditions, |this| {
            let index =
                if this.one_in(2) { this.code.flatten(q, "%w", p) } else { this.code.flatten(p, "%h", q) };
            let value = this.code.load("%a", &index);
            this.accumulate(scope, &value);
        });
    }

    /// Divides an element, or a large multiple of it, by a number that is the same in all iterations.
    fn divide(&mut self, index: &str) -> Name {
        let factor = self.pick(&[1, 1, (1 << 22) + 1, 1 - (1 << 43)]);
        let op = self.pick(&["divsi", "remsi", "divui", "remui"]);
        let less = self.pick(&[-70, 0]);
        let code = &mut self.code;
        let element = code.load("%a", index);
        let wide = code.cast(&element, "i32", "i64");
        let factor = code.constant(factor, "i64");
        let dividend = code.typed("muli", &wide, &factor, "i64");
        let shifted = code.plus("%x", less);
        let shifted = code.cast(&shifted, code.index, "i64");
        let one = code.constant(1, "i64");
        let divisor = code.typed("ori", &shifted, &one, "i64");
        let result = code.typed(op, &dividend, &divisor, "i64");
        code.cast(&result, "i64", "i32")
    }

    /// Reads an element after a check that no work-item fails, or that only one does.
    fn read_checked(&mut self, index: &str) -> Name {
        let [w, h, ..] = self.launch.sizes;
        let asserts = self.one_in(3);
        let way = self.below(5);
        let code = &mut self.code;
        let value = code.load("%a", index);
        let wide = code.cast(&value, "i32", code.index);
        let passes = if way < 2 {
            let end = code.plus("%w", 200);
            code.compare("ult", index, &end)
        } else if way < 4 {
            let end = code.number(1000);
            code.compare("ult", &wide, &end)
        } else {
            // By way of the data, so that no analysis knows.
            let end = code.number(1000);
            let zero = code.apply("divui", &wide, &end);
            let item = code.flatten("%y", "%w", "%x");
            let hidden = code.add(&item, &zero);
            let culprit = code.number((h / 2 * w + w * 2 / 3).into());
            code.compare("ne", &hidden, &culprit)
        };
        code.check(&passes, asserts);
        value
    }

    /// Adds the product of an element that depends on `x` and one that depends on `y`.
    fn product(&mut self, scope: &Scope) {
        let k = &scope.indices[0];
        let [first, second] = [("%x", "%w"), ("%y", "%h")].map(|(id, size)| {
            let length = if self.focus == Focus::Product || self.one_in(2) {
                "%n".to_owned()
            } else {
                self.code.number(4)
            };
            let index = if self.one_in(2) {
                self.code.flatten(id, &length, k)
            } else {
                self.code.flatten(k, size, id)
            };
            self.code.load("%a", &index)
        });
        let value = self.code.typed("muli", &first, &second, "i32");
        self.accumulate(scope, &value);
    }

    /// Reads, writes or updates the next element of one of the work-item's rows.
    fn row_access(&mut self, scope: &Scope) {
        let index = self.code.add(&scope.own, &scope.indices[0]);
        let sum = self.code.get(&scope.sum);
        match self.below(7) {
            0 => self.code.store(&sum, "%out", &index),
            1 => self.add_to(&index, &sum),
            2 => self.code.store(&sum, "%b", &index),
            way => {
                let value = self.code.load(["%out", "%b", "%a", "%a"][way as usize - 3], &index);
                self.accumulate(scope, &value);
            }
        }
    }

    /// Updates some fields of the work-item's record.
    fn update_record(&mut self, scope: &Scope) {
        for field in 0..self.launch.sizes[3] {
            let index = self.code.plus(&scope.own, field.into());
            let buffer = self.pick(&["%a", "%b"]);
            let value = self.code.load(buffer, &index);
            if !self.one_in(4) {
                self.add_to(&index, &value);
            }
        }
    }

    /// Updates an entry of a table, which the sum picks.
    fn count(&mut self, scope: &Scope) {
        let is_wide = self.one_in(3);
        let is_bounded = self.one_in(2);
        let code = &mut self.code;
        let sum = code.get(&scope.sum);
        // No range is known of a remainder by what only the data says.
        let modulus = code.constant((BINS + 2).into(), "i32");
        let hidden = code.load("%a", "%x");
        let large = code.constant(1000, "i32");
        let zero = code.typed("divui", &hidden, &large, "i32");
        let bin = code.typed("remui", &sum, &modulus, "i32");
        let bin = code.cast(&bin, "i32", code.index);
        let end = code.number(BINS.into());
        let is_inside = code.compare("ult", &bin, &end);
        self.when(&[is_inside], |this| {
            let code = &mut this.code;
            let zero = code.cast(&zero, "i32", code.index);
            let bin = if is_bounded { bin } else { code.add(&bin, &zero) };
            let (kind, ptr, value, ty) = if is_wide {
                (
                    "add",
                    code.address("%counts", &bin, 8),
                    named!(code, "arith.extui {sum} : i32 to i64"),
                    "i64",
                )
            } else {
                (this.update, code.address("%bins", &bin, 4), sum, "i32")
            };
            let old = code.fresh("%old");
            emit!(code, "{old} = atomic.rmw {kind} {ptr}, {value} relaxed device : !mem.ptr<global>, {ty}");
        });
    }
}
