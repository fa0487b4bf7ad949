//! The ways to make one op smaller. They keep the IR well-formed where they can, and care nothing for meaning.

use kopt::dialects::{Build, cf};
use kopt::ir::{Block, Body, Builder, Op, Traits, Type, Value};

#[derive(Clone, Copy)]
pub(crate) enum Edit {
    /// Erases an op whose results nobody uses.
    Erase,
    /// Turns a branch into a jump along this edge.
    TakeEdge(usize),
    /// Puts the block that a jump leads to in its place.
    Merge,
    /// Puts this region of the op in its place.
    Unwrap(usize),
    /// Replaces the results with this number.
    Constant(i64),
    /// Replaces the result with this one of the operands of its type.
    Forward(usize),
    /// Replaces the result with the first value of its type in the function.
    Reuse,
}

impl Edit {
    /// Those that remove most come first.
    pub(crate) const ALL: [Self; 12] = [
        Self::Erase,
        Self::TakeEdge(1),
        Self::TakeEdge(0),
        Self::Merge,
        Self::Constant(0),
        Self::Unwrap(0),
        Self::Unwrap(1),
        Self::Forward(0),
        Self::Forward(1),
        Self::Reuse,
        Self::Constant(1),
        Self::TakeEdge(2),
    ];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Erase => "erase ops",
            Self::TakeEdge(_) => "decide branches",
            Self::Merge => "merge blocks",
            Self::Unwrap(_) => "unwrap regions",
            Self::Constant(_) => "replace ops with constants",
            Self::Forward(_) => "replace ops with their operands",
            Self::Reuse => "replace ops with earlier values",
        }
    }

    pub(crate) fn fits(self, ir: &Body, op: Op) -> bool {
        if ir.is_erased(op) {
            return false;
        }
        let is_used = ir.results(op).iter().any(|result| ir.is_used(result));
        match self {
            Self::Erase => !is_used && !ir.has(op, Traits::TERMINATOR),
            Self::TakeEdge(edge) => ir.targets(op).len() > edge.max(1),
            Self::Merge => {
                ir.is::<cf::Br>(op)
                    && ir.single_incoming(ir.targets(op)[0]).is_some()
                    && ir.targets(op)[0] != ir.block_of(op)
            }
            Self::Unwrap(region) => only_block(ir, op, region).is_some() && !ir.has(op, Traits::TERMINATOR),
            Self::Constant(_) => is_used && !ir.has(op, Traits::CONSTANT),
            Self::Forward(_) | Self::Reuse => is_used && self.stand_in(ir, op).is_some(),
        }
    }

    pub(crate) fn make(self, ir: &mut Body, op: Op) {
        match self {
            Self::Erase => ir.erase(op),
            Self::TakeEdge(edge) => {
                let edge = ir.edges(op).at(edge);
                let target = ir.edge_target(edge);
                let args = ir.edge_args(edge).to_vec();
                Builder::before(ir, op).br(target, &args);
                ir.erase(op);
            }
            Self::Merge => {
                let block = ir.block_of(op);
                let target = ir.targets(op)[0];
                let args = ir.operands(op).to_vec();
                ir.erase(op);
                ir.inline_block(target, kopt::ir::Point::End(block), &args);
            }
            Self::Unwrap(region) => {
                let Some(block) = only_block(ir, op, region) else { return };
                let operands = ir.operands(op).to_vec();
                let types = ir.types(ir.args(block));
                let end = ir.terminator(block);
                let args = matched(ir, op, &operands, &types);
                ir.inline_block(block, kopt::ir::Point::Before(op), &args);
                let yielded = ir.operands(end).to_vec();
                let types = ir.result_types(op);
                let results = matched(ir, op, &yielded, &types);
                ir.erase(end);
                ir.replace_op(op, &results);
            }
            Self::Constant(number) => {
                let values: Vec<_> =
                    ir.result_types(op).iter().map(|&ty| constant(ir, op, ty, number)).collect();
                ir.replace_op(op, &values);
            }
            Self::Forward(_) | Self::Reuse => {
                if let Some(value) = self.stand_in(ir, op) {
                    ir.replace_op(op, &[value]);
                }
            }
        }
    }

    /// A value that is there already and can replace the only result of `op`.
    fn stand_in(self, ir: &Body, op: Op) -> Option<Value> {
        let [ty] = ir.result_types(op)[..] else { return None };
        if let Self::Forward(position) = self {
            return ir.operands(op).iter().copied().filter(|&operand| ir.ty(operand) == ty).nth(position);
        }
        let entry = ir.entry()?;
        let earlier =
            ir.ops(entry).take_while(|&other| !ir.ancestors(op).chain([op]).any(|around| around == other));
        let results = earlier
            .filter(|&other| ir.has(other, Traits::CONSTANT) == ir.has(op, Traits::CONSTANT))
            .flat_map(|other| ir.results(other));
        ir.args(entry).iter().copied().chain(results).find(|&value| ir.ty(value) == ty)
    }
}

/// The one block of a region, if it ends in a terminator.
fn only_block(ir: &Body, op: Op, region: usize) -> Option<Block> {
    let block = ir.single_block(*ir.regions(op).get(region)?)?;
    ir.has(ir.last_op(block)?, Traits::TERMINATOR).then_some(block)
}

/// A value for each of `types`: the last of `values` where they fit, and otherwise zeros made before `op`.
fn matched(ir: &mut Body, op: Op, values: &[Value], types: &[Type]) -> Vec<Value> {
    let mut values = values.iter().rev().copied();
    let pick = |&ty: &Type| {
        values.next().filter(|&value| ir.ty(value) == ty).unwrap_or_else(|| constant(ir, op, ty, 0))
    };
    let mut picked: Vec<_> = types.iter().rev().map(pick).collect();
    picked.reverse();
    picked
}

/// `number` as a `ty`, or poison where that has no numbers.
fn constant(ir: &mut Body, before: Op, ty: Type, number: i64) -> Value {
    let scalar = if ty.as_vector(ir).is_some() { ty.scalar(ir) } else { ty };
    let mut b = Builder::before(ir, before);
    match scalar {
        Type::F32 => b.int(ty, (number as f32).to_bits().into()),
        Type::F64 => b.int(ty, (number as f64).to_bits() as i64),
        _ if scalar.is_float() || scalar.is_int() || scalar == Type::INDEX => b.int(ty, number),
        _ => b.poison(ty),
    }
}
