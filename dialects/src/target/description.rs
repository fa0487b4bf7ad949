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
    "The module's target. Its features include its workarounds and its native subgroup sizes. A subgroup size of 0 is one that only the device knows.",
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
    /// The lanes of a subgroup as the kernels see it, if that is known when compiling.
    pub subgroup_size: Option<u32>,
    /// The sizes that the device's own subgroups can have, the preferred one first; empty if they are not known.
    pub native_subgroup_sizes: Vec<u32>,
}

/// Among the features in the attribute, this and a number stand for a native subgroup size.
const SUBGROUPS_OF: &str = "subgroups-of-";

impl Target {
    /// The name of the module's attribute.
    pub const KEY: &str = "target.description";

    /// A target without features or workarounds.
    pub fn new(arch: Arch, chip: &str) -> Self {
        let chip = chip.to_owned();
        Self {
            arch,
            chip,
            features: Features::default(),
            workarounds: BTreeSet::new(),
            subgroup_size: None,
            native_subgroup_sizes: Vec::new(),
        }
    }

    /// Whether code for the target needs `workaround`.
    pub fn works_around(&self, workaround: Workaround) -> bool {
        self.workarounds.contains(&workaround)
    }

    /// Whether the target has `feature`.
    pub fn has(&self, feature: Feature) -> bool {
        self.features.has(feature)
    }

    /// Whether the device's own subgroups can be those that the kernels see. If not, those are emulated.
    pub fn has_native_subgroups(&self) -> bool {
        let sizes = &self.native_subgroup_sizes;
        self.has(Feature::Subgroups)
            && (self.has(Feature::SubgroupsInOrder) || self.has(Feature::FullSubgroups))
            && self.subgroup_size.is_none_or(|size| sizes.is_empty() || sizes.contains(&size))
    }

    /// The size of the subgroups that the device runs the code with, if that is known when compiling.
    pub fn native_subgroup_size(&self) -> Option<u32> {
        if self.has_native_subgroups() {
            self.subgroup_size
        } else {
            self.native_subgroup_sizes.first().copied()
        }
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
            workarounds: words.clone().filter_map(Workaround::named).collect(),
            native_subgroup_sizes: words
                .filter_map(|word| word.strip_prefix(SUBGROUPS_OF)?.parse().ok())
                .filter(is_subgroup_size)
                .collect(),
            subgroup_size: u32::try_from(size.int()).ok().filter(is_subgroup_size),
        })
    }

    /// Makes this the target of `module`.
    pub fn attach(&self, module: &mut Body) {
        let workarounds = self.workarounds.iter().map(|workaround| workaround.entry().name);
        let sizes = self.native_subgroup_sizes.iter().map(|size| format!("{SUBGROUPS_OF}{size}"));
        let words = self.features.iter().map(Feature::keyword).chain(workarounds).map(str::to_owned);
        let features: Vec<_> = words.chain(sizes).collect();
        let params = [
            Param::Int(self.arch as i64),
            Param::Text(module.ident(&self.chip)),
            Param::Text(module.ident(&features.join(","))),
            Param::Int(self.subgroup_size.unwrap_or(0).into()),
        ];
        module.set_attr(module.root(), Self::KEY, Attr::dialect(module, &DESCRIPTION, &params));
    }
}

/// Whether subgroups can have `size` lanes. A ballot has 64 bits.
pub fn is_subgroup_size(size: &u32) -> bool {
    size.is_power_of_two() && *size <= 64
}

impl std::fmt::Display for Target {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}{}{}", self.arch.keyword(), if self.chip.is_empty() { "" } else { ":" }, self.chip)
    }
}
