//! The final code, with each run of instructions beside the source line that it came from.
//!
//! The lines are read off the assembly itself: `.file` and `.loc` from LLVM, `OpString` and `OpLine` in SPIR-V.

use std::collections::HashMap;
use std::fmt::Write;
use std::path::{Path, PathBuf};

use kopt_ir::text::{TokenKind, Tokens};

use super::html::{MAX_LINES, code_line, escape};
use super::source;

/// A file and a line from 1.
type Place<'a> = (&'a str, usize);

/// Lines of assembly in a row that have one place, or none.
struct Run<'a> {
    place: Option<Place<'a>>,
    lines: Vec<&'a str>,
}

/// The table for `assembly`, which was compiled from `inputs`.
pub(super) fn html(inputs: &[PathBuf], assembly: &str) -> String {
    let mut sources = HashMap::new();
    let mut html = String::new();
    let mut count = 0;
    for Run { place, lines } in runs(assembly) {
        let shown = &lines[..lines.len().min(MAX_LINES.saturating_sub(count))];
        count += lines.len();
        if shown.is_empty() {
            continue;
        }
        let origin = place.map(|(file, line)| {
            let text = sources.entry(file).or_insert_with(|| source::lines(inputs, file)).get(line - 1);
            let name = Path::new(file).file_name().map_or(file.into(), |name| name.to_string_lossy());
            let text = text.map(|text| source::html(file, text.trim())).unwrap_or_default();
            format!("<small>{}:{line}</small> {text}", escape(&name))
        });
        let code: Vec<_> = shown.iter().map(|line| code_line(line)).collect();
        _ = writeln!(html, "<tr><td>{}<td>{}", origin.unwrap_or_default(), code.join("<br>"));
    }
    if count > MAX_LINES {
        _ = writeln!(html, "<tr><td><td>{} more lines; --emit=asm -g prints all", count - MAX_LINES);
    }
    format!("<table class=code>\n{html}</table>")
}

/// `assembly` without its debug information, in runs.
fn runs(assembly: &str) -> Vec<Run<'_>> {
    let files: HashMap<_, _> = assembly.lines().filter_map(file_entry).collect();
    let mut runs = Vec::<Run>::new();
    let mut place = None;
    let mut is_in_debug_section = false;
    for line in assembly.lines() {
        let words: Vec<_> = line.split_whitespace().take(3).collect();
        match words[..] {
            [".section", name, ..] => is_in_debug_section = name.starts_with(".debug"),
            [".text" | ".amdgpu_metadata"] => is_in_debug_section = false,
            _ => {}
        }
        match words[..] {
            [".loc" | "OpLine", file, number] => {
                place = files.get(file).copied().zip(number.parse().ok().filter(|&number| number > 0));
            }
            ["OpNoLine"] => place = None,
            [label] if is_label(label, "func_end") => place = None,
            [label] if is_label(label, "tmp") || is_label(label, "func_begin") => {}
            [directive, ..] if directive == ".file" || directive.starts_with(".cfi_") => {}
            [] => {}
            _ if is_in_debug_section || file_entry(line).is_some() => {}
            _ => {
                // In SPIR-V a place ends with its block.
                if matches!(words[..], ["OpFunctionEnd"] | [_, "=", "OpLabel"]) {
                    place = None;
                }
                match runs.last_mut() {
                    Some(run) if run.place == place => run.lines.push(line),
                    _ => runs.push(Run { place, lines: vec![line] }),
                }
            }
        }
    }
    runs
}

/// Whether `word` is one of LLVM's own labels with this `stem`, such as `$L__tmp3:` or `.Ltmp3:`.
fn is_label(word: &str, stem: &str) -> bool {
    word.ends_with(':') && word.trim_start_matches(['$', '.', 'L', '_']).starts_with(stem)
}

/// The id and the name that `line` gives to a file.
fn file_entry(line: &str) -> Option<(&str, &str)> {
    let mut words = line.split_whitespace();
    let id = match [words.next()?, words.next()?, words.next()?] {
        [".file", id, _] | [id, "=", "OpString"] => id,
        _ => return None,
    };
    let name = Tokens::of(line).filter(|token| token.kind == TokenKind::String).last()?;
    Some((id, name.text.trim_matches('"')))
}
