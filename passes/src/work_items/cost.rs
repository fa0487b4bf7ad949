//! An analytical model of a kernel's time on a GPU, in cycles of a multiprocessor.
//!
//! It is a roofline with six roofs: the start of workgroups, the issue of instructions, the cache lines that each access looks up, the
//! sectors that come from the shared cache, the bandwidth of memory, and the latency that the resident threads
//! cannot hide. Accesses are counted by listing the addresses of one subgroup. The constants are those of an H100.

use kopt_dialects::mem;

use super::profile::{Axes, Profile, Stream};
use super::space::{MAX_AXES, Space, Vector};
use super::tiling::{Tiling, divide_up};
use crate::memory::vector_lanes;

const LANES: usize = 32;
pub(super) const LINE_BYTES: i64 = 128;
const SECTOR_BYTES: i64 = 32;
const INSTRUCTIONS_PER_CYCLE: f64 = 4.0;
const CYCLES_PER_SECTOR: f64 = 1.35;
/// For each line that one store touches, however little of it.
const CYCLES_PER_WRITTEN_LINE: f64 = 4.5;
/// What the start of a run of adjacent bytes in memory costs, as so many bytes more: for a load, and for a store.
const RUN_BYTES: [f64; 2] = [20.0, 70.0];
/// What each work-item of a tile adds to the time, since more registers leave the scheduler less choice.
const TILE_PENALTY: f64 = 0.008;
const MEMORY_BYTES_PER_CYCLE: f64 = 12.8;
/// From the start of a thread to the end of its first load and store.
const THREAD_CYCLES: f64 = 1400.0;
const ITERATION_CYCLES: f64 = 30.0;
const WORKGROUP_CYCLES: f64 = 140.0;
const LAUNCH_CYCLES: f64 = 6000.0;
pub(super) const REGISTERS: i64 = 65536;
const MAX_REGISTERS_PER_THREAD: i64 = 168;
/// For addresses, and for what the code generator keeps under way.
const BASE_REGISTERS: i64 = 24;
pub(super) const RESIDENT_THREADS: i64 = 2048;
const RESIDENT_WORKGROUPS: i64 = 32;
/// To find a thread's tile from its number.
const DECODING_INSTRUCTIONS: f64 = 20.0;
/// How much more a work-item costs on the border, which is thin, than in the written launch.
const BORDER_PENALTY: f64 = 1.5;

pub(super) struct Model<'a> {
    pub space: &'a Space,
    pub profile: &'a Profile,
    pub multiprocessors: i64,
}

/// The threads of a launch.
struct Threads {
    count: i64,
    /// The first point of each thread of one workgroup.
    workgroup: Vec<Vector>,
    factors: Vector,
    /// The instructions of each beside those of the interior.
    overhead: f64,
}

impl Model<'_> {
    /// The time of the launch as it is written.
    pub(super) fn as_written(&self) -> f64 {
        let geometry = self.space.geometry;
        let [x, y, _] = geometry.block;
        let point = |item| self.space.point_of([item % x, item / x % y, item / (x * y)]);
        let workgroup = (0..geometry.block_items().min(RESIDENT_THREADS)).map(point).collect();
        let overhead = self.profile.border_work;
        self.time(&Threads { count: geometry.items(), workgroup, factors: [1; MAX_AXES], overhead })
            + LAUNCH_CYCLES
    }

    /// The time with `tiling`, unless its threads would not fit the registers.
    pub(super) fn tiled(&self, tiling: &Tiling, as_written: f64) -> Option<f64> {
        let is_coarse = tiling.tile_size() > 1;
        // The code must also run in the written workgroups.
        let most = REGISTERS / tiling.items.max(self.space.geometry.block_items());
        if is_coarse && self.registers(&tiling.factors) > most.min(MAX_REGISTERS_PER_THREAD) {
            return None;
        }
        let threads = Threads {
            count: tiling.tile_threads(),
            workgroup: (0..tiling.items).map(|thread| tiling.point_of(thread)).collect(),
            factors: tiling.factors,
            overhead: DECODING_INSTRUCTIONS + if is_coarse { 0.0 } else { self.profile.border_work },
        };
        let border = tiling.border_points(self.space) as f64 / self.space.points() as f64;
        let crowding = 1.0 + TILE_PENALTY * tiling.tile_size() as f64;
        Some(self.time(&threads) * crowding + border * BORDER_PENALTY * as_written + LAUNCH_CYCLES)
    }

    fn registers(&self, factors: &Vector) -> i64 {
        BASE_REGISTERS + factors.iter().product::<i64>() * self.profile.registers
    }

    fn time(&self, threads: &Threads) -> f64 {
        let work = self
            .profile
            .work
            .iter()
            .zip(0..)
            .map(|(work, axes)| work * copies(&threads.factors, axes) as f64);
        let mut instructions = threads.overhead + work.sum::<f64>();
        let mut lookups = 0.0;
        let mut transfers = 0.0;
        let mut bytes = 0.0;
        let mut waits = 0.0_f64;
        for stream in &self.profile.streams {
            let traffic = Traffic::of(stream, threads);
            let serial = copies(&threads.factors, stream.conditional) as f64;
            instructions += stream.frequency * traffic.accesses;
            lookups += stream.frequency * traffic.lookups;
            transfers += stream.frequency * traffic.transfers;
            bytes += self.footprint(stream) * (1.0 + RUN_BYTES[usize::from(stream.is_write)] / traffic.run);
            if !stream.is_write {
                waits = waits.max(serial - 1.0);
            }
        }
        let items = threads.workgroup.len() as i64;
        let workgroups = divide_up(divide_up(threads.count, items), self.multiprocessors);
        let subgroups = (workgroups * divide_up(items, LANES as i64)) as f64;
        let resident = (RESIDENT_THREADS.min(REGISTERS / self.registers(&threads.factors)) / items)
            .clamp(1, RESIDENT_WORKGROUPS);
        let latency = THREAD_CYCLES * (1.0 + waits / 2.0)
            + self.profile.iterations * ITERATION_CYCLES
            + 2.0 * instructions;
        let roofs = [
            workgroups as f64 * WORKGROUP_CYCLES,
            subgroups * instructions / INSTRUCTIONS_PER_CYCLE,
            subgroups * lookups,
            subgroups * transfers,
            bytes / MEMORY_BYTES_PER_CYCLE / self.multiprocessors as f64,
            (workgroups as f64 / resident as f64).max(1.0) * latency,
        ];
        // Not quite their maximum: work under different roofs overlaps only in part.
        roofs.iter().map(|roof| roof.powi(3)).sum::<f64>().cbrt()
    }

    /// The bytes that `stream` has to fetch from memory or send there.
    fn footprint(&self, stream: &Stream) -> f64 {
        let accessed =
            (self.space.points() * stream.size) as f64 * stream.offsets.len() as f64 * stream.frequency;
        stream.reach.map_or(accessed, |reach| reach.min(accessed))
    }
}

