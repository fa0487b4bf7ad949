//! The text of a nest, with variables in stack slots, as a front end leaves them.

use crate::writer::{emit, named};

/// The name of a value.
pub(super) type Name = String;

pub(super) struct Code {
    /// The type of indices. Data is `i32`.
    pub index: &'static str,
    slots: String,
    text: String,
    names: u32,
}

impl Code {
    pub(super) fn new(index: &'static str) -> Self {
        let mut this = Self { index, slots: String::new(), text: String::new(), names: 0 };
        for size in ["w", "h", "n", "row"] {
            let value = this.cast(&format!("%given_{size}"), "i32", index);
            this.name(size, &value);
        }
        this
    }

    pub(super) fn finish(self) -> String {
        let buffers =
            ["a", "b", "out", "bins", "counts"].map(|name| format!("%{name}: !mem.ptr<global>")).join(", ");
        let sizes = ["w", "h", "n", "row"].map(|name| format!("%given_{name}: i32")).join(", ");
        let Self { slots, text, .. } = self;
        format!(
            "func.func @random({buffers}, {sizes}) attributes {{gpu.kernel}} {{\n{slots}{text}  \
             cf.br ^done\n^done:\n  return\n}}\n"
        )
    }

    pub(super) fn line(&mut self, text: &str) {
        self.text += &format!("  {text}\n");
    }

    pub(super) fn fresh(&mut self, stem: &str) -> String {
        self.names += 1;
        format!("{stem}{}", self.names)
    }

    /// Gives the index `value` a second `name`.
    pub(super) fn name(&mut self, name: &str, value: &str) {
        let zero = self.number(0);
        emit!(self, "%{name} = arith.addi {value}, {zero} : {}", self.index);
    }

    pub(super) fn constant(&mut self, value: i64, ty: &str) -> Name {
        named!(self, "arith.constant {value} : {ty}")
    }

    pub(super) fn number(&mut self, value: i64) -> Name {
        self.constant(value, self.index)
    }

    pub(super) fn cast(&mut self, value: &str, from: &str, to: &str) -> Name {
        match (from, to) {
            _ if from == to => value.to_owned(),
            ("i32", _) => named!(self, "arith.extsi {value} : i32 to i64"),
            _ => named!(self, "arith.trunci {value} : i64 to i32"),
        }
    }

    pub(super) fn typed(&mut self, op: &str, lhs: &str, rhs: &str, ty: &str) -> Name {
        named!(self, "arith.{op} {lhs}, {rhs} : {ty}")
    }

    pub(super) fn apply(&mut self, op: &str, lhs: &str, rhs: &str) -> Name {
        self.typed(op, lhs, rhs, self.index)
    }

    /// C's `int` cannot overflow, while the 64-bit integers of Julia and Numba wrap.
    fn arithmetic(&mut self, op: &str, lhs: &str, rhs: &str) -> Name {
        let flags = if self.index == "i32" { " overflow<nsw>" } else { "" };
        named!(self, "arith.{op} {lhs}, {rhs}{flags} : {}", self.index)
    }

    pub(super) fn add(&mut self, lhs: &str, rhs: &str) -> Name {
        self.arithmetic("addi", lhs, rhs)
    }

    pub(super) fn sub(&mut self, lhs: &str, rhs: &str) -> Name {
        self.arithmetic("subi", lhs, rhs)
    }

    pub(super) fn mul(&mut self, lhs: &str, rhs: &str) -> Name {
        self.arithmetic("muli", lhs, rhs)
    }

    pub(super) fn plus(&mut self, value: &str, number: i64) -> Name {
        let number = self.number(number);
        self.add(value, &number)
    }

    /// `row * length + column`
    pub(super) fn flatten(&mut self, row: &str, length: &str, column: &str) -> Name {
        let start = self.mul(row, length);
        self.add(&start, column)
    }

