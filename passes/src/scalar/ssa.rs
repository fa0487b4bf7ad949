//! Turns variables that are written and read anywhere into values and block arguments.
//!
//! A block may need an argument if it is on the iterated dominance frontier of the writes, and gets
//! one only when a read asks for it. So no dead argument is made, and no liveness is computed.

use kopt_dialects::{mem, ub};
use kopt_ir::{Block, Body, Builder, Dominance, Edge, IdMap, Loc, Op, Type, Value, Values};
use smallvec::SmallVec;

use super::dead_code::has_known_edges;

/// One variable of a [`Variables`].
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) struct Variable(u32);

/// What a variable holds before its first write.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) enum Initial {
    /// Poison.
    Poison,
    /// Unknown bits, which can be part of a wider value without spoiling it. A pointer is poison.
    Undefined,
}

/// The reads and writes of some variables, each of which stays within one region.
///
/// The accesses of one variable in one block are reported together and in order. Nothing is
/// replaced before [`finish`](Self::finish), so blocks may come in any order.
#[derive(Default)]
pub(super) struct Variables {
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

/// Whether arguments can be added to the blocks of `region`.
pub(crate) fn takes_new_args(ir: &Body, region: kopt_ir::Region) -> bool {
    ir.blocks(region).skip(1).all(|block| has_known_edges(ir, block))
}

impl Variables {
    /// A new variable. Its block arguments get the location `loc`.
    pub(super) fn declare(&mut self, ty: Type, loc: Loc, initial: Initial) -> Variable {
        self.variables.push(Accesses { ty, loc, initial, writes: SmallVec::new(), reads: SmallVec::new() });
        Variable(self.variables.len() as u32 - 1)
    }

    /// Records that `variable` now holds `value`.
    pub(super) fn write(&mut self, variable: Variable, block: Block, value: Value) {
        let writes = &mut self.variables[variable.0 as usize].writes;
        match writes.last_mut() {
            Some(last) if last.0 == block => last.1 = value,
            _ => writes.push((block, value)),
        }
    }

    /// Records that the uses of `stand_in` are to get what `variable` now holds.
    pub(super) fn read(&mut self, variable: Variable, block: Block, stand_in: Value) {
        let accesses = &mut self.variables[variable.0 as usize];
        match accesses.writes.last() {
            Some(&(written_in, value)) if written_in == block => self.substitute(stand_in, value),
            _ => accesses.reads.push((block, stand_in)),
        }
    }

    /// Records that the uses of `old`, and the writes of it, are to get `new`.
    pub(super) fn substitute(&mut self, old: Value, new: Value) {
        self.substitutes[old] = Some(new);
        self.substituted.push(old);
    }

