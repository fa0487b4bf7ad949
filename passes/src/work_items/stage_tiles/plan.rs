//! The shapes of workgroups, tiles and panels, and which of them are expected to be fastest on an H100.

use super::panels::{Nest, Walk};
use crate::work_items::cost::{LINE_BYTES, REGISTERS, copies};
use crate::work_items::profile::Profile;
use crate::work_items::space::Space;
use crate::work_items::tiling::{Tiling, divide_up};

/// What a kernel may declare.
const MAX_BYTES: i64 = 48 << 10;
/// The most ops that a tile's copies of a loop, or the unrolled iterations of a chunk, may have.
const MAX_OPS: i64 = 4096;
/// The registers of a thread beside those that its work-items carry from one iteration to the next.
const BASE_REGISTERS: i64 = 40;
/// The threads of a multiprocessor that hide the latency of workgroup memory.
const BUSY_THREADS: i64 = 512;
/// Rows that are closer than this many bytes share their cache lines well enough.
const MIN_ROW_BYTES: u64 = 64;
/// A shorter axis is too short to put a subgroup's threads along it.
const MIN_DENSE_EXTENT: i64 = 8;
/// The bytes that must be under way to keep the device's memory busy, for each multiprocessor.
const BYTES_IN_FLIGHT: i64 = 24 << 10;

/// The threads of a workgroup along both its axes, and the work-items of each along them.
const SHARING_SHAPES: [(i64, [i64; 2]); 7] =
    [(16, [8, 8]), (16, [4, 8]), (16, [4, 4]), (16, [2, 4]), (16, [2, 2]), (8, [4, 4]), (8, [2, 2])];

pub(super) struct Plan<'a> {
    pub tiling: Tiling,
    pub loops: Vec<StagedLoop<'a>>,
    /// How many workgroups a multiprocessor should have registers for.
    pub resident_workgroups: i64,
    /// Whether it is expected to be faster than a launch without staging.
    pub pays: bool,
}

pub(super) struct StagedLoop<'a> {
    pub nest: &'a Nest,
    /// The iterations that are staged at once: a power of two, and fewer than the loop has.
    pub chunk: i64,
    /// How many of those to unroll.
    pub unroll: i64,
    pub panels: Vec<Panel<'a>>,
}

/// The copy of what a walk touches: a line for each iteration of a chunk, with an element for each work-item of the
/// workgroup along one axis, or with one for all of them.
pub(super) struct Panel<'a> {
    pub walk: &'a Walk,
    pub axis: Option<usize>,
    /// The elements of a line; a power of two.
    pub width: i64,
    /// The bytes from one line to the next.
    pub pitch: i64,
    /// Where it starts in workgroup memory.
    pub offset: i64,
}

impl Plan<'_> {
    /// The workgroup memory that it needs. Loops take turns at it.
    pub(super) fn bytes(&self) -> i64 {
        self.loops.iter().map(StagedLoop::bytes).max().unwrap_or(0)
    }
}

impl Panel<'_> {
    /// The bytes in global memory between the neighbours of a line.
    pub(super) fn stride(&self) -> i64 {
        self.axis.map_or(0, |axis| self.walk.start.coefficient(axis))
    }
}

impl StagedLoop<'_> {
    fn bytes(&self) -> i64 {
        self.panels.last().map_or(0, |last| last.offset + last.pitch * self.chunk)
    }
}

pub(super) struct Planner<'p, 'a> {
    pub space: &'p Space,
    pub profile: &'p Profile,
    pub nests: &'a [Nest],
    pub multiprocessors: i64,
}

