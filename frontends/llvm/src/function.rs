//! The body of a function: its blocks, its branches, and the choice of who imports each instruction.
//!
//! Only blocks that can run are imported. Nothing unwinds on a device, so landing pads cannot.

use std::cell::OnceCell;

use indexmap::IndexSet;
use kopt_dialects::mem::{self, Space};
use kopt_dialects::{Build, cf, debug, func, gpu, target, ub};
use kopt_ir::{ApInt, Attr, Block, Body, Builder, Code, Dominance, Loc, Point, Type, Value, Values};
use petgraph::algo::kosaraju_scc;
use petgraph::graph::DiGraph;
use rustc_hash::{FxHashMap, FxHashSet};

use super::api::{BasicBlock, Metadata, Opcode, Ty, Val};
use super::module::Importer;
use super::signature::Passing;
use super::{Supported, Unsupported, julia};

pub(super) struct Function<'a, 'b> {
    pub module: &'a Importer<'a>,
    pub b: Builder<'b>,
    /// The block of parameters, stack slots and constants, which ends up in front of the first one.
    pub prologue: Block,
    /// The leaves of each value so far.
    pub values: FxHashMap<Val, Values>,
    /// The slot that holds what each load of a large aggregate read.
    pub copies: FxHashMap<Val, Value>,
    /// The block being imported.
    current: BasicBlock,
    first: BasicBlock,
    blocks: FxHashMap<BasicBlock, Block>,
    /// The blocks that lie on a cycle, once that was asked.
    cyclic: OnceCell<FxHashSet<BasicBlock>>,
    /// What the phis of a block take from each predecessor, by predecessor and block.
    passed: FxHashMap<(BasicBlock, BasicBlock), Vec<Val>>,
}

/// Fills `body` in. `lines` locates the function and each of its instructions, if debug info does not.
pub(super) fn import_body(
    module: &Importer,
    body: &mut Body,
    source: Val,
    passing: Supported<&[Passing]>,
    lines: Option<&[Loc]>,
) {
    let region = body.root_region();
    let loc = body.loc(body.root());
    let inputs = body.signature(body.root()).inputs.clone();
    let prologue = body.append_block(region, &inputs);
    let current = source.blocks().next().expect("a definition has a block");
    let (values, copies, blocks, cyclic, passed) = Default::default();
    let b = Builder::at_end(body, prologue, loc);
    let mut function =
        Function { module, b, prologue, values, copies, current, first: current, blocks, cyclic, passed };
    if let Err(unsupported) = passing.and_then(|passing| function.import(source, passing, lines)) {
        let b = &mut function.b;
        for block in b.blocks(region).collect::<Vec<_>>() {
            b.erase_block(block);
        }
        b.point = Point::End(b.append_block(region, &inputs));
        function.refuse(&unsupported, &[]);
        ub::Unreachable::build(&mut function.b);
    }
}

impl Function<'_, '_> {
    fn import(&mut self, source: Val, passing: &[Passing], lines: Option<&[Loc]>) -> Supported<()> {
        self.receive_params(source, passing)?;
        let order = reverse_post_order(self.first);
        let reachable: FxHashSet<_> = order.iter().copied().collect();
        let mut first_lines = FxHashMap::default();
        let mut line = 1;
        for block in source.blocks() {
            if lines.is_some() {
                first_lines.insert(block, line);
                line += block.instructions().count();
            }
            if reachable.contains(&block) {
                self.add_block(block)?;
            }
        }
        for block in order {
            self.import_block(block, lines.map(|lines| &lines[first_lines[&block]..]))?;
        }
        self.b.inline_block(self.blocks[&self.first], Point::End(self.prologue), &[]);
        erase_misplaced_variables(&mut self.b);
        for cast in self.b.find_all::<mem::Cast>().into_iter().rev() {
            if self.b.is_dead(*cast) {
                self.b.erase(cast);
            }
        }
        Ok(())
    }

