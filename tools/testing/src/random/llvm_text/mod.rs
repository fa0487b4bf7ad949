//! Random kernels whose result is defined, as unoptimized LLVM text.
//!
//! Each is correct by construction. Divisors, shift amounts, indices and conversions are clamped; loops have
//! bounds; a work-item writes only its own memory, and reads its neighbours' only between two barriers; shared
//! counters take commutative atomics. Most values are folded into a hash, so a wrong one shows in the output.

mod addresses;
mod control;
mod idioms;
mod loops;
mod memory;
mod values;

use std::fmt::Write;

use rand::prelude::*;

use self::memory::Pointer;
use self::values::{Type, Value};
use crate::case::{Shape, TABLE_WORDS};
use crate::writer::{Dice, emit, named, typed};

/// The functions and globals of a module with the kernels `prepare` and `random`, without the declarations that differ between
/// a GPU and the reference.
pub(crate) fn generate(rng: SmallRng, shape: Shape, block: u32) -> String {
    let mut generator = Generator::new(rng, shape, block);
    for _ in 0..generator.below(4) {
        generator.helper(shape.statements / 6);
    }
    generator.prepare();
    generator.kernel(shape.statements);
    generator.module
}

/// A function that later ones may call. Its first parameter is a generic pointer to a writable region.
#[derive(Clone)]
struct Helper {
    name: String,
    params: Vec<Type>,
    result: Type,
}

/// What the statement being written can see. All of it dominates that statement.
#[derive(Clone, Default)]
struct Scope {
    values: Vec<Value>,
    pointers: Vec<Pointer>,
    /// The labels that `break` and `continue` go to.
    exits: Vec<String>,
    /// Whether all work-items of a workgroup come here together.
    is_uniform: bool,
    depth: u32,
}

struct Generator {
    rng: SmallRng,
    denormals: bool,
    keeps_addresses: bool,
    block: u32,
    /// The scalar types of this kernel. Few, so that values of one type meet each other.
    palette: Vec<Type>,
    /// The operation and type of each shared counter.
    counters: Vec<(&'static str, Type)>,
    helpers: Vec<Helper>,
    module: String,

    /// The stack slots of the function being written, which go in its first block.
    slots: String,
    body: String,
    names: u32,
    label: String,
    /// Stack slots that hold a value of this type.
    variables: Vec<Value>,
    in_kernel: bool,
    scope: Scope,
    statements_left: u32,
}

impl Dice for Generator {
    fn rng(&mut self) -> &mut SmallRng {
        &mut self.rng
    }
}

impl Generator {
    fn new(mut rng: SmallRng, shape: Shape, block: u32) -> Self {
        let palette = Type::palette(&mut rng);
        let denormals = rng.random::<bool>() && shape.denormals;
        let keeps_addresses = rng.random_ratio(1, 3);
        let mut generator = Self {
            rng,
            denormals,
            keeps_addresses,
            block,
            palette,
            counters: Vec::new(),
            helpers: Vec::new(),
            module: String::new(),
            slots: String::new(),
            body: String::new(),
            names: 0,
            label: String::new(),
            variables: Vec::new(),
            in_kernel: false,
            scope: Scope::default(),
            statements_left: 0,
        };
        generator.declare_memory();
        generator
    }

    fn fresh(&mut self, prefix: &str) -> String {
        self.names += 1;
        format!("{prefix}{}", self.names)
    }

    fn line(&mut self, text: &str) {
        _ = writeln!(self.body, "  {text}");
    }

    fn start_block(&mut self, label: &str) {
        _ = writeln!(self.body, "{label}:");
        label.clone_into(&mut self.label);
    }

    fn stack_slot(&mut self, ty: &dyn std::fmt::Display) -> String {
        let name = format!("%{}", self.fresh("slot"));
        _ = writeln!(self.slots, "  {name} = alloca {ty}, align 16");
        name
    }

    /// Writes the body of a function whose scope holds its parameters. It ends in the block `exit`.
    fn function_body(&mut self, statements: u32, prologue: impl FnOnce(&mut Self)) {
        self.statements_left = statements;
        self.label = "entry".to_owned();
        self.slots = "  %hash = alloca i64\n".to_owned();
        emit!(self, "store i64 0, ptr %hash");
        prologue(self);
        self.add_stack_region();
        self.variables.clear();
        for _ in 0..1 + self.below(4) {
            let ty = self.any_type();
            let value = self.operand(ty);
            let name = self.stack_slot(&ty);
            emit!(self, "store {value}, ptr {name}, align 16");
            self.variables.push(Value { ty, name });
        }
        if !self.scope.is_uniform {
            self.scope.exits.push("exit".to_owned());
        }
        let outermost = self.scope.clone();
        while self.statements_left > 0 {
            self.statement();
        }
        self.scope = outermost;
        emit!(self, "br label %exit");
        self.start_block("exit");
        for Value { ty, name } in self.variables.clone() {
            let value = typed!(self, ty, "load {ty}, ptr {name}, align 16");
            self.observe(&value);
        }
        self.observe_regions();
    }

