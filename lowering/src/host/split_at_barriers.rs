//! Puts each segment of a kernel in a loop over the work-items.
//!
//! What is uniform stays outside the loops, as plain values. A varying value that another segment uses
//! is computed again there if that is cheap, which also shows the vectorizer that addresses are
//! consecutive. Otherwise it goes through an array with a place for each work-item.

use kopt_dialects::arith::{Cast, IntBinary, IntPredicate, Overflow};
use kopt_dialects::gpu::{self, Dim, GridId};
use kopt_dialects::mem::{self, Space};
use kopt_dialects::target::{self, Target};
use kopt_dialects::{Build, arith, func};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{
    Attr, Block, Body, Builder, IdMap, Ident, Mapping, Op, Point, Result, SymbolTable, Traits, Type, Use,
    Value, pass,
};
use kopt_workarounds::Workaround;

use super::independence::{independent_accesses, movable_accesses};
use super::partition::{Partition, isolate_ends};
use super::row_ends::end_rows_early;
use super::segments::{Segments, end_blocks_at_barriers};
use super::storage;
use crate::cooperation::items;
use crate::legalize::make_atomics_plain;

/// The most ops that are computed again in place of one load.
const MAX_RECOMPUTED_OPS: u32 = 24;
/// Added to each array, so that those of 1024 places do not all start in the same set of the cache.
const ARRAY_PADDING: u64 = 64;

/// Makes work-item 0 do the work of its whole workgroup, in loops over the work-items.
///
/// It expects what `host-converge-barriers` leaves. It leaves no barrier, and plain accesses for the
/// common atomic ops on workgroup memory. Branches and values that are the same for all work-items stay outside the loops, so the loop
/// over the work-items is innermost where it can be, and is marked for the vectorizer.
#[pass("host-split-at-barriers", on = Module, inexact)]
pub struct SplitAtBarriers {}

impl Pass for SplitAtBarriers {
    fn run(&self, module: &mut Body, cx: &PassContext) -> Result<()> {
        let defined = module.functions().into_iter().filter(|&op| !module.is_declaration(op));
        let (kernels, callees): (Vec<Op>, Vec<Op>) = defined.partition(|&op| gpu::is_kernel(module, op));
        let asks_for_ids =
            |&op: &Op| module.body(op).is_some_and(|ir| !ir.find_all::<gpu::ThreadId>().is_empty());
        let ids = callees
            .iter()
            .any(asks_for_ids)
            .then(|| items::add_workgroup_global(module, &mut SymbolTable::of(module), "work_item", 12));
        cx.for_each_body(module, &callees, |ir, _| {
            ids.inspect(|&ids| load_ids(ir, ids));
            make_workgroup_atomics_plain(ir);
            Ok(())
        })?;
        let target = Target::of(module, cx);
        let guards_joins = target.is_ok_and(|target| target.works_around(Workaround::JoinedAccesses));
        cx.for_each_body(module, &kernels, |ir, cx| split(ir, ids, guards_joins, cx)).map(drop)
    }
}

fn split(ir: &mut Body, ids: Option<Ident>, guards_joins: bool, cx: &PassContext) -> Result<()> {
    // Without barriers, a kernel that has stack slots does not run in lockstep.
    let shares_slots = !ir.walk().any(|op| ir.is::<gpu::Barrier>(op));
    let exit = isolate_ends(ir);
    end_blocks_at_barriers(ir);
    let mut facts = Partition::new(ir, exit);
    let costs = recomputing_costs(ir, &facts);
    let segments = Segments::cut(ir, &mut facts)?;
    cx.count("num-segments", segments.list.len());
    let mut is_independent =
        independent_accesses(ir, shares_slots && ir.walk().any(|op| ir.is::<mem::Alloca>(op)));
    if guards_joins {
        movable_accesses(ir, &segments).into_iter().for_each(|access| is_independent[access] = false);
    }
    Splitter::new(ir, facts, segments, costs, ids, shares_slots).run(&is_independent);
    make_workgroup_atomics_plain(ir);
    ir.erase_unreachable_blocks();
    cx.count("num-shortened-loops", end_rows_early(ir));
    ir.erase_unreachable_blocks();
    leave_to_first_item(ir);
    Ok(())
}

