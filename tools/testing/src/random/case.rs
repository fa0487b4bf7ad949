//! A random kernel with its launch.

use std::path::{Path, PathBuf};
use std::{fs, io};

use rand::prelude::*;

use crate::{llvm_text, nests, structured};

/// The `u64` words of output of one work-item: its region of global memory, then its results.
pub(crate) const WORDS_PER_ITEM: usize = 16;
/// The `u64` words of the input, of the shared counters, and of the by-value parameter.
pub(crate) const TABLE_WORDS: usize = 8;
pub(crate) const MAX_GRID: u32 = 3;
pub(crate) const MAX_BLOCK: u32 = 16;
pub(crate) const MAX_INT_BITS: u32 = 200;

/// What a kernel is written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Language {
    /// Unoptimized LLVM text
    Llvm,
    /// MLIR text at the structured level
    Mlir,
    /// Loop nests and stencils in MLIR text, most of which are specialized
    Nests,
}

/// What a kernel may contain.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shape {
    /// What it is written in.
    pub language: Language,
    /// About how many statements it has.
    pub statements: u32,
    /// Whether floats may be subnormal.
    pub denormals: bool,
}

/// A kernel named `random` and its launch. Its parameters are the input, the output, the counters and a
/// table by value. In LLVM text, a launch of the kernel `prepare` comes first. A [nest](nests) has a launch of its own.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Case {
    language: Language,
    pub definitions: String,
    pub grid: u32,
    pub block: u32,
    pub input: [u64; TABLE_WORDS],
    pub by_value: [u64; TABLE_WORDS],
    nest: Option<nests::Launch>,
}

impl Case {
    /// The case for `seed`, which is the same on every 64-bit machine.
    pub(crate) fn generate(seed: u64, shape: Shape) -> Self {
        let mut rng = SmallRng::seed_from_u64(seed);
        let grid = rng.random_range(1..=MAX_GRID);
        let block = rng.random_range(1..=MAX_BLOCK);
        let input = rng.random();
        let by_value = rng.random();
        let (definitions, nest) = match shape.language {
            Language::Llvm => (llvm_text::generate(rng, shape, block), None),
            Language::Mlir => (structured::generate(rng, shape.statements, block), None),
            Language::Nests => {
                let (definitions, launch) = nests::generate(rng);
                (definitions, Some(launch))
            }
        };
        Self { language: shape.language, definitions, grid, block, input, by_value, nest }
    }

    /// The schedule to specialize it with, if it is to be.
    pub(crate) fn schedule(&self) -> Option<&str> {
        self.nest.as_ref()?.schedule.as_deref()
    }

    /// Writes the kernel, with `suffix` on its file and on its public names, and gives its path.
    fn write_kernel(&self, folder: &Path, suffix: &str) -> io::Result<PathBuf> {
        let rename = |text: String, name: &&str| text.replace(name, &format!("{name}{suffix}"));
        let definitions = ["@random", "@prepare", "@kernels"].iter().fold(self.definitions.clone(), rename);
        let (extension, text) = match self.language {
            Language::Mlir | Language::Nests => ("mlir", definitions),
            Language::Llvm => (
                "ll",
                format!(
                    "target datalayout = \"e-i64:64-i128:128-v16:16-v32:32-n16:32:64\"\n\
                     target triple = \"nvptx64-nvidia-cuda\"\n\n{definitions}\n\
                     declare ptr addrspace(10) @julia.gc_alloc_obj(ptr, i64, ptr addrspace(10))\n\
                     declare ptr @julia.get_pgcstack()\n"
                ),
            ),
        };
        let path = folder.join(format!("kernel{suffix}.{extension}"));
        fs::write(&path, text)?;
        Ok(path)
    }

    /// Its lines of the table of buffers. `out` and `counters` hold the result.
    fn buffers_text(&self, suffix: &str) -> String {
        if let Some(nest) = &self.nest {
            return nest.buffers_text(suffix);
        }
        format!(
            "in{suffix} = {{ type = \"i64\", values = {:?} }}\n\
             out{suffix} = {{ type = \"u64\", shape = [{}, {WORDS_PER_ITEM}] }}\n\
             counters{suffix} = {{ type = \"u64\", shape = [{TABLE_WORDS}] }}\n",
            self.input.map(u64::cast_signed),
            self.grid * self.block
        )
    }

    fn launches_text(&self, suffix: &str) -> String {
        if let Some(nest) = &self.nest {
            return nest.launches_text(suffix);
        }
        let Self { grid, block, .. } = self;
        let launch = |kernel: &str, args: &str| {
            format!(
                "\n[[launch]]\nkernel = \"{kernel}{suffix}\"\ngrid = [{grid}]\nblock = [{block}]\nargs = [{args}]\n"
            )
        };
        let [input, out, counters] =
            ["in", "out", "counters"].map(|name| format!("{{ buffer = \"{name}{suffix}\" }}"));
        let fields = self.by_value.map(|word| format!("{{ i64 = {} }}", word.cast_signed())).join(", ");
        let random = launch("random", &format!("{input}, {out}, {counters}, {{ struct = [{fields}] }}"));
        if self.language == Language::Llvm { launch("prepare", &out) + &random } else { random }
    }
}

/// The files of a run.
pub(crate) struct Files {
    pub inputs: Vec<PathBuf>,
    pub launch: PathBuf,
    /// What a compiler is to be told.
    pub flags: Vec<String>,
}

impl Files {
    /// Writes `cases` to `folder` as one program; they must have one schedule. Each has the suffix that tells its names from the others'.
    pub(crate) fn write(folder: &Path, cases: &[(&Case, String)]) -> io::Result<Self> {
        fs::create_dir_all(folder)?;
        let inputs =
            cases.iter().map(|(case, suffix)| case.write_kernel(folder, suffix)).collect::<Result<_, _>>()?;
        let buffers: String = cases.iter().map(|(case, suffix)| case.buffers_text(suffix)).collect();
        let launches: String = cases.iter().map(|(case, suffix)| case.launches_text(suffix)).collect();
        let launch = folder.join("launch.toml");
        fs::write(&launch, format!("[buffers]\n{buffers}{launches}"))?;
        let schedule = cases.first().and_then(|(case, _)| case.schedule());
        let flags =
            schedule.map(|it| vec![format!("--specialize={}", launch.display()), format!("--schedule={it}")]);
        Ok(Self { inputs, launch, flags: flags.unwrap_or_default() })
    }
}
