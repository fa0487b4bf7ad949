//! Text as HTML, cut to a size that a browser shows at once.

use std::fmt::Write;

use super::colour::coloured;

/// The most lines of one listing or diff.
pub(super) const MAX_LINES: usize = 5000;

/// The most characters of one line.
const MAX_COLUMNS: usize = 1000;

pub(super) fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// [`escape`] for one line of code, which may be very long.
pub(super) fn escape_line(line: &str) -> String {
    shortened(line, escape)
}

/// [`escape_line`] in colours, for a line of IR or of assembly.
pub(super) fn code_line(line: &str) -> String {
    shortened(line, coloured)
}

fn shortened(line: &str, html: fn(&str) -> String) -> String {
    match line.char_indices().nth(MAX_COLUMNS) {
        Some((end, _)) => html(&line[..end]) + "…",
        None => html(line),
    }
}

/// A block of code, with an element for each line.
#[derive(Default)]
pub(super) struct Lines {
    html: String,
    count: usize,
}

impl Lines {
    pub(super) fn push(&mut self, tag: &str, line: &str) {
        self.push_with(tag, line, escape_line);
    }

    pub(super) fn push_code(&mut self, tag: &str, line: &str) {
        self.push_with(tag, line, code_line);
    }

    fn push_with(&mut self, tag: &str, line: &str, html: fn(&str) -> String) {
        self.count += 1;
        if self.count <= MAX_LINES {
            _ = write!(self.html, "<{tag}>{}</{tag}>", html(line));
        }
    }

    pub(super) fn finish(mut self) -> String {
        if self.count > MAX_LINES {
            let more = self.count - MAX_LINES;
            _ = write!(self.html, "<b>{more} more lines; --mlir-print-ir-after=PASS prints all</b>");
        }
        format!("<pre class=lines>{}</pre>", self.html)
    }
}
