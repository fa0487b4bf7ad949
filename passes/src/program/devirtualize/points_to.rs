//! Which functions can reach each call through a pointer: Steensgaard's unification-based points-to analysis, with
//! fields as in Lattner's data structure analysis.
//!
//! Each value points at a *cell*: an offset in a node, which stands for all the memory that it may be confused with.
//! An assignment unifies two cells, and so their nodes, field by field. A node that is indexed at run time keeps its
//! offsets modulo the stride. All that the analysis cannot follow is in one node, which holds itself.
//!
//! ```text
//! %material = select %c, @matte_vtable, @shiny_vtable     one node; its field 24 is {matte.shade, shiny.shade}
//! %texture = load %self + 8                                another; its field 24 is {checker.at, stripes.at}
//! ```
//!
//! The smaller node is always moved into the larger, so the time is nearly linear.

use std::collections::BTreeMap;

use kopt_dialects::mem::{self, Space};
use kopt_dialects::{arith, debug, func, gpu, num};
use kopt_ir::{Body, Ident, Op, Traits, Type, Value};
use rustc_hash::FxHashMap;

/// An access of more words than this counts as one of the whole node.
const MOST_WORDS: u64 = 64;

#[derive(Clone, Copy)]
struct Cell {
    node: usize,
    offset: i64,
}

const UNKNOWN: Cell = Cell { node: 0, offset: 0 };

#[derive(Default)]
struct Node {
    /// Where its start lies in the node that it was moved into.
    moved: Option<Cell>,
    /// Offsets that differ by a multiple of this are one field, unless it is 0.
    stride: u64,
    /// What the pointers at each offset point at.
    fields: BTreeMap<i64, Cell>,
    functions: Vec<Ident>,
    /// The parameters and results of its functions and of the calls of it, for each type of function.
    interfaces: Vec<(Type, Vec<Cell>)>,
}

impl Node {
    fn weight(&self) -> usize {
        self.fields.len() + self.functions.len() + self.interfaces.len()
    }

    fn field_at(&self, offset: i64) -> i64 {
        offset.checked_rem_euclid(self.stride.cast_signed()).unwrap_or(offset)
    }
}

pub(super) struct PointsTo {
    nodes: Vec<Node>,
    values: FxHashMap<(Ident, Value), Cell>,
    /// The address of each global and function.
    symbols: FxHashMap<Ident, Cell>,
    /// The parameters and then the results of each function that has a body.
    defined: FxHashMap<Ident, Vec<Cell>>,
    pending: Vec<[Cell; 2]>,
}

fn gcd(mut x: u64, mut y: u64) -> u64 {
    while y != 0 {
        (x, y) = (y, x % y);
    }
    x
}

/// A number that divides the offset `bytes`.
fn stride_of(ir: &Body, bytes: Value) -> u64 {
    let product = ir.def::<arith::MulI>(bytes).and_then(|it| ir.const_u64(it.rhs(ir)));
    let shift = || 1_u64.checked_shl(ir.const_u64(ir.def::<arith::ShLI>(bytes)?.rhs(ir))?.try_into().ok()?);
    product.or_else(shift).filter(|stride| (1..1 << 32).contains(stride)).unwrap_or(1)
}

impl PointsTo {
    pub(super) fn of(module: &Body) -> Self {
        let unknown = Node { stride: 1, fields: BTreeMap::from([(0, UNKNOWN)]), ..Node::default() };
        let (values, symbols, defined, pending) = Default::default();
        let mut this = Self { nodes: vec![unknown], values, symbols, defined, pending };
        let functions = module.functions().into_iter().filter_map(|op| Some((op, module.symbol_name(op)?)));
        let functions: Vec<_> = functions.collect();
        for &(function, name) in &functions {
            this.add_function(module, function, name);
        }
        for global in module.find_all::<mem::Global>() {
            let start = this.symbol(global.sym_name(module));
            if !module.is_private(*global) || global.external(module) {
                this.unify(start, UNKNOWN);
            }
            for pointer in global.pointers(module) {
                let field = this.contents(start.plus(pointer.at.cast_signed()));
                let target = this.symbol(pointer.target);
                this.unify(field, target.plus(pointer.addend));
            }
        }
        for (ir, name) in functions.into_iter().filter_map(|(op, name)| Some((module.body(op)?, name))) {
            ir.walk().for_each(|op| this.visit(ir, name, op));
        }
        this
    }

    /// A number that is the same for the pointers of `function` which may be the same functions.
    pub(super) fn class_of(&mut self, function: Ident, pointer: Value) -> usize {
        let cell = self.values.get(&(function, pointer)).copied().unwrap_or(UNKNOWN);
        self.find(cell).node
    }

    pub(super) fn functions_of(&self, class: usize) -> &[Ident] {
        &self.nodes[class].functions
    }

