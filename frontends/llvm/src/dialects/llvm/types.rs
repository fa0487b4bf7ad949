//! LLVM's types. Inside one another they are written without `!llvm.`.

use kopt_ir::text::{ParamSyntax, Parser, Printer};
use kopt_ir::{Context, Param, ParametricDef, Params, Result, Type, TypeKind, constraints};

/// Types nest no deeper than this without their prefix, which the parser's own limit counts.
const MAX_DEPTH: usize = 64;

/// `!llvm.ptr` or `!llvm.ptr<3>`
pub static PTR: ParametricDef = ParametricDef::with_syntax(
    "llvm.ptr",
    "A pointer, with the number of its address space.",
    ParamSyntax { parse: parse_pointer, print: print_pointer },
);

/// `!llvm.struct<"name", packed (i8, f32)>`
pub static STRUCT: ParametricDef = ParametricDef::with_syntax(
    "llvm.struct",
    "A list of fields, perhaps with a name, and perhaps without padding.",
    ParamSyntax { parse: |p| parse_struct(p, 0), print: print_struct },
);

/// `!llvm.array<4 x f32>`
pub static ARRAY: ParametricDef = ParametricDef::with_syntax(
    "llvm.array",
    "So many elements of one type.",
    ParamSyntax { parse: |p| parse_array(p, 0), print: print_array },
);

/// `!llvm.func<i32 (ptr, ...)>`
pub static FUNCTION: ParametricDef = ParametricDef::with_syntax(
    "llvm.func",
    "The result and the parameters of a function.",
    ParamSyntax { parse: |p| parse_function(p, 0), print: print_function },
);

/// `!llvm.void`
pub static VOID: ParametricDef =
    ParametricDef::new("llvm.void", "The result of a function that has none.", &[]);
/// `!llvm.token`
pub static TOKEN: ParametricDef = ParametricDef::new("llvm.token", "Ties one intrinsic to another.", &[]);
/// `!llvm.metadata`
pub static METADATA: ParametricDef = ParametricDef::new("llvm.metadata", "Metadata, as an argument.", &[]);

/// `!llvm.label`
static LABEL: ParametricDef = ParametricDef::new("llvm.label", "A block. No op takes one.", &[]);
/// `!llvm.ppc_fp128`
static PPC_FLOAT: ParametricDef =
    ParametricDef::new("llvm.ppc_fp128", "A pair of `f64`. No op takes one.", &[]);
/// `!llvm.x86_amx`
static AMX: ParametricDef =
    ParametricDef::new("llvm.x86_amx", "A tile register of x86. No op takes one.", &[]);
/// `!llvm.target<"spirv.Image", void, 1>`
static TARGET: ParametricDef = ParametricDef::with_syntax(
    "llvm.target",
    "A type of one back end: its name, types and numbers. Only those of SPIR-V have values, and no kernel can use one.",
    ParamSyntax { parse: |p| parse_target(p, 0), print: print_target },
);

pub(super) static TYPES: &[&ParametricDef] =
    &[&PTR, &STRUCT, &ARRAY, &FUNCTION, &VOID, &TOKEN, &METADATA, &LABEL, &PPC_FLOAT, &AMX, &TARGET];

/// The forms of a struct, which is its first parameter. Its name is the second, and empty if it has none.
const PLAIN: i64 = 0;
const PACKED: i64 = 1;
const OPAQUE: i64 = 2;

