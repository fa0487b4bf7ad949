use kopt::{Compiler, Emit, Input, Options};

use crate::kernels;

const LLVM: &str = "define ptx_kernel void @k(ptr %out) {\n  store i32 7, ptr %out\n  ret void\n}\n";

fn with_worker() -> Compiler {
    Compiler::default().with_worker(env!("CARGO_BIN_EXE_kopt"))
}

#[test]
fn a_worker_makes_the_same_code() {
    for inputs in [kernels("1.0"), [Input::new("k.ll", LLVM)]] {
        let emit =
            |compiler: Compiler| compiler.emit(&inputs, &Options::for_target("cuda"), Emit::Code).unwrap();
        assert_eq!(emit(with_worker()), emit(Compiler::default()));
    }
}

#[test]
fn a_workers_diagnostics_come_back_as_values() {
    let inputs = [Input::new("k.ll", LLVM.replace("store", "stow"))];
    let error = with_worker().emit(&inputs, &Options::for_target("cuda"), Emit::Code).unwrap_err();
    assert!(error.to_string().contains("k.ll:2:"), "{error}");
}

#[cfg(unix)]
#[test]
fn a_worker_that_crashes_is_an_error() {
    use std::os::unix::fs::PermissionsExt;
    let folder = tempfile::tempdir().unwrap();
    let worker = folder.path().join("worker");
    std::fs::write(&worker, "#!/bin/sh\nkill -SEGV $$\n").unwrap();
    std::fs::set_permissions(&worker, PermissionsExt::from_mode(0o755)).unwrap();
    let compiler = Compiler::default().with_worker(&worker);
    let error = compiler.emit(&kernels("1.0"), &Options::for_target("cuda"), Emit::Code).unwrap_err();
    assert!(error.to_string().contains(&format!("the worker {}", worker.display())), "{error}");
    assert_eq!(error.exit_status(), 1);
}
