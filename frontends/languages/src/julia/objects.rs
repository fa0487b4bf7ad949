//! Objects and their type tags.

use kopt_dialects::arith::{self, IntPredicate};
use kopt_dialects::mem::host_objects::{self, END, FIRST_WITH_CONTENTS};
use kopt_dialects::mem::{self, Space};
use kopt_dialects::{Build, atomic, debug};
use kopt_ir::smallvec::smallvec;
use kopt_ir::{Body, Builder, Def, Op, Type, Value};
use kopt_llvm_import::julia::HEADER_LOAD;
use kopt_passes::analysis::Address;
use rustc_hash::FxHashSet;

use super::constants::{Constants, FIRST_SYMBOL, literal};
use super::refusals::Refusal;
use super::{is_conversion, runtime_name, symbol_at};

/// The bytes before an object. The last 8 are its tag; the others keep it aligned.
pub(super) const HEADER: i64 = 16;
const TAG_OFFSET: i64 = -8;
/// Where a type has the list of the types of its fields, which starts with its length.
const FIELD_TYPES: i64 = 24;

/// The built-in types whose tag is a small number, by their position in Julia 1.12's `jl_small_typeof`.
#[derive(Clone, Copy)]
pub(super) enum SmallTag {
    DataType = 2,
    Symbol = 7,
    String = 10,
    Bool = 12,
    Char,
    Int16,
    Int32,
    Int64,
    Int8,
    UInt16,
    UInt32,
    UInt64,
    UInt8,
}

impl SmallTag {
    pub(super) fn value(self) -> u64 {
        (self as u64) << 4
    }
}

/// The tag of what the runtime's `box_<name>` makes.
pub(super) fn box_tag(name: &str, constants: &Constants) -> Option<u64> {
    let small = match name {
        "bool" => SmallTag::Bool,
        "char" => SmallTag::Char,
        "int8" => SmallTag::Int8,
        "int16" => SmallTag::Int16,
        "int32" => SmallTag::Int32,
        "int64" => SmallTag::Int64,
        "uint8" => SmallTag::UInt8,
        "uint16" => SmallTag::UInt16,
        "uint32" => SmallTag::UInt32,
        "uint64" => SmallTag::UInt64,
        _ => return constants.built_in_tag(&format!("Core.Float{}", name.strip_prefix("float")?)),
    };
    Some(small.value())
}

/// A new, uninitialized object of `size` bytes. The tag is a reference or a number.
pub(super) fn allocate(b: &mut Builder, size: Value, tag: Option<Value>) -> Value {
    let size = b.zext(size, Type::I64);
    let whole = b.addi(size, HEADER);
    let whole = b.folded(whole);
    let start = mem::New::build(b, whole);
    if let Some(tag) = tag {
        let tag = as_reference(b, tag);
        let place = b.offset(start, HEADER + TAG_OFFSET);
        b.store(tag, place, 8);
    }
    b.offset(start, HEADER)
}

fn as_reference(b: &mut Builder, value: Value) -> Value {
    if Space::of(b, value).is_some() {
        return b.cast_ptr(value, Space::Generic);
    }
    let number = b.zext(value, Type::I64);
    let generic = Space::Generic.ptr(b);
    mem::FromInt::build(b, number, generic)
}

/// A new object that holds the number `value`.
pub(super) fn boxed(b: &mut Builder, tag: u64, value: Value) -> Value {
    let size = b.int(Type::I64, 8);
    let tag = literal(b, tag);
    let object = allocate(b, size, Some(tag));
    b.store(value, object, 8);
    object
}

pub(super) fn compare(b: &mut Builder, predicate: IntPredicate, object: Value, address: u64) -> Value {
    let address = literal(b, address);
    mem::Compare::build(b, predicate, object, address)
}

/// Whether `object` is a literal: below `end`, or one whose tag is known.
fn is_literal(b: &mut Builder, object: Value, end: u64, constants: &Constants) -> Value {
    let is_small = compare(b, IntPredicate::Ult, object, end);
    constants.tags.keys().fold(is_small, |so_far, &address| {
        let is_this = compare(b, IntPredicate::Eq, object, address);
        b.ori(so_far, is_this)
    })
}

/// The tag before `object`, which is no literal.
pub(super) fn header(b: &mut Builder, object: Value) -> Value {
    let place = b.offset(object, TAG_OFFSET);
    let generic = Space::Generic.ptr(b);
    let load = mem::Load::create(b, place, generic, 8);
    let header = host_objects::header_type(b);
    load.set_alias_type(b, Some(header));
    load.result(b)
}

/// The tag of `object`, which may be a literal that has no header.
pub(super) fn type_of(b: &mut Builder, object: Value, constants: &Constants) -> Value {
    let is_name = is_literal(b, object, FIRST_WITH_CONTENTS, constants);
    let generic = Space::Generic.ptr(b);
    let of_name = |b: &mut Builder| {
        let [of_symbol, of_type] = [SmallTag::Symbol, SmallTag::DataType].map(|tag| literal(b, tag.value()));
        let is_symbol = compare(b, IntPredicate::Uge, object, FIRST_SYMBOL);
        let by_range = b.select(is_symbol, of_symbol, of_type);
        let others = constants.tags.iter().filter(|(_, tag)| **tag != SmallTag::Symbol.value());
        smallvec![others.fold(by_range, |otherwise, (&address, &tag)| {
            let is_this = compare(b, IntPredicate::Eq, object, address);
            let tag = literal(b, tag);
            b.select(is_this, tag, otherwise)
        })]
    };
    let of_object = |b: &mut Builder| {
        let is_here = compare(b, IntPredicate::Uge, object, END);
        let [kind, message] =
            ["type", "the type of a constant object is known only to the host"].map(|text| b.ident(text));
        debug::Assert::build(b, is_here, kind, message);
        smallvec![header(b, object)]
    };
    b.if_else(is_name, &[generic], of_name, of_object)[0]
}

