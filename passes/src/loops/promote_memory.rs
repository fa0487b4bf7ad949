//! Register promotion (scalar replacement) of the places that a loop accesses at one address.
//!
//! ```text
//! for (k = 0; k < n; k++)                    if (n > 0 && c + i is outside a[0 .. n)) {
//!     c[i] += a[k];                    =>        t = c[i]; for (k = 0; k < n; k++) t += a[k]; c[i] = t;
//!                                            } else the loop as it was
//! ```
//!
//! Three things keep this invisible. Nothing else in the loop touches the place, which the alias analysis proves or
//! a test before the loop finds out. The loop is sure to make the access, or the work-item has made one like it
//! before, so the new load cannot fault and the new store cannot race. And nothing orders accesses in between, so
//! nobody may look at the place meanwhile.

use indexmap::IndexMap;
use kopt_dialects::Build;
use kopt_dialects::arith::{Cast, IntBinary, IntPredicate, Overflow};
use kopt_dialects::mem::{self, Space};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{
    Block, Body, Builder, Code, Diagnostic, Dominance, Edge, Effects, Mapping, Op, Point, Result, Traits,
    Type, Value, pass,
};
use rustc_hash::{FxHashMap, FxHashSet};

use super::canonicalize_loops;
use super::canonicalize_loops::merge_edges;
use super::cloning::{can_copy, rematerialize, version};
use super::guard::{Guard, follows_test};
use super::loop_invariant_code_motion::hoist_from_blocks;
use crate::analysis::{Aliases, CountedLoop, Evolution, InductionVariable, Location, LoopId, width_of};
use crate::memory::stated_alignment;
use crate::ssa::{Initial, Variables};

/// Keeps in a register what a loop loads from, or stores to, one address: the load goes before the loop and the store
/// after it. No arithmetic is reordered.
///
/// It expects `cf` control flow with invariants hoisted. Where the place may overlap other accesses to global memory
/// whose addresses are affine, or the loop may not run at all, a test before the loop chooses between two versions.
/// It leaves loops with barriers, atomics, calls or assertions.
#[pass("promote-memory", on = Functions)]
pub struct PromoteMemory {
    /// The most bytes that one loop keeps in registers.
    #[option(default = 256u64)]
    pub max_bytes: u64,
    /// The most accesses whose overlap is tested before one loop.
    #[option(default = 8usize)]
    pub max_tests: usize,
    /// The most ops of a loop that gets a second version.
    #[option(default = 400usize)]
    pub threshold: usize,
}

/// What is promoted in an inner loop may be in the one around it too, so many times over.
const MAX_DEPTH: usize = 4;
/// Larger loops are left alone, as each place is held against each op.
const MAX_OPS: usize = 4096;
/// How many ops back an address is followed.
const MAX_ADDRESS_DEPTH: u32 = 12;

impl Pass for PromoteMemory {
    fn run(&self, ir: &mut Body, cx: &PassContext) -> Result<()> {
        // The copies that versioning makes are the slow ways, and stay as they are.
        let own_blocks =
            canonicalize_loops(ir, cx).then(|| ir.blocks(ir.root_region()).collect::<FxHashSet<_>>());
        let Some(own_blocks) = own_blocks else { return Ok(()) };
        for depth in 0..MAX_DEPTH {
            if !self.promote_innermost(ir, cx, &own_blocks, depth == 0) {
                break;
            }
            canonicalize_loops(ir, cx);
            hoist_from_blocks(ir, &cx.analysis(ir), &cx.analysis(ir));
        }
        Ok(())
    }
}

/// The accesses of a loop to one address, all of one type.
struct Place {
    location: Location,
    accesses: Vec<Op>,
    /// One of them; a store, if there is any.
    model: Op,
    /// What an access that is sure to run says of the address.
    align: u64,
    /// Whether one is sure to run only if the counting test passes at least once.
    needs_iteration: bool,
    /// The accesses that must be found not to overlap it.
    suspects: Vec<Op>,
}

