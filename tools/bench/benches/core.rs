//! The core on a module of many small functions: parsing, verifying, cleaning up and printing.

#![expect(missing_docs, reason = "criterion's macros make public functions")]

use criterion::{BatchSize, Criterion, Throughput, criterion_group, criterion_main};
use kopt::ir::Context;
use kopt::ir::pass::PassManager;

const FUNCTIONS: u64 = 1000;
const OPS_EACH: u64 = 13;

fn function(number: u64) -> String {
    format!(
        "func.func @f{number}(%x: memref<?xf32>, %n: index, %a: f32) {{
           %c0 = arith.constant 0 : index
           %c1 = arith.constant 1 : index
           scf.for %i = %c0 to %n step %c1 {{
             %k = arith.constant {number} : index
             %at = arith.addi %i, %k : index
             %again = arith.addi %i, %k : index
             %same = arith.muli %again, %c1 : index
             %v = memref.load %x[%at] : memref<?xf32>
             %w = arith.mulf %v, %a : f32
             memref.store %w, %x[%same] : memref<?xf32>
           }}
           return
         }}\n"
    )
}

fn core(criterion: &mut Criterion) {
    let registry = std::sync::Arc::new(kopt::registry());
    let text: String = (0..FUNCTIONS).map(function).collect();
    let read = || {
        let cx = Context::new(registry.clone());
        cx.set_threading(false);
        cx.parse("bench.mlir", &text).unwrap()
    };
    let module = read();
    let clean_up = PassManager::parse(&module, "builtin.module(func.func(canonicalize,cse))").unwrap();

    let mut group = criterion.benchmark_group("core");
    group.throughput(Throughput::Elements(FUNCTIONS * OPS_EACH));
    group.bench_function("parse and verify", |bencher| bencher.iter_with_large_drop(read));
    group.bench_function("canonicalize,cse", |bencher| {
        bencher.iter_batched_ref(|| module.clone(), |module| clean_up.run(module), BatchSize::LargeInput);
    });
    group.bench_function("print", |bencher| bencher.iter(|| module.to_string()));
}

criterion_group!(benches, core);
criterion_main!(benches);
