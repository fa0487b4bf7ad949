//! What ties code to its source: exceptions, assertions, code that cannot run, and scopes.

use kopt_ir::accept::{Any, I1};
use kopt_ir::{Dialect, Ident, ParamDef, ParamKind, ParametricDef, op, ops};

/// The `debug` dialect.
pub static DIALECT: Dialect = Dialect {
    attrs: &[&SUBPROGRAM],
    ..Dialect::new(
        "debug",
        "Exceptions, assertions and debug info.",
        &[ops![Throw, Assert, Assume, Unsupported]],
    )
};

/// `#debug.subprogram<"name", linkage = "_Z4name", file = "a.cu", line = 3>`
pub static SUBPROGRAM: ParametricDef = ParametricDef {
    scope_name: Some(0),
    ..ParametricDef::new(
        "debug.subprogram",
        "A function of the source. It is the scope of a location, as in `fused<#scope>[\"a.cu\":4:1]`; \
         a function whose own location has one has that subprogram.",
        &[
            ParamDef::bare(ParamKind::Text),
            ParamDef::labelled("linkage", ParamKind::Text),
            ParamDef::labelled("file", ParamKind::Text),
            ParamDef::labelled("line", ParamKind::Int),
        ],
    )
};

/// Raises an exception, which nothing catches: the launch stops its useful work, and the host reports
/// the first one with the op's source stack.
///
/// ```mlir
/// debug.throw "bounds" "the index is past the end"
/// ```
#[op("debug.throw")]
#[format("$kind $message attr-dict")]
#[traits(TERMINATOR)]
#[effects(other)]
pub struct Throw {
    /// The class of exception, such as `bounds`, `assertion` or `trap`.
    kind: Property<Ident>,
    /// What the source says about it; may be empty.
    message: Property<Ident>,
}

/// Raises an exception, as `debug.throw` does, unless `condition` holds.
#[op("debug.assert")]
#[format("$condition `,` $kind $message attr-dict")]
#[effects(other)]
pub struct Assert {
    condition: Operand<I1>,
    kind: Property<Ident>,
    message: Property<Ident>,
}

/// Promises that `condition` holds.
#[op("debug.assume")]
#[format("$condition attr-dict")]
#[effects(other)]
pub struct Assume {
    condition: Operand<I1>,
}

/// Stands for code that no device can run. If it outlasts optimization, the kernel is refused.
#[op("debug.unsupported")]
#[format("$cause $message `(` $inputs `)` attr-dict `:` functional-type($inputs, $results)")]
#[traits(FORWARDS)]
pub struct Unsupported {
    /// A stable name for the kind of problem, such as `dynamic-dispatch`.
    cause: Property<Ident>,
    /// What it is, in the user's words.
    message: Property<Ident>,
    /// What to try.
    #[default]
    help: Property<Option<Ident>>,
    inputs: Operands<Any>,
    results: Outputs<Any>,
}