/// The parts of one of these types.
#[derive(Clone, Copy)]
pub enum LlvmType<'a> {
    /// With its address space.
    Pointer(u32),
    /// With its fields, and whether it is packed.
    Struct(&'a [Param], bool),
    /// With its elements' type and number.
    Array(Type, u64),
    /// With its result, its parameters, and whether more arguments may follow.
    Function(Type, &'a [Param], bool),
    /// A type of the SPIR-V back end, such as an image.
    Spirv,
    /// `void`, a token, metadata, or a type that no op takes.
    Nothing,
}

impl<'a> LlvmType<'a> {
    /// The parts of `ty`, if it is of this dialect.
    pub fn of(cx: &'a Context, ty: Type) -> Option<Self> {
        let TypeKind::Dialect(instance) = ty.kind(cx) else { return None };
        let params = &instance.params[..];
        Some(match instance.def.name.strip_prefix("llvm.")? {
            "ptr" => Self::Pointer(params[0].int() as u32),
            "struct" => Self::Struct(&params[2..], params[0].int() == PACKED),
            "array" => Self::Array(params[1].ty(), params[0].int() as u64),
            "func" => Self::Function(params[1].ty(), &params[2..], params[0].int() != 0),
            "target" if params[0].text().as_str(cx).starts_with("spirv.") => Self::Spirv,
            _ => Self::Nothing,
        })
    }
}

/// The type of pointers into the address space `space`.
pub fn pointer(cx: &Context, space: u32) -> Type {
    Type::dialect(cx, &PTR, &[Param::Int(space.into())])
}

/// `!llvm.void`
pub fn void(cx: &Context) -> Type {
    Type::dialect(cx, &VOID, &[])
}

/// The struct of these fields, without a name.
pub fn literal_struct(cx: &Context, fields: &[Type]) -> Type {
    let head = [Param::Int(PLAIN), Param::Text(cx.ident(""))];
    Type::dialect(
        cx,
        &STRUCT,
        &head.into_iter().chain(fields.iter().copied().map(Param::Type)).collect::<Params>(),
    )
}

/// The array of `length` elements.
pub fn array(cx: &Context, length: usize, element: Type) -> Type {
    Type::dialect(cx, &ARRAY, &[Param::Int(length as i64), Param::Type(element)])
}

/// The type of a function with this result, or with none.
pub fn function(cx: &Context, result: Option<Type>, inputs: &[Type], is_variadic: bool) -> Type {
    let head = [Param::Int(is_variadic.into()), Param::Type(result.unwrap_or_else(|| void(cx)))];
    Type::dialect(
        cx,
        &FUNCTION,
        &head.into_iter().chain(inputs.iter().copied().map(Param::Type)).collect::<Params>(),
    )
}

/// The address space of a pointer, or of the lanes of a vector of them.
pub fn address_space(cx: &Context, ty: Type) -> Option<u32> {
    Some(lane(cx, ty).as_dialect(cx, &PTR)?[0].int() as u32)
}

/// The lane of a one-dimensional vector, or else `ty` itself.
pub fn lane(cx: &Context, ty: Type) -> Type {
    ty.lanes(cx).and_then(|_| ty.element(cx)).unwrap_or(ty)
}

/// The type of the part of the struct or array `ty` at `position`.
pub fn part(cx: &Context, ty: Type, position: i64) -> Option<Type> {
    match LlvmType::of(cx, ty)? {
        LlvmType::Struct(fields, _) => Some(fields.get(usize::try_from(position).ok()?)?.ty()),
        LlvmType::Array(element, length) => (u64::try_from(position).ok()? < length).then_some(element),
        _ => None,
    }
}

/// Whether LLVM has values of the type `ty` in memory.
pub fn is_sized(cx: &Context, ty: Type) -> bool {
    let ty = lane(cx, ty);
    ty.is_int()
        || ty.is_float()
        || matches!(
            LlvmType::of(cx, ty),
            Some(LlvmType::Pointer(_) | LlvmType::Struct(..) | LlvmType::Array(..))
        )
}

/// Whether LLVM has values of the type `ty`.
pub fn is_value(cx: &Context, ty: Type) -> bool {
    is_sized(cx, ty)
        || matches!(LlvmType::of(cx, ty), Some(LlvmType::Spirv))
        || ty.as_dialect(cx, &TOKEN).or(ty.as_dialect(cx, &METADATA)).is_some()
}

constraints! {
    pub AnyValue "an LLVM dialect-compatible type" = is_value;
    pub Stored "an LLVM type with a size" = is_sized;
    pub Ints "a signless integer or a vector of those" = |cx, ty| lane(cx, ty).is_int();
    pub Floats "a float or a vector of those" = |cx, ty| lane(cx, ty).is_float();
    pub Bools "i1 or a vector of i1" = |cx, ty| lane(cx, ty) == Type::I1;
    pub Pointer "an LLVM pointer" = |cx, ty| ty.as_dialect(cx, &PTR).is_some();
    pub Pointers "an LLVM pointer or a vector of those" = |cx, ty| address_space(cx, ty).is_some();
    pub Lanes "a one-dimensional vector" = |cx, ty| ty.lanes(cx).is_some() && is_sized(cx, ty);
}

fn parse_nested(p: &mut Parser, depth: usize) -> Result<Type> {
    if depth >= MAX_DEPTH {
        return Err(p.error(format!("LLVM types may nest at most {MAX_DEPTH} deep")));
    }
    let Some(def) = TYPES.iter().find(|def| p.eat(def.mnemonic())) else { return p.ty() };
    let params = match def.name {
        "llvm.struct" => parse_struct(p, depth + 1),
        "llvm.array" => parse_array(p, depth + 1),
        "llvm.func" => parse_function(p, depth + 1),
        "llvm.target" => parse_target(p, depth + 1),
        _ => p.params(def),
    }?;
    Ok(Type::dialect(p.cx(), def, &params))
}

/// A nested type that `is_allowed` as `what`.
fn parse_part(
    p: &mut Parser,
    depth: usize,
    what: &str,
    is_allowed: fn(&Context, Type) -> bool,
) -> Result<Param> {
    let loc = p.loc();
    let ty = parse_nested(p, depth)?;
    if !is_allowed(p.cx(), ty) {
        return Err(p.error(format!("invalid {what} type: '{}'", ty.display(p.cx()))).at(loc));
    }
    Ok(Param::Type(ty))
}

fn print_nested(p: &mut Printer, ty: Type) {
    match ty.kind(p.cx()) {
        TypeKind::Dialect(instance) if instance.def.name.starts_with("llvm.") => {
            p.text(instance.def.mnemonic());
            p.params(instance);
        }
        _ => p.ty(ty),
    }
}

fn parse_pointer(p: &mut Parser) -> Result<Params> {
    let loc = p.loc();
    let space = if p.at("<") { p.enclosed("<", ">", Parser::integer)? } else { 0 };
    if !(0..1 << 24).contains(&space) {
        return Err(p.error("an address space is a number of 24 bits").at(loc));
    }
    Ok(Params::from_slice(&[Param::Int(space)]))
}

fn print_pointer(p: &mut Printer, params: &[Param]) {
    if params[0].int() != 0 {
        p.list("<", ">", [params[0].int()], Printer::integer);
    }
}

fn parse_struct(p: &mut Parser, depth: usize) -> Result<Params> {
    p.enclosed("<", ">", |p| {
        let is_named = p.at("\"");
        let name = if is_named { p.enclosed("", ",", Parser::string)? } else { p.cx().ident("") };
        let form = match is_named && p.eat("opaque") {
            true => OPAQUE,
            false if p.eat("packed") => PACKED,
            false => PLAIN,
        };
        let mut params = Params::from_slice(&[Param::Int(form), Param::Text(name)]);
        if form != OPAQUE {
            p.list("(", ")", |p| {
                parse_part(p, depth, "struct element", is_sized).map(|field| params.push(field))
            })?;
        }
        if is_named {
            p.identify(&STRUCT, name, &params)?;
        }
        Ok(params)
    })
}

fn print_struct(p: &mut Printer, params: &[Param]) {
    p.text("<");
    let name = params[1].text().as_str(p.cx());
    if !name.is_empty() || params[0].int() == OPAQUE {
        p.string(name);
        p.text(", ");
    }
    match params[0].int() {
        OPAQUE => p.text("opaque"),
        form => {
            let open = if form == PACKED { "packed (" } else { "(" };
            p.list(open, ")", &params[2..], |p, field| print_nested(p, field.ty()));
        }
    }
    p.text(">");
}

fn parse_array(p: &mut Parser, depth: usize) -> Result<Params> {
    p.enclosed("<", ">", |p| match p.shape()?[..] {
        [length] if length >= 0 => {
            Ok(Params::from_slice(&[Param::Int(length), parse_part(p, depth, "array element", is_sized)?]))
        }
        _ => Err(p.expected("the length of the array, and 'x'")),
    })
}

fn print_array(p: &mut Printer, params: &[Param]) {
    p.display(format_args!("<{} x ", params[0].int()));
    print_nested(p, params[1].ty());
    p.text(">");
}

fn parse_target(p: &mut Parser, depth: usize) -> Result<Params> {
    p.enclosed("<", ">", |p| {
        let mut params = Params::from_slice(&[Param::Text(p.string()?)]);
        while p.eat(",") {
            let is_number = p.at_number() || matches!(params.last(), Some(Param::Int(_)));
            params.push(if is_number {
                Param::Int(p.integer()?)
            } else {
                Param::Type(parse_nested(p, depth)?)
            });
        }
        Ok(params)
    })
}

fn print_target(p: &mut Printer, params: &[Param]) {
    p.list("<", ">", params, |p, &param| match param {
        Param::Text(name) => p.string(name.as_str(p.cx())),
        Param::Type(ty) => p.ty(ty),
        _ => p.integer(param.int()),
    });
}

/// Only an `llvm.func` needs its parameters to be of LLVM's types.
fn is_argument(cx: &Context, ty: Type) -> bool {
    ty != void(cx) && ty.as_dialect(cx, &FUNCTION).is_none()
}

fn parse_function(p: &mut Parser, depth: usize) -> Result<Params> {
    p.enclosed("<", ">", |p| {
        let result =
            parse_part(p, depth, "function result", |cx, ty| ty.as_dialect(cx, &FUNCTION).is_none())?;
        let mut params = Params::from_slice(&[Param::Int(0), result]);
        p.list("(", ")", |p| {
            if params[0].int() != 0 {
                return Err(p.expected("')' after '...'"));
            } else if p.eat("...") {
                params[0] = Param::Int(1);
            } else {
                params.push(parse_part(p, depth, "function argument", is_argument)?);
            }
            Ok(())
        })?;
        Ok(params)
    })
}

fn print_function(p: &mut Printer, params: &[Param]) {
    p.text("<");
    print_nested(p, params[1].ty());
    let inputs = params[2..].iter().map(Some).chain((params[0].int() != 0).then_some(None));
    p.list(" (", ")>", inputs, |p, input| match input {
        Some(input) => print_nested(p, input.ty()),
        None => p.text("..."),
    });
}
