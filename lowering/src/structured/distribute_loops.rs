//! Shares the iterations of a mapped parallel loop out among the units that its mapping names.
//!
//! Each mapped dimension becomes a grid-stride loop, so any launch runs every iteration once.
//!
//! ```text
//! scf.forall (%i) in (%n) {                   scf.if (thread_id y == 0 && thread_id z == 0) {
//!   ...                                  =>     scf.parallel (%i) = (thread_id x) to (%n) step (block_dim x) { ... }
//! } {mapping = [#gpu.thread<x>]}              }
//!                                             gpu.barrier
//! ```

use kopt_dialects::arith::IntPredicate;
use kopt_dialects::gpu::{self, Dim, GridId, Mapping, Unit};
use kopt_dialects::interfaces::Loop;
use kopt_dialects::{Build, debug, scf, subgroup};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Body, Builder, Code, Effects, Op, Point, Result, SymbolTable, Traits, Value, Values, pass};
use rustc_hash::FxHashMap;

use super::convert_scf_to_cf::as_parallel;

/// Gives each workgroup, work-item, subgroup or lane its share of an `scf.forall` or `scf.parallel` that has a
/// `mapping`. Units along an axis that the loop does not name run nothing. Within a workgroup, a barrier follows the
/// loop. A mapping that cannot be followed becomes `debug.unsupported`.
#[pass("distribute-loops", on = Module)]
pub struct DistributeLoops {}

/// A dimension of a loop that is shared out.
#[derive(Clone, Copy)]
struct Shared {
    position: usize,
    unit: Unit,
    axis: usize,
}

impl Shared {
    /// Its axis, unless that is a linear one.
    fn dim(self) -> Option<Dim> {
        Dim::ALL.get(self.axis).copied()
    }

    /// Whether the two cannot be dimensions of one loop.
    fn clashes(self, other: Self) -> bool {
        if self.unit == other.unit {
            return self.axis == other.axis || self.dim().is_some() != other.dim().is_some();
        }
        !self.unit.contains(other.unit) && !other.unit.contains(self.unit)
    }
}

/// What stands around an op in its kernel, also beyond the calls that lead to its function.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Surroundings {
    /// For each of [`Unit::ALL`], whether a loop around the op is shared out among those.
    shared_among: [bool; 4],
    /// Whether code that touches memory may run after the op.
    is_followed: bool,
}

impl Surroundings {
    /// Those of `op`, in a function that has these.
    fn at(mut self, ir: &Body, op: Op) -> Self {
        for outer in
            ir.ancestors(op).skip(1).flat_map(|outer| shared_dimensions(ir, outer).unwrap_or_default())
        {
            self.shared_among[outer.unit as usize] = true;
        }
        self.is_followed |= is_followed_by_accesses(ir, op);
        self
    }

    fn join(self, other: Self) -> Self {
        Self {
            shared_among: std::array::from_fn(|unit| self.shared_among[unit] || other.shared_among[unit]),
            is_followed: self.is_followed || other.is_followed,
        }
    }

    /// Whether each loop around is shared out among units that contain those of `inner`.
    fn admit(self, inner: Unit) -> bool {
        Unit::ALL.into_iter().all(|outer| !self.shared_among[outer as usize] || outer.contains(inner))
    }
}

/// The surroundings of the functions that kernels and launches reach, joined over all their calls.
fn surroundings_of_callees(module: &Body) -> FxHashMap<Op, Surroundings> {
    let symbols = SymbolTable::of(module);
    let mut known = FxHashMap::<Op, Surroundings>::default();
    let mut pending = module.functions();
    while let Some(function) = pending.pop() {
        let Some(ir) = module.body(function) else { continue };
        let own =
            known.get(&function).copied().or(gpu::is_kernel(module, function).then(Surroundings::default));
        let ops: Vec<_> = match own {
            Some(_) => ir.walk().collect(),
            None => ir.find_all::<gpu::Launch>().into_iter().flat_map(|launch| ir.walk_op(*launch)).collect(),
        };
        for op in ops {
            ir.for_each_reference(op, |path| {
                let Some(callee) = symbols.get(path[0]) else { return };
                let before = known.get(&callee).copied();
                let after = own.unwrap_or_default().at(ir, op).join(before.unwrap_or_default());
                if before != Some(after) {
                    known.insert(callee, after);
                    pending.push(callee);
                }
            });
        }
    }
    known
}

