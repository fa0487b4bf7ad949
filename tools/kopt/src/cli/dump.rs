//! `--mlir-print-ir-*`: the IR before and after passes.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use clap::Args;
use kopt_ir::pass::{Instrumentation, Pass, PassOutcome, Pipeline, Schedule};
use kopt_ir::text::PrintOptions;
use kopt_ir::{Body, Result, Traits};

use super::{console, output};

#[derive(Args, Clone)]
#[command(next_help_heading = "Watching passes")]
pub(super) struct DumpArgs {
    /// Print the IR before these passes
    #[arg(long = "mlir-print-ir-before", value_delimiter = ',', value_name = "PASSES")]
    before: Vec<String>,
    /// Print the IR after these passes
    #[arg(long = "mlir-print-ir-after", value_delimiter = ',', value_name = "PASSES")]
    after: Vec<String>,
    /// Print the IR before every pass
    #[arg(long = "mlir-print-ir-before-all")]
    before_all: bool,
    /// Print the IR after every pass
    #[arg(long = "mlir-print-ir-after-all")]
    after_all: bool,
    /// Print the IR after a pass only if it changed
    #[arg(long = "mlir-print-ir-after-change")]
    after_change: bool,
    /// Print the IR after a pass that fails
    #[arg(long = "mlir-print-ir-after-failure")]
    after_failure: bool,
    /// Print the whole module, once for each pass, rather than each function
    #[arg(long = "mlir-print-ir-module-scope")]
    module_scope: bool,
    /// Write each dump to a file under DIR
    #[arg(long = "mlir-print-ir-tree-dir", value_name = "DIR")]
    tree_dir: Option<PathBuf>,
}

pub(super) struct Dump {
    args: DumpArgs,
    options: PrintOptions,
    count: AtomicUsize,
    step_changed: AtomicBool,
}

impl DumpArgs {
    /// The passes that the flags name.
    pub(super) fn named_passes(&self) -> impl Iterator<Item = &str> {
        self.before.iter().chain(&self.after).map(String::as_str)
    }

    pub(super) fn instrument(&self, options: &PrintOptions) -> Option<Dump> {
        let is_wanted = self.before_all
            || self.after_all
            || self.after_change
            || self.after_failure
            || self.named_passes().count() > 0;
        is_wanted.then(|| Dump {
            args: self.clone(),
            options: *options,
            count: 0.into(),
            step_changed: false.into(),
        })
    }

    /// Whether the step hooks dump `pass`. They are not called for one that only stands for others.
    fn goes_by_steps(&self, pass: &dyn Pass) -> bool {
        self.module_scope && pass.steps().is_none()
    }

    fn wants_before(&self, pass: &dyn Pass) -> bool {
        self.before_all || self.before.iter().any(|name| name == pass.info().name)
    }

    fn wants_after(&self, pass: &dyn Pass, changed: bool) -> bool {
        let is_all = self.after_all || self.after_change && self.after.is_empty();
        (is_all || self.after.iter().any(|name| name == pass.info().name)) && (changed || !self.after_change)
    }
}

impl Dump {
    fn dump(&self, when: &str, pass: &dyn Pass, ir: &Body, failed: bool) {
        let info = pass.info();
        let root = ir.root();
        let local_scope = self.options.local_scope || !ir.has(root, Traits::SYMBOL_TABLE);
        // A failed pass may leave ops that their own syntax cannot print.
        let options = self.options.generic(self.options.generic || failed).local_scope(local_scope);
        let title =
            format!("{when} {}{} ({})", info.type_name, if failed { " Failed" } else { "" }, info.name);
        let text = format!("// -----// IR Dump {title} //----- //\n{}\n", ir.print(&options));
        let Some(tree) = &self.args.tree_dir else { return console::eprint(&text) };
        let symbol = ir.symbol_name(root).map_or("no-symbol-name", |name| name.as_str(ir));
        let folder =
            format!("{}_{symbol}", ir.name(root)).replace(|c: char| !c.is_alphanumeric() && c != '-', "_");
        let folder = tree.join(folder);
        let file = folder.join(format!("{}_{}.mlir", self.count.fetch_add(1, Relaxed), info.name));
        // If the folder cannot be made, writing the file says why.
        _ = std::fs::create_dir_all(&folder);
        if let Err(error) = output::write(Some(&file), text.as_bytes()) {
            console::eprint(&format!("{error}\n"));
        }
    }
}

impl Instrumentation for Dump {
    fn schedule(&self) -> Schedule {
        if self.args.module_scope { Schedule::Lockstep } else { Schedule::Ordered }
    }

    fn before_pass(&self, pass: &dyn Pass, ir: &Body) {
        if !self.args.goes_by_steps(pass) && self.args.wants_before(pass) {
            self.dump("Before", pass, ir, false);
        }
    }

    fn after_pass(&self, pass: &dyn Pass, ir: &Body, outcome: &PassOutcome) {
        self.step_changed.fetch_or(outcome.changed, Relaxed);
        if outcome.failed && (self.args.after_failure || self.args.wants_after(pass, true))
            || !self.args.goes_by_steps(pass) && self.args.wants_after(pass, outcome.changed)
        {
            self.dump("After", pass, ir, outcome.failed);
        }
    }

    fn before_step(&self, pass: &dyn Pass, _: &Pipeline, module: &Body) -> Result<()> {
        self.step_changed.store(false, Relaxed);
        if self.args.module_scope && self.args.wants_before(pass) {
            self.dump("Before", pass, module, false);
        }
        Ok(())
    }

    fn after_step(&self, pass: &dyn Pass, module: &Body) -> Result<()> {
        if self.args.module_scope && self.args.wants_after(pass, self.step_changed.load(Relaxed)) {
            self.dump("After", pass, module, false);
        }
        Ok(())
    }
}
