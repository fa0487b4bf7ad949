//! An entry point, and the way from a user's arguments to a [`Dispatch`].

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use kopt_abi::{Error, Result, Source};

use crate::arguments::Bound;
use crate::driver::{Dispatch, Function};
use crate::module::Loaded;
use crate::{Arg, Buffer, Device, Geometry, check};

/// Enough work-items to hide latency on any GPU, and to amortize a workgroup on a processor.
const USUAL_BLOCK_ITEMS: u32 = 256;

/// A kernel that is ready to [launch](crate::Queue::launch). It keeps its program loaded.
#[derive(Clone)]
pub struct Kernel {
    pub(crate) loaded: Arc<Loaded>,
    index: usize,
}

/// What every launch of a kernel needs.
pub(crate) struct Entry {
    function: Box<dyn Function>,
    layout: Vec<Range<usize>>,
    max_block_items: u32,
}

/// A launch that has passed all checks, and lacks only the address of its kernel state.
#[derive(Clone, Copy)]
pub(crate) struct Checked {
    geometry: Geometry,
    subgroup_size: Option<u32>,
}

impl Kernel {
    pub(crate) fn new(loaded: Arc<Loaded>, index: usize) -> Result<Self> {
        if loaded.entries[index].get().is_none() {
            let description = &loaded.program.kernels[index];
            let function = loaded.code.clone().function(index, description)?;
            let max_block_items = function.max_block_items().unwrap_or(u32::MAX);
            // Another thread may have been first, with an entry that is as good.
            _ = loaded.entries[index].set(Entry { function, layout: description.layout(), max_block_items });
        }
        Ok(Self { loaded, index })
    }

    /// Its device.
    pub fn device(&self) -> &Device {
        &self.loaded.device
    }

    /// Its name, its parameters and what it asks of a launch.
    pub fn description(&self) -> &kopt_abi::Kernel {
        &self.loaded.program.kernels[self.index]
    }

    fn entry(&self) -> &Entry {
        self.loaded.entries[self.index].get().expect("a kernel is made after its entry")
    }

    /// The most work-items that a workgroup may have on this device.
    pub fn max_block_items(&self) -> u32 {
        let declared = self.description().max_block_items.unwrap_or(u32::MAX);
        self.device().info().limits.block_items.min(declared).min(self.entry().max_block_items)
    }

    /// A workgroup size that is allowed and likely to be fast, with `shared_bytes` of dynamic workgroup memory.
    pub fn suggest_block(&self, shared_bytes: u64) -> [u32; 3] {
        self.description().required_block.unwrap_or_else(|| {
            let info = self.device().info();
            let best = self.entry().function.best_block_items(shared_bytes).unwrap_or(USUAL_BLOCK_ITEMS);
            let items = best.min(self.max_block_items()).min(info.limits.block[0]).max(1);
            let lanes = info.subgroup_sizes.first().copied().unwrap_or(1);
            [if items < lanes { items } else { items - items % lanes }, 1, 1]
        })
    }

    /// How many workgroups of so many work-`items` are sure to run at once. A kernel that synchronizes its grid takes
    /// no more.
    pub fn resident_workgroups(&self, items: u32, shared_bytes: u64) -> u64 {
        let own = self.entry().function.resident_workgroups(items, shared_bytes);
        own.unwrap_or_else(|| self.device().info().limits.resident(items))
    }

    /// Gives the error that a launch would give, without making it.
    pub fn check(&self, geometry: Geometry, args: &[Arg<'_>]) -> Result<()> {
        self.bind(geometry, args, &mut Bound::default()).map(drop)
    }

    /// How many versions of it the runtime has specialized for launches that came often, and has ready to run.
    pub fn variants(&self) -> usize {
        self.loaded.variants[self.index].ready()
    }

    /// The variant to run in place of a launch that [`Self::bind`] has let through, if there is one.
    pub(crate) fn variant(&self, checked: &Checked, bound: &Bound) -> Option<(Self, Checked)> {
        let specializer = self.loaded.program.specializer.as_ref()?;
        let variant = self.loaded.variants[self.index].choose(self, specializer, checked.geometry, bound)?;
        let checked = variant.admit(checked.geometry, bound).ok()?;
        Some((variant, checked))
    }

    /// Checks a launch, and leaves its arguments in `bound`.
    pub(crate) fn bind(&self, geometry: Geometry, args: &[Arg<'_>], bound: &mut Bound) -> Result<Checked> {
        let geometry = bound.bind(self.description(), Some(self.device()), geometry, args)?;
        self.admit(geometry, bound)
    }

    fn admit(&self, mut geometry: Geometry, bound: &Bound) -> Result<Checked> {
        let kernel = self.description();
        let device = self.device();
        let program = &self.loaded.program;
        let subgroup_size = check::subgroup_size(device.info(), program, kernel, geometry.block)?;
        check::declared_sizes(kernel, geometry)?;
        if let Some(assumed) = &kernel.assumptions {
            check::assumptions(kernel, assumed, bound, geometry)?;
        }
        if let Some(literal) =
            program.addresses.iter().find(|literal| !device.0.pool.is_live(literal.address))
        {
            let stack: String = literal.frames.iter().map(|frame| format!("\n  in {frame}")).collect();
            return Err(Error::refused(format!(
                "kernel `{}` accesses the literal address {:#x}, which lies in no live buffer of this device{stack}",
                kernel.source_name(),
                literal.address
            )));
        }
        let most = self.entry().max_block_items;
        check::limits(device.info(), kernel, most, geometry)?;
        if let Some([workgroups, items]) = kernel.preferred_geometry {
            let preferred = Geometry { grid: [workgroups, 1, 1], block: [items, 1, 1], ..geometry };
            if check::limits(device.info(), kernel, most, preferred).is_ok() {
                geometry = preferred;
            }
        }
        Ok(Checked { geometry, subgroup_size })
    }

    /// Packs the arguments of a launch that [`Self::bind`] has let through, with the addresses of its `state` and of
    /// the grid's `workspace`.
    pub(crate) fn dispatch<'a>(
        &'a self,
        Checked { geometry, subgroup_size }: Checked,
        bound: &Bound,
        [state, workspace]: [u64; 2],
        packed: &'a mut Vec<u8>,
    ) -> Dispatch<'a> {
        let kernel = self.description();
        let Entry { function, layout, .. } = self.entry();
        packed.clear();
        packed.resize(layout.last().map_or(0, |last| last.end), 0);
        for (param, place) in kernel.code_params.iter().zip(layout) {
            let to = &mut packed[place.clone()];
            match param.source {
                Source::State => to.copy_from_slice(&state.to_le_bytes()),
                Source::GridWorkspace => to.copy_from_slice(&workspace.to_le_bytes()),
                Source::DynamicWorkgroupSize => {
                    to.copy_from_slice(&(geometry.shared_bytes as u32).to_le_bytes())
                }
                Source::Data => {
                    to.copy_from_slice(&self.loaded.data.as_ref().map_or(0, Buffer::address).to_le_bytes());
                }
                _ => param.write(&kernel.params, bound.values(), to),
            }
        }
        Dispatch { function: &**function, kernel, geometry, subgroup_size, packed, images: &[], layout }
    }
}

impl fmt::Debug for Kernel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Kernel({})", self.description().name)
    }
}
