//! Tiling of a launch: interchange of ids, thread coarsening, and index-set splitting of the border.
//!
//! ```text
//! kernel(x, y):                          thread(t):
//!     if (0 < y && y < 999)                  if (t < 2000) { (x, y) = the t-th point of the border; kernel(x, y) }
//!         out[x][y] = ...           =>       else { (x, y) = the first point of tile t, with y fastest;
//!                                                   for (c = 0; c < 4; c++) kernel(x + c, y) }
//! ```
//!
//! Each work-item of the written launch runs exactly once, with all its ids as they were. In the second copy of the
//! kernel the ranges of the ids decide the border tests, and `jam-work-items` then merges the loop's iterations.

use kopt_dialects::arith::IntPredicate;
use kopt_dialects::{Build, func, target};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Block, Body, Builder, Code, Diagnostic, Mapping, Point, Result, Type, Value, pass};

use super::cost::Model;
use super::geometry::{Geometry, check_independence};
use super::profile::Profile;
use super::space::{Space, build_digits};
use super::tiling::{Tiling, divide_up};
use super::traversal::{go_on_if, run_border, run_tile};
use crate::analysis::Evolution;

/// Chooses anew which thread runs which work-items, where a cost model expects that to be faster. Neighbouring
/// threads get neighbouring addresses, a thread gets a tile of work-items that share loads, a linear id that the
/// kernel divides up is tiled by its digits, and a small launch is spread over all multiprocessors.
///
/// It expects inlined kernels with `cf` control flow and a known grid and workgroup size. It leaves those with
/// barriers, subgroup ops, workgroup or stack memory, or atomics whose order can be seen.
#[pass("tile-work-items", on = Functions)]
pub struct TileWorkItems {
    /// The multiprocessors of the device.
    #[option(default = 132u32)]
    pub multiprocessors: u32,
    /// The least gain that the cost model must expect, in percent.
    #[option(default = 12u32)]
    pub min_gain: u32,
    /// Takes the tiling of this rank, modulo their number, whatever its gain; 0 is the best. For tuning and testing.
    pub candidate: Option<usize>,
}

impl Pass for TileWorkItems {
    fn run(&self, ir: &mut Body, cx: &PassContext) -> Result<()> {
        let Some(geometry) = Geometry::of(ir) else { return Ok(()) };
        let decline = |loc, why: &str| {
            let message = format!("the work-items stay as they are launched: {why}");
            cx.emit(Diagnostic::remark(loc, message).with_code(Code::NotOptimized));
            Ok(())
        };
        if let Err((op, why)) = check_independence(ir) {
            return decline(ir.loc(op), why);
        }
        let loc = ir.loc(ir.root());
        if ir.attr(ir.root(), target::TUNING).is_some() {
            return decline(loc, "the source has chosen the kernel's occupancy");
        }
        ir.erase_unreachable_blocks();
        let evolution = cx.analysis::<Evolution>(ir);
        let Some(space) = Space::of(ir, &evolution, geometry) else {
            return decline(loc, "their ids do not form a box");
        };
        let profile = Profile::of(ir, &evolution, &space);
        let Some((tiling, gain)) = self.choose(&space, &profile) else {
            return decline(loc, "no other order is expected to be faster");
        };
        let message = format!("{}, which is expected to be {gain:.1} times as fast", tiling.describe(&space));
        cx.emit(Diagnostic::remark(loc, message).with_code(Code::Optimized));
        cx.count("tiled kernels", 1);
        tile(ir, &space, &tiling);
        Ok(())
    }
}

impl TileWorkItems {
    /// The tiling to take, and the speed-up that is expected of it.
    fn choose(&self, space: &Space, profile: &Profile) -> Option<(Tiling, f64)> {
        let multiprocessors = self.multiprocessors.max(1).into();
        let model = Model { space, profile, multiprocessors };
        let as_written = model.as_written();
        let rate = |tiling| model.tiled(&tiling, as_written).map(|time| (tiling, as_written / time));
        let mut rated: Vec<_> =
            Tiling::candidates(space, profile, multiprocessors).into_iter().filter_map(rate).collect();
        rated.sort_by(|a, b| b.1.total_cmp(&a.1));
        match self.candidate {
            Some(rank) => Some(rated.swap_remove(rank.checked_rem(rated.len())?)),
            None => rated.into_iter().next().filter(|best| best.1 >= 1.0 + f64::from(self.min_gain) / 100.0),
        }
    }
}

fn tile(ir: &mut Body, space: &Space, tiling: &Tiling) {
    let entry = ir.entry().expect("a kernel");
    let region = ir.root_region();
    let loc = ir.loc(ir.root());
    let body = space.parameterize(ir);
    let blocks: Vec<Block> = ir.blocks(region).skip(1).collect();
    let border_threads = tiling.border_threads(space);
    let border_body = (border_threads > 0)
        .then(|| ir.clone_blocks(None, &blocks, region, None, &mut Mapping::default())[0]);
    let done = ir.append_block(region, &[]);
    func::Return::build(&mut Builder::at_end(ir, done, loc), &[]);

    let mut b = Builder::at_end(ir, entry, loc);
    let thread = space.geometry.thread_number(&mut b);
    if let Some(border_body) = border_body {
        let border = b.append_block(region, &[]);
        let is_tile = b.cmpi(IntPredicate::Uge, thread, border_threads);
        go_on_if(&mut b, is_tile, border);
        run_border(&mut b.at(Point::End(border)), space, tiling, thread, [border_body, done]);
    }
    let number = b.subi(thread, border_threads);
    let first = first_point(&mut b, space, tiling, number, done);
    if tiling.tile_size() == 1 {
        let is_launched = space.contains(&mut b, &first);
        b.cond_br(is_launched, (body, &first), (done, &[]));
    } else {
        run_tile(&mut b, tiling, &first, &blocks, done);
    }
    space.geometry.prefer(ir, divide_up(tiling.threads(space), tiling.items), tiling.items);
}

/// The first point of the tile `number`. A thread that has no tile goes to `done`.
fn first_point(b: &mut Builder, space: &Space, tiling: &Tiling, number: Value, done: Block) -> Vec<Value> {
    let has_number = b.cmpi(IntPredicate::Ult, number, tiling.tile_threads());
    go_on_if(b, has_number, done);
    let digits = build_digits(b, number, tiling.digits.iter().map(|digit| digit.1));
    let coordinate = |axis: usize| {
        let mut index = b.zero(Type::I32);
        for (&digit, &(_, radix)) in digits.iter().zip(&tiling.digits).rev().filter(|it| it.1.0 == axis) {
            let higher = b.muli(index, radix);
            index = b.addi(higher, digit);
        }
        let has_tile = b.cmpi(IntPredicate::Ult, index, tiling.counts()[axis]);
        go_on_if(b, has_tile, done);
        let distance = b.muli(index, tiling.factors[axis]);
        b.addi(distance, tiling.tiled.start[axis])
    };
    (0..space.axes.len()).map(coordinate).collect()
}
