use std::process::{Command, Stdio};

use kopt::dialects::Build;
use kopt::ir::Type;
use kopt::languages::{Language, Rule};
use kopt::launch::LaunchFile;
use kopt::{Cache, Compiler, Emit, Input, Options};
use pretty_assertions::assert_eq;

use crate::{eight_items, kernels, launch_text};

fn total(compiler: &Compiler, inputs: &[Input], device: &str, file: &LaunchFile) -> f32 {
    let outcome = compiler.run(inputs, &Options::default(), device, file, &mut std::io::sink()).unwrap();
    f32::from_le_bytes(outcome.buffers[0].bytes[..].try_into().unwrap())
}

fn on_disk(folder: &std::path::Path) -> Compiler {
    Compiler::default().with_cache(Cache::in_memory(0).with_folder(folder, Cache::FOLDER_BYTES))
}

#[test]
fn kernels_that_share_a_helper_each_declare_its_extension() {
    let compiler = Compiler::default();
    for target in ["opencl", "vulkan"] {
        let compiled = compiler.compile(&kernels("1.0"), &Options::for_target(target)).unwrap();
        let extension = b"SPV_EXT_shader_atomic_float_add";
        let declares = |code: &[u8]| code.windows(extension.len()).any(|bytes| bytes == extension);
        assert_eq!(
            compiled.programs.iter().map(|program| declares(&program.code)).collect::<Vec<_>>(),
            [true, true, false]
        );
    }
}

/// Each launch has a process of its own: PoCL and lavapipe bring different LLVMs, which crash in one.
#[test]
fn kernels_that_share_a_helper_both_run_through_one_cache() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("kernels.mlir"), &kernels("1.0")[0].bytes).unwrap();
    for device in ["host", "opencl", "vulkan"] {
        for kernel in ["first", "second"] {
            std::fs::write(folder.path().join("launch.toml"), launch_text(kernel)).unwrap();
            let mut command = Command::new(env!("CARGO_BIN_EXE_kopt-run"));
            command.args(["kernels.mlir", "--launch=launch.toml", "--cache-dir=cache", "--device", device]);
            let done = command.current_dir(folder.path()).output().unwrap();
            if done.status.code() == Some(4) && device != "host" && std::env::var_os("CI").is_none() {
                continue;
            }
            let printed = String::from_utf8_lossy(&done.stdout);
            assert!(printed.contains("= [9.0]"), "{kernel} on {device}: {done:?}");
        }
    }
}

#[test]
fn a_redefined_callee_recompiles_only_the_kernels_that_reach_it() {
    let compiler = Compiler::default();
    assert_eq!(total(&compiler, &kernels("1.0"), "host", &eight_items("first")), 9.0);
    assert_eq!(compiler.cache().statistics().compiles, 1, "only what is launched is compiled");
    let all = |factor| compiler.compile(&kernels(factor), &Options::for_target("vulkan")).unwrap();
    all("1.0");
    assert_eq!(compiler.cache().statistics().compiles, 4);
    // The new line moves all that follows it.
    all("\n2.0");
    assert_eq!(compiler.cache().statistics().compiles, 6);
    assert_eq!(total(&compiler, &kernels("\n2.0"), "host", &eight_items("first")), 17.0);
    assert_eq!(compiler.cache().statistics().compiles, 7);
    assert_eq!(total(&compiler, &kernels("\n1.0"), "host", &eight_items("first")), 9.0);
    assert_eq!(compiler.cache().statistics().compiles, 7);
}

#[test]
fn a_kernel_that_moved_reports_its_new_line() {
    let compiler = Compiler::default();
    for (blank_lines, line) in [(0, 2), (5, 7)] {
        let text = "\n".repeat(blank_lines)
            + "func.func @k() attributes {gpu.kernel} {\n debug.throw \"domain\" \"\" }";
        let compiled =
            compiler.compile(&[Input::new("k.mlir", text)], &Options::for_target("vulkan")).unwrap();
        assert_eq!(compiled.programs[0].sites[0].frames[0].line, line);
    }
}

#[test]
fn kernels_that_share_a_mutable_global_are_one_unit() {
    let text = "
        memref.global \"private\" @saved : memref<f32> = dense<0.0>
        func.func @save(%x: memref<f32>) attributes {gpu.kernel} {
          %saved = memref.get_global @saved : memref<f32>
          %five = arith.constant 5.0 : f32
          memref.store %five, %saved[] : memref<f32>
          return
        }
        func.func @restore(%x: memref<f32>) attributes {gpu.kernel} {
          %saved = memref.get_global @saved : memref<f32>
          memref.copy %saved, %x : memref<f32> to memref<f32>
          return
        }";
    let mut file = eight_items("save");
    file.launches.extend(eight_items("restore").launches);
    assert_eq!(total(&Compiler::default(), &[Input::new("state.mlir", text)], "host", &file), 5.0);
}

