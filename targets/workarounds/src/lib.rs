//! The bugs of drivers and code generators that kopt works around, in [one table](Workaround).
//!
//! Code for a device that is at hand gets the workarounds of its driver. Code that is compiled ahead of time gets
//! all those of its target, since it may meet any driver. A workaround's name is its switch: `--features=-NAME`.

mod table;

pub use table::Workaround;

/// What takes kopt's output further.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum Driver {
    /// `ptxas`, which is also part of NVIDIA's CUDA driver.
    Ptxas,
    /// NVIDIA's Vulkan driver.
    NvidiaVulkan,
    /// Mesa's Vulkan driver for processors.
    Lavapipe,
    /// PoCL, on a processor.
    Pocl,
    /// The libLLVM that kopt loads.
    Llvm,
}

impl std::fmt::Display for Driver {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self {
            Self::Ptxas => "ptxas",
            Self::NvidiaVulkan => "NVIDIA's Vulkan",
            Self::Lavapipe => "lavapipe",
            Self::Pocl => "PoCL",
            Self::Llvm => "LLVM",
        })
    }
}

/// A major and a minor version.
pub type Version = [u32; 2];

/// How a bug is avoided.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum Remedy {
    /// These passes run on legal IR, in the order of the table.
    Passes(&'static str),
    /// The lowering, emitter or device that is concerned asks for the workaround.
    InPlace,
    /// This environment variable needs this value.
    Environment(&'static str, &'static str),
}

/// A row of the table.
#[derive(Debug)]
#[non_exhaustive]
pub struct Entry {
    /// Its switch.
    pub name: &'static str,
    /// What goes wrong, and what kopt does about it.
    pub doc: &'static str,
    /// The targets whose code can meet the bug.
    pub targets: &'static [&'static str],
    /// What has the bug.
    pub driver: Driver,
    /// The version in which it was seen. Earlier ones are taken to have it too.
    pub seen_in: Version,
    /// The first version that is known to be free of it.
    pub fixed_in: Option<Version>,
    /// The test that meets the bug without the workaround, from the root of the repository.
    pub reproducer: &'static str,
    /// How it is avoided.
    pub remedy: Remedy,
}

impl Workaround {
    /// The workaround of this name.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|workaround| workaround.entry().name == name)
    }

    /// The workarounds that code for `target` may need.
    pub fn of_target(target: &str) -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(move |workaround| workaround.entry().targets.contains(&target))
    }

    /// Whether this `version` of `driver` has the bug.
    pub fn affects(self, driver: Driver, version: Version) -> bool {
        let entry = self.entry();
        entry.driver == driver && entry.fixed_in.is_none_or(|fixed| version < fixed)
    }
}
