//! Ops that make and compare addresses without touching memory.

use kopt_ir::accept::{Any, I1, I64};
use kopt_ir::props::Symbol;
use kopt_ir::{
    Attr, Body, Builder, Canonicalize, Fold, Ident, Op, Result, Scope, Traits, Type, Value, VerifySymbols, op,
};

use super::{Global, Ptr, Space, without_cast};
use crate::arith::IntPredicate;
use crate::func;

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
#[implements(VerifySymbols)]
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
#[implements(Fold, Canonicalize)]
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
#[implements(Fold, Canonicalize)]
pub struct Cast {
    ptr: Operand<Ptr>,
    result: Output<Ptr>,
}

/// An address as a number. Global and generic pointers to one byte give the same number.
#[op("mem.to_int")]
#[format("$ptr attr-dict `:` type($ptr)")]
#[traits(PURE)]
#[implements(Fold, Canonicalize)]
pub struct ToInt {
    ptr: Operand<Ptr>,
    #[fixed]
    result: Output<I64>,
}

/// A number as an address; it undoes `mem.to_int` of the same space. Of a workgroup address, the low 32 bits
/// are enough.
#[op("mem.from_int")]
#[format("$address attr-dict `:` type($result)")]
#[traits(PURE)]
#[implements(Fold, Canonicalize)]
pub struct FromInt {
    address: Operand<I64>,
    result: Output<Ptr>,
}

/// Compares addresses as numbers.
#[op("mem.compare")]
#[format("$predicate `,` $lhs `,` $rhs attr-dict `:` type($lhs)")]
#[traits(PURE)]
#[implements(Fold, Canonicalize)]
pub struct Compare {
    predicate: Property<IntPredicate>,
    lhs: Operand<Ptr>,
    #[same_type(lhs)]
    rhs: Operand<Ptr>,
    #[fixed]
    result: Output<I1>,
}

/// Calls the function at an address. A call with variable arguments, which no function type fits, also
/// takes this form.
#[op("mem.call")]
#[format("$callee `(` $args `)` attr-dict `:` type($callee) `,` functional-type($args, $results)")]
#[traits(CALL, FORWARDS)]
pub struct CallIndirect {
    callee: Operand<Ptr>,
    args: Operands<Any>,
    results: Outputs<Any>,
}

/// The symbol that `op` calls, by name or through its constant address, and the arguments.
pub fn named_call(ir: &Body, op: Op) -> Option<(Ident, &[Value])> {
    if let Some(call) = ir.cast::<func::Call>(op) {
        return Some((call.callee(ir), call.args(ir)));
    }
    let call = ir.cast::<CallIndirect>(op)?;
    Some((ir.def::<AddressOf>(without_cast(ir, call.callee(ir)))?.symbol(ir), call.args(ir)))
}

impl VerifySymbols for AddressOf {
    fn verify_symbols(&self, ir: &Body, scope: &Scope) -> Result<()> {
        let name = self.symbol(ir);
        let space = scope.lookup(&[name]).and_then(|(module, op)| match module.cast::<Global>(op) {
            Some(global) => Some(global.space(module)),
            None => module.has(op, Traits::FUNCTION).then_some(Space::Generic),
        });
        match space {
            None => {
                Err(ir.error(*self, format!("names '{}', which is no global or function", name.as_str(ir))))
            }
            Some(space) if Space::of(ir, self.result(ir)) != Some(space) => Err(ir.error(
                *self,
                format!("must give a pointer into the space of its symbol, {}", space.keyword()),
            )),
            Some(_) => Ok(()),
        }
    }
}
