//! The floating-point mode of the processor.

use std::marker::PhantomData;

/// Keeps the calling thread in the default floating-point mode, and gives it back its own when dropped.
///
/// A program that embeds kopt may round upward or flush subnormals. A new thread inherits that, and a driver's
/// compiler folds constants in it. So whatever computes for a kernel, or starts threads that will, holds one of these.
pub struct DefaultFloatMode {
    saved: u32,
    _stays_on_its_thread: PhantomData<*const ()>,
}

impl DefaultFloatMode {
    /// Rounds to nearest, keeps subnormals and masks all traps.
    #[must_use]
    pub fn enter() -> Self {
        Self { saved: exchange(DEFAULT), _stays_on_its_thread: PhantomData }
    }
}

impl Drop for DefaultFloatMode {
    fn drop(&mut self) {
        exchange(self.saved);
    }
}

const DEFAULT: u32 = if cfg!(target_arch = "x86_64") { 0x1f80 } else { 0 };

/// Sets the control register, MXCSR or FPCR, and gives what it held.
#[expect(unsafe_code, reason = "the register has no safe interface")]
fn exchange(mode: u32) -> u32 {
    let mut old = 0_u64;
    // SAFETY: the register gets Rust's own default, or back what the caller had put there.
    unsafe {
        #[cfg(target_arch = "x86_64")]
        std::arch::asm!("stmxcsr [{}]", "ldmxcsr [{}]", in(reg) &raw mut old, in(reg) &raw const mode);
        #[cfg(target_arch = "aarch64")]
        std::arch::asm!("mrs {}, fpcr", "msr fpcr, {}", inout(reg) old, in(reg) u64::from(mode));
    }
    old as u32
}
