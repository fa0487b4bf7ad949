//! What a call gives back.

use std::ffi::{CString, c_char, c_int};

use kopt::Message;
use kopt::runtime::driver::DefaultFloatMode;

use crate::c_string;
use crate::error::errors;

/// The status, data and diagnostics of one call.
pub(crate) struct KoptResult {
    status: c_int,
    /// With a zero after it.
    data: Vec<u8>,
    text: CString,
    errors: CString,
    json: CString,
}

impl KoptResult {
    /// Runs `work`, which writes data and gives the messages of a success.
    pub(crate) fn of(work: impl FnOnce(&mut Vec<u8>) -> kopt::Result<Vec<Message>>) -> Box<Self> {
        let _mode = DefaultFloatMode::enter();
        let mut data = Vec::new();
        let panicked = |panic| Err(kopt::Error::refused(format!("internal error, a bug in kopt: {panic}")));
        let (status, messages) = match kopt::ir::catch_panic(|| work(&mut data)).unwrap_or_else(panicked) {
            Ok(messages) => (0, messages),
            Err(error) => (error.exit_status().into(), error.messages),
        };
        data.push(0);
        let text = messages.iter().map(|message| message.render(false)).collect();
        Box::new(Self {
            status,
            data,
            text: c_string(text),
            errors: c_string(errors(&messages).iter().map(|message| message.render(false)).collect()),
            json: c_string(serde_json::to_string(&messages).unwrap_or_default()),
        })
    }
}

/// 0 for success; 1 if the input was refused; 3 if a kernel raised an exception; 4 if the device is
/// missing or lacks a feature.
#[unsafe(no_mangle)]
pub(crate) extern "C" fn kopt_result_status(result: Option<&KoptResult>) -> c_int {
    result.map_or(1, |result| result.status)
}

/// The code or IR that was asked for, or what the kernels printed. A zero follows it.
#[unsafe(no_mangle)]
pub(crate) extern "C" fn kopt_result_data(result: Option<&KoptResult>) -> *const c_char {
    result.map_or(c"".as_ptr(), |result| result.data.as_ptr().cast())
}

/// The size of the data in bytes, without that zero.
#[unsafe(no_mangle)]
pub(crate) extern "C" fn kopt_result_size(result: Option<&KoptResult>) -> usize {
    result.map_or(0, |result| result.data.len() - 1)
}

/// The errors, warnings and remarks, as the tools print them.
#[unsafe(no_mangle)]
pub(crate) extern "C" fn kopt_result_messages(result: Option<&KoptResult>) -> *const c_char {
    result.map_or(c"", |result| &result.text).as_ptr()
}

/// The same, as a JSON array.
#[unsafe(no_mangle)]
pub(crate) extern "C" fn kopt_result_messages_json(result: Option<&KoptResult>) -> *const c_char {
    result.map_or(c"[]", |result| &result.json).as_ptr()
}

/// The errors alone, as the tools print them.
#[unsafe(no_mangle)]
pub(crate) extern "C" fn kopt_result_errors(result: Option<&KoptResult>) -> *const c_char {
    result.map_or(c"", |result| &result.errors).as_ptr()
}

/// Frees a result.
#[unsafe(no_mangle)]
pub(crate) extern "C" fn kopt_result_free(result: Option<Box<KoptResult>>) {
    drop(result);
}
