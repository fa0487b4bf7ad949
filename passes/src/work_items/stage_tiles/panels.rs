//! The loops and accesses that could be staged.
//!
//! A panel is copied before its work-items ask for it, or after they have written it. No new address is touched: every
//! work-item of the box is proved to run the loop once, and to make the access in each iteration.

use indexmap::IndexMap;
use kopt_dialects::mem;
use kopt_ir::pass::PassContext;
use kopt_ir::{Body, Dominance, Effects, Op, Type, Value};

use crate::analysis::{
    Aliases, CountedLoop, Evolution, InductionVariable, Linear, Location, LoopId, Range, buffer_of, width_of,
};
use crate::memory::stated_alignment;
use crate::work_items::certainty::Certainty;
use crate::work_items::flow::region_of;
use crate::work_items::profile::Bounds;
use crate::work_items::space::Space;

/// An outermost loop.
pub(super) struct Nest {
    pub counted: CountedLoop,
    /// How often it makes each of `walks`.
    pub iterations: i64,
    pub walks: Vec<Walk>,
    /// Its ops.
    pub size: i64,
    /// The words that one iteration hands to the next, beside the induction variables.
    pub carried_words: i64,
}

/// The accesses of a loop to one address, which takes a constant step in each iteration.
#[derive(Clone)]
pub(super) struct Walk {
    pub ops: Vec<Op>,
    pub ty: Type,
    /// The bytes of that.
    pub size: i64,
    pub root: Value,
    /// The offset from there in the first iteration.
    pub start: Linear<usize>,
    pub step: i64,
    pub is_constant: bool,
    pub is_loaded: bool,
    pub is_stored: bool,
}

/// The loops that all work-items within `bounds` run once, for at least `min_trip_count` iterations.
pub(super) fn nests(
    ir: &Body,
    cx: &PassContext,
    space: &Space,
    bounds: Bounds,
    min_trip_count: i64,
) -> Vec<Nest> {
    let evolution = &*cx.analysis::<Evolution>(ir);
    let finder = Finder { ir, evolution, space, dominance: &cx.analysis(ir), aliases: &cx.analysis(ir) };
    let loops = evolution.loops();
    let sure = Certainty { ir, evolution, space, bounds }.blocks(&cx.analysis(ir));
    let outermost =
        loops.iter().rev().filter(|&id| loops.parent(id).is_none() && sure.contains(&loops.header(id)));
    outermost.filter_map(|id| finder.nest(id)).filter(|nest| nest.iterations >= min_trip_count).collect()
}

struct Finder<'a> {
    ir: &'a Body,
    evolution: &'a Evolution,
    space: &'a Space,
    dominance: &'a Dominance,
    aliases: &'a Aliases,
}

impl Finder<'_> {
    fn nest(&self, id: LoopId) -> Option<Nest> {
        let ir = self.ir;
        let loops = self.evolution.loops();
        let header = loops.header(id);
        let (counted, trip_count) = CountedLoop::constant(ir, self.evolution.ranges(), id)?;
        // A cycle with several entries is no loop, but could lead here again.
        let runs_once = !region_of(ir, ir.edge_target(counted.exit), None).contains(&header);
        if loops.exit_edges(ir, id) != [counted.exit] || !runs_once {
            return None;
        }
        let iterations = trip_count as i64;
        let ops = loops.ops(ir, id);
        let mut walks = IndexMap::<_, Walk>::new();
        for walk in ops.iter().filter_map(|&op| self.walk(&counted, iterations, op)) {
            let key = (walk.root, walk.start.clone(), walk.step, walk.ty);
            let all = walks.entry(key).or_insert(Walk { ops: Vec::new(), ..walk.clone() });
            all.ops.extend(walk.ops);
            all.is_constant &= walk.is_constant;
            all.is_loaded |= walk.is_loaded;
            all.is_stored |= walk.is_stored;
        }
        let is_carried = |&&arg: &&Value| InductionVariable::of(ir, loops, arg).is_none();
        let words = |&arg: &Value| mem::size_of(ir, ir.ty(arg)).unwrap_or(8).div_ceil(4) as i64;
        Some(Nest {
            counted,
            iterations,
            walks: walks.into_values().filter(|walk| self.is_undisturbed(walk, &ops)).collect(),
            size: ops.len() as i64,
            carried_words: ir.args(header).iter().filter(is_carried).map(words).sum(),
        })
    }

    fn walk(&self, counted: &CountedLoop, iterations: i64, op: Op) -> Option<Walk> {
        let ir = self.ir;
        let loops = self.evolution.loops();
        let (location, value) = Location::of_plain_access(ir, op)?;
        let ty = ir.ty(value);
        let size = i64::from(ty.scalar_width().filter(|width| [32, 64].contains(width))?) / 8;
        let block = ir.block_of(op);
        let precedes_test = self.dominance.dominates(block, ir.edge_source(counted.stay));
        let runs_each_iteration = loops.loop_of(block) == Some(counted.id)
            && self.dominance.dominates(block, ir.edge_source(counted.back))
            && precedes_test == counted.tests_last(ir);
        let pointer = self.evolution.pointer(ir, location.ptr);
        buffer_of(ir, mem::base_and_offset(ir, pointer.root).0)?;
        let is_regular = runs_each_iteration
            && mem::Space::of(ir, pointer.root) == Some(mem::Space::Global)
            && stated_alignment(ir, op) >= size as u64
            && pointer.offset.symbols().all(|symbol| !self.may_wrap(counted, iterations, symbol));
        let recurrence = self.evolution.recurrence(ir, &pointer.offset, counted.id)?;
        let start = self.space.in_axes(&recurrence.start)?;
        let is_stored = ir.is::<mem::Store>(op);
        (is_regular && recurrence.step != 0).then(|| Walk {
            ops: vec![op],
            ty,
            size,
            root: pointer.root,
            start,
            step: recurrence.step,
            is_constant: location.is_constant,
            is_loaded: !is_stored,
            is_stored,
        })
    }

    /// Whether `symbol` is an induction variable that may leave its type in so many `iterations`.
    fn may_wrap(&self, counted: &CountedLoop, iterations: i64, symbol: Value) -> bool {
        let Some((variable, ..)) = InductionVariable::of(self.ir, self.evolution.loops(), symbol) else {
            return false;
        };
        let fits = || {
            self.ir.edge_args(counted.entry).get(variable.position)?;
            let start = self.evolution.ranges().along(self.ir, counted.entry, variable.position)?;
            let all = start.plus(Range::up_to(iterations.into()).scaled(variable.step));
            Some(all.is_within(Range::of_width(width_of(self.ir, symbol)?)))
        };
        fits() != Some(true)
    }

    /// Whether the other `ops` of its loop could not tell that `walk` goes to a copy.
    fn is_undisturbed(&self, walk: &Walk, ops: &[Op]) -> bool {
        let ir = self.ir;
        let conflicts = if walk.is_stored { Effects::READ | Effects::WRITE } else { Effects::WRITE };
        let others = ops.iter().filter(|&op| ir.effects(*op).intersects(conflicts) && !walk.ops.contains(op));
        let mut pointers =
            others.flat_map(|&op| ir.operands(op)).filter(|&&it| mem::Space::of(ir, it).is_some());
        let own = self.aliases.objects(walk.root);
        walk.is_constant || !pointers.any(|&ptr| self.aliases.objects(ptr).intersects(own))
    }
}
