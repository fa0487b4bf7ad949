//! What `inline` does with an `llvm.func`. After `import-llvm`, none of this is needed.
//!
//! A stack slot lasts until its function returns, so a copy in a loop would make the stack grow. One of a fixed size
//! moves to the caller's frame and gets lifetime markers. For any other, the copy saves and restores the stack.

use kopt_dialects::interfaces::Inlinable;
use kopt_ir::{Attr, Block, Body, Builder, Mapping, Op, Type, Value, Values};

use super::{Alloca, Br, Call, Constant, Func, LlvmType, Return, TailCall, frame_start, pointer};

/// Attributes of a parameter that make a call copy what it points to.
const COPIED: [&str; 2] = ["llvm.byval", "llvm.inalloca"];
/// Attributes of a function under which LLVM inlines nothing.
const KEPT: [&str; 5] = ["noduplicate", "noinline", "presplitcoroutine", "returns_twice", "strictfp"];
/// Properties of a function that change what its arithmetic gives.
const MODES: [&str; 2] = ["denormal_fp_math", "denormal_fp_math_f32"];
/// Properties of an op that speak of one call, so that two copies must not share them.
const SCOPES: [&str; 3] = ["alias_scopes", "noalias_scopes", "scope"];
const ACCESS_GROUPS: &str = "access_groups";
const LIFETIME: [&str; 2] = ["llvm.intr.lifetime.start", "llvm.intr.lifetime.end"];

impl Inlinable for Func {
    fn can_be_inlined(&self, ir: &Body, caller: &Body, call: Op) -> bool {
        let copies = |dict: &Attr| COPIED.iter().any(|key| dict.get(ir, key).is_some());
        let keeps = |word: &Attr| word.as_str(ir).is_some_and(|word| KEPT.contains(&word));
        caller.cast::<Call>(call).is_some_and(|call| call.bundles(caller).is_empty())
            && matches!(LlvmType::of(ir, self.function_type(ir)), Some(LlvmType::Function(.., false)))
            && self.personality(ir).is_none()
            && !self.arg_attrs(ir).unwrap_or_default().iter().any(copies)
            && !self.passthrough(ir).unwrap_or_default().iter().any(keeps)
            && MODES.iter().all(|key| ir.named_attr(ir.root(), key) == caller.named_attr(caller.root(), key))
            && !ir.walk().any(|op| needs_own_call(ir, op))
    }

    fn adapt(&self, callee: &Body, caller: &mut Body, call: Op) -> Option<Body> {
        let groups = access_groups(caller, call);
        let slots = callee.find_all::<Alloca>();
        if groups.is_empty() && slots.is_empty() {
            return None;
        }
        let mut copy = callee.clone();
        if !groups.is_empty() {
            join_groups(&mut copy, &groups);
        }
        let exits = copy.find_all::<Return>();
        let (fixed, others): (Vec<_>, Vec<_>) = slots.into_iter().partition(|&slot| is_fixed(&copy, slot));
        let mut args = Values::from_slice(caller.operand_group(call, 0));
        for slot in fixed {
            args.push(copy_to_frame(&copy, slot, caller, call));
            receive_slot(&mut copy, slot, &exits);
        }
        caller.set_operand_group(call, 0, &args);
        if !others.is_empty() {
            restore_stack(&mut copy, &exits);
        }
        Some(copy)
    }

    fn build_branch(&self, b: &mut Builder, target: Block, args: &[Value]) {
        Br::create(b, (target, args), None);
    }
}

/// Whether `op` would mean something else among the ops of another function.
fn needs_own_call(ir: &Body, op: Op) -> bool {
    ir.name(op) == "llvm.intr.vastart"
        || ir.cast::<Call>(op).is_some_and(|call| call.tail_call(ir) == TailCall::MustTail)
        || SCOPES.iter().any(|key| ir.named_attr(op, key).is_some())
}

fn access_groups(ir: &Body, op: Op) -> Vec<Attr> {
    ir.named_attr(op, ACCESS_GROUPS).and_then(|list| list.as_array(ir)).unwrap_or_default().to_vec()
}

/// What holds for a call holds for each of its accesses.
fn join_groups(ir: &mut Body, groups: &[Attr]) {
    let accesses: Vec<_> =
        ir.walk().filter(|&op| ir.op_def(op).property_index(ACCESS_GROUPS).is_some()).collect();
    for op in accesses {
        let joined = Attr::array(ir, &[&access_groups(ir, op)[..], groups].concat());
        ir.set_named_attr(op, ACCESS_GROUPS, Some(joined));
    }
}

/// Whether `slot` is made once in each call, with a constant size.
fn is_fixed(ir: &Body, slot: Alloca) -> bool {
    ir.entry() == Some(ir.block_of(*slot)) && ir.def::<Constant>(slot.count(ir)).is_some()
}

/// The address of a slot like the fixed `slot` of `callee`, in the frame around `call`.
fn copy_to_frame(callee: &Body, slot: Alloca, caller: &mut Body, call: Op) -> Value {
    let count = callee.defining_op(slot.count(callee)).expect("a constant");
    let start = frame_start(caller, call);
    let mut map = Mapping::default();
    for op in [count, *slot] {
        let copy = caller.clone_op(Some(callee), op, start, &mut map);
        let loc = callee.loc(op).inlined_at(caller, caller.loc(call));
        caller.set_loc(copy, loc);
    }
    map.value(slot.result(callee))
}

/// Puts a new last parameter in place of `slot`, which lives from there to the `exits` unless its own markers say.
fn receive_slot(ir: &mut Body, slot: Alloca, exits: &[Return]) {
    let old = slot.result(ir);
    let ty = ir.ty(old);
    let loc = ir.loc(*slot);
    let entry = ir.block_of(*slot);
    let address = ir.add_arg(entry, ty, loc);
    if !ir.users(old).any(|user| LIFETIME.contains(&ir.name(user))) {
        intrinsic(&mut Builder::before(ir, slot), LIFETIME[0], &[address], &[]);
        for &exit in exits {
            intrinsic(&mut Builder::before(ir, exit), LIFETIME[1], &[address], &[]);
        }
    }
    ir.replace_op(*slot, &[address]);
}

fn restore_stack(ir: &mut Body, exits: &[Return]) {
    let start = ir.start_of(ir.entry().expect("a definition"));
    let loc = ir.loc(ir.root());
    let ty = pointer(ir, 0);
    let save = intrinsic(&mut Builder::new(ir, start, loc), "llvm.intr.stacksave", &[], &[ty]);
    let top = ir.result(save);
    for &exit in exits {
        intrinsic(&mut Builder::before(ir, exit), "llvm.intr.stackrestore", &[top], &[]);
    }
}

/// Builds the op `name`. Most intrinsics have no type of their own to build them by.
fn intrinsic(b: &mut Builder, name: &str, operands: &[Value], results: &[Type]) -> Op {
    let def =
        super::intrinsics::OPS.iter().copied().find(|def| def.name == name).expect("a listed intrinsic");
    b.build_plain(def, operands, results)
}
