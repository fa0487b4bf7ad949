//! Fuzzes with [`kopt_fuzz::npy`].

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    kopt_fuzz::npy(input);
});
