//! The language server for kopt's own dialects.

fn main() -> std::process::ExitCode {
    kopt_lsp::main(kopt::registry())
}
