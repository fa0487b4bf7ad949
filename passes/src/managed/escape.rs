//! Where the objects of a function can be reached from.
//!
//! Pointers that may point into the same object share a *class*, and each class has one class for all
//! the pointers that are stored in it. Merging classes makes the analysis nearly linear. It is coarse,
//! but each object that becomes registers takes its merges with it, and the next iteration sees further.
//!
//! A reference is stored and loaded as a pointer, or moved by `mem.copy`, as precise collectors demand.
//! An `untyped` object is not bound by that: in `p[i] = malloc(4); *out = ((long *)p)[j]` it escapes.
//! So in a function that makes one, whatever is stored beside numbers escapes too.

use kopt_dialects::mem::{self, Space};
use kopt_dialects::{arith, atomic, debug, func, gpu};
use kopt_ir::{Body, Def, IdMap, Ident, Loc, Op, Traits, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::analysis::Address;

/// Why an object cannot live on the stack, to follow "it", and where that happens.
#[derive(Clone)]
pub(super) struct Reason {
    pub text: String,
    pub loc: Loc,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Class(u32);

#[derive(Clone, Default)]
struct Node {
    parent: Option<Class>,
    contents: Option<Class>,
    /// Code that the analysis does not see may hold these pointers.
    escape: Option<Reason>,
    /// They may also point into memory that such code sees.
    is_foreign: bool,
    /// The memory that holds them is also accessed as numbers.
    is_beside_numbers: bool,
}

/// The classes that a function's parameters and results reach, for its callers to copy.
#[derive(Default)]
pub(super) struct Summary {
    nodes: Vec<Node>,
    /// The class of each parameter, then of each result.
    interface: Vec<Option<Class>>,
}

/// What is known of the module around a function.
#[derive(Default)]
pub(super) struct Summaries {
    pub functions: FxHashMap<Ident, Summary>,
    /// The globals in which nothing is ever stored, nor in any that they lead to.
    pub constants: FxHashSet<Ident>,
}

pub(super) struct Escapes<'a> {
    ir: &'a Body,
    constants: &'a FxHashSet<Ident>,
    nodes: Vec<Node>,
    classes: IdMap<Value, Option<Class>>,
    results: Vec<Option<Class>>,
    /// Where pointers of a class were first stored.
    stores: Vec<(Class, Loc)>,
    /// For each class that the caller can reach after the return: how.
    outliving: FxHashMap<Class, &'static str>,
}

/// Whether `value` can point into an object.
fn is_reference(ir: &Body, value: Value) -> bool {
    matches!(Space::of(ir, value), Some(Space::Generic | Space::Private))
}

/// Whether the results of `op` are its operands, moved or chosen among, as pointers or as numbers.
pub(super) fn passes_on(ir: &Body, op: Op) -> bool {
    ir.has(op, Traits::NO_EFFECT)
        && ir.regions(op).is_empty()
        && !ir.has(op, Traits::TERMINATOR)
        && !ir.is::<mem::Compare>(op)
        && !ir.is::<arith::CmpI>(op)
}

impl<'a> Escapes<'a> {
    pub(super) fn of(ir: &'a Body, summaries: &'a Summaries) -> Self {
        let (classes, stores, outliving) = Default::default();
        let mut this = Self {
            ir,
            constants: &summaries.constants,
            nodes: Vec::new(),
            classes,
            results: Vec::new(),
            stores,
            outliving,
        };
        let is_kept = |ty| matches!(Space::of_type(ir, ty), Some(Space::Generic | Space::Private));
        this.results =
            ir.signature(ir.root()).results.iter().map(|&ty| is_kept(ty).then(|| this.fresh())).collect();
        this.follow_addresses();
        for op in ir.walk() {
            this.visit(op, summaries);
        }
        this.settle();
        this
    }

    fn fresh(&mut self) -> Class {
        self.nodes.push(Node::default());
        Class(self.nodes.len() as u32 - 1)
    }

    fn node(&mut self, class: Class) -> &mut Node {
        let class = self.find(class);
        &mut self.nodes[class.0 as usize]
    }

    fn find(&mut self, mut class: Class) -> Class {
        while let Some(parent) = self.nodes[class.0 as usize].parent {
            self.nodes[class.0 as usize].parent = self.nodes[parent.0 as usize].parent.or(Some(parent));
            class = parent;
        }
        class
    }

    fn merge(&mut self, first: Option<Class>, second: Option<Class>) {
        let mut next = first.zip(second);
        while let Some((first, second)) = next {
            let (first, second) = (self.find(first), self.find(second));
            if first == second {
                break;
            }
            let gone = std::mem::replace(
                &mut self.nodes[second.0 as usize],
                Node { parent: Some(first), ..Node::default() },
            );
            let kept = &mut self.nodes[first.0 as usize];
            next = kept.contents.zip(gone.contents);
            (kept.contents, kept.escape) =
                (kept.contents.or(gone.contents), kept.escape.take().or(gone.escape));
            kept.is_foreign |= gone.is_foreign;
            kept.is_beside_numbers |= gone.is_beside_numbers;
        }
    }

    /// The class of a reference, or of a number that was made of one. A literal points at nothing.
    fn class(&mut self, value: Value) -> Option<Class> {
        if self.classes[value].is_none()
            && is_reference(self.ir, value)
            && self.ir.constant(value).is_none_or(|known| known.as_symbol(self.ir).is_some())
        {
            let class = self.fresh();
            self.classes[value] = Some(class);
            let is_handed_in = |block| {
                self.ir.is_entry(block)
                    && (self.ir.entry() != Some(block) || gpu::is_kernel(self.ir, self.ir.root()))
            };
            self.node(class).is_foreign = match self.ir.origin(value) {
                Def::Arg(block, _) => is_handed_in(block),
                _ => self.ir.constant(value).is_some(),
            };
        }
        self.classes[value]
    }

    /// The class of what is stored where `ptr` points.
    fn contents(&mut self, ptr: Value) -> Class {
        let holder = self.class(ptr).unwrap_or_else(|| {
            let outside = self.fresh();
            self.node(outside).is_foreign = !self.is_constant(ptr);
            outside
        });
        self.node(holder).contents.unwrap_or_else(|| {
            let contents = self.fresh();
            *self.node(holder).contents.insert(contents)
        })
    }

    fn escape(&mut self, value: Value, op: Op, text: impl FnOnce() -> String) {
        if let Some(class) = self.class(value) {
            let loc = self.ir.loc(op);
            self.node(class).escape.get_or_insert_with(|| Reason { text: text(), loc });
        }
    }

    fn make_foreign(&mut self, value: Value) {
        if let Some(class) = self.class(value) {
            self.node(class).is_foreign = true;
        }
    }

    /// Gives a class to each number that is computed from an address.
    fn follow_addresses(&mut self) {
        let ir = self.ir;
        let mut pending: Vec<_> = ir
            .find_all::<mem::ToInt>()
            .into_iter()
            .filter(|op| is_reference(ir, op.ptr(ir)) && ir.constant(op.ptr(ir)).is_none())
            .map(|op| op.result(ir))
            .collect();
        while let Some(number) = pending.pop() {
            if self.classes[number].is_none() && Space::of(ir, number).is_none() {
                self.classes[number] = Some(self.fresh());
                for operand in ir.uses(number) {
                    pending.extend(ir.receiving_arg(operand));
                    pending.extend(
                        Some(ir.user(operand))
                            .filter(|&user| passes_on(ir, user))
                            .into_iter()
                            .flat_map(|user| ir.results(user)),
                    );
                }
            }
        }
    }

    fn merge_values(&mut self, first: Value, second: Value) {
        let (first, second) = (self.class(first), self.class(second));
        self.merge(first, second);
    }

    fn visit(&mut self, op: Op, summaries: &Summaries) {
        let ir = self.ir;
        let operands = self.ir.own_operands(op);
        for edge in ir.edges(op) {
            for (&passed, &arg) in ir.edge_args(edge).iter().zip(ir.args(ir.edge_target(edge))) {
                self.merge_values(arg, passed);
            }
        }
        if ir.is::<mem::Load>(op) || ir.is::<atomic::Load>(op) {
            self.load(operands[0], ir.result(op));
        } else if ir.is::<mem::Store>(op) || ir.is::<atomic::Store>(op) {
            self.store(op, operands[1], operands[0]);
        } else if let Some(rmw) = ir.cast::<atomic::Rmw>(op) {
            self.load(rmw.ptr(ir), rmw.old(ir));
            self.store(op, rmw.ptr(ir), rmw.value(ir));
        } else if let Some(cas) = ir.cast::<atomic::Cas>(op) {
            self.load(cas.ptr(ir), cas.old(ir));
            self.store(op, cas.ptr(ir), cas.desired(ir));
        } else if let Some(copy) = ir.cast::<mem::Copy>(op) {
            self.copy(copy);
        } else if passes_on(ir, op) {
            self.pass_on(op);
        } else if ir.is::<func::Return>(op) {
            for (at, &value) in operands.iter().enumerate() {
                match self.results[at] {
                    None => self.escape(value, op, || "is returned as a number".to_owned()),
                    result => {
                        let class = self.class(value);
                        self.merge(result, class);
                    }
                }
            }
        } else if let Some(call) = ir.cast::<func::Call>(op) {
            self.call(call, summaries);
        } else if !self.only_looks(op) {
            self.give_up(op, || format!("is used by '{}'", ir.name(op)));
        }
    }

    /// Whether `op` neither keeps its operands nor gives pointers that come from elsewhere.
    fn only_looks(&self, op: Op) -> bool {
        let ir = self.ir;
        ir.is::<mem::New>(op)
            || ir.is::<mem::Alloca>(op)
            || ir.is::<mem::Fill>(op)
            || ir.is::<mem::Free>(op)
            || ir.is::<mem::Compare>(op)
            || ir.is::<arith::CmpI>(op)
            || ir.is::<gpu::Printf>(op)
            || !ir.edges(op).is_empty() && !ir.has(op, Traits::UNREGISTERED)
            // The kernel is refused for this op alone, not for the objects that it takes as well.
            || ir.is::<debug::Unsupported>(op)
    }

    fn give_up(&mut self, op: Op, text: impl Fn() -> String) {
        for &operand in self.ir.operands(op) {
            self.escape(operand, op, &text);
        }
        self.ir.results(op).iter().for_each(|result| self.make_foreign(result));
    }

    fn pass_on(&mut self, op: Op) {
        let ir = self.ir;
        // The distance between two addresses does not lead from one object to the other.
        let operands = if ir.is::<mem::Offset>(op) { &ir.operands(op)[..1] } else { ir.operands(op) };
        for result in ir.results(op) {
            for &operand in operands {
                match (self.class(result), self.class(operand)) {
                    (None, _) => self.escape(operand, op, || {
                        "is cast to an address space that the stack is not in".to_owned()
                    }),
                    (_, None) if self.is_constant(operand) => {}
                    (_, None) if ir.is::<mem::Cast>(op) || ir.is::<mem::FromInt>(op) => {
                        self.make_foreign(result)
                    }
                    (result, operand) => self.merge(result, operand),
                }
            }
        }
    }

    fn is_constant(&self, ptr: Value) -> bool {
        let address = self.ir.def::<mem::AddressOf>(Address::of(self.ir, ptr).object);
        address.is_some_and(|address| self.constants.contains(&address.symbol(self.ir)))
    }

    fn access_number(&mut self, ptr: Value) {
        if self.class(ptr).is_some() {
            let contents = self.contents(ptr);
            self.node(contents).is_beside_numbers = true;
        }
    }

    fn load(&mut self, ptr: Value, result: Value) {
        if !is_reference(self.ir, result) {
            self.access_number(ptr);
        }
        if let Some(class) = self.class(result) {
            let contents = self.contents(ptr);
            self.merge(Some(contents), Some(class));
        }
    }

    fn store(&mut self, op: Op, ptr: Value, value: Value) {
        if !is_reference(self.ir, value) {
            self.access_number(ptr);
            return self.escape(value, op, || "has its address stored as a number".to_owned());
        }
        if let Some(class) = self.class(value) {
            let contents = self.contents(ptr);
            self.merge(Some(contents), Some(class));
            self.stores.push((class, self.ir.loc(op)));
        }
    }

    fn copy(&mut self, op: mem::Copy) {
        let ir = self.ir;
        let to = self.contents(op.to(self.ir));
        // What lies in a buffer has escaped already, and must not take the rest of the target with it.
        if is_reference(ir, Address::of(ir, op.from(ir)).object) {
            let from = self.contents(op.from(ir));
            self.merge(Some(to), Some(from));
            self.stores.push((from, ir.loc(*op)));
        } else {
            self.node(to).is_foreign = true;
        }
    }

    fn call(&mut self, call: func::Call, summaries: &Summaries) {
        let ir = self.ir;
        let name = call.callee(self.ir);
        let interface: Vec<_> = if Some(name) == ir.symbol_name(ir.root()) {
            self.interface()
        } else if let Some(summary) = summaries.functions.get(&name) {
            let first = self.nodes.len() as u32;
            let here = |class: Option<Class>| class.map(|class| Class(class.0 + first));
            let copy = |node: &Node| {
                let escape = node
                    .escape
                    .as_ref()
                    .map(|reason| Reason { loc: reason.loc.inlined_at(ir, ir.loc(*call)), ..reason.clone() });
                Node { contents: here(node.contents), escape, ..*node }
            };
            self.nodes.extend(summary.nodes.iter().map(copy));
            summary.interface.iter().map(|&class| here(class)).collect()
        } else {
            return self.give_up(*call, || format!("is passed to '{}', which may keep it", name.as_str(ir)));
        };
        for (value, inside) in call.args(ir).iter().copied().chain(call.results(ir)).zip(interface) {
            match inside {
                None => self.escape(value, *call, || {
                    format!("has its address passed to '{}' as a number", name.as_str(ir))
                }),
                _ => {
                    let class = self.class(value);
                    self.merge(class, inside);
                }
            }
        }
    }

    fn interface(&mut self) -> Vec<Option<Class>> {
        let params = self.ir.entry().map_or(&[][..], |entry| self.ir.args(entry));
        let params: Vec<_> = params.iter().map(|&param| self.class(param)).collect();
        params.into_iter().chain(self.results.iter().copied()).collect()
    }

    /// Spreads escapes into what the escaping memory holds, and finds what outlives the call.
    fn settle(&mut self) {
        let mut stored_at = FxHashMap::default();
        for (class, loc) in std::mem::take(&mut self.stores) {
            stored_at.entry(self.find(class)).or_insert(loc);
        }
        if self.ir.find_all::<mem::New>().into_iter().any(|new| new.untyped(self.ir)) {
            for (class, node) in
                (0..).map(Class).zip(&mut self.nodes).filter(|(_, node)| node.is_beside_numbers)
            {
                let text = "is stored in memory that is also accessed as numbers".to_owned();
                let loc = stored_at.get(&class).copied().unwrap_or(Loc::UNKNOWN);
                node.escape.get_or_insert(Reason { text, loc });
            }
        }
        for start in 0..self.nodes.len() {
            let mut holder = self.nodes[start].clone();
            while let Some(contents) = holder.contents
                && (holder.is_foreign || holder.escape.is_some())
            {
                let contents = self.find(contents);
                let loc = stored_at.get(&contents).copied().unwrap_or(Loc::UNKNOWN);
                let text = if holder.escape.is_some() {
                    "is stored in an object that escapes"
                } else {
                    "is stored in memory that others can see"
                };
                let node = self.node(contents);
                if node.escape.is_some() {
                    break;
                }
                node.escape = Some(Reason { text: text.to_owned(), loc });
                holder = node.clone();
            }
        }
        let interface = self.interface();
        let (params, results) = interface.split_at(interface.len() - self.results.len());
        let held: Vec<_> = params
            .iter()
            .flatten()
            .map(|&param| (self.node(param).contents, "is stored in memory of the caller"))
            .collect();
        for (mut next, how) in results.iter().map(|&result| (result, "is returned")).chain(held) {
            while let Some(class) =
                next.map(|class| self.find(class)).filter(|class| !self.outliving.contains_key(class))
            {
                self.outliving.insert(class, how);
                next = self.node(class).contents;
            }
        }
    }

    /// The class of `value`, as the final answers name it.
    pub(super) fn class_of(&mut self, value: Value) -> Option<Class> {
        self.classes[value].map(|class| self.find(class))
    }

    /// The class of the pointers that are stored in the objects of `class`.
    pub(super) fn contents_of(&mut self, class: Class) -> Option<Class> {
        self.node(class).contents.map(|contents| self.find(contents))
    }

    /// Why code that the analysis does not see may reach `object`.
    pub(super) fn escape_of(&mut self, object: Value) -> Option<Reason> {
        self.class_of(object).and_then(|class| self.node(class).escape.clone())
    }

    /// How the caller can reach `object` after the return, to follow "it".
    pub(super) fn outlives(&mut self, object: Value) -> Option<&'static str> {
        self.class_of(object).and_then(|class| self.outliving.get(&class).copied())
    }

    pub(super) fn summary(mut self) -> Summary {
        let mut summary = Summary::default();
        let mut numbers = FxHashMap::default();
        for start in self.interface() {
            let (mut next, mut holder): (_, Option<usize>) = (start, None);
            while let Some(class) = next.map(|class| self.find(class)) {
                let fresh = summary.nodes.len();
                let number = *numbers.entry(class).or_insert(fresh);
                if let Some(holder) = holder {
                    summary.nodes[holder].contents = Some(Class(number as u32));
                }
                if number != fresh {
                    break;
                }
                summary.nodes.push(Node { contents: None, ..self.node(class).clone() });
                // All that an escaping object holds escapes, so a caller needs no more of the chain.
                next = if summary.nodes[fresh].escape.is_none() { self.node(class).contents } else { None };
                holder = Some(number);
            }
            summary.interface.push(start.map(|start| Class(numbers[&self.find(start)] as u32)));
        }
        summary
    }
}
