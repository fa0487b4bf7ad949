//! `kopt`: reads IR, runs passes, and prints IR or emits code.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Parser, ValueEnum};
use kopt_ir::text::{self, PrintOptions};
use kopt_ir::{Body, Registry};

use super::about::AboutArgs;
use super::args::CompileArgs;
use super::console::Console;
use super::parse::{Tips, parse};
use super::supervise::{leave, supervise};
use super::watch::{Watch, WatchArgs};
use super::{expected, graphs, limits, output, reference, reproducer};
use crate::input::Format;
use crate::{Compilation, Emit, Error, Input, Message, Options, Passes, Result};

const EXAMPLES: &str = "\
Any pass is also a flag, as in --canonicalize or --inline=max-iterations=2; --list-passes shows them.

Examples:
  kopt in.mlir --canonicalize --cse
  kopt in.mlir --pass-pipeline='builtin.module(inline,func.func(canonicalize,cse))'
  kopt kernel.ll --target=cuda:sm_90 -o kernel.ptx
  kopt kernel.mlir --target=vulkan --emit=bundle -o kernel.bundle";

const TIPS: Tips = &[
    ("--launch", "kopt only compiles; kopt-run makes launches"),
    ("--device", "kopt compiles for a --target; kopt-run runs on a --device"),
    ("-O", "there are no levels; with --target, kopt always optimizes"),
];

/// Optimizes and compiles GPU kernels that are given as MLIR or LLVM IR
#[derive(Parser)]
#[command(name = "kopt", after_help = EXAMPLES, disable_help_flag = true)]
struct Args {
    /// MLIR text, LLVM text or LLVM bitcode, linked in order; - or none is standard input
    #[arg(value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// Where the result goes [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Compile for cuda[:sm_NN], amdgpu[:gfxNNN], opencl, vulkan or host
    #[arg(long)]
    target: Option<String>,
    /// What to write [default: code with a target, else mlir]
    #[arg(long, value_enum, value_name = "KIND")]
    emit: Option<Kind>,
    /// The name that standard input has in diagnostics
    #[arg(long, value_name = "NAME")]
    stdin_name: Option<String>,
    /// Print the first input as it was read, before linking; a library's worker is asked this
    #[arg(long, hide = true)]
    import_only: bool,
    /// With that: leave out the functions that these kernels, or else all, do not reach
    #[arg(long, hide = true, num_args = 0..=1, require_equals = true, requires = "import_only")]
    reached_from: Option<Vec<String>>,
    #[command(flatten)]
    compile: CompileArgs,
    #[command(flatten)]
    watch: WatchArgs,
    /// Treat the pieces between '// -----' lines as separate inputs
    #[arg(long, help_heading = "Testing")]
    split_input_file: bool,
    /// Succeed if the diagnostics are those that 'expected-*' comments announce
    #[arg(long, value_enum, num_args = 0..=1, require_equals = true, default_missing_value = "all",
          value_name = "WHICH", help_heading = "Testing")]
    verify_diagnostics: Option<expected::Strictness>,
    /// Changes nothing: a diagnostic never shows its op
    #[arg(long, hide = true)]
    mlir_print_op_on_diagnostic: bool,
    /// Changes nothing: the printer never verifies
    #[arg(long, hide = true)]
    mlir_print_assume_verified: bool,
    /// Check that the input prints and parses back to the same IR
    #[arg(long, help_heading = "Testing")]
    verify_roundtrip: bool,
    /// Run the pipeline that the input, a reproducer, holds
    #[arg(long, conflicts_with = "pass_pipeline", help_heading = "Testing")]
    run_reproducer: bool,
    /// List the passes and their options
    #[arg(long, help_heading = "Information")]
    list_passes: bool,
    /// List the dialects
    #[arg(long, help_heading = "Information")]
    show_dialects: bool,
    /// Print the reference of the ops, the passes or the workarounds, as Markdown
    #[arg(long, value_parser = ["ops", "passes", "workarounds"], value_name = "TOPIC", help_heading = "Information")]
    reference: Option<String>,
    #[command(flatten)]
    about: AboutArgs,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Kind {
    /// The IR after the last pass
    Mlir,
    /// PTX, SPIR-V or an object file
    Code,
    /// The same as text
    Asm,
    /// The LLVM module as text
    Llvm,
    /// The LLVM module as bitcode
    Bitcode,
    /// The code with all that kopt-run needs to launch it
    Bundle,
    /// The control-flow graph of each function, as DOT
    Cfg,
    /// The call graph, as DOT
    CallGraph,
}

impl Kind {
    fn code(self) -> Option<Emit> {
        match self {
            Self::Code => Some(Emit::Code),
            Self::Asm => Some(Emit::Asm),
            Self::Llvm => Some(Emit::Llvm),
            Self::Bitcode => Some(Emit::Bitcode),
            Self::Bundle => Some(Emit::Bundle),
            Self::Mlir | Self::Cfg | Self::CallGraph => None,
        }
    }
}

