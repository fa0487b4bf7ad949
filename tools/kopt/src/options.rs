//! What a compilation can be told.

use kopt_launch::LaunchFile;
use kopt_targets::TargetOptions;

use crate::{HotKernels, Input};

/// The options of one compilation. Start from [`Options::default`] or [`Options::for_target`].
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Options {
    /// What to compile for. Without it, only `pipeline` runs.
    pub target: Option<TargetOptions>,
    /// The passes to run before the target's own.
    pub pipeline: Option<Passes>,
    /// The functions that are kernels, beside those that the input marks.
    pub kernels: Vec<String>,
    /// For a target, compile only these kernels, named as in a launch file. With none, all are compiled.
    pub only: Vec<String>,
    /// Their functions replace those of the same names in the inputs.
    pub overlays: Vec<Input>,
    /// Compile for these launches only. Their [data](LaunchFile::without_data) is not needed.
    pub specialize: Option<LaunchFile>,
    /// What the runtime does about kernels of [`Compiler::compile_for`](crate::Compiler::compile_for) that are launched often.
    pub hot_kernels: HotKernels,
    /// Accept ops, types and attributes of unknown dialects in generic form.
    pub allow_unregistered: bool,
    /// Take the one top-level op as it is, rather than wrap it in a module.
    pub no_implicit_module: bool,
    /// Verify only after the last pass, rather than after each.
    pub verify_last_only: bool,
    /// Use one thread. The result is the same.
    pub single_thread: bool,
}

/// The passes of [`Options::pipeline`].
#[derive(Clone)]
#[non_exhaustive]
pub enum Passes {
    /// The text of a pipeline, such as `builtin.module(cse)`. The text is part of the cache's key.
    Text(String),
    /// A pipeline of typed passes. What they do is unknown to the cache, so it looks at their result.
    Typed(kopt_ir::pass::Pipeline),
}

impl Options {
    /// Leaves out the kernels that `file` does not launch.
    pub(crate) fn only_launched(mut self, file: &LaunchFile) -> Self {
        self.only = file.launches.iter().map(|launch| launch.kernel.clone()).collect();
        self.only.sort_unstable();
        self.only.dedup();
        self
    }

    /// The default options for a target such as `cuda:sm_90` or `vulkan`.
    pub fn for_target(name: &str) -> Self {
        Self { target: Some(TargetOptions::new(name)), ..Self::default() }
    }
}