struct Plan {
    id: LoopId,
    counted: Option<CountedLoop>,
    places: Vec<Place>,
}

struct Planner<'a> {
    evolution: &'a Evolution,
    dominance: &'a Dominance,
    aliases: &'a Aliases,
    /// The plain accesses of the function by their places, if it has nothing that orders accesses.
    accesses: FxHashMap<PlaceKey, Vec<Op>>,
}

/// A base address, an offset from it, and a type.
type PlaceKey = (Value, i64, Type);

fn place_key(ir: &Body, op: Op) -> Option<PlaceKey> {
    let (Location { address, .. }, value) = Location::of_plain_access(ir, op)?;
    Some((address.base, address.offset, ir.ty(value)))
}

fn accesses_by_place(ir: &Body) -> FxHashMap<PlaceKey, Vec<Op>> {
    let mut accesses = FxHashMap::<_, Vec<Op>>::default();
    for op in ir.walk() {
        if let Some(key) = place_key(ir, op) {
            accesses.entry(key).or_default().push(op);
        } else if ir.effects(op).intersects(Effects::OTHER | Effects::FREE) && !ir.has(op, Traits::TERMINATOR)
        {
            return FxHashMap::default();
        }
    }
    accesses
}

impl PromoteMemory {
    /// Works on the innermost loops that have something to promote; says whether there were any.
    fn promote_innermost(
        &self,
        ir: &mut Body,
        cx: &PassContext,
        own: &FxHashSet<Block>,
        explains: bool,
    ) -> bool {
        let evolution = cx.analysis::<Evolution>(ir);
        let dominance = cx.analysis::<Dominance>(ir);
        let aliases = cx.analysis::<Aliases>(ir);
        let accesses = accesses_by_place(ir);
        let planner = Planner { evolution: &evolution, dominance: &dominance, aliases: &aliases, accesses };
        let loops = evolution.loops();
        let mut plans = Vec::new();
        let mut has_plan_inside = FxHashSet::default();
        for id in loops.iter().filter(|&id| own.contains(&loops.header(id))) {
            if !has_plan_inside.contains(&id) {
                let explain = |op, why: &str| {
                    if explains && loops.loop_of(ir.block_of(op)) == Some(id) {
                        let message = format!("this store stays in its loop: {why}");
                        cx.emit(Diagnostic::remark(ir.loc(op), message).with_code(Code::NotOptimized));
                    }
                };
                let Some(plan) = self.plan(ir, &planner, id, explain) else { continue };
                plans.push(plan);
            }
            has_plan_inside.extend(loops.parent(id));
        }
        if plans.is_empty() {
            return false;
        }
        let conditions: Vec<_> =
            plans.iter().filter_map(|plan| Some((plan.id, planner.guard(ir, plan)?))).collect();
        version(ir, loops, &conditions);
        let mut variables = Variables::default();
        for plan in &plans {
            let entry = loops.entry_edges(ir, plan.id)[0];
            let exits = loops.exit_edges(ir, plan.id);
            for place in &plan.places {
                if ir.is::<mem::Store>(place.model) {
                    let message = "this value stays in a register, and is stored once after the loop";
                    cx.emit(Diagnostic::remark(ir.loc(place.model), message).with_code(Code::Optimized));
                }
                promote(ir, &mut variables, place, entry, &exits);
            }
            cx.count("promoted places", plan.places.len());
        }
        variables.finish(ir, &Dominance::new(ir));
        plans
            .iter()
            .flat_map(|plan| &plan.places)
            .flat_map(|place| &place.accesses)
            .for_each(|&op| ir.erase(op));
        true
    }