    /// Adds the block arguments and replaces the stand-ins. Every access must be reachable.
    pub(super) fn finish(mut self, ir: &mut Body, dominance: &Dominance) {
        let variables = std::mem::take(&mut self.variables);
        let mut passed = Passed::default();
        if variables.iter().any(|variable| !variable.reads.is_empty()) {
            let mut placer = Placer::new(ir, dominance);
            for variable in variables.iter().filter(|variable| !variable.reads.is_empty()) {
                placer.find_sites(variable);
                for &(block, stand_in) in &variable.reads {
                    let value = placer.at_start(ir, variable, block);
                    self.substitute(stand_in, value);
                }
                placer.pass_args(ir, variable, &mut passed);
            }
        }
        for old in std::mem::take(&mut self.substituted) {
            ir.replace_uses(old, self.resolve(old));
        }
        let mut args = Vec::new();
        for edge in passed.edges {
            args.clear();
            args.extend_from_slice(ir.edge_args(edge));
            args.extend(
                std::mem::take(&mut passed.values[edge]).into_iter().map(|value| self.resolve(value)),
            );
            ir.set_edge_args(edge, &args);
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

/// What each edge passes to the new arguments of its target.
#[derive(Default)]
struct Passed {
    edges: Vec<Edge>,
    values: IdMap<Edge, Values>,
}

#[derive(Default)]
struct Node {
    /// The pre-order numbers of the block's subtree in the dominator tree, from 1.
    first: u32,
    end: u32,
    frontier: SmallVec<[Block; 2]>,
    /// An index into the sites, which counts only if that site is this block's.
    site: u32,
}

/// A block where the current variable may get a new value.
struct Site {
    block: Block,
    written: Option<Value>,
    is_join: bool,
    arg: Option<Value>,
}

/// Finds the value of one variable after another at any block.
struct Placer<'a> {
    dominance: &'a Dominance,
    nodes: IdMap<Block, Node>,
    sites: Vec<Site>,
    /// From each pre-order number on, the nearest site that dominates the block of that number.
    spans: Vec<(u32, Option<u32>)>,
    /// The blocks whose new argument is not passed yet.
    unpassed: Vec<Block>,
    initial: Option<Value>,
}

impl<'a> Placer<'a> {
    fn new(ir: &Body, dominance: &'a Dominance) -> Self {
        let (mut nodes, mut count) = (IdMap::<Block, Node>::default(), 0);
        for entry in ir.all_regions().into_iter().filter_map(|region| ir.first_block(region)) {
            let order = dominance.pre_order(entry);
            for &block in &order {
                count += 1;
                nodes[block].first = count;
            }
            for &block in order.iter().rev() {
                let last_child = dominance.children(block).last();
                nodes[block].end = last_child.map_or(nodes[block].first + 1, |&child| nodes[child].end);
                for source in ir.predecessors(block).filter(|&source| dominance.is_reachable(ir, source)) {
                    let mut next = Some(source);
                    while let Some(runner) = next.filter(|&runner| Some(runner) != dominance.parent(block)) {
                        if nodes[runner].frontier.last() == Some(&block) {
                            break;
                        }
                        nodes[runner].frontier.push(block);
                        next = dominance.parent(runner);
                    }
                }
            }
        }
        Self { dominance, nodes, sites: Vec::new(), spans: Vec::new(), unpassed: Vec::new(), initial: None }
    }

    fn site_of(&self, block: Block) -> Option<usize> {
        let index = self.nodes[block].site as usize;
        self.sites.get(index).is_some_and(|site| site.block == block).then_some(index)
    }

    fn add_site(&mut self, block: Block) -> &mut Site {
        let index = self.site_of(block).unwrap_or_else(|| {
            self.nodes[block].site = self.sites.len() as u32;
            self.sites.push(Site { block, written: None, is_join: false, arg: None });
            self.sites.len() - 1
        });
        &mut self.sites[index]
    }

    fn find_sites(&mut self, variable: &Accesses) {
        self.sites.clear();
        self.initial = None;
        for &(block, value) in &variable.writes {
            self.add_site(block).written = Some(value);
        }
        let mut done = 0;
        while let Some(block) = self.sites.get(done).map(|site| site.block) {
            for position in 0..self.nodes[block].frontier.len() {
                self.add_site(self.nodes[block].frontier[position]).is_join = true;
            }
            done += 1;
        }

        let subtree = |site: &Site| (self.nodes[site.block].first, self.nodes[site.block].end);
        let mut subtrees: Vec<_> = self.sites.iter().map(subtree).zip(0..).collect();
        subtrees.sort_unstable_by_key(|&((first, _), _)| first);
        let mut open: Vec<(u32, u32)> = Vec::new();
        self.spans.clear();
        self.spans.push((0, None));
        for ((first, end), site) in subtrees.into_iter().chain([((u32::MAX, 0), 0)]) {
            while let Some((closed, _)) = open.pop_if(|&mut (end, _)| end <= first) {
                self.spans.push((closed, open.last().map(|&(_, outer)| outer)));
            }
            self.spans.push((first, Some(site)));
            open.push((end, site));
        }
    }

    fn at_start(&mut self, ir: &mut Body, variable: &Accesses, block: Block) -> Value {
        match (self.site_of(block).filter(|&site| self.sites[site].is_join), self.dominance.parent(block)) {
            (Some(site), _) => self.arg(ir, variable, site),
            (None, Some(parent)) => self.at_end(ir, variable, parent),
            (None, None) => self.initial(ir, variable, block),
        }
    }

    fn at_end(&mut self, ir: &mut Body, variable: &Accesses, block: Block) -> Value {
        let nearest = self.site_of(block).or_else(|| {
            let number = self.nodes[block].first;
            let span = self.spans.partition_point(|&(start, _)| start <= number) - 1;
            self.spans[span].1.map(|site| site as usize)
        });
        match nearest {
            Some(site) => self.sites[site].written.unwrap_or_else(|| self.arg(ir, variable, site)),
            None => self.initial(ir, variable, block),
        }
    }

    fn arg(&mut self, ir: &mut Body, variable: &Accesses, site: usize) -> Value {
        let Site { block, arg, .. } = &mut self.sites[site];
        *arg.get_or_insert_with(|| {
            self.unpassed.push(*block);
            ir.add_arg(*block, variable.ty, variable.loc)
        })
    }

    fn initial(&mut self, ir: &mut Body, variable: &Accesses, block: Block) -> Value {
        *self.initial.get_or_insert_with(|| {
            let entry = ir.parent_region(block).and_then(|region| ir.first_block(region)).unwrap_or(block);
            let b = &mut Builder::new(ir, ir.start_of(entry), variable.loc);
            let is_bits =
                variable.initial == Initial::Undefined && mem::Space::of_type(b, variable.ty).is_none();
            if is_bits { mem::Undef::build(b, variable.ty) } else { ub::poison(b, variable.ty) }
        })
    }

    fn pass_args(&mut self, ir: &mut Body, variable: &Accesses, passed: &mut Passed) {
        while let Some(block) = self.unpassed.pop() {
            for edge in ir.incoming(block).collect::<SmallVec<[_; 4]>>() {
                let value = self.at_end(ir, variable, ir.edge_source(edge));
                if passed.values[edge].is_empty() {
                    passed.edges.push(edge);
                }
                passed.values[edge].push(value);
            }
        }
    }
}

/// After blocks were copied: gives each use of an original value outside its block whichever of the
/// value and its copies reaches it. Unreachable blocks are erased.
pub(super) fn merge_copies(ir: &mut Body, copied: &[(Value, Values)]) {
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
        let uses: Vec<_> =
            ir.uses(*original).filter_map(|slot| Some((slot, block_around(ir.user(slot))?))).collect();
        if uses.is_empty() {
            continue;
        }
        let variable = variables.declare(ir.ty(*original), loc, Initial::Poison);
        for (slot, block) in uses {
            let stand_in = ir.new_value(ir.ty(*original));
            ir.set_use(slot, stand_in);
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
