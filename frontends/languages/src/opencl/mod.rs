//! OpenCL C's built-in functions, by their mangled names.

mod atomics;
mod geometry;
mod groups;
mod images;
mod mangling;
mod memory;
mod numbers;

use kopt_dialects::Build;
use kopt_dialects::arith::IntPredicate;
use kopt_dialects::gpu::{self, Dim, GridId};
use kopt_ir::{Builder, Type, Value};
use mangling::Mangled;

use crate::values::grid_value;
use crate::{Arg, Language, Rule};

pub(crate) static LANGUAGE: Language = Language::new(lookup);

fn lookup(symbol: &str) -> Option<Rule> {
    if symbol == "__translate_sampler_initializer" {
        return Some(images::sampler_initializer());
    }
    let builtin = Mangled::parse(symbol)?;
    let signed = builtin.params.first()?.signed;
    let raised = work_item_function(builtin.name)
        .or_else(|| images::lookup(builtin.name, builtin.params[0].image?))
        .or_else(|| groups::lookup(builtin.name, signed))
        .or_else(|| atomics::lookup(builtin.name, signed))
        .or_else(|| memory::lookup(builtin.name, builtin.params[0]))
        .or_else(|| numbers::lookup(builtin.name, &builtin.params))?;
    let params = builtin.params;
    // Some ABIs pass a short vector as an integer, which a rule would take for a scalar.
    Some(raised.when(move |c| {
        let lanes = c.args.iter().map(|&arg| c.ty(arg).lanes(c).unwrap_or(1));
        lanes.zip(&params).all(|(lanes, param)| param.is_pointer || lanes == usize::from(param.lanes))
    }))
}

/// The rule for a function that says where a work-item is.
pub(crate) fn work_item_function(name: &str) -> Option<Rule> {
    let id = |id: GridId, beyond| in_dimension(beyond, move |b, dim| grid_value(b, id, dim, Type::I64));
    let of_subgroup = |id: gpu::SubgroupId| Rule::new([], move |c, []| subgroup_value(c, id));
    Some(match name.strip_prefix("get_")? {
        "local_id" => id(GridId::ThreadId, 0),
        "group_id" => id(GridId::BlockId, 0),
        "global_id" => id(GridId::GlobalId, 0),
        "local_size" | "enqueued_local_size" => id(GridId::BlockDim, 1),
        "num_groups" => id(GridId::GridDim, 1),
        "global_size" => in_dimension(1, global_size),
        "global_offset" => in_dimension(0, |b, _| b.int(Type::I64, 0)),
        "local_linear_id" => Rule::new([], |c, []| local_position(c)[0]),
        "global_linear_id" => Rule::new([], |c, []| linear(c, GridId::GlobalId, global_size)[0]),
        "work_dim" => Rule::new([], |c, []| dimensions(c)),
        "sub_group_local_id" => of_subgroup(gpu::SubgroupId::LaneId),
        "sub_group_id" => of_subgroup(gpu::SubgroupId::SubgroupIndex),
        "max_sub_group_size" => of_subgroup(gpu::SubgroupId::SubgroupSize),
        "num_sub_groups" | "enqueued_num_sub_groups" => of_subgroup(gpu::SubgroupId::NumSubgroups),
        "sub_group_size" => Rule::new([], |c, []| {
            let [index, full] = [gpu::SubgroupId::SubgroupIndex, gpu::SubgroupId::SubgroupSize]
                .map(|id| subgroup_value(c, id));
            let before = c.muli(index, full);
            let [_, all] = local_position(c);
            let left = c.subi(all, before);
            c.minui(left, full)
        }),
        _ => return None,
    })
}

/// A launch always has three dimensions; those at the end with one work-item do not count.
pub(crate) fn dimensions(b: &mut Builder) -> Value {
    let one = b.int(Type::I64, 1);
    [(Dim::Y, 2), (Dim::Z, 3)].into_iter().fold(one, |count, (dim, with_it)| {
        let size = global_size(b, dim);
        let is_used = b.cmpi(IntPredicate::Ugt, size, 1);
        b.select(is_used, with_it, count)
    })
}

/// The rule for a function of a dimension, which gives `beyond` for one that does not exist.
fn in_dimension(beyond: i64, value: impl Fn(&mut Builder, Dim) -> Value + Sync + 'static) -> Rule {
    Rule::new([Arg::Int], move |c, [asked]| {
        if let Some(&dim) = c.const_u64(asked).and_then(|dim| Dim::ALL.get(dim as usize)) {
            return value(c, dim);
        }
        let beyond = c.int(Type::I64, beyond);
        Dim::ALL.iter().fold(beyond, |others, &dim| {
            let is_asked = c.cmpi(IntPredicate::Eq, asked, dim as i64);
            let own = value(c, dim);
            c.select(is_asked, own, others)
        })
    })
}

fn subgroup_value(b: &mut Builder, id: gpu::SubgroupId) -> Value {
    let op = b.build_plain(id.def(), &[], &[Type::INDEX]);
    let value = b.result(op);
    b.zext(value, Type::I64)
}

pub(crate) fn global_size(b: &mut Builder, dim: Dim) -> Value {
    let size = grid_value(b, GridId::BlockDim, dim, Type::I64);
    let count = grid_value(b, GridId::GridDim, dim, Type::I64);
    b.muli(size, count)
}

/// The number of `id` among all, x first, and how many there are.
fn linear(b: &mut Builder, id: GridId, size: fn(&mut Builder, Dim) -> Value) -> [Value; 2] {
    let first = [grid_value(b, id, Dim::X, Type::I64), size(b, Dim::X)];
    [Dim::Y, Dim::Z].into_iter().fold(first, |[position, count], dim| {
        let own = grid_value(b, id, dim, Type::I64);
        let size = size(b, dim);
        let before = b.muli(own, count);
        [b.addi(position, before), b.muli(count, size)]
    })
}

/// The work-item's number in its workgroup, and how many that has.
fn local_position(b: &mut Builder) -> [Value; 2] {
    linear(b, GridId::ThreadId, |b, dim| grid_value(b, GridId::BlockDim, dim, Type::I64))
}
