//! Passes that are written in C. They see the module as text.

use std::ffi::{c_char, c_void};

use kopt::ir::pass::{On, OptionValue, Pass, PassContext, PassInfo, PassOptions};
use kopt::ir::text::{ParseOptions, PrintOptions};
use kopt::ir::{Body, Diagnostic, Result};

/// A pass of your own. It gets the module as `size` bytes of MLIR text and a zero, and may answer through `reply`.
pub(crate) type KoptPass = Option<
    unsafe extern "C" fn(module: *const c_char, size: usize, reply: &mut KoptReply, user: *mut c_void),
>;

/// What a pass of your own has to say. Without an answer the module stays as it is.
pub(crate) struct KoptReply(Option<Result<Vec<u8>, String>>);

/// Replaces the module.
///
/// # Safety
/// `text` points to `size` bytes.
#[unsafe(no_mangle)]
pub(crate) unsafe extern "C" fn kopt_reply_module(
    reply: Option<&mut KoptReply>,
    text: *const c_char,
    size: usize,
) {
    let Some(reply) = reply else { return };
    // SAFETY: the caller's promise.
    reply.0 = Some(Ok(unsafe { crate::bytes(text.cast(), size) }));
}

/// Ends the compilation with an error.
///
/// # Safety
/// `message` is a string.
#[unsafe(no_mangle)]
pub(crate) unsafe extern "C" fn kopt_reply_error(reply: Option<&mut KoptReply>, message: *const c_char) {
    let Some(reply) = reply else { return };
    // SAFETY: the caller's promise.
    reply.0 = Some(Err(unsafe { crate::string(message) }));
}

#[derive(Clone, Copy)]
pub(crate) struct Callback {
    pub function: unsafe extern "C" fn(*const c_char, usize, &mut KoptReply, *mut c_void),
    /// An address, as a pass may move between threads.
    pub user: usize,
}

impl PassOptions for Callback {
    fn info(&self) -> &'static PassInfo {
        &PassInfo {
            name: "callback",
            type_name: "Callback",
            doc: "",
            on: On::Module,
            inexact: false,
            options: &[],
        }
    }

    fn options(&self) -> Vec<&dyn OptionValue> {
        Vec::new()
    }

    fn options_mut(&mut self) -> Vec<&mut dyn OptionValue> {
        Vec::new()
    }
}

impl Pass for Callback {
    fn run(&self, module: &mut Body, cx: &PassContext) -> Result<()> {
        let text = module.print(&PrintOptions::default().debug_info(true)) + "\0";
        let mut reply = KoptReply(None);
        // SAFETY: whoever added the callback promised that it can be called so.
        unsafe {
            (self.function)(
                text.as_ptr().cast(),
                text.len() - 1,
                &mut reply,
                std::ptr::with_exposed_provenance_mut(self.user),
            )
        };
        let Some(answer) = reply.0 else { return Ok(()) };
        let source = cx.load(
            "<callback>",
            answer.map_err(|message| Diagnostic::error(module.loc(module.root()), message))?,
        )?;
        let options = ParseOptions::default().allow_unregistered(true);
        let new = cx.parse_range(source, 0..source.text().len(), &options)?;
        new.verify().map(|()| module.replace_with(new))
    }
}
