//! Applies folds and patterns until nothing changes.
//!
//! The body records which ops each change touches, so a pattern needs no special interface to have
//! its work followed up. On the way, dead ops are erased and constants are shared in the entry block.

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::{Attr, Block, Body, Builder, IdMap, Op, OpDef, Traits, Type};

/// The settings of the greedy driver.
#[derive(Clone, Copy, Debug)]
pub struct Greedy {
    /// Whether ops are first visited from the top of the body, rather than from its end.
    pub top_down: bool,
    /// The most rewrites to make. Without it, patterns that undo each other are cut off in time.
    pub max_rewrites: Option<u64>,
}

impl Default for Greedy {
    fn default() -> Self {
        Self { top_down: true, max_rewrites: None }
    }
}

/// Far more rewrites per op than patterns that converge ever need.
const REWRITES_PER_OP: u64 = 200;

/// Runs the driver with its default settings; says whether anything changed.
///
/// `patterns` is tried on each op that does not fold, with the builder before it, and says whether
/// it changed anything.
pub fn rewrite_greedily(ir: &mut Body, patterns: impl FnMut(Op, &mut Builder) -> bool) -> bool {
    Greedy::default().run(ir, patterns)
}

impl Greedy {
    /// See [`rewrite_greedily`].
    pub fn run(self, ir: &mut Body, mut patterns: impl FnMut(Op, &mut Builder) -> bool) -> bool {
        let before = ir.version();
        // In unreachable code a value may be defined from itself, and patterns would chase it forever.
        ir.erase_unreachable_blocks();
        // Constants are shared first, so that patterns can compare values, and no user is visited twice for it.
        let mut worklist = ir.all_ops();
        let mut constants = Constants::with_room_for(worklist.len());
        let size = worklist.len() as u64 + 100;
        let budget = self.max_rewrites.unwrap_or(size * REWRITES_PER_OP);
        let mut rewrites = 0;
        worklist.retain(|&op| {
            if ir.has(op, Traits::CONSTANT) {
                constants.share(ir, op);
            }
            !ir.is_erased(op)
        });
        if self.top_down {
            worklist.reverse();
        }
        let mut queued = IdMap::<Op, bool>::with_bound(ir.op_bound());
        worklist.iter().for_each(|&op| queued[op] = true);

        let outer_journal = ir.swap_journal(Some(Vec::new()));
        while let Some(op) = worklist.pop().filter(|_| rewrites < budget) {
            queued[op] = false;
            if ir.is_erased(op) || ir.parent_block(op).is_none() {
                continue;
            }
            let version = ir.version();
            // Patterns may have cut off code in which an op has since come to use its own result.
            if version.control_flow != before.control_flow && uses_itself(ir, op) {
                continue;
            }
            if ir.is_dead(op) {
                ir.erase(op);
            } else if ir.has(op, Traits::CONSTANT) {
                constants.share(ir, op);
            } else {
                let mut b = Builder::before(ir, op);
                if fold(&mut b, op) || patterns(op, &mut b) {
                    rewrites += 1;
                    // Patterns cut off more such code. Looking for it this rarely keeps the work linear.
                    if rewrites % size == 0 {
                        ir.erase_unreachable_blocks();
                    }
                }
            }
            if ir.version() != version {
                let mut touched = ir.swap_journal(None).unwrap_or_default();
                let fresh = touched.drain(..).rev().filter(|&op| !std::mem::replace(&mut queued[op], true));
                worklist.extend(fresh);
                ir.swap_journal(Some(touched));
            }
        }
        ir.swap_journal(outer_journal);
        if ir.version().control_flow != before.control_flow {
            ir.erase_unreachable_blocks();
        }
        ir.version() != before
    }
}

#[inline]
fn uses_itself(ir: &Body, op: Op) -> bool {
    ir.operands(op).iter().any(|&operand| ir.defining_op(operand) == Some(op))
}

#[inline]
fn fold(b: &mut Builder, op: Op) -> bool {
    if b.has(op, Traits::COMMUTATIVE)
        && let &[lhs, rhs] = b.operands(op)
        && b.constant(lhs).is_some()
        && b.constant(rhs).is_none()
    {
        b.set_operand(op, 0, rhs);
        b.set_operand(op, 1, lhs);
    }
    b.fold(op).map(|values| b.replace(op, &values)).is_some()
}

/// The one op for each constant, by the block at whose top it stands.
#[derive(Default)]
pub struct Constants(FxHashMap<(Block, *const OpDef, Option<Attr>, Type), Op>);

impl Constants {
    /// Ready for the constants that a body of so many `ops` usually has.
    fn with_room_for(ops: usize) -> Self {
        Self(FxHashMap::with_capacity_and_hasher((ops / 4).min(100), FxBuildHasher))
    }

    /// Moves the constant `op` to the top of its function, or replaces it by an equal one that is there.
    pub fn share(&mut self, ir: &mut Body, op: Op) {
        let Some(home) = home_of(ir, op) else { return };
        let key =
            (home, std::ptr::from_ref(ir.op_def(op)), ir.properties(op)[0].attr(), ir.ty(ir.result(op)));
        match self.0.get(&key) {
            Some(&shared) if shared == op => {}
            Some(&shared) if !ir.is_erased(shared) => ir.replace_op(op, &[ir.result(shared)]),
            _ => {
                let follows_constants = ir.prev_op(op).is_none_or(|prev| self.is_shared(ir, home, prev));
                if ir.block_of(op) != home || !follows_constants {
                    ir.insert(op, ir.start_of(home));
                }
                self.0.insert(key, op);
            }
        }
    }

    fn is_shared(&self, ir: &Body, home: Block, op: Op) -> bool {
        let key =
            || (home, std::ptr::from_ref(ir.op_def(op)), ir.properties(op)[0].attr(), ir.ty(ir.result(op)));
        ir.has(op, Traits::CONSTANT) && self.0.get(&key()) == Some(&op)
    }
}

/// The entry of the outermost region that is sure to let `op`'s users see values from outside.
fn home_of(ir: &Body, op: Op) -> Option<Block> {
    let mut region = ir.parent_region(ir.block_of(op))?;
    while let Some(owner) =
        ir.region_op(region).filter(|&owner| owner != ir.root() && !ir.has(owner, Traits::UNREGISTERED))
    {
        region = ir.parent_region(ir.parent_block(owner)?)?;
    }
    ir.first_block(region)
}
