//! Aligns workgroup variables and stack slots by hand where PoCL would not.

use kopt_dialects::Build;
use kopt_dialects::mem::{self, Space};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Body, Builder, Op, Result, pass};
use rustc_hash::FxHashMap;

/// The alignment of OpenCL's widest type.
const HONOURED: u64 = 128;

/// Pads each workgroup variable and stack slot that is aligned to more than 128 bytes, and rounds its address up.
#[pass("realign-variables", on = Module)]
pub struct RealignVariables {}

impl Pass for RealignVariables {
    fn run(&self, module: &mut Body, cx: &PassContext) -> Result<()> {
        let mut wanted = FxHashMap::default();
        for global in module.find_all::<mem::Global>() {
            let align = global.align(module);
            if global.space(module) == Space::Workgroup && align > HONOURED {
                wanted.insert(global.sym_name(module), align);
                global.set_size(module, padded(global.size(module), align));
                global.set_align(module, HONOURED);
            }
        }
        cx.for_each_body(module, &module.functions(), |ir, _| {
            for address in ir.find_all::<mem::AddressOf>() {
                if let Some(&align) = wanted.get(&address.symbol(ir)) {
                    round_up(ir, *address, align);
                }
            }
            for slot in ir.find_all::<mem::Alloca>() {
                let align = slot.align(ir);
                if align > HONOURED {
                    slot.set_size(ir, padded(slot.size(ir), align));
                    slot.set_align(ir, HONOURED);
                    round_up(ir, *slot, align);
                }
            }
            Ok(())
        })
        .map(drop)
    }
}

fn padded(size: u64, align: u64) -> u64 {
    size.saturating_add(align - HONOURED)
}

/// Gives the users of `op`'s pointer the next multiple of `align`.
fn round_up(ir: &mut Body, op: Op, align: u64) {
    let start = ir.result(op);
    let uses: Vec<_> = ir.uses(start).collect();
    let (point, loc) = (ir.after(op), ir.loc(op));
    let aligned = Builder::new(ir, point, loc).align_up(start, align);
    uses.into_iter().for_each(|used| ir.set_use(used, aligned));
}
