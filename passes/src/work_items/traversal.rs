//! The code that leads a thread to its work-items: those of a tile, or one of the border.

use indexmap::IndexSet;
use kopt_dialects::arith::IntPredicate;
use kopt_dialects::{Build, func, target};
use kopt_ir::{Attr, Block, Body, Builder, Point, Type, Value};

use super::jam_work_items::INDEPENDENT;
use super::space::{MAX_AXES, Space, build_digits};
use super::tiling::Tiling;

/// Ends the builder's block with a branch to `otherwise`, or to a new block where the builder goes on.
pub(super) fn go_on_if(b: &mut Builder, condition: Value, otherwise: Block) {
    let block = b.block();
    let next = b.block_after(block, &[]);
    b.cond_br(condition, (next, &[]), (otherwise, &[]));
    b.point = Point::End(next);
}

/// Makes a loop over the tile that starts at `first`, whose body is `blocks`. Gives how far the running
/// work-item lies from there.
pub(super) fn run_tile(
    b: &mut Builder,
    tiling: &Tiling,
    first: &[Value],
    blocks: &[Block],
    done: Block,
) -> Vec<Value> {
    let block = b.block();
    let header = b.block_after(block, &[Type::I32]);
    let zero = b.zero(Type::I32);
    b.br(header, &[zero]);
    b.point = Point::End(header);
    let copy = b.args(header)[0];
    let steps = build_digits(b, copy, tiling.factors.into_iter().take(first.len()));
    let point: Vec<Value> = first.iter().zip(&steps).map(|(&start, &step)| b.addi(start, step)).collect();
    b.br(blocks[0], &point);

    let latch = lead_returns_on(b, blocks);
    b.point = Point::End(latch);
    let next = b.addi(copy, 1);
    let goes_on = b.cmpi(IntPredicate::Ult, next, tiling.tile_size());
    b.cond_br(goes_on, (header, &[next]), (done, &[]));
    let back = b.terminator(latch);
    for (key, value) in [(INDEPENDENT, Attr::unit(b)), (target::UNROLL, Attr::int(b, Type::I64, 1))] {
        b.set_attr(back, key, value);
    }
    steps
}

/// Replaces the returns of `blocks` by jumps to a new, empty block.
pub(super) fn lead_returns_on(ir: &mut Body, blocks: &[Block]) -> Block {
    let next = ir.block_after(*blocks.last().expect("a kernel's blocks"), &[]);
    for &block in blocks {
        let end = ir.terminator(block);
        if ir.is::<func::Return>(end) {
            Builder::before(ir, end).br(next, &[]);
            ir.erase(end);
        }
    }
    next
}

/// Leads each `thread` to `body` with a point outside the tiled box.
///
/// The border is one slab for each axis: the points that are outside the box along that axis, and inside it along
/// all slower ones.
pub(super) fn run_border(
    b: &mut Builder,
    space: &Space,
    tiling: &Tiling,
    thread: Value,
    [body, done]: [Block; 2],
) {
    let order: IndexSet<usize> = tiling.digits.iter().map(|digit| digit.0).collect();
    let lengths = tiling.tiled.lengths();
    let mut sizes = space.extents();
    let mut starts = [0; MAX_AXES];
    let mut number = thread;
    for &cut in order.iter().rev() {
        sizes[cut] -= lengths[cut];
        let points: i64 = sizes.iter().product();
        if points > 0 {
            let block = b.block();
            let slab = b.block_after(block, &[]);
            let is_later = b.cmpi(IntPredicate::Uge, number, points);
            go_on_if(b, is_later, slab);
            let mut inside = b.at(Point::End(slab));
            let mut point = vec![number; order.len()];
            for (&axis, digit) in
                order.iter().zip(build_digits(&mut inside, number, order.iter().map(|&it| sizes[it])))
            {
                point[axis] = inside.addi(digit, starts[axis]);
            }
            let is_before = inside.cmpi(IntPredicate::Ult, point[cut], tiling.tiled.start[cut]);
            let after = inside.addi(point[cut], lengths[cut]);
            point[cut] = inside.select(is_before, point[cut], after);
            let is_launched = space.contains(&mut inside, &point);
            inside.cond_br(is_launched, (body, &point), (done, &[]));
            number = b.subi(number, points);
        }
        sizes[cut] = lengths[cut];
        starts[cut] = tiling.tiled.start[cut];
    }
    b.br(done, &[]);
}
