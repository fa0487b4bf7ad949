// A panic says what it says natively, without `core` and with it, and whether or not rustc optimizes.
//
// RUN: %rustc --cfg native %s -o %t.native
// RUN: %rustc --crate-type=lib --emit=llvm-bc -C opt-level=0 -C debug-assertions=off -g %s -o %t.plain.bc
// RUN: %rustc --crate-type=lib --emit=llvm-bc -C opt-level=3 %s -o %t.optimized.bc
// RUN: %rustc %linked,llvm-bc=%t.linked.bc %s -o %t.so
// RUN: python3 %S/Inputs/messages.py %t.native interp %t.plain.bc %t.optimized.bc %t.linked.bc
// RUN: python3 %S/Inputs/messages.py %t.native host %t.linked.bc

#[derive(Debug)]
struct Point {
    x: i32,
    y: f32,
}

#[derive(Debug)]
enum Fault {
    Empty,
    TooLarge(u32),
}

impl std::fmt::Display for Point {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "({}, {:.1})", self.x, self.y)
    }
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn fail(which: u32, n: u32, real: f32) {
    let name = ["even", "odd"][n as usize % 2];
    let point = Point { x: -(n as i32), y: real };
    match which {
        0 => panic!("only {{text}}"),
        1 => panic!("{n} {n:>5}|{n:*<4}|{n:#06x} {:+} {:b} {}", point.x, n as u8, u128::from(n) << 100),
        2 => panic!("{real} {real:.2} {:?} {:e} {}", f64::from(n), real, n > 3),
        3 => panic!("{name} {name:?} {}", char::from(n as u8 + 90)),
        4 => panic!("{point} is {point:?}"),
        5 => assert_eq!(n, 8),
        6 => assert!(n < 5, "{n} is too large"),
        7 => assert_ne!(real, 2.5, "in step {}", n + 1),
        8 => (if n == 0 { Err(Fault::Empty) } else { Err(Fault::TooLarge(n)) }).expect("a size"),
        9 => _ = 3u32.checked_sub(n).unwrap(),
        10 => _ = std::hint::black_box([1, 2, 3][n as usize]),
        11 => _ = std::hint::black_box(&[1, 2, 3][1..n as usize]),
        12 => _ = std::hint::black_box(1 / (n - 7)),
        _ => {}
    }
}

#[cfg(native)]
fn main() {
    std::panic::set_hook(Box::new(|panic| print!("{}\0", panic.payload_as_str().unwrap())));
    (0..).find(|&which| std::panic::catch_unwind(|| fail(which, 7, 2.5)).is_ok());
}
