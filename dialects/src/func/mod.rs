//! Functions and calls.

use kopt_ir::accept::{Any, Function};
use kopt_ir::props::{Array, Symbol, SymbolName};
use kopt_ir::{Dialect, Ident, Type, op, ops};

/// The `func` dialect.
pub static DIALECT: Dialect = Dialect {
    constant: Some(|b, value, ty| match value.as_symbol(b) {
        Some(&[name]) if ty.as_function(b).is_some() => Some(Constant::build(b, name, ty)),
        _ => None,
    }),
    ..Dialect::new(
        "func",
        "Functions and calls, as in upstream MLIR.",
        &[ops![Func, Return, Call, CallIndirect, Constant]],
    )
};

/// A function; without blocks, a declaration. With the attribute `gpu.kernel` it is a kernel.
#[op("func.func")]
#[traits(ISOLATED, SYMBOL, FUNCTION, STACK_SCOPE)]
pub struct Func {
    sym_name: Property<SymbolName>,
    function_type: Property<Type>,
    #[default]
    sym_visibility: Property<Option<Ident>>,
    #[default]
    arg_attrs: Property<Option<Array>>,
    #[default]
    res_attrs: Property<Option<Array>>,
    #[default]
    no_inline: Property<bool>,
    body: Region,
}

/// Leaves a function with its results.
#[op("func.return")]
#[format("attr-dict ($values^ `:` type($values))?")]
#[traits(RETURN, PURE, FORWARDS)]
#[parent("func.func")]
pub struct Return {
    values: Operands<Any>,
}

/// Calls a function of the same module.
#[op("func.call")]
#[format("$callee `(` $args `)` attr-dict `:` functional-type($args, $results)")]
#[traits(CALL, FORWARDS)]
pub struct Call {
    callee: Property<Symbol>,
    args: Operands<Any>,
    results: Outputs<Any>,
    #[default]
    arg_attrs: Property<Option<Array>>,
    #[default]
    res_attrs: Property<Option<Array>>,
    #[default]
    no_inline: Property<bool>,
}

/// Calls a value of function type.
#[op("func.call_indirect")]
#[traits(CALL)]
pub struct CallIndirect {
    callee: Operand<Function>,
    args: Operands<Any>,
    results: Outputs<Any>,
    #[default]
    arg_attrs: Property<Option<Array>>,
    #[default]
    res_attrs: Property<Option<Array>>,
}

/// A function as a value.
#[op("func.constant")]
#[format("attr-dict $value `:` type($result)")]
#[traits(PURE, CONSTANT)]
pub struct Constant {
    value: Property<Symbol>,
    result: Output<Any>,
}
