//! Evaluates library functions for `scripts/accuracy.py`.
//!
//! Each line of input is a function's name, `f32` or `f64`, and the bits of its arguments. Each line of output
//! has the bits of the result on three kinds of hardware: with fused multiply-add and `2^x`, with the first
//! alone, and with neither.

use std::collections::HashMap;
use std::error::Error;
use std::io::{BufWriter, Write, stdin, stdout};

use kopt_mathlib::{Format, Function, Hardware};

fn main() -> Result<(), Box<dyn Error>> {
    let kinds = [(true, true), (true, false), (false, false)].map(|(fused_fma, exp2)| Hardware {
        fused_fma,
        exp2,
        flushes: false,
    });
    let mut programs = HashMap::new();
    let mut out = BufWriter::new(stdout());
    for line in stdin().lines() {
        let line = line?;
        let mut words = line.split_whitespace();
        let name = words.next();
        let function = *Function::ALL.iter().find(|f| Some(f.name()) == name).ok_or("unknown function")?;
        let format = if words.next() == Some("f32") { Format::F32 } else { Format::F64 };
        let args = words.map(str::parse).collect::<Result<Vec<u128>, _>>()?;
        for program in programs
            .entry((function, format))
            .or_insert_with(|| kinds.map(|kind| function.program(format, kind)))
        {
            write!(out, "{} ", program.evaluate(&args)[0])?;
        }
        writeln!(out)?;
    }
    Ok(out.flush()?)
}
