//! Mutation fuzzing of each reader: any input gives a value or a message, never a panic.
//!
//! `KOPT_FUZZ_SECONDS=600 cargo test -p kopt-launch fuzz` goes on for that long after the quick inputs.

use std::time::{Duration, Instant};

use kopt_abi::printf;
use kopt_launch::*;
use rand::prelude::*;

use crate::files::npy;
use crate::mock::Mock;
use crate::runner::{BUFFERS, memref};
use crate::{kernel, launch_text, parse};

const QUICK_INPUTS: u64 = 1500;
const TOKENS: [&str; 22] = [
    "0",
    "1",
    "-1",
    "64",
    "4294967295",
    "9223372036854775807",
    "18446744073709551615",
    "1e400",
    "nan",
    "null",
    "[]",
    "[",
    "]",
    "{",
    "}",
    ",",
    "'",
    "\n",
    "\u{e9}",
    "%*.*",
    "%s",
    "true",
];

/// Feeds mutants of `seed` to `accepts`, and keeps some that it accepts as further seeds.
fn fuzz(seed: &[u8], accepts: impl Fn(&[u8]) -> bool) {
    assert!(accepts(seed));
    let seconds = std::env::var("KOPT_FUZZ_SECONDS").map_or(0, |seconds| seconds.parse().unwrap());
    let deadline = Instant::now() + Duration::from_secs(seconds);
    let mut rng = SmallRng::seed_from_u64(seconds);
    let mut pool = vec![seed.to_vec(); 64];
    let (mut inputs, mut refused) = (0, 0);
    while inputs < QUICK_INPUTS || Instant::now() < deadline {
        let mut input = pool.choose(&mut rng).unwrap().clone();
        (0..rng.random_range(1..3)).for_each(|_| mutate(&mut input, &mut rng));
        let verdict = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| accepts(&input)));
        match verdict.unwrap_or_else(|_| panic!("input: {}", input.escape_ascii())) {
            true if input.len() < 4 * seed.len() => *pool[8..].choose_mut(&mut rng).unwrap() = input,
            _ => refused += 1,
        }
        inputs += 1;
    }
    println!("{inputs} inputs, {refused} refused");
    assert!(0 < refused && refused < inputs);
}

fn mutate(input: &mut Vec<u8>, rng: &mut SmallRng) {
    let mut span = || {
        let start = rng.random_range(0..=input.len());
        start..(start + rng.random_range(0..12)).min(input.len())
    };
    let (mut target, source) = (span(), span());
    let token = TOKENS.choose(rng).unwrap().as_bytes().to_vec();
    let replacement = match rng.random_range(0..5) {
        0 => Vec::new(),
        1 => input[source].to_vec(),
        2 => target.clone().map(|_| rng.random()).collect(),
        3 => token,
        _ => {
            let digit = (target.start..input.len()).find(|&at| input[at].is_ascii_digit());
            target = digit.map_or(target, |at| at..at + 1);
            token
        }
    };
    input.splice(target, replacement);
}

fn sample() -> (Program, String) {
    let params = vec![memref([None, Some(3)], &[None, Some(1)]), Param::ByValue { size: 16, align: 8 }];
    let code_params = [
        (8, Source::Stride { param: 0, dim: 1 }),
        (8, Source::Bytes { param: 1, offset: 8 }),
        (8, Source::State),
    ];
    let mut program = crate::program(kernel(params, &code_params));
    program.heap_size = 8;
    program.data = Some(Data::new(vec![0; 8], vec![0]));
    let buffers = format!("{BUFFERS}\nz = {{ type = 'f16', values = [[1, 2.5], [3, 4]] }}");
    let text = launch_text(&buffers, "{ buffer = 'x' }, { struct = [{ f32 = 1.5 }, { buffer = 'y' }] }");
    program.kernels[0].assumptions = parse(&text).unwrap().assumptions(&program.kernels).unwrap().remove(0);
    (program, text)
}

fn runs(program: &Program, file: &LaunchFile) -> bool {
    run(&Mock::default().device(), program, file, &RunOptions::default(), &mut Vec::new()).is_ok()
}

#[test]
fn launch_files() {
    let (program, text) = sample();
    fuzz(text.as_bytes(), |input| {
        // A shape may rightly ask for gigabytes, which would only slow the fuzzer.
        let text = String::from_utf8_lossy(input).replace("4294967295", "99");
        parse(&text).is_ok_and(|file| runs(&program, &file))
    });
}

#[test]
fn bundles() {
    let (program, text) = sample();
    let file = parse(&text).unwrap();
    let bundle = program.to_bundle();
    fuzz(&bundle[20..bundle.len() - 32], |description| {
        // With a right checksum, or nothing would get past it.
        let mut mutant = [&bundle[..12], &(description.len() as u64).to_le_bytes(), description].concat();
        mutant.extend(*blake3::hash(&mutant).as_bytes());
        Program::from_bundle(&mutant).is_ok_and(|program| runs(&program, &file))
    });
}

#[test]
fn npy_files() {
    let seed = npy(1, "{'descr': '>c8', 'fortran_order': True, 'shape': (2, 1, 2), }", &[7; 32]);
    fuzz(&seed, |input| {
        let read = Buffer::from_npy("x", input);
        read.inspect(|buffer| assert_eq!(&Buffer::from_npy("x", &buffer.to_npy()).unwrap(), buffer)).is_ok()
    });
}

#[test]
fn print_formats() {
    fuzz(b"%+08.3lld %#.10a %-4v2hlg %.3e %c", |format| {
        let record: Vec<u8> = blake3::hash(format).as_bytes().repeat(2);
        printf::render(format, &mut &record[..48], &mut Vec::new()).is_some()
    });
}
