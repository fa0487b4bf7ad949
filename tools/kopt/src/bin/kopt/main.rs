//! Optimizes and compiles GPU kernels.

#[cfg(target_os = "linux")]
mod allocator;

fn main() -> std::process::ExitCode {
    kopt::cli::opt_main(kopt::registry())
}
