//! Numbers the places that may throw, so that a number also tells through which calls its place was reached.
//!
//! This is Ball and Larus's path numbering, on the call graph. A function numbers its sites from 1, those of its callees
//! included, and gets as a last parameter how many come before them. So a throw costs an addition, and needs no stack.
//!
//! ```text
//! kernel:  check(a, 0);  check(b, 1)        sites: 1 = check from the first call,
//! check(x, before):  throw before + 1              2 = check from the second
//! ```

use kopt_dialects::{Build, debug, func, gpu, launch};
use kopt_ir::{Attr, AttrKind, Body, Builder, IdMap, Ident, Loc, Op, Param, Type, Value};
use kopt_passes::analysis::CallGraph;

use super::state::Table;
use crate::hidden_params;

/// The paths can be exponentially many. A function with more sites has one set of numbers for all its callers, as a
/// recursive one has, and its stacks end with it.
const MAX_SITES_PER_CALL: usize = 64;

/// A place that may throw.
#[derive(Clone, Copy)]
pub(super) struct Site {
    kind: Ident,
    message: Ident,
    loc: Loc,
}

impl Site {
    pub(super) fn of(ir: &Body, op: Op) -> Option<Self> {
        let throw = ir.cast::<debug::Throw>(op).map(|throw| (throw.kind(ir), throw.message(ir)));
        let throw = throw.or_else(|| ir.cast::<debug::ThrowFor>(op).map(|it| (it.kind(ir), it.message(ir))));
        let (kind, message) = throw
            .or_else(|| ir.cast(op).map(|throw: debug::ThrowFormatted| (throw.kind(ir), throw.format(ir))))
            .or_else(|| ir.cast::<debug::Assert>(op).map(|assert| (assert.kind(ir), assert.message(ir))))?;
        Some(Self { kind, message, loc: ir.loc(op) })
    }

    fn attr(self, ir: &Body) -> Attr {
        let loc = Attr::new(ir, AttrKind::Loc(self.loc));
        Attr::dialect(
            ir,
            &launch::SITE,
            &[Param::Text(self.kind), Param::Text(self.message), Param::Attr(loc)],
        )
    }
}

/// The sites of a module.
pub(super) struct Sites {
    table: Table,
    /// Those of each function that its callers list.
    per_call: IdMap<Op, Vec<Site>>,
}

/// The numbers of the sites in one function.
pub(super) struct Numbers {
    pub of_op: IdMap<Op, Option<i64>>,
    /// What has to be added to them.
    pub before: Option<Value>,
}

impl Sites {
    pub(super) fn read(module: &Body) -> Self {
        Self { table: Table::read(module, launch::SITES), per_call: IdMap::default() }
    }

    /// Numbers the sites of `function`, whose body is `ir`. Its callees come first.
    pub(super) fn number(&mut self, ir: &mut Body, function: Op, graph: &CallGraph) -> Numbers {
        let own: Vec<_> = ir.walk().filter_map(|op| Some((op, Site::of(ir, op)?))).collect();
        let with_callee = |call: func::Call| Some((call, graph.callee(ir, *call)?));
        let mut calls: Vec<_> = ir.find_all().into_iter().filter_map(with_callee).collect();
        calls.retain(|&(_, callee)| !self.per_call[callee].is_empty());
        let count = own.len() + calls.iter().map(|&(_, callee)| self.per_call[callee].len()).sum::<usize>();
        let is_per_call = (1..=MAX_SITES_PER_CALL).contains(&count)
            && !gpu::is_kernel(ir, ir.root())
            && !graph.is_recursive(function)
            && !graph.callers(function).is_empty();
        let before = is_per_call.then(|| ir.append_param(Type::I32, None, ir.loc(ir.root())));

        let mut listed = Vec::new();
        let mut of_op = IdMap::default();
        for (op, site) in own {
            let position = if is_per_call { listed.len() as i64 } else { self.table.number(site.attr(ir)) };
            listed.push(site);
            of_op[op] = Some(position + 1);
        }
        for (call, callee) in calls {
            let from_here = |site: &Site| Site { loc: site.loc.inlined_at(ir, ir.loc(*call)), ..*site };
            let sites = self.per_call[callee].iter().map(from_here);
            let first = if is_per_call {
                let first = listed.len() as i64;
                listed.extend(sites);
                first
            } else {
                self.table.append(sites.map(|site| site.attr(ir)))
            };
            let b = &mut Builder::before(ir, call);
            let first = match before {
                Some(before) => b.addi(before, first),
                None => b.int(Type::I32, first),
            };
            hidden_params::pass_last(ir, call, first);
        }
        if is_per_call {
            self.per_call[function] = listed;
        }
        Numbers { of_op, before }
    }

    pub(super) fn write(self, module: &mut Body) {
        self.table.write(module);
    }
}
