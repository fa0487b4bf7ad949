//! The body of a function that libLLVM has read: its blocks, its branches, and its variables.
//!
//! Only blocks that can run are imported. Nothing unwinds on a device, so landing pads cannot.

use std::cell::OnceCell;

use indexmap::IndexSet;
use kopt_dialects::{Build, cf, debug, func, gpu, mem, target, ub};
use kopt_ir::{ApInt, Attr, Block, Body, Builder, Context, Dominance, Loc, Point, Type};
use petgraph::algo::kosaraju_scc;
use petgraph::graph::DiGraph;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Supported;
use super::api::{BasicBlock, Metadata, Module, Opcode, Val};
use super::function::{Function, finish, refuse, refuse_function};
use super::lines::Lines;
use super::locations::Locations;
use super::module::{Definitions, Importer};
use super::signature::Passing;

/// The definitions of a module that libLLVM has read.
pub(super) struct Blocks<'a> {
    cx: &'a Context,
    locations: Locations<'a>,
    lines: Lines,
}

impl<'a> Blocks<'a> {
    /// For `module`, which was read from the `bytes` of the file `name`.
    pub(super) fn new(cx: &'a Context, module: Module, name: &str, bytes: &[u8]) -> Self {
        let has_debug_info = !module.named_metadata(c"llvm.dbg.cu").is_empty();
        let lines = if has_debug_info { Lines::default() } else { Lines::of(cx, name, bytes) };
        Self { cx, locations: Locations::new(cx, module.attachment_kind("dbg")), lines }
    }
}

impl Definitions<Val> for Blocks<'_> {
    fn locate(&self, symbol: Val) -> Option<Loc> {
        let line = || Some(self.lines.locations(self.cx, &symbol.name(), 0)?[0]);
        let is_function = symbol.kind() == super::api::ValKind::Function;
        is_function.then(|| {
            self.locations
                .of_function(symbol)
                .or_else(|| (!symbol.is_declaration()).then(line)?)
                .unwrap_or(Loc::UNKNOWN)
        })
    }

    fn import(
        &self,
        importer: &Importer<'_, Val>,
        body: &mut Body,
        source: Val,
        passing: Supported<&[Passing]>,
    ) {
        // These locate the function and each of its instructions, if debug info does not.
        let lines = self.locations.of_function(source).is_none().then(|| {
            let count = source.blocks().map(|block| block.instructions().count()).sum();
            self.lines.locations(self.cx, &source.name(), count)
        });
        let loc = body.loc(body.root());
        let inputs = body.signature(body.root()).inputs.clone();
        let entry = body.append_block(body.root_region(), &inputs);
        let first = source.blocks().next().expect("a definition has a block");
        let mut walk = Walk {
            function: Function::new(importer, Builder::at_end(body, entry, loc), Point::End(entry)),
            locations: &self.locations,
            entry,
            current: first,
            first,
            blocks: FxHashMap::default(),
            cyclic: OnceCell::new(),
            passed: FxHashMap::default(),
        };
        if let Err(unsupported) =
            passing.and_then(|passing| walk.import(source, passing, lines.flatten().as_deref()))
        {
            refuse_function(body, &unsupported);
        }
    }
}

struct Walk<'a, 'b> {
    function: Function<'a, 'b, Val>,
    locations: &'a Locations<'a>,
    /// The block of parameters, stack slots and constants, which ends up in front of the first one.
    entry: Block,
    /// The block being imported.
    current: BasicBlock,
    first: BasicBlock,
    blocks: FxHashMap<BasicBlock, Block>,
    /// The blocks that lie on a cycle, once that was asked.
    cyclic: OnceCell<FxHashSet<BasicBlock>>,
    /// What the phis of a block take from each predecessor, by predecessor and block.
    passed: FxHashMap<(BasicBlock, BasicBlock), Vec<Val>>,
}

impl Walk<'_, '_> {
    fn import(&mut self, source: Val, passing: &[Passing], lines: Option<&[Loc]>) -> Supported<()> {
        let args = self.function.b.args(self.entry).to_vec();
        self.function.receive_params(source, passing, &args)?;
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
        self.function.b.inline_block(self.blocks[&self.first], Point::End(self.entry), &[]);
        erase_misplaced_variables(&mut self.function.b);
        finish(&mut self.function.b);
        Ok(())
    }

    fn add_block(&mut self, source: BasicBlock) -> Supported<()> {
        let region = self.function.b.root_region();
        let block = self.function.b.append_block(region, &[]);
        self.blocks.insert(source, block);
        for (position, phi) in source.phis().enumerate() {
            let leaves = self.function.module.types.leaves(phi.ty())?;
            let args =
                leaves.iter().map(|leaf| self.function.b.add_arg(block, leaf.ty, Loc::UNKNOWN)).collect();
            self.function.values.insert(phi, args);
            for (from, value) in phi.incoming() {
                let passed = self.passed.entry((from, source)).or_default();
                // A switch with two edges to one block is listed twice.
                passed.resize(position + 1, value);
            }
        }
        Ok(())
    }

