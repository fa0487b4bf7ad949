//! Works out the message of a panic at compile time, by partial evaluation of the code that would format it.
//!
//! Running `core::fmt` on a device would cost every kernel with an `unwrap` more code than it has of its own. So this
//! inlines the formatting functions at the panic, forwards stores to loads, and follows the branches that are
//! constant. What they write becomes the format of the exception, and each number or string in it a placeholder.
//!
//! ```text
//! panic!("{:?}", option)     =>     if is_some { throw_formatted "Some({u})"(payload) } else { throw "None" }
//! ```
//!
//! A branch on a run-time value forks the *path*. A value whose formatter loops, or calls what is unknown, is `...`.

use kopt_abi::message::TEXT_WORDS;
use kopt_dialects::mem::{self, Space};
use kopt_dialects::{Build, cf, debug, func};
use kopt_ir::{Block, Body, Builder, Effects, Ident, Mapping, Op, Point, Scope, Traits, Type, Value, Values};
use kopt_passes::program::demangle;
use rustc_hash::FxHashMap;

use super::formatters::{self, SINK_TABLE};
use crate::call::constant_at;

/// What one panic may add to its function.
const MOST_STEPS: usize = 2000;
const MOST_PATHS: usize = 24;
/// A larger function is not inlined.
const MOST_BLOCKS: usize = 512;
/// The files of the library that turn numbers into text.
const DIGITS: [&str; 2] = ["core/src/fmt/num.rs", "core/src/fmt/float.rs"];
/// What stands for a value that could not be formatted.
const UNKNOWN: &str = "...";

/// A piece of the work that is left.
#[derive(Clone)]
pub(super) enum Task<'a> {
    Text(String),
    /// A placeholder, without its braces, and its words.
    Words(String, Vec<Value>),
    /// The kind and the options of a placeholder for a string, its address and its length.
    Str(&'static str, String, [Value; 2]),
    /// A `fmt::Arguments`.
    Arguments([Value; 2]),
    /// A call of a formatting function, by its address.
    Format {
        function: Value,
        value: Value,
        formatter: Value,
    },
    /// The first tasks if the condition holds, and else the second.
    Either(Value, Vec<Task<'a>>, Vec<Task<'a>>),
    Run(Frame<'a>),
    /// Where the path goes on if a task above fails.
    Attempt,
}

/// A call that is being inlined.
#[derive(Clone)]
pub(super) struct Frame<'a> {
    ir: &'a Body,
    values: Mapping,
    next: Op,
    /// The blocks that it has left.
    visited: Vec<Block>,
}

/// What is known on one way to the exception.
#[derive(Clone, Default)]
pub(super) struct Path<'a> {
    /// The last is done first.
    tasks: Vec<Task<'a>>,
    /// What was last stored at each offset of a stack slot.
    memory: FxHashMap<(Value, i64), Value>,
    format: String,
    /// The message with `{}` for each value.
    plain: String,
    words: Vec<Value>,
}

pub(super) struct Evaluator<'a, 'b> {
    pub b: Builder<'b>,
    pub scope: &'a Scope<'a>,
    pub path: Path<'a>,
    /// The other paths, each with the block that it goes on in.
    forks: Vec<(Block, Path<'a>)>,
    paths: usize,
    steps: usize,
    /// The stores of a function's address that only the message needs.
    stored_functions: Vec<Op>,
    /// What the outermost frame has returned.
    returned: Values,
}

impl<'a, 'b> Evaluator<'a, 'b> {
    pub(super) fn new(b: Builder<'b>, scope: &'a Scope<'a>) -> Self {
        let (path, forks, stored_functions, returned) = Default::default();
        Self { b, scope, path, forks, paths: 1, steps: 0, stored_functions, returned }
    }

