//! What only Rust can do with the runtime. The lit tests of `test/embedding` drive the rest through the C API.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use kopt::runtime::{
    Arg, BinaryCache, Buffer, Device, Element, Event, Geometry, Kernel, Module, Queue, View,
};
use kopt::{Compiler, Input, Options};

use crate::devices::devices;

fn programs(device: &Device, kernel: &str) -> Vec<kopt::launch::Program> {
    let inputs = [Input::new("kernels.mlir", include_str!("../../../../test/embedding/Inputs/kernels.mlir"))];
    let mut options = Options::default();
    options.only.push(kernel.to_owned());
    Compiler::default().compile_for(device.info(), &inputs, &options).unwrap().programs
}

fn words(queue: &Queue, buffer: &Buffer) -> Vec<i32> {
    let mut bytes = vec![0; buffer.size() as usize];
    queue.read(buffer, &mut bytes).unwrap();
    bytes.as_chunks().0.iter().copied().map(i32::from_le_bytes).collect()
}

#[test]
fn every_object_can_be_shared_between_threads() {
    fn is_shareable<T: Send + Sync + 'static>() {}
    is_shareable::<(Device, Module, Kernel, Buffer, Queue, Event)>();
}

#[test]
fn a_struct_holds_spans_and_numbers_in_c_layout() {
    for device in devices() {
        let add = device.load(programs(&device, "add_struct")).unwrap().kernel("add_struct").unwrap();
        let queue = device.queue().unwrap();
        let x = device.allocate(12).unwrap();
        queue.fill(&x, &1_i32.to_le_bytes()).unwrap();
        let fields = vec![x.slice(4..).unwrap().into(), Arg::Bytes(&[0; 187]), 5_i32.into()];
        queue.launch(&add, Geometry::linear(1, 2), &[Arg::Struct(fields)]).unwrap();
        assert_eq!(words(&queue, &x), [1, 6, 6]);
    }
}

#[test]
fn a_dropped_buffer_is_reused_only_after_the_commands_that_came_before() {
    let device = kopt::devices::open("host", 0).unwrap();
    let queue = device.queue().unwrap();
    let first = device.allocate(1000).unwrap();
    let address = first.address();
    queue.fill(&first, &[0]).unwrap();
    drop(first);
    let second = device.allocate(1000).unwrap();
    assert_ne!(second.address(), address);
    queue.wait().unwrap();
    assert_eq!((device.memory_usage().in_use, device.memory_usage().pooled), (1024, 1024));
    assert_eq!(device.allocate(1010).unwrap().address(), address);
}

#[test]
fn a_view_is_held_against_the_type_of_its_memref() {
    let device = kopt::devices::open("interp", 0).unwrap();
    let x = device.allocate_named("x", 64).unwrap();
    let fits = |memref: &str, shape: &[u64], strides: &[i64], offset: u64| {
        let text = format!("func.func @k(%x: memref<{memref}>) attributes {{gpu.kernel}} {{ return }}");
        let compiled = Compiler::default().compile_for(
            device.info(),
            &[Input::new("k.mlir", text)],
            &Options::default(),
        );
        let kernel = device.load(compiled.unwrap().programs).unwrap().kernel("k").unwrap();
        let view = View::strided(&x, Element::Float(4), shape, strides, offset);
        kernel.check(Geometry::linear(1, 1), &[view.into()]).is_ok()
    };
    assert!(fits("?x4xf32", &[2, 4], &[4, 1], 32));
    assert!(!fits("?x4xf32", &[2, 4], &[4, 1], 36), "it ends past the buffer");
    assert!(!fits("?x4xf32", &[2, 4], &[8, 1], 0), "its rows are apart");
    assert!(fits("?x4xf32", &[1, 4], &[99, 1], 0), "one row has no stride");
    assert!(!fits("?x4xf32", &[4, 2], &[2, 1], 0), "its rows are short");
    assert!(fits("?xf32, strided<[-2], offset: 6>", &[4], &[-2], 28));
    assert!(!fits("?xf32, strided<[-2], offset: 8>", &[4], &[-2], 28), "its base lies before the buffer");
    assert!(fits("?xvector<4xf32>", &[2, 4], &[4, 1], 16));
    assert!(!fits("?xvector<4xf32>", &[2, 4], &[4, 1], 4), "its vectors are not aligned");
    assert!(fits("?x?xf32", &[0, 9], &[1, 77], 64), "it is empty");
}

#[derive(Default)]
struct Recorder {
    entries: Mutex<HashMap<[u8; 32], Arc<[u8]>>>,
    hits: Mutex<u32>,
}

impl BinaryCache for Recorder {
    fn get(&self, key: &[u8; 32]) -> Option<Arc<[u8]>> {
        self.entries.lock().unwrap().get(key).cloned().inspect(|_| *self.hits.lock().unwrap() += 1)
    }

    fn put(&self, key: &[u8; 32], binary: Vec<u8>) {
        self.entries.lock().unwrap().insert(*key, binary.into());
    }
}

#[test]
fn a_second_load_gets_the_drivers_binary_from_the_cache() {
    for device in devices().filter(|device| device.info().target == "vulkan") {
        let cache = Arc::new(Recorder::default());
        let queue = device.queue().unwrap();
        let x = device.allocate(4).unwrap();
        queue.fill(&x, &[0]).unwrap();
        for hits in [0, 1] {
            let add =
                device.load_cached(programs(&device, "add"), cache.clone()).unwrap().kernel("add").unwrap();
            queue.launch(&add, Geometry::linear(1, 1), &[(&x).into(), 3_i32.into()]).unwrap();
            assert_eq!((cache.entries.lock().unwrap().len(), *cache.hits.lock().unwrap()), (1, hits));
        }
        assert_eq!(words(&queue, &x), [6]);
    }
}
