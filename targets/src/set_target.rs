//! The pass that tells the others what they compile for.

use kopt_dialects::target::Target;
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Body, Context, Result, pass};

/// Attaches the description of a target to the module, where the passes that follow read it.
#[pass("set-target", on = Module)]
pub(crate) struct SetTarget {
    /// The target and its chip, such as `cuda:sm_90`.
    #[option(default = "host")]
    pub name: String,
    /// Changes to its default features, such as `+f16,-f64`.
    pub features: Vec<String>,
    /// The subgroup size that the kernels rely on.
    pub subgroup_size: Option<u32>,
}

impl SetTarget {
    pub(crate) fn target(&self) -> Result<Target> {
        Target::parse(&self.name, &self.features, self.subgroup_size)
    }
}

impl Pass for SetTarget {
    fn run(&self, module: &mut Body, _: &PassContext) -> Result<()> {
        self.target().map(|target| target.attach(module))
    }

    fn check_options(&self, _: &Context) -> Result<()> {
        self.target().map(drop)
    }
}
