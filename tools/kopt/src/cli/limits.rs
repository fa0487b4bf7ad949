//! Names the limits of `ulimit` as the cause of a failure. The system reports them as other errors, or by signals.

use std::io;

use kopt_ir::Code;
use rustix::process::{Resource, getrlimit};

use crate::{Error, Message};

/// The bytes of address space that this process may have, if there is a limit.
pub(super) fn address_space() -> Option<u64> {
    getrlimit(Resource::As).current
}

/// Why a process under such a limit has probably failed.
pub(super) fn lack_of_memory() -> Option<String> {
    let kibibytes = address_space()? >> 10;
    Some(format!("out of memory under the limit `ulimit -v {kibibytes}`"))
}

/// What to do about [`lack_of_memory`].
pub(super) const MORE_MEMORY: &str = "raise or remove that limit: it counts the stacks that threads reserve and never touch, 512 MiB for LLVM's";

/// Puts the limit first in each message of `error` that tells of its effect.
pub(super) fn explain(error: &mut Error) {
    let has = |message: &Message, number| {
        message.message.contains(&io::Error::from_raw_os_error(number).to_string())
    };
    for message in &mut error.messages {
        let cannot_load_llvm = message.code.as_deref() == Some(Code::NoLlvm.as_str());
        if let Some(bytes) = getrlimit(Resource::Fsize).current
            && has(message, libc::EFBIG)
        {
            message.help = Some(format!("`ulimit -f` limits files to {bytes} bytes"));
        } else if let Some(cause) = lack_of_memory()
            && (has(message, libc::EAGAIN) || has(message, libc::ENOMEM) || cannot_load_llvm)
        {
            message.message = format!("{cause}: {}", message.message);
            message.help = Some(MORE_MEMORY.to_owned());
        }
    }
}