    fn finish_function(&mut self, signature: &str) {
        let slots = std::mem::take(&mut self.slots);
        let body = std::mem::take(&mut self.body);
        _ = write!(self.module, "\ndefine {signature} {{\nentry:\n{slots}{body}}}\n");
    }

    fn helper(&mut self, statements: u32) {
        let params: Vec<Type> = (0..1 + self.below(3)).map(|_| self.any_type()).collect();
        let values: Vec<_> =
            params.iter().map(|&ty| Value { ty, name: format!("%{}", self.fresh("arg")) }).collect();
        let list = values.iter().fold("ptr %region".to_owned(), |list, value| format!("{list}, {value}"));
        self.scope = Scope { values, pointers: vec![Pointer::writable("%region", 0)], ..Scope::default() };
        self.function_body(statements, |_| {});
        let name = self.fresh("helper");
        let result = self.any_type();
        let value = self.operand(result);
        let hash = named!(self, "load i64, ptr %hash");
        let half = named!(self, "insertvalue {{ i64, {result} }} poison, i64 {hash}, 0");
        let both = named!(self, "insertvalue {{ i64, {result} }} {half}, {value}, 1");
        emit!(self, "ret {{ i64, {result} }} {both}");
        let attribute = self.pick(&["", "", " noinline", " alwaysinline"]);
        self.finish_function(&format!("internal {{ i64, {result} }} @{name}({list}){attribute}"));
        self.helpers.push(Helper { name, params, result });
    }

    fn kernel(&mut self, statements: u32) {
        self.in_kernel = true;
        self.scope = Scope { is_uniform: !self.one_in(3), ..Scope::default() };
        self.function_body(statements, |this| {
            this.read_ids();
            let ids = ["%item", "%group", "%size"].map(|name| Value { ty: Type::I32, name: name.to_owned() });
            this.scope.values.extend(ids);
            this.add_kernel_regions();
            if this.keeps_addresses {
                this.take_addresses();
            }
        });
        let hash = named!(self, "load i64, ptr %hash");
        self.store_result(0, &hash);
        for (index, Value { ty, name }) in (1..).zip(self.variables.clone()) {
            let value = typed!(self, ty, "load {ty}, ptr {name}, align 16");
            let word = self.fold_to_word(&value);
            self.store_result(index, &word);
        }
        emit!(self, "ret void");
        let noalias = self.pick(&["", "noalias "]);
        self.finish_function(&format!(
            "ptx_kernel void @random(ptr addrspace(1) {noalias}%in, ptr addrspace(1) {noalias}%out, \
             ptr addrspace(1) %counters, ptr byval([{TABLE_WORDS} x i64]) align 8 %table)"
        ));
    }

    fn read_ids(&mut self) {
        for (name, register) in [("%item", "tid"), ("%group", "ctaid"), ("%size", "ntid")] {
            emit!(self, "{name} = call i32 @llvm.nvvm.read.ptx.sreg.{register}.x()");
        }
        let first = named!(self, "mul nuw i32 %group, %size");
        emit!(self, "%id = add nuw i32 {first}, %item");
    }

    fn store_result(&mut self, index: usize, word: &str) {
        let address =
            named!(self, "getelementptr inbounds i64, ptr addrspace(1) %mine, i64 {}", TABLE_WORDS + index);
        emit!(self, "store i64 {word}, ptr addrspace(1) {address}, align 8");
    }

    /// Folds `value` into the function's hash.
    fn observe(&mut self, value: &Value) {
        let word = self.fold_to_word(value);
        let old = named!(self, "load i64, ptr %hash");
        let turned = named!(self, "call i64 @llvm.fshl(i64 {old}, i64 {old}, i64 7)");
        let new = named!(self, "add i64 {turned}, {word}");
        emit!(self, "store i64 {new}, ptr %hash");
    }

    /// Makes `value` available to later statements. Some stay unobserved, to give the optimizer dead code.
    fn keep(&mut self, value: Value) {
        if !self.one_in(3) {
            self.observe(&value);
        }
        self.scope.values.push(value);
    }
}
