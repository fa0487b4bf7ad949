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

use kopt_dialects::{Build, atomic};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Block, Body, Builder, Effects, IdMap, Mapping, Op, Point, Result, Type, Value, Values, pass};
use rustc_hash::{FxHashMap, FxHashSet};

use super::profile::region_of;
use crate::analysis::{CountedLoop, LoopId, PostDominance, Ranges};
use crate::ssa::defined_values;

/// The unit attribute of a loop's back branch that says that its iterations are different work-items, which
/// neither race nor wait for each other.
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
            let joins = cx.analysis::<PostDominance>(ir);
            let Some(jam) =
                ranges.loops().iter().find_map(|id| Jam::plan(ir, &ranges, &joins, id, self.max_trip_count))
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
    varies: IdMap<Value, bool>,
}

impl Jam {
    fn plan(ir: &Body, ranges: &Ranges, joins: &PostDominance, id: LoopId, most: u64) -> Option<Self> {
        let loops = ranges.loops();
        let (counted, trip_count) = CountedLoop::constant(ir, ranges, id)?;
        ir.attr(ir.edge_op(counted.back), INDEPENDENT)?;
        let start = ir.const_i64(counted.start(ir))?;
        let blocks = loops.blocks(id);
        let is_inside = |op| loops.contains(id, ir.block_of(op));
        let is_closed = loops.exit_edges(ir, id) == [counted.exit]
            && ir.edge_args(counted.exit).is_empty()
            && ir.args(blocks[0]).len() == 1
            && blocks
                .iter()
                .flat_map(|&block| defined_values(ir, block))
                .all(|value| ir.users(value).all(is_inside));
        let can_merge = |op| {
            ir.regions(op).is_empty() && !ir.is_convergent(op) && !ir.effects(op).contains(Effects::ALLOCATE)
        };
        if !is_closed
            || counted.stay != counted.back
            || trip_count > most
            || !loops.ops(ir, id).into_iter().all(can_merge)
        {
            return None;
        }
        let latch = ir.edge_source(counted.back);
        let varies = varying_values(ir, joins, counted.variable.value, latch);
        let mut regions = FxHashMap::default();
        let mut reached = FxHashSet::from_iter([blocks[0]]);
        let mut pending = vec![blocks[0]];
        while let Some(block) = pending.pop() {
            if block == latch {
                continue;
            } else if !ir.own_operands(ir.terminator(block)).iter().any(|&operand| varies[operand]) {
                pending.extend(ir.successors(block).iter().filter(|&&next| reached.insert(next)));
                continue;
            }
            let join = joins.parent(block).filter(|&join| loops.contains(id, join) && join != blocks[0])?;
            let region = region_of(ir, block, Some(join));
            let inside: FxHashSet<Block> = region.iter().copied().collect();
            let stays_inside = |value| ir.users(value).all(|user| inside.contains(&ir.block_of(user)));
            if inside.contains(&block)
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
        Some(Self { counted, iterations, lockstep, regions, varies })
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
    ir.is::<atomic::Rmw>(op) || ir.effects(op).contains(Effects::OTHER)
}

/// The values that differ between the iterations that `variable` counts.
fn varying_values(ir: &Body, joins: &PostDominance, variable: Value, latch: Block) -> IdMap<Value, bool> {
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
                None => {
                    pending.extend(joins.parent(ir.block_of(user)).into_iter().flat_map(|join| ir.args(join)))
                }
            }
        }
    }
    varies
}

/// Runs the branch `end` and its `region` for one iteration after another, and leaves `b` after the last.
/// Returns what each passes to `join`.
fn serialize(b: &mut Builder, end: Op, region: &[Block], join: Block, maps: &[Mapping]) -> Vec<Values> {
    let own: FxHashSet<Value> = region.iter().flat_map(|&block| defined_values(b, block)).collect();
    let ops = region.iter().flat_map(|&block| b.ops(block)).chain([end]);
    let inputs: Vec<Value> =
        ops.flat_map(|op| b.operands(op)).copied().filter(|value| !own.contains(value)).collect();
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
