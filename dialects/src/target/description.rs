//! What passes know of the target. It is an attribute of the module, so a pipeline's text says it all.

use std::collections::BTreeSet;

use kopt_ir::pass::PassContext;
use kopt_ir::{Attr, Body, Diagnostic, Param, ParamDef, ParamKind, ParametricDef, Result, keyword_enum};

use super::{Feature, Features, Workaround};

keyword_enum! {
    /// A family of devices.
    pub enum Arch("target.arch", Angled) {
        Cuda = "cuda", Amdgpu = "amdgpu", Opencl = "opencl", Vulkan = "vulkan", Host = "host",
    }
}

pub(super) static DESCRIPTION: ParametricDef = ParametricDef::new(
    "target.description",
    "The module's target. Its features include its workarounds. A subgroup size of 0 is one that only the device knows.",
    &[
        ParamDef::bare(ParamKind::Keyword(Arch::KEYWORDS)),
        ParamDef::labelled("chip", ParamKind::Text),
        ParamDef::labelled("features", ParamKind::Text),
        ParamDef::labelled("subgroup_size", ParamKind::Int),
    ],
);

/// The device that a module is compiled for.
#[derive(Clone, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub struct Target {
    /// Its family.
    pub arch: Arch,
    /// Its chip, such as `sm_90`; empty where the family has none.
    pub chip: String,
    /// What it can do.
    pub features: Features,
    /// The driver bugs that its code has to avoid.
    pub workarounds: BTreeSet<Workaround>,
    /// The lanes of a subgroup, if that is known when compiling.
    pub subgroup_size: Option<u32>,
}

impl Target {
    /// The name of the module's attribute.
    pub const KEY: &str = "target.description";

    /// A target without features or workarounds.
    pub fn new(arch: Arch, chip: &str) -> Self {
        let chip = chip.to_owned();
        Self { arch, chip, features: Features::default(), workarounds: BTreeSet::new(), subgroup_size: None }
    }

    /// Whether code for the target needs `workaround`.
    pub fn works_around(&self, workaround: Workaround) -> bool {
        self.workarounds.contains(&workaround)
    }

    /// Whether the target has `feature`.
    pub fn has(&self, feature: Feature) -> bool {
        self.features.has(feature)
    }

    /// The target of the module that is, or holds, the body that a pass runs on.
    pub fn of(ir: &Body, cx: &PassContext) -> Result<Self> {
        Self::read(ir, cx.inherited_attr(ir, Self::KEY))
    }

    /// The target of `module`.
    pub fn of_module(module: &Body) -> Result<Self> {
        Self::read(module, module.attr(module.root(), Self::KEY))
    }

    fn read(ir: &Body, attr: Option<Attr>) -> Result<Self> {
        let Some(&[arch, chip, features, size]) = attr.and_then(|attr| attr.as_dialect(ir, &DESCRIPTION))
        else {
            let error = Diagnostic::error(ir.loc(ir.root()), "the module has no target");
            return Err(error.with_help("run 'set-target{name=cuda}' or the like first"));
        };
        let words = features.text().as_str(ir).split(',');
        let features: Vec<_> = words.clone().filter_map(Feature::from_keyword).collect();
        Ok(Self {
            arch: Arch::ALL[arch.int() as usize],
            chip: chip.text().as_str(ir).to_owned(),
            features: Features::of(&features),
            workarounds: words.filter_map(Workaround::named).collect(),
            subgroup_size: u32::try_from(size.int()).ok().filter(|size| size.is_power_of_two()),
        })
    }

    /// Makes this the target of `module`.
    pub fn attach(&self, module: &mut Body) {
        let workarounds = self.workarounds.iter().map(|workaround| workaround.entry().name);
        let features: Vec<_> = self.features.iter().map(Feature::keyword).chain(workarounds).collect();
        let params = [
            Param::Int(self.arch as i64),
            Param::Text(module.ident(&self.chip)),
            Param::Text(module.ident(&features.join(","))),
            Param::Int(self.subgroup_size.unwrap_or(0).into()),
        ];
        module.set_attr(module.root(), Self::KEY, Attr::dialect(module, &DESCRIPTION, &params));
    }
}

impl std::fmt::Display for Target {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}{}{}", self.arch.keyword(), if self.chip.is_empty() { "" } else { ":" }, self.chip)
    }
}