impl Pass for DistributeLoops {
    fn run(&self, module: &mut Body, cx: &PassContext) -> Result<()> {
        let nested = module.nested_modules();
        cx.for_each_body(module, &nested, |inner, cx| self.run(inner, cx))?;
        let mut functions = module.functions();
        functions.retain(|&op| {
            module.body(op).is_some_and(|ir| ir.walk().any(|op| scf::mapping(ir, op).is_some()))
        });
        if functions.is_empty() {
            return Ok(());
        }
        let callees = surroundings_of_callees(module);
        functions.into_iter().try_for_each(|function| {
            let around = callees.get(&function).copied().unwrap_or_default();
            module.edit_body(function, |ir, _| distribute_all(ir, around))
        })
    }
}

/// `around` are the surroundings of the function `ir`.
fn distribute_all(ir: &mut Body, around: Surroundings) -> Result<()> {
    let loops: Vec<_> = ir.walk().filter(|&op| scf::mapping(ir, op).is_some()).collect();
    // All are judged first, since distributing a loop takes its mapping away.
    let judged: Vec<_> = loops.into_iter().map(|op| (op, check(ir, op, around.at(ir, op)))).collect();
    for (op, shared) in judged {
        let b = &mut Builder::before(ir, op);
        b.set_named_attr(op, scf::MAPPING, None);
        match shared {
            Ok(shared) => distribute(b, op, &shared)?,
            Err(what) => {
                let message = format!("a kernel cannot use a mapped loop that {what}");
                debug::unsupported(b, Code::Legalize, &message, None, &[]);
            }
        }
    }
    Ok(())
}

/// The dimensions of `op` that are shared out, in the order of their units and axes.
fn shared_dimensions(ir: &Body, op: Op) -> Result<Vec<Shared>, String> {
    let mut shared = Vec::new();
    for (position, &entry) in scf::mapping(ir, op).unwrap_or_default().iter().enumerate() {
        let mapping =
            Mapping::read(ir, entry).ok_or_else(|| format!("has the mapping {}", entry.display(ir)))?;
        if let Mapping::Along(unit, axis) = mapping {
            shared.push(Shared { position, unit, axis });
        }
    }
    shared.sort_by_key(|it| (it.unit as u8, it.axis));
    Ok(shared)
}

/// The same, or words for why the mapping cannot be followed.
fn check(ir: &Body, op: Op, around: Surroundings) -> Result<Vec<Shared>, String> {
    let shared = shared_dimensions(ir, op)?;
    let rank =
        ir.cast::<scf::Forall>(op).map_or(ir.operand_group(op, 0).len(), |it| it.static_steps(ir).len());

    let problem = if shared.is_empty() {
        return Ok(shared);
    } else if scf::mapping(ir, op).map(<[_]>::len) != Some(rank) {
        "has not one mapping for each dimension"
    } else if !ir.results(op).is_empty() {
        "has results"
    } else if (0..shared.len()).any(|at| shared[..at].iter().any(|earlier| earlier.clashes(shared[at]))) {
        "shares two dimensions out among the same units"
    } else if !around.admit(shared[0].unit) {
        "stands in another whose units do not contain its own"
    } else if shared[0].unit == Unit::Block && around.is_followed {
        "runs across workgroups and is followed by memory accesses, which no barrier could make wait for it"
    } else {
        return Ok(shared);
    };
    Err(problem.to_owned())
}

/// Whether code that touches memory may run after `op`, before its function or its launch ends.
fn is_followed_by_accesses(ir: &Body, op: Op) -> bool {
    let mut inside_kernel =
        ir.ancestors(op).take_while(|&outer| outer != ir.root() && !ir.is::<gpu::Launch>(outer));
    inside_kernel.any(|outer| {
        let mut later = std::iter::successors(ir.next_op(outer), |&op| ir.next_op(op));
        let goes_on =
            |op| ir.effects(op).intersects(Effects::READ | Effects::WRITE) || !ir.targets(op).is_empty();
        outer != op && ir.interface::<dyn Loop>(outer).is_some() || later.any(goes_on)
    })
}

