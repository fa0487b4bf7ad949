//! Fuzzes with [`kopt_fuzz::inline_ptx`].

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    kopt_fuzz::inline_ptx(input);
});
