//! A test without its checks, and with new ones.

use std::collections::BTreeSet;

use crate::Result;
use crate::checks::{self, Check, Placed};
use crate::runs::{Run, Shell, regex};

/// The comment that marks a test whose checks may be replaced.
const NOTE: &str = "The checks are written by kopt-update-checks.";

pub(crate) fn has_note(text: &str) -> bool {
    text.lines().any(is_note)
}

fn is_note(line: &str) -> bool {
    line.trim_start_matches(|c: char| !c.is_ascii_alphabetic()).trim_end() == NOTE
}

pub(crate) struct TestFile<'a> {
    /// Without the checks that are to be renewed.
    lines: Vec<&'a str>,
    /// What the RUN lines start with, such as `// `.
    comment: &'a str,
    line_end: &'static str,
    runs: Vec<Run>,
    /// Those of the runs that are checked; one that more of them share comes first.
    prefixes: Vec<String>,
}

impl<'a> TestFile<'a> {
    /// Only with `force` may the checks be ones that this tool has not written.
    pub(crate) fn read(text: &'a str, force: bool) -> Result<Self> {
        let runs = Run::all_in(text);
        let mut prefixes = Vec::<String>::new();
        for prefix in runs.iter().flat_map(checked_prefixes) {
            if !prefixes.contains(prefix) {
                prefixes.push(prefix.clone());
            }
        }
        prefixes
            .sort_by_key(|prefix| runs.iter().filter(|run| !checked_prefixes(run).contains(prefix)).count());
        if prefixes.is_empty() {
            return Err("it has no line `RUN: COMMAND | FileCheck %s`".to_owned());
        }
        let foreign =
            runs.iter().flat_map(|run| if let Run::Foreign { prefixes } = run { &prefixes[..] } else { &[] });
        if let Some(shared) = foreign.into_iter().find(|prefix| prefixes.contains(prefix)) {
            return Err(format!(
                "the prefix {shared} is also used in a way that this tool cannot follow; give that run its own"
            ));
        }

        let comment =
            text.lines().find_map(|line| line.split_once("RUN:")).map_or("", |(comment, _)| comment);
        let comment = comment.trim_start_matches(['\u{FEFF}', ' ', '\t']);
        let marker = regex_lite::escape(comment.trim());
        let suffix = r"(-(NEXT|SAME|NOT|DAG|LABEL|EMPTY|COUNT-\d+))?(\{LITERAL\})?";
        let check = regex(&format!(r"(^\W*|\s+{marker}\s*)({}){suffix}:", prefixes.join("|")));
        if text.lines().any(|line| check.is_match(line)) && !has_note(text) && !force {
            return Err("its checks were written by hand; --force replaces them".to_owned());
        }
        // A check may also follow code in its line.
        let without_check = |line: &'a str| match check.find(line) {
            Some(found) => (found.start() > 0).then(|| &line[..found.start()]),
            None => Some(line),
        };
        let lines = text.lines().filter_map(without_check).collect();
        let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
        Ok(Self { lines, comment, line_end, runs, prefixes })
    }

    /// The text of the test, with checks for what its commands print now.
    pub(crate) fn renewed(&self, shell: &Shell) -> Result<String> {
        let mut outputs = Vec::new();
        for run in &self.runs {
            match run {
                Run::Checked { command, prefixes } => {
                    let placed = checks::place(&shell.run(command)?, &self.lines, &shell.folder);
                    if placed.is_empty() {
                        return Err(format!("`{command}` prints nothing to check"));
                    }
                    outputs.push((&prefixes[..], placed));
                }
                // A later command may read what it writes.
                Run::Plain(command) if command.contains("%t") => _ = shell.run(command)?,
                _ => {}
            }
        }
        let note_line = self.lines.iter().enumerate().position(|(index, line)| {
            line.contains("RUN:") && self.lines.get(index + 1).is_none_or(|next| !next.contains("RUN:"))
        });
        let note_line = if self.lines.iter().any(|line| is_note(line)) { None } else { note_line };
        let mut unused: BTreeSet<_> = self.prefixes.iter().map(String::as_str).collect();
        let mut text = String::new();
        for index in 0..=self.lines.len() {
            let line = self.lines.get(index);
            for (prefix, checks) in self.share(&outputs, index)? {
                unused.remove(prefix);
                let margin = line.map_or("", |line| &line[..line.len() - line.trim_start().len()]);
                for Check { suffix, pattern } in checks {
                    let directive = format!("{prefix}{suffix}:");
                    let width = prefix.len() + "-LABEL:".len();
                    text += &format!("{margin}{}{directive:width$} {pattern}{}", self.comment, self.line_end);
                }
            }
            text.extend(line.iter().flat_map(|line| [line, self.line_end]));
            if note_line == Some(index) {
                text.extend([self.comment, NOTE, self.line_end]);
            }
        }
        match unused.first() {
            Some(prefix) if !text.contains("-allow-unused-prefixes") => Err(format!(
                "no check needs the prefix {prefix}; drop it, or give FileCheck --allow-unused-prefixes"
            )),
            _ => Ok(text),
        }
    }

    /// The checks before the line `index`, under prefixes such that each run sees its own just once.
    fn share<'o>(
        &self,
        outputs: &'o [(&[String], Placed)],
        index: usize,
    ) -> Result<Vec<(&str, &'o [Check])>> {
        let checks = |run: usize| outputs[run].1.get(&index).map_or(&[][..], Vec::as_slice);
        let mut lacking: BTreeSet<_> = (0..outputs.len()).filter(|&run| !checks(run).is_empty()).collect();
        let mut shared = Vec::new();
        for prefix in &self.prefixes {
            let users: Vec<_> = (0..outputs.len()).filter(|&run| outputs[run].0.contains(prefix)).collect();
            if users.iter().all(|run| lacking.contains(run) && checks(*run) == checks(users[0])) {
                lacking.retain(|run| !users.contains(run));
                shared.push((prefix.as_str(), checks(users[0])));
            }
        }
        match lacking.first() {
            Some(&run) => Err(format!(
                "the runs with the prefix {} print different things; give each a prefix of its own too",
                outputs[run].0.join(",")
            )),
            None => Ok(shared),
        }
    }
}

fn checked_prefixes(run: &Run) -> &[String] {
    if let Run::Checked { prefixes, .. } = run { prefixes } else { &[] }
}
