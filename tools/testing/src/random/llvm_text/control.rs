//! Statements and control flow. Every loop counts its iterations, so every kernel ends.

use super::Generator;
use super::values::{Type, Value};
use crate::writer::{Dice, emit, named, typed};

const MAX_DEPTH: u32 = 3;

impl Generator {
    pub(super) fn statement(&mut self) {
        self.statements_left = self.statements_left.saturating_sub(1);
        let may_nest = self.scope.depth < MAX_DEPTH && self.statements_left > 0;
        match self.below(46) {
            0..3 if may_nest => self.choice(),
            3 | 4 if may_nest => self.counted_loop(),
            5 if may_nest => self.tangle(),
            6 | 7 if !self.scope.is_uniform => self.jump_out(),
            6..9 if self.scope.is_uniform => self.exchange(),
            9 | 10 if !self.helpers.is_empty() => self.call(),
            11..14 => {
                let Value { ty, name } = self.pick(&self.variables.clone());
                let value = self.operand(ty);
                emit!(self, "store {value}, ptr {name}, align 16");
            }
            14..17 => {
                let Value { ty, name } = self.pick(&self.variables.clone());
                let value = typed!(self, ty, "load {ty}, ptr {name}, align 16");
                self.keep(value);
            }
            17..27 => self.memory_statement(),
            27..31 => {
                let value = self.idiom();
                self.keep(value);
            }
            31 => self.wide_loop(),
            32 if may_nest => self.stencil(),
            _ => {
                let value = self.expression();
                self.keep(value);
            }
        }
    }

    /// Runs `inside` one level deeper. What it defines is not seen afterwards.
    pub(super) fn nested<T>(&mut self, is_uniform: bool, inside: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.scope.clone();
        self.scope.depth += 1;
        self.scope.is_uniform &= is_uniform;
        let result = inside(self);
        self.scope = outer;
        result
    }

    fn some_statements(&mut self) {
        for _ in 0..self.below(5).min(self.statements_left) {
            self.statement();
        }
    }

    /// Ends the block with a branch or a switch to one of `targets`, of which there are at least two.
    fn dispatch(&mut self, targets: &[String]) {
        if let [yes, no] = targets {
            let condition = self.condition();
            return emit!(self, "br {condition}, label %{yes}, label %{no}");
        }
        let ty = Type::int(self.pick(&[3, 8, 32, 32, 64, 128]));
        self.varying(ty);
        let selector = self.bounded(ty, 8);
        let first = self.below(4);
        let case =
            |(target, number): (&String, u32)| format!(" {}, label %{target}", Value::int(ty, number.into()));
        let cases: String = targets[1..].iter().zip(first..).map(case).collect();
        emit!(self, "switch {selector}, label %{} [{cases} ]", targets[0]);
    }

    /// An `if` or a `switch` whose arms each give a value and a pointer.
    fn choice(&mut self) {
        let arms: Vec<_> = (0..self.pick(&[2, 2, 2, 3, 4])).map(|_| self.fresh("arm")).collect();
        let join = self.fresh("join");
        let ty = self.any_type();
        let is_uniform = self.scope.is_uniform && arms.len() == 2 && self.one_in(3);
        if is_uniform {
            let group = self.below(3);
            let condition = named!(self, "icmp eq i32 %group, {group}");
            emit!(self, "br i1 {condition}, label %{}, label %{}", arms[0], arms[1]);
        } else {
            self.dispatch(&arms);
        }
        let mut values = Vec::new();
        let mut pointers = Vec::new();
        for arm in &arms {
            self.start_block(arm);
            self.nested(is_uniform, |this| {
                this.some_statements();
                let value = this.operand(ty);
                let pointer = this.generic_pointer();
                values.push(format!("[ {}, %{} ]", value.name, this.label));
                pointers.push(format!("[ {pointer}, %{} ]", this.label));
            });
            emit!(self, "br label %{join}");
        }
        self.start_block(&join);
        let value = typed!(self, ty, "phi {ty} {}", values.join(", "));
        if self.one_in(3) {
            let pointer = named!(self, "phi ptr {}", pointers.join(", "));
            self.add_generic_pointer(&pointer);
        }
        self.keep(value);
    }

