//! The inputs and options of a compilation. A mistake in them is reported by the call that uses them.

use std::ffi::{c_char, c_void};

use kopt::ir::Context;
use kopt::ir::pass::Pipeline;
use kopt::launch::{DeviceInfo, LaunchFile};
use kopt::{Error, Input, Options, Passes, TargetOptions};

use crate::callback::{Callback, KoptPass};
use crate::{bytes, string};

/// What to compile, and how.
#[derive(Default)]
pub(crate) struct KoptRequest {
    pub(crate) inputs: Vec<Input>,
    /// What `kopt_emit` compiles for, in place of the option `target`.
    pub(crate) device: Option<DeviceInfo>,
    overlays: Vec<Input>,
    settings: Vec<(String, String)>,
    steps: Vec<Step>,
}

enum Step {
    Text(String),
    Callback(Callback),
}

const OPTIONS: &[&str] = &[
    "target",
    "kernel",
    "only",
    "features",
    "subgroup-size",
    "heap-size",
    "stack-size",
    "libdevice",
    "line-tables",
    "allow-flushing",
    "specialize",
    "allow-unregistered-dialect",
    "mlir-disable-threading",
];

impl KoptRequest {
    /// The options, with a target if the request names one or `needs_target`.
    pub(crate) fn options(&self, cx: impl FnOnce() -> Context, needs_target: bool) -> kopt::Result<Options> {
        let mut options = Options::default();
        let mut target = TargetOptions::new("");
        for (name, value) in &self.settings {
            let wrong =
                |wanted: &str| Error::refused(format!("the option '{name}' takes {wanted}, not '{value}'"));
            let flag = || value.parse().map_err(|_| wrong("true or false"));
            match name.as_str() {
                "target" => target.name = value.clone(),
                "kernel" => options.kernels.push(value.clone()),
                "only" => options.only.push(value.clone()),
                "features" => target.features.extend(value.split_terminator(',').map(str::to_owned)),
                "subgroup-size" => target.subgroup_size = Some(value.parse().map_err(|_| wrong("a number"))?),
                "stack-size" => target.stack_size = value.parse().map_err(|_| wrong("a number"))?,
                "heap-size" => target.heap_size = value.parse().map_err(|_| wrong("a number"))?,
                "libdevice" => target.libdevice = Some(Input::read(value)?.bytes.into()),
                "allow-flushing" => target.allows_flushing = flag()?,
                "line-tables" => target.line_tables = flag()?,
                "specialize" => {
                    options.specialize =
                        Some(LaunchFile::parse(value, "<specialize>".as_ref())?.without_data())
                }
                "allow-unregistered-dialect" => options.allow_unregistered = flag()?,
                "mlir-disable-threading" => options.single_thread = flag()?,
                _ => {
                    return Err(Error::refused(format!(
                        "unknown option '{name}'; there are {}",
                        OPTIONS.join(", ")
                    )));
                }
            }
        }
        options.target = (needs_target || !target.name.is_empty()).then_some(target);
        options.overlays = self.overlays.clone();
        options.pipeline = self.passes(cx)?;
        Ok(options)
    }

    fn passes(&self, cx: impl FnOnce() -> Context) -> kopt::Result<Option<Passes>> {
        // Without passes of the caller's, only what the kernels reach is imported.
        if self.steps.is_empty() {
            return Ok(None);
        }
        let texts = self
            .steps
            .iter()
            .map(|step| if let Step::Text(text) = step { Some(text.as_str()) } else { None });
        if let Some(texts) = texts.collect::<Option<Vec<_>>>() {
            return Ok(Some(Passes::Text(format!("builtin.module({})", texts.join(",")))));
        }
        let cx = cx();
        let add = |pipeline: Pipeline, step: &Step| match step {
            Step::Text(text) => {
                Pipeline::parse_steps(&cx, "builtin.module", text).map(|steps| pipeline.then(steps))
            }
            Step::Callback(callback) => Ok(pipeline.pass(*callback)),
        };
        let pipeline = self.steps.iter().try_fold(Pipeline::default(), add);
        Ok(Some(Passes::Typed(pipeline.map_err(|error| Error::from_diagnostics(&cx, [&error]))?)))
    }
}

/// An empty request.
#[unsafe(no_mangle)]
pub(crate) extern "C" fn kopt_request_new() -> Box<KoptRequest> {
    Box::default()
}

/// Frees a request.
#[unsafe(no_mangle)]
pub(crate) extern "C" fn kopt_request_free(request: Option<Box<KoptRequest>>) {
    drop(request);
}

/// Adds MLIR text, LLVM text or LLVM bitcode. Diagnostics call it `name`.
///
/// # Safety
/// `name` is a string, and `data` points to `size` bytes.
#[unsafe(no_mangle)]
pub(crate) unsafe extern "C" fn kopt_request_add_input(
    request: Option<&mut KoptRequest>,
    name: *const c_char,
    data: *const c_void,
    size: usize,
) {
    let Some(request) = request else { return };
    // SAFETY: the caller's promise.
    request.inputs.push(unsafe { Input::new(string(name), bytes(data, size)) });
}

/// Adds an input whose functions replace those of the same names in the others.
///
/// # Safety
/// `name` is a string, and `data` points to `size` bytes.
#[unsafe(no_mangle)]
pub(crate) unsafe extern "C" fn kopt_request_add_overlay(
    request: Option<&mut KoptRequest>,
    name: *const c_char,
    data: *const c_void,
    size: usize,
) {
    let Some(request) = request else { return };
    // SAFETY: the caller's promise.
    request.overlays.push(unsafe { Input::new(string(name), bytes(data, size)) });
}

/// Sets an option, named as the flag of `kopt`: `target`, `kernel` and `only` (repeatable), `features`,
/// `subgroup-size`, `heap-size`, `stack-size`, `libdevice` (a path), `specialize` (the text of a launch file), or one
/// of `line-tables`, `allow-flushing`, `allow-unregistered-dialect` and `mlir-disable-threading` (`true` or `false`).
///
/// # Safety
/// `name` and `value` are strings.
#[unsafe(no_mangle)]
pub(crate) unsafe extern "C" fn kopt_request_set(
    request: Option<&mut KoptRequest>,
    name: *const c_char,
    value: *const c_char,
) {
    let Some(request) = request else { return };
    // SAFETY: the caller's promise.
    request.settings.push(unsafe { (string(name), string(value)) });
}

/// Appends passes that run on the module before the target's own, such as `inline,func.func(cse)`.
///
/// # Safety
/// `passes` is a string.
#[unsafe(no_mangle)]
pub(crate) unsafe extern "C" fn kopt_request_add_passes(
    request: Option<&mut KoptRequest>,
    passes: *const c_char,
) {
    let Some(request) = request else { return };
    // SAFETY: the caller's promise.
    let passes = unsafe { string(passes) };
    if !passes.trim().is_empty() {
        request.steps.push(Step::Text(passes));
    }
}

/// Appends a pass of your own.
///
/// # Safety
/// `pass` may be called with `user` on each thread that uses the request, and does not unwind.
#[unsafe(no_mangle)]
pub(crate) unsafe extern "C" fn kopt_request_add_callback(
    request: Option<&mut KoptRequest>,
    pass: KoptPass,
    user: *mut c_void,
) {
    let Some(request) = request else { return };
    request
        .steps
        .extend(pass.map(|function| Step::Callback(Callback { function, user: user.expose_provenance() })));
}
