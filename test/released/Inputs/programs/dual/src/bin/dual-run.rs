//! `kopt-run`, with the `dual` dialect.

fn main() -> std::process::ExitCode {
    kopt::cli::run_main(dual::registry())
}