    /// A loop whose induction variable may be narrow, start anywhere and wrap, with two values that change places.
    fn counted_loop(&mut self) {
        let [head, body, latch, done] = ["head", "body", "latch", "done"].map(|prefix| self.fresh(prefix));
        let [variable, next, first, second, carried] =
            ["i", "next", "a", "b", "carried"].map(|prefix| format!("%{}", self.fresh(prefix)));
        let index = Type::int(self.pick(&[8, 16, 32, 32, 64]));
        let ty = self.any_type();
        let is_uniform = self.scope.is_uniform && self.one_in(2);
        let trip_count =
            if is_uniform { Value::int(index, self.below(5).into()) } else { self.bounded(index, 6) };
        let step = self.pick(&[1, 1, 1, 2, 3, -1, -7]);
        let start = if self.one_in(2) { Value::int(index, 0) } else { self.operand(index) };
        let distance = named!(self, "mul {trip_count}, {step}");
        let end = named!(self, "add {start}, {distance}");
        let predicate = if start.name == "0" && step > 0 { self.pick(&["ne", "slt", "ult"]) } else { "ne" };
        let a = self.operand(ty);
        let b = self.operand(ty);
        let before = self.label.clone();
        emit!(self, "br label %{head}");

        self.start_block(&head);
        emit!(self, "{variable} = phi {index} [ {}, %{before} ], [ {next}, %{latch} ]", start.name);
        emit!(self, "{first} = phi {ty} [ {}, %{before} ], [ {second}, %{latch} ]", a.name);
        emit!(self, "{second} = phi {ty} [ {}, %{before} ], [ {carried}, %{latch} ]", b.name);
        let again = named!(self, "icmp {predicate} {index} {variable}, {end}");
        emit!(self, "br i1 {again}, label %{body}, label %{done}");
        self.scope.values.push(Value { ty: index, name: variable.clone() });
        self.scope.values.extend([&first, &second].map(|name| Value { ty, name: name.clone() }));

        self.start_block(&body);
        self.nested(is_uniform, |this| {
            if !is_uniform {
                this.scope.exits.extend([latch.clone(), done.clone()]);
            }
            this.some_statements();
        });
        emit!(self, "br label %{latch}");

        self.start_block(&latch);
        let value = self.nested(false, |this| this.operand(ty));
        let condition = self.nested(false, Self::condition);
        emit!(self, "{carried} = select {condition}, {ty} {first}, {value}");
        emit!(self, "{next} = add {index} {variable}, {step}");
        emit!(self, "br label %{head}");
        self.start_block(&done);
        self.observe(&Value { ty, name: first });
    }

    /// Blocks that jump to each other at will until their fuel runs out: often an irreducible loop.
    fn tangle(&mut self) {
        let nodes: Vec<_> = (0..2 + self.below(3)).map(|_| self.fresh("node")).collect();
        let done = self.fresh("done");
        let fuel = self.stack_slot(&Type::I32);
        let amount = 1 + self.below(8);
        emit!(self, "store i32 {amount}, ptr {fuel}");
        self.dispatch(&nodes);
        for node in &nodes {
            self.start_block(node);
            self.nested(false, |this| {
                let go_on = this.fresh("on");
                let left = named!(this, "load i32, ptr {fuel}");
                let less = named!(this, "sub i32 {left}, 1");
                emit!(this, "store i32 {less}, ptr {fuel}");
                let empty = named!(this, "icmp eq i32 {left}, 0");
                emit!(this, "br i1 {empty}, label %{done}, label %{go_on}");
                this.start_block(&go_on);
                let elsewhere = this.pick(&nodes);
                this.scope.exits.extend([done.clone(), elsewhere]);
                this.some_statements();
                let targets: Vec<_> = (0..this.pick(&[2, 2, 3])).map(|_| this.pick(&nodes)).collect();
                this.dispatch(&targets);
            });
        }
        self.start_block(&done);
    }

    /// A `break` or `continue` of any enclosing loop, or a `return` where no barrier can follow.
    fn jump_out(&mut self) {
        if self.scope.exits.is_empty() {
            return;
        }
        let target = self.pick(&self.scope.exits.clone());
        let stay = self.fresh("stay");
        self.dispatch(&[target, stay.clone()]);
        self.start_block(&stay);
    }

    fn call(&mut self) {
        let helper = self.pick(&self.helpers.clone());
        let region = format!("ptr {}", self.generic_pointer());
        let arguments =
            helper.params.iter().fold(region, |list, &ty| format!("{list}, {}", self.operand(ty)));
        let pair = format!("{{ i64, {} }}", helper.result);
        let results = named!(self, "call {pair} @{}({arguments})", helper.name);
        for (index, ty) in [Type::I64, helper.result].into_iter().enumerate() {
            let value = typed!(self, ty, "extractvalue {pair} {results}, {index}");
            self.keep(value);
        }
    }
}
