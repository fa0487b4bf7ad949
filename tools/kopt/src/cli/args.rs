//! The flags that `kopt` and `kopt-run` share.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use kopt_ir::Registry;
use kopt_launch::LaunchFile;

use super::console::Console;
use crate::{Cache, Compiler, Input, Options, Passes, Result, Schedule, TargetOptions};

#[derive(Args)]
#[command(next_help_heading = "Compiling")]
pub(super) struct CompileArgs {
    /// The passes to run before the target's own, as in 'builtin.module(func.func(cse))'
    #[arg(long, short = 'p', value_name = "PIPELINE")]
    pub pass_pipeline: Option<String>,
    /// Make this function a kernel (repeatable)
    #[arg(long, value_name = "NAME")]
    pub kernel: Vec<String>,
    /// Compile only this kernel, named as in a launch file (repeatable); kopt-run compiles only what it launches
    #[arg(long, value_name = "NAME")]
    only: Vec<String>,
    /// Replace functions of the inputs by those of the same name in FILE (repeatable)
    #[arg(long, value_name = "FILE")]
    pub overlay: Vec<PathBuf>,
    /// What the device has or lacks beyond the target's default, as in +f16,-f64; also switches workarounds
    #[arg(long, value_delimiter = ',', allow_hyphen_values = true, value_name = "LIST")]
    features: Vec<String>,
    /// The subgroup size that the kernels rely on
    #[arg(long, value_name = "N")]
    pub subgroup_size: Option<u32>,
    /// The size of the device heap; with 0, an allocation that escapes is refused [default: 8M]
    #[arg(long, value_parser = bytes, value_name = "BYTES")]
    heap_size: Option<u64>,
    /// The stack of a work-item for recursion on OpenCL and Vulkan [default: 4K]
    #[arg(long, value_parser = bytes, value_name = "BYTES")]
    stack_size: Option<u64>,
    /// Let subnormal numbers become zero on Vulkan and OpenCL devices where keeping them takes extra code
    #[arg(long)]
    allow_flushing: bool,
    /// Compile for the launches of this file only
    #[arg(long, value_name = "LAUNCH_FILE")]
    specialize: Option<PathBuf>,
    /// How to deal out the work-items of specialized kernels: model, launched, tiled:RANK, staged:RANK, privatized or
    /// records [default: model]
    #[arg(long, requires = "specialize")]
    schedule: Option<Schedule>,
    /// Take math functions from NVIDIA's libdevice bitcode instead of kopt's library
    #[arg(long, value_name = "FILE")]
    libdevice: Option<PathBuf>,
    /// Emit line tables
    #[arg(short = 'g', long)]
    line_tables: bool,
    /// Keep and reuse compiled results in DIR
    #[arg(long, value_name = "DIR")]
    pub cache_dir: Option<PathBuf>,
    /// Keep the cache folder under this size [default: 1G]
    #[arg(long, value_parser = bytes, value_name = "BYTES")]
    cache_size: Option<u64>,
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
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum DiagnosticsFormat {
    Text,
    Json,
}

impl CompileArgs {
    pub(super) fn console(&self) -> Console {
        Console::new(self.diagnostics_format == DiagnosticsFormat::Json, self.remarks)
    }

    /// The files that the flags say to read.
    pub(super) fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.overlay.iter().chain(&self.specialize).chain(&self.libdevice)
    }

    pub(super) fn compiler(&self, registry: Registry) -> Compiler {
        let mut cache = Cache::in_memory(0);
        if let Some(folder) = &self.cache_dir {
            match std::fs::create_dir_all(folder) {
                Ok(()) => cache = cache.with_folder(folder, self.cache_size.unwrap_or(Cache::FOLDER_BYTES)),
                Err(error) => self
                    .console()
                    .warn(format!("nothing is cached: cannot make the folder {}: {error}", folder.display())),
            }
        }
        Compiler::new(registry).with_cache(cache)
    }

    /// The options for the target `name`.
    pub(super) fn target(&self, name: &str) -> Result<TargetOptions> {
        let mut target = TargetOptions::new(name);
        target.features = self.features.clone();
        target.subgroup_size = self.subgroup_size;
        target.heap_size = self.heap_size.unwrap_or(target.heap_size);
        target.stack_size =
            self.stack_size.map_or(target.stack_size, |size| size.try_into().unwrap_or(u32::MAX));
        target.libdevice =
            self.libdevice.as_ref().map(Input::read).transpose()?.map(|input| input.bytes.into());
        target.allows_flushing = self.allow_flushing;
        target.line_tables = self.line_tables;
        target.schedule = self.schedule.unwrap_or_default();
        Ok(target)
    }

    pub(super) fn options(&self, target: Option<&str>) -> Result<Options> {
        Ok(Options {
            target: target.map(|name| self.target(name)).transpose()?,
            pipeline: self.pass_pipeline.clone().map(Passes::Text),
            kernels: self.kernel.clone(),
            only: self.only.clone(),
            overlays: self.overlay.iter().map(Input::read).collect::<Result<_>>()?,
            specialize: self
                .specialize
                .as_deref()
                .map(LaunchFile::read)
                .transpose()?
                .map(|it| it.without_data()),
            allow_unregistered: self.allow_unregistered_dialect,
            no_implicit_module: self.no_implicit_module,
            verify_last_only: !self.verify_each,
            single_thread: self.mlir_disable_threading,
            ..Options::default()
        })
    }

    /// The first of the flags that were given and mean nothing without a target.
    pub(super) fn needs_target(&self) -> Option<&'static str> {
        let flags = [
            ("--features", !self.features.is_empty()),
            ("--subgroup-size", self.subgroup_size.is_some()),
            ("--only", !self.only.is_empty()),
            ("--heap-size", self.heap_size.is_some()),
            ("--stack-size", self.stack_size.is_some()),
            ("--allow-flushing", self.allow_flushing),
            ("--specialize", self.specialize.is_some()),
        ];
        flags.into_iter().find_map(|(flag, is_given)| is_given.then_some(flag))
    }
}

/// A number of bytes, such as `4096` or `8M`.
pub(super) fn bytes(text: &str) -> Result<u64, parse_size::Error> {
    parse_size::Config::new().with_binary().parse_size(text)
}

/// The inputs, as messages and titles name them.
pub(super) fn names(paths: &[PathBuf]) -> String {
    paths.iter().map(|path| path.to_string_lossy()).collect::<Vec<_>>().join(", ")
}
