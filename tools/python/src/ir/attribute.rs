//! Attributes and types, which cross to Python as text and plain values.

use kopt::ir::{Attr, AttrKind, Body, Context, Type};
use pyo3::prelude::*;

use super::handle::{Refusal, Result};

/// The arguments of `kopt.ir.Attribute._make`: the text, the type and the value.
#[derive(IntoPyObject)]
pub(crate) struct Described(String, Option<String>, Option<Plain>);

#[derive(IntoPyObject)]
enum Plain {
    Bool(bool),
    Int(i64),
    Float(f64),
    Text(String),
    Integers(Vec<i64>),
    List(Vec<Option<Plain>>),
    Dict(std::collections::BTreeMap<String, Option<Plain>>),
}

pub(super) fn describe(cx: &Context, attr: Attr) -> Described {
    Described(attr.to_text(cx), attr.ty(cx).map(|ty| ty.display(cx)), plain(cx, attr))
}

fn plain(cx: &Context, attr: Attr) -> Option<Plain> {
    Some(match attr.kind(cx) {
        AttrKind::Unit => Plain::Bool(true),
        AttrKind::Int(Type::I1, _) => Plain::Bool(attr.as_i64(cx)? != 0),
        AttrKind::Int(..) => Plain::Int(attr.as_i64(cx)?),
        &AttrKind::Float(ty, bits) => Plain::Float(match ty {
            Type::F16 => half::f16::from_bits(bits as u16).to_f64(),
            Type::BF16 => half::bf16::from_bits(bits as u16).to_f64(),
            Type::F32 => f32::from_bits(bits as u32).into(),
            Type::F64 => f64::from_bits(bits as u64),
            _ => return None,
        }),
        AttrKind::String(text) => Plain::Text(text.as_str(cx).to_owned()),
        AttrKind::Type(ty) => Plain::Text(ty.display(cx)),
        AttrKind::Symbol(path) => {
            Plain::Text(path.iter().map(|name| name.as_str(cx)).collect::<Vec<_>>().join("::"))
        }
        AttrKind::DenseArray(Type::I8 | Type::I16 | Type::I32 | Type::I64, numbers) => {
            Plain::Integers(numbers.to_vec())
        }
        AttrKind::Array(elements) => {
            Plain::List(elements.iter().map(|&element| plain(cx, element)).collect())
        }
        AttrKind::Dict(entries) => Plain::Dict(
            entries.iter().map(|&(key, value)| (key.as_str(cx).to_owned(), plain(cx, value))).collect(),
        ),
        _ => return None,
    })
}

/// What the attribute that is written as `text` holds.
#[pyfunction]
pub(crate) fn read_attribute(text: &str) -> PyResult<Described> {
    static REGISTRY: std::sync::LazyLock<std::sync::Arc<kopt::ir::Registry>> =
        std::sync::LazyLock::new(|| kopt::registry().into());
    let cx = Context::new(REGISTRY.clone());
    Ok(describe(&cx, parse_attr(&cx, text)?))
}

pub(super) fn parse_attr(cx: &Context, text: &str) -> Result<Attr> {
    cx.parse_attr("<attribute>", text)
        .map_err(|error| Refusal::Invalid(kopt::Error::from_diagnostics(cx, [&error])))
}

pub(super) fn parse_type(ir: &Body, text: &str) -> Result<Type> {
    parse_attr(ir, text)?.as_type(ir).ok_or_else(|| Refusal::Unsound(format!("'{text}' is no type")))
}
