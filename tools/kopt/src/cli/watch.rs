//! The flags that watch a compilation, and the instruments behind them.

use std::path::PathBuf;
use std::sync::Arc;

use clap::Args;
use kopt_ir::text::PrintOptions;
use kopt_ir::{Diagnostic, Loc};

use super::dump::DumpArgs;
use super::report::Report;
use super::reproducer::Reproducer;
use super::timing::Totals;
use super::{console, output};
use crate::{Compilation, Message, Result};

#[derive(Args)]
pub(super) struct WatchArgs {
    #[command(flatten)]
    dump: DumpArgs,
    /// Print the time that each pass took
    #[arg(long, help_heading = "Watching passes")]
    mlir_timing: bool,
    /// Print what each pass counted
    #[arg(long, help_heading = "Watching passes")]
    mlir_pass_statistics: bool,
    /// Print the whole pipeline before running it
    #[arg(long, help_heading = "Watching passes")]
    dump_pass_pipeline: bool,
    /// If a pass fails or panics, write the IR and the pass to FILE, for --run-reproducer
    #[arg(
        long = "mlir-pass-pipeline-crash-reproducer",
        value_name = "FILE",
        help_heading = "Watching passes"
    )]
    reproducer: Option<PathBuf>,
    /// Write one page with each pass's time, op count and diff, the remarks, and the code
    #[arg(long, value_name = "FILE.html", help_heading = "Watching passes")]
    report: Option<PathBuf>,
    /// Print ops in generic form
    #[arg(long, help_heading = "Printing IR")]
    mlir_print_op_generic: bool,
    /// Print locations
    #[arg(long, help_heading = "Printing IR")]
    mlir_print_debuginfo: bool,
    /// Print attributes and locations in place, without aliases
    #[arg(long, help_heading = "Printing IR")]
    mlir_print_local_scope: bool,
    /// Leave out the elements of constants that have more than N
    #[arg(long, value_name = "N", help_heading = "Printing IR")]
    mlir_elide_elementsattrs_if_larger: Option<usize>,
}

/// The instruments of one run of a tool.
pub(super) struct Watch<'a> {
    args: &'a WatchArgs,
    pub totals: Arc<Totals>,
    reproducer: Arc<Reproducer>,
    report: Arc<Report>,
}

impl WatchArgs {
    pub(super) fn print_options(&self) -> PrintOptions {
        PrintOptions::default()
            .generic(self.mlir_print_op_generic)
            .debug_info(self.mlir_print_debuginfo)
            .local_scope(self.mlir_print_local_scope)
            .elide_elements_above(self.mlir_elide_elementsattrs_if_larger)
    }

    /// The files that the flags ask for.
    pub(super) fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.report.iter().chain(&self.reproducer)
    }

    pub(super) fn start(&self) -> Watch<'_> {
        Watch { args: self, totals: Arc::default(), reproducer: Arc::default(), report: Arc::default() }
    }
}

impl Watch<'_> {
    pub(super) fn attach(&self, compilation: &mut Compilation) -> Result<()> {
        let args = self.args;
        let registry = compilation.context().registry().clone();
        let names = || registry.passes().iter().map(|pass| pass.info.name);
        if let Some(unknown) = args.dump.named_passes().find(|name| !names().any(|known| known == *name)) {
            let error = Diagnostic::error(Loc::UNKNOWN, format!("unknown pass '{unknown}'"));
            return Err(compilation.fail(error.with_nearest(unknown, names())));
        }
        if let Some(dump) = args.dump.instrument(&args.print_options()) {
            compilation.instrument(Arc::new(dump));
        }
        if args.mlir_timing || args.mlir_pass_statistics {
            compilation.instrument(self.totals.clone());
        }
        if args.reproducer.is_some() {
            compilation.instrument(self.reproducer.clone());
        }
        if args.report.is_some() {
            self.report.attach(compilation);
        }
        if args.dump_pass_pipeline {
            console::eprint(&format!("{}\n", compilation.pipeline()?));
        }
        Ok(())
    }

    /// Writes what was gathered, whether the compilation succeeded or not.
    pub(super) fn finish(&self, inputs: &[PathBuf], messages: &[Message]) -> Result<()> {
        if let Some(path) = &self.args.report {
            output::write(Some(path), self.report.page(inputs, messages).as_bytes())?;
        }
        if self.args.mlir_pass_statistics {
            console::eprint(&self.totals.statistics_report());
        }
        if self.args.mlir_timing {
            console::eprint(&self.totals.timing_report());
        }
        if let (Some(path), Some(text)) = (&self.args.reproducer, self.reproducer.text()) {
            output::write(Some(path), text.as_bytes())?;
        }
        Ok(())
    }
}
