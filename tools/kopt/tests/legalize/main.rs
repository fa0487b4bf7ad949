//! Runs legalized code on seeded edge and random values, and compares it with arithmetic done outside the compiler.

mod division;
mod floats;
mod harness;
mod integers;
mod memory;
