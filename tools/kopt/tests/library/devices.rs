use kopt::launch::{Device, RunOptions};
use kopt::{Compiler, Options, TargetOptions};

use crate::{eight_items, kernels};

/// The host, and Vulkan where there is one. PoCL would crash beside lavapipe.
pub(crate) fn devices() -> impl Iterator<Item = Box<Device>> {
    ["host", "vulkan"].into_iter().filter_map(|kind| match kopt::devices::open(kind, 0) {
        Err(_) if kind != "host" && std::env::var_os("CI").is_none() => None,
        opened => Some(opened.unwrap()),
    })
}

#[test]
fn a_device_that_is_kept_runs_the_code_that_it_is_given() {
    for device in devices() {
        let mut options = Options::default();
        options.target.insert(TargetOptions::new("")).fit(device.info()).unwrap();
        for (amount, total) in [("1.0", 9_f32), ("2.0", 17.0)] {
            let programs = Compiler::default().compile(&kernels(amount), &options).unwrap().programs;
            let file = eight_items("first");
            let output = &mut std::io::sink();
            let outcome = kopt::launch::run(&device, &programs, &file, &RunOptions::default(), output);
            assert_eq!(outcome.unwrap().buffers[0].bytes, total.to_le_bytes());
        }
    }
}
