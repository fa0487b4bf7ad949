//! What the importer knows of Julia: the facts that `raise-julia` would come too late for.
//!
//! They rest on what the import drops, such as the numbers of address spaces and `dereferenceable`. And a
//! kernel's parameters must be right before any pass runs, because linking compares them.

use std::borrow::Cow;

use kopt_dialects::mem::ByValue;

use super::api::Metadata;
use super::source::{Attribute, Opcode, Place, Ty, TyKind, Val, ValKind};

/// Tells `raise-julia` of a parameter that holds the host's task, or of the null that stands for one.
pub const TASK: &str = "julia.task";
/// The attachment, and the attribute, of a global that holds the address of an object of the host.
pub const CONSTANT: &str = "julia.constgv";
/// The attribute of a function that Julia has compiled.
pub const CODE: &str = "julia.code";
/// The attribute of an atomic store of a reference into an object, and so of no `Ptr` into the user's memory.
pub const REFERENCE: &str = "julia.reference";
/// The attribute of a load of a symbol's hash.
pub const SYMBOL_HASH: &str = "julia.symbol_hash";
/// The attribute of a load of an object's header.
pub const HEADER_LOAD: &str = "julia.header";
/// The root of the types of `!tbaa`. Julia tags one stack slot differently in a caller and its callee,
/// which inlining would expose, so these are not kept.
pub(super) const ALIAS_ROOT: &str = "jtbaa";

/// The address space in which an aggregate is passed.
const DERIVED: u32 = 11;
/// The address space of references, until Julia has lowered its garbage collection.
const TRACKED: u32 = 10;

/// Whether Julia has compiled `function`.
pub(super) fn has_compiled<V: Val>(function: V) -> bool {
    function.text_attribute("julia.fsig").is_some()
}

/// Whether a store of the type `ty` with the `!tbaa` `tag` is one of a reference into an object.
pub(super) fn stores_reference(ty: impl Ty, tag: Option<Metadata>) -> bool {
    match ty.address_space() {
        // Raw pointers reach only the memory that has the type `jtbaa_data`.
        Some(0) => accessed(tag).is_some_and(|name| name.starts_with(ALIAS_ROOT) && name != "jtbaa_data"),
        space => space == Some(TRACKED),
    }
}

/// The attribute for a load of `function` through `ptr` with the `!tbaa` `tag`, if it reads what an object of the host
/// may lack on the device.
pub(super) fn load_mark<V: Val>(function: Option<V>, ptr: V, tag: Option<Metadata>) -> Option<&'static str> {
    match &*accessed(tag)? {
        "jtbaa_tag" => Some(HEADER_LOAD),
        "jtbaa_const" => is_third_word(function?, ptr).then_some(SYMBOL_HASH),
        _ => None,
    }
}

/// Whether `ptr` is made as that to a symbol's hash is. Julia reaches the fields of all other objects by bytes.
fn is_third_word<V: Val>(function: V, ptr: V) -> bool {
    let is = |value: V, opcode| value.kind() == ValKind::Instruction && value.opcode() == opcode;
    if !is(ptr, Opcode::GetElementPtr)
        || !matches!(ptr.source_type().kind(), TyKind::Int(64))
        || ptr.operand_count() != 2
        || ptr.operand(1).as_u64() != Some(2)
    {
        return false;
    }
    let object = ptr.operand(0);
    match object.ty().address_space() {
        Some(DERIVED) => {
            is(object, Opcode::AddrSpaceCast) && object.operand(0).ty().address_space() == Some(TRACKED)
        }
        // Optimized output has no address spaces left. A tuple that is passed by its address has a size.
        Some(0) => match function.params().position(|param| param == object) {
            Some(position) => function.attribute(Place::Param(position), "dereferenceable").is_none(),
            None => is(object, Opcode::Load),
        },
        _ => false,
    }
}

/// The name of the type that a `!tbaa` tag says is accessed.
fn accessed<'a>(tag: Option<Metadata>) -> Option<Cow<'a, str>> {
    tag?.operand(1)?.operand(0)?.text()
}

/// Whether the parameter of `function` at `position` holds the host's task.
pub(super) fn is_task<V: Val>(function: V, position: usize) -> bool {
    function.attribute(Place::Param(position), "swiftself").is_some()
}

/// The layout of the aggregate whose address the parameter at `position`, of type `ty`, is.
pub(super) fn aggregate<V: Val>(function: V, position: usize, ty: V::Ty) -> Option<ByValue> {
    let number = |name| function.attribute(Place::Param(position), name).map(|it| it.number());
    let size = number("dereferenceable")?;
    let is_aggregate = match ty.address_space()? {
        // Optimized output has no address spaces left, but the task parameter gives it away.
        0 => is_task(function, 0) && function.is_only_read(position),
        space => space == DERIVED,
    };
    is_aggregate.then(|| ByValue { size, align: number("align").unwrap_or(1) })
}

/// The name of a subprogram, without the semicolon that ends that of an inlined function.
pub(super) fn function_name(name: &str) -> &str {
    name.trim_end_matches(';')
}
