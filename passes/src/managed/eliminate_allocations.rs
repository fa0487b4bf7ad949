//! Objects that stay within one work-item's call need no heap.

use kopt_dialects::arith::IntPredicate;
use kopt_dialects::mem::{self, Space, host_objects};
use kopt_dialects::{Build, arith, atomic, func};
use kopt_ir::pass::{Pass, PassContext, Pipeline};
use kopt_ir::{Attr, Body, Builder, Code, Def, Diagnostic, Ident, Loc, Op, Result, Type, Value, pass};
use rustc_hash::{FxHashMap, FxHashSet};

use super::escape::{Escapes, Reason, Summaries};
use super::is_own_memory;
use super::lifetime::Lifetimes;
use crate::analysis::{Address, CallGraph};

/// What makes registers of the new stack slots, and shows what was stored in them.
const CLEAN_UP: &str = "clean-up";

/// Each iteration sees through one more level of objects in objects.
const MAX_ITERATIONS: usize = 16;

/// The most objects that the callers of one function make for it. Their callers would make them in turn.
const MAX_HOISTED: usize = 16;

/// Gives each `mem.new` whose object nothing can reach after the function returns a stack slot, and
/// makes registers of the slots where it can: also of objects that hold each other, that are made in
/// a loop, or that a select or a block argument merges.
///
/// An object may be passed to functions that do not keep it. One that a private function hands to
/// its callers is made by them. Each object that is left gets a remark, and the reason in `escapes`.
#[pass("eliminate-allocations", on = Module)]
pub struct EliminateAllocations {
    /// The size of the largest object that may go on the stack, in bytes.
    #[option(default = 16384)]
    pub max_size: u64,
}

/// An object that the callers of a function now make.
#[derive(Clone, Copy)]
struct Hoisted {
    size: i64,
    is_untyped: bool,
    /// Where the function made it.
    loc: Loc,
}

impl Pass for EliminateAllocations {
    fn run(&self, module: &mut Body, cx: &PassContext) -> Result<()> {
        if module.bodies().all(|(_, ir)| ir.walk().all(|op| !ir.is::<mem::New>(op))) {
            return Ok(());
        }
        let graph = CallGraph::of(module);
        let clean_up = Pipeline::parse_steps(cx, "func.func", CLEAN_UP)?;
        let copies = module.top_level().filter(|&op| module.attr(op, host_objects::COPY).is_some());
        let constants = copies.filter_map(|op| module.symbol_name(op)).collect();
        let mut summaries = Summaries { constants, ..Summaries::default() };
        let mut hoisted = FxHashMap::default();
        for function in graph
            .bottom_up()
            .filter(|&function| module.is::<func::Func>(function) && !module.is_declaration(function))
            .collect::<Vec<_>>()
        {
            let name = module.symbol_name(function).expect("a named function");
            let can_hoist = graph.has_all_calls_of(module, function)
                && !graph.is_recursive(function)
                && graph.callers(function).iter().all(|&caller| module.is::<func::Func>(caller));
            let summary = module.edit_body(function, |ir, _| -> Result<_> {
                make_for_callees(ir, &hoisted);
                if ir.walk().any(|op| ir.is::<mem::New>(op)) {
                    hoisted.insert(name, self.eliminate(ir, cx, &summaries, &clean_up, can_hoist)?);
                }
                Ok((!graph.callers(function).is_empty()).then(|| Escapes::of(ir, &summaries).summary()))
            })?;
            summaries.functions.extend(summary.map(|summary| (name, summary)));
        }
        Ok(())
    }
}

/// Where an object can live.
enum Home {
    Stack,
    /// In memory that the caller gives; without one, on the heap for this reason.
    Caller(Reason),
    Heap(Reason),
    /// On the heap, though nothing reaches it after the return.
    Temporary(Reason),
}