/// A device has nothing at the address of a type, so a read there is answered from its image or refused.
pub(super) fn raise_reads_of_types(ir: &mut Body, constants: &Constants) {
    let is_type = |op| match mem::named_call(ir, op) {
        Some((callee, _)) => callee.as_str(ir) == "julia.typeof",
        None => ir.cast::<mem::Constant>(op).is_some_and(|it| constants.is_type(it.address(ir))),
    };
    let mut pending: Vec<_> = ir.walk().filter(|&op| is_type(op)).flat_map(|op| ir.results(op)).collect();
    let mut seen = FxHashSet::default();
    let mut reads = Vec::new();
    while let Some(value) = pending.pop() {
        if !seen.insert(value) {
            continue;
        }
        for user in ir.users(value) {
            if ir.is::<mem::Load>(user) {
                reads.push(user);
            } else if is_conversion(ir, user) || ir.is::<mem::Offset>(user) && ir.operands(user)[0] == value {
                pending.push(ir.result(user));
            }
        }
        // A small tag is looked up, so what `typeof` gives is a choice. One of other objects is none of its.
        if ir.constant(value).is_none() {
            pending.extend(
                ir.uses(value)
                    .filter_map(|operand| ir.receiving_arg(operand))
                    .filter(|&it| is_chosen_type(ir, it)),
            );
        }
    }
    for read in reads {
        let (ty, offset) = mem::base_and_offset(ir, ir.operands(read)[0]);
        let counts: Vec<_> = ir.users(ir.result(read)).collect();
        let is_count = |&user: &Op| ir.is::<mem::Load>(user) && ir.ty(ir.result(user)) == Type::I64;
        let refusal = match ir.const_u64(ty) {
            Some(ty) if offset == FIELD_TYPES && counts.iter().all(is_count) => {
                if let Some(ty) = constants.images.types.get(&ty).filter(|ty| !ty.fields.is_empty()) {
                    let fields = Builder::before(ir, read).int(Type::I64, ty.fields.len() as i64);
                    counts.into_iter().for_each(|count| ir.replace_op(count, &[fields]));
                    ir.erase(read);
                    continue;
                }
                Refusal::of_tuple_length()
            }
            _ => Refusal::of_type_contents(),
        };
        refusal.replace(&mut Builder::before(ir, read), read, &[]);
    }
}

/// Whether the block argument `merged` is Julia's choice between a tag and the type that a small one stands for.
fn is_chosen_type(ir: &Body, merged: Value) -> bool {
    let Def::Arg(block, position) = ir.origin(merged) else { return false };
    ir.incoming(block).any(|edge| {
        let table = ir
            .def::<mem::Load>(ir.edge_args(edge)[position])
            .map(|load| Address::of(ir, load.ptr(ir)).object);
        table
            .and_then(|table| symbol_at(ir, table))
            .is_some_and(|name| runtime_name(name.as_str(ir)) == Some("small_typeof"))
    })
}

/// Replaces `op` if it reads a header as lowered code does: to mask out the tag, or the bits that
/// the collector keeps below it, which are always clear here.
pub(super) fn raise_header_load(b: &mut Builder, op: Op, constants: &Constants) -> bool {
    if !b.is::<mem::Load>(op) && !b.is::<atomic::Load>(op) {
        return false;
    }
    let is_marked = b.attr(op, HEADER_LOAD).is_some();
    if is_marked {
        b.set_attr(op, HEADER_LOAD, None);
    }
    let ptr = b.operands(op)[0];
    let Some(step) = b.def::<mem::Offset>(ptr).filter(|step| b.const_i64(step.bytes(b)) == Some(TAG_OFFSET))
    else {
        return false;
    };
    let object = step.ptr(b);
    let header = b.result(op);
    let is_mask = |user| {
        b.cast::<arith::AndI>(user).is_some_and(|mask| matches!(b.const_i64(mask.rhs(b)), Some(-16 | 1..=3)))
    };
    let is_header = Space::of(b, object) == Some(Space::Generic)
        && b.ty(header) == Type::I64
        && b.is_used(header)
        && b.users(header).all(is_mask);
    // Data of the user's, read through a raw pointer, looks the same. So only a name gets another answer.
    if is_header {
        let keeps_tag = |user| b.const_i64(b.operands(user)[1]) == Some(-16);
        if is_marked
            && b.users(header).any(keeps_tag)
            && let Some(load) = b.cast::<mem::Load>(op)
        {
            let alias_type = host_objects::header_type(b);
            load.set_alias_type(b, Some(alias_type));
        }
        let is_name = is_literal(b, object, END, constants);
        let of_name = |b: &mut Builder| {
            let tag = type_of(b, object, constants);
            smallvec![mem::ToInt::build(b, tag)]
        };
        let mut rest = None;
        let read = b.if_else(is_name, &[Type::I64], of_name, |b| {
            rest = Some(b.block());
            smallvec![header]
        })[0];
        let rest = rest.expect("a block for the load");
        b.replace_uses_if(header, read, |ir, operand| ir.block_of(ir.user(operand)) != rest);
        let start = b.start_of(rest);
        b.insert(op, start);
    }
    is_header
}
