//! Shares the points of a box out among work-items, in grid-stride loops.
//!
//! The last dimension of the box lies along x, so that neighbouring work-items reach neighbouring elements. The one
//! before it lies along y, and all others together along z.

use kopt_dialects::arith::{IntBinary, IntPredicate};
use kopt_dialects::gpu::{Dim, GridId};
use kopt_dialects::{Build, scf};
use kopt_ir::{Builder, Point, Type, Value, Values};

/// The work-items in a workgroup, unless the box has fewer points.
const WORKGROUP_ITEMS: i64 = 256;

/// The work-items along x if y has some too: a subgroup on most devices.
const ROW_ITEMS: i64 = 32;

/// The most work-items along z, and the most workgroups along any axis, that every device takes.
const MAX_DEPTH: i64 = 64;
pub(super) const MAX_WORKGROUPS: i64 = 65535;

/// The sizes of a launch along x, y and z.
#[derive(Clone, Copy)]
pub(super) struct Geometry {
    pub grid: [Value; 3],
    pub block: [Value; 3],
}

/// `kind` of two indices, as a constant where it is one.
pub(super) fn compute(b: &mut Builder, kind: IntBinary, lhs: Value, rhs: Value) -> Value {
    let value = kind.build(b, lhs, rhs);
    b.folded(value)
}

/// `value`, kept from 1 to `most`.
pub(super) fn clamp(b: &mut Builder, value: Value, most: Value) -> Value {
    let one = b.int(Type::INDEX, 1);
    let bounded = compute(b, IntBinary::MinSI, value, most);
    compute(b, IntBinary::MaxSI, bounded, one)
}

/// The length of the box along each axis that it has.
fn lengths(b: &mut Builder, sizes: &[Value]) -> Values {
    let (outer, inner) = sizes.split_at(sizes.len().saturating_sub(2));
    let depth = outer.iter().copied().reduce(|all, size| compute(b, IntBinary::MulI, all, size));
    inner.iter().rev().copied().chain(depth).collect()
}

impl Geometry {
    /// A launch with a work-item for each point of a box of `sizes`, as far as devices allow.
    pub(super) fn covering(b: &mut Builder, sizes: &[Value]) -> Self {
        let lengths = lengths(b, sizes);
        let [one, mut room, most_groups] =
            [1, WORKGROUP_ITEMS, MAX_WORKGROUPS].map(|number| b.int(Type::INDEX, number));
        let limits =
            [if lengths.len() > 1 { ROW_ITEMS } else { WORKGROUP_ITEMS }, WORKGROUP_ITEMS, MAX_DEPTH];
        let mut geometry = Self { grid: [one; 3], block: [one; 3] };
        for (axis, &length) in lengths.iter().enumerate() {
            let limit = b.int(Type::INDEX, limits[axis]);
            let most = compute(b, IntBinary::MinSI, room, limit);
            let items = clamp(b, length, most);
            let groups = compute(b, IntBinary::CeilDivSI, length, items);
            geometry.block[axis] = items;
            geometry.grid[axis] = clamp(b, groups, most_groups);
            room = compute(b, IntBinary::DivSI, room, items);
        }
        geometry
    }
}

/// The work-items that share a box.
#[derive(Clone, Copy)]
pub(super) enum Among {
    Grid,
    Workgroup,
}

impl Among {
    /// The position of a work-item along `dim`, and how many there are.
    fn id_and_count(self, b: &mut Builder, dim: Dim) -> [Value; 2] {
        let [item, items] = [GridId::ThreadId, GridId::BlockDim].map(|id| id.build(b, dim));
        if let Self::Workgroup = self {
            return [item, items];
        }
        let [before, all] = [GridId::BlockId, GridId::GridDim].map(|id| {
            let groups = id.build(b, dim);
            b.muli(groups, items)
        });
        [b.addi(before, item), all]
    }

    /// Moves the builder to where each point of a box of `sizes` is visited once. Gives the coordinates.
    pub(super) fn enter_box(self, b: &mut Builder, sizes: &[Value]) -> Values {
        let lengths = lengths(b, sizes);
        let shares: Vec<_> = Dim::ALL.iter().map(|&dim| self.id_and_count(b, dim)).collect();
        let idle: Values = shares[lengths.len()..].iter().map(|&[id, _]| id).collect();
        enter_first(b, &idle);
        let enter = |(&length, &[id, count]): (&Value, &[Value; 2])| {
            let axis = scf::For::with_body(b, [id, length, count], &[], |_, _, _| Values::new());
            b.point = Point::Before(b.terminator(axis.body(b)));
            axis.induction_var(b)
        };
        let mut coordinates: Values = lengths.iter().zip(&shares).rev().map(enter).collect();
        for &size in sizes.iter().rev().skip(2).take(sizes.len().saturating_sub(3)) {
            let digit = b.remui(coordinates[0], size);
            coordinates[0] = b.divui(coordinates[0], size);
            coordinates.insert(1, digit);
        }
        coordinates
    }
}

/// Moves the builder to where only those work-items go whose `ids` are all 0.
pub(super) fn enter_first(b: &mut Builder, ids: &[Value]) {
    if let Some(any) = ids.iter().copied().reduce(|any, id| b.ori(any, id)) {
        let is_first = b.cmpi(IntPredicate::Eq, any, 0);
        let guard = scf::If::with_arms(b, is_first, |_| Values::new(), &[]);
        b.point = b.start_of(b.first_block(guard.then_region(b)).expect("a new block"));
    }
}
