//! Whether all the objects that one `mem.new` makes in a loop can take turns in one stack slot.
//!
//! They can if nothing refers to the old object when the op runs again. In
//! `loop(acc) { x = acc.x; acc = new; acc.x = x + 1 }` that holds, although the object passes along the
//! back edge. In `loop(head) { node = new; node.next = head; head = node }` it does not.

use kopt_dialects::mem;
use kopt_ir::{Block, Body, Op, Traits, Value};
use petgraph::algo::kosaraju_scc;
use petgraph::graph::DiGraph;
use rustc_hash::{FxHashMap, FxHashSet};

use super::escape::{Class, Escapes, passes_on};
use crate::analysis::Address;

/// The steps that the questions about one function may take, for each of its ops, before all get a no.
const STEPS_PER_OP: usize = 256;

pub(super) struct Lifetimes<'a> {
    ir: &'a Body,
    members: FxHashMap<Class, Vec<Value>>,
    /// The classes whose objects may hold pointers of a class.
    holders: FxHashMap<Class, Vec<Class>>,
    /// The blocks that are on a cycle.
    repeated: FxHashSet<Block>,
    steps_left: usize,
}

/// Also those of cycles with several entries, which are no natural loops.
fn blocks_on_cycles(ir: &Body) -> FxHashSet<Block> {
    let mut graph = DiGraph::<Block, ()>::new();
    let nodes: FxHashMap<_, _> =
        ir.blocks(ir.root_region()).map(|block| (block, graph.add_node(block))).collect();
    for block in ir.blocks(ir.root_region()) {
        for next in ir.successors(block) {
            graph.add_edge(nodes[&block], nodes[next], ());
        }
    }
    let cycles = kosaraju_scc(&graph)
        .into_iter()
        .filter(|cycle| cycle.len() > 1 || graph.contains_edge(cycle[0], cycle[0]));
    cycles.flatten().map(|node| graph[node]).collect()
}

impl<'a> Lifetimes<'a> {
    pub(super) fn new(ir: &'a Body, escapes: &mut Escapes) -> Self {
        let mut members = FxHashMap::<_, Vec<_>>::default();
        let mut holders = FxHashMap::<_, Vec<_>>::default();
        let args = ir.blocks(ir.root_region()).flat_map(|block| ir.args(block)).copied();
        let mut linked = FxHashSet::default();
        for value in args.chain(ir.walk().flat_map(|op| ir.results(op))) {
            let Some(mut class) = escapes.class_of(value) else { continue };
            members.entry(class).or_default().push(value);
            while let Some(contents) = escapes.contents_of(class)
                && linked.insert(class)
            {
                holders.entry(contents).or_default().push(class);
                class = contents;
            }
        }
        let repeated = blocks_on_cycles(ir);
        Self { ir, members, holders, repeated, steps_left: STEPS_PER_OP * ir.op_bound() }
    }

    /// Whether an object of `new` is out of reach whenever `new` runs again.
    pub(super) fn can_reuse(&mut self, new: mem::New, escapes: &mut Escapes) -> bool {
        let ir = self.ir;
        let object = new.result(self.ir);
        let is_nested = ir.parent_op(*new) != Some(ir.root());
        if !is_nested && !self.repeated.contains(&ir.block_of(*new)) {
            return true;
        }
        let Some(mut carriers) = self.carriers(object, escapes) else { return false };
        carriers.retain(|&value| Address::of(ir, value).object != object);
        if is_nested {
            return carriers.is_empty();
        }
        self.check_carriers(*new, &carriers) == Some(true)
    }

    fn spend(&mut self, steps: usize) -> Option<()> {
        self.steps_left = self.steps_left.saturating_sub(steps);
        (self.steps_left > 0).then_some(())
    }

    /// The values that may point to `object`, or to memory that leads to it.
    fn carriers(&mut self, object: Value, escapes: &mut Escapes) -> Option<Vec<Value>> {
        let ir = self.ir;
        let mut found = vec![object];
        let mut seen = FxHashSet::from_iter([object]);
        let mut next = 0;
        let mut is_in_memory = false;
        while let Some(&value) = found.get(next) {
            next += 1;
            for operand in ir.uses(value) {
                self.spend(1)?;
                let user = ir.user(operand);
                let is_call = ir.has(user, Traits::CALL);
                let derived =
                    (is_call || passes_on(ir, user)).then(|| ir.results(user)).into_iter().flatten();
                found.extend(
                    ir.receiving_arg(operand)
                        .into_iter()
                        .chain(derived)
                        .filter(|&value| escapes.class_of(value).is_some() && seen.insert(value)),
                );
                let is_address = ir
                    .op_def(user)
                    .operands
                    .get(ir.use_position(operand))
                    .is_some_and(|group| !group.effects.is_empty());
                let is_stored =
                    is_call || !is_address && ir.own_effects(user).contains(kopt_ir::Effects::WRITE);
                if is_stored && !std::mem::replace(&mut is_in_memory, true) {
                    let more = self.through_memory(escapes.class_of(object)?)?;
                    found.extend(more.into_iter().filter(|&value| seen.insert(value)));
                }
            }
        }
        Some(found)
    }

