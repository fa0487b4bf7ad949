//! Finds the ops through which a managed object may leave its work-item. Each gets a write barrier.
//!
//! Two flow-insensitive propagations over the whole module find the values that may lead to an object, and the
//! pointers that may lead outside the work-item's own stack and objects. The barrier decides the rest at run time.
//!
//! ```text
//! store %node, %other_node     no barrier: both are visibly new
//! store %node, %buffer         a barrier
//! store %node, %loaded         a barrier, which looks where %loaded points
//! ```

use kopt_dialects::mem::{self, Space};
use kopt_dialects::{atomic, debug, func, gpu};
use kopt_ir::{Body, Effects, Op, Traits, Type, Value};
use kopt_passes::analysis::{Address, CallGraph};
use rustc_hash::FxHashSet;

/// What an op may let others see, and where it puts that, if it is a pointer that may be the work-item's own.
pub(super) enum Leak {
    Value { value: Value, to: Option<Value> },
    Bytes { from: Value, size: Value, to: Option<Value> },
}

/// Values, each with its function.
type Set = FxHashSet<(Op, Value)>;

pub(super) struct Sharing {
    objects: Set,
    outside: Set,
}

fn can_hold_address(ir: &Body, value: Value) -> bool {
    Space::of(ir, value).is_some() || ir.ty(value) == Type::I64
}

fn is_computation(ir: &Body, op: Op) -> bool {
    ir.has(op, Traits::NO_EFFECT) && !ir.has(op, Traits::CONVERGENT) && !ir.has(op, Traits::CALL)
}

/// The values for which `is_seed` holds, and those that are made of them, also in callers and callees.
fn propagate(module: &Body, graph: &CallGraph, is_seed: impl Fn(&Body, Value) -> bool) -> Set {
    let body = |function| module.body(function).expect("a function");
    let mut pending = Vec::new();
    for (function, ir) in module.bodies() {
        let params = ir.entry().into_iter().flat_map(|entry| ir.args(entry)).copied();
        let values = params.chain(ir.walk().flat_map(|op| ir.results(op)));
        pending.extend(values.filter(|&value| is_seed(ir, value)).map(|value| (function, value)));
    }
    let mut found = Set::default();
    let mut returned = FxHashSet::default();
    while let Some((function, value)) = pending.pop() {
        let ir = body(function);
        if !can_hold_address(ir, value) || !found.insert((function, value)) {
            continue;
        }
        for operand in ir.uses(value) {
            let user = ir.user(operand);
            let position = ir.use_position(operand);
            if let Some(arg) = ir.receiving_arg(operand) {
                pending.push((function, arg));
            } else if let Some(callee) = graph.callee(ir, user) {
                pending
                    .extend(body(callee).entry().map(|entry| (callee, body(callee).args(entry)[position])));
            } else if ir.is::<func::Return>(user) && returned.insert((function, position)) {
                for &caller in graph.callers(function) {
                    let ir = body(caller);
                    let calls = ir.walk().filter(|&op| graph.callee(ir, op) == Some(function));
                    pending.extend(calls.map(|call| (caller, ir.results(call).at(position))));
                }
            } else if is_computation(ir, user) && !(ir.is::<mem::Offset>(user) && position == 1) {
                pending.extend(ir.results(user).iter().map(|result| (function, result)));
            }
        }
    }
    found
}

/// The value that `op` writes, and where.
fn written(ir: &Body, op: Op) -> Option<(Value, Value)> {
    None.or_else(|| ir.cast(op).map(|it: mem::Store| (it.value(ir), it.ptr(ir))))
        .or_else(|| ir.cast(op).map(|it: atomic::Store| (it.value(ir), it.ptr(ir))))
        .or_else(|| ir.cast(op).map(|it: atomic::Rmw| (it.value(ir), it.ptr(ir))))
        .or_else(|| ir.cast(op).map(|it: atomic::Cas| (it.desired(ir), it.ptr(ir))))
}

impl Sharing {
    pub(super) fn of(module: &Body, graph: &CallGraph) -> Self {
        let is_managed = |ir: &Body, value| ir.def::<mem::New>(value).is_some_and(|new| !new.untyped(ir));
        let is_object = |ir: &Body, value| {
            let is_read = |op| ir.effects(op).contains(Effects::READ) && !ir.has(op, Traits::CALL);
            let is_param = |load: mem::Load| Address::of(ir, load.ptr(ir)).is_read_only();
            is_managed(ir, value)
                || Space::of(ir, value) == Some(Space::Generic)
                    && ir.defining_op(value).is_some_and(is_read)
                    && !ir.def(value).is_some_and(is_param)
        };
        let is_outside = |ir: &Body, value| match (Space::of(ir, value), ir.defining_op(value)) {
            (None | Some(Space::Private), _) => false,
            (Some(Space::Generic), None) => gpu::is_kernel(ir, ir.root()),
            (Some(Space::Generic), Some(op)) => {
                let is_derived =
                    is_computation(ir, op) && !ir.is::<mem::FromInt>(op) || ir.is::<func::Call>(op);
                !is_derived && !is_managed(ir, value)
            }
            _ => true,
        };
        Self { objects: propagate(module, graph, is_object), outside: propagate(module, graph, is_outside) }
    }

    /// What `op` of `function` may let others see.
    pub(super) fn leaks(&self, function: Op, ir: &Body, op: Op) -> Vec<Leak> {
        let is_object = |value| self.objects.contains(&(function, value));
        let is_outside = |ptr| self.outside.contains(&(function, ptr));
        let checked = |ptr| (Address::of(ir, ptr).space == Space::Generic).then_some(ptr);
        if let Some((value, ptr)) = written(ir, op) {
            // An address that is loaded again as a number can no longer be followed.
            let is_number = Space::of(ir, value) != Some(Space::Generic);
            let leak = Leak::Value { value, to: if is_number { None } else { checked(ptr) } };
            return Vec::from_iter((is_object(value) && (is_number || is_outside(ptr))).then_some(leak));
        }
        if let Some(copy) = ir.cast::<mem::Copy>(op) {
            let leak = Leak::Bytes { from: copy.from(ir), size: copy.size(ir), to: checked(copy.to(ir)) };
            let is_own = matches!(Address::of(ir, copy.from(ir)).space, Space::Generic | Space::Private);
            return Vec::from_iter((is_own && is_outside(copy.to(ir))).then_some(leak));
        }
        let makes_vector = ir.results(op).iter().any(|result| ir.ty(result).lanes(ir).is_some());
        let only_looks = is_computation(ir, op) && !makes_vector
            || ir.has(op, Traits::TERMINATOR)
            || [
                mem::Load::DEF,
                atomic::Load::DEF,
                mem::Fill::DEF,
                mem::New::DEF,
                mem::Free::DEF,
                mem::UsableSize::DEF,
            ]
            .into_iter()
            .chain([func::Call::DEF, gpu::Printf::DEF, debug::Value::DEF])
            .any(|def| std::ptr::eq(def, ir.op_def(op)));
        let seen = ir.operands(op).iter().filter(|&&value| !only_looks && is_object(value));
        seen.map(|&value| Leak::Value { value, to: None }).collect()
    }
}
