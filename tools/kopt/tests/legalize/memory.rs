//! Copies, fills and atomics against the same changes to a byte array.

use std::fmt::Write;

use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};

use crate::harness::{EVERYWHERE, run};

const PTR: &str = "!mem.ptr<global>";

/// A kernel that copies its input to its output and then changes that, beside the bytes that it must leave.
struct Script {
    input: Vec<u8>,
    expected: Vec<u8>,
    body: String,
    rng: SmallRng,
    values: usize,
}

impl Script {
    fn new(size: usize) -> Self {
        let mut rng = SmallRng::seed_from_u64(size as u64);
        // Byte `n` of the input is `n` at first, which gives lengths that the compiler cannot know.
        let input: Vec<u8> = (0..size).map(|at| if at < 128 { at as u8 } else { rng.random() }).collect();
        let mut script = Self { expected: input.clone(), input, body: String::new(), rng, values: 0 };
        let size = script.constant(size as u64, 64);
        script.line(format!("mem.copy %in to %out, {size} align 8 : {PTR} to {PTR}"));
        script
    }

    fn line(&mut self, line: String) {
        writeln!(self.body, "  {line}").unwrap();
    }

    fn value(&mut self, op: String) -> String {
        self.values += 1;
        self.line(format!("%{} = {op}", self.values));
        format!("%{}", self.values)
    }

    fn constant(&mut self, value: u64, width: usize) -> String {
        self.value(format!("arith.constant {value} : i{width}"))
    }

    fn address(&mut self, base: &str, at: usize) -> String {
        let at = self.constant(at as u64, 64);
        self.value(format!("mem.offset {base}, {at} : {PTR}"))
    }

    fn length(&mut self, length: usize) -> String {
        if self.rng.random() {
            return self.constant(length as u64, 64);
        }
        let address = self.address("%in", length);
        let byte = self.value(format!("mem.load {address} align 1 : {PTR} -> i8"));
        self.value(format!("arith.extui {byte} : i8 to i64"))
    }

    fn check(self) {
        let source = format!(
            "func.func @test(%in: {PTR}, %out: {PTR}) attributes {{gpu.kernel}} {{\n{}  return\n}}\n",
            self.body
        );
        for place in EVERYWHERE {
            let output = run(&source, place, 1, &self.input, self.expected.len());
            assert!(output.is_none_or(|output| output == self.expected), "on {place:?}:\n{source}");
        }
    }
}

#[test]
fn copies_and_fills_of_any_length_alignment_and_overlap() {
    let mut script = Script::new(24 * 192);
    for (case, start) in (0..24 * 192).step_by(192).enumerate() {
        let align = 1 << (case % 4);
        let length = script.rng.random_range(0..128) >> script.rng.random_range(0..3);
        let [from, to] = [(); 2].map(|()| start + script.rng.random_range(0..64) / align * align);
        let source = script.address("%out", from);
        let destination = script.address("%out", to);
        let size = script.length(length);
        if case % 3 == 0 {
            let byte = script.constant(0xa5, 8);
            script.line(format!("mem.fill {destination}, {byte}, {size} align {align} : {PTR}"));
            script.expected[to..to + length].fill(0xa5);
        } else {
            script.line(format!(
                "mem.copy may_overlap {source} to {destination}, {size} align {align} : {PTR} to {PTR}"
            ));
            script.expected.copy_within(from..from + length, to);
        }
    }
    script.check();
}

type Combine = fn(i64, i64) -> i64;

/// What an `atomic.rmw` stores, of operands that are extended with their sign.
const KINDS: [(&str, Combine); 14] = [
    ("xchg", |_, value| value),
    ("add", i64::wrapping_add),
    ("sub", i64::wrapping_sub),
    ("mul", i64::wrapping_mul),
    ("and", |old, value| old & value),
    ("or", |old, value| old | value),
    ("xor", |old, value| old ^ value),
    ("nand", |old, value| !(old & value)),
    ("maxs", i64::max),
    ("mins", i64::min),
    ("maxu", |old, value| (old as u64).max(value as u64) as i64),
    ("minu", |old, value| (old as u64).min(value as u64) as i64),
    ("inc_wrap", |old, value| if old as u64 >= value as u64 { 0 } else { old + 1 }),
    ("dec_wrap", |old, value| if old == 0 || old as u64 > value as u64 { value } else { old - 1 }),
];

#[test]
fn atomics_of_every_size_change_their_own_bytes_only() {
    let mut script = Script::new(128 + 4 * 16 * 16);
    let mut start = 128;
    for size in [1, 2, 4, 8] {
        let width = 8 * size;
        let read = |bytes: &[u8]| {
            bytes.iter().rev().fold(-i64::from(bytes[size - 1] >> 7), |all, &byte| all << 8 | i64::from(byte))
        };
        for case in 0..16 {
            let at = start + script.rng.random_range(0..8) / size * size;
            let old = read(&script.expected[at..at + size]);
            let value = script.rng.random::<i64>() >> (64 - width);
            let ptr = script.address("%out", at);
            let operand = script.value(format!("arith.constant {value} : i{width}"));
            let rest = format!("{} device : {PTR}, i{width}", ["relaxed", "acq_rel", "seq_cst"][case % 3]);
            let (seen, new) = if let Some((kind, combine)) = KINDS.get(case) {
                (script.value(format!("atomic.rmw {kind} {ptr}, {operand} {rest}")), combine(old, value))
            } else {
                let expected = script.value(format!("arith.constant {} : i{width}", old ^ (case as i64 & 1)));
                script.line(format!(
                    "%old{start}, %won{start} = atomic.cas {ptr}, {expected}, {operand} {rest}"
                ));
                (format!("%old{start}"), if case & 1 == 0 { value } else { old })
            };
            let copy = script.address("%out", start + 8);
            script.line(format!("atomic.store {seen}, {copy} release device : i{width}, {PTR}"));
            script.expected[at..at + size].copy_from_slice(&new.to_le_bytes()[..size]);
            script.expected[start + 8..start + 8 + size].copy_from_slice(&old.to_le_bytes()[..size]);
            start += 16;
        }
    }
    script.check();
}
