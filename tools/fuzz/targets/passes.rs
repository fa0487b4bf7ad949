//! Fuzzes with [`kopt_fuzz::passes`].

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    kopt_fuzz::passes(input);
});
