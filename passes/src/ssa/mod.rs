//! Turns variables that are written and read anywhere into values and block arguments.

mod graph;
mod plan;

use kopt_dialects::mem::Space;
use kopt_ir::{Block, Body, Dominance, IdMap, Loc, Op, Region, Traits, Type, Value, Values};
use smallvec::SmallVec;

use self::plan::Plan;
use crate::scalar::dead_code::has_known_edges;

/// One variable of a [`Variables`].
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) struct Variable(u32);

/// What a variable holds before its first write.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Initial {
    /// Poison.
    Poison,
    /// Unknown bits, which can be part of a wider value without spoiling it.
    Undefined,
}

impl Initial {
    /// For memory that is only ever read as `ty`. Nothing can use some bits of a pointer, and poison folds better.
    pub(crate) fn of_memory(ir: &Body, ty: Type) -> Self {
        if Space::of_type(ir, ty).is_some() { Self::Poison } else { Self::Undefined }
    }
}

/// The reads and writes of some variables, each of which stays within one region.
///
/// The accesses of one variable in one block are reported together and in order. Nothing is
/// replaced before [`finish`](Self::finish), so blocks may come in any order.
#[derive(Default)]
pub(crate) struct Variables {
    variables: Vec<Accesses>,
    substitutes: IdMap<Value, Option<Value>>,
    substituted: Vec<Value>,
}

struct Accesses {
    ty: Type,
    loc: Loc,
    initial: Initial,
    /// The last value written in each block.
    writes: SmallVec<[(Block, Value); 2]>,
    /// The reads that no write in their block comes before.
    reads: SmallVec<[(Block, Value); 2]>,
}

/// Whether arguments can be added to the blocks of `region`, and its ops are sure to run in order.
/// In a graph region, a write may store what a later read gives.
pub(crate) fn takes_variables(ir: &Body, region: Region) -> bool {
    let owner = ir.single_block(region).and_then(|block| ir.block_op(block));
    !owner.is_some_and(|op| ir.op_def(op).traits.intersects(Traits::GRAPH | Traits::UNREGISTERED))
        && ir.blocks(region).skip(1).all(|block| has_known_edges(ir, block))
}

/// The arguments of `block` and the results of its ops.
pub(crate) fn defined_values(ir: &Body, block: Block) -> impl Iterator<Item = Value> {
    ir.args(block).iter().copied().chain(ir.ops(block).flat_map(|op| ir.results(op)))
}

impl Variables {
    /// A new variable. Its block arguments get the location `loc`.
    pub(crate) fn declare(&mut self, ty: Type, loc: Loc, initial: Initial) -> Variable {
        self.variables.push(Accesses { ty, loc, initial, writes: SmallVec::new(), reads: SmallVec::new() });
        Variable(self.variables.len() as u32 - 1)
    }

    /// Records that `variable` now holds `value`.
    pub(crate) fn write(&mut self, variable: Variable, block: Block, value: Value) {
        let writes = &mut self.variables[variable.0 as usize].writes;
        match writes.last_mut() {
            Some(last) if last.0 == block => last.1 = value,
            _ => writes.push((block, value)),
        }
    }

    /// Records that the uses of `stand_in` are to get what `variable` now holds.
    pub(crate) fn read(&mut self, variable: Variable, block: Block, stand_in: Value) {
        let accesses = &mut self.variables[variable.0 as usize];
        match accesses.writes.last() {
            Some(&(written_in, value)) if written_in == block => self.substitute(stand_in, value),
            _ => {
                accesses.reads.push((block, stand_in));
                self.substituted.push(stand_in);
            }
        }
    }

    /// Records that the uses of `old`, and the writes of it, are to get `new`.
    pub(crate) fn substitute(&mut self, old: Value, new: Value) {
        self.substitutes[old] = Some(new);
        self.substituted.push(old);
    }

    /// Adds the block arguments and replaces the stand-ins. Every access must be reachable.
    pub(crate) fn finish(mut self, ir: &mut Body, dominance: &Dominance) {
        let mut variables = std::mem::take(&mut self.variables);
        variables.retain(|variable| !variable.reads.is_empty());
        let mut plan =
            if variables.is_empty() { Plan::default() } else { Plan::new(ir, dominance, &variables) };

        // The body is changed in the order of its blocks, since one variable after another would not fit the cache.
        let mut order: Vec<usize> = (0..plan.args.len()).collect();
        order.sort_by_cached_key(|&arg| plan.args[arg].block);
        for &index in &order {
            let arg = &mut plan.args[index];
            arg.value = Some(ir.add_arg(arg.block, arg.ty, arg.loc));
        }
        for &(stand_in, source) in &plan.reads {
            self.substitutes[stand_in] = Some(plan.value(source));
        }
        for old in std::mem::take(&mut self.substituted) {
            ir.replace_uses(old, self.resolve(old));
        }
        let mut values = Vec::new();
        for args in order.chunk_by(|&first, &second| plan.args[first].block == plan.args[second].block) {
            let edges: SmallVec<[_; 4]> = ir.incoming(plan.args[args[0]].block).collect();
            for (position, edge) in edges.into_iter().enumerate() {
                values.clear();
                values.extend_from_slice(ir.edge_args(edge));
                values.extend(args.iter().map(|&arg| self.resolve(plan.passed(arg, position))));
                ir.set_edge_args(edge, &values);
            }
        }
    }

    fn resolve(&mut self, value: Value) -> Value {
        let last =
            std::iter::successors(Some(value), |&value| self.substitutes[value]).last().unwrap_or(value);
        let mut link = value;
        while link != last {
            link = self.substitutes[link].replace(last).unwrap_or(last);
        }
        last
    }
}

/// After blocks were copied: gives each use of an original value outside its block whichever of the
/// value and its copies reaches it. Unreachable blocks are erased.
pub(crate) fn merge_copies(ir: &mut Body, copied: &[(Value, Values)]) {
    // An original may have become unreachable while its uses have not, so ask before erasing.
    let homes: Vec<_> =
        copied.iter().map(|&(value, _)| (ir.defining_block(value), ir.value_loc(value))).collect();
    let regions: Vec<_> =
        homes.iter().map(|(home, _)| home.and_then(|home| ir.parent_region(home))).collect();
    ir.erase_unreachable_blocks();
    let mut variables = Variables::default();
    for (((original, copies), (home, loc)), region) in copied.iter().zip(homes).zip(regions) {
        let block_around = |user: Op| {
            let mut blocks = ir.ancestors(user).filter_map(|op| ir.parent_block(op));
            blocks.find(|&block| ir.parent_region(block) == region).filter(|&block| Some(block) != home)
        };
        let uses: Vec<_> = ir
            .uses(*original)
            .filter_map(|operand| Some((operand, block_around(ir.user(operand))?)))
            .collect();
        if uses.is_empty() {
            continue;
        }
        let variable = variables.declare(ir.ty(*original), loc, Initial::Poison);
        for (operand, block) in uses {
            let stand_in = ir.new_value(ir.ty(*original));
            ir.set_use(operand, stand_in);
            variables.read(variable, block, stand_in);
        }
        for &value in std::iter::once(original).chain(copies) {
            if let Some(block) = ir.defining_block(value).filter(|&block| ir.parent_region(block).is_some()) {
                variables.write(variable, block, value);
            }
        }
    }
    variables.finish(ir, &Dominance::new(ir));
}
