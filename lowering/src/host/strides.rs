//! Stride analysis: how far apart the values of two neighbouring work-items are.
//!
//! A value has the stride `s` if it grows by `s` with each step of `thread_id.x`, wherever nothing wraps. An access
//! whose address has the stride 0, or that of its own size, is one plain vector access in the loop over the work-items.

use kopt_dialects::arith::{Cast, IntBinary};
use kopt_dialects::gpu::{Dim, GridId};
use kopt_dialects::mem;
use kopt_ir::{Body, Dominance, Effects, IdMap, Op, Value};
use kopt_passes::analysis::{Location, LoopId, Loops, is_own_id};

/// After so many sweeps without a fixed point, nothing counts as known.
const MAX_SWEEPS: usize = 16;

/// A lattice, in the order in which a value moves through it.
#[derive(Clone, Copy, PartialEq, Eq, Default)]
enum Stride {
    #[default]
    Unseen,
    Known(i64),
    Unknown,
}

impl Stride {
    fn join(self, other: Self) -> Self {
        match (self, other) {
            (Self::Unseen, it) | (it, Self::Unseen) => it,
            _ if self == other => self,
            _ => Self::Unknown,
        }
    }
}

/// The strides of the values of one kernel.
pub(super) struct Strides {
    strides: IdMap<Value, Stride>,
    loops: Loops,
}

impl Strides {
    pub(super) fn new(ir: &Body) -> Self {
        let order = ir.reverse_post_order(ir.root_region());
        let mut this = Self { strides: IdMap::default(), loops: Loops::new(ir, &Dominance::new(ir)) };
        ir.args(order[0]).iter().for_each(|&param| this.strides[param] = Stride::Known(0));
        for _ in 0..MAX_SWEEPS {
            let mut has_changed = false;
            for &block in &order {
                for edge in ir.incoming(block) {
                    for (&arg, &passed) in ir.args(block).iter().zip(ir.edge_args(edge)) {
                        has_changed |= this.raise(arg, this.strides[passed]);
                    }
                }
                for op in ir.ops(block) {
                    let stride = this.of_results(ir, op).map_or(Stride::Unknown, Stride::Known);
                    ir.results(op).iter().for_each(|result| has_changed |= this.raise(result, stride));
                }
            }
            // What a loop leaves behind may follow its trip count.
            for id in this.loops.iter() {
                if !this.is_uniform_loop(ir, id) {
                    ir.args(this.loops.header(id))
                        .iter()
                        .for_each(|&arg| has_changed |= this.raise(arg, Stride::Unknown));
                }
            }
            if !has_changed {
                return this;
            }
        }
        Self { strides: IdMap::default(), ..this }
    }

    /// Whether neighbouring work-items access the same bytes at `place`, or adjacent ones.
    pub(super) fn is_contiguous(&self, place: &Location) -> bool {
        self.of(place.ptr).is_some_and(|stride| stride == 0 || Some(stride.unsigned_abs()) == place.size)
    }

    /// Whether each loop that neighbouring work-items run alike has only contiguous accesses.
    pub(super) fn are_contiguous_in_loops(&self, ir: &Body) -> bool {
        let is_outermost = |&id: &LoopId| self.loops.parent(id).is_none();
        let uniform = self.loops.iter().filter(is_outermost).filter(|&id| self.is_uniform_loop(ir, id));
        let mut places =
            uniform.flat_map(|id| self.loops.ops(ir, id)).filter_map(|op| Location::of_plain_access(ir, op));
        places.all(|(place, _)| self.is_contiguous(&place))
    }

    fn is_uniform_loop(&self, ir: &Body, id: LoopId) -> bool {
        let is_uniform = |&operand: &Value| self.of(operand) == Some(0);
        self.loops
            .exit_edges(ir, id)
            .into_iter()
            .all(|exit| ir.own_operands(ir.edge_op(exit)).iter().all(is_uniform))
    }

    fn raise(&mut self, value: Value, stride: Stride) -> bool {
        let joined = self.strides[value].join(stride);
        std::mem::replace(&mut self.strides[value], joined) != joined
    }

    fn of(&self, value: Value) -> Option<i64> {
        if let Stride::Known(stride) = self.strides[value] { Some(stride) } else { None }
    }

    fn of_results(&self, ir: &Body, op: Op) -> Option<i64> {
        if is_own_id(ir, op) {
            return GridId::of(ir, op).map(|(_, dim)| (dim == Dim::X).into());
        }
        let operands = ir.operands(op);
        let strides: Vec<_> = operands.iter().map(|&operand| self.of(operand)).collect::<Option<_>>()?;
        let constant = |position: usize| ir.const_i64(operands[position]);
        match (ir.family(op), &strides[..]) {
            _ if ir.is::<mem::Alloca>(op) || ir.own_effects(op).contains(Effects::OTHER) => None,
            _ if strides.iter().all(|&stride| stride == 0) => Some(0),
            (Some(IntBinary::AddI), &[lhs, rhs]) => lhs.checked_add(rhs),
            (Some(IntBinary::SubI), &[lhs, rhs]) => lhs.checked_sub(rhs),
            (Some(IntBinary::MulI), &[lhs, 0]) => lhs.checked_mul(constant(1)?),
            (Some(IntBinary::ShLI), &[lhs, 0]) => {
                lhs.checked_mul(2_i64.checked_pow(constant(1)?.try_into().ok()?)?)
            }
            (None, &[base, bytes]) if ir.is::<mem::Offset>(op) => base.checked_add(bytes),
            (None, &[only]) if keeps_stride(ir, op) => Some(only),
            _ => None,
        }
    }
}

fn keeps_stride(ir: &Body, op: Op) -> bool {
    let is_integer = |value| ir.ty(value).int_or_index_width().is_some_and(|width| width >= 32);
    let resizes =
        ir.family::<Cast>(op).is_some() && is_integer(ir.operands(op)[0]) && is_integer(ir.result(op));
    resizes || ir.is::<mem::Cast>(op) || ir.is::<mem::ToInt>(op) || ir.is::<mem::FromInt>(op)
}
