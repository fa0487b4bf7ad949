//! Unroll-and-jam of a loop over independent work-items: they run in lockstep, op by op, as on a SIMD machine.
//!
//! ```text
//! for (c = 0; c < 2; c++) {                      s0 = s1 = 0;
//!     s = 0;                                     for (k = 0; k < n; k++) {
//!     for (k = 0; k < n; k++)            =>          x = b[k]; s0 += a[0][k] * x; s1 += a[1][k] * x;
//!         s += a[c][k] * b[k];                   }
//!     if (s > 0) out[c] = s;                     if (s0 > 0) out[0] = s0;
//! }                                              if (s1 > 0) out[1] = s1;
//! ```
//!
//! What is the same in all iterations is *uniform*, and is done once. A branch that is not uniform is *divergent*:
//! each iteration then runs its own copy of the blocks up to the branch's immediate post-dominator, one after another.
//! Each iteration keeps the order of its own ops.
//!
//! A *check*, a branch with one side that only throws, does not diverge: all go on together unless one fails, and the
//! first that fails throws.

use indexmap::IndexSet;
use kopt_dialects::{Build, atomic, cf, gpu};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{
    Block, Body, Builder, Edge, Effects, IdMap, Mapping, Op, Point, Result, Type, Value, Values, pass,
};
use rustc_hash::{FxHashMap, FxHashSet};

use super::flow::{Flow, region_of};
use crate::analysis::{CountedLoop, LoopId, Ranges};
use crate::ssa::defined_values;

/// The unit attribute of a loop's back branch that says that its iterations are different work-items, which
/// neither race nor wait for each other. A barrier in it is met by whole workgroups, in each iteration alike.
pub(super) const INDEPENDENT: &str = "launch.independent";

/// Merges the iterations of the loop over a thread's work-items that `tile-work-items` makes. Inner loops run once for
/// all of them, and the loads that they have in common come together.
///
/// It expects `cf` control flow. It leaves the loop if an inner one runs a different number of times for each.
#[pass("jam-work-items", on = Functions)]
pub struct JamWorkItems {
    /// The most iterations.
    #[option(default = 64u64)]
    pub max_trip_count: u64,
}

impl Pass for JamWorkItems {
    fn run(&self, ir: &mut Body, cx: &PassContext) -> Result<()> {
        while ir.walk().any(|op| ir.attr(op, INDEPENDENT).is_some()) {
            ir.erase_unreachable_blocks();
            let ranges = cx.analysis::<Ranges>(ir);
            let flow = Flow::of(ir);
            let Some(jam) =
                ranges.loops().iter().find_map(|id| Jam::plan(ir, &ranges, &flow, id, self.max_trip_count))
            else {
                break;
            };
            cx.count("jammed loops", 1);
            jam.apply(ir);
            ir.erase_unreachable_blocks();
        }
        Ok(())
    }
}

struct Jam {
    counted: CountedLoop,
    /// The induction variable in each iteration.
    iterations: Vec<i64>,
    /// The blocks that all iterations run together, in reverse post-order.
    lockstep: Vec<Block>,
    /// For each of those that ends in a divergent branch: the blocks up to its join, and the join.
    regions: FxHashMap<Block, (Vec<Block>, Block)>,
    /// For each that ends in a check: the edge that goes on, and the one that throws.
    checks: FxHashMap<Block, [Edge; 2]>,
    varies: IdMap<Value, bool>,
}