/// How many copies a tile needs of what changes along `axes`.
pub(super) fn copies(factors: &Vector, axes: Axes) -> i64 {
    (0..MAX_AXES).filter(|axis| axes & 1 << axis != 0).map(|axis| factors[axis]).product()
}

/// What one subgroup needs to make the accesses of a stream once.
struct Traffic {
    accesses: f64,
    /// In the multiprocessor's cache.
    lookups: f64,
    /// The cycles of traffic between that and the shared cache.
    transfers: f64,
    /// The mean length in bytes of the runs of adjacent sectors that its workgroup touches.
    run: f64,
}

impl Traffic {
    fn of(stream: &Stream, threads: &Threads) -> Self {
        let unshared = stream.scattered | stream.conditional;
        let displacement = |point: &Vector| {
            // Where the address is not known, each work-item is taken to have a line of its own.
            let stride = |axis: usize| {
                stream.strides[axis].wrapping_add(i64::from(stream.scattered >> axis & 1) << (12 + 8 * axis))
            };
            (0..MAX_AXES).fold(0_i64, |sum, axis| sum.wrapping_add(point[axis].wrapping_mul(stride(axis))))
        };
        let origin = displacement(&threads.workgroup[0]);
        let mut offsets: Vec<i64> = stream.offsets.iter().map(|offset| offset.wrapping_add(origin)).collect();
        let mut align = stream.align;
        for (axis, (&factor, &stride)) in threads.factors.iter().zip(&stream.strides).enumerate() {
            let shared = if unshared & 1 << axis == 0 { factor } else { 1 };
            let moved =
                |copy: i64| offsets.iter().map(move |offset| offset.wrapping_add(stride.wrapping_mul(copy)));
            offsets = distinct((0..shared).flat_map(moved));
            align = mem::align_at(align, stride.wrapping_mul(shared));
        }
        let mut accesses = 0.0;
        let mut rest = &offsets[..];
        while let Some(&first) = rest.first() {
            rest =
                &rest[vector_lanes(rest.iter().copied(), stream.size as u64, mem::align_at(align, first))..];
            accesses += 1.0;
        }

        let all: Vec<i64> =
            threads.workgroup.iter().map(|point| displacement(point).wrapping_sub(origin)).collect();
        let blocks = |addresses: &[i64], bytes: i64| {
            distinct(addresses.iter().map(|address| address.div_euclid(bytes)))
        };
        let lanes = distinct(all.iter().take(LANES).copied());
        let bytes = (lanes.len() * offsets.len()) as f64 * stream.size as f64;
        let lookups = (accesses * blocks(&lanes, LINE_BYTES).len() as f64).max(bytes / LINE_BYTES as f64);
        let own = blocks(&offsets, SECTOR_BYTES);
        let touched = distinct(
            blocks(&all, SECTOR_BYTES).into_iter().flat_map(|base| own.iter().map(move |it| base + it)),
        );
        // A load finds in the multiprocessor's cache what its neighbours in the workgroup have brought. A store does not.
        let transfers = if stream.is_write {
            lookups * CYCLES_PER_WRITTEN_LINE
        } else {
            touched.len() as f64 / all.len().div_ceil(LANES) as f64 * CYCLES_PER_SECTOR
        };
        let run = (touched.len() as i64 * SECTOR_BYTES) as f64
            / touched.chunk_by(|a, b| a + 1 == *b).count() as f64;
        let times = copies(&threads.factors, unshared) as f64;
        Self { accesses: times * accesses, lookups: times * lookups, transfers: times * transfers, run }
    }
}

fn distinct(numbers: impl Iterator<Item = i64>) -> Vec<i64> {
    let mut numbers: Vec<i64> = numbers.collect();
    numbers.sort_unstable();
    numbers.dedup();
    numbers
}
