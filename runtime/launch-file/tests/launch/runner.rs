use std::time::Duration;

use kopt_abi::state;
use kopt_launch::*;

use crate::{assert_fails, kernel, launch_text, parse, program, words};

/// Records its launches, and lets a closure stand in for the kernel. Allocation `n` is at `256 * (n + 1)`.
#[derive(Default)]
pub(crate) struct Mock {
    memory: Vec<Vec<u8>>,
    launches: Vec<Vec<u8>>,
    kernel: Option<fn(&mut [Vec<u8>])>,
}

impl Device for Mock {
    fn info(&self) -> DeviceInfo {
        let mut info = DeviceInfo::new("host", "mock");
        info.subgroup_sizes = vec![8];
        info.limits.block_items = 8;
        info
    }

    fn clear(&mut self) {
        self.memory.clear();
    }

    fn load(&mut self, _: &Program) -> Result<()> {
        Ok(())
    }

    fn allocate(&mut self, size: u64, _: Contents<'_>) -> Result<u64> {
        if size > 1 << 16 {
            return Err(Error::unavailable("out of memory"));
        }
        self.memory.push(vec![0; size as usize]);
        Ok(256 * self.memory.len() as u64)
    }

    fn write(&mut self, address: u64, bytes: &[u8]) -> Result<()> {
        self.memory[address as usize / 256 - 1][..bytes.len()].copy_from_slice(bytes);
        Ok(())
    }

    fn read(&mut self, address: u64, bytes: &mut [u8]) -> Result<()> {
        bytes.copy_from_slice(&self.memory[address as usize / 256 - 1][..bytes.len()]);
        Ok(())
    }

    fn launch(&mut self, dispatch: &Dispatch<'_>) -> Result<Duration> {
        self.launches.push(dispatch.packed());
        self.kernel.inspect(|kernel| kernel(&mut self.memory));
        Ok(Duration::from_millis(self.launches.len() as u64))
    }
}

pub(crate) const BUFFERS: &str = "x = { type = 'f32', shape = [2, 3] }\ny = { type = 'u8', shape = [1] }";
const FIRST: Source = Source::Bytes { param: 0, offset: 0 };

/// The packed slots that the device got.
fn launch(program: &Program, args: &str) -> Result<Vec<u8>> {
    let mut mock = Mock::default();
    run(&mut mock, program, &parse(&launch_text(BUFFERS, args))?, &RunOptions::default(), &mut Vec::new())?;
    Ok(mock.launches.remove(0))
}

pub(crate) fn memref(shape: [Option<u64>; 2], strides: &[Option<i64>]) -> Param {
    let mut memref = MemRef::new(Scalar::Float(32), shape.to_vec());
    memref.strides = strides.to_vec();
    Param::MemRef(memref)
}

#[test]
fn structs_have_c_layout() {
    let program = program(kernel(vec![Param::ByValue { size: 32, align: 8 }], &[(32, FIRST)]));
    let arg = "{ struct = [{ i8 = 1 }, { struct = [] }, { struct = [{ buffer = 'y' }, { u16 = 2 }] }, { bool = true }] }";
    assert_eq!(launch(&program, arg).unwrap(), words(&[1, 512, 2, 1]));
    assert_fails(
        launch(&program, "{ struct = [{ i64 = 1 }] }"),
        1,
        "a struct of 32 bytes, but it is a struct of 8",
    );
}

#[test]
fn a_memref_takes_the_shape_of_its_buffer() {
    let slots = [(8, FIRST), (8, Source::Dim { param: 0, dim: 0 }), (8, Source::Stride { param: 0, dim: 0 })];
    let with = |param| program(kernel(vec![param], &slots));
    let x = "{ buffer = 'x' }";
    assert_eq!(launch(&with(memref([None, Some(3)], &[])), x).unwrap(), words(&[256, 2, 3]));
    assert_eq!(
        launch(&with(memref([Some(3), Some(2)], &[Some(1), Some(3)])), x).unwrap(),
        words(&[256, 3, 1])
    );
    assert_fails(launch(&with(memref([None, Some(2)], &[])), x), 1, "memref<?x2xf32>, but it is buffer `x`");
    assert_fails(launch(&with(memref([None, None], &[Some(4), Some(1)])), x), 1, "strided");
    assert_fails(launch(&with(memref([None, None], &[])), "{ buffer = 'y' }"), 1, "which is u8[1]");
}

#[test]
fn numbers_must_fit() {
    let with = |scalar: Scalar| program(kernel(vec![Param::Scalar(scalar)], &[(scalar.size(), FIRST)]));
    assert_eq!(launch(&with(Scalar::Int(64)), "{ buffer = 'y' }").unwrap(), words(&[512]));
    assert_eq!(launch(&with(Scalar::Int(1)), "{ bool = true }").unwrap(), [1]);
    assert_fails(launch(&with(Scalar::Int(1)), "{ u8 = 2 }"), 1, "type i1, but it is the u8 2");
    assert_fails(launch(&with(Scalar::Int(32)), "{ f32 = 2 }"), 1, "type i32, but it is the f32 2.0");
    assert_fails(launch(&with(Scalar::Int(32)), "{ i64 = 2 }"), 1, "argument 1 of kernel `k`");
    assert_fails(launch(&with(Scalar::Int(32)), ""), 1, "takes 1 argument");
}

