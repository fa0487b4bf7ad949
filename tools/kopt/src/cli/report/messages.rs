//! Diagnostics and remarks, and the source lines that they link to.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::PathBuf;

use kopt_ir::Severity;
use kopt_launch::Frame;

use super::html::{Lines, escape, escape_line};
use super::source;
use crate::Message;

/// The lines shown on either side of one that a message names.
const CONTEXT: usize = 3;

/// More remarks than this start folded.
const MAX_OPEN_REMARKS: usize = 10;

/// The sections for `messages` and their sources. Errors come first and remarks last.
pub(super) fn html(inputs: &[PathBuf], messages: &[Message]) -> String {
    let mut sources = Sources { inputs, files: Vec::new() };
    let [errors, warnings, remarks] =
        [Severity::Error, Severity::Warning, Severity::Remark].map(|severity| {
            let chosen = messages.iter().enumerate().filter(|(_, message)| message.severity == severity);
            chosen
                .map(|(number, message)| sources.message(message, &format!("m{number}")))
                .collect::<Vec<_>>()
        });
    let mut html = String::new();
    if !errors.is_empty() || !warnings.is_empty() {
        _ = write!(html, "<h2>Diagnostics</h2>\n{}{}", errors.concat(), warnings.concat());
    }
    let listings: String = sources.files.iter().enumerate().map(|(number, file)| file.html(number)).collect();
    let open = |is_open| if is_open { " open" } else { "" };
    if !remarks.is_empty() {
        let count = remarks.len();
        let open = open(remarks.len() <= MAX_OPEN_REMARKS);
        _ = write!(
            html,
            "<details{open}><summary><h2>Remarks ({count})</h2></summary>\n{}</details>\n",
            remarks.concat()
        );
    }
    if !listings.is_empty() {
        let open = open(remarks.len() <= MAX_OPEN_REMARKS);
        _ = write!(html, "<details{open}><summary><h2>Source</h2></summary>\n{listings}</details>\n");
    }
    html
}

/// The files that messages name.
struct Sources<'a> {
    inputs: &'a [PathBuf],
    files: Vec<File>,
}

struct File {
    name: String,
    /// Empty if it is not at hand.
    lines: Vec<String>,
    /// For each line that is named, from 1: links back to the messages, as HTML.
    named: BTreeMap<usize, Vec<String>>,
}

impl Sources<'_> {
    /// `message` and its notes, as an element with this `id`.
    fn message(&mut self, message: &Message, id: &str) -> String {
        let (headline, rest) = message.message.split_once('\n').unwrap_or((&message.message, ""));
        let severity = &message.severity;
        let headline = escape_line(headline);
        let mut html =
            format!("<div class=\"message {severity}\" id={id}><p><b>{severity}:</b> {headline}</p>");
        if !rest.is_empty() {
            let mut lines = Lines::default();
            rest.lines().for_each(|line| lines.push("span", line));
            html += &lines.finish();
        }
        let back = format!("<a class={severity} href=#{id}>{severity}: {headline}</a>");
        for frame in &message.frames {
            let place = escape(&frame.to_string());
            _ = match self.anchor(frame, &back) {
                Some(anchor) => write!(html, "<p class=frame><a href=#{anchor}>{place}</a></p>"),
                None => write!(html, "<p class=frame>{place}</p>"),
            };
        }
        for (number, note) in message.notes.iter().enumerate() {
            html += &self.message(note, &format!("{id}-{number}"));
        }
        html.extend(message.help.iter().map(|help| format!("<p><b>help:</b> {}</p>", escape(help))));
        html + "</div>\n"
    }

    /// The id of the line of `frame`, which gets the link `back`, if that line is at hand.
    fn anchor(&mut self, frame: &Frame, back: &str) -> Option<String> {
        let number = self.files.iter().position(|file| file.name == frame.file).unwrap_or_else(|| {
            let lines = source::lines(self.inputs, &frame.file);
            self.files.push(File { name: frame.file.clone(), lines, named: BTreeMap::new() });
            self.files.len() - 1
        });
        let file = &mut self.files[number];
        let line = frame.line as usize;
        file.lines.get(line.checked_sub(1)?)?;
        let links = file.named.entry(line).or_default();
        if links.last().is_none_or(|last| last != back) {
            links.push(back.to_owned());
        }
        Some(format!("s{number}-{line}"))
    }
}

impl File {
    /// The named lines with those around them; nothing if there are none.
    fn html(&self, number: usize) -> String {
        let mut html = String::new();
        let mut next = 1;
        for &named in self.named.keys() {
            let shown = named.saturating_sub(CONTEXT).max(next)..=(named + CONTEXT).min(self.lines.len());
            if *shown.start() > next && !html.is_empty() {
                html += "<b>⋯</b>";
            }
            next = shown.end() + 1;
            for line in shown {
                let text = source::html(&self.name, &self.lines[line - 1]);
                _ = write!(html, "<span id=s{number}-{line} data-line={line}>{text}</span>");
                html.extend(self.named.get(&line).into_iter().flatten().map(String::as_str));
            }
        }
        if html.is_empty() {
            return html;
        }
        format!("<h3>{}</h3><pre class=\"lines source\">{html}</pre>\n", escape(&self.name))
    }
}
