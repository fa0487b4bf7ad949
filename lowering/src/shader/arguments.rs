//! Where Vulkan finds a kernel's parameters.

use kopt_dialects::mem::{self, ByValue};
use kopt_ir::{Body, Op};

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
