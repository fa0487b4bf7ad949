//! Bounds the size of functions, for a code generator that takes more than linear time in it.
//!
//! A *region* is a run of blocks in program order that is entered only at its first. It becomes a function that takes
//! the values from before it, leaves those for after it in stack slots, and returns the number of its exit.
//!
//! ```text
//! A;  B(x);  if (c) goto D;  C;  D(y)     =>     A;  switch (part(x, &slot)) { y = slot;  0: C;  1: D(y) }
//! ```

use std::ops::Range;

use indexmap::{IndexMap, IndexSet};
use kopt_dialects::{Build, cf, func, launch, mem, target, ub};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{
    ApInt, Block, Body, Builder, Edge, IdMap, Ident, Mapping, Op, Point, Result, SymbolTable, Traits, Type,
    Use, Value, Values, pass,
};

use crate::slots::{Slot, hoist_constants};
use crate::structurize::ProgramOrder;

/// Moves parts of each large function into functions of their own, which are `no_inline`.
///
/// A loop over the work-items is cut only if it is far larger than a part, since its calls cannot be vectorized.
/// Expects `cf` control flow, and leaves functions with convergent ops.
#[pass("outline-regions", on = Module)]
pub struct OutlineRegions {
    /// The ops of a part. A function of up to twice as many stays whole.
    #[option(default = 1500)]
    pub size: u32,
}

/// How many parts a loop over the work-items may be worth, and still stay whole.
const PARTS_PER_ITEM_LOOP: usize = 5;
/// A region with less than this share of a part's size is not worth a call.
const LEAST_SHARE: usize = 8;

impl Pass for OutlineRegions {
    fn run(&self, module: &mut Body, cx: &PassContext) -> Result<()> {
        let size = self.size.max(1) as usize;
        let can_move = |ir: &Body, op| ir.regions(op).is_empty() && !ir.has(op, Traits::CONVERGENT);
        let is_large = |ir: &Body| ir.walk().nth(2 * size).is_some() && ir.walk().all(|op| can_move(ir, op));
        let mut functions = module.functions();
        functions.retain(|&function| module.body(function).is_some_and(is_large));
        if functions.is_empty() {
            return Ok(());
        }
        let symbols = SymbolTable::of(module);
        let mut count = 0;
        for function in functions {
            let mut ir = module.take_body(function).expect("a function with a body");
            prepare(&mut ir, size);
            let outlined = Cutter::regions(&ir, size).into_iter().try_for_each(|blocks| {
                count += 1;
                let name = symbols.fresh_name(module, &format!("kopt.part.{count}"));
                outline(&mut ir, &blocks, &mut Builder::before(module, function), name)
            });
            module.put_body(function, ir);
            outlined?;
        }
        cx.count("num-outlined", count);
        Ok(())
    }
}

/// Leaves no block much larger than `size`, and gives blocks of their own to what has to stay: slots and returns.
fn prepare(ir: &mut Body, size: usize) {
    ir.erase_unreachable_blocks();
    let entry = ir.entry().expect("a function with a body");
    let mut cuts = Vec::new();
    for block in ir.blocks(ir.root_region()) {
        let ops = ir.ops(block).enumerate();
        let starts_block = |&(position, op): &(usize, Op)| {
            ir.is::<func::Return>(op) || position % size == 0 && (position > 0 || block == entry)
        };
        cuts.extend(ops.filter(starts_block).map(|(_, op)| op));
    }
    for op in cuts.into_iter().rev() {
        let block = ir.block_of(op);
        let loc = ir.loc(op);
        let rest = ir.split_block(Point::Before(op));
        Builder::at_end(ir, block, loc).br(rest, &[]);
    }
    hoist_constants(ir);
}

/// Finds the regions of one function. It names blocks by their positions in the program order.
struct Cutter<'a> {
    ir: &'a Body,
    size: usize,
    blocks: Vec<Block>,
    positions: IdMap<Block, usize>,
    /// The ops before each position.
    ops_before: Vec<usize>,
    /// The end of the outermost loop that starts at each position and stays whole, or else the next position.
    ends: Vec<usize>,
}

