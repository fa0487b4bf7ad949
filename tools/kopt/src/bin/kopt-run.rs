//! Compiles kernels for a device and runs them.

fn main() -> std::process::ExitCode {
    kopt::cli::run_main(kopt::registry())
}