fn distribute(b: &mut Builder, op: Op, shared: &[Shared]) -> Result<()> {
    let Some(widest) = shared.first() else { return Ok(()) };
    let parallel = match b.cast(op) {
        Some(forall) => as_parallel(b, forall)?,
        None => b.cast(op).expect("a parallel loop"),
    };
    b.point = Point::Before(*parallel);
    let mut lower = Values::from_slice(parallel.lower_bounds(b));
    let mut steps = Values::from_slice(parallel.steps(b));
    let mut takes_part = b.bool(true);
    for own in shared.chunk_by(|first, second| first.unit == second.unit) {
        let (shares, idle) = shares(b, parallel, own);
        for (&Shared { position: at, .. }, Share { id, count }) in own.iter().zip(shares) {
            let skipped = b.muli(id, steps[at]);
            lower[at] = b.addi(lower[at], skipped);
            steps[at] = b.muli(count, steps[at]);
        }
        for id in idle {
            let is_first = b.cmpi(IntPredicate::Eq, id, 0);
            takes_part = b.andi(takes_part, is_first);
        }
    }
    b.set_operand_group(*parallel, 0, &lower);
    b.set_operand_group(*parallel, 2, &steps);

    let guard = scf::If::create(b, takes_part, &[]);
    let region = guard.then_region(b);
    let block = b.append_block(region, &[]);
    b.insert(*parallel, Point::End(block));
    scf::Yield::build(&mut b.at(Point::End(block)), &[]);
    b.point = b.after(*guard);
    let ends_kernel = gpu::is_kernel(b, b.root())
        && b.next_op(*guard)
            .is_some_and(|next| b.has(next, Traits::RETURN) && b.parent_op(next) == Some(b.root()));
    match widest.unit {
        _ if ends_kernel => {}
        Unit::Block => {}
        Unit::Thread | Unit::Warp => _ = gpu::Barrier::build(b),
        Unit::Lane => _ = subgroup::Barrier::build(b, None),
    }
    Ok(())
}

/// One of `count` units along an axis, which runs every `count`-th iteration from the `id`-th on.
#[derive(Clone, Copy)]
struct Share {
    id: Value,
    count: Value,
}

/// The share in each of the dimensions `own`, which have one unit; and the ids that must be 0 to have one.
fn shares(b: &mut Builder, op: scf::Parallel, own: &[Shared]) -> (Vec<Share>, Values) {
    let unit = own[0].unit;
    let along = |b: &mut Builder, [id, count]: [GridId; 2], dim| Share {
        id: id.build(b, dim),
        count: count.build(b, dim),
    };
    let mut all = match unit {
        Unit::Warp => Share { id: gpu::SubgroupIndex::build(b), count: gpu::NumSubgroups::build(b) },
        Unit::Lane => Share { id: gpu::LaneId::build(b), count: lanes_present(b) },
        Unit::Block | Unit::Thread => {
            let ids = if unit == Unit::Block {
                [GridId::BlockId, GridId::GridDim]
            } else {
                [GridId::ThreadId, GridId::BlockDim]
            };
            let axes = [Dim::X, Dim::Y, Dim::Z].map(|dim| along(b, ids, dim));
            if let Some(dims) = own.iter().map(|it| it.dim()).collect::<Option<Vec<_>>>() {
                let idle =
                    Dim::ALL.iter().filter(|dim| !dims.contains(dim)).map(|&dim| axes[dim as usize].id);
                return (dims.iter().map(|&dim| axes[dim as usize]).collect(), idle.collect());
            }
            axes[1..].iter().fold(axes[0], |inner, outer| {
                let before = b.muli(outer.id, inner.count);
                Share { id: b.addi(before, inner.id), count: b.muli(inner.count, outer.count) }
            })
        }
    };
    // The units stand in one row, which is folded into a box: each axis takes as many as it has iterations, while
    // there are enough. Those that are left over run nothing.
    let mut shares = Vec::new();
    for shared in own {
        let trips = trip_count(b, op, shared.position);
        let count = b.minsi(all.count, trips);
        let count = b.maxsi(count, 1);
        shares.push(Share { id: b.remui(all.id, count), count });
        all = Share { id: b.divui(all.id, count), count: b.divui(all.count, count) };
    }
    (shares, Values::from_elem(all.id, 1))
}

/// The lanes of the own subgroup. The last one of a workgroup may be partial.
fn lanes_present(b: &mut Builder) -> Value {
    let [x, y, z] = [Dim::X, Dim::Y, Dim::Z].map(|dim| GridId::BlockDim.build(b, dim));
    let plane = b.muli(x, y);
    let items = b.muli(plane, z);
    let size = gpu::SubgroupSize::build(b);
    let index = gpu::SubgroupIndex::build(b);
    let before = b.muli(index, size);
    let rest = b.subi(items, before);
    b.minui(rest, size)
}

fn trip_count(b: &mut Builder, op: scf::Parallel, at: usize) -> Value {
    let [lower, upper, step] = [0, 1, 2].map(|group| b.operand_group(*op, group)[at]);
    let length = b.subi(upper, lower);
    let length = b.maxsi(length, 1);
    let last = b.subi(length, 1);
    let before_last = b.divui(last, step);
    b.addi(before_last, 1)
}
