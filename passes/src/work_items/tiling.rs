//! The ways to deal out an iteration space to threads.

use super::profile::{Bounds, Profile};
use super::space::{MAX_AXES, Space, Vector};

/// The threads of a workgroup, unless the launch is too small to fill the device so.
const ITEMS: i64 = 256;
/// The most work-items of one thread.
const MAX_TILE: i64 = 16;

/// Each thread runs a *tile* of neighbouring work-items of a box. Other threads run the rest, one each.
#[derive(Clone, Debug)]
pub(super) struct Tiling {
    /// The box, a whole number of tiles along each axis.
    pub tiled: Bounds,
    /// The size of a tile.
    pub factors: Vector,
    /// The axis and the radix of each digit of a thread's number, lowest first. Together, the digits of an axis
    /// count its tiles, and may count past the last.
    pub digits: Vec<(usize, i64)>,
    /// The threads of a workgroup.
    pub items: i64,
}

impl Tiling {
    /// The work-items of a tile.
    pub(super) fn tile_size(&self) -> i64 {
        self.factors.iter().product()
    }

    /// The tiles along each axis.
    pub(super) fn counts(&self) -> Vector {
        let lengths = self.tiled.lengths();
        std::array::from_fn(|axis| lengths[axis] / self.factors[axis])
    }

    /// The work-items of a workgroup along `axis`, where the first two digits number its threads.
    pub(super) fn workgroup_width(&self, axis: usize) -> i64 {
        let digits = self.digits[..2].iter().filter(|digit| digit.0 == axis);
        self.factors[axis] * digits.map(|digit| digit.1).product::<i64>()
    }

    /// The threads that are numbered for tiles.
    pub(super) fn tile_threads(&self) -> i64 {
        self.digits.iter().map(|digit| digit.1).product()
    }

    /// The points outside the box.
    pub(super) fn border_points(&self, space: &Space) -> i64 {
        space.points() - self.tiled.lengths().iter().product::<i64>()
    }

    /// The threads for those, in whole workgroups. They come first, as they may take longest.
    pub(super) fn border_threads(&self, space: &Space) -> i64 {
        divide_up(self.border_points(space), self.items) * self.items
    }

    pub(super) fn threads(&self, space: &Space) -> i64 {
        self.border_threads(space) + self.tile_threads()
    }

    /// The first point of the tile of the thread with this number.
    pub(super) fn point_of(&self, mut thread: i64) -> Vector {
        let mut point = self.tiled.start;
        let mut weights = self.factors;
        for &(axis, radix) in &self.digits {
            point[axis] += thread % radix * weights[axis];
            weights[axis] *= radix;
            thread /= radix;
        }
        point
    }

    /// Its shape, for a remark.
    pub(super) fn describe(&self, space: &Space) -> String {
        let name = |axis: usize| match space.axes[axis] {
            it if it.weight == 1 => ["x", "y", "z"][it.dim].to_owned(),
            it => format!("{}/{}", ["x", "y", "z"][it.dim], it.weight),
        };
        let sides = (0..space.axes.len()).filter(|&axis| self.factors[axis] > 1);
        let sides: Vec<_> =
            sides.map(|axis| format!("{} along {}", self.factors[axis], name(axis))).collect();
        let tile = if sides.is_empty() {
            "one work-item".to_owned()
        } else {
            format!("work-items {}", sides.join(" by "))
        };
        let (axis, width) = self.digits[0];
        format!(
            "workgroups of {} threads, in rows of {width} along {}, each run {tile}",
            self.items,
            name(axis)
        )
    }