    fn import_block(&mut self, source: BasicBlock, lines: Option<&[Loc]>) -> Supported<()> {
        self.current = source;
        self.function.b.point = Point::End(self.blocks[&source]);
        let terminator = source.terminator();
        for (position, instruction) in source.instructions().enumerate() {
            self.import_variables(instruction);
            let located = instruction.location().map(|location| self.locations.get(location));
            self.function.b.loc = located.or(lines.map(|lines| lines[position])).unwrap_or(Loc::UNKNOWN);
            if instruction.opcode() != Opcode::Phi
                && (instruction != terminator || instruction.opcode() == Opcode::Invoke)
            {
                self.function.is_in_loop = instruction.opcode() == Opcode::Alloca && self.is_in_loop();
                let leaves =
                    self.function.instruction(instruction).or_else(|unsupported| -> Supported<_> {
                        let types = self.function.module.types.flatten([instruction.ty()])?;
                        Ok(refuse(&mut self.function.b, &unsupported, &types))
                    })?;
                self.function.values.insert(instruction, leaves);
            }
        }
        if let Err(unsupported) = self.terminator(terminator) {
            refuse(&mut self.function.b, &unsupported, &[]);
            ub::Unreachable::build(&mut self.function.b);
        }
        Ok(())
    }

    /// A variable in a stack slot becomes an attribute of the slot, where it is in no pass's way.
    fn import_variables(&mut self, instruction: Val) {
        // Nothing may come between a call that does not return and the end of its block.
        if instruction.opcode() == Opcode::Unreachable {
            return;
        }
        for record in instruction.variable_records() {
            let Some(&[value]) = self.function.values.get(&record.value).map(|leaves| &leaves[..]) else {
                continue;
            };
            let Some(variable) = self.locations.variable(&record) else { continue };
            let b = &mut self.function.b;
            let variable = variable.attr(self.function.module.cx);
            if !record.is_address {
                b.loc = record.location.map_or(Loc::UNKNOWN, |location| self.locations.get(location));
                debug::Value::build(b, value, variable);
            } else if let Some(slot) = b.def::<mem::Alloca>(mem::without_cast(b, value)) {
                b.set_attr(*slot, debug::Variable::KEY, variable);
            }
        }
    }

    fn terminator(&mut self, source: Val) -> Supported<()> {
        let mut edges = Vec::new();
        for target in successors(self.current) {
            let passed = self.passed.get(&(self.current, target)).cloned().unwrap_or_default();
            edges.push((self.blocks[&target], self.function.all_leaves(passed)?));
        }
        let edges: Vec<_> = edges.iter().map(|(block, args)| (*block, &args[..])).collect();
        match (source.opcode(), &edges[..]) {
            (Opcode::Br | Opcode::Invoke | Opcode::Switch, &[(target, args)]) => {
                self.function.b.br(target, args)
            }
            (Opcode::Br, &[on_true, on_false]) => {
                let condition = self.function.value(source.condition())?;
                self.function.b.cond_br(condition, on_true, on_false);
            }
            (Opcode::Switch, [default, cases @ ..]) => {
                let flag = self.function.value(source.operand(0))?;
                let values: Vec<_> =
                    (1..edges.len() as u32).filter_map(|case| source.case_value(case).bits()).collect();
                let values = cf::Switch::pack_values(&self.function.b, &values);
                cf::Switch::build(&mut self.function.b, flag, values, *default, cases);
            }
            // Going anywhere else is undefined, so any of the targets can be the default.
            (Opcode::IndirectBr, [default, cases @ ..]) => {
                let address = self.function.value(source.operand(0))?;
                let flag = mem::ToInt::build(&mut self.function.b, address);
                let label = |target| ApInt::from_u64(64, self.function.module.label(target));
                let labels: Vec<_> = successors(self.current).skip(1).map(label).collect();
                let labels = cf::Switch::pack_values(&self.function.b, &labels);
                cf::Switch::build(&mut self.function.b, flag, labels, *default, cases);
            }
            (Opcode::Ret, _) => {
                let is_kernel = gpu::is_kernel(&self.function.b, self.function.b.root());
                let values = self
                    .function
                    .all_leaves((source.operand_count() > 0 && !is_kernel).then(|| source.operand(0)))?;
                func::Return::build(&mut self.function.b, &values);
            }
            (Opcode::Unreachable | Opcode::Invoke | Opcode::IndirectBr, _) => {
                debug::end_unreachable(&mut self.function.b)
            }
            (Opcode::CallBr, _) => return Err("inline assembly that jumps".into()),
            _ => return Err("exception handling".into()),
        }
        if let Some(count) =
            source.attachment(self.function.module.attachments.loop_hints).and_then(unroll_count)
        {
            let branch = self.function.b.terminator(self.function.b.block());
            self.function.b.set_attr(
                branch,
                target::UNROLL,
                Attr::int(self.function.module.cx, Type::I64, count as i64),
            );
        }
        Ok(())
    }

    /// Whether the current block can run twice in one call.
    fn is_in_loop(&self) -> bool {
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