    fn plan(&self, ir: &Body, planner: &Planner, id: LoopId, explain: impl Fn(Op, &str)) -> Option<Plan> {
        let loops = planner.evolution.loops();
        let ops = loops.ops(ir, id);
        if ops.len() > MAX_OPS || ops.iter().any(|&op| ir.effects(op).contains(Effects::OTHER)) {
            return None;
        }
        let mut groups = IndexMap::<_, Vec<Op>>::new();
        for &op in &ops {
            let Some((location, _)) = Location::of_plain_access(ir, op) else { continue };
            // A parameter is an operand of the instruction that uses it, and takes no register where it is.
            if loops.is_invariant(ir, id, location.ptr) && location.address.space != Space::Param {
                groups.entry(place_key(ir, op)).or_default().push(op);
            }
        }
        let counted = planner.only_exit(ir, id, &ops);
        let can_version = ops.len() <= self.threshold && ops.iter().all(|&op| can_copy(ir, op));
        let mut bytes = self.max_bytes;
        let mut tests = self.max_tests;
        let mut places = Vec::new();
        for accesses in groups.into_values() {
            let store = accesses.iter().copied().find(|&op| ir.is::<mem::Store>(op));
            let place = planner.place(ir, id, counted.as_ref(), &ops, accesses).and_then(|place| {
                let is_tested = place.needs_iteration || !place.suspects.is_empty();
                if is_tested && !(can_version && store.is_some() && place.suspects.len() <= tests) {
                    return Err("a test for overlap would cost too much");
                }
                bytes =
                    bytes.checked_sub(place.location.size.unwrap_or(0)).ok_or("the registers are taken")?;
                tests -= place.suspects.len();
                Ok(place)
            });
            match (place, store) {
                (Ok(place), _) => places.push(place),
                (Err(why), Some(store)) => explain(store, why),
                (Err(_), None) => {}
            }
        }
        (!places.is_empty()).then_some(Plan { id, counted, places })
    }
}

