//! The flags that ask about the tool itself.

use clap::{Arg, ArgAction, Args, CommandFactory};
use kopt_ir::Registry;

#[derive(Args)]
#[command(next_help_heading = "Information")]
pub(super) struct AboutArgs {
    /// Print a script that completes these flags in SHELL
    #[arg(long, value_name = "SHELL")]
    completions: Option<clap_complete::Shell>,
    /// Print the version of kopt, and which LLVM it finds
    #[arg(long, short = 'V')]
    version: bool,
    /// Print this help
    #[arg(long, short, action = ArgAction::HelpShort)]
    help: Option<bool>,
}

impl AboutArgs {
    /// The answer, if one was asked of the tool whose flags are `A`.
    pub(super) fn answer<A: CommandFactory>(&self, registry: &Registry) -> Option<Vec<u8>> {
        if let Some(shell) = self.completions {
            let command = A::command();
            let passes = registry.passes().iter().map(|pass| pass.info.name);
            let passes = passes.filter(|name| !super::parse::has_flag(&command, name));
            let mut command =
                command.clone().args(passes.map(|name| Arg::new(name).long(name).action(ArgAction::SetTrue)));
            let mut script = Vec::new();
            let name = command.get_name().to_owned();
            clap_complete::generate(shell, &mut command, name, &mut script);
            return Some(script);
        }
        let bridge = if kopt_mlir::IS_LINKED { ", with upstream MLIR" } else { "" };
        let llvm = || crate::llvm_info().map_or_else(|error| error.to_string(), |info| info.to_string());
        self.version.then(|| format!("kopt {}{bridge}\n{}\n", crate::VERSION, llvm()).into_bytes())
    }
}
