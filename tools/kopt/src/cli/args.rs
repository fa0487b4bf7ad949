//! The flags that `kopt` and `kopt-run` share, and the spellings that `mlir-opt` users bring.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, CommandFactory, FromArgMatches, ValueEnum};
use kopt_ir::Registry;
use kopt_launch::LaunchFile;

use super::console::Console;
use crate::{Cache, Compiler, Input, Options, Passes, Result, TargetOptions};

#[derive(Args)]
#[command(next_help_heading = "Compiling")]
pub struct CompileArgs {
    /// The passes to run before the target's own, as in 'builtin.module(func.func(cse))'
    #[arg(long, short = 'p', value_name = "PIPELINE")]
    pub pass_pipeline: Option<String>,
    /// Make this function a kernel (repeatable)
    #[arg(long, value_name = "NAME")]
    pub kernel: Vec<String>,
    /// Replace functions of the inputs by those of the same name in FILE (repeatable)
    #[arg(long, value_name = "FILE")]
    pub overlay: Vec<PathBuf>,
    /// What the device has or lacks beyond the target's default, as in +f16,-f64
    #[arg(long, value_delimiter = ',', allow_hyphen_values = true, value_name = "LIST")]
    features: Vec<String>,
    /// The subgroup size that the kernels rely on
    #[arg(long, value_name = "N")]
    pub subgroup_size: Option<u32>,
    /// The size of the device heap; with 0, an allocation that escapes is refused [default: 8 MiB]
    #[arg(long, value_name = "BYTES")]
    heap_size: Option<u64>,
    /// Compile for the launches of this file only
    #[arg(long, value_name = "LAUNCH_FILE")]
    specialize: Option<PathBuf>,
    /// Take math functions from NVIDIA's libdevice bitcode instead of kopt's library
    #[arg(long, value_name = "FILE")]
    libdevice: Option<PathBuf>,
    /// Emit line tables
    #[arg(short = 'g', long)]
    line_tables: bool,
    /// Keep and reuse compiled results in DIR
    #[arg(long, value_name = "DIR")]
    pub cache_dir: Option<PathBuf>,
    /// Keep the cache folder under this size
    #[arg(long, value_name = "BYTES", default_value_t = Cache::FOLDER_BYTES)]
    cache_size: u64,
    /// Accept unknown dialects in generic form
    #[arg(long)]
    allow_unregistered_dialect: bool,
    /// Do not wrap the top-level op in a module
    #[arg(long)]
    no_implicit_module: bool,
    /// Verify after each pass
    #[arg(long, default_value_t = true, num_args = 0..=1, require_equals = true, default_missing_value = "true",
          action = clap::ArgAction::Set, value_parser = clap::builder::BoolishValueParser::new(), value_name = "BOOL")]
    verify_each: bool,
    /// Compile on one thread
    #[arg(long)]
    mlir_disable_threading: bool,
    /// How to print errors, warnings and remarks
    #[arg(long, value_enum, default_value = "text", value_name = "FORMAT", help_heading = "Diagnostics")]
    diagnostics_format: DiagnosticsFormat,
    /// Also print remarks: what was repaired, and why an allocation survived
    #[arg(long, help_heading = "Diagnostics")]
    remarks: bool,
    /// Print a script that completes these flags in SHELL
    #[arg(long, value_name = "SHELL", help_heading = "Information")]
    completions: Option<clap_complete::Shell>,
    /// Print the version of kopt, and which LLVM it finds
    #[arg(long, short = 'V', help_heading = "Information")]
    version: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum DiagnosticsFormat {
    Text,
    Json,
}

impl CompileArgs {
    pub fn console(&self) -> Console {
        Console::new(self.diagnostics_format == DiagnosticsFormat::Json, self.remarks)
    }

    pub fn compiler(&self, registry: Registry) -> Compiler {
        let cache = self
            .cache_dir
            .iter()
            .fold(Cache::in_memory(0), |cache, folder| cache.with_folder(folder, self.cache_size));
        Compiler::new(registry).with_cache(cache)
    }

    /// The options for the target `name`.
    pub fn target(&self, name: &str) -> Result<TargetOptions> {
        let mut target = TargetOptions::new(name);
        target.features = self.features.clone();
        target.subgroup_size = self.subgroup_size;
        target.heap_size = self.heap_size.unwrap_or(target.heap_size);
        target.libdevice =
            self.libdevice.as_ref().map(Input::read).transpose()?.map(|input| input.bytes.into());
        target.line_tables = self.line_tables;
        Ok(target)
    }

