//! Replaces pointers by numbers, since Vulkan has pointers only into buffers.
//!
//! A pointer into a buffer becomes its device address. All other memory is laid out in arrays of words, in a
//! space of 32-bit addresses of its own. Pointee types are never recovered: any access can be made of words.
//! Where such an address must be told from a buffer's, in a generic pointer or in memory, it is widened and
//! tagged, and an access that may go to either tests the tag.

mod access;
mod arrays;
mod calls;
mod origins;
mod params;

use kopt_dialects::arith::IntPredicate;
use kopt_dialects::mem::{self, ByValue, Space};
use kopt_dialects::{Build, gpu};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{
    Body, Builder, Diagnostic, IdMap, Ident, Op, Result, SymbolTable, Traits, Type, Value, Values, pass,
};
use kopt_passes::scalar::{erase_dead_code, erase_dead_symbols};

use super::ArgumentBlock;
use access::Access;
use arrays::{AREA_BYTES, Array, Arrays, NewGlobal, area_start};
use origins::{Areas, Object, Origins};

/// Leaves pointers only as the operands of accesses: `mem.from_int` of a buffer's address, or an offset from a
/// stack slot or a global of which all accesses are aligned and of one type.
///
/// Expects legal functions of `cf` blocks, after `flatten-kernels` and `pack-globals`. A by-value parameter in push
/// constants is left with loads at constant offsets; if it is indexed at run time, it is copied first.
#[pass("legalize-pointers", on = Module)]
pub struct LegalizePointers {}

/// The top byte of a widened address. A device's addresses have the same bit in all of their top byte.
const TAG: i64 = 0x40 << 56;

impl Pass for LegalizePointers {
    fn run(&self, module: &mut Body, _: &PassContext) -> Result<()> {
        let symbols = SymbolTable::of(module);
        let mut count = 0;
        for function in module.functions() {
            let globals = module.edit_body(function, |ir, module| {
                let mut fresh_name = || {
                    count += 1;
                    symbols.fresh_name(module, &format!("kopt.array.{count}"))
                };
                legalize(ir, module, &symbols, &mut fresh_name)
            })?;
            for NewGlobal { name, space, size, bytes, loc } in globals {
                let b = &mut Builder::before(module, function);
                b.loc = loc;
                let global = mem::Global::create(b, name, space, size, 8);
                global.set_bytes(b, (!bytes.is_empty()).then_some(&bytes));
                global.set_read_only(b, space == Space::Constant);
                b.set_private(*global, true);
            }
        }
        erase_dead_symbols(module);
        Ok(())
    }
}

fn legalize(
    ir: &mut Body,
    module: &Body,
    symbols: &SymbolTable,
    fresh_name: impl FnMut() -> Ident,
) -> Result<Vec<NewGlobal>> {
    let Some(entry) = ir.entry() else { return Ok(Vec::new()) };
    ir.erase_unreachable_blocks();
    calls::pass_addresses(ir);
    check_ops(ir)?;
    let mut stays = IdMap::<Value, bool>::default();
    let mut buffers = Vec::new();
    let is_pushed = gpu::is_kernel(ir, ir.root()) && ArgumentBlock::of(ir, ir.root()).is_pushed();
    for (position, param) in Values::from_slice(ir.args(entry)).into_iter().enumerate() {
        stays[param] = true;
        match (ByValue::of(ir, ir.root(), position), Space::of(ir, param)) {
            (Some(layout), _) if is_pushed => {
                params::read_at_constant_offsets(ir, param, layout);
                ir.users(param)
                    .filter(|&op| ir.is::<mem::Offset>(op))
                    .for_each(|op| stays[ir.result(op)] = true);
            }
            (_, Some(Space::Workgroup | Space::Private)) => {
                let message = "a kernel's parameter cannot point into workgroup or private memory on vulkan";
                return Err(
                    Diagnostic::error(ir.loc(ir.root()), message).with_help("use dynamic workgroup memory")
                );
            }
            (_, Some(_)) => buffers.push(param),
            (_, None) => {}
        }
    }

    let origins = Origins::new(ir);
    let ops = ir.ops_in_dominance_order();
    let mut accesses: Vec<Access> = ops.iter().filter_map(|&op| Access::of(ir, op)).collect();
    accesses.retain_mut(|access| {
        let pointer = ir.operands(access.op)[access.pointer];
        (access.areas, access.class) = (origins.areas(pointer), origins.class(pointer));
        !(is_pushed && stays[pointer] && Space::of(ir, pointer) == Some(Space::Param))
    });
    let mut arrays = Arrays::new(ir, module, symbols, &origins, &accesses)?;

    let was_pointer = retype(ir, &stays);
    let start = ir.start_of(entry);
    let loc = ir.loc(ir.root());
    let b = &mut Builder::new(ir, start, loc);
    for param in buffers {
        let address = mem::ToInt::build(b, param);
        b.replace_uses_if(param, address, |ir, used| ir.defining_op(address) != Some(ir.user(used)));
    }
    let globals = arrays.declare(b, fresh_name);
    // What is stored is widened while it is still known to be a pointer.
    for access in &accesses {
        for (position, value) in Values::from_slice(ir.operands(access.op)).into_iter().enumerate() {
            if position != access.pointer && was_pointer[value] {
                let wide = convert(&mut Builder::before(ir, access.op), value, Type::I64);
                ir.set_operand(access.op, position, wide);
            }
        }
    }
    for op in ops {
        if ir.results(op).iter().all(|result| !stays[result]) {
            compute_address(&mut Builder::before(ir, op), op, &arrays);
        }
    }
    // Last first, since splitting a block costs the ops behind the split.
    accesses
        .iter()
        .rev()
        .for_each(|access| rewrite_access(&mut Builder::before(ir, access.op), access, &arrays));
    erase_dead_code(ir);
    Ok(globals)
}

