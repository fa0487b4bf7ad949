//! Fuzzes with [`kopt_fuzz::launch_file`].

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    kopt_fuzz::launch_file(input);
});
