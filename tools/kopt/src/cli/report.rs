//! `--report`: one self-contained page that shows what each pass did. It has no script.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use kopt_ir::pass::{Instrumentation, Pass, PassOutcome, Pipeline, Schedule};
use kopt_ir::text::PrintOptions;
use kopt_ir::{Body, Result};
use similar::{ChangeTag, TextDiff};

use crate::Message;

/// The most lines of one diff that the page shows.
const MAX_DIFF_LINES: usize = 3000;

/// The lines shown on either side of a changed line, or of one that a message names.
const CONTEXT: usize = 3;

#[derive(Default)]
pub struct Report(Mutex<Record>);

#[derive(Default)]
struct Record {
    /// The module after the last step.
    text: String,
    steps: Vec<Step>,
}

struct Step {
    pass: String,
    time: Duration,
    ops_before: usize,
    /// The op count and the diff as HTML, unless the pass failed.
    after: Option<(usize, String)>,
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

fn count_ops(ir: &Body) -> usize {
    ir.walk().count() + ir.bodies().map(|(_, body)| count_ops(body)).sum::<usize>()
}

fn print(module: &Body) -> String {
    module.print(&PrintOptions { elide_elements_above: Some(64), ..PrintOptions::default() })
}

fn diff(before: &str, after: &str) -> String {
    let diff = TextDiff::configure().timeout(Duration::from_secs(1)).diff_lines(before, after);
    let mut lines = Vec::new();
    for group in diff.grouped_ops(CONTEXT) {
        lines.push(format!("<span class=hunk>line {}</span>", group[0].new_range().start + 1));
        lines.extend(group.iter().flat_map(|op| diff.iter_changes(op)).map(|change| {
            let text = escape(change.value().trim_end());
            match change.tag() {
                ChangeTag::Delete => format!("<del>- {text}</del>"),
                ChangeTag::Insert => format!("<ins>+ {text}</ins>"),
                ChangeTag::Equal => format!("<span>  {text}</span>"),
            }
        }));
    }
    if lines.len() > MAX_DIFF_LINES {
        let more = format!("<span class=hunk>{} more lines</span>", lines.len() - MAX_DIFF_LINES);
        lines.splice(MAX_DIFF_LINES.., [more]);
    }
    lines.concat()
}

impl Report {
    fn record(&self) -> MutexGuard<'_, Record> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn page(&self, inputs: &[PathBuf], messages: &[Message]) -> String {
        let (record, title) = (self.record(), escape(&super::args::names(inputs)));
        let total: Duration = record.steps.iter().map(|step| step.time).sum();
        let longest = record.steps.iter().map(|step| step.time).max().unwrap_or_default();
        let steps: String = record.steps.iter().map(|step| step.html(longest)).collect();
        let pipeline: Vec<_> = record.steps.iter().map(|step| step.pass.as_str()).collect();
        let mut sources = Sources { inputs, wanted: BTreeMap::new() };
        let messages: String = messages.iter().map(|message| sources.message(message)).collect();
        format!(
            "<!doctype html>\n<html lang=en>\n<meta charset=utf-8>\n<meta name=viewport content=\"width=device-width\">\n\
             <title>kopt: {title}</title>\n<style>\n{}</style>\n<h1>{title}</h1>\n\
             <p>{} passes took {:.2} ms. Open a pass to see what it changed.</p>\n\
             <details><summary>The pipeline</summary><pre class=wrap>builtin.module({})</pre></details>\n\
             <h2>Diagnostics and remarks</h2>\n{}{}<h2>Passes</h2>\n{steps}\
             <details><summary>The last IR</summary><pre>{}</pre></details>\n</html>\n",
            include_str!("report.css"),
            record.steps.len(),
            total.as_secs_f64() * 1e3,
            escape(&pipeline.join(",")),
            if messages.is_empty() { "<p>None.</p>\n" } else { &messages },
            sources.html(),
            escape(&record.text),
        )
    }
}