    /// The pointers to memory that may lead to an object of `class`, and those read from it.
    fn through_memory(&mut self, class: Class) -> Option<Vec<Value>> {
        let ir = self.ir;
        let mut pending = self.holders.get(&class).cloned().unwrap_or_default();
        let is_read = |&value: &Value| {
            ir.defining_op(value).is_some_and(|op| ir.own_effects(op).contains(kopt_ir::Effects::READ))
        };
        let read = self.members.get(&class).into_iter().flatten().copied().filter(is_read);
        let (mut values, mut seen): (Vec<_>, _) =
            (if pending.is_empty() { Vec::new() } else { read.collect() }, FxHashSet::default());
        while let Some(holder) = pending.pop() {
            if seen.insert(holder) {
                values.extend(self.members.get(&holder).into_iter().flatten());
                pending.extend(self.holders.get(&holder).into_iter().flatten());
            }
        }
        self.spend(values.len() + seen.len() + self.members.get(&class).map_or(0, Vec::len))?;
        Some(values)
    }

    /// A container that is made anew before `new` in each iteration is empty at first. It may be in use at
    /// `new`, if nothing that could fill it with the old object is in use where it is made.
    fn check_carriers(&mut self, new: Op, carriers: &[Value]) -> Option<bool> {
        let ir = self.ir;
        let mut points = vec![new];
        let mut others = Vec::new();
        for &value in carriers {
            let root = Address::of(ir, value).object;
            let is_nested = ir
                .defining_block(value)
                .is_some_and(|block| ir.parent_region(block) != Some(ir.root_region()));
            // A stack slot keeps its contents between iterations, and a parameter beyond the return.
            if is_nested
                || ir.def::<mem::Alloca>(root).is_some()
                || ir.defining_op(root).is_none() && ir.defining_block(root) == ir.entry()
            {
                return Some(false);
            }
            match ir.def::<mem::New>(root) {
                Some(container) if self.is_live(value, new)? => {
                    if self.leads_back(vec![new], Some(*container), ir.block_of(*container), new)? {
                        return Some(false);
                    }
                    points.extend(Some(*container).filter(|container| !points.contains(container)));
                }
                _ => others.push(value),
            }
        }
        for value in others {
            for &point in &points {
                if ir.defining_op(Address::of(ir, value).object) != Some(point)
                    && self.is_live(value, point)?
                {
                    return Some(false);
                }
            }
        }
        Some(true)
    }

    /// Whether `value`, as it is before `point` runs, may be used afterwards.
    fn is_live(&mut self, value: Value, point: Op) -> Option<bool> {
        let ir = self.ir;
        let outermost = |user| ir.ancestors(user).find(|&op| ir.parent_op(op) == Some(ir.root()));
        self.leads_back(
            ir.users(value).filter_map(outermost).collect(),
            ir.defining_op(value),
            ir.defining_block(value)?,
            point,
        )
    }

    /// Whether a path leads from `target` to one of `ends` without passing a definition: the op `def`,
    /// or else the start of `home`.
    fn leads_back(&mut self, ends: Vec<Op>, def: Option<Op>, home: Block, target: Op) -> Option<bool> {
        let ir = self.ir;
        let (mut pending, mut seen): (Vec<_>, _) =
            (ends.into_iter().map(|end| (ir.block_of(end), Some(end))).collect(), FxHashSet::default());
        while let Some((block, end)) = pending.pop() {
            self.spend(1)?;
            let comes_first = |op| ir.block_of(op) == block && end.is_none_or(|end| ir.is_before(op, end));
            let is_defined = block == home && def.is_none_or(comes_first);
            if comes_first(target) && !(is_defined && def.is_some_and(|def| ir.is_before(target, def))) {
                return Some(true);
            }
            if !is_defined {
                pending.extend(
                    ir.predecessors(block)
                        .filter(|&earlier| seen.insert(earlier))
                        .map(|earlier| (earlier, None)),
                );
            }
        }
        Some(false)
    }
}