impl<'a> Planner<'_, 'a> {
    /// All plans, best first.
    pub(super) fn plans(&self) -> Vec<Plan<'a>> {
        let sharing = self.sharing_axes().into_iter().flat_map(|axes| {
            SHARING_SHAPES
                .into_iter()
                .filter_map(move |(threads, factors)| self.share(axes, threads, factors))
        });
        let mut sharing: Vec<_> = sharing.collect();
        sharing.sort_by(|a, b| a.1.total_cmp(&b.1));
        sharing.into_iter().map(|(plan, _)| plan).chain(self.row_plans()).collect()
    }

    fn walks(&self) -> impl Iterator<Item = &'a Walk> + use<'a> {
        self.nests.iter().flat_map(|nest| &nest.walks)
    }

    /// Two axes along each of which the work-items share a walk. Along the first, the stores are densest.
    fn sharing_axes(&self) -> Option<[usize; 2]> {
        let rank = self.space.axes.len();
        let lengths = self.profile.interior.lengths();
        let is_shared = |&[first, second]: &[usize; 2]| {
            let has_panel = |nest: &Nest, axis| {
                nest.walks.iter().any(|it| shared_axis(it, [first, second]) == Some(axis))
            };
            self.profile.divergent & (1 << first | 1 << second) == 0
                && self.nests.iter().any(|nest| has_panel(nest, first) && has_panel(nest, second))
        };
        let pairs = (0..rank).flat_map(|first| (first + 1..rank).map(move |second| [first, second]));
        let mut axes = pairs.filter(is_shared).max_by_key(|axes| lengths[axes[0]].min(lengths[axes[1]]))?;
        let stores = || self.profile.streams.iter().filter(|stream| stream.is_write);
        axes.sort_by_key(|&axis| stores().map(|stream| stream.strides[axis].unsigned_abs()).min());
        Some(axes)
    }

    /// The plan in which each of `threads` by `threads` has a tile of `factors`, and its cost.
    fn share(&self, axes: [usize; 2], threads: i64, factors: [i64; 2]) -> Option<(Plan<'a>, f64)> {
        let tiling = Tiling::of_workgroups(self.space, self.profile.interior, axes, [threads; 2], factors)?;
        let tile_size = tiling.tile_size();
        // The code must also run in the written workgroups.
        let most_items = tiling.items.max(self.space.geometry.block_items());
        let resident_workgroups = (BUSY_THREADS / most_items).max(1);
        let room = REGISTERS / (most_items * resident_workgroups) - BASE_REGISTERS;
        if self
            .nests
            .iter()
            .any(|it| it.carried_words.max(1) * tile_size > room || it.size * tile_size > MAX_OPS)
        {
            return None;
        }
        let chunk = if tile_size >= 64 { 8 } else { 16 };
        let loops = self.loops(&tiling, |_| chunk, |walk| shared_axis(walk, axes))?;

        let work =
            self.profile.work.iter().zip(0..).map(|(work, axes)| work * copies(&tiling.factors, axes) as f64);
        let moved = |staged: &StagedLoop| {
            let words = staged
                .panels
                .iter()
                .map(|it| it.axis.map_or(1, |axis| tiling.factors[axis]) * it.walk.size / 4);
            // A word from workgroup memory holds up its port for about as long as two instructions take.
            (staged.nest.iterations * (2 * words.sum::<i64>() + 2)) as f64
        };
        let instructions = work.sum::<f64>() + loops.iter().map(moved).sum::<f64>();
        let workgroups = tiling.tile_threads() / tiling.items;
        let threads = divide_up(workgroups, self.multiprocessors) * tiling.items;
        let cost = instructions * (threads + (BUSY_THREADS - threads).max(0) / 4) as f64;
        let pays = 4 * workgroups >= self.multiprocessors;
        Some((Plan { tiling, loops, resident_workgroups, pays }, cost))
    }

    /// The plans in which each thread has one work-item, which walks along rows of its own.
    fn row_plans(&self) -> Vec<Plan<'a>> {
        let lengths = self.profile.interior.lengths();
        let long_axes = || (0..self.space.axes.len()).filter(|&axis| lengths[axis] >= MIN_DENSE_EXTENT);
        // Otherwise, `tile-work-items` can put the threads along an axis that suits it.
        let is_row = |walk: &Walk| {
            let is_far = |axis| walk.start.coefficient(axis).unsigned_abs() >= MIN_ROW_BYTES;
            walk.step == walk.size && long_axes().all(is_far)
        };
        let Some(axis) =
            long_axes().find(|&axis| lengths[axis] >= 256).or(long_axes().max_by_key(|&it| lengths[it]))
        else {
            return Vec::new();
        };
        let work_items: i64 = lengths.iter().product();
        let is_small = work_items * LINE_BYTES < BYTES_IN_FLIGHT * self.multiprocessors;
        let shapes = if is_small {
            [(32, 2), (32, 1), (64, 1), (32, 4)]
        } else {
            [(64, 1), (32, 1), (32, 2), (128, 1)]
        };
        let plan = |(threads, lines): (i64, i64)| {
            let tiling =
                Tiling::of_workgroups(self.space, self.profile.interior, [axis; 2], [threads, 1], [1; 2])?;
            let chunk = |nest: &Nest| {
                let sizes = || nest.walks.iter().filter(|walk| is_row(walk)).map(|walk| walk.size);
                let loaded: i64 =
                    nest.walks.iter().filter(|it| is_row(it) && it.is_loaded).map(|it| it.size).sum();
                // The next chunk waits in registers.
                let most = (lines.max(2) * LINE_BYTES / loaded.max(1)).max(4);
                (lines * LINE_BYTES / sizes().min().unwrap_or(4)).min(most)
            };
            let loops = self.loops(&tiling, chunk, |walk| is_row(walk).then_some(axis))?;
            let pays = 2 * work_items >= 32 * self.multiprocessors;
            Some(Plan { tiling, loops, resident_workgroups: 1, pays })
        };
        if self.walks().any(is_row) { shapes.into_iter().filter_map(plan).collect() } else { Vec::new() }
    }

    /// The loops with a panel for each walk that `axis_of` gives an axis for, if there are any.
    fn loops(
        &self,
        tiling: &Tiling,
        chunk_of: impl Fn(&Nest) -> i64,
        axis_of: impl Fn(&Walk) -> Option<usize>,
    ) -> Option<Vec<StagedLoop<'a>>> {
        let staged = |nest: &'a Nest| {
            let chunk = 1 << chunk_of(nest).min(nest.iterations - 1).ilog2();
            let unroll =
                1 << (MAX_OPS * 2 / (nest.size * tiling.tile_size())).clamp(1, chunk.min(16)).ilog2();
            let mut staged = StagedLoop { nest, chunk, unroll, panels: Vec::new() };
            for walk in &nest.walks {
                let axis = axis_of(walk);
                // A load that stayed in the loop would wait for those of the next chunk.
                let is_common =
                    walk.is_constant && walk.start.symbols().all(|axis| tiling.workgroup_width(axis) == 1);
                if axis.is_none() && !is_common {
                    continue;
                }
                let width = axis.map_or(1, |axis| tiling.workgroup_width(axis));
                // The padding spreads a line's neighbours over the banks, and keeps a tile's elements aligned.
                let pitch =
                    width * walk.size + axis.map_or(0, |axis| (tiling.factors[axis] * walk.size).min(16));
                let offset = (staged.bytes() as u64).next_multiple_of(16) as i64;
                if width * chunk >= tiling.items && offset + pitch * chunk <= MAX_BYTES {
                    staged.panels.push(Panel { walk, axis, width, pitch, offset });
                }
            }
            staged.panels.iter().any(|panel| panel.axis.is_some()).then_some(staged)
        };
        let loops: Vec<_> = self.nests.iter().filter_map(staged).collect();
        (!loops.is_empty()).then_some(loops)
    }
}

/// The one of `axes` along which `walk` changes, if the work-items along the other can share it.
fn shared_axis(walk: &Walk, axes: [usize; 2]) -> Option<usize> {
    match axes.map(|axis| walk.start.coefficient(axis) != 0) {
        [true, false] if walk.is_constant => Some(axes[0]),
        [false, true] if walk.is_constant => Some(axes[1]),
        _ => None,
    }
}