    /// Learns what the ops that lead straight to the `panic` leave in memory. Unoptimized code builds its
    /// `fmt::Arguments` with calls, which this inlines.
    pub(super) fn approach(&mut self, panic: Op) {
        let b = &self.b;
        let previous = |&block: &Block| {
            let mut edges = b.incoming(block);
            let only = edges.next().map(|edge| b.edge_source(edge))?;
            (edges.next().is_none() && b.successors(only).len() == 1).then_some(only)
        };
        let blocks: Vec<_> =
            std::iter::successors(Some(b.block_of(panic)), previous).take(MOST_STEPS).collect();
        let ops: Vec<_> =
            blocks.iter().rev().flat_map(|&block| b.ops(block)).take_while(|&op| op != panic).collect();
        for op in ops {
            self.b.point = Point::Before(op);
            if let Some(known) = self
                .b
                .cast(op)
                .and_then(|load: mem::Load| self.stored(load.ptr(&self.b), self.b.ty(load.result(&self.b))))
            {
                self.b.replace(op, &[known]);
            } else if self.inline_constructor(op).is_none() {
                self.observe(op);
            }
        }
        self.b.point = Point::Before(panic);
    }

    fn inline_constructor(&mut self, op: Op) -> Option<()> {
        let call = self.b.cast::<func::Call>(op)?;
        let name = call.callee(&self.b);
        let path = demangle(name.as_str(&self.b));
        let is_constructor =
            path.trim_start_matches('<').starts_with("core::fmt::") && path.contains("Argument");
        let args = Values::from_slice(call.args(&self.b));
        let frame = is_constructor.then(|| self.frame(name, &args, MOST_BLOCKS))??;
        let is_straight =
            frame.ir.blocks(frame.ir.root_region()).all(|block| frame.ir.successors(block).len() < 2);
        is_straight.then(|| self.path.tasks.push(Task::Run(frame)))?;
        while !self.path.tasks.is_empty() {
            if self.step().is_none() {
                self.path.tasks.clear();
                return None;
            }
        }
        let results = std::mem::take(&mut self.returned);
        self.b.replace(op, &results);
        Some(())
    }

    /// Takes note of what `op`, which is in the function, does to memory.
    fn observe(&mut self, op: Op) {
        let b = &self.b;
        let memory = &mut self.path.memory;
        let target = b.cast(op).map(|it: mem::Store| it.ptr(b));
        let target =
            target.or(b.cast(op).map(|it: mem::Copy| it.to(b))).or(b.cast(op).map(|it: mem::Fill| it.ptr(b)));
        if target.is_none_or(|ptr| b.def::<mem::Alloca>(mem::base_and_offset(b, ptr).0).is_none()) {
            if b.effects(op).contains(Effects::WRITE) && !b.is::<mem::LifetimeStart>(op) {
                memory.clear();
                self.stored_functions.clear();
            }
            return;
        }
        let mut forget = |ptr, size: i64| {
            let (base, start) = mem::base_and_offset(b, ptr);
            let size_of = |value| mem::size_of(b, b.ty(value)).unwrap_or(1).cast_signed();
            memory.retain(|&(known, at), &mut value| {
                known != base || at >= start.saturating_add(size) || at + size_of(value) <= start
            });
            (base, start)
        };
        if let Some(store) = b.cast::<mem::Store>(op) {
            let value = store.value(b);
            let place = forget(store.ptr(b), mem::size_of(b, b.ty(value)).unwrap_or(1).cast_signed());
            memory.insert(place, value);
            if self.function_at(value).is_some() {
                self.stored_functions.push(op);
            }
        } else if let Some(copy) = b.cast::<mem::Copy>(op) {
            let size = b.const_i64(copy.size(b));
            let (to, to_start) = forget(copy.to(b), size.unwrap_or(i64::MAX));
            let (from, start) = mem::base_and_offset(b, copy.from(b));
            let is_copied = |&(&(base, at), _): &(&(Value, i64), &Value)| {
                base == from && (0..size.unwrap_or(0)).contains(&(at - start))
            };
            let copied: Vec<_> = memory
                .iter()
                .filter(is_copied)
                .map(|(&(_, at), &value)| ((to, at - start + to_start), value))
                .collect();
            memory.extend(copied);
        } else if let Some(fill) = b.cast::<mem::Fill>(op) {
            forget(fill.ptr(b), b.const_i64(fill.size(b)).unwrap_or(i64::MAX));
        }
    }