impl EliminateAllocations {
    fn eliminate(
        &self,
        ir: &mut Body,
        cx: &PassContext,
        summaries: &Summaries,
        clean_up: &Pipeline,
        can_hoist: bool,
    ) -> Result<Vec<Hoisted>> {
        for _ in 0..MAX_ITERATIONS {
            let local: Vec<_> = self
                .homes(ir, summaries)
                .into_iter()
                .filter(|(_, home)| matches!(home, Home::Stack))
                .collect();
            cx.count("allocations eliminated", local.len());
            for &(new, _) in &local {
                move_to_stack(ir, new);
            }
            let has_changed = simplify_uses(ir);
            if local.is_empty() && !has_changed {
                break;
            }
            cx.run_pipeline(clean_up, ir)?;
        }
        let mut hoisted = Vec::new();
        for (new, home) in self.homes(ir, summaries) {
            new.set_temporary(ir, matches!(home, Home::Temporary(_)) && !new.untyped(ir));
            match home {
                Home::Stack => move_to_stack(ir, new),
                Home::Caller(_) if can_hoist && hoisted.len() < MAX_HOISTED => {
                    hoisted.push(take_from_caller(ir, new))
                }
                Home::Caller(reason) | Home::Heap(reason) | Home::Temporary(reason) => {
                    let remark = Diagnostic::remark(
                        ir.loc(*new),
                        format!("this object stays on the device heap: it {}", reason.text),
                    );
                    let remark = if reason.loc == Loc::UNKNOWN {
                        remark
                    } else {
                        remark.with_note(reason.loc, "that happens here")
                    };
                    cx.emit(remark.with_code(Code::Escapes));
                    let place = reason
                        .loc
                        .frames(ir)
                        .first()
                        .map_or(String::new(), |frame| format!(" at {}:{}", frame.file, frame.line));
                    new.set_escapes(ir, Some(Attr::string(ir, &format!("it {}{place}", reason.text))));
                }
            }
        }
        Ok(hoisted)
    }

    fn homes(&self, ir: &Body, summaries: &Summaries) -> Vec<(mem::New, Home)> {
        let objects = ir.find_all::<mem::New>();
        if objects.is_empty() {
            return Vec::new();
        }
        let mut escapes = Escapes::of(ir, summaries);
        let mut lifetimes = Lifetimes::new(ir, &mut escapes);
        let because = |text: &str| Reason { text: text.to_owned(), loc: Loc::UNKNOWN };
        let mut home = |new: mem::New| {
            if let Some(reason) = escapes.escape_of(new.result(ir)) {
                return Home::Heap(reason);
            }
            let obstacle = match ir.const_u64(new.size(ir)) {
                None => Some("has a size that is known only at run time".to_owned()),
                Some(size) if size > self.max_size => Some(format!("is larger than {} bytes", self.max_size)),
                _ if lifetimes.can_reuse(new, &mut escapes) => None,
                _ => Some("is made in a loop, and may still be in use when the next one is made".to_owned()),
            };
            match (obstacle, escapes.outlives(new.result(ir))) {
                (None, None) => Home::Stack,
                (None, Some(how)) => Home::Caller(because(how)),
                (Some(text), None) => Home::Temporary(because(&text)),
                (Some(text), Some(_)) => Home::Heap(because(&text)),
            }
        };
        objects.into_iter().map(|new| (new, home(new))).collect()
    }
}

fn move_to_stack(ir: &mut Body, new: mem::New) {
    let size = ir.const_u64(new.size(ir)).expect("a constant size");
    let loc = ir.loc(*new);
    let entry = ir.entry().expect("a function's body");
    let slot = mem::Alloca::build(&mut Builder::new(ir, ir.start_of(entry), loc), size.max(1), 16);
    let b = &mut Builder::before(ir, new);
    let object = b.cast_ptr(slot, Space::Generic);
    b.replace(new, &[object]);
}

/// Replaces `new` with a new last parameter.
fn take_from_caller(ir: &mut Body, new: mem::New) -> Hoisted {
    let loc = ir.loc(*new);
    let size = ir.const_i64(new.size(ir)).expect("a constant size");
    let is_untyped = new.untyped(ir);
    let param = ir.append_param(Space::Generic.ptr(ir), None, loc);
    ir.replace_op(*new, &[param]);
    Hoisted { size, is_untyped, loc }
}