    /// Whole workgroups of `threads` along `axes`, which may be the same, where each thread has a tile of
    /// `factors`. The first two digits are those of a thread in its workgroup.
    pub(super) fn of_workgroups(
        space: &Space,
        tiled: Bounds,
        axes: [usize; 2],
        threads: [i64; 2],
        factors: [i64; 2],
    ) -> Option<Self> {
        let mut tiling = Self {
            tiled,
            factors: [1; MAX_AXES],
            digits: axes.into_iter().zip(threads).collect(),
            items: threads[0] * threads[1],
        };
        for (axis, factor) in axes.into_iter().zip(factors) {
            tiling.factors[axis] = factor;
            tiling.tiled.end[axis] -= tiling.tiled.lengths()[axis].rem_euclid(factor);
        }
        let lengths = tiling.tiled.lengths();
        for axis in order(space, axes) {
            let width = tiling.workgroup_width(axis);
            if lengths[axis] < width {
                return None;
            }
            tiling.digits.push((axis, divide_up(lengths[axis], width)));
        }
        (tiling.threads(space) <= i32::MAX.into()).then_some(tiling)
    }

    /// The tilings that are worth an estimate. Each needs no more threads than the written launch has.
    pub(super) fn candidates(space: &Space, profile: &Profile, multiprocessors: i64) -> Vec<Self> {
        let rank = space.axes.len();
        let is_dense = |&axis: &usize| {
            let mut strides = profile.streams.iter().map(|stream| stream.strides[axis].unsigned_abs());
            axis == 0 || strides.any(|stride| (1..=32).contains(&stride))
        };
        let factors = |axis: usize, most| {
            let most = if profile.divergent & 1 << axis == 0 { most } else { 1 };
            [1, 2, 4, 8].into_iter().filter(move |&factor| factor <= most)
        };
        let mut all = Vec::new();
        for first in (0..rank).filter(is_dense) {
            for second in (0..rank).filter(|&second| second != first || rank == 1) {
                let pairs = factors(first, 4)
                    .flat_map(|a| factors(second, if rank == 1 { 1 } else { 8 }).map(move |b| [a, b]));
                for pair in pairs.filter(|pair| pair[0] * pair[1] <= MAX_TILE) {
                    let widths = if rank == 1 { &[None][..] } else { &[None, Some(32), Some(16), Some(8)] };
                    all.extend(widths.iter().filter_map(|&width| {
                        Self::new(space, profile, [first, second], pair, width, multiprocessors)
                    }));
                }
            }
        }
        all.retain(|tiling| tiling.threads(space) <= space.geometry.items());
        all
    }

    /// Threads go along the first of `axes`: for all its length, or for `width` tiles before they step along the second.
    fn new(
        space: &Space,
        profile: &Profile,
        axes: [usize; 2],
        pair: [i64; 2],
        width: Option<i64>,
        multiprocessors: i64,
    ) -> Option<Self> {
        let [first, second] = axes;
        let mut factors = [1; MAX_AXES];
        factors[second] = pair[1];
        factors[first] = pair[0];
        let mut tiled = Bounds { start: [0; MAX_AXES], end: space.extents() };
        if pair != [1, 1] {
            tiled = profile.interior;
            // Vectors must be aligned, and rows that start with a memory transaction need fewer of them.
            let align = if tiled.lengths()[first] >= 1024 { 8 } else { pair[0] };
            tiled.start[first] = divide_up(tiled.start[first], align) * align;
            for axis in axes {
                tiled.end[axis] -= tiled.lengths()[axis].rem_euclid(factors[axis]);
            }
        }
        let mut this = Self { tiled, factors, digits: Vec::new(), items: ITEMS };
        let mut counts = this.counts();
        if counts.iter().any(|&count| count < 1) {
            return None;
        }
        while this.items > 32 && counts.iter().product::<i64>() < 2 * multiprocessors * this.items {
            this.items /= 2;
        }
        if let Some(width) = width {
            for (axis, radix) in [(first, width), (second, this.items / width)] {
                this.digits.push((axis, radix));
                counts[axis] = divide_up(counts[axis], radix);
            }
        }
        this.digits.extend(order(space, axes).map(|axis| (axis, counts[axis])));
        Some(this)
    }
}

/// All axes of `space`, with `leading` first.
fn order(space: &Space, leading: [usize; 2]) -> impl Iterator<Item = usize> {
    leading.into_iter().chain(0..space.axes.len()).collect::<indexmap::IndexSet<_>>().into_iter()
}

pub(super) fn divide_up(dividend: i64, divisor: i64) -> i64 {
    (dividend + divisor - 1) / divisor
}
