//! The dialect `dlti`. The importer reads a module's data layout; the other attributes are only carried.

use kopt_ir::text::{ParamSyntax, Parser, Printer};
use kopt_ir::{Attr, Body, Context, Dialect, Param, ParametricDef, Params, Result, Traits};
use rustc_hash::FxHashSet;

use super::llvm::LlvmType;

/// The dialect `dlti`.
pub(crate) static DIALECT: Dialect = Dialect {
    attrs: &[&ENTRY, &LAYOUT, &MAP, &SYSTEM, &DEVICE],
    opaque_attrs: &["function_pointer_alignment"],
    verify_attr: Some(verify_attr),
    ..Dialect::new("dlti", "Upstream's data layouts and target descriptions.", &[])
};

/// `#dlti.dl_entry<index, 32 : i32>`
static ENTRY: ParametricDef = ParametricDef::with_syntax(
    "dlti.dl_entry",
    "A key, which is a type or a string, and its value.",
    ParamSyntax { parse: parse_entry, print: print_entry },
);

/// The parameters of a table are its keys and values in turns.
const TABLE: ParamSyntax = ParamSyntax { parse: parse_table, print: print_table };

/// `#dlti.dl_spec<index = 32 : i32>`
static LAYOUT: ParametricDef = ParametricDef::with_syntax("dlti.dl_spec", "A data layout.", TABLE);
static MAP: ParametricDef = ParametricDef::with_syntax("dlti.map", "Any entries.", TABLE);
static DEVICE: ParametricDef =
    ParametricDef::with_syntax("dlti.target_device_spec", "The properties of a device.", TABLE);
static SYSTEM: ParametricDef = ParametricDef::with_syntax(
    "dlti.target_system_spec",
    "The properties of each device, by its name.",
    ParamSyntax { parse: parse_system, print: print_table },
);

fn verify_attr(ir: &Body, key: &str, value: Attr) -> Result<(), String> {
    let def =
        [&LAYOUT, &MAP, &SYSTEM].into_iter().find(|def| def.name == key).ok_or("is not one of 'dlti'")?;
    let table = value.as_dialect(ir, def).ok_or_else(|| format!("must be a '#{key}'"))?;
    if key == LAYOUT.name { verify_nested_layouts(ir, table) } else { Ok(()) }
}

/// A module within `outer` may lay out a type in its own way, but must agree with the named entries of `layout`.
fn verify_nested_layouts(outer: &Body, layout: &[Param]) -> Result<(), String> {
    let modules = outer.walk().filter(|&op| outer.has(op, Traits::SYMBOL_TABLE));
    for inner in modules.filter_map(|op| outer.body(op)) {
        for pair in layout_of(inner).chunks(2) {
            let differs = |other: &[Param]| other[0] == pair[0] && other[1] != pair[1];
            if let Some(name) = pair[0].attr().as_str(outer).filter(|_| layout.chunks(2).any(differs)) {
                return Err(format!("does not combine with that of a module within, whose '{name}' differs"));
            }
        }
        verify_nested_layouts(inner, layout)?;
    }
    Ok(())
}

fn layout_of(module: &Body) -> &[Param] {
    let spec = module.attr(module.root(), LAYOUT.name);
    spec.and_then(|spec| spec.as_dialect(module, &LAYOUT)).unwrap_or_default()
}

/// What the `dlti.dl_spec` of `module` says of byte order, sizes and alignments, as entries of LLVM's layout string.
pub(crate) fn layout_entries(module: &Body) -> Vec<String> {
    layout_of(module)
        .chunks(2)
        .filter_map(|pair| layout_entry(module, pair[0].attr(), pair[1].attr()))
        .collect()
}

fn layout_entry(cx: &Context, key: Attr, value: Attr) -> Option<String> {
    if key.as_str(cx) == Some("dlti.endianness") {
        return Some(if value.as_str(cx)? == "big" { "E" } else { "e" }.to_owned());
    }
    let ty = key.as_type(cx)?;
    let bits = |position| value.as_dense(cx)?.element(cx, position)?.to_u64();
    Some(match LlvmType::of(cx, ty) {
        Some(LlvmType::Pointer(space)) => format!("p{space}:{}:{}", bits(0)?, bits(1)?),
        _ if ty.is_float() => format!("f{}:{}", ty.scalar_width()?, bits(0)?),
        _ => format!("i{}:{}", ty.int_width()?, bits(0)?),
    })
}

fn parse_key(p: &mut Parser) -> Result<Param> {
    let loc = p.loc();
    let key = p.optional_attr()?.filter(|key| {
        key.as_type(p.cx()).is_some() || key.as_str(p.cx()).is_some_and(|name| !name.is_empty())
    });
    key.map(Param::Attr).ok_or_else(|| p.error("expected a type, or a string that is not empty").at(loc))
}

fn parse_pair(p: &mut Parser, separator: &str) -> Result<Params> {
    Ok(Params::from_buf([p.enclosed("", separator, parse_key)?, Param::Attr(p.attr()?)]))
}

fn parse_entry(p: &mut Parser) -> Result<Params> {
    p.enclosed("<", ">", |p| parse_pair(p, ","))
}

fn print_entry(p: &mut Printer, params: &[Param]) {
    p.list("<", ">", params, |p, param| p.attr(param.attr()));
}

fn parse_table(p: &mut Parser) -> Result<Params> {
    let cx = p.cx();
    let mut table = Params::new();
    let mut keys = FxHashSet::default();
    p.list("<", ">", |p| {
        let loc = p.loc();
        let pair = match p.at("#") {
            true => p.stripped_attr(&ENTRY)?.as_dialect(cx, &ENTRY).unwrap_or_default().into(),
            false => parse_pair(p, "=")?,
        };
        if !keys.insert(pair[0]) {
            return Err(p.error(format!("the key {} is repeated", pair[0].attr().display(cx))).at(loc));
        }
        table.extend(pair);
        Ok(())
    })?;
    Ok(table)
}

fn parse_system(p: &mut Parser) -> Result<Params> {
    let cx = p.cx();
    let loc = p.loc();
    let table = parse_table(p)?;
    let is_device = |pair: &[Param]| {
        pair[0].attr().as_str(cx).is_some() && pair[1].attr().as_dialect(cx, &DEVICE).is_some()
    };
    if !table.chunks(2).all(is_device) {
        return Err(p.error(format!("expected a name and a '#{}' for each device", DEVICE.name)).at(loc));
    }
    Ok(table)
}

fn print_table(p: &mut Printer, table: &[Param]) {
    p.list("<", ">", table.chunks(2), |p, pair| {
        p.attr(pair[0].attr());
        p.text(" = ");
        p.attr(pair[1].attr());
    });
}
