use std::time::Duration;

use kopt_abi::state;
use kopt_launch::*;

use crate::mock::{Mock, SPACING};
use crate::{assert_fails, kernel, launch_text, parse, program, words};

pub(crate) const BUFFERS: &str = "x = { type = 'f32', shape = [2, 3] }\ny = { type = 'u8', shape = [1] }";
/// The addresses of those two.
const X: u64 = SPACING;
const Y: u64 = 2 * SPACING;
const FIRST: Source = Source::Bytes { param: 0, offset: 0 };

/// The packed arguments that the device got.
fn launch(program: &Program, args: &str) -> Result<Vec<u8>> {
    let mock = Mock::default();
    run(
        &mock.device(),
        program,
        &parse(&launch_text(BUFFERS, args))?,
        &RunOptions::default(),
        &mut Vec::new(),
    )?;
    Ok(mock.launches.lock().unwrap().remove(0))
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
    assert_eq!(launch(&program, arg).unwrap(), words(&[1, Y, 2, 1]));
    assert_fails(
        launch(&program, "{ struct = [{ i64 = 1 }] }"),
        1,
        "a struct of 32 bytes, but it is a struct of 8",
    );
}

#[test]
fn a_memref_takes_the_shape_of_its_buffer() {
    let code_params =
        [(8, FIRST), (8, Source::Dim { param: 0, dim: 0 }), (8, Source::Stride { param: 0, dim: 0 })];
    let with = |param| program(kernel(vec![param], &code_params));
    let x = "{ buffer = 'x' }";
    assert_eq!(launch(&with(memref([None, Some(3)], &[])), x).unwrap(), words(&[X, 2, 3]));
    assert_eq!(launch(&with(memref([Some(3), Some(2)], &[Some(1), Some(3)])), x).unwrap(), words(&[X, 3, 1]));
    assert_fails(launch(&with(memref([None, Some(2)], &[])), x), 1, "memref<?x2xf32>, but it is buffer `x`");
    assert_fails(launch(&with(memref([None, None], &[Some(4), Some(1)])), x), 1, "strided");
    assert_fails(launch(&with(memref([None, None], &[])), "{ buffer = 'y' }"), 1, "which is u8[1]");
}

#[test]
fn local_arguments_follow_each_other_in_dynamic_workgroup_memory() {
    let second = Source::Bytes { param: 1, offset: 0 };
    let program = program(kernel(vec![Param::Workgroup, Param::Workgroup], &[(8, FIRST), (8, second)]));
    assert_eq!(
        launch(&program, "{ local = 130 }, { local = 4 }").unwrap(),
        words(&[130 << 32, 4 << 32 | 256])
    );
    assert_fails(launch(&program, "{ local = 1000 }, { local = 1000 }"), 4, "2024 bytes of workgroup memory");
    assert_fails(
        launch(&program, "{ local = 1 }, { buffer = 'x' }"),
        1,
        "must be a size of workgroup memory",
    );
}

#[test]
fn numbers_must_fit() {
    let with = |scalar: Scalar| program(kernel(vec![Param::Scalar(scalar)], &[(scalar.size(), FIRST)]));
    assert_eq!(launch(&with(Scalar::Int(64)), "{ buffer = 'y' }").unwrap(), words(&[Y]));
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
    assert_fails(
        with(|program| program.kernels[0].workgroup_bytes = 2001),
        4,
        "2001 bytes of workgroup memory",
    );
    assert_fails(with(|program| program.kernels[0].cluster = Some([4, 1, 1])), 1, "clusters of [4, 1, 1]");
    assert!(
        with(|program| program.kernels[0].subgroup_size = Some(64)).is_ok(),
        "one subgroup holds the workgroup"
    );
    assert_fails(with(|program| program.kernels[0].subgroup_size = Some(4)), 4, "subgroup size of 4");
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
    let mock = Mock { kernel: Some(kernel), ..Mock::default() };
    let mut output = Vec::new();
    let mut options = RunOptions::default();
    options.print_buffer_size = 24;
    let result = run(&mock.device(), &program, &parse(&launch_text("", "")).unwrap(), &options, &mut output);
    let report =
        "bounds: too far\n  by work-item [3, 0, 0] of workgroup [0, 0, 0]\n  in f at a.jl:4\noutput was lost";
    assert_fails(result, 3, report);
    assert_eq!(output, b"n=7\n");
}

#[test]
fn prints_that_do_not_fit_are_an_error() {
    let mut program = program(kernel(vec![], &[(8, Source::State)]));
    program.formats.push("n\n".into());
    let mock =
        Mock { kernel: Some(|memory| memory[0][state::PRINT_CURSOR as usize] = 32), ..Mock::default() };
    let mut options = RunOptions::default();
    options.print_buffer_size = 24;
    let result =
        run(&mock.device(), &program, &parse(&launch_text("", "")).unwrap(), &options, &mut Vec::new());
    assert_fails(result, 4, "l.toml:3:1: output was lost: kernel `k` filled the print buffer of 24 bytes");
}

#[test]
fn timing_leaves_the_results_of_one_launch() {
    let mock = Mock { kernel: Some(|memory| memory[1][0] += 1), ..Mock::default() };
    let mut options = RunOptions::default();
    options.timed_repeats = 3;
    let file = parse(&launch_text(BUFFERS, "")).unwrap();
    let outcome =
        run(&mock.device(), &program(kernel(vec![], &[])), &file, &options, &mut Vec::new()).unwrap();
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
    let mock = Mock::default();
    let file = parse(&launch_text(BUFFERS, "{ buffer = 'y' }")).unwrap();
    run(&mock.device(), &programs, &file, &RunOptions::default(), &mut Vec::new()).unwrap();
    assert_eq!(*mock.launches.lock().unwrap(), [words(&[Y])]);
}

#[test]
fn a_file_that_a_program_has_changed_is_checked_again() {
    let program = program(kernel(vec![Param::Pointer], &[(8, FIRST)]));
    let with = |change: fn(&mut LaunchFile)| {
        let mut file = parse(&launch_text(BUFFERS, "{ buffer = 'x' }")).unwrap();
        change(&mut file);
        assert!(file.assumptions(&program.kernels).is_err());
        run(&Mock::default().device(), &program, &file, &RunOptions::default(), &mut Vec::new())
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
