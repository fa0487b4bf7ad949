//! Launch files, data files, bundles and the runner, without a compiler.

mod files;
mod fuzz;
mod mock;
mod printf;
mod runner;

use std::path::Path;

use kopt_launch::{CodeParam, Kernel, LaunchFile, Param, Program, Source};

fn parse(text: &str) -> kopt_launch::Result<LaunchFile> {
    LaunchFile::parse(text, Path::new("l.toml"))
}

/// A file with these buffers, and one launch of `k` with these arguments.
fn launch_text(buffers: &str, args: &str) -> String {
    format!("[buffers]\n{buffers}\n[[launch]]\nkernel = 'k'\ngrid = [2]\nblock = [4, 2]\nargs = [{args}]\n")
}

fn kernel(params: Vec<Param>, code_params: &[(u64, Source)]) -> Kernel {
    let code_params = code_params.iter().map(|&(size, source)| CodeParam::new(size, size, source)).collect();
    Kernel::new("k", params, code_params)
}

fn program(kernel: Kernel) -> Program {
    let mut program = Program::default();
    program.target = "host".into();
    program.kernels.push(kernel);
    program
}

fn words(words: &[u64]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

#[track_caller]
fn assert_fails<T: std::fmt::Debug>(result: kopt_launch::Result<T>, status: u8, text: &str) {
    let error = result.unwrap_err();
    assert!(error.message.contains(text), "no `{text}` in: {error}");
    assert_eq!(error.kind.exit_status(), status, "{error}");
}
