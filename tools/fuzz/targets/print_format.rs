//! Fuzzes with [`kopt_fuzz::print_format`].

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    kopt_fuzz::print_format(input);
});
