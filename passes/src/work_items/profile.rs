//! What a kernel does in the interior of its iteration space, as the cost model needs to know it.
//!
//! The *interior* is a box in which the border tests, the clamps and the wrap-arounds all come out as they do at its
//! centre. It starts as the whole space, and each such test that is affine in the axes cuts a little off it
//! (*index-set splitting*).
//!
//! All this only steers choices. No result depends on it: the tests go only where `simplify-with-ranges` proves them.

use indexmap::IndexMap;
use kopt_dialects::arith::{self, Cast, FloatBinary, IntBinary, IntPredicate};
use kopt_dialects::{atomic, cf, math, mem};
use kopt_ir::{Block, Body, Edge, IdMap, Op, Traits, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use super::flow::{Flow, region_of};
use super::space::{MAX_AXES, Space, Vector};
use crate::analysis::{
    CountedLoop, Evolution, InductionVariable, Linear, Location, LoopId, PointerForm, Range, width_of,
};

/// The trip count that is assumed of a loop which does not tell.
const UNKNOWN_TRIP_COUNT: f64 = 16.0;
/// How many iterations of a loop that takes small steps through memory are looked at together.
const WINDOW: i64 = 8;
/// The most accesses that the short loops around one are expanded to.
const MAX_EXPANDED: usize = 256;

/// A set of axes, with a bit for each.
pub(super) type Axes = u8;

/// A box of the iteration space.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bounds {
    pub start: Vector,
    pub end: Vector,
}

impl Bounds {
    pub(super) fn lengths(&self) -> Vector {
        std::array::from_fn(|axis| self.end[axis] - self.start[axis])
    }

    pub(super) fn range(&self, axis: usize) -> Range {
        Range { min: self.start[axis].into(), max: (self.end[axis] - 1).into() }
    }
}

/// Accesses to global memory whose addresses differ by constants.
pub(super) struct Stream {
    pub is_write: bool,
    /// The bytes of each.
    pub size: i64,
    /// Their addresses at the origin of the space.
    pub offsets: Vec<i64>,
    /// What a step along each axis adds to those.
    pub strides: Vector,
    /// The axes along which the addresses also change in ways that are not known.
    pub scattered: Axes,
    /// The axes along which it changes whether they run.
    pub conditional: Axes,
    /// Whether they are loads that a loop moves through memory in small steps.
    pub is_sequential: bool,
    /// What divides the rest of the addresses.
    pub align: u64,
    /// How often a work-item makes them.
    pub frequency: f64,
    /// The bytes that they can reach, if that is known.
    pub reach: Option<f64>,
}

pub(super) struct Profile {
    pub interior: Bounds,
    pub streams: Vec<Stream>,
    /// The instructions of a work-item, by the axes along which their results change.
    pub work: [f64; 1 << MAX_AXES],
    /// Those of the tests that the interior does without.
    pub border_work: f64,
    /// The iterations that a work-item runs of loops with loads.
    pub iterations: f64,
    /// The axes along which some loop changes its course, so that neighbours cannot run in lockstep.
    pub divergent: Axes,
    /// The most words of data that a work-item holds at once.
    pub registers: i64,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
enum Symbol {
    Axis(usize),
    /// The number of the running iteration of a loop, from 0.
    Iteration(LoopId),
    Other(Value),
}

struct Profiler<'a> {
    ir: &'a Body,
    evolution: &'a Evolution,
    flow: Flow,
    interior: Bounds,
    /// The trip counts that are constant there.
    trip_counts: FxHashMap<LoopId, i64>,
    /// What integers are in the interior.
    meanings: IdMap<Value, Option<Linear<Symbol>>>,
    /// What conditions are there.
    truths: IdMap<Value, Option<bool>>,
    /// The axes along which each value changes.
    axes: IdMap<Value, Axes>,
    /// The axes along which it changes whether a block runs.
    control: IdMap<Block, Axes>,
    /// The blocks that run in the interior, in reverse post-order.
    live: Vec<Block>,
    is_seen: IdMap<Block, bool>,
    is_live: IdMap<Block, bool>,
}

/// How often a work-item runs `block`, if it takes every branch towards it.
pub(super) fn frequency(ir: &Body, evolution: &Evolution, block: Block) -> f64 {
    let trip_count =
        |id| CountedLoop::constant(ir, evolution.ranges(), id).map_or(UNKNOWN_TRIP_COUNT, |it| it.1 as f64);
    evolution.loops().around(block).map(trip_count).product()
}