impl Step {
    fn html(&self, longest: Duration) -> String {
        let (class, ops, diff) = match &self.after {
            None => ("failed", "failed".to_owned(), ""),
            Some((ops, diff)) if diff.is_empty() => ("same", format!("{ops} ops"), ""),
            Some((ops, diff)) => ("changed", format!("{} → {ops} ops", self.ops_before), diff.as_str()),
        };
        let (time, longest) = (self.time.as_secs_f64() * 1e3, longest.as_secs_f64() * 1e3);
        let row = format!(
            "<code>{}</code><span>{ops}</span><span>{time:.3} ms</span><progress value={time:.3} max={longest:.3}></progress>",
            escape(&self.pass)
        );
        match diff {
            "" => format!("<div class=\"row {class}\">{row}</div>\n"),
            _ => format!(
                "<details><summary class=\"row {class}\">{row}</summary><pre class=lines>{diff}</pre></details>\n"
            ),
        }
    }
}

/// The source lines that messages link to. Only the inputs and the files beside them are read.
struct Sources<'a> {
    inputs: &'a [PathBuf],
    /// For each file: its number, its text, and the lines that are named.
    wanted: BTreeMap<String, (usize, String, Vec<usize>)>,
}

impl Sources<'_> {
    fn read(&self, file: &str) -> Option<String> {
        let name = Path::new(file).file_name()?;
        let bytes = self.inputs.iter().find_map(|input| std::fs::read(input.with_file_name(name)).ok())?;
        Some(String::from_utf8_lossy(&bytes).into_owned())
    }

    fn anchor(&mut self, file: &str, line: usize) -> Option<String> {
        if !self.wanted.contains_key(file) {
            self.wanted.insert(file.to_owned(), (self.wanted.len(), self.read(file)?, Vec::new()));
        }
        let (number, text, lines) = self.wanted.get_mut(file)?;
        text.lines().nth(line.checked_sub(1)?)?;
        lines.push(line);
        Some(format!("s{number}-{line}"))
    }

    fn message(&mut self, message: &Message) -> String {
        let frame = |frame: &kopt_launch::Frame| match self.anchor(&frame.file, frame.line as usize) {
            Some(anchor) => format!("<li><a href=\"#{anchor}\">{}</a></li>", escape(&frame.to_string())),
            None => format!("<li>{}</li>", escape(&frame.to_string())),
        };
        let frames: String = message.frames.iter().map(frame).collect();
        let notes: String = message.notes.iter().map(|note| self.message(note)).collect();
        let help =
            message.help.as_ref().map(|help| format!("<p>help: {}</p>", escape(help))).unwrap_or_default();
        let (severity, text) = (&message.severity, escape(&message.message));
        format!(
            "<div class=\"message {severity}\"><p><b>{severity}:</b> {text}</p><ul>{frames}</ul>{notes}{help}</div>\n"
        )
    }

    fn html(&self) -> String {
        let file = |(name, (number, text, named)): (&String, &(usize, String, Vec<usize>))| {
            let near = (1..)
                .zip(text.lines())
                .filter(|&(line, _)| named.iter().any(|named| named.abs_diff(line) <= CONTEXT));
            let lines: String = near
                .map(|(line, text)| format!("<span id=s{number}-{line}>{line:5}  {}</span>", escape(text)))
                .collect();
            format!("<h3>{}</h3><pre class=lines>{lines}</pre>\n", escape(name))
        };
        self.wanted.iter().map(file).collect()
    }
}

impl Instrumentation for Report {
    fn schedule(&self) -> Schedule {
        Schedule::Lockstep
    }

    fn before_step(&self, pass: &dyn Pass, _: &Pipeline, module: &Body) -> Result<()> {
        let mut record = self.record();
        if record.steps.is_empty() {
            record.text = print(module);
        }
        record.steps.push(Step {
            pass: pass.to_string(),
            time: Duration::ZERO,
            ops_before: count_ops(module),
            after: None,
        });
        Ok(())
    }

    fn after_pass(&self, _: &dyn Pass, _: &Body, outcome: &PassOutcome) {
        if let Some(step) = self.record().steps.last_mut() {
            step.time += outcome.time;
        }
    }

    fn after_step(&self, _: &dyn Pass, module: &Body) -> Result<()> {
        let record = &mut *self.record();
        let before = std::mem::replace(&mut record.text, print(module));
        if let Some(step) = record.steps.last_mut() {
            step.after = Some((count_ops(module), diff(&before, &record.text)));
        }
        Ok(())
    }
}
