//! LLVM's substitutions in the text of inline assembly.

use crate::Binding;

/// The name by which the parser knows the register of an operand. No identifier of PTX starts so.
pub(crate) fn register_name(operand: usize) -> String {
    format!("#{operand}")
}

/// `text` with what LLVM would write for each `$0`, `${0:modifier}`, `${:uid}` and `$$`.
pub(crate) fn expand(text: &str, operands: &[Binding]) -> Option<String> {
    let mut expanded = String::with_capacity(text.len());
    let mut rest = text;
    while let Some((before, after)) = rest.split_once('$') {
        expanded.push_str(before);
        let (reference, after) = match after.strip_prefix('{') {
            Some(inside) => inside.split_once('}')?,
            None if after.starts_with('$') => after.split_at(1),
            None => after.split_at(after.bytes().take_while(u8::is_ascii_digit).count()),
        };
        rest = after;
        match reference {
            "$" => expanded.push('$'),
            // One copy of the assembly cannot meet another, so any number is unique.
            ":uid" => expanded.push('0'),
            _ => {
                let operand = reference.split(':').next()?.parse().ok()?;
                expanded += &match *operands.get::<usize>(operand)? {
                    Binding::Register(_) => register_name(operand),
                    Binding::Immediate(number) => number.to_string(),
                };
            }
        }
    }
    Some(expanded + rest)
}
