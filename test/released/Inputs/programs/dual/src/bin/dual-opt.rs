//! `kopt`, with the `dual` dialect.

fn main() -> std::process::ExitCode {
    kopt::cli::opt_main(dual::registry())
}
