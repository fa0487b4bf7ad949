//! The text of `#nvvm.target` and `#rocdl.target`: any of a few labelled values, in any order.

use kopt_ir::text::{Parser, Printer};
use kopt_ir::{Attr, Param, Params, Result, Type};

/// The labels, in the order in which they are printed.
const LABELS: [&str; 8] = ["O", "triple", "chip", "features", "abi", "flags", "link", "verifyTarget"];

/// The parameters are the number of a label and a value, for each part. Only AMD's has an `abi`.
pub(super) fn parse(p: &mut Parser, has_abi: bool) -> Result<Params> {
    let cx = p.cx();
    let mut parts = Vec::<(usize, Attr)>::new();
    if p.at("<") {
        p.list("<", ">", |p| {
            let loc = p.loc();
            let label = p.keyword_of(&LABELS)?;
            p.expect("=")?;
            let value = if label == 0 { p.attr_of_type(Type::I32)? } else { p.attr()? };
            let is_name = value.as_str(cx).is_some_and(|text| !text.is_empty());
            let (fits, wanted) = match LABELS[label] {
                _ if parts.iter().any(|&(other, _)| other == label) => (false, "given only once"),
                "O" => (matches!(value.as_i64(cx), Some(0..=3)), "a number between 0 and 3"),
                "triple" | "chip" => (is_name, "a string that is not empty"),
                "features" => (value.as_str(cx).is_some(), "a string"),
                "abi" => (
                    has_abi && matches!(value.as_str(cx), Some("400" | "500" | "600")),
                    "AMD's \"400\", \"500\" or \"600\"",
                ),
                "flags" => (value.as_dict(cx).is_some(), "a dictionary"),
                "link" => (value.as_array(cx).is_some(), "an array"),
                _ => (!has_abi && value.ty(cx) == Some(Type::I1), "NVIDIA's true or false"),
            };
            if !fits {
                return Err(p.error(format!("the '{}' of a target must be {wanted}", LABELS[label])).at(loc));
            }
            parts.push((label, value));
            Ok(())
        })?;
    }
    parts.sort_by_key(|&(label, _)| label);
    Ok(parts.into_iter().flat_map(|(label, value)| [Param::Int(label as i64), Param::Attr(value)]).collect())
}

pub(super) fn print(p: &mut Printer, params: &[Param]) {
    if !params.is_empty() {
        p.list("<", ">", params.chunks(2), |p, part| {
            p.display(format_args!("{} = ", LABELS[part[0].int() as usize]));
            p.attr_without_type(part[1].attr());
        });
    }
}
