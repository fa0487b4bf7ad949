//! The attributes by which upstream's SPIR-V back end knows a kernel and its device. There are no ops.

mod capabilities;

use kopt_ir::text::{ParamSyntax, Parser, Printer};
use kopt_ir::{
    Attr, Body, Context, Dialect, Op, Param, ParamDef, ParamKind, ParametricDef, Params, Result, Type,
};

use self::capabilities::is_capability;

/// The `spirv` dialect.
pub static DIALECT: Dialect = Dialect {
    attrs: &[&ENTRY_POINT_ABI, &INTERFACE_VAR_ABI, &TARGET_ENV, &VCE, &RESOURCE_LIMITS, &STORAGE_CLASS],
    opaque_attrs: &["coop_matrix_props"],
    verify_attr: Some(verify_attr),
    ..Dialect::new(
        "spirv",
        "Attributes that describe a kernel and its device to upstream's SPIR-V back end.",
        &[],
    )
};

/// Each of these attributes stands under its own name.
fn verify_attr(cx: &Body, key: &str, value: Attr) -> Result<(), String> {
    const DECORATION: &str = "spirv.decoration";
    match [&ENTRY_POINT_ABI, &INTERFACE_VAR_ABI, &TARGET_ENV].into_iter().find(|def| def.name == key) {
        Some(def) if value.as_dialect(cx, def).is_none() => Err(format!("must be a #{key}")),
        None if key != DECORATION => Err("is none of the 'spirv' dialect".into()),
        _ => Ok(()),
    }
}

/// Only the binding of a scalar parameter of the function `op`, which has the type `ty`, may name a storage class.
pub(crate) fn verify_bindings(ir: &Body, op: Op, ty: Type) -> Result<()> {
    for (position, input) in ty.as_function(ir).into_iter().flat_map(|ty| &ty.inputs).enumerate() {
        let binding = ir.arg_attr(op, position, INTERFACE_VAR_ABI.name);
        let has_class =
            binding.and_then(|it| it.as_dialect(ir, &INTERFACE_VAR_ABI)).is_some_and(|it| it.len() > 1);
        if has_class && input.scalar_width().is_none() {
            return Err(ir.error(op, "can give a storage class only to a parameter that is a scalar"));
        }
    }
    Ok(())
}

static INTERFACE_VAR_ABI: ParametricDef = ParametricDef::with_syntax(
    "spirv.interface_var_abi",
    "The descriptor set and the binding of a parameter, and perhaps its storage class. kopt binds parameters itself.",
    ParamSyntax { parse: parse_binding, print: print_words },
);

static ENTRY_POINT_ABI: ParametricDef = ParametricDef::with_syntax(
    "spirv.entry_point_abi",
    "The workgroup size and the subgroup size of a kernel.",
    ParamSyntax { parse: |p| parse_fields(p, ABI_FIELDS), print: print_fields },
);

const ABI_FIELDS: &[&str] = &["workgroup_size", "subgroup_size", "target_width"];

static RESOURCE_LIMITS: ParametricDef = ParametricDef::with_syntax(
    "spirv.resource_limits",
    "The limits of a device.",
    ParamSyntax { parse: |p| parse_fields(p, LIMITS), print: print_fields },
);

const LIMITS: &[&str] = &[
    "max_compute_shared_memory_size",
    "max_compute_workgroup_invocations",
    "max_compute_workgroup_size",
    "subgroup_size",
    "min_subgroup_size",
    "max_subgroup_size",
    "cooperative_matrix_properties_khr",
    "cooperative_matrix_properties_nv",
];

static VCE: ParametricDef = ParametricDef::with_syntax(
    "spirv.vce",
    "A version of SPIR-V, a list of capabilities and a list of extensions.",
    ParamSyntax { parse: parse_vce, print: print_words },
);

static TARGET_ENV: ParametricDef = ParametricDef::with_syntax(
    "spirv.target_env",
    "A device: a `#spirv.vce`, perhaps its API and its vendor, and its `#spirv.resource_limits`.",
    ParamSyntax { parse: parse_target_env, print: print_words },
);

/// `#spirv.storage_class<Workgroup>`, the memory space of a memref.
pub static STORAGE_CLASS: ParametricDef = ParametricDef::new(
    "spirv.storage_class",
    "A kind of memory.",
    &[ParamDef::bare(ParamKind::Keyword(STORAGE_CLASSES))],
);

const STORAGE_CLASSES: &[&str] = &[
    "UniformConstant",
    "Input",
    "Uniform",
    "Output",
    "Workgroup",
    "CrossWorkgroup",
    "Private",
    "Function",
    "Generic",
    "PushConstant",
    "AtomicCounter",
    "Image",
    "StorageBuffer",
    "PhysicalStorageBuffer",
];

/// The name of the storage class that `attr` is.
pub fn storage_class(cx: &Context, attr: Attr) -> Option<&'static str> {
    Some(STORAGE_CLASSES[attr.as_dialect(cx, &STORAGE_CLASS)?[0].int() as usize])
}

/// The fields of a `#spirv.entry_point_abi`.
pub fn entry_point_abi(cx: &Context, attr: Attr) -> Option<&[Param]> {
    attr.as_dialect(cx, &ENTRY_POINT_ABI)
}

/// The subgroup size that a `#spirv.target_env` names, or else the only one in its range.
pub fn subgroup_size(cx: &Context, target_env: Attr) -> Option<i64> {
    let limits = target_env.as_dialect(cx, &TARGET_ENV)?.last()?.attr().as_dialect(cx, &RESOURCE_LIMITS)?;
    let limit = |name| field(cx, limits, name)?.as_i64(cx);
    limit("subgroup_size")
        .or(limit("min_subgroup_size").filter(|&least| limit("max_subgroup_size") == Some(least)))
}