    pub(super) fn store(&mut self, value: Value, ptr: Value, offset: i64) {
        let place = self.b.offset(ptr, offset);
        let store = mem::Store::create(&mut self.b, value, place, 1);
        self.observe(*store);
    }

    /// The `ty` at `ptr`, if that is known without a load.
    fn stored(&mut self, ptr: Value, ty: Type) -> Option<Value> {
        let b = &mut self.b;
        if b.const_u64(ptr).is_some_and(|address| (SINK_TABLE..SINK_TABLE + 64).contains(&address)) {
            // A method of the sink is named by the address of its entry.
            return (b.ty(ptr) == ty).then_some(ptr);
        }
        let Some((global, at)) = constant_at(b, self.scope, ptr) else {
            return self
                .path
                .memory
                .get(&mem::base_and_offset(b, ptr))
                .copied()
                .filter(|&value| b.ty(value) == ty);
        };
        let module = self.scope.module;
        let Some(pointer) = global.pointers(module).into_iter().find(|pointer| pointer.at == at as u64)
        else {
            let width = ty.int_width().filter(|width| *width <= 64)?;
            let bytes =
                global.bytes(module).unwrap_or_default().iter().skip(at).take(width.div_ceil(8) as usize);
            return Some(b.int(ty, bytes.rev().fold(0, |high, &byte| high << 8 | i64::from(byte))));
        };
        let target = module.cast::<mem::Global>(self.scope.symbols.get(pointer.target)?);
        let own = target.map_or(Space::Generic, |target| target.space(module)).ptr(b);
        let space = Space::of_type(b, ty)?;
        let address = mem::AddressOf::build(b, pointer.target, own);
        let address = b.offset(address, pointer.addend);
        Some(b.cast_ptr(address, space))
    }

    /// The `ty` that lies `offset` bytes after `ptr`.
    pub(super) fn load(&mut self, ptr: Value, offset: i64, ty: Type) -> Option<Value> {
        Space::of(&self.b, ptr)?;
        let place = self.b.offset(ptr, offset);
        // All that Rust formats by reference is aligned.
        let align = mem::size_of(&self.b, ty)?.min(8);
        Some(self.stored(place, ty).unwrap_or_else(|| self.b.load(place, ty, align)))
    }

    pub(super) fn load_pointer(&mut self, ptr: Value, offset: i64) -> Option<Value> {
        self.load(ptr, offset, Space::Generic.ptr(&self.b))
    }

    /// The bytes from `ptr` to the end of its constant.
    pub(super) fn bytes_at(&self, ptr: Value) -> Option<Vec<u8>> {
        let (global, start) = constant_at(&self.b, self.scope, ptr)?;
        let mut bytes =
            global.bytes(self.scope.module).unwrap_or_default().get(start..).unwrap_or_default().to_vec();
        // Zeros at the end are left out of a global's bytes.
        bytes.resize(global.size(self.scope.module).checked_sub(start as u64)?.min(1 << 20) as usize, 0);
        Some(bytes)
    }

    fn function_at(&self, ptr: Value) -> Option<Ident> {
        let name = self.b.def::<mem::AddressOf>(mem::without_cast(&self.b, ptr))?.symbol(&self.b);
        self.scope.module.has(self.scope.symbols.get(name)?, Traits::FUNCTION).then_some(name)
    }

    /// The call of `name` with `args`, if it can be inlined and is small enough.
    pub(super) fn frame(&self, name: Ident, args: &[Value], most_blocks: usize) -> Option<Frame<'a>> {
        let ir = self.scope.module.body(self.scope.symbols.get(name)?)?;
        let entry = ir.entry()?;
        let mut values = Mapping::default();
        values.values.extend(ir.args(entry).iter().copied().zip(args.iter().copied()));
        let fits = ir.types(ir.args(entry)) == self.b.types(args)
            && ir.blocks(ir.root_region()).nth(most_blocks).is_none();
        fits.then_some(Frame { ir, values, next: ir.first_op(entry)?, visited: Vec::new() })
    }

