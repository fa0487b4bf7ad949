//! Debug locations, their subprograms and their inlined-at chains.
//!
//! Lexical blocks are folded into their subprogram, and compile units are dropped. Broken nodes give
//! what they can, for `repair-debug-info` to repair.

use std::cell::RefCell;

use kopt_dialects::debug::{Subprogram, Variable};
use kopt_ir::{Attr, Context, Ident, Loc, LocKind};
use rustc_hash::{FxHashMap, FxHashSet};

use super::api::{Metadata, MetadataKind, Val, VariableRecord, operand};
use super::julia;

/// More lexical blocks than this around a place are a cycle.
const MOST_NESTING: usize = 4096;

pub(super) struct Locations<'a> {
    cx: &'a Context,
    attachment: u32,
    locations: RefCell<FxHashMap<Metadata, Loc>>,
    /// The file and the subprogram of each scope.
    scopes: RefCell<FxHashMap<Metadata, (Ident, Option<Attr>)>>,
    /// Whether each expression leaves its value as it is.
    expressions: RefCell<FxHashMap<Metadata, bool>>,
}

impl<'a> Locations<'a> {
    pub(super) fn new(cx: &'a Context, attachment: u32) -> Self {
        let (locations, scopes, expressions) = Default::default();
        Self { cx, attachment, locations, scopes, expressions }
    }

    /// The location of a function that has a subprogram.
    pub(super) fn of_function(&self, function: Val) -> Option<Loc> {
        let subprogram = function.global_attachment(self.attachment)?.only(MetadataKind::Subprogram)?;
        Some(self.position(subprogram, subprogram.line(), 0))
    }

    /// A `DILocation` with the calls that it was inlined at.
    pub(super) fn get(&self, location: Metadata) -> Loc {
        let mut known = self.locations.borrow_mut();
        let mut chain = Vec::new();
        let mut seen = FxHashSet::default();
        let mut next = Some(location);
        while let Some(node) = next.filter(|node| !known.contains_key(node) && seen.insert(*node)) {
            chain.push(node);
            next = node.operand(operand::INLINED_AT).and_then(|outer| outer.only(MetadataKind::Location));
        }
        let mut loc = next.and_then(|node| known.get(&node).copied()).unwrap_or(Loc::UNKNOWN);
        for node in chain.into_iter().rev() {
            if let Some(scope) = node.operand(operand::LOCATION_SCOPE) {
                loc = self.position(scope, node.line(), node.column()).inlined_at(self.cx, loc);
            }
            known.insert(node, loc);
        }
        loc
    }

    /// The variable of `record`, unless the record holds a piece of it or something computed from it.
    pub(super) fn variable(&self, record: &VariableRecord) -> Option<Variable> {
        let is_whole =
            *self.expressions.borrow_mut().entry(record.expression()).or_insert_with(|| record.is_whole());
        let name = record.variable.operand(operand::VARIABLE_NAME)?.text()?;
        is_whole.then(|| Variable { name: self.cx.ident(&name), line: record.variable.line() })
    }

    fn position(&self, scope: Metadata, line: u32, column: u32) -> Loc {
        let (file, subprogram) = *self.scopes.borrow_mut().entry(scope).or_insert_with(|| self.scope(scope));
        let position = Loc::new(self.cx, LocKind::File { file, line, column, end: None });
        subprogram.map_or(position, |subprogram| position.in_scope(self.cx, subprogram))
    }

    fn scope(&self, scope: Metadata) -> (Ident, Option<Attr>) {
        let parent =
            |block: &Metadata| block.only(MetadataKind::LexicalBlock)?.operand(operand::SCOPE_PARENT);
        let scopes = || std::iter::successors(Some(scope), parent).take(MOST_NESTING);
        let file = scopes().find_map(|scope| self.file(scope)).unwrap_or_else(|| self.cx.ident("unknown"));
        let subprogram = scopes().find_map(|scope| scope.only(MetadataKind::Subprogram)).map(|node| {
            let text = |index| node.operand(index).and_then(Metadata::text).unwrap_or_default();
            let name = text(operand::SUBPROGRAM_NAME);
            let linkage = text(operand::LINKAGE_NAME);
            let name = self.cx.ident(if name.is_empty() { &linkage } else { julia::function_name(&name) });
            let file = self.file(node).unwrap_or(file);
            Subprogram { name, linkage: self.cx.ident(&linkage), file, line: node.line() }.attr(self.cx)
        });
        (file, subprogram)
    }

    fn file(&self, scope: Metadata) -> Option<Ident> {
        let file = scope
            .only(MetadataKind::File)
            .or_else(|| scope.operand(operand::SCOPE_FILE)?.only(MetadataKind::File))?;
        Some(self.cx.ident(&file.operand(operand::FILE_NAME)?.text()?))
    }
}
