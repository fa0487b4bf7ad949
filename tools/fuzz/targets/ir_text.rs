//! Fuzzes with [`kopt_fuzz::ir_text`].

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    kopt_fuzz::ir_text(input);
});
