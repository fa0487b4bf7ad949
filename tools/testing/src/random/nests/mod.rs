//! Random loop nests and stencils, as scientists write them, in MLIR text at the middle level.
//!
//! The work-item at `(x, y)` of a `w` by `h` box reads anywhere in `a`, and accesses only its own row of `out` and `b`,
//! which may be one buffer. It adds to the tables `bins` and `counts` atomically. At most one work-item throws. So no
//! kernel has a race, and its result is fully defined. All sums are of integers, and depend on their order.

mod code;
mod statements;

use rand::prelude::*;

use self::code::Code;
use crate::writer::Dice;

const BINS: u32 = 11;
/// How far outside the box a read without a test may lie.
const MARGIN: u32 = 16;

/// What a kernel is made to exercise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Focus {
    Stencil,
    Product,
    Rows,
    Histogram,
    Records,
}

/// The launch of a nest.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Launch {
    /// The schedule to specialize it with, if it is to be.
    pub schedule: Option<String>,
    grid: [u32; 2],
    block: [u32; 2],
    /// `w`, `h`, a trip count `n`, and the length of a `row`.
    sizes: [u32; 4],
    /// Whether `b` is `out`.
    overlaps: bool,
    data_seed: u64,
}

impl Launch {
    /// Its lines of the table of buffers.
    pub(crate) fn buffers_text(&self, suffix: &str) -> String {
        let [w, h, n, row] = self.sizes;
        let mut rng = SmallRng::seed_from_u64(self.data_seed);
        let own = w * h * row;
        let side = w.max(h).max(n).max(row) + MARGIN;
        let buffers = [
            ("a", "u32", (side * (n.max(row) + MARGIN)).max(w * h).max(own) + side),
            ("b", "u32", own),
            ("out", "u32", own),
            ("bins", "u32", BINS),
            ("counts", "u64", BINS),
        ];
        let line = |(name, ty, size): (&str, &str, u32)| {
            let values: Vec<u32> = (0..size).map(|_| rng.random_range(0..1000)).collect();
            format!("{name}{suffix} = {{ type = \"{ty}\", values = {values:?} }}\n")
        };
        buffers.into_iter().map(line).collect()
    }

    pub(crate) fn launches_text(&self, suffix: &str) -> String {
        let Self { grid, block, .. } = self;
        let buffers = ["a", if self.overlaps { "out" } else { "b" }, "out", "bins", "counts"];
        let buffers = buffers.map(|name| format!("{{ buffer = \"{name}{suffix}\" }}")).join(", ");
        let sizes = self.sizes.map(|size| format!("{{ i32 = {size} }}")).join(", ");
        format!(
            "\n[[launch]]\nkernel = \"random{suffix}\"\ngrid = {grid:?}\nblock = {block:?}\nargs = [{buffers}, {sizes}]\n"
        )
    }
}

struct Generator {
    rng: SmallRng,
    code: Code,
    focus: Focus,
    launch: Launch,
    may_throw: bool,
    /// The kind of the atomic updates of `bins`.
    update: &'static str,
}

impl Dice for Generator {
    fn rng(&mut self) -> &mut SmallRng {
        &mut self.rng
    }
}

/// A kernel named `random`, and its launch.
pub(crate) fn generate(mut rng: SmallRng) -> (String, Launch) {
    use Focus::*;
    let focus = *[Stencil, Stencil, Stencil, Stencil, Product, Product, Rows, Rows, Histogram, Records]
        .choose(&mut rng)
        .expect("a choice");
    let mut generator = Generator {
        code: Code::new(if rng.random() { "i32" } else { "i64" }),
        launch: Launch {
            schedule: None,
            grid: [1; 2],
            block: [1; 2],
            sizes: [1; 4],
            overlaps: rng.random_ratio(1, if focus == Stencil { 4 } else { 12 }),
            data_seed: rng.random(),
        },
        may_throw: matches!(focus, Stencil | Histogram) && rng.random_ratio(1, 3),
        update: ["add", "sub", "xor", "maxs", "minu", "and"].choose(&mut rng).expect("a choice"),
        focus,
        rng,
    };
    generator.launch.sizes = generator.sizes();
    generator.launch.schedule = generator.schedule();
    generator.ids();
    generator.body();
    (generator.code.finish(), generator.launch)
}