/// Passes each callee the objects that it now takes.
fn make_for_callees(ir: &mut Body, hoisted: &FxHashMap<Ident, Vec<Hoisted>>) {
    for call in ir.find_all::<func::Call>() {
        let Some(objects) = hoisted.get(&call.callee(ir)).filter(|objects| !objects.is_empty()) else {
            continue;
        };
        let mut args = call.args(ir).to_vec();
        for &Hoisted { size, is_untyped, loc } in objects {
            let loc = loc.inlined_at(ir, ir.loc(*call));
            let b = &mut Builder::new(ir, kopt_ir::Point::Before(*call), loc);
            let size = b.int(Type::I64, size);
            let new = mem::New::create(b, size);
            new.set_untyped(b, is_untyped);
            args.push(new.result(b));
        }
        ir.set_operand_group(*call, 0, &args);
        call.set_arg_attrs(ir, None);
    }
}

/// Makes the rewrites that need to know that a pointer is into an object; says whether there were any.
fn simplify_uses(ir: &mut Body) -> bool {
    let before = ir.version().any;
    for op in ir.all_ops() {
        let b = &mut Builder::before(ir, op);
        if let Some(outcome) = b.cast(op).and_then(|compare| compared_with_literal(b, compare)) {
            let outcome = b.bool(outcome);
            b.replace(op, &[outcome]);
        } else if b.cast(op).is_some_and(|free: mem::Free| is_never_on_heap(b, free.ptr(b))) {
            b.erase(op);
        } else {
            plain_stack_access(b, op);
        }
    }
    ir.version().any != before
}

/// An object lies above null and the made-up addresses of the host's objects, and is at no other literal either.
fn compared_with_literal(ir: &Body, op: mem::Compare) -> Option<bool> {
    let predicate: IntPredicate = op.predicate(ir);
    let is_equality = matches!(predicate, IntPredicate::Eq | IntPredicate::Ne);
    let is_literal =
        |value| ir.const_u64(value).is_some_and(|address| is_equality || address <= host_objects::END);
    let is_object = |value| is_own_memory(ir, Address::of(ir, value).object);
    let (lhs, rhs) = (op.lhs(ir), op.rhs(ir));
    let order = (is_object(lhs) && is_literal(rhs)).cmp(&(is_literal(lhs) && is_object(rhs)));
    (order.is_ne() && Space::of(ir, lhs) == Some(Space::Generic) && !predicate.is_signed())
        .then(|| predicate.accepts(order))
}

/// Whether `ptr` is a choice among stack slots and literals.
fn is_never_on_heap(ir: &Body, ptr: Value) -> bool {
    /// More pointers than this are not looked at.
    const MOST_CHOICES: usize = 64;
    let mut seen = FxHashSet::default();
    let mut pending = vec![ptr];
    while let Some(ptr) = pending.pop() {
        let object = Address::of(ir, ptr).object;
        match ir.origin(object) {
            _ if !seen.insert(object) => {}
            _ if seen.len() > MOST_CHOICES => return false,
            Def::Arg(block, at) if !ir.is_entry(block) => {
                pending.extend(ir.incoming(block).map(|edge| ir.edge_args(edge)[at]))
            }
            Def::Result(op, _) if ir.is::<arith::Select>(op) => pending.extend(&ir.operands(op)[1..]),
            Def::Result(op, _) if ir.is::<mem::Alloca>(op) || ir.is::<mem::Constant>(op) => {}
            _ => return false,
        }
    }
    true
}

/// No other work-item sees the stack, so an atomic load or store there is a plain one.
fn plain_stack_access(b: &mut Builder, op: Op) {
    let is_on_stack = |ptr| b.def::<mem::Alloca>(Address::of(b, ptr).object).is_some();
    let align = |b: &Builder, value| 1 << mem::size_of(b, b.ty(value)).unwrap_or(1).trailing_zeros().min(4);
    if let Some(load) = b.cast::<atomic::Load>(op).filter(|load| is_on_stack(load.ptr(b))) {
        let ptr = load.ptr(b);
        let result = load.result(b);
        let plain = b.load(ptr, b.ty(result), align(b, result));
        b.replace(op, &[plain]);
    } else if let Some(store) = b.cast::<atomic::Store>(op).filter(|store| is_on_stack(store.ptr(b))) {
        let ptr = store.ptr(b);
        let value = store.value(b);
        b.store(value, ptr, align(b, value));
        b.erase(op);
    }
}
