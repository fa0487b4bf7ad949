//! The pass that tells the others what they compile for.

use kopt_dialects::target::{Feature, Target, Workaround, is_subgroup_size};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Body, Code, Context, Diagnostic, Loc, Registry, Result, pass};

use crate::backend;

/// Attaches the description of a target to the module, where the passes that follow read it.
#[pass("set-target", on = Module)]
pub(crate) struct SetTarget {
    /// The target and its chip, such as `cuda:sm_90`.
    #[option(default = "host")]
    pub name: String,
    /// Changes to its default features and workarounds, such as `+f16,-f64`.
    pub features: Vec<String>,
    /// The subgroup size that the kernels rely on.
    pub subgroup_size: Option<u32>,
    /// The sizes that the device's own subgroups can have, if not those of its chip. Any other is emulated.
    pub native_subgroup_sizes: Vec<u32>,
}

impl SetTarget {
    pub(crate) fn target(&self, registry: &Registry) -> Result<Target> {
        let Self { name, features, subgroup_size, native_subgroup_sizes } = self;
        let backend = backend::named(registry, name)?;
        let family = backend.name();
        let chip = name.split_once(':').map_or(backend.default_chip(), |(_, chip)| chip);
        let mut target = Target::new(backend.arch(), chip);
        let chip = backend
            .chip(&target.chip)
            .map_err(|known| refusal(format!("unknown {family} chip '{}'; {known}", target.chip)))?;
        target.features = chip.features;
        target.workarounds = Workaround::of_target(target.arch.keyword()).collect();
        features.iter().try_for_each(|change| switch(&mut target, change))?;
        let sizes =
            if native_subgroup_sizes.is_empty() { chip.subgroup_sizes } else { native_subgroup_sizes };
        if let Some(size) = sizes.iter().chain(subgroup_size).find(|size| !is_subgroup_size(size)) {
            let message =
                format!("cannot give a subgroup size of {size}: it must be a power of two, up to 64");
            return Err(refusal(message).with_code(Code::MissingFeature));
        }
        target.native_subgroup_sizes = sizes.to_vec();
        // A target without chips leaves the size open, for the kernels to choose.
        target.subgroup_size =
            if target.chip.is_empty() { *subgroup_size } else { subgroup_size.or(sizes.first().copied()) };
        Ok(target)
    }
}

/// Turns a feature or a workaround on or off, as `change`, such as `+f16` or `-eager-loads`, says.
fn switch(target: &mut Target, change: &str) -> Result<()> {
    let word = change.strip_prefix(['+', '-']).unwrap_or(change);
    let is_on = !change.starts_with('-');
    match (Feature::from_keyword(word), Workaround::named(word)) {
        (Some(feature), _) => target.features = target.features.with(feature, is_on),
        (_, Some(workaround)) if is_on => _ = target.workarounds.insert(workaround),
        (_, Some(workaround)) => _ = target.workarounds.remove(&workaround),
        (None, None) => {
            let workarounds = Workaround::ALL.iter().map(|workaround| workaround.entry().name);
            let known = Feature::KEYWORDS.iter().copied().chain(workarounds);
            return Err(refusal(format!("unknown feature '{word}'")).with_nearest(word, known));
        }
    }
    Ok(())
}

fn refusal(message: String) -> Diagnostic {
    Diagnostic::error(Loc::UNKNOWN, message)
}

impl Pass for SetTarget {
    fn run(&self, module: &mut Body, _: &PassContext) -> Result<()> {
        self.target(module.registry())?.attach(module);
        backend::attach(backend::named(module.registry(), &self.name)?, module);
        Ok(())
    }

    fn check_options(&self, cx: &Context) -> Result<()> {
        self.target(cx.registry()).map(drop)
    }
}
