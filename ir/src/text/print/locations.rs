//! Writing locations. Inlining nests them without bound, so nothing here recurses on one.

use super::Printer;
use super::aliases::{Aliased, Mode};
use crate::{Loc, LocKind};

enum Piece {
    Text(&'static str),
    Loc(Loc),
}

impl Printer<'_> {
    /// Records `loc` and its parts as deserving aliases.
    pub(super) fn record_loc(&mut self, loc: Loc, may_be_late: bool) {
        let outer = self.aliases.current;
        let mut pending = vec![(loc, outer)];
        while let Some((loc, user)) = pending.pop() {
            self.aliases.current = user;
            let Some(index) = self.aliases.record(Aliased::loc(self.cx, loc), Some("loc"), may_be_late)
            else {
                continue;
            };
            let user = Some(index);
            match &*loc.kind(self.cx) {
                LocKind::Unknown | LocKind::File { .. } | LocKind::Name(_, Loc::UNKNOWN) => {}
                LocKind::Name(_, child) => pending.push((*child, user)),
                LocKind::CallSite { callee, caller } => pending.extend([(*caller, user), (*callee, user)]),
                LocKind::Fused(parts, metadata) => {
                    self.aliases.current = user;
                    if let Some(metadata) = metadata {
                        self.attr(*metadata);
                    }
                    pending.extend(parts.iter().rev().map(|&part| (part, user)));
                }
            }
        }
        self.aliases.current = outer;
    }

    /// ` loc(...)` after an op.
    pub(super) fn op_loc(&mut self, loc: Loc) {
        if self.aliases.mode == Mode::Recording {
            return;
        }
        self.text(" ");
        match self.aliases.name(Aliased::loc(self.cx, loc)) {
            Some(name) => self.out.extend(["loc(", name, ")"]),
            None => self.loc_in_full(loc),
        }
    }

    /// ` loc(...)` after a block argument, if locations are printed.
    pub(super) fn argument_loc(&mut self, loc: Loc) {
        match self.aliases.mode {
            _ if !self.options.debug_info => {}
            Mode::Recording => self.record_loc(loc, false),
            _ => {
                self.text(" ");
                self.loc_in_full(loc);
            }
        }
    }

    /// `loc(...)`, with aliases only for its parts.
    pub(super) fn loc_in_full(&mut self, loc: Loc) {
        let mut pending = vec![Piece::Text(")")];
        self.text("loc(");
        self.open_loc(loc, &mut pending);
        while let Some(piece) = pending.pop() {
            match piece {
                Piece::Text(text) => self.text(text),
                Piece::Loc(part) => match self.aliases.name(Aliased::loc(self.cx, part)) {
                    Some(name) => self.out.push_str(name),
                    None => self.open_loc(part, &mut pending),
                },
            }
        }
    }

    /// Writes the start of `loc`, and leaves the rest on top of `pending`.
    fn open_loc(&mut self, loc: Loc, pending: &mut Vec<Piece>) {
        match *loc.kind(self.cx) {
            LocKind::Unknown => self.text("unknown"),
            LocKind::File { file, line, column, end } => {
                self.string(file.as_str(self.cx));
                self.display(format_args!(":{line}:{column}"));
                match end {
                    Some((last, column)) if last == line => self.display(format_args!(" to :{column}")),
                    Some((last, column)) => self.display(format_args!(" to {last}:{column}")),
                    None => {}
                }
            }
            LocKind::Name(name, child) => {
                self.string(name.as_str(self.cx));
                if child != Loc::UNKNOWN {
                    pending.extend([Piece::Text(")"), Piece::Loc(child), Piece::Text("(")]);
                }
            }
            LocKind::CallSite { callee, caller } => {
                self.text("callsite(");
                pending.extend([
                    Piece::Text(")"),
                    Piece::Loc(caller),
                    Piece::Text(" at "),
                    Piece::Loc(callee),
                ]);
            }
            LocKind::Fused(ref parts, metadata) => {
                self.text("fused");
                if metadata.is_some() {
                    self.list("<", ">", metadata, Self::attr);
                }
                self.text("[");
                pending.push(Piece::Text("]"));
                for (index, &part) in parts.iter().enumerate().rev() {
                    pending.extend([Piece::Loc(part), Piece::Text(if index > 0 { ", " } else { "" })]);
                }
            }
        }
    }
}