#[test]
fn output_is_the_same_cold_warm_and_in_any_order() {
    for target in ["cuda", "vulkan"] {
        let options = Options::for_target(target);
        let folder = tempfile::tempdir().unwrap();
        let cold = Compiler::default().compile(&kernels("2.0"), &options).unwrap();
        on_disk(folder.path()).compile(&kernels("1.0"), &options).unwrap();
        assert_eq!(on_disk(folder.path()).compile(&kernels("2.0"), &options).unwrap(), cold);
        let warm = on_disk(folder.path());
        assert_eq!(warm.compile(&kernels("2.0"), &options).unwrap(), cold);
        assert_eq!(warm.cache().statistics().compiles, 0);
    }
}

#[test]
fn sixteen_threads_compile_each_kernel_once() {
    let compiler = Compiler::default();
    let options = Options::for_target("cuda");
    let amounts = ["1.0", "2.0", "3.0", "4.0"];
    let compile = |compiler: &Compiler, thread: usize| {
        compiler.compile(&kernels(amounts[thread % 4]), &options).unwrap()
    };
    let results: Vec<_> = std::thread::scope(|scope| {
        let compiler = &compiler;
        let compile = &compile;
        let threads: Vec<_> = (0..16).map(|thread| scope.spawn(move || compile(compiler, thread))).collect();
        threads.into_iter().map(|thread| thread.join().unwrap()).collect()
    });
    assert_eq!(compiler.cache().statistics().compiles, 2 * 4 + 1);
    let alone = Compiler::default();
    for (thread, result) in results.iter().enumerate() {
        assert_eq!(*result, compile(&alone, thread));
    }
}

#[test]
fn a_damaged_entry_costs_a_recompile() {
    let options = Options::for_target("vulkan");
    let folder = tempfile::tempdir().unwrap();
    let emit = |compiler: &Compiler| compiler.emit(&kernels("1.0"), &options, Emit::Code).unwrap();
    let right = emit(&on_disk(folder.path()));
    let entry = std::fs::read_dir(folder.path()).unwrap().next().unwrap().unwrap().path();
    let whole = std::fs::read(&entry).unwrap();
    let mut flipped = whole.clone();
    *flipped.last_mut().unwrap() ^= 1;
    for damaged in [&[], &whole[..whole.len() / 2], &flipped[..]] {
        std::fs::write(&entry, damaged).unwrap();
        let compiler = on_disk(folder.path());
        assert_eq!(emit(&compiler), right);
        assert_eq!(compiler.cache().statistics().compiles, 1);
    }
}

/// A limit on the size of files stops the writer in the middle of its entry.
#[test]
fn a_write_that_fails_halfway_costs_a_recompile() {
    let folder = tempfile::tempdir().unwrap();
    let source = folder.path().join("kernels.mlir");
    let cache = folder.path().join("cache");
    std::fs::write(&source, &kernels("1.0")[0].bytes).unwrap();
    let kopt = |limit: &str| {
        let script =
            format!("ulimit -f {limit}; exec \"$0\" \"$1\" --target=vulkan --emit=asm --cache-dir=\"$2\"");
        let mut command = Command::new("sh");
        command
            .args(["-c", &script, env!("CARGO_BIN_EXE_kopt")])
            .args([&source, &cache])
            .stderr(Stdio::null());
        command.output().unwrap()
    };
    let right = Compiler::default().emit(&kernels("1.0"), &Options::for_target("vulkan"), Emit::Asm).unwrap();
    let files = || std::fs::read_dir(&cache).unwrap().count();
    assert_eq!(kopt("1").stdout, right.bytes);
    assert_eq!(files(), 0);
    assert_eq!(kopt("unlimited").stdout, right.bytes);
    assert_eq!(files(), 1);
    assert_eq!(kopt("1").stdout, right.bytes, "a hit writes nothing");
}

#[test]
fn compilers_with_different_front_ends_share_no_entry() {
    static ONE: Language =
        Language::new(|name| (name == "answer").then(|| Rule::new([], |c, []| c.int(Type::I32, 1))));
    static TWO: Language =
        Language::new(|name| (name == "answer").then(|| Rule::new([], |c, []| c.int(Type::I32, 2))));
    let kernel = "
        declare i32 @answer()
        define ptx_kernel void @k(ptr %out) {
          %answer = call i32 @answer()
          store i32 %answer, ptr %out
          ret void
        }";
    let launches = "buffers.out = { type = 'i32', shape = [] }
        launch = { kernel = 'k', grid = 1, block = 1, args = [{ buffer = 'out' }] }";
    let file = LaunchFile::parse(launches, "launch.toml".as_ref()).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let answers = [&ONE, &TWO, &ONE].map(|language| {
        let cache = Cache::in_memory(0).with_folder(folder.path(), Cache::FOLDER_BYTES);
        let compiler = Compiler::new(kopt::registry().with_extension(language)).with_cache(cache);
        let inputs = [Input::new("k.ll", kernel)];
        let outcome =
            compiler.run(&inputs, &Options::default(), "host", &file, &mut std::io::sink()).unwrap();
        (outcome.buffers[0].bytes[0], compiler.cache().statistics().compiles)
    });
    assert_eq!(answers, [(1, 1), (2, 1), (1, 0)]);
}
