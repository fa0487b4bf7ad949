//! Gives each kernel the subgroup size that it is written for.
//!
//! A smaller subgroup is an aligned segment of a larger one. With 16 lanes of 32, lane 21 is lane 5 of the segment
//! that starts at 16: its shuffles add 16 to the lane that they name, and its masks are shifted by 16.

use indexmap::IndexMap;
use kopt_dialects::arith::IntPredicate;
use kopt_dialects::gpu::{self, Dim, GridId, SubgroupId};
use kopt_dialects::math::IntUnary;
use kopt_dialects::subgroup::{self, ShuffleMode};
use kopt_dialects::target::{self, Target};
use kopt_dialects::{Build, launch};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{
    Attr, Body, Builder, Code, Diagnostic, Op, Result, SymbolTable, Traits, Type, Value, Values, pass,
};

use crate::idioms::vote_by_ballot;

/// Sets the target's subgroup size to one that serves all kernels, and cuts it into segments for those whose
/// `launch.subgroup_size` is smaller. A kernel that cannot tell its subgroup size asks for none. It expects inlined
/// code.
#[pass("fit-subgroups", on = Module)]
pub struct FitSubgroups {}

impl Pass for FitSubgroups {
    fn run(&self, module: &mut Body, cx: &PassContext) -> Result<()> {
        let functions = module.functions();
        if functions.iter().all(|&function| module.attr(function, launch::SUBGROUP_SIZE).is_none()) {
            return Ok(());
        }
        let mut target = Target::of(module, cx)?;
        let wanted = wanted_sizes(module, &target)?;
        functions.into_iter().for_each(|function| module.set_attr(function, launch::SUBGROUP_SIZE, None));
        let Some(largest) = wanted.values().copied().max() else { return Ok(()) };
        // Segments of the device's own subgroups are much quicker than emulated ones.
        let native = target.native_subgroup_sizes.iter().copied().filter(|&size| size >= largest).min();
        let whole = target.subgroup_size.filter(|&size| size >= largest).or(native).unwrap_or(largest);
        target.subgroup_size = Some(whole);
        target.attach(module);
        for (&function, &lanes) in wanted.iter().filter(|&(_, &lanes)| lanes < whole) {
            let segments = Segments { lanes: lanes.into(), whole: whole.into() };
            module.edit_body(function, |ir, _| segments.rewrite(ir))?;
        }
        Ok(())
    }
}

/// The size that each function must see which can tell.
fn wanted_sizes(module: &Body, target: &Target) -> Result<IndexMap<Op, u32>> {
    let symbols = SymbolTable::of(module);
    let can_tell =
        |&function: &Op| module.body(function).is_some_and(|ir| ir.walk().any(|op| sees_subgroups(ir, op)));
    let mut wanted = IndexMap::new();
    for kernel in gpu::kernels(module) {
        let size = match module.attr(kernel, launch::SUBGROUP_SIZE) {
            Some(size) => Some(checked_size(module, kernel, size)?),
            None => target.subgroup_size,
        };
        let Some(size) = size else { continue };
        for function in symbols.reachable(module, [kernel]).into_iter().filter(can_tell) {
            let other = *wanted.entry(function).or_insert(size);
            if other != size {
                let message = format!(
                    "kernels with subgroup sizes of {other} and {size} share this recursive function"
                );
                return Err(Diagnostic::error(module.loc(function), message).with_code(Code::MissingFeature));
            }
        }
    }
    Ok(wanted)
}

fn checked_size(module: &Body, kernel: Op, size: Attr) -> Result<u32> {
    let size = size.as_i64(module).and_then(|size| u32::try_from(size).ok());
    size.filter(|size| size.is_power_of_two() && *size <= 64)
        .ok_or_else(|| module.error(kernel, "needs a subgroup size that is a power of two up to 64"))
}

/// Whether the result of `op` may depend on the subgroup size.
fn sees_subgroups(ir: &Body, op: Op) -> bool {
    let is_for_workgroup = ir.is::<gpu::Barrier>(op) || ir.is::<gpu::AllReduce>(op);
    ir.family::<SubgroupId>(op).is_some()
        || ir.has(op, Traits::CONVERGENT) && !is_for_workgroup
        || is_opaque(ir, op)
}

/// Whether `op` is code of one target that may talk to other lanes.
fn is_opaque(ir: &Body, op: Op) -> bool {
    (ir.is::<target::Intrinsic>(op) || ir.is::<target::Asm>(op)) && ir.is_convergent(op)
}

/// Subgroups of `whole` lanes, cut into segments of `lanes`.
struct Segments {
    lanes: i64,
    whole: i64,
}

impl Segments {
    fn rewrite(&self, ir: &mut Body) -> Result<()> {
        for op in ir.walk().filter(|&op| sees_subgroups(ir, op)).collect::<Vec<_>>() {
            let b = &mut Builder::before(ir, op);
            let results = self.replacement(b, op).ok_or_else(|| {
                let Self { lanes, whole } = self;
                let message = format!(
                    "the kernel needs a subgroup size of {lanes}, but this '{}' works on all {whole} lanes of the target",
                    b.name(op)
                );
                Diagnostic::error(b.loc, message).with_code(Code::MissingFeature)
            })?;
            b.replace(op, &results);
        }
        Ok(())
    }