/// The value of the field `name` among `fields`.
pub fn field(cx: &Context, fields: &[Param], name: &str) -> Option<Attr> {
    fields.chunks(2).find(|field| field[0].text().as_str(cx) == name).map(|field| field[1].attr())
}

/// `<name = value, ...>`, as each name and its value in the order of `names`.
fn parse_fields(p: &mut Parser, names: &[&str]) -> Result<Params> {
    let mut values = vec![None; names.len()];
    p.list("<", ">", |p| {
        let field = p.keyword_of(names)?;
        p.expect("=")?;
        match values[field].replace(parse_value(p, names[field])?) {
            Some(_) => Err(p.error(format!("'{}' is given twice", names[field]))),
            None => Ok(()),
        }
    })?;
    let field =
        |(name, value): (&&str, Option<Attr>)| Some([Param::Text(p.cx().ident(name)), Param::Attr(value?)]);
    Ok(names.iter().zip(values).filter_map(field).flatten().collect())
}

fn parse_value(p: &mut Parser, name: &str) -> Result<Attr> {
    let value = p.attr()?;
    if name.starts_with("cooperative_matrix") {
        return Ok(value);
    }
    let numbers = if name.ends_with("workgroup_size") { value.as_array(p.cx()) } else { Some(&[value][..]) };
    match numbers.and_then(|numbers| crate::lists::integers(p.cx(), numbers)) {
        Some(_) => Ok(value),
        None => Err(p.error(format!("'{name}' cannot be {}", value.display(p.cx())))),
    }
}

fn print_fields(p: &mut Printer, fields: &[Param]) {
    p.list("<", ">", fields.chunks(2), |p, field| {
        let name = field[0].text().as_str(p.cx());
        p.display(format_args!("{name} = "));
        p.attr_without_type(field[1].attr());
    });
}

/// `<(0, 1), Uniform>`
fn parse_binding(p: &mut Parser) -> Result<Params> {
    p.expect("<")?;
    let set = p.enclosed("(", ",", Parser::integer)?;
    let binding = p.enclosed("", ")", Parser::integer)?;
    let mut parts = vec![format!("({set}, {binding})")];
    if p.eat(",") {
        parts.push(STORAGE_CLASSES[p.keyword_of(STORAGE_CLASSES)?].into());
    }
    p.expect(">")?;
    Ok(parts.iter().map(|part| Param::Text(p.cx().ident(part))).collect())
}

/// `<v1.3, [Shader], [SPV_KHR_8bit_storage]>`, as the text of each part.
fn parse_vce(p: &mut Parser) -> Result<Params> {
    const VERSIONS: [&str; 7] = ["v1.0", "v1.1", "v1.2", "v1.3", "v1.4", "v1.5", "v1.6"];
    p.expect("<")?;
    let mut parts = vec![VERSIONS[p.keyword_of(&VERSIONS)?].to_owned()];
    for is_extension in [false, true] {
        let mut names = Vec::new();
        p.expect(",")?;
        p.list("[", "]", |p| match p.keyword()? {
            name if (if is_extension { name.starts_with("SPV_") } else { is_capability(name) }) => {
                names.push(name.to_owned());
                Ok(())
            }
            name => Err(
                p.error(format!("'{name}' is no {}", if is_extension { "extension" } else { "capability" }))
            ),
        })?;
        parts.push(format!("[{}]", names.join(", ")));
    }
    p.expect(">")?;
    Ok(parts.iter().map(|part| Param::Text(p.cx().ident(part))).collect())
}

/// `<#spirv.vce<...>, api=Vulkan, NVIDIA:DiscreteGPU:7, #spirv.resource_limits<...>>`
fn parse_target_env(p: &mut Parser) -> Result<Params> {
    const APIS: [&str; 5] = ["Metal", "OpenCL", "Vulkan", "WebGPU", "Unknown"];
    const VENDORS: [&str; 9] =
        ["AMD", "Apple", "ARM", "Imagination", "Intel", "NVIDIA", "Qualcomm", "SwiftShader", "Unknown"];
    const DEVICES: [&str; 5] = ["CPU", "DiscreteGPU", "IntegratedGPU", "Other", "Unknown"];
    let cx = p.cx();
    let part = |p: &mut Parser, def: &ParametricDef| match p.attr()? {
        attr if attr.as_dialect(cx, def).is_some() => Ok(Param::Attr(attr)),
        _ => Err(p.error(format!("expected a #{}", def.name))),
    };
    let mut params = Params::from_elem(p.enclosed("<", ",", |p| part(p, &VCE))?, 1);
    if p.eat("api") {
        let api = APIS[p.enclosed("=", ",", |p| p.keyword_of(&APIS))?];
        params.extend((api != "Unknown").then(|| Param::Text(cx.ident(&format!("api={api}")))));
    }
    if !p.at("#") {
        let mut device = VENDORS[p.keyword_of(&VENDORS)?].to_owned();
        if p.eat(":") {
            device = format!("{device}:{}", DEVICES[p.keyword_of(&DEVICES)?]);
        }
        if p.eat(":") {
            device = format!("{device}:{}", p.integer()?);
        }
        p.expect(",")?;
        params.push(Param::Text(cx.ident(&device)));
    }
    params.push(p.enclosed("", ">", |p| part(p, &RESOURCE_LIMITS))?);
    Ok(params)
}

fn print_words(p: &mut Printer, params: &[Param]) {
    p.list("<", ">", params, |p, &param| match param {
        Param::Text(words) => p.text(words.as_str(p.cx())),
        _ => p.attr(param.attr()),
    });
}
