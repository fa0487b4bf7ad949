//! A kernel in stable Rust, with the standard library. In this folder:
//!
//! ```sh
//! cargo rustc --release -- --emit=llvm-bc=medians.bc
//! kopt-run medians.bc --kernel=medians --launch=launch.toml
//! ```

use std::slice;

unsafe extern "C" {
    /// OpenCL's `get_global_id`. kopt knows each of OpenCL's built-in functions by its mangled name.
    #[link_name = "_Z13get_global_idj"]
    safe fn global_id(dimension: u32) -> usize;
}

fn median(values: &[f32]) -> f32 {
    assert!(values.len() % 2 == 1, "a window of {} values has no middle", values.len());
    let mut sorted = values.to_vec();
    sorted.sort_by(f32::total_cmp);
    sorted[sorted.len() / 2]
}

/// Sets each element of `out` to the median of the `width` values of `x` from its own position on.
///
/// # Safety
///
/// `x` points at `length` numbers, and `out` at one for each work-item.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn medians(out: *mut f32, x: *const f32, length: usize, width: usize) {
    let i = global_id(0);
    let x = unsafe { slice::from_raw_parts(x, length) };
    unsafe { out.add(i).write(median(&x[i..i + width])) };
}
