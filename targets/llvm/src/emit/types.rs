//! How LLVM writes types, strings and constant pointers.

use kopt_dialects::mem::Space;
use kopt_ir::{Context, Type};

use crate::Isa;

pub(crate) fn pointer_type(address_space: u32) -> String {
    if address_space == 0 { "ptr".into() } else { format!("ptr addrspace({address_space})") }
}

/// The constant pointer `pointer`, seen from another address space.
pub(crate) fn constant_cast(pointer: String, from: u32, to: u32) -> String {
    if from == to {
        return pointer;
    }
    format!("addrspacecast ({} {pointer} to {})", pointer_type(from), pointer_type(to))
}

/// LLVM's name for a type of legal IR.
pub(super) fn type_name(cx: &Context, isa: &dyn Isa, ty: Type) -> Option<String> {
    if let Some(lanes) = ty.lanes(cx) {
        return Some(format!("<{lanes} x {}>", type_name(cx, isa, ty.scalar(cx))?));
    }
    Some(match ty {
        Type::F16 => "half".into(),
        Type::BF16 => "bfloat".into(),
        Type::F32 => "float".into(),
        Type::F64 => "double".into(),
        _ => match ty.int_or_index_width() {
            Some(width) => format!("i{width}"),
            None => pointer_type(isa.address_space(Space::of_type(cx, ty)?)),
        },
    })
}

/// Bytes as an LLVM string.
pub(crate) fn quoted(bytes: impl AsRef<[u8]>) -> String {
    let mut text = String::from('"');
    for &byte in bytes.as_ref() {
        match byte {
            b' '..=b'~' if byte != b'"' && byte != b'\\' => text.push(byte.into()),
            _ => text += &format!("\\{byte:02X}"),
        }
    }
    text + "\""
}

/// The global `name`, which is quoted, with `suffix` at its end.
pub(crate) fn with_suffix(name: &str, suffix: &str) -> String {
    format!("{}{suffix}\"", &name[..name.len() - 1])
}
