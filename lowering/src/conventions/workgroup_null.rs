//! A real null for workgroup pointers, on a target where they are offsets that start at 0.
//!
//! There the first variable would equal null, and a cast between workgroup and generic pointers only adds or
//! subtracts the base of a window. Two invariants fix that: no variable starts at offset 0, and a cast tests for null.
//!
//! ```text
//! mem.global @nodes workgroup 512 align 8      mem.global @nodes workgroup 520 align 8
//! %p = mem.address_of @nodes              =>   %p = mem.offset (mem.address_of @nodes), 8
//! %g = mem.cast %next                          %g = select (%next == null), null, (mem.cast %next)
//! ```
//!
//! The assembler chooses the order of the variables, so each gets padding. Only kernels that can tell pay for this.

use kopt_dialects::arith::{self, IntPredicate};
use kopt_dialects::mem::{self, Access, Space};
use kopt_dialects::{Build, atomic, gpu, target, ub};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{
    Body, Builder, Effects, IdMap, Ident, Loc, Op, Result, SymbolTable, Traits, Type, Use, Value, pass,
};
use rustc_hash::{FxHashMap, FxHashSet};

/// Keeps all workgroup memory away from address 0, and makes casts keep null, in the kernels that may see a null
/// workgroup pointer.
///
/// It expects legal IR. No pass may fold casts after it.
#[pass("reserve-workgroup-null", on = Module)]
pub struct ReserveWorkgroupNull {}

impl Pass for ReserveWorkgroupNull {
    fn run(&self, module: &mut Body, _: &PassContext) -> Result<()> {
        let functions = module.functions();
        let mut observers = FxHashSet::default();
        for &function in &functions {
            let Some(casts) = module.body(function).and_then(casts_to_guard) else { continue };
            module.edit_body(function, |ir, _| casts.into_iter().for_each(|cast| guard(ir, cast)));
            observers.insert(function);
        }
        if observers.is_empty() {
            return Ok(());
        }
        let symbols = SymbolTable::of(module);
        let mut paddings = FxHashMap::default();
        let mut dynamic_users = Vec::new();
        for kernel in gpu::kernels(module) {
            let reached = symbols.reachable(module, [kernel]);
            if !reached.iter().any(|op| observers.contains(op)) {
                continue;
            }
            if reached.iter().filter_map(|&op| module.body(op)).any(uses_dynamic_memory) {
                dynamic_users.push(kernel);
            }
            for global in reached.into_iter().filter_map(|op| module.cast::<mem::Global>(op)) {
                if global.space(module) == Space::Workgroup {
                    paddings.insert(global.sym_name(module), global.align(module).max(1));
                }
            }
        }
        for global in module.find_all::<mem::Global>() {
            if let Some(&padding) = paddings.get(&global.sym_name(module)) {
                global.set_size(module, global.size(module).saturating_add(padding));
            }
        }
        for function in functions {
            module.edit_body(function, |ir, _| skip_paddings(ir, &paddings));
        }
        if !dynamic_users.is_empty() {
            let name = symbols.fresh_name(module, "null");
            reserve_first_byte(module, name, &dynamic_users);
        }
        Ok(())
    }
}

/// The casts of `ir` that have to keep null, if it can tell a null workgroup pointer from another.
fn casts_to_guard(ir: &Body) -> Option<Vec<mem::Cast>> {
    let is_workgroup = |value| Space::of(ir, value) == Some(Space::Workgroup);
    let args = || ir.blocks(ir.root_region()).flat_map(|block| ir.args(block).iter().copied());
    let values = || args().chain(ir.walk().flat_map(|op| ir.results(op)));
    if !values().any(is_workgroup) {
        return None;
    }
    let pointers = || values().filter(|&value| Space::of(ir, value).is_some());

    let is_origin = |&pointer: &Value| may_start_as_null(ir, pointer);
    let may_be_null = close(pointers().filter(is_origin), |pointer| {
        ir.uses(pointer).filter_map(|operand| derived(ir, operand)).collect()
    });
    let is_looked_at = |&pointer: &Value| ir.uses(pointer).any(|operand| looks_at(ir, operand));
    let mut sources = IdMap::<Value, Vec<Value>>::default();
    for pointer in pointers() {
        ir.uses(pointer).filter_map(|operand| derived(ir, operand)).for_each(|it| sources[it].push(pointer));
    }
    let is_observed = close(pointers().filter(is_looked_at), |pointer| sources[pointer].clone());

    let matters = |pointer| may_be_null[pointer] && is_observed[pointer];
    let is_zero = |value| ir.const_i64(value) == Some(0);
    let is_tested_as_number = |number: mem::ToInt| {
        let tests = |user| ir.is::<arith::CmpI>(user) && ir.operands(user).iter().copied().any(is_zero);
        is_workgroup(number.ptr(ir)) && ir.users(number.result(ir)).any(tests)
    };
    let can_tell = pointers().any(|pointer| is_workgroup(pointer) && matters(pointer))
        || ir.find_all().into_iter().any(is_tested_as_number);
    let changes_window = |cast: &mem::Cast| is_workgroup(cast.ptr(ir)) != is_workgroup(cast.result(ir));
    let casts = ir.find_all().into_iter().filter(changes_window).filter(|cast| matters(cast.result(ir)));
    can_tell.then(|| casts.collect())
}

