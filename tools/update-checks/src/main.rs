//! Writes and renews the CHECK lines of lit tests.

fn main() -> std::process::ExitCode {
    kopt_update_checks::main_with_args(std::env::args_os())
}
