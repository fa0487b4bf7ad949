//! The specialization of kernels that are launched often.

use std::time::{Duration, Instant};

use kopt::runtime::{Arg, Buffer, Device, ErrorKind, Geometry, Kernel, Queue};
use kopt::{Compiler, HotKernels, Input, Options};

/// `add` does `y[i] = x[i] + t; y[i] += x[i]` for `i < n`, and throws where that is -1. `count` counts its launches.
const KERNELS: &str = r#"
    !global = !mem.ptr<global>
    func.func @add(%x: !global, %y: !global, %n: i32, %t: i32) attributes {gpu.kernel} {
      %id = gpu.global_id x
      %i = arith.index_cast %id : index to i32
      %is_inside = arith.cmpi slt, %i, %n : i32
      cf.cond_br %is_inside, ^inside, ^done
    ^inside:
      %wide = arith.extsi %i : i32 to i64
      %four = arith.constant 4 : i64
      %bytes = arith.muli %wide, %four : i64
      %from = mem.offset %x, %bytes : !global
      %to = mem.offset %y, %bytes : !global
      %old = mem.load %from align 4 : !global -> i32
      %first = arith.addi %old, %t : i32
      mem.store %first, %to align 4 : i32, !global
      %again = mem.load %from align 4 : !global -> i32
      %second = arith.addi %first, %again : i32
      %bad = arith.constant -1 : i32
      %is_good = arith.cmpi ne, %second, %bad : i32
      debug.assert %is_good, "bounds" "" loc("add.jl":7:1)
      mem.store %second, %to align 4 : i32, !global
      cf.br ^done
    ^done:
      return
    }
    mem.global @launches global 4 align 4
    func.func @count(%out: !global) attributes {gpu.kernel} {
      %at = mem.address_of @launches : !global
      %old = mem.load %at align 4 : !global -> i32
      %one = arith.constant 1 : i32
      %new = arith.addi %old, %one : i32
      mem.store %new, %at align 4 : i32, !global
      mem.store %new, %out align 4 : i32, !global
      return
    }"#;

/// So many launches make any kernel hot.
const HOT: i32 = 256;

struct Bench {
    device: Device,
    queue: Queue,
    kernel: Kernel,
}

impl Bench {
    fn new(name: &str, policy: HotKernels) -> Self {
        let device = *kopt::devices::open("host", 0).unwrap();
        let mut options = Options::default();
        options.hot_kernels = policy;
        options.only.push(name.to_owned());
        let compiled =
            Compiler::default().compile_for(device.info(), &[Input::new("k.mlir", KERNELS)], &options);
        let kernel = device.load(compiled.unwrap().programs).unwrap().kernel(name).unwrap();
        Self { queue: device.queue().unwrap(), device, kernel }
    }

    fn filled(&self, value: i32) -> Buffer {
        let buffer = self.device.allocate(32).unwrap();
        self.queue.fill(&buffer, &value.to_le_bytes()).unwrap();
        buffer
    }

    fn add<'a>(&self, items: u32, x: impl Into<Arg<'a>>, y: impl Into<Arg<'a>>, n: i32, t: i32) {
        self.queue
            .launch(&self.kernel, Geometry::linear(1, items), &[x.into(), y.into(), n.into(), t.into()])
            .unwrap();
    }

    fn words(&self, buffer: &Buffer) -> Vec<i32> {
        let mut bytes = [0; 32];
        self.queue.read(buffer, &mut bytes).unwrap();
        bytes.as_chunks().0.iter().copied().map(i32::from_le_bytes).collect()
    }
}

#[test]
fn a_number_that_varies_is_no_fact_and_one_that_changes_is_noticed() {
    let bench = Bench::new("add", HotKernels::Wait);
    let x = bench.filled(1);
    let y = bench.filled(0);
    (0..3 * HOT).for_each(|t| bench.add(8, &x, &y, 3, t));
    assert_eq!(bench.kernel.variants(), 1);
    assert_eq!(bench.words(&y)[2..4], [3 * HOT + 1, 0]);
    bench.add(8, &x, &y, 5, 10);
    assert_eq!(bench.words(&y), [12, 12, 12, 12, 12, 0, 0, 0]);
}

#[test]
fn a_variant_for_distinct_buffers_never_runs_on_one() {
    let bench = Bench::new("add", HotKernels::Wait);
    let x = bench.filled(1);
    let y = bench.filled(0);
    (0..HOT).for_each(|_| bench.add(8, &x, &y, 8, 10));
    assert_eq!(bench.kernel.variants(), 1);
    bench.add(8, &x, &x, 8, 10);
    assert_eq!(bench.words(&x), [22; 8]);
}

#[test]
fn a_variant_raises_the_same_exception() {
    let reports = [HotKernels::Off, HotKernels::Wait].map(|policy| {
        let bench = Bench::new("add", policy);
        let x = bench.filled(1);
        let y = bench.filled(0);
        (0..HOT).for_each(|t| bench.add(8, &x, &y, 1, t));
        assert_eq!(bench.kernel.variants(), usize::from(policy == HotKernels::Wait));
        bench.add(8, &x, &y, 1, -3);
        bench.queue.wait().unwrap_err()
    });
    assert_eq!(reports[0].kind, ErrorKind::Exception);
    assert!(reports[0].message.contains("add.jl:7"), "{}", reports[0].message);
    assert_eq!(reports[0].message, reports[1].message);
}

#[test]
fn there_are_at_most_eight_variants() {
    let bench = Bench::new("add", HotKernels::Wait);
    let x = bench.filled(1);
    let y = bench.filled(0);
    for items in 8..20 {
        (0..HOT).for_each(|_| bench.add(items, &x, &y, 8, items as i32));
        assert_eq!(bench.words(&y), [items as i32 + 2; 8]);
    }
    assert_eq!(bench.kernel.variants(), 8);
}

#[test]
fn a_kernel_with_a_variable_keeps_its_one_copy() {
    let bench = Bench::new("count", HotKernels::Wait);
    let out = bench.filled(0);
    (0..2 * HOT)
        .for_each(|_| bench.queue.launch(&bench.kernel, Geometry::linear(1, 1), &[(&out).into()]).unwrap());
    assert_eq!(bench.words(&out)[0], 2 * HOT);
    assert_eq!(bench.kernel.variants(), 0);
}

#[test]
fn launches_go_on_until_the_background_has_a_variant() {
    let bench = Bench::new("add", HotKernels::default());
    let x = bench.filled(1);
    let y = bench.filled(0);
    let start = Instant::now();
    let mut t = 0;
    let mut launches_of_variant = 0;
    while launches_of_variant < 3 {
        assert!(start.elapsed() < Duration::from_secs(120), "no variant came");
        launches_of_variant += bench.kernel.variants();
        t += 1;
        bench.add(8, &x, &y, 8, t);
        assert_eq!(bench.words(&y), [t + 2; 8]);
    }
}
