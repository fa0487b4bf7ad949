//! Changes to LLVM's PTX that cannot be asked for in its IR.

use kopt_dialects::target::{Target, Workaround};
use rustc_hash::FxHashSet;

use super::truth_values::TruthValues;
use super::version::Version;

/// Ends the name under which a global is known to those that point at it from earlier in the PTX.
pub(super) const FORWARD: &str = "$forward";

/// The last line of a function. Each numbers its registers anew.
const FUNCTION_END: &str = "\n}\n";

/// The last line of a file's header.
const HEADER_END: &str = ".address_size 64\n";

/// One file with the code of all `parts`, in which no symbol is defined twice.
pub(super) fn join(parts: Vec<Vec<u8>>) -> String {
    let mut joined = String::new();
    for part in parts {
        let text = String::from_utf8_lossy(&part);
        let code =
            text.split_once(HEADER_END).filter(|_| !joined.is_empty()).map_or(&*text, |(_, code)| code);
        joined += code;
    }
    joined
}

pub(super) fn fix_up(text: &str, target: &Target, version: Version) -> Vec<u8> {
    let avoid = |workaround, fix: fn(&str) -> Option<String>, line| {
        target.works_around(workaround).then(|| fix(line))?
    };
    let mut fixed = String::with_capacity(text.len());
    for function in text.split_inclusive(FUNCTION_END) {
        let truth_values =
            target.works_around(Workaround::PunnedTruthValues).then(|| TruthValues::of(function));
        for line in function.split_inclusive('\n') {
            let replacement = avoid(Workaround::TruncatingStores, retype_truncating_store, line)
                .or_else(|| avoid(Workaround::HighHalves, shift_high_half, line))
                .or_else(|| truth_values.as_ref()?.hide(line))
                .or_else(|| escape_quotes(line))
                .or_else(|| set_version(line, version));
            fixed += replacement.as_deref().unwrap_or(line);
        }
    }
    join_forward_declarations(fixed).into()
}

/// The bits of `register`, if it is one of LLVM's for numbers.
pub(super) fn register_width(register: &str) -> Option<u32> {
    match register.trim_end_matches(|c: char| c.is_ascii_digit()) {
        "%rs" => Some(16),
        "%r" => Some(32),
        "%rd" => Some(64),
        _ => None,
    }
}

/// Inline assembly may need a version that LLVM has not heard of.
fn set_version(line: &str, version: Version) -> Option<String> {
    line.starts_with(".version ").then(|| format!(".version {}.{}\n", version / 10, version % 10))
}

/// A string of PTX ends at the first quote, even after a backslash.
fn escape_quotes(line: &str) -> Option<String> {
    let (start, rest) = line.split_once('"').filter(|(start, _)| start.starts_with("\t.file\t"))?;
    let (name, end) = rest.rsplit_once('"')?;
    Some(format!("{start}\"{}\"{end}", name.replace('"', "042")))
}

/// Takes the high half of a 64-bit register by a shift, where LLVM unpacks it.
fn shift_high_half(line: &str) -> Option<String> {
    let (high, whole) =
        line.strip_prefix("\tmov.b64 \t{_, ")?.trim_end().strip_suffix(';')?.split_once("}, ")?;
    Some(format!("\t{{ .reg .u64 %high; shr.u64 %high, {whole}, 32; cvt.u32.u64 {high}, %high; }}\n"))
}

/// Moves what a store truncates through a register of integer type.
fn retype_truncating_store(line: &str) -> Option<String> {
    let (name, _) =
        line.strip_prefix("\tst.")?.split_once(' ').filter(|(name, _)| !name.starts_with("param"))?;
    let stored: u32 = name.rsplit_once('.')?.1.get(1..)?.parse().ok()?;
    let (store, register) = line.trim().strip_suffix(';')?.rsplit_once("], ")?;
    let width = register_width(register).filter(|&width| width > stored)?;
    Some(format!("\t{{ .reg .u{width} %bits; mov.b{width} %bits, {register}; {store}], %bits; }}\n"))
}

/// Gives each forward declaration the name of its global, and moves it before all globals.
fn join_forward_declarations(text: String) -> String {
    if !text.contains(FORWARD) {
        return text;
    }
    let declared_name = |line: &str| {
        Some(line.strip_prefix(".extern ")?.split_once(FORWARD)?.0.rsplit(' ').next()?.to_owned())
    };
    let names: FxHashSet<_> = text.lines().filter_map(declared_name).collect();
    let is_variable = |line: &&str| {
        let line = line.trim_start_matches(".visible ").trim_start_matches(".extern ");
        line.starts_with(".global ") || line.starts_with(".const ")
    };
    // A declaration must have the type of its definition, which LLVM picks by the initializer.
    let declare = |line: &str| {
        let head = line.strip_prefix(".visible ")?.split([';', '=']).next()?.trim_end();
        names.contains(head.rsplit(' ').next()?.split('[').next()?).then(|| format!(".extern {head};\n"))
    };
    let mut declarations: String = text.lines().filter(is_variable).filter_map(declare).collect();
    let mut joined = String::new();
    for line in text.lines().filter(|line| declared_name(line).is_none()) {
        if is_variable(&line) {
            joined += &std::mem::take(&mut declarations);
            joined += &line.replace(FORWARD, "");
        } else {
            joined += line;
        }
        joined.push('\n');
    }
    joined
}
