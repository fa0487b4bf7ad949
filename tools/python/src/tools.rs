//! The command-line tools. They run inside the extension, so that the wheel holds the compiler once.

use std::ffi::OsString;
use std::io::Write;
use std::process::ExitCode;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

/// Is the tool `name`, whose command line is `words`, and gives its exit status.
#[pyfunction]
pub(crate) fn run_tool(name: &str, words: Vec<OsString>) -> PyResult<u8> {
    kopt::cli::set_command_line(words.clone());
    let status = match name {
        "kopt" => kopt::cli::opt_main(kopt::registry()),
        "kopt-run" => kopt::cli::run_main(kopt::registry()),
        "kopt-reduce" => kopt_reduce::cli::main(words),
        "kopt-lsp" => kopt_lsp::main_with_args(kopt::registry(), words),
        "kopt-update-checks" => kopt_update_checks::main_with_args(words),
        _ => return Err(PyValueError::new_err(format!("there is no tool {name}"))),
    };
    // Rust's runtime, which would do this at exit, has not been started. The tool has reported any failure to write.
    _ = std::io::stdout().flush();
    Ok((0..=u8::MAX).find(|&number| ExitCode::from(number) == status).unwrap_or(1))
}