    pub(super) fn compare(&mut self, predicate: &str, lhs: &str, rhs: &str) -> Name {
        named!(self, "arith.cmpi {predicate}, {lhs}, {rhs} : {}", self.index)
    }

    pub(super) fn select(&mut self, condition: &str, on_true: &str, on_false: &str) -> Name {
        named!(self, "arith.select {condition}, {on_true}, {on_false} : {}", self.index)
    }

    pub(super) fn id(&mut self, id: &str, dim: &str) -> Name {
        let value = named!(self, "gpu.{id} {dim}");
        named!(self, "arith.index_cast {value} : index to {}", self.index)
    }

    pub(super) fn global_id(&mut self, dim: &str) -> Name {
        let [group, size, local] = ["block_id", "block_dim", "thread_id"].map(|id| self.id(id, dim));
        self.flatten(&group, &size, &local)
    }

    /// The address of the element `index` of `buffer`, whose elements have so many `bytes`.
    pub(super) fn address(&mut self, buffer: &str, index: &str, bytes: i64) -> Name {
        let wide = self.cast(index, self.index, "i64");
        let size = self.constant(bytes, "i64");
        let offset = self.typed("muli", &wide, &size, "i64");
        named!(self, "mem.offset inbounds {buffer}, {offset} : !mem.ptr<global>")
    }

    pub(super) fn load(&mut self, buffer: &str, index: &str) -> Name {
        let ptr = self.address(buffer, index, 4);
        named!(self, "mem.load {ptr} align 4 : !mem.ptr<global> -> i32")
    }

    pub(super) fn store(&mut self, value: &str, buffer: &str, index: &str) {
        let ptr = self.address(buffer, index, 4);
        emit!(self, "mem.store {value}, {ptr} align 4 : i32, !mem.ptr<global>");
    }

    /// A new variable of type `ty` that holds `value`.
    pub(super) fn variable(&mut self, value: &str, ty: &'static str) -> Variable {
        let variable = Variable { slot: format!("%{}", self.fresh("slot")), ty };
        self.slots += &format!("  {} = mem.alloca 8 align 8\n", variable.slot);
        self.set(&variable, value);
        variable
    }

    pub(super) fn get(&mut self, Variable { slot, ty }: &Variable) -> Name {
        named!(self, "mem.load {slot} align 8 : !mem.ptr<private> -> {ty}")
    }

    pub(super) fn set(&mut self, Variable { slot, ty }: &Variable, value: &str) {
        emit!(self, "mem.store {value}, {slot} align 8 : {ty}, !mem.ptr<private>");
    }

    pub(super) fn label(&mut self) -> Name {
        format!("^{}", self.fresh("bb"))
    }

    /// Jumps to `target`, and goes on in the block `next`.
    pub(super) fn jump(&mut self, target: &str, next: &str) {
        self.text += &format!("  cf.br {target}\n{next}:\n");
    }

    /// Goes on if `condition` holds, and otherwise to `target`.
    pub(super) fn go_on_if(&mut self, condition: &str, target: &str) {
        let next = self.label();
        self.text += &format!("  cf.cond_br {condition}, {next}, {target}\n{next}:\n");
    }

    pub(super) fn return_unless(&mut self, condition: &str) {
        self.go_on_if(condition, "^done");
    }

    /// Throws unless `condition` holds, with a line of its own: by an assertion, or else by a branch.
    pub(super) fn check(&mut self, condition: &str, asserts: bool) {
        let [failed, next] = [self.label(), self.label()];
        let site = format!("\"bounds\" \"\" loc(\"nest\":{}:1)", self.names);
        self.text += &if asserts {
            format!("  debug.assert {condition}, {site}\n")
        } else {
            format!("  cf.cond_br {condition}, {next}, {failed}\n{failed}:\n  debug.throw {site}\n{next}:\n")
        };
    }
}

#[derive(Clone)]
pub(super) struct Variable {
    slot: Name,
    ty: &'static str,
}
