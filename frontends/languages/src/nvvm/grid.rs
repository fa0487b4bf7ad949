//! The barrier of a whole grid, for the code that asks CUDA's device runtime for it, as Numba's does.

use kopt_dialects::Build;
use kopt_dialects::arith::IntPredicate;
use kopt_dialects::atomic::{self, Ordering, RmwKind, Scope};
use kopt_dialects::gpu::{Dim, GridId};
use kopt_dialects::mem::{self, Space};
use kopt_ir::{Builder, Type, Value, Values};

use crate::values::{barrier_of_survivors, grid_value};
use crate::{Arg, Rule};

/// `cudaCGScopeGrid`, which also serves as the handle of the grid.
const GRID: u64 = 1;
/// Where cooperative groups count arrivals in the workspace.
const ARRIVALS: i64 = 4;

pub(super) fn lookup(name: &str) -> Option<Rule> {
    match name {
        "cudaCGGetIntrinsicHandle" => Some(Rule::new([Arg::I32], |c, [scope]| {
            (c.const_u64(scope)? == GRID).then(|| c.int(Type::I64, GRID as i64))
        })),
        "cudaCGSynchronize" => Some(Rule::new([Arg::I64, Arg::I32], |c, _| {
            synchronize(c);
            c.int(Type::I32, 0)
        })),
        _ => None,
    }
}

/// A sense-reversing barrier. One work-item of each workgroup adds its share to a word and waits. The shares add up to
/// the highest bit, so that flips when the last one arrives, and the word is ready for the next time.
fn synchronize(b: &mut Builder) {
    barrier_of_survivors(b);
    let leads = is_origin(b, GridId::ThreadId);
    b.if_then(leads, |b| {
        let [x, y, z] = [Dim::X, Dim::Y, Dim::Z].map(|dim| grid_value(b, GridId::GridDim, dim, Type::I32));
        let plane = b.muli(x, y);
        let workgroups = b.muli(plane, z);
        let rest = b.subi(i64::from(i32::MIN) + 1, workgroups);
        let is_first = is_origin(b, GridId::BlockId);
        let share = b.select(is_first, rest, 1);
        let address = mem::GridWorkspace::build(b);
        let ty = Space::Global.ptr(b);
        let workspace = mem::FromInt::build(b, address, ty);
        let word = b.offset(workspace, ARRIVALS);
        let before = atomic::Rmw::build(b, RmwKind::Add, word, share, Ordering::AcqRel, Scope::Device);
        b.do_while(&[], |b, _| {
            let now = atomic::Load::build(b, word, Type::I32, Ordering::Acquire, Scope::Device);
            let changed = b.xori(now, before);
            (b.cmpi(IntPredicate::Sge, changed, 0), Values::new())
        });
    });
    barrier_of_survivors(b);
}

fn is_origin(b: &mut Builder, id: GridId) -> Value {
    let [x, y, z] = [Dim::X, Dim::Y, Dim::Z].map(|dim| grid_value(b, id, dim, Type::I32));
    let either = b.ori(x, y);
    let any = b.ori(either, z);
    b.cmpi(IntPredicate::Eq, any, 0)
}