    fn receive_params(&mut self, source: Val, passing: &[Passing]) -> Supported<()> {
        let mut args = self.b.args(self.prologue).to_vec().into_iter();
        for (param, &passing) in source.params().zip(passing) {
            let count = match passing {
                Passing::Leaves => self.module.types.count(param.ty()),
                Passing::Dropped => 0,
                _ => 1,
            };
            let given: Values = args.by_ref().take(count as usize).collect();
            let leaves = match passing {
                Passing::Leaves => given,
                Passing::Dropped => {
                    let null = mem::Constant::create(&mut self.b, 0, self.module.types.leaf(param.ty())?);
                    self.b.set_attr(*null, julia::TASK, Attr::unit(self.module.cx));
                    Values::from_elem(null.result(&self.b), 1)
                }
                Passing::InMemory => {
                    let align = self.module.types.layout.alignment(param.ty());
                    self.load_leaves(given[0], param.ty(), align.into(), |_, _| {})?
                }
                Passing::ReadOnly => Values::from_elem(self.cast_to(given[0], param.ty()), 1),
                Passing::Shared(bytes) => {
                    let slot = self.slot(bytes.size, bytes.align);
                    let size = self.b.int(Type::I64, bytes.size as i64);
                    mem::Copy::build(&mut self.b, given[0], slot, size, bytes.align, false);
                    Values::from_elem(self.cast_to(slot, param.ty()), 1)
                }
            };
            self.values.insert(param, leaves);
        }
        Ok(())
    }

    fn add_block(&mut self, source: BasicBlock) -> Supported<()> {
        let region = self.b.root_region();
        let block = self.b.append_block(region, &[]);
        self.blocks.insert(source, block);
        for (position, phi) in source.phis().enumerate() {
            let leaves = self.module.types.leaves(phi.ty())?;
            let args = leaves.iter().map(|leaf| self.b.add_arg(block, leaf.ty, Loc::UNKNOWN)).collect();
            self.values.insert(phi, args);
            for (from, value) in phi.incoming() {
                let passed = self.passed.entry((from, source)).or_default();
                // A switch with two edges to one block is listed twice.
                passed.resize(position + 1, value);
            }
        }
        Ok(())
    }

    fn import_block(&mut self, source: BasicBlock, lines: Option<&[Loc]>) -> Supported<()> {
        (self.current, self.b.point) = (source, Point::End(self.blocks[&source]));
        let terminator = source.terminator();
        for (position, instruction) in source.instructions().enumerate() {
            self.import_variables(instruction);
            let located = instruction.location().map(|location| self.module.locations.get(location));
            self.b.loc = located.or(lines.map(|lines| lines[position])).unwrap_or(Loc::UNKNOWN);
            if instruction.opcode() != Opcode::Phi
                && (instruction != terminator || instruction.opcode() == Opcode::Invoke)
            {
                let leaves = self.instruction(instruction).or_else(|unsupported| -> Supported<_> {
                    let types = self.module.types.flatten([instruction.ty()])?;
                    Ok(self.refuse(&unsupported, &types))
                })?;
                self.values.insert(instruction, leaves);
            }
        }
        if let Err(unsupported) = self.terminator(terminator) {
            self.refuse(&unsupported, &[]);
            ub::Unreachable::build(&mut self.b);
        }
        Ok(())
    }

    /// Makes the op that stands for unsupported code.
    fn refuse(&mut self, Unsupported(what): &Unsupported, results: &[Type]) -> Values {
        debug::unsupported(
            &mut self.b,
            Code::UnsupportedLlvm,
            &format!("a kernel cannot use {what}"),
            None,
            results,
        )
    }

    /// A variable in a stack slot becomes an attribute of the slot, where it is in no pass's way.
    fn import_variables(&mut self, instruction: Val) {
        // Nothing may come between a call that does not return and the end of its block.
        if instruction.opcode() == Opcode::Unreachable {
            return;
        }
        for record in instruction.variable_records() {
            let Some(&[value]) = self.values.get(&record.value).map(|leaves| &leaves[..]) else { continue };
            let Some(variable) = self.module.locations.variable(&record) else { continue };
            let b = &mut self.b;
            let variable = variable.attr(self.module.cx);
            if !record.is_address {
                b.loc = record.location.map_or(Loc::UNKNOWN, |location| self.module.locations.get(location));
                debug::Value::build(b, value, variable);
            } else if let Some(slot) = b.def::<mem::Alloca>(mem::without_cast(b, value)) {
                b.set_attr(*slot, debug::Variable::KEY, variable);
            }
        }
    }

