// Panics with formatted messages. The one that happens names its line, although there is no debug info.
//
// RUN: %rustc -C opt-level=0 %s -o %t.0.ll
// RUN: %rustc -C opt-level=3 -C panic=unwind %s -o %t.3.ll
// RUN: not kopt-run %t.0.ll %launch --device=interp 2>&1 | FileCheck %s
// RUN: not kopt-run %t.0.ll %launch --device=host 2>&1 | FileCheck %s
// RUN: not kopt-run %t.3.ll %launch --device=host 2>&1 | FileCheck %s

#![no_std]
#![feature(link_llvm_intrinsics)]

#[path = "Inputs/thread.rs"]
mod thread;

#[unsafe(no_mangle)]
pub unsafe extern "C" fn run(input: *const i32, output: *mut i32, n: i32) {
    let input = unsafe { core::slice::from_raw_parts(input, n as usize) };
    let i = thread::index();
    let mut window = [input[i], input[(i + 1) % input.len()], 0];
    window.sort_unstable();
    assert_ne!(window[0], window[2], "flat at {i}");
    // CHECK: unwrap
    // CHECK: panics.rs:[[@LINE+1]]
    let narrow = i16::try_from(window[2]).unwrap();
    unsafe { *output.add(i) = narrow.into() };
}