impl Profile {
    pub(super) fn of(ir: &Body, evolution: &Evolution, space: &Space) -> Self {
        let mut end = space.extents();
        space.axes.iter().zip(&mut end).for_each(|(axis, end)| *end -= i64::from(axis.is_ragged));
        let mut profiler = Profiler {
            ir,
            evolution,
            flow: Flow::of(ir),
            trip_counts: FxHashMap::default(),
            interior: Bounds { start: [0; MAX_AXES], end },
            meanings: IdMap::default(),
            truths: IdMap::default(),
            axes: IdMap::default(),
            control: IdMap::default(),
            live: Vec::new(),
            is_seen: IdMap::default(),
            is_live: IdMap::default(),
        };
        for (value, linear) in &space.indices {
            profiler.meanings[*value] = linear.substituted(|axis| Some(Linear::symbol(Symbol::Axis(axis))));
        }
        ir.reverse_post_order(ir.root_region()).into_iter().for_each(|block| profiler.visit(block));
        let divergent = profiler.spread_axes();
        let mut this = Self {
            interior: profiler.interior,
            streams: profiler.streams(),
            work: [0.0; 1 << MAX_AXES],
            border_work: 0.0,
            iterations: 0.0,
            divergent,
            registers: profiler.registers(),
        };
        profiler.add_work(&mut this);
        this
    }
}

