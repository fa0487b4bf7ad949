//! Compiling and launching.

use std::ffi::{c_char, c_void};

use kopt::ir::text::PrintOptions;
use kopt::launch::LaunchFile;
use kopt::{Cache, Compiler, Emit, Error, Message, Options};

use crate::request::KoptRequest;
use crate::result::KoptResult;
use crate::{bytes, string};

/// A compiler with its cache.
pub(crate) struct KoptCompiler(pub(crate) Compiler);

/// Your memory in place of the contents of a launch file's buffer. It is read before the first launch,
/// and written after the last if all succeed.
#[repr(C)]
pub(crate) struct KoptBuffer {
    /// The buffer's name in the launch file.
    pub name: *const c_char,
    /// Its elements.
    pub data: *mut c_void,
    /// Their size in bytes, which must be the buffer's.
    pub size: usize,
}

impl KoptCompiler {
    pub(crate) fn options(&self, request: &KoptRequest, needs_target: bool) -> kopt::Result<Options> {
        request.options(|| self.0.start(Options::default()).context().clone(), needs_target)
    }
}

pub(crate) fn required<T>(argument: Option<T>, what: &str) -> kopt::Result<T> {
    argument.ok_or_else(|| Error::refused(format!("the {what} is null")))
}

/// A compiler with a cache in memory. Unless null or empty, `cache_dir` is a folder for it too, and `worker` is a
/// `kopt` binary in which LLVM runs, so that a crash in LLVM cannot reach this process.
///
/// # Safety
/// Each argument is a string.
#[unsafe(no_mangle)]
pub(crate) unsafe extern "C" fn kopt_compiler_new(
    cache_dir: *const c_char,
    worker: *const c_char,
) -> Box<KoptCompiler> {
    // SAFETY: the caller's promise.
    let (folder, worker) = unsafe { (string(cache_dir), string(worker)) };
    let mut compiler = Compiler::default();
    if !folder.is_empty() {
        compiler = compiler.with_cache(Cache::default().with_folder(folder, Cache::FOLDER_BYTES));
    }
    if !worker.is_empty() {
        compiler = compiler.with_worker(worker);
    }
    Box::new(KoptCompiler(compiler))
}

/// Frees a compiler.
#[unsafe(no_mangle)]
pub(crate) extern "C" fn kopt_compiler_free(compiler: Option<Box<KoptCompiler>>) {
    drop(compiler);
}

/// Compiles to `kind`: `code`, `asm`, `llvm`, `bitcode` or `bundle`; or `mlir`, which needs no target.
///
/// # Safety
/// `kind` is a string.
#[unsafe(no_mangle)]
pub(crate) unsafe extern "C" fn kopt_emit(
    compiler: Option<&KoptCompiler>,
    request: Option<&KoptRequest>,
    kind: *const c_char,
) -> Box<KoptResult> {
    // SAFETY: the caller's promise.
    let kind = unsafe { string(kind) };
    KoptResult::of(|data| {
        let compiler = required(compiler, "compiler")?;
        let request = required(request, "request")?;
        let device = request.device.as_ref();
        let mut options = compiler.options(request, device.is_some())?;
        if let (Some(device), Some(target)) = (device, &mut options.target) {
            target.literal_addresses = true;
            target.fit(device)?;
        }
        let emit = match kind.as_str() {
            "code" => Emit::Code,
            "asm" => Emit::Asm,
            "llvm" => Emit::Llvm,
            "bitcode" => Emit::Bitcode,
            "bundle" => Emit::Bundle,
            "mlir" => {
                let mut compilation = compiler.0.start(options);
                let mut module = compilation.read(request.inputs.clone())?;
                compilation.run_passes(&mut module)?;
                *data = module.print(&PrintOptions::default()).into_bytes();
                return Ok(compilation.take_messages());
            }
            _ => {
                return Err(Error::refused(format!(
                    "cannot emit '{kind}'; there are code, asm, llvm, bitcode, bundle and mlir"
                )));
            }
        };
        let emitted = compiler.0.emit(&request.inputs, &options, emit)?;
        *data = emitted.bytes;
        Ok(emitted.messages)
    })
}

/// Compiles for `device` (`interp`, `host`, `cuda`, `opencl` or `vulkan`), and makes the launches of
/// `launches`, the text of a launch file. The result's data is what the kernels printed.
///
/// # Safety
/// `device` and `launches` are strings, and `buffers` points to `count` valid ones.
#[unsafe(no_mangle)]
pub(crate) unsafe extern "C" fn kopt_run(
    compiler: Option<&KoptCompiler>,
    request: Option<&KoptRequest>,
    device: *const c_char,
    launches: *const c_char,
    buffers: *const KoptBuffer,
    count: usize,
) -> Box<KoptResult> {
    // SAFETY: the caller's promise.
    let (device, launches) = unsafe { (string(device), string(launches)) };
    // SAFETY: the caller's promise.
    let buffers = (!buffers.is_null()).then(|| unsafe { std::slice::from_raw_parts(buffers, count) });
    KoptResult::of(|printed| {
        let compiler = required(compiler, "compiler")?;
        let request = required(request, "request")?;
        let buffers = if count == 0 { &[] } else { required(buffers, "list of buffers")? };
        let mut file = LaunchFile::parse(&launches, "<launches>".as_ref())?;
        let mut positions = Vec::new();
        for given in buffers {
            // SAFETY: the caller promised valid buffers.
            let (name, contents) = unsafe { (string(given.name), bytes(given.data, given.size)) };
            let position = file.buffers.iter().position(|buffer| buffer.name == name);
            let position =
                position.ok_or_else(|| Error::refused(format!("the launch file has no buffer '{name}'")))?;
            let size = file.buffers[position].bytes.len();
            if contents.len() != size {
                return Err(Error::refused(format!(
                    "the buffer '{name}' has {size} bytes, but {} were given",
                    contents.len()
                )));
            }
            file.buffers[position].bytes = contents;
            positions.push(position);
        }
        let outcome =
            compiler.0.run(&request.inputs, &compiler.options(request, true)?, &device, &file, printed)?;
        for (given, position) in buffers.iter().zip(positions).filter(|(given, _)| !given.data.is_null()) {
            let result = &outcome.buffers[position].bytes;
            // SAFETY: `data` has the size of the buffer, as was checked above.
            unsafe {
                given
                    .data
                    .cast::<u8>()
                    .copy_from_nonoverlapping(result.as_ptr(), result.len().min(given.size))
            };
        }
        Ok(outcome.warnings.into_iter().map(|text| Message::new(kopt::ir::Severity::Warning, text)).collect())
    })
}
