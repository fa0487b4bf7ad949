//! Decides which blocks get arguments, and where each read and each edge takes its value from.
//!
//! A block may need an argument if it is on the iterated dominance frontier of the writes, and gets
//! one only when a read asks for it. So no dead argument is made, and no liveness is computed.

use kopt_dialects::{mem, ub};
use kopt_ir::{Block, Body, Builder, Dominance, Loc, Type, Value};

use super::graph::{Graph, Number};
use super::{Accesses, Initial};

#[derive(Default)]
pub(super) struct Plan {
    pub args: Vec<Arg>,
    /// Each stand-in, with what it reads.
    pub reads: Vec<(Value, Source)>,
    passed: Vec<Source>,
}

/// A block argument that is to be added.
pub(super) struct Arg {
    pub block: Block,
    pub ty: Type,
    pub loc: Loc,
    /// The argument, once it is there.
    pub value: Option<Value>,
    /// Where the sources for its incoming edges start in `passed`.
    first_passed: u32,
}

#[derive(Clone, Copy)]
pub(super) enum Source {
    Value(Value),
    Arg(u32),
}

impl Plan {
    /// The only change to `ir` is the ops for the values that variables start with.
    pub(super) fn new(ir: &mut Body, dominance: &Dominance, variables: &[Accesses]) -> Self {
        let graph = Graph::new(ir, dominance);
        let mut sites = Sites { list: Vec::new(), positions: vec![0; graph.len()], spans: Vec::new() };
        let mut plan = Self::default();
        for variable in variables {
            sites.find(&graph, variable);
            Planner { ir, graph: &graph, variable, sites: &mut sites, plan: &mut plan, initial: None }.run();
        }
        plan
    }

    pub(super) fn value(&self, source: Source) -> Value {
        match source {
            Source::Value(value) => value,
            Source::Arg(arg) => self.args[arg as usize].value.expect("an argument that was added"),
        }
    }

    /// What the incoming edge at `position` passes to `arg`.
    pub(super) fn passed(&self, arg: usize, position: usize) -> Value {
        self.value(self.passed[self.args[arg].first_passed as usize + position])
    }
}

/// A block where a variable may get a new value.
struct Site {
    block: Number,
    written: Option<Value>,
    is_join: bool,
    arg: Option<u32>,
}

/// The sites of one variable.
struct Sites {
    list: Vec<Site>,
    /// For each block a position in `list`, which counts only if that site is the block's.
    positions: Vec<u32>,
    /// From each number on, the nearest site that dominates the block of that number.
    spans: Vec<(Number, Option<u32>)>,
}

impl Sites {
    fn find(&mut self, graph: &Graph, variable: &Accesses) {
        self.list.clear();
        let writes = variable.writes.iter().map(|&(block, value)| (graph.number(block), value));
        for (block, value) in writes.filter(|&(block, _)| block != 0) {
            self.add(block).written = Some(value);
        }
        let mut done = 0;
        while let Some(block) = self.list.get(done).map(|site| site.block) {
            graph.frontier(block).for_each(|join| self.add(join).is_join = true);
            done += 1;
        }

        let mut starts: Vec<_> = self.list.iter().map(|site| site.block).zip(0..).collect();
        starts.sort_unstable_by_key(|&(block, _)| block);
        let mut open: Vec<(Number, u32)> = Vec::new();
        self.spans.clear();
        self.spans.push((0, None));
        for start in starts.into_iter().map(Some).chain([None]) {
            while let Some((end, _)) =
                open.pop_if(|&mut (end, _)| start.is_none_or(|(block, _)| end <= block))
            {
                self.spans.push((end, open.last().map(|&(_, outer)| outer)));
            }
            if let Some((block, site)) = start {
                self.spans.push((block, Some(site)));
                open.push((graph.end(block), site));
            }
        }
    }

    fn add(&mut self, block: Number) -> &mut Site {
        let position = self.of(block).unwrap_or_else(|| {
            self.positions[block as usize] = self.list.len() as u32;
            self.list.push(Site { block, written: None, is_join: false, arg: None });
            self.list.len() - 1
        });
        &mut self.list[position]
    }

    fn of(&self, block: Number) -> Option<usize> {
        let position = self.positions[block as usize] as usize;
        self.list.get(position).is_some_and(|site| site.block == block).then_some(position)
    }

    /// The last site on every path to the end of `block`.
    fn nearest(&self, block: Number) -> Option<usize> {
        self.of(block).or_else(|| {
            let span = self.spans.partition_point(|&(start, _)| start <= block) - 1;
            self.spans[span].1.map(|site| site as usize)
        })
    }
}

/// Plans for one variable.
struct Planner<'a> {
    ir: &'a mut Body,
    graph: &'a Graph,
    variable: &'a Accesses,
    sites: &'a mut Sites,
    plan: &'a mut Plan,
    initial: Option<Value>,
}

impl Planner<'_> {
    fn run(mut self) {
        let graph = self.graph;
        let mut done = self.plan.args.len();
        for &(block, stand_in) in &self.variable.reads {
            let source = self.at_start(graph.number(block));
            self.plan.reads.push((stand_in, source));
        }
        while let Some(arg) = self.plan.args.get_mut(done) {
            arg.first_passed = self.plan.passed.len() as u32;
            for &block in graph.sources(graph.number(arg.block)) {
                let source = self.at_end(block);
                self.plan.passed.push(source);
            }
            done += 1;
        }
    }

    fn at_start(&mut self, block: Number) -> Source {
        match self.sites.of(block).filter(|&site| self.sites.list[site].is_join) {
            Some(site) => self.arg(site),
            None => self.at_end(self.graph.parent(block)),
        }
    }

    fn at_end(&mut self, block: Number) -> Source {
        match self.sites.nearest(block) {
            Some(site) => self.sites.list[site].written.map_or_else(|| self.arg(site), Source::Value),
            None => Source::Value(self.initial()),
        }
    }

    fn arg(&mut self, site: usize) -> Source {
        let Site { block, arg, .. } = &mut self.sites.list[site];
        let &Accesses { ty, loc, .. } = self.variable;
        Source::Arg(*arg.get_or_insert_with(|| {
            self.plan.args.push(Arg {
                block: self.graph.block(*block),
                ty,
                loc,
                value: None,
                first_passed: 0,
            });
            self.plan.args.len() as u32 - 1
        }))
    }

    fn initial(&mut self) -> Value {
        *self.initial.get_or_insert_with(|| {
            let ir = &mut *self.ir;
            let Accesses { ty, loc, initial, reads, .. } = self.variable;
            let (block, _) = reads[0];
            let entry = ir.parent_region(block).and_then(|region| ir.first_block(region)).unwrap_or(block);
            let b = &mut Builder::new(ir, ir.start_of(entry), *loc);
            match initial {
                Initial::Poison => ub::poison(b, *ty),
                Initial::Undefined => mem::Undef::build(b, *ty),
            }
        })
    }
}