impl Planner<'_> {
    /// The counting test of the loop, if that is its only way out and the loops inside it are counted too.
    fn only_exit(&self, ir: &Body, id: LoopId, ops: &[Op]) -> Option<CountedLoop> {
        let loops = self.evolution.loops();
        let tests = |id| self.evolution.ranges().counting_tests(loops.header(id));
        let all_end =
            ops.iter().filter_map(|&op| loops.loop_of(ir.block_of(op))).all(|id| !tests(id).is_empty());
        tests(id).first().copied().filter(|counted| all_end && loops.exit_edges(ir, id) == [counted.exit])
    }

    fn runs_each_iteration(&self, ir: &Body, counted: &CountedLoop, op: Op) -> bool {
        self.dominance.dominates(ir.block_of(op), ir.edge_source(counted.back))
    }

    fn place(
        &self,
        ir: &Body,
        id: LoopId,
        counted: Option<&CountedLoop>,
        ops: &[Op],
        accesses: Vec<Op>,
    ) -> Result<Place, &'static str> {
        let is_written = accesses.iter().any(|&op| ir.is::<mem::Store>(op));
        let header = self.evolution.loops().header(id);
        let is_sure = |&op: &Op| match counted {
            Some(counted) => self.runs_each_iteration(ir, counted, op),
            None => !is_written && ir.block_of(op) == header,
        };
        let is_alike = |op: &Op| ir.is::<mem::Store>(*op) || !is_written;
        let precedes = |&op: &Op| {
            let block = ir.block_of(op);
            block != header && self.dominance.dominates(block, header)
        };
        let others = place_key(ir, accesses[0]).and_then(|key| self.accesses.get(&key));
        let earlier = others.into_iter().flatten().copied().take(MAX_OPS).filter(is_alike).find(precedes);
        let sure = accesses.iter().copied().filter(is_alike).find(is_sure);
        let model = sure.or_else(|| earlier.and(accesses.iter().copied().find(is_alike)));
        let model = model.ok_or("the loop is not sure to make it")?;
        let sure_access = earlier.unwrap_or(model);
        let needs_iteration = earlier.is_none()
            && counted.is_some_and(|counted| {
                let least = counted.back_edge_count(ir, self.evolution.ranges()).map_or(0, |count| count.min);
                least == 0 && !self.dominance.dominates(ir.block_of(model), ir.edge_source(counted.stay))
            });

        let locations = accesses.iter().filter_map(|&op| Location::of_plain_access(ir, op)).map(|it| it.0);
        let location = locations.reduce(Location::generalized).expect("an access");
        let own: FxHashSet<Op> = accesses.iter().copied().collect();
        let interferes = |&op: &Op| {
            !ir.effects(op).is_empty()
                && !own.contains(&op)
                && (self.aliases.may_write(ir, op)(&location)
                    || is_written && self.aliases.may_read(ir, op)(&location))
        };
        let suspects: Vec<Op> = ops.iter().copied().filter(interferes).collect();
        if needs_iteration || !suspects.is_empty() {
            let counted = counted.filter(|counted| {
                let can_follow = |variable| Guard::can_follow(ir, self.evolution, id, counted, &variable);
                InductionVariable::along(ir, counted.back).all(can_follow)
            });
            let counted = counted.ok_or("its trip count is not known before it starts")?;
            if !suspects.iter().all(|&op| self.can_test(ir, counted, &location, op)) {
                return Err("another access of the loop may overlap it");
            }
        }
        Ok(Place {
            location,
            accesses,
            model,
            align: stated_alignment(ir, sure_access),
            needs_iteration,
            suspects,
        })
    }

    /// Whether the first and the last address of `op` bound all that it touches, and can be held against `place`.
    fn can_test(&self, ir: &Body, counted: &CountedLoop, place: &Location, op: Op) -> bool {
        let Some((location, _)) = Location::of_plain_access(ir, op) else { return false };
        let block = ir.block_of(op);
        [place.ptr, location.ptr].into_iter().all(|ptr| Space::of(ir, ptr) == Some(Space::Global))
            && self.runs_each_iteration(ir, counted, op)
            && (self.dominance.dominates(block, ir.edge_source(counted.stay))
                || follows_test(ir, self.dominance, counted, block))
            && self.is_affine(ir, counted.id, location.ptr, MAX_ADDRESS_DEPTH)
    }

    /// Whether `value` changes by the same amount in each iteration, though that need not be a constant.
    ///
    /// Below 64 bits that takes overflow flags. In 64 it does not: addresses that are all valid cannot have wrapped.
    fn is_affine(&self, ir: &Body, id: LoopId, value: Value, depth: u32) -> bool {
        let loops = self.evolution.loops();
        let is_fixed = |value| loops.is_invariant(ir, id, value);
        if is_fixed(value) || InductionVariable::of(ir, loops, value).is_some_and(|it| it.1 == id) {
            return true;
        }
        let (Some(op), Some(depth)) = (ir.defining_op(value), depth.checked_sub(1)) else { return false };
        let operands = ir.operands(op);
        let cannot_wrap = || width_of(ir, value) == Some(64) || Overflow::of(ir, op).contains(Overflow::NSW);
        let keeps_affine = match (ir.family(op), ir.family(op)) {
            (Some(IntBinary::AddI | IntBinary::SubI), _) => cannot_wrap(),
            (Some(IntBinary::MulI), _) => cannot_wrap() && operands.iter().any(|&it| is_fixed(it)),
            (Some(IntBinary::ShLI), _) => cannot_wrap() && is_fixed(operands[1]),
            (_, Some(Cast::ExtSI | Cast::IndexCast)) => width_of(ir, value) == Some(64),
            (_, Some(Cast::ExtUI)) => {
                self.evolution.ranges().at(ir, operands[0], ir.block_of(op)).is_some_and(|it| it.min >= 0)
            }
            _ => ir.is::<mem::Offset>(op),
        };
        keeps_affine && operands.iter().all(|&operand| self.is_affine(ir, id, operand, depth))
    }

    /// Builds the test that the plan needs, if any.
    fn guard(&self, ir: &mut Body, plan: &Plan) -> Option<Value> {
        if !plan.places.iter().any(|place| place.needs_iteration || !place.suspects.is_empty()) {
            return None;
        }
        let counted = plan.counted.as_ref()?;
        let mut guard = Guard::new(ir, self.evolution, plan.id);
        let count = guard.back_edge_count(counted);
        guard.require_order(IntPredicate::Sgt, count, 0);
        for place in &plan.places {
            for &suspect in &place.suspects {
                let is_apart = self.are_apart(&mut guard, counted, &place.location, suspect);
                let frozen = guard.frozen(is_apart);
                guard.require(frozen);
            }
        }
        Some(guard.finish())
    }

    fn are_apart(&self, guard: &mut Guard, counted: &CountedLoop, place: &Location, suspect: Op) -> Value {
        let (location, _) =
            Location::of_plain_access(&guard.b, suspect).expect("an access that can be tested");
        let follows = follows_test(&guard.b, self.dominance, counted, guard.b.block_of(suspect));
        let mut maps = [Mapping::default(), Mapping::default()];
        for variable in InductionVariable::along(&guard.b, counted.back).collect::<Vec<_>>() {
            for (map, end) in maps.iter_mut().zip(guard.ends(counted, &variable, follows)) {
                let ty = guard.b.ty(variable.value);
                map.values.insert(variable.value, guard.b.sext(end, ty));
            }
        }
        let b = &mut guard.b;
        let is_at_hand = |ir: &Body, value| self.evolution.loops().is_invariant(ir, counted.id, value);
        let [first, last] = maps.map(|mut map| {
            let ptr = rematerialize(b, location.ptr, &mut map, is_at_hand);
            mem::ToInt::build(b, ptr)
        });
        let size = |location: &Location| location.size.expect("the size of a type") as i64;
        let lowest = b.minui(first, last);
        let highest = b.maxui(first, last);
        let end = b.addi(highest, size(&location));
        let own = mem::ToInt::build(b, place.ptr);
        let own_end = b.addi(own, size(place));
        let before = b.cmpi(IntPredicate::Ule, own_end, lowest);
        let after = b.cmpi(IntPredicate::Uge, own, end);
        b.ori(before, after)
    }
}

