//! Which function of a module calls which, and which of them are recursive.

use indexmap::IndexSet;
use kopt_dialects::gpu;
use kopt_dialects::interfaces::Inlinable;
use kopt_ir::{Body, Ident, Op, Traits};
use petgraph::graph::{DiGraph, NodeIndex};
use rustc_hash::FxHashMap;

/// The direct calls between the top-level functions of one module. It does not follow later changes.
pub struct CallGraph {
    nodes: Vec<Node>,
    by_op: FxHashMap<Op, usize>,
    by_name: FxHashMap<Ident, usize>,
    components: Vec<Vec<Op>>,
}

struct Node {
    op: Op,
    callees: Vec<Op>,
    callers: Vec<Op>,
    is_recursive: bool,
    is_address_taken: bool,
}

/// Whether only its own module can use `symbol`. A kernel is launched from outside, whatever its visibility.
pub(crate) fn is_internal(module: &Body, symbol: Op) -> bool {
    module.is_private(symbol) && !gpu::is_kernel(module, symbol)
}

/// The name of the function that `op` calls, if it is a direct call.
fn callee_name(ir: &Body, op: Op) -> Option<Ident> {
    if !ir.has(op, Traits::CALL) {
        return None;
    }
    match ir.named_attr(op, "callee")?.as_symbol(ir)? {
        &[name] => Some(name),
        _ => None,
    }
}

/// `start`, and all that `next` leads to from there.
fn close<'a>(start: impl IntoIterator<Item = Op>, next: impl Fn(Op) -> &'a [Op]) -> IndexSet<Op> {
    let mut reached: IndexSet<Op> = start.into_iter().collect();
    let mut done = 0;
    while let Some(&function) = reached.get_index(done) {
        reached.extend(next(function));
        done += 1;
    }
    reached
}

/// The symbols that a function names.
#[derive(Default)]
struct Mentions {
    called: Vec<Ident>,
    other: Vec<Ident>,
}

impl Mentions {
    fn of(module: &Body, function: Op) -> Self {
        let Some(body) = module.body(function) else {
            return Self { called: Vec::new(), other: module.references(function) };
        };
        let mut mentions = Self::default();
        for op in body.walk_op(body.root()) {
            let mut called = callee_name(body, op);
            mentions.called.extend(called);
            if body.body(op).is_some() {
                mentions.other.extend(body.references(op));
            } else {
                body.for_each_reference(op, |path| {
                    if called.take_if(|name| *name == path[0]).is_none() {
                        mentions.other.push(path[0]);
                    }
                });
            }
        }
        mentions
    }
}

impl CallGraph {
    /// The graph of `module`.
    pub fn of(module: &Body) -> Self {
        Self::among(module, module.functions())
    }

    /// The same, with the functions that are only [`Inlinable`].
    pub(crate) fn for_inlining(module: &Body) -> Self {
        let is_function = |&op: &Op| {
            module.has(op, Traits::FUNCTION)
                || module.registry().implements::<dyn Inlinable>(module.op_def(op))
        };
        Self::among(module, module.top_level().filter(is_function).collect())
    }

    fn among(module: &Body, functions: Vec<Op>) -> Self {
        let node = |&op: &Op| Node {
            op,
            callees: Vec::new(),
            callers: Vec::new(),
            is_recursive: false,
            is_address_taken: false,
        };
        let mut graph = Self {
            nodes: functions.iter().map(node).collect(),
            by_op: functions.iter().copied().zip(0..).collect(),
            by_name: functions
                .iter()
                .zip(0..)
                .filter_map(|(&op, at)| Some((module.symbol_name(op)?, at)))
                .collect(),
            components: Vec::new(),
        };
        let scans = module.map_parallel(functions.clone(), module.size(), |op| Mentions::of(module, op));
        for (caller, mentions) in scans.into_iter().enumerate() {
            for callee in mentions.called.iter().filter_map(|name| graph.by_name.get(name).copied()) {
                graph.nodes[caller].callees.push(functions[callee]);
                graph.nodes[callee].callers.push(functions[caller]);
            }
            mentions.other.into_iter().for_each(|name| graph.take_address(name));
        }
        for op in module.top_level() {
            if !graph.by_op.contains_key(&op) {
                module.references(op).into_iter().for_each(|name| graph.take_address(name));
            }
        }
        module.for_each_reference(module.root(), |path| graph.take_address(path[0]));
        graph.find_components();
        graph
    }