    /// Imports an instruction that is neither a phi nor a branch, or a constant expression.
    pub(super) fn instruction(&mut self, source: Val) -> Supported<Values> {
        use Opcode::*;
        let one = |value| Values::from_elem(value, 1);
        match source.opcode() {
            Call | Invoke => self.call(source),
            Alloca => self.alloca(source).map(one),
            Load => self.load(source),
            Store => self.store(source).map(|()| Values::new()),
            GetElementPtr => self.element_pointer(source),
            Fence | CmpXchg | AtomicRmw => self.atomic(source),
            ExtractElement | InsertElement | ShuffleVector => self.rearrange(source),
            ExtractValue | InsertValue => {
                let mut whole = self.leaves(source.operand(0))?;
                let range = self.module.types.range(source.operand(0).ty(), &source.indices());
                if source.opcode() == ExtractValue {
                    return Ok(whole[range].into());
                }
                whole[range].copy_from_slice(&self.leaves(source.operand(1))?);
                Ok(whole)
            }
            VaArg => Err("a variable number of arguments".into()),
            _ => self.arithmetic(source),
        }
    }

    fn terminator(&mut self, source: Val) -> Supported<()> {
        let mut edges = Vec::new();
        for target in successors(self.current) {
            let passed = self.passed.get(&(self.current, target)).cloned().unwrap_or_default();
            edges.push((self.blocks[&target], self.all_leaves(passed)?));
        }
        let edges: Vec<_> = edges.iter().map(|(block, args)| (*block, &args[..])).collect();
        match (source.opcode(), &edges[..]) {
            (Opcode::Br | Opcode::Invoke | Opcode::Switch, &[(target, args)]) => self.b.br(target, args),
            (Opcode::Br, &[on_true, on_false]) => {
                let condition = self.value(source.condition())?;
                self.b.cond_br(condition, on_true, on_false);
            }
            (Opcode::Switch, [default, cases @ ..]) => {
                let flag = self.value(source.operand(0))?;
                let values: Vec<_> =
                    (1..edges.len() as u32).filter_map(|case| source.case_value(case).bits()).collect();
                let values = cf::Switch::pack_values(&self.b, &values);
                cf::Switch::build(&mut self.b, flag, values, *default, cases);
            }
            // Going anywhere else is undefined, so any of the targets can be the default.
            (Opcode::IndirectBr, [default, cases @ ..]) => {
                let address = self.value(source.operand(0))?;
                let flag = mem::ToInt::build(&mut self.b, address);
                let label = |target| ApInt::from_u64(64, self.module.label(target));
                let labels: Vec<_> = successors(self.current).skip(1).map(label).collect();
                let labels = cf::Switch::pack_values(&self.b, &labels);
                cf::Switch::build(&mut self.b, flag, labels, *default, cases);
            }
            (Opcode::Ret, _) => {
                let is_kernel = gpu::is_kernel(&self.b, self.b.root());
                let values =
                    self.all_leaves((source.operand_count() > 0 && !is_kernel).then(|| source.operand(0)))?;
                func::Return::build(&mut self.b, &values);
            }
            (Opcode::Unreachable | Opcode::Invoke | Opcode::IndirectBr, _) => {
                debug::end_unreachable(&mut self.b)
            }
            (Opcode::CallBr, _) => return Err("inline assembly that jumps".into()),
            _ => return Err("exception handling".into()),
        }
        if let Some(count) = source.attachment(self.module.attachments.loop_hints).and_then(unroll_count) {
            let branch = self.b.terminator(self.b.block());
            self.b.set_attr(branch, target::UNROLL, Attr::int(self.module.cx, Type::I64, count as i64));
        }
        Ok(())
    }