/// Is `kopt`, with the dialects and passes of `registry`.
pub fn opt_main(registry: Registry) -> ExitCode {
    match parse::<Args>(&registry, TIPS) {
        Ok(args) => leave(args.compile.console().finish(|| args.run(registry))),
        Err(status) => status,
    }
}

impl Args {
    fn run(&self, registry: Registry) -> Result<ExitCode> {
        if let Some(text) = self.about.answer::<Self>(&registry).or_else(|| self.listing(&registry)) {
            return output::print(&text).map(|()| ExitCode::SUCCESS);
        }
        let paths = if self.inputs.is_empty() { vec!["-".into()] } else { self.inputs.clone() };
        let reads_only_mlir = paths.iter().all(|path| is_mlir(path));
        let uses_llvm = self.kind().code().is_some()
            || !reads_only_mlir
            || !self.compile.overlay.iter().all(|path| is_mlir(path));
        if (uses_llvm || kopt_mlir::IS_LINKED || limits::address_space().is_some())
            && let Some(status) = supervise(&paths)
        {
            return status;
        }
        self.check_flags(&paths)?;
        let options = self.compile.options(self.target.as_deref())?;
        let emits_through_llvm =
            self.kind().code().is_some() && options.target.iter().any(|it| it.uses_llvm(&registry));
        #[cfg(all(target_os = "linux", target_env = "gnu"))]
        super::heap::prepare(&paths, emits_through_llvm || !reads_only_mlir, !options.single_thread);
        std::thread::scope(|scope| {
            // Loading LLVM takes longer than all that is done to a small kernel before it is needed.
            if emits_through_llvm && !options.single_thread && reads_only_mlir {
                _ = std::thread::Builder::new().spawn_scoped(scope, crate::llvm_info);
            }
            self.compile(registry, &paths, options)
        })
    }

    fn compile(&self, registry: Registry, paths: &[PathBuf], mut options: Options) -> Result<ExitCode> {
        let read = |path: &PathBuf| match &self.stdin_name {
            Some(name) if path.as_os_str() == "-" => {
                Input::read(path).map(|input| Input::new(name, input.bytes))
            }
            _ => Input::read(path),
        };
        let inputs = paths.iter().map(read).collect::<Result<Vec<_>>>()?;
        if self.run_reproducer {
            options.pipeline = Some(Passes::Text(reproducer::pipeline(&inputs[0])?));
        }
        let compiler = self.compile.compiler(registry);
        let watch = self.watch.start();
        let mut compilation = compiler.start(options.clone());
        watch.attach(&mut compilation)?;
        let mut job = Job {
            args: self,
            watch: &watch,
            console: self.compile.console(),
            compilation,
            shown: Vec::new(),
        };
        let is_watched = job.compilation.is_instrumented() || self.verify_roundtrip;
        let result = match self.kind().code() {
            _ if self.split_input_file || self.verify_diagnostics.is_some() => job.pieces(inputs),
            Some(emit) if self.compile.cache_dir.is_some() && self.target.is_some() && !is_watched => {
                compiler
                    .emit(&inputs, &options, emit)
                    .and_then(|emitted| job.deliver(&[emitted.bytes], emitted.messages))
            }
            _ => job.whole(inputs),
        };
        let finished =
            watch.finish(paths, result.as_ref().map_or_else(|error| &error.messages, |_| &job.shown));
        // The process is about to end, which frees everything faster.
        std::mem::forget(job);
        result.and_then(|status| finished.map(|()| status))
    }

    /// Catches what the command line says and hardly means.
    fn check_flags(&self, inputs: &[PathBuf]) -> Result<()> {
        if self.target.is_none()
            && let Some(flag) = self.compile.needs_target()
        {
            self.compile.console().warn(format!("{flag} has no effect without --target"));
        }
        let all_inputs = || inputs.iter().chain(self.compile.files());
        output::check_distinct(all_inputs(), self.watch.files())?;
        // One MLIR file may be rewritten in place. Any other output would destroy its source.
        let is_in_place = self.kind() == Kind::Mlir && matches!(inputs, [only] if is_mlir(only));
        let kept = all_inputs().skip(is_in_place.into());
        output::check_distinct(kept, self.watch.files().chain(&self.output))
    }

    fn kind(&self) -> Kind {
        self.emit.unwrap_or(if self.target.is_some() { Kind::Code } else { Kind::Mlir })
    }

    fn listing(&self, registry: &Registry) -> Option<Vec<u8>> {
        if self.show_dialects {
            let mut names: Vec<_> = registry.dialects().iter().map(|dialect| dialect.name).collect();
            names.sort_unstable();
            return Some(format!("Available Dialects: {}\n", names.join(",")).into_bytes());
        }
        let text = match self.reference.as_deref() {
            Some("ops") => reference::ops(registry),
            Some("passes") => reference::passes(registry),
            Some(_) => reference::workarounds(),
            None => self.list_passes.then(|| reference::pass_list(registry))?,
        };
        Some(text.into_bytes())
    }
}

