//! A random kernel with its launch.

use rand::prelude::*;

use crate::{llvm_text, structured};

/// The `u64` words of output of one work-item: its region of global memory, then its results.
pub(crate) const WORDS_PER_ITEM: usize = 16;
/// The `u64` words of the input, of the shared counters, and of the by-value parameter.
pub(crate) const TABLE_WORDS: usize = 8;
pub(crate) const MAX_BLOCK: u32 = 16;
pub(crate) const MAX_INT_BITS: u32 = 200;

/// What a kernel is written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Language {
    /// Unoptimized LLVM text
    Llvm,
    /// MLIR text at the structured level
    Mlir,
}

/// What a kernel may contain.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shape {
    /// What it is written in.
    pub language: Language,
    /// About how many statements it has.
    pub statements: u32,
    /// Whether floats may be denormal, which Vulkan devices flush.
    pub denormals: bool,
}

/// A kernel named `random` and its launch. Its parameters are the input, the output, the counters and a
/// table by value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Case {
    language: Language,
    pub definitions: String,
    pub grid: u32,
    pub block: u32,
    pub input: [u64; TABLE_WORDS],
    pub by_value: [u64; TABLE_WORDS],
}

impl Case {
    /// The case for `seed`, which is the same on every 64-bit machine.
    pub(crate) fn generate(seed: u64, shape: Shape) -> Self {
        let mut rng = SmallRng::seed_from_u64(seed);
        let (grid, block) = (rng.random_range(1..=3), rng.random_range(1..=MAX_BLOCK));
        let input = rng.random();
        let by_value = rng.random();
        let definitions = match shape.language {
            Language::Llvm => llvm_text::generate(rng, shape, block),
            Language::Mlir => structured::generate(rng, shape.statements, block),
        };
        Self { language: shape.language, definitions, grid, block, input, by_value }
    }

    /// The name and the text of the input for `kopt`.
    pub(crate) fn kernel_file(&self) -> (&'static str, String) {
        if self.language == Language::Mlir {
            return ("kernel.mlir", self.definitions.clone());
        }
        let text = format!(
            "target datalayout = \"e-i64:64-i128:128-v16:16-v32:32-n16:32:64\"\n\
             target triple = \"nvptx64-nvidia-cuda\"\n\n{}\n\
             declare ptr addrspace(10) @julia.gc_alloc_obj(ptr, i64, ptr addrspace(10))\n\
             declare ptr @julia.get_pgcstack()\n",
            self.definitions
        );
        ("kernel.ll", text)
    }

    /// The launch file. Its buffers `out` and `counters` hold the result.
    pub(crate) fn launch_text(&self) -> String {
        let Self { grid, block, input, .. } = self;
        let fields = self.by_value.map(|word| format!("{{ i64 = {} }}", word as i64)).join(", ");
        format!(
            "[buffers]\n\
             in = {{ type = \"i64\", values = {:?} }}\n\
             out = {{ type = \"u64\", shape = [{}, {WORDS_PER_ITEM}] }}\n\
             counters = {{ type = \"u64\", shape = [{TABLE_WORDS}] }}\n\n\
             [[launch]]\nkernel = \"random\"\ngrid = [{grid}]\nblock = [{block}]\n\
             args = [{{ buffer = \"in\" }}, {{ buffer = \"out\" }}, {{ buffer = \"counters\" }}, {{ struct = [{fields}] }}]\n",
            input.map(|word| word as i64),
            grid * block
        )
    }
}
