//! What a just-in-time compiler cares about, as ratios of one run: a warm compile against LLVM's own
//! share of it, a cache hit against a miss, and memory over 10,000 different compiles.

use std::process::ExitCode;
use std::time::{Duration, Instant};

use kopt::{Compiler, Emit, Input, Options};
use kopt_llvm::{Machine, Output};

const RUNS: usize = 200;
const COMPILES: usize = 10_000;

/// A small kernel that differs for each `number`.
fn kernel(number: usize) -> [Input; 1] {
    let text = format!(
        "func.func @axpy(%x: memref<?xf32>, %y: memref<?xf32>, %n: index) attributes {{gpu.kernel}} {{
           %i = gpu.global_id x
           %inside = arith.cmpi ult, %i, %n : index
           scf.if %inside {{
             %a = arith.constant {number}.5 : f32
             %xi = memref.load %x[%i] : memref<?xf32>
             %yi = memref.load %y[%i] : memref<?xf32>
             %product = arith.mulf %a, %xi : f32
             %sum = arith.addf %product, %yi : f32
             memref.store %sum, %y[%i] : memref<?xf32>
           }}
           return
         }}"
    );
    [Input::new("axpy.mlir", text)]
}

fn median(mut work: impl FnMut(usize)) -> Duration {
    let time = |run| {
        let start = Instant::now();
        work(run);
        start.elapsed()
    };
    let mut times: Vec<_> = (0..RUNS).map(time).collect();
    times.sort();
    times[RUNS / 2]
}

fn resident_mebibytes() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kibibytes: f64 = status.split_once("VmRSS:")?.1.split_whitespace().next()?.parse().ok()?;
    Some(kibibytes / 1024.0)
}

fn main() -> ExitCode {
    let compiler = Compiler::default();
    let options = Options::for_target("cuda:sm_90");
    let emit = |number, emit| compiler.emit(&kernel(number), &options, emit).unwrap().bytes;
    let miss = median(|run| drop(emit(run, Emit::Code)));
    let hit = median(|run| drop(emit(run, Emit::Code)));
    // LLVM is given the module that it has already optimized, which if anything flatters it.
    let module = String::from_utf8(emit(0, Emit::Llvm)).unwrap();
    let module: String = module.split_inclusive('\n').filter(|line| !line.starts_with("target ")).collect();
    let machine =
        Machine { triple: "nvptx64-nvidia-cuda".into(), cpu: "sm_90".into(), features: "+ptx80".into() };
    let llvm = median(|_| drop(kopt_llvm::compile(&module, &machine, None, Output::Assembly).unwrap()));
    let overhead = miss.div_duration_f64(llvm);
    let gain = miss.div_duration_f64(hit);
    println!("warm compile {miss:.2?}, LLVM alone {llvm:.2?}: {overhead:.2} times (at most 2)");
    println!("cache hit {hit:.2?}: {gain:.0} times faster than a miss (at least 20)");

    // A cache that is full from the start, so that only a leak can add to the memory.
    let compiler = Compiler::default().with_cache(kopt::Cache::in_memory(1 << 20));
    let resident_after = |numbers: std::ops::Range<usize>| {
        numbers.for_each(|number| drop(compiler.compile(&kernel(number), &options).unwrap()));
        resident_mebibytes().unwrap_or(f64::NAN)
    };
    let early = resident_after(0..COMPILES / 10);
    let late = resident_after(COMPILES / 10..COMPILES);
    println!(
        "resident after {} compiles {early:.1} MiB, after {COMPILES} {late:.1} MiB (at most 10% more)",
        COMPILES / 10
    );
    if overhead <= 2.0 && gain >= 20.0 && late <= early * 1.1 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