impl Jam {
    fn plan(ir: &Body, ranges: &Ranges, flow: &Flow, id: LoopId, most: u64) -> Option<Self> {
        let loops = ranges.loops();
        let (counted, trip_count) = CountedLoop::constant(ir, ranges, id)?;
        ir.attr(ir.edge_op(counted.back), INDEPENDENT)?;
        let start = ir.const_i64(counted.start(ir))?;
        let blocks = loops.blocks(id);
        let is_inside = |op| loops.contains(id, ir.block_of(op)) || flow.is_doomed[ir.block_of(op)];
        let is_closed = loops
            .exit_edges(ir, id)
            .iter()
            .all(|&it| it == counted.exit || flow.is_doomed[ir.edge_target(it)])
            && ir.edge_args(counted.exit).is_empty()
            && ir.args(blocks[0]).len() == 1
            && blocks
                .iter()
                .flat_map(|&block| defined_values(ir, block))
                .all(|value| ir.users(value).all(is_inside));
        let can_merge = |op| {
            ir.is::<gpu::Barrier>(op)
                || ir.regions(op).is_empty()
                    && !ir.is_convergent(op)
                    && !ir.effects(op).contains(Effects::ALLOCATE)
        };
        if !is_closed
            || counted.stay != counted.back
            || trip_count > most
            || !loops.ops(ir, id).into_iter().all(can_merge)
        {
            return None;
        }
        let latch = ir.edge_source(counted.back);
        let varies = varying_values(ir, flow, counted.variable.value, latch);
        let mut regions = FxHashMap::default();
        let mut checks = FxHashMap::default();
        let mut reached = FxHashSet::from_iter([blocks[0]]);
        let mut pending = vec![blocks[0]];
        while let Some(block) = pending.pop() {
            if block == latch {
                continue;
            } else if ir.successors(block).iter().any(|&next| flow.is_doomed[next]) {
                let branch = ir.cast::<cf::CondBr>(ir.terminator(block))?;
                let mut edges = [branch.on_true(ir), branch.on_false(ir)];
                edges.sort_by_key(|&edge| flow.is_doomed[ir.edge_target(edge)]);
                let next = ir.edge_target(edges[0]);
                pending.extend(reached.insert(next).then_some(next));
                checks.insert(block, edges);
                continue;
            } else if !ir.own_operands(ir.terminator(block)).iter().any(|&operand| varies[operand]) {
                pending.extend(ir.successors(block).iter().filter(|&&next| reached.insert(next)));
                continue;
            }
            let join =
                flow.joins.parent(block).filter(|&join| loops.contains(id, join) && join != blocks[0])?;
            let region = region_of(ir, block, Some(join));
            let inside: FxHashSet<Block> = region.iter().copied().collect();
            let stays_inside = |value| ir.users(value).all(|user| inside.contains(&ir.block_of(user)));
            if inside.contains(&block)
                || region.iter().flat_map(|&it| ir.ops(it)).any(|op| ir.is_convergent(op))
                || !region.iter().flat_map(|&it| defined_values(ir, it)).all(stays_inside)
            {
                return None;
            }
            pending.extend(reached.insert(join).then_some(join));
            regions.insert(block, (region, join));
        }
        let iterations = (0..trip_count as i64)
            .map(|it| start.wrapping_add(it.wrapping_mul(counted.variable.step)))
            .collect();
        let lockstep = blocks.into_iter().filter(|block| reached.contains(block)).collect();
        Some(Self { counted, iterations, lockstep, regions, checks, varies })
    }

    fn apply(&self, ir: &mut Body) {
        let mut maps = vec![Mapping::default(); self.iterations.len()];
        let header = self.lockstep[0];
        let mut jammed = Mapping::default();
        for &block in &self.lockstep {
            let copy = ir.append_block(ir.root_region(), &[]);
            ir.insert_block(copy, ir.root_region(), Some(header));
            jammed.blocks.insert(block, copy);
            for arg in if block == header { Values::new() } else { Values::from_slice(ir.args(block)) } {
                self.define(&mut maps, arg, |_| ir.add_arg(copy, ir.ty(arg), ir.value_loc(arg)));
            }
        }
        let variable = self.counted.variable.value;
        let mut b = Builder::at_end(ir, jammed.block(header), ir.value_loc(variable));
        let ty: Type = b.ty(variable);
        self.define(&mut maps, variable, |copy| b.int(ty, self.iterations[copy]));

        for &block in &self.lockstep {
            let end = ir.terminator(block);
            let point = Point::End(jammed.block(block));
            for op in ir.ops(block).filter(|&op| op != end).collect::<Vec<_>>() {
                self.copy_op(ir, op, point, &mut maps);
            }
            let mut b = Builder::new(ir, point, ir.loc(end));
            if end == b.edge_op(self.counted.back) {
                let exit = b.edge_target(self.counted.exit);
                b.br(exit, &[]);
            } else if let Some(&[on, failed]) = self.checks.get(&block) {
                let next = b.edge_target(on);
                let args = self.interleave(&b, next, |copy, at| maps[copy].value(b.edge_args(on)[at]));
                self.check_all(&mut b, failed, (jammed.block(next), &args), &maps);
            } else if let Some((region, join)) = self.regions.get(&block) {
                let passed = serialize(&mut b, end, region, *join, &maps);
                let args = self.interleave(&b, *join, |copy, position| passed[copy][position]);
                b.br(jammed.block(*join), &args);
            } else {
                let copy = ir.clone_op(None, end, point, &mut maps[0]);
                for (old, new) in ir.edges(end).iter().zip(ir.edges(copy)) {
                    let target = ir.edge_target(old);
                    let args =
                        self.interleave(ir, target, |copy, at| maps[copy].value(ir.edge_args(old)[at]));
                    ir.set_edge_target(new, jammed.block(target));
                    ir.set_edge_args(new, &args);
                }
            }
        }
        ir.set_edge_args(self.counted.entry, &[]);
        ir.set_edge_target(self.counted.entry, jammed.block(header));
    }

