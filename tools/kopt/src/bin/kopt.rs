//! Optimizes and compiles GPU kernels.

fn main() -> std::process::ExitCode {
    kopt::cli::opt_main(kopt::registry())
}