/// The values that are in `start`, or that `next` leads to from there.
fn close(start: impl Iterator<Item = Value>, next: impl Fn(Value) -> Vec<Value>) -> IdMap<Value, bool> {
    let mut is_reached = IdMap::<Value, bool>::default();
    let mut pending: Vec<_> = start.collect();
    while let Some(value) = pending.pop() {
        if !std::mem::replace(&mut is_reached[value], true) {
            pending.extend(next(value));
        }
    }
    is_reached
}

/// Whether `pointer` may be null for another reason than that it is [derived] from one that is.
fn may_start_as_null(ir: &Body, pointer: Value) -> bool {
    let Some(op) = ir.defining_op(pointer) else {
        // The driver places the memory of a kernel's workgroup parameter.
        return ir.defining_block(pointer) == ir.entry()
            && !(gpu::is_kernel(ir, ir.root()) && Space::of(ir, pointer) == Some(Space::Workgroup));
    };
    let is_object =
        ir.is::<mem::AddressOf>(op) || ir.is::<mem::DynamicWorkgroup>(op) || ir.is::<mem::Alloca>(op);
    !(is_object || passes_pointer_on(ir, op) || ir.is::<ub::Poison>(op))
}

fn passes_pointer_on(ir: &Body, op: Op) -> bool {
    ir.is::<mem::Offset>(op) || ir.is::<mem::Cast>(op) || ir.is::<arith::Select>(op)
}

/// The pointer that is made from the one in `operand`.
fn derived(ir: &Body, operand: Use) -> Option<Value> {
    let user = ir.user(operand);
    ir.receiving_arg(operand).or_else(|| passes_pointer_on(ir, user).then(|| ir.result(user)))
}

/// Whether the pointer in `operand` is more than an address to go to, or to derive one from.
fn looks_at(ir: &Body, operand: Use) -> bool {
    let user = ir.user(operand);
    if let Some(number) = ir.cast::<mem::ToInt>(user) {
        // Assembly takes the low half of a workgroup pointer as an address.
        return !ir.users(number.result(ir)).all(|user| ir.is::<arith::TruncI>(user));
    }
    let is_stored =
        (ir.is::<mem::Store>(user) || ir.is::<atomic::Store>(user)) && ir.use_position(operand) == 0;
    let is_address = ir.own_effects(user).intersects(Effects::READ | Effects::WRITE)
        && !ir.has(user, Traits::CALL)
        && !is_stored;
    let goes_to_target = ir.is::<target::Intrinsic>(user) || ir.is::<target::Asm>(user);
    !(is_address || goes_to_target || derived(ir, operand).is_some())
}

fn guard(ir: &mut Body, cast: mem::Cast) {
    let b = &mut Builder::before(ir, cast);
    let pointer = cast.ptr(b);
    let ty = b.ty(cast.result(b));
    let [null, cast_null] = [b.ty(pointer), ty].map(|ty| b.zero(ty));
    let is_null = mem::Compare::build(b, IntPredicate::Eq, pointer, null);
    let moved = mem::Cast::build(b, pointer, ty);
    let result = b.select(is_null, cast_null, moved);
    b.replace(cast, &[result]);
}

fn skip_paddings(ir: &mut Body, paddings: &FxHashMap<Ident, u64>) {
    for address in ir.find_all::<mem::AddressOf>() {
        let name = address.symbol(ir);
        let Some(&padding) = paddings.get(&name) else { continue };
        let b = &mut Builder::before(ir, address);
        let start = mem::AddressOf::build(b, name, Space::Workgroup.ptr(b));
        let variable = b.offset(start, padding as i64);
        b.replace(address, &[variable]);
    }
}

fn uses_dynamic_memory(ir: &Body) -> bool {
    ir.walk().any(|op| ir.is::<mem::DynamicWorkgroup>(op))
}

/// Dynamic memory follows the variables, so `kernels` get one, which a volatile load keeps from being optimized away.
fn reserve_first_byte(module: &mut Body, name: Ident, kernels: &[Op]) {
    let start = module.start_of(module.entry().expect("a module has a block"));
    let global =
        mem::Global::create(&mut Builder::new(module, start, Loc::UNKNOWN), name, Space::Workgroup, 1, 1);
    module.set_private(*global, true);
    for &kernel in kernels {
        module.edit_body(kernel, |ir, _| {
            let start = ir.start_of(ir.entry().expect("a kernel that reaches code"));
            let loc = ir.loc(ir.root());
            let b = &mut Builder::new(ir, start, loc);
            let byte = mem::AddressOf::build(b, name, Space::Workgroup.ptr(b));
            mem::Load::create(b, byte, Type::I8, 1).set_flags(b, Access::VOLATILE);
        });
    }
}
