//! Shrinks an input of kopt while it still fails.

fn main() -> std::process::ExitCode {
    kopt_reduce::cli::main(std::env::args_os())
}
