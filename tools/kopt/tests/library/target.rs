//! A target of a program's own.

use kopt::dialects::target::{Arch, Feature};
use kopt::llvm::Nvptx;
use kopt::targets::{Backend, Chip, Emitter, Llvm, Tuning};
use kopt::{Compiler, Emit, Input, Options, TargetOptions};

/// PTX for a board whose `f64` is too slow to be of use.
struct Board;

impl Backend for Board {
    fn name(&self) -> &'static str {
        "board"
    }

    fn arch(&self) -> Arch {
        Arch::Cuda
    }

    fn default_chip(&self) -> &'static str {
        "sm_87"
    }

    fn chip(&self, name: &str) -> Result<Chip, String> {
        let cuda = TargetOptions::new(&format!("cuda:{name}")).describe(&kopt::registry());
        let features = cuda.map_err(|error| error.message.clone())?.features.with(Feature::F64, false);
        Ok(Chip { features, subgroup_sizes: &[32] })
    }

    fn tuning(&self) -> Tuning {
        Tuning::GPU
    }

    fn emitter(&self) -> &dyn Emitter {
        &Llvm(&Nvptx)
    }
}

static BOARD: &dyn Backend = &Board;

#[test]
fn a_registered_target_is_compiled_for() {
    let compiler = Compiler::new(kopt::registry().with_extension(&BOARD));
    let square = |ty: &str| {
        let text = format!(
            "func.func @k(%m: memref<{ty}>) attributes {{gpu.kernel}} {{
               %x = memref.load %m[] : memref<{ty}>
               %y = arith.mulf %x, %x : {ty}
               memref.store %y, %m[] : memref<{ty}>
               return
             }}"
        );
        compiler.emit(&[Input::new("k.mlir", text)], &Options::for_target("board"), Emit::Asm)
    };
    assert!(String::from_utf8(square("f32").unwrap().bytes).unwrap().contains(".target sm_87"));
    assert!(square("f64").unwrap_err().to_string().contains("lacks the feature 'f64'"));
}
