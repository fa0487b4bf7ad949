//! A kernel's parameters: adding one, and where Vulkan finds them.

use kopt_dialects::launch::{self, Source};
use kopt_dialects::mem::{self, ByValue, Space};
use kopt_ir::{Body, Op, Value};

/// The push constants that every Vulkan device has.
const PUSH_CONSTANT_BYTES: u64 = 128;

/// The parameters of a kernel as one C struct.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct ArgumentBlock {
    /// Where each parameter starts.
    pub offsets: Vec<u64>,
    /// Where the last one ends.
    pub size: u64,
}

impl ArgumentBlock {
    /// The layout of the parameters that `kernel` has now.
    pub fn of(ir: &Body, kernel: Op) -> Self {
        let mut block = Self { offsets: Vec::new(), size: 0 };
        for (position, &ty) in ir.signature(kernel).inputs.iter().enumerate() {
            let size = mem::size_of(ir, ty).unwrap_or(8).next_power_of_two();
            let layout = ByValue::of(ir, kernel, position).unwrap_or(ByValue { size, align: size.min(16) });
            let offset = block.size.checked_next_multiple_of(layout.align.max(1)).unwrap_or(u64::MAX);
            block.offsets.push(offset);
            block.size = offset.saturating_add(layout.size);
        }
        block
    }

    /// Whether the struct is in the push constants. If not, they hold its address.
    pub fn is_pushed(&self) -> bool {
        self.size <= PUSH_CONSTANT_BYTES
    }
}

/// Gives the kernel `ir` a last parameter, a pointer into `space` that the runtime passes.
pub(super) fn add_hidden_pointer(ir: &mut Body, source: Source, space: Space) -> Value {
    let kernel = ir.root();
    let ty = space.ptr(ir);
    launch::record_params(ir, kernel);
    ir.append_param(ty, Some(source.in_dict(ir, None)), ir.loc(kernel))
}
