//! The float literals of LLVM 23 and later, in the spelling that earlier versions read.
//!
//! | since 23 | before |
//! |---|---|
//! | `float f0x3FB8AA3B`, the bits in the type's own width | `float 0x3FF7154760000000`, those of an equal `double` |
//! | `half -inf`, `+qnan`, `+nan(0x1)`, `-snan(0x1)` | `half 0xHFC00`, ... |
//! | `float 1.000000e-01`, which is rounded | only a decimal that is exact |
//!
//! A literal has the type that was last named on its line. Lines keep their numbers.

use std::fmt::Write;

use rustc_apfloat::ieee::{BFloat, Double, Half, Single};
use rustc_apfloat::{Float, FloatConvert};

/// `text` with each such literal replaced, unless it has none.
pub(super) fn downgrade(text: &[u8]) -> Option<String> {
    let text = std::str::from_utf8(text).ok()?;
    let mut rest = text;
    let mut result = String::with_capacity(text.len());
    let mut ty = "";
    while !rest.is_empty() {
        let (token, after) = rest.split_at(token_length(rest));
        rest = after;
        let written = match (token, ty) {
            ("half" | "bfloat" | "float" | "double" | "\n", _) => {
                ty = token;
                None
            }
            (_, "half") => read::<Half>(token).map(|it| write!(result, "0xH{:04X}", it.to_bits())),
            (_, "bfloat") => read::<BFloat>(token).map(|it| write!(result, "0xR{:04X}", it.to_bits())),
            (_, "float") => read::<Single>(token).map(|it| write!(result, "0x{:016X}", widened(it))),
            (_, "double") => read::<Double>(token).map(|it| write!(result, "0x{:016X}", it.to_bits())),
            _ => None,
        };
        if written.is_none() {
            result += token;
        }
    }
    (result != text).then_some(result)
}

/// The bytes of the string, comment, name, number or single character that `text` starts with.
fn token_length(text: &str) -> usize {
    let until = |end: &dyn Fn(char) -> bool| text[1..].find(end).map_or(text.len(), |at| at + 1);
    let is_in_word = |c: char| c.is_ascii_alphanumeric() || "$._+-".contains(c);
    match text.chars().next() {
        Some('"') => (until(&|c| c == '"') + 1).min(text.len()),
        Some(';') => until(&|c| c == '\n'),
        Some(first) if is_in_word(first) || "%@!#".contains(first) => {
            let length = until(&|c| !is_in_word(c));
            let has_payload = matches!(text[..length].strip_prefix(['+', '-']), Some("nan" | "snan"));
            let payload = text[length..].bytes().take(32).position(|byte| byte == b')');
            match payload {
                Some(end) if has_payload => length + end + 1,
                _ => length,
            }
        }
        first => first.map_or(0, char::len_utf8),
    }
}

fn read<F: Float>(token: &str) -> Option<F> {
    let hex = |digits| u128::from_str_radix(digits, 16).ok();
    if let Some(digits) = token.strip_prefix("f0x") {
        return if 4 * digits.len() == F::BITS { hex(digits).map(F::from_bits) } else { None };
    }
    let unsigned = token.strip_prefix(['+', '-']).unwrap_or(token);
    let payload = |name| hex(unsigned.strip_prefix(name)?.strip_prefix("(0x")?.strip_suffix(')')?);
    let magnitude = match unsigned {
        _ if unsigned.starts_with(|c: char| c.is_ascii_digit()) && unsigned.contains('.') => {
            unsigned.parse::<F>().ok().filter(|number| number.is_finite())?
        }
        _ if unsigned == token => return None,
        "inf" => F::INFINITY,
        "qnan" => F::NAN,
        _ => payload("nan").map(|it| F::qnan(Some(it))).or_else(|| Some(F::snan(Some(payload("snan")?))))?,
    };
    Some(if token.starts_with('-') { -magnitude } else { magnitude })
}

/// The bits of the `double` that stands for `single`. A conversion would make a signalling NaN quiet.
fn widened(single: Single) -> u128 {
    if single.is_nan() {
        let bits = single.to_bits();
        return bits >> 31 << 63 | 0x7FF << 52 | (bits & 0x7F_FFFF) << 29;
    }
    let double: Double = single.convert(&mut false).value;
    double.to_bits()
}
