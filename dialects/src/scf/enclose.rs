//! Lets code that builds branches run inside structured control flow.

use kopt_ir::{Body, Builder, Point, Region, Traits, Values};

use super::{ExecuteRegion, Yield};

/// Puts the blocks of each region that may have only one into an `scf.execute_region`, after a rewrite has split it.
pub fn enclose_branches(ir: &mut Body) {
    for region in ir.branching_regions() {
        if ir.region_op(region).is_some_and(|owner| ir.has(owner, Traits::SINGLE_BLOCK)) {
            enclose(ir, region);
        }
    }
}

fn enclose(ir: &mut Body, region: Region) {
    let entry = ir.first_block(region).expect("a region of several blocks");
    let end = ir.blocks(region).map(|block| ir.terminator(block)).find(|&end| ir.has(end, Traits::RETURN));
    let Some(end) = end else { return };
    // The entry block keeps its arguments, and nothing else.
    ir.split_block(ir.start_of(entry));
    let blocks: Vec<_> = ir.blocks(region).skip(1).collect();
    let passed = Values::from_slice(ir.operands(end));
    Yield::build(&mut Builder::before(ir, end), &passed);
    let types = ir.types(&passed);
    let loc = ir.loc(end);
    let wrapper = ExecuteRegion::create(&mut Builder::at_end(ir, entry, loc), &types);
    let inside = wrapper.region(ir);
    blocks.into_iter().for_each(|block| ir.insert_block(block, inside, None));
    ir.insert(end, Point::End(entry));
    for (position, result) in ir.results(*wrapper).iter().enumerate() {
        ir.set_operand(end, position, result);
    }
}
