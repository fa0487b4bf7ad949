//! A language server for MLIR text. One for your own dialect is this program, with your registry:
//!
//! ```no_run
//! fn main() -> std::process::ExitCode {
//!     kopt_lsp::main(kopt::registry())
//! }
//! ```
//!
//! The server keeps no state but the texts. After an edit it reads the whole file again, which takes less time than
//! a keystroke, so no answer can be stale. The parser says where names are defined and regions end; the uses are
//! found among the tokens, so they count also in an op that cannot be read.

mod completion;
mod diagnostics;
mod document;
mod hover;
mod names;
mod navigation;
mod rename;
mod server;
mod text;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::Parser;
use kopt::ir::{Registry, STACK_BYTES};
use lsp_server::Connection;

/// Speaks the Language Server Protocol for MLIR text, on standard input and output. An editor starts it.
#[derive(Parser)]
#[command(name = "kopt-lsp", version)]
struct Args {
    /// Accept ops of other dialects in every file, and not only in one that mentions this flag
    #[arg(long)]
    allow_unregistered_dialect: bool,
    /// Changes nothing; some editors pass it
    #[arg(long)]
    stdio: bool,
}

/// Is `kopt-lsp`, with the dialects of `registry`.
pub fn main(registry: Registry) -> ExitCode {
    main_with_args(registry, std::env::args_os())
}

/// [`main`] with another command line, whose first word is the name of the program.
pub fn main_with_args(registry: Registry, args: impl IntoIterator<Item = OsString>) -> ExitCode {
    let args = match Args::try_parse_from(args) {
        Ok(args) => args,
        Err(error) => {
            _ = error.print();
            return ExitCode::from(error.exit_code() as u8);
        }
    };
    let (connection, threads) = Connection::stdio();
    // The parser recurses.
    let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
    let serve = move || server::serve(&connection, registry, args.allow_unregistered_dialect);
    let outcome = match thread.spawn(serve).map(|thread| thread.join()) {
        Ok(Ok(Ok(ending))) => threads.join().map(|()| ending).map_err(|error| error.to_string()),
        Ok(Ok(Err(error))) => Err(error.to_string()),
        Ok(Err(_)) => Err("internal error, a bug in kopt".to_owned()),
        Err(error) => Err(error.to_string()),
    };
    outcome.unwrap_or_else(|error| {
        eprintln!("error: {error}");
        ExitCode::FAILURE
    })
}
