//! Writing regions, blocks and successors.

use std::mem::{replace, take};

use smallvec::SmallVec;

use super::Printer;
use crate::text::{ImplicitTerminator, default_dialect};
use crate::{Attr, Block, Body, Edge, Op, Region, Traits, Value};

/// About how many ops one thread prints at a time.
const OPS_PER_TASK: usize = 2048;

bitflags::bitflags! {
    /// The parts of a region that a custom form may leave out.
    #[derive(Clone, Copy, PartialEq, Eq, Debug)]
    pub struct Show: u8 {
        /// The header of the entry block, if it has arguments.
        const ENTRY_ARGS = 1;
        /// An [`ImplicitTerminator`] that has no operands.
        const TERMINATOR = 2;
        /// The header of the entry block, if it has no ops.
        const EMPTY_ENTRY = 4;
    }
}

impl Printer<'_> {
    /// `{ ... }`, without the entry block's arguments or an implicit terminator.
    pub fn region(&mut self, ir: &Body, region: Region) {
        self.region_with(ir, region, Show::empty());
    }

    /// `{ ... }`
    pub fn region_with(&mut self, ir: &Body, region: Region, show: Show) {
        let def = ir.region_op(region).map(|op| ir.op_def(op));
        let outer = replace(&mut self.default_dialect, def.map_or("", default_dialect));
        let implicit =
            def.filter(|_| !show.contains(Show::TERMINATOR)).and_then(|def| def.fact::<ImplicitTerminator>());
        let is_empty = |block| ir.first_op(block).is_none() && ir.args(block).is_empty();
        let is_implicit = |&op: &Op| {
            implicit.is_some_and(|implicit| std::ptr::eq(implicit.0, ir.op_def(op)))
                && ir.operands(op).is_empty()
                && ir.attrs(op).is_none()
                && ir.regions(op).iter().all(|&region| ir.single_block(region).is_some_and(is_empty))
        };
        let hidden = ir.last_block(region).and_then(|block| ir.last_op(block)).filter(is_implicit);
        self.text("{");
        for (index, block) in ir.blocks(region).enumerate() {
            let has_args = show.contains(Show::ENTRY_ARGS) && !ir.args(block).is_empty();
            if index > 0 || has_args || (show.contains(Show::EMPTY_ENTRY) && ir.first_op(block).is_none()) {
                self.block_header(ir, block);
            }
            self.indent += 2;
            let is_module = def.is_some_and(|def| def.traits.contains(Traits::SYMBOL_TABLE));
            if !(is_module && self.forks_left > 0 && hidden.is_none() && self.ops_in_parallel(ir, block)) {
                self.ops(ir, ir.ops(block).filter(|&op| Some(op) != hidden));
            }
            self.indent -= 2;
        }
        self.newline();
        self.text("}");
        self.default_dialect = outer;
    }

    fn ops(&mut self, ir: &Body, ops: impl Iterator<Item = Op>) {
        for op in ops {
            self.newline();
            self.op(ir, op);
        }
    }

    /// Prints the ops of `block` in pieces on all threads, and says whether that worked: aliases,
    /// distinct ids and resources are numbered in the order of the text, so they need one thread.
    fn ops_in_parallel(&mut self, ir: &Body, block: Block) -> bool {
        let mut tasks = Vec::<Vec<Op>>::new();
        let mut size = OPS_PER_TASK;
        for op in ir.ops(block) {
            if size >= OPS_PER_TASK {
                tasks.push(Vec::new());
                size = 0;
            }
            size += ir.body(op).map_or(1, Body::size);
            tasks.last_mut().expect("a task was started").push(op);
        }
        let total = tasks.len() * OPS_PER_TASK;
        if tasks.len() < 4 || self.aliases.met > 0 || !ir.is_parallel(total) {
            return false;
        }
        let print = |ops: Vec<Op>| {
            let mut p = Printer::new(self.cx, self.options);
            (p.indent, p.default_dialect, p.aliases.mode) =
                (self.indent, self.default_dialect, self.aliases.mode);
            (p.names, p.forks_left) = (self.names.clone(), self.forks_left - 1);
            p.ops(ir, ops.into_iter());
            (p.aliases.met == 0).then(|| p.finish())
        };
        let Some(pieces) = ir.map_parallel(tasks, total, print).into_iter().collect::<Option<Vec<_>>>()
        else {
            self.forks_left = 0;
            return false;
        };
        self.pieces.push(take(&mut self.out).into_string());
        self.pieces.extend(pieces.into_iter().flatten());
        true
    }

    fn block_header(&mut self, ir: &Body, block: Block) {
        self.newline();
        self.block_name(block);
        if !ir.args(block).is_empty() {
            self.list("(", ")", ir.args(block), |p, &arg| p.argument(ir, arg));
        }
        self.text(":");
        let mut predecessors: SmallVec<[_; 4]> = ir.predecessors(block).collect();
        predecessors.sort_by_key(|&block| self.names.block_number(block));
        match predecessors.len() {
            0 if ir.is_entry(block) => {}
            0 => self.text("  // no predecessors"),
            1 => self.text("  // pred: "),
            count => self.display(format_args!("  // {count} preds: ")),
        }
        self.comma_separated(predecessors, Self::block_name);
    }

    /// `%name: type`, with its location if those are printed.
    pub fn argument(&mut self, ir: &Body, arg: Value) {
        self.argument_with(ir, arg, None);
    }

    /// [`argument`](Self::argument), with a dictionary after the type unless that is empty.
    pub(super) fn argument_with(&mut self, ir: &Body, arg: Value, attrs: Option<Attr>) {
        self.value(arg);
        self.text(": ");
        self.ty(ir.ty(arg));
        self.trailing_dict(attrs);
        self.argument_loc(ir.value_loc(arg));
    }

    pub(super) fn trailing_dict(&mut self, dict: Option<Attr>) {
        if let Some(dict) = dict.filter(|dict| dict.as_dict(self.cx) != Some(&[])) {
            self.text(" ");
            self.attr(dict);
        }
    }

    /// `^bb1(%a, %b : type, type)`
    pub fn successor(&mut self, ir: &Body, edge: Edge) {
        self.block_name(ir.edge_target(edge));
        if !ir.edge_args(edge).is_empty() {
            self.list("(", ")", [ir.edge_args(edge)], |p, args| p.typed_values(ir, args));
        }
    }
}
