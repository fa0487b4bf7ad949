//! Shrinking a module while it stays interesting.
//!
//! Each kind of edit is tried on all the ops that it fits at once, then on halves, quarters and so
//! on. A candidate is shown to the test only if it verifies and is smaller, so the search always ends.

pub mod cli;
mod edits;

use kopt::ir::pass::PassManager;
use kopt::ir::{Body, Op, Traits, catch_panic};

use self::edits::Edit;

/// These can shrink a module in ways that no single edit does.
const PASSES: [&str; 6] =
    ["symbol-dce", "inline,symbol-dce", "sroa,mem2reg", "canonicalize", "cse", "remove-dead-values"];

/// How far a reduction has come.
#[derive(Clone, Copy, Debug)]
pub struct Progress<'a> {
    /// What has just worked.
    pub step: &'a str,
    /// The ops that are left.
    pub ops: usize,
    /// How many candidates have been tested.
    pub tests: usize,
}

/// A small module that `is_interesting`, made from `module`, which must be so itself. `report` sees each
/// improvement. An error from either ends the search.
pub fn reduce<E>(
    module: Body,
    is_interesting: &mut dyn FnMut(&Body) -> Result<bool, E>,
    report: &mut dyn FnMut(&Body, Progress<'_>) -> Result<(), E>,
) -> Result<Body, E> {
    let mut search = Search { best: module, is_interesting, report, tests: 0, sweeps: true };
    loop {
        let start = weight(&search.best);
        // A dead op may be the very cause, and then every candidate without it would fail.
        let mut swept = search.best.clone();
        sweep(&mut swept);
        search.sweeps = weight(&swept) == start || search.offer(swept, "remove dead code")?;
        for edit in Edit::ALL {
            search.bisect(edit)?;
        }
        for passes in PASSES {
            let mut candidate = search.best.clone();
            let manager = PassManager::parse(&candidate, &format!("builtin.module({passes})"));
            if manager.is_ok_and(|manager| manager.run(&mut candidate).is_ok()) {
                search.offer(candidate, passes)?;
            }
        }
        if weight(&search.best) == start {
            return Ok(search.best);
        }
    }
}

/// The ops in `module` and in the bodies within it.
pub fn count_ops(module: &Body) -> usize {
    sites(module).len()
}

struct Search<'s, E> {
    best: Body,
    is_interesting: &'s mut dyn FnMut(&Body) -> Result<bool, E>,
    report: &'s mut dyn FnMut(&Body, Progress<'_>) -> Result<(), E>,
    tests: usize,
    /// Whether candidates lose their dead code.
    sweeps: bool,
}

impl<E> Search<'_, E> {
    fn offer(&mut self, candidate: Body, step: &str) -> Result<bool, E> {
        if weight(&candidate) >= weight(&self.best)
            || !matches!(catch_panic(|| candidate.verify()), Ok(Ok(())))
        {
            return Ok(false);
        }
        self.tests += 1;
        if !(self.is_interesting)(&candidate)? {
            return Ok(false);
        }
        self.best = candidate;
        (self.report)(&self.best, Progress { step, ops: count_ops(&self.best), tests: self.tests })?;
        Ok(true)
    }

    /// Makes `edit` wherever the test allows.
    fn bisect(&mut self, edit: Edit) -> Result<(), E> {
        let fits = |best: &Body, site: &Site| site.body(best).is_some_and(|ir| edit.fits(ir, site.op));
        let mut pending = vec![sites(&self.best)];
        while let Some(mut chunk) = pending.pop() {
            chunk.retain(|site| fits(&self.best, site));
            if chunk.is_empty() {
                continue;
            }
            let mut candidate = self.best.clone();
            for site in chunk.iter().rev() {
                edit_at(&mut candidate, &site.path, &mut |ir| {
                    if edit.fits(ir, site.op) {
                        edit.make(ir, site.op);
                    }
                });
            }
            for_each_body(&mut candidate, &|ir| _ = ir.erase_unreachable_blocks());
            if self.sweeps {
                sweep(&mut candidate);
            }
            if !self.offer(candidate, edit.name())? && chunk.len() > 1 {
                // Later ops first: without them, earlier ones often die for nothing.
                let later = chunk.split_off(chunk.len() / 2);
                pending.extend([chunk, later]);
            }
        }
        Ok(())
    }
}

/// An op, and the isolated ops around it. It means the same in a clone, and after edits.
struct Site {
    path: Vec<Op>,
    op: Op,
}

impl Site {
    fn body<'a>(&self, module: &'a Body) -> Option<&'a Body> {
        self.path.iter().try_fold(module, |ir, &op| if ir.is_erased(op) { None } else { ir.body(op) })
    }
}

fn sites(module: &Body) -> Vec<Site> {
    let mut sites = Vec::new();
    let mut pending = vec![(Vec::new(), module)];
    while let Some((path, ir)) = pending.pop() {
        for op in ir.walk().filter(|&op| op != ir.root()) {
            pending.extend(ir.body(op).map(|inner| ([&path[..], &[op]].concat(), inner)));
            sites.push(Site { path: path.clone(), op });
        }
    }
    sites
}

/// The parser bounds how deep bodies nest.
fn edit_at(ir: &mut Body, path: &[Op], edit: &mut dyn FnMut(&mut Body)) {
    match *path {
        [] => edit(ir),
        [op, ref rest @ ..] if !ir.is_erased(op) => ir.edit_body(op, |inner, _| edit_at(inner, rest, edit)),
        _ => {}
    }
}

fn for_each_body(ir: &mut Body, edit: &dyn Fn(&mut Body)) {
    edit(ir);
    for op in ir.bodies().map(|(op, _)| op).collect::<Vec<_>>() {
        ir.edit_body(op, |inner, _| for_each_body(inner, edit));
    }
}

fn sweep(module: &mut Body) {
    for_each_body(module, &|ir| {
        for op in ir.ops_in_dominance_order().into_iter().rev() {
            if op != ir.root() && !ir.is_erased(op) && !ir.has(op, Traits::SYMBOL) && ir.is_dead(op) {
                ir.erase(op);
            }
        }
    });
}

/// What every accepted step lowers. A constant counts for less than the op that it replaces.
fn weight(module: &Body) -> usize {
    let of = |op| match module.has(op, Traits::CONSTANT) {
        true => 1,
        false => 3 + module.operands(op).len() + 2 * (module.results(op).len() + module.targets(op).len()),
    };
    module.walk().map(of).chain(module.bodies().map(|(_, inner)| weight(inner))).sum()
}
