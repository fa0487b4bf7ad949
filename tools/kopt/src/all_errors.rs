//! The further errors of a text that was refused at its first.

use std::ops::Range;

use kopt_ir::text::ParseOptions;
use kopt_ir::{Code, Context, Severity, Source};

use crate::{Error, Message};

/// The most errors that are shown of one text.
const MAX_ERRORS: usize = 20;

/// `refusal`, whose last message is the first error in `range`, with all the errors there.
pub(crate) fn find(
    mut refusal: Error,
    cx: &Context,
    source: &Source,
    range: Range<usize>,
    options: &ParseOptions,
) -> Error {
    let Ok(errors) = kopt_ir::catch_panic(|| cx.errors_in(source, range, options, MAX_ERRORS + 1)) else {
        return refusal;
    };
    // Then upstream has read the text, and kopt's own parser cannot judge it.
    let is_upstreams =
        kopt_mlir::IS_LINKED && errors.iter().any(|error| error.code == Some(Code::UnknownDialect));
    if errors.is_empty() || is_upstreams {
        return refusal;
    }
    let first = refusal.messages.pop();
    for error in errors.iter().take(MAX_ERRORS) {
        let message = Message::resolve(cx, error);
        // The first may have been given advice that need not be repeated.
        let same =
            first.as_ref().filter(|first| first.frames == message.frames && first.message == message.message);
        refusal.messages.push(same.cloned().unwrap_or(message));
    }
    if errors.len() > MAX_ERRORS {
        refusal.messages.push(Message::new(Severity::Note, format!("stopped after {MAX_ERRORS} errors")));
    }
    refusal
}