    /// Builds in the prologue, whose values every block can use.
    pub(super) fn in_prologue<T>(&mut self, build: impl FnOnce(&mut Self) -> T) -> T {
        let saved = (self.b.point, self.b.loc);
        (self.b.point, self.b.loc) = (Point::End(self.prologue), self.b.loc(self.b.root()));
        let built = build(self);
        (self.b.point, self.b.loc) = saved;
        built
    }

    /// A new stack slot.
    pub(super) fn slot(&mut self, size: u64, align: u64) -> Value {
        self.in_prologue(|function| mem::Alloca::build(&mut function.b, size, align))
    }

    /// `ptr` as a pointer of the source's type `ty`.
    pub(super) fn cast_to(&mut self, ptr: Value, ty: Ty) -> Value {
        let space =
            ty.address_space().map_or(Space::Generic, |number| self.module.types.pointer_space(number));
        self.b.cast_ptr(ptr, space)
    }

    /// Whether the current block can run twice in one call.
    pub(super) fn is_in_loop(&self) -> bool {
        self.current != self.first
            && self.cyclic.get_or_init(|| cyclic_blocks(self.first)).contains(&self.current)
    }
}

/// The blocks that lie on a cycle.
fn cyclic_blocks(first: BasicBlock) -> FxHashSet<BasicBlock> {
    let blocks: IndexSet<_> = reverse_post_order(first).into_iter().collect();
    let number = |block| blocks.get_index_of(&block).expect("a block that can run") as u32;
    let edges = blocks.iter().flat_map(|&from| successors(from).map(move |to| (from, to)));
    let graph = DiGraph::<(), ()>::from_edges(edges.map(|(from, to)| (number(from), number(to))));
    let is_cycle = |members: &Vec<_>| members.len() > 1 || graph.contains_edge(members[0], members[0]);
    kosaraju_scc(&graph).into_iter().filter(is_cycle).flatten().map(|node| blocks[node.index()]).collect()
}

/// LLVM lets a `#dbg_value` name a value that not every path to it has computed. Ours is an ordinary use.
fn erase_misplaced_variables(ir: &mut Body) {
    let variables = ir.find_all::<debug::Value>();
    if variables.is_empty() {
        return;
    }
    let dominance = Dominance::new(ir);
    for variable in variables {
        if !dominance.is_available(ir, variable.value(ir), *variable) {
            ir.erase(*variable);
        }
    }
}

/// The blocks that control can go to from `block`.
fn successors(block: BasicBlock) -> impl Iterator<Item = BasicBlock> {
    let terminator = block.terminator();
    // A computed goto may list a block twice, but has one address for it.
    let is_computed = terminator.opcode() == Opcode::IndirectBr;
    let mut seen = FxHashSet::default();
    let targets = terminator.successors().filter(move |&target| !is_computed || seen.insert(target));
    targets.take(match terminator.opcode() {
        Opcode::Br | Opcode::Switch | Opcode::IndirectBr => usize::MAX,
        Opcode::Invoke if !terminator.successors().take(1).any(is_dead_end) => 1,
        _ => 0,
    })
}

fn is_dead_end(block: BasicBlock) -> bool {
    block.instructions().next().is_some_and(|first| first.opcode() == Opcode::Unreachable)
}

fn reverse_post_order(first: BasicBlock) -> Vec<BasicBlock> {
    let mut order = Vec::new();
    let mut seen = FxHashSet::from_iter([first]);
    let mut path = vec![(first, successors(first))];
    while let Some((block, next)) = path.last_mut() {
        match next.find(|&next| seen.insert(next)) {
            Some(next) => path.push((next, successors(next))),
            None => {
                order.push(*block);
                path.pop();
            }
        }
    }
    order.reverse();
    order
}

/// What `!llvm.loop` asks for, in the terms of [`target::UNROLL`].
fn unroll_count(hints: Metadata) -> Option<u64> {
    hints.operands().skip(1).find_map(|hint| {
        match hint.operand(0)?.text()?.strip_prefix("llvm.loop.unroll.")? {
            "disable" => Some(1),
            "enable" | "full" => Some(0),
            "count" => hint.operand(1)?.number().filter(|&count| count <= i32::MAX as u64),
            _ => None,
        }
    })
}
