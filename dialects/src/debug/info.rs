//! Debug info: the functions and variables of the source.

use kopt_ir::accept::Any;
use kopt_ir::{Attr, Context, Ident, Loc, LocKind, Param, ParamDef, ParamKind, ParametricDef, op};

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

/// The parts of a `#debug.subprogram`.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Subprogram {
    /// The function's name in the source.
    pub name: Ident,
    /// Its symbol; may be empty.
    pub linkage: Ident,
    /// The file that defines it.
    pub file: Ident,
    /// The line where it starts.
    pub line: u32,
}

impl Subprogram {
    /// The attribute.
    pub fn attr(self, cx: &Context) -> Attr {
        let [name, linkage, file] = [self.name, self.linkage, self.file].map(Param::Text);
        Attr::dialect(cx, &SUBPROGRAM, &[name, linkage, file, Param::Int(self.line.into())])
    }

    /// The scope of `loc`, which is one frame.
    pub fn of(cx: &Context, loc: Loc) -> Option<Self> {
        let LocKind::Fused(_, Some(scope)) = *loc.kind(cx) else { return None };
        let &[name, linkage, file, line] = scope.as_dialect(cx, &SUBPROGRAM)? else { return None };
        Some(Self { name: name.text(), linkage: linkage.text(), file: file.text(), line: line.int() as u32 })
    }
}

/// `#debug.variable<"x", line = 3>`
pub static VARIABLE: ParametricDef = ParametricDef::new(
    "debug.variable",
    "A local variable of the source. The stack slot that holds one has it as its attribute `debug.variable`.",
    &[ParamDef::bare(ParamKind::Text), ParamDef::labelled("line", ParamKind::Int)],
);

/// The parts of a `#debug.variable`.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Variable {
    /// Its name in the source.
    pub name: Ident,
    /// The line that declares it.
    pub line: u32,
}

impl Variable {
    /// The name of a stack slot's attribute.
    pub const KEY: &str = "debug.variable";

    /// The attribute.
    pub fn attr(self, cx: &Context) -> Attr {
        Attr::dialect(cx, &VARIABLE, &[Param::Text(self.name), Param::Int(self.line.into())])
    }
}

/// Says that a variable holds `value` from here on. It counts as dead code, so it never changes what
/// an optimization does.
///
/// ```mlir
/// debug.value #debug.variable<"sum", line = 4> = %sum : f32
/// ```
#[op("debug.value")]
#[format("$variable `=` $value attr-dict `:` type($value)")]
#[traits(PURE)]
pub struct Value {
    value: Operand<Any>,
    variable: Property<Attr>,
}