impl<'a> Cutter<'a> {
    fn regions(ir: &'a Body, size: usize) -> Vec<Vec<Block>> {
        let this = Self::new(ir, size);
        let mut regions = Vec::new();
        let mut start = 1;
        while start < this.blocks.len() {
            let end = this.longest_region(start);
            if this.ops_in(start..end) * LEAST_SHARE >= size {
                regions.push(this.blocks[start..end].to_vec());
            }
            start = end.max(this.ends[start]);
        }
        regions
    }

    fn new(ir: &'a Body, size: usize) -> Self {
        let ProgramOrder { blocks, loops } = ProgramOrder::of(ir);
        let mut positions = IdMap::default();
        let mut ops_before = vec![0];
        for (position, &block) in blocks.iter().enumerate() {
            positions[block] = position;
            ops_before.push(ops_before[position] + ir.ops(block).count());
        }
        let mut ends: Vec<_> = (1..=blocks.len()).collect();
        for cycle in loops {
            let is_latch = |block| ir.attr(ir.terminator(block), target::ITEM_LOOP).is_some();
            let is_item_loop = cycle.heads.iter().any(|&head| ir.predecessors(head).any(is_latch));
            let limit = if is_item_loop { PARTS_PER_ITEM_LOOP * size } else { size };
            let Range { start, end } = cycle.blocks;
            if ops_before[end] - ops_before[start] <= limit {
                ends[start] = ends[start].max(end);
            }
        }
        Self { ir, size, blocks, positions, ops_before, ends }
    }

    fn ops_in(&self, positions: Range<usize>) -> usize {
        self.ops_before[positions.end] - self.ops_before[positions.start]
    }

    /// The end of the region from `start`, which is empty if there is none.
    fn longest_region(&self, start: usize) -> usize {
        let mut end = start;
        while end < self.blocks.len() && (end == start || self.ops_in(start..self.ends[end]) <= self.size) {
            let grown = start..self.ends[end];
            let can_join = |position: usize| {
                let block = self.blocks[position];
                let mut sources = self.ir.predecessors(block).map(|source| self.positions[source]);
                !self.ir.is::<func::Return>(self.ir.terminator(block))
                    && (position == start || sources.all(|source| grown.contains(&source)))
            };
            if !(end..grown.end).all(can_join) {
                break;
            }
            end = grown.end;
        }
        end
    }
}

/// Replaces the region `blocks` of `ir` by a call of the new function `name`, which `module` builds.
fn outline(ir: &mut Body, blocks: &[Block], module: &mut Builder, name: Ident) -> Result<()> {
    let inside: IndexSet<Block> = blocks.iter().copied().collect();
    let head = blocks[0];
    let loc = ir.loc(ir.terminator(head));
    let site = ir.append_block(ir.root_region(), &ir.types(ir.args(head)));
    let entering: Vec<Edge> =
        ir.incoming(head).filter(|&edge| !inside.contains(&ir.edge_source(edge))).collect();
    entering.into_iter().for_each(|edge| ir.set_edge_target(edge, site));
    let exits = separate_exits(ir, &inside);
    let outputs = store_outputs(ir, &inside)?;

    let is_outside = |&value: &Value| ir.defining_block(value).is_none_or(|block| !inside.contains(&block));
    let operands = blocks.iter().flat_map(|&block| ir.ops(block)).flat_map(|op| ir.operands(op)).copied();
    let inputs: IndexSet<Value> = operands.filter(is_outside).collect();
    let is_free =
        |op: Op| ir.has(op, Traits::PURE) && ir.operands(op).is_empty() && !ir.is::<mem::Alloca>(op);
    let (free, inputs): (Vec<_>, Vec<_>) =
        inputs.into_iter().partition(|&it| ir.defining_op(it).is_some_and(is_free));
    let args = [ir.args(site), &inputs].concat();

    let types = ir.types(&args);
    let signature = Type::function(module, &types, &[Type::I32]);
    let part = func::Func::create(module, name, signature);
    part.set_no_inline(module, true);
    module.set_private(*part, true);
    module.set_attr(*part, launch::BLOCK_SIZE, ir.attr(ir.root(), launch::BLOCK_SIZE));
    module.edit_body(*part, |part, _| {
        let entry = part.append_block(part.root_region(), &types);
        let params = Values::from_slice(part.args(entry));
        let mut map = Mapping::default();
        map.values.extend(args.iter().copied().zip(params.iter().copied()));
        for op in free.iter().filter_map(|&value| ir.defining_op(value)) {
            part.clone_op(Some(ir), op, Point::End(entry), &mut map);
        }
        for (&exit, number) in exits.iter().zip(0..) {
            let leave = part.append_block(part.root_region(), &[]);
            let b = &mut Builder::at_end(part, leave, loc);
            let number = b.int(Type::I32, number);
            func::Return::build(b, &[number]);
            map.blocks.insert(exit, leave);
        }
        let copies = part.clone_blocks(Some(ir), blocks, part.root_region(), None, &mut map);
        Builder::at_end(part, entry, loc).br(copies[0], &params[..ir.args(site).len()]);
    });

    let b = &mut Builder::at_end(ir, site, loc);
    let exit = func::Call::create(b, name, &args, &[Type::I32]).results(b).to_vec()[0];
    for (slot, uses) in outputs {
        let value = slot.load(b);
        uses.into_iter().for_each(|operand| b.set_use(operand, value));
    }
    leave_by(b, exit, &exits);
    blocks.iter().for_each(|&block| ir.erase_block(block));
    Ok(())
}

