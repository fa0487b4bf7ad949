//! Fuzzes with [`kopt_fuzz::bundle`].

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    kopt_fuzz::bundle(input);
});
