//! Kernels in which each work-item reads one record of operands and writes one record of results.

use std::fmt::Write;
use std::path::Path;
use std::process::{Command, Output};

use kopt::dialects::target::Feature;
use num_bigint::BigInt;

/// The bytes of each operand and result in a record.
const FIELD: usize = 32;

/// Where legalized code runs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Place {
    /// On the interpreter, legalized for a target that lacks all that it may lack.
    Bare,
    /// On the interpreter, legalized for CUDA.
    Rich,
    /// On this device, by its standard pipeline. Only `host` has to be there.
    Device(&'static str),
}

pub(crate) const EVERYWHERE: [Place; 5] =
    [Place::Bare, Place::Rich, Place::Device("host"), Place::Device("opencl"), Place::Device("vulkan")];

/// A kernel under construction.
#[derive(Default)]
pub(crate) struct Kernel {
    body: String,
    operands: usize,
    /// The line that defines each result.
    pub results: Vec<String>,
}

impl Kernel {
    /// Reads the next operand of the record into `%name`.
    pub(crate) fn operand(&mut self, name: &str, ty: &str) {
        let address = self.address("in", self.operands);
        self.line(&format!("%{name} = mem.load {address} align 8 : !mem.ptr<global> -> {ty}"));
        self.operands += 1;
    }

    /// Adds an op; `%r` names the value of type `ty` that goes into the record, and `%s` any other.
    pub(crate) fn result(&mut self, op: &str, ty: &str) {
        let number = self.results.len();
        let address = self.address("out", number);
        self.line(&op.replace("%r", &format!("%r{number}")).replace("%s", &format!("%s{number}")));
        self.line(&format!("mem.store %r{number}, {address} align 8 : {ty}, !mem.ptr<global>"));
        self.results.push(op.to_owned());
    }

    fn line(&mut self, line: &str) {
        writeln!(self.body, "  {line}").unwrap();
    }

    fn address(&mut self, record: &str, field: usize) -> String {
        self.line(&format!("%{record}_at{field} = arith.constant {} : i64", field * FIELD));
        self.line(&format!(
            "%{record}{field} = mem.offset %{record}, %{record}_at{field} : !mem.ptr<global>"
        ));
        format!("%{record}{field}")
    }

    fn text(&self) -> String {
        let record = |name: &str, fields: usize| {
            format!(
                "  %{name}_size = arith.constant {} : i64\n  %{name}_at = arith.muli %item, %{name}_size : i64\n  \
                 %{name} = mem.offset %all_{name}, %{name}_at : !mem.ptr<global>\n",
                fields * FIELD
            )
        };
        format!(
            "func.func @test(%all_in: !mem.ptr<global>, %all_out: !mem.ptr<global>) attributes {{gpu.kernel}} {{\n  \
             %id = gpu.block_id x\n  %item = arith.index_cast %id : index to i64\n{}{}{}  return\n}}\n",
            record("in", self.operands),
            record("out", self.results.len()),
            self.body
        )
    }

    /// The bits of the results for each record of operands; `None` if the device is not here.
    pub(crate) fn run(&self, place: Place, records: &[Vec<BigInt>]) -> Option<Vec<Vec<BigInt>>> {
        let field = |value: &BigInt| {
            let mut bytes = value.to_signed_bytes_le();
            bytes.resize(FIELD, if *value < BigInt::ZERO { 0xff } else { 0 });
            bytes
        };
        let input: Vec<u8> = records.iter().flatten().flat_map(field).collect();
        let output =
            run(&self.text(), place, records.len(), &input, records.len() * self.results.len() * FIELD)?;
        let read = |record: &[u8]| {
            record.chunks(FIELD).map(|it| BigInt::from_bytes_le(num_bigint::Sign::Plus, it)).collect()
        };
        Some(output.chunks(self.results.len() * FIELD).map(read).collect())
    }
}

/// Runs `@test(input, output)` of `source` in `groups` workgroups of one work-item, and returns the output.
pub(crate) fn run(
    source: &str,
    place: Place,
    groups: usize,
    input: &[u8],
    output_size: usize,
) -> Option<Vec<u8>> {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let launch = format!(
        "[buffers]\nin = {{ type = \"u8\", shape = [{}], values = {input:?} }}\nout = {{ type = \"u8\", shape = [{output_size}] }}\n\
         [[launch]]\nkernel = \"test\"\ngrid = [{groups}]\nblock = [1]\nargs = [{{ buffer = \"in\" }}, {{ buffer = \"out\" }}]\n",
        input.len()
    );
    std::fs::write(folder.join("launch.toml"), launch).unwrap();
    std::fs::write(folder.join("test.mlir"), source).unwrap();
    let device = match place {
        Place::Device(device) => device,
        Place::Bare | Place::Rich => {
            legalize(folder, place);
            "interp"
        }
    };
    let args =
        ["test.mlir", "--launch=launch.toml", "--out-dir=.", "--verify-each=false", "--device", device];
    let ran = tool(env!("CARGO_BIN_EXE_kopt-run"), folder, &args);
    if ran.status.code() == Some(4) && !matches!(device, "interp" | "host") {
        return None;
    }
    assert!(ran.status.success(), "{place:?}: {}", String::from_utf8_lossy(&ran.stderr));
    let npy = std::fs::read(folder.join("out.npy")).unwrap();
    Some(npy[npy.len() - output_size..].to_vec())
}

fn tool(program: &str, folder: &Path, args: &[&str]) -> Output {
    Command::new(program).current_dir(folder).args(args).output().unwrap()
}

/// Replaces `test.mlir` by its legal form, and checks that no illegal type is left in it.
fn legalize(folder: &Path, place: Place) {
    let is_lacking =
        |feature: &&Feature| place == Place::Bare && !matches!(feature, Feature::F64 | Feature::Atomic64);
    let changes: Vec<_> =
        Feature::ALL.iter().filter(is_lacking).map(|it| format!("-{}", it.keyword())).collect();
    let features =
        if changes.is_empty() { String::new() } else { format!(" features={}", changes.join(",")) };
    let legalize = kopt_targets::standard::legalize(false).to_string();
    let pipeline = legalize.replacen('(', &format!("(set-target{{name=cuda{features}}},"), 1);
    let ran =
        tool(env!("CARGO_BIN_EXE_kopt"), folder, &["test.mlir", "--verify-each=false", "-p", &pipeline]);
    assert!(ran.status.success(), "{place:?}: {}", String::from_utf8_lossy(&ran.stderr));
    let text = String::from_utf8(ran.stdout).unwrap();
    for word in text.split([' ', '(', ')', ',', '\n']) {
        let width = word.strip_prefix('i').and_then(|width| width.parse::<u32>().ok());
        assert!(width.is_none_or(|width| [1, 8, 16, 32, 64].contains(&width)), "{word} is left");
        assert!(place != Place::Bare || !matches!(word, "f16" | "bf16"), "{word} is left");
    }
    std::fs::write(folder.join("test.mlir"), text).unwrap();
}