    /// Does `tasks` on every path, and ends each in its exception. The builder is at the end of a block.
    pub(super) fn throw(mut self, kind: &str, tasks: Vec<Task<'a>>, otherwise: &str) {
        self.push(tasks);
        loop {
            while !self.path.tasks.is_empty() {
                if self.step().is_none() {
                    let attempt = self.path.tasks.iter().rposition(|task| matches!(task, Task::Attempt));
                    self.path.tasks.truncate(attempt.unwrap_or(0));
                    self.write(if attempt.is_none() && self.path.plain.is_empty() {
                        otherwise
                    } else {
                        UNKNOWN
                    });
                }
            }
            let b = &mut self.b;
            let [kind, format, plain] = [kind, &self.path.format, &self.path.plain].map(|text| b.ident(text));
            if !self.path.words.is_empty() {
                debug::ThrowFormatted::create(b, kind, format, &self.path.words);
            }
            debug::Throw::build(b, kind, plain);
            let Some((block, path)) = self.forks.pop() else { break };
            self.b.point = Point::End(block);
            self.path = path;
        }
        self.stored_functions.into_iter().for_each(|store| self.b.erase(store));
    }

    fn push(&mut self, tasks: Vec<Task<'a>>) {
        self.path.tasks.extend(tasks.into_iter().rev());
    }

    fn write(&mut self, text: &str) {
        self.path.format += &text.replace('{', "{{").replace('}', "}}");
        self.path.plain += text;
    }

    fn write_words(&mut self, placeholder: &str, words: &[Value]) {
        if self.path.words.len() + words.len() > debug::ThrowFormatted::MOST_WORDS {
            return self.write(UNKNOWN);
        }
        self.path.format += &format!("{{{placeholder}}}");
        self.path.plain += "{}";
        self.path.words.extend(words);
    }

    fn write_str(&mut self, kind: &str, options: &str, [ptr, length]: [Value; 2]) -> Option<()> {
        (Space::of(&self.b, ptr).is_some() && self.b.ty(length) == Type::I64).then_some(())?;
        let known = self.b.const_u64(length).and_then(|length| {
            let bytes = if length == 0 { Vec::new() } else { self.bytes_at(ptr)? };
            Some(String::from_utf8_lossy(bytes.get(..length as usize)?).into_owned())
        });
        if let Some(text) = known
            && options.is_empty()
        {
            self.write(&if kind == "str" { text } else { format!("{text:?}") });
            return Some(());
        }
        let b = &mut self.b;
        let size = 8 * TEXT_WORDS as i64;
        let slot = mem::Alloca::build(b, size as u64, 8);
        let [zero, all] = [b.int(Type::I8, 0), b.int(Type::I64, size)];
        mem::Fill::build(b, slot, zero, all, 8);
        let kept = b.minui(length, size);
        mem::Copy::build(b, ptr, slot, kept, 1, false);
        let text = (0..size).step_by(8).map(|offset| {
            let place = b.offset(slot, offset);
            b.load(place, Type::I64, 8)
        });
        let words: Vec<_> = std::iter::once(length).chain(text).collect();
        self.write_words(&format!("{kind}{options}"), &words);
        Some(())
    }

    /// Does the next task, or a part of it.
    fn step(&mut self) -> Option<()> {
        match self.path.tasks.pop()? {
            Task::Attempt => {}
            Task::Text(text) => self.write(&text),
            Task::Words(placeholder, words) => self.write_words(&placeholder, &words),
            Task::Str(kind, options, text) => self.write_str(kind, &options, text)?,
            Task::Arguments(arguments) => {
                self.spend()?;
                let tasks = formatters::pieces(self, arguments)?;
                self.push(tasks);
            }
            Task::Format { function, value, formatter } => {
                self.path.tasks.push(Task::Attempt);
                let name = self.function_at(function)?;
                let tasks = self.call(name, &[value, formatter])?;
                self.push(tasks);
            }
            Task::Either(condition, first, second) => {
                let condition = self.b.folded(condition);
                if let Some(holds) = self.b.const_u64(condition) {
                    self.push(if holds == 1 { first } else { second });
                    return Some(());
                }
                let head = self.b.block();
                let [on_false, on_true] = [(); 2].map(|()| self.b.block_after(head, &[]));
                self.b.cond_br(condition, (on_true, &[]), (on_false, &[]));
                self.fork(vec![(on_true, first), (on_false, second)]);
            }
            Task::Run(frame) => self.run(frame)?,
        }
        Some(())
    }