impl Profiler<'_> {
    fn meaning(&self, value: Value) -> Linear<Symbol> {
        let constant = || self.ir.const_i64(value).map(Linear::constant);
        self.meanings[value].clone().or_else(constant).unwrap_or(Linear::symbol(Symbol::Other(value)))
    }

    fn truth(&self, value: Value) -> Option<bool> {
        self.truths[value].or_else(|| Some(self.ir.const_u64(value)? == 1))
    }

    fn is_taken(&self, edge: Edge) -> bool {
        let branch = self.ir.cast::<cf::CondBr>(self.ir.edge_op(edge));
        let truth = branch.and_then(|branch| self.truth(branch.condition(self.ir)));
        let source = self.ir.edge_source(edge);
        (self.is_live[source] || !self.is_seen[source])
            && !self.flow.is_doomed[self.ir.edge_target(edge)]
            && truth.is_none_or(|truth| truth == (self.ir.edge_position(edge) == 0))
    }

    fn visit(&mut self, block: Block) {
        let ir = self.ir;
        let incoming: Vec<Edge> = ir.incoming(block).filter(|&edge| self.is_taken(edge)).collect();
        self.is_live[block] =
            ir.is_entry(block) || incoming.iter().any(|&edge| self.is_live[ir.edge_source(edge)]);
        self.is_seen[block] = true;
        if !self.is_live[block] {
            return;
        }
        self.live.push(block);
        if let [only] = incoming[..] {
            for (&arg, &passed) in ir.args(block).iter().zip(ir.edge_args(only)) {
                self.truths[arg] = self.truths[passed];
                self.meanings[arg] = width_of(ir, arg).map(|_| self.meaning(passed));
            }
        }
        self.enter_loop(block);
        for op in ir.ops(block).filter(|&op| ir.results(op).len() == 1) {
            let result = ir.result(op);
            if ir.ty(result) == kopt_ir::Type::I1 {
                self.truths[result] = self.decide_condition(op);
            } else if width_of(ir, result).is_some() && self.meanings[result].is_none() {
                self.meanings[result] = self.decide_integer(op);
            }
        }
    }

    /// If `block` is the header of a counted loop, writes its induction variables in the number of the iteration.
    fn enter_loop(&mut self, block: Block) {
        let ir = self.ir;
        let tests = self.evolution.ranges().counting_tests(block);
        let Some(counted) = tests.iter().find(|it| !self.flow.is_doomed[ir.edge_target(it.exit)]) else {
            return;
        };
        let iteration = Linear::symbol(Symbol::Iteration(counted.id));
        for variable in InductionVariable::along(ir, counted.back) {
            let start = self.meaning(ir.edge_args(counted.entry)[variable.position]);
            self.meanings[variable.value] = start.plus(&iteration, variable.step);
        }
        let span = self.meaning(counted.bound).plus(&self.meaning(counted.start(ir)), -1);
        let by_span = span.and_then(|span| counted.passes_over(span.as_constant()?));
        let by_span = by_span.map(|passes| passes.saturating_add(counted.tests_last(ir).into()));
        let by_ranges = || Some(CountedLoop::constant(ir, self.evolution.ranges(), counted.id)?.1 as i64);
        if let Some(trip_count) = by_span.or_else(by_ranges) {
            self.trip_counts.insert(counted.id, trip_count);
        }
    }

    /// How often a work-item of the interior runs `block`, if it takes every branch towards it.
    fn frequency(&self, block: Block) -> f64 {
        let trip_count = |id| self.trip_counts.get(&id).map_or(UNKNOWN_TRIP_COUNT, |&count| count as f64);
        self.evolution.loops().around(block).map(trip_count).product()
    }

    /// Whether the way out of `block` is the same in all work-items of the interior, whatever its operands are.
    fn has_uniform_exit(&self, block: Block) -> bool {
        let counts = |id| {
            let tests = self.evolution.ranges().counting_tests(self.evolution.loops().header(id));
            self.trip_counts.contains_key(&id)
                && tests.first().is_some_and(|it| self.ir.edge_source(it.stay) == block)
        };
        self.flow.is_check(self.ir, block) || self.evolution.loops().loop_of(block).is_some_and(counts)
    }

    fn decide_condition(&mut self, op: Op) -> Option<bool> {
        let ir = self.ir;
        let operands = ir.operands(op);
        if let Some(test) = ir.cast::<arith::CmpI>(op) {
            let loops = self.evolution.loops();
            let header = loops.loop_of(ir.block_of(op)).map(|id| loops.header(id));
            let tests = header.map_or(&[][..], |header| self.evolution.ranges().counting_tests(header));
            if tests.iter().any(|it| *it.test == op && !self.flow.is_doomed[ir.edge_target(it.exit)]) {
                return None;
            }
            return self.decide(test.predicate(ir), &self.meaning(operands[0]), &self.meaning(operands[1]));
        } else if ir.is::<arith::Select>(op) {
            return self.truth(operands[if self.truth(operands[0])? { 1 } else { 2 }]);
        }
        match (ir.family(op)?, self.truth(operands[0]), self.truth(operands[1])) {
            (IntBinary::AndI, Some(lhs), Some(rhs)) => Some(lhs && rhs),
            (IntBinary::OrI, Some(lhs), Some(rhs)) => Some(lhs || rhs),
            (IntBinary::XOrI, Some(lhs), Some(rhs)) => Some(lhs != rhs),
            _ => None,
        }
    }

    fn decide_integer(&mut self, op: Op) -> Option<Linear<Symbol>> {
        let ir = self.ir;
        let operands = ir.operands(op);
        if ir.is::<arith::Select>(op) {
            return Some(self.meaning(operands[if self.truth(operands[0])? { 1 } else { 2 }]));
        } else if ir.family::<Cast>(op).is_some() {
            return width_of(ir, operands[0]).map(|_| self.meaning(operands[0]));
        }
        let kind = ir.family(op)?;
        let (lhs, rhs) = (self.meaning(operands[0]), self.meaning(operands[1]));
        let predicate = match kind {
            IntBinary::AddI => return lhs.plus(&rhs, 1),
            IntBinary::SubI => return lhs.plus(&rhs, -1),
            IntBinary::MulI => return lhs.scaled(rhs.as_constant()?),
            IntBinary::ShLI => return lhs.scaled(1_i64.checked_shl(rhs.as_constant()?.try_into().ok()?)?),
            IntBinary::RemSI | IntBinary::RemUI => return self.decide_remainder(&lhs, rhs.as_constant()?),
            IntBinary::MinSI => IntPredicate::Sle,
            IntBinary::MinUI => IntPredicate::Ule,
            IntBinary::MaxSI => IntPredicate::Sge,
            IntBinary::MaxUI => IntPredicate::Uge,
            _ => return None,
        };
        Some(if self.decide(predicate, &lhs, &rhs)? { lhs } else { rhs })
    }

    fn decide_remainder(&mut self, dividend: &Linear<Symbol>, divisor: i64) -> Option<Linear<Symbol>> {
        let quotient = self.centre(dividend)?.checked_div(divisor.into()).filter(|&it| it >= 0)?;
        let remainder = dividend.plus(&Linear::constant(divisor), -i64::try_from(quotient).ok()?)?;
        let room = Linear::constant(divisor.checked_sub(1)?).plus(&remainder, -1)?;
        self.demand(&[remainder.clone(), room]).then_some(remainder)
    }

    /// The outcome of a comparison at the centre, if a slightly smaller interior has it everywhere.
    fn decide(
        &mut self,
        predicate: IntPredicate,
        lhs: &Linear<Symbol>,
        rhs: &Linear<Symbol>,
    ) -> Option<bool> {
        let difference = lhs.plus(rhs, -1)?;
        if let Some(constant) = difference.as_constant() {
            return Some(predicate.accepts(constant.cmp(&0)));
        } else if !difference.symbols().any(|symbol| matches!(symbol, Symbol::Axis(_))) {
            return None;
        }
        let order = self.centre(&difference)?.cmp(&0);
        let truth = predicate.accepts(order);
        let margin = i64::from(predicate.accepts(std::cmp::Ordering::Equal) != truth);
        let mut demands =
            vec![Linear::constant(-margin).plus(&difference, if order.is_lt() { -1 } else { 1 })?];
        if matches!(predicate, IntPredicate::Ult | IntPredicate::Ule | IntPredicate::Ugt | IntPredicate::Uge)
        {
            demands.extend([lhs.clone(), rhs.clone()]);
        }
        (order.is_ne() && self.demand(&demands)).then_some(truth)
    }

    fn range(&self, linear: &Linear<Symbol>, bounds: &Bounds) -> Option<Range> {
        linear.range(|symbol| match symbol {
            Symbol::Axis(axis) => Some(bounds.range(axis)),
            Symbol::Iteration(id) => {
                let ranges = self.evolution.ranges();
                let most = || {
                    ranges.counting_tests(ranges.loops().header(id)).first()?.back_edge_count(self.ir, ranges)
                };
                let last = self.trip_counts.get(&id).map(|&count| i128::from(count.max(1) - 1));
                last.or_else(|| Some(most()?.max)).map(Range::up_to)
            }
            Symbol::Other(value) => self.evolution.ranges().of(self.ir, value),
        })
    }

    fn centre(&self, linear: &Linear<Symbol>) -> Option<i128> {
        self.range(linear, &self.interior).map(|range| (range.min + range.max) / 2)
    }

    /// Shrinks the interior until none of `demands` is negative in it, unless that takes more than half of an axis.
    fn demand(&mut self, demands: &[Linear<Symbol>]) -> bool {
        let shrink = |mut bounds: Bounds, linear: &Linear<Symbol>| {
            let shortfall = -self.range(linear, &bounds)?.min;
            if shortfall > 0 {
                let lengths = bounds.lengths();
                let coefficient = |axis| linear.coefficient(Symbol::Axis(axis));
                let axis = (0..MAX_AXES)
                    .max_by_key(|&axis| i128::from(coefficient(axis)).abs() * i128::from(lengths[axis]))?;
                let per_step = i128::from(coefficient(axis)).abs();
                let steps = i64::try_from((shortfall + per_step - 1).checked_div(per_step)?).ok()?;
                if steps > lengths[axis] / 2 {
                    return None;
                } else if coefficient(axis) > 0 {
                    bounds.start[axis] += steps;
                } else {
                    bounds.end[axis] -= steps;
                }
            }
            Some(bounds)
        };
        let shrunk = demands.iter().try_fold(self.interior, shrink);
        self.interior = shrunk.unwrap_or(self.interior);
        shrunk.is_some()
    }

    fn axes_of(&self, linear: &Linear<Symbol>) -> Axes {
        linear.symbols().fold(0, |axes, symbol| match symbol {
            Symbol::Axis(axis) => axes | 1 << axis,
            Symbol::Iteration(_) => axes,
            Symbol::Other(value) => axes | self.axes[value],
        })
    }

    /// Finds along which axes values and control change. Returns those that decide about some loop.
    fn spread_axes(&mut self) -> Axes {
        let ir = self.ir;
        let mut divergent = 0;
        let mut spread = IdMap::<Block, Axes>::default();
        let mut merged = IdMap::<Block, Axes>::default();
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for block in self.live.clone() {
                for (position, &arg) in ir.args(block).iter().enumerate() {
                    let taken = ir.incoming(block).filter(|&edge| self.is_taken(edge));
                    let axes = match &self.meanings[arg] {
                        Some(meaning) => self.axes_of(meaning),
                        None => taken
                            .fold(merged[block], |axes, edge| axes | self.axes[ir.edge_args(edge)[position]]),
                    };
                    changed |= std::mem::replace(&mut self.axes[arg], axes) != axes;
                }
                let of_operands =
                    |this: &Self, op| ir.own_operands(op).iter().fold(0, |axes, &it| axes | this.axes[it]);
                for (op, result) in ir.ops(block).flat_map(|op| ir.results(op).iter().map(move |it| (op, it)))
                {
                    let axes = match &self.meanings[result] {
                        Some(meaning) => self.axes_of(meaning),
                        None if self.truths[result].is_some() => 0,
                        None => of_operands(self, op),
                    };
                    changed |= std::mem::replace(&mut self.axes[result], axes) != axes;
                }
                let axes =
                    if self.has_uniform_exit(block) { 0 } else { of_operands(self, ir.terminator(block)) };
                if std::mem::replace(&mut spread[block], axes) != axes {
                    changed = true;
                    let join = self.flow.joins.parent(block);
                    join.into_iter().for_each(|join| merged[join] |= axes);
                    for inner in region_of(ir, block, join) {
                        self.control[inner] |= axes;
                        let loops = self.evolution.loops();
                        if loops.loop_of(inner).is_some_and(|id| loops.header(id) == inner) {
                            divergent |= axes;
                        }
                    }
                }
            }
        }
        divergent
    }

    fn streams(&self) -> Vec<Stream> {
        let ir = self.ir;
        let mut streams = IndexMap::new();
        for (block, op) in self.live.iter().flat_map(|&block| ir.ops(block).map(move |op| (block, op))) {
            let update = || ir.cast::<atomic::Rmw>(op).map(|it| (it.ptr(ir), it.value(ir)));
            let plain = Location::of_plain_access(ir, op).map(|(location, value)| (location.ptr, value));
            let Some((ptr, value)) = plain.or_else(update) else { continue };
            if !matches!(mem::Space::of(ir, ptr), Some(mem::Space::Global | mem::Space::Generic)) {
                continue;
            }
            let (root, offset) = self.address(ptr);
            let size = mem::size_of(ir, ir.ty(value)).unwrap_or(1) as i64;
            let is_write = !ir.is::<mem::Load>(op);
            let innermost = self.evolution.loops().loop_of(block);
            let key = (is_write, root, offset.without_constant(), size, innermost, self.control[block]);
            let (stream, distances) =
                streams.entry(key).or_insert_with(|| self.stream(block, is_write, size, root, &offset));
            stream.offsets.extend(distances.iter().map(|&it| offset.constant.wrapping_add(it)));
        }
        streams.into_values().map(|(stream, _)| stream).collect()
    }

    fn address(&self, mut ptr: Value) -> (Value, Linear<Symbol>) {
        let mut sum = Linear::constant(0);
        while let Some(step) = self.ir.def::<mem::Offset>(ptr)
            && let Some(longer) = sum.plus(&self.meaning(step.bytes(self.ir)), 1)
        {
            (ptr, sum) = (step.ptr(self.ir), longer);
        }
        (ptr, sum)
    }

    /// A stream without accesses, and how far each of them moves in the iterations that are looked at together.
    fn stream(
        &self,
        block: Block,
        is_write: bool,
        size: i64,
        root: Value,
        offset: &Linear<Symbol>,
    ) -> (Stream, Vec<i64>) {
        let (ir, loops) = (self.ir, self.evolution.loops());
        let mut scattered = self.axes[root];
        let mut align = self.evolution.alignment(ir, &PointerForm { root, offset: Linear::constant(0) });
        let mut distances = vec![0_i64];
        let mut is_sequential = false;
        for &(symbol, bytes) in offset.terms() {
            let together = match symbol {
                Symbol::Axis(_) => continue,
                Symbol::Other(value) => {
                    scattered |= self.axes[value];
                    1
                }
                Symbol::Iteration(id) => match self.trip_counts.get(&id) {
                    // Such a loop will be unrolled.
                    Some(&count @ 1..=WINDOW) if distances.len() * count as usize <= MAX_EXPANDED => count,
                    _ if Some(id) == loops.loop_of(block) && bytes.unsigned_abs() <= 16 && !is_write => {
                        is_sequential = true;
                        WINDOW
                    }
                    _ => 1,
                },
            };
            if together == 1 {
                align = mem::align_at(align, bytes);
            }
            let moved =
                |&from: &i64| (0..together).map(move |steps| from.wrapping_add(bytes.wrapping_mul(steps)));
            distances = distances.iter().flat_map(moved).collect();
        }
        let stream = Stream {
            is_write,
            size,
            offsets: Vec::new(),
            strides: std::array::from_fn(|axis| offset.coefficient(Symbol::Axis(axis))),
            scattered,
            conditional: self.control[block],
            is_sequential,
            align,
            frequency: self.frequency(block) / distances.len() as f64,
            reach: self
                .range(offset, &self.interior)
                .map(|range| (range.max - range.min) as f64 + size as f64),
        };
        (stream, distances)
    }

    fn add_work(&self, profile: &mut Profile) {
        let ir = self.ir;
        let mut loading_loops = FxHashSet::<LoopId>::default();
        for &block in &self.live {
            let frequency = self.frequency(block);
            for op in ir.ops(block) {
                let result = ir.results(op).iter().next();
                if result.is_some_and(|it| self.truths[it].is_some()) {
                    profile.border_work += frequency;
                } else if result.is_some_and(|it| self.meanings[it].is_some()) || ir.is::<mem::Offset>(op) {
                    // Most of this becomes constant offsets, which neighbours share.
                    profile.work[0] += frequency / 8.0;
                } else if let Some(result) = result {
                    profile.work[usize::from(self.axes[result] | self.control[block])] +=
                        frequency * instructions(ir, op);
                }
                if ir.is::<mem::Load>(op)
                    && self.evolution.loops().loop_of(block).is_some_and(|id| loading_loops.insert(id))
                {
                    profile.iterations += frequency;
                }
            }
        }
    }

    /// The greatest overlap of the live ranges, in reverse post-order, of the data that differs between work-items.
    fn registers(&self) -> i64 {
        let (ir, loops) = (self.ir, self.evolution.loops());
        let ops: Vec<Op> = self.live.iter().flat_map(|&block| ir.ops(block)).collect();
        let mut positions = IdMap::<Op, usize>::default();
        let mut loop_ends = FxHashMap::default();
        for (position, &op) in ops.iter().enumerate() {
            positions[op] = position;
            loop_ends.extend(loops.around(ir.block_of(op)).map(|id| (id, position)));
        }
        let mut changes = vec![0; ops.len() + 1];
        for value in self.live.iter().flat_map(|&block| crate::ssa::defined_values(ir, block)) {
            let is_data = self.meanings[value].is_none()
                && mem::Space::of(ir, value).is_none()
                && self.axes[value] != 0;
            let (true, Some(home)) = (is_data, ir.defining_block(value)) else { continue };
            let start = ir.defining_op(value).or(ir.first_op(home)).map_or(0, |op| positions[op]);
            let last_use = |user| {
                let entered =
                    loops.around(ir.block_of(user)).take_while(|&id| !loops.contains(id, home)).last();
                entered.and_then(|id| loop_ends.get(&id).copied()).unwrap_or(positions[user])
            };
            let words = mem::size_of(ir, ir.ty(value)).unwrap_or(0).div_ceil(4) as i64;
            changes[start] += words;
            changes[ir.users(value).map(last_use).fold(start, usize::max)] -= words;
        }
        changes
            .iter()
            .scan(0, |live, change| Some(*live + change).inspect(|&sum| *live = sum))
            .max()
            .unwrap_or(0)
    }
}

/// About how many instructions `op` takes; an access is counted elsewhere.
fn instructions(ir: &Body, op: Op) -> f64 {
    let is_wide = ir.ty(ir.results(op).at(0)).scalar_width() == Some(64);
    let count = match (ir.family(op), ir.family(op)) {
        _ if ir.has(op, Traits::CONSTANT) || !ir.effects(op).is_empty() => 0.0,
        (Some(FloatBinary::DivF | FloatBinary::RemF), _) => 10.0,
        (Some(FloatBinary::AddF | FloatBinary::SubF | FloatBinary::MulF), _) => 0.6,
        (_, Some(IntBinary::DivSI | IntBinary::DivUI | IntBinary::RemSI | IntBinary::RemUI)) => 6.0,
        _ if ir.is::<math::Fma>(op) => 1.2,
        _ if ir.op_def(op).dialect() == "math" => 16.0,
        _ => 1.0,
    };
    if is_wide { 2.0 * count } else { count }
}