/// One thread runs a whole workgroup, so nothing can come between a load and a store of its memory.
fn make_workgroup_atomics_plain(ir: &mut Body) {
    make_atomics_plain(ir, Space::Workgroup);
}

/// For each varying value that is cheap to compute from ids and uniform values, how many ops that takes.
fn recomputing_costs(ir: &Body, facts: &Partition) -> IdMap<Value, Option<u32>> {
    let mut costs = IdMap::<Value, Option<u32>>::default();
    for op in facts.order.iter().flat_map(|&block| ir.ops(block)) {
        let is_cheap = ir.family::<IntBinary>(op).is_some()
            || ir.family::<Cast>(op).is_some()
            || ir.is::<arith::CmpI>(op)
            || ir.is::<arith::Select>(op)
            || ir.is::<mem::Offset>(op)
            || ir.is::<mem::Cast>(op)
            || ir.operands(op).is_empty();
        if ir.results(op).len() == 1 && (is_cheap && ir.has(op, Traits::PURE) || ir.is::<mem::Alloca>(op)) {
            let cost_of = |&operand: &Value| if facts.varies[operand] { costs[operand] } else { Some(0) };
            let cost: Option<u32> = ir.operands(op).iter().map(cost_of).sum();
            costs[ir.result(op)] = cost.map(|cost| cost + 1).filter(|&cost| cost <= MAX_RECOMPUTED_OPS);
        }
    }
    costs
}

/// The loop around one segment, while it is being filled.
struct ItemLoop {
    segment: usize,
    /// The block that starts each work-item's turn by fetching what it needs.
    top: Block,
    id: [Value; 3],
    number: Value,
    /// The values from outside the segment, as this work-item has them.
    fetched: Mapping,
}

struct Splitter<'a> {
    ir: &'a mut Body,
    facts: Partition,
    segments: Segments,
    costs: IdMap<Value, Option<u32>>,
    /// Where callees find the ids of the work-item, if any asks.
    ids: Option<Ident>,
    /// The ops of each segment that every work-item runs, without its last branch.
    own_ops: Vec<Vec<Op>>,
    /// The segment that computes each varying value; none for the arguments of a head.
    homes: IdMap<Value, Option<usize>>,
    /// The array that holds a value or stack slot for each work-item.
    arrays: IdMap<Value, Option<Value>>,
    /// The values that are loaded from their arrays, and so have to be stored there.
    wanted: Vec<Value>,
    /// Operands are changed last, as recomputing reads the old ones.
    new_operands: Vec<(Use, Value)>,
    /// Whether all work-items use the same stack slots, one after another.
    shares_slots: bool,
}

impl<'a> Splitter<'a> {
    fn new(
        ir: &'a mut Body,
        facts: Partition,
        segments: Segments,
        costs: IdMap<Value, Option<u32>>,
        ids: Option<Ident>,
        shares_slots: bool,
    ) -> Self {
        let mut own_ops = Vec::new();
        let mut homes = IdMap::default();
        for (position, segment) in segments.list.iter().enumerate() {
            let end = ir.terminator(segment.tail());
            let ops = segment.blocks.iter().flat_map(|&block| ir.ops(block));
            let ops: Vec<Op> = ops
                .filter(|&op| op != end && (!facts.is_shared[op] || ir.has(op, Traits::TERMINATOR)))
                .collect();
            let args = segment.blocks[1..].iter().flat_map(|&block| ir.args(block).iter().copied());
            args.chain(ops.iter().flat_map(|&op| ir.results(op)))
                .for_each(|value| homes[value] = Some(position));
            own_ops.push(ops);
        }
        let (arrays, wanted, new_operands) = Default::default();
        Self { ir, facts, segments, costs, ids, own_ops, homes, arrays, wanted, new_operands, shares_slots }
    }