/// Leads the edges that leave `inside` through blocks of their own, which pass their arguments.
fn separate_exits(ir: &mut Body, inside: &IndexSet<Block>) -> Vec<Block> {
    let edges = inside.iter().flat_map(|&block| ir.edges(ir.terminator(block)).iter());
    let leaving: Vec<Edge> = edges.filter(|&edge| !inside.contains(&ir.edge_target(edge))).collect();
    let mut exits = IndexMap::new();
    for edge in leaving {
        let loc = ir.loc(ir.edge_op(edge));
        let key = (ir.edge_target(edge), Values::from_slice(ir.edge_args(edge)));
        let exit = *exits.entry(key).or_insert_with_key(|(target, args)| {
            let exit = ir.append_block(ir.root_region(), &[]);
            Builder::at_end(ir, exit, loc).br(*target, args);
            exit
        });
        ir.set_edge_args(edge, &[]);
        ir.set_edge_target(edge, exit);
    }
    exits.into_values().collect()
}

/// Stores each value of `inside` that is used elsewhere in a new slot. Gives those with the uses.
fn store_outputs(ir: &mut Body, inside: &IndexSet<Block>) -> Result<Vec<(Slot, Vec<Use>)>> {
    let defined =
        |&block: &Block| ir.args(block).iter().copied().chain(ir.ops(block).flat_map(|op| ir.results(op)));
    let mut outputs = Vec::new();
    for value in inside.iter().flat_map(defined).collect::<Vec<_>>() {
        let uses: Vec<Use> =
            ir.uses(value).filter(|&it| !inside.contains(&ir.block_of(ir.user(it)))).collect();
        if !uses.is_empty() {
            let loc = ir.value_loc(value);
            let slot = Slot::new(ir, ir.ty(value), loc)?;
            slot.store(&mut Builder::new(ir, ir.after_value(value), loc), value);
            outputs.push((slot, uses));
        }
    }
    Ok(outputs)
}

/// Ends the builder's block with a branch to the one of `exits` that has this `number`.
fn leave_by(b: &mut Builder, number: Value, exits: &[Block]) {
    match exits {
        [] => _ = ub::Unreachable::build(b),
        &[only] => b.br(only, &[]),
        [others @ .., last] => {
            let numbers: Vec<_> =
                (0..others.len()).map(|number| ApInt::from_u64(32, number as u64)).collect();
            let numbers = cf::Switch::pack_values(b, &numbers);
            let edges: Vec<_> = others.iter().map(|&exit| (exit, &[][..])).collect();
            cf::Switch::build(b, number, numbers, (*last, &[]), &edges);
        }
    }
}