    fn add_function(&mut self, module: &Body, function: Op, name: Ident) {
        let signature = module.signature(function);
        let is_open = gpu::is_kernel(module, function) || !module.is_private(function);
        let count = signature.inputs.len() + signature.results.len();
        let entry = module.body(function).and_then(|ir| Some(ir.args(ir.entry()?)));
        let cells: Vec<_> =
            (0..count).map(|_| if is_open || entry.is_none() { UNKNOWN } else { self.fresh() }).collect();
        self.values
            .extend(entry.into_iter().flatten().map(|&param| (name, param)).zip(cells.iter().copied()));
        let address = self.symbol(name);
        let node = &mut self.nodes[address.node];
        node.functions.push(name);
        node.interfaces.push((Type::function(module, &signature.inputs, &signature.results), cells.clone()));
        self.defined.insert(name, cells);
    }

    fn fresh(&mut self) -> Cell {
        self.nodes.push(Node::default());
        Cell { node: self.nodes.len() - 1, offset: 0 }
    }

    fn symbol(&mut self, name: Ident) -> Cell {
        self.symbols.get(&name).copied().unwrap_or_else(|| {
            let cell = self.fresh();
            *self.symbols.entry(name).or_insert(cell)
        })
    }

    /// Each use of a number that is constant has a cell of its own, since it leads nowhere.
    fn cell(&mut self, ir: &Body, function: Ident, value: Value) -> Cell {
        if let Some(address) = ir.def::<mem::AddressOf>(value) {
            let cell = self.symbol(address.symbol(ir));
            return *self.values.entry((function, value)).or_insert(cell);
        }
        self.values.get(&(function, value)).copied().unwrap_or_else(|| {
            let cell = self.fresh();
            if ir
                .defining_op(value)
                .is_none_or(|op| !ir.has(op, Traits::CONSTANT) && !ir.is::<mem::Undef>(op))
            {
                self.values.insert((function, value), cell);
            }
            cell
        })
    }

    fn find(&mut self, mut cell: Cell) -> Cell {
        while let Some(mut parent) = self.nodes[cell.node].moved {
            if let Some(grandparent) = self.nodes[parent.node].moved {
                parent = grandparent.plus(parent.offset);
                self.nodes[cell.node].moved = Some(parent);
            }
            cell = parent.plus(cell.offset);
        }
        cell
    }

    /// What the pointers that lie at `cell` point at.
    fn contents(&mut self, cell: Cell) -> Cell {
        let Cell { node, offset } = self.find(cell);
        let field = self.nodes[node].field_at(offset);
        self.nodes[node].fields.get(&field).copied().unwrap_or_else(|| {
            let contents = self.fresh();
            *self.nodes[node].fields.entry(field).or_insert(contents)
        })
    }

    fn add_field(&mut self, node: usize, offset: i64, contents: Cell) {
        let node = &mut self.nodes[node];
        let known = *node.fields.entry(node.field_at(offset)).or_insert(contents);
        self.pending.push([known, contents]);
    }

    fn add_interface(&mut self, node: usize, ty: Type, cells: Vec<Cell>) {
        let interfaces = &mut self.nodes[node].interfaces;
        match interfaces.iter().find(|(known, _)| *known == ty) {
            Some((_, known)) => {
                self.pending.extend(known.iter().zip(cells).map(|(&known, cell)| [known, cell]))
            }
            None => interfaces.push((ty, cells)),
        }
    }

    /// A stride only shrinks to a divisor, so this moves the fields of a node at most 64 times.
    fn add_stride(&mut self, node: usize, stride: u64) {
        let stride = gcd(self.nodes[node].stride, stride);
        if stride != std::mem::replace(&mut self.nodes[node].stride, stride) {
            for (offset, contents) in std::mem::take(&mut self.nodes[node].fields) {
                self.add_field(node, offset, contents);
            }
        }
    }

    fn unify(&mut self, first: Cell, second: Cell) {
        self.pending.push([first, second]);
        self.settle();
    }

    fn settle(&mut self) {
        while let Some(pair) = self.pending.pop() {
            let mut pair = pair.map(|cell| self.find(cell));
            pair.sort_by_key(|cell| self.nodes[cell.node].weight());
            let [small, large] = pair;
            let shift = large.offset.wrapping_sub(small.offset);
            if small.node == large.node {
                self.add_stride(large.node, shift.unsigned_abs());
                continue;
            }
            let moved = Some(Cell { node: large.node, offset: shift });
            let gone = std::mem::replace(&mut self.nodes[small.node], Node { moved, ..Node::default() });
            self.add_stride(large.node, gone.stride);
            self.nodes[large.node].functions.extend(gone.functions);
            for (offset, contents) in gone.fields {
                self.add_field(large.node, offset.wrapping_add(shift), contents);
            }
            for (ty, cells) in gone.interfaces {
                self.add_interface(large.node, ty, cells);
            }
        }
    }

    fn index(&mut self, cell: Cell, stride: u64) {
        let node = self.find(cell).node;
        self.add_stride(node, stride);
        self.settle();
    }

