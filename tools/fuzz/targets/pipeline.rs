//! Fuzzes with [`kopt_fuzz::pipeline`].

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    kopt_fuzz::pipeline(input);
});