    fn run(mut self, is_independent: &IdMap<Op, bool>) {
        let heads: Vec<Block> = self.segments.list.iter().map(|segment| segment.head()).collect();
        (0..heads.len()).for_each(|segment| self.hoist_uniform_ops(segment));
        let numbers: Vec<_> =
            (0..heads.len()).map(|segment| self.has_work(segment).then(|| self.wrap(segment))).collect();
        for (operand, value) in std::mem::take(&mut self.new_operands) {
            self.ir.set_use(operand, value);
        }
        for value in std::mem::take(&mut self.wanted) {
            if let Some(number) = self.homes[value].and_then(|segment| numbers[segment]) {
                self.save(self.ir.after_value(value), value, value, number);
            }
        }
        for &head in &heads {
            self.ir.retain_args(head, |_, arg| !self.facts.varies[arg]);
        }
        for (ops, number) in std::mem::take(&mut self.own_ops).into_iter().zip(numbers) {
            for op in ops {
                let is_replaced =
                    number.is_none() && !self.ir.has(op, Traits::TERMINATOR) || self.is_per_item(op);
                if is_replaced {
                    self.ir.erase(op);
                } else if is_independent[op] {
                    self.ir.set_attr(op, target::INDEPENDENT, Attr::unit(self.ir));
                }
            }
        }
    }

    /// Whether `op` stands for something of the work-item's own, which each loop has to make anew.
    fn is_per_item(&self, op: Op) -> bool {
        self.ir.is::<gpu::ThreadId>(op) || (self.ir.is::<mem::Alloca>(op) && !self.shares_slots)
    }

    /// Moves the uniform ops of a segment to the start of its head, in their order.
    fn hoist_uniform_ops(&mut self, segment: usize) {
        let ir = &mut *self.ir;
        let blocks = &self.segments.list[segment].blocks;
        // A uniform argument of a later block only passes a value on.
        for &block in &blocks[1..] {
            let Some(edge) = ir.single_incoming(block) else { continue };
            for (position, arg) in
                ir.args(block).to_vec().into_iter().enumerate().filter(|&(_, arg)| !self.facts.varies[arg])
            {
                ir.replace_uses(arg, ir.edge_args(edge)[position]);
            }
        }
        let ops = blocks.iter().flat_map(|&block| ir.ops(block));
        let uniform: Vec<Op> =
            ops.filter(|&op| self.facts.is_shared[op] && !ir.has(op, Traits::TERMINATOR)).collect();
        for op in uniform.into_iter().rev() {
            ir.detach(op);
            ir.insert(op, ir.start_of(blocks[0]));
        }
    }

    /// The varying arguments of the heads that follow a segment, each with the value that it gets.
    fn outgoing(&self, segment: usize) -> Vec<(Value, Value)> {
        let ir = &*self.ir;
        let edges = ir.edges(ir.terminator(self.segments.list[segment].tail()));
        let pairs =
            edges.iter().flat_map(|edge| ir.args(ir.edge_target(edge)).iter().zip(ir.edge_args(edge)));
        pairs
            .map(|(&arg, &value)| (arg, value))
            .filter(|&(arg, value)| self.facts.varies[arg] && arg != value)
            .collect()
    }

    fn has_work(&self, segment: usize) -> bool {
        let ir = &*self.ir;
        let is_cheap = |&op: &Op| ir.results(op).len() == 1 && self.costs[ir.result(op)].is_some();
        let is_idle = |op: &Op| is_cheap(op) || ir.targets(*op).len() == 1 && ir.operands(*op).is_empty();
        let is_straight =
            self.segments.list[segment].blocks.iter().all(|&block| !self.facts.is_divergent[block]);
        !(is_straight && self.own_ops[segment].iter().all(is_idle) && self.outgoing(segment).is_empty())
    }

