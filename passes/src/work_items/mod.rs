//! Transformations that deal out the work-items of a specialized kernel to other threads.
//!
//! Work-items that never wait for each other may run in any order, and a thread may run several. These passes
//! treat the launch as a parallel loop nest over the ids, and tile it. A *work-item* here is one of the launch as it
//! was written, and a *thread* one of the launch that does the work.
//!
//! The result names the geometry that suits it in `launch.preferred_geometry`, which kopt's runtime then launches.
//! It is just as right under the written geometry, so code that goes to another launcher needs nothing new.

mod buffers;
mod certainty;
mod cost;
mod exceptions;
mod flow;
mod geometry;
mod hint_occupancy;
mod jam_work_items;
mod privatize_atomics;
mod profile;
mod space;
mod stage_records;
mod stage_tiles;
mod threads;
mod tile_work_items;
mod tiling;
mod traversal;

use kopt_ir::Registry;

pub(crate) use geometry::launched_items;
pub use hint_occupancy::HintOccupancy;
pub use jam_work_items::JamWorkItems;
pub use privatize_atomics::PrivatizeAtomics;
pub use stage_records::StageRecords;
pub use stage_tiles::StageTiles;
pub use tile_work_items::TileWorkItems;

/// Adds the passes of this module.
pub(crate) fn register(registry: Registry) -> Registry {
    registry
        .with_pass::<HintOccupancy>()
        .with_pass::<JamWorkItems>()
        .with_pass::<PrivatizeAtomics>()
        .with_pass::<StageRecords>()
        .with_pass::<StageTiles>()
        .with_pass::<TileWorkItems>()
}
