//! Specialization of kernels that are launched often.
//!
//! Each launch is held against the [facts](Facts) of the kernel's *variants*, and runs the first that fits. Otherwise
//! it runs the kernel as it was compiled, and adds to a *profile*: the facts that all launches of its shape have had in
//! common. So a size stays a fact, and the number of a time step stops being one. A profile that gets hot is compiled.

mod background;
mod facts;

use std::sync::{Arc, Mutex, OnceLock};

use kopt_abi::Specializer;

use self::background::Job;
pub(crate) use self::background::in_background;
use self::facts::{Facts, Launch};
use crate::arguments::Bound;
use crate::{Geometry, Kernel, Module, lock};

/// The most variants that are ever compiled of one kernel.
const MAX_VARIANTS: usize = 8;
/// The most shapes of launch that are watched at once.
const MAX_PROFILES: usize = 16;
/// Fewer launches do not tell which arguments vary.
const MIN_LAUNCHES: u32 = 8;
/// The work-items that make a profile hot.
const HOT_ITEMS: u64 = 1 << 20;
/// What a launch counts for at least, so that 256 make any profile hot.
const LEAST_ITEMS: u64 = HOT_ITEMS / 256;

/// The variants of one kernel, and the profiles that may become more.
#[derive(Default)]
pub(crate) struct Variants(Mutex<State>);

#[derive(Default)]
struct State {
    variants: Vec<Variant>,
    /// The one that was last added to comes last.
    profiles: Vec<Profile>,
}

struct Variant {
    facts: Facts,
    /// Set once it has been compiled and loaded, or has failed to be.
    kernel: Arc<OnceLock<Option<Kernel>>>,
    /// Dropping it waits for the compilation.
    _job: Option<Job>,
}

struct Profile {
    facts: Facts,
    launches: u32,
    items: u64,
}

impl Variants {
    /// How many are ready to run.
    pub(crate) fn ready(&self) -> usize {
        lock(&self.0).variants.iter().filter(|it| it.kernel.get().is_some_and(Option::is_some)).count()
    }

    /// The variant of `kernel` for this launch, if one is ready. Otherwise the launch counts towards one.
    pub(crate) fn choose(
        &self,
        kernel: &Kernel,
        specializer: &Specializer,
        geometry: Geometry,
        bound: &Bound,
    ) -> Option<Kernel> {
        let launch = Launch::new(geometry, bound);
        let State { variants, profiles } = &mut *lock(&self.0);
        if let Some(variant) = variants.iter().find(|variant| variant.facts.hold_for(&launch)) {
            return variant.kernel.get()?.clone();
        }
        let has_failed = variants.last().is_some_and(|last| last.kernel.get().is_some_and(Option::is_none));
        if variants.len() == MAX_VARIANTS || has_failed {
            return None;
        }
        let profile = record(profiles, kernel, &launch);
        if profile.launches < MIN_LAUNCHES || profile.items < HOT_ITEMS {
            return None;
        }
        let variant = Variant::start(kernel, specializer, &profile.facts)?;
        profile.launches = 0;
        profile.items = 0;
        let ready = variant.kernel.get().cloned().flatten();
        variants.push(variant);
        ready
    }
}

/// Adds `launch` to the profile of its shape.
fn record<'a>(profiles: &'a mut Vec<Profile>, kernel: &Kernel, launch: &Launch) -> &'a mut Profile {
    match profiles.iter().rposition(|profile| profile.facts.have_shape_of(launch)) {
        Some(position) => profiles[position..].rotate_left(1),
        None => {
            if profiles.len() == MAX_PROFILES {
                profiles.remove(0);
            }
            profiles.push(Profile { facts: Facts::of(launch), launches: 0, items: 0 });
        }
    }
    let profile = profiles.last_mut().expect("the profile of this shape");
    profile.facts.widen(&kernel.description().params, launch);
    profile.launches = profile.launches.saturating_add(1);
    profile.items = profile.items.saturating_add(launch.items().max(LEAST_ITEMS));
    profile
}

impl Variant {
    /// Starts to compile `kernel` for `facts`, unless the background is busy.
    fn start(kernel: &Kernel, specializer: &Specializer, facts: &Facts) -> Option<Self> {
        if specializer.in_background() && background::is_busy() {
            return None;
        }
        let outcome = Arc::new(OnceLock::new());
        let compile = {
            let outcome = outcome.clone();
            let specializer = specializer.clone();
            let description = kernel.description().clone();
            let assumptions = facts.assumptions();
            let device = kernel.device().clone();
            let cache = kernel.loaded.cache.clone();
            move || {
                let variant = specializer.compile(&description, assumptions).and_then(|mut program| {
                    // The facts are checked in their place.
                    program.kernels.iter_mut().for_each(|kernel| kernel.assumptions = None);
                    let module = Module::new(&device, [program], cache).ok()?;
                    module.kernel(&description.qualified_name()).ok()
                });
                _ = outcome.set(variant);
            }
        };
        let job = if specializer.in_background() {
            Some(Job::start(compile)?)
        } else {
            compile();
            None
        };
        Some(Self { facts: facts.clone(), kernel: outcome, _job: job })
    }
}
