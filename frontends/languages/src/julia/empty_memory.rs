//! Finds the constants that are empty `Memory`s, in a module that has not handed them over.
//!
//! Julia allocates no `Memory` of length 0, but takes the one of its type. Every array of a run-time length has
//! this choice in it:
//!
//! ```text
//! cond_br %length == 0, ^join(%constant), ^allocate
//! ^allocate:
//!   %new = alloc_genericmemory_unchecked(%task, %bytes, %type)
//!   store %length, %new
//!   br ^join(%new)
//! ```

use kopt_dialects::arith::{self, IntPredicate};
use kopt_dialects::{cf, mem};
use kopt_ir::{Body, Def, Edge, Ident, Value};

use super::{constant_behind, runtime_name};

/// The globals of each empty `Memory` that `ir` mentions in this way, and of its type.
pub(super) fn find(ir: &Body) -> Vec<[Ident; 2]> {
    let mut found = Vec::new();
    for op in ir.walk() {
        let Some((callee, &[_, _, tag])) = mem::named_call(ir, op) else { continue };
        if runtime_name(callee.as_str(ir)) != Some("alloc_genericmemory_unchecked")
            || ir.results(op).len() != 1
        {
            continue;
        }
        let memory = ir.result(op);
        let stores = ir.users(memory).filter_map(|user| ir.cast::<mem::Store>(user));
        let lengths: Vec<_> =
            stores.filter(|store| store.ptr(ir) == memory).map(|store| store.value(ir)).collect();
        for merged in ir.uses(memory).filter_map(|operand| ir.receiving_arg(operand)) {
            let Def::Arg(join, position) = ir.origin(merged) else { continue };
            let is_empty = |&edge: &Edge| zero_on(ir, edge).is_some_and(|zero| lengths.contains(&zero));
            let constants = ir.incoming(join).filter(is_empty).map(|edge| ir.edge_args(edge)[position]);
            found.extend(
                constants.filter_map(|it| Some([constant_behind(ir, it)?, constant_behind(ir, tag)?])),
            );
        }
    }
    found
}

/// The number that the last branch before `edge` has found to be zero.
fn zero_on(ir: &Body, edge: Edge) -> Option<Value> {
    let source = ir.edge_source(edge);
    let edge = match ir.successors(source) {
        [_] if ir.incoming(source).count() == 1 => ir.incoming(source).next()?,
        _ => edge,
    };
    let branch = ir.cast::<cf::CondBr>(ir.edge_op(edge))?;
    let test = ir.def::<arith::CmpI>(branch.condition(ir))?;
    let is_first = ir.edges(*branch).iter().next() == Some(edge);
    let wanted = if is_first { IntPredicate::Eq } else { IntPredicate::Ne };
    (test.predicate(ir) == wanted && ir.const_u64(test.rhs(ir)) == Some(0)).then(|| test.lhs(ir))
}
