// Byte slices: writing digits, reversing, comparing and copying them, and iterator chains.
//
// RUN: %rustc -C opt-level=0 -g %s -o %t.0.ll
// RUN: %rustc -C opt-level=3 %s -o %t.3.ll
// RUN: %check-both
// CHECK: output: {{.*}} = [1199, 2099, 4101, 1010, 2101, 4199, 1099, 2099,
// CHECK-SAME: 4001, 1001, 2099, 4010, 1199, 2099, 4101, 1099,
// CHECK-SAME: 2001, 4101, 1010, 2101, 4399, 1010, 3101, 1099,
// CHECK-SAME: 199, -2901, 4301, 1099, 10, 5001, 199, 6010]

#![no_std]
#![feature(link_llvm_intrinsics)]

#[path = "Inputs/thread.rs"]
mod thread;

fn digits(mut value: u64, buffer: &mut [u8; 20]) -> &mut [u8] {
    let mut length = 0;
    while length == 0 || value > 0 {
        buffer[length] = b'0' + (value % 10) as u8;
        (value, length) = (value / 10, length + 1);
    }
    buffer[..length].reverse();
    &mut buffer[..length]
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn run(input: *const i32, output: *mut i32, n: i32) {
    let input = unsafe { core::slice::from_raw_parts(input, n as usize) };
    let i = thread::index();
    let (mut buffer, mut mirror) = ([0; 20], [0; 20]);
    let text = &*digits(u64::from(input[i].unsigned_abs()).pow(2), &mut buffer);
    let mirror = &mut mirror[..text.len()];
    mirror.copy_from_slice(text);
    mirror.reverse();
    let order = text.cmp(mirror) as i32 + 10 * i32::from(text == mirror);
    let rises = text.windows(2).filter(|pair| pair[0] < pair[1]).count() as i32;
    let best =
        input.chunks(5).map(|chunk| chunk.iter().fold(0, |sum, &x| sum ^ x.rotate_left(i as u32))).max();
    unsafe { *output.add(i) = order + 100 * rises + best.expect("some input") % 7 * 1000 };
}
