//! A sparse, optimistic, forward data-flow solver for one body.
//!
//! It finds a fact for each value together with the blocks that can run, so a branch that the facts
//! rule out adds nothing to them. It follows edges, and the regions of ops that are a
//! [`RegionBranch`]. Facts only rise, so the lattice must have a finite height.

use kopt_dialects::cf;
use kopt_dialects::interfaces::RegionBranch;
use kopt_ir::{Attr, Block, Body, Edge, IdMap, Op, Region, Traits, Value};

/// What is to be found out about values.
pub(crate) trait Dataflow {
    /// What is known of one value.
    type Fact: Copy + PartialEq;

    /// What holds for a value whose source the solver cannot see, such as a parameter.
    fn unknown(&self, ir: &Body, value: Value) -> Self::Fact;

    /// What holds for a value that may be either of two.
    fn join(&self, first: Self::Fact, second: Self::Fact) -> Self::Fact;

    /// Pushes a fact for each result of `op`, or none to leave them [`unknown`](Self::unknown).
    fn transfer(&self, ir: &Body, op: Op, facts: &Facts<Self::Fact>, results: &mut Vec<Self::Fact>);

    /// The constant that a value with this fact is, which decides branches.
    fn constant(&self, _fact: Self::Fact) -> Option<Attr> {
        None
    }
}

/// The fact of each value; `None` where its definition never runs.
pub(crate) type Facts<F> = IdMap<Value, Option<F>>;

/// Finds the least facts that `problem` allows in `ir`.
pub(crate) fn solve<D: Dataflow>(ir: &Body, problem: &D) -> Facts<D::Fact> {
    let (facts, reached, taken, visited) = Default::default();
    let (cursors, changed, results) = Default::default();
    let mut solver = Solver { ir, problem, facts, reached, taken, visited, cursors, changed, results };
    ir.regions(ir.root()).iter().for_each(|&region| solver.enter(region, &[]));
    loop {
        if let Some(value) = solver.changed.pop() {
            solver.revisit_users(value);
        } else if let Some(op) = solver.cursors.pop() {
            solver.cursors.extend(ir.next_op(op));
            solver.visited[op] = true;
            solver.visit(op);
        } else {
            return solver.facts;
        }
    }
}

struct Solver<'a, D: Dataflow> {
    ir: &'a Body,
    problem: &'a D,
    facts: Facts<D::Fact>,
    reached: IdMap<Block, bool>,
    taken: IdMap<Edge, bool>,
    visited: IdMap<Op, bool>,
    /// The next op to visit in each block that has been begun.
    cursors: Vec<Op>,
    /// The values whose users have not seen their latest fact.
    changed: Vec<Value>,
    results: Vec<D::Fact>,
}

impl<D: Dataflow> Solver<'_, D> {
    fn raise(&mut self, value: Value, fact: D::Fact) {
        let old = self.facts[value];
        let new = Some(old.map_or(fact, |old| self.problem.join(old, fact)));
        if new != old {
            self.facts[value] = new;
            self.changed.push(value);
        }
    }

    fn pass(&mut self, from: Value, to: Value) {
        self.facts[from].into_iter().for_each(|fact| self.raise(to, fact));
    }

    /// Gives up on those of `values` that are not among `except`.
    fn give_up(&mut self, values: impl ExactSizeIterator<Item = Value>, except: &[Value]) {
        let mut except = except.iter().peekable();
        for value in values.filter(|value| except.next_if_eq(&value).is_none()) {
            self.raise(value, self.problem.unknown(self.ir, value));
        }
    }

    fn reach(&mut self, block: Block) {
        if !std::mem::replace(&mut self.reached[block], true) {
            self.cursors.extend(self.ir.first_op(block));
        }
    }

    fn enter(&mut self, region: Region, receivers: &[Value]) {
        if let Some(entry) = self.ir.first_block(region) {
            self.give_up(self.ir.args(entry).iter().copied(), receivers);
            self.reach(entry);
        }
    }

    fn revisit_users(&mut self, value: Value) {
        let ir = self.ir;
        for operand in ir.uses(value) {
            let user = ir.user(operand);
            if !self.visited[user] {
                continue;
            }
            let edges = ir.edges(user);
            let position = ir.use_position(operand);
            if position < ir.own_operands(user).len() {
                self.visit(user);
            } else if let Some(arg) = ir.receiving_arg(operand) {
                // Only this argument is passed again, or many arguments would cost their square.
                let mut end = ir.own_operands(user).len();
                let edge = edges.iter().find(|&edge| {
                    end += ir.edge_args(edge).len();
                    position < end
                });
                if edge.is_some_and(|edge| self.taken[edge]) {
                    self.pass(value, arg);
                }
            }
        }
    }

    fn visit(&mut self, op: Op) {
        let ir = self.ir;
        if ir.own_operands(op).iter().any(|&operand| self.facts[operand].is_none()) {
            return;
        }
        if ir.has(op, Traits::TERMINATOR) || !ir.edges(op).is_empty() {
            self.branch(op);
        }
        if !ir.regions(op).is_empty() {
            if let Some(branch) = ir.interface::<dyn RegionBranch>(op) {
                self.transfer(&*branch, op, op);
                // What the op's operands say can also open ways from its terminators.
                for end in ir
                    .regions(op)
                    .iter()
                    .flat_map(|&region| ir.blocks(region))
                    .filter_map(|block| ir.last_op(block))
                {
                    if self.visited[end] {
                        self.visit(end);
                    }
                }
                return;
            }
            ir.regions(op).iter().for_each(|&region| self.enter(region, &[]));
        }
        if ir.results(op).is_empty() {
            return;
        }
        self.results.clear();
        self.problem.transfer(ir, op, &self.facts, &mut self.results);
        for (position, result) in ir.results(op).iter().enumerate() {
            let fact =
                self.results.get(position).copied().unwrap_or_else(|| self.problem.unknown(ir, result));
            self.raise(result, fact);
        }
    }

    fn constant(&self, value: Value) -> Option<Attr> {
        self.problem.constant(self.facts[value]?)
    }

    fn branch(&mut self, op: Op) {
        let ir = self.ir;
        if ir.edges(op).is_empty() {
            let parent = ir.parent_op(op).filter(|&parent| parent != ir.root());
            if let Some((parent, branch)) =
                parent.and_then(|parent| Some((parent, ir.interface::<dyn RegionBranch>(parent)?)))
                && ir.has(op, Traits::RETURN)
            {
                self.transfer(&*branch, parent, op);
            }
            return;
        }
        let selector = ir.own_operands(op).first().and_then(|&selector| self.constant(selector));
        let only = selector.and_then(|selector| cf::taken_edge(ir, op, selector));
        for edge in ir.edges(op).iter().filter(|&edge| only.is_none_or(|only| only == edge)) {
            if std::mem::replace(&mut self.taken[edge], true) {
                continue;
            }
            let passed = ir.edge_args(edge);
            let args = ir.args(ir.edge_target(edge));
            passed.iter().zip(args).for_each(|(&from, &to)| self.pass(from, to));
            self.give_up(args.iter().copied().skip(passed.len()), &[]);
            self.reach(ir.edge_target(edge));
        }
    }

    fn transfer(&mut self, branch: &dyn RegionBranch, op: Op, from: Op) {
        for way in branch.transfers(self.ir, from, &|value| self.constant(value)) {
            way.passed.iter().zip(&way.receivers).for_each(|(&from, &to)| self.pass(from, to));
            match way.region {
                Some(region) => self.enter(region, &way.receivers),
                None => self.give_up(self.ir.results(op).iter(), &way.receivers),
            }
        }
    }
}