impl Generator {
    fn within(&mut self, low: u32, high: u32) -> u32 {
        self.rng.random_range(low..=high)
    }

    fn sizes(&mut self) -> [u32; 4] {
        match self.focus {
            Focus::Stencil => {
                let boxes =
                    [[self.within(5, 45), self.within(3, 14)], [32, 8], [self.within(60, 200), 1], [1, 1]];
                let [w, h] = boxes[self.pick(&[0, 0, 0, 0, 1, 2, 2, 3])];
                [w, h, self.pick(&[0, 1, 3, 4, 5, 9, 17, 70, 70]), self.pick(&[1, 1, 1, 2, 4, 7])]
            }
            Focus::Product => {
                let most = self.pick(&[24, 24, 40, 70]);
                [
                    self.within(16, most),
                    self.within(16, most),
                    self.pick(&[5, 8, 9, 16, 17, 33]),
                    self.pick(&[1, 1, 2]),
                ]
            }
            Focus::Rows => {
                let row = self.pick(&[16, 17, 31, 33, 64, 67, 131]);
                [self.within(32, 140), self.pick(&[1, 1, 1, 2]), row, row]
            }
            Focus::Histogram => [self.within(30, 45), self.within(18, 30), self.pick(&[1, 3, 3, 17]), 1],
            Focus::Records => [self.within(70, 200), 1, 3, self.pick(&[3, 4, 5, 7])],
        }
    }

    /// The cost model would leave launches as small as these alone.
    fn schedule(&mut self) -> Option<String> {
        let focus = self.focus;
        let schedule = match focus {
            _ if self.one_in(6) => return None,
            _ if self.one_in(12) => "model".to_owned(),
            Focus::Product | Focus::Rows if !self.one_in(4) => format!("staged:{}", self.below(4)),
            Focus::Histogram if !self.one_in(4) => "privatized".to_owned(),
            Focus::Records if !self.one_in(4) => "records".to_owned(),
            _ => format!("tiled:{}", self.pick(&[0, 1, 4, 11, 24, 37])),
        };
        Some(schedule)
    }

    /// Chooses the geometry, and sets `x` and `y` in the work-items that are not to return at once.
    fn ids(&mut self) {
        let [w, h, ..] = self.launch.sizes;
        let mut block = [self.pick(&[3, 8, 16, 32]), self.pick(&[1, 2, 4, 5])];
        let way = if self.focus == Focus::Records { 2 } else { self.below(if w <= 64 { 4 } else { 3 }) };
        let code = &mut self.code;
        let (extents, x, y) = match way {
            0 => ([w, h], code.global_id("x"), code.global_id("y")),
            1 => ([h, w], code.global_id("y"), code.global_id("x")),
            2 => {
                block = [block[0] * 2 + 1 - block[1] % 2, 1];
                let id = code.global_id("x");
                let y = code.apply("divsi", &id, "%w");
                let covered = code.mul(&y, "%w");
                let x =
                    if self.rng.random() { code.sub(&id, &covered) } else { code.apply("remsi", &id, "%w") };
                if h == 1 { ([w, 1], id, code.number(0)) } else { ([w * h, 1], x, y) }
            }
            _ => {
                block = [w, 1];
                ([w * h, 1], code.id("thread_id", "x"), code.id("block_id", "x"))
            }
        };
        self.launch.block = block;
        self.launch.grid =
            [0, 1].map(|dim| extents[dim].div_ceil(block[dim]) + u32::from(dim == 0 && self.one_in(5)));
        let skips_border = self.focus != Focus::Records && self.one_in(4);
        let code = &mut self.code;
        code.name("x", &x);
        code.name("y", &y);
        let end = code.plus("%w", -i64::from(skips_border));
        let start = code.number(skips_border.into());
        for (predicate, lhs, rhs) in [("sge", "%x", &*start), ("slt", "%x", &end), ("slt", "%y", "%h")] {
            let is_inside = code.compare(predicate, lhs, rhs);
            code.return_unless(&is_inside);
        }
    }
}