    /// Goes to `next` unless some iteration takes the edge `failed`. The first that does runs a copy of what follows it.
    fn check_all(&self, b: &mut Builder, failed: Edge, next: (Block, &[Value]), maps: &[Mapping]) {
        let condition = b.operands(b.edge_op(failed))[0];
        let fails = |map: &Mapping| {
            let condition = map.value(condition);
            if b.edge_position(failed) == 0 { condition } else { b.not(condition) }
        };
        let failures: Vec<Value> = maps.iter().map(fails).collect();
        let any = failures.iter().copied().reduce(|any, failure| b.ori(any, failure)).expect("an iteration");
        let block = b.block();
        let cold = b.block_after(block, &[]);
        b.cond_br(any, (cold, &[]), next);
        b.point = Point::End(cold);

        let target = b.edge_target(failed);
        let mut region = region_of(b, target, None);
        region.retain(|&block| block != target);
        region.insert(0, target);
        let passed = Values::from_slice(b.edge_args(failed));
        let mut map = Mapping::default();
        for input in inputs_of(b, &region).into_iter().chain(passed.iter().copied()) {
            let count = if self.varies[input] { maps.len() } else { 1 };
            let copies = maps.iter().zip(&failures).take(count - 1).rev();
            let last = maps[count - 1].value(input);
            let chosen = copies.fold(last, |later, (map, &fails)| b.select(fails, map.value(input), later));
            map.values.insert(input, chosen);
        }
        let args: Values = passed.iter().map(|&value| map.value(value)).collect();
        let root = b.root_region();
        let copy = b.clone_blocks(None, &region, root, None, &mut map)[0];
        b.br(copy, &args);
    }

    /// Maps `value` to what `make` gives for each iteration, or for the first if it is uniform.
    fn define(&self, maps: &mut [Mapping], value: Value, mut make: impl FnMut(usize) -> Value) {
        let uniform = (!self.varies[value]).then(|| make(0));
        for (copy, map) in maps.iter_mut().enumerate() {
            map.values.insert(value, uniform.unwrap_or_else(|| make(copy)));
        }
    }

    fn copy_op(&self, ir: &mut Body, op: Op, point: Point, maps: &mut [Mapping]) {
        if is_repeated(ir, op) || ir.operands(op).iter().any(|&operand| self.varies[operand]) {
            return maps.iter_mut().for_each(|map| _ = ir.clone_op(None, op, point, map));
        }
        let copy = ir.clone_op(None, op, point, &mut maps[0]);
        maps.iter_mut().for_each(|map| map.values.extend(ir.results(op).iter().zip(ir.results(copy))));
    }

    /// The values to pass to the copy of `target`, from what each iteration passes for each of its arguments.
    fn interleave(&self, ir: &Body, target: Block, passed: impl Fn(usize, usize) -> Value) -> Vec<Value> {
        let mut values = Vec::new();
        for (position, &arg) in ir.args(target).iter().enumerate() {
            let copies = if self.varies[arg] { self.iterations.len() } else { 1 };
            values.extend((0..copies).map(|copy| passed(copy, position)));
        }
        values
    }
}

/// Whether it matters how often `op` runs with the same operands.
fn is_repeated(ir: &Body, op: Op) -> bool {
    ir.is::<atomic::Rmw>(op) || ir.effects(op).contains(Effects::OTHER) && !ir.is::<gpu::Barrier>(op)
}

/// The values that differ between the iterations that `variable` counts.
fn varying_values(ir: &Body, flow: &Flow, variable: Value, latch: Block) -> IdMap<Value, bool> {
    let mut varies = IdMap::<Value, bool>::default();
    let mut pending = vec![variable];
    pending.extend(ir.walk().filter(|&op| is_repeated(ir, op)).flat_map(|op| ir.results(op)));
    while let Some(value) = pending.pop() {
        if std::mem::replace(&mut varies[value], true) {
            continue;
        }
        for operand in ir.uses(value) {
            let user = ir.user(operand);
            pending.extend(ir.results(user));
            match ir.receiving_arg(operand) {
                Some(arg) => pending.push(arg),
                None if ir.edges(user).is_empty() || ir.block_of(user) == latch => {}
                None if flow.is_check(ir, ir.block_of(user)) => {}
                None => pending
                    .extend(flow.joins.parent(ir.block_of(user)).into_iter().flat_map(|join| ir.args(join))),
            }
        }
    }
    varies
}

/// The values that `region` takes from outside it.
fn inputs_of(ir: &Body, region: &[Block]) -> IndexSet<Value> {
    let own: FxHashSet<Value> = region.iter().flat_map(|&block| defined_values(ir, block)).collect();
    let ops = region.iter().flat_map(|&block| ir.ops(block));
    ops.flat_map(|op| ir.operands(op)).copied().filter(|value| !own.contains(value)).collect()
}

/// Runs the branch `end` and its `region` for one iteration after another, and leaves `b` after the last.
/// Returns what each passes to `join`.
fn serialize(b: &mut Builder, end: Op, region: &[Block], join: Block, maps: &[Mapping]) -> Vec<Values> {
    let mut inputs = inputs_of(b, region);
    inputs.extend(b.operands(end));
    let types = b.types(b.args(join));
    let root = b.root_region();
    let run = |outer: &Mapping| {
        let block = b.block();
        let next = b.block_after(block, &types);
        let mut map = Mapping::default();
        map.values.extend(inputs.iter().map(|&value| (value, outer.value(value))));
        map.blocks.insert(join, next);
        b.clone_blocks(None, region, root, Some(next), &mut map);
        b.clone_op(None, end, Point::End(block), &mut map);
        b.point = Point::End(next);
        Values::from_slice(b.args(next))
    };
    maps.iter().map(run).collect()
}