    /// A number may hold all or part of any pointer that it overlaps.
    fn access(&mut self, ir: &Body, function: Ident, ptr: Value, value: Value, align: u64) {
        let place = self.cell(ir, function, ptr);
        let held = self.cell(ir, function, value);
        let step = align.min(4);
        let size =
            if Space::of(ir, value).is_some() { 1 } else { mem::size_of(ir, ir.ty(value)).unwrap_or(1) };
        if size / step > MOST_WORDS {
            self.index(place, 1);
        }
        for offset in (0..size.min(step * MOST_WORDS)).step_by(step as usize) {
            let contents = self.contents(place.plus(offset.cast_signed()));
            self.unify(contents, held);
        }
    }

    fn unify_all(
        &mut self,
        ir: &Body,
        function: Ident,
        values: impl IntoIterator<Item = Value>,
        cells: impl IntoIterator<Item = Cell>,
    ) {
        for (value, other) in values.into_iter().zip(cells) {
            let cell = self.cell(ir, function, value);
            self.unify(cell, other);
        }
    }

    fn visit(&mut self, ir: &Body, function: Ident, op: Op) {
        for edge in ir.edges(op) {
            let args: Vec<_> =
                ir.args(ir.edge_target(edge)).iter().map(|&arg| self.cell(ir, function, arg)).collect();
            self.unify_all(ir, function, ir.edge_args(edge).iter().copied(), args);
        }
        let operands = ir.own_operands(op);
        let results = ir.results(op);
        if let Some(load) = ir.cast::<mem::Load>(op) {
            self.access(ir, function, load.ptr(ir), load.result(ir), load.align(ir));
        } else if let Some(store) = ir.cast::<mem::Store>(op) {
            self.access(ir, function, store.ptr(ir), store.value(ir), store.align(ir));
        } else if let Some(step) = ir.cast::<mem::Offset>(op) {
            let base = self.cell(ir, function, step.ptr(ir));
            let bytes = ir.const_i64(step.bytes(ir));
            if bytes.is_none() {
                self.index(base, stride_of(ir, step.bytes(ir)));
            }
            self.unify_all(ir, function, results, [base.plus(bytes.unwrap_or(0))]);
        } else if let Some(copy) = ir.cast::<mem::Copy>(op) {
            let from = self.cell(ir, function, copy.from(ir));
            self.unify_all(ir, function, [copy.to(ir)], [from]);
        } else if is_choice_or_conversion(ir, op) {
            let result = self.cell(ir, function, ir.result(op));
            let chosen = operands.iter().skip(usize::from(ir.is::<arith::Select>(op))).copied();
            self.unify_all(ir, function, chosen, std::iter::repeat(result));
        } else if let Some(cells) =
            ir.cast::<func::Call>(op).and_then(|call| self.defined.get(&call.callee(ir)))
        {
            let cells = cells.clone();
            self.unify_all(ir, function, operands.iter().copied().chain(results), cells);
        } else if let Some(call) = ir.cast::<mem::CallIndirect>(op) {
            let values = call.args(ir).iter().copied().chain(results);
            let cells = values.map(|value| self.cell(ir, function, value)).collect();
            let callee = self.cell(ir, function, call.callee(ir));
            self.values.entry((function, call.callee(ir))).or_insert(callee);
            let node = self.find(callee).node;
            self.add_interface(node, super::type_of(ir, call), cells);
            self.settle();
        } else if ir.is::<func::Return>(op) {
            let cells = &self.defined[&function];
            let cells = cells[cells.len().saturating_sub(operands.len())..].to_vec();
            self.unify_all(ir, function, operands.iter().copied(), cells);
        } else if !only_looks(ir, op) {
            let blocks = ir.regions(op).iter().flat_map(|&region| ir.blocks(region));
            let inner = blocks.flat_map(|block| ir.args(block)).copied();
            let values: Vec<_> = operands.iter().copied().chain(results).chain(inner).collect();
            self.unify_all(ir, function, values, std::iter::repeat(UNKNOWN));
        }
    }
}

impl Cell {
    fn plus(self, bytes: i64) -> Self {
        Self { offset: self.offset.wrapping_add(bytes), ..self }
    }
}

fn is_choice_or_conversion(ir: &Body, op: Op) -> bool {
    ir.is::<arith::Select>(op)
        || ir.is::<mem::Cast>(op)
        || ir.is::<mem::ToInt>(op)
        || ir.is::<mem::FromInt>(op)
        || ir.is::<num::Freeze>(op)
}

/// Whether `op` neither passes on an address that it is given, nor gives one that there was before.
fn only_looks(ir: &Body, op: Op) -> bool {
    ir.has(op, Traits::CONSTANT)
        || !ir.edges(op).is_empty()
        || [
            mem::Alloca::DEF,
            mem::New::DEF,
            mem::Free::DEF,
            mem::UsableSize::DEF,
            mem::Fill::DEF,
            mem::Undef::DEF,
        ]
        .into_iter()
        .chain([mem::Compare::DEF, arith::CmpI::DEF, gpu::Printf::DEF, debug::Value::DEF])
        .any(|def| std::ptr::eq(def, ir.op_def(op)))
}