fn is_mlir(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending == "mlir")
}

struct Job<'a> {
    args: &'a Args,
    watch: &'a Watch<'a>,
    console: Console,
    compilation: Compilation<'a>,
    shown: Vec<Message>,
}

impl Job<'_> {
    fn whole(&mut self, mut inputs: Vec<Input>) -> Result<ExitCode> {
        let pieces = if self.args.import_only {
            let kernels = self.args.compile.kernel.clone();
            let options =
                kopt_llvm_import::ImportOptions { kernels, reached_from: self.args.reached_from.clone() };
            let module = self.compilation.read_one(inputs.swap_remove(0), &options)?;
            vec![module.print(&self.args.watch.print_options()).into_bytes()]
        } else {
            let module = self.watch.totals.time("Parser", || self.compilation.read_to_compile(inputs))?;
            self.process(module)?
        };
        let messages = self.compilation.take_messages();
        self.deliver(&pieces, messages)
    }

    fn deliver(&mut self, pieces: &[Vec<u8>], messages: Vec<Message>) -> Result<ExitCode> {
        self.console.show(&messages);
        self.shown = messages;
        self.watch.totals.time("Output", || output::write_pieces(self.args.output.as_deref(), pieces))?;
        Ok(ExitCode::SUCCESS)
    }

    /// A test file: a piece that fails does not stop the others.
    fn pieces(&mut self, inputs: Vec<Input>) -> Result<ExitCode> {
        let input = <[Input; 1]>::try_from(inputs)
            .ok()
            .map(|[input]| input)
            .filter(|input| input.format() == Format::Mlir);
        let input = input.ok_or_else(|| {
            Error::refused("--split-input-file and --verify-diagnostics take one MLIR file")
        })?;
        let cx = self.compilation.context().clone();
        let source = cx.load(&input.name, input.bytes).map_err(|error| self.compilation.fail(error))?;
        let whole = 0..source.text().len();
        let ranges = if self.args.split_input_file { text::split_input(source) } else { vec![whole] };
        let mut outputs = Vec::new();
        let mut failed = false;
        for range in ranges {
            // Tests that are written for `mlir-opt` announce only the error at which it stops.
            let module = match self.args.verify_diagnostics {
                Some(_) => self.compilation.parse_to_first_error(source, range.clone()),
                None => self.compilation.parse(source, range.clone()),
            };
            let result = module
                .and_then(|module| self.compilation.link(vec![module]))
                .and_then(|module| self.process(module));
            let mut messages = result
                .as_ref()
                .map_or_else(|error| error.messages.clone(), |_| self.compilation.take_messages());
            failed |= match self.args.verify_diagnostics {
                Some(strictness) => {
                    messages = expected::mismatches(&cx, source, range, &messages, strictness);
                    !messages.is_empty()
                }
                None => result.is_err(),
            };
            self.console.show(&messages);
            outputs.push(result.unwrap_or_default().concat());
        }
        if !failed || self.args.output.is_none() {
            output::write(
                self.args.output.as_deref(),
                &outputs.join(format!("{}\n", text::SPLIT_MARKER).as_bytes()),
            )?;
        }
        Ok(ExitCode::from(u8::from(failed)))
    }

    /// The output for `module`, in pieces.
    fn process(&mut self, mut module: Body) -> Result<Vec<Vec<u8>>> {
        if self.args.verify_roundtrip {
            self.verify_roundtrip(&module)?;
        }
        self.compilation.run_passes(&mut module)?;
        let kind = self.args.kind();
        let totals = &self.watch.totals;
        if let Some(emit) = kind.code() {
            // Without --target, the module may come with a target of its own, and flags still apply to it.
            if self.args.target.is_none() {
                self.compilation.set_emission_options(self.args.compile.target("")?);
            }
            return totals.time("Emission", || self.compilation.emit(&module, emit)).map(|code| vec![code]);
        }
        let text = totals.time("Printer", || match kind {
            Kind::Cfg => vec![graphs::control_flow(&module)],
            Kind::CallGraph => vec![graphs::calls(&module)],
            _ => module.print_pieces(&self.args.watch.print_options()),
        });
        std::mem::forget(module);
        Ok(text.into_iter().map(String::into_bytes).collect())
    }

    fn verify_roundtrip(&mut self, module: &Body) -> Result<()> {
        let cx = module.cx();
        for generic in [true, false] {
            // A custom form has no place for some locations, such as those of implicit terminators.
            let form = PrintOptions::default().generic(generic).debug_info(generic);
            let source = cx
                .load("<round trip>", module.print(&form).into_bytes())
                .map_err(|error| self.compilation.fail(error))?;
            let parsed = self.compilation.parse(source, 0..source.text().len())?;
            let compared = form.generic(true);
            if parsed.print(&compared) != module.print(&compared) {
                return Err(self
                    .compilation
                    .fail(module.error(module.root(), "does not parse back to the same IR")));
            }
        }
        Ok(())
    }
}