    fn take_address(&mut self, name: Ident) {
        if let Some(&at) = self.by_name.get(&name) {
            self.nodes[at].is_address_taken = true;
        }
    }

    fn find_components(&mut self) {
        let mut graph = DiGraph::<(), ()>::new();
        self.nodes.iter().for_each(|_| _ = graph.add_node(()));
        for (caller, node) in self.nodes.iter().enumerate() {
            for callee in &node.callees {
                graph.add_edge(NodeIndex::new(caller), NodeIndex::new(self.by_op[callee]), ());
            }
        }
        for mut members in petgraph::algo::kosaraju_scc(&graph) {
            members.sort();
            for member in &members {
                let node = &mut self.nodes[member.index()];
                node.is_recursive = members.len() > 1 || node.callees.contains(&node.op);
            }
            self.components.push(members.iter().map(|member| self.nodes[member.index()].op).collect());
        }
    }

    /// Forgets the functions that `keep` rejects. None that stays may call one of them.
    pub(crate) fn retain(&mut self, keep: impl Fn(Op) -> bool) {
        self.components.retain(|members| keep(members[0]));
        self.by_name.retain(|_, &mut at| keep(self.nodes[at].op));
        self.nodes.iter_mut().for_each(|node| node.callers.retain(|&caller| keep(caller)));
    }

    /// The function `name`.
    pub fn function(&self, name: Ident) -> Option<Op> {
        self.by_name.get(&name).map(|&at| self.nodes[at].op)
    }

    /// The function that the op `call` of `ir` calls directly.
    pub fn callee(&self, ir: &Body, call: Op) -> Option<Op> {
        self.function(callee_name(ir, call)?)
    }

    /// The function that each direct call in `function` calls.
    pub fn callees(&self, function: Op) -> &[Op] {
        &self.node(function).callees
    }

    /// The function around each direct call of `function`.
    pub fn callers(&self, function: Op) -> &[Op] {
        &self.node(function).callers
    }

    /// `functions`, and all that reach one of them through direct calls.
    pub fn with_callers(&self, functions: impl IntoIterator<Item = Op>) -> IndexSet<Op> {
        close(functions, |function| self.callers(function))
    }

    /// `functions`, and all that they reach through direct calls.
    pub fn with_callees(&self, functions: impl IntoIterator<Item = Op>) -> IndexSet<Op> {
        close(functions, |function| self.callees(function))
    }

    /// Whether `function` can reach itself through direct calls.
    pub fn is_recursive(&self, function: Op) -> bool {
        self.node(function).is_recursive
    }

    /// Whether anything but a direct call refers to `function`.
    pub fn is_address_taken(&self, function: Op) -> bool {
        self.node(function).is_address_taken
    }

    /// Whether `function` has a body that only the calls in this graph can run, so that it may change with them.
    pub(crate) fn has_all_calls_of(&self, module: &Body, function: Op) -> bool {
        is_internal(module, function) && !module.is_declaration(function) && !self.is_address_taken(function)
    }

    /// The strongly connected components, callees before their callers.
    pub fn components(&self) -> &[Vec<Op>] {
        &self.components
    }

    /// Every function, after those that it calls unless they also reach it.
    pub fn bottom_up(&self) -> impl DoubleEndedIterator<Item = Op> + '_ {
        self.components.iter().flatten().copied()
    }

    fn node(&self, function: Op) -> &Node {
        &self.nodes[self.by_op[&function]]
    }
}
