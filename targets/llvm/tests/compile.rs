//! LLVM's failures come back as errors, and compiling works from many threads.

use kopt_libllvm::LlvmError;
use kopt_llvm::{Machine, Output, compile};

const KERNEL: &str = "define ptx_kernel void @k(ptr %p) {\n store i32 7, ptr %p\n ret void\n}";

fn ptx(text: &str) -> Result<String, LlvmError> {
    let machine =
        Machine { triple: "nvptx64-nvidia-cuda".into(), cpu: "sm_90".into(), features: "+ptx80".into() };
    compile(text, &machine, None, Output::Assembly).map(|code| String::from_utf8(code).unwrap())
}

#[test]
fn invalid_text_is_refused() {
    let error = ptx("define i32 @f() {\n %x = add i32 %x, 1\n ret i32 %x\n}").unwrap_err();
    assert!(matches!(&error, LlvmError::Refused(why) if why.contains("own value")), "{error}");
}

#[test]
fn compiling_goes_on_after_a_fatal_error() {
    let error = ptx("@a = global ptr @b\n@b = global ptr @a").unwrap_err();
    assert!(matches!(&error, LlvmError::Fatal(why) if why.contains("Circular")), "{error}");
    assert!(ptx(KERNEL).unwrap().contains(".entry k"));
}

#[test]
fn threads_get_the_same_code() {
    let alone = ptx(KERNEL).unwrap();
    std::thread::scope(|scope| {
        for _ in 0..8 {
            scope.spawn(|| assert_eq!(ptx(KERNEL).unwrap(), alone));
        }
    });
}

#[test]
#[ignore = "takes a minute"]
fn memory_does_not_grow_over_ten_thousand_compiles() {
    let resident_pages_after = |compiles| -> u64 {
        (0..compiles).for_each(|_| drop(ptx(KERNEL).unwrap()));
        std::fs::read_to_string("/proc/self/statm").unwrap().split(' ').nth(1).unwrap().parse().unwrap()
    };
    let (before, after) = (resident_pages_after(200), resident_pages_after(10_000));
    assert!(after < before + 512, "{before} pages grew to {after}");
}