/// Refuses the ops through which a pointer could go unseen.
fn check_ops(ir: &Body) -> Result<()> {
    for op in ir.walk() {
        let mut values = ir.operands(op).iter().copied().chain(ir.results(op));
        let is_opaque = !ir.regions(op).is_empty() || ir.has(op, Traits::CALL) || ir.has(op, Traits::RETURN);
        let is_legal = match Access::of(ir, op) {
            Some(access) => access.is_legal(ir),
            None if values.any(|value| Space::of(ir, value).is_some()) => {
                !is_opaque && ir.effects(op).difference(kopt_ir::Effects::ALLOCATE).is_empty()
            }
            None => ir.regions(op).is_empty(),
        };
        if !is_legal {
            return Err(ir.error(op, "is not supported on vulkan in this form"));
        }
    }
    Ok(())
}

/// Gives the pointers that do not `stay` the type of their addresses, and says which they were.
fn retype(ir: &mut Body, stays: &IdMap<Value, bool>) -> IdMap<Value, bool> {
    let args = ir.blocks(ir.root_region()).flat_map(|block| ir.args(block).iter().copied());
    let values: Vec<Value> =
        args.chain(ir.walk().flat_map(|op| ir.results(op))).filter(|&value| !stays[value]).collect();
    let mut was_pointer = IdMap::default();
    for value in values {
        if let Some(space) = Space::of(ir, value) {
            ir.set_type(
                value,
                if matches!(space, Space::Workgroup | Space::Private) { Type::I32 } else { Type::I64 },
            );
            was_pointer[value] = true;
        }
    }
    was_pointer
}

/// An address as one of type `ty`. Null stays null.
fn convert(b: &mut Builder, address: Value, ty: Type) -> Value {
    let resized = b.zext(address, ty);
    if (b.ty(address), ty) != (Type::I32, Type::I64) {
        return if resized == address { address } else { b.folded(resized) };
    }
    if let Some(address) = b.const_u64(address) {
        return b.int(ty, if address == 0 { 0 } else { TAG | address as i64 });
    }
    let tagged = b.ori(resized, TAG);
    let is_null = b.cmpi(IntPredicate::Eq, address, 0);
    b.select(is_null, 0, tagged)
}

/// Replaces `op` by arithmetic, if it makes or compares pointers.
fn compute_address(b: &mut Builder, op: Op, arrays: &Arrays) {
    let Some(ty) = b.results(op).iter().next().map(|result| b.ty(result)) else { return };
    let operands = Values::from_slice(b.operands(op));
    let value = if let Some(object) = Object::of(b, op) {
        let address = b.int(Type::I32, arrays.addresses[&object] as i64);
        convert(b, address, ty)
    } else if let Some(constant) = b.cast::<mem::Constant>(op) {
        let address = constant.address(b);
        b.int(ty, address as i64)
    } else if b.is::<mem::Offset>(op) {
        let bytes = convert(b, operands[1], ty);
        let sum = b.addi(operands[0], bytes);
        b.folded(sum)
    } else if b.is::<mem::Cast>(op) || b.is::<mem::ToInt>(op) || b.is::<mem::FromInt>(op) {
        convert(b, operands[0], ty)
    } else if let Some(compare) = b.cast::<mem::Compare>(op) {
        let predicate = compare.predicate(b);
        b.cmpi(predicate, operands[0], operands[1])
    } else {
        return;
    };
    b.replace(op, &[value]);
}

fn rewrite_access(b: &mut Builder, access: &Access, arrays: &Arrays) {
    let mut values = Values::from_slice(b.operands(access.op));
    let address = values.remove(access.pointer);
    let may_be_buffer = access.areas.contains(Areas::BUFFER) && b.ty(address) == Type::I64;
    let local = access.areas.iter().filter_map(|area| arrays.get(access.class, area)).map(Some);
    let candidates: Vec<Option<&Array>> = may_be_buffer.then_some(None).into_iter().chain(local).collect();
    let mut results = dispatch(b, access, &candidates, address, &values);
    if let (Some(loaded), Some(old)) = (results.first_mut(), b.results(access.op).iter().next()) {
        *loaded = convert(b, *loaded, b.ty(old));
    }
    b.replace(access.op, &results);
}

/// Builds the access to whichever of `candidates` holds `address`: a buffer, then arrays by rising address.
fn dispatch(
    b: &mut Builder,
    access: &Access,
    candidates: &[Option<&Array>],
    address: Value,
    values: &[Value],
) -> Values {
    let mut types = b.result_types(access.op);
    types.iter_mut().take(1).for_each(|ty| *ty = access.ty);
    let is_first = match *candidates {
        // Only null or poison comes here.
        [] => return types.into_iter().map(|ty| b.poison(ty)).collect(),
        [None] => return access.build(b, None, address, values),
        [Some(array)] => {
            let address = convert(b, address, Type::I32);
            let offset = b.subi(address, array.start as i64);
            let offset = b.folded(offset);
            return access.build(b, Some(array), offset, values);
        }
        [None, ..] => {
            let top = b.andi(address, -1 << 56);
            b.cmpi(IntPredicate::Ne, top, TAG)
        }
        [Some(array), ..] => {
            let address = convert(b, address, Type::I32);
            b.cmpi(IntPredicate::Ult, address, (area_start(array.area) + AREA_BYTES) as i64)
        }
    };
    let (first, rest) = candidates.split_at(1);
    b.if_else(
        is_first,
        &types,
        |b| dispatch(b, access, first, address, values),
        |b| dispatch(b, access, rest, address, values),
    )
}
