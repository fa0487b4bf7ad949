//! Random kernels at the structured level: `scf`, `memref`, `vector`, `index` and `gpu`, as MLIR text.
//!
//! They take the same launch as the LLVM ones and keep the same rules, so that their result is defined. They
//! are for the lowering and the canonicalization of those dialects, and stay with integers, whose reductions
//! do not depend on order.

mod control;
mod memory;
mod values;

use std::fmt::Write;

use rand::prelude::*;

use self::memory::View;
use self::values::{Type, Value};
use crate::writer::{Dice, emit, named};

/// What the statement being written can see.
#[derive(Clone, Default)]
struct Scope {
    values: Vec<Value>,
    views: Vec<View>,
    /// Whether all work-items of a workgroup come here together.
    is_uniform: bool,
    depth: u32,
}

struct Generator {
    rng: SmallRng,
    block: u32,
    palette: Vec<Type>,
    /// The parameter and result types of each function that later ones may call.
    helpers: Vec<(Type, Type)>,
    text: String,
    names: u32,
    scope: Scope,
    statements_left: u32,
}

impl Dice for Generator {
    fn rng(&mut self) -> &mut SmallRng {
        &mut self.rng
    }
}

/// The text of a module with the kernel `random`.
pub(crate) fn generate(mut rng: SmallRng, statements: u32, block: u32) -> String {
    let palette = Type::palette(&mut rng);
    let (helpers, text, scope) = Default::default();
    let mut generator = Generator { rng, block, palette, helpers, text, names: 0, scope, statements_left: 0 };
    for _ in 0..generator.below(3) {
        generator.helper(statements / 6);
    }
    generator.kernel(statements);
    format!("gpu.module @kernels {{\n{}}}\n", generator.text)
}

impl Generator {
    fn fresh(&mut self, prefix: &str) -> String {
        self.names += 1;
        format!("{prefix}{}", self.names)
    }

    fn line(&mut self, text: &str) {
        _ = writeln!(self.text, "{:1$}{text}", "", 2 * self.scope.depth as usize + 2);
    }

    fn statements(&mut self, count: u32) {
        self.statements_left = count;
        while self.statements_left > 0 {
            self.statement();
        }
    }

    fn helper(&mut self, statements: u32) {
        let parameter = self.any_type();
        let result = self.any_type();
        let index = self.helpers.len();
        self.scope = Scope {
            values: vec![Value { ty: parameter, name: "%parameter".to_owned() }],
            ..Scope::default()
        };
        emit!(
            self,
            "func.func private @helper{index}(%hash: memref<i64>, %parameter: {parameter}) -> {result} {{"
        );
        self.add_stack_view();
        self.statements(statements);
        let value = self.operand(result);
        emit!(self, "return {value}");
        emit!(self, "}}");
        self.helpers.push((parameter, result));
    }

    fn kernel(&mut self, statements: u32) {
        self.scope = Scope { is_uniform: true, ..Scope::default() };
        emit!(
            self,
            "gpu.func @random(%in: memref<8xi64>, %out: memref<?x16xi64>, %counters: memref<8xi64>, %table: vector<8xi64>)"
        );
        emit!(
            self,
            "    workgroup(%tile: memref<{}xi64, #gpu.address_space<workgroup>>) kernel {{",
            self.block
        );
        for (name, op) in [("%item", "thread_id"), ("%group", "block_id"), ("%id", "global_id")] {
            emit!(self, "{name} = gpu.{op} x");
            self.scope.values.push(Value { ty: Type::INDEX, name: name.to_owned() });
        }
        emit!(self, "%hash = memref.alloca() : memref<i64>");
        let zero = self.number(Type::I64, 0);
        emit!(self, "memref.store {}, %hash[] : memref<i64>", zero.name);
        for _ in 0..2 {
            let lane = self.below(8);
            let at = self.bounded(8);
            let a = named!(self, "vector.extract %table[{lane}] : i64 from vector<8xi64>");
            let b = named!(self, "memref.load %in[{at}] : memref<8xi64>");
            let name = named!(self, "arith.xori {a}, {b} : i64");
            self.scope.values.push(Value { ty: Type::I64, name });
        }
        self.add_output_view();
        self.add_stack_view();
        self.statements(statements);
        let hash = named!(self, "memref.load %hash[] : memref<i64>");
        let last = self.index(15);
        emit!(self, "memref.store {hash}, %out[%id, {last}] : memref<?x16xi64>");
        emit!(self, "gpu.return");
        emit!(self, "}}");
    }

    /// Makes `value` available to later statements, and mostly folds it into the hash.
    fn keep(&mut self, value: Value) {
        if !self.one_in(4) {
            let word = self.convert(value.clone(), Type::I64);
            let factor = self.number(Type::I64, 1_000_003);
            let old = named!(self, "memref.load %hash[] : memref<i64>");
            let scaled = named!(self, "arith.muli {old}, {factor}");
            let new = named!(self, "arith.addi {scaled}, {word}");
            emit!(self, "memref.store {new}, %hash[] : memref<i64>");
        }
        self.scope.values.push(value);
    }
}
