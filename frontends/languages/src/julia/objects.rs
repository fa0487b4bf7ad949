//! Objects and their type tags.

use kopt_dialects::arith::{self, IntPredicate};
use kopt_dialects::mem::host_objects::{END, FIRST_WITH_CONTENTS};
use kopt_dialects::mem::{self, Space};
use kopt_dialects::{Build, atomic, debug};
use kopt_ir::smallvec::smallvec;
use kopt_ir::{Builder, Op, Type, Value};

use super::constants::{Constants, FIRST_SYMBOL, NOTHING, built_in_tag, literal};

/// The bytes before an object. The last 8 are its tag; the others keep it aligned.
pub(super) const HEADER: i64 = 16;
const TAG_OFFSET: i64 = -8;

/// The built-in types whose tag is a small number, by their position in Julia 1.12's `jl_small_typeof`.
#[derive(Clone, Copy)]
pub(super) enum SmallTag {
    DataType = 2,
    Symbol = 7,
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
pub(super) fn box_tag(name: &str) -> Option<u64> {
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
        _ => return built_in_tag(&format!("Core.Float{}", name.strip_prefix("float")?)),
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

/// A new `Memory` of `bytes`: room for its length, which the caller sets, the address of its
/// elements, and those.
pub(super) fn memory(b: &mut Builder, bytes: Value, tag: Value) -> Value {
    let size = b.addi(bytes, 16);
    let size = b.folded(size);
    let object = allocate(b, size, Some(tag));
    let field = b.offset(object, 8);
    let elements = b.offset(object, 16);
    b.store(elements, field, 8);
    object
}

fn compare(b: &mut Builder, predicate: IntPredicate, object: Value, address: u64) -> Value {
    let address = literal(b, address);
    mem::Compare::build(b, predicate, object, address)
}

/// Whether `object` is a literal: below `end`, or a symbol.
fn is_literal(b: &mut Builder, object: Value, end: u64, constants: &Constants) -> Value {
    let is_small = compare(b, IntPredicate::Ult, object, end);
    constants.symbols().iter().fold(is_small, |so_far, &symbol| {
        let is_symbol = compare(b, IntPredicate::Eq, object, symbol);
        b.ori(so_far, is_symbol)
    })
}

/// The tag of `object`, which may be a literal that has no header.
pub(super) fn type_of(b: &mut Builder, object: Value, constants: &Constants) -> Value {
    let is_name = is_literal(b, object, FIRST_WITH_CONTENTS, constants);
    let generic = Space::Generic.ptr(b);
    let of_name = |b: &mut Builder| {
        let nothing = built_in_tag("Core.Nothing").expect("a built-in type");
        let [of_nothing, of_symbol, of_type] =
            [nothing, SmallTag::Symbol.value(), SmallTag::DataType.value()].map(|tag| literal(b, tag));
        let is_nothing = compare(b, IntPredicate::Eq, object, NOTHING);
        let is_symbol = compare(b, IntPredicate::Uge, object, FIRST_SYMBOL);
        let other = b.select(is_symbol, of_symbol, of_type);
        smallvec![b.select(is_nothing, of_nothing, other)]
    };
    let of_object = |b: &mut Builder| {
        let is_here = compare(b, IntPredicate::Uge, object, END);
        let [kind, message] =
            ["type", "the type of a constant object is known only to the host"].map(|text| b.ident(text));
        debug::Assert::build(b, is_here, kind, message);
        let place = b.offset(object, TAG_OFFSET);
        smallvec![b.load(place, generic, 8)]
    };
    b.if_else(is_name, &[generic], of_name, of_object)[0]
}

/// Replaces `op` if it reads a header as lowered code does: to mask out the tag, or the bits that
/// the collector keeps below it, which are always clear here.
pub(super) fn raise_header_load(b: &mut Builder, op: Op, constants: &Constants) -> bool {
    if !b.is::<mem::Load>(op) && !b.is::<atomic::Load>(op) {
        return false;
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