    pub fn options(&self, target: Option<&str>) -> Result<Options> {
        Ok(Options {
            target: target.map(|name| self.target(name)).transpose()?,
            pipeline: self.pass_pipeline.clone().map(Passes::Text),
            kernels: self.kernel.clone(),
            overlays: self.overlay.iter().map(Input::read).collect::<Result<_>>()?,
            specialize: self.specialize.as_deref().map(LaunchFile::read).transpose()?,
            allow_unregistered: self.allow_unregistered_dialect,
            no_implicit_module: self.no_implicit_module,
            verify_last_only: !self.verify_each,
            single_thread: self.mlir_disable_threading,
        })
    }

    /// The answer to a flag that asks about the tool itself.
    pub fn information<A: CommandFactory>(&self) -> Option<Vec<u8>> {
        if let Some(shell) = self.completions {
            let (mut script, mut command) = (Vec::new(), A::command());
            let name = command.get_name().to_owned();
            clap_complete::generate(shell, &mut command, name, &mut script);
            return Some(script);
        }
        let bridge = if kopt_mlir::IS_LINKED { ", with upstream MLIR" } else { "" };
        let llvm = || crate::llvm_info().map_or_else(|error| error.to_string(), |info| info.to_string());
        self.version.then(|| format!("kopt {}{bridge}\n{}\n", crate::VERSION, llvm()).into_bytes())
    }
}

/// Parses the process's arguments. `-name` stands for `--name`, and passes given as flags become
/// `--pass-pipeline`.
pub fn parse<A: CommandFactory + FromArgMatches>(registry: &Registry) -> Result<A, ExitCode> {
    let mut command = A::command().args_override_self(true);
    let (mut words, mut passes) = (Vec::<OsString>::new(), Vec::new());
    let mut given = std::env::args_os();
    words.extend(given.next());
    while let Some(word) = given.next() {
        let Some(flag) = word.to_str().and_then(|word| word.strip_prefix('-')) else {
            words.push(word);
            continue;
        };
        if flag == "-" {
            words.extend(std::iter::once(word).chain(given.by_ref()));
            break;
        }
        let flag = flag.strip_prefix('-').unwrap_or(flag);
        let (name, value) = flag.split_once('=').map_or((flag, None), |(name, value)| (name, Some(value)));
        if name == "help" || command.get_arguments().any(|arg| arg.get_long() == Some(name)) {
            words.push(format!("--{flag}").into());
        } else if registry.passes().iter().any(|pass| pass.info.name == name) {
            passes.push(value.map_or_else(|| name.to_owned(), |options| format!("{name}{{{options}}}")));
        } else {
            words.push(word);
        }
    }
    let has_pipeline = words.iter().any(|word| word.as_encoded_bytes().starts_with(b"--pass-pipeline"));
    let matches = if has_pipeline && !passes.is_empty() {
        Err(command.error(
            clap::error::ErrorKind::ArgumentConflict,
            "--pass-pipeline cannot be used with passes given as flags",
        ))
    } else {
        if !passes.is_empty() {
            words.insert(1, format!("--pass-pipeline=any({})", passes.join(",")).into());
        }
        command.try_get_matches_from_mut(words)
    };
    matches.and_then(|matches| A::from_arg_matches(&matches)).map_err(|error| usage_error(error, registry))
}

fn usage_error(mut error: clap::Error, registry: &Registry) -> ExitCode {
    use clap::error::{ContextKind, ContextValue, ErrorKind};
    if let (ErrorKind::UnknownArgument, Some(ContextValue::String(flag))) =
        (error.kind(), error.get(ContextKind::InvalidArg))
    {
        let passes = registry.passes().iter().map(|pass| pass.info.name);
        if let Some(pass) = kopt_ir::nearest(flag.trim_start_matches('-'), passes) {
            error.insert(ContextKind::SuggestedArg, ContextValue::String(format!("--{pass}")));
        }
    }
    // There is nobody left to tell if the help cannot be written.
    _ = error.print();
    ExitCode::from(error.exit_code() as u8)
}