    fn spend(&mut self) -> Option<()> {
        self.steps += 1;
        (self.steps < MOST_STEPS).then_some(())
    }

    /// Goes on in each block with its tasks.
    fn fork(&mut self, ways: Vec<(Block, Vec<Task<'a>>)>) {
        self.paths += ways.len() - 1;
        for (block, tasks) in ways.into_iter().rev() {
            let mut path = self.path.clone();
            path.tasks.extend(tasks.into_iter().rev());
            self.forks.push((block, path));
        }
        let (block, path) = self.forks.pop().expect("a way to go on");
        self.b.point = Point::End(block);
        self.path = path;
    }

    /// The tasks that stand for a call.
    fn call(&mut self, name: Ident, args: &[Value]) -> Option<Vec<Task<'a>>> {
        let mut path = demangle(name.as_str(&self.b));
        // The older mangling leaves out generic arguments, which debug info has, as in `fmt<u32>`.
        if let Some(style) = path.strip_prefix("<&T as ").or(path.strip_prefix("<&mut T as "))
            && let Some(function) = self.scope.symbols.get(name)
            && let Some(frame) = self.scope.module.loc(function).frames(&self.b).first()
            && let Some(ty) = frame.function.strip_prefix("fmt<").and_then(|rest| rest.strip_suffix('>'))
        {
            path = format!("<&{ty} as {style}");
        }
        if let Some(inner) = path.strip_prefix("<&mut ").or(path.strip_prefix("<&"))
            && self.has_promoted_reference(name)
        {
            path = format!("<{inner}");
        }
        formatters::known(self, &path, args)
            .or_else(|| Some(vec![Task::Run(self.frame(name, args, MOST_BLOCKS)?)]))
    }

    /// Whether LLVM has made the formatter `name` of a reference take that reference, in place of its address.
    fn has_promoted_reference(&self, name: Ident) -> bool {
        let Some(ir) = self.scope.symbols.get(name).and_then(|it| self.scope.module.body(it)) else {
            return false;
        };
        let Some(&param) = ir.entry().and_then(|entry| ir.args(entry).first()) else { return false };
        let loads_pointer =
            |op| ir.cast(op).is_some_and(|it: mem::Load| Space::of(ir, it.result(ir)).is_some());
        !ir.users(param).any(loads_pointer)
    }

    /// Inlines the next op of `frame`.
    fn run(&mut self, mut frame: Frame<'a>) -> Option<()> {
        self.spend()?;
        let Frame { ir, next: op, .. } = frame;
        let operands: Values =
            ir.own_operands(op).iter().map(|&operand| frame.values.value(operand)).collect();
        if ir.is::<func::Return>(op) {
            match self.path.tasks.last_mut() {
                Some(Task::Run(caller)) => {
                    let call = caller.ir.prev_op(caller.next)?;
                    caller.values.values.extend(caller.ir.results(call).iter().zip(operands));
                }
                _ => self.returned = operands,
            }
            return Some(());
        } else if ir.has(op, Traits::TERMINATOR) {
            return self.branch(frame, operands.first().copied());
        }
        frame.next = ir.next_op(op)?;
        if ir.has(op, Traits::CALL) {
            let (tasks, is_last) = match (ir.cast::<func::Call>(op), &operands[..]) {
                (Some(call), args) => self.direct_call(call.callee(ir), args)?,
                (None, [callee, args @ ..]) => match self.function_at(*callee) {
                    Some(name) => self.direct_call(name, args)?,
                    None => (formatters::method_of_sink(self, *callee, args)?, false),
                },
                (None, []) => return None,
            };
            // Nothing that is known fails to write.
            for result in ir.results(op) {
                frame.values.values.insert(result, self.b.zero(ir.ty(result)));
            }
            self.path.tasks.extend((!is_last).then_some(Task::Run(frame)));
            self.push(tasks);
            return Some(());
        }
        let is_access = ir.is::<mem::Load>(op)
            || ir.is::<mem::Store>(op)
            || ir.is::<mem::Copy>(op)
            || ir.is::<mem::Fill>(op);
        if ir.is::<mem::Load>(op)
            && let Some(known) = self.stored(operands[0], ir.ty(ir.result(op)))
        {
            frame.values.values.insert(ir.result(op), known);
        } else if is_access
            || ir.is::<mem::Alloca>(op)
            || ir.has(op, Traits::NO_EFFECT) && !ir.is::<debug::Value>(op)
        {
            let copy = self.copy(ir, op, &mut frame.values);
            self.observe(copy);
            if ir.results(op).len() == 1 {
                let result = self.b.result(copy);
                frame.values.values.insert(ir.result(op), self.b.folded(result));
            }
        } else if !(ir.is::<debug::Value>(op)
            || ir.is::<debug::Assume>(op)
            || ir.is::<mem::LifetimeStart>(op))
        {
            return None;
        }
        self.path.tasks.push(Task::Run(frame));
        Some(())
    }