    /// Puts a segment in its loop, and returns the number of the work-item there.
    fn wrap(&mut self, segment: usize) -> Value {
        let outgoing = self.outgoing(segment);
        let head = self.segments.list[segment].head();
        let tail = self.segments.list[segment].tail();
        let ir = &mut *self.ir;
        let end = ir.terminator(tail);
        let after = ir.split_block(Point::Before(ir.terminator(tail)));
        let first_own = ir.ops(head).find(|&op| !self.facts.is_shared[op] || ir.has(op, Traits::TERMINATOR));
        let body = ir.split_block(first_own.map_or(Point::End(head), Point::Before));
        let latch = if tail == head { body } else { tail };
        let loc = ir.loc(first_own.unwrap_or(end));
        let (top, id, number) = build_loop(&mut Builder::at_end(ir, head, loc), body, latch, after);

        let mut turn = ItemLoop { segment, top, id, number, fetched: Mapping::default() };
        for op in self.own_ops[segment].clone() {
            for operand in self.ir.operand_uses(op) {
                let value = self.local(&mut turn, self.ir.used_value(operand));
                self.new_operands.push((operand, value));
            }
            if let Some(ids) = self.ids.filter(|_| self.ir.has(op, Traits::CALL)) {
                store_ids(&mut Builder::before(self.ir, op), ids, id);
            }
        }
        for (arg, value) in outgoing {
            let value = self.local(&mut turn, value);
            self.save(Point::Before(self.ir.terminator(latch)), arg, value, number);
        }
        number
    }

    /// What stands for `value` in the segment of `turn`.
    fn local(&mut self, turn: &mut ItemLoop, value: Value) -> Value {
        let is_per_item = self.ir.defining_op(value).is_some_and(|op| self.is_per_item(op));
        if self.homes[value] == Some(turn.segment) && !is_per_item { value } else { self.fetch(turn, value) }
    }

    /// Makes `value` available at the top of the loop. It recurses at most [`MAX_RECOMPUTED_OPS`] deep.
    fn fetch(&mut self, turn: &mut ItemLoop, value: Value) -> Value {
        if !self.facts.varies[value] || turn.fetched.values.contains_key(&value) {
            return turn.fetched.value(value);
        }
        let point = Point::Before(self.ir.terminator(turn.top));
        let fetched = match self.ir.defining_op(value).filter(|_| self.costs[value].is_some()) {
            Some(op) if let Some((GridId::ThreadId, dim)) = GridId::of(self.ir, op) => turn.id[dim as usize],
            Some(op) if self.ir.is::<mem::Alloca>(op) => self.place(point, value, turn.number),
            Some(op) => {
                self.ir.operands(op).to_vec().into_iter().for_each(|operand| _ = self.fetch(turn, operand));
                let copy = self.ir.clone_op(None, op, point, &mut turn.fetched);
                self.ir.result(copy)
            }
            None => {
                if self.arrays[value].is_none() {
                    self.wanted.push(value);
                }
                let place = self.place(point, value, turn.number);
                let ty = self.ir.ty(value);
                let loc = self.ir.value_loc(value);
                let restored = storage::restore(&mut Builder::new(self.ir, point, loc), place, ty);
                self.mark_accesses(place);
                restored
            }
        };
        turn.fetched.values.insert(value, fetched);
        fetched
    }

    /// Stores `value` in the array of `owner`.
    fn save(&mut self, point: Point, owner: Value, value: Value, number: Value) {
        let place = self.place(point, owner, number);
        let loc = self.ir.value_loc(owner);
        storage::save(&mut Builder::new(self.ir, point, loc), value, place);
        self.mark_accesses(place);
    }

    fn mark_accesses(&mut self, place: Value) {
        for access in self.ir.users(place).collect::<Vec<_>>() {
            self.ir.set_attr(access, target::INDEPENDENT, Attr::unit(self.ir));
        }
    }

    /// The address of work-item `number`'s place for the value or stack slot `owner`.
    fn place(&mut self, point: Point, owner: Value, number: Value) -> Value {
        let ir = &mut *self.ir;
        let size = storage::place_size(ir, ir.ty(owner));
        let (size, align) =
            ir.def::<mem::Alloca>(owner).map_or((size, size), |slot| (slot.size(ir), slot.align(ir).max(1)));
        let stride = size.checked_next_multiple_of(align).unwrap_or(size);
        let loc = ir.value_loc(owner);
        let array = *self.arrays[owner].get_or_insert_with(|| {
            let size = stride.saturating_mul(items::most_items(ir)).saturating_add(ARRAY_PADDING);
            let start = ir.start_of(self.segments.list[0].head());
            let array =
                mem::Alloca::create(&mut Builder::new(ir, start, loc), size, align.max(ARRAY_PADDING));
            self.facts.is_shared[*array] = true;
            array.result(ir)
        });
        items::element(&mut Builder::new(ir, point, loc), array, number, stride)
    }
}