/// Makes `place` a variable, with a load on `entry` and, if it is written, a store on each of `exits`.
fn promote(ir: &mut Body, variables: &mut Variables, place: &Place, entry: Edge, exits: &[Edge]) {
    let (Location { ptr, .. }, moved) = Location::of_plain_access(ir, place.model).expect("an access");
    let ty = ir.ty(moved);
    let loc = ir.loc(place.model);
    let align = place.align;
    let mut b = Builder::new(ir, Point::Before(ir.edge_op(entry)), loc);
    let load = mem::Load::create(&mut b, ptr, ty, align);
    load.set_alias_type(ir, place.location.alias_type);
    if place.location.is_constant {
        load.set_flags(ir, mem::Access::INVARIANT);
    }
    let variable = variables.declare(ty, loc, Initial::Poison);
    variables.write(variable, ir.edge_source(entry), load.result(ir));
    for &op in &place.accesses {
        match ir.cast::<mem::Store>(op) {
            Some(store) => variables.write(variable, ir.block_of(op), store.value(ir)),
            None => variables.read(variable, ir.block_of(op), ir.result(op)),
        }
    }
    for &exit in if ir.is::<mem::Store>(place.model) { exits } else { &[] } {
        let block = merge_edges(ir, &[exit]);
        let last = ir.new_value(ty);
        let mut b = Builder::new(ir, ir.start_of(block), loc);
        mem::Store::create(&mut b, last, ptr, align).set_alias_type(ir, place.location.alias_type);
        variables.read(variable, block, last);
    }
}