#[test]
fn what_the_device_lacks_is_status_4() {
    let with = |change: fn(&mut Program)| {
        let mut program = program(kernel(vec![], &[]));
        change(&mut program);
        launch(&program, "")
    };
    assert_fails(with(|program| program.features.push("f64".into())), 4, "`f64`");
    assert_fails(with(|program| program.subgroup_size = Some(32)), 4, "subgroup size of 32");
    assert_fails(with(|program| program.target = "cuda".into()), 1, "compiled for `cuda`");
}

#[test]
fn a_specialized_kernel_refuses_other_launches() {
    let mut program =
        program(kernel(vec![Param::Pointer, Param::Pointer, Param::Scalar(Scalar::Int(32))], &[]));
    let args = "{ buffer = 'x' }, { buffer = 'y' }, { i32 = 6 }";
    let file = parse(&launch_text(BUFFERS, args)).unwrap();
    program.kernels[0].assumptions = file.assumptions(&program.kernels).unwrap().remove(0);
    assert!(launch(&program, args).is_ok());
    assert_fails(launch(&program, &args.replace('6', "7")), 1, "argument 3 has another value");
    assert_fails(launch(&program, &args.replace('y', "x")), 1, "no buffer is passed twice");
}

#[test]
fn prints_come_out_before_an_exception_is_reported() {
    let mut program = program(kernel(vec![], &[(8, Source::State)]));
    program.sites.push(ExceptionSite::new("bounds", "too far", vec![Frame::new("f", "a.jl", 4, 0)]));
    program.formats.push("n=%d\n".into());
    let kernel = |memory: &mut [Vec<u8>]| {
        memory[0][state::SITE as usize] = 1;
        memory[0][state::WORK_ITEM_ID as usize] = 3;
        memory[0][state::PRINT_CURSOR as usize] = 32;
        memory[1][..16].copy_from_slice(&words(&[0, 7]));
    };
    let mut mock = Mock { kernel: Some(kernel), ..Mock::default() };
    let mut output = Vec::new();
    let mut options = RunOptions::default();
    options.print_buffer_size = 24;
    let result = run(&mut mock, &program, &parse(&launch_text("", "")).unwrap(), &options, &mut output);
    let report =
        "bounds: too far\n  by work-item [3, 0, 0] of workgroup [0, 0, 0]\n  in f at a.jl:4\noutput was lost";
    assert_fails(result, 3, report);
    assert_eq!(output, b"n=7\n");
}

#[test]
fn timing_leaves_the_results_of_one_launch() {
    let mut mock = Mock { kernel: Some(|memory| memory[1][0] += 1), ..Mock::default() };
    let mut options = RunOptions::default();
    options.timed_repeats = 3;
    let file = parse(&launch_text(BUFFERS, "")).unwrap();
    let outcome = run(&mut mock, &program(kernel(vec![], &[])), &file, &options, &mut Vec::new()).unwrap();
    assert_eq!(outcome.buffers[1].bytes, [1]);
    assert_eq!(outcome.median, Some(Duration::from_millis(4)));

    let folder = tempfile::tempdir().unwrap();
    outcome.write_buffers(folder.path()).unwrap();
    let written = std::fs::read(folder.path().join("y.npy")).unwrap();
    assert_eq!(Buffer::from_npy("y", &written).unwrap(), outcome.buffers[1]);
}

#[test]
fn only_the_programs_that_are_launched_matter() {
    let mut unsupported = program(Kernel::new("other", vec![], vec![]));
    unsupported.features.push("f64".into());
    let programs = [unsupported, program(kernel(vec![Param::Pointer], &[(8, FIRST)]))];
    let mut mock = Mock::default();
    let file = parse(&launch_text(BUFFERS, "{ buffer = 'y' }")).unwrap();
    run(&mut mock, &programs, &file, &RunOptions::default(), &mut Vec::new()).unwrap();
    assert_eq!(mock.launches, [words(&[512])]);
}

#[test]
fn a_file_that_a_program_has_changed_is_checked_again() {
    let program = program(kernel(vec![Param::Pointer], &[(8, FIRST)]));
    let with = |change: fn(&mut LaunchFile)| {
        let mut file = parse(&launch_text(BUFFERS, "{ buffer = 'x' }")).unwrap();
        change(&mut file);
        assert!(file.assumptions(&program.kernels).is_err());
        run(&mut Mock::default(), &program, &file, &RunOptions::default(), &mut Vec::new())
    };
    assert_fails(with(|file| file.buffers[0].bytes.truncate(4)), 1, "f32[2, 3], but it has 4 bytes");
    assert_fails(with(|file| file.buffers[0].element = Element::Signed(0)), 1, "unknown type");
    assert_fails(with(|file| file.launches[0].block[1] = 0), 1, "`block` is 0");
    assert_fails(with(|file| file.launches[0].args[0] = Arg::Struct(vec![Arg::Buffer(2)])), 1, "no buffer 2");
    assert_fails(
        with(|file| file.launches[0].args[0] = Arg::Number(Element::Float(0), 0)),
        1,
        "cannot be of type",
    );
}
