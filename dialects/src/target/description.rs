//! What passes know of the target. It is an attribute of the module, so a pipeline's text says it all.

use kopt_ir::pass::PassContext;
use kopt_ir::{
    Attr, Body, Code, Diagnostic, Loc, Param, ParamDef, ParamKind, ParametricDef, Result, keyword_enum,
};

use super::chip::Chip;
use super::{Feature, Features, amdgpu, cuda, host, opencl, vulkan};

keyword_enum! {
    /// A family of devices.
    pub enum Arch("target.arch", Angled) {
        Cuda = "cuda", Amdgpu = "amdgpu", Opencl = "opencl", Vulkan = "vulkan", Host = "host",
    }
}

pub(super) static DESCRIPTION: ParametricDef = ParametricDef::new(
    "target.description",
    "The module's target. A subgroup size of 0 is one that only the device knows.",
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
    /// The lanes of a subgroup, if that is known when compiling.
    pub subgroup_size: Option<u32>,
}

fn refusal(message: String) -> Diagnostic {
    Diagnostic::error(Loc::UNKNOWN, message)
}

impl Target {
    /// The name of the module's attribute.
    pub const KEY: &str = "target.description";

    /// The target `name`, such as `cuda:sm_90`, with `changes` such as `+f16` and `-f64` to its default
    /// features, and the subgroup size that the kernels rely on.
    pub fn parse(name: &str, changes: &[String], subgroup_size: Option<u32>) -> Result<Self> {
        let (family, chip) = name.split_once(':').map_or((name, None), |(family, chip)| (family, Some(chip)));
        let unknown =
            || refusal(format!("unknown target '{family}'; there are {}", Arch::KEYWORDS.join(", ")));
        let arch = Arch::from_keyword(family)
            .ok_or_else(|| unknown().with_nearest(family, Arch::KEYWORDS.iter().copied()))?;
        let (default, describe): (_, fn(&str) -> _) = match arch {
            Arch::Cuda => (cuda::DEFAULT_CHIP, cuda::chip),
            Arch::Amdgpu => (amdgpu::DEFAULT_CHIP, amdgpu::chip),
            Arch::Opencl => ("", |name| Chip::unnamed(name, opencl::FEATURES)),
            Arch::Vulkan => ("", |name| Chip::unnamed(name, vulkan::FEATURES)),
            Arch::Host => (host::DEFAULT_CHIP, host::chip),
        };
        let chip = chip.unwrap_or(default);
        let Chip { mut features, subgroup_sizes } =
            describe(chip).map_err(|known| refusal(format!("unknown {family} chip '{chip}'; {known}")))?;
        for change in changes {
            let word = change.strip_prefix(['+', '-']).unwrap_or(change);
            let unknown = || {
                refusal(format!("unknown feature '{word}'"))
                    .with_nearest(word, Feature::KEYWORDS.iter().copied())
            };
            features =
                features.with(Feature::from_keyword(word).ok_or_else(unknown)?, !change.starts_with('-'));
        }
        let is_possible = |size: &u32| {
            subgroup_sizes.contains(size)
                || subgroup_sizes.is_empty() && size.is_power_of_two() && *size <= 64
        };
        if let Some(size) = subgroup_size.filter(|size| !is_possible(size)) {
            return Err(refusal(format!("the target {name} cannot give a subgroup size of {size}"))
                .with_code(Code::MissingFeature));
        }
        let subgroup_size = subgroup_size.or(subgroup_sizes.first().copied());
        Ok(Self { arch, chip: chip.to_owned(), features, subgroup_size })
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
        let features: Vec<_> =
            features.text().as_str(ir).split(',').filter_map(Feature::from_keyword).collect();
        Ok(Self {
            arch: Arch::ALL[arch.int() as usize],
            chip: chip.text().as_str(ir).to_owned(),
            features: Features::of(&features),
            subgroup_size: u32::try_from(size.int()).ok().filter(|size| size.is_power_of_two()),
        })
    }

    /// Makes this the target of `module`.
    pub fn attach(&self, module: &mut Body) {
        let features: Vec<_> = self.features.iter().map(Feature::keyword).collect();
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