    /// The tasks for a call, and whether it is a panic, after which nothing comes.
    fn direct_call(&mut self, name: Ident, args: &[Value]) -> Option<(Vec<Task<'a>>, bool)> {
        let path = demangle(name.as_str(&self.b));
        match super::panics::known(self, &path, args) {
            Some(tasks) => {
                self.path.tasks.retain(|task| !matches!(task, Task::Run(_)));
                Some((tasks, true))
            }
            None => Some((self.call(name, args)?, false)),
        }
    }

    fn copy(&mut self, ir: &Body, op: Op, values: &mut Mapping) -> Op {
        let point = self.b.point;
        let loc = self.b.loc;
        let copy = self.b.clone_op(Some(ir), op, point, values);
        self.b.set_loc(copy, loc);
        copy
    }

    fn branch(&mut self, mut frame: Frame<'a>, flag: Option<Value>) -> Option<()> {
        let Frame { ir, next: op, .. } = frame;
        let block = ir.block_of(op);
        (!frame.visited.contains(&block)).then(|| frame.visited.push(block))?;
        let edges: Vec<_> = ir.edges(op).iter().collect();
        let taken = match edges[..] {
            [] => return None,
            [only] => Some(only),
            _ => flag.and_then(|flag| cf::taken_edge(ir, op, self.b.constant(flag)?)),
        };
        if let Some(edge) = taken {
            let target = ir.edge_target(edge);
            let passed: Values = ir.edge_args(edge).iter().map(|&arg| frame.values.value(arg)).collect();
            frame.values.values.extend(ir.args(target).iter().copied().zip(passed));
            frame.next = ir.first_op(target)?;
            self.path.tasks.push(Task::Run(frame));
            return Some(());
        }
        // Where the library's own code was inlined, it is working out digits.
        let is_in_library =
            ir.loc(op).frames(ir).iter().any(|frame| DIGITS.iter().any(|file| frame.file.ends_with(file)));
        (!is_in_library && self.paths + edges.len() <= MOST_PATHS).then_some(())?;
        let head = self.b.block();
        let mut branch_values = frame.values.clone();
        let mut ways = Vec::new();
        for edge in edges {
            let target = ir.edge_target(edge);
            if branch_values.blocks.contains_key(&target) {
                continue;
            }
            let block = self.b.block_after(head, &ir.types(ir.args(target)));
            branch_values.blocks.insert(target, block);
            let mut way = frame.clone();
            let is_only = ir.edges(op).iter().filter(|&other| ir.edge_target(other) == target).count() == 1;
            let passed = ir.edge_args(edge).iter().map(|&arg| frame.values.value(arg));
            let received: Values =
                if is_only { passed.collect() } else { Values::from_slice(self.b.args(block)) };
            way.values.values.extend(ir.args(target).iter().copied().zip(received));
            way.next = ir.first_op(target).expect("a block's terminator");
            ways.push((block, vec![Task::Run(way)]));
        }
        self.copy(ir, op, &mut branch_values);
        self.fork(ways);
        Some(())
    }
}
