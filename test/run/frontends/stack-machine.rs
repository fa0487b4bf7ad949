// An interpreter over enums with payloads, with `?` on results and a trait object for each operator.
//
// RUN: %rustc -C opt-level=0 -g %s -o %t.0.ll
// RUN: %rustc -C opt-level=3 %s -o %t.3.ll
// RUN: %check-both
// CHECK: output: {{.*}} = [17, -40000004, 1280250, 17777, 16, -6250128, 15000064, 159999007,
// CHECK-SAME: 1281000, -46449031, 1111, -3, 24924077, 416000005, 0, 90,
// CHECK-SAME: 320000008, 8738311, -1440000002, 159999019, 0, -5, -50270070, 159988023,
// CHECK-SAME: 30000128, 4444, 8632481, 711, -5, 19, 146, -5]

#![no_std]
#![feature(link_llvm_intrinsics)]

#[path = "Inputs/thread.rs"]
mod thread;

trait Operator {
    fn apply(&self, a: i32, b: i32) -> Option<i32>;
}
struct Divide;
struct Scale(i16);

impl Operator for Divide {
    fn apply(&self, a: i32, b: i32) -> Option<i32> {
        a.checked_div(b)
    }
}

impl Operator for Scale {
    fn apply(&self, a: i32, b: i32) -> Option<i32> {
        a.checked_mul(self.0.into())?.checked_add(b)
    }
}

enum Step<'a> {
    Push(i32),
    Swap,
    Apply(&'a dyn Operator),
}

fn evaluate(steps: &[Step]) -> Result<i32, u8> {
    let mut stack = [0; 4];
    let mut depth = 0;
    for (position, step) in steps.iter().enumerate() {
        match *step {
            Step::Push(value) => (stack[depth], depth) = (value, depth + 1),
            Step::Swap => stack.swap(depth - 1, depth - 2),
            Step::Apply(operator) => {
                depth -= 1;
                stack[depth - 1] = operator.apply(stack[depth - 1], stack[depth]).ok_or(position as u8)?;
            }
        }
    }
    Ok(stack[0])
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn run(input: *const i32, output: *mut i32, n: i32) {
    let i = thread::index();
    let x = unsafe { *input.add(i) };
    let scale = Scale(i as i16 * 1000);
    let last: &dyn Operator = if x % 3 == 0 { &Divide } else { &scale };
    let steps = [
        Step::Push(x),
        Step::Push(n * 5000),
        Step::Swap,
        Step::Apply(&Divide),
        Step::Push(x),
        Step::Apply(last),
    ];
    unsafe { *output.add(i) = evaluate(&steps).unwrap_or_else(|position| -i32::from(position)) };
}
