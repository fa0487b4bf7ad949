//! Diagnostics as plain data that outlives its context, and their text.

use std::fmt::Write as _;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use kopt_ir::{Code, Context, Diagnostic, Loc, Severity};
use kopt_launch::Frame;
use serde::{Deserialize, Serialize};

/// A longer source line is cut down to the part around the caret.
const QUOTE_WIDTH: usize = 140;

/// The most frames of one stack that the text shows; the data has all.
const MAX_SHOWN_FRAMES: usize = 40;

/// An error, warning or remark. `--diagnostics-format=json` prints one of these to a line.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Message {
    /// How much it matters.
    #[serde(with = "SeverityText")]
    pub severity: Severity,
    /// A stable name for the kind of problem, where there is one.
    pub code: Option<String>,
    /// The cause.
    pub message: String,
    /// The source stack, innermost frame first.
    pub frames: Vec<Frame>,
    /// The line of the innermost frame and a line with a caret, if kopt has read that file.
    pub quote: Option<String>,
    /// Related places and facts.
    pub notes: Vec<Message>,
    /// What to try.
    pub help: Option<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Severity", rename_all = "lowercase")]
enum SeverityText {
    Error,
    Warning,
    Remark,
    Note,
}

impl Message {
    /// Looks up the places that `diagnostic` names.
    pub fn resolve(cx: &Context, diagnostic: &Diagnostic) -> Self {
        let note = |(loc, text): &(Loc, String)| Self::at(cx, Severity::Note, *loc, text);
        Self {
            code: diagnostic.code.as_ref().map(Code::to_string),
            notes: diagnostic.notes.iter().map(note).collect(),
            help: diagnostic.help.clone(),
            ..Self::at(cx, diagnostic.severity, diagnostic.loc, &diagnostic.message)
        }
    }

    fn at(cx: &Context, severity: Severity, loc: Loc, text: &str) -> Self {
        let frames = loc.frames(cx);
        Self { quote: frames.first().and_then(|frame| quote(cx, frame)), frames, ..Self::new(severity, text) }
    }

    /// A message that has no place.
    pub fn new(severity: Severity, text: impl Into<String>) -> Self {
        let message = text.into();
        Self { severity, code: None, message, frames: Vec::new(), quote: None, notes: Vec::new(), help: None }
    }

    /// `file:line:column: `, or nothing if it has no place.
    fn place(&self) -> String {
        let show = |frame: &Frame| format!("{}: ", Frame::new("", &frame.file, frame.line, frame.column));
        self.frames.first().map(show).unwrap_or_default()
    }

    /// The place and the cause, without the severity.
    pub(crate) fn summary(&self) -> String {
        printable(&(self.place() + &self.message))
    }

    /// The text, with or without a terminal's colours. It ends with a newline.
    pub fn render(&self, colour: bool) -> String {
        let paint = |code: &str, text: &str| {
            if colour && !text.is_empty() { format!("\x1b[{code}m{text}\x1b[0m") } else { text.to_owned() }
        };
        let shade = match self.severity {
            Severity::Error => "1;31",
            Severity::Warning => "1;35",
            Severity::Remark | Severity::Note => "1;36",
        };
        let place = printable(&self.place());
        let text = printable(&self.message);
        let mut out = format!(
            "{}{} {}\n",
            paint("1", &place),
            paint(shade, &format!("{}:", self.severity)),
            paint("1", &text)
        );
        out.extend(self.quote.iter().flat_map(|quote| [quote, "\n"]));
        if self.frames.len() > 1 || self.frames.iter().any(|frame| !frame.function.is_empty()) {
            let hidden = MAX_SHOWN_FRAMES / 2..self.frames.len().saturating_sub(MAX_SHOWN_FRAMES / 2);
            for (depth, frame) in self.frames.iter().enumerate() {
                if !hidden.contains(&depth) {
                    _ = writeln!(out, "  in {}", printable(&frame.to_string()));
                } else if depth == hidden.start {
                    _ = writeln!(out, "  ... {} more frames", hidden.len());
                }
            }
        }
        out.extend(self.notes.iter().map(|note| note.render(colour)));
        out.extend(self.help.iter().map(|help| format!("{} {}\n", paint("1;32", "help:"), printable(help))));
        out
    }
}

/// Text from the input must not drive the terminal.
fn printable(text: &str) -> String {
    text.chars()
        .map(|c| if c.is_control() && c != '\n' && c != '\t' { char::REPLACEMENT_CHARACTER } else { c })
        .collect()
}

fn quote(cx: &Context, frame: &Frame) -> Option<String> {
    let source = cx.sources().filter(|source| source.name().as_str(cx) == frame.file).last()?;
    let line = str::from_utf8(source.line(frame.line)?).ok()?;
    let at = line.floor_char_boundary((frame.column as usize).checked_sub(1)?);
    let snippet = Snippet::source(line)
        .line_start(frame.line as usize)
        .annotation(AnnotationKind::Primary.span(at..at));
    let report = [Group::with_level(Level::ERROR).element(snippet)];
    let text = Renderer::plain().term_width(QUOTE_WIDTH).render(&report);
    // The first line is an empty one, to part the quote from a title.
    Some(text.split_once('\n')?.1.to_owned())
}
