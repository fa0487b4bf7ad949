//! Ops that make and compare addresses without touching memory.

use kopt_ir::accept::{Any, I1, I64};
use kopt_ir::props::Symbol;
use kopt_ir::{Attr, Builder, Type, Value, op};

use super::{Ptr, Space};
use crate::arith::IntPredicate;

/// A literal address; 0 is null.
///
/// ```mlir
/// %null = mem.constant 0 : !mem.ptr<global>
/// ```
#[op("mem.constant")]
#[format("$address attr-dict `:` type($result)")]
#[traits(PURE, CONSTANT)]
pub struct Constant {
    address: Property<u64>,
    result: Output<Ptr>,
}

/// The address of a global, in its own space; or of a function, in the generic one.
///
/// ```mlir
/// %table = mem.address_of @table : !mem.ptr<constant>
/// ```
#[op("mem.address_of")]
#[format("$symbol attr-dict `:` type($result)")]
#[traits(PURE, CONSTANT)]
pub struct AddressOf {
    symbol: Property<Symbol>,
    result: Output<Ptr>,
}

pub(super) fn materialize(b: &mut Builder, value: Attr, ty: Type) -> Option<Value> {
    Space::of_type(b, ty)?;
    match value.as_symbol(b) {
        Some(&[name]) => Some(AddressOf::build(b, name, ty)),
        _ => value.as_int(b).map(|address| address.low_u64()).map(|address| Constant::build(b, address, ty)),
    }
}

/// The address `bytes` after `ptr`. With `inbounds` it is poison if it leaves the object of `ptr`.
///
/// ```mlir
/// %q = mem.offset inbounds %p, %bytes : !mem.ptr<global>
/// ```
#[op("mem.offset")]
#[format("(`inbounds` $inbounds^)? $ptr `,` $bytes attr-dict `:` type($ptr)")]
#[traits(PURE)]
pub struct Offset {
    ptr: Operand<Ptr>,
    bytes: Operand<I64>,
    inbounds: Property<bool>,
    #[same_type(ptr)]
    result: Output<Ptr>,
}

/// The same byte, seen from another address space. Null stays null.
#[op("mem.cast")]
#[format("$ptr attr-dict `:` type($ptr) `to` type($result)")]
#[traits(PURE)]
pub struct Cast {
    ptr: Operand<Ptr>,
    result: Output<Ptr>,
}

/// An address as a number. Global and generic pointers to one byte give the same number.
#[op("mem.to_int")]
#[format("$ptr attr-dict `:` type($ptr)")]
#[traits(PURE)]
pub struct ToInt {
    ptr: Operand<Ptr>,
    #[fixed]
    result: Output<I64>,
}

/// A number as an address; it undoes `mem.to_int` of the same space.
#[op("mem.from_int")]
#[format("$address attr-dict `:` type($result)")]
#[traits(PURE)]
pub struct FromInt {
    address: Operand<I64>,
    result: Output<Ptr>,
}

/// Compares addresses as numbers.
#[op("mem.compare")]
#[format("$predicate `,` $lhs `,` $rhs attr-dict `:` type($lhs)")]
#[traits(PURE)]
pub struct Compare {
    predicate: Property<IntPredicate>,
    lhs: Operand<Ptr>,
    #[same_type(lhs)]
    rhs: Operand<Ptr>,
    #[fixed]
    result: Output<I1>,
}

/// Calls the function at an address.
#[op("mem.call")]
#[format("$callee `(` $args `)` attr-dict `:` type($callee) `,` functional-type($args, $results)")]
#[traits(CALL, FORWARDS)]
pub struct CallIndirect {
    callee: Operand<Ptr>,
    args: Operands<Any>,
    results: Outputs<Any>,
}