/// Ends the builder's block with loops over the rows and columns of the workgroup, which run from
/// `body` to the end of `latch` and then go to `after`. Returns the first block of an iteration, and the
/// work-item's id and number there.
fn build_loop(b: &mut Builder, body: Block, latch: Block, after: Block) -> (Block, [Value; 3], Value) {
    let [width, height, depth] = [Dim::X, Dim::Y, Dim::Z].map(|dim| GridId::BlockDim.build(b, dim));
    let zero = b.zero(Type::INDEX);
    let one = b.int(Type::INDEX, 1);
    let head = b.block();
    let top = b.block_after(head, &[Type::INDEX]);
    let row = b.block_after(head, &[Type::INDEX; 3]);
    let next_row = b.block_after(latch, &[]);
    let next_item = b.block_after(latch, &[]);
    let x = b.args(top)[0];
    let y = b.args(row)[0];
    let z = b.args(row)[1];
    let first = b.args(row)[2];
    b.br(row, &[zero; 3]);
    b.at(Point::End(row)).br(top, &[zero]);
    b.point = Point::End(top);
    let number = add_without_wrap(b, first, x);
    b.br(body, &[]);
    b.at(Point::End(latch)).br(next_item, &[]);

    b.point = Point::End(next_item);
    let x_next = add_without_wrap(b, x, one);
    let in_row = b.cmpi(IntPredicate::Ult, x_next, width);
    b.cond_br(in_row, (top, &[x_next]), (next_row, &[]));
    let again = b.terminator(next_item);
    let mark = Attr::unit(b);
    b.set_attr(again, target::ITEM_LOOP, mark);

    b.point = Point::End(next_row);
    let y_next = b.addi(y, one);
    let z_next = b.addi(z, one);
    let first_next = add_without_wrap(b, first, width);
    let in_plane = b.cmpi(IntPredicate::Ult, y_next, height);
    let next = [b.select(in_plane, y_next, zero), b.select(in_plane, z, z_next), first_next];
    let plane = b.muli(width, height);
    let items = b.muli(plane, depth);
    let in_workgroup = b.cmpi(IntPredicate::Ult, first_next, items);
    b.cond_br(in_workgroup, (row, &next), (after, &[]));
    (top, [x, y, z], number)
}

fn add_without_wrap(b: &mut Builder, lhs: Value, rhs: Value) -> Value {
    let sum = arith::AddI::create(b, lhs, rhs);
    sum.set_overflow(b, Overflow::all());
    sum.result(b)
}

/// Lets all work-items but the first return at once. The host starts only that one.
fn leave_to_first_item(ir: &mut Body) {
    let entry = ir.entry().expect("a kernel with a body");
    let loc = ir.loc(ir.root());
    let work = ir.split_block(ir.start_of(entry));
    let rest = ir.block_after(entry, &[]);
    func::Return::build(&mut Builder::at_end(ir, rest, loc), &[]);
    let mut b = Builder::at_end(ir, entry, loc);
    let number = items::item_number(&mut b);
    let is_first = b.cmpi(IntPredicate::Eq, number, 0);
    b.cond_br(is_first, (work, &[]), (rest, &[]));
}

fn id_word(b: &mut Builder, ids: Ident, dim: usize) -> Value {
    let position = b.int(Type::INDEX, dim as i64);
    items::word_of(b, ids, position)
}

fn store_ids(b: &mut Builder, ids: Ident, id: [Value; 3]) {
    for (dim, id) in id.into_iter().enumerate() {
        let id = b.zext(id, Type::I32);
        let word = id_word(b, ids, dim);
        b.store(id, word, 4);
    }
}

fn load_ids(ir: &mut Body, ids: Ident) {
    for op in ir.find_all::<gpu::ThreadId>() {
        let dim = op.dimension(ir);
        let mut b = Builder::before(ir, op);
        let word = id_word(&mut b, ids, dim as usize);
        let id = b.load(word, Type::I32, 4);
        let id = b.zext(id, Type::INDEX);
        b.replace(op, &[id]);
    }
}
