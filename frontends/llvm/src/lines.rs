//! Positions in the input itself, for a module without debug info. LLVM's reader keeps none.
//!
//! The text is only skimmed. Where a function's lines do not match its instructions one for one, all
//! of them get the line of its `define`; in bitcode, no line.

use kopt_ir::{Context, Ident, Loc, LocKind};
use rustc_hash::FxHashMap;

#[derive(Default)]
pub(super) struct Lines {
    /// Absent if the module has debug info, whose frames these positions would only hide.
    file: Option<Ident>,
    /// For each function, the line of its `define`, and then those of its instructions.
    functions: FxHashMap<String, Vec<u32>>,
}

impl Lines {
    pub(super) fn of(cx: &Context, name: &str, bytes: &[u8]) -> Self {
        let mut functions = FxHashMap::default();
        let text = if super::is_bitcode(bytes) { "".into() } else { String::from_utf8_lossy(bytes) };
        let mut lines = text.lines().map(str::trim).zip(1..);
        while let Some((line, number)) = lines.next() {
            let Some(name) = line.strip_prefix("define ").and_then(defined_name) else { continue };
            let mut numbers = vec![number];
            let mut in_cases = false;
            for (line, number) in lines.by_ref().take_while(|(line, _)| !line.starts_with('}')) {
                if !in_cases && starts_instruction(line) {
                    numbers.push(number);
                }
                in_cases = (in_cases || line.starts_with("switch ")) && !line.contains(']');
            }
            functions.insert(name.to_owned(), numbers);
        }
        Self { file: Some(cx.ident(name)), functions }
    }

    /// The locations of the function `name`, and then of each of its `count` instructions.
    pub(super) fn locations(&self, cx: &Context, name: &str, count: usize) -> Option<Vec<Loc>> {
        let file = self.file?;
        let function = cx.ident(name);
        let lines = self.functions.get(name).map_or(&[0][..], Vec::as_slice);
        let line = |index| lines[if lines.len() == count + 1 { index } else { 0 }];
        let position = |index| Loc::new(cx, LocKind::File { file, line: line(index), column: 0, end: None });
        Some((0..=count).map(|index| Loc::new(cx, LocKind::Name(function, position(index)))).collect())
    }
}

fn defined_name(header: &str) -> Option<&str> {
    let (_, rest) = header.split_once('@')?;
    rest.strip_prefix('"').map_or_else(|| rest.split('(').next(), |quoted| quoted.split('"').next())
}

fn starts_instruction(line: &str) -> bool {
    let first = line.split_whitespace().next().unwrap_or(";");
    !(first.starts_with([';', '#'])
        || first.ends_with(':')
        || ["to", "cleanup", "catch", "filter"].contains(&first))
}
