//! The command-line tools, for binaries that add dialects and passes of their own.
//!
//! ```no_run
//! fn main() -> std::process::ExitCode {
//!     kopt::cli::opt_main(kopt::registry())
//! }
//! ```
//!
//! Unlike the rest of the library, these print, and they fork a child in which LLVM and drivers may crash. Call
//! them before starting a thread: otherwise that work stays in the calling process.

mod about;
mod args;
mod console;
mod devices;
mod dump;
mod expected;
mod graphs;
#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod heap;
mod limits;
mod opt;
mod output;
mod parse;
mod process;
mod reference;
mod report;
mod reproducer;
mod run;
mod supervise;
mod timing;
mod watch;

pub use opt::opt_main;
pub use process::set_command_line;
pub use reference::op_entry;
pub use report::Report;
pub use run::run_main;