    fn replacement(&self, b: &mut Builder, op: Op) -> Option<Values> {
        let result = if let Some(id) = b.family(op) {
            self.id(b, id)
        } else if let Some(op) = b.cast::<subgroup::Shuffle>(op) {
            self.shuffle(b, op.mode(b), op.value(b), op.operand(b), op.members(b))
        } else if let Some(op) = b.cast::<subgroup::Ballot>(op) {
            self.ballot(b, op.condition(b), op.members(b))
        } else if let Some(op) = b.cast::<subgroup::Vote>(op) {
            vote_by_ballot(b, op, |b, condition, members| self.ballot(b, condition, members))
        } else if let Some(op) = b.cast::<subgroup::Barrier>(op) {
            let members = self.members(b, op.members(b));
            subgroup::Barrier::build(b, members);
            return Some(Values::new());
        } else if let Some(op) = b.cast::<gpu::SubgroupBroadcast>(op) {
            let lane = op.lane(b).unwrap_or_else(|| self.first_active_lane(b));
            self.shuffle(b, ShuffleMode::Index, op.value(b), lane, None)
        } else if let Some(op) = b.cast::<gpu::SubgroupReduce>(op) {
            self.reduce(b, op)?
        } else if let Some(op) = b.cast::<gpu::Shuffle>(op) {
            return Some(self.shuffle_within_width(b, op));
        } else {
            return self.rotate(b, b.cast(op)?);
        };
        Some(Values::from_elem(result, 1))
    }

    fn id(&self, b: &mut Builder, id: SubgroupId) -> Value {
        match id {
            SubgroupId::SubgroupSize => b.int(Type::INDEX, self.lanes),
            SubgroupId::LaneId => {
                let lane = gpu::LaneId::build(b);
                b.andi(lane, self.lanes - 1)
            }
            SubgroupId::SubgroupIndex => {
                let outer = gpu::SubgroupIndex::build(b);
                let before = b.muli(outer, self.whole / self.lanes);
                let lane = gpu::LaneId::build(b);
                let inner = b.divui(lane, self.lanes);
                b.addi(before, inner)
            }
            SubgroupId::NumSubgroups => {
                let [x, y, z] = [Dim::X, Dim::Y, Dim::Z].map(|dim| GridId::BlockDim.build(b, dim));
                let plane = b.muli(x, y);
                let items = b.muli(plane, z);
                let rounded = b.addi(items, self.lanes - 1);
                b.divui(rounded, self.lanes)
            }
        }
    }

    /// The first lane of the own segment, as a `ty`.
    fn start(&self, b: &mut Builder, ty: Type) -> Value {
        let lane = gpu::LaneId::build(b);
        let lane = b.zext(lane, ty);
        b.andi(lane, -self.lanes)
    }

    /// A mask of the segment's lanes as one of the whole subgroup's.
    fn members(&self, b: &mut Builder, members: Option<Value>) -> Option<Value> {
        let inside = b.andi(members?, (1 << self.lanes) - 1_i64);
        let start = self.start(b, Type::I64);
        Some(b.shli(inside, start))
    }

    fn shuffle(
        &self,
        b: &mut Builder,
        mode: ShuffleMode,
        value: Value,
        mut operand: Value,
        members: Option<Value>,
    ) -> Value {
        if mode == ShuffleMode::Index {
            let start = self.start(b, Type::I32);
            let inside = b.andi(operand, self.lanes - 1);
            operand = b.ori(start, inside);
        }
        let members = self.members(b, members);
        subgroup::Shuffle::build(b, mode, value, operand, members)
    }

    fn ballot(&self, b: &mut Builder, condition: Value, members: Option<Value>) -> Value {
        let members = self.members(b, members);
        let all = subgroup::Ballot::build(b, condition, members);
        let start = self.start(b, Type::I64);
        let shifted = b.shrui(all, start);
        b.andi(shifted, (1 << self.lanes) - 1_i64)
    }

    fn first_active_lane(&self, b: &mut Builder) -> Value {
        let always = b.bool(true);
        let active = self.ballot(b, always, None);
        let lane = IntUnary::Cttz.build(b, active);
        b.zext(lane, Type::I32)
    }

    fn reduce(&self, b: &mut Builder, op: gpu::SubgroupReduce) -> Option<Value> {
        let size = op.cluster_size(b).unwrap_or(self.lanes as u32);
        let stride = op.cluster_stride(b).unwrap_or(1);
        if i64::from(size) * i64::from(stride) > self.lanes {
            return None;
        }
        // That all lanes of a segment run it says nothing of the other segments.
        let new = gpu::SubgroupReduce::create(b, op.value(b), op.kind(b), false);
        new.set_cluster_size(b, Some(size));
        new.set_cluster_stride(b, Some(stride));
        Some(new.result(b))
    }

    fn shuffle_within_width(&self, b: &mut Builder, op: gpu::Shuffle) -> Values {
        let own = self.id(b, SubgroupId::LaneId);
        let own = b.zext(own, Type::I32);
        let offset = op.offset(b);
        let source = match op.mode(b) {
            gpu::ShuffleMode::Xor => b.xori(own, offset),
            gpu::ShuffleMode::Up => b.subi(own, offset),
            gpu::ShuffleMode::Down => b.addi(own, offset),
            gpu::ShuffleMode::Index => offset,
        };
        let value = op.value(b);
        let width = op.width(b);
        let other = self.shuffle(b, ShuffleMode::Index, value, source, None);
        let is_valid = b.cmpi(IntPredicate::Ult, source, width);
        Values::from_slice(&[b.select(is_valid, other, value), is_valid])
    }

    /// A ring that fits in a segment is the same ring in the whole subgroup.
    fn rotate(&self, b: &mut Builder, op: gpu::Rotate) -> Option<Values> {
        let width = op.width(b);
        if i64::from(width) > self.lanes {
            return None;
        }
        let [rotated, _] = gpu::Rotate::build(b, op.value(b), op.offset(b), width);
        let own = self.id(b, SubgroupId::LaneId);
        Some(Values::from_slice(&[rotated, b.cmpi(IntPredicate::Ult, own, i64::from(width))]))
    }
}
