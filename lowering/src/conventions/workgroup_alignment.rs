//! Alignment of workgroup arrays for vector accesses.
//!
//! `ptxas` merges neighbouring loads once it has placed the arrays. But a cubin for the cache comes from the driver's
//! linker, which places them later, so there it goes by their declared alignment alone.

use kopt_dialects::mem::{self, Space};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Body, Result, pass};

/// The widest access.
const VECTOR_BYTES: u64 = 16;
/// What a kernel may declare.
const MAX_BYTES: u64 = 48 << 10;

/// Aligns to 16 bytes the globals in workgroup memory that hold two such vectors or more, unless the padding could
/// keep a kernel from fitting.
#[pass("align-workgroup-arrays", on = Module)]
pub struct AlignWorkgroupArrays {}

impl Pass for AlignWorkgroupArrays {
    fn run(&self, module: &mut Body, _: &PassContext) -> Result<()> {
        let mut globals = module.find_all::<mem::Global>();
        globals.retain(|global| global.space(module) == Space::Workgroup);
        let padded =
            |global: &mem::Global| global.size(module).saturating_add(global.align(module).max(VECTOR_BYTES));
        if globals.iter().map(padded).fold(0, u64::saturating_add) > MAX_BYTES {
            return Ok(());
        }
        for global in globals {
            if global.size(module) >= 2 * VECTOR_BYTES && global.align(module) < VECTOR_BYTES {
                global.set_align(module, VECTOR_BYTES);
            }
        }
        Ok(())
    }
}
